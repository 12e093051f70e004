"""What the Recall page's views mean, read from their pixels."""

import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest

import hopfield_gui as hg
from hopfield_gui.analysis.study import run_document
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.document import edits
from hopfield_gui.gui.base import theme
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.charts.axes import Scale
from hopfield_gui.gui.charts.bars import CandidateBars, match_text
from hopfield_gui.gui.charts.heat_map import HeatMap, Matrix
from hopfield_gui.gui.charts.heat_picture import HeatPicture
from hopfield_gui.gui.charts.timeline import Timeline
from hopfield_gui.gui.files.animation import recall_gif
from hopfield_gui.gui.widgets.pixel_editor import PixelEditor, Tool
from hopfield_gui.gui.widgets.pixel_view import PixelView
from tests.gui.colours import Painting, sign_colours
from tests.gui.recalling import letters, open_glyphs, tile
from tests.gui.user import RIGHT, User

WEIGHTS = np.array([[0.0, 4, -4, 1], [4, 0, 2, -1], [-4, -4, 0, 4], [1, 3, -2, 0]])
DRAWING = np.array([[1, 0, 0, 1], [1, 1, 0, 0], [0, 0, 0, 1]], bool)


@pytest.fixture(params=theme.THEMES)
def any_theme(request):
    theme.set_theme(request.param)
    yield
    theme.set_theme("light")


@pytest.fixture
def show(qtbot):
    def show(widget, width=400, height=400):
        qtbot.addWidget(widget)
        widget.resize(width, height)
        widget.show()
        return widget

    return show


def heat_map_of(values):
    view = HeatMap("")
    view.show_matrix(Matrix(values.shape, lambda rows, columns: values[np.ix_(rows, columns)]))
    return view


def run_of(glyphs, network="projection", source=0, noise=0.2):
    document = edits.use_as_cue(edits.document_of(glyphs, noise), source)
    return run_document(edits.choose_network(document, document.setup.switched_to(network)))


@pytest.fixture
def timeline_of(show):
    def timeline_of(run, step):
        playback = Playback(None)
        view = show(Timeline(playback), 700, 300)
        playback.setParent(view)
        view.show_run(run)
        playback.load(run.trace)
        playback.seek(step)
        return view, playback, Painting(view)

    return timeline_of


@pytest.fixture
def written(monkeypatch):
    """The texts that get painted."""
    texts, draw = [], QPainter.drawText
    monkeypatch.setattr(QPainter, "drawText", lambda *given: texts.append(given[-1]) or draw(*given))
    return texts


def test_the_heat_map_and_its_scale_show_sign_and_size(show, any_theme):
    view = show(heat_map_of(WEIGHTS))
    seen, plot = Painting(view), view.plot()
    assert np.array_equal(seen.cells(plot, (4, 4)), sign_colours(WEIGHTS))
    plus_four, minus_four, plus_one = (view.to_widget().map(QPoint(k, 0)) + QPoint(9, 9) for k in (1, 2, 3))
    lightness = [seen.lightness[p.y(), p.x()] for p in (minus_four, plus_four, plus_one)]
    assert (np.diff(lightness) > 15).all()  # so the signs differ without colour too
    scale = QRectF(0, plot.bottom() + 3, view.width(), view.height())
    assert seen.where("purple", scale)[0].max() < seen.where("green", scale)[0].min()


@pytest.mark.parametrize("row, column", [(2, None), (None, 1)])
def test_the_lit_row_or_column_is_framed(show, row, column):
    view = show(heat_map_of(WEIGHTS))
    view.light(row, column)
    xs, ys = Painting(view).where("blue", strength=120)
    cells = QRectF(0, row, 4, 1) if column is None else QRectF(column, 0, 1, 4)
    expected = view.to_widget().mapRect(cells).getCoords()
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == pytest.approx(expected, abs=3)


def test_zooming_keeps_its_point_and_dragging_moves_the_cells(show):
    values = np.random.default_rng(0).choice([-1.0, 1.0], (16, 16))
    view = show(heat_map_of(values))
    plot = view.plot()
    view.zoom_by(4, plot.topRight())
    assert np.array_equal(Painting(view).cells(plot, (4, 4)), sign_colours(values[:4, 12:]))
    start = plot.center().toPoint()
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, start + QPoint(1, -1) * (plot.width() / 4))
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton)
    assert np.array_equal(Painting(view).cells(plot, (4, 4)), sign_colours(values[1:5, 11:15]))


def test_a_row_of_weights_has_the_glyphs_shape_and_a_ring_on_its_neuron(show):
    view = show(HeatPicture(""))
    view.show_values(WEIGHTS)
    assert np.array_equal(Painting(view).cells(QRectF(view.rect()), (4, 4)), sign_colours(WEIGHTS))
    view.show_values(WEIGHTS, ring=6)
    xs, ys = Painting(view).where("blue")
    assert (xs.mean(), ys.mean()) == pytest.approx((250, 150), abs=5)


