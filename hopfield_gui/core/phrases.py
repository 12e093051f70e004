"""Users' labels inside a sentence."""

from collections.abc import Iterable, Sequence

from hopfield_gui.core.language import tr

_LONGEST_LABEL = 24
_LONGEST_LIST = 7


def short_label(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def quoted(label: str) -> str:
    return tr("“{label}”", label=short_label(label))


def listed(names: Iterable[str]) -> str:
    *others, last = names
    if len(others) >= _LONGEST_LIST:
        return ", ".join(others[:_LONGEST_LIST]) + "…"
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def named(indices: Iterable[int], labels: Sequence[str]) -> str:
    return listed(quoted(labels[index]) for index in indices)
