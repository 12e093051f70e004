"""A recall written out step by step: for a Hopfield network, a Hamming network and a BAM."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from hopfield_gui.analysis.describe import settling_text
from hopfield_gui.by_hand.model import Model, about_field
from hopfield_gui.by_hand.notation import read_cue
from hopfield_gui.by_hand.tables import Moment, StepTable
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import named, quoted
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.tables import CellValue, Numerals, Table, cell_text, important
from hopfield_gui.networks.bam import BidirectionalMemory, TwoLayerTrace
from hopfield_gui.networks.hamming import CompetitionTrace, HammingMemory
from hopfield_gui.networks.memory import NeuronWork, spins_of
from hopfield_gui.networks.trace import Trace


def step_tables(model: Model, progress: Progress) -> list[Table]:
    memory, trace = model.memory, model.recall(model.cue())
    if isinstance(memory, HammingMemory):
        return _hamming(model, memory, trace)
    if isinstance(memory, BidirectionalMemory):
        with about_field("partner_cue"):
            partner_cue = read_cue(model.sheet.partner_cue, model.names, memory.partners)
        backward = memory.reverse.recall(partner_cue)
        return [_bam(model, trace, from_x=True), _bam(model, backward, from_x=False)]
    return [_hopfield(model, trace, progress)]


class _Ledger:
    """A step table being written, one neuron's decision to a row."""

    def __init__(self, model: Model, cue: Pixels) -> None:
        """`cue` has every node of the graph."""
        self._off, self._cue = model.sheet.off_value, cue
        self._together = model.sheet.network != "bam" and model.sheet.values["update"] == "sync"
        self._rows: list[list[CellValue]] = []
        self._changes: set[int] = set()
        self._moments: list[Moment] = []

    def add(
        self,
        start: Sequence[CellValue],
        work: NeuronWork,
        end: Sequence[CellValue],
        node: int,
        states: tuple[Pixels, Pixels],
    ) -> None:
        """`start` is the step, the neuron and its input; `end` the state and the energy afterwards.

        `states` are all the graph's nodes before this step and after it.
        """
        if work.after != work.before:
            self._changes.add(len(self._rows))
            change = tr("changed (tie)") if work.tied else tr("changed")
        else:
            change = tr("kept (tie)") if work.tied else tr("kept")
        total, output = round(work.total, 9) + 0.0, 1 if work.after else self._off
        weights = Numerals("(" + ", ".join(map(cell_text, work.weights.tolist())) + ")")
        self._rows.append([*start, weights, total, work.threshold, output, change, *end])
        heard = np.where(states[0], 1.0, self._off)
        self._moments.append(Moment(states[1], node, heard, work, together=self._together))

    def table(self, title: str, weights_title: str, note: str) -> Table:
        header = [tr("Step"), tr("Neuron"), tr("Input"), weights_title, tr("Sum"), tr("Threshold")]
        header += [tr("Output"), tr("Change"), tr("State after"), tr("Energy")]
        table = StepTable(
            title,
            header,
            self._rows,
            note,
            marks=important(self._changes),
            moments=self._moments,
            start=Moment(self._cue),
            end=Moment(self._moments[-1].on),
        )
        return table if any(table.column(tr("Threshold"))) else table.without(header.index(tr("Threshold")))


def _energy(trace: Trace, step: int) -> float:
    assert trace.energies is not None
    return round(float(trace.energies[step]), 9) + 0.0


def _hopfield(model: Model, trace: Trace, progress: Progress) -> Table:
    memory, ledger = model.memory, _Ledger(model, trace.cue)
    for step in range(1, trace.steps + 1):
        progress(step / trace.steps)
        before, after = trace.state_at(step - 1), trace.state_at(step)
        updated = trace.neuron_at(step)
        neurons = range(memory.size) if updated is None else [updated]
        for neuron in neurons:
            work = memory.work(trace, step - 1, neuron)
            assert work is not None
            end = (model.text(after), _energy(trace, step)) if neuron == neurons[-1] else ("", "")
            ledger.add((step, neuron + 1, model.text(before)), work, end, neuron, (before, after))
    symmetric = np.array_equal(memory.weights, memory.weights.T)
    start = tr(
        "The cue {cue} has energy {energy}.", cue=model.text(trace.cue), energy=cell_text(_energy(trace, 0))
    )
    return ledger.table(
        tr("Synchronous steps") if model.sheet.values["update"] == "sync" else tr("Asynchronous steps"),
        tr("Weight column") if symmetric else tr("Weight row"),
        f"{start} {settling_text(trace, model.text(trace.state), model.names)}",
    )


