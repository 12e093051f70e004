"""Column headings that number the pixels, such as pixel0, pixel1, ... or r1c1, r1c2, ..."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from hopfield_gui.core.errors import InputError
from hopfield_gui.formats.layout import Shape

_NUMBER = re.compile("[0-9]{1,9}")
_OWN_FORM = "r#c#"
_COLUMN_FIRST = re.compile(r"[\W_]*(x|c|col|column)[\W_]+(y|r|row)[\W_]+")
_FEWEST = 4  # Three numbers are a header of rows, columns and count.


class PixelColumns(NamedTuple):
    """`order` lists the columns in the order of their pixels. `own` is true of this program's CSV."""

    order: list[int]
    shape: Shape | None
    own: bool


def pixel_columns(cells: Sequence[str]) -> PixelColumns | None:
    """Where the pixels are, if most of these cells are headings that differ only in their numbers."""
    forms: dict[str, list[tuple[tuple[int, ...], int]]] = defaultdict(list)
    for column, cell in enumerate(cells):
        heading = "".join(cell.casefold().split())
        if numbers := tuple(map(int, _NUMBER.findall(heading))):
            forms[_NUMBER.sub("#", heading.replace("#", ""))].append((numbers, column))
    form = _OWN_FORM if _OWN_FORM in forms else max(forms, key=lambda form: len(forms[form]), default="")
    places, own = forms[form], form == _OWN_FORM
    if not own and (len(places) < _FEWEST or 2 * len(places) <= len(cells) or form.count("#") > 2):
        return None
    if _COLUMN_FIRST.fullmatch(form):
        places = [(numbers[::-1], column) for numbers, column in places]
    places.sort()
    sides = [{numbers[axis] for numbers, _ in places} for axis in range(form.count("#"))]
    spans = [max(side) - min(side) + 1 for side in sides]
    distinct = len({numbers for numbers, _ in places}) == len(places)
    order = [column for _, column in places]
    if len(sides) == 1:
        numbering = form == "#" and spans[0] == len(places) and min(sides[0]) <= 1
        named = any(map(str.isalpha, form))
        return PixelColumns(order, None, own) if distinct and (numbering or named) else None
    if distinct and spans[0] * spans[1] == len(places):
        return PixelColumns(order, (spans[0], spans[1]), own)
    if own:
        raise InputError("The headings r1c1, r1c2 and so on miss or repeat a pixel.")
    return None
