"""Many random generators at once, each equal to the one that `np.random.default_rng` makes of its seed.

Hashing a seed costs numpy more than a small trial's own work, so here the hash runs on all seeds together.
It is that of `SeedSequence`, whose streams numpy guarantees never to change.
"""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray

from hopfield_gui.core.seeds import Stream

_Words = NDArray[np.uint32]
_POOL = 4
# The first value and the multiplier of each of the two hashes, and the two factors of mixing.
_ENTROPY_HASH, _STATE_HASH = (0x43B0D7E5, 0x931E8875), (0x8B51F9DD, 0x58F38DED)
_MIX = np.uint32(0xCA01F9DD), np.uint32(0x4973F715)


class _Hashed(ISeedSequence):
    def __init__(self, state: NDArray[np.uint64]) -> None:
        self._state = state

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> NDArray[Any]:
        return self._state


def generators(seeds: Sequence[int], stream: Stream | None = None) -> list[np.random.Generator]:
    """For seeds below 2³²: `random_stream(seed, stream)` of each, or with no stream `default_rng(seed)`."""
    entropy = np.zeros((_POOL, len(seeds)), np.uint32)
    entropy[0], entropy[1] = seeds, stream or 0
    hashed = _hasher(*_ENTROPY_HASH)
    pool = list(map(hashed, entropy))
    for source, target in permutations(range(_POOL), 2):
        pool[target] = _folded(_MIX[0] * pool[target] - _MIX[1] * hashed(pool[source]))
    words = np.array(list(map(_hasher(*_STATE_HASH), pool * 2)), np.uint64).T
    states = np.ascontiguousarray(words[:, ::2] | words[:, 1::2] << np.uint64(32))
    return [np.random.Generator(np.random.PCG64(_Hashed(state))) for state in states]  # type: ignore[arg-type]


def shuffled(rngs: Sequence[np.random.Generator], size: int) -> NDArray[np.intp]:
    """(generators, size): the next `permutation(size)` of each."""
    orders = np.empty((len(rngs), size), np.intp)
    orders[:] = np.arange(size)
    for rng, order in zip(rngs, orders, strict=True):
        rng.shuffle(order)
    return orders


def _hasher(constant: int, multiplier: int) -> Callable[[_Words], _Words]:
    """Each call uses the next constant."""

    def hashed(words: _Words) -> _Words:
        nonlocal constant
        before, constant = constant, constant * multiplier % 2**32
        return _folded((words ^ np.uint32(before)) * np.uint32(constant))

    return hashed


def _folded(words: _Words) -> _Words:
    return words ^ words >> np.uint32(16)
