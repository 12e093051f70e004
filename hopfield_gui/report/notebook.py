"""The report as the project keeps it. The names of the fields and the tags are keys of saved files."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from msgspec import Struct

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.language import tr
from hopfield_gui.core.tables import RowMark, Table, cell_text
from hopfield_gui.report.drawing import Drawing

MAX_TITLE, MAX_TEXT, MAX_BLOCKS = 300, 100_000, 500
_MOST_ROWS, _MOST_CELLS = 300, 10_000
"""Of one table: some seven pages, and far more than anyone reads."""
_SIGNS = {RowMark.GOOD: "✓", RowMark.BAD: "✗"}


class _Block(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    text: str
    """The user's to edit: the words of a heading or a paragraph, or else the caption."""

    def __post_init__(self) -> None:
        _check_text(self.text)


class Heading(_Block, frozen=True, tag="heading"):
    level: Literal["section", "part"] = "section"


class Text(_Block, frozen=True, tag="text"):
    """Always plain."""

    style: Literal["body", "small"] = "body"


class FrozenFigure(_Block, frozen=True, tag="figure"):
    drawing: Drawing
    note: str = ""
    """The settings that made it."""


class FrozenTable(_Block, frozen=True, tag="table"):
    rows: tuple[tuple[str | Drawing, ...], ...]
    """The first is the header."""
    note: str = ""
    bold_rows: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(set(map(len, self.rows))) != 1 or not self.rows[0]:
            raise InputError("The rows of a table in the report differ in length.")


class Statement(Struct, frozen=True):
    """A sentence, and the formula that it leads to."""

    words: str
    formula: str = ""
    drawing: Drawing | None = None


class FrozenEquations(_Block, frozen=True, tag="equations"):
    steps: tuple[Statement, ...]


Block = Heading | Text | FrozenFigure | FrozenTable | FrozenEquations


@dataclass(frozen=True)
class Notebook:
    """The author's name is left out on purpose: projects are handed on, and lab machines are shared."""

    title: str = ""
    """If empty, the report has the usual one, in the current language."""
    blocks: tuple[Block, ...] = ()
    """While there are none, the standard report stands in."""
    conclusions: str = ""
    reported: Mapping[str, bool] = field(default_factory=dict)
    """The experiments that were put into the standard report, or taken out of it."""

    def __post_init__(self) -> None:
        _check_text(self.conclusions)
        if len(self.title) > MAX_TITLE:
            raise InputError("A report's title takes at most {limit} characters.", limit=MAX_TITLE)
        if len(self.blocks) > MAX_BLOCKS:
            raise InputError("A report takes at most {limit} blocks.", limit=MAX_BLOCKS)

    def spliced(self, start: int, stop: int, blocks: Iterable[Block] = ()) -> "Notebook":
        """With these in the place of the blocks from `start` up to `stop`."""
        return replace(self, blocks=(*self.blocks[:start], *blocks, *self.blocks[stop:]))

    def moved(self, source: int, target: int) -> "Notebook":
        """`target` is the block's place afterwards."""
        return self.spliced(source, source + 1).spliced(target, target, [self.blocks[source]])


def frozen_table(table: Table, settings: str, draw: Callable[[Glyph], Drawing]) -> FrozenTable:
    """As it reads on screen. A table that is too long for print is cut, and its note says so."""
    kept = table.rows[: min(_MOST_ROWS, _MOST_CELLS // len(table.header))]
    rows: list[tuple[str | Drawing, ...]] = [tuple(map(str, table.header))]
    rows += (tuple(draw(c) if isinstance(c, Glyph) else str(cell_text(c)) for c in row) for row in kept)
    marks = [None, *map(table.marks.get, range(len(kept)))]
    if _SIGNS.keys() & marks:
        rows = [(*row, _SIGNS.get(mark, "") if mark else "") for row, mark in zip(rows, marks, strict=True)]
    notes = [table.note, settings]
    if len(kept) < len(table.rows):
        notes.insert(0, tr("The first {shown} of {count} are shown.", shown=len(kept), count=len(table.rows)))
    bold = tuple(place for place, mark in enumerate(marks) if mark == RowMark.IMPORTANT)
    return FrozenTable(table.title, tuple(rows), "\n".join(filter(None, notes)), bold)


def _check_text(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise InputError("A text in a report takes at most {limit} characters.", limit=MAX_TEXT)
