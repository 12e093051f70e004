"""A lesson as data: scenes that set the program up, say what to look at, and may ask for a prediction."""

from dataclasses import dataclass
from pathlib import Path

from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.progress import Progress
from hopfield_gui.document.codec import FileFormat, Stamp
from hopfield_gui.lessons.facts import Claim, Evidence
from hopfield_gui.lessons.library import builtin_paths, translated_content
from hopfield_gui.lessons.migrations import lesson_1_to_2
from hopfield_gui.lessons.stage import Stage

MAX_ANSWERS = 6


@dataclass(frozen=True)
class PossibleAnswer:
    """No answer is marked as right. The right one is that whose claim the network bears out."""

    text: str
    claim: Claim


@dataclass(frozen=True)
class Prediction:
    question: str
    answers: tuple[PossibleAnswer, ...]
    why: str = ""
    """Shown with the result."""
    then: Stage | None = None
    """What the question is about, if showing it at once would give the answer away."""

    def __post_init__(self) -> None:
        if not 2 <= len(self.answers) <= MAX_ANSWERS:
            raise InputError("A prediction needs from 2 to {limit} answers.", limit=MAX_ANSWERS)


@dataclass(frozen=True)
class Scene:
    text: str
    stage: Stage
    prediction: Prediction | None = None
    claims: tuple[Claim, ...] = ()
    """What the texts say of the `outcome_stage`, in a form that can be checked."""

    @property
    def outcome_stage(self) -> Stage:
        return (self.prediction and self.prediction.then) or self.stage

    def right_answers(self, progress: Progress) -> list[int]:
        evidence, answers = (
            Evidence(self.outcome_stage, progress),
            self.prediction.answers if self.prediction else (),
        )
        return [place for place, answer in enumerate(answers) if evidence.bears_out(answer.claim)]


@dataclass(frozen=True)
class Lesson:
    title: str
    scenes: tuple[Scene, ...]

    def __post_init__(self) -> None:
        if not self.scenes:
            raise InputError("The lesson has no scenes.")


LESSON = FileFormat(
    "hopfield-lab-lesson", Lesson, translatable("This is not a Hopfield Lab lesson."), (lesson_1_to_2,)
)


def load_lesson(path: Path) -> Lesson:
    return (
        _checked(LESSON.decode(translated_content(path)), path)
        if path in builtin_paths()
        else open_lesson(path)[0]
    )


def open_lesson(path: Path) -> tuple[Lesson, Stamp]:
    """As it is in the file, for editing."""
    lesson, stamp = LESSON.open(path)
    return _checked(lesson, path), stamp


def _checked(lesson: Lesson, path: Path) -> Lesson:
    with about_file(path):
        for scene in lesson.scenes:
            scene.stage.check()
            scene.outcome_stage.check()
    return lesson


def outcome_prediction() -> Prediction:
    """The question that suits any scene on the Recall page, in the current language."""
    answers = {
        "right": tr("In the right glyph"),
        "wrong": tr("In another glyph"),
        "negative": tr("In a negative"),
        "false": tr("In a state that was never stored"),
        "restless": tr("Nowhere: it will not settle"),
    }
    return Prediction(
        tr("Where will the recall end?"),
        tuple(PossibleAnswer(text, Claim("ending", key)) for key, text in answers.items()),
    )
