"""Repeatable damage."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.noise import Part, add_noise, part_mask
from hopfield_gui.core.seeds import trial_seeds

BLANK = np.zeros((16, 16), bool)


@pytest.mark.parametrize(("share", "count"), [(0, 0), (0.2, 51), (0.5, 128), (1, 256)])
def test_noise_flips_exactly_its_share(share, count):
    assert add_noise(BLANK, share).sum() == add_noise(np.asfortranarray(BLANK), share).sum() == count
    assert not BLANK.any()


def test_more_noise_with_one_seed_flips_the_same_pixels_and_more():
    assert (add_noise(BLANK, 0.1, 3) <= add_noise(BLANK, 0.3, 3)).all()
    assert not np.array_equal(add_noise(BLANK, 0.1, 3), add_noise(BLANK, 0.1, 4))


def test_one_seed_does_not_send_the_first_updates_to_the_damaged_pixels():
    cue = add_noise(BLANK, 0.2, seed=5)
    assert cue.ravel()[hg.train([BLANK]).recall(cue, seed=5).visited[:51]].mean() < 0.5


@pytest.mark.parametrize(("share", "seed"), [(20, 0), (-0.1, 0), (np.nan, 0), (0.2, -1), (0.2, 1.5)])
def test_a_bad_share_or_seed_is_refused(share, seed):
    with pytest.raises(hg.InputError):
        add_noise(BLANK, share, seed)


def test_more_trials_keep_the_first_seeds():
    assert trial_seeds(1, 100)[:10] == trial_seeds(1, 10) != trial_seeds(2, 10)


def test_parts_cover_halves_and_the_middle():
    masks = {part.value: part_mask((4, 8), part) for part in Part}
    assert [mask.sum() for mask in masks.values()] == [0, 16, 16, 16, 16, 8]
    assert masks["top"][0].all()
    assert masks["left"][:, 0].all()
    assert (masks["top"] ^ masks["bottom"]).all()
    assert (masks["left"] ^ masks["right"]).all()
