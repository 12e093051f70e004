"""Measure one thing against any settings, on the given glyphs or on fresh random patterns, and print CSV."""

import argparse
from collections.abc import Iterable
from typing import Any

from hopfield_gui.cli.flags import add_parameter, flag_of
from hopfield_gui.cli.network_options import (
    add_network_options,
    setups_from_arguments,
    take_files_after_networks,
)
from hopfield_gui.cli.pattern_options import add_pattern_options, load_from_arguments
from hopfield_gui.cli.terminal import terminal_progress
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.parameters import Parameter, Switch
from hopfield_gui.experiments.catalogue import listed_words, sweep_plan
from hopfield_gui.experiments.measures import MEASURES
from hopfield_gui.experiments.options import NETWORK, PATTERNS, RANDOM, SEED, SETTINGS
from hopfield_gui.experiments.results import run_plan

# An experiment's own --update and --schedule stand in for the networks', so they are kept apart.
OWN = "own_"
_FLAGGED = [parameter for parameter in SETTINGS if parameter not in (PATTERNS, SEED)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "measure", metavar="MEASURE", help=f"one, or several with commas, of: {', '.join(MEASURES)}"
    )
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="the glyphs to store; with none, random patterns"
    )
    group = parser.add_argument_group("the sweep")
    group.add_argument(
        "--vary",
        action="append",
        required=True,
        metavar="NAME=VALUES",
        help="a setting or network option with its values, such as count=12,24,48, 'noise=0 to 50%% by 5' or "
        "patterns=a.csv,b.csv,random. The first is the x axis, and the others make the series",
    )
    for parameter in _FLAGGED:
        add_setting(group, parameter)
    add_network_options(parser, [NETWORK.default])
    add_pattern_options(parser)


def add_setting(group: argparse._ActionsContainer, parameter: Parameter) -> None:
    text = f"{parameter.help} Default {parameter.default}."
    if isinstance(parameter, Switch) and parameter.default:
        advice = f"{parameter.title}. {text}"
        group.add_argument(
            flag_of(parameter), dest=OWN + parameter.name, action=argparse.BooleanOptionalAction, help=advice
        )
    else:
        add_parameter(group, parameter, text, OWN)


def given_settings(arguments: argparse.Namespace, parameters: Iterable[Parameter]) -> dict[str, Any]:
    return {p.name: value for p in parameters if (value := getattr(arguments, OWN + p.name)) is not None}


def run(arguments: argparse.Namespace) -> None:
    files, vary = arguments.files + take_files_after_networks(arguments), _varied(arguments.vary)
    if NETWORK.name in vary:
        arguments.network = listed_words(vary[NETWORK.name])
    if PATTERNS.name in vary:
        names = listed_words(vary[PATTERNS.name])
        vary[PATTERNS.name] = {n: None if n == RANDOM else load_from_arguments([n], arguments) for n in names}
    # A varied temperature is what gives --cooling its effect.
    setups = setups_from_arguments(
        arguments, [NETWORK.default], {"temperature": 1} if "temperature" in vary else {}
    )
    glyphs = load_from_arguments(files, arguments) if files else None
    options = {**given_settings(arguments, _FLAGGED), SEED.name: arguments.seed}
    plan = sweep_plan(listed_words(arguments.measure), vary, glyphs, setups, options)
    with terminal_progress(arguments.measure) as progress:
        result = run_plan(plan, progress)
    print(result.csv(), end="")


def _varied(words: Iterable[str]) -> dict[str, Any]:
    vary = {}
    for word in words:
        name, equals, values = word.partition("=")
        name = name.strip().replace("-", "_")
        if not equals:
            raise InputError("Write --vary as NAME=VALUES, such as count=12,24,48, not {text}.", text=word)
        if name in vary:
            raise InputError("A setting can be varied only once.")
        vary[name] = values
    return vary
