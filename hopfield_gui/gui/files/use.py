"""What a file is brought in for."""

from enum import StrEnum


class Use(StrEnum):
    OPEN = "open"
    REPLACE = "replace"
    ADD = "add"
    CUE = "cue"
    TESTS = "tests"
