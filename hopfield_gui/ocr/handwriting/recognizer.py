"""Reading a handwritten character with a dense associative memory of labelled examples."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
import scipy.ndimage  # noqa: F401  # The fitting needs it; loaded here, it does not delay the first drawing.
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Pixels, check_ink
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.core.scalars import plain
from hopfield_gui.networks.catalogue import train
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.trace import Trace
from hopfield_gui.ocr.handwriting.answer import Answer, FittedCue, fitted_cue
from hopfield_gui.ocr.handwriting.builtin import handwriting
from hopfield_gui.ocr.handwriting.fitting import FittingStage, fit
from hopfield_gui.ocr.handwriting.mosaic import SHAPE, check_examples, mosaic

READING_NETWORK = "dense"


@dataclass(frozen=True, eq=False)
class Recognition(Answer):
    """The answer, and all that a replay needs. `labels` names the memory's patterns as text."""

    label: Any
    """The label as it was given, such as 7 or "7"; None for a blank or a scrawl."""
    stages: tuple[FittingStage, ...]
    cue: Pixels
    memory: Memory
    labels: tuple[str, ...]
    trace: Trace


class Recognizer:
    """An immutable memory of examples: 2-D drawings of any sizes, whose labels may repeat."""

    def __init__(
        self,
        drawings: Iterable[ArrayLike] | Glyphs,
        labels: Iterable[object],
        progress: Progress = ignore_progress,
    ) -> None:
        if isinstance(drawings, Glyphs):
            drawings = check_ink(drawings).pixels
        if not np.iterable(drawings) or not np.iterable(labels):
            raise InputError("Give a list of drawings and a list of their labels.")
        examples, given = list(drawings), [plain(label) for label in labels]
        names = [_name(label) for label in given]
        if not examples:
            raise InputError("There are no examples to learn from.")
        if len(names) != len(examples):
            raise InputError(
                "Labels: {labels}, but drawings: {count}.", labels=len(names), count=len(examples)
            )
        check_examples(len(examples))
        patterns = np.empty((len(examples), *SHAPE), bool)
        for index, example in enumerate(examples):
            progress(index / len(examples))
            patterns[index] = mosaic(fit(example).ink)
        if (blank := np.flatnonzero(~patterns.any(axis=(1, 2)))).size:
            raise InputError(
                "Example {number} (“{label}”) is blank.", number=blank[0] + 1, label=names[blank[0]]
            )
        self.patterns = _without_repeats(patterns, names)
        self._given: dict[str, Any] = dict(zip(names, given, strict=True))

    @staticmethod
    def builtin(alphabet: str) -> "Recognizer":
        """Ready for "digits", for "small" letters, or for "latin", "polish" or "cyrillic" capitals."""
        return _builtin(str(alphabet))

    @staticmethod
    def of_mosaics(parts: Sequence[Glyphs]) -> "Recognizer":
        """One memory of examples that are fitted and coded already. Of equal ones, the last is kept."""
        labels = [label for part in parts for label in part.labels]
        patterns = _without_repeats(np.concatenate([part.pixels for part in parts]), labels)
        return _remembering(patterns, {label: label for label in labels})

    @cached_property
    def memory(self) -> Memory:
        return train(self.patterns.pixels, network=READING_NETWORK)

    def recognize(self, drawing: ArrayLike) -> Recognition:
        return self.recognize_fitted(fitted_cue(drawing))

    def recognize_fitted(self, cue: FittedCue) -> Recognition:
        """For giving one drawing to several memories."""
        trace = self.memory.recall(cue.pixels)
        answer = cue.answer(self.patterns, trace.verdict)
        others = tuple(replace(other, label=self._given[other.label]) for other in answer.runners_up)
        label = None if answer.label is None else self._given[answer.label]
        return Recognition(
            **vars(replace(answer, label=label, runners_up=others)),
            stages=cue.fitting.stages,
            cue=cue.pixels,
            memory=self.memory,
            labels=self.patterns.labels,
            trace=trace,
        )

    def taught(self, drawing: ArrayLike, label: object) -> "Recognizer":
        """A recognizer that also knows this example. Teaching a drawing again replaces its label."""
        return self.joined(Recognizer([drawing], [label]))

    def joined(self, other: "Recognizer") -> "Recognizer":
        """One memory with the examples of both, such as digits and capitals."""
        patterns = self.of_mosaics([self.patterns, other.patterns]).patterns
        return _remembering(patterns, self._given | other._given)


def _remembering(patterns: Glyphs, given: dict[str, Any]) -> Recognizer:
    recognizer = object.__new__(Recognizer)
    recognizer.patterns, recognizer._given = patterns, given
    return recognizer


@cache
def _builtin(alphabet: str) -> Recognizer:
    patterns = handwriting(alphabet)
    recognizer = _remembering(patterns, {label: label for label in patterns.labels})
    recognizer.memory.overlaps(patterns.pixels[0])  # sets the network up now, not at the first drawing
    return recognizer


def _name(label: object) -> str:
    if label is None or not str(label).strip():
        raise InputError("Every example needs a label.")
    return label.decode(errors="replace") if isinstance(label, bytes) else str(label)


def _without_repeats(patterns: Pixels, labels: list[str]) -> Glyphs:
    """Keep the last of equal patterns: two would tie, and the later label is the correction."""
    packed = np.packbits(patterns.reshape(len(patterns), -1), axis=1)
    kept = sorted({bits.tobytes(): index for index, bits in enumerate(packed)}.values())
    check_examples(len(kept))
    return Glyphs(patterns[kept], [labels[index] for index in kept])
