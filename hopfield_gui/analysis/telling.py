"""How a document's recall is told: a headline, a sentence or two, and whether it went well."""

from typing import NamedTuple

import numpy as np

from hopfield_gui.analysis.study import Run
from hopfield_gui.analysis.wording import explanation, headline, quoted
from hopfield_gui.core.language import tr
from hopfield_gui.document.pairs import partner_label
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.verdict import Kind


class Telling(NamedTuple):
    headline: str
    detail: str
    success: bool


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
            detail = tr("The network chose among the glyphs, each in its style nearest to the drawing.")
        return Telling(tr("Recognised as {glyph}", glyph=quoted(answer.label)), detail, not answer.doubtful)
    if answer:
        detail = tr("The drawing is too unlike every stored glyph.")
        if outcome.verdict.kind != Kind.RECALLED:
            detail = f"{ending}. {explanation(outcome, labels)}"
        return Telling(tr("Not recognised"), detail, False)
    if outcome.verdict.kind != Kind.RECALLED or outcome.verdict.index is None:
        return Telling(ending, explanation(outcome, labels), False)
    detail, success = explanation(outcome, labels), not outcome.crossed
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
