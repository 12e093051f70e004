"""Store glyphs, then restore a cue file or a noisy copy of each glyph.

Each recall is drawn beside its cue, under a line with the verdict.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from hopfield_gui.analysis.outcome import explain_outcome
from hopfield_gui.analysis.stability import network_that_holds, rivals
from hopfield_gui.analysis.wording import explanation, headline, instability, quoted, settings_line
from hopfield_gui.cli.network_options import (
    add_network_options,
    parse_number,
    setups_from_arguments,
    take_files_after_networks,
)
from hopfield_gui.cli.pattern_options import add_pattern_options, load_from_arguments
from hopfield_gui.cli.terminal import terminal_progress
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyphs, Pixels, size_text
from hopfield_gui.core.noise import add_noise, trial_seeds
from hopfield_gui.formats.export import pixels_text
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.catalogue import TooLarge
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.trace import Trace

_DEFAULT_NOISE = 0.2
_CROSSED = "cross-association"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="the glyphs to store: pattern files, images or folders")
    add("--cue", metavar="FILE", help="restore the glyphs in this file")
    add("--noise", type=parse_number, metavar="SHARE", help="pixels to flip (default 0.2, or 0 with --cue)")
    add("--partners", metavar="FILE", help="for bam: a partner for each glyph, in order and of any one size")
    add("--backward", action="store_true", help="for bam: recall the glyphs from their partners")
    add("--explain", action="store_true", help="say which stored glyphs are not stable, and why")
    add_network_options(parser)
    add_pattern_options(parser)


@dataclass(frozen=True)
class _Contender:
    """A trained network, with the count of each way in which its recalls have ended."""

    setup: Setup
    memory: Memory
    endings: Counter[str]


def run(arguments: argparse.Namespace) -> None:
    files = arguments.files + take_files_after_networks(arguments)
    setups = setups_from_arguments(arguments)
    glyphs = load_from_arguments(files, arguments)
    partners = _load_partners(arguments, setups, glyphs)
    try:
        contenders = [
            _Contender(setup, _train(setup, glyphs, partners, arguments), Counter()) for setup in setups
        ]
    except TooLarge as error:
        error.source = files[0]
        raise
    stored = glyphs
    if arguments.backward:
        reverse = contenders[0].memory
        stored = partners or Glyphs(reverse.patterns.reshape(-1, *reverse.shape), glyphs.labels)
    cues = _load_cues(arguments, stored)
    noise = (0 if arguments.cue else _DEFAULT_NOISE) if arguments.noise is None else arguments.noise
    seeds = trial_seeds(arguments.seed, len(cues))
    noisy = [add_noise(pixels, noise, seed) for pixels, seed in zip(cues.pixels, seeds, strict=True)]
    labels = ["".join(c if c.isprintable() else " " for c in label) for label in stored.labels]

    for contender in contenders:
        print(f"{settings_line(contender.setup, stored.shape, arguments.seed)} · noise {100 * noise:g}%")
        if contender.memory.is_blank:
            print("Its weights are all zero, so it can restore nothing. Try --network dense.")
        if arguments.explain:
            print(*_stability_lines(contender.memory, labels), sep="\n")
    for index, (cue, seed) in enumerate(zip(noisy, seeds, strict=True)):
        with terminal_progress("Recalling") as progress:
            traces = [c.setup.recall(c.memory, cue, seed, progress) for c in contenders]
        source = None if arguments.cue else index
        title = f"Cue {index + 1}" if source is None else quoted(labels[source])
        print()
        for contender, trace in zip(contenders, traces, strict=True):
            outcome = explain_outcome(trace, source)
            contender.endings[_CROSSED if outcome.crossed else outcome.verdict.kind] += 1
            print(
                f"{title}, {contender.setup.name} [{outcome.verdict.kind}]:",
                f"{headline(outcome, labels)}. {explanation(outcome, labels)}",
                *_about_the_other_layer(trace),
            )
        print(*_side_by_side([("cue", cue), *_results(setups, traces)]), sep="\n")
    print()
    for contender in contenders:
        print(_summary(contender))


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


def _train(setup: Setup, glyphs: Glyphs, partners: Glyphs | None, arguments: argparse.Namespace) -> Memory:
    with terminal_progress("Training") as progress:
        memory = setup.train(
            glyphs.pixels, arguments.seed, list(partners.pixels) if partners else None, progress
        )
    return memory.reverse if arguments.backward and isinstance(memory, BidirectionalMemory) else memory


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


def _stability_lines(memory: Memory, labels: Sequence[str]) -> Iterator[str]:
    flipping = memory.unstable(memory.patterns)
    lost = [index for index, pixels in enumerate(flipping) if pixels.any()]
    yield f"  Stable: {len(labels) - len(lost)} of {len(labels)}."
    for index in lost:
        others = [labels[k] for k in rivals(memory, index, flipping[index])]
        yield "  " + instability(labels[index], int(flipping[index].sum()), others)
    if lost and (cure := network_that_holds(memory.patterns)):
        yield f"  With its default options, --network {cure} holds them all."


def _about_the_other_layer(trace: Trace) -> Iterator[str]:
    memory, verdict = trace.memory, trace.verdict
    if (
        isinstance(memory, BidirectionalMemory)
        and trace.partner_states is not None
        and verdict.kind == "recalled"
    ):
        right = (trace.partner_states[-1] == memory.partners[verdict.index]).all()
        yield "The other layer holds its partner." if right else "But the other layer is not its partner."


def _results(setups: Sequence[Setup], traces: Sequence[Trace]) -> Iterator[tuple[str, Pixels]]:
    for setup, trace in zip(setups, traces, strict=True):
        yield setup.name, trace.state
        if trace.partner_states is not None:
            yield "other layer", trace.partner_states[-1]


def _side_by_side(pictures: Sequence[tuple[str, Pixels]]) -> Iterator[str]:
    columns = [[title, *pixels_text(pixels).splitlines()] for title, pixels in pictures]
    widths = [max(map(len, column)) for column in columns]
    for cells in zip_longest(*columns, fillvalue=""):
        yield "   ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip()


def _summary(contender: _Contender) -> str:
    endings = contender.endings
    others = ", ".join(f"{count} {kind}" for kind, count in endings.most_common() if kind != "recalled")
    total = f"{contender.setup.name}: {endings['recalled']} of {endings.total()} recalled"
    return f"{total}; {others}." if others else f"{total}."
