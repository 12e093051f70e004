"""Each experiment against a naive count, a known result, and the replay of its own trials."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest, ttest_1samp

import hopfield_gui as hg
from hopfield_gui.analysis.study import run_document
from hopfield_gui.analysis.task import task_of
from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.document.codec import FileFormat
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.experiments.lab import ExperimentSettings, Lab
from hopfield_gui.experiments.measures import ink_overlap
from hopfield_gui.experiments.points import PointKey, mean_point, wilson
from hopfield_gui.experiments.presets import EXPERIMENTS
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.experiments.theory import one_step_error
from hopfield_gui.networks.catalogue import NETWORKS

GLYPHS = hg.Glyphs(np.random.default_rng(5).random((3, 10, 10)) < 0.5, "ДЖЯ")
QUICK = {
    "noise": {"levels": [0.1, 0.42], "trials": 3},
    "capacity": {"points": 3, "trials": 4, "noise": 0.4},
    "attractors": {"trials": 25},
    "confusion": {"noise": 0.48, "trials": 6},
    "temperature": {"points": 3, "trials": 4},
    "damage": {"levels": [0.5, 0.9], "trials": 5},
    "phase": {"points": 2, "trials": 2, "hot_sweeps": 2},
}


def values(result, measure, series=0):
    return {
        place.x: point.value
        for place, point in result.points.items()
        if (place.series, place.measure, place.glyph) == (series, measure, None)
    }


def test_intervals_match_scipy():
    for hits, trials in ((0, 10), (3, 10), (10, 10), (1, 1), (499, 500)):
        assert wilson(hits, trials) == pytest.approx(
            binomtest(hits, trials).proportion_ci(method="wilson"), abs=1e-6
        )
    sample = [0.2, 0.5, 0.4, 0.3]
    point = mean_point(PointKey(0, "overlap"), "abcd", np.array(sample), (-1, 1))
    assert point.interval == pytest.approx(ttest_1samp(sample, 0).confidence_interval())


def test_noise_matches_a_naive_loop():
    result = hg.experiment("noise", GLYPHS, "hebb", seed=4, levels=[0.4], trials=20)
    memory = hg.train(GLYPHS, "hebb")
    for series, update in enumerate(("async", "sync")):
        hits = Counter()
        for number, seed in enumerate(trial_seeds(4, 60)):
            run = memory.recall(hg.add_noise(GLYPHS.pixels[number % 3], 0.4, seed), update, seed=seed)
            hits[GLYPHS.labels[number % 3]] += (run.verdict.kind, run.verdict.index) == (
                "recalled",
                number % 3,
            )
        assert 0 < hits.total() < 60
        assert result.at(series, "recalled", 0.4).value == hits.total() / 60
        assert {g: result.at(series, "recalled", 0.4, g).value for g in hits} == {
            g: n / 20 for g, n in hits.items()
        }


def test_the_most_noise_survived_on_twenty_bits():
    """The vectors are 10 bits apart, so the nearest one is right up to 4 flips, and 5 can be a tie."""
    vectors = [[1] * 10 + [0] * 10, [1, 0] * 10]
    levels = np.arange(7) / 20
    result = hg.experiment(
        "noise", vectors, ["hebb", "hamming", "bam"], levels=levels, trials=200, survival=1, update="async"
    )
    most = {(r["network"], r["glyph"]): r["value"] for r in result.rows if r["measure"] == "most_noise"}
    assert most["hamming", "1"] == most["hamming", "2"] == 0.2
    assert all(0.05 <= most[network, glyph] <= 0.2 for network in ("hebb", "bam") for glyph in "12")


def test_a_glyph_that_fails_the_lowest_level_survives_none():
    result = hg.experiment("noise", GLYPHS, "hebb", levels=[0.9], trials=2)
    assert result.at(0, "crossing", None, "Д").value is None
    assert result.figures()[1].table.rows[0] == ["Д", "–", "–"]


def test_hebb_collapses_near_the_theoretical_load_and_errs_as_theory_says():
    result = hg.experiment("capacity", network="hebb", neurons=400, max_load=0.3, points=6, trials=30)
    recalled, error = values(result, "recalled"), values(result, "one_step_error")
    assert recalled[0.05] == 1 and recalled[0.1] > 0.9 and 0.5 < recalled[0.15] < 1 and recalled[0.25] < 0.2
    for load in (0.15, 0.2, 0.3):
        assert error[load] == pytest.approx(one_step_error(load), rel=0.15)
    known = {0.105: 0.001, 0.138: 0.0036, 0.185: 0.01, 0.37: 0.05, 0.61: 0.1}
    assert {load: one_step_error(load) for load in known} == pytest.approx(known, rel=0.03)


def test_the_ceiling_is_marked_only_where_the_range_reaches_it():
    def marks(max_load):
        result = hg.experiment("capacity", neurons=20, max_load=max_load, points=2, trials=1)
        return [load for load, _ in result.figures()[0].marks]

    assert (marks(0.5), marks(1.2)) == ([0.138, 0.15], [0.138, 0.15, 1])


def test_sparse_patterns_need_the_covariance_rule_and_a_blank_state_is_no_recall():
    options = {"neurons": 300, "ink_share": 0.04, "max_load": 0.06, "points": 2, "trials": 10}
    result = hg.experiment("capacity", network=["hebb", "covariance"], **options)
    assert values(result, "recalled", 0)[0.06] == 0
    assert values(result, "recalled", 1)[0.06] > 0.7


def test_annealing_leaves_a_mixture_in_which_plain_recall_stays():
    result = hg.experiment(
        "temperature", GLYPHS, "hebb", start="mixture", max_temperature=0.5, points=2, trials=20
    )
    assert values(result, "mixture") == {0: 1, 0.5: 0}
    assert values(result, "recalled")[0] == 0 and values(result, "recalled")[0.5] >= 0.9
    plain = run_document(result.at(0, "mixture", 0).examples[0].task(result.plan))
    assert (plain.trace.verdict.kind, len(plain.trace.flip_steps)) == ("mixture", 0)


def test_damage_is_borne_until_little_is_left():
    result = hg.experiment("damage", GLYPHS, "hebb", levels=[0, 0.4, 1], trials=10)
    assert values(result, "recalled") == {0: 1, 0.4: 1, 1: 0}
    assert values(result, "overlap")[1] == pytest.approx(0.8, abs=0.02)  # the cue, untouched


def test_every_start_and_every_cue_is_counted_once():
    result = hg.experiment("attractors", [[1, 0, 1, 0], [0, 1, 0, 1]], "hebb", update="sync", trials=400)
    basins = [point for place, point in result.points.items() if place.measure == "basin"]
    assert sum(point.value for point in basins) == pytest.approx(1)
    # Of the 16 states, 6 are equally far from both patterns, and they make 3 cycles.
    assert Counter(point.ending[0] for point in basins) == {"recalled": 2, "cycle": 3}
    low, high = result.at(0, "cycle").interval
    assert low < 6 / 16 < high
    rows = hg.experiment("confusion", GLYPHS, "hebb", noise=0.48).rows
    for glyph in GLYPHS.labels:
        assert sum(row["value"] for row in rows if row["glyph"] == glyph) == pytest.approx(1)
    assert all(row["taken_for"] is None for row in rows if row["measure"] != "recalled")


def assert_replays(result):
    """The window's own recall of each example must end as the point says."""
    for place, point in result.points.items():
        runs = [run_document(trial.task(result.plan)) for trial in point.examples]
        verdicts = [run.trace.verdict for run in runs]
        assert all(run.setup.name == result.plan.curve(place.series)[0].setup.name for run in runs)
        if place.measure == "basin":
            assert verdicts[0].kind == point.ending[0]
            assert verdicts[0].kind == "cycle" or np.array_equal(runs[0].trace.state, point.picture)
        elif result.plan.experiment.name in ("attractors", "confusion"):
            assert all(verdict.kind == place.measure for verdict in verdicts)
            assert place.x is None or all(GLYPHS.labels[verdict.index] == place.x for verdict in verdicts)
        elif place.measure == "recalled":
            hits = [run.trace.verdict.kind == "recalled" and not run.crossed for run in runs]
            if result.plan.values.get("criterion") == "close":
                hits = [ink_overlap(run.trace.state.ravel(), run.cue.origin.ravel()) > 0.9 for run in runs]
            usual = point.value >= 0.5
            assert hits == ([usual, not usual] if 0 < point.value < 1 else [usual])


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_examples_replay_with_the_same_outcome_in_every_network(name):
    networks = [each for each in NETWORKS if EXPERIMENTS[name].varies in (None, *NETWORKS[each].defaults)]
    assert_replays(hg.experiment(name, GLYPHS, networks, seed=3, **QUICK[name]))


