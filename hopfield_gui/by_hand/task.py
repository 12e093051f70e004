"""A worksheet's network in the Recall page's terms, so that a report can describe it."""

import numpy as np

from hopfield_gui.analysis.task import Cue, Entry, RecallTask
from hopfield_gui.by_hand.model import build_model
from hopfield_gui.by_hand.worksheet import PARAMETERS, Worksheet
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.packed_matrix import pack_matrix
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.catalogue import find_network
from hopfield_gui.networks.setup import Setup


def worksheet_task(sheet: Worksheet) -> RecallTask:
    """Each vector is a glyph of one row. Typed weights store nothing, so a blank stands in."""
    if sheet.network == "maxnet":
        raise InputError("MAXNET alone is only a part of a network. Choose the Hamming network.")
    model = build_model(sheet)
    memory, blank = model.memory, np.zeros((1, model.memory.size), bool)
    name = {"hopfield": sheet.values["rule"], "weights": "own"}.get(sheet.network, sheet.network)
    thresholds = memory.options.get("thresholds", 0)
    given = {each.name: sheet.values[each.name] for each in PARAMETERS[sheet.network]}
    given |= {
        "correction": "off",
        "thresholds": thresholds if np.ptp(thresholds) else np.max(thresholds).item(),
    }
    if sheet.network == "weights":
        given["weights"] = pack_matrix(memory.weights)
    partners: list[Glyph | None] = [None] * len(model.names)
    if isinstance(memory, BidirectionalMemory):
        partners = [Glyph("", partner[None]) for partner in memory.partners]
    entries = tuple(
        Entry(label, pattern[None], partner=partner)
        for label, pattern, partner in zip(model.names, memory.patterns, partners, strict=True)
    )
    setup = Setup(name, {key: value for key, value in given.items() if key in find_network(name).defaults})
    return RecallTask(Cue(blank), entries or (Entry("", blank),), setup, seed=sheet.values["seed"])
