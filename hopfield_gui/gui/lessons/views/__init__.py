"""The views of the stage: for each, its painter, what it needs worked out, and its place on a slide."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import Progress, part_of
from hopfield_gui.gui.lessons.views import (
    basins,
    by_hand,
    energy,
    equations,
    experiment,
    patterns,
    reading,
    weights,
)
from hopfield_gui.gui.lessons.views.films import (
    Film,
    learning_film,
    recall_film,
    unveiling_film,
    working_film,
)
from hopfield_gui.gui.lessons.views.frame import Frame
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.material import Material, Part
from hopfield_gui.lessons.views import View


class ViewPainter(NamedTuple):
    paint: Callable[[QPainter, QRectF, Frame], None]
    needs: tuple[Part[Any], ...] = ()
    film: Part[Film] | None = None
    """None if nothing in it moves."""
    width: float = 1
    """Its share of a row."""
    band: float = 0
    """Its height, if it lies across the slide under the others."""


PAINTERS = {
    View.MEMORY: ViewPainter(patterns.paint_memory, width=0.62, band=46),
    View.RECALL: ViewPainter(patterns.paint_recall, (parts.run,), recall_film, 2),
    View.NETWORK: ViewPainter(patterns.paint_network, (parts.run,), recall_film),
    View.LANDSCAPE: ViewPainter(energy.paint_land, (parts.run, parts.land), recall_film, 1.6),
    View.ENERGY: ViewPainter(energy.paint_energy, (parts.run,), recall_film, 1.6),
    View.LINKS: ViewPainter(partial(weights.paint_wiring, balance=False), (parts.run,), recall_film, 1.4),
    View.WIRES: ViewPainter(weights.paint_wiring, (parts.run,), recall_film, 2.6),
    View.WEIGHTS: ViewPainter(weights.paint_weights, (weights.sampled_weights,)),
    View.LEARNING: ViewPainter(weights.paint_learning, (parts.learning,), learning_film, 3),
    View.STABILITY: ViewPainter(patterns.paint_stability, (parts.trained,), width=1.4),
    View.OVERLAPS: ViewPainter(weights.paint_overlaps, (parts.trained,), width=1.4),
    View.DISTANCES: ViewPainter(weights.paint_distances, (parts.trained,), width=1.4),
    View.SIMILARITY: ViewPainter(patterns.paint_similarity, (parts.run,), recall_film, 1.1),
    View.COMPARE: ViewPainter(patterns.paint_compared, (parts.compared,), unveiling_film, 3),
    View.UPDATE_RULE: ViewPainter(equations.paint_update_rule, (parts.run,), recall_film, band=58),
    View.LEARNING_RULE: ViewPainter(equations.paint_learning_rule, (parts.learning,), learning_film, band=58),
    View.ENERGY_RULE: ViewPainter(equations.paint_energy_rule, (parts.run,), recall_film, band=58),
    View.HANDWRITING: ViewPainter(reading.paint_handwriting, (parts.recognition,), unveiling_film, 3),
    View.GRAPH: ViewPainter(by_hand.paint_graph, (), working_film, 1.3),
    View.MATRIX: ViewPainter(by_hand.paint_small_matrix, (), working_film),
    View.TRANSITIONS: ViewPainter(by_hand.paint_transitions, (parts.state_space, parts.run), working_film, 2),
    View.BASINS: ViewPainter(basins.paint_basins, (basins.first_changes, parts.run), working_film, 2),
    View.TABLE: ViewPainter(by_hand.paint_table, (by_hand.survey_table,), working_film, 2),
    View.EXPERIMENT: ViewPainter(experiment.paint_experiment, (parts.figure,), unveiling_film, 2),
    View.TEXT: ViewPainter(reading.paint_text, (parts.scan, parts.reading), unveiling_film, 2),
    View.READERS: ViewPainter(reading.paint_readers, (parts.readers,), unveiling_film, 3),
    View.PICTURE: ViewPainter(reading.paint_picture, (parts.scan,), width=2),
}


def needs_of(views: Sequence[View]) -> list[Part[Any]]:
    painters = [PAINTERS[view] for view in views]
    return [part for each in painters for part in (*each.needs, each.film) if part]


def prepare(material: Material, views: Sequence[View], progress: Progress) -> None:
    """Work out all that the views need. One that is refused says why when it is painted."""
    needs = needs_of(views)
    for number, part in enumerate(needs):
        try:
            material.get(part, part_of(progress, number, len(needs)))
        except InputError:
            continue


def film_of(material: Material, views: Sequence[View]) -> Film | None:
    """That of the first view that moves. The others keep in step with it."""
    films = (material.known(film) for view in views if (film := PAINTERS[view].film))
    return next(filter(None, films), None)


def share_at(film: Film | None, position: int | None) -> float:
    """`position` is a shot's start or stop."""
    if position is None or (position and film is None):
        return 1
    return film.share_after(position) if film and position > 0 else 0
