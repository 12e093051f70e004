"""Every network has its equations, and what they print is what the network does."""

import math
import re
from collections import deque
from itertools import product

import numpy as np
import pytest

from hopfield_gui.core.parameters import Choice, Number, RuleTable, Switch
from hopfield_gui.networks.catalogue import NETWORKS
from hopfield_gui.networks.equations import EQUATIONS, equations_of
from hopfield_gui.networks.rule_equations import Topic
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.topology import topology_of

PATTERNS = np.random.default_rng(3).random((3, 7)) < 0.4
NOT_MATHEMATICS = {"max_sweeps"}
TOKEN = re.compile(r"\\[a-z]+|\d+(?:\.\d+)?|\S")


def value_of(formula, **known):
    """Reads a printed expression as a student would: a sum reaches to the end of its product."""

    def group(tokens):
        if tokens[0] != "{":
            return [tokens.popleft()]
        inside, depth = [tokens.popleft()], 1
        while depth:
            inside.append(tokens.popleft())
            depth += {"{": 1, "}": -1}.get(inside[-1], 0)
        return inside[1:-1]

    def expression(tokens):
        text = ""
        while tokens and tokens[0] != ")":
            text += tokens.popleft().replace("−", "-") if tokens[0] in "+−" else term(tokens)
        return f"({text})"

    def term(tokens):
        factors = []
        while tokens and tokens[0] not in "+−)":
            token, scripts = tokens.popleft(), {}
            while tokens and tokens[0] in "_^":
                mark = tokens.popleft()
                scripts[mark] = group(tokens)
            if token == r"\sum":
                factors.append(f"sum({term(tokens)} for {scripts['_'][0]} in range({scripts['^'][0]}))")
            elif token in (r"\exp", r"\ln"):
                factors.append(f"{token[1:]}({term(tokens)})")
            elif token in (r"\frac", r"\paren"):
                factors.append(
                    "/".join(expression(deque(group(tokens))) for _ in range(1 + (token == r"\frac")))
                )
            elif token == "(":
                factors.append(expression(tokens))
                tokens.popleft()
            elif scripts.get("^") == ["2"]:
                factors.append(f"{token}**2")
            else:
                indices = ",".join(scripts.get("^", []) + scripts.get("_", []))
                factors.append(f"{token}[{indices}]" if indices else token)
        return "*".join(factors)

    return eval(expression(deque(TOKEN.findall(formula))), {"exp": math.exp, "ln": math.log, **known})


def printed(setup):
    parts = (part for each in equations_of(setup) for part in each.formula.split(r",\quad "))
    return dict(part.split(" = ", 1) for part in parts if " = " in part)


def other_value(parameter):
    match parameter:
        case Choice():
            return [choice for choice in parameter.choices if choice != parameter.default]
        case RuleTable():
            return [(2, 0, 0, 1)]
        case Switch():
            return [not parameter.default]
        case Number():
            return [
                parameter.default + 2 * parameter.step
                if parameter.default != parameter.high
                else parameter.low
            ]
    return []


@pytest.mark.parametrize("name", NETWORKS)
def test_every_network_has_its_equations_and_its_diagram(name):
    assert name in EQUATIONS, "add it to EQUATIONS in networks/equations.py"
    assert {each.topic for each in equations_of(Setup(name))} == set(Topic)
    assert topology_of(Setup(name).train(PATTERNS)).layers[0].size == 7


@pytest.mark.parametrize("name", NETWORKS)
def test_every_option_that_changes_the_mathematics_shows(name):
    plain = Setup(name)
    starts = [plain, plain.with_options(temperature=0.3)] if "temperature" in plain.values else [plain]
    no_own_threshold = plain.values.get("threshold_mode") and printed(plain)["θ_i"] == "0"
    silent = [
        (parameter.name, value)
        for parameter in plain.network.parameters
        if parameter.name not in NOT_MATHEMATICS and any(parameter.relevant(s.values) for s in starts)
        if not (parameter.name == "threshold_mode" and no_own_threshold)
        for value in other_value(parameter)
        if all(equations_of(s) == equations_of(s.with_options(**{parameter.name: value})) for s in starts)
    ]
    assert silent == []


@pytest.mark.parametrize(
    ("name", "coding", "diagonal", "extra"),
    list(
        product(
            ("hebb", "covariance", "projection", "oja"), ("bipolar", "binary"), ("zero", "keep"), (0, -1.5)
        )
    ),
)
def test_the_printed_weights_thresholds_and_energy_are_the_networks(name, coding, diagonal, extra):
    assert_printed_truly(Setup(name, {"coding": coding, "diagonal": diagonal, "thresholds": extra}))


@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize(
    "units",
    [
        {"scale": "1/N", "energy": "full"},
        {"scale": "1/P", "pixels": "binary"},
        {"threshold_mode": "absolute", "pixels": "binary"},
    ],
)
def test_the_printed_units_are_the_networks(units, coding):
    assert_printed_truly(Setup("covariance", {"coding": coding, "thresholds": 0.5, **units}))


def assert_printed_truly(cold):
    setup = cold.with_options(temperature=0.3)
    memory, said, state = setup.train(PATTERNS), printed(setup), np.arange(7) % 3 == 0
    known = {"x": 2.0 * PATTERNS - 1, "P": 3, "N": 7, "w": memory.weights, "s": memory.values(state)}
    if "m" in said:
        known["m"] = value_of(said["m"].replace("NP", "N P"), **known)
    if "w_{ij}" in said:
        assert value_of(said["w_{ij}"], i=1, j=4, **known) == pytest.approx(memory.weights[1, 4])
    assert ("w_{ii}" in said) == (not memory.weights.diagonal().any()) != topology_of(memory).self_links
    known["θ"], known["h"] = ([value_of(said[f"{v}_i"], i=i, **known) for i in range(7)] for v in "θh")
    assert known["θ"] == pytest.approx(memory.thresholds)
    before, after = memory.energy(np.array([state, state ^ (np.arange(7) == 2)]))
    assert value_of(said["E"], **known) == pytest.approx(before)
    assert value_of(said["ΔE_i"], i=2, **known) == pytest.approx(after - before)


def test_the_printed_energy_of_the_dense_network_is_its_own():
    setup, state = Setup("dense", {"beta": 0.3}), np.arange(7) % 3 == 0
    memory, said = setup.train(PATTERNS), printed(setup)
    energy = value_of(said["E"], P=3, N=7, w=memory.weights, s=2.0 * state - 1, β=float(said["β"]))
    assert energy == pytest.approx(memory.energy(state[None])[0])


@pytest.mark.parametrize(
    ("ties", "cases"),
    [
        ("on", "{+1}{h_i ≥ θ_i}{−1}{h_i < θ_i}"),
        ("off", "{+1}{h_i > θ_i}{−1}{h_i ≤ θ_i}"),
        ("keep", "{s_i}{h_i = θ_i}"),
    ],
)
def test_the_update_rule_states_its_ties(ties, cases):
    assert any(cases in each.formula for each in equations_of(Setup("hebb", {"ties": ties})))
