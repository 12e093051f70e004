"""Between a scene's stage and the live pages, in both directions."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from hopfield_gui.experiments.lab import Lab
from hopfield_gui.gui.pages.by_hand.model import VIEWS, ByHandModel
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.lessons.stage import PageKey, Stage
from hopfield_gui.ocr.source import Sentence


def set_pages_aside(workspace: Workspace) -> Callable[[], None]:
    """The user's results and sentence are no part of the document. The function puts them back."""
    restorers = [workspace.part(ExperimentState).set_aside(), workspace.part(ReadingState).set_aside()]
    page, view = workspace.page, workspace.part(RecallViewState).view

    def put_back() -> None:
        for restore in restorers:
            restore()
        workspace.part(RecallViewState).show_view(view)
        workspace.show_page(page)

    return put_back


def set_stage(workspace: Workspace, stage: Stage, loan: str, *, play: bool) -> None:
    workspace.store.lend(stage.document, loan)
    if stage.experiment:
        experiments = workspace.part(ExperimentState)
        experiments.choose(stage.experiment.name)
        experiments.show_figure(stage.figure)
        if not play:
            experiments.forget_result()  # it would give a prediction away
        elif not experiments.finished_result(stage.experiment.name):
            experiments.run()
    if stage.sentence:
        workspace.part(ReadingState).show_sentence(stage.sentence)
    workspace.show_page(stage.page)
    if stage.page == "by_hand":
        workspace.part(ByHandModel).show_view(stage.view if stage.view in VIEWS else VIEWS[0])
    elif stage.page == "recall":
        view_state = workspace.part(RecallViewState)
        view_state.select_glyph(max(stage.glyph, 0))
        view_state.show_view(stage.view)
        workspace.playback.to_start()
        if play:
            workspace.play()


def capture_stage(workspace: Workspace) -> Stage:
    """What is on the screen now. The words of the teacher's own report are not handed out with it."""
    document = workspace.store.document
    stage = Stage(
        captured=replace(document, lab=Lab(document.lab.experiments)), page=cast(PageKey, workspace.page)
    )
    if stage.page == "by_hand":
        return replace(stage, view=workspace.part(ByHandModel).view)
    if stage.page == "experiments":
        state = workspace.part(ExperimentState)
        return replace(stage, experiment=state.settings, figure=state.figure, play=True)
    if stage.page == "read_text":
        reading = workspace.part(ReadingState)
        return replace(
            stage, sentence=Sentence(reading.sentence, reading.typeface, reading.noise, stage.document.seed)
        )
    view_state = workspace.part(RecallViewState)
    return replace(stage, view=view_state.view, glyph=view_state.glyph, play=workspace.playback.step > 0)
