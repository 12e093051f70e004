"""What an import would make of the document, worked out before the user agrees to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count

from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.glyphs import Glyphs, check_size, size_text
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.resize import resize_pixels
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.formats.images.pictures import Picture
from hopfield_gui.formats.load import read_sources
from hopfield_gui.formats.options import AmbiguousFile, ReadOptions
from hopfield_gui.formats.sources import Source


class Use(StrEnum):
    OPEN = "open"
    ADD = "add"
    CUE = "cue"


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

    def document(self, chosen: int = 0) -> Document:
        if self.use == Use.CUE:
            return replace(self.prepared, cue=Cue(self.glyphs.pixels[chosen]))
        return self.prepared

    @property
    def summary(self) -> str:
        size = size_text(self.glyphs.shape)
        return trn("{n} glyph of {size}", "{n} glyphs of {size}", len(self.glyphs), size=size)


def only_pictures(sources: Sequence[Source]) -> bool:
    return all(isinstance(source.content, Picture) for source in sources)


def propose(
    sources: Sequence[Source],
    options: ReadOptions,
    use: Use,
    document: Document,
    keep_grid: bool,
    progress: Progress,
) -> ImportPreview:
    """Glyphs of another size are fitted to the document's grid, or else the grid moves to theirs."""
    stored = document.glyphs().pixels if use == Use.CUE and document.stored else None
    try:
        glyphs, notes, *_ = read_sources(sources, options, None, progress, stored)
    except AmbiguousFile:
        if use != Use.CUE:
            raise
        glyphs, notes, *_ = read_sources(sources, options, document.shape, progress, stored)
        notes += (tr("The file does not settle its size, so the grid's is taken."),)
    read_shape = glyphs.shape
    if use == Use.OPEN:
        return ImportPreview(use, read_shape, glyphs, notes, edits.document_of(glyphs))
    if not keep_grid:
        document = edits.resize_grid(document, read_shape)
    elif read_shape != document.shape and only_pictures(sources):
        # From the grey levels again, which keeps thin strokes and the proportions.
        unsized = replace(options, width=None, height=None)
        glyphs, notes, *_ = read_sources(sources, unsized, document.shape, progress, stored)
    elif read_shape != document.shape:
        check_size(len(glyphs), document.cue.drawing.size)
        glyphs = Glyphs(resize_pixels(glyphs.pixels, document.shape), glyphs.labels)
    if use == Use.ADD:
        if options.cells or not all(isinstance(each, Picture) and each.label for _, each in sources):
            glyphs = _numbered_on(glyphs, document)
        document = edits.add_glyphs(document, glyphs)
    return ImportPreview(use, read_shape, glyphs, notes, document)


def _numbered_on(glyphs: Glyphs, document: Document) -> Glyphs:
    """Nameless glyphs are numbered from 1, and would pass for more examples of the shelf's 1, 2, 3."""
    taken = {entry.label for entry in document.entries}
    if glyphs.labels != tuple(map(str, range(1, len(glyphs) + 1))) or taken.isdisjoint(glyphs.labels):
        return glyphs
    known = {entry.pixels.tobytes(): entry.label for entry in document.entries}
    free = (str(number) for number in count(1) if str(number) not in taken)
    return Glyphs(glyphs.pixels, [known.get(pixels.tobytes()) or next(free) for pixels in glyphs.pixels])
