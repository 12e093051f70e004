"""Run an experiment on the given glyphs, or on random patterns, and print the results as CSV."""

import argparse

from hopfield_gui.cli.flags import add_parameter
from hopfield_gui.cli.network_options import (
    add_network_options,
    setups_from_arguments,
    take_files_after_networks,
)
from hopfield_gui.cli.pattern_options import add_pattern_options, load_from_arguments
from hopfield_gui.cli.terminal import terminal_progress
from hopfield_gui.core.parameters import Parameter
from hopfield_gui.experiments.catalogue import EXPERIMENTS
from hopfield_gui.experiments.options import SOURCE, Levels, levels_text
from hopfield_gui.experiments.plan import Experiment, plan_for_glyphs
from hopfield_gui.experiments.results import run_plan

# An experiment's own --update and --schedule stand in for the networks', so they are kept apart.
_OWN = "own_"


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
                group.add_argument("--levels", dest=_OWN + parameter.name, metavar="10,20,...", help=advice)
            else:
                add_parameter(group, parameter, f"{parameter.help} Default {parameter.default}.", _OWN)
        add_network_options(command, experiment.networks, without={*experiment.defaults, experiment.varies})
        add_pattern_options(command)


def run(arguments: argparse.Namespace) -> None:
    experiment = EXPERIMENTS[arguments.experiment]
    files = arguments.files + take_files_after_networks(arguments)
    options = {
        p.name: value
        for p in _flagged(experiment)
        if (value := getattr(arguments, _OWN + p.name)) is not None
    }
    supplied = (
        {experiment.varies: 1} if experiment.varies else {}
    )  # or --cooling would seem to have no effect
    setups = setups_from_arguments(arguments, experiment.networks, supplied)
    glyphs = load_from_arguments(files, arguments) if files else None
    plan = plan_for_glyphs(experiment, glyphs, setups, options, arguments.seed)
    with terminal_progress(experiment.title) as progress:
        result = run_plan(plan, progress)
    print(result.csv(), end="")


def _flagged(experiment: Experiment) -> list[Parameter]:
    """The source has no flag: giving files chooses it."""
    return [parameter for parameter in experiment.parameters if parameter.name != SOURCE.name]
