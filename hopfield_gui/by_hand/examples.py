"""Ready worksheets for the classic blackboard exercises."""

from typing import NamedTuple

from hopfield_gui.by_hand.worksheet import Worksheet
from hopfield_gui.core.language import translatable


class WorkedExample(NamedTuple):
    title: str
    sheet: Worksheet
    view: str = "steps"
    """The part of the working that makes its point."""


_THREE = Worksheet(vectors="A = 1100\nB = 1010\nC = 0111", cue="1110")
_EIGHT_BITS = Worksheet(
    vectors="x1 = 00101001\nx2 = 00000100\nx3 = 01100101", cue="10101001", options={"coding": "bipolar"}
)
_TWENTY_BITS = Worksheet(
    vectors="A = 11110000111100001111\nB = 11001100110011001100\nC = 10101010101010101010",
    cue="01110000101100001101",
    options={"coding": "bipolar"},
)

EXAMPLES = {
    "four-neurons": WorkedExample(translatable("Four neurons, one at a time"), Worksheet()),
    "cycle": WorkedExample(
        translatable("Four neurons at once: a cycle"), Worksheet(options={"update": "sync"})
    ),
    "hebb-binary": WorkedExample(translatable("The binary Hebb rule"), _THREE.changed(rule="hebb-binary")),
    "anti-hebb": WorkedExample(translatable("The anti-Hebb rule"), _THREE.changed(rule="anti-hebb")),
    "fixed-points": WorkedExample(translatable("Fixed points of three 8-bit vectors"), _EIGHT_BITS, "states"),
    "diagonal": WorkedExample(
        translatable("The same, with the diagonal kept"), _EIGHT_BITS.changed(diagonal="keep"), "states"
    ),
    "matrix-3": WorkedExample(
        translatable("A typed 3×3 matrix with thresholds"),
        Worksheet("weights", weights="0 1 -2\n1 0 1\n-2 1 0", thresholds="-0.5 0.5 0.5", cue="111"),
        "transitions",
    ),
    "matrix-4": WorkedExample(
        translatable("A typed 4×4 matrix"),
        Worksheet(
            "weights",
            weights="0 1 2 -1\n1 0 -1 1\n2 -1 0 -3\n-1 1 -3 0",
            cue="+-++",
            options={"coding": "bipolar"},
        ),
        "states",
    ),
    "hamming": WorkedExample(
        translatable("Hamming network with two prototypes"),
        Worksheet(
            "hamming", "A = 1 -1 -1\nB = 1 1 -1", cue="-1 -1 -1", options={"score": "full", "epsilon": 0.5}
        ),
    ),
    "maxnet": WorkedExample(
        translatable("MAXNET with four units"), Worksheet("maxnet", options={"epsilon": 0.2})
    ),
    "bam": WorkedExample(
        translatable("BAM with two pairs"),
        Worksheet("bam", "A = 101010 -> 1100\nB = 111000 -> 1010", cue="101010", partner_cue="1010"),
    ),
    "noise": WorkedExample(translatable("Hopfield, Hamming and BAM on 20 bits"), _TWENTY_BITS, "noise"),
}


def is_untouched(sheet: Worksheet) -> bool:
    """Whether nothing in it was typed by the user."""
    typed = ("vectors", "weights", "thresholds", "scores")
    return any(
        "table" not in sheet.options
        and all(getattr(sheet, name) == getattr(example.sheet, name) for name in typed)
        for example in EXAMPLES.values()
    )
