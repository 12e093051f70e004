"""Laying a report out on A4 pages. It touches no widget, so it may run in a job."""

from collections.abc import Iterator, Sequence
from itertools import count

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.gui.base.theme import paper_theme, theme
from hopfield_gui.gui.report.lettering import BODY, CAPTION, HEADING, NOTE, SMALL, TITLE, print_font
from hopfield_gui.gui.report.sheet import GAP, Sheet, step_height, table_start_height, words_height
from hopfield_gui.gui.report.tables import table_parts
from hopfield_gui.gui.widgets.writing import write
from hopfield_gui.report.drawing import PAGE_WIDTH, UNITS_PER_INCH
from hopfield_gui.report.notebook import Block, FrozenEquations, FrozenFigure, FrozenTable, Heading, Text
from hopfield_gui.report.printed import Report, caption

_MARGINS_MM = QMarginsF(20, 18, 20, 12)
_FOOTER = 32
_SHORT_TEXT = 90
"""The height up to which a text is an introduction, which stays with its heading and what follows."""


def report_pdf(report: Report, progress: Progress = ignore_progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator("Hopfield Lab")
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
    blocks, pages, formulas, done = report.labelled(), count(1), count(1), 0

    def begin_page() -> None:
        progress(done / max(len(blocks), 1))
        if (page := next(pages)) > 1:
            writer.newPage()
        painter.setFont(print_font(SMALL))
        write(
            painter,
            QRectF(0, writer.height() - _FOOTER / 2, PAGE_WIDTH, _FOOTER / 2),
            str(page),
            theme().muted,
        )

    with paper_theme(), QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        sheet = Sheet(painter, writer.height() - _FOOTER, begin_page)
        begin_page()
        sheet.text(report.title, print_font(TITLE, bold=True))
        sheet.text(report.author, print_font(BODY))
        sheet.text(f"{report.date} · Hopfield Lab", print_font(BODY), theme().muted)
        for done in range(len(blocks)):
            progress(done / len(blocks))
            _lay_out(sheet, blocks[done:], formulas)
    return bytes(buffer.data().data())


def _lay_out(sheet: Sheet, blocks: Sequence[tuple[str, Block]], formulas: Iterator[int]) -> None:
    """The first of them."""
    label, block = blocks[0]
    if not isinstance(block, Text) and not sheet.keep_together(_start_height(blocks)):
        sheet.top += 2 * GAP if isinstance(block, Heading) else GAP / 2
    match block:
        case Heading():
            sheet.text(block.text, print_font(HEADING if block.level == "section" else BODY, bold=True))
        case Text(style="small"):
            sheet.text(block.text, print_font(NOTE), theme().muted)
        case Text():
            sheet.text(block.text, print_font(BODY))
        case FrozenFigure():
            sheet.drawing(block.drawing)
            sheet.caption(caption(label, block))
            sheet.note(block.note)
        case FrozenTable():
            for part in table_parts(block):
                sheet.table(part, block.bold_rows, caption(label, block), words_height(block.note, NOTE))
            sheet.note(block.note)
        case FrozenEquations():
            sheet.text(block.text, print_font(BODY, bold=True))
            for step in block.steps:
                sheet.step(step, next(formulas) if step.drawing else 0)


def _start_height(blocks: Sequence[tuple[str, Block]]) -> float:
    """How much has to fit on a page, so that no heading or caption is parted from what it belongs to."""
    height = 2.0 * GAP
    for label, block in blocks:
        match block:
            case Heading():
                height += words_height(block.text, HEADING) + 2 * GAP
            case Text() if (words := words_height(block.text, BODY)) <= _SHORT_TEXT:
                height += words
            case Text():
                return height + _SHORT_TEXT / 2
            case FrozenFigure():
                words = words_height(caption(label, block), CAPTION) + words_height(block.note, NOTE)
                return height + block.drawing.fit()[1] + words
            case FrozenTable():
                start = table_start_height(table_parts(block)[0], caption(label, block))
                return height + start + words_height(block.note, NOTE)
            case FrozenEquations():
                return height + words_height(block.text, BODY) + sum(map(step_height, block.steps[:1]))
        if height > 3 * _SHORT_TEXT:
            break
    return height
