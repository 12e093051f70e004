"""Hadamard matrices: square, of -1 and +1, with orthogonal rows.

Paley's two constructions and doubling give every multiple of 4 up to 88, and most of those beyond.
"""

from functools import lru_cache
from itertools import product
from math import isqrt

import numpy as np
from numpy.typing import NDArray

Signs = NDArray[np.int8]

_DOUBLING = np.array([[1, 1], [1, -1]], np.int8)


def has_hadamard(order: int) -> bool:
    """Whether `hadamard` can make this order."""
    if order % 4:
        return order in (1, 2)
    return bool(_prime_power(order - 1)) or _suits_second_paley(order) or has_hadamard(order // 2)


@lru_cache(maxsize=4)
def hadamard(order: int) -> Signs:
    """(order, order), read-only."""
    if order == 1:
        matrix = np.ones((1, 1), np.int8)
    elif has_hadamard(order // 2):
        matrix = np.kron(_DOUBLING, hadamard(order // 2))
    elif _prime_power(order - 1):
        matrix = _conference(order - 1) + np.eye(order, dtype=np.int8)
    else:
        on_diagonal = np.kron(np.eye(order // 2, dtype=np.int8), np.array([[1, -1], [-1, -1]], np.int8))
        matrix = np.kron(_conference(order // 2 - 1), _DOUBLING) + on_diagonal
    signs = matrix.astype(np.int8, copy=False)
    signs.flags.writeable = False
    return signs


def _suits_second_paley(order: int) -> bool:
    return order % 8 == 4 and bool(_prime_power(order // 2 - 1))


def _prime_power(number: int) -> tuple[int, int] | None:
    """(p, k) if the number is p to the power k."""
    if number < 2:
        return None
    prime = next((factor for factor in range(2, isqrt(number) + 1) if number % factor == 0), number)
    power = 0
    while number % prime == 0:
        number, power = number // prime, power + 1
    return (prime, power) if number == 1 else None


def _conference(size: int) -> Signs:
    """χ(a - b) over the field of `size` elements, with a border. χ is 1 for a square, and 0 for zero."""
    prime, power = _prime_power(size) or (size, 1)
    differences = np.zeros((size, size), np.int32)
    for place in prime ** np.arange(power):
        digits = (np.arange(size) // place % prime).astype(np.int32)
        differences += (digits[:, None] - digits) % prime * np.int32(place)
    character = np.zeros(size, np.int8)
    character[_powers_of_a_generator(prime, power)] = np.resize([1, -1], size - 1)
    matrix = np.ones((size + 1, size + 1), np.int8)
    matrix[0, 0], matrix[1:, 0], matrix[1:, 1:] = 0, character[prime - 1], character[differences]
    return matrix


def _powers_of_a_generator(prime: int, power: int) -> list[int]:
    """Every element of the field but zero, as 1, x, x², … with the coefficients as digits."""
    one = [1] + [0] * (power - 1)
    for overflow in product(range(1, prime), *[range(prime)] * (power - 1)):
        digits, elements = one, list[int]()
        while not elements or digits != one:
            elements.append(sum(digit * prime**place for place, digit in enumerate(digits)))
            digits = [(low + digits[-1] * c) % prime for low, c in zip([0, *digits], overflow, strict=False)]
        if len(elements) == prime**power - 1:
            return elements
    raise AssertionError("Every finite field has a generator.")
