"""The chosen character, the replay of its recall, and its correction."""

from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.document.document import document_for
from hopfield_gui.document.edits import teach
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.base.keys import with_ends
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.pages.read_text.comparison_state import ComparisonState
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.networks.trace import Trace
from hopfield_gui.ocr.character_map import CharacterMap
from hopfield_gui.ocr.handwriting.mosaic import CAPTION
from hopfield_gui.ocr.result import Character
from hopfield_gui.ocr.scan import ScanResult
from hopfield_gui.ocr.source import Tab

_FIRST_SPEED = 2.0


class Selection(QObject):
    changed = Signal()
    chosen = Signal()
    """By the user, who will want to see where it is."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.index: int | None = None
        self.playback, self.job = Playback(self), Job(self)
        self.playback.speed = _FIRST_SPEED
        self._workspace, self._state = workspace, workspace.part(ReadingState)
        self._comparing = workspace.part(ComparisonState)
        self.result: ScanResult | None = None
        """The page's reading or, in a comparison, that of one of its networks."""
        self.places: CharacterMap | None = None
        self._place: tuple[object, float, float] | None = None
        """The source and the point last chosen, so that the choice outlasts a correction."""
        self._just_taught: str | None = None
        self._state.changed.connect(self._follow)
        self._comparing.changed.connect(self._follow)
        workspace.page_changed.connect(self.playback.pause)
        self._follow()

    @property
    def character(self) -> Character | None:
        return None if self.index is None or not self.result else self.result.reading.characters[self.index]

    def choose(self, index: int) -> None:
        """Replay this character's recall."""
        if self._state.revealing:
            self._state.skip()
        self._select(index)
        self.chosen.emit()

    def move_by_key(self, event: QKeyEvent) -> bool:
        """Whether it was one of the keys that walk through the characters."""
        places, index, key, event = self.places, self.index, Qt.Key, with_ends(event)
        if not places or index is None or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        targets: dict[int, int] = {
            key.Key_Left: max(index - 1, 0),
            key.Key_Right: min(index + 1, len(places) - 1),
            key.Key_Up: places.in_line(index, -1),
            key.Key_Down: places.in_line(index, 1),
            key.Key_Home: 0,
            key.Key_End: len(places) - 1,
        }
        if event.key() in targets:
            self.choose(targets[event.key()])
        return event.key() in targets

    def doubtful(self) -> list[int]:
        characters = self.result.reading.characters if self.result else ()
        return [index for index, character in enumerate(characters) if character.doubtful]

    def next_doubtful(self) -> None:
        if doubtful := self.doubtful():
            self.choose(next((index for index in doubtful if index > (self.index or 0)), doubtful[0]))

    def correct(self, label: str) -> None:
        """Store the character as an example of `label`; the text is then read again."""
        if self.character is None:
            return
        store = self._workspace.store
        example = self.character.corrected(label)
        document = teach(store.document, example.pixels, example.label)
        self._just_taught = document.taught[-1].label if document != store.document else None
        store.edit(tr("Learn an example"), document)

    def open_on_recall_page(self) -> None:
        """Play the character's recall there, as a project of its own."""
        if self.character is None or self.index is None:
            return
        glyphs, cue, setup, seed = self.character.task()
        task = replace(task_of(glyphs), cue=Cue(cue), setup=setup, seed=seed)
        title = tr("Character {number} of the text", number=self.index + 1)
        handwritten = self.result and self.result.handwritten
        project = Project(document_for(task), title=title)
        # As in a lesson's scene, trying another network is part of watching, and leaves nothing to save.
        project.is_scene = project.keeps_to_its_page = True
        self._workspace.store.visit(project)
        self._workspace.play()
        if handwritten:
            self._workspace.notice.emit(tr(CAPTION))

    def _follow(self) -> None:
        state, compared = self._state, self._comparing.result
        if (state.result or compared) is self.result:
            return
        self.result = state.result or compared
        self.places = state.places if state.result else CharacterMap(compared.reading) if compared else None
        if not self.places:
            self._select(None)
        elif self._place and self._place[0] == self._source():
            self._select(self.places.nearest(*self._place[1:])[0])
            self._report_teaching()
        elif state.source.tab is Tab.PAD and state.source.strokes:
            self._just_taught = None
            self._select(self.places.nearest(*state.source.strokes[-1][-1])[0])
        else:
            self._just_taught = None
            self._select(next(iter(self.doubtful()), 0))

    def _source(self) -> object:
        request = self._state.request
        return (request.source, request.region) if request else self._state.sentence

    def _select(self, index: int | None) -> None:
        self.index = index
        self.job.drop()
        self.playback.load(None)
        self.changed.emit()
        if self.character and self.places:
            x, y = self.places.centres[index].tolist()
            self._place = self._source(), x, y
            self.job.start(self.character.recall, self._play, self._fail)

    def _play(self, trace: Trace) -> None:
        self.playback.load(trace)
        self.playback.play()

    def _fail(self, problem: InputError) -> None:
        self._workspace.notice.emit(problem.cause)

    def _report_teaching(self) -> None:
        taught, self._just_taught = self._just_taught, None
        if taught is None or self.character is None:
            return
        glyph, answer = quoted(taught), quoted(self.character.label)
        self._workspace.notice.emit(
            tr("The memory has learned this {glyph}, and has read the text again.", glyph=glyph)
            if taught == self.character.label
            else tr("The example of {glyph} is stored, but {answer} still wins.", glyph=glyph, answer=answer)
        )
