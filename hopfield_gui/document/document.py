"""Everything that the user has made, as one frozen value. Weights and traces are derived from it."""

from dataclasses import dataclass, field, fields

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.by_hand.worksheet import Worksheet
from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.experiments.lab import Lab
from hopfield_gui.networks.setup import Setup
from hopfield_gui.ocr.source import TextSource
from hopfield_gui.report.notebook import Notebook


@dataclass(frozen=True, eq=False)
class Document(RecallTask):
    """The Recall page's task, and what the other pages hold."""

    taught: tuple[Glyph, ...] = ()
    """The characters that were corrected on the Read text page, each at the size it was cut out."""
    reading: TextSource = field(default_factory=TextSource)
    worksheet: Worksheet = field(default_factory=Worksheet)
    lab: Lab = field(default_factory=Lab)
    notebook: Notebook = field(default_factory=Notebook)
    other_setups: tuple[Setup, ...] = ()
    """The options of the networks that the user has switched away from."""


def document_for(task: RecallTask) -> Document:
    return Document(**{each.name: getattr(task, each.name) for each in fields(RecallTask)})
