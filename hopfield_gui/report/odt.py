"""A report as OpenDocument text, with real headings, captions and tables.

Qt's own writer has no heading styles, page size or repeated header rows, and parts captions from figures.
"""

import io
import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import count
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from hopfield_gui.core.progress import Progress, reporting
from hopfield_gui.report.drawing import UNITS_PER_INCH, Drawing
from hopfield_gui.report.notebook import Block, FrozenEquations, FrozenFigure, FrozenTable, Heading, Text
from hopfield_gui.report.odt_styles import CELL_STYLE, document, styles
from hopfield_gui.report.printed import Report, TablePart, caption

_MEDIA_TYPE = "application/vnd.oasis.opendocument.text"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ROWS_KEPT_TOGETHER = 20


def report_odt(
    report: Report,
    language: str,
    to_png: Callable[[Drawing], bytes],
    cut_table: Callable[[FrozenTable], Sequence[TablePart]],
    progress: Progress,
) -> bytes:
    """The two functions need fonts and painting, which are the window's."""
    body = _Body(cut_table)
    body.parts += [_paragraph(report.title, "Title"), _paragraph(report.author, "Subtitle")]
    body.parts.append(_paragraph(f"{report.date} · Hopfield Lab", "Subtitle"))
    for label, block in report.labelled():
        body.add(label, block)
    texts = {
        "content.xml": document("content", body.xml()),
        "styles.xml": document("styles", styles(language)),
        "meta.xml": document(
            "meta", f"<office:meta><dc:title>{_plain(report.title)}</dc:title></office:meta>"
        ),
    }
    kinds = {"/": _MEDIA_TYPE} | dict.fromkeys(texts, "text/xml")
    texts["META-INF/manifest.xml"] = _manifest(kinds | dict.fromkeys(body.pictures.values(), "image/png"))
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as package:
        package.writestr("mimetype", _MEDIA_TYPE, ZIP_STORED)
        for name, text in texts.items():
            package.writestr(name, text)
        for drawing in reporting(list(body.pictures), progress):
            package.writestr(body.pictures[drawing], to_png(drawing), ZIP_STORED)
    return content.getvalue()


class _Body:
    def __init__(self, cut_table: Callable[[FrozenTable], Sequence[TablePart]]) -> None:
        self.parts: list[str] = []
        self.pictures: dict[Drawing, str] = {}
        self._styles = [CELL_STYLE]
        self._cut_table, self._formulas, self._tables = cut_table, count(1), count(1)

    def xml(self) -> str:
        return (
            f"<office:automatic-styles>{''.join(self._styles)}</office:automatic-styles>"
            f"<office:body><office:text>{''.join(self.parts)}</office:text></office:body>"
        )

    def add(self, label: str, block: Block) -> None:
        match block:
            case Heading():
                self.parts.append(_heading(block.text, 1 if block.level == "section" else 2))
            case Text():
                style = "Settings" if block.style == "small" else "Text_20_body"
                self.parts += (_paragraph(line, style) for line in block.text.splitlines())
            case FrozenFigure():
                self.parts.append(_element(self._picture(block.drawing, block.text), "Figure"))
                self.parts += _paragraph(caption(label, block), "Caption"), _paragraph(block.note, "Note")
            case FrozenTable():
                for part in self._cut_table(block):
                    self.parts.append(_paragraph(caption(label, block), "Table"))
                    self.parts.append(self._table(part, block.bold_rows))
                self.parts.append(_paragraph(block.note, "Note"))
            case FrozenEquations():
                self.parts += [_heading(block.text, 2)] if block.text.strip() else []
                for step in block.steps:
                    self.parts.append(_paragraph(step.words, "Lead" if step.drawing else "Text_20_body"))
                    if step.drawing:
                        picture, tab = self._picture(step.drawing, step.formula), "<text:tab/>"
                        self.parts.append(_element(f"{tab}{picture}{tab}({next(self._formulas)})", "Formula"))

    def _picture(self, drawing: Drawing, description: str = "") -> str:
        name = self.pictures.setdefault(drawing, f"Pictures/{len(self.pictures) + 1}.png")
        width, height = map(_length, drawing.fit())
        return (
            f'<draw:frame draw:style-name="Graphics" text:anchor-type="as-char" svg:width="{width}" '
            f'svg:height="{height}"><draw:image xlink:href="{name}" xlink:type="simple"/>'
            f"<svg:desc>{_plain(description)}</svg:desc></draw:frame>"
        )

    def _table(self, part: TablePart, bold_rows: Sequence[int]) -> str:
        name, may_break = f"Table{next(self._tables)}", str(len(part.rows) > _ROWS_KEPT_TOGETHER).lower()
        self._styles.append(
            f'<style:style style:name="{name}" style:family="table"><style:table-properties '
            f'style:width="{_length(sum(part.widths))}" table:align="center" fo:margin-bottom="4pt" '
            f'table:border-model="collapsing" style:may-break-between-rows="{may_break}"/></style:style>'
        )
        columns = ""
        for place, width in enumerate(part.widths):
            columns += f'<table:table-column table:style-name="{name}.{place}"/>'
            self._styles.append(
                f'<style:style style:name="{name}.{place}" style:family="table-column">'
                f'<style:table-column-properties style:column-width="{_length(width)}"/></style:style>'
            )
        header, *rows = (self._row(row, not k or k in bold_rows) for k, row in enumerate(part.rows))
        return (
            f'<table:table table:name="{name}" table:style-name="{name}">{columns}'
            f"<table:table-header-rows>{header}</table:table-header-rows>{''.join(rows)}</table:table>"
        )

    def _row(self, row: Sequence[str | Drawing], bold: bool) -> str:
        style = "Table_20_Heading" if bold else "Table_20_Contents"
        contents = (self._picture(cell) if isinstance(cell, Drawing) else _text(cell) for cell in row)
        cell = '<table:table-cell table:style-name="Cell" office:value-type="string">{}</table:table-cell>'
        return (
            f"<table:table-row>{''.join(cell.format(_element(c, style)) for c in contents)}</table:table-row>"
        )


def _length(units: float) -> str:
    return f"{units / UNITS_PER_INCH:.3f}in"


def _plain(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text), quote=False)


def _text(text: str) -> str:
    """The format would run white space together."""
    spaced = re.sub(r"(?:^|(?<= )) ", "<text:s/>", _plain(text))
    return spaced.replace("\t", "<text:tab/>").replace("\n", "<text:line-break/>")


def _element(content: str, style: str) -> str:
    return f'<text:p text:style-name="{style}">{content}</text:p>'


def _paragraph(text: str, style: str) -> str:
    return _element(_text(text), style) if text or style == "Note" else ""


def _heading(text: str, level: int) -> str:
    return f'<text:h text:style-name="Heading_20_{level}" text:outline-level="{level}">{_text(text)}</text:h>'


def _manifest(kinds: dict[str, str]) -> str:
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{kind}"/>'
        for name, kind in kinds.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?><manifest:manifest manifest:version="1.2" '
        f'xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">{entries}</manifest:manifest>'
    )
