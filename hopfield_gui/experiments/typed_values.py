"""Lists of numbers as people type them: "10, 20, 35%", "0,5; 1,5", "10 to 100 by 10", "25 to 800 times 2"."""

import re
from collections.abc import Iterator, Sequence
from math import floor, isfinite, log

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import parse_number

MAX_VALUES = 1000
_NUMBER = r"[-−+]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?"
# The words of every language of the window are understood, whichever is shown.
_RANGE = re.compile(
    rf"(?:(?:from|od|от)\s*)?(?P<first>{_NUMBER})\s*"
    rf"(?:to|do|до|\.\.\.?|…|–|(?<=\d)-|-(?=\s))\s*(?P<last>{_NUMBER})"
    rf"(?:\s*(?:(?:by|step|co|z krokiem|krok|с шагом|шаг|через)"
    rf"|(?P<times>times|razy|[x×х*]))\s*(?P<step>{_NUMBER}))?"
)
_SURELY_DECIMAL = re.compile(r"[-−]?(?:\d+,\d|0,\d+)")
_ONE_COMMA = re.compile(r"[-−]?\d+,\d+")
_ALONE_DECIMAL = re.compile(r"[-−]?(?:\d+,[1-9]|0,\d*[1-9])")
_STEPS_OF_A_BARE_RANGE = 10
_SPANS_COUNTED_IN_ONES = range(3, 20)
"""Nobody means steps of 0.6 by "0 to 6", or just three values by "0 to 2"."""
_SHORTEST_RANGE = 5


def parse_numbers(text: str, *, whole: bool = False, lone_comma: bool = False) -> tuple[float, ...]:
    """A % is passed over. `whole` numbers have no decimal commas; with `lone_comma`, "0,5" alone is one."""
    text = text.lower().replace("%", " ").strip(" ,;")
    if whole or re.search(r"\d\.\d", text):
        text = text.replace(",", " ")
    ranges = list(_RANGE.finditer(text))
    plain = _RANGE.sub("\0", text).split("\0")
    several = len(re.split(r"[\s;]+", text)) > 1
    if not several:
        decimal = _ALONE_DECIMAL if lone_comma else None
    else:
        decimal = _SURELY_DECIMAL if re.search(r",\s", text) else _ONE_COMMA
    try:
        numbers = list(_listed(plain[0], decimal))
        for match, rest in zip(ranges, plain[1:], strict=True):
            numbers += [*_ranged(match, whole=whole), *_listed(rest, decimal)]
        if not all(map(isfinite, numbers)):
            raise ValueError
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise InputError("Write the values as numbers, such as 10, 20, 35 or 10 to 100 by 10.") from None
    return tuple(numbers)


def parse_levels(text: str, *, percent: bool = False) -> tuple[float, ...]:
    """Shares. With no % and nothing above 1 they are taken as they are, unless `percent` is set."""
    numbers = parse_numbers(text, lone_comma=percent)
    unit = 100 if percent or "%" in text or max(numbers, default=0) > 1 else 1
    return tuple(round(number / unit, 10) for number in numbers)


def numbers_text(numbers: Sequence[float]) -> str:
    """What `parse_numbers` reads back, with a range for each long run of even steps."""
    parts, start = [], 0
    while start < len(numbers):
        end = start + 1
        step = round(numbers[min(end, len(numbers) - 1)] - numbers[start], 10)
        while step > 0 and end < len(numbers) and round(numbers[end] - numbers[end - 1], 10) == step:
            end += 1
        first, last = _text(numbers[start]), _text(numbers[end - 1])
        if end - start < _SHORTEST_RANGE:
            parts.append(first)
            start += 1
        else:
            parts.append(tr("{first} to {last} by {step}", first=first, last=last, step=_text(step)))
            start = end
    return ", ".join(parts)


def levels_text(shares: Sequence[float]) -> str:
    return numbers_text([100 * share for share in shares])


def _text(number: float) -> str:
    return f"{round(number, 10):.10g}"


def _listed(text: str, decimal: re.Pattern[str] | None) -> Iterator[float]:
    for word in re.split(r",?[\s;]+", text.strip(" ,;")):
        pieces = [word] if decimal and decimal.fullmatch(word) else word.split(",")
        yield from map(parse_number, filter(None, pieces))


def _ranged(match: re.Match[str], *, whole: bool) -> list[float]:
    first, last = parse_number(match["first"]), parse_number(match["last"])
    span = abs(last - first)
    counted = whole or (first.is_integer() and last.is_integer() and span in _SPANS_COUNTED_IN_ONES)
    bare = 1 if counted else span / _STEPS_OF_A_BARE_RANGE or 1
    step = abs(parse_number(match["step"])) if match["step"] else bare
    if step <= bool(match["times"]) or (match["times"] and not 0 < first <= last):
        raise InputError("The range “{text}” never reaches its end.", text=match[0])
    steps = floor((log(last / first, step) if match["times"] else span / step) + 1e-9)
    if steps >= MAX_VALUES:
        raise InputError("Give from 1 to {limit} values.", limit=MAX_VALUES)
    if match["times"]:
        return [round(first * step**k, None if whole else 10) for k in range(steps + 1)]
    return [round(first + k * (step if last > first else -step), 10) for k in range(steps + 1)]
