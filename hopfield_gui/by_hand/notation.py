"""Vectors and matrices as people type them, or paste them from a spreadsheet, Python or MATLAB."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.numbers import parse_number

MAX_NEURONS = 64
MAX_VECTORS = 64
MAX_CHARACTERS = 100_000

_MARKS = str.maketrans(dict.fromkeys("−–—‐", "-") | dict.fromkeys("\ufeff\u200b") | {"⁄": "/"})
_BRACKETS = str.maketrans(dict.fromkeys("[](){}|\"'", " "))
_NEXT_ROW = re.compile(r"[\])}][ ,;]*[\[({]")
_TRANSPOSED = re.compile(r"(?<=[\])}])\^?T")
_NAME = re.compile(r"\s*(?:(\w[^=:]{0,39})[=:]|([^\W\d]\w{0,39})\s)")
_LIST_NUMBER = re.compile(r"^\d{1,2}(?:\)|\.\s(?!.*\.))")
_NEXT_NAME = re.compile(r"[,; ](?=[^\W\d]\w{0,39} ?=)")
_ARROW = re.compile(r"<->|<=>|->|[↔→⇄]")
_VALUE = re.compile(r"[+-]?1(?:\.0*)?|0(?:\.0*)?")
_WORD = re.compile(r"[01]{2,}|[+-]{2,}")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_NUMBER = re.compile(r"([+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][+-]?\d+)?)(?:/([1-9]\d*))?")


@dataclass(frozen=True, eq=False)
class Vector:
    name: str
    bits: Pixels
    partner: Pixels | None


def read_vectors(text: str) -> list[Vector]:
    """One a line, as `1010`, `1 0 1 0`, `1,-1,1,-1` or `+-+-`, perhaps with `name =` and `-> partner`."""
    entries = [entry for line in _lines(text) for entry in _entries(line)]
    if not entries:
        raise InputError("Type a vector on each line, such as A = 1010.")
    if len(entries) > MAX_VECTORS:
        raise InputError("This page takes at most {limit} vectors.", limit=MAX_VECTORS)
    taken = {name for name, _ in entries}
    spare = (name for k in range(2 * MAX_VECTORS) if (name := _letter_name(k)) not in taken)
    vectors: list[Vector] = []
    for given, body in entries:
        name = given or next(spare)
        if any(name == other.name for other in vectors):
            raise InputError("Two vectors are named {name}. Rename one of them.", name=name)
        own, *partner = _ARROW.split(body, maxsplit=1)
        try:
            vectors.append(Vector(name, _bits(own), _bits(partner[0]) if partner else None))
        except InputError as error:
            raise InputError("Vector {name}: {cause}", name=name, cause=error.cause) from error
        if len(vectors[-1].bits) != len(vectors[0].bits):
            raise InputError(
                "The vectors differ in length: {first} has {size}, but {name} has {length}.",
                first=vectors[0].name,
                size=len(vectors[0].bits),
                name=name,
                length=len(vectors[-1].bits),
            )
    return vectors


def read_cue(text: str, names: Sequence[str], patterns: Pixels) -> Pixels:
    """A vector or the name of one. No text means the first pattern or, with none, every neuron off."""
    line, size = " ".join(_lines(text)), patterns.shape[1]
    if not line:
        return patterns[0] if len(patterns) else np.zeros(size, bool)
    if line in names:
        return patterns[names.index(line)]
    bits = _bits(_split_name(line)[1])
    if len(bits) != size:
        raise InputError(
            "The cue's length is {length}, but the network needs {size}.", length=len(bits), size=size
        )
    return bits


def read_matrix(text: str) -> Floats:
    """A square table. Of the ways to read its commas and semicolons, the one that makes it square wins."""
    plain = _NEXT_ROW.sub("\n", "\n".join(_split_name(line)[1] for line in _lines(text)))
    readings = [
        [row for line in re.split(row_end, plain) if (row := _words(line, decimal_comma))]
        for row_end in ("\n", "[\n;]")
        for decimal_comma in (False, True)
    ]
    rows = min(readings, key=lambda rows: np.mean([len(row) != len(rows) for row in rows] or 1))
    if not rows:
        raise InputError("Type a row of weights on each line, such as 0 1 -2.")
    _check_size(len(rows))
    numbers = [[_number(word) for word in row] for row in rows]
    for place, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise InputError(
                "The matrix must be square. Rows: {rows}, but numbers in row {row}: {length}.",
                rows=len(rows),
                row=place,
                length=len(row),
            )
    return np.array(numbers)


def read_thresholds(text: str, size: int) -> Floats:
    """One number for all `size` neurons, or one for each. No text means zero."""
    line = _split_name(" ".join(_lines(text)))[1]
    apart, decimal = _words(line, False), _words(line, True)
    fitting = [words for words in (apart, decimal) if len(words) in (0, 1, size)]
    if not fitting:
        raise InputError(
            "Give one threshold for all neurons, or one for each of the {size}. Here are {count}.",
            size=size,
            count=len(decimal),
        )
    if fitting[0] != fitting[-1]:
        raise InputError("“{text}” may be one number or two. Use a decimal point or a space.", text=line[:20])
    return np.zeros(size) + ([_number(word) for word in fitting[0]] or 0)


def read_scores(text: str) -> Floats:
    line = _split_name(" ".join(_lines(text)))[1]
    words = _words(line, True)
    words = words if len(words) > 1 else _words(line, False)
    _check_size(len(words))
    scores = np.array([_number(word) for word in words])
    if not len(scores) or scores.min() < 0:
        raise InputError("Type a score of 0 or more for each unit, such as 0.2 0.4 0.6.")
    return scores


def _lines(text: str) -> list[str]:
    if len(text) > MAX_CHARACTERS:
        raise InputError("The text is past the limit of {limit} characters.", limit=MAX_CHARACTERS)
    plain = _TRANSPOSED.sub("", unicodedata.normalize("NFKC", text).translate(_MARKS))
    lines = (" ".join(line.partition("#")[0].split()) for line in plain.splitlines())
    return [line for line in lines if line.translate(_BRACKETS).strip(" ,;")]


def _split_name(line: str) -> tuple[str, str]:
    found = _NAME.match(line)
    return ("".join(found.groups("")).strip(), line[found.end() :]) if found else ("", line)


def _entries(line: str) -> list[tuple[str, str]]:
    """The name and text of each vector on a line, which may hold several: `1010, 0101` or `[1 0; 0 1]`."""
    entries = []
    for part in _NEXT_NAME.split(line) if line.count("=") > 1 else [line]:
        name, body = _split_name(_LIST_NUMBER.sub("", part))
        pieces = [each.translate(_BRACKETS).strip(" ,;") for each in _NEXT_ROW.split(body)]
        for mark, is_vector in ((";", lambda each: not _VALUE.fullmatch(each)), (",", _WORD.fullmatch)):
            split = [each.strip() for each in pieces[0].split(mark)]
            if len(pieces) == 1 and all(len(each) > 1 and is_vector(each) for each in split):
                pieces = split
        several = len(pieces) > 1
        entries += [(f"{name}{k}" if name and several else name, each) for k, each in enumerate(pieces, 1)]
    return entries


def _letter_name(index: int) -> str:
    return chr(ord("A") + index % 26) + (str(index // 26 + 1) if index >= 26 else "")


def _bits(text: str) -> Pixels:
    words = _words(text, False)
    if not words:
        raise InputError("There are no values. Use 0 and 1, -1 and 1, or + and -.")
    if not "".join(words).strip("+-"):
        values = [1.0 if sign == "+" else -1.0 for sign in "".join(words)]
    else:
        for word in words:
            stray = word if "." in word and not _VALUE.fullmatch(word) else _VALUE.sub("", word)
            if stray:
                raise InputError(
                    "“{text}” does not belong. Use 0 and 1, -1 and 1, or + and -.", text=stray[:20]
                )
        values = [float(value) for word in words for value in _VALUE.findall(word)]
    if {0, -1} <= set(values):
        raise InputError("Both 0 and -1 are used. Write a neuron that is off in one way only.")
    _check_size(len(values))
    return np.array(values) == 1


def _words(line: str, decimal_comma: bool) -> list[str]:
    words = [word.strip(",") for word in line.translate(_BRACKETS).replace(";", " ").split()]
    pieces = ([w] if decimal_comma and _DECIMAL_COMMA.fullmatch(w) else w.split(",") for w in words)
    return [word for word in chain(*pieces) if word]


def _number(word: str) -> float:
    if not (found := _NUMBER.fullmatch(word)):
        raise InputError("“{text}” is not a number.", text=word[:20])
    value = parse_number(found[1]) / float(found[2] or 1)
    if not abs(value) <= 1e9:
        raise InputError("“{text}” is too large: the limit is a billion.", text=word[:20])
    return value


def _check_size(size: int) -> None:
    if size > MAX_NEURONS:
        raise InputError("This page takes at most {limit} neurons, not {size}.", limit=MAX_NEURONS, size=size)