def _bam(model: Model, trace: Trace, *, from_x: bool) -> Table:
    memory = trace.memory
    assert isinstance(memory, BidirectionalMemory) and isinstance(trace, TwoLayerTrace)
    own, other = np.array(list(trace.flat_states())), trace.partner_states
    # The same run as the other layer sees it, so that the engine works that layer's neurons too.
    steps, neurons = np.nonzero(other[1:] != other[:-1])
    mirrored = replace(trace, cue=other[0], flip_steps=steps + 1, flip_neurons=neurons, partner_states=own)
    xs, ys = (own, other) if from_x else (other, own)
    nodes = np.concatenate([xs, ys], axis=1)
    ledger = _Ledger(model, nodes[0])
    for step in range(1, trace.steps + 1):
        layer, seen, heard, states = (
            (memory.reverse, mirrored, own, other) if step % 2 else (memory, trace, other, own)
        )
        letter, offset = ("x", 0) if states is xs else ("y", xs.shape[1])
        for neuron in range(layer.size):
            last = neuron == layer.size - 1
            ledger.add(
                (step, f"{letter}{neuron + 1}", model.text(heard[step])),
                layer.work(seen, step - 1, neuron),
                (model.text(states[step]), _energy(trace, step)) if last else ("", ""),
                offset + neuron,
                (nodes[step - 1], nodes[step]),
            )
    pair = {"x": model.text(xs[-1]), "y": model.text(ys[-1])}
    stored = (memory.patterns == own[-1]).all(axis=1) & (memory.partners == other[-1]).all(axis=1)
    if trace.failure:
        note = settling_text(trace, model.text(trace.state), model.names)
    elif stored.any():
        note = tr(
            "It settles in {x} ↔ {y}: the pair {name}.", name=quoted(model.names[stored.argmax()]), **pair
        )
    else:
        note = tr("It settles in {x} ↔ {y}, which is no stored pair.", **pair)
    return ledger.table(tr("From x to y") if from_x else tr("From y to x"), tr("Weights"), note)


def _hamming(model: Model, memory: HammingMemory, trace: Trace) -> list[Table]:
    assert isinstance(trace, CompetitionTrace)
    rounds, cue = trace.activations[:-1], trace.cue
    distances = memory.distances(cue).tolist()
    rows = [
        (name, model.text(cue), model.text(pattern), score - memory.bias, memory.bias, score, distance)
        for name, pattern, score, distance in zip(
            model.names, memory.patterns, rounds[0].tolist(), distances, strict=True
        )
    ]
    units = np.arange(len(rows))
    heard = np.pad(spins_of(cue), (0, len(rows)))
    so_far = [np.where(units <= unit, rounds[0], 0) for unit in units]
    scores = StepTable(
        tr("Scores"),
        (tr("Unit"), tr("Input"), tr("Vector"), tr("Sum"), tr("Bias"), tr("Score"), tr("Distance")),
        rows,
        tr("The sum is the unit's row of W times the input."),
        marks=important(np.flatnonzero(rounds[0] == rounds[0].max()).tolist()),
        moments=[
            replace(_competing(cue, levels), node=memory.size + unit, heard=heard)
            for unit, levels in enumerate(so_far)
        ],
        start=_competing(cue, np.zeros(len(rows))),
    )
    return [scores, maxnet_table(rounds, model.names, model.sheet.values["epsilon"], cue)]


def inhibition(units: Floats, epsilon: float) -> float:
    """The ε of the round that starts from these activations."""
    return epsilon or 1 / (int(np.count_nonzero(units)) + 1)


def maxnet_table(rounds: Floats, names: Sequence[str], epsilon: float, inputs: Pixels) -> Table:
    """`inputs` are the graph's nodes that come before the competing units."""
    rows: list[Sequence[CellValue]] = [
        (k, inhibition(rounds[k - 1], epsilon) if k else "", *units)
        for k, units in enumerate(rounds.tolist())
    ]
    active = np.flatnonzero(rounds[-1]).tolist()
    if len(active) == 1:
        ending = tr("{name} wins.", name=quoted(names[active[0]]))
    elif not rounds[0].any():
        ending = tr("Every score is zero, so there is no winner.")
    elif not active:
        ending = tr("Every unit died at once, so there is no winner. Choose a smaller ε.")
    elif np.ptp(rounds[-1, active]):
        ending = tr("There is no winner yet. Choose a larger ε.")
    else:
        ending = tr("A tie between {names}: equal units never part.", names=named(active, names))
    return StepTable(
        "MAXNET",
        (tr("Round"), "ε", *names),
        rows,
        tr("Each round: y ← max(0, y − ε × the others' sum).") + " " + ending,
        marks=important([len(rows) - 1]),
        moments=[
            _competing(inputs, rounds[0]),
            *(_round(inputs, *pair, epsilon) for pair in pairwise(rounds)),
        ],
        end=_competing(inputs, rounds[-1]),
    )


def _competing(inputs: Pixels, levels: Floats) -> Moment:
    return Moment(np.concatenate([inputs, levels > 0]), levels=tuple(levels.tolist()))


def _round(inputs: Pixels, before: Floats, after: Floats, epsilon: float) -> Moment:
    """All the units decide at once. The one on show is the first to drop out, or else the leader."""
    dropping = np.flatnonzero((before > 0) & (after == 0))
    return replace(
        _competing(inputs, after),
        node=len(inputs) + int(dropping[0] if len(dropping) else before.argmax()),
        heard=np.pad(before, (len(inputs), 0)),
        inhibition=inhibition(before, epsilon),
    )
