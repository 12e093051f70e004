from functools import reduce

import numpy as np
import pytest

import hopfield_gui as hg
from assets.tools.handwriting_pen import write
from assets.tools.handwriting_shapes import ALPHABETS, DIGITS
from assets.tools.make_handwriting import STORED_PER_SHAPE, sharpened, typical, writings
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.formats.fonts import render_characters
from hopfield_gui.ocr.handwriting.builtin import HANDWRITING_SETS, handwriting
from hopfield_gui.ocr.handwriting.mosaic import MAX_EXAMPLES, MIDDLE
from tests.ocr.handwriting.scrawls import scrawl


def written(shape, seed=0, pen=0.08):
    return write(shape, np.random.default_rng(seed), pen, shake=0.6)


@pytest.fixture
def digits():
    return hg.Recognizer.builtin("digits")


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_builtin_memories_read_a_typeface_that_they_never_saw(alphabet):
    glyphs = render_characters(HANDWRITING_SETS[alphabet].characters, (32, 32))
    read = [hg.Recognizer.builtin(alphabet).recognize(glyph).label for glyph in glyphs.pixels]
    assert np.mean(np.array(read) == glyphs.labels) >= 0.9


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_builtin_memories_are_what_their_script_makes(alphabet):
    stored = handwriting(alphabet)
    assert set(stored.labels) == set(HANDWRITING_SETS[alphabet].characters)
    count = STORED_PER_SHAPE["latin" if alphabet == "polish" else alphabet]  # The Polish A is the Latin one.
    remade = typical(ALPHABETS[alphabet][stored.labels[0]][0], count) > 0.5
    # Sharpening leaves the middle tile alone. Not bit for bit: rounding differs between machines.
    pairs = zip(remade.reshape(-1, *stored.shape), stored.pixels, strict=False)
    assert np.mean([made[MIDDLE] == kept[MIDDLE] for made, kept in pairs]) > 0.98


def test_sharpening_parts_like_characters_and_leaves_the_kept_patterns():
    plain, tailed = ALPHABETS["polish"]["A"][0], ALPHABETS["polish"]["Ą"][0]
    before = {shape: typical(shape, 2) > 0.5 for shape in (plain, tailed)}
    after = sharpened({"A": [plain], "Ą": [tailed]}, 2, {plain: before[plain]})

    def mistaken(patterns):
        def distance(written, stored):
            return (writings(written)[:, None] != patterns[stored]).sum(axis=2).min(axis=1)

        return sum((distance(a, a) >= distance(a, b)).sum() for a, b in ((plain, tailed), (tailed, plain)))

    assert mistaken(after) < mistaken(before)
    assert np.array_equal(after[plain], before[plain])


def test_all_the_built_in_memories_join_and_leave_room_to_teach():
    everything = reduce(hg.Recognizer.joined, map(hg.Recognizer.builtin, ALPHABETS))
    assert len(everything.patterns) < MAX_EXAMPLES - 1000
    for name, label in (("digits", "4"), ("latin", "R"), ("small", "h"), ("polish", "Ę"), ("cyrillic", "Ж")):
        assert everything.recognize(written(ALPHABETS[name][label][0])).label == label


def test_a_barred_z_is_z_in_latin_and_has_a_dot_in_polish():
    barred = written("00 90, 09, 99 | 15 85")
    assert [hg.Recognizer.builtin(name).recognize(barred).label for name in ("latin", "polish")] == ["Z", "Ż"]


def test_one_example_each_serves_for_another_size_place_and_pen():
    recognizer = hg.Recognizer([written(shapes[0]) for shapes in DIGITS.values()], range(10))
    for label, shapes in DIGITS.items():
        drawing = np.pad(written(shapes[0], seed=1, pen=0.03).repeat(3, 0).repeat(3, 1), ((200, 0), (0, 90)))
        assert recognizer.recognize(drawing).label == int(label)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [(np.arange(10, dtype=np.uint8), 7), (np.array(list(DIGITS)), "7"), ([(n,) for n in range(10)], (7,))],
)
def test_labels_come_back_as_they_were_given_in_plain_python(labels, expected):
    recognizer = hg.Recognizer([written(shapes[0]) for shapes in DIGITS.values()], labels)
    for memory in (recognizer, recognizer.joined(recognizer)):
        result = memory.recognize(written(DIGITS["7"][0], seed=1))
        assert result.label == expected
        assert {type(one.label) for one in (result, *result.runners_up)} == {type(expected)}


