"""What a lesson may claim, and checking it against what the real engine makes of the stage."""

from dataclasses import dataclass
from math import inf
from typing import Literal, TypeVar

import numpy as np

from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.analysis.stability import overlaps_between
from hopfield_gui.analysis.study import Run
from hopfield_gui.by_hand.states import state_number
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.material import NOT_IN_THE_SCENE, Material, Part
from hopfield_gui.networks.hamming import CompetitionTrace
from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.verdict import Kind

T = TypeVar("T")

Fact = Literal[
    "verdict",
    "ending",
    "compared",
    "compared_right",
    "glyph",
    "state",
    "state_after",
    "first_flip",
    "flips",
    "distance",
    "score",
    "sweeps",
    "neurons",
    "stored",
    "stable",
    "energy",
    "energy_after",
    "weight",
    "overlap",
    "top_share",
    "fixed_points",
    "basin_of",
    "share_recalled",
    "one_step_error",
    "measured",
    "misread",
    "misread_by",
]
_PLACES = {
    **dict.fromkeys(
        ("compared", "distance", "score", "basin_of", "state_after", "energy_after", "misread_by"), 1
    ),
    **dict.fromkeys(("weight", "overlap", "share_recalled", "one_step_error", "measured"), 2),
}
"""How many numbers of `Claim.at` a fact takes."""


@dataclass(frozen=True)
class Claim:
    """The fact is the word `equals`, any word but `differs`, or else a number from `low` to `high`."""

    fact: Fact
    equals: str | None = None
    differs: str | None = None
    low: float | None = None
    high: float | None = None
    at: tuple[float, float] = (0, 0)
    """The fact's arguments. Neurons and glyphs count from 1, and curves and compared networks from 0."""


