"""Run an experiment on the given glyphs, or on random patterns, and print the results as CSV."""

import argparse

from hopfield_gui.cli.network_options import (
    add_network_options,
    setups_from_arguments,
    take_files_after_networks,
)
from hopfield_gui.cli.pattern_options import add_pattern_options, load_from_arguments
from hopfield_gui.cli.sweep import OWN, add_setting, given_settings
from hopfield_gui.cli.terminal import terminal_progress
from hopfield_gui.core.parameters import Parameter
from hopfield_gui.experiments.catalogue import preset_plan
from hopfield_gui.experiments.presets import EXPERIMENTS, SOURCE, Levels, Preset
from hopfield_gui.experiments.results import run_plan
from hopfield_gui.experiments.typed_values import levels_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = parser.add_subparsers(dest="experiment", required=True, metavar="NAME")
    for experiment in EXPERIMENTS.values():
        command = names.add_parser(experiment.name, help=experiment.question, description=experiment.question)
        command.add_argument(
            "files", nargs="*", metavar="FILE", help="the glyphs to store; with none, random patterns"
        )
        group = command.add_argument_group("the experiment")
        for parameter in _flagged(experiment):
            if isinstance(parameter, Levels):
                advice = f"{parameter.help} Default {levels_text(parameter.default)}."
                group.add_argument("--levels", dest=OWN + parameter.name, metavar="10,20,...", help=advice)
            else:
                add_setting(group, parameter)
        add_network_options(command, experiment.networks, without={*experiment.defaults, experiment.varies})
        add_pattern_options(command)


def run(arguments: argparse.Namespace) -> None:
    experiment = EXPERIMENTS[arguments.experiment]
    files = arguments.files + take_files_after_networks(arguments)
    options = given_settings(arguments, _flagged(experiment))
    supplied = (
        {experiment.varies: 1} if experiment.varies else {}
    )  # or --cooling would seem to have no effect
    setups = setups_from_arguments(arguments, experiment.networks, supplied)
    glyphs = load_from_arguments(files, arguments) if files else None
    plan = preset_plan(experiment, glyphs, setups, options, arguments.seed)
    with terminal_progress(experiment.title) as progress:
        result = run_plan(plan, progress)
    print(result.csv(), end="")


def _flagged(experiment: Preset) -> list[Parameter]:
    """The source has no flag: giving files chooses it."""
    return [parameter for parameter in experiment.parameters if parameter.name != SOURCE.name]
