"""What a panel puts into the report: its tables as tables, and whatever it paints as a figure."""

from collections.abc import Iterator, Sequence
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.tables import Table
from hopfield_gui.gui.widgets.on_paper import choices_in, frozen_widget, shown_parts
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.table_view import TableView, cell_drawing
from hopfield_gui.report.notebook import Block, FrozenFigure, frozen_table


@runtime_checkable
class Tabular(Protocol):
    """A widget whose tables are not just those in view."""

    def report_tables(self) -> Sequence[Table]: ...


def frozen_blocks(widget: QWidget, title: str, settings: str, size: QSize | None = None) -> list[Block]:
    """None for a widget that is blank, or greyed out as out of date."""
    if not widget.isEnabled():
        return []
    sources = list(_table_sources(widget))
    tables = [table for source in sources for table in _tables_of(source) if table.rows]
    blocks: list[Block] = []
    if not sources or any(isinstance(part, PaintedView) for part in shown_parts(widget)):
        caption = ": ".join(dict.fromkeys([title, *choices_in(widget)]))
        drawing, whole = frozen_widget(widget, size)
        note = settings if whole else f"{tr('Only a part fits on a page.')}\n{settings}"
        blocks += [FrozenFigure(caption, drawing, note)] if drawing else []
    return blocks + [frozen_table(table, settings, cell_drawing) for table in tables]


def _table_sources(widget: QWidget) -> Iterator[Tabular | TableView]:
    if isinstance(widget, Tabular | TableView):
        yield widget
        return
    for child in widget.children():
        if isinstance(child, QWidget) and not child.isHidden():
            yield from _table_sources(child)


def _tables_of(source: Tabular | TableView) -> Sequence[Table]:
    return source.report_tables() if isinstance(source, Tabular) else [source.table]
