"""Store glyphs, then restore a cue file or a noisy copy of each glyph.

Each recall is drawn beside its cue, under a line with the verdict.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, starmap, zip_longest

import numpy as np

from hopfield_gui.analysis.captions import settings_line
from hopfield_gui.analysis.describe import describe, instability
from hopfield_gui.analysis.stability import network_that_holds
from hopfield_gui.analysis.study import Run, Trained, train_stored
from hopfield_gui.analysis.task import Cue, Entry, RecallTask, task_of
from hopfield_gui.cli.flags import number_argument
from hopfield_gui.cli.network_options import (
    add_network_options,
    setups_from_arguments,
    take_files_after_networks,
)
from hopfield_gui.cli.pattern_options import add_pattern_options, load_from_arguments
from hopfield_gui.cli.terminal import terminal_progress
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyph, Glyphs, Pixels, size_text
from hopfield_gui.core.noise import check_noise
from hopfield_gui.core.numbers import level_text
from hopfield_gui.core.phrases import quoted
from hopfield_gui.core.seeds import check_seed, trial_seeds
from hopfield_gui.formats.export import pixels_text
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.catalogue import TooLarge
from hopfield_gui.networks.setup import Setup

_DEFAULT_NOISE = 0.2
_CROSSED = "cross-association"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="the glyphs to store: pattern files, images or folders")
    add("--cue", metavar="FILE", help="restore the glyphs in this file")
    add(
        "--noise", type=number_argument, metavar="SHARE", help="pixels to flip (default 0.2, or 0 with --cue)"
    )
    add("--partners", metavar="FILE", help="for bam: a partner for each glyph, in order and of any one size")
    add("--backward", action="store_true", help="for bam: recall the glyphs from their partners")
    add("--explain", action="store_true", help="say which stored glyphs are not stable, and why")
    add_network_options(parser)
    add_pattern_options(parser)


def run(arguments: argparse.Namespace) -> None:
    files = arguments.files + take_files_after_networks(arguments)
    setups = setups_from_arguments(arguments)
    glyphs = load_from_arguments(files, arguments)
    partners = _load_partners(arguments, setups, glyphs)
    pairs = zip_longest(_printable(glyphs), _printable(partners) if partners else ())
    entries = tuple(Entry(glyph.label, glyph.pixels, partner=partner) for glyph, partner in pairs)
    task = replace(task_of(glyphs), entries=entries, network_chosen=True, seed=check_seed(arguments.seed))
    try:
        networks = [_train(replace(task, setup=setup), arguments.backward) for setup in setups]
    except TooLarge as error:
        error.source = files[0]
        raise
    stored = Glyphs([entry.pixels for entry in networks[0].entries], networks[0].labels)
    cues = _load_cues(arguments, stored)
    noise = (0 if arguments.cue else _DEFAULT_NOISE) if arguments.noise is None else arguments.noise
    check_noise(noise)
    for network in networks:
        print(f"{settings_line(network.setup, stored.shape, task.seed)} · noise {level_text(noise)}")
        if network.memory.is_blank:
            print("Its weights are all zero, so it can restore nothing. Try --network dense.")
        if arguments.explain:
            print(*_stability_lines(network), sep="\n")
    endings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for index, seed in enumerate(trial_seeds(task.seed, len(cues))):
        pixels = cues.pixels[index]
        cue = Cue(pixels, noise, origin=None if arguments.cue else pixels, generated=True)
        with terminal_progress("Recalling") as progress:
            runs = [network.run(cue, network.setup, seed, progress) for network in networks]
        title = f"Cue {index + 1}" if arguments.cue else quoted(stored.labels[index])
        print()
        for each in runs:
            kind, summary = each.trace.verdict.kind, describe(each)
            endings[each.setup.name][_CROSSED if each.crossed else kind] += 1
            print(f"{title}, {each.setup.name} [{kind}]: {summary.headline}. {summary.detail}")
        print(*_side_by_side([("cue", cue.damaged(seed)), *chain(*map(_layers, runs))]), sep="\n")
    print("", *starmap(_tally, endings.items()), sep="\n")


def _load_partners(arguments: argparse.Namespace, setups: list[Setup], glyphs: Glyphs) -> Glyphs | None:
    two_layers = [setup.network.takes_partners for setup in setups]
    if (arguments.partners and not any(two_layers)) or (arguments.backward and not all(two_layers)):
        raise InputError("--partners and --backward are for --network bam.")
    if not arguments.partners:
        return None
    # The partners may be of another size, so --shape holds for them only if their file needs it.
    try:
        partners = load_from_arguments(
            [arguments.partners], argparse.Namespace(**vars(arguments) | {"shape": None})
        )
    except InputError:
        partners = load_from_arguments([arguments.partners], arguments)
    with about_file(arguments.partners):
        if len(partners) != len(glyphs):
            raise InputError(
                "Partners: {partners}, but patterns: {count}.", partners=len(partners), count=len(glyphs)
            )
    return partners


def _train(task: RecallTask, backward: bool) -> Trained:
    with terminal_progress("Training") as progress:
        trained = train_stored(task, progress)
    if not (backward and isinstance(trained.memory, BidirectionalMemory)):
        return trained
    entries = tuple(
        Entry(
            entry.partner.label if entry.partner else entry.label,
            pixels,
            partner=Glyph(entry.label, entry.pixels),
        )
        for entry, pixels in zip(trained.entries, trained.memory.partners, strict=True)
    )
    return replace(trained, entries=entries, memory=trained.memory.reverse)


def _printable(glyphs: Glyphs) -> list[Glyph]:
    labels = ("".join(c if c.isprintable() else " " for c in label) for label in glyphs.labels)
    return list(map(Glyph, labels, glyphs.pixels))


def _load_cues(arguments: argparse.Namespace, stored: Glyphs) -> Glyphs:
    if arguments.cue is None:
        return stored
    # The cue takes its size from the layer that it enters, and --cells describes the stored sheet only.
    own = argparse.Namespace(**vars(arguments) | {"shape": None, "cells": None})
    cues = load_from_arguments([arguments.cue], own, stored)
    with about_file(arguments.cue):
        if cues.shape != stored.shape:
            raise InputError(
                "The cue is of size {cue}, but the stored patterns are of size {stored}.",
                cue=size_text(cues.shape),
                stored=size_text(stored.shape),
            )
    return cues


def _stability_lines(trained: Trained) -> Iterator[str]:
    lost = np.flatnonzero(trained.flip_counts).tolist()
    yield f"  Stable: {len(trained.labels) - len(lost)} of {len(trained.labels)}."
    for index in lost:
        yield "  " + instability(trained, index)
    if lost and (cure := network_that_holds(trained.memory.patterns)):
        yield f"  With its default options, --network {cure} holds them all."


def _layers(run: Run) -> Iterator[tuple[str, Pixels]]:
    return zip((run.setup.name, "other layer"), run.trace.layers_at(run.trace.steps), strict=False)


def _side_by_side(pictures: Sequence[tuple[str, Pixels]]) -> Iterator[str]:
    columns = [[title, *pixels_text(pixels).splitlines()] for title, pixels in pictures]
    widths = [max(map(len, column)) for column in columns]
    for cells in zip_longest(*columns, fillvalue=""):
        yield "   ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip()


def _tally(network: str, endings: Counter[str]) -> str:
    others = ", ".join(f"{count} {kind}" for kind, count in endings.most_common() if kind != "recalled")
    total = f"{network}: {endings['recalled']} of {endings.total()} recalled"
    return f"{total}; {others}." if others else f"{total}."
