"""Opening files, folders and pasted data once, so that they can be read again with other options."""

import io
import math
import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple

from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.progress import Progress, ignore_progress, part_of
from hopfield_gui.formats.arrays.files import mat_variables, npy_variables, npz_variables
from hopfield_gui.formats.arrays.variables import Arrays
from hopfield_gui.formats.encodings import blaming_lost_letters, decode
from hopfield_gui.formats.images.decoding import IMAGE_SUFFIXES, MAX_FILE_BYTES, check_bytes
from hopfield_gui.formats.images.pictures import Picture, open_picture
from hopfield_gui.formats.sets import OneSet, Sets, one_or_several
from hopfield_gui.formats.sound import SOUND_SUFFIXES, WAV_MAGIC, Recording, read_wav
from hopfield_gui.formats.text.read import read_text
from hopfield_gui.formats.workbook import is_workbook, read_workbook

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".pat", ".prn", ".json")
CODE_SUFFIXES = (".py", ".ipynb", ".m", ".c", ".cpp", ".h", ".hpp", ".cs", ".java", ".js", ".ts", ".r", ".jl")
ARRAY_SUFFIXES = (".npy", ".npz", ".mat", ".xlsx")
PATTERN_SUFFIXES = (*TEXT_SUFFIXES, *ARRAY_SUFFIXES, *IMAGE_SUFFIXES, *SOUND_SUFFIXES)
"""For file dialogs and folders. A file that is named directly may have any suffix."""

MAX_LINES = 2_500_000

_HEAD_BYTES = 2**16
_DETAIL_SIDE = 2048
_GREY_BUDGET = 200 * 10**6
_MAT_MAGIC = (b"MATLAB 5.0 MAT", b"MATLAB 7.0 MAT", b"MATLAB 7.3 MAT")
_IMAGE_MAGIC = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|II\*\0|MM\0\*|RIFF....WEBP|P[1-6]\s+[#1-9]", re.S
)
_OWN_TEXT = re.compile(rb"(\xef\xbb\xbf)?(label,(r1c1|sample1)|[0-9]+ glyphs? of [0-9]+x)")
_OLD_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"

Content = OneSet | Sets | Picture | Recording | Glyphs


class Source(NamedTuple):
    """A decoded file. `path` names it in errors, and is empty for pasted data."""

    path: str
    content: Content
    label: str | None = None
    """The class that its folder names."""
    exported: bool = False
    """This program wrote it, so its labels are meant as they stand."""


def open_paths(paths: Sequence[str | Path], progress: Progress = ignore_progress) -> list[Source]:
    """Decode files. This is the slow step; `read_sources` is the quick one."""
    side = detail_for(len(paths))
    return [
        open_file(Path(path), side, part_of(progress, k, len(paths)), None) for k, path in enumerate(paths)
    ]


def detail_for(count: int) -> int:
    """The longest side to which each of so many images is decoded."""
    return min(_DETAIL_SIDE, math.isqrt(_GREY_BUDGET // max(count, 1)))


def open_file(path: Path, longest_side: int, progress: Progress, encoding: str | None) -> Source:
    with about_file(path), path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        content = _open_file(path, file, head, longest_side, progress, encoding)
    exported = content.exported if isinstance(content, Picture) else bool(_OWN_TEXT.match(head))
    return Source(str(path), content, exported=exported)


def open_pasted(data: str | bytes, progress: Progress = ignore_progress) -> list[Source]:
    """Decode text, or the bytes of any supported file, such as a PNG from the clipboard."""
    check_bytes(len(data))
    if isinstance(data, str):
        return [Source("", _open_text(data, progress))]
    if _IMAGE_MAGIC.match(data):
        return [Source("", open_picture(data, data[:_HEAD_BYTES], "", _DETAIL_SIDE))]
    return [Source("", _open_bytes(data, "", progress))]


def stem_of(path: str | Path) -> str:
    """The file's name as a label."""
    return readable_name((path if isinstance(path, Path) else Path(path)).stem)


def readable_name(name: str) -> str:
    """Bytes that the locale could not decode are taken as UTF-8, and loose accents join their letters."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", decode(name.encode(errors="surrogateescape"), "utf-8"))


def _open_file(
    path: Path, file: BinaryIO, head: bytes, longest_side: int, progress: Progress, encoding: str | None
) -> Content:
    is_image = head and (path.suffix.lower() in IMAGE_SUFFIXES or _IMAGE_MAGIC.match(head))
    if is_image and file.seekable():
        return open_picture(path, head, stem_of(path), longest_side)
    if head.startswith(b"PK\3\4") and path.is_file():
        # Its weights may be huge, so they stay on disk.
        return _open_archive(lambda: path.open("rb"), progress)
    check_bytes(os.fstat(file.fileno()).st_size)
    content = head + file.read(MAX_FILE_BYTES) if len(head) == _HEAD_BYTES else head
    check_bytes(len(content))
    if is_image:
        return open_picture(content, head, stem_of(path), longest_side)
    return _open_bytes(content, path.suffix.lower(), progress, encoding)


def _open_bytes(content: bytes, suffix: str, progress: Progress, encoding: str | None = None) -> Content:
    if content and (suffix in SOUND_SUFFIXES or WAV_MAGIC.match(content)):
        return read_wav(content)
    if content.startswith(b"\x93NUMPY"):
        return one_or_several(Arrays(npy_variables(content)).sets())
    if content.startswith(b"PK\3\4"):
        return _open_archive(lambda: io.BytesIO(content), progress)
    if content.startswith(_OLD_OFFICE_MAGIC):
        raise InputError("This Office file is old or has a password. Save it as .xlsx, with none, or as CSV.")
    if content.startswith(_MAT_MAGIC) or (suffix == ".mat" and b"\0" in content[:_HEAD_BYTES]):
        return one_or_several(Arrays(mat_variables(content), matlab=True).sets())
    with blaming_lost_letters(text := decode(content, encoding)):
        return _open_text(text, progress)


def _open_archive(source: Callable[[], IO[bytes]], progress: Progress) -> Content:
    with source() as file:
        if is_workbook(file):
            return read_workbook(file, progress)
    return one_or_several(Arrays(npz_variables(source)).sets())


def _open_text(text: str, progress: Progress) -> Content:
    if "\0" in text:
        raise InputError(
            "This is not a table, text art, JSON, an image, or an .xlsx, .npy, .npz or .mat file."
        )
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError("The file has more than the limit of {limit} lines.", limit=MAX_LINES)
    text = re.sub("\r\r?\n?" if "\r\r\n" in text else "\r\n?", "\n", text).strip("\ufeff\x1a")
    if not text.strip():
        raise InputError("The file is empty.")
    return read_text(text, progress)
