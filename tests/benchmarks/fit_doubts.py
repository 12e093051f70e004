"""Fit the weights by which a character of print is doubted, and print them for `ocr/text/confidence.py`.

    python -m tests.benchmarks.fit_doubts [FONT_FOLDER]

It is a logistic regression on the errors in made pages, set in the benchmark's faces but with other texts.
"""

import sys
import textwrap
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from hopfield_gui.core.progress import ignore_progress
from hopfield_gui.ocr.page.ink import find_ink
from hopfield_gui.ocr.print_reader import find_print
from hopfield_gui.ocr.result import Choices
from hopfield_gui.ocr.scan import count_errors
from hopfield_gui.ocr.text.alphabet import TO_STORED
from hopfield_gui.ocr.text.confidence import DOUBTFUL_ODDS, WEIGHTS, signs_of_error
from tests.benchmarks.reading import CONDITIONS, UNSEEN_FONTS
from tests.ocr.text import layouts, pages

LINES, LINE_LENGTH = 3, 50
SCALES = 1.0, 0.7
"""Of each condition's type. The smaller gives enough errors to learn from."""
RIDGE = 0.001


def samples(fonts: Path):
    """The signs of each line's characters, and which of them are wrong."""
    random = np.random.default_rng(0)
    for name, languages in UNSEEN_FONTS.items():
        font = next(fonts.rglob(name))
        for spoil in CONDITIONS.values():
            prose = textwrap.wrap(layouts.PROSE[random.choice(languages)], LINE_LENGTH)
            lines = prose[random.integers(len(prose) - LINES) :][:LINES]
            grey = spoil(partial(typeset, lines, font, random.choice(SCALES)))
            page = find_print(find_ink(grey), grey, None, Choices(), None, ignore_progress).page
            if len(page.drafts) != LINES:
                continue
            for (number, draft), truth in zip(sorted(page.drafts.items()), lines, strict=True):
                if page.agreements[number] and not draft.strip.ink.noisy:
                    wrong = count_errors(
                        "".join(draft.labels), truth.replace(" ", "").translate(TO_STORED)
                    ).wrong
                    starts = np.cumsum([0, *map(len, draft.labels)])[:-1]
                    yield signs_of_error(draft, page.agreements[number]), np.isin(starts, list(wrong))


def typeset(lines: list[str], font: Path, scale: float, size: int):
    return pages.typeset("\n".join(lines), round(scale * size), font)


def main(fonts: Path) -> None:
    with threadpool_limits(1):
        signs, wrong = map(np.concatenate, zip(*samples(fonts), strict=True))

    def loss(weights):
        odds = signs @ weights
        total = np.logaddexp(0, odds).sum() - odds[wrong].sum() + RIDGE * weights @ weights
        return total, signs.T @ (expit(odds) - wrong) + 2 * RIDGE * weights

    fitted = minimize(loss, np.zeros(len(WEIGHTS)), jac=True).x.round(1)
    print("WEIGHTS =", dict(zip(WEIGHTS, fitted.tolist(), strict=True)))
    print(f"{wrong.sum()} of {len(wrong)} characters are wrong.")
    for title, weights in (("The present weights", list(WEIGHTS.values())), ("The fitted ones", fitted)):
        marked = signs @ weights > DOUBTFUL_ODDS
        print(f"{title} mark {marked[wrong].mean():.0%} of them, {marked[~wrong].mean():.1%} of the rest.")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts"))