class Evidence:
    """Each fact is a method."""

    def __init__(self, material: Material, progress: Progress = ignore_progress) -> None:
        self._material, self._progress = material, progress

    def bears_out(self, claim: Claim) -> bool:
        found = self.find(claim)
        if isinstance(found, str):
            return found == claim.equals if claim.differs is None else found != claim.differs
        low, high = -inf if claim.low is None else claim.low, inf if claim.high is None else claim.high
        return claim.equals is None and bool(low <= found <= high)

    def find(self, claim: Claim) -> str | float:
        try:
            return getattr(self, claim.fact)(*claim.at[: _PLACES.get(claim.fact, 0)])
        except IndexError as error:
            raise InputError(NOT_IN_THE_SCENE) from error

    def verdict(self) -> str:
        return self._trace.verdict.kind.value

    def ending(self) -> str:
        """A coarser verdict: right, wrong (another glyph), negative, false (memory) or restless."""
        if self._recognises:
            return _ending(self._trace, self._get(parts.recognition).sure_label is not None)
        return _ending_of(self._get(parts.run))

    def compared(self, network: float) -> str:
        """The `ending` of one of the compared networks."""
        return _ending_of(self._get(parts.compared)[int(network)])

    def compared_right(self) -> int:
        """How many of them restore the glyph."""
        return [_ending_of(run) for run in self._get(parts.compared)].count("right")

    def glyph(self) -> str:
        """The label that was recalled or recognised, if any."""
        if self._recognises:
            found = self._get(parts.recognition).found
            return (found and found.label) or ""
        verdict, labels = self._trace.verdict, self._get(parts.run).trained.labels
        return labels[verdict.index or 0] if verdict.kind == Kind.RECALLED else ""

    def state(self) -> str:
        return self.state_after(self._trace.steps)

    def state_after(self, step: float) -> str:
        return "".join(str(int(on)) for on in self._trace.state_at(int(step)).flat)

    def first_flip(self) -> str:
        """Whether the first neuron to flip turns `on` or `off`."""
        return "off" if self._trace.cue.flat[self._trace.flip_neurons[0]] else "on"

    def flips(self) -> int:
        return len(self._trace.flip_steps)

    def distance(self, glyph: float) -> int:
        """Of the last state from a stored glyph, in neurons."""
        return int(self._get(parts.run).final_distances[int(glyph) - 1])

    def score(self, glyph: float) -> float:
        """With which its unit enters the competition."""
        if not isinstance(trace := self._trace, CompetitionTrace):
            raise InputError(NOT_IN_THE_SCENE)
        return float(trace.activations[0][int(glyph) - 1])

    def sweeps(self) -> int:
        return len(self._trace.sweep_ends)

    def neurons(self) -> int:
        return self._trace.memory.size

    def stored(self) -> int:
        return len(self._trace.memory.patterns)

    def stable(self) -> int:
        trained = self._get(parts.run).trained
        return trained.flip_counts[: trained.glyph_count].count(0)

    def energy(self) -> str:
        """Whether it ever `rises`, or else `falls` or `stays`."""
        energies = self._trace.energies
        if energies is None:
            return "none"
        changes = np.diff(energies) / (np.abs(energies).max() or 1)
        return "rises" if changes.max() > 1e-9 else "falls" if changes.min() < -1e-9 else "stays"

    def energy_after(self, step: float) -> float:
        return float(self._trace.curves.values[int(step), 0])

    def weight(self, row: float, column: float) -> float:
        memory = self._trace.memory
        if not (1 <= row <= memory.weights_shape[0] and 1 <= column <= memory.weights_shape[1]):
            raise InputError(NOT_IN_THE_SCENE)
        return float(memory.weight_block(np.array([int(row) - 1]), np.array([int(column) - 1]))[0, 0])

    def overlap(self, first: float, second: float) -> float:
        patterns = self._trace.memory.patterns
        return float(overlaps_between(patterns[[int(first) - 1]], patterns[[int(second) - 1]])[0, 0])

    def top_share(self) -> float:
        """The longest bar at the end: an overlap, or a share of the attention."""
        return float(self._trace.matches_at(self._trace.steps).shares.max())

    def fixed_points(self) -> int:
        """Among all the states of the worksheet's network."""
        return len(self._get(parts.state_space).tables[1].marks)

    def basin_of(self, glyph: float) -> int:
        """How many of all the states end where a stored vector does."""
        basins = self._get(parts.state_space).basins
        return basins.count(basins[int(state_number(self._trace.memory.patterns[int(glyph) - 1]))])

    def share_recalled(self, series: float, x: float) -> float:
        return self._nearest("recalled", series, x)

    def one_step_error(self, series: float, x: float) -> float:
        return self._nearest("one_step_error", series, x)

    def measured(self, series: float, x: float) -> float:
        """The experiment's first measure, whichever that is."""
        return self._nearest(self._get(parts.experiment).plan.sweep.measures[0], series, x)

    def misread(self) -> int:
        """Wrong characters in the typed sentence."""
        if (errors := self._get(parts.reading).errors) is None:
            raise InputError(NOT_IN_THE_SCENE)
        return errors.count

    def misread_by(self, network: float) -> int:
        return self._get(parts.readers).readings[int(network)].errors

    def _nearest(self, measure: str, series: float, x: float) -> float:
        """At the measured point nearest to `x`."""
        curve = {
            place.x: point.value or 0.0
            for place, point in self._get(parts.experiment).points.items()
            if (place.series, place.measure, place.glyph) == (series, measure, None)
            and isinstance(place.x, int | float)
        }
        if not curve:
            raise InputError(NOT_IN_THE_SCENE)
        return curve[min(curve, key=lambda measured: abs(measured - x))]

    def _get(self, part: Part[T]) -> T:
        return self._material.get(part, self._progress)

    @property
    def _recognises(self) -> bool:
        return self._material.stage.page == "recall" and self._material.document.mode == Mode.RECOGNISE

    @property
    def _trace(self) -> Trace:
        if not self._recognises:
            return self._get(parts.run).trace
        if (found := self._get(parts.recognition).found) is None:
            raise InputError(NOT_IN_THE_SCENE)
        return found.trace


def _ending_of(run: Run) -> str:
    return _ending(run.trace, run.trace.verdict.kind == Kind.RECALLED and describe(run).success)


def _ending(trace: Trace, success: bool) -> str:
    kind = trace.verdict.kind
    if kind == Kind.RECALLED:
        return "right" if success else "wrong"
    return {Kind.NEGATIVE: "negative", Kind.MIXTURE: "false", Kind.SPURIOUS: "false"}.get(kind, "restless")
