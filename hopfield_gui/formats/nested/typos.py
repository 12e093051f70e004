"""Slips that break a list of pixels apart, so that a glyph would be passed over as if it were code.

A program's other lists must do no harm, so a fault counts only where pixels stand right beside it.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from hopfield_gui.core.errors import InputError
from hopfield_gui.formats.layout import in_array
from hopfield_gui.formats.nested.brackets import LINE_ENDS, NUMBER, Group, Token, never_closed
from hopfield_gui.formats.nested.node import unquoted
from hopfield_gui.formats.nested.number_lists import not_a_pixel, number_value

_GAPS = ("comma", "semicolon", *LINE_ENDS)
_NAMING = ("assign", "colon")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_ART_IN_LONG_QUOTES = re.compile(r"""= *("{3}|'{3})\\?\n(?:[#.*XxOo@+01_ -]++\n){3}""")
_SHORTEST_ROW = 3  # Two numbers may be an interval, as in [0, 1).
_MOST_STRAYS = 2  # As many tokens as one wrong key makes.
_WIDEST_GAP = 12  # Commas and line ends between two rows.
_SAMPLE = 100_000
_NAMES_AS_PIXELS = re.compile(r"\b([A-Za-z_]\w*+),\s*+(?:\1,\s*+){0,9}+(\w++),\s*+(?:(?:\1|\2),\s*+){7}")
_PIXEL = re.compile(r"(?<![\w.])[-+]?[01](?![\w.])")
_QUOTE = re.compile(r""""|(?<![^\W\d])'|'(?![^\W\d])""")  # But no apostrophe.
_QUOTED_ROWS = re.compile(r"""\s*+(?!#|//).*?(["'])[^\w"']{1,99}+\1, ?\1#""")
_TWO_DIGITS = re.compile("[01][01]")
_CELL = re.compile(r"[^\s,;]+")

Item = Token | Group


def check_long_quotes(text: str) -> None:
    """With one of them broken, the drawings fall out of their strings and the code falls in."""
    if (art := _ART_IN_LONG_QUOTES.search(text)) and text.count(quotes := art[1]) % 2:
        broken = re.search(f"(?<!{quotes[0]}){quotes[0]}{{1,2}}(?!{quotes[0]})[^\n]?$", text, re.M)
        raise _unpaired(text.count("\n", 0, broken.start() if broken else text.rindex(quotes)) + 1, quotes)


