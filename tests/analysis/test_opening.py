"""The first screen's letters come back, under the default rule and the textbook's."""

from dataclasses import replace

import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import train_stored
from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.core.noise import Part
from hopfield_gui.networks.setup import Setup

HALVES = (Part.TOP, Part.BOTTOM, Part.LEFT, Part.RIGHT)


@pytest.mark.parametrize("network", ["projection", "hebb"])
@pytest.mark.parametrize(("noise", "hidden"), [(0.3, Part.NONE), *((0.2, half) for half in HALVES)])
def test_the_opening_letters_come_back(network, noise, hidden):
    glyphs, setup = hg.builtin_glyphs("opening"), Setup(network)
    trained = train_stored(replace(task_of(glyphs), setup=setup))
    cues = [Cue(pixels, noise, hidden, origin=pixels) for pixels in glyphs.pixels] * 10
    assert sum(describe(trained.run(cue, setup, seed)).success for seed, cue in enumerate(cues)) >= 58
