"""One trial, and running many. A trial gives a task, so the Recall page repeats it flip for flip."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from hopfield_gui.analysis.study import Trained, train_stored
from hopfield_gui.analysis.task import Cue, Entry, RecallTask
from hopfield_gui.core.glyphs import ComparedByValue, Pixels
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import Stream, random_stream
from hopfield_gui.experiments.plan import Draw, Plan
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.trace import Trace


@dataclass(frozen=True, eq=False)
class Trial(ComparedByValue):
    """Plain data. It starts from a stored `pattern`, from a given `state`, or else from random pixels."""

    setup: Setup
    seed: int
    """Of the noise, the order of updates, any damage and a random start."""
    pattern: int | None = None
    noise: float = 0.0
    state: Pixels | None = None
    draw: Draw | None = None
    """The patterns that it stores, if they are not the plan's own."""

    def task(self, plan: Plan) -> RecallTask:
        stored = plan.patterns(self.draw)
        return replace(stored, cue=self.cue(stored.entries), setup=self.setup, seed=self.seed)

    def cue(self, entries: Sequence[Entry]) -> Cue:
        origin = None if self.pattern is None else entries[self.pattern].pixels
        drawing = self.state if origin is None else origin
        if drawing is None:
            drawing = random_stream(self.seed, Stream.TRIAL).random(entries[0].pixels.shape) < 0.5
        return Cue(drawing, self.noise, origin=origin)


class TrialRunner:
    """Runs a known number of trials and reports their progress. It trains only when it must."""

    def __init__(self, plan: Plan, trials_each: int, progress: Progress) -> None:
        self.plan, self._progress = plan, progress
        self._done, self._total = 0, trials_each * len(plan.setups)
        self._kept: deque[Trained] = deque(maxlen=len(plan.setups))
        self._patterns = lru_cache(maxsize=1)(plan.patterns)

    def keep_alive(self, share: float = 0) -> None:
        """The progress of work inside a trial, which only has to be open to cancelling."""
        self._progress(self._done / self._total)

    def trained(self, setup: Setup, seed: int, draw: Draw | None = None) -> Trained:
        stored, reusable = self._patterns(draw), not (draw or setup.is_damaged)
        for known in self._kept if reusable else ():
            if known.setup is setup or (known.trains_like(setup, seed) and known.entries == stored.entries):
                return known
        trained = train_stored(replace(stored, setup=setup, seed=seed), self.keep_alive)
        if reusable:
            self._kept.appendleft(trained)
        return trained

    def run(self, trial: Trial) -> Trace:
        trained = self.trained(trial.setup, trial.seed, trial.draw)
        run = trained.run(trial.cue(trained.entries), trial.setup, trial.seed, self.keep_alive)
        self._done += 1
        self.keep_alive()
        return run.trace
