"""The general sweep: every measure against a naive count, known results, and what it refuses."""

import csv
import io

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.study import run_document
from hopfield_gui.experiments import theory
from hopfield_gui.experiments.measures import MEASURES
from hopfield_gui.experiments.overlay import counterpart, differences, joined_rows, overlaid
from hopfield_gui.experiments.typed_values import numbers_text, parse_levels, parse_numbers

GLYPHS = hg.Glyphs(np.random.default_rng(5).random((6, 5, 8)) < 0.5, "ABCDEF")


def naive_overlap(state, own):
    return np.mean([1 if a == b else -1 for a, b in zip(state.flat, own.flat, strict=True)])


def naive_ink_overlap(state, own):
    return state[own].mean() - state[~own].mean()


def naive_readings(task):
    """From the Recall page's own run, state by state."""
    run = run_document(task)
    trace, own = run.trace, task.cue.origin
    stored = trace.memory.patterns.reshape(-1, *own.shape)
    step = {"update": "sync", "max_sweeps": 1, "temperature": 0}
    flips = np.array([(trace.memory.recall(each, **step).state != each).sum() for each in stored])
    recalled, kind = trace.ends_in(run.source), trace.verdict.kind
    return {
        "recalled": recalled,
        "recalled_count": recalled * len(stored),
        "stable": (flips == 0).mean(),
        "stable_count": (flips == 0).sum(),
        "all_stable": not flips.any(),
        "one_step_error": flips.sum() / stored.size,
        "pixel_error": (trace.state != own).mean(),
        "overlap": naive_overlap(trace.state, own),
        "ink_overlap": naive_ink_overlap(trace.state, own),
        "mean_overlap": np.mean([naive_overlap(trace.state_at(k + 1), own) for k in range(trace.steps)]),
        "sweeps": len(trace.sweep_ends),
        "energy": trace.energies[-1],
        "other_glyph": kind == "recalled" and not recalled,
        "negative": (trace.state != own).all(),
        "mixture": kind == "mixture",
        "spurious": kind == "spurious",
        "unsettled": trace.failure is not None,
    }


@pytest.mark.parametrize(
    ("patterns", "settings"),
    [
        (None, {"neurons": 30}),
        (None, {"neurons": 30, "update": "sync", "generator": "exact", "ink_share": 0.4}),
        (None, {"neurons": 30, "temperature": 0.5, "schedule": "fixed", "hot_sweeps": 3, "likeness": 0.1}),
        (GLYPHS, {"pick": "random", "network": "storkey", "hidden": "top"}),
        (GLYPHS, {"cut": 0.3}),
        (GLYPHS, {"random_memories": 3, "order": "replacement"}),
    ],
)
def test_every_measure_is_the_mean_of_its_trials_as_they_replay(patterns, settings):
    result = hg.sweep(list(MEASURES), {"count": [3, 5], "noise": [0.1, 0.45]}, patterns, trials=8, **settings)
    for case in result.plan.cases.values():
        readings = [naive_readings(trial.task(result.plan)) for trial in case.trials()]
        for name in MEASURES:
            expected = np.mean([each[name] for each in readings])
            assert result.at(case.series, name, case.x).value == pytest.approx(expected), name


def test_the_one_step_error_follows_the_theory_of_its_own_diagonal():
    vary = {"count": [24, 70, 120], "diagonal": ["zero", "keep"]}
    result = hg.sweep("one_step_error", vary, neurons=120, ties="on", trials=200)
    known = [0.0114, 0.0948, 0.1586, 0.0031, 0.0184, 0.0224]
    assert [row["value"] for row in result.rows] == pytest.approx(known, rel=0.08)
    assert [row["theory"] for row in result.rows] == pytest.approx(known, rel=0.2)
    first = next(csv.DictReader(io.StringIO(result.csv())))
    stated = {"count": "24", "neurons": "120", "diagonal": "zero", "ties": "on", "coding": "bipolar"}
    assert first.items() >= {**stated, "trials": "200", "seed": "0"}.items()
    assert len(result.figures()[0].theory) == 2


@pytest.mark.parametrize(
    "settings",
    [
        {"network": "projection"},
        {"ink_share": 0.2},
        {"likeness": 0.2},
        {"coding": "binary"},
        {"thresholds": 3},
        {"cut": 0.5},
        {"generator": "orthogonal"},
        {"patterns": GLYPHS},
    ],
)
def test_no_theory_is_given_where_it_does_not_apply(settings):
    result = hg.sweep(["one_step_error", "recalled"], {"load": [0.05, 0.1]}, trials=1, **settings)
    assert "theory" not in result.rows[0]
    assert not any(figure.theory or figure.marks for figure in result.figures())


def test_the_phase_line_is_that_of_amit_gutfreund_and_sompolinsky():
    loads, temperatures = np.transpose(theory.phase_line())
    known = {0.8: 0.01, 0.72: 0.02, 0.54: 0.05, 0.4: 0.08, 0.315: 0.1, 0.21: 0.12, 0.15: 0.13, 0.04: 0.138}
    assert np.interp(list(known), temperatures, loads) == pytest.approx(list(known.values()), abs=0.0015)
    quick = {"neurons": 50, "points": 2, "trials": 1, "hot_sweeps": 1}
    assert hg.experiment("phase", **quick).figures()[0].theory
    assert not hg.experiment("phase", schedule="annealing", **quick).figures()[0].theory


