"""The speaker's notes, in a small window that goes to the other screen if there is one."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMoveEvent
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.keys import press_in_latin
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.lessons.lesson import BeatKind
from hopfield_gui.lessons.markup import plain_text

_SIZE, _TITLE_BAR = QSize(520, 340), 40


class NotesWindow(QWidget):
    def __init__(self, player: LessonPlayer, stage: QWidget) -> None:
        super().__init__(stage, Qt.WindowType.Tool)
        self.setWindowTitle(tr("Speaker's notes"))
        self._player, self._stage = player, stage
        self.place, self.text = label(role="title", wrap=True), label(role="headline", wrap=True)
        self.coming = label(role="muted", wrap=True)
        layout = column(self.place, (scrolled(boxed(column(self.text, STRETCH))), 1), self.coming, spacing=8)
        layout.setContentsMargins(12, 10, 12, 10)
        self.setLayout(layout)
        self.resize(_SIZE)
        player.changed.connect(self._refresh)

    def toggle(self, views: QRect) -> None:
        """On the stage's screen it keeps to a corner of the `views`, clear of the words and the answers."""
        self._refresh()
        others = [screen for screen in QGuiApplication.screens() if screen is not self._stage.screen()]
        if not others:
            place = QRect(views.topLeft(), _SIZE.boundedTo(views.size() - QSize(0, _TITLE_BAR)))
            place.moveBottomRight(views.bottomRight())
            self.setGeometry(place)
        elif not self.testAttribute(Qt.WidgetAttribute.WA_Moved) or self.is_seen_by_the_class():
            self.move(others[0].availableGeometry().center() - self.rect().center())
        self.setVisible(self.isHidden())

    def is_seen_by_the_class(self) -> bool:
        return self.screen() is self._stage.screen()

    def moveEvent(self, event: QMoveEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(press_in_latin(self, event))

    def _refresh(self) -> None:
        player = self._player
        if player.lesson is None:
            return
        scenes = player.lesson.scenes
        place = tr("Scene {number} of {count}", number=player.place + 1, count=len(scenes))
        self.place.setText(f"{player.lesson.title} · {place}")
        self.text.setText(player.scene.notes or tr("This scene has no notes."))
        coming = [
            tr("Play") if shot.kind == BeatKind.PLAY else plain_text(shot.words)
            for shot in player.shots[player.click + 1 :]
        ]
        coming += [scene.title for scene in scenes[player.place + 1 :]]
        told = coming and coming[0] and not self.is_seen_by_the_class()  # It may be the answer.
        self.coming.setText(tr("Next click: {what}", what=coming[0]) if told else "")
