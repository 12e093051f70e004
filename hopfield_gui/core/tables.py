"""The one table, and its forms for a report: aligned text, tab-separated text, HTML and CSV."""

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Self

from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.numbers import number_text
from hopfield_gui.core.spreadsheet import guarded

CellValue = str | int | float | Glyph | None
"""A glyph is a small picture on screen, and its label everywhere else. None is an empty cell."""


class Numerals(str):
    """Numbers that the program wrote out, such as (0, −2). Unlike a user's text, they may be respelled."""


class Bits(Numerals):
    """A state as it is shown: 0101, or −+−+ where neurons are bipolar."""


class RowMark(StrEnum):
    """It is not exported, so a cell should say the same in words."""

    IMPORTANT = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True, repr=False)
class Table:
    """It prints as aligned text."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[CellValue]]
    note: str = ""
    is_matrix: bool = False
    """Its first column names the rows, and the rest are numbers."""
    marks: Mapping[int, RowMark] = field(default_factory=dict)
    """By the row's index."""

    def column(self, title: str) -> list[CellValue]:
        place = self.header.index(title)
        return [row[place] for row in self.rows]

    def without(self, *columns: int) -> Self:
        kept = [k for k in range(len(self.header)) if k not in columns]
        return replace(
            self, header=[self.header[k] for k in kept], rows=[[row[k] for k in kept] for row in self.rows]
        )

    def texts(self) -> list[list[str]]:
        """The header, and then the rows, as they are shown."""
        return [list(self.header), *([cell_text(cell) for cell in row] for row in self.rows)]

    def __repr__(self) -> str:
        texts = self.texts()
        widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
        lines = ("  ".join(map(str.rjust, row, widths)).rstrip() for row in texts)
        return "\n".join(filter(None, [self.title, *lines, self.note]))


def important(rows: Iterable[int]) -> dict[int, RowMark]:
    return dict.fromkeys(rows, RowMark.IMPORTANT)


def cell_text(cell: CellValue) -> str:
    if isinstance(cell, int | float):
        return number_text(cell, 4 if abs(cell) < 10 else 6)
    return cell.label if isinstance(cell, Glyph) else cell or ""


def tab_separated(tables: Sequence[Table]) -> str:
    return "".join("\t".join(map(_pasted, row)) + "\n" for row in _stacked(tables))


def csv_rows(tables: Sequence[Table]) -> list[list[CellValue]]:
    """For `csv_text` or `csv_bytes`. Numbers keep all their digits."""
    return [list(map(_csv_cell, row)) for row in _stacked(tables)]


def html_tables(tables: Sequence[Table], caption: str = "") -> str:
    parts = ['<meta charset="utf-8">']
    for table in tables:
        parts.append(f"<p><b>{html.escape(table.title)}</b></p>")
        parts.append('<table border="1" cellspacing="0" cellpadding="3" style="border-collapse: collapse">')
        parts.append("<tr>" + "".join(_html_text("th", title) for title in table.header) + "</tr>")
        parts += ("<tr>" + "".join(map(_html_cell, row)) + "</tr>" for row in table.rows)
        parts.append(f"</table><p>{html.escape(table.note)}</p>")
    return "\n".join([*parts, f"<p>{html.escape(caption)}</p>"])


def _stacked(tables: Sequence[Table]) -> list[Sequence[CellValue]]:
    """One table stands bare; several get their titles, and an empty row between them."""
    if len(tables) == 1:
        return [tables[0].header, *tables[0].rows]
    return [row for table in tables for row in ((), (table.title,), table.header, *table.rows)][1:]


def _pasted(cell: CellValue) -> str:
    """A spreadsheet needs a plain minus in a number, and must find no formula or tab in a text."""
    if isinstance(cell, int | float | Numerals):
        return cell_text(cell).replace("−", "-")
    return guarded(" ".join(cell_text(cell).split()))


def _csv_cell(cell: CellValue) -> CellValue:
    if isinstance(cell, Bits):  # spaced out, or a spreadsheet would read 0101 as 101
        return " ".join(cell) if cell.isdigit() else "(" + " ".join(_pasted(cell)) + ")"
    return cell.label if isinstance(cell, Glyph) else cell


def _html_cell(cell: CellValue) -> str:
    if isinstance(cell, int | float):
        return f'<td align="right">{_pasted(cell)}</td>'
    return _html_text("td", cell_text(cell))


def _html_text(tag: str, text: str) -> str:
    """The style tells a spreadsheet that it is text."""
    return f"<{tag} style=\"mso-number-format:'\\@'\">{html.escape(text)}</{tag}>"
