"""What the user chooses about a report: its words, and which experiments are in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.errors import InputError

if TYPE_CHECKING:
    from hopfield_gui.experiments.results import Result

MAX_TITLE, MAX_CONCLUSIONS = 300, 100_000


@dataclass(frozen=True)
class Report:
    title: str
    author: str
    date: str
    task: RecallTask
    """The stored glyphs and the cue of the Recall page."""
    results: Sequence["Result"]
    """Of the chosen experiments, in order."""
    conclusions: str = ""


def check_words(title: str, conclusions: str) -> None:
    if len(title) > MAX_TITLE or len(conclusions) > MAX_CONCLUSIONS:
        raise InputError(
            "A report's title takes at most {title} characters, and its conclusions {conclusions}.",
            title=MAX_TITLE,
            conclusions=MAX_CONCLUSIONS,
        )
