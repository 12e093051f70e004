"""How slow work reports its progress and is stopped."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""Called often with the share done, from 0 to 1. It stops the work by raising `Cancelled`."""


class Cancelled(Exception):
    """The result is no longer wanted."""


def ignore_progress(share: float) -> None:
    """The default for callers that do not watch."""


def part_of(progress: Progress, part: float, parts: float) -> Progress:
    """The progress of one of several equal parts of the work, counted from 0."""
    return between(progress, part / parts, (part + 1) / parts)


def between(progress: Progress, start: float, end: float) -> Progress:
    """The progress of the work that takes the whole from the share `start` to the share `end`."""
    return lambda share: progress(start + share * (end - start))


def held_at(progress: Progress, share: float) -> Progress:
    """For work of unknown length, which only has to be open to cancelling."""
    return between(progress, share, share)


def weighted_parts(progress: Progress, weights: Sequence[float]) -> list[Progress]:
    """The progress of each of several parts of the work, which take time in these proportions."""
    edges = [edge / sum(weights) for edge in accumulate(weights, initial=0)]
    return [between(progress, start, end) for start, end in pairwise(edges)]


def reporting(items: Sequence[T], progress: Progress) -> Iterator[T]:
    """The items, with the share done reported before each."""
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item
