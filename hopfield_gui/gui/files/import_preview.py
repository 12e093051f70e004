"""What an import would make of the document, worked out before the user agrees to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count

import numpy as np

from hopfield_gui.analysis.cue_set import named_cues, prepared_cues
from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.analysis.suggestion import try_networks
from hopfield_gui.analysis.task import NamedCue
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import COLOUR, GREY, INK, SOUND, PatternKind
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.resize import resize_pixels
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.document.kind_edits import demonstration, replace_memory
from hopfield_gui.document.recognition_edits import draw_on_pad
from hopfield_gui.formats.images.pictures import Picture
from hopfield_gui.formats.load import read_sources
from hopfield_gui.formats.options import AmbiguousFile, ReadOptions
from hopfield_gui.formats.sources import Source
from hopfield_gui.networks.setup import Setup


class Use(StrEnum):
    OPEN = "open"
    ADD = "add"
    CUE = "cue"
    TESTS = "tests"


@dataclass(frozen=True)
class ImportPreview:
    use: Use
    read_shape: tuple[int, int]
    """The size in the file, before any fitting."""
    glyphs: Glyphs
    """As they will arrive."""
    notes: tuple[str, ...]
    prepared: Document
    """The finished document, but for the choice of a cue."""

    cues: tuple[NamedCue, ...] = ()
    remark: str = ""
    """Which network a new project starts with, and why."""
    replaces: bool = False
    """They are of another kind than the memory, and so take its place."""

    @property
    def is_drawing(self) -> bool:
        """In Recognise mode a cue goes on the pad, at whatever size it has."""
        return self.use == Use.CUE and self.prepared.mode == Mode.RECOGNISE

    def document(self, chosen: int = 0) -> Document:
        if self.is_drawing:
            return draw_on_pad(self.prepared, self.glyphs.pixels[chosen])
        if self.use == Use.CUE:
            [(_, cue, _)] = prepared_cues(replace(self.prepared, test_cues=(self.cues[chosen],)))
            return replace(self.prepared, cue=cue)
        return self.prepared

    @property
    def summary(self) -> str:
        kind, count = self.glyphs.kind, len(self.glyphs)
        size = kind.size_text(self.glyphs.shape)
        if kind is SOUND:
            return trn("{n} clip of {size}", "{n} clips of {size}", count, size=size)
        if kind is not INK:
            return trn("{n} picture of {size}", "{n} pictures of {size}", count, size=size)
        return trn("{n} glyph of {size}", "{n} glyphs of {size}", count, size=size)


def only_pictures(sources: Sequence[Source]) -> bool:
    return all(isinstance(source.content, Picture) for source in sources)


def usual_kind(sources: Sequence[Source], likely: PatternKind, use: Use, document: Document) -> PatternKind:
    """Until the user chooses: what the files look like, unless they are to join a memory of pictures."""
    if use in (Use.CUE, Use.TESTS):
        return INK if use == Use.CUE and document.mode == Mode.RECOGNISE else document.kind
    joins = use == Use.ADD and document.entries and document.kind in (GREY, COLOUR)
    return document.kind if joins and (likely in (GREY, COLOUR) or only_pictures(sources)) else likely


def propose(
    sources: Sequence[Source],
    options: ReadOptions,
    use: Use,
    document: Document,
    keep_grid: bool,
    progress: Progress,
) -> ImportPreview:
    """Glyphs of another size are fitted to the document's grid, or else the grid moves to theirs."""
    as_cues = use in (Use.CUE, Use.TESTS)
    stored = document.glyphs().pixels if as_cues else None
    if use == Use.CUE and document.mode == Mode.RECOGNISE:  # The pad takes ink, whatever kind is stored.
        stored = np.empty((0, *document.shape), bool)
    if use == Use.CUE and document.mode == Mode.RECOGNISE and document.kind is not INK:
        stored = None  # The pad is of ink, whatever is stored.
    is_clip_cue = stored is not None and document.kind is SOUND
    try:
        loaded = read_sources(sources, options, document.shape if is_clip_cue else None, progress, stored)
    except AmbiguousFile:
        if not as_cues or is_clip_cue:
            raise
        loaded = read_sources(sources, options, document.shape, progress, stored)
        taken = tr("The file does not settle its size, so the grid's is taken.")
        loaded = loaded._replace(notes=(*loaded.notes, taken))
    read_shape, kind = loaded.glyphs.shape, loaded.glyphs.kind
    if kind is SOUND:
        caution = tr("A memory returns one of its stored clips. It cannot clean a new one.")
        loaded = loaded._replace(notes=(*loaded.notes, caution))
    if use == Use.OPEN:
        suggestion = try_networks(loaded.glyphs, progress=progress)
        document = edits.choose_network(demonstration(loaded.glyphs), Setup(suggestion.name))
        return ImportPreview(use, read_shape, loaded.glyphs, loaded.notes, document, remark=suggestion.text)
    if (as_read := ImportPreview(use, read_shape, loaded.glyphs, loaded.notes, document)).is_drawing:
        return as_read
    if kind is not document.kind:
        replaced = replace_memory(document, loaded.glyphs, progress)
        return ImportPreview(use, read_shape, loaded.glyphs, loaded.notes, replaced, replaces=True)
    if kind is SOUND:
        pass  # A longer clip lengthens the others.
    elif not keep_grid:
        document = edits.resize_grid(document, read_shape)
    elif read_shape != document.shape and only_pictures(sources):
        # From the grey levels again, which keeps thin strokes and the proportions.
        unsized = replace(options, width=None, height=None)
        loaded = read_sources(sources, unsized, document.shape, progress, stored)
    elif read_shape != document.shape:
        resized = loaded.glyphs.on_grid(document.shape)
        loaded = loaded._replace(glyphs=resized, known=~resize_pixels(~loaded.known, document.shape))
    glyphs, cues = loaded.glyphs, named_cues(loaded) if as_cues else ()
    if use == Use.TESTS:
        document = edits.add_test_cues(document, cues)
    if use == Use.ADD:
        if options.cells or not all(isinstance(each, Picture) and each.label for _, each in sources):
            glyphs = _numbered_on(glyphs, document)
        document = edits.add_glyphs(document, glyphs)
    return ImportPreview(use, read_shape, glyphs, loaded.notes, document, cues)


def _numbered_on(glyphs: Glyphs, document: Document) -> Glyphs:
    """Nameless glyphs are numbered from 1, and would pass for more examples of the stored 1, 2, 3."""
    taken = {entry.label for entry in document.entries}
    if glyphs.labels != tuple(map(str, range(1, len(glyphs) + 1))) or taken.isdisjoint(glyphs.labels):
        return glyphs
    known = {entry.pixels.tobytes(): entry.label for entry in document.entries}
    free = (str(number) for number in count(1) if str(number) not in taken)
    return Glyphs(glyphs.pixels, [known.get(pixels.tobytes()) or next(free) for pixels in glyphs.pixels])
