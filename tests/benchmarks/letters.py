"""Exact recall of 16×16 letters at 20% noise: `python -m tests.benchmarks.letters [FONT...]`.

The default typefaces are in Debian's fonts-dejavu-core, fonts-liberation2 and fonts-freefont-ttf.
"""

import string
import sys
from pathlib import Path

import numpy as np

import hopfield_gui as hg
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.fonts import render_characters
from tests.benchmarks.timing import goal, print_table

CHARACTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits
TYPEFACES = (
    "DejaVuSans-Bold",
    "DejaVuSans",
    "DejaVuSerif",
    "DejaVuSansMono",
    "LiberationSans-Regular",
    "LiberationSerif-Regular",
    "LiberationMono-Regular",
    "FreeSerifBold",
)
TRIALS = 2015  # a little over 32 for each of 62 glyphs


class Trials:
    """Noisy cues of each glyph in turn. A recall counts if it ends in the very pixels of the cue's glyph."""

    def __init__(self, glyphs, count=TRIALS, noise=0.2):
        self.glyphs = glyphs.reshape(len(glyphs), -1)
        self.wanted = self.glyphs[np.arange(count) % len(glyphs)]
        self.cues = np.array([hg.add_noise(glyph, noise, k) for k, glyph in enumerate(self.wanted)])

    def rate(self, network, **options):
        states = hg.train(self.glyphs, network).recall_many(self.cues, **options)
        return (states == self.wanted).all(axis=1).mean()

    def limit(self):
        """The rate of the nearest template. Identical glyphs are one; a tie of k is guessed right 1 in k."""
        templates = np.unique(self.glyphs, axis=0)
        distances = np.array([(self.cues != template).sum(axis=1) for template in templates]).T
        least = distances.min(axis=1)
        right = (self.cues != self.wanted).sum(axis=1) == least
        return (right / (distances == least[:, None]).sum(axis=1)).mean()


def percent(share):
    return f"{share:.1%}"


def glyph_set_rows(networks):
    everything = render_characters(CHARACTERS).pixels
    glyph_sets = [(f"A–{CHARACTERS[count - 1]}", everything[:count]) for count in (3, 5, 26)]
    glyph_sets += [(key.title(), builtin_glyphs(key).pixels) for key in ("digits", "polish", "cyrillic")]
    for title, glyphs in [*glyph_sets, ("A–Z a–z 0–9", everything)]:
        trials = Trials(glyphs)
        yield title, *(percent(trials.rate(network)) for network in networks), percent(trials.limit())


def typeface_rows(fonts):
    for font in fonts:
        trials = Trials(render_characters(CHARACTERS, font=font).pixels)
        projection, mpf = trials.rate("projection"), trials.rate("mpf", order="strongest")
        dense, hamming, limit = trials.rate("dense"), trials.rate("hamming"), trials.limit()
        closed = (mpf - projection) / (limit - projection)
        met = closed >= 0.7 and limit - min(dense, hamming) <= 0.02
        yield font.stem, *map(percent, (projection, mpf, dense, hamming, limit)), f"{closed:.0%}", goal(met)


def main(fonts):
    installed = {path.stem: path for path in Path("/usr/share/fonts").rglob("*.ttf")}
    fonts = fonts or [installed[name] for name in TYPEFACES if name in installed]
    networks = ("hebb", "storkey", "projection", "perceptron", "mpf", "bam", "dense")
    print_table(("Built-in glyphs", *networks, "Limit"), glyph_set_rows(networks))
    print_table(
        ("62 glyphs in", "projection", "mpf, strongest", "dense", "hamming", "Limit", "Gap closed", "Goal"),
        typeface_rows(fonts),
    )


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
