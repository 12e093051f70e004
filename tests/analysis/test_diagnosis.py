"""The cause of each kind of failure, and remedies that really work."""

from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.describe import describe, instability
from hopfield_gui.analysis.diagnosis import Cause, diagnose
from hopfield_gui.analysis.remedies import Change
from hopfield_gui.analysis.study import train_stored
from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.core.noise import Part
from hopfield_gui.core.painting import shifted
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import random_pixels

LATIN, OPENING = hg.builtin_glyphs("latin"), hg.builtin_glyphs("opening")
A = LATIN.pixels[0]


def letters(text):
    return hg.Glyphs(LATIN.pixels[[LATIN.labels.index(letter) for letter in text]], text)


def thin_drawings():
    pixels = np.zeros((3, 16, 16), bool)
    pixels[0, 8, 2:14] = pixels[0, 2:14, 8] = True
    pixels[1] = np.eye(16) + np.eye(16)[::-1]
    pixels[2, 2, 2:14] = pixels[2, 13, 2:14] = pixels[2, 2:14, 2] = True
    return hg.Glyphs(pixels, ["plus", "cross", "cup"])


def task(glyphs, network="projection", noise=0.0, cue=None, index=0, hidden=Part.NONE, **options):
    own = glyphs.pixels[index]
    cue = Cue(own, noise, hidden, origin=own) if cue is None else cue
    return replace(task_of(glyphs), cue=cue, setup=Setup(network, options))


def run_of(task):
    return train_stored(task).run(task.cue, task.setup, task.seed)


E, F = letters("EF").pixels
FOUR = hg.Glyphs([[[1, 0, 1, 0]], [[0, 1, 0, 1]]])
FAILURES = {
    Cause.UNSTABLE: (task(letters("ABCDE"), "hebb", 0.1, index=1), {Change.NETWORK, Change.FEWER}),
    Cause.BACKGROUND: (task(thin_drawings(), "hebb"), {Change.NETWORK, Change.FEWER}),
    Cause.ONE_STATE: (task(letters("BPR"), "hebb", 0.1), {Change.NETWORK}),
    Cause.FULL: (task(hg.Glyphs(random_pixels(40, 6, 6)), noise=0.05), {Change.NETWORK, Change.FEWER}),
    Cause.HEAT: (task(letters("TOX"), "hebb", temperature=0.9), {Change.COLD}),
    Cause.DAMAGE: (task(OPENING, noise=0.2, cut=0.98), {Change.UNDAMAGED, Change.NETWORK}),
    Cause.NO_WEIGHTS: (task(OPENING, noise=0.2, cut=1), {Change.UNDAMAGED}),
    Cause.CYCLE: (task(FOUR, "hebb", cue=Cue(np.array([[1, 0, 0, 1]], bool)), update="sync"), set()),
    Cause.SHIFT: (task(LATIN, cue=Cue(shifted(A, 0, 4))), set()),
    Cause.NEGATIVE: (task(OPENING, noise=0.9), set()),
    Cause.NEARER: (task(letters("EFO"), cue=Cue(F, origin=E)), {Change.FEWER}),
    Cause.NOISE: (task(LATIN, noise=0.38), {Change.NETWORK, Change.FEWER}),
    Cause.UNKNOWN: (task(LATIN, noise=0.2, index=0, hidden=Part.LEFT), {Change.FEWER}),
    Cause.RESTLESS: (task(LATIN, noise=0.25, max_sweeps=1), {Change.NETWORK}),
    Cause.FAR: (task(LATIN, cue=Cue(random_pixels(16, 16))), set()),
}


@pytest.mark.parametrize("cause", FAILURES, ids=lambda cause: cause.name)
def test_the_cause_is_named_and_every_remedy_restores_this_cue(cause):
    failing, expected = FAILURES[cause]
    run = run_of(failing)
    found = diagnose(failing, run)
    changes = [remedy.change for remedy in found.remedies]
    assert found.cause == cause
    assert expected <= set(changes)
    assert changes == [change for change in Change if change in changes]
    for remedy in found.remedies:
        assert np.array_equal(remedy.task.damaged_cue(), failing.damaged_cue())
        assert len(remedy.task.stored) >= 2
        cured = run_of(remedy.task)
        assert describe(cured).headline == f"Recalled “{run.trained.labels[found.target]}”"


def test_asynchronous_updates_are_the_first_remedy_for_a_cycle():
    failing = task(LATIN, noise=0.3, update="sync")
    tasks = (replace(failing, seed=seed) for seed in range(200))
    found = (diagnose(each, run_of(each)) for each in tasks)
    first = [d.remedies[0].title for d in found if d and d.cause == Cause.CYCLE and d.remedies]
    assert "Update one at a time" in first


def test_a_cue_with_no_source_has_a_right_glyph_only_if_it_is_really_near_one():
    near = task(letters("ABCDE"), "hebb", cue=Cue(hg.add_noise(LATIN.pixels[1], 0.1)))
    assert diagnose(near, run_of(near)).target == 1
    stroke = task(thin_drawings(), "hebb", cue=Cue(np.arange(256).reshape(16, 16) % 16 == 5))
    found = diagnose(stroke, run_of(stroke))
    assert (found.target, found.remedies) == (None, ())


def test_a_success_has_no_diagnosis_and_a_search_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    good, bad = task(OPENING, noise=0.2), FAILURES[Cause.NOISE][0]
    assert diagnose(good, run_of(good)) is None
    with pytest.raises(Cancelled):
        diagnose(bad, run_of(bad), cancel)


def test_stability_blames_the_background_only_where_it_is_the_cause():
    assert "share a blank background" in instability(train_stored(task(thin_drawings(), "hebb")), 0)
    assert "interference is from" in instability(train_stored(task(letters("ABCDE"), "hebb")), 1)
    assert "background" not in instability(train_stored(task(thin_drawings(), thresholds=5)), 0)
