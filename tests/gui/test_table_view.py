"""The one table view: what it paints, and what a click or a key picks."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.tables import RowMark, Table
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.table_view import TableView

LEFT_HALF = Glyph("left", np.array([[True, False], [True, False]]))
CUES = Table(
    "Cues",
    ("Cue", "Verdict"),
    [(LEFT_HALF, "right"), (LEFT_HALF, "wrong")],
    marks={0: RowMark.GOOD, 1: RowMark.BAD},
)


def shown(qtbot, table, **how):
    view = TableView(**how)
    qtbot.addWidget(view)
    view.show_table(table)
    view.resize(400, 300)
    view.show()
    return view


def box(view, row, column):
    return view.visualRect(view.model().index(row, column))


def colour_at(view, point):
    return view.viewport().grab().toImage().pixelColor(point)


def ground(view, row, column):
    return colour_at(view, box(view, row, column).topLeft() + QPoint(2, 2))


def hue_gap(colour, name):
    return abs(colour.hueF() - QColor(name).hueF())


def test_pictures_are_painted_and_verdicts_differ_by_more_than_colour(qtbot):
    view = shown(qtbot, CUES)
    middle, step = box(view, 0, 0).center(), QPoint(8, 5)
    assert colour_at(view, middle - step) == QColor(theme().ink)
    assert colour_at(view, middle + step) == QColor(theme().paper)
    assert hue_gap(ground(view, 0, 1), theme().good) < 0.03
    assert hue_gap(ground(view, 1, 1), theme().warning) < 0.03
    assert view.verticalHeader().isVisible()
    assert [view.model().headerData(row, Qt.Orientation.Vertical) for row in (0, 1)] == ["✓", "✗"]
    assert view.model().index(0, 0).data(Qt.ItemDataRole.AccessibleTextRole) == "left"


def test_a_matrix_is_shaded_by_sign(qtbot):
    view = shown(qtbot, Table("W", ("", "1", "2"), [("1", 2.0, -2.0)], is_matrix=True))
    assert hue_gap(ground(view, 0, 0), theme().positive) < 0.03
    assert hue_gap(ground(view, 0, 1), theme().negative) < 0.03


@pytest.mark.parametrize("double_click", [False, True])
def test_a_click_and_enter_pick_a_row(qtbot, double_click):
    view, picks = shown(qtbot, CUES, double_click=double_click), []
    view.picked.connect(lambda row, column, shift: picks.append((row, shift)))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=box(view, 1, 1).center())
    assert picks == ([] if double_click else [(1, False)])
    with qtbot.waitSignal(view.chosen) as choice:
        QTest.keyClick(view, Qt.Key.Key_Up)
    QTest.keyClick(view, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert choice.args[0] == 0 and picks[-1] == (0, True)
