"""Which variables hold patterns, and which of those belong in one set."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from string import digits
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import size_text
from hopfield_gui.formats.arrays.files import MAX_ARRAYS, too_many_arrays
from hopfield_gui.formats.collection.roles import Role, hints_of
from hopfield_gui.formats.cuts import could_be_glyph, elongation
from hopfield_gui.formats.layout import (
    SMALLEST_GREY_PICTURE,
    SMALLEST_PICTURE,
    Layout,
    Shape,
    as_marks,
    class_labels,
    commonest,
    in_array,
    is_weight_matrix,
)
from hopfield_gui.formats.nested.bitmap_fonts import font_glyphs
from hopfield_gui.formats.nested.variables import Variable
from hopfield_gui.formats.sets import OneSet
from hopfield_gui.formats.stated_sizes import sizes_in
from hopfield_gui.formats.text.art import LIGHTEST_FIRST, art_of
from hopfield_gui.formats.text.levels import LevelTable
from hopfield_gui.formats.variable_names import (
    fewest_values,
    joint_name,
    may_name_labels,
    names_labels,
    names_several,
    names_weights,
)

_NEARLY = 0.7
"""One slip leaves more than this share of a glyph's pixels as they were."""


class _Patterns(NamedTuple):
    """A variable with a pattern in each of its `rows`, or, if `unsure`, with the rows as they were typed."""

    source: Variable
    rows: NDArray[Any]
    shape: Shape | None
    unsure: bool = False


def join(variables: list[Variable], titles: Sequence[str]) -> dict[str, OneSet]:
    """The sets by name. `titles` may state the size of flat patterns."""
    sound = _sound(variables) or font_glyphs(variables)
    usual_marks = art_marks(sound)
    shapes = Counter(one.values.shape for one in sound)
    found = [_patterns(one, shapes) for one in sound]
    grids = {math.prod(one.shape): one.shape for one in reversed(found) if one.shape}
    groups: dict[tuple[Any, ...], list[_Patterns]] = defaultdict(list)
    for one, hint in zip(found, hints_of([one.name for one in sound]), strict=True):
        source = one.source
        shape = one.shape or (None if one.unsure else grids.get(one.rows.shape[1]))
        home = source.collection or (source.name if len(one.rows) > 1 and not source.is_class else "")
        unknown = not home and _has_unknown(source.values, usual_marks)
        key = (
            home,
            _sort_of(source),
            one.rows.shape[1],
            shape,
            unknown,
            one.unsure and id(one),
            source.unlisted,
            not home and hint.role == Role.LEAVE_OUT,
        )
        groups[key].append(one._replace(shape=shape))
    if len(groups) > MAX_ARRAYS:
        raise too_many_arrays()
    _check_series(found)
    kept = _without_trifles(groups)
    others = [one for one in variables if not (sound if one.packed else _sort_of(one))]
    _check_spoilt(others, list(kept.values()), usual_marks)
    sets: dict[str, OneSet] = {}
    for (home, sort, size, shape, *_), members in kept.items():
        labels = _labels(members, home, variables)
        names = [one.source.name for one in members if one.source.name]
        name = home or joint_name(names) or size_text(shape or (size,))
        if not (len(members) == 1 and may_name_labels(name) and _labels_others(members[0], kept)):
            sets[name if name not in sets else f"{name} ({len(sets) + 1})"] = _set(
                members, sort, labels, titles
            )
    return sets


def fewest_pixels(variables: list[Variable]) -> float:
    """With fewer than so many, a list is too short to be a spoilt one of the patterns among these."""
    sound = _sound(variables)
    shapes = Counter(one.values.shape for one in sound)
    sizes = [_patterns(one, shapes).rows.shape[1] for one in sound]
    return _NEARLY * min([size for size in sizes if size >= SMALLEST_PICTURE] or sizes or [0])


def art_marks(variables: list[Variable]) -> set[str]:
    """The two in which most of the art is drawn."""
    drawn = (one for one in variables if one.values.dtype.kind == "U" and _sort_of(one))
    marks = Counter(mark for one in drawn for mark in set(one.values.flat))
    return {mark for mark, _ in marks.most_common(2)}


def _sound(variables: list[Variable]) -> list[Variable]:
    return [one for one in variables if not one.packed and _sort_of(one)]


