"""Each network's learning rule, update rule and energy, as they are for the options in force.

A formula is written in the little TeX that `gui/widgets/formula.py` sets. A new network adds its entry to
`EQUATIONS`, and an option that changes the mathematics has to show here: tests hold both.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text, number_text
from hopfield_gui.core.parameters import Options
from hopfield_gui.networks.continuous import STEP_SHARE
from hopfield_gui.networks.iterative_rules import PERCEPTRON_RATE
from hopfield_gui.networks.options import FITTED, TABLE
from hopfield_gui.networks.setup import Setup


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
_GLYPHS, _NEURONS = r"\sum_{μ=1}^P", r"\sum_{j=1}^N"
_AND = r",\quad "


def equations_of(setup: Setup) -> list[Equation]:
    return list(EQUATIONS[setup.name](setup.values))


def _number(value: float) -> str:
    return number_text(value, 6)


def _is_binary(values: Options) -> bool:
    return values.get("coding") == "binary"


def _notation(values: Options) -> Equations:
    yield Equation(
        Topic.NOTATION,
        tr("There are P stored glyphs x of N pixels each, and s is the state of the neurons:"),
        rf"x_i^μ ∈ \{{−1, +1\}}{_AND}s_i ∈ \{{{'0, 1' if _is_binary(values) else '−1, +1'}\}}",
    )


def _decision(values: Options, unit: str, field: str, threshold: str) -> str:
    off, on = ("0", "1") if _is_binary(values) else ("−1", "+1")
    above, below = {"keep": (">", "<"), "on": ("≥", "<"), "off": (">", "≤")}[values["ties"]]
    rows = [(on, above), *([(unit, "=")] if values["ties"] == "keep" else []), (off, below)]
    return rf"{unit} ← \cases" + "".join(rf"{{{to}}}{{{field} {sign} {threshold}}}" for to, sign in rows)


def _updating(values: Options) -> str:
    if values["update"] == "sync":
        return tr("All the neurons are updated at once, until none changes:")
    order = {
        "random": tr("The neurons are updated one at a time, in random order, until none changes:"),
        "sequential": tr("The neurons are updated one at a time, row by row, until none changes:"),
        "strongest": tr("The neuron whose flip lowers the energy most is updated, until none changes:"),
    }
    return order[values["order"]]


def _learning(words: str, formula: str = "") -> Equation:
    return Equation(Topic.LEARNING, words, formula)


def _local(values: Options) -> Equations:
    if values["table"] == TABLE.default:
        yield _learning(tr("Hebb's rule gives the weights:"), rf"w_{{ij}} = {_GLYPHS} x_i^μ x_j^μ")
        return
    pairs = ("−1, −1", "−1, +1", "+1, −1", "+1, +1")
    table = _AND.join(f"f({pair}) = {_number(v)}" for pair, v in zip(pairs, values["table"], strict=True))
    yield _learning(tr("Each glyph adds to each weight:"), rf"w_{{ij}} = {_GLYPHS} f(x_i^μ, x_j^μ)")
    yield _learning(tr("The rule table says how much:"), table)


def _projection(values: Options) -> Equations:
    words = tr("The weights project onto the glyphs, which are the rows of X. Its pseudo-inverse gives them:")
    yield _learning(words, "W = X^+ X")


def _covariance(values: Options) -> Equations:
    yield _learning(
        tr("The weights follow Hebb's rule less the mean pixel m:"),
        rf"w_{{ij}} = {_GLYPHS} (x_i^μ − m)(x_j^μ − m){_AND}m = \frac{{1}}{{NP}} {_GLYPHS} {_NEURONS} x_j^μ",
    )


def _storkey(values: Options) -> Equations:
    yield _learning(
        tr("The weights start at zero, and each glyph in turn changes them:"),
        r"Δw_{ij} = \frac{1}{N} (x_i x_j − x_i h_{ji} − h_{ij} x_j),\quad h_{ij} = \sum_{k≠i,j} w_{ik} x_k",
    )


def _oja(values: Options) -> Equations:
    yield _learning(
        tr("The weights start at zero, and each glyph in turn changes them:"),
        rf"Δw_{{ij}} = η x_i (x_j − x_i w_{{ij}}){_AND}η = {_number(values['forgetting'])}",
    )


def _perceptron(values: Options) -> Equations:
    words = tr(
        "The weights start at zero. For up to {steps} steps, every pixel of a glyph that is held too weakly "
        "adds to them:",
        steps=values["epochs"],
    )
    yield _learning(
        words,
        rf"x_i^μ \sum_{{j≠i}} w_{{ij}} x_j^μ < 1 \quad ⇒ \quad "
        rf"Δw_{{ij}} = Δw_{{ji}} = \frac{{{PERCEPTRON_RATE}}}{{N}} x_i^μ x_j^μ",
    )


def _probability_flow(values: Options) -> Equations:
    words = tr(
        "Symmetric weights and the biases b start at zero, and for up to {steps} steps lower the flow K:",
        steps=values["epochs"],
    )
    yield _learning(
        words,
        rf"K = {_GLYPHS} \sum_{{i=1}}^N \exp \paren{{−x_i^μ \paren{{\sum_{{j≠i}} w_{{ij}} x_j^μ − b_i}}}}",
    )


def _pairwise(
    rule: Callable[[Options], Equations], threshold: str = "", *, any_coding: bool = False
) -> Callable[[Options], Equations]:
    """`threshold` is the rule's own, for bipolar states. With `any_coding`, 0/1 states leave it as it is."""

    def equations(values: Options) -> Equations:
        yield from _notation(values)
        yield from rule(values)
        yield from _alterations(values)
        theta = _threshold(values, threshold, shifted=_is_binary(values) and not any_coding)
        yield Equation(
            Topic.UPDATE,
            tr("Each neuron sums its inputs, and has a threshold:"),
            rf"h_i = {_NEURONS} w_{{ij}} s_j{_AND}θ_i = {theta}",
        )
        yield from _heating(values)
        if not values["temperature"] or values["schedule"] == "annealing":
            yield Equation(Topic.UPDATE, _updating(values), _decision(values, "s_i", "h_i", "θ_i"))
        biased = r" + \sum_{i=1}^N θ_i s_i" if theta != "0" else ""
        energy = rf"E = −\frac{{1}}{{2}} \sum_{{i=1}}^N {_NEURONS} w_{{ij}} s_i s_j{biased}"
        yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)

    return equations


