"""What a file is brought in for."""

from enum import StrEnum


class Use(StrEnum):
    OPEN = "open"
    REPLACE = "replace"
    ADD = "add"
    CUE = "cue"
    TESTS = "tests"

    @property
    def stores(self) -> bool:
        """Whether the glyphs go into the memory."""
        return self not in (Use.CUE, Use.TESTS)

    @property
    def starts_afresh(self) -> bool:
        """Whether they take the place of all that was stored, on a grid of their own."""
        return self in (Use.OPEN, Use.REPLACE)
