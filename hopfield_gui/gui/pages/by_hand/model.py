"""The By hand page's state: it keeps the working in step with the document's worksheet."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from hopfield_gui.by_hand.examples import EXAMPLES, is_untouched
from hopfield_gui.by_hand.states import StateSpace
from hopfield_gui.by_hand.working import Working
from hopfield_gui.by_hand.worksheet import NETWORK, OPTIONS, TEXTS, Worksheet
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.tables import Table, cell_text
from hopfield_gui.document.edits import welcome_document
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.pages.by_hand.player import StepPlayer
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.state.workspace import Workspace

VIEWS = ("steps", "states", "transitions", "noise")


@dataclass
class ByHandView:
    """Each project has its own."""

    view: str = VIEWS[0]


class ByHandModel(QObject):
    """While the typed text is wrong, `working` is the last one that was right, and `stale` is set."""

    sheet_changed = Signal()
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._store = workspace.store
        self.sheet = self._store.document.worksheet
        self.working: Working | None = None
        self.stale = False
        self.steps: list[Table] = []
        self.problem: InputError | None = None
        """Its `source` is the field at fault."""
        self.survey: StateSpace | list[Table] | InputError | None = None
        """The slow part that the view shows: every state, or the noise survived."""
        self.player = StepPlayer(self)
        self._play_when_ready = False
        self.job, self.survey_job = Job(self), Job(self)
        self._surveyed: object = None
        self._rng = np.random.default_rng()
        self.survey_job.cancelled.connect(self._give_up_survey)
        workspace.page_changed.connect(self.player.pause)
        self._store.changed.connect(self._follow)
        self._store.switched.connect(self._follow_switch)
        self._work()

    @property
    def view(self) -> str:
        view = self._store.project.part(ByHandView).view
        return view if view in VIEWS else VIEWS[0]

    def change(self, **changes: Any) -> None:
        """Set fields of the worksheet, as one undo step."""
        if changes.get("network") == "weights" and not self.sheet.weights.strip():
            changes.setdefault("weights", self._weights_text())
        titles = {name: each.title for name, each in OPTIONS.items()} | {
            "network": NETWORK.title,
            "cue": translatable("Cue"),
        }
        self._edit(tr(titles[next(iter(changes))]), self.sheet.changed(**changes))

    def type_into(self, field: str, title: str, text: str, run: Hashable) -> None:
        self._edit(title, self.sheet.changed(**{field: text}), run, field)

    def flip_a_bit(self) -> None:
        """One more flip away from the nearest stored vector, so that noise adds up."""
        if self.problem is None and self.working and (model := self.working.model):
            cue, patterns = model.cue().copy(), model.memory.patterns
            intact = max(patterns == cue, key=np.count_nonzero, default=np.ones(len(cue), bool))
            cue[self._rng.choice(np.flatnonzero(intact) if intact.any() else len(cue))] ^= True
            self.change(cue=str(model.text(cue)))

    def open_example(self, key: str) -> None:
        """What the user typed is never replaced: the example then opens as a project of its own."""
        example, store = EXAMPLES[key], self._store
        if store.project is store.own and is_untouched(self.sheet):
            self.show_view(VIEWS[0])
            self._edit(tr("Open an example"), example.sheet)
            self.show_view(example.view)
            return
        title = tr("Example: {title}", title=tr(example.title))
        project = Project(replace(welcome_document(), worksheet=example.sheet), title=title, page="by_hand")
        project.part(ByHandView).view = example.view
        store.visit(project)

    def show_view(self, view: str) -> None:
        self._store.project.part(ByHandView).view = view
        self._survey()
        self.changed.emit()

    def reword(self) -> None:
        """The tables hold words, so they are made anew for another language."""
        self._surveyed = None
        self._work()

    def play(self) -> None:
        """Play the steps now, or as soon as they are worked out."""
        self._play_when_ready = self.job.busy
        if not self.job.busy:
            self.player.play()

    def _edit(self, title: str, sheet: Worksheet, run: Hashable = None, field: str = "") -> None:
        self._store.edit(title, replace(self._store.document, worksheet=sheet), run=run, part=field)

    def _weights_text(self) -> str:
        """Typed weights start as the matrix on show."""
        if self.working is None or self.working.graph.first_layer is not None:
            return ""
        rows = self.working.graph.weights.tolist()
        return "\n".join(" ".join(map(cell_text, row)) for row in rows).replace("−", "-")

    def _follow_switch(self) -> None:
        self._play_when_ready = False
        self.player.to_start()
        if self._store.document.worksheet == self.sheet:
            self.show_view(self.view)

    def _follow(self) -> None:
        if self._store.document.worksheet != self.sheet:
            self.sheet = self._store.document.worksheet
            self.sheet_changed.emit()
            self._work()

    def _work(self) -> None:
        sheet = self.sheet

        def work(progress: Progress) -> tuple[Working, list[Table], InputError | None]:
            working = Working(sheet)
            try:
                return working, working.steps(progress), None
            except InputError as error:  # a wrong cue leaves the weights right
                return working, [], error

        self.job.start(work, self._show, self._fail)

    def _show(self, result: tuple[Working, list[Table], InputError | None]) -> None:
        self.working, self.steps, self.problem = result
        self.stale = False
        self._show_steps()

    def _fail(self, problem: InputError) -> None:
        self.problem, self.stale, self.steps = problem, True, []
        self._show_steps()

    def _show_steps(self) -> None:
        self.player.load(self.steps)
        self.show_view(self.view)
        if self._play_when_ready:
            self._play_when_ready = False
            self.player.play()

    def _survey(self) -> None:
        working, noise = self.working, self.view == "noise"
        if working is None or self.stale:
            self.survey_job.drop()
            self.survey = self._surveyed = None
            return
        # Neither depends on the cue, and the noise table holds every network that stores vectors.
        subject = replace(working.sheet, cue="", partner_cue="")
        if noise and "vectors" in TEXTS[subject.network]:
            subject = replace(subject, network="hopfield")
        if self.view == "steps" and self.survey_job.busy:
            self.survey_job.drop()
            self._surveyed = None
        if self.view != "steps" and (subject, noise) != self._surveyed:
            self._surveyed, self.survey = (subject, noise), None
            work = working.noise if noise else working.state_space
            self.survey_job.start(work, self._show_survey, self._show_survey)

    def _show_survey(self, survey: Any) -> None:
        self.survey = survey
        self.changed.emit()

    def _give_up_survey(self) -> None:
        self._surveyed = None
        self._show_survey(InputError("Cancelled. Click the tab to start again."))
