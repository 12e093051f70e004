"""Making the map of a network, and putting a recall on it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.analysis.landscape.ball import (
    TOLERANCE,
    Ball,
    closest_site,
    ground_at,
    misfits,
    onto_height,
    place_of,
    roll,
)
from hopfield_gui.analysis.landscape.layout import ValleyLayout, distances, lay_out, spare_site, straightened
from hopfield_gui.analysis.landscape.relief import relief_of
from hopfield_gui.analysis.landscape.terrain import Terrain, terrain_of
from hopfield_gui.analysis.landscape.valleys import Found, energies_of, find_valleys, settle
from hopfield_gui.analysis.study import Run
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Indices, Pixels, read_only
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, between, ignore_progress
from hopfield_gui.core.seeds import check_seed
from hopfield_gui.networks.memory import Memory, spins_of
from hopfield_gui.networks.trace import Trace

# Capitals, small letters and digits all fit on one map. Of more, it shows those nearest to the cue.
MOST_GLYPHS, NEIGHBOURHOOD = 64, 20
_MARK_SPACING = 0.3
_STEPS_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class Valley:
    """A fixed point. `index` is the stored pattern that it is, or None for a false memory."""

    state: Pixels
    energy: float
    position: tuple[float, float]
    index: int | None

    @cached_property
    def key(self) -> bytes:
        """The same for the same state on any map."""
        return np.packbits(self.state).tobytes()


@dataclass(frozen=True, eq=False)
class SlopeMark(Valley):
    """A stored pattern that is no fixed point, on the slope of the valley that it runs down to."""


@dataclass(frozen=True, eq=False, repr=False)
class Landscape:
    terrain: Terrain
    valleys: tuple[Valley, ...]
    marks: tuple[SlopeMark, ...]
    glyphs: Indices
    """The stored patterns that the map was made from."""
    found: Found
    layout: ValleyLayout
    seed: int
    trace: Trace | None = None
    start: Floats | None = None
    """The cue's position on the map as it is before the recall, unless it lies deeper than all of that."""
    ball: Ball | None = None
    earlier: "Landscape | None" = None
    """This map before the last thing was added: the recall, or else the cue."""

    def __repr__(self) -> str:
        false = sum(valley.index is None for valley in self.valleys)
        return f"<Landscape of {len(self.valleys)} valleys, {false} of them false>"

    @property
    def depth(self) -> float:
        """The highest energy on the map less the lowest."""
        low, high = self.terrain.span
        return high - low

    @property
    def before_play(self) -> "Landscape":
        """All that follows from the network and the cue alone."""
        return self.earlier if self.earlier and self.ball else self

    @cached_property
    def path(self) -> Floats | None:
        """(steps + 1, 2): the ball at each step of the run."""
        if self.ball is None or self.trace is None:
            return None
        stations = self.ball.stations
        parts = np.split(stations, range(_STEPS_AT_ONCE, len(stations), _STEPS_AT_ONCE))
        positions = np.vstack([self.ball.at(part) for part in parts])
        return np.repeat(positions, np.diff(self.ball.steps, append=self.trace.steps + 1), axis=0)

    @property
    def notes(self) -> list[str]:
        """Why the ball may go uphill, and what the map leaves out."""
        trace, count = self.trace, len(self.terrain.memory.patterns)
        notes = [tr(self.terrain.relief.note)] if self.terrain.relief.note else []
        if trace and trace.temperatures:
            notes.append(tr("Heat shakes the ball, so it may go uphill."))
        if trace and trace.neuron_at(1) is None and len(trace.layers_at(0)) == 1:
            notes.append(tr("All the neurons update at once, so the energy may rise."))
        if not self.before_play.valleys:
            notes.append(tr("No stable state was found."))
        if count > MOST_GLYPHS:
            notes.append(tr("Of {count} glyphs, only the neighbourhood is shown.", count=count))
        return notes

    def height(self, positions: ArrayLike) -> Floats:
        """The mean energy of the states at each of the positions (n, 2)."""
        return self.terrain.height(_checked(positions))

    def sample(self, position: ArrayLike, seed: int = 0) -> Pixels:
        """One of the states at this position, shaped like a pattern."""
        return self.terrain.sample(_checked(position, one=True), seed)


