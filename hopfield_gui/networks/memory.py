"""The interface that every network offers once it is trained."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from math import prod
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Glyphs, Indices, Pixels, as_pixels, read_only, size_text
from hopfield_gui.core.kinds import INK, KINDS, kind_of_shape
from hopfield_gui.core.parameters import Options, Parameter, check_options
from hopfield_gui.core.progress import Progress, held_at, ignore_progress, part_of
from hopfield_gui.core.seeds import check_seed, trial_seeds
from hopfield_gui.networks.bands import bands, dot_products
from hopfield_gui.networks.filling import read_coded_cue, read_cue
from hopfield_gui.networks.options import MAX_SWEEPS, ORDER, UPDATE
from hopfield_gui.networks.trace import Trace

# Of all the stored patterns together.
_MANY_PIXELS = 4_000_000


class Axis(Enum):
    """What the rows or the columns of a weight matrix stand for."""

    NEURON = auto()
    GLYPH = auto()
    PARTNER = auto()


@dataclass(frozen=True, eq=False)
class NeuronWork:
    """One neuron's decision, worked: `weights · inputs` against the threshold."""

    weights: Floats
    inputs: Floats
    threshold: float
    tied: bool
    before: bool
    after: bool
    """What it becomes at zero temperature."""
    flip_energy: float
    """The change in energy if it flips."""

    @property
    def total(self) -> float:
        return float(np.vdot(self.weights, self.inputs))


class Stability(NamedTuple):
    """Of each stored pattern."""

    flipping: Pixels
    """(count, neurons): the neurons that would change."""
    energies: Floats
    """Empty if the network has no energy."""


def spins_of(pixels: Pixels, dtype: type[np.floating] = np.float64) -> Floats:
    """-1 for paper, +1 for ink."""
    spins = pixels.astype(dtype)
    spins *= 2
    spins -= 1
    return spins


