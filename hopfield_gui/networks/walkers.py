"""Fast updates of a pairwise network, equal flip for flip to recomputing each field.

Fields and margins here are divided by the span between off and on, so a flip adds a plain column of W.
"""

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.networks.coupling import Coupling, FactoredCoupling

_BLOCK = 128


def _scan(fields: Floats, columns: Floats, spins: Floats, order: Indices, limits: Floats) -> list[int]:
    """Flip, in order, each neuron whose spin × field is below its limit. Changes `fields` only."""
    flipped = []
    field_of = fields.data  # a memoryview reads one number several times faster than numpy does
    visits = zip(order.tolist(), spins[order].tolist(), limits[order].tolist(), strict=True)
    for place, (neuron, spin, limit) in enumerate(visits):
        if spin * field_of[neuron] < limit:
            if spin > 0:
                fields -= columns[neuron]
            else:
                fields += columns[neuron]
            flipped.append(place)
    return flipped


class MatrixWalker:
    """Keeps every field, and adds one column at each flip."""

    def __init__(self, coupling: Coupling, spins: Floats, values: Floats, thresholds: Floats) -> None:
        self.spins = spins
        self._columns = coupling.columns
        self._fields = coupling.fields(values)
        self._thresholds = thresholds

    def margins(self) -> Floats:
        return self.spins * (self._fields - self._thresholds)

    def flip(self, neurons: Indices) -> None:
        self.spins[neurons] *= -1
        self._fields += self.spins[neurons].astype(self._fields.dtype) @ self._columns[neurons]

    def sweep(self, order: Indices, limits: Floats) -> list[int]:
        limits = limits + self.spins * self._thresholds
        flipped = _scan(self._fields, self._columns, self.spins, order, limits)
        self.spins[order[flipped]] *= -1
        return flipped


class FactorWalker:
    """Keeps only Rᵀ·s, and forms W for a small block of neurons at a time."""

    def __init__(self, coupling: FactoredCoupling, spins: Floats, values: Floats, thresholds: Floats) -> None:
        self.spins = spins
        self._coupling = coupling
        self._values = values.astype(coupling.right.dtype)
        self._hidden = self._values @ coupling.right
        self._thresholds = thresholds

    def _fields(self, neurons: Indices | slice) -> Floats:
        coupling = self._coupling
        own = coupling.removed_diagonal[neurons] * self._values[neurons]
        return coupling.left[neurons] @ self._hidden - own

    def margins(self) -> Floats:
        return self.spins * (self._fields(slice(None)) - self._thresholds)

    def flip(self, neurons: Indices) -> None:
        self.spins[neurons] *= -1
        changes = self.spins[neurons].astype(self._values.dtype)
        self._values[neurons] += changes
        self._hidden += changes @ self._coupling.right[neurons]

    def sweep(self, order: Indices, limits: Floats) -> list[int]:
        limits = limits + self.spins * self._thresholds
        flipped: list[int] = []
        for start in range(0, len(order), _BLOCK):
            block = order[start : start + _BLOCK]
            fields, spins, block_limits = self._fields(block), self.spins[block], limits[block]
            if (spins * fields < block_limits).any():
                # The diagonal is left in: no neuron is looked at again after its own flip.
                columns = self._coupling.right[block] @ self._coupling.left[block].T
                places = _scan(fields, columns, spins, np.arange(len(block)), block_limits)
                self.flip(block[places])
                flipped += [start + place for place in places]
        return flipped
