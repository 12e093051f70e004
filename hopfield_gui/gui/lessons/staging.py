"""Between a scene's stage and the live pages, in both directions."""

from dataclasses import replace
from typing import cast

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.gui.pages.by_hand.model import ByHandView
from hopfield_gui.gui.pages.experiments.state import ExperimentsView, leader_in
from hopfield_gui.gui.pages.recall.recognise.view import MOSAIC, RecogniseView
from hopfield_gui.gui.pages.recall.view_state import RecallView
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.lessons.material import Material, experiment
from hopfield_gui.lessons.stage import PageKey, Stage
from hopfield_gui.ocr.source import TextSource
from hopfield_gui.report.notebook import Notebook


def project_of(stage: Stage, title: str) -> Project:
    scene = Project(stage.document, title=title, page=stage.page)
    scene.is_scene = True
    scene.part(ByHandView).view = scene.part(RecallView).view = stage.view
    recall = scene.part(RecallView)
    recall.glyph, recall.chart, recall.neuron_view = max(stage.glyph, 0), stage.chart, stage.neuron_view
    recall.compared = stage.compared
    scene.part(RecogniseView).network_open = stage.view == MOSAIC
    if stage.experiment:
        view = scene.part(ExperimentsView)
        view.experiment, view.figure, view.untouched = stage.experiment.name, stage.figure, False
    return scene


def open_in_the_app(workspace: Workspace, material: Material, title: str, *, ended: bool) -> None:
    """At the start of its recall or, if that has `ended`, at its result."""
    scene = project_of(material.stage, title)
    if ended and (result := material.known(experiment)):
        scene.part(ExperimentsView).results[result.plan.name] = result
    workspace.store.show_scene(scene)
    if ended:
        workspace.show_result_of(lambda: None)
    else:
        workspace.playback.to_start()


def capture_stage(workspace: Workspace) -> Stage:
    """What is on the screen now. The teacher's report, or a scan out of sight, is not handed out."""
    project, document = workspace.store.project, workspace.store.document
    reading = document.reading if project.page == "read_text" else TextSource()
    captured = replace(
        document,
        notebook=Notebook(),
        lab=replace(document.lab, runs=()),
        reading=reading.in_sight(),
    )
    stage = Stage(captured=captured, page=cast(PageKey, project.page))
    if stage.page == "by_hand":
        return replace(stage, view=project.part(ByHandView).view)
    if stage.page == "experiments":
        view = project.part(ExperimentsView)
        return replace(
            stage, experiment=document.lab.settings(view.experiment, leader_in(project)), figure=view.figure
        )
    if document.mode == Mode.RECOGNISE and project.part(RecogniseView).network_open:
        return replace(stage, view=MOSAIC)
    recall = project.part(RecallView)
    return replace(
        stage,
        view=recall.view,
        chart=recall.chart,
        neuron_view=recall.neuron_view,
        glyph=recall.glyph,
        compared=recall.compared if recall.view == "compare" else stage.compared,
    )
