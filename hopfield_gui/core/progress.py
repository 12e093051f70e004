"""How slow work reports its progress and is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called often with the share done, from 0 to 1. It stops the work by raising `Cancelled`."""


class Cancelled(Exception):
    """The result is no longer wanted."""


def ignore_progress(share: float) -> None:
    """The default for callers that do not watch."""
