"""Each network's learning rule, update rule and energy, as they are for the options in force.

A formula is written in the little TeX that `gui/widgets/formula.py` sets. A new network adds its entry to
`EQUATIONS`, and an option that changes the mathematics has to show here: tests hold both.
"""

from collections.abc import Callable

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text
from hopfield_gui.core.parameters import Links, Options
from hopfield_gui.networks import rule_equations
from hopfield_gui.networks.building import DAMAGE
from hopfield_gui.networks.continuous import STEP_SHARE
from hopfield_gui.networks.options import FITTED
from hopfield_gui.networks.rule_equations import AND, GLYPHS, NEURONS, Equations, learning, number
from hopfield_gui.networks.rule_equations import Equation as Equation
from hopfield_gui.networks.rule_equations import Topic as Topic
from hopfield_gui.networks.setup import Setup


def equations_of(setup: Setup) -> list[Equation]:
    return list(EQUATIONS[setup.name](setup.values))


def _is_binary(values: Options) -> bool:
    return values.get("coding") == "binary"


def _notation(values: Options) -> Equations:
    yield Equation(
        Topic.NOTATION,
        tr("There are P stored glyphs x of N pixels each, and s is the state of the neurons:"),
        rf"x_i^μ ∈ \{{−1, +1\}}{AND}s_i ∈ \{{{'0, 1' if _is_binary(values) else '−1, +1'}\}}",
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
        "replacement": tr("Each step updates one neuron, drawn from them all, until none would change:"),
    }
    return order[values["order"]]


def _pairwise(
    rule: Callable[[Options], Equations],
    threshold: Callable[[Options], str] = lambda values: "",
    *,
    any_coding: bool = False,
) -> Callable[[Options], Equations]:
    """`threshold` is the rule's own, for bipolar states. With `any_coding`, 0/1 states leave it as it is."""

    def equations(values: Options) -> Equations:
        yield from _notation(values)
        yield from rule(values)
        yield from _alterations(values)
        own = values.get("threshold_mode") != "absolute"
        theta = _threshold(
            values, threshold(values) * own, shifted=own and _is_binary(values) and not any_coding
        )
        yield Equation(
            Topic.UPDATE,
            tr("Each neuron sums its inputs, and has a threshold:"),
            rf"h_i = {NEURONS} w_{{ij}} s_j{AND}θ_i = {theta}",
        )
        yield from _heating(values)
        if not values["temperature"] or values["schedule"] == "annealing":
            yield Equation(Topic.UPDATE, _updating(values), _decision(values, "s_i", "h_i", "θ_i"))
        half, twice = ("", "2 ") if values["energy"] == "full" else (r"\frac{1}{2} ", "")
        biased = rf" + {twice}\sum_{{i=1}}^N θ_i s_i" if theta != "0" else ""
        energy = rf"E = −{half}\sum_{{i=1}}^N {NEURONS} w_{{ij}} s_i s_j{biased}"
        yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)

    return equations


def _alterations(values: Options) -> Equations:
    if values.get("diagonal") == "keep":
        yield learning(tr("The diagonal is kept, so each neuron has a weight to itself."))
    elif not values.get("weights"):
        yield learning(tr("No neuron has a weight to itself:"), "w_{ii} = 0")
    if values.get("symmetric") == "on":
        yield learning(tr("Then the weights are made symmetric:"), r"w_{ij} ← \frac{w_{ij} + w_{ji}}{2}")
    if share := values["cut"]:
        yield learning(tr("Then {share} of the links, chosen at random, are cut.", share=level_text(share)))
    if share := values["asymmetry"]:
        words = tr(
            "Then {share} of the links, chosen at random, lose one direction.", share=level_text(share)
        )
        yield learning(words)
    if links := values["cut_links"]:
        yield learning(tr("Then these links are cut: {links}.", links=Links.text(links)))
    if isinstance(values["thresholds"], tuple):
        yield learning(tr("The extra thresholds t are set by hand, neuron by neuron."))


