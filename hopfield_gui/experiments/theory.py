"""What theory says of Hebb's rule on random patterns, and whether it applies to a point."""

from collections.abc import Iterable
from functools import cache
from math import erfc, log, sqrt

import numpy as np

from hopfield_gui.experiments.case import Case
from hopfield_gui.experiments.measures import Measure

CRITICAL_LOAD = 0.138
# The options under which the theories hold. One that is not known to be harmless rules them out.
_HARMLESS = frozenset(
    {"diagonal", "ties", "scale", "energy", "update", "order", "max_sweeps"}
    | {"temperature", "temperature_unit", "schedule", "cooling", "hot_sweeps"}
)


def is_textbook(case: Case) -> bool:
    """Hebb's rule with -1/+1 states, on independent patterns that are half ink."""
    values = case.values
    return (
        case.given is None
        and (values["generator"], values["ink_share"], values["likeness"]) == ("chance", 0.5, 0)
        and case.setup.name in ("hebb", "statistical")
        and case.setup.options.keys() <= _HARMLESS
    )


def keeps_diagonal(case: Case) -> bool:
    return bool(case.setup.values["diagonal"] == "keep")


def has_textbook_capacity(cases: Iterable[Case], *, cold: bool = True) -> bool:
    """Whether all of them are of the network for which 0.138 N was derived."""
    found = [
        is_textbook(case) and not keeps_diagonal(case) and not (cold and case.setup.values["temperature"])
        for case in cases
    ]
    return bool(found) and all(found)


def one_step_error(load: float, *, diagonal: bool = False) -> float:
    """The chance that a pixel of a stored pattern flips: ½ erfc(m / √(2α)), with α = P/N.

    The signal m is 1, or 1 + α if the diagonal is kept.
    """
    return erfc((1 + load * diagonal) / sqrt(2 * load)) / 2 if load else 0.0


def expected(measure: Measure, case: Case) -> float | None:
    if measure.name == "one_step_error" and is_textbook(case):
        return one_step_error(case.count / case.size, diagonal=keeps_diagonal(case))
    return None


def error_free_capacity(size: float, *, all_patterns: bool) -> float:
    """For large N: up to N / (2 ln N) patterns most are stable, and up to half as many all are."""
    return size / ((4 if all_patterns else 2) * log(size))


@cache
def phase_line() -> tuple[tuple[float, float], ...]:
    """(α, T) where the memories of a large network vanish (Amit, Gutfreund and Sompolinsky, 1985).

    With z normal, m = ⟨tanh((m + σz)/T)⟩, q = ⟨tanh²⟩ and σ² = αq / (1 - (1 - q)/T)². Given m/T and σ/m
    these are explicit, and the line is the highest α of any solution at each T.
    """
    z = np.linspace(-6, 6, 481)
    weights = np.exp(-(z**2) / 2)
    weights /= weights.sum()
    gains, temperatures = np.geomspace(25, 0.05, 70), np.linspace(0.04, 0.96, 47)
    highest = np.zeros(len(temperatures))
    for spread in np.linspace(0.3, 0.7, 21):
        means = np.tanh(gains[:, None] * (1 + spread * z))
        m, q = means @ weights, means**2 @ weights
        loads = (spread * m * (1 - (1 - q) * gains / m)) ** 2 / q
        highest = np.maximum(highest, np.interp(temperatures, m / gains, loads))
    return (CRITICAL_LOAD, 0.0), *zip(highest.tolist(), temperatures.tolist(), strict=True), (0.0, 1.0)
