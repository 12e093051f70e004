"""How slow work reports its progress and is stopped."""

from collections.abc import Callable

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
