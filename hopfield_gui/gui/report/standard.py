"""What stands in while the notebook is empty: the standard report, and the choice of its experiments."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, part_of
from hopfield_gui.experiments.presets import PRESETS
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.report.freezing import frozen_drafts
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button, check_box, configured
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.report.contents import standard_report
from hopfield_gui.report.notebook import Block


class StandardReport(QFrame):
    def __init__(self, workspace: Workspace, adopt: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._state, self._experiments = workspace.part(NotebookState), workspace.part(ExperimentState)
        self.boxes: dict[str, QCheckBox] = {
            name: check_box("", partial(self._tick, name)) for name in PRESETS
        }
        self.adopt_button = button(
            tr("Start from this report"), adopt, tr("Its parts become blocks that you can edit.")
        )
        how = tr(
            "To add what a panel shows, choose “Add to report” in its menu, or point at it and press Ctrl+B."
        )
        what = tr(
            "Until you add something, the report has the stored glyphs, the network, example recalls, "
            "the test cues, and these experiments:"
        )
        layout = column(
            label(how, "title", wrap=True),
            label(what, wrap=True),
            *self.boxes.values(),
            row(self.adopt_button, STRETCH),
        )
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self._experiments.changed.connect(self.refresh)

    def refresh(self) -> None:
        state = self._experiments
        for name, box in self.boxes.items():
            text = title = tr(PRESETS[name].title)
            box.setEnabled(True)
            try:
                if not state.measured(name):
                    state.plan(PRESETS[name])
                    text = tr("{experiment}: will be run first, if ticked", experiment=title)
            except InputError as error:
                text = tr("{experiment}: cannot run as it is set", experiment=title)
                configured(box, enabled=False, accessibleDescription=error.cause)
            wanted = self._state.notebook.reported.get(name, bool(state.measured(name)))
            configured(box, text=text, checked=box.isEnabled() and wanted)

    def work(self) -> Callable[[Progress], list[Block]]:
        """Of the project as it is now. It runs in a job."""
        self.refresh()
        state = self._experiments
        task = state.document
        ticked = [PRESETS[name] for name, box in self.boxes.items() if box.isChecked()]
        wanted = [r for each in ticked for r in state.measured(each.name) or [Result(state.plan(each))]]

        def blocks(progress: Progress) -> list[Block]:
            parts = len(wanted) + 2
            results = [
                r if r.complete else run_plan(r.plan, part_of(progress, k, parts))
                for k, r in enumerate(wanted)
            ]
            drafts = standard_report(task, results, part_of(progress, parts - 2, parts))
            return frozen_drafts(drafts, part_of(progress, parts - 1, parts))

        return blocks

    def _tick(self, name: str, wanted: bool) -> None:
        notebook = self._state.notebook
        ticks = {**notebook.reported, name: wanted}
        self._state.edit(
            tr("The report's experiments"), partial(replace, notebook, reported=ticks), "reported"
        )