class Typos:
    def __init__(self, text: str, marks: set[str], least: float) -> None:
        """`marks` draw the text's art, if it has any, and a spoilt glyph has at `least` so many pixels."""
        self.lines = text.split("\n")
        self.symbols = {name for pair in _NAMES_AS_PIXELS.findall(text, 0, _SAMPLE) for name in pair}
        self.marks, self.least = marks, max(least, _SHORTEST_ROW)

    def check_pairs(self, root: Group) -> None:
        """Refuse a bracket or a quotation mark with no partner."""
        _check(root, "", self._in_pair)
        # Once it is outside its quotes, a # of the art starts a comment, which hides the rest of the line.
        for number, line in enumerate(self.lines if "#" in self.marks else (), 1):
            quotes = _QUOTE.findall(line) if _QUOTED_ROWS.match(line) else []
            for quote in dict.fromkeys(quotes):
                if quotes.count(quote) % 2:
                    raise _unpaired(number, quote)

    def check_lists(self, root: Group) -> None:
        """Refuse pixels that lie loose among rows or statements, and a stray sign among pixels."""
        _check(root, "", self._in_list)

    def _in_pair(self, items: Sequence[Item], at: int) -> InputError | None:
        item = items[at]
        if isinstance(item, Group):
            if not item.closed and self._opens_pixels(item, _before(items, at)):
                return never_closed(item)
            last = item.items[-1] if item.closed and item.items else None
            if isinstance(last, Group) and not last.closed and self._run([item], -1) >= self.least:
                return _unpaired(next(_tokens([item], -1)).line, _CLOSERS[item.text])
        elif item.kind == "close":
            numbers_a_task = item.text == ")" and items[at - 1].text == "1"
            if not numbers_a_task and self._run(_before(items, at), -1) >= _SHORTEST_ROW:
                return _unpaired(item.line, item.text)
        elif item.kind == "sign" and (item.text == '"' or items[at - 1].kind in (*_GAPS, "string")):
            # Quotes pair off from the left, so the odd one may be far along the line from the slip.
            line = self.lines[item.line - 1]
            pixels = len(_PIXEL.findall(line)) + sum(map(line.count, self.marks - {" "}))
            if pixels + self._run(_after(items, at)) >= self.least:
                return _unpaired(item.line, item.text)
        return None

    def _opens_pixels(self, group: Group, before: Iterable[Item]) -> bool:
        labelled = bool(group.items) and group.items[0].kind == "string"
        inside = max(self._run(group.items), self._run(group.items[labelled:]))
        return inside + self._run(before, -1) >= _SHORTEST_ROW

    def _in_list(self, items: Sequence[Item], at: int) -> InputError | None:
        item = items[at]
        if not isinstance(item, Group):
            cells = _CELL.findall(unquoted(item.text)) if item.kind == "string" else []
            odd = [cell for cell in cells if not _PIXEL.fullmatch(cell)]
            spoilt = len(odd) == 1 and len(cells) > max(self.least, 2 * _SHORTEST_ROW)
            return not_a_pixel(item.line, odd[0]) if spoilt else None
        inner = [each for each in item.items if each.kind not in _GAPS]
        has_rows = any(isinstance(each, Group) and self._run(each.items) >= _SHORTEST_ROW for each in inner)
        if not has_rows and not any(each.kind in _NAMING for each in inner):
            return self._in_row(inner, items, at)
        # Braces that open with a row and go on with statements were closed by those of a block.
        in_braces = item.text == inner[0].text == "{" and self._run(inner[:1]) >= _SHORTEST_ROW
        if in_braces and any(each.kind == "semicolon" for each in item.items):
            return never_closed(item)
        for are_numbers, (*loose,) in groupby(inner, lambda each: each.kind == "numbers"):
            if are_numbers and self._run(loose) >= (_SHORTEST_ROW if has_rows else self.least):
                return InputError(
                    "Line {line} has pixels outside a list. A bracket may be missing.", line=loose[0].line
                )
        return None

    def _in_row(self, row: Sequence[Item], items: Sequence[Item], at: int) -> InputError | None:
        """It is taken for pixels if it is as long as a glyph, or as the row beside it."""
        # Other numbers are weighed with their variable, and a string at an end is a label.
        places = [
            place
            for place, each in enumerate(row)
            if not (self._pixels(each) or each.text == "+" or each.kind == "numbers")
            and not (each.kind == "string" and place in (0, len(row) - 1))
        ]
        is_call = items[at].text == "(" and items[at - 1].kind == "word"
        if not places or places[-1] - places[0] >= _MOST_STRAYS or is_call:
            return None
        own = sum(map(self._pixels, row))
        sides = (_before(items, at), _after(items, at))
        beside = (next((each for each in side if each.kind not in _GAPS), None) for side in sides)
        widths = (sum(map(self._pixels, each.items)) for each in beside if isinstance(each, Group))
        if any(_SHORTEST_ROW <= width <= own + 1 for width in widths):
            own += self._run(_before(items, at), -1) + self._run(_after(items, at))
        stray = "".join(row[place].text for place in places)
        return not_a_pixel(row[places[0]].line, stray) if own >= self.least else None

    def _run(self, items: Iterable[Item], step: int = 1) -> int:
        """How many pixels follow one another, up to a glyph's worth, through brackets and one stray token."""
        count = strays = gap = 0
        for token in _tokens(items, step):
            if token.kind in (*_GAPS, "close"):
                if (gap := gap + 1) > _WIDEST_GAP:
                    break
                continue
            count += (pixels := self._pixels(token))
            strays, gap = strays + (not pixels), 0
            if not 0 < count < self.least or strays > 1:
                break
        return count

    def _pixels(self, item: Item) -> int:
        if item.kind == "numbers":
            if not item.text.strip("01-, ") and not _TWO_DIGITS.search(item.text):  # The usual row, quickly.
                return item.text.count("0") + item.text.count("1")
            cells = NUMBER.findall(item.text)
            bits = sum(len(cell) - 2 for cell in cells if cell.startswith("0b"))
            count = bits + sum(number_value(cell) in (-1, 0, 1) for cell in cells)
            return count * (2 * count > len(cells))
        if item.kind == "string":
            text = unquoted(item.text).replace("\n", "")
            return len(text) if set(text) <= self.marks else text in ("-1", "0", "1")
        return item.text in self.symbols


def _check(group: Group, name: str, fault_at: Callable[[Sequence[Item], int], InputError | None]) -> None:
    """At each group, quote and stray bracket, inner ones first. `name` is the one that was last given."""
    items, outer = group.items, name
    for at, item in enumerate(items):
        if item.kind in _NAMING:
            names = [each for each in items[max(at - 3, 0) : at] if each.text != "["]
            name = names[-1].text.strip("\"'") if names and names[-1].kind in ("word", "string") else outer
        elif item.kind == "word" and items[at - 1].kind == "newline":
            name = outer
        elif isinstance(item, Group):
            _check(item, name, fault_at)
        if (item.kind in ("group", "close", "string") or item.text in "\"'") and (
            fault := fault_at(items, at)
        ):
            raise in_array(name, fault)


def _tokens(items: Iterable[Item], step: int) -> Iterator[Token]:
    for item in items:
        if isinstance(item, Group):
            yield from _tokens(item.items if step > 0 else reversed(item.items), step)
        else:
            yield item


def _before(items: Sequence[Item], at: int) -> Iterator[Item]:
    return map(items.__getitem__, range(at - 1, -1, -1))


def _after(items: Sequence[Item], at: int) -> Iterator[Item]:
    return map(items.__getitem__, range(at + 1, len(items)))


def _unpaired(line: int, sign: str) -> InputError:
    return InputError("The {sign} on line {line} has no partner.", sign=sign, line=line)
