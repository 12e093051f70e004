"""A network's layers and links, for its diagram."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hopfield_gui.core.language import tr
from hopfield_gui.networks.memory import Axis, Memory

_NEURONS_CHECKED, _ROUNDING = 256, 1e-9


class Layer(NamedTuple):
    title: str
    symbol: str
    """As in the network's equations."""
    size: int
    lateral: bool = False
    """Each unit is linked to every other of this layer."""


@dataclass(frozen=True)
class Topology:
    """Each unit is linked to every unit of the next layer."""

    layers: tuple[Layer, ...]
    both_ways: bool = True
    self_links: bool = False

    @property
    def most_drawn(self) -> int:
        """Units of one layer, which is a ring if it is the only one, and else a column."""
        return 7 if len(self.layers) == 1 else 5

    @property
    def is_abridged(self) -> bool:
        return any(layer.size > self.most_drawn for layer in self.layers)


def topology_of(memory: Memory) -> Topology:
    """It follows from what the weight matrix's rows and columns stand for."""
    rows, columns = memory.weights_shape
    size = rows if memory.axes[0] == Axis.NEURON else columns
    neurons = Layer(tr("Neurons: {count}", count=size), "s", size)
    if memory.axes == (Axis.NEURON, Axis.NEURON):
        few = np.arange(min(rows, _NEURONS_CHECKED))
        self_links = bool(np.abs(memory.weight_block(few, few).diagonal()).max() > _ROUNDING)
        return Topology((neurons._replace(lateral=True),), self_links=self_links)
    if Axis.PARTNER in memory.axes:
        return Topology((neurons, Layer(tr("Partner layer: {count}", count=columns), "u", columns)))
    glyphs = Layer(tr("One unit for each glyph: {count}", count=rows), "y", rows)
    if memory.energy(memory.patterns[:1]) is not None:
        return Topology((neurons, glyphs))
    return Topology(
        (neurons, glyphs._replace(title=f"{glyphs.title} (MAXNET)", lateral=True)), both_ways=False
    )
