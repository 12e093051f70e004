"""The options that say how to read pattern files, shared by every command that takes them."""

import argparse
import os
from collections.abc import Sequence

from hopfield_gui.cli.flags import add_parameter, flags_text
from hopfield_gui.cli.terminal import quiet_decoders
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.document.loading import open_sources
from hopfield_gui.formats.load import LoadedGlyphs, read_sources
from hopfield_gui.formats.options import READ_OPTIONS, AmbiguousFile, ReadOptions

_CANDIDATES_SHOWN = 3


def add_pattern_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading pattern files")
    for parameter in READ_OPTIONS:
        add_parameter(group, parameter, parameter.help)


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
    """The same with its notes, names and known pixels.

    An ambiguous file becomes an error that names the options that settle it."""
    options = ReadOptions.of(
        {each.name: value for each in READ_OPTIONS if (value := getattr(arguments, each.name)) is not None}
    )
    try:
        with quiet_decoders():
            sources = open_sources(paths)
        if stored is None:
            return read_sources(sources, options)
        return read_sources(sources, options, stored.shape, stored=stored.pixels)
    except AmbiguousFile as error:
        if not error.candidates:
            raise
        choices = [
            f"{flags_text(READ_OPTIONS, chosen.values, options.values)} ({title})"
            for title, chosen in error.candidates
        ]
        advice = InputError(
            "{cause} Settle it with an option, such as {choices}.",
            cause=error.cause,
            choices=" or ".join(choices[:_CANDIDATES_SHOWN]),
        )
        advice.source = error.source
        raise advice from error
