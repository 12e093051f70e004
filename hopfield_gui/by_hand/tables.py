"""A table of working, and its forms for a report: aligned text, tab-separated text, HTML and CSV."""

import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.numbers import number_text

Cell = str | int | float


class Bits(str):
    """A state as it is shown: 0101, or −+−+ where neurons are bipolar."""


def bits_text(state: Pixels, off_value: int) -> Bits:
    marks = "−+" if off_value else "01"
    return Bits("".join([marks[on] for on in state.tolist()]))


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else number_text(cell, 4 if abs(cell) < 10 else 6)


def numbers_text(values: Iterable[float]) -> str:
    return "(" + ", ".join(map(cell_text, values)) + ")"


@dataclass(frozen=True, eq=False)
class Moment:
    """What a row of a step table is about: the nodes of the graph that are on, and the one that decides."""

    on: Pixels
    node: int | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    is_matrix: bool = False
    """Its first column names the rows, and the rest are numbers."""
    marked: frozenset[int] = frozenset()
    """The rows that matter most, such as the steps that change a neuron."""
    moments: Sequence[Moment] = ()
    trials: Sequence[Mapping[str, str]] = field(default_factory=tuple)
    """For each row, the changes to the worksheet that run it step by step."""

    def column(self, title: str) -> list[Cell]:
        place = self.header.index(title)
        return [row[place] for row in self.rows]

    def texts(self) -> list[list[str]]:
        return [list(self.header), *([cell_text(cell) for cell in row] for row in self.rows)]

    def __repr__(self) -> str:
        texts = self.texts()
        widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
        lines = ("  ".join(map(str.rjust, row, widths)).rstrip() for row in texts)
        return "\n".join(filter(None, [self.title, *lines, self.note]))


def tab_separated(tables: Sequence[Table]) -> str:
    """With a plain minus, so that a spreadsheet takes numbers for numbers."""
    rows = _stacked(tables)
    return "".join("\t".join(map(_plain, row)) + "\n" for row in rows)


def csv_rows(tables: Sequence[Table]) -> list[list[Cell]]:
    """States are spaced out, or a spreadsheet would read 0101 as 101."""
    return [[_spaced(cell) if isinstance(cell, Bits) else cell for cell in row] for row in _stacked(tables)]


def html_tables(tables: Sequence[Table], caption: str = "") -> str:
    parts = ['<meta charset="utf-8">']
    for table in tables:
        parts.append(f"<p><b>{html.escape(table.title)}</b></p>")
        parts.append('<table border="1" cellspacing="0" cellpadding="3" style="border-collapse: collapse">')
        parts.append("<tr>" + "".join(f"<th>{html.escape(title)}</th>" for title in table.header) + "</tr>")
        parts += ("<tr>" + "".join(map(_html_cell, row)) + "</tr>" for row in table.rows)
        parts.append(f"</table><p>{html.escape(table.note)}</p>")
    return "\n".join([*parts, f"<p>{html.escape(caption)}</p>"])


def _stacked(tables: Sequence[Table]) -> list[Sequence[Cell]]:
    """One table stands bare; several get their titles, and an empty row between them."""
    if len(tables) == 1:
        return [tables[0].header, *tables[0].rows]
    blocks: list[list[Sequence[Cell]]] = [[(), (table.title,), table.header, *table.rows] for table in tables]
    return [row for block in blocks for row in block][1:]


def _plain(cell: Cell) -> str:
    return cell_text(cell).replace("−", "-")


def _spaced(bits: Bits) -> str:
    return " ".join(bits) if bits.isdigit() else "(" + " ".join(bits.replace("−", "-")) + ")"


def _html_cell(cell: Cell) -> str:
    if isinstance(cell, str):  # the style tells a spreadsheet that it is text
        return f"<td style=\"mso-number-format:'\\@'\">{html.escape(cell)}</td>"
    return f'<td align="right">{_plain(cell)}</td>'
