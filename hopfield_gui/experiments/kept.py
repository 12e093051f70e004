"""A run as a project keeps it: its sweep, and one short line for each point. It is never measured again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod

import msgspec
import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.seeds import MAX_SEED
from hopfield_gui.experiments.points import Amount, Point, PointKey, Trial
from hopfield_gui.experiments.sweep import Sweep
from hopfield_gui.networks.verdict import Kind

MAX_NAME = 200


class _Line(msgspec.Struct, array_like=True, omit_defaults=True):
    place: PointKey
    value: Amount | None
    interval: tuple[Amount, Amount] | None
    trials: int
    examples: tuple[Trial, ...] = ()
    alike: tuple[Trial, ...] = ()
    theory: float | None = None
    ending: tuple[Kind, str | None] | None = None
    picture: tuple[tuple[int, ...], bytes] | None = None
    """Its shape and its packed pixels."""


@dataclass(frozen=True)
class KeptRun:
    number: int
    name: str
    """If empty, it goes by its first figure's title, in the current language."""
    sweep: Sweep
    sets: Mapping[str, str]
    """For each set of glyphs that the sweep names, its key in the lab. Random ones follow from the seed."""
    complete: bool
    points: tuple[str, ...]

    def __post_init__(self) -> None:
        if len(self.name) > MAX_NAME:
            raise InputError("A run's name takes at most {limit} characters.", limit=MAX_NAME)
        series, steps = range(len(self.sweep.series)), range(len(self.sweep.xs))
        fits = all(
            point.place.series in series
            and all(t.series in series and t.step in steps and 0 <= t.seed <= MAX_SEED for t in trials)
            for point in self.unpacked
            for trials in (point.examples, point.alike)
        )
        if not fits or self.sets.keys() != set(self.sweep.set_names):
            raise InputError(
                "The file is damaged: run {number} does not fit its settings.", number=self.number
            )

    @cached_property
    def unpacked(self) -> tuple[Point, ...]:
        decoder = msgspec.json.Decoder(_Line)
        try:
            return tuple(_point(decoder.decode(line)) for line in self.points)
        except (msgspec.DecodeError, ValueError) as error:
            raise InputError("The file is damaged: {reason}", reason=error) from error


def pack_points(points: Iterable[Point]) -> tuple[str, ...]:
    return tuple(msgspec.json.encode(_line(point)).decode() for point in points)


def _line(p: Point) -> _Line:
    picture = None if p.picture is None else (p.picture.shape, np.packbits(p.picture).tobytes())
    return _Line(p.place, p.value, p.interval, p.trials, p.examples, p.alike, p.theory, p.ending, picture)


def _point(line: _Line) -> Point:
    picture = unpack_pixels(*line.picture) if line.picture else None
    return Point(
        line.place,
        line.value,
        line.interval,
        line.trials,
        line.examples,
        picture,
        line.ending,
        line.theory,
        line.alike,
    )


def unpack_pixels(shape: tuple[int, ...], packed: bytes) -> Pixels:
    return np.unpackbits(np.frombuffer(packed, np.uint8))[: prod(shape)].astype(bool).reshape(shape)
