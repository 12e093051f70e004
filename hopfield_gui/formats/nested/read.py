"""Whether a text keeps its patterns in nested lists, and what they are."""

import json
import re
from collections import Counter
from contextlib import suppress

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_TOTAL_PIXELS
from hopfield_gui.core.progress import Progress, between
from hopfield_gui.formats.cuts import elongation
from hopfield_gui.formats.layout import too_many_pixels
from hopfield_gui.formats.nested.brackets import Group, parse_brackets
from hopfield_gui.formats.nested.joining import art_marks, fewest_pixels, join
from hopfield_gui.formats.nested.literals import json_literals, literals
from hopfield_gui.formats.nested.typos import Typos, check_long_quotes
from hopfield_gui.formats.nested.uses import as_used
from hopfield_gui.formats.nested.variables import aligned, variables_in
from hopfield_gui.formats.sets import OneSet
from hopfield_gui.formats.stated_sizes import side_settings, sizes_in

MAX_LISTS = 1_000_000

_SAMPLE = 100_000
_SIZES_TRIED = 20
_LIST_OR_QUOTED_ROW = re.compile(
    r"""[\[\]{})]|[=:] *\\?\s*r?["'`]|^ *["'](?!-?[0-9][.,])[^"'\n]{3,}["'],? *$""", re.M
)
_ROW_IN_BRACKETS = re.compile(r"^[^=:(\[\]{}\n]{0,20}[\[{][^\[\]{}\n;\"']*[\]}][^\[\]{}\n]{0,20}$", re.M)
_MANY_ROWS = 8
_BRACKET = re.compile(r"[\[\]{}]")
_HOLDS_ROWS = re.compile(r"[=(]|[\[{][^\[\]{}]*+[\[{]")
_DRAWN_LINES = re.compile(r"(?:^[#.*XxOo@+01_ -]++\n){3,}+", re.M)
_ROW_OF_A_FLAT_LIST = re.compile(r"[0-9], *-?[0-9.]+, *\n")
_CONSTANT = re.compile(r"(?:#define +(\w++) +\(?|\b(\w++) *= *)([-+]?[01])\b(?![.\w]| *[-+*/]|, *-?[0-9])")
_GRID = re.compile(
    r"""(?:shape|(?<!fig)size|dims?)["']? *[:=]?\s*[(\[]+\s*(?:-1, *)?([0-9]{1,4}),\s*([0-9]{1,4})\s*[)\]]""",
    re.I,
)
_ASSIGNED_LIST = re.compile(r"[\w\]] *= *(?:[\w.]{1,20}\()?[\[{]")
_COMMA_INITIALISER = re.compile(r"<<((?:\s*+[-+]?[0-9.]++\s*+,)++\s*+[-+]?[0-9.]++)(?=\s*;)")  # Eigen's.
_FENCE = re.compile(r"^```\w*$", re.M)


def read_nested(text: str, progress: Progress) -> dict[str, OneSet]:
    """The sets by name, or none if this is a table, text art, or anything else."""
    ends = text if len(text) <= 2 * _SAMPLE else f"{text[:_SAMPLE]}\n{text[-_SAMPLE:]}"
    if not _LIST_OR_QUOTED_ROW.search(text[-_SAMPLE:]) or _is_table_in_brackets(text):
        return {}
    if text.count(",") > 1.1 * MAX_TOTAL_PIXELS or len(text) > 8 * MAX_TOTAL_PIXELS:
        raise too_many_pixels(MAX_TOTAL_PIXELS)
    if sum(map(text.count, "[{(")) + text.count('"') // 2 > MAX_LISTS:
        raise InputError("The file has more than the limit of {limit} lists and strings.", limit=MAX_LISTS)
    if text.lstrip().startswith(("[", "{")):
        # JSON keeps neither the lines of a flat list nor the place of a fault. The parser below does.
        with suppress(ValueError):
            if '"cell_type"' in ends:
                return read_nested(_notebook_code(text), progress)
            if not _ROW_OF_A_FLAT_LIST.search(ends):
                variables = variables_in(json_literals(text))
                if sets := join(aligned(variables), _titles(ends)):
                    return sets
    code = _COMMA_INITIALISER.sub(r"= {\1}", _FENCE.sub("", text))
    check_long_quotes(code)
    root = parse_brackets(code, between(progress, 0, 0.5))
    if _outside_lists(root) + sum(
        len("".join(lines[0].split())) for lines in _DRAWN_LINES.finditer(text)
    ) > _in_lists(root):
        return {}
    variables = aligned(as_used(variables_in(literals(root, _constants(ends))), root, ends))
    typos = Typos(code, art_marks(variables), fewest_pixels(variables))
    typos.check_pairs(root)  # A missing bracket is the true cause of whatever else is wrong.
    sets = join(variables, _titles(ends))
    typos.check_lists(root)
    if not sets and _ASSIGNED_LIST.search(ends):  # Cut into lines, code could pass for a table or a drawing.
        raise InputError("No patterns were found: no list holds only 0/1 or ±1, or rows in two marks.")
    return sets


def _is_table_in_brackets(text: str) -> bool:
    """Each row has brackets, but nothing holds the rows together."""
    rest, count = _ROW_IN_BRACKETS.subn("", text)
    # The table's reader names the line on which one of many rows is broken.
    if count > _MANY_ROWS and len(_BRACKET.findall(rest)) <= 4 and not _HOLDS_ROWS.search(text):
        return True
    return count > 1 and not (_BRACKET.search(rest) or re.search(r"= *[\w.]*\(", rest))


def _outside_lists(root: Group) -> int:
    return sum(len(item.text) for item in root.items if item.kind == "numbers" and len(item.text) > 4)


def _in_lists(group: Group) -> int:
    kinds = ("numbers", "string", "word") if group.text else ("string",)
    return sum(
        _in_lists(item) if isinstance(item, Group) else len(item.text) * (item.kind in kinds)
        for item in group.items
    )


def _notebook_code(text: str) -> str:
    try:
        return "\n".join(
            "".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"
        )
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError from error


def _constants(text: str) -> dict[str, int]:
    pairs = {(macro or name, int(value)) for macro, name, value in _CONSTANT.findall(text)}
    counts = Counter(name for name, _ in pairs)
    return {name: value for name, value in pairs if counts[name] == 1}


def _titles(text: str) -> list[str]:
    """Whatever in the text may state a size."""
    grids = [(int(height), int(width)) for height, width in _GRID.findall(text)]
    sizes = list(dict.fromkeys([*grids, *sizes_in(text)]))[:_SIZES_TRIED]
    return [
        f"{width}x{height}" for height, width in sizes if elongation((height, width)) <= 3
    ] + side_settings(text)[:_SIZES_TRIED]
