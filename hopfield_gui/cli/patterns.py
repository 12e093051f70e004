"""Print the glyphs in pattern files, images or folders, as they are read."""

import argparse

from hopfield_gui.cli.pattern_options import add_pattern_options, read_from_arguments
from hopfield_gui.formats.export import glyphs_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a pattern file, an image or a folder")
    add_pattern_options(parser)


def run(arguments: argparse.Namespace) -> None:
    glyphs, notes, *_ = read_from_arguments(arguments.files, arguments)
    title, _, drawings = glyphs_text(glyphs).partition("\n")
    print(title, *notes, drawings, sep="\n", end="")
