"""Formulas as a lecturer would type them."""

import pytest

from hopfield_gui.gui.widgets.formula import formula_shape, is_broken
from hopfield_gui.gui.widgets.tex import unknown_commands
from hopfield_gui.lessons.library import builtin_texts
from hopfield_gui.lessons.markup import words_of

pytestmark = pytest.mark.usefixtures("qapp")


def ink(formula):
    return formula_shape(formula, 100).boundingRect()


@pytest.mark.parametrize("command", ["vec", "hat", "bar", "overline", "tilde", "dot", "sqrt"])
def test_an_accent_or_a_root_stands_over_its_letter(command):
    box = ink(rf"\{command}{{x}}")
    assert box.top() < ink("x").top() - 10 and box.width() < ink("x").width() + 90


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        (r"\left( \dfrac{a}{b} \right)", r"(\frac ab)"),
        (r"-\frac12 \sum w", r"-\frac{1}{2} \sum w"),
        (r"\mathrm{sgn}", r"\operatorname{sgn}"),
        (r"\langle s \rangle \propto \lambda", "⟨s⟩ ∝ λ"),
        (r"\begin{cases} 1 & h > 0 \\ 0 & \text{else} \end{cases}", r"\cases{1}{h > 0}{0}{\text{else}}"),
    ],
)
def test_two_spellings_give_one_formula(typed, same):
    assert not is_broken(typed) and unknown_commands(typed) == []
    assert formula_shape(typed, 20) == formula_shape(same, 20)


def test_an_unknown_command_keeps_its_backslash():
    assert unknown_commands(r"\exp \foo \{ \mathbb{Q}") == [r"\foo", r"\mathbb"]
    assert ink(r"\foo").width() > ink(r"\text{foo}").width() + 10


@pytest.mark.parametrize("formula", [r"\sqrt", r"\sqrt[3", r"\hat", "a}b", "}{", "{a", "x^", r"\cases{}"])
def test_a_half_typed_formula_is_shown_as_it_is(formula):
    assert is_broken(formula) and ink(formula).width() > 0


def test_the_built_in_lessons_use_only_what_is_known():
    pieces = [piece for text, _ in builtin_texts() for word in words_of(text) for piece in word.pieces]
    formulas = [piece.text for piece in pieces if piece.formula]
    assert formulas and [each for each in formulas if is_broken(each) or unknown_commands(each)] == []
