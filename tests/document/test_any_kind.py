"""What a project can do with glyphs, it can do with photographs and clips."""

import json
from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.cue_set import run_test_cues, score_text
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.diagnosis import Cause, diagnose
from hopfield_gui.analysis.recognition import recognise_cue, with_cue_on_pad
from hopfield_gui.analysis.result_files import trace_records
from hopfield_gui.analysis.survival import noise_survival
from hopfield_gui.core.kinds import COLOUR, SOUND
from hopfield_gui.core.noise import Part, part_mask
from hopfield_gui.core.painting import shifted
from hopfield_gui.document import edits
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.networks.setup import Setup

SMALL = {"photos": (10, 12), "grey-photos": (16, 18), "clips": (1, 200)}


@pytest.fixture(params=SMALL)
def patterns(request):
    every = hg.builtin_glyphs(request.param, SMALL[request.param])
    return hg.Glyphs(every.pixels[[0, 2, 6]], "abc")


@pytest.fixture
def document(patterns):
    return edits.document_of(patterns, 0.1)


@pytest.mark.parametrize("network", sorted(hg.NETWORKS))
def test_every_network_runs_and_says_what_it_did(document, patterns, network):
    task = edits.with_cue(replace(document, setup=Setup(network)), hidden=Part.RIGHT)
    run = hg.run_document(task).work_ahead()
    trace = run.trace
    assert trace.value.shape == patterns.values[0].shape and trace.picture_at(0).ndim == 3
    assert trace.filled == patterns.shape[0] * patterns.shape[1] // 2
    assert describe(run).success == np.array_equal(trace.value, patterns.values[0])
    if network in ("projection", "dense", "continuous", "hamming", "bam", "mpf"):
        assert describe(run).headline == "Recalled “a”"
    assert len(trace_records(trace)) == trace.steps + 1


def test_values_and_masks_in_python(patterns):
    net, known = hg.train(patterns), part_mask(patterns.shape, Part.LEFT)
    mask = known.ravel() if patterns.kind is SOUND else known
    cue = patterns.values[1].astype(float)
    cue[~mask] = np.nan
    assert np.array_equal(net.recall(cue, known=mask).value, patterns.values[1])
    for cues in (patterns, patterns.values):
        assert np.array_equal(net.recall_many(cues, known=mask), patterns.pixels)
    with pytest.raises(hg.InputError, match="The cue is of size"):
        net.recall(patterns.values[0][1:])


def test_test_cues_survival_and_the_landscape(document):
    cues = (edits.as_test_cue(edits.with_cue(document, hidden=Part.LEFT).cue, 1, name) for name in "ab")
    task = edits.add_test_cues(document, cues)
    assert score_text(run_test_cues(task)).startswith("1 of 2 right")
    run = hg.run_document(task)
    assert all(each.noise >= 0.2 for each in noise_survival(run.trained, task.setup))
    land = hg.landscape(run.trained.memory, run)
    assert {0, 1, 2} <= {valley.index for valley in land.valleys}
    assert land.sample(land.path[0]).shape == document.cue.drawing.shape


@pytest.mark.parametrize("name", ["noise", "capacity", "attractors", "confusion", "temperature", "damage"])
def test_every_experiment(patterns, name):
    result = hg.experiment(
        name, patterns.on_grid((1, 40) if patterns.kind is SOUND else (5, 6)), "projection", trials=2
    )
    assert len(result.csv().splitlines()) > 2


def test_a_shifted_or_darker_photograph_is_diagnosed():
    document = edits.document_of(hg.builtin_glyphs("photos", (24, 24)), 0)
    moved = edits.transform_cue(edits.use_as_cue(document, 1), lambda pixels: shifted(pixels, 9, 11))
    assert diagnose(moved, hg.run_document(moved)).cause == Cause.SHIFT
    dark = edits.with_cue(document, darker=0.7)
    found = diagnose(dark, hg.run_document(dark))
    assert found.cause == Cause.DARKER and "continuous" in [
        remedy.task.setup.name for remedy in found.remedies
    ]


