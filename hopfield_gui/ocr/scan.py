"""Reading a typed sentence or a scan, counting the errors, and teaching the memory a correction."""

import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hopfield_gui.core.glyphs import ComparedByValue, Glyph, Glyphs
from hopfield_gui.core.noise import add_noise
from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.networks.setup import Setup
from hopfield_gui.ocr.print_or_hand import is_better_by_hand, is_plainly_print, sample_of
from hopfield_gui.ocr.result import HAMMING, Box, Example, Reading
from hopfield_gui.ocr.source import Scan, Sentence, Writing
from hopfield_gui.ocr.text.rendering import render_text

_SHORTEST_LINE = 32
_SAMPLE_GLYPHS = 26


@dataclass(frozen=True, eq=False)
class Request(ComparedByValue):
    """All that a reading depends on."""

    source: Sentence | Scan
    writing: Writing
    alphabet: Glyphs | None
    taught: tuple[Glyph, ...]
    network: Setup = HAMMING
    """With `seed`, it counts only for print in the `alphabet`."""
    seed: int = 0
    region: Box | None = None
    """In the pixels of the scan."""


@dataclass(frozen=True)
class Errors:
    """The fewest characters to change, add or remove to make the text right: the Levenshtein distance."""

    count: int
    length: int
    """Of the truth, with its spaces."""
    wrong: frozenset[int]
    """The places in the text that was read of the changed and the surplus characters."""


@dataclass(frozen=True, eq=False)
class ScanResult:
    reading: Reading
    handwritten: bool
    errors: Errors | None


def set_sentence(sentence: Sentence, alphabet: Glyphs | None) -> Scan:
    """The sentence in a block of lines, with its noise. An `alphabet` takes the typeface's place."""
    text = " ".join(unicodedata.normalize("NFC", sentence.text).split())
    if alphabet is not None:
        # A letter that the glyphs have only in the other case is set, and so rightly read, in that case.
        labels = {label.strip() for label in alphabet.labels}
        text = "".join(c.swapcase() if c not in labels and c.swapcase() in labels else c for c in text)
    length = max(_SHORTEST_LINE, round((8 * len(text)) ** 0.5))
    truth = "\n".join(textwrap.wrap(text, length, break_on_hyphens=False))
    clean = render_text(truth, sentence.typeface if alphabet is None else alphabet, length)
    grey = np.where(add_noise(clean, sentence.noise, sentence.seed), np.uint8(0), np.uint8(255))
    return Scan("", grey, truth)


def sample_for(sentence: str, alphabet: Glyphs | None) -> str:
    """The sentence if the alphabet can spell it, or else the alphabet's own characters if it has any."""
    if alphabet is None or set(sentence.lower()) <= {" ", *(label.lower() for label in alphabet.labels)}:
        return sentence
    characters = list(dict.fromkeys(each for each in alphabet.labels if len(each) == 1))
    return "".join(characters[:_SAMPLE_GLYPHS]) or sentence


def read_scan(
    scan: Scan, request: Request, progress: Progress, on_lines: Callable[[Reading], None] | None = None
) -> ScanResult:
    """`on_lines` is called on the reading's thread, as by `read_text`."""
    from hopfield_gui.ocr.read import read_text  # It loads scipy; the window should not wait.

    def read(handwriting: bool) -> Reading:
        return read_text(
            scan.grey,
            handwriting,
            alphabet=request.alphabet,
            network=HAMMING if handwriting or request.alphabet is None else request.network,
            seed=request.seed,
            examples=_examples(request),
            region=request.region,
            on_lines=on_lines,
            progress=progress,
        )

    def may_be_by_hand(as_print: Reading) -> bool:
        if (sample := sample_of(as_print)) is None:
            return True
        trial = read_text(sample, True, alphabet=request.alphabet, progress=held_at(progress, 1))
        return is_better_by_hand(trial, as_print)

    reading = read(request.writing is Writing.HAND)
    if request.writing is Writing.EITHER and not is_plainly_print(reading) and may_be_by_hand(reading):
        by_hand = read(True)
        if is_better_by_hand(by_hand, reading):
            return ScanResult(by_hand, True, None)
    return ScanResult(reading, request.writing is Writing.HAND, _errors(reading, scan, request))


def read_corrected(earlier: ScanResult, scan: Scan, request: Request, progress: Progress) -> ScanResult:
    """As `read_scan`, when only the taught examples have changed since `earlier`. It is much quicker."""
    reading = earlier.reading.again(_examples(request), progress)
    return ScanResult(reading, earlier.handwritten, _errors(reading, scan, request))


def read_with_network(
    earlier: ScanResult, scan: Scan, request: Request, network: Setup, progress: Progress
) -> ScanResult:
    """The cues of `earlier`, which is print in the user's glyphs, recalled by another network."""
    reading = earlier.reading.with_network(network, progress)
    return ScanResult(reading, False, _errors(reading, scan, request))


def _examples(request: Request) -> list[Example]:
    return [Example(glyph.pixels, glyph.label) for glyph in request.taught]


def _errors(reading: Reading, scan: Scan, request: Request) -> Errors | None:
    return None if scan.truth is None or request.region else count_errors(reading.text, scan.truth)


def count_errors(read: str, truth: str) -> Errors:
    """Case, spaces and look-alike letters of another script all count. A line break is a space."""
    # Both are reversed, so that of equally good alignments the one that matches earliest is marked.
    got, wanted = (np.array([ord(c) for c in text[::-1].replace("\n", " ")], int) for text in (read, truth))
    steps = np.arange(len(wanted) + 1)
    costs = np.empty((len(got) + 1, len(steps)), int)
    costs[0] = steps
    for row, code in enumerate(got, 1):
        above = costs[row - 1]
        best = np.concatenate([[row], np.minimum(above[1:] + 1, above[:-1] + (wanted != code))])
        costs[row] = np.minimum.accumulate(best - steps) + steps
    wrong, row, place = set(), len(got), len(wanted)
    while row:
        changed = int(place > 0 and got[row - 1] != wanted[place - 1])
        if place and costs[row, place] == costs[row - 1, place - 1] + changed:
            row, place = row - 1, place - 1
            if changed:
                wrong.add(row)
        elif costs[row, place] == costs[row - 1, place] + 1:
            row -= 1
            wrong.add(row)
        else:
            place -= 1
    return Errors(int(costs[-1, -1]), len(wanted), frozenset(len(got) - 1 - row for row in wrong))
