"""Every scene of every lesson, checked against the engine."""

import json
from pathlib import Path

import pytest

from hopfield_gui.core.errors import InputError
from hopfield_gui.lessons.facts import Claim, Evidence
from hopfield_gui.lessons.lesson import LESSON, Scene, load_lesson, outcome_prediction
from hopfield_gui.lessons.library import builtin_paths
from hopfield_gui.lessons.stage import Recipe, Stage
from hopfield_gui.networks.setup import Setup

SAMPLES = Path(__file__).parent / "samples"
# The samples are files of released versions. They are never edited, and their claims must go on holding.
SCENES = {
    f"{path.parent.name}-{path.stem}-{number}": scene
    for path in [*builtin_paths(), *sorted(SAMPLES.rglob("*.hopfield-lesson"))]
    for number, scene in enumerate(load_lesson(path).scenes, 1)
}
CLAIMING = {name: scene for name, scene in SCENES.items() if scene.claims or scene.prediction}


@pytest.mark.parametrize("scene", CLAIMING.values(), ids=CLAIMING)
def test_the_engine_bears_out_every_claim_and_exactly_one_answer(scene):
    evidence = Evidence(scene.outcome_stage)
    assert [(claim, evidence.find(claim)) for claim in scene.claims if not evidence.bears_out(claim)] == []
    if scene.prediction:
        assert sum(evidence.bears_out(answer.claim) for answer in scene.prediction.answers) == 1


def test_every_key_of_a_released_lesson_has_a_place():
    paths = list(SAMPLES.rglob("*.hopfield-lesson"))
    assert {LESSON.open(path)[1].unknown for path in paths} == {()}
    assert {json.loads(path.read_bytes())["version"] for path in paths} == set(range(1, LESSON.version))


def test_a_false_claim_is_caught():
    evidence = Evidence(Stage(Recipe(noise=0.2)))
    false = [
        Claim("glyph", "B"),
        Claim("glyph", differs="A"),
        Claim("flips", high=50),
        Claim("stable", low=4),
    ]
    assert not any(map(evidence.bears_out, false))


@pytest.mark.parametrize(
    ("recipe", "right"),
    [(Recipe(noise=0.2), 0), (Recipe("EFP", cue="P", setup=Setup("hebb")), 1), (Recipe(noise=1), 2)],
)
def test_a_teachers_prediction_is_settled_by_the_network(recipe, right):
    assert Scene("", Stage(recipe), outcome_prediction()).right_answers(lambda share: None) == [right]


@pytest.mark.parametrize("path", builtin_paths(), ids=lambda path: path.stem)
def test_a_lesson_reads_back_as_it_was_written(path):
    lesson = load_lesson(path)
    assert LESSON.decode(LESSON.encode(lesson)) == lesson


@pytest.mark.parametrize(
    ("stage", "cause"),
    [
        ({"recipe": {"glyphs": "A?"}}, "No built-in set has the character"),
        ({"recipe": {"noise": 20}}, "Noise is a share"),
        ({"page": "nowhere"}, "damaged"),
        ({"experiment": {"name": "capacity", "networks": ["magic"]}}, "no network magic"),
    ],
)
def test_a_faulty_lesson_is_refused_when_it_is_opened(tmp_path, stage, cause):
    path = tmp_path / "faulty.hopfield-lesson"
    path.write_text(
        json.dumps(
            {"format": LESSON.name, "version": 1, "title": "", "scenes": [{"text": "", "stage": stage}]}
        )
    )
    with pytest.raises(InputError, match=f"faulty.*{cause}"):
        load_lesson(path)


def test_the_built_in_lessons_need_no_migration_and_have_no_stray_keys():
    assert {json.loads(path.read_bytes())["version"] for path in builtin_paths()} == {LESSON.version}
    assert {LESSON.open(path)[1].unknown for path in builtin_paths()} == {()}


def test_a_released_drawing_keeps_the_network_or_the_fitting_that_it_had():
    plain, fitted, _ = load_lesson(SAMPLES / "released-1" / "11-ocr.hopfield-lesson").scenes
    assert (plain.stage.document.mode, plain.stage.document.setup.name) == ("restore", "dense")
    assert (fitted.stage.document.mode, fitted.stage.document.recognition.uses_own) == ("recognise", True)
