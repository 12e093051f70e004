"""Show all the working of a network small enough for a blackboard.

Given a project, it works the project's By hand page.
With no arguments it works the four-neuron example, whose conventions are the defaults: binary states, a tie
turns on, neurons in turn. Write a value that starts with a minus as --cue=-1,1,1 or A=-1,1,1.
"""

import argparse
from pathlib import Path

from hopfield_gui.by_hand.examples import EXAMPLES
from hopfield_gui.by_hand.working import by_hand, conventions_line
from hopfield_gui.by_hand.worksheet import NETWORK, OPTIONS
from hopfield_gui.cli.flags import add_parameter
from hopfield_gui.cli.terminal import terminal_progress
from hopfield_gui.core.spreadsheet import csv_text
from hopfield_gui.core.tables import Table, csv_rows
from hopfield_gui.document.project_file import is_project, load_project

_PARTS = ("matrices", "steps", "states", "noise")
_TEXTS = {
    "cue": "the first state, or a vector's name (default: the first vector)",
    "partner_cue": "the first state of a BAM's other layer",
    "weights": "a square matrix in place of vectors, such as '0 1; 1 0'",
    "thresholds": "one for all neurons, or one for each",
    "scores": "the first activations of MAXNET alone",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vectors", nargs="*", metavar="VECTOR", help="1010, A=1,-1,1,-1, +-+-, or the pair '101010->1100'")
    for name, text in _TEXTS.items():
        add("--" + name.replace("_", "-"), metavar="TEXT", help=text)
    add("--example", choices=EXAMPLES, default="four-neurons", metavar="NAME", help=", ".join(EXAMPLES))
    add("--show", nargs="+", choices=_PARTS, help="the tables to print (default: matrices and steps)")
    add("--csv", action="store_true", help="print CSV")
    for parameter in (NETWORK, *OPTIONS.values()):
        add_parameter(parser, parameter, parameter.help)


def run(arguments: argparse.Namespace) -> None:
    changes = {name: getattr(arguments, name) for name in (NETWORK.name, *_TEXTS, *OPTIONS)}
    vectors, example = arguments.vectors, arguments.example
    if len(vectors) == 1 and is_project(Path(vectors[0])):
        vectors, example = [], load_project(Path(vectors[0])).worksheet
    working = by_hand(vectors or None, example=example, **changes)
    view = EXAMPLES[arguments.example].view.replace("transitions", "states")
    parts = arguments.show or ["matrices", view]
    tables: list[Table] = []
    with terminal_progress("Working") as progress:
        for part in parts:
            tables += working.matrices() if part == "matrices" else getattr(working, part)(progress)
    if arguments.csv:
        print(csv_text(csv_rows(tables)), end="")
    else:
        print(conventions_line(working.sheet, compared=parts == ["noise"]), *tables, sep="\n\n")