def test_each_trial_has_fresh_patterns_and_keeps_them_along_the_curve():
    def sets(**settings):
        plan = hg.sweep("stable", {"count": [2, 3]}, trials=4, **settings).plan
        return [[t.task(plan).glyphs().pixels.tobytes() for t in case.trials()] for case in plan.curve(0)]

    two, three = sets()
    assert len(set(two)) == 4 and all(map(bytes.startswith, three, two))
    assert len(set(sets(fresh=False)[0])) == 1
    assert not any(map(bytes.startswith, *reversed(sets(independent=True))))


def test_stored_glyphs_are_taken_in_order_or_at_random():
    def labels(**settings):
        plan = hg.sweep("stable", {"count": [2]}, GLYPHS, trials=9, **settings).plan
        return {"".join(trial.task(plan).glyphs().labels) for trial in plan.first.trials()}

    assert labels() == {"AB"} and len(labels(pick="random")) > 3


def test_sets_are_compared_and_a_small_one_ends_early():
    sets = {"few": GLYPHS.pixels[:2], "all": GLYPHS, "any": None}
    rows = hg.sweep("stable_count", {"count": "1 to 3", "patterns": sets}, neurons=400, trials=2).rows
    found = [(row["patterns"], row["neurons"], row["value"]) for row in rows if row["count"] > 1]
    assert found == [("few", 40, 2), ("all", 40, 2), ("all", 40, 3), ("random", 400, 2), ("random", 400, 3)]


def test_results_by_glyph_are_of_that_glyph():
    result = hg.sweep("one_step_error", {"network": ["hebb"]}, GLYPHS, by_glyph=True, trials=1, thresholds=20)
    wrong = hg.train(GLYPHS, "hebb", thresholds=20).unstable(GLYPHS.pixels.reshape(6, -1)).mean(axis=1)
    assert [row["value"] for row in result.rows] == pytest.approx([wrong.mean(), *wrong]) and len(
        set(wrong)
    ) > 1


def test_the_three_kinds_of_crossing():
    counts, sizes = np.arange(1, 21), [30, 60]
    results = {
        way: hg.sweep("all_stable", {"count": counts, "neurons": sizes}, crossing=way, limit=0.5, trials=20)
        for way in ("between", "last", "each")
    }
    for series in range(2):
        found = {way: result.at(series, "crossing").value for way, result in results.items()}
        plan = results["last"].plan
        shares = [results["last"].at(series, "all_stable", count).value for count in counts.tolist()]
        last = next(k for k, share in enumerate(shares) if share < 0.5)
        assert found["last"] == last and np.interp(found["between"], counts, shares) == pytest.approx(0.5)
        held = [
            [run_document(trial.task(plan)).trained.flipping.any() for trial in case.trials()]
            for case in plan.curve(series)
        ]
        assert found["each"] == pytest.approx(np.argmax(held, axis=0).mean())
    figure = results["between"].figures()[0]
    assert figure.xs == (30, 60) and "4 ln N" in figure.theory[0].title


def test_a_rising_curve_crosses_too_and_one_that_stays_clear_does_not():
    result = hg.sweep("one_step_error", {"load": "0.1 to 0.3 by 0.05", "limit": [0.01, 0.5]}, neurons=200)
    assert result.at(0, "crossing").value == pytest.approx(0.185, abs=0.01)
    assert result.at(1, "crossing").value is None


def test_an_option_is_varied_only_for_the_networks_that_have_it():
    vary = {"noise": [0], "network": ["hebb", "storkey"], "diagonal": ["zero", "keep"]}
    columns = hg.sweep("recalled", vary, trials=1).figures()[0].columns
    assert [(each.title, each.colour, each.dashed) for each in columns] == [
        ("Hebb, zero diagonal", 0, False),
        ("Hebb, diagonal kept", 0, True),
        ("Storkey", 1, False),
    ]


def test_weights_of_ones_own_are_swept_and_stay_out_of_the_csv():
    weights = np.random.default_rng(0).normal(size=(80, 80)) * (1 - np.eye(80))
    settings = {"network": "own", "weights": weights, "neurons": 80, "start": "random"}
    result = hg.sweep("unsettled", {"symmetric": ["off", "on"]}, trials=10, max_sweeps=30, **settings)
    assert result.rows[0]["value"] > result.rows[1]["value"] and len(result.csv()) < 900


def test_pictures_are_swept_over_their_own_damage():
    photos = hg.Glyphs(np.random.default_rng(0).integers(256, size=(3, 6, 6), dtype=np.uint8), kind="grey")
    result = hg.sweep("recalled", {"static": [0, 1]}, photos, ["projection", "continuous"], trials=12)
    assert [row["value"] == 1 for row in result.rows] == [True, False] * 2