def _sort_of(variable: Variable) -> str:
    """It is "ink", "art" or "grey", or empty if these are no patterns."""
    values, name = variable.values, variable.name
    if values.dtype == object or values.size < fewest_values(name) or names_labels(name):
        return ""
    if values.dtype.kind == "U":
        marks = set(values.flat)
        flat = values.ndim == 1 and (len(marks) != 2 or not variable.name or " " in marks)
        drawn = values.size >= SMALLEST_PICTURE and len(marks) <= 3 and not flat
        plain = not marks.isdisjoint(LIGHTEST_FIRST) or len(marks) == 1 or variable.one_glyph
        return "art" if drawn and plain and not variable.fault else ""
    if is_weight_matrix(values) or (len(name) > 1 and names_weights(name)):
        return ""
    strays = values.size - np.count_nonzero((values == 0) | (abs(values) == 1))
    if not strays:
        steps = values.shape[-1] == 2 and _has_unknown(values, set())  # Such as (0, 1), (-1, 0), ...
        return "" if variable.fault or steps or (variable.loose and values.size < SMALLEST_PICTURE) else "ink"
    shaded = 4 * strays > np.count_nonzero(values == 1) and 0 <= values.min() <= values.max() <= 255
    return "grey" if shaded and values.size >= SMALLEST_GREY_PICTURE else ""


def _has_unknown(values: NDArray[Any], usual_marks: set[str]) -> bool:
    if values.dtype.kind == "U":
        return not set(values.flat) <= usual_marks
    return bool((values == 0).any() and (values == -1).any())


def _patterns(variable: Variable, shapes: Counter[tuple[int, ...]]) -> _Patterns:
    """Whether a matrix is a picture or has a pattern a row is seen from its name and the other variables."""
    values = variable.values
    if values.ndim == 1:
        return _Patterns(variable, values[None], None)
    if variable.in_rows:
        return _Patterns(variable, values, None)
    height, width = shape = values.shape[-2], values.shape[-1]
    if values.ndim > 2:
        pictures = elongation(shape) <= 4
        return _Patterns(
            variable, values.reshape(-1, width * (height if pictures else 1)), shape if pictures else None
        )
    # Vectors of its width are its cues, and as many vectors as it has rows are their partners.
    narrow = any(
        not _is_glyph_shaped(other) and (other[-1] == width or (other[:-1] == (height,) and width < 5))
        for other in shapes
        if len(other) < 3
    )
    in_rows = narrow or names_several(variable.name) or not _is_glyph_shaped(shape)

    # A long row may itself be a glyph, as in a table of 26 letters of 25 pixels.
    alone = min(shape) >= 5 and width < 16
    like_others = (values.size,) in shapes or (shapes[shape] > 1 and not names_several(variable.name))
    if variable.one_glyph or (_is_glyph_shaped(shape) and like_others) or (alone and not in_rows):
        return _Patterns(variable, values.reshape(1, -1), shape)
    return _Patterns(
        variable, values, None, unsure=not in_rows or ((width,) not in shapes and height > 2 * width)
    )


def _is_glyph_shaped(shape: tuple[int, ...]) -> bool:
    """Three or four rows that are longer than that are a textbook's vectors."""
    return could_be_glyph(shape) and shape[0] >= min(5, shape[1])


def _without_trifles(
    groups: dict[tuple[Any, ...], list[_Patterns]],
) -> dict[tuple[Any, ...], list[_Patterns]]:
    """A program has other lists too: directions, colours, blank grids, results."""
    large = {_count(members) for key, members in groups.items() if key[1] != "grey" and _is_large(members)}

    def wanted(sort: str, members: list[_Patterns]) -> bool:
        if len(np.unique(np.concatenate([one.rows[:50].ravel() for one in members[:50]]))) == 1:
            given = hints_of([members[0].source.collection, ""])[0].role == Role.CUE  # To a recall.
            return sort == "ink" and (len(groups) == 1 if _is_large(members) else given)
        if sort == "grey":
            return not large or bool(members[0].shape) or _count(members) > 1
        source = members[0].source
        partners = _count(members) in large - {1}  # In a BAM.
        return not large or _is_large(members) or partners or names_several(source.collection or source.name)

    return {key: members for key, members in groups.items() if wanted(key[1], members)}


def _count(members: list[_Patterns]) -> int:
    return sum(len(one.rows) for one in members)


def _is_large(members: list[_Patterns]) -> bool:
    first = members[0]
    return (first.rows.size if first.unsure else first.rows.shape[1]) >= SMALLEST_PICTURE


