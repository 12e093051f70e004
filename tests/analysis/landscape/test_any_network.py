"""Seeded random networks, conventions, grids and recalls: each map is true."""

import numpy as np
import pytest

import hopfield_gui as hg
from tests.analysis.landscape.checks import check_ball, check_valleys, false_pits, places
from tests.networks.naive import all_states, random_pixels

WITH_ENERGY = [name for name in hg.NETWORKS if name not in ("hamming", "continuous")]
SHAPES = [(1, 1), (1, 4), (1, 37), (9, 1), (3, 3), (5, 5), (7, 5), (12, 12), (50,)]


def random_case(seed):
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    name, shape = WITH_ENERGY[seed % len(WITH_ENERGY)], pick(*SHAPES)
    patterns = rng.random((pick(1, 2, 3, 5, 12), *shape)) < pick(0.2, 0.5)
    patterns[-1] = pick(patterns[-1], patterns[-1], patterns[0], ~patterns[0], False, True)
    training = {
        "coding": pick("bipolar", "binary"),
        "diagonal": pick("zero", "keep"),
        "ties": pick("keep", "on", "off"),
        "thresholds": pick(0, 0, 0.4, -3, rng.normal(0, 1, patterns[0].size).tolist()),
        "cut": pick(0, 0, 0.3),
        "asymmetry": pick(0, 0, 0, 0.6),
        "beta": pick(0.02, 0.3, 1, 5),
        "epochs": 20,
    }
    recalling = {
        "update": pick("async", "async", "sync"),
        "order": pick("random", "sequential", "strongest"),
        "temperature": pick(0, 0, 0.4, 2),
        "schedule": pick("annealing", "fixed"),
        "hot_sweeps": 8,
        "max_sweeps": pick(1, 20, 20),
    }
    entry = hg.NETWORKS[name]
    net = hg.train(patterns, name, **{p.name: training[p.name] for p in entry.training if p.name in training})
    cue = hg.add_noise(patterns[0], pick(0, 0.2, 0.5, 0.9), seed)
    return net, net.recall(
        cue, seed=seed, **{p.name: recalling[p.name] for p in entry.recalling if p.name in recalling}
    )


@pytest.mark.parametrize("seed", range(6 * len(WITH_ENERGY)))
def test_valleys_ball_and_pits(seed):
    net, run = random_case(seed)
    bare, land = hg.landscape(net), hg.landscape(net, run)
    check_valleys(bare, net)
    check_valleys(land, net)
    check_ball(land, net, run)
    assert [v.position for v in bare.valleys] == [v.position for v in land.valleys[: len(bare.valleys)]]
    if bare.valleys:
        assert not len(false_pits(bare))
    if land.valleys and not land.notes:
        assert not len(false_pits(land))


@pytest.mark.parametrize("seed", range(2 * len(WITH_ENERGY)))
def test_a_height_is_the_mean_energy_of_the_states_there(seed):
    net, _ = random_case(seed + 1000 * len(WITH_ENERGY))
    land = hg.landscape(net)
    for place in places(land, 3) if land.valleys else [(0, 0)]:
        energies = [net.energy(land.sample(place, draw).reshape(1, -1))[0] for draw in range(150)]
        doubt = 4 * np.std(energies) / 150**0.5
        assert abs(land.height([place])[0] - np.mean(energies)) <= doubt + 0.02 * land.depth + 1e-6


@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hebb", {}),
        ("projection", {"diagonal": "keep", "thresholds": np.linspace(-0.3, 0.2, 8)}),
        ("covariance", {"asymmetry": 0.5, "diagonal": "keep"}),
        ("dense", {"beta": 0.5}),
        ("bam", {}),
    ],
)
def test_heights_equal_the_sum_over_every_state(name, options, coding):
    net = hg.train(random_pixels(3, 8, seed=5), name, coding, **options)
    land, states = hg.landscape(net), all_states(8)
    for place in places(land, 10):
        ink = (1 + land.terrain.shares(place[None])[0] @ np.where(land.terrain.states, 1, -1)) / 2
        chances = np.where(states, ink, 1 - ink).prod(axis=1)
        assert land.height([place])[0] == pytest.approx(chances @ net.energy(states), abs=1e-5 * land.depth)


@pytest.mark.parametrize("name", WITH_ENERGY)
@pytest.mark.parametrize("diagonal", ["zero", "keep"])
def test_a_full_memory(name, diagonal):
    net = hg.train(all_states(4), name, diagonal=diagonal)
    run = net.recall([1, 0, 0, 1])
    land = hg.landscape(net, run)
    check_valleys(land, net)
    check_ball(land, net, run)
