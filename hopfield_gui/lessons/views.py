"""What a scene can show. The values are keys of saved files, and `gui/lessons/views` paints them."""

from enum import StrEnum, auto

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.core.language import translatable
from hopfield_gui.lessons.stage import Stage

MAX_VIEWS = 3


class View(StrEnum):
    MEMORY = auto()
    RECALL = auto()
    NETWORK = auto()
    LANDSCAPE = auto()
    ENERGY = auto()
    LINKS = auto()
    WIRES = auto()
    WEIGHTS = auto()
    LEARNING = auto()
    STABILITY = auto()
    OVERLAPS = auto()
    DISTANCES = auto()
    SIMILARITY = auto()
    COMPARE = auto()
    UPDATE_RULE = auto()
    LEARNING_RULE = auto()
    ENERGY_RULE = auto()
    HANDWRITING = auto()
    GRAPH = auto()
    MATRIX = auto()
    TRANSITIONS = auto()
    BASINS = auto()
    TABLE = auto()
    EXPERIMENT = auto()
    TEXT = auto()
    READERS = auto()
    PICTURE = auto()


TITLES = {
    View.MEMORY: translatable("The stored glyphs"),
    View.RECALL: translatable("The cue and the network"),
    View.NETWORK: translatable("The network's state"),
    View.LANDSCAPE: translatable("Energy landscape"),
    View.ENERGY: translatable("Energy by step"),
    View.LINKS: translatable("One neuron's wires"),
    View.WIRES: translatable("The neurons and their weights"),
    View.WEIGHTS: translatable("Weight matrix"),
    View.LEARNING: translatable("The weights being learned"),
    View.STABILITY: translatable("Which glyphs are stable"),
    View.OVERLAPS: translatable("Overlaps between the glyphs"),
    View.DISTANCES: translatable("Hamming distances between the glyphs"),
    View.SIMILARITY: translatable("Similarity to each glyph"),
    View.COMPARE: translatable("Networks side by side"),
    View.UPDATE_RULE: translatable("Equation: the update rule"),
    View.LEARNING_RULE: translatable("Equation: the learning rule"),
    View.ENERGY_RULE: translatable("Equation: the energy"),
    View.HANDWRITING: translatable("A drawing being recognised"),
    View.GRAPH: translatable("The neurons and their weights"),
    View.MATRIX: translatable("Weight matrix"),
    View.TRANSITIONS: translatable("Transitions by energy"),
    View.BASINS: translatable("Basins of attraction"),
    View.TABLE: translatable("The table of working"),
    View.EXPERIMENT: translatable("The experiment's chart"),
    View.TEXT: translatable("The picture and its text"),
    View.READERS: translatable("The text as three networks read it"),
    View.PICTURE: translatable("The picture alone"),
}
_BY_HAND = (View.GRAPH, View.MATRIX, View.TRANSITIONS, View.BASINS, View.TABLE)
_READING = (View.TEXT, View.READERS, View.PICTURE)
_BESIDE_A_RECALL = {
    "neuron": View.WIRES,
    "learning": View.LEARNING,
    "stability": View.STABILITY,
    "overlaps": View.OVERLAPS,
    "distances": View.DISTANCES,
}


def views_for(stage: Stage) -> tuple[View, ...]:
    """All that have something to show of it."""
    if stage.page == "by_hand":
        return (*_BY_HAND, View.UPDATE_RULE, View.ENERGY)
    if stage.page == "experiments":
        return (View.EXPERIMENT, View.MEMORY)
    if stage.page == "read_text":
        typed = stage.document.reading.typed
        return (*(view for view in _READING if typed or view != View.READERS), View.MEMORY)
    if stage.document.mode == Mode.RECOGNISE:
        return (View.HANDWRITING,)
    others = (*_BY_HAND, *_READING, View.EXPERIMENT, View.HANDWRITING)
    return tuple(view for view in View if view not in others)


def usual_views(stage: Stage) -> tuple[View, ...]:
    """Those that are most like the page and the tab that it is set to."""
    if stage.page == "by_hand":
        alone = {"transitions": View.TRANSITIONS, "states": View.TABLE, "noise": View.TABLE}
        if stage.view in alone:
            return (alone[stage.view],)
        return (View.GRAPH, View.MATRIX if stage.document.worksheet.network == "hopfield" else View.TABLE)
    if stage.page == "read_text" and stage.document.reading.compared:
        return (View.READERS,)
    if stage.page != "recall" or stage.document.mode == Mode.RECOGNISE:
        return views_for(stage)[:1]
    if stage.view == "compare":
        return (View.COMPARE,)
    if stage.view in _BESIDE_A_RECALL:
        return (View.NETWORK, _BESIDE_A_RECALL[stage.view])
    return (View.RECALL, View.WEIGHTS, View.ENERGY)
