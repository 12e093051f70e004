"""Colours and type sizes. Painted widgets ask for `theme()` each time they paint."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, replace

from PySide6.QtGui import QColor, QPalette

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.language import translatable


@dataclass(frozen=True)
class Theme:
    title: str
    window: str
    card: str
    text: str
    muted: str
    line: str
    hover: str
    accent: str
    on_accent: str
    good: str
    warning: str
    series: tuple[str, ...]
    """For curves. Tell them apart by marker or dash as well."""
    field: str = ""
    """The ground of boxes and lists, where their outline would not show."""
    # Ink stays dark on light in every theme, so that a negative always looks like one.
    paper: str = "#ffffff"
    ink: str = "#1c2433"
    grid: str = "#c5ccd6"
    unknown: str = "#c3c8d0"
    # Each of these has one meaning everywhere. The two signs differ in lightness too.
    flash: str = "#f28a1a"
    """What flips, or is in doubt."""
    pointer: str = "#1f63c6"
    """What is being looked at, on paper."""
    positive: str = "#2aa35e"
    negative: str = "#64258a"

    def sign(self, value: float) -> str:
        return self.positive if value > 0 else self.negative


_LIGHT = Theme(
    translatable("Light"),
    window="#eceff4",
    card="#ffffff",
    text="#1c2433",
    muted="#586274",
    line="#d3d9e2",
    hover="#e3ecfa",
    accent="#1f63c6",
    on_accent="#ffffff",
    good="#14733c",
    warning="#ad4600",
    series=("#1f63c6", "#d9620b", "#0d8a68", "#b2458f", "#7a6a00", "#3c9fd1", "#444c5a", "#c22f2f"),
)
_DARK = Theme(
    translatable("Dark"),
    window="#14181f",
    card="#20262f",
    text="#e6eaf0",
    muted="#a3adbd",
    line="#3c4553",
    hover="#2f3d54",
    accent="#72aaff",
    on_accent="#0c1626",
    good="#66d495",
    warning="#ffad66",
    series=("#72aaff", "#ffa14f", "#4fd1a9", "#ec8ccb", "#e0d05a", "#8fdcff", "#c5ccd6", "#ff7f7f"),
    field="#2c3440",
    paper="#e4e8ee",
    ink="#06080c",
    grid="#a9b2c0",
    unknown="#a4abb7",
    positive="#4fd68a",
    negative="#9450c8",
)
_CONTRAST = replace(
    _DARK,
    title=translatable("High contrast"),
    window="#000000",
    card="#000000",
    text="#ffffff",
    muted="#ffffff",
    line="#b8b8b8",
    hover="#3a3a00",
    accent="#ffe600",
    on_accent="#000000",
    good="#5cff9d",
    warning="#ffb347",
    field="#333333",
    paper="#ffffff",
    ink="#000000",
    grid="#808080",
)
THEMES = {"light": _LIGHT, "dark": _DARK, "contrast": _CONTRAST}
TAB_TIGHTENING = 7
"""So many pixels come off each side of a page's tab where the window is narrow."""

_current = _LIGHT
_on_paper: ContextVar[Theme | None] = ContextVar("on_paper", default=None)


def theme() -> Theme:
    return _on_paper.get() or _current


def set_theme(name: str) -> None:
    global _current
    _current = THEMES[name]


