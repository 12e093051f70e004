"""Versioned, readable JSON for frozen values. Pixels are rows of `#` and `.`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
import numpy as np

from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import MAX_GLYPHS, Pixels, check_size, read_only
from hopfield_gui.core.language import tr

MAX_FILE_BYTES = 200_000_000
_MOST_PICTURES = 5 * MAX_GLYPHS  # glyphs, their partners and taught characters

T = TypeVar("T")


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


@dataclass(frozen=True)
class FileFormat(Generic[T]):
    name: str
    version: int
    content: type[T]
    foreign: str
    """The message for a file of another kind."""

    def encode(self, value: T) -> bytes:
        fields = msgspec.to_builtins(value, enc_hook=_rows_of)
        compact = json.dumps({"format": self.name, "version": self.version, **fields}, ensure_ascii=False)
        # A label from a file name in a legacy encoding is no valid Unicode, and must not stop a save.
        return msgspec.json.format(compact.encode("utf-8", "replace"), indent=1) + b"\n"

    def decode(self, content: bytes) -> T:
        content = content.decode(json.detect_encoding(content), "replace").encode()
        if content.count(b'"pixels"') > _MOST_PICTURES:
            raise InputError("The file holds more than the limit of {limit} pictures.", limit=_MOST_PICTURES)
        try:
            self._check(msgspec.json.decode(content, type=_Header))
            return msgspec.json.decode(content, type=self.content, dec_hook=_pixels_of)
        except (msgspec.DecodeError, RecursionError) as error:
            if isinstance(error.__cause__, InputError):
                raise error.__cause__ from None
            if not content.strip():
                raise InputError("The file is empty.") from error
            if f'"{self.name}"'.encode() not in content:
                raise InputError("{reason}", reason=tr(self.foreign)) from error
            if "truncated" in str(error) or content.count(b"{") > content.count(b"}"):
                raise InputError("The file is cut short: its end is missing.") from error
            raise InputError("The file is damaged: {reason}", reason=error) from error

    def read(self, path: Path) -> T:
        with about_file(path):
            if path.stat().st_size > MAX_FILE_BYTES:
                raise InputError("The file is past the limit of {limit} MB.", limit=MAX_FILE_BYTES // 10**6)
            return self.decode(path.read_bytes())

    def _check(self, header: _Header) -> None:
        if header.format != self.name:
            raise InputError("{reason}", reason=tr(self.foreign))
        if type(header.version) is not int or header.version < 1:
            raise InputError("The file is damaged: its version is not a whole number.")
        if header.version > self.version:
            raise InputError(
                "A newer Hopfield Lab saved this file (format {version}). Update the program to open it.",
                version=header.version,
            )


def _rows_of(pixels: Pixels) -> list[str]:
    text = np.where(pixels, b"#", b".").tobytes().decode()
    width = pixels.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]


def _pixels_of(kind: type, rows: Any) -> Pixels:
    if not isinstance(rows, list) or not rows or not all(isinstance(row, str) and row for row in rows):
        raise InputError("A picture in the file is not a list of rows.")
    if len(set(map(len, rows))) > 1:
        raise InputError("The rows of a picture in the file differ in length.")
    check_size(1, len(rows) * len(rows[0]))
    text = "".join(rows)
    if text.strip("#."):
        raise InputError(
            "A picture in the file has the mark “{mark}”; use # and . only.", mark=text.strip("#.")[0]
        )
    return read_only(np.frombuffer(text.encode(), np.uint8).reshape(len(rows), -1) == ord("#"))
