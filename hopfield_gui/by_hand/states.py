"""Every state of a small network: its energy, where it ends, and the basin that it lies in.

A state's number is its neurons read as binary digits, the first neuron highest.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from hopfield_gui.analysis.describe import state_meaning
from hopfield_gui.by_hand.model import Model
from hopfield_gui.by_hand.tables import CueTable
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.tables import Bits, CellValue, Table, important
from hopfield_gui.networks.dynamics import drawn_order
from hopfield_gui.networks.options import MAX_SWEEPS
from hopfield_gui.networks.pairwise import PairwiseMemory
from hopfield_gui.networks.verdict import Kind, Verdict, judge

MAX_LISTED_NEURONS = 16
MAX_DRAWN_NEURONS = 8
_LONGEST_CYCLE_SHOWN = 6


@dataclass(frozen=True)
class Fate:
    """A fixed point, the states of a cycle at the end of each sweep, or none if there is no answer."""

    states: tuple[int, ...]
    failure: Verdict | None = None


@dataclass(frozen=True, eq=False)
class StateSpace:
    texts: list[Bits]
    energies: Floats | None
    basins: list[int]
    """For each state, the row of the first table in which it ends, counted from 0."""
    moves: list[tuple[int, int]] | None
    """Every change that one step can make. None where they are too many to draw, or have no energy."""
    tables: list[Table]


def state_number(states: Pixels) -> Indices:
    return states @ (1 << np.arange(states.shape[-1])[::-1])


def state_space(model: Model, progress: Progress) -> StateSpace:
    memory = model.memory
    if memory.size > MAX_LISTED_NEURONS:
        raise InputError(
            "Every state is listed for up to {limit} neurons, and here are {size}.",
            limit=MAX_LISTED_NEURONS,
            size=memory.size,
        )
    states = (np.arange(2**memory.size)[:, None] >> np.arange(memory.size)[::-1] & 1).astype(bool)
    energies, moves = memory.energy(states), None
    if energies is not None:
        energies = energies.round(9) + 0.0
    if isinstance(memory, PairwiseMemory):
        flips = state_number(memory.unstable(states))
        fates = _hopfield_fates(model, states, flips, progress)
        if memory.size <= MAX_DRAWN_NEURONS:
            masks = [-1] if model.sheet.values["update"] == "sync" else [1 << k for k in range(memory.size)]
            moves = [(k, k ^ (flip & m)) for k, flip in enumerate(flips.tolist()) for m in masks if flip & m]
    else:
        fates = []
        for state in states:
            progress(len(fates) / len(states))
            trace = model.recall(state)
            fates.append(Fate(() if trace.failure else (int(state_number(trace.state)),), trace.failure))
    texts = [model.text(state) for state in states]
    basins, tables = _tabulate(model, states, texts, energies, fates, progress)
    return StateSpace(texts, energies, basins, moves, tables)


def _hopfield_fates(model: Model, states: Pixels, flips: Indices, progress: Progress) -> list[Fate]:
    """`flips` has, for each state, a binary digit set for each neuron that would change."""
    sheet, size, numbers = model.sheet, model.memory.size, np.arange(len(states))

    def swept(current: Indices, order: Indices) -> Indices:
        for neuron in order:
            current = current ^ (flips[current] & 1 << size - 1 - neuron)
        return current

    if sheet.values["update"] == "sync":
        following = numbers ^ flips
    elif sheet.values["order"] == "sequential":
        following = swept(numbers, np.arange(size))
    elif sheet.values["order"] == "strongest":
        after = model.memory.recall_many(states, order="strongest", max_sweeps=1, progress=progress)
        following = state_number(after)
    else:
        # Every state gets the orders that the step table would, so that the two agree.
        rng, ends = np.random.default_rng(sheet.values["seed"]), numbers
        for sweep in range(MAX_SWEEPS.default):
            progress(sweep / MAX_SWEEPS.default)
            if not flips[ends].any():
                break
            ends = swept(ends, drawn_order(rng, size, sheet.values["order"]))
        unsettled = Fate((), Verdict(Kind.UNSETTLED))
        return [unsettled if flips[end] else Fate((end,)) for end in ends.tolist()]
    ends = following
    for _ in range(size):  # 2ᴺ sweeps, after which every state is on its cycle
        ends = ends[ends]
    fates: dict[int, Fate] = {}
    for end in np.unique(ends).tolist():
        if end not in fates:
            cycle = [end]
            while (state := int(following[cycle[-1]])) != end:
                cycle.append(state)
            failure = Verdict(Kind.CYCLE, period=len(cycle)) if flips[end] else None
            fates |= dict.fromkeys(cycle, Fate(tuple(cycle), failure))
    return [fates[end] for end in ends.tolist()]


def _tabulate(
    model: Model,
    states: Pixels,
    texts: list[Bits],
    energies: Floats | None,
    fates: list[Fate],
    progress: Progress,
) -> tuple[list[int], list[Table]]:
    levels: list[CellValue] = [""] * len(states) if energies is None else energies.tolist()
    sizes = Counter(fates)
    ranked = sorted(sizes, key=lambda f: (bool(f.failure), [levels[k] for k in f.states[:1]], f.states))
    rank = {fate: k for k, fate in enumerate(ranked)}
    ends: list[list[CellValue]] = []
    for fate in ranked:
        progress(len(ends) / len(ranked))
        verdict = fate.failure or judge(states[fate.states[0]], model.memory.patterns)
        loop = fate.states + fate.states[:1]
        shown = " → ".join(texts[k] for k in loop[:_LONGEST_CYCLE_SHOWN]) or "—"
        shown += " → …" * (len(loop) > _LONGEST_CYCLE_SHOWN)
        end, energy = (shown, "") if fate.failure else (texts[fate.states[0]], levels[fate.states[0]])
        ends.append([len(ends) + 1, end, energy, state_meaning(verdict, model.names), sizes[fate]])
    basins = [rank[fate] for fate in fates]
    rows = [[texts[k], levels[k], ends[basin][1], basin + 1] for k, basin in enumerate(basins)]
    ends_header = [tr("Basin"), tr("Ends in"), tr("Energy"), tr("What it is"), tr("States")]
    header = [tr("State"), tr("Energy"), tr("Ends in"), tr("Basin")]
    fixed = important(fate.states[0] for fate in ranked if not fate.failure)
    cycles = sum(bool(fate.failure and fate.states) for fate in ranked)
    note = trn("{n} fixed point.", "{n} fixed points.", len(fixed))
    if cycles:
        note += " " + trn("{n} cycle.", "{n} cycles.", cycles)
    count = trn("{n} state.", "{n} states.", len(rows))
    summary = Table(tr("Fixed points and cycles"), ends_header, ends, note)
    listing = CueTable(
        tr("Every state"), header, rows, count, marks=fixed, trials=[{"cue": t} for t in texts]
    )
    if energies is None:
        return basins, [table.without(table.header.index(tr("Energy"))) for table in (summary, listing)]
    return basins, [summary, listing]
