"""Wires, overlaps, the filmstrip and the playing graph, by clicks and by what is painted."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.noise import Part
from hopfield_gui.document import edits
from hopfield_gui.gui.base.pacing import duration, step_at
from hopfield_gui.gui.charts.filmstrip_view import captions
from hopfield_gui.gui.pages.recall.view_state import RecallView
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.networks.setup import Setup
from tests.gui.colours import Painting
from tests.gui.recalling import letters, show_tab
from tests.networks.naive import random_pixels, word


def recall_of(user, glyphs, network="hebb", hidden=Part.NONE, **options):
    document = edits.choose_network(edits.document_of(glyphs, 0.2), Setup(network, options))
    user.window.workspace.store.open(Project(replace(document, cue=replace(document.cue, hidden=hidden))))
    user.wait()
    return user.window.workspace.playback.trace


def show_chart(user, recall, index):
    user.click(recall.energy.tabs, recall.energy.tabs.tabRect(index).center())


def alone(user, panel):
    user.choose(panel.menu, "Show alone")


@pytest.fixture
def playback(window):
    return window.workspace.playback


@pytest.fixture
def by_hand(window, user):
    user.press("Ctrl+2")
    return window.page_stack.page("by_hand")


def test_wires_show_each_weights_sign_and_vote_and_tip_the_balance(user, recall, playback):
    trace = recall_of(user, letters("ACK"))
    show_tab(user, recall, 1)
    alone(user, recall.inspector)
    view, tips = recall.inspector.neuron.wires, set()
    for step in trace.flip_steps[:12].tolist():
        playback.seek(step)
        seen, neuron, state = Painting(view), trace.neuron_at(step), trace.state_at(step).ravel()
        grid, wires, beam = view.wiring
        ring = QRectF(
            grid.centre(neuron) - QPointF(1, 1) * grid.cell, grid.centre(neuron) + QPointF(1, 1) * grid.cell
        )
        assert seen.count("blue", ring) == seen.count("blue") > 0
        assert seen.at(grid.centre(neuron)) == ("dark" if state[neuron] else "light")
        for voter, path, head in wires:
            weight = trace.memory.weights[neuron, voter]
            assert seen.at(head) == ("dark" if (weight > 0) == state[voter] else "light")
            along = [seen.at(path.pointAtPercent(share)) for share in np.linspace(0.2, 0.8, 12).tolist()]
            assert ("green" if weight > 0 else "purple") in along
        assert (beam.y2() > beam.y1()) == state[neuron] and seen.at(beam.pointAt(0.9)) == "dark"
        tips.add(state[neuron])
    assert len(tips) == 2


def test_the_dots_are_the_state_on_screen_and_in_svg(user, recall):
    trace = recall_of(user, letters("ACK"))
    show_tab(user, recall, 1)
    alone(user, recall.inspector)
    view, picture = recall.inspector.neuron.wires, recall.inspector.picture()
    svg = picture.svg()
    image = QImage(picture.image().size() / 3, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)
    assert b"<image" not in svg and picture.pdf().startswith(b"%PDF")
    for seen, shift in ((Painting(view), QPoint()), (Painting(image), picture._body.topLeft())):
        centres = [view.wiring.grid.centre(k).toPoint() + shift for k in range(256)]
        dark = np.array([seen.lightness[each.y(), each.x()] < 170 for each in centres])
        assert np.mean(dark == trace.cue.ravel()) > 0.88  # wires cross the others


def test_a_dot_can_be_pointed_at_and_clicked(user, recall):
    show_tab(user, recall, 1)
    tab = recall.inspector.neuron
    tab.wires.repaint()
    user.click(tab.wires, tab.wires.wiring.grid.centre(37).toPoint())
    assert tab.heading.text() == "Neuron 38: row 3, column 6"
    QTest.mouseMove(tab.wires, tab.wires.wiring.grid.centre(2).toPoint())
    assert tab.wires.shown.neuron == 2
    user.click(tab.tabs, tab.tabs.tabRect(1).center())
    assert tab.total.isVisible() and tab.extra_box.isVisible() and not tab.wires.isVisible()


@pytest.mark.parametrize("network", ["projection", "dense", "bam", "hamming"])
@pytest.mark.parametrize("shape", [(1, 2), (9, 5), (64, 64)])
def test_every_view_paints_for_every_network(user, recall, playback, network, shape):
    glyphs = letters("ACK", shape) if shape[0] > 1 else Glyphs([[[1, 0]], [[1, 1]]], "ab")
    trace = recall_of(user, glyphs, network)
    show_tab(user, recall, 1)
    for chart, step in ((1, 0), (2, trace.steps // 2), (1, trace.steps)):
        show_chart(user, recall, chart)
        playback.seek(step)
        recall.repaint()
        assert (recall.inspector.neuron.wires.wiring is None) == (network == "hamming")
    assert recall.energy.overlaps.chart.named


def test_playback_dwells_on_the_neurons_that_flip(user):
    trace = recall_of(user, letters("ACK"))
    steps = [step_at(trace, share * duration(trace)) for share in np.linspace(0, 1, 200)]
    assert np.isin(steps, trace.flip_steps).mean() > 0.6


def test_overlap_curves_end_at_the_true_overlaps_and_give_nothing_away(user, recall, playback):
    trace = recall_of(user, letters("ABCDEFGH"), "projection")
    show_chart(user, recall, 1)
    view = recall.energy.overlaps
    seen, axes = Painting(view), view.axes
    ahead = QRectF(QPointF(axes.plot.center().x(), 0), axes.plot.bottomRight())
    assert not seen.count("blue", ahead) and not seen.count("orange", ahead)
    user.click(view, QPoint(round(axes.x(axes.x_scale.high * 0.8)), 30))
    assert playback.step == pytest.approx(axes.x_scale.high * 0.8, abs=1)
    seen, overlaps = Painting(view), trace.memory.overlaps(trace.state_at(playback.step))
    assert seen.at(view.axes.point(playback.step, overlaps[0])) == "blue" and seen.count("blue", ahead)
    assert len(view.chart.named) == 4
    for glyph, end in view.chart.named.items():
        assert end.y() == pytest.approx(view.axes.y(overlaps[glyph]))


def test_a_band_covers_the_overlaps_of_very_many_glyphs(user, recall, playback):
    trace = recall_of(user, Glyphs(random_pixels(300, 8, 8), [str(k) for k in range(300)]), "dense")
    show_chart(user, recall, 1)
    playback.to_end()
    seen, axes = Painting(recall.energy.overlaps), recall.energy.overlaps.axes
    overlaps = trace.memory.overlaps(trace.state_at(20))
    top, bottom = (round(axes.y(each)) for each in (overlaps.max(), overlaps.min()))
    assert (seen.lightness[top + 2 : bottom - 2, round(axes.x(20))] < 243).all()


def test_frames_appear_as_they_are_reached_and_a_click_goes_there(user, recall, playback):
    trace = recall_of(user, letters("ACK"), hidden=Part.TOP)
    show_chart(user, recall, 2)
    view = recall.energy.filmstrip

    def inked():
        seen = Painting(view)
        return [index for index, picture in view.pictures.items() if seen.count("dark", picture)]

    frames = view.strip.frames
    assert inked() == [0]
    playback.forward()
    assert inked() == [0, 1]
    assert [captions(frames, k)[0] for k in (0, 1)] == ["cue", "filled, step 0"]
    user.click(view, view.pictures[3].center().toPoint())
    assert playback.step == frames[3].step and inked() == [0, 1, 2, 3]
    assert np.array_equal(
        Painting(view).cells(view.pictures[3].translated(1, 1), (16, 16)) == "dark",
        trace.state_at(playback.step),
    )


def test_a_long_strip_scrolls_with_playback_and_is_saved_whole(user, recall, playback, tmp_path):
    trace = recall_of(user, letters("ACK"))
    show_chart(user, recall, 2)
    panel, view = recall.energy, recall.energy.filmstrip
    user.pick(panel.spacing_picker, "every n flips")
    user.type(panel.n_box, "2")
    assert len(view.strip.frames) == 27 and view.scroll_bar.isVisible()
    with user.answering(tmp_path / "strip.svg"):
        user.choose(panel.menu, "Save picture…")
    texts = {each.text for each in ElementTree.parse(tmp_path / "strip.svg").iter()}
    assert {
        "cue, step 0",
        f"end, step {trace.steps}",
        *(f"step {k}" for k in trace.flip_steps[1::2]),
    } <= texts
    playback.to_end()
    view.repaint()
    assert 26 in view.pictures and 0 not in view.pictures


def test_each_project_names_its_own_chart(user, window, recall):
    scene = Project(window.workspace.store.document)
    scene.part(RecallView).chart = "filmstrip"
    window.workspace.store.show_scene(scene)
    assert recall.energy.filmstrip.isVisible() and "frames" in recall.energy.about
    window.workspace.store.show_scene(None)
    assert recall.energy.timeline.isVisible()


def graph_state(page):
    seen, boxes = Painting(page.graph), page.graph.node_boxes()
    return word(np.array([seen.at(box.center() - QPointF(box.width() / 3.2, 0)) == "dark" for box in boxes]))


def selected(page, table=0):
    return [index.row() for index in page.results.tables.views[table].selectionModel().selectedRows()]


def test_the_graph_starts_from_the_cue_and_steps_with_the_table(user, by_hand):
    assert (graph_state(by_hand), selected(by_hand)) == ("1001", [])
    user.click(by_hand.controls.forward_button)
    assert (graph_state(by_hand), selected(by_hand)) == ("0001", [0])
    painting = by_hand.graph.painting
    assert painting.sum.text == "1:  0 + 0 − 2 = −2 < θ (0) → off"
    assert Painting(by_hand.graph).at(painting.heads[3]) == "light"
    user.press("Ctrl+Right")
    assert (graph_state(by_hand), selected(by_hand)) == ("0101", [1])
    assert Painting(by_hand.graph).at(by_hand.graph.painting.heads[3]) == "dark"
    user.click(by_hand.controls.start_button)
    assert (graph_state(by_hand), selected(by_hand)) == ("1001", [])


def test_space_plays_the_steps_but_not_while_typing(user, qtbot, by_hand):
    player, editor = by_hand.model.player, by_hand.inputs.fields["cue"].editor
    user.press("Space")
    assert player.playing and by_hand.controls.play_button.text() == "Pause"
    player.timer.setInterval(1)
    qtbot.waitUntil(lambda: not player.playing)
    assert graph_state(by_hand) == "0101"
    editor.setFocus()
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Space)
    user.wait()
    assert not player.playing and " " in editor.toPlainText()


def test_leaving_the_page_pauses_the_steps(user, by_hand):
    user.press("Space")
    user.press("Ctrl+1")
    assert not by_hand.model.player.playing


def test_hamming_plays_on_into_maxnet_and_a_bam_from_each_layer(user, by_hand):
    user.choose(by_hand.examples, "Hamming network with two prototypes")
    for _ in range(4):
        user.click(by_hand.controls.forward_button)
    assert (selected(by_hand, 0), selected(by_hand, 1), graph_state(by_hand)) == ([], [1], "00010")
    user.choose(by_hand.examples, "BAM with two pairs")
    user.click(by_hand.controls.end_button)
    assert graph_state(by_hand) == "1010101100"
    user.click(by_hand.controls.play_button)
    assert graph_state(by_hand) == "0000001010" and by_hand.results.tables.views[1].isVisible()
