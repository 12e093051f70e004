"""What is being read, kept in step with the document, and how much of the result is shown so far."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, check_ink
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.ocr.character_map import CharacterMap
from hopfield_gui.ocr.scan import Request, ScanResult, read_corrected, read_scan, sample_for, set_sentence
from hopfield_gui.ocr.source import Scan, Sentence, TextSource, Writing, open_scan

PAGE = "read_text"
_PAUSE_MILLISECONDS = 180
_FRAME_MILLISECONDS = 30
_SECONDS_A_CHARACTER = 0.07
_LONGEST_SHOW_SECONDS = 3.0


@dataclass
class _Kept:
    """A project's last reading, for when it is shown again."""

    last: tuple[Request, Scan, ScanResult] | None = None


class ReadingState(QObject):
    """`result` is None until it is known, but after a correction the last one stays while `busy`."""

    changed = Signal()
    """The settings, the picture, the result, or why there is none."""
    revealed = Signal()
    """`shown` has changed."""
    refused = Signal(object)
    """The `InputError` of a picture that could not be opened. All else is as it was."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.request: Request | None = None
        self.picture: Scan | None = None
        self.result: ScanResult | None = None
        self.places: CharacterMap | None = None
        self.problem: InputError | None = None
        self.shown = 0
        """How many of the result's characters have appeared."""
        self.job, self.opening, self._setting = Job(self), Job(self), Job(self)
        self._workspace = workspace
        self._corrected = False
        """Only the taught examples have changed, so the answer is of interest and the show is not."""
        self._show_began = 0.0
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._read)
        self._frames = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._frames.timeout.connect(self._reveal_more)
        self.job.cancelled.connect(self._stop)
        workspace.store.changed.connect(self._follow_document)
        workspace.page_changed.connect(self._follow_document)
        workspace.store.switched.connect(self.opening.drop)
        self._follow_document()

    @property
    def source(self) -> TextSource:
        return self._workspace.store.document.reading

    @property
    def alphabet(self) -> Glyphs | None:
        return self._workspace.store.document.glyphs() if self.source.own_alphabet else None

    @property
    def sentence(self) -> str:
        if self.source.sentence is None:
            return sample_for(tr("A memory can restore what the noise has hidden"), self.alphabet)
        return self.source.sentence

    @property
    def busy(self) -> bool:
        return self.job.busy or self._setting.busy or self._pause.isActive()

    @property
    def revealing(self) -> bool:
        return self._frames.isActive()

    def change(self, title: str, run: Hashable = None, **changes: Any) -> None:
        """Set fields of the document's `TextSource`, as an undo step."""
        store = self._workspace.store
        store.edit(title, replace(store.document, reading=replace(self.source, **changes)), run=run)

    def set_sentence(self, text: str, run: Hashable = None) -> None:
        self.change(tr("Typing the sentence"), run, sentence=text, typed=True)

    def open_file(self, path: Path) -> None:
        self.open_picture(path.name, lambda: path)

    def open_picture(self, name: str, source: Callable[[], Path | bytes]) -> None:
        """`source` is called on the job's thread."""
        self.opening.start(lambda _: open_scan(source(), name), self._take_scan, self.refused.emit)

    def read_again(self) -> None:
        """Show the reading from its start; after a cancel, work it out first."""
        if self.result:
            self._reveal()
        elif not self.busy:
            self.request = None
            self._update()

    def skip(self) -> None:
        self._frames.stop()
        self.shown = len(self.places or ())
        self.revealed.emit()

    def _take_scan(self, scan: Scan) -> None:
        self._workspace.show_page(PAGE)
        self.change(tr("Open a picture"), scan=scan, typed=False, writing=Writing.EITHER)

    def _follow_document(self) -> None:
        if self._workspace.page == PAGE:
            self._update()

    def _wanted(self) -> Request | None:
        document = self._workspace.store.document
        if self.source.typed:
            sentence = Sentence(self.sentence, self.source.typeface, self.source.noise, document.seed)
            request = Request(sentence, Writing.PRINT, self.alphabet, document.taught)
            return request if sentence.text.strip() else None
        return (
            Request(self.source.scan, self.source.writing, self.alphabet, document.taught)
            if self.source.scan
            else None
        )

    def _update(self) -> None:
        before, request = self.request, self._wanted()
        if request != before:
            self._corrected = bool(before and request and replace(before, taught=request.taught) == request)
            self.request = request
            self._start()
        self.changed.emit()

    def _start(self) -> None:
        self.problem = None
        if self._corrected:
            self.skip()
        else:
            self._drop_result()
        self._pause.stop()
        self.job.drop()
        self._setting.drop()
        last = self._workspace.store.project.part(_Kept).last
        try:
            if (alphabet := self.alphabet) is not None:
                check_ink(alphabet)
        except InputError as problem:
            self._fail_to_set(problem)
            return
        if (request := self.request) is None:
            self.picture = None
        elif last and last[0] == request:
            self.picture = last[1]
            self._take_result(last[2])
        elif isinstance(source := request.source, Scan):
            self.picture = source
            self._read()
        else:
            self._setting.start(
                lambda _: set_sentence(source, request.alphabet), self._take_set, self._fail_to_set
            )

    def _drop_result(self) -> None:
        self.result = self.places = None
        self.shown = 0
        self._frames.stop()

    def _stop(self) -> None:
        self._drop_result()
        self.changed.emit()

    def _take_set(self, picture: Scan) -> None:
        """The picture follows every key and every move of the slider; the reading waits for a pause."""
        self.picture = picture
        self._pause.start(0 if self._corrected else _PAUSE_MILLISECONDS)
        self.changed.emit()

    def _read(self) -> None:
        assert self.picture and self.request
        # A result is still here only if nothing but the examples has changed.
        read = partial(read_corrected, self.result) if self.result else read_scan
        self.job.start(partial(read, self.picture, self.request), self._take_result, self._fail)

    def _take_result(self, result: ScanResult) -> None:
        assert self.picture and self.request
        self._workspace.store.project.part(_Kept).last = self.request, self.picture, result
        self.result, self.places = result, CharacterMap(result.reading)
        if self._corrected or not self.places:
            self.skip()
        else:
            self._reveal()
        self.changed.emit()

    def _fail_to_set(self, problem: InputError) -> None:
        self.picture = None
        self._fail(problem)

    def _fail(self, problem: InputError) -> None:
        self.problem = problem
        self._stop()

    def _reveal(self) -> None:
        self.shown, self._show_began = 0, time.monotonic()
        self._frames.start()
        self.revealed.emit()

    def _reveal_more(self) -> None:
        count = len(self.places or ())
        rate = max(1 / _SECONDS_A_CHARACTER, count / _LONGEST_SHOW_SECONDS)
        shown = int((time.monotonic() - self._show_began) * rate)
        if shown >= count:
            self.skip()
        elif shown != self.shown:
            self.shown = shown
            self.revealed.emit()
