"""The manual, read inside the app from the same Markdown pages as in the repository."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImageReader,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QLineEdit, QMainWindow, QTextBrowser, QWidget

from hopfield_gui.core.assets import manual_folder
from hopfield_gui.core.language import current_language, tr
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.shell.side_dock import SideDock
from hopfield_gui.gui.widgets.controls import Picker, action, configured, tool
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.text import label

if TYPE_CHECKING:
    from hopfield_gui.gui.shell.page_stack import PageStack

CONTENTS = "README.md"
_MARGIN, _PARAGRAPH_GAP, _HEADING_GAP, _CELL_PADDING = 12, 9, 20, 4
_WIDEST_LINES = 40
_PICTURE_SCALE = 0.75
"""At its full size, a screenshot would be taken for the app itself."""


class Manual(SideDock):
    """Beside the pages, so that the tutorial can be followed. Space and the other keys still reach them."""

    def __init__(self, window: QMainWindow, pages: "PageStack") -> None:
        super().__init__(tr("Manual"), window, pages)
        self.search = configured(QLineEdit(), accessibleName=tr("Search"), placeholderText=tr("Search"))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        contents = (manual_folder() / CONTENTS).read_text("utf-8")
        links = re.findall(r"\[([^]]+)\]\(([\w-]+\.md)\)", contents)
        self._titles = {CONTENTS: tr("Contents")} | {name: title for title, name in links}
        self._texts = {name: (manual_folder() / name).read_text("utf-8").casefold() for name in self._titles}
        self.pages = Picker(tr("Contents"), self._titles, self._choose)
        self.pages.setMaxVisibleItems(len(self._titles))
        self.page = _Page()
        self.page.sourceChanged.connect(lambda source: self.pages.show_value(source.fileName()))
        view = QWidget()
        keys = QKeySequence.StandardKey
        back = action(view, tr("Back"), self.page.backward, keys.Back, "back", local=True)
        back.setEnabled(False)
        self.page.backwardAvailable.connect(back.setEnabled)
        action(view, tr("Search"), self.search.setFocus, keys.Find, local=True)
        self.notice = label(tr("The manual is in English."), "muted", wrap=True)
        layout = column(row(tool(back), (self.pages, 3), (self.search, 2)), self.notice, (self.page, 1))
        layout.setContentsMargins(6, 4, 6, 4)
        view.setLayout(layout)
        self.notice.setVisible(current_language() != "en")
        self.furnish(view, _WIDEST_LINES)
        self.page.open(QUrl("tutorial.md"))

    def open(self) -> None:
        super().open()
        self.page.setFocus()

    def event(self, event: QEvent) -> bool:
        """Esc is otherwise the window's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.key() == Qt.Key.Key_Escape)
            return True
        return super().event(event)

    def _choose(self, name: str) -> None:
        self.page.open(QUrl(name))
        self._find_next()

    def _filter(self, words: str) -> None:
        """Only the pages that have the words stay in the list."""
        found = [name for name, text in self._texts.items() if words.casefold() in text]
        shown = self.page.source().fileName()
        self.pages.clear()
        for name in found or [shown]:
            self.pages.addItem(self._titles.get(name, name), name)
        self.pages.show_value(shown)
        if found and shown not in found:
            self._choose(found[0])
        elif words:
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self._find_next()

    def _find_next(self) -> None:
        if self.search.text() and not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Manual"))
        self.anchorClicked.connect(self.open)
        self.sourceChanged.connect(self._dress)

    def open(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
            return
        page = QUrl.fromLocalFile(str(manual_folder() / (link.fileName() or self.source().fileName())))
        if Path(page.toLocalFile()).is_file():
            self.setSource(page, QTextDocument.ResourceType.MarkdownResource)
            # Qt's Markdown gives headings no anchors.
            headings = (block for block in self._blocks() if block.blockFormat().headingLevel())
            if heading := next((each for each in headings if _anchor(each.text()) == link.fragment()), None):
                top = self.document().documentLayout().blockBoundingRect(heading).top()
                self.verticalScrollBar().setValue(round(top))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def _blocks(self) -> list[QTextBlock]:
        return [self.document().findBlockByNumber(k) for k in range(self.document().blockCount())]

    def _dress(self) -> None:
        """Qt sets Markdown with no room to breathe."""
        self.document().setDocumentMargin(_MARGIN)
        for block in self._blocks():
            cursor, form = QTextCursor(block), block.blockFormat()
            if form.nonBreakableLines():
                form.setNonBreakableLines(False)
                form.setBackground(self.palette().alternateBase())
            elif not cursor.currentTable():
                form.setTopMargin(
                    _HEADING_GAP if form.headingLevel() > 1 else _PARAGRAPH_GAP / (1 + bool(block.textList()))
                )
            cursor.setBlockFormat(form)
        for table in (
            each for each in self.document().rootFrame().childFrames() if isinstance(each, QTextTable)
        ):
            style = table.format()
            configured(
                style, cellPadding=_CELL_PADDING, topMargin=_PARAGRAPH_GAP, borderBrush=QColor(theme().line)
            )
            style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 99))
            configured(style, border=1, borderCollapse=True, borderStyle=style.BorderStyle.BorderStyle_Solid)
            table.setFormat(style)
        self._fit_pictures()

    def _fit_pictures(self) -> None:
        """Smoothly, since Qt's own shrinking makes the type in a screenshot unreadable."""
        document, room = self.document(), max(self.viewport().width() - 2 * _MARGIN, 100)
        forms = (each.toImageFormat() for each in document.allFormats() if each.isImageFormat())
        for name in {form.name() for form in forms}:
            picture, sharpness = QImageReader(str(manual_folder() / name)).read(), self.devicePixelRatioF()
            if not picture.isNull():
                width = round(min(_PICTURE_SCALE * picture.width(), room) * sharpness)
                picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
                picture.setDevicePixelRatio(sharpness)
                document.addResource(
                    QTextDocument.ResourceType.ImageResource, document.baseUrl().resolved(name), picture
                )
        document.markContentsDirty(0, document.characterCount())


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
