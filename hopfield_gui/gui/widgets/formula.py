r"""Setting a formula, written in a little TeX, as outlines that paint alike on screen and in print.

`tex` lists the commands. Two are not TeX's: `\paren{…}` for brackets that grow, and
`\cases{value}{condition}…`. A command that is not known is shown as it is typed.
All lengths here are in ems.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPolygonF,
    QTransform,
)

from hopfield_gui.gui.widgets import tex

_FAMILIES = ["Times New Roman", "Liberation Serif", "Times", "DejaVu Serif"]
_FONT_PIXELS = 200  # large, so that no outline is fitted to a grid
_AXIS = 0.26
"""How far over the baseline a minus sign and a fraction's bar lie."""
_SCRIPT, _RULE, _THIN = 0.7, 0.05, 0.17


@dataclass
class _Box:
    """Its baseline is at y = 0, and y grows downwards. Those of letters are shared, and never changed."""

    path: QPainterPath = field(default_factory=QPainterPath)
    width: float = 0.0

    @property
    def top(self) -> float:
        return self.path.boundingRect().top()

    @property
    def bottom(self) -> float:
        return self.path.boundingRect().bottom()

    def place(self, box: "_Box", x: float, y: float = 0) -> "_Box":
        self.path.addPath(box.path.translated(x, y))
        self.width = max(self.width, x + box.width)
        return self

    def append(self, box: "_Box", gap: float = 0) -> "_Box":
        return self.place(box, self.width + gap)

    def scaled(self, scale: float) -> "_Box":
        return _Box(QTransform.fromScale(scale, scale).map(self.path), self.width * scale)


def formula_size(formula: str, em: float) -> QSizeF:
    return _outline(formula).boundingRect().size() * em


def formula_shape(formula: str, em: float) -> QPainterPath:
    """From x = 0, with its baseline at y = 0."""
    shape = QTransform.fromScale(em, em).map(_outline(formula))
    shape.setFillRule(Qt.FillRule.WindingFill)
    return shape


def paint_formula(painter: QPainter, area: QRectF, formula: str, em: float, colour: str) -> None:
    """In the middle of `area`, in type of size `em`, or smaller if that would not fit."""
    bounds = _outline(formula).boundingRect()
    em = min(em, area.width() / bounds.width(), area.height() / bounds.height())
    shape = formula_shape(formula, em)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(shape.translated(area.center() - bounds.center() * em), QColor(colour))
    painter.restore()


def is_broken(formula: str) -> bool:
    return _set(formula) is None


def _outline(formula: str) -> QPainterPath:
    """What cannot be set, such as a fraction that is half typed, is shown as it is written."""
    return (_set(formula) or _letters(formula)).path


@lru_cache(maxsize=512)
def _set(formula: str) -> _Box | None:
    tokens = deque(tex.tokens_of(formula))
    if tokens.count("{") != tokens.count("}"):
        return None
    try:
        row = _row(tokens, spaced=True)
    except (IndexError, ValueError, RecursionError):
        return None
    return None if tokens else row


def _row(tokens: deque[str], *, spaced: bool) -> _Box:
    """Up to the closing brace. A script is not `spaced`."""
    row, before = _Box(), ""
    while tokens and (token := tokens.popleft()) != "}":
        box = _with_scripts(_atom(token, tokens, spaced), tokens, limits=token in tex.WITH_LIMITS)
        around = _space_around(token, before) if spaced else 0
        row.append(box, around if before else 0)
        row.width += around + (_THIN if token == "," and spaced else 0)
        before = token
    return row


def _space_around(token: str, before: str) -> float:
    if token in tex.RELATIONS:
        return 0.28
    if token in tex.OPERATORS:
        is_sign = not before or before in (*tex.RELATIONS, *"([,", r"\{", r"\langle", r"\quad")
        return 0 if is_sign else 0.22
    is_tight = token in (*tex.ACCENTS, r"\mathbf", r"\langle", r"\rangle")
    return 0.1 if token[1:].isalpha() and not is_tight else 0


def _argument(tokens: deque[str], spaced: bool) -> _Box:
    return _atom(tokens.popleft(), tokens, spaced)


def _atom(token: str, tokens: deque[str], spaced: bool) -> _Box:
    match token:
        case "{":
            return _row(tokens, spaced=spaced)
        case r"\sqrt":
            return _root(_degree(tokens), _argument(tokens, spaced))
        case r"\mathbf":
            return _bold(_argument(tokens, spaced))
        case r"\langle" | r"\rangle":
            point, ends = (0.08, 0.3) if token == r"\langle" else (0.3, 0.08)
            return _Box(_stroke((ends, -0.74), (point, -_AXIS), (ends, 0.22)), 0.38)
        case r"\frac":
            return _fraction(_argument(tokens, spaced), _argument(tokens, spaced))
        case r"\paren":
            inside = _argument(tokens, spaced)
            return _fence("(", inside).append(inside).append(_fence(")", inside))
        case r"\cases":
            cells = []
            while tokens and tokens[0] == "{":
                cells.append(_argument(tokens, spaced))
            return _cases(cells[::2], cells[1::2])
    if token in tex.SPACES:
        return _Box(width=tex.SPACES[token])
    if token in tex.LARGE_SIGNS:
        return _on_axis(_letters(tex.LARGE_SIGNS[token]).scaled(1.55))
    if token in tex.ACCENTS:
        return _accented(token, _argument(tokens, spaced))
    if (text := tex.upright_text(token)) is not None:
        return _letters(text)
    return _letters(token, italic=token.isalpha() and (token.isascii() or token.islower()))


