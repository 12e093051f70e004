"""The Export menu: glyphs, weights and the recall, just as the Recall page shows them.

The writers are imported on first use, so that the launch does not wait for them.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from hopfield_gui.analysis.captions import run_settings
from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.analysis.study import Run
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import INK, SOUND
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.files.cue_and_result import CueAndResult
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.files.saving import Saver, save_file
from hopfield_gui.gui.state.landscape import LandscapeState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.dialogs import choose_folder

_WITH_LANDSCAPE = "landscape_in_animation"


class Exporter(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._saver = workspace.part(Saver)
        self._workspace, self._store = workspace, workspace.store

    def fill_menu(self, menu: QMenu) -> None:
        of_glyphs: dict[str, Callable[[Glyphs], None]] = {
            tr("Glyphs as a CSV table…"): partial(self._glyphs, ".csv"),
            tr("Glyphs as text art…"): partial(self._glyphs, ".txt"),
            tr("Glyphs as PNG pictures…"): self._glyph_pictures,
        }
        of_run = {
            tr("Weights…"): self._weights,
            tr("The recall, step by step…"): self._trace,
            tr("The recall as an animated GIF…"): self._animation,
        }
        for title, export in of_glyphs.items():
            menu.addAction(action(menu, title, partial(self._begin, export, self._stored)))
        menu.aboutToShow.connect(partial(self._suit_kind, *menu.actions()[-2:]))
        menu.addSeparator()
        files = self._workspace.part(CueAndResult)
        menu.addAction(action(menu, tr("The cue…"), partial(self._begin, lambda _: files.save_cue(), tuple)))
        menu.addAction(action(menu, tr("The result…"), partial(self._begin, files.save_result, self._run)))
        for title, export_run in of_run.items():
            menu.addAction(action(menu, title, partial(self._begin, export_run, self._run)))
        with_map = action(
            menu,
            tr("Include the landscape in the GIF"),
            lambda: self._workspace.settings.setValue(_WITH_LANDSCAPE, with_map.isChecked()),
        )
        with_map.setCheckable(True)
        with_map.setChecked(self._with_landscape())
        menu.addAction(with_map)

    def _suit_kind(self, text_art: QAction, files: QAction) -> None:
        kind = self._store.document.kind
        text_art.setVisible(kind is INK)
        files.setText(tr("Clips as WAV files…") if kind is SOUND else tr("Glyphs as PNG pictures…"))

    def _with_landscape(self) -> bool:
        return bool(self._workspace.settings.value(_WITH_LANDSCAPE, True, bool))

    def _begin(self, export: Callable[..., None], subject: Callable[[], object]) -> None:
        try:
            if self._store.document.mode == Mode.RECOGNISE and self._workspace.page == "recall":
                raise InputError(
                    "This export is for Restore mode. In Recognise mode, each panel's menu saves its picture."
                )
            export(subject())
        except InputError as error:
            self._saver.refuse(error)

    def _stored(self) -> Glyphs:
        if not self._store.document.entries:
            raise InputError("There are no glyphs in the memory.")
        return self._store.document.glyphs(switched_off_too=True)

    def _run(self) -> Run:
        simulation = self._workspace.simulation
        if simulation.problem:
            raise simulation.problem
        if simulation.job.busy:
            raise InputError("The network is still being worked out. Try again when it is ready.")
        if simulation.run is None:
            raise InputError("There is no recall yet. Store a glyph, and press Recall.")
        return simulation.run

    def _glyphs(self, suffix: str, glyphs: Glyphs) -> None:
        from hopfield_gui.formats.export import glyphs_csv, glyphs_text

        height, width = glyphs.shape
        save_file(
            self._workspace,
            tr("Export the glyphs"),
            f"glyphs-{width}x{height}",
            {suffix: lambda _: glyphs_csv(glyphs) if suffix == ".csv" else glyphs_text(glyphs).encode()},
        )

    def _glyph_pictures(self, glyphs: Glyphs) -> None:
        title = (
            tr("Choose a folder for the clips")
            if glyphs.kind is SOUND
            else tr("Choose a folder for the pictures")
        )
        if self._saver.may_stop() and (
            folder := choose_folder(window_of(self._workspace), title, to_save=True)
        ):
            self._saver.start(partial(_write_pictures, folder, glyphs))

    def _weights(self, run: Run) -> None:
        from hopfield_gui.analysis import result_files

        memory = run.trained.memory
        result_files.check_weights(memory)
        encoders = {
            ".csv": partial(result_files.weights_csv, memory, run_settings(run)),
            ".npy": partial(result_files.weights_npy, memory),
        }
        save_file(self._workspace, tr("Export the weights"), _stem("weights", run), encoders)

    def _trace(self, run: Run) -> None:
        from hopfield_gui.analysis import result_files

        result_files.check_trace(run.trace)
        encoders = {
            ".csv": partial(result_files.trace_csv, run.trace, run.trained.labels, run_settings(run)),
            ".npy": partial(result_files.trace_npy, run.trace),
        }
        save_file(self._workspace, tr("Export the recall"), _stem("recall", run), encoders)

    def _animation(self, run: Run) -> None:
        from hopfield_gui.gui.files.animation import recall_gif

        landscape = self._with_landscape() and (self._workspace.part(LandscapeState).latest or True)
        encoders = {".gif": partial(recall_gif, run, landscape=landscape)}
        save_file(self._workspace, tr("Export the recall"), _stem("recall", run), encoders)


def _stem(what: str, run: Run) -> str:
    """A .npy file has no place for the settings but its name."""
    height, width = run.cue.drawing.shape[:2]
    random = f"-random{count}" if (count := run.trained.random_count) else ""
    return f"{what}-{run.setup.name}-{width}x{height}{random}-seed{run.seed}"


def _write_pictures(folder: Path, glyphs: Glyphs, progress: Progress) -> Path:
    """Into the folder if it is empty, or else into a new one inside it: no picture is ever replaced."""
    from hopfield_gui.formats.export import write_folder

    with about_file(folder):
        if any(folder.iterdir()):
            names = (folder / (f"glyphs-{number}" if number > 1 else "glyphs") for number in count(1))
            folder = next(name for name in names if not name.exists())
    write_folder(folder, glyphs, progress)
    return folder
