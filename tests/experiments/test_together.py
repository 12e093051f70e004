"""Trials that run together must end, each of them, just as they do one at a time."""

import random

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.progress import ignore_progress
from hopfield_gui.core.seeds import MAX_SEED, Stream, random_stream, trial_seeds
from hopfield_gui.experiments.measures import Needs
from hopfield_gui.experiments.runner import TrialRunner
from hopfield_gui.experiments.together import KNOWN_OPTIONS, FastRunner
from hopfield_gui.networks.catalogue import NETWORKS
from hopfield_gui.networks.fast.generators import generators

NEEDS = Needs.STABILITY | Needs.RECALL | Needs.EVERY_STEP
CHOICES = {
    **{p.name: list(p.choices) for p in NETWORKS["hebb"].parameters if hasattr(p, "choices")},
    "thresholds": [0, 0, 1, -0.25],
    "max_sweeps": [1, 2, 40],
    "temperature": [0, 0, 0.6],
    "cooling": [0.5],
    "hot_sweeps": [3],
}


@pytest.mark.parametrize("seed", range(60))
def test_any_known_options_give_the_same_trial_for_trial(seed):
    chance = random.Random(seed)
    choices = {**CHOICES, "order": ["random", "sequential", "replacement"]}
    options = {name: chance.choice(choices[name]) for name in sorted(KNOWN_OPTIONS)}
    size, count = chance.choice([(6, 9), (24, 4), (40, 7)])
    stored = np.random.default_rng(seed).random((count, size)) < 0.5
    patterns, settings = chance.choice(
        [
            (None, {"neurons": size, "count": count}),
            (stored, {"count": count - 1, "pick": "random"}),
            (stored, {}),
        ]
    )
    network = (
        "hebb"
        if settings or options["temperature"] or options["order"] == "replacement"
        else chance.choice(["projection", "anti-hebb", "oja"])
    )
    options = {name: value for name, value in options.items() if name in NETWORKS[network].defaults}
    vary = chance.choice([{"noise": [0.1, 0.5, 0]}, {"start": ["random", "mixture"]}])
    plan = hg.sweep("recalled", vary, patterns, network, seed, trials=24, **settings, **options).plan
    plain = TrialRunner(plan, ignore_progress)
    fast = FastRunner(plain)  # which takes what it drew for one point along to the next
    for case in plan.cases.values():
        ours, theirs = (runner.outcomes(case, case.trials(), NEEDS) for runner in (fast, plain))
        for part in ("patterns", "flips", "states", "settled", "sweeps", "ink_shares"):
            assert np.array_equal(getattr(ours, part), getattr(theirs, part)), part


@pytest.mark.parametrize("options", [{"cut": 0.1}, {"table": [1, 0, 0, 1]}, {"order": "strongest"}])
def test_any_other_option_leaves_the_trials_to_run_one_at_a_time(options):
    plan = hg.sweep("recalled", {"noise": [0.1]}, neurons=20, trials=30, **options).plan
    assert (
        FastRunner(TrialRunner(plan, ignore_progress)).outcomes(plan.first, plan.first.trials(), NEEDS)
        is None
    )


@pytest.mark.parametrize("stream", [None, Stream.NOISE, Stream.PATTERNS])
def test_generators_made_together_are_numpys_own(stream):
    seeds = [0, 1, MAX_SEED, *trial_seeds(0, 20)]
    alone = [random_stream(seed, stream) if stream else np.random.default_rng(seed) for seed in seeds]
    assert [rng.bit_generator.state for rng in generators(seeds, stream)] == [
        r.bit_generator.state for r in alone
    ]
