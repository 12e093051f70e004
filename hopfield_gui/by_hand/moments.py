"""What the graph shows at one row of a step table: the state, the links in use, and a neuron's sum."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hopfield_gui.analysis.votes import comparison
from hopfield_gui.by_hand.matrices import Graph, maxnet_weights
from hopfield_gui.by_hand.tables import Moment
from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.tables import cell_text


class Shown(NamedTuple):
    on: Pixels
    waiting: Indices
    """The nodes that have decided, and take their new values when all have."""


@dataclass(frozen=True, eq=False)
class Sum:
    votes: Floats
    """Weight × input from each node of the graph."""
    text: str
    short: str
    """Without the single votes."""


def graph_at(graph: Graph, moment: Moment) -> Graph:
    """In a round of MAXNET the units hear only each other, with that round's ε."""
    if not moment.inhibition:
        return graph
    inputs = len(graph.labels) - len(moment.levels)
    weights = np.pad(maxnet_weights(len(moment.levels), moment.inhibition), (inputs, 0))
    return replace(graph, weights=weights, bias=0)


def shown_at(moment: Moment) -> Shown:
    """The senders appear as the deciding neuron hears them, and it as it has decided, unless it waits."""
    nobody = np.empty(0, np.intp)
    if moment.node is None or moment.heard is None or len(moment.levels):
        return Shown(moment.on, nobody)
    nodes, before = np.arange(len(moment.on)), moment.heard > 0
    if moment.together:
        return Shown(before, nodes[: moment.node + 1])
    return Shown(np.where(nodes <= moment.node, moment.on, before), nobody)


def sum_at(graph: Graph, moment: Moment, node: int | None) -> Sum | None:
    """None unless `node` decides at this moment. In a round of MAXNET every unit does."""
    competes = bool(moment.inhibition) and node is not None and node >= len(moment.on) - len(moment.levels)
    if node is None or moment.heard is None or not (node == moment.node or competes):
        return None
    weights = graph_at(graph, moment).weights[node]
    votes = weights * moment.heard + 0.0
    total = round(float(votes.sum()), 9) + 0.0
    terms, short, result = _added(votes[weights != 0].tolist()), "Σ", cell_text(total)
    if moment.work:
        work = moment.work
        verdict = tr("on") if work.after else tr("off")
        end = f"{result} {comparison(work, '>=<')} θ ({cell_text(work.threshold)}) → {verdict}"
    elif competes:
        end = result if total >= 0 else f"{result} < 0 → 0"
    else:
        bias = " + " + tr("bias {bias}", bias=cell_text(graph.bias))
        terms, short, end = terms + bias, short + bias, cell_text(total + graph.bias)
    name = graph.labels[node]
    return Sum(votes, f"{name}:  {terms} = {end}", f"{name}:  {short} = {end}")


def _added(terms: list[float]) -> str:
    first, *rest = terms or [0.0]
    return cell_text(first) + "".join(f" {'−' if each < 0 else '+'} {cell_text(abs(each))}" for each in rest)
