"""A network's weights and a recall's steps, as CSV and .npy files.

They may hold millions of numbers, so they are written from arrays, a band at a time, and are never a `Table`.
"""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.analysis.overlaps import overlaps_at
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.progress import Progress, between, ignore_progress
from hopfield_gui.core.spreadsheet import csv_bytes
from hopfield_gui.formats.export import npy_bytes
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.trace import Trace

MAX_NUMBERS = 4096 * 4096
"""The weights of a 64×64 grid."""

_NUMBERS_AT_ONCE = 200_000
_SHARE_BEFORE_WRITING = 0.25
_STEP_COLUMNS = ("step", "sweep", "neuron", "flips")
# Plain ASCII needs no byte-order mark, and a line without commas no quotes, so numpy skips it as a comment.
_PLAIN = str.maketrans({"·": "|", "×": "x", "−": "-", "’": "'", ",": "", ";": "", '"': ""})


def check_weights(memory: Memory) -> None:
    _check(*memory.weights_shape)


def check_trace(trace: Trace) -> None:
    _check(trace.steps + 1, len(_STEP_COLUMNS) + 1 + len(trace.memory.patterns))


def weights_npy(memory: Memory, progress: Progress = ignore_progress) -> bytes:
    output = io.BytesIO()
    for band in _weight_bands(memory, progress):
        if not output.tell():
            header = {"descr": band.dtype.str, "fortran_order": False, "shape": memory.weights_shape}
            np.lib.format.write_array_header_1_0(output, header)
        output.write(band.tobytes())
    return output.getvalue()


def weights_csv(memory: Memory, settings: str, progress: Progress = ignore_progress) -> bytes:
    """The bare matrix under one comment line."""
    rows = chain.from_iterable(map(_whole_if_possible, _weight_bands(memory, progress)))
    return _commented(settings, rows)


def trace_records(trace: Trace, progress: Progress = ignore_progress) -> NDArray[np.void]:
    """A record for each step, from the cue on. Sweeps and neurons count from 1, and 0 stands for none.

    `flips` is how many neurons the step changed, and `overlaps` has x·s / N for each stored glyph x.
    A Hamming network has `scores`, its competing units, in place of `energy`.
    """
    check_trace(trace)
    steps = np.arange(trace.steps + 1)
    columns: dict[str, NDArray[np.generic]] = {
        "step": steps,
        "sweep": np.where(steps, np.searchsorted(trace.sweep_ends, steps) + 1, 0),
        "neuron": np.array([0 if k is None else k + 1 for k in map(trace.neuron_at, steps.tolist())]),
        "flips": np.bincount(trace.flip_steps, minlength=len(steps)),
    }
    if trace.energies is not None:
        columns["energy"] = trace.energies
    columns["overlaps"] = overlaps_at(trace, steps, progress)
    if trace.energies is None:
        columns["scores"] = np.array([trace.matches_at(step).values for step in steps.tolist()])
    records = np.empty(
        len(steps), [(name, values.dtype, values.shape[1:]) for name, values in columns.items()]
    )
    for name, values in columns.items():
        records[name] = values
    return records


def trace_npy(trace: Trace, progress: Progress = ignore_progress) -> bytes:
    return npy_bytes(trace_records(trace, progress))


def trace_csv(
    trace: Trace, labels: Sequence[str], settings: str, progress: Progress = ignore_progress
) -> bytes:
    records = trace_records(trace, between(progress, 0, _SHARE_BEFORE_WRITING))
    writing = between(progress, _SHARE_BEFORE_WRITING, 1)
    names = records.dtype.names or ()
    single = [name for name in names if records[name].ndim == 1]
    per_glyph = [name for name in names if name not in single]

    def rows() -> Iterator[list[object]]:
        yield [*single, *(f"{name.removesuffix('s')} {label}" for name in per_glyph for label in labels)]
        for step, record in enumerate(records):
            writing(step / len(records))
            values = chain.from_iterable(record[name].round(6).tolist() for name in per_glyph)
            yield [*(record[name].item() for name in single), *values]

    return _commented(settings, rows())


def _check(rows: int, columns: int) -> None:
    if rows * columns > MAX_NUMBERS:
        raise InputError(
            "The table would have {rows} rows of {columns} numbers, past the limit of {limit} numbers. "
            "A smaller grid makes it smaller.",
            rows=rows,
            columns=columns,
            limit=MAX_NUMBERS,
        )


def _weight_bands(memory: Memory, progress: Progress) -> Iterator[Floats]:
    check_weights(memory)
    height, width = memory.weights_shape
    band = math.ceil(_NUMBERS_AT_ONCE / width)
    for top in range(0, height, band):
        progress(top / height)
        yield memory.weight_block(np.arange(top, min(top + band, height)), np.arange(width))


def _whole_if_possible(band: Floats) -> NDArray[np.number]:
    return band.astype(np.int64) if np.array_equal(band, band.round()) and abs(band).max() < 2**53 else band


def _commented(settings: str, rows: Iterable[Iterable[object]]) -> bytes:
    return csv_bytes(chain([[f"# {settings.translate(_PLAIN)}"]], rows))
