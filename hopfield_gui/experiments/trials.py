"""One trial, and running many. A trial is a document, so the Recall page repeats it flip for flip."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hopfield_gui.analysis.study import Trained, train_stored
from hopfield_gui.analysis.task import Cue, Entry, RecallTask
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.options import CLOSE_OVERLAP
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.trace import Trace


@dataclass(frozen=True, eq=False)
class Trial:
    shelf: Callable[[], RecallTask]
    """Made on demand, since each trial may store patterns of its own."""
    setup: Setup
    seed: int
    """Of the noise, the order of updates and any damage."""
    start: int | Pixels
    """A stored pattern's index, or any state."""
    noise: float = 0.0

    def task(self) -> RecallTask:
        stored = self.shelf()
        return replace(
            stored, cue=self.cue(stored.entries), setup=self.setup, network_chosen=True, seed=self.seed
        )

    def cue(self, entries: Sequence[Entry]) -> Cue:
        origin = entries[self.start].pixels if isinstance(self.start, int) else None
        drawing = np.asarray(self.start) if origin is None else origin
        return Cue(drawing, self.noise, origin=origin, generated=True)


class TrialRunner:
    """Runs a known number of trials and reports their progress. It trains only when it must."""

    def __init__(self, plan: Plan, trials_each: int, progress: Progress) -> None:
        self._plan, self._progress = plan, progress
        self._done, self._total = 0, trials_each * len(plan.setups)
        self._latest: dict[str, Trained] = {}

    def keep_alive(self, share: float = 0) -> None:
        """The progress of work inside a trial, which only has to be open to cancelling."""
        self._progress(self._done / self._total)

    def trained(self, setup: Setup, seed: int, stored: RecallTask | None = None) -> Trained:
        stored, known = stored or self._plan.shelf, self._latest.get(setup.name)
        if not (known and known.serves(stored.entries, setup, seed)):
            task = replace(stored, setup=setup, network_chosen=True, seed=seed)
            known = self._latest[setup.name] = train_stored(task, self.keep_alive)
        return known

    def run(self, trial: Trial) -> Trace:
        trained = self.trained(trial.setup, trial.seed, trial.shelf())
        run = trained.run(trial.cue(trained.entries), trial.setup, trial.seed, self.keep_alive)
        self._done += 1
        self.keep_alive()
        return run.trace


def kept_shelf(plan: Plan) -> Callable[[], RecallTask]:
    """For `Trial.shelf`. It holds on to the glyphs, and to no trained network."""
    shelf = plan.shelf
    return lambda: shelf


def overlap(state: Pixels, pattern: Pixels) -> float:
    """The share of the pattern's ink that is on, less the share of its paper that is on.

    At half ink this is x·s / N. Unlike that, it gives a blank state no credit for a sparse pattern.
    """
    state = state.reshape(pattern.shape)
    ink = int(np.count_nonzero(pattern))
    lost, added = np.count_nonzero(pattern & ~state), np.count_nonzero(state & ~pattern)
    return float(1 - lost / max(ink, 1) - added / max(pattern.size - ink, 1))


def restores(trace: Trace, index: int, criterion: str = "exact") -> bool:
    pattern = trace.memory.patterns[index]
    if criterion == "close":
        return overlap(trace.state, pattern) > CLOSE_OVERLAP
    return trace.failure is None and np.array_equal(trace.state.ravel(), pattern)
