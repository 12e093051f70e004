"""The sets of glyphs that experiments can store and compare, and getting more of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.analysis.task import RecallTask, task_of
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, reporting
from hopfield_gui.document.loading import load_patterns
from hopfield_gui.experiments.options import GLYPHS, PATTERNS
from hopfield_gui.experiments.plan import glyphs_alone
from hopfield_gui.experiments.rewording import with_values
from hopfield_gui.experiments.sweep import Sweep
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.pages.experiments.naming import ask_name
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.widgets.controls import action, configured
from hopfield_gui.gui.widgets.dialogs import choose_files, show_error


class PatternSets(QObject):
    def __init__(self, state: ExperimentState, parent: QWidget) -> None:
        super().__init__(parent)
        self._state, self._parent = state, parent
        self.job = Job(self)

    def titles(self) -> dict[str, str]:
        named = {name: name for name in self._state.document.lab.named_sets}
        return {**{value: tr(title) for value, title in PATTERNS.choices.items()}, **named}

    def offer(self, menu: QMenu) -> None:
        menu.addAction(action(menu, tr("Add sets from files…"), self._choose_files))
        keep = action(menu, tr("Keep the stored glyphs as a set…"), self._keep_stored)
        menu.addAction(configured(keep, enabled=bool(self._state.document.stored)))
        unused = self._state.document.lab.named_sets.keys() - set(self._state.sweep.set_names)
        menu.addAction(
            configured(action(menu, tr("Forget the unticked sets"), self._forget), enabled=bool(unused))
        )

    def _choose_files(self) -> None:
        if paths := choose_files(self._parent, tr("Add sets from files"), []):
            self.job.start(lambda progress: _read(paths, progress), self._add, self._refuse)

    def _keep_stored(self) -> None:
        if name := ask_name(self._parent, tr("Keep the stored glyphs as a set"), ""):
            self._add([(name, glyphs_alone(self._state.document))], instead_of=GLYPHS)

    def _add(self, sets: Sequence[tuple[str, RecallTask]], instead_of: str = "") -> None:
        lab, added = self._state.document.lab, []
        for name, glyphs in sets:
            lab = lab.with_set(name, glyphs)
            added.append(list(lab.named_sets)[-1])

        def ticked(sweep: Sweep) -> Sweep:
            if PATTERNS.name not in sweep.varied:
                return sweep.with_setting(PATTERNS.name, added[-1])
            before = (name for name in sweep.varied[PATTERNS.name] if name != instead_of)
            return with_values(sweep, list(sweep.varied).index(PATTERNS.name), (*before, *added))

        self._state.change(tr(PATTERNS.title), ticked, lab=lab)

    def _forget(self) -> None:
        """Runs keep the glyphs that they stored."""
        lab, used = self._state.document.lab, self._state.sweep.set_names
        kept = {name: key for name, key in lab.named_sets.items() if name in used}
        self._state.edit_lab(tr("Forget the unticked sets"), replace(lab, named_sets=kept))

    def _refuse(self, error: InputError) -> None:
        show_error(self._parent, tr("No set was added."), error)


def _read(paths: Sequence[Path], progress: Progress) -> list[tuple[str, RecallTask]]:
    return [(path.stem, task_of(load_patterns(path))) for path in reporting(paths, progress)]
