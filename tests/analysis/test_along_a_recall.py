"""Overlaps and filmstrips, against the states taken one by one."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.filmstrip import SPACINGS, Interval, filmstrip
from hopfield_gui.analysis.overlaps import OverlapCurves, overlaps_at
from tests.networks.naive import random_pixels

PATTERNS = random_pixels(4, 8, 8)
CUE = hg.add_noise(PATTERNS[2], 0.25, 1)
RECALLS = [
    ("hebb", {}),
    ("hebb", {"update": "sync"}),
    ("hebb", {"temperature": 1.0}),
    ("dense", {}),
    ("bam", {}),
    ("hamming", {}),
]


@pytest.fixture(params=RECALLS, ids=str)
def trace(request):
    network, options = request.param
    return hg.train(PATTERNS, network).recall(CUE, **options)


def steps_of(trace, *interval):
    return [frame.step for frame in filmstrip(trace, Interval(*interval)).frames]


def test_overlaps_are_the_mean_agreement(trace):
    steps = np.unique(np.random.default_rng(0).integers(trace.steps + 1, size=40))
    expected = [[np.where(x == trace.state_at(step), 1, -1).mean() for x in PATTERNS] for step in steps]
    assert overlaps_at(trace, steps) == pytest.approx(np.array(expected))


def test_the_leaders_are_the_nearest_now_and_at_the_cue():
    curves = OverlapCurves(hg.train(PATTERNS, "hebb").recall(CUE), 64)
    first, second, third, last = curves.ranking.tolist()
    now = np.zeros(4)
    now[[last, third]] = -0.9, 0.5
    assert first == 2 and curves.leaders(now, 3) == [last, first, second]


@pytest.mark.parametrize("spacing", SPACINGS)
def test_every_frame_is_the_true_state_with_its_energy(trace, spacing):
    frames = filmstrip(trace, Interval(spacing, 3)).frames
    steps = [frame.step for frame in frames]
    assert steps == sorted(set(steps)) and (steps[0], steps[-1]) == (0, trace.steps)
    for frame in frames:
        assert np.array_equal(frame.pixels, trace.state_at(frame.step))
        assert frame.energy == (None if trace.energies is None else trace.energies[frame.step])


def test_the_intervals():
    cold = hg.train(PATTERNS, "hebb").recall(CUE)
    assert len(cold.flip_steps) == 16
    assert [cold.flips_until(step) for step in steps_of(cold, "evenly", 5)] == [0, 4, 8, 12, 16]
    assert [cold.flips_until(step) for step in steps_of(cold, "flips", 5)] == [0, 5, 10, 15, 16]
    assert steps_of(cold, "steps", 20)[:-1] == list(range(0, cold.flip_steps[-1], 20))
    assert len(steps_of(cold, "evenly", 10**6)) == 17
    hot = hg.train(PATTERNS, "hebb").recall(CUE, temperature=2.0)
    assert steps_of(hot, "sweeps", 2)[:3] == [0, 128, 256]


def test_a_stable_cue_has_just_the_cue_and_the_end():
    still = hg.train(PATTERNS, "projection").recall(PATTERNS[0])
    assert {tuple(steps_of(still, spacing, 2)) for spacing in SPACINGS} == {(0, 64)}


def test_unknown_pixels_get_a_frame_before_their_filling():
    known = np.tri(8, dtype=bool)
    trace = hg.train(PATTERNS, "hebb").recall(CUE, known=known)
    cue, filled = filmstrip(trace, Interval()).frames[:2]
    assert np.array_equal(cue.unknown, ~known) and np.array_equal(cue.pixels, CUE & known)
    assert (cue.energy, filled.step, filled.unknown) == (None, 0, None)


def test_too_many_frames_are_thinned_evenly():
    trace = hg.train(PATTERNS, "hebb").recall(CUE, temperature=2.0, schedule="fixed", hot_sweeps=50)
    frames, thinning = filmstrip(trace, Interval("steps", 1))
    assert thinning > 1 and len(frames) <= 302
    assert set(np.diff([frame.step for frame in frames[:-1]])) == {thinning}