@lru_cache(maxsize=512)
def _letters(text: str, *, italic: bool = False) -> _Box:
    font, path = QFont(_FAMILIES, italic=italic), QPainterPath()
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(_FONT_PIXELS)
    path.addText(QPointF(), font, text)
    # An italic letter leans over its neighbours' room.
    width = max(QFontMetricsF(font).horizontalAdvance(text), path.boundingRect().right())
    box = _Box().place(_Box(path, width), max(-path.boundingRect().left() * 0.6, 0))
    return box.scaled(1 / _FONT_PIXELS)


def _with_scripts(base: _Box, tokens: deque[str], *, limits: bool) -> _Box:
    scripts = {}
    while tokens and tokens[0] in "_^":
        mark = tokens.popleft()
        scripts[mark] = _argument(tokens, False).scaled(_SCRIPT)
    if not scripts:
        return base
    below, above = scripts.get("_", _Box()), scripts.get("^", _Box())
    if limits:
        return _centred((base, 0), (below, base.bottom + 0.62), (above, base.top - 0.16))
    raised = min(-0.45 if "_" in scripts else -0.4, base.top + 0.3)
    box = _Box().place(base, 0).place(above, base.width + 0.04, raised)
    box.place(below, base.width + 0.01, 0.27 if "^" in scripts else 0.2).width += 0.06
    return box


def _centred(*parts: tuple[_Box, float]) -> _Box:
    """One over another, each with the height of its baseline."""
    stack = _Box(width=max(box.width for box, _ in parts))
    for box, baseline in parts:
        stack.place(box, (stack.width - box.width) / 2, baseline)
    return stack


def _on_axis(box: _Box) -> _Box:
    return _Box().place(box, 0, -_AXIS - (box.top + box.bottom) / 2)


def _stroke(*points: tuple[float, float]) -> QPainterPath:
    """Signs that must fit a letter, or that many fonts lack, are drawn as a line through points."""
    line, pen = QPainterPath(), QPainterPathStroker()
    line.addPolygon(QPolygonF([QPointF(*point) * _FONT_PIXELS for point in points]))
    pen.setWidth(_RULE * _FONT_PIXELS)
    return _Box(pen.createStroke(line)).scaled(1 / _FONT_PIXELS).path


def _accented(accent: str, base: _Box) -> _Box:
    left, right, y = 0.08, max(base.width, 0.4), base.top - 0.15
    middle = (left + right) / 2
    wave = [(left + (right - left) * k / 12, y - 0.045 * math.sin(k * math.pi / 6)) for k in range(13)]
    points = {
        r"\bar": [(left, y), (right, y)],
        r"\hat": [(left, y + 0.04), (middle, y - 0.1), (right, y + 0.04)],
        r"\vec": [(left, y), (right, y), (right - 0.1, y - 0.08), (right, y), (right - 0.1, y + 0.08)],
        r"\tilde": wave,
    }
    if accent in points:
        return _Box(_stroke(*points[accent]), right).place(base, 0)
    dot = _letters(".")
    return _Box().place(base, 0).place(dot, middle - dot.width / 2, y + 0.04)


def _degree(tokens: deque[str]) -> _Box:
    """Of a root, in square brackets."""
    if tokens[0] != "[":
        return _Box()
    inside = [tokens.popleft() for _ in range(tokens.index("]") + 1)]
    return _row(deque(inside[1:-1]), spaced=False).scaled(_SCRIPT)


def _root(degree: _Box, inside: _Box) -> _Box:
    top, bottom, end = inside.top - 0.15, max(inside.bottom, 0) + 0.05, inside.width + 0.68
    sign = _stroke((0.04, bottom - 0.34), (0.14, bottom - 0.4), (0.3, bottom), (0.55, top), (end, top))
    root = _Box(sign, end + _RULE).place(inside, 0.6)
    return _Box().place(degree, 0, bottom - 0.55).place(root, max(degree.width - 0.3, 0))


def _bold(box: _Box) -> _Box:
    """Printed three times side by side, which works for any sign."""
    return _Box().place(box, 0).place(box, 0.022).place(box, 0.044)


def _fraction(above: _Box, below: _Box) -> _Box:
    bar = _Box(width=max(above.width, below.width) + _THIN)
    bar.path.addRect(0, -_AXIS - _RULE / 2, bar.width, _RULE)
    return _centred((bar, 0), (above, -_AXIS - _THIN - above.bottom), (below, -_AXIS + _THIN - below.top))


def _fence(sign: str, inside: _Box) -> _Box:
    """As tall as what it encloses. It grows less in width, or it would be too heavy."""
    box = _letters(sign)
    height = 2 * max(-_AXIS - inside.top, inside.bottom + _AXIS) + 0.1
    growth = max(height / (box.bottom - box.top), 1)
    across = growth**0.3
    return _on_axis(_Box(QTransform.fromScale(across, growth).map(box.path), box.width * across))


def _cases(values: list[_Box], conditions: list[_Box]) -> _Box:
    table, widest = _Box(), max(value.width for value in values)
    for line, (value, condition) in enumerate(zip(values, conditions, strict=True)):
        table.place(value, widest - value.width, 1.35 * line).place(condition, widest + 1.2, 1.35 * line)
    table = _on_axis(table)
    return _fence("{", table).append(table, 0.1)
