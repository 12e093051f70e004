"""Standard controls with the program's habits: plain text, accessible names, and Space left free.

Buttons and lists take the focus by Tab only, so after a click Space still starts the recall.
"""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSlider,
    QSplitter,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hopfield_gui.gui.icons import set_icon

T = TypeVar("T")
Keys = str | QKeySequence.StandardKey
STRETCH = None
"""In `row` and `column`, the space that is left over."""
GAP = 6
_WRAPPED = Qt.TextFlag.TextWordWrap


def configured(target: T, **properties: object) -> T:
    """Set Qt properties by name. Constructors take them too, but their type stubs lack inherited ones."""
    for name, value in properties.items():
        getattr(target, f"set{name[0].upper()}{name[1:]}")(value)
    return target


def plain_tip(text: str) -> str:
    """Tooltips guess at HTML, so users' text has to be escaped."""
    return f'<span style="white-space: pre">{html.escape(text)}</span>'


def menu_text(text: str) -> str:
    """Menus and buttons take & for an accelerator."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles are title, muted and headline."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def set_tone(widget: QLabel, tone: str) -> None:
    """Tones are good, warning and muted."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


class Line(QLabel):
    """One line of changing text. It never resizes its neighbours, and ends in … if it must."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.short = ""
        """Shown where the text does not fit."""

    def shown(self) -> str:
        fits = self.fontMetrics().horizontalAdvance(self.text()) <= self.width()
        text = self.text() if fits else self.short or self.text()
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(plain_tip(self.text()) if self.shown() != self.text() else "")
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, self.shown())


class Paragraph(QLabel):
    """Changing text in a fixed number of lines. Its type shrinks if the text would not fit."""

    def __init__(self, lines: int, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._lines = lines

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().lineSpacing())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def type_scale(self) -> float:
        def fits(scale: float) -> bool:
            needed = QFontMetrics(self._scaled_font(scale)).boundingRect(self.rect(), _WRAPPED, self.text())
            return needed.height() <= self.height() + 1

        return next(filter(fits, (1, 0.92, 0.84, 0.76)), 0.66)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._scaled_font(self.type_scale()))
            painter.drawText(self.rect(), self.alignment() | _WRAPPED, self.text())

    def _scaled_font(self, scale: float) -> QFont:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        return font


def action(
    parent: QWidget,
    text: str,
    run: Callable[[], object],
    keys: Keys | None = None,
    icon: str = "",
    *,
    local: bool = False,
) -> QAction:
    """Its keys work while `parent` is visible or, if `local`, while the focus is inside it."""
    result = QAction(text, parent)
    result.triggered.connect(lambda: run())
    if keys:
        result.setShortcuts(keys if isinstance(keys, QKeySequence.StandardKey) else [QKeySequence(keys)])
        if local:
            result.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        result.setToolTip(f"{text} ({result.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        parent.addAction(result)
    if icon:
        set_icon(result, icon)
    return result


def add_choices(
    menu: QMenu, titles: Mapping[str, str], current: str, choose: Callable[[str], object]
) -> dict[str, QAction]:
    """Radio items, one for each value."""
    group = QActionGroup(menu)
    group.triggered.connect(lambda chosen: choose(chosen.data()))
    items = {}
    for value, title in titles.items():
        item = items[value] = QAction(title, group, checkable=True, checked=value == current)
        item.setData(str(value))
        menu.addAction(item)
    return items


def button(
    text: str, run: Callable[[], object] | QMenu, tip: str = "", icon: str = "", *, primary: bool = False
) -> QPushButton:
    result = configured(
        QPushButton(text, autoDefault=False), toolTip=tip, focusPolicy=Qt.FocusPolicy.TabFocus
    )
    if isinstance(run, QMenu):
        result.setMenu(run)
        result.setProperty("role", "menu")
        # Qt sends no leave event once the menu has the pointer, so the button would stay lit.
        run.aboutToHide.connect(lambda: result.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    else:
        result.clicked.connect(lambda: run())
        result.setProperty("role", "primary" if primary else "")
    if icon:
        set_icon(result, icon)
    return result


def tool(what: QAction | QMenu, icon: str = "") -> QToolButton:
    """An icon button for an action, or for a menu, whose title names it."""
    result = configured(QToolButton(), iconSize=QSize(20, 20))
    if isinstance(what, QMenu):
        result.setMenu(what)
        result.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        result.setText(what.title())
        result.setToolTip(what.title())
        set_icon(result, icon)
    else:
        result.setDefaultAction(what)
    result.setAccessibleName(result.text())
    return result


def check_box(text: str, toggle: Callable[[bool], object], tip: str = "") -> QCheckBox:
    result = configured(QCheckBox(text), toolTip=tip, focusPolicy=Qt.FocusPolicy.TabFocus)
    result.clicked.connect(lambda: toggle(result.isChecked()))
    return result


def slider(name: str, low: int, high: int, change: Callable[[int], object]) -> QSlider:
    result = configured(QSlider(Qt.Orientation.Horizontal), minimum=low, maximum=high, accessibleName=name)
    result.valueChanged.connect(change)
    return result


def show_value(control: QSlider, value: int) -> None:
    """Set it without it taking that for the user's doing."""
    with QSignalBlocker(control):
        control.setValue(value)


def tab_bar(name: str, titles: Iterable[str], role: str = "") -> QTabBar:
    result = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
    result.setAccessibleName(name)
    result.setElideMode(Qt.TextElideMode.ElideNone)
    result.setProperty("role", role)
    for title in titles:
        result.addTab(title)
    return result


class Picker(QComboBox):
    """A drop-down list of values with titles."""

    def __init__(self, name: str, titles: Mapping[str, str], choose: Callable[[str], object]) -> None:
        super().__init__()
        configured(self, accessibleName=name, focusPolicy=Qt.FocusPolicy.TabFocus)
        for value, title in titles.items():
            self.addItem(title, str(value))
        self.activated.connect(lambda: choose(self.currentData()))
        self.currentIndexChanged.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        """Wide enough for the chosen item; only the list has to show the longest."""
        hint, metrics = super().minimumSizeHint(), self.fontMetrics()
        longest = max((metrics.horizontalAdvance(self.itemText(k)) for k in range(self.count())), default=0)
        return QSize(hint.width() - longest + metrics.horizontalAdvance(self.currentText()), hint.height())

    def show_value(self, value: str) -> None:
        self.setCurrentIndex(self.findData(str(value)))


class NumberBox(QDoubleSpinBox):
    """It reports a typed number when the typing is finished."""

    def __init__(
        self, name: str, low: float, high: float, change: Callable[[float], object], decimals: int = 0
    ) -> None:
        super().__init__()
        self._usual = ""
        configured(self, accessibleName=name, decimals=decimals, keyboardTracking=False)
        self.setRange(low, high)
        self.valueChanged.connect(change)

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        return text.rstrip("0").rstrip(self.locale().decimalPoint()) if self.decimals() else text

    def expect(self, usual: str) -> None:
        """Be as wide as this text or the value shown needs, not as the largest value does."""
        self._usual = usual

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self._usual:
            hint.setWidth(
                self.fontMetrics().horizontalAdvance(max(self._usual, self.text(), key=len)) + hint.height()
            )
        return hint

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setValue(value)
        if self._usual:
            self.updateGeometry()

    def event(self, event: QEvent) -> bool:
        # Space and Undo belong to the page, even here.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if event.key() == Qt.Key.Key_Space or event.matches(keys.Undo) or event.matches(keys.Redo):
                self.interpretText()
                self.clearFocus()  # or the playback's keys would move the text cursor
                return False
        return super().event(event)


Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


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
