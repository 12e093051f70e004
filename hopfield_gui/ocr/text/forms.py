"""Black and white glyphs with a column to a 64-bit word, so that one can quickly be laid on a cue."""

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.ocr.page.grid import ROWS, GreyLevels

Packed = NDArray[np.uint64]
"""(..., columns). Row r is bit r + 1, which leaves room to move a row either way."""

_WEIGHTS, _BETWEEN_WEIGHTS = (0.5, 0.25, 0.75), (0.35, 0.65)
"""The levels at which a glyph is cut: as it is, bolder and lighter; and so, half a pixel further on."""
_MOVES = np.array([(across, down) for across in (0, -1, 1, -2, 2) for down in (0, -1, 1)])
_AT_ONCE = 64


def packed(pixels: Pixels) -> Packed:
    """From (..., columns, ROWS)."""
    octets = np.ascontiguousarray(np.packbits(pixels, axis=-1, bitorder="little"))
    return octets.view("<u8")[..., 0] << np.uint64(1)


def unpacked(words: Packed) -> Pixels:
    octets = np.ascontiguousarray(words >> np.uint64(1), "<u8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=ROWS, bitorder="little").view(bool)


def forms_of(picture: GreyLevels) -> Packed:
    """(forms, columns). Moved by half a pixel, a sharp stem can gain or lose just one column."""
    between = (picture + np.roll(picture, 1, axis=0)) / 2
    return packed(
        np.array([picture > level for level in _WEIGHTS] + [between > level for level in _BETWEEN_WEIGHTS])
    )


def laid_on(cues: Packed, forms: Packed) -> Packed:
    """For each of (count, columns) cues, the nearest of its (count, forms, columns), after a small move."""
    laid = np.empty_like(cues)
    for start in range(0, len(cues), _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        moved = _moved(cues[some, None], -_MOVES)
        misses = np.bitwise_count(forms[some, :, None] ^ moved[:, None]).sum(axis=-1, dtype=np.int16)
        form, move = np.divmod(misses.reshape(len(moved), -1).argmin(axis=1), len(_MOVES))
        laid[some] = _moved(forms[some][np.arange(len(moved)), form, None], _MOVES[move, None])[:, 0]
    return laid


def _moved(words: Packed, moves: NDArray[np.integer]) -> Packed:
    """(count, 1, columns) by each of (moves, 2) or (count, moves, 2). The blank margins wrap around."""
    across, down = moves[..., :1], moves[..., 1:]
    columns = (np.arange(words.shape[-1]) - across) % words.shape[-1]
    shifted = words[np.arange(len(words))[:, None, None], 0, columns]
    return shifted << (down + 1).astype(np.uint64) >> np.uint64(1)
