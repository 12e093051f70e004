"""WAV files, read as mono at 8 kHz and written as 16 bits."""

import io
import re
import warnings
import wave
from typing import NamedTuple

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.kinds.sound import MAX_SAMPLES, SAMPLE_RATE

SOUND_SUFFIXES = (".wav", ".wave")
WAV_MAGIC = re.compile(rb"(RIFF|RIFX|RF64)....WAVE", re.S)

_SLOWEST_RATE, _FASTEST_RATE = 1000, 768_000
# Silence after the clip, in seconds, so that its end does not wrap round into its start.
_GUARD = 1


class Recording(NamedTuple):
    samples: Floats
    """From -1 to 1. Of a long recording, only as much as a clip can hold."""
    length: int
    """Of the whole, in samples."""


def read_wav(content: bytes) -> Recording:
    from scipy.io import wavfile

    try:
        with warnings.catch_warnings(action="ignore"):  # of chunks that hold no sound
            rate, data = wavfile.read(io.BytesIO(content))
    except Exception as error:  # A damaged header raises errors of many types.
        raise InputError(
            "The sound is damaged or compressed. Save it as a WAV file of the usual kind, PCM."
        ) from error
    if not _SLOWEST_RATE <= rate <= _FASTEST_RATE:
        raise InputError("The sound claims {rate} samples a second, so its file is damaged.", rate=rate)
    length = round(len(data) * SAMPLE_RATE / rate)
    if not length:
        raise InputError("The file holds no sound.")
    with np.errstate(all="ignore"):
        samples = data[: (MAX_SAMPLES // SAMPLE_RATE + 1) * rate].astype(float)
    if not np.isfinite(samples).all():
        raise InputError("Each value must be a number, and not NaN or infinity.")
    if data.dtype.kind != "f":
        samples = samples / 2 ** (8 * data.itemsize - 1) - (data.dtype.kind == "u")
    mono = np.clip(samples, -1, 1).reshape(len(samples), -1).mean(axis=1)
    return Recording(np.clip(_resampled(mono, rate)[: min(length, MAX_SAMPLES)], -1, 1), length)


def _resampled(samples: Floats, rate: int) -> Floats:
    """Keep the frequencies that the new rate can hold, so that higher ones do not fold down into whistles."""
    if rate == SAMPLE_RATE:
        return samples
    seconds = -(-len(samples) // rate) + _GUARD
    return np.fft.irfft(np.fft.rfft(samples, seconds * rate), seconds * SAMPLE_RATE) * SAMPLE_RATE / rate


def wav_bytes(samples: Floats) -> bytes:
    """One clip's values, such as a run's `value`."""
    output = io.BytesIO()
    with wave.open(output, "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, len(samples), "NONE", ""))
        file.writeframes(np.clip(np.rint(samples * 2**15), -(2**15), 2**15 - 1).astype(np.int16).tobytes())
    return output.getvalue()
