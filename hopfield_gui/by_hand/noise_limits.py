"""The most flipped bits that each vector survives, in a Hopfield network, a Hamming network and a BAM."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from hopfield_gui.by_hand.model import Model, build_model
from hopfield_gui.by_hand.tables import CueTable
from hopfield_gui.by_hand.worksheet import TEXTS, Worksheet
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.progress import Progress, part_of, reporting
from hopfield_gui.core.tables import CellValue, Table
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.trace import Trace

TRIALS = 200
_NETWORKS = {
    "hopfield": translatable("Hopfield"),
    "hamming": translatable("Hamming"),
    "bam": translatable("BAM"),
}


class _Entrance(NamedTuple):
    """A network, and the worksheet's field that holds its cue."""

    title: str
    model: Model
    field: str = "cue"

    def trial(self, cue: str) -> dict[str, str]:
        return {"network": self.model.sheet.network, self.field: cue}


def noise_tables(sheet: Worksheet, progress: Progress) -> list[Table]:
    if "vectors" not in TEXTS[sheet.network]:
        raise InputError("Noise is measured on stored vectors, and this network has none.")
    entrances = [
        _Entrance(tr(title), build_model(replace(sheet, network=n))) for n, title in _NETWORKS.items()
    ]
    bam = entrances[-1].model
    assert isinstance(bam.memory, BidirectionalMemory)
    entrances.append(_Entrance(tr("BAM, from y"), replace(bam, memory=bam.memory.reverse), "partner_cue"))
    return [_limits(sheet, entrances, part_of(progress, 0, 2)), _examples(entrances, part_of(progress, 1, 2))]


def _limits(sheet: Worksheet, entrances: Sequence[_Entrance], progress: Progress) -> Table:
    names, size = entrances[0].model.names, max(each.model.memory.size for each in entrances)
    rows: list[list[CellValue]] = []
    trials = []
    for index, name in enumerate(names):
        for entrance in entrances:
            model = entrance.model
            own_progress = part_of(progress, len(rows), len(names) * len(entrances))
            shares, survived, lost = _measure(model, index, own_progress)
            half = next((k for k, share in enumerate(shares) if share < 0.5), len(shares)) - 1
            limits: list[CellValue] = [tr("not stable") if k < 0 else k for k in (survived, half)]
            cue = "" if lost is None else model.text(lost)
            percents = [f"{min(round(100 * s), 99 + (s == 1))}%" for s in shares[1:]]
            rows.append([name, entrance.title, *limits, cue, *percents])
            trials.append(entrance.trial(cue or name))
    header = [tr("Vector"), tr("Network"), tr("Survives"), tr("Half the time"), tr("First cue lost")]
    width = max(map(len, rows))
    header += map(str, range(1, width - len(header) + 1))
    if comb(size, size // 2) <= TRIALS:
        method = tr("Every possible cue was tried.")
    else:
        method = tr(
            "Past {trials} possible cues, {trials} are drawn (seed {seed}), so a rarer one may fail sooner.",
            trials=TRIALS,
            seed=sheet.values["seed"],
        )
    note = tr("The most flipped bits survived, then the share restored with 1, 2, 3… flipped.")
    padded = [row + [""] * (width - len(row)) for row in rows]
    return CueTable(tr("Noise survived"), header, padded, f"{note} {method}", trials=trials)


def _examples(entrances: Sequence[_Entrance], progress: Progress) -> Table:
    """One cue for each number of flipped bits, up to the first that is lost."""
    rows: list[list[CellValue]] = []
    trials = []
    for index, name in enumerate(reporting(entrances[0].model.names, progress)):
        for entrance in entrances:
            model = entrance.model
            cue = (vector := model.memory.patterns[index]).copy()
            order = np.random.default_rng([model.sheet.values["seed"], index]).permutation(len(cue))
            for count, bit in enumerate(order, 1):
                cue[bit] ^= True
                trace = model.recall(cue.copy())
                distance = int(np.count_nonzero(trace.state != vector))
                states = model.text(cue), model.text(trace.state)
                rows.append([name, entrance.title, count, *states, distance])
                trials.append(entrance.trial(model.text(cue)))
                if not _restored(trace, index):
                    break
    header = (tr("Vector"), tr("Network"), tr("Flipped"), tr("Cue"), tr("Output"), tr("Distance"))
    note = tr(
        "One more bit is flipped in each row, until the vector is lost. The distance is the output's from it."
    )
    return CueTable(tr("A cue at each level"), header, rows, note, trials=trials)


def _measure(model: Model, index: int, progress: Progress) -> tuple[list[float], int, Pixels | None]:
    """The share restored for 0, 1, 2… flips, the most flips before any loss, and the first cue lost."""
    patterns, size = model.memory.patterns, model.memory.size
    shares: list[float] = []
    survived, lost = -1, None
    for count in range(size + 1):
        progress(count / (size + 1))
        cues = patterns[index] ^ _masks(size, count, model.sheet.values["seed"])
        failures = [cue for cue in cues if not _restores(model, index, cue)]
        shares.append(1 - len(failures) / len(cues))
        if lost is None:
            aimed = (
                cue for cue in _towards_others(patterns, index, count) if not _restores(model, index, cue)
            )
            lost = failures[0] if failures else next(aimed, None)
            survived += lost is None
        if not shares[-1]:
            break
    return shares, survived, lost


def _masks(size: int, count: int, seed: int) -> Pixels:
    """Every way to flip `count` bits, or a sample. All networks get the same."""
    if comb(size, count) > TRIALS:
        masks = np.tile(np.arange(size) < count, (TRIALS, 1))
        return np.random.default_rng([seed, count]).permuted(masks, axis=1)
    return np.array([[k in chosen for k in range(size)] for chosen in combinations(range(size), count)])


def _towards_others(patterns: Pixels, index: int, count: int) -> Iterator[Pixels]:
    """The likeliest losses, which a sample may miss: every flip leads towards one other vector."""
    for differs in patterns != patterns[index]:
        if differs.sum() >= count:
            yield patterns[index] ^ (differs & (differs.cumsum() <= count))


def _restores(model: Model, index: int, cue: Pixels) -> bool:
    return _restored(model.recall(cue), index)


def _restored(trace: Trace, index: int) -> bool:
    restored = not trace.failure and np.array_equal(trace.state, trace.memory.patterns[index])
    return restored and trace.holds_partners_of(index) is not False
