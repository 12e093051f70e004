"""The options that say how to read pattern files, shared by every command that takes them."""

import argparse
import os
import re
import shlex
from collections.abc import Sequence

from hopfield_gui.cli.terminal import quiet_decoders
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.formats.load import LoadedGlyphs, read_sources
from hopfield_gui.formats.options import AmbiguousFile, ReadOptions
from hopfield_gui.formats.sources import open_paths

_CANDIDATES_SHOWN = 3


def add_pattern_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading pattern files").add_argument
    add("--shape", type=_pair, metavar="WxH", help="the width and height of a glyph, such as 5x7")
    add("--column-major", action="store_true", help="pixels run down the columns, as in MATLAB")
    add("--invert", action="store_true", help="swap ink and paper")
    add("--ink", metavar="MARK", help="the mark that is ink in text art")
    add("--threshold", type=float, metavar="LEVEL", help="the grey that parts dark from light, 0 to 1")
    add("--cells", type=_pair, metavar="COLUMNSxROWS", help="cut a sheet of glyphs into cells")
    add("--patterns-in", choices=("rows", "columns"), help="where a matrix holds its patterns")
    add("--variable", metavar="NAME", help="the array to take from a .npz or .mat file")


def load_from_arguments(
    paths: Sequence[str | os.PathLike[str]],
    arguments: argparse.Namespace,
    stored: Glyphs | None = None,
) -> Glyphs:
    """The files joined on one grid. For a cue, `stored` is the glyphs that it will be shown to."""
    return read_from_arguments(paths, arguments, stored).glyphs


def read_from_arguments(
    paths: Sequence[str | os.PathLike[str]],
    arguments: argparse.Namespace,
    stored: Glyphs | None = None,
) -> LoadedGlyphs:
    """The same with its notes. An ambiguous file becomes an error that names the options that settle it."""
    width, height = arguments.shape or (None, None)
    options = ReadOptions(
        width=width,
        height=height,
        column_major=arguments.column_major,
        invert=arguments.invert,
        ink_mark=arguments.ink,
        threshold=arguments.threshold,
        cells=arguments.cells,
        patterns_in=arguments.patterns_in,
        variable=arguments.variable,
    )
    try:
        with quiet_decoders():
            sources = open_paths(paths)
        if stored is None:
            return read_sources(sources, options)
        return read_sources(sources, options, stored.shape, stored=stored.pixels)
    except AmbiguousFile as error:
        if not error.candidates:
            raise
        choices = [f"{_flags(chosen, options)} ({title})" for title, chosen in error.candidates]
        advice = InputError(
            "{cause} Settle it with an option, such as {choices}.",
            cause=error.cause,
            choices=" or ".join(choices[:_CANDIDATES_SHOWN]),
        )
        advice.source = error.source
        raise advice from error


def _pair(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[x×х*,]\s*([0-9]{1,9})\s*", text.lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not two whole numbers such as 5x7")
    return int(match[1]), int(match[2])


def _flags(chosen: ReadOptions, given: ReadOptions) -> str:
    """What to add to the command to get from `given` to `chosen`."""
    flags = []
    if (chosen.width, chosen.height) != (given.width, given.height):
        flags += ["--shape", f"{chosen.width}x{chosen.height}"]
    if chosen.column_major != given.column_major:
        flags.append("--column-major")
    for flag, field in (("--ink", "ink_mark"), ("--patterns-in", "patterns_in"), ("--variable", "variable")):
        if getattr(chosen, field) != getattr(given, field):
            flags += [flag, getattr(chosen, field)]
    return shlex.join(flags)