def test_pixels_show_ink_the_ring_and_the_flips(show, any_theme):
    view = show(PixelView(""))
    view.show_pixels(DRAWING)
    plain = np.where(DRAWING, "dark", "light")
    assert np.array_equal(Painting(view).cells(view.grid(), (3, 4)), plain)
    view.show_pixels(DRAWING, ring=6)
    xs, ys = Painting(view).where("blue", view.grid())
    assert (xs.mean(), ys.mean()) == pytest.approx(view.cell_rect(1, 2).center().toTuple(), abs=2)
    view.show_pixels(DRAWING, marks=np.array([1, 4]))
    seen = Painting(view)
    assert np.flatnonzero(seen.cells(view.grid(), (3, 4)) == "orange").tolist() == [1, 4]
    assert [seen.at(view.cell_rect(*cell).center()) for cell in ((0, 1), (1, 0))] == ["dark", "light"]
    view.show_pixels(DRAWING, marks=np.array([2, 1]), fading=True)
    older, newer = (Painting(view).part(view.cell_rect(0, column)).mean() for column in (2, 1))
    assert newer < older - 20


def test_unknown_pixels_are_hatched_grey_whatever_they_hold(show, any_theme):
    view, unknown = show(PixelView("")), np.arange(12).reshape(3, 4) < 2
    view.show_pixels(DRAWING, unknown=unknown)
    seen = Painting(view)
    for cell in np.ndindex(3, 4):
        inside = seen.part(view.cell_rect(*cell).adjusted(4, 4, -4, -4))
        assert (inside.std() > 10) == (110 < inside.mean() < 205) == unknown[cell]


def test_the_third_tool_paints_unknown_and_the_other_two_make_known(show, qtbot):
    editor, strokes = show(PixelEditor("")), []
    editor.show_pixels(DRAWING)
    editor.drawn.connect(lambda *stroke: strokes.append(stroke))
    user = User(editor, qtbot)
    editor.tool = Tool.UNKNOWN
    user.drag(editor, (0, 0), (0, 2))
    user.drag(editor, (0, 1))
    assert len(strokes) == 1 and np.array_equal(strokes[0][0], DRAWING)
    assert np.flatnonzero(strokes[0][1]).tolist() == [0, 1, 2]
    user.drag(editor, (0, 0), button=RIGHT)
    editor.tool = Tool.PEN
    user.drag(editor, (0, 1))
    assert np.flatnonzero(strokes[-1][1]).tolist() == [2]
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(editor, key)
    assert strokes[-1][0][0].tolist() == [False, True, True, True] and strokes[-1][1] is None


def test_the_energy_curve_falls_as_far_as_the_playhead(timeline_of):
    run = run_of(letters("AKV"))
    view, _, seen = timeline_of(run, 128)
    plot, (xs, ys) = view.axes.plot, seen.where("blue", strength=120)
    assert (xs.min(), xs.max()) == pytest.approx((plot.left(), plot.center().x()), abs=4)
    heights = [ys[xs == int(view.axes.x(step))].mean() for step in range(4, 128, 8)]
    assert np.corrcoef(heights, run.trace.energies[4:128:8])[0, 1] < -0.99
    assert np.median(seen.where("dark", plot)[0]) == pytest.approx(plot.center().x(), abs=1)


def test_the_energy_curve_fills_its_chart_however_far_the_levels_lie(timeline_of):
    run = run_of(letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), "hebb", source=8, noise=0)
    assert np.ptp(run.trained.levels) > 5 * np.ptp(run.trace.energies)
    view, _, seen = timeline_of(run, run.trace.steps)
    assert np.ptp(seen.where("blue", strength=120)[1]) > 0.6 * view.axes.plot.height()


def test_a_level_beyond_the_axis_is_named_with_an_arrow(timeline_of, written):
    timeline_of(run_of(letters("ABCDE"), "hebb", noise=0), 0)
    assert written[-2] == "A" and written[-1].startswith("C↓")


