"""What holds for every network in the catalogue."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.parameters import Choice
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.networks.catalogue import NETWORKS, TooLarge
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import alike_pixels, random_pixels

PATTERNS = random_pixels(3, 8, 10)
CUE = hg.add_noise(PATTERNS[1], 0.1)
AWKWARD = {
    "one pixel": [[1]],
    "blank": np.zeros((1, 6)),
    "full": np.ones((2, 6)),
    "duplicates": [[1, 0, 1, 1]] * 3,
    "negatives": [[1, 0, 1, 0], [0, 1, 0, 1]],
    "overloaded": random_pixels(60, 4),
}


@pytest.fixture(params=NETWORKS)
def name(request):
    return request.param


@pytest.fixture
def memory(name):
    return hg.train(PATTERNS, name)


def assert_honest(trace):
    memory, verdict, state = trace.memory, trace.verdict, trace.state.ravel()
    if verdict.kind in ("recalled", "negative"):
        assert np.array_equal(state, memory.patterns[verdict.index] ^ (verdict.kind == "negative"))
    else:
        assert verdict.index is None
    if verdict.kind in ("mixture", "spurious", "negative"):
        assert not (memory.patterns == state).all(axis=1).any()
    if trace.failure is None:
        assert not memory.unstable(state[None]).any()


@pytest.mark.parametrize("name", sorted(NETWORKS.keys() - {"hebb-binary", "anti-hebb"}))
def test_a_few_unlike_patterns_are_restored(memory):
    trace = memory.recall(CUE)
    assert (trace.verdict.kind, trace.verdict.index) == ("recalled", 1)


def test_the_trace_leads_from_the_cue_to_the_state(memory):
    trace = memory.recall(CUE)
    assert trace.state.dtype == bool
    assert np.array_equal(trace.state_at(0), CUE)
    assert np.array_equal(trace.state_at(trace.steps), trace.state)
    assert trace.flips_until(trace.steps) == len(trace.flip_neurons)
    assert (np.diff(trace.flip_steps) >= 0).all()
    if trace.energies is not None:
        assert len(trace.energies) == trace.steps + 1
        assert trace.energies[-1] == pytest.approx(memory.energy(trace.state.reshape(1, -1))[0])


def test_every_form_of_the_patterns_gives_the_same_network(name, memory):
    spins = np.where(PATTERNS, 1, -1)
    forms = [PATTERNS.astype(kind) for kind in (np.uint8, np.int64, np.float16)]
    forms += [spins.astype(kind) for kind in (np.int8, np.float32, np.longdouble)]
    forms += [spins.tolist(), list(PATTERNS), PATTERNS.reshape(3, -1), np.asfortranarray(spins)]
    for form in [*forms, hg.Glyphs(PATTERNS)]:
        assert np.array_equal(hg.train(form, name).weights, memory.weights)


def test_the_state_has_the_shape_of_the_cue(name, memory):
    expected = memory.recall(CUE).state
    assert np.array_equal(memory.recall(CUE.ravel().tolist()).state, expected.ravel())
    assert np.array_equal(memory.recall(np.asfortranarray(np.where(CUE, 1, -1))).state, expected)
    assert np.array_equal(hg.train(PATTERNS.reshape(3, -1), name).recall(CUE).state, expected)


@pytest.mark.parametrize("kind", [bool, float])
def test_inputs_are_neither_changed_nor_kept(name, kind):
    patterns, cues = PATTERNS.astype(kind), np.array([CUE] * 40, kind)
    memory = hg.train(patterns, name)
    trace = memory.recall(cues[0])
    memory.recall_many(cues)
    assert np.array_equal(patterns, PATTERNS)
    assert (cues == CUE).all()
    patterns[:] = cues[:] = 0
    assert np.array_equal(trace.cue, CUE)
    assert np.array_equal(memory.recall(CUE).state, trace.state)
    assert not memory.weights.flags.writeable


@pytest.mark.parametrize("count", [0, 3, 40])
def test_many_cues_end_as_each_would_alone(memory, count):
    cues = np.asfortranarray(random_pixels(count, 8, 10, seed=3))
    states = memory.recall_many(cues, seed=4)
    assert (states.shape, states.dtype) == (cues.shape, bool)
    for cue, state, seed in zip(cues, states, trial_seeds(4, count), strict=True):
        assert np.array_equal(memory.recall(cue, seed=seed).state, state)


def test_every_choice_of_every_option_gives_an_honest_verdict(name):
    patterns = alike_pixels(5, 20)
    choices = [parameter for parameter in NETWORKS[name].parameters if isinstance(parameter, Choice)]
    for seed, (option, value) in enumerate((p.name, value) for p in choices for value in p.choices):
        setup = Setup(name, {option: value})
        assert_honest(setup.recall(setup.train(patterns), random_pixels(20, seed=seed), seed))


@pytest.mark.parametrize("stored", AWKWARD)
def test_awkward_glyphs_give_finite_weights_and_honest_verdicts(name, stored):
    memory = hg.train(AWKWARD[stored], name)
    assert np.isfinite(memory.weights).all()
    for cue in (memory.patterns[0], *random_pixels(4, memory.size)):
        trace = memory.recall(cue)
        assert_honest(trace)
        assert trace.energies is None or np.isfinite(trace.energies).all()


@pytest.mark.parametrize("name", sorted(NETWORKS.keys() - {"anti-hebb", "hamming", "statistical"}))
@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize("order", ["random", "sequential", "strongest"])
def test_energy_never_rises_with_symmetric_weights_and_no_temperature(name, coding, order):
    for seed, ties in enumerate(["keep", "on", "off"] * 2):
        memory = hg.train(alike_pixels(8, 31, seed), name, coding, "keep" if seed < 3 else "zero", ties)
        trace = memory.recall(random_pixels(31, seed=50 + seed), order=order, seed=seed)
        assert np.diff(trace.energies).max() < 1e-9
        assert trace.failure is None


def test_energy_can_rise_with_asymmetric_weights():
    memory = hg.train(random_pixels(8, 31), "anti-hebb")
    assert max(np.diff(memory.recall(cue).energies).max() for cue in random_pixels(10, 31, seed=1)) > 0


@pytest.mark.parametrize("name", sorted(NETWORKS.keys() - {"hamming", "statistical", "bam", "continuous"}))
@pytest.mark.parametrize("coding", ["bipolar", "binary"])
def test_a_worked_step_agrees_with_the_trace(name, coding):
    memory = hg.train(alike_pixels(4, 15), name, coding)
    trace = memory.recall(random_pixels(15, seed=7))
    for step, neuron in enumerate(trace.visited[:30]):
        work = memory.work(trace, step, neuron)
        assert (work.before, work.after) == (trace.state_at(step)[neuron], trace.state_at(step + 1)[neuron])
        assert work.tied or work.after == (work.total > work.threshold)
        if work.before != work.after and name != "anti-hebb":
            assert work.flip_energy == pytest.approx(trace.energies[step + 1] - trace.energies[step])


def test_a_block_is_part_of_the_matrix(memory):
    rows, columns = np.array([2, 0]), np.array([0, 5, 2])
    assert memory.weights_shape == memory.weights.shape
    np.testing.assert_allclose(memory.weight_block(rows, columns), memory.weights[np.ix_(rows, columns)])


@pytest.mark.parametrize("name", ["storkey", "perceptron", "mpf", "bam", "projection"])
def test_slow_training_reports_progress_and_can_be_cancelled(name):
    def cancel(share):
        raise Cancelled

    shares = []
    hg.train(alike_pixels(30, 64), name, progress=shares.append)
    assert len(shares) >= (2 if name == "projection" else 20)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1
    with pytest.raises(Cancelled):
        hg.train(alike_pixels(30, 64), name, progress=cancel)


@pytest.mark.parametrize("name", ["projection", "storkey", "perceptron", "mpf", "bam"])
def test_too_many_glyphs_are_refused_before_training_with_an_offer(name):
    count = NETWORKS[name].most_glyphs(2500) + 1
    with pytest.raises(TooLarge, match=f"at most {count - 1} glyphs") as error:
        hg.train(np.zeros((count, 2500), bool), name, progress=pytest.fail)
    assert NETWORKS[error.value.offer].fits(count, 2500)
