"""A scene as the clicker goes through it: for each click, all that is on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import Progress
from hopfield_gui.lessons.controls import Control, controls_for
from hopfield_gui.lessons.facts import Evidence
from hopfield_gui.lessons.lesson import Beat, BeatKind, Highlight, PossibleAnswer, Scene
from hopfield_gui.lessons.markup import ALONE, OVER_VIEWS, Words, pages_of, words_of
from hopfield_gui.lessons.material import Material
from hopfield_gui.lessons.stage import Stage
from hopfield_gui.lessons.views import View, usual_views


@dataclass(eq=False)
class Question:
    answers: tuple[PossibleAnswer, ...]
    about: Material
    """What is played next, which need not be what is shown while it is asked."""

    def right_answers(self, progress: Progress) -> list[int]:
        evidence = Evidence(self.about, progress)
        return [
            place
            for place, answer in enumerate(self.answers)
            if (evidence.bears_out(answer.claim) if answer.claim else answer.right)
        ]


@dataclass(frozen=True, eq=False)
class Shot:
    """`start` and `stop` count the stops of what is played. None is its end."""

    beat: int
    kind: BeatKind
    words: Words
    material: Material
    views: tuple[View, ...]
    controls: tuple[Control, ...]
    highlight: Highlight
    start: int | None
    stop: int | None
    question: Question | None = None
    secret: bool = False
    """A question is about to be asked of this very material, so nothing may tell how it ends."""

    @property
    def is_before_play(self) -> bool:
        return self.kind in (BeatKind.SHOW, BeatKind.PREDICT)

    def answers_due(self, progress: Progress) -> list[int] | None:
        """The right ones, once the question is closed.

        None if the network cannot run, and for a poll, where the right one may be among those left undecided.
        """
        if self.question is None or self.is_before_play:
            return None
        try:
            right = self.question.right_answers(progress)
        except InputError:  # The views say why, and no dialog interrupts the lecture.
            return None
        return right if right or {bool(each.claim) for each in self.question.answers} == {True} else None


def shots_of(scene: Scene, known: Sequence[Material] = ()) -> list[Shot]:
    """Materials that are `known` are used again, so that rewording a scene runs no network."""

    def material_for(stage: Stage, earlier: Material | None) -> Material:
        return next((each for each in known if each.stage is stage), None) or Material(stage, earlier)

    material, views, controls = material_for(scene.stage, None), scene.views, scene.controls
    shots: list[Shot] = []
    question: Question | None = None
    position: int | None = 0
    for place, beat in enumerate(scene.beats):
        if beat.stage:
            material, position = material_for(beat.stage, material), 0
        views = views if beat.views is None else beat.views
        controls = controls if beat.controls is None else beat.controls
        start, position = _span(scene.beats[place:], position)
        unsettled = bool(shots) and shots[-1].is_before_play
        if beat.kind == BeatKind.PREDICT:
            question = Question(tuple(each for each in beat.answers if each.text.strip()), material)
        elif question and unsettled:
            question.about = material
        elif beat.kind != BeatKind.EXPLAIN or beat.stage or (shots and shots[-1].kind == BeatKind.EXPLAIN):
            question = None
        # A play has no words of its own, so that nobody has to read and watch at once.
        read = shots[-1].words if shots else ()
        shown = usual_views(material.stage) if views is None else views
        live = () if question else tuple(each for each in controls if each in controls_for(material.stage))
        pages = pages_of(words_of(beat.text), OVER_VIEWS if shown else ALONE)
        shots += [
            Shot(place, beat.kind, words, material, shown, live, beat.highlight, start, position, question)
            for words in ([read] if beat.kind == BeatKind.PLAY else pages)
        ]
    if shots[-1].question and shots[-1].is_before_play:  # A question is never left open.
        shots.append(replace(shots[-1], kind=BeatKind.PLAY, stop=None))
    return [replace(shot, secret=_is_secret(shots[k:])) for k, shot in enumerate(shots)]


def _span(beats: Sequence[Beat], position: int | None) -> tuple[int | None, int | None]:
    """Of the first beat. Words that lead up to a play stand where it starts, even after an earlier result."""
    beat = beats[0]
    if beat.kind == BeatKind.PLAY:
        return position or 0, beat.until
    plays_next = len(beats) > 1 and beats[1].kind == BeatKind.PLAY and not beats[1].stage
    if beat.kind == BeatKind.PREDICT or (beat.kind == BeatKind.SHOW and plays_next):
        position = position or 0
    elif beat.kind == BeatKind.EXPLAIN:
        position = position or None
    return position, position


def _is_secret(coming: list[Shot]) -> bool:
    for shot in coming:
        if not shot.is_before_play:
            break
        if shot.question:
            return shot.question.about is coming[0].material
    return False
