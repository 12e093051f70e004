"""Messages, questions and file choosers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QDir, QFileInfo, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.gui.widgets.screens import bound_by_screen, keep_on_screen

FOLDER_SETTING = "folder"


def run_dialog(dialog: QDialog) -> bool:
    """Whether it was accepted. It can still be read, and is deleted later."""
    bound_by_screen(dialog)
    QTimer.singleShot(0, dialog, lambda: keep_on_screen(dialog, dialog.screen()))  # once it has its frame
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def dialog_buttons(dialog: QDialog, accept: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox(dialog)
    buttons.addButton(accept, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def ask(
    parent: QWidget | None, text: str, answers: Mapping[str, str], detail: str = "", *, warning: bool = True
) -> str:
    """The key of the chosen answer. The first is the default, and Escape gives the last."""
    icon = QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information
    box = QMessageBox(icon, "Hopfield Lab", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}".strip())
    buttons = [box.addButton(title, QMessageBox.ButtonRole.ActionRole) for title in answers.values()]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    run_dialog(box)
    chosen = (key for key, each in zip(answers, buttons, strict=True) if each is box.clickedButton())
    return next(chosen, list(answers)[-1])


def show_error(parent: QWidget | None, what_failed: str, error: InputError) -> None:
    cause = f"{Path(error.source).name}: {error.cause}" if error.source else error.cause
    ask(parent, what_failed, {"ok": tr("OK")}, cause)


@dataclass
class _Folders:
    settings: QSettings | None = None
    project: Callable[[], Path | None] = lambda: None
    tried: str | None = None
    """That of a file which was chosen but not taken. It may be mended and chosen again."""


_folders = _Folders()


def remember_folders_in(settings: QSettings, project: Callable[[], Path | None]) -> None:
    """From now on, file choosers start where the last file was, or to save, beside the `project`'s file."""
    global _folders
    _folders = _Folders(settings, project)


def remember_folder_of(path: Path) -> None:
    _folders.tried = None
    if _folders.settings:
        _folders.settings.setValue(FOLDER_SETTING, str(path.absolute().parent))


def _starting_folder(to_save: bool) -> str:
    """Never the working folder, which for an installed program is its own."""
    project = _folders.project()
    first = (project and str(project.parent)) if to_save else _folders.tried
    last = _folders.settings.value(FOLDER_SETTING) if _folders.settings else None
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    places = (
        each
        for each in (first, last, documents)
        if each and isinstance(each, str) and QFileInfo(each).isDir()
    )
    return next(places, QDir.homePath())


def _chosen(dialog: QFileDialog, on_trial: bool = False) -> list[Path]:
    """`on_trial`, the caller remembers the folder, if it takes the files."""
    paths = [Path(name) for name in dialog.selectedFiles()] if run_dialog(dialog) else []
    if paths and on_trial:
        _folders.tried = str(paths[0].parent)
    elif paths:
        remember_folder_of(paths[0])
    return paths


def _file_dialog(parent: QWidget, title: str, to_save: bool = False) -> QFileDialog:
    dialog = QFileDialog(parent, title, _starting_folder(to_save))
    # Qt's own Polish translation lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
    return dialog


def choose_files(
    parent: QWidget, title: str, filters: list[str], *, several: bool = True, on_trial: bool = False
) -> list[Path]:
    dialog = _file_dialog(parent, title)
    dialog.setNameFilters([*filters, tr("All files") + " (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog, on_trial)


def choose_folder(
    parent: QWidget, title: str, *, to_save: bool = False, on_trial: bool = False
) -> Path | None:
    dialog = _file_dialog(parent, title, to_save)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(dialog, on_trial)), None)


def choose_save_path(parent: QWidget, title: str, name: str | Path, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` gives a title for each suffix, the default first. The path ends in one of them."""
    suffixes = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    dialog = _file_dialog(parent, title, to_save=True)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(str(name))
    path = next(iter(_chosen(dialog)), None)
    if path is None or path.suffix.lower() in kinds:
        return path
    # A name such as "lab 1.2" has a dot but no suffix, so the dialog checked another file than this.
    path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
    question = tr("{name} exists already. Replace it?", name=path.name)
    if path.exists() and ask(parent, question, {"yes": tr("Replace"), "no": tr("Cancel")}) == "no":
        return None
    return path
