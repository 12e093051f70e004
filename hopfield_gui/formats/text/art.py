"""Glyphs drawn in text with two marks, parted by blank lines, separators or names."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_TOTAL_PIXELS
from hopfield_gui.core.language import tr
from hopfield_gui.formats.layout import Break, Layout, commonest, is_quoted, too_many_pixels
from hopfield_gui.formats.options import AmbiguousFile, ReadChoice, ReadOptions

# Marks that stand for paper beside any mark further on, or not listed.
_LIGHTEST_FIRST = " .·⋅,'`_-–—−~:□◻⬜░○◯0oO"
_PAPER_WHEN_ALONE = ".·_-0□⬜░"
_SPACED = re.compile(r"[^\s,;](?:(?:[,;\t] ?| )[^\s,;])+[\s,;]*")
_NAMED_BITS = (
    re.compile(r"(?P<name>\w{1,8})[\s,;:=]+(?P<bits>[01]{9,})"),
    re.compile(r"(?P<bits>[01]{9,})[\s,;:=]+(?P<name>\w{1,8})"),
)
_WIDEST_ODD_ROW = 1000


@dataclass(frozen=True, eq=False)
class Art:
    """`marks` holds a character for each pixel; `layout` knows all but which of them is ink."""

    marks: NDArray[np.str_]
    pair: tuple[str, str]
    layout: Layout

    def inked(self, options: ReadOptions) -> Layout:
        return replace(self.layout, rows=self.marks == self._ink(options))

    def _ink(self, options: ReadOptions) -> str:
        if options.ink_mark in self.pair:
            return str(options.ink_mark)
        paper = next((mark for mark in _LIGHTEST_FIRST if mark in self.pair), None)
        if paper is None:
            rarest_first = sorted(self.pair, key=lambda mark: np.count_nonzero(self.marks == mark))
            raise AmbiguousFile(
                "Either “{first}” or “{second}” could be the ink.",
                [
                    ReadChoice(tr("“{mark}” is ink", mark=m), replace(options, ink_mark=m))
                    for m in rarest_first
                ],
                first=rarest_first[0],
                second=rarest_first[1],
            )
        ink = self.pair[self.pair[0] == paper]
        return paper if ink in _PAPER_WHEN_ALONE and (self.marks == ink).all() else ink


def read_art(text: str) -> Art:
    if "\ufffd" in text and len(text.encode("ascii", "ignore")) - text.count("\n") < len(text) / 10:
        # Both marks were in an old code page, and can no longer be told apart.
        raise InputError("Its marks cannot be read. Save the file as UTF-8.")
    lines = _join_cells(text.replace("\xa0", " ").replace("\ufe0f", "").removesuffix("\n").split("\n"))
    lines = _names_above(lines)
    pair = _find_marks(lines)
    if " " in pair:
        rows, breaks, width = _rows_with_spaces(lines, pair)
    else:
        rows, breaks, width = _rows_without_spaces(lines, pair)
    wordy = sum(len(text) > 2 and not is_quoted(text) and len(set(text)) > 1 for _, text in breaks)
    if not rows or wordy > len(rows) + 1:
        raise _no_patterns()
    if len(rows) * width > MAX_TOTAL_PIXELS:
        raise too_many_pixels()
    marks = np.array([row.ljust(width) for row in rows], f"U{width}").view("U1").reshape(len(rows), width)
    trimmed = " " in pair and not any(row.endswith(" ") for row in rows) and min(map(len, rows)) < width
    layout = Layout(
        marks == pair[0], breaks, drawn=set(pair) != {"0", "1"}, spaced=" " in pair, trimmed=trimmed
    )
    return Art(marks, pair, layout)


def _no_patterns() -> InputError:
    return InputError("No patterns were found: neither a table of 0/1 or ±1, nor a drawing in two marks.")


def _join_cells(lines: list[str]) -> list[str]:
    """Close up art with a mark a cell: `X . X`, or a spreadsheet's `x,,x`."""
    half = sum(len(line.strip()) for line in lines) / 2
    spaced = {line: re.sub(r"[\s,;]", "", line) for line in set(lines) if _SPACED.fullmatch(line.strip())}
    if sum(len(line) for line in lines if line in spaced) > half and any(
        len(set(marks)) == 2 for marks in spaced.values()
    ):
        return [spaced.get(line, line) for line in lines]
    for delimiter in ",;\t":
        cells = {line: line.split(delimiter) for line in set(lines) if delimiter in line}
        cells = {line: row for line, row in cells.items() if max(map(len, row)) <= 1}
        rows = [line for line in lines if line in cells]
        if sum(map(len, rows)) > half and len({len(row) for row in cells.values()}) == 1:
            return ["".join(cell or " " for cell in cells[line]) if line in cells else line for line in lines]
    return lines


def _names_above(lines: list[str]) -> list[str]:
    """Part `A 0110...` or `0110...,A`, a whole pattern a line, into a name and a row."""
    filled = [line.strip() for line in lines if line.strip()]
    for form in _NAMED_BITS:
        if all(map(form.fullmatch, filled)):
            return [
                match[part] for match in map(form.fullmatch, filled) if match for part in ("name", "bits")
            ]
    return lines


