"""How a document's recall is told: a headline, a sentence or two, and whether it went well."""

from typing import NamedTuple

import numpy as np

from hopfield_gui.analysis.study import Run
from hopfield_gui.analysis.wording import explanation, headline, named, quoted, settings_line
from hopfield_gui.core.glyphs import size_text
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.noise import Part
from hopfield_gui.document.document import Document
from hopfield_gui.document.pairs import partner_label
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.verdict import Kind

_NEAR_MISS = 0.01


class Telling(NamedTuple):
    headline: str
    detail: str
    success: bool


def recall_caption(document: Document, setup: Setup, run: Run | None) -> str:
    """The network, its conventions, the seed and the cue's damage: enough to repeat the recall."""
    cue, source = document.cue, document.index_of(document.cue.drawing)
    parts = [settings_line(setup, document.shape, document.seed)]
    if source is not None:
        parts.append(tr("cue {glyph}", glyph=quoted(document.stored[source].label)))
    if cue.noise:
        parts.append(tr("noise {share}", share=f"{cue.noise:.0%}"))
    if cue.hidden != Part.NONE:
        parts.append(tr("a part hidden"))
    if run and run.task.fitted:
        parts.append(tr("fitted to {size}", size=size_text(run.trace.cue.shape)))
    return " · ".join(parts)


def tell(run: Run) -> Telling:
    outcome, labels, answer = run.outcome, run.trained.labels, run.answer
    ending = headline(outcome, labels)
    if run.task.blank:
        return Telling(
            tr("Not recognised"), tr("The cue is blank, so where the network ended says nothing."), False
        )
    if answer and answer.label is not None:
        detail = tr("A close call: another glyph fits nearly as well, or none fits well.")
        if not answer.doubtful:
            detail = tr("It settled in a printed or handwritten form of this glyph.")
        return Telling(tr("Recognised as {glyph}", glyph=quoted(answer.label)), detail, not answer.doubtful)
    if answer:
        detail = f"{ending}. {explanation(outcome, labels)}"
        if outcome.verdict.kind == Kind.RECALLED and outcome.verdict.index is not None:
            detail = tr(
                "The network ended in {glyph}, but the drawing is too unlike it.",
                glyph=quoted(labels[outcome.verdict.index]),
            )
        return Telling(tr("Not recognised"), detail, False)
    distances = run.trace.memory.distances(run.trace.state)
    nearest = np.flatnonzero(distances == outcome.final_distance).tolist()
    if outcome.verdict.kind == Kind.SPURIOUS and outcome.final_distance <= _NEAR_MISS * run.trace.cue.size:
        near_miss = trn(
            "A near miss: it is stable, but {n} pixel differs from {glyph}.",
            "A near miss: it is stable, but {n} pixels differ from {glyph}.",
            outcome.final_distance,
            glyph=quoted(labels[nearest[0]]),
        )
        return Telling(ending, near_miss, False)
    if outcome.verdict.kind != Kind.RECALLED or outcome.verdict.index is None:
        return Telling(ending, explanation(outcome, labels), False)
    detail, success = explanation(outcome, labels), not (outcome.crossed or outcome.blank_weights)
    if len(twins := {labels[k]: k for k in nearest}) > 1:
        detail += " " + tr("{glyphs} are the same picture.", glyphs=named(twins.values(), labels))
    if run.task.freehand:
        detail = tr("Fitting is off, so the drawing was compared pixel by pixel, just where it is.")
        success = False
    if isinstance(memory := run.trace.memory, BidirectionalMemory) and run.trace.partner_states is not None:
        index = outcome.verdict.index
        partner = quoted(partner_label(run.trained.entries[index]))
        if np.array_equal(run.trace.partner_states[-1], memory.partners[index]):
            detail += " " + tr("The other layer holds its partner, {partner}.", partner=partner)
        else:
            detail += " " + tr("But the other layer does not hold its partner, {partner}.", partner=partner)
            success = False
    return Telling(ending, detail, success)