def landscape(
    net: Memory,
    run: Trace | Run | None = None,
    seed: int = 0,
    *,
    previous: Landscape | None = None,
    near: ArrayLike | None = None,
    progress: Progress = ignore_progress,
) -> Landscape:
    """The energy landscape of `net`, with the ball of `run`, one of its recalls.

    `seed` chooses the random starts from which false valleys are sought. The valleys of a `previous` map stay
    where they were, and if it is of the same network only the ball is worked out. The ball starts `near` a
    position, if the cue fits there.
    """
    trace = run.trace if isinstance(run, Run) else run
    if not isinstance(net, Memory) or not (
        trace is None or (isinstance(trace, Trace) and trace.memory is net)
    ):
        raise InputError("A landscape needs a trained network, and a recall must be of that same network.")
    while previous and previous.earlier:
        previous = previous.earlier
    same = _if_of(previous, net, seed)
    glyphs = _shown_glyphs(net, trace, same)
    if same is None or glyphs is not same.glyphs:
        same = _map_of(net, glyphs, check_seed(seed), previous, between(progress, 0, 0.8))
    if trace is None:
        return same
    cued = _with_cue(
        same, trace, None if near is None else _checked(near, one=True)[0], between(progress, 0.8, 0.85)
    )
    return _with_recall(cued, trace, between(progress, 0.85, 1))


def _if_of(land: Landscape | None, memory: Memory, seed: int) -> Landscape | None:
    return land if land and (land.terrain.memory, land.seed) == (memory, seed) else None


def _checked(positions: ArrayLike, *, one: bool = False) -> Floats:
    try:
        places = np.atleast_2d(np.asarray(positions, float))
    except (TypeError, ValueError):
        places = np.empty((0, 0))
    if places.shape[1:] != (2,) or not np.isfinite(places).all() or (one and len(places) != 1):
        raise InputError("A position on the landscape is two numbers, x and y.")
    return places


def _shown_glyphs(memory: Memory, trace: Trace | None, previous: Landscape | None) -> Indices:
    """Each different picture once. The previous map's very own stay while they hold the cue's nearest."""
    order, most = np.arange(len(memory.patterns)), MOST_GLYPHS
    if len(order) > MOST_GLYPHS:
        order = np.argsort(memory.distances(trace.cue if trace else memory.patterns[0]), kind="stable")
        most = NEIGHBOURHOOD
    firsts: dict[bytes, int] = {}
    for index in order.tolist():
        if len(firsts) < most:
            firsts.setdefault(memory.patterns[index].tobytes(), index)
    nearest = list(firsts.values())
    if previous and np.isin(nearest[:1], previous.glyphs).all():
        return previous.glyphs
    return np.array(sorted(nearest), np.intp)


def _map_of(
    memory: Memory, glyphs: Indices, seed: int, previous: Landscape | None, progress: Progress
) -> Landscape:
    same = _if_of(previous, memory, seed)
    cost = (same.terrain.relief if same else relief_of(memory, memory.patterns[:0])).state_cost
    found = find_valleys(memory, glyphs, cost, seed, same.found if same else None, between(progress, 0, 0.5))
    progress(0.5)
    stable = len(glyphs) - len(found.drains)
    layout = lay_out(found.states, stable, memory.patterns[glyphs], previous.layout if previous else None)
    progress(0.5)
    terrain = terrain_of(memory, found.states, layout.sites, between(progress, 0.5, 1))
    progress(1)
    marks = _marks(terrain, found.drains)
    return Landscape(terrain, _valleys(terrain, 0), marks, glyphs, found, layout, seed)


def _valleys(terrain: Terrain, first: int) -> tuple[Valley, ...]:
    """The terrain's states from `first` on, which are fixed points."""
    memory, states, valleys = terrain.memory, terrain.states[first:], []
    for state, energy, (x, y) in zip(
        states, energies_of(memory, states), terrain.positions[first:], strict=True
    ):
        index = next(iter(np.flatnonzero(memory.distances(state) == 0).tolist()), None)
        valleys.append(
            Valley(read_only(state.reshape(memory.shape)), float(energy), (float(x), float(y)), index)
        )
    return tuple(valleys)