def _packed(states: Pixels) -> NDArray[np.uint64]:
    """(count, neurons) with 64 neurons to a word."""
    octets = np.zeros((len(states), -(-states.shape[1] // 64) * 8), np.uint8)
    octets[:, : -(-states.shape[1] // 8)] = np.packbits(states, axis=1)
    return octets.view(np.uint64)


class Memory(ABC):
    """An immutable trained network. `patterns` is (count, neurons); `shape` is one pattern's as given.

    `grid` is the shape of its pixels. For ink that is `shape`, and the other `kind`s have one axis more.
    """

    axes: ClassVar[tuple[Axis, Axis]] = (Axis.GLYPH, Axis.NEURON)
    recall_parameters: ClassVar[tuple[Parameter, ...]] = (UPDATE, ORDER, MAX_SWEEPS)
    off_value = -1
    """The value of a neuron that is off; one that is on has 1."""
    divisor = 1
    """The weights are the rule's own sums divided by this."""
    described: tuple[str, ...] = ("Hopfield",)
    """For its `repr`: its name, and the options that are not at their defaults."""

    def __init__(self, patterns: Pixels, options: Options) -> None:
        self.shape: tuple[int, ...] = patterns.shape[1:]
        self.size = prod(self.shape)
        self.kind, self.grid = kind_of_shape(self.shape), self.shape[:2]
        self.patterns = read_only(patterns.reshape(len(patterns), self.size))
        self.options = options
        self._stability: Stability | None = None

    def __repr__(self) -> str:
        options = "".join(f", {words}" for words in self.described[1:])
        return f"<{self.described[0]} network of {self.size} neurons, {len(self.patterns)} stored{options}>"

    def recall(
        self,
        cue: ArrayLike,
        update: str = UPDATE.default,
        order: str = ORDER.default,
        seed: int = 0,
        *,
        known: ArrayLike | None = None,
        progress: Progress = ignore_progress,
        **options: Any,
    ) -> Trace:
        """Run the network from `cue` until it settles, repeats itself or reaches the sweep limit.

        The cue is like one of the patterns' `values`, or of their `pixels`.
        `known` is a bool for each pixel. The others are filled first, from the known ones alone, and that
        state is step 0. After it, any neuron may flip.
        """
        chosen = self._with_defaults({"update": update, "order": order, **options})
        pixels, mask = self._read(cue, known)
        self._check_cue_shape(pixels.shape)
        seed, chosen = check_seed(seed), self._fit_options(chosen, held_at(progress, 0))
        if mask is None or mask.all():
            return self._run(pixels, chosen, seed, progress)
        filled = self._filled(pixels.ravel(), self.kind.spread(mask).ravel(), part_of(progress, 0, 2))
        return replace(
            self._run(filled.reshape(pixels.shape), chosen, seed, part_of(progress, 1, 2)), known=mask
        )

    def recall_many(
        self,
        cues: ArrayLike | Glyphs,
        seed: int = 0,
        *,
        known: ArrayLike | None = None,
        progress: Progress = ignore_progress,
        **options: Any,
    ) -> Pixels:
        """The final state of each cue. Cue k is recalled with the seed `trial_seeds(seed, count)[k]`.

        `known` is one mask for all the cues, or one for each.
        """
        chosen = self._with_defaults(options)
        if isinstance(cues, Glyphs):
            self.kind.check_same(cues.kind)
        pixels, masks = self._read(cues.pixels if isinstance(cues, Glyphs) else cues, known, several=True)
        if pixels.ndim < 2:
            raise InputError("Several cues have the shape (count, pixels) or (count, height, width).")
        self._check_cue_shape(pixels.shape[1:])
        states = pixels.reshape(len(pixels), self.size)
        chosen = self._fit_options(chosen, held_at(progress, 0))
        if masks is not None:
            for done, mask in enumerate(self.kind.spread(masks).reshape(states.shape)):
                states[done] = self._filled(states[done], mask, part_of(progress, done, 2 * len(states)))
            progress = part_of(progress, 1, 2)
        self._run_many(states, chosen, trial_seeds(seed, len(states)), progress)
        return states.reshape(pixels.shape)

    def _read(
        self, cue: ArrayLike, known: ArrayLike | None, *, several: bool = False
    ) -> tuple[Pixels, Pixels | None]:
        if self.kind is not INK:
            return read_coded_cue(self.kind, self.shape, cue, known, several=several)
        return (as_pixels(cue), None) if known is None else read_cue(cue, known, several=several)

    def _filled(self, cue: Pixels, known: Pixels, progress: Progress) -> Pixels:
        """A flat cue with its unknown pixels filled. With no state to keep, a tie keeps paper."""
        filled = cue.copy()
        if not known.all():
            leanings = self._leanings(cue, known, progress)
            filled[~known] = leanings >= 0 if self.options.get("ties") == "on" else leanings > 0
        return filled

    @abstractmethod
    def _leanings(self, cue: Pixels, known: Pixels, progress: Progress) -> Floats:
        """For each unknown pixel of a flat cue: above 0 for ink, below for paper, and exactly 0 for a tie."""

    def _run_many(self, states: Pixels, options: Options, seeds: list[int], progress: Progress) -> None:
        """Replace each flat cue with its final state."""
        for done, seed in enumerate(seeds):
            own_progress = part_of(progress, done, len(seeds))
            states[done] = self._run(states[done], options, seed, own_progress).state

    def start_temperature(self, progress: Progress = ignore_progress, **options: Any) -> float:
        """Of a recall with these options, in the unit that they choose. It is fitted once, if need be."""
        return self._fit_options(self._with_defaults(options), progress).get("temperature", 0.0)

    def _fit_options(self, options: Options, progress: Progress) -> Options:
        """With a value for each option that is left to be fitted to this memory."""
        return options

    def _with_defaults(self, options: Options) -> Options:
        return self._recall_defaults | check_options(self.recall_parameters, options)

    @cached_property
    def _recall_defaults(self) -> dict[str, Any]:
        return {p.name: self.options.get(p.name, p.default) for p in self.recall_parameters}

    def _check_cue_shape(self, shape: tuple[int, ...]) -> None:
        one_is_flat = 1 in (len(shape), len(self.shape)) and len(shape) in (1, 2)
        if shape != self.shape and not (one_is_flat and prod(shape) == self.size):
            if len(shape) == 3 and shape[2:] in (kind.last_axes for kind in KINDS.values()):
                self.kind.check_same(kind_of_shape(shape))
            raise InputError(
                "The cue is of size {cue}, but the stored patterns are of size {stored}.",
                cue=size_text(shape) or 1,
                stored=size_text(self.shape),
            )

    def overlaps(self, state: Pixels) -> Floats:
        """For each stored pattern, x·s / N: 1 for the pattern itself, -1 for its negative."""
        return (self.size - 2 * self.distances(state)) / np.float64(self.size)

    def distances(self, state: Pixels, known: Pixels | None = None) -> Indices:
        """For each stored pattern, the number of neurons in which it differs.

        With `known`, a bool for each pixel or for each neuron, only those count.
        """
        differing = self._words ^ _packed(state.reshape(1, -1))
        if known is not None:
            neurons = known if known.size == self.size else self.kind.spread(known)
            differing &= _packed(neurons.reshape(1, -1))
        return np.bitwise_count(differing).sum(axis=1, dtype=np.intp)

    def _products(self, states: Pixels) -> Floats:
        """x·s with each stored pattern, in the last axis."""
        if states.size == self.size and self.patterns.size > _MANY_PIXELS:
            return np.subtract(self.size, 2 * self.distances(states), dtype=float).reshape(
                *states.shape[:-1], -1
            )
        return dot_products(spins_of(states, np.float32), self._spins).astype(float, order="C")

    @cached_property
    def _words(self) -> NDArray[np.uint64]:
        return _packed(self.patterns)

    @cached_property
    def _spins(self) -> NDArray[Any]:
        """The patterns as ±1: float32, or in a large memory a byte each."""
        if self.patterns.size <= _MANY_PIXELS:
            return spins_of(self.patterns, np.float32)
        spins = self.patterns.view(np.int8) * np.int8(2)
        spins -= 1
        return spins

    @property
    @abstractmethod
    def weights(self) -> Floats:
        """The whole weight matrix; `axes` says what its rows and columns are."""

    @property
    def weights_shape(self) -> tuple[int, ...]:
        return self.weights.shape

    def weight_block(self, rows: Indices, columns: Indices) -> Floats:
        """Part of the matrix. It works where the whole is too large to form."""
        return self.weights[np.ix_(rows, columns)]

    def neuron_weights(self, neuron: int) -> Floats | None:
        """The weights into a neuron, in the shape of the layer that they come from."""
        return None

    @property
    def is_blank(self) -> bool:
        """True if no neuron hears any other, so that nothing can be restored."""
        return False

    def energy(self, states: Pixels) -> Floats | None:
        """The energy of each of the states (count, neurons), or None if this network has none."""
        return None

    def work(self, trace: Trace, step: int, neuron: int) -> NeuronWork | None:
        """How `neuron` decides in the state after `step`, if it decides by a weighted sum."""
        return None

    def stability(self, progress: Progress = ignore_progress) -> Stability:
        """Where each stored pattern is not stable, and its energy. It is worked out once."""
        if self._stability is None:
            self._stability = self._find_stability(progress)
        return self._stability

    def unstable_among(self, indices: Indices) -> Pixels:
        """Which of these stored patterns are not stable. It never works out the stability of the others."""
        known = self._stability
        flipping = known.flipping[indices] if known else self.unstable(self.patterns[indices])
        return np.asarray(flipping.any(axis=1))

    def _find_stability(self, progress: Progress) -> Stability:
        flipping = np.empty_like(self.patterns)
        energies: list[Floats] = [np.empty(0)]
        for band in self._bands(len(flipping), progress):
            flipping[band], own = self._unstable_and_energy(self.patterns[band])
            energies += [] if own is None else [own]
        return Stability(flipping, np.concatenate(energies))

    def _unstable_and_energy(self, states: Pixels) -> tuple[Pixels, Floats | None]:
        return self.unstable(states), self.energy(states)

    def _bands(self, states: int, progress: Progress) -> Iterator[slice]:
        """So many states at a time can be updated in a moment."""
        return bands(states, max(self.patterns.shape), self._state_cost, progress)

    @property
    def _state_cost(self) -> int:
        """About how many multiplications it takes to update one state."""
        return 2 * self.patterns.size

    @abstractmethod
    def unstable(self, states: Pixels) -> Pixels:
        """For states (count, neurons), the neurons that would change. A stable state has none."""

    @abstractmethod
    def _run(self, cue: Pixels, options: Options, seed: int, progress: Progress) -> Trace: ...