def test_the_confirming_sweep_is_left_out_and_the_right_end_is_the_last_step(timeline_of):
    run = run_of(letters("AKV"))
    view, playback, _ = timeline_of(run, 0)
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(round(view.axes.plot.right()), 50))
    assert playback.step == run.trace.steps == 512
    xs, ys = Painting(view).where("blue", strength=120)
    assert xs.max() == pytest.approx(view.axes.plot.right(), abs=4)
    assert ys[xs == xs.max() * 3 // 4].mean() < ys[xs == xs.max()].mean() - 20


def test_the_recalled_glyph_is_named_first_but_only_at_the_end(timeline_of, written):
    run = run_of(letters("AKV"), source=2)
    for step, names in ((0, "A K V"), (200, "A K V"), (run.trace.steps, "V A K")):
        timeline_of(run, step)
        assert written[-1] == names


@pytest.mark.parametrize("others", [0, 4, 600], ids=["large tiles", "rows", "small tiles"])
def test_each_glyphs_bar_follows_the_playback_in_sign_and_length(user, window, recall, others):
    pixels = np.random.default_rng(0).random((2 + others, 32, 32)) < 0.5
    pixels[1, 8:], pixels[1, :8] = ~pixels[0, 8:], pixels[0, :8]
    open_glyphs(user, Glyphs(pixels, [f"g{k}" for k in range(len(pixels))]))
    store, playback, view = window.workspace.store, window.workspace.playback, recall.memory.view
    store.edit("", edits.choose_network(store.document, store.document.setup.switched_to("dense")))
    user.wait()
    corner = view.viewport().mapTo(window, QPoint())
    for step in (0, playback.trace.steps, 0, playback.trace.steps):
        playback.seek(step)
        user.wait()
        # From the screen, since grabbing a widget would paint it afresh.
        seen = Painting(window.screen().grabWindow(window.winId()).toImage())
        for row, colour in enumerate(("green", "purple")):
            overlap = 2 * np.mean(pixels[row] == playback.trace.state_at(step)) - 1
            box = QRectF(view.parts(tile(recall, row)).match.translated(corner))
            xs = seen.where(colour, box)[0]
            ends = sorted((box.center().x(), box.center().x() + overlap * box.width() / 2))
            assert [xs.min(), xs.max()] == pytest.approx(ends, abs=2)
    assert "Similarity to each glyph: −0.5" in view.model().index(1).data(Qt.ItemDataRole.ToolTipRole)


def test_a_near_miss_never_reads_as_exact():
    assert [match_text(value) for value in (0.99996, -0.99996, 1, 204)] == ["0.999", "−0.999", "1", "204"]
    assert [match_text(agreeing / 256) for agreeing in (154, -8, 76)] == ["0.602", "−0.031", "0.297"]


def test_tiles_show_their_glyph_its_stability_and_its_switch(user, recall):
    open_glyphs(user, letters("ABCDE"))
    user.click(recall.picker.buttons["hebb"])
    view = recall.memory.view
    seen = Painting(view.viewport())
    warned = [seen.count("orange", tile(recall, row)) > 20 for row in range(5)]
    assert warned == [False, True, False, True, True]
    user.click(recall.picker.buttons["projection"])
    user.qtbot.waitUntil(lambda: view.glyphs.survival_of(0).noise is not None)
    seen = Painting(view.viewport())
    parts, switch = view.parts(tile(recall, 0)), view.switch_rect(tile(recall, 0))
    assert seen.part(parts.mark).min() < 160 and seen.count("green", parts.mark) == 0
    xs, ys = seen.where("dark", parts.picture)
    ink = QRectF(QPointF(xs.min(), ys.min()), QPointF(xs.max() + 1, ys.max() + 1))
    assert np.array_equal(seen.cells(ink, (16, 16)) == "dark", letters("A").pixels[0])
    user.click(view.viewport(), switch.center())
    off = Painting(view.viewport())
    assert off.part(switch).mean() > seen.part(switch).mean() + 3
    assert off.count("dark", parts.picture) == off.count("green", tile(recall, 0)) == 0


def test_candidates_bars_stand_as_high_as_their_scores(show):
    glyphs, playback = letters("AKV"), Playback(None)
    view = show(CandidateBars(playback), 500, 400)
    view.show_glyphs(glyphs)
    playback.load(hg.train(glyphs, "hamming").recall(glyphs.pixels[1]))
    heights = Painting(view).mask("green").sum(axis=0)[[50, 150, 250]]
    scores = np.sort((glyphs.pixels == glyphs.pixels[1]).mean(axis=(1, 2)))[::-1]
    assert heights / heights[0] == pytest.approx(scores, abs=0.02)


def test_the_animation_flashes_its_flips_and_draws_the_falling_energy(qapp):
    with Image.open(io.BytesIO(recall_gif(run_of(letters("AKV"))))) as gif:
        frames = []
        for number in (0, gif.n_frames // 2, gif.n_frames - 1):
            gif.seek(number)
            frames.append(Painting(gif))
    assert [frame.count("orange") > 50 for frame in frames] == [False, True, False]
    widths = [np.ptp(frame.where("blue", strength=120)[0]) for frame in frames]
    assert widths[0] < 10 < widths[1] < widths[2] - 10
    assert np.corrcoef(*frames[-1].where("blue", strength=120))[0, 1] > 0.9


def test_a_low_chart_has_two_ticks_to_give_its_scale():
    assert Scale(-131, -60).ticks(2.5) == [-120, -80]
    assert Scale(-35000, -100).ticks(2.5) == [-30000, -10000]
