"""Synthesise the bundled clips: python -m assets.tools.make_clips

Each lasts a second, and differs from the others both in tone and in the outline of its waveform.
"""

from collections.abc import Sequence

import numpy as np

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.kinds.sound import SAMPLE_RATE
from hopfield_gui.formats.sound import wav_bytes

TIME = np.arange(SAMPLE_RATE) / SAMPLE_RATE
PEAK = 0.7
C4, E4, G4, C5, E5 = 261.63, 329.63, 392.0, 523.25, 659.26


def tone(pitch: float | Floats, overtones: Sequence[float] = (1,)) -> Floats:
    """`pitch` is in hertz, and may change from sample to sample."""
    phase = 2 * np.pi * np.cumsum(np.broadcast_to(pitch, TIME.shape)) / SAMPLE_RATE
    return np.sum([level * np.sin(k * phase) for k, level in enumerate(overtones, 1)], axis=0)


def struck(start: float, fading: float) -> Floats:
    since = np.maximum(TIME - start, 0)
    return np.minimum(since / 0.004, 1) * np.exp(-since / fading)


def held(start: float, end: float, edge: float = 0.02) -> Floats:
    return np.sin(np.pi / 2 * np.clip(np.minimum(TIME - start, end - TIME) / edge, 0, 1)) ** 2


def mixed(parts: Sequence[Floats]) -> Floats:
    return np.sum(parts, axis=0)


def bell() -> Floats:
    partials = ((0.5, 0.5, 0.6), (1, 1, 0.4), (1.2, 0.5, 0.3), (1.5, 0.25, 0.2), (2, 0.5, 0.2), (3, 0.2, 0.1))
    return mixed([level * tone(587 * ratio) * struck(0, fading) for ratio, level, fading in partials])


def bird() -> Floats:
    starts = (0.02, 0.16, 0.3)
    chirps = [tone(1500 + 9000 * np.clip(TIME - at, 0, 0.11)) * held(at, at + 0.11, 0.05) for at in starts]
    return mixed([*chirps, 0.6 * tone(2300 - 500 * TIME + 220 * tone(22)) * held(0.46, 1, 0.15)])


def harp() -> Floats:
    notes = (C4, E4, G4, C5, E5)
    return mixed([tone(note, (1, 0.4, 0.15)) * struck(0.17 * k, 0.13) for k, note in enumerate(notes)])


def drum() -> Floats:
    beats = ((0.0, 1.0), (0.375, 0.6), (0.56, 1.0))
    falling = [130 + 160 * np.exp(-np.maximum(TIME - at, 0) / 0.03) for at, _ in beats]
    return mixed(
        [level * tone(f, (1, 0.3)) * struck(at, 0.11) for f, (at, level) in zip(falling, beats, strict=True)]
    )


def cuckoo() -> Floats:
    return tone(698, (1, 0.08)) * held(0.03, 0.33, 0.12) + 0.8 * tone(554, (1, 0.08)) * held(0.42, 0.98, 0.2)


def organ() -> Floats:
    return mixed([tone(note, (1, 0.5, 0.25, 0.2)) for note in (220, 277.18, 329.63)]) * (0.15 + TIME)


def telephone() -> Floats:
    return tone(np.where(tone(16) > 0, 880, 1100)) * (held(0, 0.42) + held(0.56, 0.98))


def whistle() -> Floats:
    arch = np.sin(np.pi * TIME)
    return tone(600 + 700 * arch**2 + 12 * tone(6), (1, 0.05)) * arch


def main() -> None:
    for number, make in enumerate((bell, bird, harp, drum, cuckoo, organ, telephone, whistle), 1):
        samples = make() * held(-1, 1, 0.04)
        path = asset_path("clips", f"{number}-{make.__name__}.wav")
        path.write_bytes(wav_bytes(PEAK * samples / np.abs(samples).max()))


if __name__ == "__main__":
    main()
