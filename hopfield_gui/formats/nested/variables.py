"""The arrays of numbers or marks among nested lists, with their names and the collections that hold them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.formats.cuts import could_be_glyph, elongation
from hopfield_gui.formats.layout import SMALLEST_PICTURE, commonest, wrong_length
from hopfield_gui.formats.nested.node import Node
from hopfield_gui.formats.text.drawing import third_mark
from hopfield_gui.formats.variable_names import fewest_values, may_name_labels

_LABEL_KEY = re.compile(r"name|label|letter|char(acter)?|digit|symbol|class|title|key|id", re.I)
_FIELD = re.compile(
    r"(pattern|pixel|bit|value|row|cell|input|output|target|point)s?|data|grid|matrix|bitmap|image|vector|state"
    r"|clean|original|noisy|cue|test",
    re.I,
)
_NUMBER_ROW = re.compile(r"[\s,;]*(?:[-+]?[01](?:[\s,;]+|$))+")
_MOST_MARKS = 3
_LONGEST_LABEL = 40


@dataclass(frozen=True, eq=False)
class Variable:
    values: NDArray[Any]
    """Floats, the characters of text art, or (as objects) words that may be labels."""
    line: int
    name: str = ""
    collection: str = ""
    one_glyph: bool = False
    """Its place or its layout shows that a matrix is a picture, and not a pattern a row."""
    loose: bool = False
    """An argument with no name, which may be anything."""
    fault: InputError | None = None
    indented: bool = False
    """Art on spaces in one string, whose edges depend on how it was typed."""
    transposed: bool = False
    """By the program. `values` are as they were typed."""
    is_class: bool = False
    """Its name is the label of all the examples that it holds."""
    in_rows: bool = False
    """Its use shows that it has a pattern a row."""
    unlisted: bool = False
    """It is missing from the program's list of its patterns."""
    packed: bool = False
    """It is typed in hexadecimal numbers."""


def variables_in(node: Node) -> list[Variable]:
    found = _inside(node)
    if node.negated:
        found = [replace(one, values=_negative(one.values)) for one in found]
    if node.transposed and len(found) == 1:
        found = [replace(found[0], transposed=not found[0].transposed)]
    if node.name and not node.children and not may_name_labels(node.name):  # Settings and remarks.
        least = SMALLEST_PICTURE if node.strings else fewest_values(node.name)
        found = [one for one in found if one.values.size >= least]
    if node.fault and node.children:  # Whatever it holds is incomplete.
        found = [replace(one, fault=one.fault or node.fault) if not one.name else one for one in found]
    if node.form == "call" and not node.added_to and not node.name:
        found = [replace(one, loose=True) for one in found]
    if len(found) == 1 and node.name and (not found[0].name or _FIELD.fullmatch(found[0].name)):
        found = [replace(found[0], name=node.name, loose=False)]
    elif node.name and node.form != "code":
        found = _in_collection(found, node.name, node.keyed)
    return [replace(one, collection=node.added_to, loose=False) for one in found] if node.added_to else found


