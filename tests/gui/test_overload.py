"""The slider of random memories, dragged on the real page."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtTest import QTest

from hopfield_gui.document import edits
from hopfield_gui.gui.base import jobs
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.open_file import Project
from tests.gui.colours import Painting
from tests.gui.looking import cut_off
from tests.gui.recalling import stored_labels
from tests.gui.user import LEFT, find_button


@pytest.fixture
def control(user, recall):
    user.click(recall.picker.buttons["hebb"])
    assert not recall.memory.overload.isVisible()
    user.choose(recall.memory.add_menu, "Random memories")
    return recall.memory.overload


def handle_at(control, position):
    return QPoint(round(control.marks.x_of(position)), control.slider.height() // 2)


def drag(user, control, *positions):
    QTest.mousePress(control.slider, LEFT, pos=handle_at(control, control.slider.value()))
    for position in positions:
        QTest.mouseMove(control.slider, handle_at(control, position))
    QTest.mouseRelease(control.slider, LEFT, pos=handle_at(control, positions[-1]))
    user.wait()


def test_dragging_shows_the_letter_dissolve_without_a_key(user, recall, control):
    store = user.window.workspace.store
    letter, wrong = store.document.entries[0].pixels, []
    for position in (5, 70):
        drag(user, control, position // 2, position)
        view = recall.network.view
        grid = QRectF(view.cell_rect(0, 0).topLeft(), view.cell_rect(15, 15).bottomRight())
        wrong.append(np.mean((Painting(view).cells(grid, (16, 16)) == "dark") != letter))
    assert wrong[0] == 0 and wrong[1] > 0.1
    assert stored_labels(recall) == list("ACKVWZ") and recall.memory.stable.text() == "0 of 6 stable"
    assert f"{store.document.random_memories} random memories" in recall.caption()
    assert cut_off(user.window) == []
    user.press("Ctrl+Z")
    assert store.document.random_memories == 0 and store.document.setup.name == "hebb"


def test_the_mark_on_the_track_is_at_hebbs_capacity(user, control):
    xs, _ = Painting(control.marks).where("dark", QRectF(0, 0, control.marks.width(), 3))
    middle = xs[xs < xs.min() + 4].mean() + 0.5
    drag(
        user,
        control,
        min(range(control.slider.maximum()), key=lambda k: abs(control.marks.x_of(k) - middle)),
    )
    assert user.window.workspace.store.document.random_memories + 6 == pytest.approx(0.138 * 256, abs=1.5)


def test_a_slow_network_shows_results_during_the_drag(user, recall, control, qtbot, monkeypatch):
    monkeypatch.setattr(jobs, "_PATIENCE_SECONDS", 0)
    workspace, shown = user.window.workspace, []
    workspace.playback.moved.connect(
        lambda: workspace.playback.finished and shown.append(workspace.simulation.trained.random_count)
    )
    control.slider.setSliderDown(True)
    for position in (3, 6, 9):
        control.slider.setValue(position)
    qtbot.waitUntil(lambda: 9 in shown)
    assert shown[0] == 3


def test_it_stays_while_there_are_any_and_belongs_to_its_project(user, recall, control):
    store = user.window.workspace.store
    user.press("Right")
    assert control.count.text() == "1 random memory" and "7 in all, in N = 256" in control.load.text()
    user.press("Left")
    assert control.isVisible()
    store.visit(Project(edits.welcome_document()))
    assert not control.isVisible()
    store.open(Project(replace(edits.welcome_document(), random_memories=301)))
    user.wait()
    assert control.isVisible() and store.document.random_memories == 301
    user.click(control.close_button)
    assert not control.isVisible() and store.document.random_memories == 0


def test_the_remedy_takes_some_out(user, recall, control):
    drag(user, control, 70)
    before = user.window.workspace.store.document.random_memories
    assert "random memories lost this cue" in recall.verdict.detail.text()
    user.click(recall.verdict.remedy_buttons[0])
    user.click(recall.transport.end_button)
    assert recall.verdict.headline.text() == "Recalled “A”"
    assert user.window.workspace.store.document.random_memories < before


def test_past_its_limit_a_network_says_so_and_offers_dense(user, recall, control):
    user.press("End")
    user.choose(recall.picker.more_button.menu(), "Perceptron")
    assert "at most 300" in recall.verdict.detail.text()
    user.click(find_button(recall.verdict, "Use Dense"))
    assert len(user.window.workspace.simulation.trained.memory.patterns) == 518


@pytest.mark.parametrize(
    "view", ["weights", "learning", "histogram", "neuron", "stability", "overlaps", "compare"]
)
def test_every_explanation_follows(user, recall, control, view):
    user.window.workspace.part(RecallViewState).show_view(view)
    drag(user, control, 70)
    assert Painting(recall.inspector).lightness.std() > 10 and cut_off(user.window) == []
    if view == "learning":
        total = 6 + user.window.workspace.store.document.random_memories
        assert recall.inspector.weights.learning.counter.text() == f"6 of {total}"
