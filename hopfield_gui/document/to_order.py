"""Patterns and cues made to order, and the edits that put them into a document."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count, islice

import numpy as np

from hopfield_gui.analysis.task import Cue
from hopfield_gui.core import random_patterns as draw
from hopfield_gui.core.glyphs import MAX_GLYPHS, MAX_GRID_PIXELS, Glyphs, Indices, Pixels, check_size
from hopfield_gui.core.kinds import INK
from hopfield_gui.core.language import translatable
from hopfield_gui.core.parameters import Choice, Number, Options, Pair, Switch
from hopfield_gui.core.seeds import MAX_SEED, Stream, random_stream
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document

_LONGEST_SIDE = 2000

RECIPE = (
    Choice(
        "kind",
        translatable("Patterns"),
        translatable("Orthogonal patterns differ in exactly half of their pixels."),
        "random",
        {
            "random": translatable("random"),
            "sparse": translatable("sparse, with an exact count of ink"),
            "correlated": translatable("correlated"),
            "orthogonal": translatable("orthogonal"),
            "checkerboard": translatable("a checkerboard"),
        },
    ),
    Number(
        "count",
        translatable("How many"),
        "",
        3,
        1,
        MAX_GLYPHS,
        relevant=lambda options: options["kind"] != "checkerboard",
    ),
    Number(
        "ink_share",
        translatable("Ink"),
        translatable("The chance that a pixel is ink."),
        0.5,
        0,
        1,
        step=0.05,
        percent=True,
        relevant=lambda options: options["kind"] in ("random", "correlated"),
    ),
    Number(
        "ink",
        translatable("Pixels of ink"),
        "",
        10,
        0,
        MAX_GRID_PIXELS,
        relevant=lambda options: options["kind"] == "sparse",
    ),
    Number(
        "likeness",
        translatable("Likeness"),
        translatable("The expected correlation of any two of them."),
        0.3,
        0,
        1,
        step=0.05,
        relevant=lambda options: options["kind"] == "correlated",
    ),
    Number(
        "square",
        translatable("Side of a square"),
        "",
        1,
        1,
        _LONGEST_SIDE,
        relevant=lambda options: options["kind"] == "checkerboard",
    ),
    Number(
        "seed",
        translatable("Seed"),
        "",
        1,
        0,
        MAX_SEED,
        relevant=lambda options: options["kind"] != "checkerboard",
    ),
    Switch("alone", translatable("In place of the stored glyphs"), "", False),
    Pair(
        "grid",
        translatable("Grid"),
        "",
        (16, 16),
        (
            Number("width", translatable("Width"), "", 16, 1, MAX_GRID_PIXELS),
            Number("height", translatable("Height"), "", 16, 1, MAX_GRID_PIXELS),
        ),
        relevant=lambda options: options["alone"],
    ),
)


def ordered_patterns(document: Document, recipe: Options) -> Pixels:
    """(count, height, width), for the values of `RECIPE`."""
    kind, (height, width) = recipe["kind"], recipe["grid"][::-1] if recipe["alone"] else document.shape
    shape = 1 if kind == "checkerboard" else recipe["count"], height * width
    check_size(shape[0] + (0 if recipe["alone"] else len(document.entries)), shape[1])
    rng = random_stream(recipe["seed"], Stream.ORDERED)
    patterns = {
        "random": lambda: draw.random_patterns(rng, shape, recipe["ink_share"]),
        "sparse": lambda: draw.sparse_patterns(rng, shape, recipe["ink"]),
        "correlated": lambda: draw.correlated_patterns(rng, shape, recipe["likeness"], recipe["ink_share"]),
        "orthogonal": lambda: draw.orthogonal_patterns(rng, shape),
        "checkerboard": lambda: draw.checkerboard((height, width), recipe["square"]),
    }[kind]()
    return patterns.reshape(-1, height, width)


def add_patterns(document: Document, patterns: Pixels, *, alone: bool) -> Document:
    """Numbered on from the glyphs. If there are no others, the first becomes the cue."""
    if alone:
        emptied = replace(edits.empty_memory(document), layers_swapped=False)
        grid = patterns.shape[1], patterns.shape[2]
        document = edits.resize_grid(emptied, grid) if document.kind is INK else emptied
    taken = {entry.label for entry in document.entries}
    free = (label for label in map(str, count(len(document.entries) + 1)) if label not in taken)
    added = edits.add_glyphs(document, Glyphs(patterns, islice(free, len(patterns))))
    return added if document.entries or added.cue.drawing.any() else edits.use_as_cue(added, 0)


def majority_votes(document: Document, signs: Mapping[int, int]) -> Indices:
    """For each pixel, Σ ±x over the entries that have a sign."""
    votes = np.zeros(document.shape, np.intp)
    for index, sign in signs.items():
        votes += np.where(document.entries[index].pixels, sign, -sign)
    return votes


def majority_cue(document: Document, signs: Mapping[int, int]) -> Cue:
    """sign(Σ ±x). A tied pixel is paper, unless the network turns ties on."""
    votes = majority_votes(document, signs)
    return Cue(votes >= 0 if document.setup.values.get("ties") == "on" else votes > 0)


def switch_on_only(document: Document, indices: Collection[int]) -> Document:
    all_off = edits.change_entries(document, range(len(document.entries)), enabled=False)
    return edits.change_entries(all_off, indices, enabled=True)