def _find_marks(lines: list[str]) -> tuple[str, str]:
    """The two marks that account for the most text."""
    weights: Counter[frozenset[str]] = Counter()
    lengths: dict[frozenset[str], set[int]] = {}
    for line, count in Counter(line.strip() for line in lines).items():
        if 0 < len(used := frozenset(line)) <= 2 and not is_quoted(line) and line != "```":
            weights[used] += len(line) * count
            lengths.setdefault(used, set()).add(len(line))
    likely = [used for used, _ in weights.most_common(8)]
    singles = [used for used in likely if len(used) == 1]
    pairs = [used for used in likely if len(used) == 2] + [used | {" "} for used in singles]
    # Stripes, or a blank glyph beside a full one, never mix their marks in a line.
    pairs += [
        one | other
        for one, other in combinations(singles, 2)
        if lengths[one] == lengths[other] and len(lengths[one]) == 1
    ]
    if not pairs:
        raise _no_patterns()
    first, second = sorted(max(pairs, key=lambda pair: sum(weights[used] for used in likely if used <= pair)))
    if not (first + second).isprintable():
        raise _no_patterns()
    return first, second


def _rows_without_spaces(lines: list[str], pair: tuple[str, str]) -> tuple[list[str], list[Break], int]:
    marks = "".join(pair)
    lines = [line.strip() for line in lines]
    width = commonest([len(line) for line in lines if line and not line.strip(marks)])
    rows: list[str] = []
    breaks = []
    for number, line in enumerate(lines, 1):
        drawn = not line.strip(marks)
        if drawn and len(line) == width:
            rows.append(line)
        elif drawn and len(line) > 1 and not (set(line) <= set("-=_") and abs(len(line) - width) > 1):
            raise InputError(
                "Line {line} has {count} marks, but others have {usual}.",
                line=number,
                count=len(line),
                usual=width,
            )
        else:
            if len(line) >= width > 2:
                _check_not_a_row(line, number, marks, width)
            breaks.append(Break(len(rows), line))
    return rows, breaks, width


def _rows_with_spaces(lines: list[str], pair: tuple[str, str]) -> tuple[list[str], list[Break], int]:
    marks = "".join(pair)
    inked = [line for line in lines if line.strip() and not line.strip(marks)]
    if not inked:
        raise _no_patterns()
    reach = max(len(line.rstrip()) for line in inked)
    parted = any(line.strip(marks) or len(line) < reach for line in lines[:-1])
    if parted and all(line.endswith(" ") for line in lines):
        lines, inked = [line[:-1] for line in lines], [line[:-1] for line in inked]
    usual = commonest([len(line) for line in inked])
    width = max(reach, usual)
    for number, line in enumerate(lines, 1):
        if line.strip(marks) and len(line.rstrip()) <= width:
            _check_not_a_row(line.strip(), number, marks.strip(), width)

    def split(blank_rows: set[int]) -> tuple[list[str], list[Break], int]:
        rows: list[str] = []
        breaks = []
        for index, line in enumerate(lines):
            if not line.strip(marks) and (line.strip() or index in blank_rows):
                rows.append(line[:width])
            else:
                breaks.append(Break(len(rows), line.strip()))
        return rows, breaks, width

    # A full line of spaces is a pixel row and an empty line is a break, unless only another view of them
    # gives glyphs of one height: editors trim the first, and spreadsheets pad the second.
    blank = {index for index, line in enumerate(lines) if not line.strip()}
    plain = split({index for index in blank if len(lines[index]) >= width})
    heights = _heights(plain)
    if len(set(heights)) == 1 and (len(heights) > 1 or heights[0] < 2 * width):
        return plain
    start = next(index for index, line in enumerate(lines) if line.strip() and not line.strip(marks))
    views = [set()] if len(heights) == 1 else [blank]
    if all(len(lines[index]) < width for index in blank):
        period = max(heights) + 1
        last = max(index for index, line in enumerate(lines) if line.strip())
        for top in (start, 0):  # The first glyph may open with blank rows.
            end = top + -(-(last + 1 - top) // period) * period
            views.append({index for index in blank if top <= index < end and (index + 1 - top) % period})
    for view in views:
        heights = _heights(other := split(view))
        if len(heights) > 1 and len(set(heights)) == 1:
            return other
    return plain


def _heights(reading: tuple[list[str], list[Break], int]) -> list[int]:
    rows, breaks, _ = reading
    return Layout(np.empty((len(rows), 0), bool), breaks).block_heights


def _check_not_a_row(line: str, number: int, marks: str, width: int) -> None:
    """A pixel row with a slip of the finger must not pass for a name."""
    strays = [mark for mark in line[:_WIDEST_ODD_ROW] if mark not in marks and mark != " "]
    drawn = sum(map(line.count, marks))
    banner = re.fullmatch(r"(\W)\1* \w+ \1+", line)
    if strays and drawn > len(strays) and len(line) <= width + 1 and not is_quoted(line) and not banner:
        raise InputError("Line {line} has a third mark, “{mark}”.", line=number, mark=_visible(strays[0]))


def _visible(mark: str) -> str:
    return mark if mark.isprintable() else ascii(mark).strip("'")