def _check_spoilt(others: list[Variable], sets: list[list[_Patterns]], marks: set[str]) -> None:
    """A glyph with a slip of the finger must not be passed over, or pass for a set of its own."""
    sizes = Counter(one.rows.shape[1] for members in sets for one in members for _ in one.rows[:3])
    large = [size for size in sizes if size >= SMALLEST_PICTURE]
    least = min(max(_NEARLY * min(sizes), SMALLEST_PICTURE), _NEARLY * min(large)) if large else 4
    for one in others:
        values, name = one.values, one.name
        if not one.fault or values.size < least or may_name_labels(name) or is_weight_matrix(values):
            continue
        if values.dtype.kind == "U":
            nearly = values.size >= 2 * SMALLEST_PICTURE and len(set(values.flat)) == 2
            nearly |= np.isin(values, list(marks)).mean() > _NEARLY
        else:
            share = np.isin(values, (-1, 0, 1)).mean()
            nearly = share > _NEARLY or (not sets and (one.packed or np.isnan(values).mean() > _NEARLY))
        if nearly and not (len(name) > 1 and names_weights(name)):
            raise in_array(name or one.collection, one.fault)
    for members in sets:
        source, size = members[0].source, members[0].rows.shape[1]
        near = [other for other in sizes if 0 < abs(other - size) <= 2 and sizes[other] > sizes[size]]
        if near and _count(members) == 1 and size >= 2 * SMALLEST_PICTURE:
            raise _odd_length(source, size, near[0])


def _check_series(found: list[_Patterns]) -> None:
    """Among x1, x2 and x3, however short, the only one with a value more or less has a slip."""
    series = defaultdict(list)
    for source, *_ in found:
        if (stem := source.name.rstrip(digits)) not in ("", source.name):
            series[stem, source.collection].append(source)
    for members in series.values():
        sizes = [one.values.size for one in members]
        usual = commonest(sizes)
        odd = [one for one in members if one.values.size != usual]
        distinct = len({one.name for one in members}) == len(members)
        if distinct and len(odd) == 1 and abs(odd[0].values.size - usual) == 1:
            raise _odd_length(odd[0], odd[0].values.size, usual)


def _odd_length(source: Variable, count: int, usual: int) -> InputError:
    cause = InputError(
        "The list on line {line} has {count} values, but others have {usual}.",
        line=source.line,
        count=count,
        usual=usual,
    )
    return in_array(source.name, cause)


def _labels(members: list[_Patterns], home: str, variables: list[Variable]) -> list[str]:
    """The members' names, or else a list of labels. A name that is used again is numbered."""
    if len(members) == 1 and members[0].unsure:
        return [members[0].source.name] * bool(members[0].source.name)
    names = [one.source.name if one.source.name != home else "" for one in members for _ in one.rows]
    if any(names) and (len(set(names)) > 1 or len(names) == 1):
        counts, seen, labels = Counter(names), Counter[str](), []
        for number, name in enumerate(names, 1):
            seen[name] += 1
            again = len(name) > 1 and counts[name] > 1 and not name.isdecimal() and not home
            labels.append(f"{name} {seen[name]}" if again else name or str(number))
        return labels
    lists = [one for one in variables if may_name_labels(one.name) and one is not members[0].source]
    lists.sort(key=lambda one: ("test" in f"{one.collection}{one.name}".lower()) != ("test" in home.lower()))
    for one in lists:
        labels = class_labels(one.values)
        are_classes = _is_large(members) and one.values.size != members[0].rows.shape[1]
        if len(labels) == len(names) and (names_labels(one.name) or are_classes):
            return labels
    return []


def _labels_others(one: _Patterns, groups: dict[tuple[Any, ...], list[_Patterns]]) -> bool:
    """Whether `y` is the classes of a set of pictures. Beside short vectors it is their partners."""
    count = len(class_labels(one.source.values))
    others = [members for members in groups.values() if members[0] is not one and _is_large(members)]
    return any(count == _count(members) != members[0].rows.shape[1] for members in others)


def _set(members: list[_Patterns], sort: str, labels: list[str], titles: Sequence[str]) -> OneSet:
    first = members[0]
    rows = np.concatenate([as_marks(one.rows) if sort == "ink" else one.rows for one in members])
    if sort == "grey":
        return LevelTable(
            rows, labels * (not first.unsure), first.shape, headed=True, refusal=first.source.fault
        )
    axis = None if first.unsure else "rows"
    if first.source.in_rows:  # A size that is stated elsewhere may be that of the matrix.
        titles = [
            title for title in titles if all(math.prod(size) == rows.shape[1] for size in sizes_in(title))
        ]
    if first.shape and len(rows) == 1 and first.source.values.ndim == 2 and not first.source.one_glyph:
        rows, axis = rows.reshape(first.shape), None  # A stated size may yet make patterns of its rows.
    layout = Layout(rows, labels=labels, shape=first.shape, patterns_in=axis, titles=titles, array=True)
    layout = replace(
        layout, transposed=bool(first.shape) and first.source.transposed, packed=first.source.packed
    )
    return art_of(replace(layout, array=False), first.source.line) if sort == "art" else layout
