"""The report as the project keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hopfield_gui.report.options import check_words


@dataclass(frozen=True)
class Notebook:
    """The author's name is left out on purpose: projects are handed on, and lab machines are shared."""

    title: str = ""
    """If empty, the report has the usual one, in the current language."""
    conclusions: str = ""
    reported: Mapping[str, bool] = field(default_factory=dict)
    """The experiments that were put into the report, or taken out of it."""

    def __post_init__(self) -> None:
        check_words(self.title, self.conclusions)
