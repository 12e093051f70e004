"""The report that is handed in: its front matter, and its blocks with their numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hopfield_gui.core.language import tr
from hopfield_gui.report.drawing import Drawing
from hopfield_gui.report.notebook import Block, FrozenFigure, FrozenTable, Heading, Text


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
        return list(zip(labels(blocks), blocks, strict=True))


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
