"""Which stored glyph a cue's name points to."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

Words = tuple[str, ...]

# A file manager's counter, as in "H (2)".
_COUNTER = re.compile(r"(?<=\S)\s*\(\d+\)")
_WORD = re.compile(r"\d+|[^\W\d_]+|[^\w\s.,()\[\]-]")
# After any other word, as in "cue-2" or "test3", a number only counts the cues.
_BEFORE_A_NUMBER = re.compile(
    r"noisy|noised|damaged|corrupt(ed)?|distorted|broken|copy|of|digit|cyfra|zaszumion\w+|цифра|зашумл\w+",
    re.IGNORECASE,
)


class CueNames:
    """Looks up "L", "L_noisy", "c2", "x4 copy" or "noisy-H (2)" among the stored labels."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._words = {label: _words(label) for label in labels if label}
        # With "H_clean" and "L_clean" stored, "H_noisy" points to the first.
        shared = set.intersection(*map(set, self._words.values())) if len(self._words) > 1 else set()
        own = {label: tuple(w for w in words if w not in shared) for label, words in self._words.items()}
        own = {label: words for label, words in own.items() if not "".join(words).isdigit()}
        self._tables = [
            (fold, _labels_by_words(words, fold))
            for words in (self._words, own)
            for fold in (str, str.casefold)
        ]

    def label_for(self, name: str) -> str | None:
        """None if the name holds no label, or holds several."""
        if name in self._words:
            return name
        words = _words(_COUNTER.sub("", name))
        for fold, table in self._tables:
            if found := _longest_matches(tuple(map(fold, words)), table):
                return found.pop() if len(found) == 1 else None
        return None


def _words(text: str) -> Words:
    """Split at separators, between letters and digits, and before the capital in "noisyH"."""
    text = unicodedata.normalize("NFC", text)
    spaced = "".join(
        f" {b}" if a.islower() and b.isupper() else b for a, b in zip(f" {text}", text, strict=False)
    )
    return tuple(_WORD.findall(spaced))


def _labels_by_words(words: Mapping[str, Words], fold: Callable[[str], str]) -> dict[Words, set[str]]:
    table: dict[Words, set[str]] = {}
    for label, each in words.items():
        table.setdefault(tuple(map(fold, each)), set()).add(label)
    return table


def _longest_matches(words: Words, table: Mapping[Words, set[str]]) -> set[str]:
    """The labels whose words stand together in `words`, but for those inside a longer label's."""
    found: set[str] = set()
    lengths, reached = sorted({len(key) for key in table} - {0}, reverse=True), 0
    for start, word in enumerate(words):
        if word.isdigit() and not all(map(_BEFORE_A_NUMBER.fullmatch, words[:start])):
            continue
        runs = (words[start : start + length] for length in lengths)
        run = next((run for run in runs if run in table), ())
        if run and start + len(run) > reached:
            found |= table[run]
            reached = start + len(run)
    return found
