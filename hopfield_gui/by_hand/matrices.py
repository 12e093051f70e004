"""How the weights come about, matrix by matrix, and the graph that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hopfield_gui.by_hand.model import Model, build_model
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.language import tr
from hopfield_gui.core.tables import Table, cell_text
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.hamming import HammingMemory
from hopfield_gui.networks.memory import spins_of
from hopfield_gui.networks.options import TABLE
from hopfield_gui.networks.pairwise import PairwiseMemory


@dataclass(frozen=True, eq=False)
class Graph:
    """`weights[i, j]` leads from node j to node i. With two layers, `first_layer` nodes are in the first."""

    labels: Sequence[str]
    weights: Floats
    thresholds: Floats
    first_layer: int | None = None
    bias: float = 0.0
    """What each unit of the second layer adds to its sum. Those units go on to compete."""


def numbered(count: int, prefix: str = "") -> list[str]:
    return [f"{prefix}{k}" for k in range(1, count + 1)]


def matrix_table(title: str, values: Floats, rows: Sequence[str], columns: Sequence[str], note: str) -> Table:
    cells = [(name, *row) for name, row in zip(rows, (values + 0.0).tolist(), strict=True)]
    return Table(title, ("", *columns), cells, note, is_matrix=True)


def weight_working(model: Model) -> tuple[list[Table], Graph]:
    memory = model.memory
    if isinstance(memory, HammingMemory):
        return _hamming(model, memory)
    if isinstance(memory, BidirectionalMemory):
        return _bam(model, memory)
    assert isinstance(memory, PairwiseMemory)
    neurons = numbered(memory.size)
    tables = _local_rule(model) if model.names else []
    if not np.array_equal(memory.weights, memory.weights.T):
        note = tr("Row i holds the weights into neuron i. W is not symmetric, so energy may rise.")
    elif not model.names:
        note = tr("Row i holds the weights into neuron i.")
    else:
        note = (
            tr("The diagonal is zeroed.")
            if model.sheet.values["diagonal"] == "zero"
            else tr("The diagonal is kept.")
        )
    tables.append(matrix_table("W", memory.weights, neurons, neurons, note))
    return tables, Graph(neurons, memory.weights, memory.thresholds)


def _local_rule(model: Model) -> list[Table]:
    patterns, table = model.memory.patterns, model.sheet.values["table"]
    neurons = numbered(model.memory.size)
    whole = build_model(model.sheet.changed(diagonal="keep")).memory.weights
    if table == TABLE.default:
        note = tr("Bipolar, a vector a column.")
        return [
            matrix_table("X", spins_of(patterns).T, neurons, model.names, note),
            matrix_table("X·Xᵀ", whole, neurons, neurons, tr("The sum of the outer products.")),
        ]
    title = {(0, 0, 0, 1): "X·Xᵀ", (0, 0, -1, 1): "X·(2X−1)ᵀ"}.get(table, "Σ Δw")
    rule = np.reshape(table, (2, 2))
    return [
        matrix_table("X", patterns.T * 1.0, neurons, model.names, tr("As 0 and 1, a vector a column.")),
        matrix_table("Δw", rule, ("xᵢ=0", "xᵢ=1"), ("xⱼ=0", "xⱼ=1"), tr("What a vector adds to wᵢⱼ.")),
        matrix_table(title, whole, neurons, neurons, tr("Δw, summed over the vectors.")),
    ]


def _hamming(model: Model, memory: HammingMemory) -> tuple[list[Table], Graph]:
    inputs = numbered(memory.size, "x")
    note = tr("A row for each vector. Each unit adds the bias {bias}.", bias=cell_text(memory.bias))
    tables = [
        matrix_table(
            "X", spins_of(memory.patterns).T, inputs, model.names, tr("Bipolar, a vector a column.")
        ),
        matrix_table("W", memory.weights, model.names, inputs, note),
    ]
    weights = np.pad(memory.weights, ((memory.size, 0), (0, len(model.names))))
    return tables, Graph([*inputs, *model.names], weights, np.zeros(len(weights)), memory.size, memory.bias)


def _bam(model: Model, memory: BidirectionalMemory) -> tuple[list[Table], Graph]:
    xs, ys = numbered(memory.size, "x"), numbered(memory.reverse.size, "y")
    thresholds = np.concatenate([memory.thresholds, memory.reverse.thresholds])
    note = tr("y hears its column, and x its row.")
    if thresholds.any():
        note = tr("y hears its column, and x its row. With 0/1 states a threshold is half their sum.")
    tables = [
        matrix_table("X", spins_of(memory.patterns).T, xs, model.names, tr("Bipolar, a vector a column.")),
        matrix_table("Y", spins_of(memory.partners).T, ys, model.names, tr("Their partners.")),
        matrix_table("W = X·Yᵀ", memory.weights, xs, ys, note),
    ]
    forward = np.pad(memory.weights, ((0, len(ys)), (len(xs), 0)))
    return tables, Graph([*xs, *ys], forward + forward.T, thresholds, len(xs))


def maxnet_weights(count: int, epsilon: float) -> Floats:
    return np.where(np.eye(count), 1, -epsilon)


def maxnet_working(scores: Floats, epsilon: float) -> tuple[list[Table], Graph]:
    units = numbered(len(scores))
    weights = maxnet_weights(len(scores), epsilon)
    note = tr("In the first round. Each unit keeps itself and inhibits the others.")
    return [matrix_table("W", weights, units, units, note)], Graph(units, weights, np.zeros(len(units)))