def test_the_answer_is_the_end_of_the_recall_that_is_handed_back(digits):
    result = digits.recognize(written(DIGITS["5"][0]))
    assert result.label == result.labels[result.trace.verdict.index] == "5"
    assert np.array_equal(result.trace.state.ravel(), result.memory.patterns[result.index])
    assert np.array_equal(result.memory.recall(result.cue).state, result.trace.state)
    assert not result.doubtful
    scores = [result.score, *(other.score for other in result.runners_up)]
    assert scores == sorted(scores, reverse=True)
    assert len({"5", *(other.label for other in result.runners_up)}) == 5


def test_twin_characters_are_doubtful():
    ring = hg.Recognizer([written(DIGITS["0"][0]), written(DIGITS["0"][0], pen=0.1)], ["0", "O"])
    assert ring.recognize(written(DIGITS["0"][0], seed=2)).doubtful


def test_joined_memories_read_both_alphabets(digits):
    both = digits.joined(hg.Recognizer.builtin("latin"))
    assert [both.recognize(written(shape)).label for shape in (DIGITS["3"][0], "00 99 | 90 09")] == ["3", "X"]


def test_teaching_corrects_and_can_be_corrected(digits):
    drawing = written(DIGITS["7"][0])
    once = digits.taught(drawing, "T")
    twice = once.taught(drawing, "Г")
    assert [r.recognize(drawing).label for r in (digits, once, twice)] == ["7", "T", "Г"]
    assert len(twice.patterns) == len(once.patterns)


@pytest.mark.parametrize("kind", ["tangle", "zigzag", "spiral", "static"])
@pytest.mark.parametrize("side", [64, 300])
def test_a_scrawl_is_not_recognised_until_it_is_taught(digits, kind, side):
    drawing = scrawl(kind, np.random.default_rng(0), side)
    assert digits.recognize(drawing).label is None
    assert digits.taught(drawing, "@").recognize(drawing).label == "@"


@pytest.mark.parametrize("drawing", [np.zeros((9, 9)), np.ones((30, 30)), [[1]], np.ones((2, 40))])
def test_a_blank_a_blot_a_dot_and_a_dash_are_not_recognised(digits, drawing):
    result = digits.recognize(drawing)
    assert (result.label, result.index, result.doubtful) == (None, None, True)


def test_every_coding_of_a_drawing_gives_the_same_cue_and_is_left_alone(digits):
    drawing = written(DIGITS["2"][0])
    signed = np.where(drawing, 1.0, -1.0)
    for same in (signed, drawing.astype(np.uint8).tolist()):
        assert np.array_equal(digits.recognize(same).cue, digits.recognize(drawing).cue)
    assert np.array_equal(signed > 0, drawing)


@pytest.mark.parametrize(
    ("drawings", "labels", "cause"),
    [
        ([], [], "no examples"),
        (None, ["A"], "list of drawings"),
        ([[[1]]], ["A", "B"], "Labels: 2"),
        ([[[1]], [[0]]], ["A", "B"], "Example 2 .* blank"),
        ([[1, 0]], ["A"], "shape"),
        ([[[np.nan]]], ["A"], "NaN"),
        ([[[1]]], [None], "needs a label"),
        ([np.ones((1, 9000))], ["A"], "limit"),
        ([[[1]]] * (MAX_EXAMPLES + 1), "A" * (MAX_EXAMPLES + 1), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_examples_are_refused(drawings, labels, cause):
    with pytest.raises(hg.InputError, match=cause):
        hg.Recognizer(drawings, labels)


def test_an_unknown_alphabet_names_the_known_ones():
    with pytest.raises(hg.InputError, match="digits, latin, small, polish, cyrillic"):
        hg.Recognizer.builtin("greek")


def test_learning_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        hg.Recognizer([[[1]]], ["."], progress=cancel)
