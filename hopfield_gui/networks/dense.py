"""The dense associative memory, or modern Hopfield network: E = -(1/β) log Σ exp(β x·s).

With p = softmax(β x·s), flipping neuron i multiplies the sum by cosh 2β - a sinh 2β, where
a = s_i Σ p x_i. So the flip lowers the energy exactly when the margin a - tanh β is negative.
"""

from functools import cached_property

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.progress import Progress
from hopfield_gui.networks.memory import NeuronWork, spins_of
from hopfield_gui.networks.products import ProductMemory
from hopfield_gui.networks.trace import Trace

_TOLERANCE = 1e-10
_LOOK_AHEAD = 64
# Past this share of the neurons, a whole product is quicker than gathering their columns.
_MANY_FLIPS = 1 / 32
# A pattern with a smaller share than this cannot move a margin past the tolerance.
_NEGLIGIBLE = 1e-18


def _softmax(scores: Floats) -> Floats:
    shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return shares / shares.sum(axis=-1, keepdims=True)


class DenseMemory(ProductMemory):
    @property
    def tolerance(self) -> float:
        return _TOLERANCE

    @property
    def beta(self) -> float:
        return self.options["beta"]

    def work(self, trace: Trace, step: int, neuron: int) -> NeuronWork:
        """Each glyph votes for its own pixel, by how well it matches all the other pixels."""
        state = trace.state_at(step).ravel()
        votes, others = self._votes(state, neuron)
        return self._decide(state, neuron, votes, _softmax(self.beta * others), 0.0)

    def _leanings(self, cue: Pixels, known: Pixels, progress: Progress) -> Floats:
        """Each glyph votes for its own pixels, by how well it matches the known ones."""
        shares = _softmax(-2 * self.beta * self.distances(cue, known))
        contenders = np.flatnonzero(shares > _NEGLIGIBLE)
        votes = shares[contenders] @ self._spins[np.ix_(contenders, ~known)]
        return np.where(np.abs(votes) > _TOLERANCE, votes, 0)

    def energy_of(self, products: Floats) -> Floats:
        best = products.max(axis=-1)
        return -best - np.log(np.exp(self.beta * (products - best[..., None])).sum(axis=-1)) / self.beta

    def _updater(self, cue: Pixels) -> "_DenseUpdater":
        return _DenseUpdater(self._spins, spins_of(cue), self._products(cue), self.beta)

    def _margins(self, states: Pixels) -> Floats:
        shares = _softmax(self.beta * self._products(states))
        return spins_of(states) * (shares @ self._spins) - np.tanh(self.beta)

    def _flip_energies(self, margins: Floats) -> Floats:
        return -np.log1p(-margins * np.sinh(2 * self.beta)) / self.beta


class _DenseUpdater:
    def __init__(self, stored: Floats, spins: Floats, products: Floats, beta: float) -> None:
        self.spins = spins
        self._stored, self._products, self._beta = stored, products, beta
        self._contentment = np.tanh(beta)

    @cached_property
    def _contenders(self) -> tuple[Indices, Floats]:
        shares = _softmax(self._beta * self._products)
        contenders = np.flatnonzero(shares > _NEGLIGIBLE)
        return contenders, shares[contenders]

    def margins(self) -> Floats:
        contenders, shares = self._contenders
        return self.spins * (shares @ self._stored[contenders]) - self._contentment

    def flip(self, neurons: Indices) -> None:
        self.spins[neurons] *= -1
        if len(neurons) > _MANY_FLIPS * len(self.spins):
            self._products = (self._stored @ self.spins.astype(np.float32)).astype(float)
        else:
            self._products += self._stored[:, neurons] @ (2 * self.spins[neurons]).astype(np.float32)
        self.__dict__.pop("_contenders", None)

    def sweep(self, order: Indices, limits: Floats) -> Indices:
        flipped: list[int] = []
        place = 0
        while place < len(order):
            contenders, shares = self._contenders
            if 2 * shares.max() - 1 - self._contentment > _TOLERANCE:
                # One pattern outvotes all the others, and each flip towards it widens its lead.
                rest = order[place:]
                differing = np.flatnonzero(
                    self.spins[rest] != self._stored[contenders[shares.argmax()], rest]
                )
                self.flip(rest[differing])
                return np.concatenate([np.array(flipped, np.intp), place + differing])
            ahead = order[place : place + _LOOK_AHEAD]
            margins = (
                self.spins[ahead] * (shares @ self._stored[contenders[:, None], ahead]) - self._contentment
            )
            restless = np.flatnonzero(margins < limits[ahead])[:1]
            if restless.size:
                self.flip(ahead[restless])
                flipped.append(place + int(restless[0]))
            place = flipped[-1] + 1 if restless.size else place + _LOOK_AHEAD
        return np.array(flipped, np.intp)
