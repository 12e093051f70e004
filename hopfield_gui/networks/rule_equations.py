"""What an equation is, and those of each learning rule. `equations` adds the update and the energy."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.core.parameters import Options
from hopfield_gui.networks.iterative_rules import PERCEPTRON_RATE
from hopfield_gui.networks.options import DREAMS, TABLE
from hopfield_gui.networks.unlearning import dream_count


class Topic(StrEnum):
    NOTATION = auto()
    LEARNING = auto()
    UPDATE = auto()
    ENERGY = auto()


class Equation(NamedTuple):
    topic: Topic
    words: str
    """A sentence that leads to the formula, or else stands alone."""
    formula: str = ""


Equations = Iterator[Equation]
GLYPHS, NEURONS = r"\sum_{μ=1}^P", r"\sum_{j=1}^N"
AND = r",\quad "


def number(value: float) -> str:
    return number_text(value, 6)


def learning(words: str, formula: str = "") -> Equation:
    return Equation(Topic.LEARNING, words, formula)


def _factor(values: Options) -> str:
    """What stands before the sum over the glyphs."""
    below = "4" * (values.get("pixels") == "binary") + values["scale"][2:]
    return rf"\frac{{1}}{{{below}}} " if below else ""


def local(values: Options) -> Equations:
    if values["table"] == TABLE.default:
        yield learning(
            tr("Hebb's rule gives the weights:"), rf"w_{{ij}} = {_factor(values)}{GLYPHS} x_i^μ x_j^μ"
        )
        return
    pairs = ("−1, −1", "−1, +1", "+1, −1", "+1, +1")
    table = AND.join(f"f({pair}) = {number(v)}" for pair, v in zip(pairs, values["table"], strict=True))
    yield learning(
        tr("Each glyph adds to each weight:"), rf"w_{{ij}} = {_factor(values)}{GLYPHS} f(x_i^μ, x_j^μ)"
    )
    yield learning(tr("The rule table says how much:"), table)


def projection(values: Options) -> Equations:
    words = tr("The weights project onto the glyphs, which are the rows of X. Its pseudo-inverse gives them:")
    yield learning(words, "W = X^+ X")


def covariance(values: Options) -> Equations:
    yield learning(
        tr("The weights follow Hebb's rule less the mean pixel m:"),
        rf"w_{{ij}} = {_factor(values)}{GLYPHS} (x_i^μ − m)(x_j^μ − m)"
        rf"{AND}m = \frac{{1}}{{NP}} {GLYPHS} {NEURONS} x_j^μ",
    )
    if values["pixels"] == "binary":
        yield learning(tr("Pixels of 0 and 1 give a quarter of the weights that −1 and +1 do."))


def covariance_threshold(values: Options) -> str:
    return rf"m \paren{{{NEURONS} w_{{ij}} − {_factor(values)}N(1 − m^2)}}"


def storkey(values: Options) -> Equations:
    yield learning(
        tr("The weights start at zero, and each glyph in turn changes them:"),
        r"Δw_{ij} = \frac{1}{N} (x_i x_j − x_i h_{ji} − h_{ij} x_j),\quad h_{ij} = \sum_{k≠i,j} w_{ik} x_k",
    )


def oja(values: Options) -> Equations:
    if values["learning"] == "iterated":
        start = rf"w_{{ij}} = \frac{{1}}{{P N^{{1/2}}}} {GLYPHS} x_i^μ x_j^μ"
        yield learning(tr("Hebb's rule gives the weights:"), start)
        yield learning(
            tr("Then each glyph in turn changes them, in {passes} passes:", passes=values["passes"]),
            rf"Δw_{{ij}} = \frac{{η}}{{N}} y_i (x_j − y_i w_{{ij}}){AND}y_i = {NEURONS} w_{{ij}} x_j"
            rf"{AND}η = {number(values['forgetting'])}",
        )
        return
    yield learning(
        tr("The weights start at zero, and each glyph in turn changes them:"),
        rf"Δw_{{ij}} = η x_i (x_j − x_i w_{{ij}}){AND}η = {number(values['forgetting'])}",
    )


def perceptron(values: Options) -> Equations:
    words = tr(
        "The weights start at zero. For up to {steps} steps, every pixel of a glyph that is held too weakly "
        "adds to them:",
        steps=values["epochs"],
    )
    yield learning(
        words,
        rf"x_i^μ \sum_{{j≠i}} w_{{ij}} x_j^μ < 1 \quad ⇒ \quad "
        rf"Δw_{{ij}} = Δw_{{ji}} = \frac{{{PERCEPTRON_RATE}}}{{N}} x_i^μ x_j^μ",
    )


def probability_flow(values: Options) -> Equations:
    words = tr(
        "Symmetric weights and the biases b start at zero, and for up to {steps} steps lower the flow K:",
        steps=values["epochs"],
    )
    yield learning(
        words,
        rf"K = {GLYPHS} \sum_{{i=1}}^N \exp \paren{{−x_i^μ \paren{{\sum_{{j≠i}} w_{{ij}} x_j^μ − b_i}}}}",
    )


def unlearning(values: Options) -> Equations:
    yield from local({"table": TABLE.default, "scale": "1/N"})
    count = f"{dream_count(values, 1)}P" if values["dreams"] == DREAMS.default else values["dreams"]
    yield learning(
        tr(
            "In each of {count} dreams, a random state relaxes to a stable one, s, which is unlearned:",
            count=count,
        ),
        rf"Δw_{{ij}} = −\frac{{ε}}{{N}} s_i s_j{AND}ε = {number(values['dream_strength'])}",
    )


def own_weights(values: Options) -> Equations:
    yield learning(
        tr("The weights are not learned, but read from a file.")
        if values["weights"]
        else tr("The weights are not learned, but drawn from the standard normal distribution.")
    )