def _alterations(values: Options) -> Equations:
    if values.get("diagonal") == "keep":
        yield _learning(tr("The diagonal is kept, so each neuron has a weight to itself."))
    else:
        yield _learning(tr("No neuron has a weight to itself:"), "w_{ii} = 0")
    if share := values["cut"]:
        yield _learning(tr("Then {share} of the links, chosen at random, are cut.", share=level_text(share)))
    if share := values["asymmetry"]:
        words = tr(
            "Then {share} of the links, chosen at random, lose one direction.", share=level_text(share)
        )
        yield _learning(words)
    if isinstance(values["thresholds"], tuple):
        yield _learning(tr("The extra thresholds t are set by hand, neuron by neuron."))


def _threshold(values: Options, own: str, *, shifted: bool) -> str:
    if own and (values["cut"] or values["asymmetry"]):
        own = own.replace("w_{ij}", r"w_{ij}^{\text{" + tr("uncut") + "}}")
    if shifted:
        row_sum = rf"{_NEURONS} w_{{ij}}"
        own = r"\frac{1}{2} " + (rf"\paren{{{own} + {row_sum}}}" if own else row_sum)
    extra = values["thresholds"]
    added = "t_i" if isinstance(extra, tuple) else _number(extra) if extra else ""
    return " + ".join(filter(None, (own, added))).replace("+ −", "− ") or "0"


def _heating(values: Options) -> Equations:
    if not values["temperature"]:
        return
    change = (
        r"(2s_i − 1)(h_i − θ_i) − \frac{1}{2} w_{ii}" if _is_binary(values) else "2s_i (h_i − θ_i) − 2w_{ii}"
    )
    if values["update"] == "sync":
        words = tr(
            "For {sweeps} sweeps, all the neurons flip at once by chance:", sweeps=values["hot_sweeps"]
        )
    else:
        words = tr("For {sweeps} sweeps, each neuron in turn flips by chance:", sweeps=values["hot_sweeps"])
    yield Equation(
        Topic.UPDATE,
        words,
        rf"p_i = \frac{{1}}{{1 + \exp(ΔE_i / T)}}{_AND}ΔE_i = {change}",
    )
    start = "T_0" if values["temperature"] == FITTED else _number(values["temperature"])
    factors, sentences = [start], [tr("T₀ is fitted to the glyphs.")] if start == "T_0" else []
    if values["temperature_unit"] == "relative":
        factors.append("D")
        sentences.append(tr("D is half the mean size of ΔE over the stored glyphs' pixels."))
    if values["schedule"] == "annealing":
        factors.append(f"{_number(values['cooling'])}^k")
    sentences.append(tr("After k sweeps the temperature is:"))
    yield Equation(Topic.UPDATE, " ".join(sentences), "T = " + " · ".join(factors))


def _dense(values: Options) -> Equations:
    yield from _notation(values)
    yield _learning(tr("The weights are the glyphs themselves:"), "w_{μi} = x_i^μ")
    yield Equation(
        Topic.UPDATE,
        tr("Each glyph votes for its own pixel, by how well it matches the other pixels:"),
        rf"h_i = {_GLYPHS} w_{{μi}} y_μ{_AND}y_μ = \exp \paren{{β \sum_{{j≠i}} w_{{μj}} s_j}}"
        rf"{_AND}β = {_number(values['beta'])}",
    )
    yield Equation(Topic.UPDATE, _updating(values), _decision(values, "s_i", "h_i", "0"))
    energy = rf"E = −\frac{{1}}{{β}} \ln {_GLYPHS} \exp \paren{{β {_NEURONS} w_{{μj}} s_j}}"
    yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)


