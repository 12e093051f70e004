"""All the settings at one point of a sweep, and the patterns and cues of its trials."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isqrt, prod
from typing import Any

import numpy as np

from hopfield_gui.analysis.false_memories import find_false_memory
from hopfield_gui.analysis.study import Trained, train_stored
from hopfield_gui.analysis.task import Cue, RecallTask, task_of
from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.core.noise import Part
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.core.random_patterns import correlated_patterns, orthogonal_patterns, sparse_patterns
from hopfield_gui.core.seeds import Stream, random_stream, trial_seeds
from hopfield_gui.experiments.options import BY_GLYPH, DAMAGES, Setting
from hopfield_gui.experiments.points import Trial
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.verdict import Kind


@dataclass(frozen=True, eq=False)
class Case:
    series: int
    step: int
    x: Setting | None
    asked: Setup
    values: Options
    given: RecallTask | None
    """The glyphs that it stores or chooses from, or None for random patterns."""

    @cached_property
    def setup(self) -> Setup:
        """A temperature is not fitted where each trial has a memory of its own."""
        return self.asked.unfitted() if self.draws or self.asked.is_seeded else self.asked

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """Of the neurons. Random patterns get the squarest grid that has their number of pixels."""
        if self.given:
            return self.given.cue.drawing.shape
        size = self.values["neurons"]
        height = next(side for side in range(isqrt(size), 0, -1) if size % side == 0)
        return height, size // height

    @property
    def size(self) -> int:
        return prod(self.shape)

    @cached_property
    def count(self) -> int:
        if self.given and self.values["pick"] == "all":
            return len(self.given.entries)
        load = self.values["load"]
        return max(1, round(load * self.size)) if load else int(self.values["count"])

    @property
    def is_possible(self) -> bool:
        return not self.given or self.count <= len(self.given.entries)

    @cached_property
    def draws(self) -> bool:
        """Whether each trial stores patterns of its own."""
        if self.given:
            return self.values["pick"] == "random" or self.extra > 0
        return bool(self.values["fresh"])

    @property
    def extra(self) -> int:
        """The random memories that are stored after the `count` glyphs."""
        return int(self.values["random_memories"]) if self.given else 0

    @property
    def by_glyph(self) -> bool:
        return self.values["by_glyph"] and BY_GLYPH.relevant(self.values)

    @cached_property
    def damages(self) -> dict[str, Any]:
        """What is done to a cue of a picture or a sound, besides the noise."""
        return {
            p.name: self.values[p.name] for p in DAMAGES if self.values[p.name] and p.relevant(self.values)
        }

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Of each stored pattern, unless they are a random choice."""
        entries = self.given.entries[: self.count] if self.given else None
        return tuple(e.label for e in entries) if entries else tuple(str(k + 1) for k in range(self.count))

    @property
    def trial_count(self) -> int:
        return int(self.values["trials"]) * (self.count if self.by_glyph else 1)

    def trials(self) -> list[Trial]:
        """Every series gets the same seeds, so networks are compared on the same patterns and cues."""
        total, count = self.trial_count, self.count
        skipped = self.step * total if self.values["independent"] else 0
        seeds = trial_seeds(self.values["seed"], skipped + total)[skipped:]
        numbers, target = np.arange(total), self.values["target"]
        patterns: Sequence[int | None] = [None] * total
        if self.by_glyph:
            patterns = (numbers % count).tolist()
        elif self.values["start"] == "noisy":
            # Spread evenly, so that a few trials do not all fall on the oldest patterns.
            in_turn = (2 * numbers + 1) * count // (2 * total)
            chosen = {"in_turn": in_turn, "any": np.mod(seeds, count), "first": 0, "last": count - 1}[target]
            patterns = np.broadcast_to(chosen, total).tolist()
        return [Trial(self.series, self.step, *each) for each in zip(seeds, patterns, strict=True)]

    def set_seed(self, trial: Trial) -> int:
        """What the trial's patterns follow from."""
        return trial.seed if self.draws else int(self.values["seed"])

    def pixels(self, seed: int) -> Pixels:
        """(P, N): the set of this seed."""
        if self.given:
            return self._given_pixels[self._chosen(seed)]
        return self.random_pixels(random_stream(seed, Stream.PATTERNS))

    def random_pixels(self, rng: np.random.Generator) -> Pixels:
        shape, ink = (self.count, self.size), self.values["ink_share"]
        if self.values["generator"] == "orthogonal":
            return orthogonal_patterns(rng, shape)
        if self.values["generator"] == "exact":
            return sparse_patterns(rng, shape, round(ink * self.size))
        if self.values["likeness"]:
            return correlated_patterns(rng, shape, self.values["likeness"], ink)
        return rng.random(shape, np.float32) < ink  # Saved seeds stand for exactly these draws.

    def stored(self, seed: int) -> RecallTask:
        if self.given:
            entries = tuple(self.given.entries[k] for k in self._chosen(seed))
            return replace(self.given, entries=entries, random_memories=self.extra)
        return task_of(Glyphs(self.pixels(seed).reshape(-1, *self.shape)))

    def train(self, stored: RecallTask, setup: Setup, seed: int, progress: Progress) -> Trained:
        return train_stored(replace(stored, setup=setup, seed=seed), progress)

    def cue(self, trial: Trial, patterns: Pixels, mixture: Pixels | None) -> Cue:
        """`patterns` are the trial's own, and `mixture` is theirs if the trial starts from one."""
        if trial.pattern is not None:
            own = patterns[trial.pattern % self.count].reshape(self.shape)
            return Cue(own, self.values["noise"], Part(self.values["hidden"]), own, **self.damages)
        if mixture is None:
            mixture = random_stream(trial.seed, Stream.TRIAL).random(self.shape) < 0.5
        return Cue(mixture)

    def task(self, trial: Trial) -> RecallTask:
        seed = self.set_seed(trial)
        mixture = self.mixture(seed) if self.values["start"] == "mixture" else None
        cue = self.cue(trial, self.pixels(seed), mixture)
        return replace(self.stored(seed), cue=cue, setup=self.setup, seed=trial.seed)

    @cached_property
    def cold(self) -> Setup:
        return self.setup.with_options(temperature=0) if "temperature" in self.setup.defaults else self.setup

    def mixture(self, seed: int, progress: Progress = ignore_progress) -> Pixels:
        """Of the set of this seed: a stable one if one is found, or else the majority of the first three."""
        memory = self.train(self.stored(seed), self.cold, seed, progress).memory
        if found := find_false_memory(memory, self.cold, Kind.MIXTURE, seed, progress):
            return self.cold.recall(memory, found[0], seed).state
        return (memory.patterns[:3].sum(axis=0) >= 2).reshape(self.shape)

    def _chosen(self, seed: int) -> list[int]:
        assert self.given
        if self.values["pick"] != "random":
            return list(range(self.count))
        order = random_stream(seed, Stream.TRIAL).permutation(len(self.given.entries))
        return sorted(order[: self.count].tolist())

    @cached_property
    def _given_pixels(self) -> Pixels:
        assert self.given
        return np.array([entry.pixels for entry in self.given.entries]).reshape(-1, self.size)
