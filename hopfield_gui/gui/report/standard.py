"""What stands in while the notebook is empty: the standard report, and the choice of its runs."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QMenu

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, part_of
from hopfield_gui.experiments.captions import question_text
from hopfield_gui.experiments.presets import EXPERIMENTS, PRESETS
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.gui.base.keys import key_text
from hopfield_gui.gui.pages.experiments.state import ExperimentState, ExperimentsView, leader_in
from hopfield_gui.gui.report.freezing import frozen_drafts
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, check_box, configured
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.text import label, menu_text, plain_tip
from hopfield_gui.report.contents import standard_report
from hopfield_gui.report.notebook import Block


class _Offer(NamedTuple):
    key: str
    """Of its tick in the notebook."""
    text: str
    result: Callable[[Progress], Result] | None
    """It runs in a job. None if the experiment cannot run."""
    name: str = ""


class StandardReport(QFrame):
    def __init__(self, workspace: Workspace, adopt: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._store, self._state = workspace.store, workspace.part(NotebookState)
        self.boxes: list[QCheckBox] = []
        self._offers: list[_Offer] = []
        self._ticks = column(spacing=2)
        self.more_menu = QMenu(self)
        self.more_menu.aboutToShow.connect(self._list_more)
        tip = tr("Its parts become blocks that you can edit.")
        self.adopt_button = button(tr("Start from this report"), adopt, tip)
        how = tr(
            "To add what a panel shows, choose “Add to report” in its menu, or point at it and press Ctrl+B."
        ).replace("Ctrl+B", key_text("Ctrl+B"))
        what = tr(
            "Until you add something, the report has the stored glyphs, the network, example recalls, "
            "the test cues, and these experiments:"
        )
        more = row(button(tr("Another experiment"), self.more_menu), STRETCH)
        words = label(how, "title", wrap=True), label(what, wrap=True)
        layout = column(*words, self._ticks, more, row(STRETCH, self.adopt_button))
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self._store.changed.connect(self.refresh)
        workspace.part(ExperimentState).changed.connect(self.refresh)

    @property
    def _project(self) -> Project:
        """Never a trial or an example that is only being looked at."""
        return self._store.scene or self._store.own

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._offers = list(self._offered())
        while len(self.boxes) < len(self._offers):
            self.boxes.append(box := check_box("", partial(self._toggle, len(self.boxes))))
            box.setMinimumWidth(1)  # or a long name would widen the notebook
            self._ticks.addWidget(box)
        for box, offer in zip(self.boxes, self._offers, strict=False):
            configured(box, text=menu_text(offer.text), toolTip=plain_tip(offer.text), visible=True)
            configured(box, enabled=offer.result is not None, checked=self._is_wanted(offer))
        for box in self.boxes[len(self._offers) :]:
            box.hide()

    def work(self) -> Callable[[Progress], list[Block]]:
        """Of the project as it is now. It runs in a job."""
        task, wanted = self._project.value, list(filter(self._is_wanted, self._offered()))

        def blocks(progress: Progress) -> list[Block]:
            parts = len(wanted) + 2
            runs = [(o.name, o.result(part_of(progress, k, parts))) for k, o in enumerate(wanted) if o.result]
            drafts = standard_report(task, runs, part_of(progress, parts - 2, parts))
            return frozen_drafts(drafts, part_of(progress, parts - 1, parts))

        return blocks

    def _offered(self) -> Iterator[_Offer]:
        """The kept runs, and then each experiment with none that has been shown or asked for."""
        document, shown = self._project.value, self._project.part(ExperimentsView).results
        lab = document.lab
        for run in lab.runs:
            text = f"{run.number}. {run.name or question_text(run.sweep)}"
            yield _Offer(f"run {run.number}", text, partial(_as_measured, lab.result(run)), run.name)
        for name, preset in PRESETS.items():
            title = tr(preset.title)
            if any(run.sweep.name == name for run in lab.runs):
                continue
            if name in shown and shown[name].complete:
                yield _Offer(name, title, partial(_as_measured, shown[name]))
            elif name in self._state.notebook.reported:
                try:
                    work = partial(run_plan, lab.plan(name, document, leader_in(self._project)))
                except InputError:
                    yield _Offer(name, tr("{experiment}: cannot run as it is set", experiment=title), None)
                else:
                    yield _Offer(
                        name, tr("{experiment}: will be run first, if ticked", experiment=title), work
                    )

    def _is_wanted(self, offer: _Offer) -> bool:
        return offer.result is not None and self._state.notebook.reported.get(offer.key, True)

    def _list_more(self) -> None:
        listed = {offer.key for offer in self._offers} | {r.sweep.name for r in self._project.value.lab.runs}
        self.more_menu.clear()
        for name, preset in EXPERIMENTS.items():
            item = action(self.more_menu, tr(preset.title), partial(self._tick, name, True))
            self.more_menu.addAction(configured(item, enabled=name not in listed))

    def _toggle(self, place: int, wanted: bool) -> None:
        self._tick(self._offers[place].key, wanted)

    def _tick(self, key: str, wanted: bool) -> None:
        notebook = self._state.notebook
        ticked = partial(replace, notebook, reported={**notebook.reported, key: wanted})
        self._state.edit(tr("The report's experiments"), ticked, "reported")


def _as_measured(result: Result, progress: Progress) -> Result:
    return result