def _continuous(values: Options) -> Equations:
    words = tr(
        "Each of the P patterns x is N real values. The state s starts as the cue, scaled as they are."
    )
    yield Equation(Topic.NOTATION, words)
    yield _learning(
        tr("The weights are the patterns, each less its mean m and at unit length:"),
        r"w_μ = \frac{x^μ − m_μ}{|x^μ − m_μ|}",
    )
    score = r"\exp(β w_{} · s)".format
    yield Equation(
        Topic.UPDATE,
        tr("The attention is shared out among the patterns:"),
        rf"y_μ = \frac{{{score('μ')}}}{{\sum_ν {score('ν')}}}{_AND}β = {_number(values['beta'])}",
    )
    yield Equation(
        Topic.UPDATE,
        tr("Each step moves the state towards their blend:"),
        rf"s ← s + {STEP_SHARE} \paren{{{_GLYPHS} y_μ w_μ − s}}",
    )
    energy = rf"E = −\frac{{1}}{{β}} \ln {_GLYPHS} {score('μ')} + \frac{{1}}{{2}} |s|^2"
    yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)


def _hamming(values: Options) -> Equations:
    weight, bias = (r"\frac{x_i^μ}{2}", r"\frac{N}{2}") if values["score"] == "half" else ("x_i^μ", "N")
    yield from _notation(values)
    yield _learning(
        tr("Each glyph has a unit, with these weights and bias:"), f"w_{{μi}} = {weight}{_AND}b = {bias}"
    )
    yield Equation(Topic.UPDATE, tr("The units score the cue:"), rf"y_μ = {_NEURONS} w_{{μj}} s_j + b")
    words = tr("MAXNET repeats this round until one unit is left, and its glyph is the answer:")
    if not values["epsilon"]:
        words = f"{tr('M is the number of units that are still active.')} {words}"
    epsilon = _number(values["epsilon"]) if values["epsilon"] else r"\frac{1}{M + 1}"
    yield Equation(
        Topic.UPDATE, words, rf"y_μ ← \max \paren{{0, y_μ − ε \sum_{{ν≠μ}} y_ν}}{_AND}ε = {epsilon}"
    )
    yield Equation(Topic.ENERGY, tr("This network has no energy."))


def _bidirectional(values: Options) -> Equations:
    binary, partners = _is_binary(values), r"\sum_{j=1}^M"
    yield from _notation(values)
    yield _learning(
        tr("Each glyph has a partner y of M pixels, and the weights are sums of their products:"),
        rf"w_{{ij}} = {_GLYPHS} x_i^μ y_j^μ",
    )
    if values["correction"] == "on":
        yield _learning(
            tr("If those weights lose a pair, others are fitted by gradient descent, with the aim that:"),
            rf"x_i^μ {partners} w_{{ij}} y_j^μ > 0{_AND}y_j^μ \sum_{{i=1}}^N w_{{ij}} x_i^μ > 0",
        )
    fields = rf"g_j = \sum_{{i=1}}^N w_{{ij}} s_i{_AND}h_i = {partners} w_{{ij}} u_j"
    if binary:
        fields += rf"{_AND}φ_j = \frac{{1}}{{2}} \sum_{{i=1}}^N w_{{ij}}"
        fields += rf"{_AND}θ_i = \frac{{1}}{{2}} {partners} w_{{ij}}"
    yield Equation(Topic.UPDATE, tr("The partner layer u starts off. Each layer hears the other:"), fields)
    decisions = (
        _decision(values, "u_j", "g_j", "φ_j" if binary else "0"),
        _decision(values, "s_i", "h_i", "θ_i" if binary else "0"),
    )
    yield Equation(
        Topic.UPDATE, tr("The layers are updated in turn, until s stays the same:"), r"\quad ".join(decisions)
    )
    biased = rf" + \sum_{{i=1}}^N θ_i s_i + {partners} φ_j u_j" if binary else ""
    energy = rf"E = −\sum_{{i=1}}^N {partners} w_{{ij}} s_i u_j{biased}"
    yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)


_LOCAL = _pairwise(_local, any_coding=True)
EQUATIONS: dict[str, Callable[[Options], Equations]] = {
    "projection": _pairwise(_projection),
    "hebb": _LOCAL,
    "hebb-binary": _LOCAL,
    "anti-hebb": _LOCAL,
    "covariance": _pairwise(_covariance, rf"m \paren{{{_NEURONS} w_{{ij}} − N(1 − m^2)}}"),
    "storkey": _pairwise(_storkey),
    "oja": _pairwise(_oja),
    "perceptron": _pairwise(_perceptron),
    "mpf": _pairwise(_probability_flow, "b_i"),
    "statistical": _LOCAL,
    "dense": _dense,
    "continuous": _continuous,
    "hamming": _hamming,
    "bam": _bidirectional,
}
