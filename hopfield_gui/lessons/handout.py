"""Which of a scene's clicks are worth a page, and what is left of them on paper."""

from dataclasses import replace

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.lessons.controls import Control
from hopfield_gui.lessons.lesson import BeatKind, Scene
from hopfield_gui.lessons.markup import ALONE, plain_text
from hopfield_gui.lessons.script import Shot, shots_of
from hopfield_gui.lessons.views import View

_EMPTY_BEFORE_A_PLAY = (View.EXPERIMENT, View.ENERGY)


def printed_shots(scene: Scene) -> list[Shot]:
    """One for each text, and for each result that no text follows. A question keeps its page."""
    shots = shots_of(scene)
    pages: list[Shot] = []
    lost_its_views = False
    for shot, following in zip(shots, [*shots[1:], None], strict=True):
        explained = shot.kind == BeatKind.PLAY and following and following.kind == BeatKind.EXPLAIN
        if explained or _waits_for_a_drawing(shot):
            continue
        page = _on_paper(shot)
        if lost_its_views:  # Its words go over the chart that they lead up to.
            own = () if page.kind == BeatKind.PLAY else page.words
            words = (*pages[-1].words, *(each._replace(new_line=True) for each in own[:1]), *own[1:])
            if len(plain_text(words)) <= ALONE:
                pages.pop()
                page = replace(page, words=words)
        pages.append(page)
        lost_its_views = bool(shot.views) and not page.views
    return pages


def _on_paper(shot: Shot) -> Shot:
    """No view is faded, and none stands empty."""
    unplayed = shot.kind == BeatKind.SHOW and shot.stop == 0
    views = tuple(view for view in shot.views if not (unplayed and view in _EMPTY_BEFORE_A_PLAY))
    return replace(shot, views=views, highlight=replace(shot.highlight, view=None))


def _waits_for_a_drawing(shot: Shot) -> bool:
    document = shot.material.document
    return (
        Control.PEN in shot.controls
        and document.mode == Mode.RECOGNISE
        and document.recognition.drawing is None
    )
