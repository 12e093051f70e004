"""The built-in lessons. Listing them is cheap; the engine is loaded only when one is opened."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.language import tr

SUFFIX = ".hopfield-lesson"
_WORDED = ("title", "text", "question", "why")


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def builtin_paths() -> list[Path]:
    return sorted(asset_path("lessons").resolve().glob(f"*{SUFFIX}"))


def builtin_title(path: Path) -> str:
    return tr(json.loads(path.read_bytes())["title"])


def translated_content(path: Path) -> bytes:
    """A built-in lesson's file, in the current language. A teacher's own is never translated."""

    def translate(fields: dict[str, Any]) -> dict[str, Any]:
        return {key: tr(value) if _is_worded(key, value) else value for key, value in fields.items()}

    return json.dumps(json.loads(path.read_bytes(), object_hook=translate)).encode()


def builtin_texts() -> Iterator[tuple[str, str]]:
    """Each text to be translated, with its file's name."""
    for path in builtin_paths():
        objects: list[dict[str, Any]] = []
        json.loads(path.read_bytes(), object_hook=objects.append)
        yield from (
            (fields[key], path.name) for fields in objects for key in fields if _is_worded(key, fields[key])
        )


def _is_worded(key: str, value: object) -> bool:
    """An answer such as "B" or "0101" is the same in every language."""
    return key in _WORDED and isinstance(value, str) and value != value.upper()
