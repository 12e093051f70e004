"""Random memories beside the glyphs, and all that has to know of them."""

from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.captions import recall_caption
from hopfield_gui.analysis.cue_set import run_test_cues, score_text
from hopfield_gui.analysis.describe import describe, instability
from hopfield_gui.analysis.diagnosis import Cause, diagnose
from hopfield_gui.analysis.learning import LearningReplay
from hopfield_gui.analysis.overload import slider_counts
from hopfield_gui.analysis.remedies import Change
from hopfield_gui.analysis.study import run_document, train_stored
from hopfield_gui.analysis.survival import noise_survival
from hopfield_gui.analysis.task import Cue, NamedCue, task_of
from hopfield_gui.cli.main import main
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import GREY
from hopfield_gui.document import edits
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.networks.catalogue import NETWORKS, TooLarge
from hopfield_gui.networks.setup import Setup


def loaded(count, network="hebb", shape=(16, 16), **changes):
    document = edits.document_of(hg.builtin_glyphs("opening", shape))
    return replace(document, setup=Setup(network), random_memories=count, **changes)


def test_a_larger_count_keeps_the_earlier_memories_and_the_seed_draws_others():
    few, many, other = (
        train_stored(task).memory.patterns
        for task in (loaded(3, shape=(5, 7)), loaded(40, shape=(5, 7)), loaded(3, shape=(5, 7), seed=2))
    )
    assert len(many) == 46 and np.array_equal(many[:9], few)
    assert np.array_equal(other[:6], few[:6]) and not np.array_equal(other[6:], few[6:])
    assert 0.45 < many[6:].mean() < 0.55


def test_the_weights_are_the_sum_over_glyphs_and_random_memories():
    memory = train_stored(loaded(10, shape=(6, 6))).memory
    total = sum(np.outer(x, x) - np.eye(36) for x in np.where(memory.patterns, 1, -1))
    assert len(memory.patterns) == 16 and np.array_equal(memory.weights, total)


def test_a_network_is_used_again_only_for_the_same_memories():
    task = loaded(5)
    trained = train_stored(task)
    assert run_document(edits.use_as_cue(task, 2), trained).trained is trained
    for other in (loaded(6), loaded(0), loaded(5, seed=9)):
        assert not trained.serves(other) and not train_stored(other).serves(task)


@pytest.mark.parametrize(("network", "holds", "fails"), [("hebb", 10, 70), ("projection", 70, 230)])
def test_each_rule_has_its_own_edge(network, holds, fails):
    def errors(count):
        runs = (run_document(loaded(count, network, seed=seed)) for seed in range(5))
        return np.median([run.final_distances[0] for run in runs]) / 256

    assert errors(holds) == 0 and errors(fails) > 0.05


def test_dense_goes_past_n():
    assert describe(run_document(loaded(512, "dense"))).headline == "Recalled “A”"


def test_an_ending_in_a_random_memory_is_named_as_that():
    task = loaded(4, "projection")
    third, first_glyph = train_stored(task).memory.patterns[[8, 0]].reshape(2, 16, 16)
    run = run_document(replace(task, cue=Cue(third, 0.1, origin=first_glyph)))
    headline, detail, success = describe(run)
    assert headline == "Recalled “random 3”, not “A”" and "random memories" in detail and not success
    assert "4 random memories" in recall_caption(run)
    assert score_text(run_test_cues(replace(task, test_cues=(NamedCue("", third),)))).startswith("0 of 1")


def test_their_names_follow_the_language(monkeypatch):
    trained = train_stored(loaded(1))
    assert trained.labels[5:] == ("Z", "random 1")
    monkeypatch.setattr("hopfield_gui.analysis.study.tr", lambda text, number: f"losowy {number}")
    assert trained.labels[5:] == ("Z", "losowy 1")


def test_an_overload_is_blamed_on_them_and_cured_by_fewer():
    task = loaded(70)
    run = run_document(task)
    found = diagnose(task, run)
    [fewer] = [remedy.task for remedy in found.remedies if remedy.change == Change.FEWER_RANDOM]
    assert found.cause == Cause.RANDOM and fewer.random_memories < 70 and fewer.entries == task.entries
    assert all(describe(run_document(remedy.task)).success for remedy in found.remedies)
    assert "random memories" in instability(run.trained, 0)


def test_a_few_are_not_blamed_for_what_like_letters_do():
    task = replace(edits.document_of(hg.builtin_glyphs("latin")), setup=Setup("hebb"), random_memories=2)
    run = run_document(task)
    assert diagnose(task, run).cause != Cause.RANDOM and "random" not in instability(run.trained, 0)


def test_only_the_glyphs_are_tried_for_noise():
    task = loaded(20, "projection")
    assert len(noise_survival(train_stored(task), task.setup)) == 6


@pytest.mark.parametrize("network", NETWORKS)
def test_every_network_stores_them(network):
    run = run_document(loaded(4, network, (8, 8)))
    assert len(run.trace.memory.patterns) == len(run.trained.labels) == 10 and describe(run).headline


@pytest.mark.parametrize("network", ["projection", "continuous"])
def test_photographs_take_them_too(network):
    photos = Glyphs(GREY.encode(np.random.default_rng(0).integers(256, size=(3, 8, 8), dtype=np.uint8)))
    task = replace(edits.use_as_cue(task_of(photos), 0), setup=Setup(network), random_memories=5)
    run = run_document(task)
    assert describe(run).headline == "Recalled “1”" and run.trained.memory.kind is GREY
    assert LearningReplay(run.trained).step(6).label == "random 3"


def test_limits_are_refused_before_anything_is_drawn():
    with pytest.raises(TooLarge, match="at most 300 glyphs and random memories"):
        train_stored(loaded(295, "perceptron"))
    with pytest.raises(InputError, match="at most 2000") as refusal:
        train_stored(loaded(5000, "dense", (100, 100)))
    assert not isinstance(refusal.value, TooLarge)
    for count in (-1, 10_001):
        with pytest.raises(InputError, match="from 0 to 10000"):
            loaded(count)


@pytest.mark.parametrize(("neurons", "most"), [(1, 2), (4, 8), (256, 512), (4096, 4876), (250_000, 74)])
def test_the_slider_runs_from_none_to_twice_n_or_the_limit(neurons, most):
    counts = slider_counts(neurons, 6)
    assert (counts[0], counts[-1]) == (0, most) and (np.diff(counts) > 0).all()


@pytest.mark.parametrize(("network", "flags"), [("hebb", ["--explain"]), ("bam", ["--backward"])])
def test_a_project_keeps_them_for_the_command_line(tmp_path, capsys, network, flags):
    path = tmp_path / "loaded.hopfield"
    PROJECT.save(loaded(60, network), path)
    assert main(["recall", str(path), *flags]) == 0
    out = capsys.readouterr().out
    assert "60 random memories" in out and " of 6 recalled" in out
    assert ("hebb: 0 of 6" in out and "Stable: 0 of 6" in out) == (network == "hebb")
    assert len(hg.load_patterns(path)) == 6
