"""Rows, columns and splitters, written as expressions."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
"""In `row` and `column`, the space that is left over."""
GAP = 6
_TIGHT_LINE = 1.17
"""In sizes of the type."""


Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def width_unit(widget: QWidget) -> int:
    """The "line" in which widths are counted. Real lines would not do: Noto Sans has them a fifth taller
    than DejaVu Sans, though its words are shorter.
    """
    return round(_TIGHT_LINE * widget.fontInfo().pixelSize())


def row(*items: Item, spacing: int = GAP) -> QBoxLayout:
    """An item may come as (item, stretch)."""
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: Item, spacing: int = GAP) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing)


def boxed(layout: QLayout) -> QWidget:
    result = QWidget()
    result.setLayout(layout)
    return result


def split(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Widgets with their shares of the space, which the user can change."""
    result = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for widget, _ in parts:
        result.addWidget(widget)
    total = sum(share for _, share in parts)
    result.setSizes([100_000 * share // total for _, share in parts])
    return result


def give_way(layout: QBoxLayout, room: int, spare: Mapping[QWidget, bool]) -> None:
    """Of a row's `spare` widgets, show those that are wanted and fit into `room`, the earlier ones first."""
    for widget in spare:
        widget.setMinimumWidth(1)  # so that the row can get narrow enough to drop it
    room -= layout.minimumSize().width() - sum(1 + layout.spacing() for each in spare if not each.isHidden())
    for widget, wanted in spare.items():
        width = widget.sizeHint().width() + layout.spacing()
        widget.setVisible(wanted and width <= room)
        room -= 0 if widget.isHidden() else width


def _filled(layout: QBoxLayout, items: Iterable[Item], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