def _marks(terrain: Terrain, drains: dict[int, int | None]) -> tuple[SlopeMark, ...]:
    memory, marks, taken = terrain.memory, [], np.empty((0, 2))
    states = memory.patterns[list(drains)]
    overlaps = terrain.overlaps(spins_of(states, np.float32))
    for (index, drain), energy, own in zip(
        drains.items(), energies_of(memory, states), overlaps, strict=True
    ):
        ground = ground_at(terrain, energy)
        if drain is not None and len(ground):
            around = ground[distances(ground, terrain.positions).argmin(axis=1) == drain]
            ground = around if len(around) else ground
        if len(ground):
            crowding = np.exp(-((distances(ground, taken) / _MARK_SPACING) ** 2)).sum(axis=1)
            remoteness = distances(ground, closest_site(terrain, own, False)[None])[:, 0]
            costs = misfits(terrain, ground, own[None], False)[0] + crowding + 0.2 * remoteness
            taken = np.vstack([taken, onto_height(terrain, ground[costs.argmin()][None], np.array([energy]))])
            x, y = taken[-1].tolist()
            marks.append(
                SlopeMark(memory.patterns[index].reshape(memory.shape), float(energy), (x, y), index)
            )
    return tuple(marks)


def _with_state(land: Landscape, state: Pixels, progress: Progress, *, valley: bool = False) -> Landscape:
    """The state at a spare site, beside the one that it is most like."""
    terrain = land.terrain
    overlaps = terrain.overlaps(spins_of(state, np.float32))
    beside = closest_site(terrain, overlaps, land.found.mirrored)
    ball = None if land.start is None else straightened(land.start)
    site = spare_site(terrain.sites, straightened(beside), ball, terrain.grid.positions[[0, -1], [0, -1]])
    progress(0)
    wider = terrain.with_state(state, site, progress)
    progress(1)
    added = _valleys(wider, len(terrain.sites)) if valley else ()
    places = np.array([mark.position for mark in land.marks]).reshape(-1, 2)
    moved = onto_height(wider, places, np.array([mark.energy for mark in land.marks])).tolist()
    marks = tuple(replace(mark, position=(x, y)) for mark, (x, y) in zip(land.marks, moved, strict=True))
    return replace(land, terrain=wider, valleys=land.valleys + added, marks=marks)


def _with_cue(land: Landscape, trace: Trace, near: Floats | None, progress: Progress) -> Landscape:
    """A cue that is higher than all the map gets a hill to stand on."""
    memory, cue = trace.memory, trace.cue.ravel()
    energy = float(energies_of(memory, cue[None])[0])
    cued = _with_state(land, cue, progress) if _beyond(land.terrain, energy) > 0 else land
    progress(1)
    start = place_of(cued.terrain, cue, energy, land.found.mirrored, near)
    return replace(cued, trace=trace, start=start, earlier=land)


def _with_recall(cued: Landscape, trace: Trace, progress: Progress) -> Landscape:
    """Adds the run's ending if that is a new valley, and ground for any energy that the map lacks."""
    memory, land, ending = trace.memory, cued, trace.state.ravel()
    digging = between(progress, 0, 0.3)
    progress(0)
    rests = trace.failure is None and not memory.unstable(ending[None]).any()
    if rests and _valley_of(land, ending) is None:
        land = _with_state(land, ending, digging, valley=True)
    trace.work_ahead(digging)
    energies = land.terrain.relief.energies_of(trace)
    if _beyond(land.terrain, energies.min()) < 0:
        lowest = trace.state_at(int(energies.argmin())).reshape(1, -1)
        rng = np.random.default_rng(land.seed)
        below, settled = settle(memory, lowest, land.terrain.relief.state_cost, rng, digging)
        # Only where the energy can rise may the lowest ground be no valley.
        is_valley = bool(settled[0]) and energies_of(memory, below)[0] <= energies.min()
        land = _with_state(land, (below if is_valley else lowest)[0], digging, valley=is_valley)
    if _beyond(land.terrain, energies.max()) > 0:
        land = _with_state(land, trace.state_at(int(energies.argmax())).ravel(), digging)
    digging(1)
    end = _valley_of(land, ending)
    ends = cued.start, np.array(end.position) if end else None
    ball = roll(land.terrain, trace, ends, land.found.mirrored, between(progress, 0.3, 1))
    return replace(land, ball=ball, earlier=cued)


def _valley_of(land: Landscape, state: Pixels) -> Valley | None:
    return next((valley for valley in land.valleys if np.array_equal(valley.state.ravel(), state)), None)


def _beyond(terrain: Terrain, energy: float) -> int:
    """1 if the energy is above all the map, -1 if it is below, and else 0."""
    (low, high), allowed = (
        terrain.span,
        TOLERANCE * (terrain.span[1] - terrain.span[0]) + 1e-6 * abs(energy) + 1e-9,
    )
    return int(energy > high + allowed) - int(energy < low - allowed)