def _threshold(values: Options, own: str, *, shifted: bool) -> str:
    if own and any(values[name] for name in DAMAGE):
        own = own.replace("w_{ij}", r"w_{ij}^{\text{" + tr("uncut") + "}}")
    if shifted:
        row_sum = rf"{NEURONS} w_{{ij}}"
        own = r"\frac{1}{2} " + (rf"\paren{{{own} + {row_sum}}}" if own else row_sum)
    extra = values["thresholds"]
    added = "t_i" if isinstance(extra, tuple) else number(extra) if extra else ""
    return " + ".join(filter(None, (own, added))).replace("+ −", "− ") or "0"


def _heating(values: Options) -> Equations:
    if not values["temperature"]:
        return
    change = (
        r"(2s_i − 1)(h_i − θ_i) − \frac{1}{2} w_{ii}" if _is_binary(values) else "2s_i (h_i − θ_i) − 2w_{ii}"
    )
    if values["energy"] == "full":
        change = rf"2 \paren{{{change}}}"
    if values["update"] == "sync":
        words = tr(
            "For {sweeps} sweeps, all the neurons flip at once by chance:", sweeps=values["hot_sweeps"]
        )
    elif values["order"] == "replacement":
        words = tr(
            "For {sweeps} sweeps, neurons drawn at random flip by chance:", sweeps=values["hot_sweeps"]
        )
    else:
        words = tr("For {sweeps} sweeps, each neuron in turn flips by chance:", sweeps=values["hot_sweeps"])
    yield Equation(
        Topic.UPDATE,
        words,
        rf"p_i = \frac{{1}}{{1 + \exp(ΔE_i / T)}}{AND}ΔE_i = {change}",
    )
    start = "T_0" if values["temperature"] == FITTED else number(values["temperature"])
    factors, sentences = [start], [tr("T₀ is fitted to the glyphs.")] if start == "T_0" else []
    if values["temperature_unit"] == "beta" and start != "T_0":
        factors = [rf"\frac{{1}}{{{start}}}"]
    elif values["temperature_unit"] != "energy":
        factors.append("D")
        sentences.append(tr("D is half the mean size of ΔE over the stored glyphs' pixels."))
    if values["schedule"] == "annealing":
        factors.append(f"{number(values['cooling'])}^k")
    sentences.append(tr("After k sweeps the temperature is:"))
    yield Equation(Topic.UPDATE, " ".join(sentences), "T = " + " · ".join(factors))


def _dense(values: Options) -> Equations:
    yield from _notation(values)
    yield learning(tr("The weights are the glyphs themselves:"), "w_{μi} = x_i^μ")
    yield Equation(
        Topic.UPDATE,
        tr("Each glyph votes for its own pixel, by how well it matches the other pixels:"),
        rf"h_i = {GLYPHS} w_{{μi}} y_μ{AND}y_μ = \exp \paren{{β \sum_{{j≠i}} w_{{μj}} s_j}}"
        rf"{AND}β = {number(values['beta'])}",
    )
    yield Equation(Topic.UPDATE, _updating(values), _decision(values, "s_i", "h_i", "0"))
    energy = rf"E = −\frac{{1}}{{β}} \ln {GLYPHS} \exp \paren{{β {NEURONS} w_{{μj}} s_j}}"
    yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)


def _polynomial(values: Options) -> Equations:
    yield from _notation(values)
    yield learning(tr("The weights are the glyphs themselves:"), "w_{μi} = x_i^μ")
    base = r"\max(0, m)" if values["rectify"] == "on" else "m"
    yield Equation(
        Topic.UPDATE,
        tr("Each glyph votes for its own pixel, by how well it matches the other pixels:"),
        rf"h_i = {GLYPHS} w_{{μi}} (F(o_μ + 1) − F(o_μ − 1)){AND}o_μ = \sum_{{j≠i}} w_{{μj}} s_j"
        rf"{AND}F(m) = {base}^{{{values['power']}}}",
    )
    yield Equation(Topic.UPDATE, _updating(values), _decision(values, "s_i", "h_i", "0"))
    energy = rf"E = −{GLYPHS} F \paren{{{NEURONS} w_{{μj}} s_j}}"
    yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)


