"""Photographs, sound and the continuous network on the Recall page."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from hopfield_gui.core.kinds import COLOUR, GREY, INK, SOUND, picture_of
from hopfield_gui.document.kind_edits import demonstration
from hopfield_gui.document.project_file import PROJECT, load_project
from hopfield_gui.experiments.presets import PRESETS
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.load import read_sources
from hopfield_gui.formats.options import ReadOptions
from hopfield_gui.formats.sources import open_paths
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.files.animation import recall_gif
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.read_text.memory_controls import MemoryControls
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.pages.recall.network_picker import choose_network
from hopfield_gui.gui.pages.recall.view_state import STABILITY_VIEWS, TABS, WEIGHT_VIEWS, RecallViewState
from hopfield_gui.gui.state.open_file import Project
from tests.gui.recalling import click_tile, show_tab, verdict
from tests.gui.user import find_button

SMALL = {GREY: ("grey-photos", (12, 16)), COLOUR: ("photos", (16, 12)), SOUND: ("clips", (1, 400))}


@pytest.fixture
def store(window):
    return window.workspace.store


@pytest.fixture
def start(user, store):
    def start(kind):
        store.open(Project(demonstration(builtin_glyphs(*SMALL[kind]))))
        user.wait()

    return start


def painted(view):
    """The colour in the middle of each pixel."""
    image, (height, width) = view.grab().toImage(), view.pixels.shape[:2]
    places = (view.cell_rect(*cell).center() for cell in np.ndindex(height, width))
    colours = [image.pixelColor(int(place.x()), int(place.y())).getRgb()[:3] for place in places]
    return np.reshape(colours, (height, width, 3))


def neurons_in(path):
    return read_sources(open_paths([path]), ReadOptions()).glyphs.pixels[0]


def test_one_click_and_space_bring_half_a_photograph_back(user, window, recall, store):
    letters = store.document
    with user.qtbot.waitSignal(
        window.statusBar().messageChanged,
        check_params_cb=lambda text: "Undo brings back the glyphs in ink" in text,
    ):
        user.click(recall.memory.photos_button)
    assert recall.network.view.unknown.mean() == 0.5
    user.press("Space")
    assert window.workspace.playback.playing
    assert verdict(user, recall) == "Recalled “cat”"
    cat = builtin_glyphs("photos").values[0]
    assert np.array_equal(painted(recall.network.view)[1:-1, 1:-1], cat[1:-1, 1:-1])
    photos = store.document
    click_tile(user, recall, 3)
    user.click(recall.memory.photos_button)
    assert store.document == photos
    for _ in range(3):
        user.press("Ctrl+Z")
    assert store.document == letters


def test_the_photographs_are_stored_in_the_network_that_is_chosen(user, window, recall, store):
    choose_network(window.workspace, "bam")
    user.click(recall.memory.photos_button)
    user.wait()
    assert (store.document.kind, store.document.setup.name) == (COLOUR, "bam")


def test_adding_another_kind_asks_and_letters_are_one_click_back(user, recall, store, start):
    start(GREY)
    with user.answering("Cancel") as texts:
        user.choose(recall.memory.add_menu, "Sounds")
    assert "grey pictures" in texts[0] and store.document.kind is GREY
    with user.answering("OK") as texts:
        user.choose(recall.memory.add_menu, "Add typed characters…")
    assert "Typed characters are ink" in texts[0]
    user.click(recall.memory.alphabet_button)
    assert (store.document.kind, len(store.document.entries)) == (INK, 26)
    user.press("Ctrl+Z")
    user.click(recall.memory.empty_button)
    assert (store.document.kind, store.document.entries) == (INK, ())


@pytest.mark.parametrize("kind", [INK, *SMALL], ids=str)
def test_only_the_kinds_own_controls_show(recall, start, kind):
    if kind is not INK:
        start(kind)
    recall.cue.more.open()
    shown = {name for name, slider in recall.cue.damages.sliders.items() if slider.isVisible()}
    assert shown == {damage.name for damage in kind.damages}
    assert recall.cue.listen_button.isVisible() == recall.network.listen_button.isVisible() == (kind is SOUND)
    assert (recall.cue.part.findText("Hide the top") < 0) == (kind is SOUND)
    assert not recall.network.beta.isVisible()


def test_damage_and_scribbles_are_undone_saved_and_exported(user, recall, store, start, tmp_path):
    start(COLOUR)
    first, editor = store.document, recall.cue.pad.editor
    user.pick(recall.cue.part, "Hide nothing")
    user.type(recall.cue.damages.boxes["darker"], "30")
    assert painted(editor).mean() == pytest.approx(0.7 * picture_of(first.cue.drawing).mean(), rel=0.1)
    user.type(recall.cue.damages.boxes["static"], "10")
    user.choose(recall.cue.pad.colour_menu, "Red")
    user.drag(editor, (4, 2), (4, 9))
    assert (painted(editor)[4, 3:8] == (238, 34, 34)).all()
    PROJECT.save(store.document, tmp_path / "mine.hopfield")
    assert load_project(tmp_path / "mine.hopfield") == store.document
    with user.answering(tmp_path / "cue.png"):
        recall.cue.save_button.defaultAction().trigger()
    assert np.array_equal(Image.open(tmp_path / "cue.png"), picture_of(store.document.cue.drawing))
    for _ in range(4):
        store.undo()
    assert store.document == first


def test_flashes_leave_the_photograph_in_sight(user, window, recall, start):
    start(COLOUR)
    window.workspace.playback.seek(0)
    view = recall.network.view
    off = np.abs(painted(view) - picture_of(view.pixels)).max(axis=-1)
    assert not off[:, :6].any() and off[:, 6:].all() and off.max() < 80


def test_pointing_at_a_pixel_explains_its_neurons(user, window, recall, store, start):
    start(COLOUR)
    show_tab(user, recall, 1)
    view, (red, green, _) = recall.network.view, COLOUR.decode(store.document.cue.drawing)[2, 3]
    QTest.mouseMove(view, view.cell_rect(2, 3).center().toPoint())
    assert f"Row 3, column 4 is neurons 325 to 336: Red {red} " in window.statusBar().currentMessage()
    assert f"Green {green} " in recall.inspector.neuron.pixel.code.text()
    user.click(view, view.cell_rect(2, 3).center().toPoint())
    view.hovered.emit(None)
    user.pick(recall.inspector.neuron.pixel.picker, "Green, bit 2")
    assert recall.inspector.neuron.heading.text() == "Neuron 330: row 3, column 4"


def test_every_clip_comes_back_from_hiss_and_is_heard(user, recall, store, monkeypatch, tmp_path):
    played = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not played.append(url.toLocalFile()))
    with user.answering("Replace"):
        user.choose(recall.memory.add_menu, "Sounds")
    assert store.document.cue.hiss == 1
    assert "cannot clean a new one" in recall.verdict.detail.text()
    for row, entry in enumerate(store.document.entries):
        click_tile(user, recall, row)
        assert verdict(user, recall) == f"Recalled “{entry.label}”"
    user.click(recall.cue.listen_button)
    user.click(recall.network.listen_button)
    with user.answering(tmp_path / "result.wav"):
        user.click(recall.network.save_button)
    assert np.array_equal(neurons_in(played[0]), store.document.damaged_cue())
    assert np.array_equal(neurons_in(played[1]), entry.pixels)
    assert np.array_equal(neurons_in(tmp_path / "result.wav"), entry.pixels)


def test_a_clip_is_cut_with_the_pen_and_a_missing_player_is_named(user, recall, store, start, monkeypatch):
    start(SOUND)
    user.drag(recall.cue.pad.editor, (0, 100), (0, 200))
    samples = SOUND.decode(store.document.damaged_cue())
    assert not samples[100:200].any() and samples[:80].any()
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: False)
    with user.answering("OK") as texts:
        user.click(recall.cue.listen_button)
    assert "No player" in texts[0]


def test_the_beta_slider_goes_from_the_average_to_one_picture(user, window, recall, store, start):
    start(COLOUR)
    choose_network(window.workspace, "continuous")
    user.wait()
    before, slider, tiles = store.document, recall.network.beta.slider, recall.memory.view.glyphs
    values = store.document.glyphs().values
    slider.setValue(slider.minimum())
    user.wait()
    assert recall.verdict.headline.text().startswith("An average")
    assert np.abs(painted(recall.network.view) - values.mean(axis=0)).max() < 10
    assert [tiles.match_of(row)[0] for row in range(8)] == pytest.approx([1 / 8] * 8, abs=0.02)
    for place in range(slider.minimum(), slider.maximum() + 1, 16):
        slider.setValue(place)
        assert window.workspace.playback.finished
    user.wait()
    assert store.document.setup.values["beta"] == 200
    assert np.array_equal(painted(recall.network.view), values[0])
    assert tiles.match_of(0)[0] == pytest.approx(1)
    store.undo()
    assert store.document == before and recall.network.beta.number.text() == "β = 128"


def test_a_grid_past_the_limit_is_refused_with_one_that_fits(user, recall, store, start):
    def resize(dialog):
        dialog.width_box.setValue(300)
        dialog.height_box.setValue(300)
        assert "144×144 would fit" in dialog.note.text() and not dialog.buttons.buttons()[0].isEnabled()
        dialog.fit_button.click()
        assert dialog.note.text().endswith("neurons") and dialog.buttons.buttons()[0].isEnabled()
        dialog.width_box.setValue(20)
        dialog.height_box.setValue(10)
        dialog.accept()

    start(COLOUR)
    with user.answering(resize):
        user.click(recall.cue.grid_button)
    assert store.document.cue.drawing.shape == (10, 20, 12)


@pytest.mark.parametrize("kind", [COLOUR, SOUND], ids=str)
@pytest.mark.parametrize("name", ["projection", "dense", "hamming", "bam", "continuous"])
def test_every_view_draws_every_kind(user, window, recall, start, kind, name):
    start(kind)
    workspace, view_state = window.workspace, window.workspace.part(RecallViewState)
    choose_network(workspace, name)
    user.wait()
    workspace.playback.seek(workspace.playback.trace.steps // 2)
    views = (*TABS, *WEIGHT_VIEWS[1:], *STABILITY_VIEWS[1:], "neuron")
    for view, chart in zip(views, ("energy", "overlaps", "filmstrip") * 3, strict=True):
        view_state.kept.chart = chart
        view_state.show_view(view)
        user.wait()
        window.grab()
        view_state.kept.neuron_view = "products" if view == "compare" else view_state.kept.neuron_view
    user.click(recall.tests_button)
    user.choose(recall.test_cues.add_menu, "Each glyph, damaged as the present cue is")
    assert recall.test_cues.table.model().rowCount() == 8
    for panel in recall.findChildren(Panel):
        if panel.isVisible():
            assert b"<svg" in panel.picture().svg()
    if name in ("projection", "continuous"):
        assert recall_gif(workspace.simulation.run, landscape=True).startswith(b"GIF")


def test_a_network_that_cannot_take_the_size_offers_one_that_can(user, window, recall):
    user.click(recall.memory.photos_button)
    choose_network(window.workspace, "unlearning")
    user.wait()
    assert "The dense network takes them all" in recall.verdict.detail.text()
    user.click(recall.verdict.offer_button)
    assert verdict(user, recall) == "Recalled “cat”"


def test_what_needs_ink_says_so(user, window, recall, start):
    start(COLOUR)
    user.press("Ctrl+R")
    recall.recognise.memory.own_button.click()
    user.wait()
    assert any(
        each.isVisible() and "need glyphs in ink" in each.text() for each in recall.findChildren(QLabel)
    )
    user.press("Ctrl+4")
    user.pick(window.findChild(MemoryControls).alphabet, "My stored glyphs")
    assert "need glyphs in ink" in window.workspace.part(ReadingState).problem.cause


def test_the_attractors_are_drawn_as_photographs(user, window, store):
    store.open(Project(demonstration(builtin_glyphs("photos", (4, 4)))))
    user.press("Ctrl+3")
    page = window.page_stack.current_page
    user.click(page.tabs, page.tabs.tabRect(list(PRESETS).index("attractors")).center())
    user.click(find_button(page, "Run"))
    image = page.results.view.grab().toImage()
    colours = [image.pixelColor(spot.center().toPoint()) for spot in page.results.view.spots.values()]
    assert len({colour.rgb() for colour in colours}) > 2


def test_a_photograph_is_exported_as_an_image_without_seams(user, window, recall, start):
    start(COLOUR)
    svg = recall.network.picture().svg()
    assert svg.count(b"<image") >= 1 and svg.count(b"<path") < 20


def test_stability_marks_stand_out_on_an_orange_photograph(recall):
    view = recall.inspector.stability.glyph_view
    orange = QColor(theme().flash)
    pixels = COLOUR.encode(np.full((8, 8, 3), orange.getRgb()[:3], np.uint8))
    view.resize(160, 160)
    view.show_pixels(pixels, marks=np.array([0]))
    image = view.grab().toImage()
    marked, other = (image.pixelColor(view.cell_rect(k, k).center().toPoint()) for k in (0, 4))
    assert marked == orange and other.value() < 0.6 * orange.value()
