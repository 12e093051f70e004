"""Command-line flags made from declared options."""

import argparse
from functools import partial

from hopfield_gui.core.numbers import parse_number
from hopfield_gui.core.parameters import Choice, Number, Parameter, PerNeuron, Value


def add_parameter(
    parser: argparse._ActionsContainer, parameter: Parameter, text: str, prefix: str = ""
) -> None:
    """Its value is kept under `prefix` and its name."""
    parser.add_argument(
        flag_of(parameter),
        dest=prefix + parameter.name,
        type=partial(_parse, parameter),
        metavar=_metavar(parameter),
        help=text.replace("%", "%%"),
    )


def number_argument(text: str) -> float:
    try:
        return parse_number(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number") from None


def flag_of(parameter: Parameter) -> str:
    return "--" + parameter.name.replace("_", "-")


def _parse(parameter: Parameter, text: str) -> Value:
    if isinstance(parameter, Choice):
        return text
    if isinstance(parameter, Number) and not isinstance(parameter, PerNeuron):
        number = number_argument(text)
        return int(number) if number.is_integer() else number
    numbers = tuple(map(number_argument, text.replace(",", " ").split()))
    return numbers[0] if len(numbers) == 1 else numbers


def _metavar(parameter: Parameter) -> str:
    if isinstance(parameter, Choice):
        return "|".join(parameter.choices)
    if isinstance(parameter, PerNeuron):
        return "X[,X...]"
    return "X" if isinstance(parameter, Number) else "00,01,10,11"