def _continuous(values: Options) -> Equations:
    words = tr(
        "Each of the P patterns x is N real values. The state s starts as the cue, scaled as they are."
    )
    yield Equation(Topic.NOTATION, words)
    yield learning(
        tr("The weights are the patterns, each less its mean m and at unit length:"),
        r"w_μ = \frac{x^μ − m_μ}{|x^μ − m_μ|}",
    )
    score = r"\exp(β w_{} · s)".format
    yield Equation(
        Topic.UPDATE,
        tr("The attention is shared out among the patterns:"),
        rf"y_μ = \frac{{{score('μ')}}}{{\sum_ν {score('ν')}}}{AND}β = {number(values['beta'])}",
    )
    yield Equation(
        Topic.UPDATE,
        tr("Each step moves the state towards their blend:"),
        rf"s ← s + {STEP_SHARE} \paren{{{GLYPHS} y_μ w_μ − s}}",
    )
    energy = rf"E = −\frac{{1}}{{β}} \ln {GLYPHS} {score('μ')} + \frac{{1}}{{2}} |s|^2"
    yield Equation(Topic.ENERGY, tr("The energy of a state is:"), energy)


def _hamming(values: Options) -> Equations:
    weight, bias = (r"\frac{x_i^μ}{2}", r"\frac{N}{2}") if values["score"] == "half" else ("x_i^μ", "N")
    yield from _notation(values)
    yield learning(
        tr("Each glyph has a unit, with these weights and bias:"), f"w_{{μi}} = {weight}{AND}b = {bias}"
    )
    yield Equation(Topic.UPDATE, tr("The units score the cue:"), rf"y_μ = {NEURONS} w_{{μj}} s_j + b")
    words = tr("MAXNET repeats this round until one unit is left, and its glyph is the answer:")
    if not values["epsilon"]:
        words = f"{tr('M is the number of units that are still active.')} {words}"
    epsilon = number(values["epsilon"]) if values["epsilon"] else r"\frac{1}{M + 1}"
    yield Equation(
        Topic.UPDATE, words, rf"y_μ ← \max \paren{{0, y_μ − ε \sum_{{ν≠μ}} y_ν}}{AND}ε = {epsilon}"
    )
    yield Equation(Topic.ENERGY, tr("This network has no energy."))


def _bidirectional(values: Options) -> Equations:
    binary, partners = _is_binary(values), r"\sum_{j=1}^M"
    yield from _notation(values)
    yield learning(
        tr("Each glyph has a partner y of M pixels, and the weights are sums of their products:"),
        rf"w_{{ij}} = {GLYPHS} x_i^μ y_j^μ",
    )
    if values["correction"] == "on":
        yield learning(
            tr("If those weights lose a pair, others are fitted by gradient descent, with the aim that:"),
            rf"x_i^μ {partners} w_{{ij}} y_j^μ > 0{AND}y_j^μ \sum_{{i=1}}^N w_{{ij}} x_i^μ > 0",
        )
    fields = rf"g_j = \sum_{{i=1}}^N w_{{ij}} s_i{AND}h_i = {partners} w_{{ij}} u_j"
    if binary:
        fields += rf"{AND}φ_j = \frac{{1}}{{2}} \sum_{{i=1}}^N w_{{ij}}"
        fields += rf"{AND}θ_i = \frac{{1}}{{2}} {partners} w_{{ij}}"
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


_LOCAL = _pairwise(rule_equations.local, any_coding=True)
EQUATIONS: dict[str, Callable[[Options], Equations]] = {
    "projection": _pairwise(rule_equations.projection),
    "hebb": _LOCAL,
    "hebb-binary": _LOCAL,
    "anti-hebb": _LOCAL,
    "covariance": _pairwise(rule_equations.covariance, rule_equations.covariance_threshold),
    "storkey": _pairwise(rule_equations.storkey),
    "oja": _pairwise(rule_equations.oja),
    "perceptron": _pairwise(rule_equations.perceptron),
    "mpf": _pairwise(rule_equations.probability_flow, lambda values: "b_i"),
    "statistical": _LOCAL,
    "unlearning": _pairwise(rule_equations.unlearning, any_coding=True),
    "own": _pairwise(rule_equations.own_weights, any_coding=True),
    "polynomial": _polynomial,
    "dense": _dense,
    "continuous": _continuous,
    "hamming": _hamming,
    "bam": _bidirectional,
}
