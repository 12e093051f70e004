"""Standard controls with the program's habits: accessible names, and Space left free.

Buttons and lists take the focus by Tab only, so after a click Space still starts the recall.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QMenu,
    QPushButton,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from hopfield_gui.gui.base.icons import set_icon
from hopfield_gui.gui.base.keys import Keys, key_text, shortcuts

T = TypeVar("T")


def configured(target: T, **properties: object) -> T:
    """Set Qt properties by name. Constructors take them too, but their type stubs lack inherited ones."""
    for name, value in properties.items():
        getattr(target, f"set{name[0].upper()}{name[1:]}")(value)
    return target


def action(
    parent: QWidget,
    text: str,
    run: Callable[[], object],
    keys: Keys | tuple[Keys, ...] | None = None,
    icon: str = "",
    *,
    local: bool = False,
) -> QAction:
    """Its keys work while `parent` is visible or, if `local`, while the focus is inside it."""
    result = QAction(text, parent)
    result.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would move it by the look of its title
    result.triggered.connect(lambda: run())
    if keys:
        keys = keys if isinstance(keys, tuple) else (keys,)
        result.setShortcuts(shortcuts(keys))
        if local:
            result.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        result.setToolTip(f"{text} ({key_text(keys[0])})")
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
        _unlight_after(run, result)
    else:
        result.clicked.connect(lambda: run())
        result.setProperty("role", "primary" if primary else "")
    if icon:
        set_icon(result, icon)
    return result


def _unlight_after(menu: QMenu, opener: QWidget) -> None:
    """Qt sends no leave event once the menu has the pointer, so its button would stay lit."""
    menu.aboutToHide.connect(lambda: opener.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))


def tool(what: QAction | QMenu, icon: str = "") -> QToolButton:
    """An icon button for an action, or for a menu, whose title names it."""
    result = QToolButton()
    if isinstance(what, QMenu):
        result.setMenu(what)
        _unlight_after(what, result)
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
