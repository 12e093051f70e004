"""The labels that are offered for a character that was read wrongly."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QBoxLayout

from hopfield_gui.core.language import trc
from hopfield_gui.gui.widgets.corrections import Corrections
from hopfield_gui.gui.widgets.layouts import give_way
from hopfield_gui.gui.widgets.text import menu_text
from hopfield_gui.ocr.result import Character
from hopfield_gui.ocr.text.alphabet import TO_STORED, is_cyrillic

_TWINS = ("3Зз", "0Oo", "1Il", "6б", "KКkк", "nп", "rг")
"""Characters that a button's type cannot be trusted to tell apart, besides those of `TO_STORED`."""


class Teaching(Corrections):
    """It offers as many labels as there is room for, the likeliest first."""

    def __init__(self) -> None:
        super().__init__()
        self._count = 0

    def show_character(self, character: Character | None) -> None:
        # A look-alike that did not compete is no runner-up, but it may well be the right answer.
        likely = [*character.look_alikes, *(each.label for each in character.runners_up)] if character else []
        read = character.label if character else ""
        labels = [each for each in dict.fromkeys(likely) if each != read][: len(self.buttons)]
        self.offer(labels)
        for each, label in zip(self.buttons, labels, strict=False):
            if note := telling_apart(label, [read, *labels]):
                each.setText(menu_text(f"{label} ({note})"))
        self._count = len(labels)
        self._fit()

    def set_one_line(self, one_line: bool) -> None:
        self.rows.setDirection(
            QBoxLayout.Direction.LeftToRight if one_line else QBoxLayout.Direction.TopToBottom
        )

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        one_line = self.rows.direction() == QBoxLayout.Direction.LeftToRight
        room = self.width() - one_line * (self.prompt.sizeHint().width() + self.rows.spacing())
        give_way(self.choices, room, {each: k < self._count for k, each in enumerate(self.buttons)})


def telling_apart(label: str, others: list[str]) -> str:
    """A word for what the label is, if one of the others looks the same."""
    twins = [each for each in others if each != label and _shape(each) == _shape(label)]
    if not twins:
        return ""
    if label.isdigit():
        return trc("character", "digit")
    if is_cyrillic(label):
        return trc("character", "Cyrillic")
    if any(map(is_cyrillic, twins)):
        return trc("character", "Latin")
    return trc("character", "capital") if label.isupper() else trc("character", "small")


def _shape(label: str) -> str:
    stored = label.translate(TO_STORED)
    return next((group[0] for group in _TWINS if stored in set(group)), stored)