@pytest.mark.parametrize("patterns", [GLYPHS, None])
@pytest.mark.parametrize(
    ("name", "options"), [*QUICK.items(), ("temperature", {**QUICK["temperature"], "start": "mixture"})]
)
def test_a_result_is_saved_as_json_and_its_trials_replay_alike(name, options, patterns):
    result = hg.experiment(name, patterns, seed=2, **options)
    csv, tables = result.csv(), [figure.table for figure in result.figures()]
    file = FileFormat("lab", Lab, "", ())
    lab, unknown = file.from_fields(json.loads(file.encode(Lab().with_result(result))))
    again = lab.result(lab.runs[0])
    assert again == result != hg.experiment(name, patterns, seed=3, **options) and not unknown
    assert again.csv() == csv and [figure.table for figure in again.figures()] == tables
    place = [place for place, point in result.points.items() if point.examples][-1]
    first, second = (run_document(r.points[place].examples[0].task(r.plan)).trace for r in (result, again))
    assert first.steps == second.steps
    assert all(
        np.array_equal(first.state_at(k), second.state_at(k)) for k in (0, first.steps // 2, first.steps)
    )


def test_examples_replay_on_random_patterns_and_with_partners():
    assert_replays(hg.experiment("capacity", neurons=60, max_load=0.4, points=4, trials=8, cut=0.2))
    stored, rng = task_of(GLYPHS), np.random.default_rng(1)
    paired = tuple(replace(entry, partner=Glyph("p", rng.random((2, 3)) < 0.5)) for entry in stored.entries)
    document = replace(stored, entries=paired, layers_swapped=True)
    lab = Lab().with_settings(ExperimentSettings("noise", ("bam",), {"trials": 4}))
    assert_replays(run_plan(lab.plan("noise", document)))


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_seed_fixes_the_numbers_and_other_networks_do_not_change_them(name):
    alone = hg.experiment(name, GLYPHS, "hebb", 1, **QUICK[name])
    together = hg.experiment(name, GLYPHS, ["storkey", "hebb"], 1, **QUICK[name])
    assert alone.rows == [row for row in together.rows if row["network"] == "hebb"]
    other = hg.experiment(name, GLYPHS, "hebb", 2, **QUICK[name])
    assert {t.seed for p in alone.points.values() for t in p.examples}.isdisjoint(
        t.seed for p in other.points.values() for t in p.examples
    )


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_points_arrive_early_and_a_run_can_be_cancelled(name):
    plan, points = hg.experiment(name, GLYPHS, **QUICK[name]).plan, []

    def progress(share):
        if share > 0.7:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_plan(plan, progress, points.extend)
    assert any(figure.points for figure in Result(plan, points).figures())
    assert not any(figure.points for figure in Result(plan).figures())


@pytest.mark.parametrize(
    ("name", "patterns", "options", "words"),
    [
        ("nois", None, {}, "no experiment nois"),
        ("noise", None, {"network": []}, "at least one network"),
        ("noise", None, {"levels": [10, 20]}, "from 0 to 1"),
        ("noise", None, {"trails": 5}, "no option trails"),
        ("noise", None, {"trials": 100_000}, "Use fewer trials"),
        ("noise", None, {"seed": 2**40}, "seed must be"),
        ("noise", GLYPHS, {"neurons": 50}, "neurons has no effect"),
        ("noise", [1, 0, 1], {}, "must have the shape"),
        ("capacity", None, {"neurons": 10**6}, "from 4 to 10000"),
        (
            "capacity",
            None,
            {"neurons": 10_000, "max_load": 0.2, "trials": 99, "network": "hebb"},
            "Use fewer trials",
        ),
        ("capacity", None, {"neurons": 2000, "network": "perceptron"}, "“Perceptron” takes at most 300"),
        ("capacity", None, {"neurons": 4}, "at least two patterns"),
        ("temperature", None, {"network": "hamming"}, "“Hamming” has no"),
        ("temperature", None, {"start": "mixture", "count": 2}, "at least three"),
        ("damage", None, {"neurons": 5000}, "at most 4096 neurons"),
        ("confusion", None, {"count": 300}, "at most 200"),
    ],
)
def test_what_cannot_run_is_refused_before_the_first_trial(name, patterns, options, words):
    with pytest.raises(hg.InputError, match=words):
        hg.experiment(name, patterns, progress=lambda share: pytest.fail("it started"), **options)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_frozen_figure_is_saved_as_json_and_reads_back(name):
    file = FileFormat("figure", Figure, "", ())
    for figure in hg.experiment(name, GLYPHS, **QUICK[name]).figures():
        again, unknown = file.from_fields(json.loads(file.encode(figure.frozen())))
        assert again == figure.frozen() and again.table == figure.table and not unknown


def test_a_blank_state_is_no_mixture():
    run = hg.train(np.eye(12, dtype=int)[:5], "hebb").recall(np.eye(12, dtype=int)[0])
    assert not run.state.any() and run.verdict.kind == "spurious"
