"""How an option is declared. Forms, command-line flags and checks are all made from these."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hopfield_gui.core.errors import InputError, check_names
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.numbers import number_text
from hopfield_gui.core.scalars import plain

Value = str | int | float | tuple[float, ...]
Options = Mapping[str, Any]


@dataclass(frozen=True)
class Parameter:
    name: str
    title: str
    help: str
    default: Any
    """None makes it optional: it may be left unset, and the program then decides."""
    relevant: Callable[[Options], bool] = field(default=lambda options: True, kw_only=True)
    """Whether it has any effect, given the other options."""
    flag: str = field(default="", kw_only=True)
    """Its command-line flag, if that is not made from its name."""

    def check(self, value: Any) -> Value:
        raise NotImplementedError

    def summary(self, value: Value) -> str:
        """A few words for a value that is too long to show. Empty for any other."""
        return ""


@dataclass(frozen=True)
class Switch(Parameter):
    def check(self, value: Any) -> bool:
        if not isinstance(value, int) or value not in (False, True):
            raise _not_one_of(self.name, ("True", "False"), value)
        return bool(value)


@dataclass(frozen=True)
class TextOption(Parameter):
    def check(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Choice(Parameter):
    choices: Mapping[str, str]
    """Each value, with its title."""

    def check(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise _not_one_of(self.name, self.choices, value)
        return value


@dataclass(frozen=True)
class Number(Parameter):
    """Whole if its default is an int or, where it is optional, if `low` is."""

    low: float
    high: float
    step: float = 1
    percent: bool = False
    lowest_means: str = ""
    """A word for the lowest value, where that is no ordinary number."""

    @property
    def kind(self) -> type[Any]:
        return type(self.low if self.default is None else self.default)

    def check(self, value: Any) -> Value:
        if not isinstance(value, int | float | np.number) or not self.low <= value <= self.high:
            raise InputError(
                "{name} must be a number from {low} to {high}, not {value}.",
                name=self.name,
                low=f"{self.low:.10g}",
                high=f"{self.high:.10g}",
                value=repr(value),
            )
        if self.kind(value) != value:
            raise InputError("{name} must be a whole number, not {value}.", name=self.name, value=value)
        return self.kind(value)


@dataclass(frozen=True)
class PerNeuron(Number):
    """One number for all neurons, or one for each."""

    def check(self, value: Any) -> Value:
        return super().check(value) if np.isscalar(value) else _finite_numbers(self.name, value)


@dataclass(frozen=True)
class Pair(Parameter):
    """Two whole numbers that are written together, as in 5x7."""

    parts: tuple[Number, Number]

    def check(self, value: Any) -> Value:
        numbers, names = tuple(value) if np.iterable(value) else (), [part.name for part in self.parts]
        if len(numbers) != 2:
            raise InputError("{name} must be two numbers: {parts}.", name=self.name, parts=", ".join(names))
        return tuple(check_options(self.parts, dict(zip(names, numbers, strict=True))).values())


@dataclass(frozen=True)
class RuleTable(Parameter):
    """The change of a weight for the pixel pairs 00, 01, 10 and 11."""

    def check(self, value: Any) -> Value:
        table = _finite_numbers(self.name, value)
        if len(table) != 4:
            raise InputError("A rule's table needs four numbers, for the pixel pairs 00, 01, 10 and 11.")
        return table


@dataclass(frozen=True)
class Links(Parameter):
    """Pairs of neurons, counted from 1. They are held flat and sorted: 1, 2, 1, 5 is 1-2 and 1-5."""

    def check(self, value: Any) -> Value:
        ends = _finite_numbers(self.name, value)
        if len(ends) % 2 or not all(end >= 1 and end.is_integer() for end in ends):
            raise InputError("A link is a pair of neurons, counted from 1, such as 3-7.")
        return tuple(int(end) for link in sorted(self.pairs(ends)) for end in link)

    @staticmethod
    def pairs(value: Any) -> set[tuple[int, int]]:
        """Each with its lower end first."""
        return {(min(link), max(link)) for link in zip(value[::2], value[1::2], strict=True)}

    @staticmethod
    def words(text: str) -> list[str]:
        """The ends of the links in a text such as `1-2, 1-5`."""
        return re.findall(r"[^-−–,;\s]+", text)

    @staticmethod
    def text(value: Any) -> str:
        return ", ".join(f"{first}-{second}" for first, second in sorted(Links.pairs(value)))

    def summary(self, value: Any) -> str:
        count = len(value) // 2
        return self.text(value) if 0 < count <= 3 else trn("{n} link", "{n} links", count)


def _not_one_of(name: str, choices: Iterable[str], value: Any) -> InputError:
    return InputError(
        "{name} must be one of {choices}, not {value}.",
        name=name,
        choices=", ".join(choices),
        value=repr(value),
    )


def _finite_numbers(name: str, value: Any) -> tuple[float, ...]:
    try:
        numbers = np.asarray(value, float).ravel()
    except (TypeError, ValueError):
        numbers = np.array([np.nan])
    if not (np.abs(numbers) <= 1e9).all():
        raise InputError("{name} must be numbers, each at most a billion in size.", name=name)
    return tuple(numbers.tolist())


def check_options(parameters: Iterable[Parameter], given: Options) -> dict[str, Any]:
    """Check each given option against its declaration."""
    declared = {parameter.name: parameter for parameter in parameters}
    check_names(given, declared)
    return {
        name: None if value is None and declared[name].default is None else declared[name].check(plain(value))
        for name, value in given.items()
    }


def defaults_of(parameters: Iterable[Parameter]) -> dict[str, Any]:
    return {parameter.name: parameter.default for parameter in parameters}


def changed_options(parameters: Collection[Parameter], given: Options) -> dict[str, Any]:
    """The checked options that differ from their defaults. Only these are kept and saved."""
    defaults = defaults_of(parameters)
    return {
        name: value for name, value in check_options(parameters, given).items() if value != defaults[name]
    }


def option_text(parameter: Parameter, value: Value) -> str:
    if summary := parameter.summary(value):
        return f"{tr(parameter.title)}: {summary}"
    if isinstance(value, str):
        assert isinstance(parameter, Choice)
        return tr(parameter.choices[value])
    if isinstance(value, tuple):
        text = " ".join(map(number_text, value)) if len(value) <= 4 else tr("per neuron")
    else:
        text = f"{value:.0%}" if isinstance(parameter, Number) and parameter.percent else number_text(value)
    return f"{tr(parameter.title)}: {text}"
