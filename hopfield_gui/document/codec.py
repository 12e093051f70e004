"""Versioned, readable JSON for frozen values. Ink is rows of `#` and `.`; other kinds are packed bits."""

import base64
import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
import msgspec.inspect
import numpy as np

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import MAX_GLYPHS, Pixels, check_size, read_only
from hopfield_gui.core.kinds import INK, find_kind, kind_of
from hopfield_gui.core.language import tr
from hopfield_gui.ocr.source import Scan, open_scan

MAX_FILE_BYTES = 200_000_000
_MOST_PICTURES = 5 * MAX_GLYPHS  # glyphs, their partners and taught characters

T = TypeVar("T")


Fields = dict[str, Any]
Migration = Callable[[Fields], None]
"""Changes the parsed JSON of one version, in place, into that of the next."""


class Stamp(NamedTuple):
    """What is known of a file from when it was last read or written."""

    digest: str
    unknown: tuple[str, ...] = ()
    """Its keys that this version does not know, and that saving would drop."""


class FileChanged(InputError):
    """The file is not as it was when it was last read or written."""


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class FileFormat(Generic[T]):
    name: str
    content: type[T]
    foreign: str
    """The message for a file of another kind."""
    migrations: tuple[Migration, ...]
    """From version 1 to 2, from 2 to 3, and so on."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def fields(self, value: T) -> Fields:
        return {"format": self.name, "version": self.version, **msgspec.to_builtins(value, enc_hook=_written)}

    def encode(self, value: T) -> bytes:
        compact = json.dumps(self.fields(value), ensure_ascii=False)
        # A label from a file name in a legacy encoding is no valid Unicode, and must not stop a save.
        return msgspec.json.format(compact.encode("utf-8", "replace"), indent=1) + b"\n"

    def decode(self, content: bytes) -> T:
        return self._decode(content)[0]

    def open(self, path: Path) -> tuple[T, Stamp]:
        with about_file(path):
            if path.stat().st_size > MAX_FILE_BYTES:
                raise InputError("The file is past the limit of {limit} MB.", limit=MAX_FILE_BYTES // 10**6)
            value, unknown = self._decode(content := path.read_bytes())
        return value, Stamp(digest_of(content), unknown)

    def save(self, value: T, path: Path, over: Stamp | None = None) -> Stamp:
        """With `over`, it refuses to replace any file but that one, such as another window's newer one."""
        content = self.encode(value)
        with about_file(path):
            if len(content) > MAX_FILE_BYTES:
                raise InputError("The file is past the limit of {limit} MB.", limit=MAX_FILE_BYTES // 10**6)
            if over and not path.exists():
                raise FileChanged("The file has been moved or deleted since it was opened here.")
            if over and digest_of(path.read_bytes()) != over.digest:
                raise FileChanged(
                    "The file has been changed since it was opened here, perhaps in another window."
                )
        write_atomically(path, content)
        return Stamp(digest_of(content))

    def from_fields(self, fields: Any) -> tuple[T, tuple[str, ...]]:
        """The value in parsed JSON of any version up to this one, and the keys that it has no place for."""
        migrations = self.migrations[self._version_of(fields) - 1 :]
        try:
            for migrate in migrations:
                migrate(fields)
            value = msgspec.convert(fields, self.content, dec_hook=_read)
        except InputError:
            raise
        except (ValueError, msgspec.ValidationError, TypeError, AttributeError, KeyError) as error:
            # A migration meets a damaged file before the check of its types does.
            if isinstance(error.__cause__, InputError):
                raise error.__cause__ from None
            raise InputError("The file is damaged: {reason}", reason=error) from error
        unknown = dict.fromkeys(_unknown_keys(fields, msgspec.inspect.type_info(self.content), ""))
        return value, tuple(key for key in unknown if key not in ("format", "version"))

    def _decode(self, content: bytes) -> tuple[T, tuple[str, ...]]:
        content = content.decode(json.detect_encoding(content), "replace").encode()
        if content.count(b'"pixels"') > _MOST_PICTURES:
            raise InputError("The file holds more than the limit of {limit} pictures.", limit=_MOST_PICTURES)
        try:
            fields = msgspec.json.decode(content)
        except (msgspec.DecodeError, RecursionError) as error:
            if not content.strip():
                raise InputError("The file is empty.") from error
            if f'"{self.name}"'.encode() not in content:
                raise InputError("{reason}", reason=tr(self.foreign)) from error
            if "truncated" in str(error) or content.count(b"{") > content.count(b"}"):
                raise InputError("The file is cut short: its end is missing.") from error
            raise InputError("The file is damaged: {reason}", reason=error) from error
        return self.from_fields(fields)

    def _version_of(self, fields: Any) -> int:
        if not isinstance(fields, dict) or fields.get("format") != self.name:
            raise InputError("{reason}", reason=tr(self.foreign))
        version = fields.get("version")
        if type(version) is not int or version < 1:
            raise InputError("The file is damaged: its version is not a whole number.")
        if version > self.version:
            raise InputError(
                "A newer Hopfield Lab saved this file (format {version}). Update the program to open it.",
                version=version,
            )
        return version


def _unknown_keys(value: Any, kind: msgspec.inspect.Type, place: str) -> Iterator[str]:
    if isinstance(kind, msgspec.inspect.UnionType):
        for each in kind.types:
            yield from _unknown_keys(value, each, place)
    elif isinstance(kind, msgspec.inspect.VarTupleType) and isinstance(value, list):
        for item in value:
            yield from _unknown_keys(item, kind.item_type, place)
    elif isinstance(kind, msgspec.inspect.DataclassType | msgspec.inspect.StructType) and isinstance(
        value, dict
    ):
        known = {each.name: each.type for each in kind.fields}
        if isinstance(kind, msgspec.inspect.StructType) and kind.tag_field:
            if value.get(kind.tag_field) != kind.tag:
                return
            known[kind.tag_field] = msgspec.inspect.StrType()
        for key, item in value.items():
            yield from _unknown_keys(item, known[key], f"{place}{key}.") if key in known else [place + key]


def _written(value: Scan | Pixels) -> object:
    if isinstance(value, Scan):
        return {"name": value.name, "png": base64.b64encode(value.png).decode()}
    if (kind := kind_of(value)) is INK:
        return _rows_of(value)
    neurons = base64.b64encode(np.packbits(value).tobytes()).decode()
    return {"kind": kind.name, "height": value.shape[0], "width": value.shape[1], "neurons": neurons}


def _read(kind: type, value: Any) -> Scan | Pixels:
    if kind is Scan:
        return open_scan(base64.b64decode(value["png"]), str(value["name"]))
    return _unpacked(value) if isinstance(value, dict) and "kind" in value else _pixels_of(value)


def _unpacked(fields: Fields) -> Pixels:
    kind, grid = find_kind(fields["kind"]), (fields.get("height", 0), fields.get("width", 0))
    packed = np.frombuffer(base64.b64decode(fields.get("neurons", ""), validate=True), np.uint8)
    size = grid[0] * grid[1] * kind.depth if all(type(side) is int and side > 0 for side in grid) else 0
    if not size or len(packed) != -(-size // 8):
        raise InputError("A picture or a clip in the file is not of the size that it states.")
    kind.check_grid(1, grid)
    return read_only(np.unpackbits(packed, count=size).view(bool).reshape(*grid, *kind.last_axes))


def _rows_of(pixels: Pixels) -> list[str]:
    text = np.where(pixels, b"#", b".").tobytes().decode()
    width = pixels.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]


def _pixels_of(rows: Any) -> Pixels:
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
