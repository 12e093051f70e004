"""The built-in lessons. Listing them is cheap; the engine is loaded only when one is opened."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.language import translated

SUFFIX = ".hopfield-lesson"
COURSES = TOUR, LECTURE, EXTRAS = "tour", "lecture", "extras"
"""The folders. Within one, each lesson leads on to the next."""
_WORDED = ("title", "text", "notes")


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def course_paths(course: str) -> list[Path]:
    return sorted(asset_path("lessons", course).resolve().glob(f"*{SUFFIX}"))


def builtin_paths() -> list[Path]:
    return [path for course in COURSES for path in course_paths(course)]


def find_lesson(name: str) -> Path:
    """A file, or else a built-in lesson by its number or its file's name, such as 5, "energy" or "tour"."""
    if not Path(name).is_file():
        for path in builtin_paths():
            number, _, words = path.stem.partition("-")
            if name.lower() in (words or number, path.stem, number, number.lstrip("0")):
                return path
    return Path(name)


def builtin_title(path: Path) -> str:
    return numbered_title(translated(json.loads(path.read_bytes())["title"]), path)


def numbered_title(title: str, path: Path) -> str:
    """With its number, if the lesson is a part of the lecture."""
    return f"{int(path.stem[:2])}. {title}" if path in course_paths(LECTURE) else title


def translated_content(path: Path) -> bytes:
    """A built-in lesson's file, in the current language. A teacher's own is never translated."""

    def translate(fields: dict[str, Any]) -> dict[str, Any]:
        return {key: translated(value) if _is_worded(key, fields) else value for key, value in fields.items()}

    return json.dumps(json.loads(path.read_bytes(), object_hook=translate)).encode()


def builtin_texts() -> Iterator[tuple[str, str]]:
    """Each text to be translated, with its file's name."""
    for path in builtin_paths():
        objects: list[dict[str, Any]] = []
        json.loads(path.read_bytes(), object_hook=objects.append)
        yield from (
            (fields[key], path.name) for fields in objects for key in fields if _is_worded(key, fields)
        )


def _is_worded(key: str, fields: dict[str, Any]) -> bool:
    """An answer such as "B" or "0101" is the same in every language, and so is a sentence in capitals."""
    value = fields[key]
    return key in _WORDED and isinstance(value, str) and value != value.upper()