def test_an_average_is_named_and_a_higher_beta_is_offered(document):
    task = replace(document, setup=Setup("continuous", {"beta": 0.2}))
    run = hg.run_document(task)
    assert describe(run).headline.startswith("An average of") and not describe(run).success
    found = diagnose(task, run)
    assert found.cause == Cause.BLURRED and Setup("continuous") in [
        each.task.setup for each in found.remedies
    ]


def test_the_trial_chooses_a_network_that_takes_out_hiss():
    clips, rng = hg.builtin_glyphs("clips").values[:, :4000], np.random.default_rng(0)
    bursts = hg.Glyphs(
        [np.where(np.arange(4000) // 500 == k, clip, 0) for k, clip in enumerate(clips)], kind="sound"
    )
    net = hg.train(bursts, hg.suggest_network(bursts))
    for value in bursts.values:
        assert np.array_equal(net.recall(value + rng.normal(0, value.std(), 4000)).value, value)


def test_a_project_opens_whole_and_gives_its_patterns(document, patterns, tmp_path):
    damage = {each.name: 0.25 for each in document.kind.damages}
    task = edits.hide(edits.with_cue(document, **damage), part_mask(document.shape, Part.LEFT))
    task = edits.add_test_cues(task, [edits.as_test_cue(task.cue, 1, "a")])
    PROJECT.save(task, path := tmp_path / "a.hopfield")
    assert PROJECT.open(path)[0] == task and hg.load_patterns(path) == patterns
    fields = json.loads(path.read_text())
    assert len(fields["entries"][0]["pixels"]["neurons"]) < patterns.pixels[0].size / 5.9
    for key, spoilt in (("width", 7), ("width", "7"), ("neurons", "#"), ("neurons", 5), ("kind", "smell")):
        copy = json.loads(json.dumps(fields))
        copy["entries"][0]["pixels"][key] = spoilt
        with pytest.raises(hg.InputError):
            PROJECT.decode(json.dumps(copy).encode())


def test_scribbling_paints_what_is_seen(document):
    stroke = part_mask(document.shape, Part.LEFT)
    painted = edits.scribble(document, stroke, (255, 255, 255)).damaged_cue()
    assert np.array_equal(painted[~stroke], document.damaged_cue()[~stroke])
    values = document.kind.decode(painted)
    assert (values[stroke[0]] == 0).all() if document.kind is SOUND else (values[stroke] == 255).all()


def test_kinds_do_not_mix_but_an_empty_memory_takes_any(document, patterns):
    for edit in (lambda d: edits.add_glyphs(d, hg.builtin_glyphs("digits")), edits.store_alphabet):
        with pytest.raises(hg.InputError, match="start a new project"):
            edit(document)
    with pytest.raises(hg.InputError, match="start a new project"):
        edits.add_glyphs(hg.welcome_document(), patterns)
    with pytest.raises(hg.InputError, match="need glyphs in ink"):
        with_cue_on_pad(document)
    assert recognise_cue(document) is None
    assert edits.add_glyphs(edits.blank_document(), patterns).glyphs() == patterns


def test_another_grid_crops_photographs_and_pads_clips():
    photos = edits.document_of(hg.builtin_glyphs("photos", (16, 16)))
    narrow = edits.resize_grid(edits.hide(photos, part_mask((16, 16), Part.LEFT)), (16, 8))
    assert narrow.kind is COLOUR and np.array_equal(
        narrow.glyphs().values, photos.glyphs().values[:, :, 4:12]
    )
    assert np.array_equal(narrow.cue.unknown, part_mask((16, 8), Part.LEFT))
    with pytest.raises(hg.InputError, match="144×144 would fit"):
        edits.resize_grid(photos, (150, 150))
    longer = edits.add_glyphs(
        edits.document_of(hg.builtin_glyphs("clips", (1, 300))), hg.builtin_glyphs("clips", (1, 500))
    )
    assert longer.shape == (1, 500) and not longer.glyphs().values[:8, 300:].any()


def test_the_energies_of_a_large_picture_are_those_of_its_states():
    photos = hg.builtin_glyphs("photos", (32, 32))
    net = hg.train(photos)
    run = net.recall(hg.add_noise(photos.pixels[0], 0.3), temperature=0.8, hot_sweeps=2)
    steps = np.linspace(0, run.steps, 7).astype(int)
    assert np.allclose(run.energies[steps], net.energy(np.array([run.state_at(k).ravel() for k in steps])))
