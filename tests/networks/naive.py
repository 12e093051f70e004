"""The textbook recall loop, with nothing cached, against which every fast path is checked."""

from itertools import product
from types import SimpleNamespace

import numpy as np


def bits(*words):
    """`bits("1010")` is one pattern, and `bits("1010", "0101")` are two."""
    rows = np.array([[digit == "1" for digit in word] for word in words])
    return rows[0] if len(words) == 1 else rows


def word(state):
    return "".join("01"[int(pixel)] for pixel in state.ravel())


def all_states(size):
    return np.array(list(product([False, True], repeat=size)))


def random_pixels(*shape, seed=0, ink=0.5):
    return np.random.default_rng(seed).random(shape) < ink


def alike_pixels(count, size, seed=0):
    """Patterns that share most pixels, as letters do."""
    return random_pixels(size, seed=seed + 1) ^ random_pixels(count, size, seed=seed, ink=0.2)


def changed(state, neuron, value):
    state = state.copy()
    state[neuron] = value
    return state


class NaivePairwise:
    def __init__(self, weights, thresholds, coding, tolerance=1e-9):
        self.tolerance = tolerance
        self.weights, self.thresholds = np.array(weights, float), thresholds
        self.off = -1.0 if coding == "bipolar" else 0.0

    def energy(self, state):
        s = np.where(state, 1.0, self.off)
        return -s @ self.weights @ s / 2 + self.thresholds @ s

    def excess(self, state, neuron):
        return self.weights[neuron] @ np.where(state, 1.0, self.off) - self.thresholds[neuron]

    def flip_cost(self, state, neuron):
        """The change in energy, as the neuron's own row of weights gives it."""
        delta = (1 - self.off) * (-1 if state[neuron] else 1)
        return -delta * self.excess(state, neuron) - delta**2 * self.weights[neuron, neuron] / 2


class NaiveDense:
    tolerance = 1e-10

    def __init__(self, patterns, beta):
        self.spins, self.beta = np.where(patterns, 1.0, -1.0), beta

    def energy(self, state):
        return -np.logaddexp.reduce(self.beta * self.spins @ np.where(state, 1.0, -1.0)) / self.beta

    def excess(self, state, neuron):
        return self.energy(changed(state, neuron, False)) - self.energy(changed(state, neuron, True))

    def flip_cost(self, state, neuron):
        return self.excess(state, neuron) * (1 if state[neuron] else -1)


class NaivePolynomial(NaiveDense):
    """In Python's whole numbers, which never round."""

    tolerance = 0.5

    def __init__(self, patterns, power, rectified=True):
        self.spins, self.power, self.rectified = np.where(patterns, 1, -1), power, rectified

    def energy(self, state):
        products = (self.spins @ np.where(state, 1, -1)).tolist()
        return -sum(m**self.power for m in products if m > 0 or not self.rectified)


def naive_recall(
    model, cue, ties="keep", update="async", order="random", seed=0, sweeps=100, temperatures=()
):
    """Hot sweeps at `temperatures`, then cold ones. Gives the flips as (step, neuron), and every energy."""
    rng, state, size = np.random.default_rng(seed), cue.copy(), len(cue)
    flips, energies, seen = [], [model.energy(state)], []

    def wants_to_flip(neuron, noise=None):
        if noise is not None:
            return model.flip_cost(state, neuron) < noise[neuron]
        excess = model.excess(state, neuron)
        if abs(excess) < 1e-9:
            return {"keep": state[neuron], "on": True, "off": False}[ties] != state[neuron]
        return (excess > 0) != state[neuron]

    def restless(noise=None):
        return [neuron for neuron in range(size) if wants_to_flip(neuron, noise)]

    def step(neurons):
        state[neurons] ^= True
        flips.extend((len(energies), neuron) for neuron in neurons)
        energies.append(model.energy(state))

    def sweep(noise=None):
        if update == "sync":
            step(restless(noise))
            return
        if order == "replacement":
            for place, neuron in enumerate(rng.integers(size, size=size)):
                own_noise = None if noise is None else {neuron: noise[place]}
                step([neuron] if wants_to_flip(neuron, own_noise) else [])
            return
        for neuron in range(size) if order == "sequential" else rng.permutation(size):
            step([neuron] if wants_to_flip(neuron, noise) else [])

    def strongest_sweep():
        for _ in range(size):
            costs = {neuron: model.flip_cost(state, neuron) for neuron in restless()}
            if costs:
                step(
                    [
                        next(
                            neuron
                            for neuron in costs
                            if costs[neuron] < min(costs.values()) + model.tolerance
                        )
                    ]
                )

    def result(failure):
        return SimpleNamespace(state=state, flips=flips, energies=energies, failure=failure)

    for temperature in temperatures:
        sweep(rng.logistic(0, temperature, size))
    for _ in range(sweeps):
        if word(state) in seen and (update == "sync" or order not in ("random", "replacement")):
            return result("cycle")
        seen.append(word(state))
        if not restless():
            sweep()
            return result(None)
        strongest_sweep() if (update, order) == ("async", "strongest") else sweep()
    return result("unsettled" if restless() else None)
