"""Reading separate handwritten characters, each by the freehand recognizer's dense memory."""

from typing import NamedTuple

import numpy as np

from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.core.progress import Progress, reporting, weighted_parts
from hopfield_gui.core.resize import resize_pixels
from hopfield_gui.formats.images.geometry import ink_box
from hopfield_gui.networks.catalogue import train
from hopfield_gui.networks.setup import Setup
from hopfield_gui.ocr.handwriting.answer import fitted_cue
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE
from hopfield_gui.ocr.handwriting.recognizer import READING_NETWORK, Recognition, Recognizer
from hopfield_gui.ocr.page.grid import ROWS
from hopfield_gui.ocr.page.ink import Ink
from hopfield_gui.ocr.page.marks import Mark, find_lines, word_starts
from hopfield_gui.ocr.result import UNREAD, Character, Choices, Example, Rival
from hopfield_gui.ocr.text.typefaces import inked_glyphs
from hopfield_gui.ocr.text.words import likeliest
from hopfield_gui.ocr.transcript import Line

_SIDE = ROWS + 4
"""Of a cut-out character. It differs from that of print, so that an example shows which it is."""
_DIGIT_BONUS = 0.02
"""The capitals are many more, so one of them is often a little nearer by chance."""
_LATIN_BONUS = 0.04
"""Twins such as A and А differ by this much by chance, so another script needs a letter of its own to win."""
_AMONG_DIGITS = 0.04
"""On a page of numbers, a capital must be plainer still."""
_CHANGE_IN_WORD, _CHANGE_BETWEEN_WORDS = 0.09, 0.02
_UNREAD_SCORE = 0.6
_LEGIBLE = 0.7
_PROBES, _MANY_MARKS, _MOST_SCRAWLS = 16, 8, 0.4
_LIKE_HEIGHTS = 0.6, 1.6
_YERU_STEM = 0.35
"""Its width, in heights."""
_TWO_WIDE, _NARROWEST_PAIR, _HALF_HEIGHT, _PARTING_GAIN = 1.2, 12, 0.6, 0.04
"""A mark so many heights and pixels across may be two, if both halves are this tall and gain this score."""
_MOSTLY_DIGITS = 0.6


class _Read(NamedTuple):
    mark: Mark
    answer: Recognition
    memory: Recognizer
    opens_word: bool


