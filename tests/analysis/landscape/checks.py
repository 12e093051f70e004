"""What must hold of every landscape, found by brute force from `height`, `sample` and the network alone."""

import numpy as np

from hopfield_gui.networks.bam import BidirectionalMemory

AROUND = np.array([(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 24, endpoint=False)])


def positions(things):
    return np.array([each.position for each in things]).reshape(-1, 2)


def places(land, count, seed=0):
    """Random places on the slopes."""
    rng = np.random.default_rng(seed)
    return rng.choice(positions(land.valleys), count) + rng.normal(0, 0.35, (count, 2))


def check_valleys(land, net):
    for valley in land.valleys:
        state = valley.state.reshape(1, -1)
        assert valley.state.shape == net.shape
        assert not net.unstable(state).any()
        assert valley.energy == net.energy(state)[0] or np.isclose(valley.energy, net.energy(state)[0])
        assert np.isclose(land.height([valley.position])[0], valley.energy, 1e-5, 1e-5 * land.depth + 1e-9)
        assert np.array_equal(land.sample(valley.position, seed=3), valley.state)
        stored = np.flatnonzero((net.patterns == state).all(axis=1))
        assert valley.index == (stored[0] if len(stored) else None)
    assert len({valley.state.tobytes() for valley in land.valleys}) == len(land.valleys)
    for mark in land.marks:
        assert net.unstable(net.patterns[[mark.index]]).any()
        assert abs(land.height([mark.position])[0] - net.energy(net.patterns[[mark.index]])[0]) <= allowed(
            land
        )


def allowed(land):
    return 0.05 * land.depth + 1e-6


def check_ball(land, net, run):
    # Before its other layer has answered, a BAM's energy is that of no state on the map.
    first = int(isinstance(net, BidirectionalMemory))
    assert land.path.shape == (run.steps + 1, 2)
    assert np.abs(land.height(land.path) - run.energies)[first:].max() <= allowed(land)
    if run.failure is None and not net.unstable(run.state.reshape(1, -1)).any():
        [ending] = [each for each in land.valleys if np.array_equal(each.state.ravel(), run.state.ravel())]
        assert np.hypot(*(land.path[-1] - ending.position)) < 0.05


def false_pits(land):
    """Where water that fell on the slopes would gather, other than in a valley or on the level upland."""
    drops = places(land, 40 * len(land.valleys))
    for stride in (*[0.06] * 25, *[0.015] * 25):
        tries = drops[:, None] + stride * np.vstack([(0, 0), AROUND[::2]])
        drops = tries[
            np.arange(len(drops)), land.height(tries.reshape(-1, 2)).reshape(len(drops), -1).argmin(1)
        ]
        drops = np.unique(drops.round(2), axis=0)
    drops = drops[np.linalg.norm(drops[:, None] - positions(land.valleys), axis=2).min(axis=1) > 0.1]
    rims = land.height((drops[:, None] + 0.1 * AROUND).reshape(-1, 2)).reshape(-1, len(AROUND)).min(axis=1)
    return drops[rims > land.height(drops) + 1e-3 * land.depth + 1e-9]
