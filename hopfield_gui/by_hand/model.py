"""The network that a worksheet describes, trained by the same engine as any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from hopfield_gui.by_hand.notation import (
    Vector,
    read_cue,
    read_matrix,
    read_thresholds,
    read_vectors,
)
from hopfield_gui.by_hand.worksheet import Worksheet
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.tables import Bits
from hopfield_gui.networks.building import from_weights
from hopfield_gui.networks.catalogue import train
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.trace import Trace


@contextmanager
def about_field(name: str) -> Iterator[None]:
    """Make the worksheet's field the `source` of every input error inside the block."""
    try:
        yield
    except InputError as error:
        error.source = error.source or name
        raise


@dataclass(frozen=True, eq=False)
class Model:
    sheet: Worksheet
    names: tuple[str, ...]
    memory: Memory

    def cue(self) -> Pixels:
        with about_field("cue"):
            return read_cue(self.sheet.cue, self.names, self.memory.patterns)

    def recall(self, cue: Pixels) -> Trace:
        return self.memory.recall(
            cue, self.sheet.values["update"], self.sheet.values["order"], self.sheet.values["seed"]
        )

    def text(self, state: Pixels) -> Bits:
        marks = "−+" if self.sheet.off_value else "01"
        return Bits("".join([marks[on] for on in state.tolist()]))


def build_model(sheet: Worksheet) -> Model:
    """For any network but MAXNET alone, which stores nothing."""
    if sheet.network == "weights":
        with about_field("weights"):
            weights = read_matrix(sheet.weights)
        return Model(
            sheet,
            (),
            from_weights(
                weights, _thresholds(sheet, len(weights)), sheet.values["coding"], sheet.values["ties"]
            ),
        )
    with about_field("vectors"):
        vectors = read_vectors(sheet.vectors)
        partners = list(_partners(vectors)) if sheet.network == "bam" else None
    patterns = np.array([vector.bits for vector in vectors])
    conventions = sheet.values["coding"], sheet.values["diagonal"], sheet.values["ties"]
    if sheet.network == "hamming":
        memory = train(patterns, "hamming", score=sheet.values["score"], epsilon=sheet.values["epsilon"])
    elif sheet.network == "bam":
        memory = train(patterns, "bam", *conventions, partners=partners, correction="off")
    else:
        thresholds = _thresholds(sheet, patterns.shape[1])
        memory = train(
            patterns, sheet.values["rule"], *conventions, table=sheet.values["table"], thresholds=thresholds
        )
    return Model(sheet, tuple(vector.name for vector in vectors), memory)


def _thresholds(sheet: Worksheet, size: int) -> tuple[float, ...]:
    with about_field("thresholds"):
        return tuple(read_thresholds(sheet.thresholds, size).tolist())


def _partners(vectors: list[Vector]) -> Pixels:
    """As typed or, where none is, orthogonal codes: the rows of a Hadamard matrix after the first."""
    if all(vector.partner is None for vector in vectors):
        signs = np.ones((1, 1))
        while len(signs) <= len(vectors):
            signs = np.block([[signs, signs], [signs, -signs]])
        return signs[1 : len(vectors) + 1] > 0
    for vector in vectors:
        if vector.partner is None:
            raise InputError("{name} has no partner. Write a pair as 101010 -> 1100.", name=vector.name)
        if len(vector.partner) != np.size(vectors[0].partner):  # type: ignore[arg-type]
            raise InputError(
                "The partners of {first} and {name} differ in length.",
                first=vectors[0].name,
                name=vector.name,
            )
    return np.array([vector.partner for vector in vectors])
