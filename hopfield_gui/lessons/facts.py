"""What a lesson may claim, and checking it by running the real engine on the scene."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Literal

import numpy as np

from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.recognition import RecognitionRun, run_recognition
from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.analysis.study import Run, run_document
from hopfield_gui.by_hand.model import build_model
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import translatable
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.lessons.stage import Stage
from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.verdict import Kind
from hopfield_gui.ocr.scan import Request, read_scan, set_sentence
from hopfield_gui.ocr.source import Writing

_NOT_IN_THE_SCENE = translatable("The lesson asks about something that this scene does not have.")

Fact = Literal[
    "verdict",
    "ending",
    "glyph",
    "state",
    "flips",
    "sweeps",
    "stable",
    "energy",
    "weight",
    "share_recalled",
    "measured",
    "misread",
]


@dataclass(frozen=True)
class Claim:
    """The fact is the word `equals`, any word but `differs`, or else a number from `low` to `high`."""

    fact: Fact
    equals: str | None = None
    differs: str | None = None
    low: float | None = None
    high: float | None = None
    at: tuple[float, float] = (0, 0)
    """For a weight, its row and column from 1. For an experiment, the curve from 0 and the place on it."""


class Evidence:
    """Each fact is a method. All are worked out afresh from the stage."""

    def __init__(self, stage: Stage, progress: Progress = ignore_progress) -> None:
        self._stage, self._progress = stage, progress

    def bears_out(self, claim: Claim) -> bool:
        found = self.find(claim)
        if isinstance(found, str):
            return found == claim.equals if claim.differs is None else found != claim.differs
        low, high = -inf if claim.low is None else claim.low, inf if claim.high is None else claim.high
        return claim.equals is None and bool(low <= found <= high)

    def find(self, claim: Claim) -> str | float:
        measure = getattr(self, claim.fact)
        return measure(*claim.at) if claim.fact in ("weight", "share_recalled", "measured") else measure()

    def verdict(self) -> str:
        return self._trace.verdict.kind.value

    def ending(self) -> str:
        """A coarser verdict: right, wrong (another glyph), negative, false (memory) or restless."""
        kind = self._trace.verdict.kind
        if kind == Kind.RECALLED:
            success = (
                self._recognition.sure_label is not None if self._recognises else describe(self._run).success
            )
            return "right" if success else "wrong"
        return {Kind.NEGATIVE: "negative", Kind.MIXTURE: "false", Kind.SPURIOUS: "false"}.get(
            kind, "restless"
        )

    def glyph(self) -> str:
        """The label that was recalled or recognised, if any."""
        if self._recognises:
            found = self._recognition.found
            return (found and found.label) or ""
        run = self._run
        verdict = run.trace.verdict
        return run.trained.labels[verdict.index or 0] if verdict.kind == Kind.RECALLED else ""

    def state(self) -> str:
        return "".join(str(int(on)) for on in self._trace.state.flat)

    def flips(self) -> int:
        return len(self._trace.flip_steps)

    def sweeps(self) -> int:
        return len(self._trace.sweep_ends)

    def stable(self) -> int:
        return self._run.trained.flip_counts[: self._run.trained.glyph_count].count(0)

    def energy(self) -> str:
        """Whether it ever `rises`, or else `falls` or `stays`."""
        energies = self._trace.energies
        if energies is None:
            return "none"
        changes = np.diff(energies) / (np.abs(energies).max() or 1)
        return "rises" if changes.max() > 1e-9 else "falls" if changes.min() < -1e-9 else "stays"

    def weight(self, row: float, column: float) -> float:
        memory = self._trace.memory
        if not (1 <= row <= memory.weights_shape[0] and 1 <= column <= memory.weights_shape[1]):
            raise InputError(_NOT_IN_THE_SCENE)
        return float(memory.weight_block(np.array([int(row) - 1]), np.array([int(column) - 1]))[0, 0])

    def share_recalled(self, series: float, x: float) -> float:
        return self._nearest("recalled", series, x)

    def measured(self, series: float, x: float) -> float:
        """The experiment's first measure, whichever that is."""
        return self._nearest(self._experiment.plan.sweep.measures[0], series, x)

    def _nearest(self, measure: str, series: float, x: float) -> float:
        """At the measured point nearest to `x`."""
        curve = {
            place.x: point.value or 0.0
            for place, point in self._experiment.points.items()
            if (place.series, place.measure, place.glyph) == (series, measure, None)
            and isinstance(place.x, int | float)
        }
        if not curve:
            raise InputError(_NOT_IN_THE_SCENE)
        return curve[min(curve, key=lambda measured: abs(measured - x))]

    def misread(self) -> int:
        """Wrong characters in the typed sentence."""
        if (sentence := self._stage.sentence) is None:
            raise InputError(_NOT_IN_THE_SCENE)
        request = Request(sentence, Writing.PRINT, None, self._stage.document.taught)
        errors = read_scan(set_sentence(sentence, None), request, self._progress).errors
        return errors.count if errors else 0

    @cached_property
    def _run(self) -> Run:
        return run_document(self._stage.document, progress=self._progress)

    @property
    def _recognises(self) -> bool:
        return self._stage.page == "recall" and self._stage.document.mode == Mode.RECOGNISE

    @cached_property
    def _recognition(self) -> RecognitionRun:
        return run_recognition(self._stage.document, progress=self._progress)

    @cached_property
    def _trace(self) -> Trace:
        if self._recognises:
            if (found := self._recognition.found) is None:
                raise InputError(_NOT_IN_THE_SCENE)
            return found.trace
        if self._stage.page != "by_hand":
            return self._run.trace
        model = build_model(self._stage.document.worksheet)
        return model.recall(model.cue())

    @cached_property
    def _experiment(self) -> Result:
        if (choice := self._stage.experiment) is None:
            raise InputError(_NOT_IN_THE_SCENE)
        document = self._stage.document
        return run_plan(document.lab.plan(choice.name, document), self._progress)
