"""What the views show agrees with the words beside them."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from hopfield_gui.by_hand.moments import shown_at
from hopfield_gui.core.progress import ignore_progress
from hopfield_gui.gui.base.theme import set_theme, theme
from hopfield_gui.gui.lessons.rich_text import stage_font
from hopfield_gui.gui.lessons.views import PAINTERS, prepare
from hopfield_gui.gui.lessons.views.basins import first_changes
from hopfield_gui.gui.lessons.views.films import step_of, working_rows
from hopfield_gui.gui.lessons.views.frame import USUAL, Frame
from hopfield_gui.gui.lessons.views.weights import watched_update
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.lesson import BeatKind, load_lesson
from hopfield_gui.lessons.library import LECTURE, course_paths, find_lesson
from hopfield_gui.lessons.script import shots_of
from hopfield_gui.lessons.views import View
from tests.gui.lessons.lecturing import NotingPainter
from tests.networks.naive import word

pytestmark = pytest.mark.usefixtures("qapp")


def material_of(lesson, scene, *views):
    material = shots_of(load_lesson(find_lesson(lesson)).scenes[scene - 1])[-1].material
    prepare(material, views, ignore_progress)
    return material


def painted(view, material, share):
    image = QImage(600, 320, QImage.Format.Format_RGB32)
    image.fill(QColor(theme().card))
    with NotingPainter(image) as painter:
        painter.setFont(stage_font(USUAL))
        PAINTERS[view].paint(painter, QRectF(image.rect()), Frame(material, share))
    return image, {each.text: each.box for each in painter.written}


def circles(image, texts):
    """Each is looked at beside its number. Weights such as 2 are written first, so the numbers win."""
    spots = (texts[name].center().toPoint() for name in "1234")
    return "".join(str(int(image.pixelColor(p.x() - 14, p.y()).lightness() < 128)) for p in spots)


def test_all_at_once_the_old_state_stays_until_all_flip_and_the_caption_agrees():
    material, seen = material_of("6", 2, View.GRAPH), []
    count = len(material[working_rows]) - 1
    for row in range(count + 1):
        image, texts = painted(View.GRAPH, material, row / count)
        seen.append(circles(image, texts))
        assert f"State: {seen[-1]}" in texts
    assert seen == ["1001"] * 5 + ["0110"] * 5 + ["1001"] * 2


def test_all_at_once_the_energy_is_that_of_the_state_on_show():
    material = material_of("6", 3, View.GRAPH, View.ENERGY)
    rows, trace = material[working_rows], material[parts.run].trace
    for number, row in enumerate(rows):
        step = step_of(material, number / (len(rows) - 1))
        assert word(shown_at(row.moment).on) == word(trace.state_at(step))


def test_in_the_dark_a_neuron_that_is_off_is_as_light_as_its_ground():
    material = material_of("3", 2, View.GRAPH)
    set_theme("dark")
    try:
        image, texts = painted(View.GRAPH, material, 0)
    finally:
        set_theme("light")
    off = texts["4"].center().toPoint()
    assert circles(image, texts) == "1010"
    assert image.pixelColor(off.x() - 14, off.y()) == image.pixelColor(10, 150)


def test_no_arrow_leaves_its_basin_and_each_state_stands_under_its_name():
    material = material_of("3", 4, View.BASINS)
    space, changes = material[parts.state_space], material[first_changes]
    assert len(changes) == 14 and set(changes.items()) <= set(space.moves)
    assert all(space.basins[state] == space.basins[after] for state, after in changes.items())
    _, texts = painted(View.BASINS, material, 1)
    for state, basin in zip(space.texts, space.basins, strict=True):
        name = "A" if basin == space.basins[0b1010] else "B"
        assert (texts[state].left() < 300) == (texts[f"Basin of {name}"].left() < 300)


def test_a_hamming_units_sum_adds_up_with_its_bias():
    material = material_of("hamming", 2, View.GRAPH)
    _, texts = painted(View.GRAPH, material, 1e-3)
    assert {"+2", "2", "A:  0.5 + 0.5 − 0.5 − 0.5 + bias 2 = 2"} <= set(texts)


def test_the_sum_of_weights_is_open_until_it_is_made():
    material = material_of("4", 2, View.LEARNING)
    assert ["?" in painted(View.LEARNING, material, share)[1] for share in (0, 1)] == [True, False]


@pytest.mark.parametrize(("scene", "text"), [(2, "temperature 0.5 → 0"), (3, "temperature 2")])
def test_the_temperature_is_named_over_the_plot(scene, text):
    _, texts = painted(View.ENERGY, material_of("10", scene, View.ENERGY), 1)
    ticks = [box for name, box in texts.items() if name.startswith("−")]
    assert texts[text].bottom() < min(box.center().y() for box in ticks)


def test_no_wire_of_the_second_lesson_comes_from_so_near_that_it_loops():
    material = material_of("2", 2, View.WIRES)
    for share in np.linspace(0, 1, 12):
        update = watched_update(Frame(material, share))
        rows, columns = np.divmod(update.tally.wires, 16)
        assert np.hypot(rows - update.neuron // 16, columns - update.neuron % 16).min() > 3


def test_each_question_of_the_lecture_is_about_the_network_on_the_screen():
    scenes = [scene for path in course_paths(LECTURE) for scene in load_lesson(path).scenes]
    asked = [shot for scene in scenes for shot in shots_of(scene) if shot.kind == BeatKind.PREDICT]
    assert len(asked) > 15
    assert all(shot.question.about is shot.material and shot.secret for shot in asked)