def test_runs_are_laid_together_by_their_x_values():
    first = hg.sweep("stable", {"count": [10, 30]}, trials=3)
    second = hg.sweep("recalled", {"count": [20, 30]}, trials=3, diagonal="keep")
    own, other = first.figures()[0], counterpart(first.figures()[0], second.figures())
    names = differences([first.plan, second.plan])
    both = overlaid([own, other], names)
    assert names[0] == "zero diagonal" and names[1] == "diagonal kept" and both.xs == (10, 20, 30)
    assert both.points[1, 1] is second.at(0, "recalled", 20) and (1, 0) not in both.points
    assert [row["run"] for row in joined_rows([first, second], "ab")] == [*"aabb"]
    assert counterpart(own, hg.sweep("stable", {"neurons": [30]}, trials=1).figures()) is None


@pytest.mark.parametrize(
    ("measure", "vary", "settings", "words"),
    [
        ("magic", {"count": [1]}, {}, "no measure magic"),
        ("stable", {}, {}, "Choose a setting"),
        ("stable", {"cuont": [1]}, {}, "no option cuont"),
        ("stable", {"count": []}, {}, "from 1 to 1000 values"),
        ("stable", {"count": [1.5]}, {}, "whole number"),
        ("stable", {"count": "1 to 5 by 0"}, {}, "never reaches"),
        ("stable", {"count": "1 to 1e9"}, {}, "from 1 to 1000 values"),
        ("stable", {"count": "1 to 900", "neurons": "10 to 100"}, {}, "Give fewer values"),
        ("stable", {"count": [7]}, {"patterns": GLYPHS}, "has only 6"),
        ("stable", {"neurons": [50]}, {"patterns": GLYPHS}, "no effect"),
        ("stable", {"count": [2]}, {"patterns": GLYPHS, "neurons": 9}, "no effect"),
        ("recalled", {"cooling": [0.5]}, {}, "no effect"),
        ("recalled", {"noise": [20]}, {}, "from 0 to 1"),
        ("recalled", {"hiss": [0.5]}, {"patterns": GLYPHS}, "no option hiss"),
        ("recalled", {"cut": [0.5]}, {"network": ["hebb", "bam"]}, "has no option"),
        ("recalled", {"network": ["hebb"]}, {"limit": 0.5}, "numbers on its x axis"),
        ("recalled", {"patterns": ["mine"]}, {}, "no set of patterns"),
        ("recalled", {"count": [2]}, {"network": []}, "at least one network"),
        ("recalled", {"count": [2]}, {"seed": -1}, "seed must be"),
    ],
)
def test_what_cannot_run_is_refused_before_the_first_trial(measure, vary, settings, words):
    with pytest.raises(hg.InputError, match=words):
        hg.sweep(measure, vary, progress=lambda share: pytest.fail("it started"), **settings)


@pytest.mark.parametrize(
    "text", ["10, 20, 35", "10,20,35", "10% 20% 35%", "0.1 0.2 0.35", "0,1; 0,2; 0,35", " 10,20, 35%, "]
)
def test_levels_as_people_type_them(text):
    assert parse_levels(text) == pytest.approx((0.1, 0.2, 0.35))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("10 to 40 by 10", (10, 20, 30, 40)),
        ("5, 10% to 30% by 10%, 35", (5, 10, 20, 30, 35)),
        ("от 0,5 до 1,25 с шагом 0,25", (0.5, 0.75, 1, 1.25)),
        ("od 1 do 5 co 2", (1, 3, 5)),
        ("25 to 200 times 2", (25, 50, 100, 200)),
        ("3 to 1 by 1", (3, 2, 1)),
        ("−1 to 1 by 1", (-1, 0, 1)),
        ("-2 -1", (-2, -1)),
        ("1,25; 2,5", (1.25, 2.5)),
        ("0,5", (0.5,)),
        ("10,20", (10, 20)),
    ],
)
def test_numbers_as_people_type_them_and_as_they_are_shown(text, numbers):
    assert parse_numbers(text, lone_comma=True) == numbers
    for each in (numbers, (*numbers, *range(300, 310))):
        assert parse_numbers(numbers_text(each), lone_comma=True) == each


def test_a_short_range_between_whole_numbers_goes_in_ones():
    assert parse_numbers("0 to 6") == (0, 1, 2, 3, 4, 5, 6)
    assert [parse_numbers(text)[1] for text in ("0 to 1", "0 to 100", "0.5 to 5.5")] == [0.1, 10, 1]


def test_figures_by_glyph_name_their_measure():
    result = hg.sweep("sweeps", {"noise": [0.1, 0.2]}, count=2, by_glyph=True, trials=2)
    assert "Sweeps to settle · By glyph: Hebb" in [figure.title for figure in result.figures()]


@pytest.mark.parametrize("way", ["last", "each"])
def test_a_crossing_at_the_end_of_the_range_is_called_a_lower_bound(way):
    def notes(counts):
        result = hg.sweep("all_stable", {"count": counts}, neurons=100, crossing=way, limit=0.5, trials=10)
        return " ".join(figure.note for figure in result.figures())

    assert "lower bound" in notes([1, 2, 3])
    assert "lower bound" not in notes([1, 2, 3, 40])
