"""What an import would make of the document, worked out before the user agrees to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import numpy as np

from hopfield_gui.analysis.cue_set import named_cues, prepared_cues
from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.analysis.suggestion import try_networks
from hopfield_gui.analysis.task import NamedCue
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.core.kinds import COLOUR, GREY, INK, SOUND, PatternKind
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.core.resize import resize_pixels
from hopfield_gui.document import edits
from hopfield_gui.document.companions import PAIRS_NETWORK, with_companions
from hopfield_gui.document.document import Document
from hopfield_gui.document.kind_edits import demonstration, replace_memory
from hopfield_gui.document.recognition_edits import draw_on_pad
from hopfield_gui.formats.collection.grouping import PatternSet, find_sets
from hopfield_gui.formats.collection.opened import Collection
from hopfield_gui.formats.collection.roles import Role, hints_of
from hopfield_gui.formats.collection.selection import (
    Selection,
    as_cues,
    known_classes,
    members_of,
    read_cue_sets,
    read_sets,
)
from hopfield_gui.formats.encodings import Undecoded
from hopfield_gui.formats.images.pictures import Picture
from hopfield_gui.formats.labels import FEW, classes_of
from hopfield_gui.formats.layout import Shape
from hopfield_gui.formats.load import LoadedGlyphs, suggest_kind
from hopfield_gui.formats.options import Doubt, ReadOptions
from hopfield_gui.gui.files.use import Use
from hopfield_gui.networks.setup import Setup

DATA_SET = 1000
"""From so many glyphs on, a few of each label are offered in place of them all."""
_FILES_LOOKED_AT = 12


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
    """The glyphs themselves if they are to be cues, or else the test cues that come with them."""
    remark: str = ""
    """Which network a new project starts with, and why."""
    replaces: bool = False
    """They are of another kind than the memory, and so take its place."""
    sets: tuple[PatternSet, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    partners: Glyphs | None = None
    pictures: bool = False
    """They were read from images."""

    @property
    def needs_a_look(self) -> bool:
        """Something was guessed that only the user can settle."""
        return bool(self.doubts) or len({each.role for each in self.sets}) > 1

    @property
    def is_drawing(self) -> bool:
        """In Recognise mode a cue goes on the pad, at whatever size it has."""
        return self.use == Use.CUE and self.prepared.mode == Mode.RECOGNISE

    def document(self, chosen: int = 0) -> Document:
        if self.is_drawing:
            return draw_on_pad(self.prepared, self.glyphs.pixels[chosen])
        if self.use == Use.CUE or (self.use.starts_afresh and self.cues):
            shown = self.cues[chosen if self.use == Use.CUE else 0]
            [(_, cue, _)] = prepared_cues(replace(self.prepared, test_cues=(shown,)))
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


@dataclass(frozen=True)
class Opened:
    """A collection at first sight, before any correction."""

    collection: Collection
    likely: PatternKind
    pictures: bool
    """The set to store is of images alone."""
    named_as_cues: bool
    first: int | None
    """How many of each label to offer, if it is a large data set."""


class NotRead(NamedTuple):
    """The sets are known even so, and another may be chosen."""

    error: InputError
    sets: Sequence[PatternSet]


def look_at(collection: Collection, progress: Progress) -> Opened:
    """Raises `InputError` if there is nothing that a preview could mend."""
    options = ReadOptions()
    sets = find_sets(collection, options, progress)
    members = members_of(collection, sets, Role.STORE)
    sources = []
    for member in members[:: len(members) // _FILES_LOOKED_AT + 1]:
        try:
            sources += collection.sources([member], options, progress)
        except InputError as error:
            if len(collection.files) == 1 and not isinstance(error, Undecoded):
                raise
    classes = known_classes(collection, members, options)
    if classes is None and len(members) == 1 and collection.is_table(members[0].file):
        classes = classes_of(collection.glance(members[0], options, None, progress).labels)
    is_data_set = classes and len(classes) >= DATA_SET and 1 < len(set(classes)) <= len(classes) // (3 * FEW)
    name = next(each.name for each in sets if each.role == Role.STORE)
    return Opened(
        collection,
        suggest_kind(sources),
        bool(sources) and all(isinstance(source.content, Picture) for source in sources),
        hints_of([name, ""])[0].role == Role.CUE,
        FEW if is_data_set else None,
    )


def usual_kind(opened: Opened, use: Use, document: Document) -> PatternKind:
    """Until the user chooses: what the files look like, unless they are to join a memory of pictures."""
    if use in (Use.CUE, Use.TESTS):
        return INK if use == Use.CUE and document.mode == Mode.RECOGNISE else document.kind
    joins = use == Use.ADD and document.entries and document.kind in (GREY, COLOUR)
    return document.kind if joins and (opened.likely in (GREY, COLOUR) or opened.pictures) else opened.likely


def propose(
    collection: Collection,
    options: ReadOptions,
    use: Use,
    document: Document,
    keep_grid: bool,
    progress: Progress,
) -> ImportPreview | NotRead:
    """Glyphs of another size are fitted to the document's grid, or else the grid moves to theirs."""
    sets = find_sets(collection, options, held_at(progress, 0))
    reader = _Reader(
        collection,
        as_cues(sets, document.shape) if use in (Use.CUE, Use.TESTS) else sets,
        use,
        document,
        progress,
    )
    try:
        return _propose(reader, options, keep_grid)
    except InputError as error:
        return NotRead(error, reader.sets)


