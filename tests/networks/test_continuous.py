import math

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.noise import Part, part_mask

PHOTOS = hg.builtin_glyphs("photos", (32, 32))


def unit(row):
    centred = [x - sum(row) / len(row) for x in row]
    return [x / math.hypot(*centred) for x in centred]


def naive(stored, cue, beta, steps):
    """The attention, the energy and the output at each step."""
    rows, state, output = [unit(row) for row in stored], unit(cue), list(cue)
    for _ in range(steps + 1):
        powers = [math.exp(beta * sum(u * s for u, s in zip(row, state, strict=True))) for row in rows]
        shares = [power / sum(powers) for power in powers]
        yield shares, -math.log(sum(powers)) / beta + sum(s * s for s in state) / 2, output
        state, output = (
            [
                x + (sum(p * row[i] for p, row in zip(shares, table, strict=True)) - x) / 4
                for i, x in enumerate(old)
            ]
            for old, table in ((state, rows), (output, stored))
        )


@pytest.mark.parametrize("beta", [0.5, 5, 128])
@pytest.mark.parametrize("kind", ["ink", "grey", "colour", "sound"])
def test_against_a_naive_loop(kind, beta):
    rng = np.random.default_rng(int(beta))
    values, scale, allowed = {
        "ink": (rng.integers(2, size=(5, 4, 5)), 1, 1 / 500),
        "grey": (rng.integers(256, size=(5, 4, 5)), 255, 0.501),
        "colour": (rng.integers(256, size=(5, 3, 2, 3)), 255, 0.501),
        "sound": (rng.uniform(-1, 1, (5, 20)), 1, 2**-16),
    }[kind]
    *stored, cue = hg.Glyphs(values, kind=kind).values
    run = hg.train(hg.Glyphs(stored, kind=kind), "continuous", beta=beta).recall(cue)
    *rows, start = (np.ravel(each / scale).tolist() for each in (*stored, cue))
    for step, (shares, energy, output) in enumerate(naive(rows, start, beta, run.steps)):
        assert np.allclose(run.matches_at(step).values, shares) and run.energies[step] == pytest.approx(
            energy
        )
        assert np.abs(run.value_at(step).ravel() - np.multiply(output, scale)).max() <= allowed
    assert np.diff(run.energies).max() < 1e-12 and np.array_equal(run.state_at(run.steps), run.state)
    assert run.verdict.kind == ("recalled" if max(shares) >= 0.99 else "average")


@pytest.mark.parametrize("damage", [{"hidden": Part.LEFT}, {"static": 0.8}, {"darker": 0.3}])
def test_each_photograph_comes_back(damage):
    photos = hg.builtin_glyphs("photos")
    net = hg.train(photos, "continuous")
    for index, pixels in enumerate(photos.pixels):
        cue = Cue(pixels, **damage)
        run = net.recall(cue.damaged(index), known=cue.known())
        assert run.verdict.index == index and np.array_equal(run.value, photos.values[index])


def test_a_low_beta_shows_its_own_average_and_no_stored_picture():
    run = hg.train(PHOTOS, "continuous", beta=0.1).recall(PHOTOS.values[0])
    assert (run.verdict.kind, run.verdict.index) == ("average", None) and not run.ends_in(0)
    assert np.abs(run.value - PHOTOS.values.mean(axis=0)).max() < 3
    assert (run.value % 17).any()  # Not rounded to the code's levels.


def test_a_middling_beta_averages_a_group():
    rng = np.random.default_rng(0)
    alike = np.clip(PHOTOS.values[[0, 0, 0, 1, 1]] + rng.normal(0, 12, (5, 32, 32, 3)), 0, 255)
    stored = hg.Glyphs(alike, kind="colour")
    ends = [hg.train(stored, "continuous", beta=b).recall(stored.values[1]).verdict for b in (0.5, 10, 500)]
    assert [sorted(end.parts) for end in ends] == [[0, 1, 2, 3, 4], [0, 1, 2], []] and ends[2].index == 1


def test_blank_patterns_and_copies_are_recalled():
    values = np.concatenate([PHOTOS.values[[0, 0]], np.full((3, 32, 32, 3), [[[[0]]], [[[136]]], [[[255]]]])])
    net, known = hg.train(hg.Glyphs(values, kind="colour"), "continuous"), part_mask((32, 32), Part.TOP)
    for mask in (None, known):
        assert [net.recall(value, known=mask).verdict.index for value in values] == [0, 0, 2, 3, 4]
    assert not net.unstable(net.patterns).any()


def test_what_is_hidden_plays_no_part():
    net, known = hg.train(PHOTOS, "continuous"), part_mask((32, 32), Part.TOP)
    cues = (np.where(known[..., None], PHOTOS.values[2], other) for other in (np.nan, PHOTOS.values[5]))
    first, second = (net.recall(cue, known=known) for cue in cues)
    assert first.verdict.index == 2 and np.array_equal(first.energies, second.energies)
    assert np.isfinite(net.recall(PHOTOS.values[2], known=np.zeros((32, 32), bool)).energies).all()