def read_handwriting(ink: Ink, alphabet: Glyphs | None, choices: Choices, progress: Progress) -> list[Line]:
    lines = find_lines(ink)
    if not lines:
        return []
    memories = _memories(alphabet, [e for e in choices.examples if e.pixels.shape == (_SIDE, _SIDE)])
    probing, parting, recalling, writing = weighted_parts(progress, [1, 1, 6, 1])
    marks = [mark for line in lines for mark in line]
    probes = [
        _best_answer(mark, memories) for mark in reporting(marks[:: len(marks) // _PROBES + 1], probing)
    ]
    if len(marks) > _MANY_MARKS and np.mean([answer.score < _LEGIBLE for answer in probes]) > _MOST_SCRAWLS:
        return []  # Among many scrawls, a few look like characters by chance.
    lines = [
        [part for mark in line for part in _parted(mark, memories)] for line in reporting(lines, parting)
    ]
    marks = [mark for line in lines for mark in line]
    answers = [_answers(mark, memories) for mark in reporting(marks, recalling)]
    opens_word = [opens for line in lines for opens in word_starts(line)]
    chosen = _choose_memories(np.array([[_score(answer) for answer in row] for row in answers]), opens_word)
    read = {
        mark: _Read(mark, row[choice], memories[choice], opens)
        for mark, row, choice, opens in zip(marks, answers, chosen, opens_word, strict=True)
    }
    legible = [line for line in lines if 2 * sum(read[m].answer.label is not None for m in line) >= len(line)]
    written = []
    for line in reporting(lines, writing):
        # Beside legible writing, a row of scrawls of its size is writing too, and its `?` show where it is.
        alike = any(_LIKE_HEIGHTS[0] < _height(line) / _height(other) < _LIKE_HEIGHTS[1] for other in legible)
        if line not in legible and not (alike and len(line) > 2):
            continue
        whole = _with_whole_yeru([read[mark] for mark in line])
        written.append(
            [(_character(mark, answer, memory.patterns), opens) for mark, answer, memory, opens in whole]
        )
    return written


def _height(line: list[Mark]) -> float:
    return float(np.median([mark.box.height for mark in line]))


def _memories(alphabet: Glyphs | None, examples: list[Example]) -> list[Recognizer]:
    if alphabet is None:
        memories = [Recognizer.builtin(name) for name in ("digits", "latin", "polish", "cyrillic")]
    else:
        glyphs = inked_glyphs(alphabet)
        memories = [Recognizer(glyphs.pixels, glyphs.labels)]
    if not examples:
        return memories
    taught = Recognizer([e.pixels for e in examples], [e.label for e in examples])
    return [memory.joined(taught) for memory in memories]


def _cut_out(mark: Mark) -> Pixels:
    side = max(mark.pixels.shape) + 2
    spare = [side - size for size in mark.pixels.shape]
    return resize_pixels(np.pad(mark.pixels, [(n // 2, n - n // 2) for n in spare]), (_SIDE, _SIDE))


def _score(answer: Recognition) -> float:
    return _UNREAD_SCORE if answer.label is None else answer.score


def _answers(mark: Mark, memories: list[Recognizer]) -> list[Recognition]:
    cue = fitted_cue(_cut_out(mark))
    return [memory.recognize_fitted(cue) for memory in memories]


def _best_answer(mark: Mark, memories: list[Recognizer]) -> Recognition:
    return max(_answers(mark, memories), key=_score)


def _with_whole_yeru(line: list[_Read]) -> list[_Read]:
    """Ы is written as two marks, and the first of them alone is Ь."""
    whole: list[_Read] = []
    for read in line:
        if (
            whole
            and whole[-1].answer.label == "Ь"
            and read.mark.box.width < _YERU_STEM * read.mark.box.height
        ):
            mark = whole[-1].mark.joined(read.mark)
            if (answer := whole[-1].memory.recognize(_cut_out(mark))).label == "Ы":
                read = whole.pop()._replace(mark=mark, answer=answer)
        whole.append(read)
    return whole


def _parted(mark: Mark, memories: list[Recognizer]) -> list[Mark]:
    """Two characters that touch are parted where that makes both better recalled than the whole."""
    height, width = mark.pixels.shape
    if width < _TWO_WIDE * height or width < _NARROWEST_PAIR:
        return [mark]

    def worst(parts: list[Mark]) -> float:
        return min(_score(_best_answer(part, memories)) for part in parts)

    thickness = mark.pixels.sum(axis=0)
    pieces = np.array_split(np.arange(width // 4, width - width // 4), 4)
    columns = [width // 2, *(int(piece[thickness[piece].argmin()]) for piece in pieces)]
    halves = map(mark.halves, dict.fromkeys(columns))
    score, best = max(((worst(parts), parts) for parts in halves), key=lambda each: each[0])
    whole = all(part.box.height > _HALF_HEIGHT * height for part in best)
    return best if whole and score > worst([mark]) + _PARTING_GAIN else [mark]


def _choose_memories(scores: np.ndarray, opens_word: list[bool]) -> list[int]:
    """From (characters, memories): one script for the page, and in each word digits or else capitals."""
    if scores.shape[1] == 1:
        return [0] * len(scores)
    digits = scores[:, 0] + _DIGIT_BONUS
    if np.mean(digits > scores[:, 1:].max(axis=1)) > _MOSTLY_DIGITS:
        digits += _AMONG_DIGITS
    latin, *others = np.maximum(scores[:, 1:], digits[:, None]).sum(axis=0)
    letters = 1 + int(np.argmax([latin + _LATIN_BONUS, *others]))
    changes = [
        (_CHANGE_BETWEEN_WORDS if opens else _CHANGE_IN_WORD) * (1 - np.eye(2)) for opens in opens_word
    ]
    return (letters * likeliest(np.stack([digits, scores[:, letters]], axis=1), changes[1:])).tolist()


def _character(mark: Mark, answer: Recognition, patterns: Glyphs) -> Character:
    return Character(
        label=answer.label or UNREAD,
        box=mark.box,
        position=0,
        doubtful=answer.doubtful,
        similarity=answer.score,
        runners_up=tuple(Rival(rival.label, rival.score) for rival in answer.runners_up),
        cue=answer.cue,
        stored=_competitors(answer, patterns),
        pixels=_cut_out(mark),
        restored=_recalled_ink(answer, patterns),
        setup=Setup(READING_NETWORK),
        recognised=answer.label is not None,
    )


def _competitors(answer: Recognition, patterns: Glyphs) -> Glyphs:
    """The nearest example of each leading label; or the whole memory, if those alone would end elsewhere."""
    leading = [rival.index for rival in answer.runners_up]
    if answer.index is not None:
        leading.insert(0, answer.index)
        if train(patterns.pixels[leading], network=READING_NETWORK).recall(answer.cue).verdict.index != 0:
            return patterns
    return Glyphs(patterns.pixels[leading], [patterns.labels[index] for index in leading])


def _recalled_ink(answer: Recognition, patterns: Glyphs) -> Pixels:
    if answer.index is None or not (ink := patterns.pixels[answer.index][MIDDLE]).any():
        return np.zeros((1, 1), bool)
    return ink[ink_box(ink)]
