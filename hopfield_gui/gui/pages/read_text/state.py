"""What is being read, kept in step with the document, and how much of the result is shown so far."""

import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, check_ink
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.document.reading import (
    alphabet_of,
    may_take_network,
    noisy_sentence,
    request_of,
    typed_text,
)
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.ocr.character_map import CharacterMap
from hopfield_gui.ocr.result import Reading
from hopfield_gui.ocr.samples import Sample
from hopfield_gui.ocr.scan import (
    Request,
    ScanResult,
    read_corrected,
    read_scan,
    read_with_network,
    set_sentence,
)
from hopfield_gui.ocr.source import Scan, Sentence, Tab, TextSource, Writing, open_scan, part_within

PAGE = "read_text"
_PAUSE_MILLISECONDS = 180
_FRAME_MILLISECONDS = 30
_SECONDS_A_CHARACTER = 0.07
_LONGEST_SHOW_SECONDS = 3.0


class _Ready(NamedTuple):
    """With what would stall the window if it were worked out there."""

    result: ScanResult
    places: CharacterMap


@dataclass
class _Kept:
    """A project's last reading, for when it is shown again."""

    last: tuple[Request, Scan, _Ready] | None = None


class ReadingState(QObject):
    """`result` is None until it is known, but the last one stays while its characters are recalled anew."""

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
        self.preview: Grey | None = None
        """The `picture` or its region, as it is before it is straightened."""
        self.result: ScanResult | None = None
        self.so_far: Reading | None = None
        """The first lines of a long text, until there is a `result`. None of them can be chosen yet."""
        self._arrived: deque[Reading] = deque()
        self.places: CharacterMap | None = None
        """Those of the `reading`."""
        self.problem: InputError | None = None
        self.shown = 0
        """How many of the reading's characters have appeared."""
        self.job, self.opening, self._setting = Job(self), Job(self), Job(self)
        self._preparing = Job(self)
        self._workspace = workspace
        self._same_lines = False
        """Only the examples or the network have changed, so the answer is of interest and the show is not."""
        self._answered: Request | None = None
        """What `result` is the answer to."""
        self._show_began = 0.0
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._read)
        self._frames = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._frames.timeout.connect(self._reveal_more)
        self.job.cancelled.connect(self._stop)
        self.job.changed.connect(self._take_lines)
        workspace.store.changed.connect(self.follow_document)
        workspace.page_changed.connect(self.follow_document)
        workspace.store.switched.connect(self.opening.drop)
        self.follow_document()

    @property
    def source(self) -> TextSource:
        return self._workspace.store.document.reading

    @property
    def reading(self) -> Reading | None:
        """What there is to show."""
        return self.result.reading if self.result else self.so_far

    @property
    def alphabet(self) -> Glyphs | None:
        return alphabet_of(self._workspace.store.document)

    @property
    def takes_network(self) -> bool:
        """Whether the user's network reads: print in their glyphs. Other readings have a fixed one."""
        fixed = self.source.tab is Tab.COMPARISON or (self.result and self.result.handwritten)
        return may_take_network(self.source) and not fixed

    @property
    def sentence(self) -> str:
        return typed_text(self._workspace.store.document)

    @property
    def noisy_sentence(self) -> Sentence | None:
        return noisy_sentence(self._workspace.store.document)

    @property
    def busy(self) -> bool:
        return self.job.busy or self._setting.busy or self._pause.isActive()

    @property
    def revealing(self) -> bool:
        return self._frames.isActive()

    def change(self, title: str, run: Hashable = None, **changes: Any) -> None:
        """Set fields of the document's `TextSource`, as an undo step."""
        self._edit(title, replace(self.source, **changes), run)

    def show_tab(self, tab: Tab) -> None:
        self._edit("", self.source.on_tab(tab))

    def set_sentence(self, text: str, run: Hashable = None) -> None:
        source = self.source if self.source.typed else self.source.on_tab(Tab.SENTENCE)
        self._edit(tr("Typing the sentence"), replace(source, sentence=text), run)

    def select_part(self, edges: tuple[float, float, float, float]) -> None:
        """Read only this part of the `preview`: its left, top, right and bottom, as shares."""
        if scan := self.source.scan:
            region = part_within(self.source.region or scan.whole, edges)
            self.change(tr("Select a part"), region=None if region == scan.whole else region)

    def open_sample(self, sample: Sample) -> None:
        self.open_picture(tr(sample.title), lambda: sample.path, sample.writing)

    def open_file(self, path: Path) -> None:
        self.open_picture(path.name, lambda: path)

    def open_picture(
        self, name: str, source: Callable[[], Path | bytes], writing: Writing = Writing.EITHER
    ) -> None:
        """`source` is called on the job's thread."""
        self.opening.start(
            lambda _: open_scan(source(), name), partial(self._take_scan, writing), self.refused.emit
        )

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

    def _edit(self, title: str, source: TextSource, run: Hashable = None) -> None:
        store = self._workspace.store
        store.edit(title, replace(store.document, reading=source), run=run)

    def _take_scan(self, writing: Writing, scan: Scan) -> None:
        self._workspace.show_page(PAGE)
        source = replace(self.source.on_tab(Tab.SCAN), scan=scan, region=None, writing=writing)
        self._edit(tr("Open a picture"), source)

    def follow_document(self) -> None:
        if self._workspace.page == PAGE:
            self._update()

    def _wanted(self) -> Request | None:
        """The comparison has a state of its own."""
        return None if self.source.tab is Tab.COMPARISON else request_of(self._workspace.store.document)

    def _update(self) -> None:
        before, request = self.request, self._wanted()
        if request != before:
            self._same_lines = bool(
                before
                and request
                and replace(before, taught=request.taught, network=request.network) == request
            )
            self.request = request
            self._start()
        self.changed.emit()

    def _start(self) -> None:
        self.problem = None
        if self._same_lines and self.result:
            self.skip()
        else:
            self._drop_result()
        self._pause.stop()
        self.job.drop()
        self._setting.drop()
        self._preparing.drop()
        last = self._workspace.store.project.part(_Kept).last
        try:
            if (alphabet := self.alphabet) is not None:
                check_ink(alphabet)
        except InputError as problem:
            self._fail_to_set(problem)
            return
        if (request := self.request) is None:
            self._show_picture(None)
        elif last and last[0] == request:
            self._show_picture(last[1])
            self._take_result(last[2])
        elif isinstance(source := request.source, Scan):
            self._show_picture(source)
            self._read()
        else:
            self._setting.start(
                lambda _: set_sentence(source, request.alphabet), self._take_set, self._fail_to_set
            )

    def _show_picture(self, picture: Scan | None) -> None:
        self.picture = picture
        self.preview = picture.preview_of(self.request.region) if picture and self.request else None

    def _drop_result(self) -> None:
        self._preparing.drop()
        self.result = self.so_far = self.places = None
        self.shown = 0
        self._frames.stop()

    def _stop(self) -> None:
        self._drop_result()
        self.changed.emit()

    def _take_set(self, picture: Scan) -> None:
        """The picture follows every key and every move of the slider; the reading waits for a pause."""
        self._show_picture(picture)
        self._pause.start(0 if self._same_lines else _PAUSE_MILLISECONDS)
        self.changed.emit()

    def _read(self) -> None:
        self._arrived = deque(maxlen=1)  # a new one, since work that was dropped may still add to the old
        self.job.start(partial(_finished, self._work()), self._take_result, self._fail)

    def _work(self) -> Callable[[Progress], ScanResult]:
        """A result is still here only if its lines are the same, and then the last step may be enough."""
        picture, request, result, answered = self.picture, self.request, self.result, self._answered
        assert picture and request
        if result and answered:
            if answered.network == request.network:
                return partial(read_corrected, result, picture, request)
            if answered.taught == request.taught and not result.handwritten:
                return partial(read_with_network, result, picture, request, request.network)
        return partial(read_scan, picture, request, on_lines=None if result else self._arrived.append)

    def _take_lines(self) -> None:
        if not (self.job.busy and self._arrived) or self._preparing.busy:
            return
        reading = self._arrived.pop()
        if reading.rewrite is None:  # A finished one comes as the result, unless handwriting fits better.
            self._preparing.start(
                lambda _: _prepared(reading), partial(self._show_lines, reading), self._fail
            )

    def _show_lines(self, reading: Reading, places: CharacterMap) -> None:
        self.so_far, self.places, self.shown = reading, places, len(places)
        self.changed.emit()

    def _take_result(self, ready: _Ready) -> None:
        assert self.picture and self.request
        self._preparing.drop()
        self._workspace.store.project.part(_Kept).last = self.request, self.picture, ready
        (self.result, self.places), self._answered = ready, self.request
        was_shown, self.so_far = self.so_far is not None, None
        if self._same_lines or was_shown or self.source.tab is Tab.PAD or not self.places:
            self.skip()
        else:
            self._reveal()
        self.changed.emit()

    def _fail_to_set(self, problem: InputError) -> None:
        self._show_picture(None)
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


def _finished(work: Callable[[Progress], ScanResult], progress: Progress) -> _Ready:
    result = work(progress)
    return _Ready(result, _prepared(result.reading))


def _prepared(reading: Reading) -> CharacterMap:
    """Its restored picture is made too, which it keeps."""
    _ = reading.restored
    return CharacterMap(reading)
