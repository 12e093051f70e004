import math

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.task import Cue, Entry
from hopfield_gui.core.kinds import COLOUR, GREY, INK, KINDS, SOUND, kind_of, picture_of
from hopfield_gui.core.kinds.base import TooManyNeurons
from hopfield_gui.core.noise import Part

RNG = np.random.default_rng(0)
VALUES = {
    INK: RNG.integers(2, size=(3, 6, 8), dtype=np.uint8),
    GREY: RNG.integers(256, size=(3, 6, 8), dtype=np.uint8),
    COLOUR: RNG.integers(256, size=(3, 6, 8, 3), dtype=np.uint8),
    SOUND: RNG.uniform(-1, 1, (3, 400)) ** 3,
}
each_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))


def gray(level, bits):
    return [digit == "1" for digit in f"{level ^ level >> 1:0{bits}b}"]


def test_the_codes_against_a_loop():
    picture, clip = VALUES[COLOUR][0], VALUES[SOUND][0]
    assert COLOUR.encode(picture).ravel().tolist() == [
        b for v in picture.flat for b in gray(round(v / 17), 4)
    ]
    levels = [round(128 + math.copysign(127, x) * math.log(1 + 255 * abs(x), 256)) for x in clip]
    assert SOUND.encode(clip).ravel().tolist() == [bit for level in levels for bit in gray(level, 8)]


@each_kind
def test_values_come_back_to_within_half_a_level_and_then_exactly(kind):
    patterns = hg.Glyphs(VALUES[kind], kind=kind.name)
    assert patterns.kind is kind_of(patterns.pixels[0]) is kind and patterns.pixels.dtype == bool
    assert patterns.values.shape == VALUES[kind].shape and patterns.values.dtype == VALUES[kind].dtype
    allowed = 0.023 * np.abs(VALUES[kind]) + 1e-4 if kind is SOUND else 8
    assert (np.abs(patterns.values - VALUES[kind].astype(float)) <= allowed).all()
    assert hg.Glyphs(patterns.values, kind=kind.name) == hg.Glyphs(patterns.pixels) == patterns


@each_kind
def test_any_state_can_be_drawn(kind):
    state = RNG.random(kind.encode(VALUES[kind][0]).shape) < 0.5
    picture = picture_of(state, ink=(1, 2, 3), paper=(9, 9, 9))
    assert picture.dtype == np.uint8 and picture.shape == (*((128, 256) if kind is SOUND else (6, 8)), 3)
    if kind in (INK, SOUND):
        assert set(map(tuple, picture.reshape(-1, 3).tolist())) == {(1, 2, 3), (9, 9, 9)}
    else:
        assert np.array_equal(picture[..., 1], kind.decode(state).reshape(6, 8, -1)[..., int(kind is COLOUR)])


def test_a_pixel_explains_its_neurons():
    picture = np.zeros((2, 3, 3), np.uint8)
    picture[1, 2] = 255, 34, 0
    state = COLOUR.encode(picture)
    neurons = COLOUR.neurons_at(state, (1, 2))
    assert [n.on for n in neurons] == gray(15, 4) + gray(2, 4) + gray(0, 4)
    assert neurons[6][1:] == ("Green", 3, True, 34)
    assert all(state.flat[n.number] == n.on and COLOUR.cell_of(n.number, (2, 3)) == (1, 2) for n in neurons)


def test_each_damage_does_what_it_says():
    picture, clip = hg.builtin_glyphs("photos").pixels[0], hg.builtin_glyphs("clips").pixels[0]
    assert (Cue(picture, noise=0.3).damaged(1) != picture).sum() == round(0.3 * picture.size)
    less, more = ((Cue(picture, static=s).damaged(1) != picture).any(axis=2) for s in (0.4, 0.8))
    assert more.mean() == pytest.approx(0.8, abs=0.002) and (more >= less).all()
    darker = COLOUR.decode(Cue(picture, darker=0.3).damaged(1))
    assert np.abs(darker - 0.7 * COLOUR.decode(picture)).max() <= 9
    hiss = SOUND.decode(Cue(clip, hiss=1).damaged(1)) - SOUND.decode(clip)
    assert hiss.std() == pytest.approx(SOUND.decode(clip).std(), rel=0.05)
    assert not SOUND.decode(Cue(clip, hidden=Part.RIGHT).damaged(1))[4000:].any()
    covered = Cue(picture, hidden=Part.TOP, covered=True).damaged(1) != picture
    assert covered[:32].mean() == pytest.approx(0.5, abs=0.02) and not covered[32:].any()


@pytest.mark.parametrize("kind", [GREY, COLOUR, SOUND], ids=str)
def test_noise_on_values_flips_their_neurons(kind):
    state = kind.encode(VALUES[kind][0])
    assert np.array_equal(hg.add_noise(kind.decode(state), 0.3, 2), kind.decode(hg.add_noise(state, 0.3, 2)))


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: Entry("a", VALUES[GREY][0]), "read it as the kind"),
        (lambda: Cue(VALUES[COLOUR][0]), "read it as the kind"),
        (lambda: hg.train(VALUES[GREY]), "read it as the kind"),
        (lambda: Cue(np.zeros((4, 4, 5), bool)), "Code it first"),
        (lambda: hg.Glyphs(VALUES[GREY] / 255, kind="grey"), "levels from 0 to 255"),
        (lambda: hg.Glyphs(VALUES[GREY], kind="colour"), r"\(height, width, 3\)"),
        (lambda: hg.Glyphs(VALUES[GREY][0], kind="sound"), "floats from -1 to 1"),
        (lambda: hg.Glyphs(VALUES[GREY], kind="color"), "use ink, grey, colour, sound"),
        (lambda: Cue(np.zeros((4, 4), bool), hiss=1), "no option hiss"),
        (lambda: hg.by_hand(hg.builtin_glyphs("photos")), "need glyphs in ink"),
        (lambda: hg.read_text(VALUES[GREY][0], alphabet=hg.builtin_glyphs("photos")), "need glyphs in ink"),
        (lambda: hg.Recognizer(hg.builtin_glyphs("clips"), range(8)), "need glyphs in ink"),
    ],
)
def test_nothing_is_cast_in_silence(make, advice):
    with pytest.raises(hg.InputError, match=advice):
        make()


@each_kind
def test_a_cue_of_another_kind_is_refused(kind):
    net = hg.train(hg.Glyphs(VALUES[kind], kind=kind.name))
    for other in set(KINDS.values()) - {kind}:
        for cue in (VALUES[other][0], other.encode(VALUES[other][0])):
            with pytest.raises(hg.InputError):
                net.recall(cue)


@pytest.mark.parametrize(
    ("kind", "count", "grid"),
    [(COLOUR, 1, (200, 200)), (COLOUR, 1000, (64, 96)), (GREY, 2, (9000, 9)), (SOUND, 100, (1, 31_000))],
)
def test_a_size_past_the_limit_is_refused_with_one_that_fits(kind, count, grid):
    with pytest.raises(TooManyNeurons, match="would fit") as refusal:
        kind.check_grid(count, grid)
    height, width = refusal.value.fits
    kind.check_grid(count, (height, width))
    assert height * width * kind.depth > 0.85 * min(250_000, 20_000_000 / count)
