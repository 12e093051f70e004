"""An experiment's chart, whose points come in one after another."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hopfield_gui.experiments.figures import PlotKind
from hopfield_gui.gui.charts.figure_view import paint_figure
from hopfield_gui.gui.lessons.views.films import count_at
from hopfield_gui.gui.lessons.views.frame import Frame, paint_secret
from hopfield_gui.lessons import material as parts

_MOST_PICTURES = 8


def paint_experiment(painter: QPainter, area: QRectF, frame: Frame) -> None:
    """The theory and its landmarks come last, as a check."""
    figure = frame.material[parts.figure]
    rows = min(len(figure.rows), _MOST_PICTURES) if figure.form == PlotKind.GALLERY else len(figure.rows)
    if figure.form == PlotKind.GALLERY and not frame.share:
        paint_secret(painter, area)
        return
    count = rows if figure.form == PlotKind.GALLERY else count_at(frame.share, rows)
    figure = replace(figure, placed=tuple(each for each in figure.placed if each[0] < count))
    if figure.form == PlotKind.GALLERY:  # An interval in brackets is too much to explain from a slide.
        figure = replace(figure, placed=tuple((r, c, replace(p, interval=None)) for r, c, p in figure.placed))
    if not frame.ended:
        figure = replace(figure, marks=(), theory=tuple(replace(each, curve=()) for each in figure.theory))
    paint_figure(painter, area, figure)