def _negative(values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind != "f":
        return values
    return 1 - values if np.isin(values, (0, 1)).all() else -values


def aligned(variables: list[Variable]) -> list[Variable]:
    """Give drawings on spaces one width, and take away the indentation that they share."""
    drawings = [one.values for one in variables if one.indented]
    if not drawings:
        return variables
    left = min(int((values != " ").any(axis=0).argmax()) for values in drawings)
    left *= left > 1  # One column is a margin.
    widths = {len(values): values.shape[1] for values in sorted(drawings, key=lambda values: values.shape[1])}

    def fitted(values: NDArray[Any]) -> NDArray[Any]:
        return np.pad(values, ((0, 0), (0, widths[len(values)] - values.shape[1])), constant_values=" ")[
            :, left:
        ]

    return [replace(one, values=fitted(one.values)) if one.indented else one for one in variables]


def _in_collection(found: list[Variable], name: str, keyed: bool) -> list[Variable]:
    if keyed and all(_FIELD.fullmatch(one.name) for one in found):  # "A": {"clean": ..., "noisy": ...}
        return [replace(one, name=name, collection=one.name) for one in found]
    return [replace(one, collection=_joined(name, one.collection), loose=False) for one in found]


def _joined(outer: str, inner: str) -> str:
    """The sides of pairs are numbered after the list that holds them."""
    return f"{outer} {inner}" if inner.isdecimal() else inner or outer


def _inside(node: Node) -> list[Variable]:
    if node.numbers is not None:
        values = np.atleast_1d(node.numbers.squeeze())
        picture = node.form == "flowed" and values.ndim == 2
        if picture and not node.packed and not (min(values.shape) > 2 and elongation(values.shape) <= 3):
            values, picture = values.ravel(), False
        found = [Variable(values, node.line, one_glyph=picture, fault=node.fault, packed=node.packed)]
        return found * (node.numbers.ndim > 0)
    if node.strings:
        return _drawn(node.strings, node.line)
    if node.form != "code" and (words := _words(node)):
        rows = [] if any("\n" in word.strip("\n") for word in words) else _drawn(words, node.line)
        if may_name_labels(node.name) and not any(one.one_glyph for one in rows):
            return [Variable(np.array(words, object), node.line)]
        if max(map(len, words)) == 1:
            return _drawn(["".join(words)], node.line)
        if rows:
            return rows
    label = _label(node)
    found = [one for child in node.children if child is not label for one in variables_in(child)]
    if node.form != "code" and not any(one.name or one.collection for one in found):
        found = _stacked(found, node)
    elif len(found) > 2 and all(child.keyed and len(child.name) == 1 for child in node.children):
        # The keys are classes, each with a list of examples.
        found = [replace(one, name=one.name or one.collection, collection="", is_class=True) for one in found]
    if label is None or len(found) > len(node.children):
        return found
    text = label.strings[0] if label.strings else f"{label.numbers:g}"
    if len(found) == 1:
        return [replace(found[0], name=text)]
    fields = all(_FIELD.fullmatch(one.name) or one.collection.isdecimal() for one in found)
    return (
        [replace(one, name=text, collection=one.name or one.collection) for one in found] if fields else found
    )


def _words(node: Node) -> list[str]:
    """Of a list of nothing but single strings."""
    plain = all(len(child.strings) == 1 and not child.name for child in node.children)
    return [child.strings[0] for child in node.children] if plain and len(node.children) > 1 else []


def _label(node: Node) -> Node | None:
    """Of a record: the field `name`, or the one short string beside a list."""
    if node.form == "code":
        return None
    short = [
        child
        for child in node.children
        if (len(child.strings) == 1 and 0 < len(child.strings[0]) <= _LONGEST_LABEL)
        or (child.numbers is not None and not child.numbers.ndim)
    ]
    if named := [child for child in short if _LABEL_KEY.fullmatch(child.name)]:
        return min(named, key=lambda child: child.name.lower() in ("id", "key"))
    bare = [child for child in short if not child.name and child.strings]
    return bare[0] if len(bare) == 1 and 2 <= len(node.children) <= 3 else None


def _stacked(found: list[Variable], node: Node) -> list[Variable]:
    """Rows make a matrix, and pictures stay apart. Two unlike things are a pair."""
    if len(found) < 2:
        listed = node.form == "list"
        return [
            replace(one, one_glyph=one.one_glyph or (listed and could_be_glyph(one.values.shape)))
            for one in found
        ]
    sizes = [one.values.size for one in found]
    if len(found) == 2 and (sizes[0] != sizes[1] or (node.form == "tuple" and sizes[0] > 2)):
        return [replace(one, collection=str(side)) for side, one in enumerate(found, 1)]
    if any(one.values.ndim > 1 for one in found) or len({one.values.dtype for one in found}) > 1:
        return [
            replace(one, one_glyph=one.values.ndim == 2 and elongation(one.values.shape) <= 4)
            for one in found
        ]
    fault = next((one.fault for one in found if one.fault), None)
    values, usual = np.concatenate([one.values for one in found]), commonest(sizes)
    if odd := [one for one in found if one.values.size != usual]:
        fault = fault or wrong_length(odd[0].line, odd[0].values.size, usual)
    elif usual > 1:
        values = values.reshape(len(found), usual)
    return [Variable(values, node.line, fault=fault, packed=all(one.packed for one in found))]


def _drawn(strings: list[str], line: int) -> list[Variable]:
    """Quoted rows, or a string of several lines, in which blank lines may part glyphs."""
    several = len(strings) == 1 and re.search("\n|;", strings[0])
    rows = re.split("\n|;", strings[0]) if several else [row.removesuffix("\n") for row in strings]
    if several and not rows[-1].strip():
        margin = rows.pop()
        rows = [row.removeprefix(margin) for row in rows]
    if several and rows and not rows[0].strip():
        rows, line = rows[1:], line + 1
    marks = set("".join(rows))
    if (
        marks & {"0", "-"}
        and marks & {" ", ","}
        and all(_NUMBER_ROW.fullmatch(row) for row in rows if row.strip())
    ):
        cells: list[Any] = [[float(cell) for cell in re.findall("-?[01]", row)] for row in rows]
    elif not 0 < len(marks - {" "}) <= _MOST_MARKS or not "".join(marks).isprintable():
        return _spoilt_art(rows, line)
    elif (
        len(marks - {" "}) > 1
        and not _is_spoilt_on_spaces(rows)
        and not re.search(r"\S  +\S|\S\S +\S|\S +\S\S", "\n".join(rows))
        and (several or all(" " not in row or re.fullmatch(r"\S( \S)+ ?", row) for row in rows))
    ):
        cells = [list(row.replace(" ", "")) for row in rows]  # The spaces only lay out the other marks.
    else:
        width = max(map(len, rows))
        reach = width - min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
        if several and " " in marks and 2 < len(rows) <= 2.5 * max(reach, 4):
            return [Variable(np.array([list(row.ljust(width)) for row in rows]), line, indented=True)]
        cells = [list(row.ljust(width) if " " in marks and (row or not several) else row) for row in rows]
    blocks: list[list[tuple[int, Any]]] = [[]]
    for number, row in enumerate(cells, line):
        if row:
            blocks[-1].append((number, row))
        else:
            blocks.append([])
    return [_rectangle(block) for block in blocks if block]


def _is_spoilt_on_spaces(rows: list[str]) -> bool:
    """Its second mark occurs once, and without their spaces its rows are uneven."""
    bare = [row.replace(" ", "") for row in rows if row.strip()]
    return 1 in Counter("".join(bare)).values() and len(set(map(len, bare))) > 1


def _spoilt_art(rows: list[str], line: int) -> list[Variable]:
    """Rows in two marks but for a slip or two. Any other text is no variable."""
    marks = "".join(rows)
    if len(rows) < 3 or len(marks) < 2 * SMALLEST_PICTURE:
        return []
    strays = Counter(marks).most_common()[2:]
    if not 0 < sum(count for _, count in strays) <= _MOST_MARKS:
        return []
    mark = strays[0][0]
    place = next(number for number, row in enumerate(rows, line) if mark in row)
    return [Variable(np.array(list(marks)), line, fault=third_mark(place, mark))]


def _rectangle(rows: list[tuple[int, Any]]) -> Variable:
    usual = commonest([len(row) for _, row in rows])
    values = np.array([cell for _, row in rows for cell in row])
    if odd := [(line, len(row)) for line, row in rows if len(row) != usual]:
        return Variable(values, rows[0][0], fault=wrong_length(*odd[0], usual))
    shape = len(rows), usual
    picture = values.dtype.kind == "U" and could_be_glyph(shape)
    return Variable(np.atleast_1d(values.reshape(shape).squeeze()), rows[0][0], one_glyph=picture)