@contextmanager
def paper_theme(paper: str = "") -> Iterator[None]:
    """Paint for print, or on `paper` of this colour, whatever the screen shows. Other threads do not."""
    token = _on_paper.set(replace(_LIGHT, paper=paper, card=paper) if paper else _LIGHT)
    try:
        yield
    finally:
        _on_paper.reset(token)


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def palette() -> QPalette:
    role = QPalette.ColorRole
    result = QPalette(QColor(_current.card), QColor(_current.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (_current.text, texts),
        (_current.field or _current.card, (role.Base, role.Button, role.ToolTipBase)),
        (_current.window, (role.AlternateBase,)),
        (_current.muted, (role.PlaceholderText,)),
        (_current.accent, (role.Highlight, role.Link, role.Accent)),
        (_current.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in texts:
        result.setColor(QPalette.ColorGroup.Disabled, each, faded(_current.text, 0.4))
    return result


def style_sheet(points: float, presenting: bool, scale: float = 1) -> str:
    """What the class has to read grows in a presentation even where the controls have no room to.

    `scale` is how much the type has been enlarged. The icons and the gaps between tabs keep up with it.
    """
    return _STYLE.format(
        **asdict(theme()),
        points=points,
        box=2 * (radius := round(0.65 * points)),
        round=radius + 1,
        tick=asset_path("icons", "tick.svg").as_posix(),
        icon=round(20 * scale),
        small_icon=round(16 * scale),
        tab=round(5 * scale),
        page_tab=round(12 * scale),
        tight_tab=round(12 * scale) - TAB_TIGHTENING,
        large=points * (1.6 if presenting else 1.45),
        section=points * 1.25,
        medium=points * 1.1,
        small=points * 0.85,
        spoken=points * (1.35 if presenting else 1.1),
    )


def paper_style_sheet(points: float) -> str:
    """For a widget that is printed while the window around it keeps its theme and its palette."""
    with paper_theme():
        plain = f"QWidget {{ color: {_LIGHT.text}; }} QAbstractScrollArea {{ background: white; border: 0; }}"
        return plain + style_sheet(points, False)


_STYLE = """
QWidget {{ font-size: {points}pt; }}
Panel, QFrame[role=card] {{ background: {card}; border: 1px solid {line}; border-radius: 6px; }}
QFrame[role=banner] {{ background: {hover}; border: 1px solid {accent}; border-radius: 6px; }}
QFrame[role=popover] {{ background: {card}; border: 1px solid {muted}; }}
QSplitter::handle {{ background: transparent; }}
QStatusBar::item {{ border: none; }}
QLabel[role=title] {{ font-weight: 600; }}
QLabel[role=muted] {{ color: {muted}; }}
QLabel[role=headline] {{ font-size: {large}pt; font-weight: 600; }}
QPlainTextEdit[role=reading] {{ font-size: {large}pt; }}
QPlainTextEdit[role=paragraph], QPlainTextEdit[role=section], QPlainTextEdit[role=part],
QPlainTextEdit[role=caption] {{ background: transparent; border: none; }}
QPlainTextEdit[role=section] {{ font-size: {section}pt; font-weight: 600; }}
QPlainTextEdit[role=part], QPlainTextEdit[role=caption] {{ font-weight: 600; }}
QLabel[role=note] {{ font-size: {small}pt; color: {muted}; }}
QLabel[role=lesson] {{ font-size: {spoken}pt; }}
QLabel[role=question] {{ font-size: {spoken}pt; font-weight: 600; }}
MemoryView {{ background: {card}; }}
QLabel[tone=plain] {{ color: {text}; }}
QLabel[tone=good] {{ color: {good}; }}
QLabel[tone=warning] {{ color: {warning}; }}
QLabel[tone=muted] {{ color: {muted}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 5px; padding: 4px 10px; }}
QPushButton[role=slim] {{ padding: 4px 3px; }}
QPushButton[role=menu] {{ padding-right: 20px; }}
QPushButton::menu-indicator {{ subcontrol-position: center right; right: 5px; }}
QToolButton {{ background: transparent; border: 1px solid transparent; border-radius: 5px; padding: 2px; }}
QToolButton[role=slim] {{ padding: 2px 0; margin: 0 -2px; }}
QToolButton[role=quiet] {{ padding: 4px 1px; margin: 0 -2px; }}
QToolButton {{ icon-size: {icon}px; }}
QPushButton, QToolButton[role=quiet] {{ icon-size: {small_icon}px; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton:hover, QToolButton:hover {{ background: {hover}; }}
QPushButton:checked, QToolButton:checked {{ background: {hover}; border: 1px solid {accent}; }}
QPushButton:default {{ border: 1px solid {accent}; }}
QPushButton[role=primary] {{
    background: {accent}; color: {on_accent}; border-color: {accent}; font-weight: 600;
}}
QPushButton[role=mode] {{ font-weight: 600; padding: 6px 2px; border-color: {accent}; border-radius: 2px; }}
QPushButton[role=mode]:checked {{ background: {accent}; color: {on_accent}; }}
QPushButton[role=mode]:focus {{ border: 1px dashed {text}; }}
QPushButton[role=primary]:disabled {{ background: {line}; color: {muted}; border-color: {line}; }}
QPushButton:focus, QToolButton:focus {{ border: 1px dashed {text}; }}
QTabBar::tab {{
    background: transparent; color: {muted}; border: none; border-bottom: 2px solid transparent;
    padding: 3px {tab}px;
}}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom: 2px solid {accent}; }}
QTabBar::tab:selected:focus {{ background: {hover}; }}
QTabBar[role=pages] {{ font-size: {medium}pt; font-weight: 600; }}
QTabBar[role=pages]::tab {{ padding: 5px {page_tab}px; }}
QTabBar[tight=true]::tab {{ padding: 5px {tight_tab}px; }}
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{
    width: {box}px; height: {box}px; border: 1px solid {muted}; border-radius: 3px; background: {card};
}}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
    background: {pointer}; image: url("{tick}");
}}
QRadioButton::indicator {{ border-radius: {round}px; }}
QRadioButton::indicator:checked {{
    background: qradialgradient(cx: 0.5, cy: 0.5, fx: 0.5, fy: 0.5, radius: 0.5,
        stop: 0.55 {accent}, stop: 0.7 {card});
}}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ border-color: {line}; }}
QCheckBox::indicator:checked:disabled {{ background: {muted}; }}
QSlider:horizontal {{ min-height: 18px; }}
QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {line}; }}
QSlider::sub-page:horizontal {{ border-radius: 2px; background: {accent}; }}
QSlider::handle:horizontal {{
    width: 12px; margin: -6px 0; border: 2px solid {accent}; border-radius: 8px; background: {card};
}}
QSlider::handle:horizontal:focus {{ background: {accent}; border-color: {text}; }}
QSlider::handle:horizontal:disabled {{ border-color: {line}; }}
QSlider::sub-page:horizontal:disabled {{ background: {line}; }}
QToolTip {{ background: {card}; color: {text}; border: 1px solid {line}; padding: 3px; }}
"""
