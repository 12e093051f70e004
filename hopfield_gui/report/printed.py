"""The report that is handed in: its front matter, and its blocks with their numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from hopfield_gui.core.language import tr
from hopfield_gui.report.drawing import Drawing
from hopfield_gui.report.notebook import Block, FrozenFigure, FrozenTable, Heading, Text

_NO_BREAK = "\N{NO-BREAK SPACE}"
_SHORT_SETTING = 40


@dataclass(frozen=True)
class Report:
    title: str
    author: str
    date: str
    blocks: Sequence[Block]
    conclusions: str = ""

    def labelled(self) -> list[tuple[str, Block]]:
        """Each block that has something to print, with its label."""
        ending: list[Block] = (
            [Heading(tr("Conclusions")), Text(self.conclusions)] if self.conclusions.strip() else []
        )
        blocks = [b for b in (*self.blocks, *ending) if b.text.strip() or not isinstance(b, Heading | Text)]
        return list(zip(labels(blocks), map(_for_print, blocks), strict=True))


def _for_print(block: Block) -> Block:
    if isinstance(block, FrozenFigure | FrozenTable):
        return replace(block, note=unbroken(block.note))
    is_settings = isinstance(block, Text) and block.style == "small"
    return replace(block, text=unbroken(block.text)) if is_settings else block


def labels(blocks: Iterable[Block]) -> Iterator[str]:
    """Such as "Figure 2", or nothing for a block that is not numbered."""
    counts: Counter[type] = Counter()
    for block in blocks:
        counts[type(block)] += 1
        if isinstance(block, FrozenFigure):
            yield tr("Figure {number}", number=counts[FrozenFigure])
        else:
            yield tr("Table {number}", number=counts[FrozenTable]) if isinstance(block, FrozenTable) else ""


def caption(label: str, block: Block) -> str:
    text = block.text.strip()
    return tr("{label}. {caption}", label=label, caption=text) if text else label


def unbroken(note: str) -> str:
    """With no-break spaces, so that a line of settings wraps between them and not inside a short one."""

    def setting(text: str) -> str:
        return text.replace(" ", _NO_BREAK) if len(text) <= _SHORT_SETTING else text

    lines = (line.split(" · ") for line in note.split("\n"))
    return "\n".join(f"{_NO_BREAK}· ".join(map(setting, each)) if each[1:] else each[0] for each in lines)


def column_parts(widths: Sequence[float], room: float) -> list[list[int]]:
    """The columns of each part into which a wide table is cut. Every part begins with the first column."""
    parts = [[0]]
    for column in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(widths[k] for k in parts[-1]) + widths[column] > room:
            parts.append([0])
        parts[-1].append(column)
    return parts


@dataclass(frozen=True)
class TablePart:
    """As many of a table's columns as fit across a page."""

    rows: Sequence[Sequence[str | Drawing]]
    widths: Sequence[float]
