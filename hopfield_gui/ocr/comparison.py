"""One noisy sentence, read by several networks that store the same glyphs and get the same cues."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hopfield_gui.core.glyphs import Glyphs, Pixels, check_ink, read_only
from hopfield_gui.core.progress import Progress, ignore_progress, part_of, reporting, weighted_parts
from hopfield_gui.formats.builtin import BUILTIN_SETS
from hopfield_gui.formats.fonts import render_characters
from hopfield_gui.networks.setup import Setup
from hopfield_gui.ocr.result import NO_GLYPH, Character
from hopfield_gui.ocr.scan import Request, ScanResult, read_scan, read_with_network, set_sentence
from hopfield_gui.ocr.source import Scan, Sentence, Writing
from hopfield_gui.ocr.text.rendering import in_capitals

COMPARED = Setup("hebb"), Setup("projection"), Setup("dense")
_CAPITALS = "latin", "polish", "cyrillic"


@dataclass(frozen=True, eq=False)
class NetworkReading:
    setup: Setup
    result: ScanResult
    states: Pixels
    """(characters, height, width): where each recall ended, whether or not that is a stored glyph."""

    @property
    def characters(self) -> tuple[Character, ...]:
        return self.result.reading.characters

    @property
    def errors(self) -> int:
        assert self.result.errors
        return self.result.errors.count

    @property
    def no_glyph(self) -> int:
        """How many recalls ended in a state that is no stored glyph."""
        return sum(character.label == NO_GLYPH for character in self.characters)

    @property
    def wrong(self) -> list[int]:
        """The characters that are not what was typed."""
        assert self.result.errors
        return [k for k, each in enumerate(self.characters) if each.position in self.result.errors.wrong]


@dataclass(frozen=True, eq=False)
class Comparison:
    picture: Scan
    alphabet: Glyphs
    readings: tuple[NetworkReading, ...]
    """Each has the same characters in the same order. There are none if the noise hid all the text."""

    @property
    def cues(self) -> list[Pixels]:
        return [character.cue for character in self.readings[0].characters]

    @property
    def words(self) -> list[range]:
        """The characters of each."""
        text, characters = self.readings[0].result.reading.text, self.readings[0].characters
        starts = [k for k, each in enumerate(characters) if not k or text[each.position - 1].isspace()]
        return list(map(range, starts, [*starts[1:], len(characters)]))


def compare_networks(
    sentence: Sentence,
    alphabet: Glyphs | None = None,
    networks: Sequence[Setup] = COMPARED,
    progress: Progress = ignore_progress,
) -> Comparison:
    """Set the sentence in the `alphabet`, by default `capitals_for` it, and read it with each network."""
    alphabet = capitals_for(sentence.text) if alphabet is None else alphabet
    check_ink(alphabet)
    picture = set_sentence(sentence, alphabet)
    request = Request(sentence, Writing.PRINT, alphabet, (), seed=sentence.seed)
    finding, *recalling = weighted_parts(progress, [1] * (1 + len(networks)))
    found = read_scan(picture, request, finding)
    readings = []
    for setup, share in zip(networks, recalling, strict=True):
        result = read_with_network(found, picture, request, setup, part_of(share, 0, 2))
        states = _final_states(result.reading.characters, part_of(share, 1, 2))
        readings.append(NetworkReading(setup, result, read_only(states.reshape(-1, *alphabet.shape))))
    return Comparison(picture, alphabet, tuple(readings))


def capitals_for(text: str) -> Glyphs:
    """The built-in capitals that spell most of the text, and any other characters that it has."""
    needed = set(in_capitals(unicodedata.normalize("NFC", text)))
    capitals = max((BUILTIN_SETS[name].characters for name in _CAPITALS), key=lambda s: len(needed & set(s)))
    return render_characters(capitals + "".join(sorted(needed)))


def _final_states(characters: Sequence[Character], progress: Progress) -> Pixels:
    """A character keeps only the inked part of its state, so its recall is repeated."""
    if not characters:
        return np.zeros(0, bool)
    memory = characters[0].replay().memory
    return np.array([c.setup.recall(memory, c.cue, c.seed).state for c in reporting(characters, progress)])
