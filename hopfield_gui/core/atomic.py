"""Saving that never leaves half a file."""

import os
import secrets
import shutil
from pathlib import Path

from hopfield_gui.core.errors import InputError, about_file


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file in one step: a full disk or a kill leaves the old one whole."""
    with about_file(path):
        target = Path(path).resolve()
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError("The file is read-only.")
        draft = target.with_name(f".{secrets.token_hex(4)}.saving")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
