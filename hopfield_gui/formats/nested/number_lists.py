"""A pair of brackets that holds only numbers, and the rows in which they are typed."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.formats.layout import SMALLEST_PICTURE, commonest, wrong_length
from hopfield_gui.formats.nested.brackets import LINE_ENDS, NUMBER, Group, Token
from hopfield_gui.formats.nested.node import Node, unquoted

_BITS = re.compile(r"(?:0b)?([01]{3,})")
_HEXADECIMAL = re.compile(r"0x[0-9a-f]{1,8}", re.I)
_QUOTED_DIGIT = re.compile(r"""["'][-+]?[0-9](\.0)?["']""")
_FEWEST_BINARY_ROWS = 4  # So many are a glyph even if one is mistyped.

Line = tuple[int, list[str]]
"""Its number and its cells."""


def number_list(group: Group, constants: Mapping[str, int]) -> Node | None:
    """None unless most cells are numbers, or names that stand for pixels."""
    if any(item.kind in ("assign", "colon") or _may_hold_pixels(item) for item in group.items):
        return None
    if all(item.kind in ("group", "comma", *LINE_ENDS) for item in group.items):
        return None  # A column, as in [[1], [-1], [1]].
    rows, words = _cells(group)
    lines = [line for row in rows for line in row]
    cells = [cell for _, line in lines for cell in line]
    symbols = len(set(words)) <= 2 < len(cells)
    known = constants if symbols else {}
    letters = (
        symbols and len(words) >= len(cells) - (len(cells) >= SMALLEST_PICTURE) and max(map(len, words)) == 1
    )
    if letters and not set(words) <= set(known):  # Names such as X and _ draw the glyph.
        return Node(group.line, strings=["".join(line) for _, line in lines])
    if not cells or 3 * sum(word not in known for word in words) > len(cells):
        return None
    at_an_end = words in ([cells[0]], [cells[-1]]) and len(cells) > SMALLEST_PICTURE
    if at_an_end and words[0][0] in "\"'":  # A label beside its pixels.
        rest = replace(group, items=[item for item in group.items if item.text != words[0]])
        label, pixels = Node(group.line, strings=[unquoted(words[0])]), number_list(rest, constants)
        return pixels and Node(group.line, children=[label, pixels])
    binary = sum(cell.startswith("0b") for cell in cells) >= _FEWEST_BINARY_ROWS
    if binary or (all(map(_BITS.fullmatch, cells)) and len(set(map(len, cells))) == 1):
        return Node(group.line, strings=[cell.replace("0b", "") for cell in cells])
    meanings = {cell: known[cell] if cell in known else number_value(cell) for cell in set(cells)}
    packed = all(map(_HEXADECIMAL.fullmatch, meanings))
    values = [int(cell, 16) if packed else meanings[cell] for cell in cells]
    node = Node(group.line, numbers=np.array(values, float), packed=packed)
    if strays := {cell for cell, value in meanings.items() if value not in (-1, 0, 1)}:
        node.fault = not_a_pixel(*next((line, cell) for line, row in lines for cell in row if cell in strays))
    flowed = any(
        after.kind == "continuation" or (before.kind, after.kind) == ("comma", "newline")
        for before, after in pairwise(group.items)
    )
    _give_rows(node, rows, flowed)
    return node


def _may_hold_pixels(item: Token | Group) -> bool:
    """Any inner brackets but those of an index, such as `x[0]`."""
    if not isinstance(item, Group):
        return False
    return len(item.items) > 1 or any(
        inner.kind not in ("word", "numbers") or len(inner.text) > 2 for inner in item.items
    )


def _cells(group: Group) -> tuple[list[list[Line]], list[str]]:
    """The lines of each row between semicolons, and those cells that are no numbers."""
    rows: list[list[Line]] = [[]]
    words = []
    for item in group.items:
        if item.kind == "semicolon":
            rows.append([])
        elif item.kind not in ("comma", *LINE_ENDS):
            if item.kind == "numbers" or _QUOTED_DIGIT.fullmatch(item.text):
                cells = NUMBER.findall(item.text)
            else:
                words += (cells := [item.text])
            if not rows[-1] or rows[-1][-1][0] != item.line:
                rows[-1].append((item.line, []))
            rows[-1][-1][1].extend(cells)
    return [row for row in rows if row], words


def _give_rows(node: Node, rows: list[list[Line]], flowed: bool) -> None:
    """Semicolons part the rows, or else line ends do. `flowed` lines end in a comma or go on with dots."""
    assert node.numbers is not None
    lines = [(line, len(cells)) for row in rows for line, cells in row]
    widths = {width for _, width in lines}
    if len(rows) > 1:
        lengths = [(row[0][0], sum(len(cells) for _, cells in row)) for row in rows]
        if len({length for _, length in lengths}) == 1:
            # Each row may be a glyph, typed over several lines.
            lines_each = len(lines) // len(rows) if len(widths) == 1 and len(rows[0]) > 2 else 1
            node.numbers = node.numbers.reshape(len(rows), lines_each, -1).squeeze()
            return
        lines = lines if len(widths) == 1 else lengths
    if len(lines) > 1 and len(widths) == 1:
        # Blank lines or comments may part the lines into glyphs of one height.
        starts = [k for k, (line, _) in enumerate(lines) if not k or line > lines[k - 1][0] + 1]
        height = len(lines) // len(starts)
        blocks = len(starts) if height > 2 and starts == list(range(0, len(lines), height)) else 1
        node.numbers = node.numbers.reshape(blocks, len(lines) // blocks, -1).squeeze()
        node.form = "flowed" if flowed else "list"
    elif len(rows) > 1:
        usual = commonest([length for _, length in lines])
        node.fault = wrong_length(*next(line for line in lines if line[1] != usual), usual)


def number_value(cell: str) -> float:
    word = cell.lower().replace("−", "-").replace("–", "-").replace(" ", "")
    with suppress(ValueError):
        return float({"true": "1", "false": "0"}.get(word, word).rstrip("fdlu"))
    return math.nan


def not_a_pixel(line: int, cell: str) -> InputError:
    if cell.lower().startswith("0x"):
        return InputError(
            "Line {line} packs several pixels into “{value}”. Write each pixel as 0 or 1.",
            line=line,
            value=cell,
        )
    return InputError(
        "Line {line} holds “{value}”; pixels are 0 and 1, or -1 and +1.",
        line=line,
        value=cell.strip("\"'")[:20],
    )
