"""Where the program keeps its own files, and which window its dialogs belong to."""

from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QWidget

from hopfield_gui.gui.state.workspace import Workspace


def own_folder(workspace: Workspace) -> Path:
    """Recovery copies and the log lie beside the settings."""
    return Path(workspace.settings.fileName()).parent


def window_of(workspace: Workspace) -> QWidget:
    return cast(QWidget, workspace.parent())
