"""The histogram of the weights, in the weights' colours. It paints on anything."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.analysis.weight_histogram import WeightHistogram
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text, percent_text
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.gui.widgets.writing import write

# Bars of single values stand apart, and bars of ranges nearly touch.
_VALUE_BAR, _RANGE_BAR = 0.7, 0.9
_HEADROOM = 1.18


def paint_histogram(painter: QPainter, area: QRectF, histogram: WeightHistogram) -> list[QRectF]:
    """Returns where each bar lies."""
    centres, width, shares = histogram.centres, histogram.width, histogram.shares
    low, high = min(centres[0], 0) - 0.7 * width, max(centres[-1], 0) + 0.7 * width
    metrics = painter.fontMetrics()
    line, names = metrics.height(), [number_text(centre) for centre in centres]
    widest = max(map(metrics.horizontalAdvance, (*names, "0.88%")))
    named = histogram.exact and (area.width() - 5 * line) * width / (high - low) > 1.1 * widest
    x = Scale(low, high, tr("Weight"), marks=tuple(centres.tolist()) if named else ())
    y = Scale(
        0, shares.max() * _HEADROOM, tr("Share"), lambda share: percent_text(share) if share <= 1 else ""
    )
    axes = Axes(painter, area, x, y)
    half = width * (_VALUE_BAR if histogram.exact else _RANGE_BAR) / 2
    bars = []
    for centre, share in zip(centres.tolist(), shares.tolist(), strict=True):
        bar = QRectF(axes.point(centre - half, share), axes.point(centre + half, 0))
        bars.append(bar)
        if not share:
            continue
        bar.setTop(min(bar.top(), bar.bottom() - 1.5))  # Even a lone weight leaves a trace.
        of_both_signs = np.isclose(centre, 0) if histogram.exact else abs(centre) < width / 2
        painter.fillRect(bar, QColor(theme().muted if of_both_signs else theme().sign(centre)))
        if named:
            above = QRectF(bar.left(), bar.top() - line, bar.width(), line)
            write(painter, above, percent_text(share), theme().text, cut=False)
    return bars
