"""The Landscape panel in the real window: what it paints, and what pointing and clicking do."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

import hopfield_gui as hg
from hopfield_gui.core.noise import Part
from hopfield_gui.document import edits
from hopfield_gui.gui.files.exporting import Exporter
from hopfield_gui.networks.setup import Setup
from tests.gui.colours import Painting
from tests.gui.recalling import letters, open_glyphs

NO_BUTTONS = Qt.MouseButton.NoButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def panel(user, recall):
    open_glyphs(user, letters("ACKVWZ"), noise=0.3)
    return recall.landscape


@pytest.fixture
def rested(user, panel):
    """The scene, once nothing is being worked out and nothing moves."""

    def rested():
        user.wait()
        user.qtbot.waitUntil(lambda: not panel.view.moving)
        return panel.view.scene

    return rested


@pytest.fixture
def change(window):
    store = window.workspace.store
    return lambda edit, *values, **more: store.edit("change", edit(store.document, *values, **more))


def homes(scene):
    return {v.state.tobytes(): v.position for v in scene.land.valleys if v.index is not None}


def test_the_ball_follows_scrubbing_at_the_true_energy(window, panel, rested):
    playback = window.workspace.playback
    for step in (0, 150, 60, playback.trace.steps):
        playback.seek(step)
        scene = rested()
        assert abs(scene.land.height(scene.ball)[0] - playback.trace.energies[step]) < 0.05 * scene.land.depth
    assert np.allclose(scene.ball, scene.land.valleys[0].position, atol=0.02)


def test_nothing_shows_where_a_hidden_part_leads_until_it_is_filled(window, recall, rested, change):
    change(edits.with_cue, noise=0, hidden=Part.TOP)
    assert rested().ball is None and not recall.energy.title.text()
    window.workspace.playback.forward()
    scene = rested()
    assert np.allclose(scene.ball, scene.land.valleys[0].position, atol=0.02)
    assert recall.energy.title.text() == "Energy: −125"


def test_an_empty_memory_says_how_to_get_a_valley(user, recall, panel, rested):
    user.click(recall.memory.empty_button)
    assert rested() is None and panel.caption.isHidden()
    assert panel.view.message == "Store a glyph, and it digs a valley here."


def test_it_rolls_while_the_recall_plays(user, recall, panel, rested):
    start = rested().ball
    user.window.workspace.play()
    user.qtbot.waitUntil(lambda: (panel.view.scene.station or 0) > 5)
    assert 0 < np.hypot(*(panel.view.scene.ball - start)) < 0.5


def test_storing_digs_a_valley_gradually_and_moves_no_other(user, panel, rested, change):
    before = rested()
    change(edits.add_glyphs, letters("O"))
    user.wait()
    assert panel.view.moving and panel.view.scene.layers[0][0] is before.land
    after = rested()
    assert len(homes(after)) == 7 and homes(before).items() <= homes(after).items()
    change(edits.choose_network, Setup("dense"))
    dense = rested()
    assert homes(dense) == homes(after) and dense.land.valleys[0].energy == pytest.approx(-256)


def test_dragging_the_noise_moves_only_the_ball(panel, rested, change):
    before = rested()
    for noise in (0.25, 0.2, 0.15, 0.1):
        change(edits.with_cue, noise=noise)
        assert (panel.view.scene.land.terrain, panel.view.scene.camera) == (
            before.land.terrain,
            before.camera,
        )
        assert panel.view.scene.ball is not None and not panel.view.veiled
    assert rested().energy < before.energy - 0.3 * before.land.depth


def test_a_click_makes_the_state_pointed_at_the_cue_and_can_be_undone(user, panel, rested):
    store, scene = user.window.workspace.store, rested()
    before, place = store.document, np.add(scene.land.valleys[1].position, (0.45, 0.1))
    QTest.mouseMove(panel.view, scene.point(place).toPoint())
    probe = panel.view.probe
    assert probe.energy == pytest.approx(scene.land.terrain.memory.energy(probe.state.reshape(1, -1))[0])
    assert 0 < np.mean(probe.state != scene.land.valleys[1].state) < 0.3
    user.click(panel.view, scene.point(place).toPoint())
    assert np.array_equal(store.document.damaged_cue(), probe.state)
    assert rested().energy == pytest.approx(probe.energy) and np.hypot(*(rested().ball - place)) < 0.2
    user.press("Ctrl+Z")
    assert store.document == before


def test_the_keyboard_visits_the_valleys(user, panel, rested):
    scene = rested()
    panel.view.setFocus(Qt.FocusReason.TabFocusReason)
    for keys in ("PgDown", "PgDown", "Right", "Left"):
        user.press(keys)
    assert np.allclose(panel.view.probe.position, scene.land.valleys[1].position)
    user.press("Return")
    assert np.array_equal(user.window.workspace.store.document.damaged_cue(), letters("C").pixels[0])


def test_it_says_why_there_is_no_map_or_the_ball_may_climb(panel, rested, change):
    change(edits.choose_network, Setup("hamming"))
    assert rested() is None and "no energy" in panel.view.message and not panel.caption.isVisible()
    assert Painting(panel.view).count("blue") == 0
    change(edits.choose_network, Setup("statistical"))
    assert rested() and panel.note.isVisible() and "uphill" in panel.note.text()
    change(edits.delete_entries, range(6))
    assert rested() is None


def test_a_tiny_trail_is_zoomed_in_on_unless_the_whole_map_is_asked_for(user, panel, rested):
    open_glyphs(user, letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    before = rested().camera
    user.window.workspace.playback.to_end()
    assert rested().camera.scale > 1.5 * before.scale
    panel.whole_action.trigger()
    assert all(rested().area.contains(rested().point(v.position)) for v in rested().land.valleys)


def test_nothing_is_worked_out_while_the_panel_is_hidden(user, recall, panel, rested, change):
    before = rested().land
    recall.toggle_alone(recall.energy)
    change(edits.choose_network, Setup("hebb"))
    user.wait()
    assert panel.state.land.terrain is before.terrain
    recall.show_all_panels()
    assert rested().land.valleys[0].energy < -10_000


def test_it_saves_as_vector_files_with_the_ground_in_them(panel, rested):
    rested()
    picture = panel.picture()
    assert Painting(picture.image()).count("blue") > 20_000
    assert b"<image" in picture.svg() and b"false memory" in picture.svg()
    assert picture.pdf().count(b"/Subtype /Image") > 6


def test_the_animation_has_the_landscape_unless_that_is_switched_off(user, window, rested, tmp_path):
    rested()
    menu = QMenu(window)
    window.workspace.part(Exporter).fill_menu(menu)
    blues = []
    for name in ("with.gif", "without.gif"):
        with user.answering(tmp_path / name):
            user.choose(menu, "The recall as an animated GIF…")
        with Image.open(tmp_path / name) as gif:
            gif.seek(gif.n_frames - 1)
            blues.append(Painting(gif).count("blue"))
        user.choose(menu, "Include the landscape in the GIF")
    assert blues[0] > 10_000 > 3 * blues[1]


@pytest.mark.parametrize("painted", [False, True])
def test_pointing_at_a_map_that_is_fading_out_gives_a_state_of_the_new_one(panel, rested, painted):
    view, old = panel.view, rested()
    view.show_moment(hg.landscape(hg.train(hg.builtin_glyphs("digits", (9, 7)), "projection")))
    if painted:
        view._tick()
        view.repaint()
    for valley in old.land.valleys[:3]:
        place = view.scene.point(valley.position)
        view.mouseMoveEvent(QMouseEvent(QEvent.Type.MouseMove, place, place, *NO_BUTTONS))
        assert view.probe.state.shape == (9, 7)