@dataclass(frozen=True)
class _Reader:
    collection: Collection
    sets: Sequence[PatternSet]
    use: Use
    document: Document
    progress: Progress

    @property
    def for_cues(self) -> bool:
        return self.use in (Use.CUE, Use.TESTS)

    def are_pictures(self) -> bool:
        members = members_of(self.collection, self.sets, Role.CUE if self.for_cues else Role.STORE)
        return all(self.collection.is_picture(member.file) for member in members)

    def read(self, options: ReadOptions, grid: Shape | None) -> Selection:
        if not self.for_cues:
            return read_sets(self.collection, self.sets, options, grid, self.progress)
        stored: Pixels | None = self.document.glyphs().pixels
        if (
            self.use == Use.CUE and self.document.mode == Mode.RECOGNISE
        ):  # The pad takes ink, whatever is stored.
            stored = np.empty((0, *self.document.shape), bool) if self.document.kind is INK else None
        return read_cue_sets(self.collection, self.sets, options, grid, stored, self.progress)

    def on_own_grid(self, options: ReadOptions, pictures: bool) -> Selection:
        """Cues and pasted numbers that state no size are first tried on the document's grid."""
        grid = self.document.shape
        if self.for_cues and self.document.kind is SOUND and options.kind != INK.name:
            return self.read(options, grid)
        pasted = (
            self.collection.is_pasted
            and self.use == Use.ADD
            and options.kind in (None, self.document.kind.name)
        )
        if pictures or options.width or options.height or not (self.for_cues or pasted):
            return self.read(options, None)
        try:
            selection = self.read(options, grid)
        except InputError:
            return self.read(options, None)
        with suppress(InputError):
            if self.read(options, None).loaded.glyphs.shape == selection.loaded.glyphs.shape:
                return selection
        taken = tr("The file does not settle its size, so the grid's is taken.")
        return selection._replace(loaded=selection.loaded._replace(notes=(*selection.loaded.notes, taken)))


def _propose(reader: _Reader, options: ReadOptions, keep_grid: bool) -> ImportPreview:
    use, document = reader.use, reader.document
    pictures = reader.are_pictures()
    selection = reader.on_own_grid(options, pictures)
    read_shape, kind = selection.loaded.glyphs.shape, selection.loaded.glyphs.kind
    is_drawing = use == Use.CUE and document.mode == Mode.RECOGNISE
    own_grid = use.starts_afresh or is_drawing or kind is not document.kind
    if own_grid or kind is SOUND or read_shape == document.shape:
        pass  # A longer clip lengthens the others.
    elif not keep_grid:
        document = edits.resize_grid(document, read_shape)
    elif pictures:
        # From the grey levels again, which keeps thin strokes and the proportions.
        selection = reader.read(replace(options, width=None, height=None), document.shape)
    else:
        loaded, *cues = (_on_grid(each, document.shape) for each in (selection.loaded, *selection.cues))
        selection = selection._replace(loaded=loaded, cues=tuple(cues))
    parts = (selection.loaded, *selection.cues)
    notes = [note for part in parts for note in part.notes]
    if kind is SOUND:
        notes.append(tr("A memory returns one of its stored clips. It cannot clean a new one."))
    preview = ImportPreview(
        use,
        read_shape,
        selection.loaded.glyphs,
        tuple(dict.fromkeys(notes)),
        document,
        tuple(cue for part in (parts if reader.for_cues else selection.cues) for cue in named_cues(part)),
        sets=selection.sets,
        doubts=tuple({doubt.text: doubt for part in parts for doubt in part.doubts}.values()),
        partners=selection.partners,
        pictures=pictures,
    )
    if use == Use.TESTS:
        return replace(preview, prepared=edits.add_test_cues(document, preview.cues))
    return preview if use == Use.CUE else _with_memory(preview, selection, reader.progress)


def _with_memory(preview: ImportPreview, selection: Selection, progress: Progress) -> ImportPreview:
    """With the glyphs stored, and their cues and partners in place."""
    glyphs, document, remark = preview.glyphs, preview.prepared, ""
    replaces = preview.use == Use.ADD and glyphs.kind is not document.kind
    if replaces or preview.use == Use.REPLACE:
        document = replace_memory(document, glyphs)
    elif preview.use == Use.ADD:
        glyphs = glyphs if any(selection.loaded.named) else _numbered_on(glyphs, document)
        document = edits.add_glyphs(document, glyphs)
    elif selection.partners:
        document = demonstration(glyphs)
    else:
        suggestion = try_networks(glyphs, progress=progress)
        document, remark = (
            edits.choose_network(demonstration(glyphs), Setup(suggestion.name)),
            suggestion.text,
        )
    if glyphs.shape != document.shape:  # Clips that are shorter than the stored ones.
        selection = selection._replace(cues=tuple(_on_grid(each, document.shape) for each in selection.cues))
    document = with_companions(document, glyphs.on_grid(document.shape), selection)
    if preview.use != Use.ADD and selection.partners:
        document = edits.choose_network(document, Setup(PAIRS_NETWORK))
    return replace(preview, glyphs=glyphs, prepared=document, remark=remark, replaces=replaces)


def _on_grid(loaded: LoadedGlyphs, shape: Shape) -> LoadedGlyphs:
    return loaded._replace(glyphs=loaded.glyphs.on_grid(shape), known=~resize_pixels(~loaded.known, shape))


def _numbered_on(glyphs: Glyphs, document: Document) -> Glyphs:
    """Nameless glyphs are numbered from 1, and would pass for more examples of the stored 1, 2, 3."""
    taken = {entry.label for entry in document.entries}
    if glyphs.labels != tuple(map(str, range(1, len(glyphs) + 1))) or taken.isdisjoint(glyphs.labels):
        return glyphs
    known = {entry.pixels.tobytes(): entry.label for entry in document.entries}
    free = (str(number) for number in count(1) if str(number) not in taken)
    return Glyphs(glyphs.pixels, [known.get(pixels.tobytes()) or next(free) for pixels in glyphs.pixels])
