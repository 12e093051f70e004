"""The little TeX that a formula may be written in: its commands, and cutting it into tokens."""

import re
import unicodedata

RELATIONS, OPERATORS = "=<>≤≥≠≈←→⇒⇔↔↦∈∉∼≃∝≡≪≫⊂∣", "+−·×⊗⊕⊙∘"
LARGE_SIGNS = {r"\sum": "∑", r"\prod": "∏", r"\int": "∫"}
SPACES = {r"\quad": 1, r"\qquad": 2, r"\,": 0.17, r"\:": 0.22, r"\;": 0.28, r"\ ": 0.28, "~": 0.28}
"""In ems."""
ACCENTS = (r"\vec", r"\hat", r"\bar", r"\tilde", r"\dot")
WITH_LIMITS = (r"\sum", r"\prod")
"""Their scripts stand under and over them."""
_BUILT = (r"\frac", r"\sqrt", r"\paren", r"\cases", r"\mathbf", r"\langle", r"\rangle")
_FUNCTIONS = (
    "arg argmax argmin cos cosh det erf erfc exp lim ln log max min Pr sgn sign sin sinh softmax tan tanh tr"
)
_GREEK = (chr(code) for code in (*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA)))
_SIGNS = r"""
    \lambda λ  \Lambda Λ  \sigma σ  \varepsilon ε  \varphi φ  \vartheta ϑ  \ell ℓ  \partial ∂  \nabla ∇
    \infty ∞  \cdot ·  \times ×  \pm ±  \mp ∓  \otimes ⊗  \oplus ⊕  \odot ⊙  \circ ∘  \ast *  \top T
    \intercal T  \dagger †  \prime ′  ' ′  - −  \le ≤  \leq ≤  \ge ≥  \geq ≥  \ne ≠  \neq ≠  \approx ≈
    \sim ∼  \simeq ≃  \propto ∝  \equiv ≡  \ll ≪  \gg ≫  \lt <  \gt >  \to →  \rightarrow →  \gets ←
    \leftarrow ←  \Rightarrow ⇒  \implies ⇒  \Leftrightarrow ⇔  \iff ⇔  \leftrightarrow ↔  \mapsto ↦
    \in ∈  \notin ∉  \subset ⊂  \forall ∀  \exists ∃  \ldots …  \dots …  \cdots ⋯  \mid ∣  \vert |
    \lvert |  \rvert |  \Vert ‖  \lVert ‖  \rVert ‖  \| ‖  ⟨ \langle  ⟩ \rangle
    \mathbb{E} E  \mathbb{N} ℕ  \mathbb{R} ℝ  \mathbb{Z} ℤ  \dfrac \frac  \tfrac \frac  \overline \bar
    \widehat \hat  \widetilde \tilde  \boldsymbol \mathbf  \bm \mathbf
"""
"""Pairs of what is typed and what it stands for."""
_MEANINGS = {
    "\\" + (str.lower if letter.islower() else str.title)(unicodedata.name(letter).split()[-1]): letter
    for letter in _GREEK
} | dict(re.findall(r"(\S+) (\S+)", _SIGNS))
_IGNORED = re.compile(r"\\(left\.?|right\.?|[bB]igg?[lr]?|!|displaystyle|limits|mathit|mathcal)")
_UPRIGHT = r"\\(?:text|textrm|mathrm|mathsf|operatorname)\{([^{}\\]*)\}"
_TOKEN = re.compile(
    _UPRIGHT + r"|\\mathbb\{[ENRZ]\}|\\(?:left|right)\.|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?(?:e[−+-]?\d+)?|\S"
)
_CASES = re.compile(r"\\begin\{cases\}(.*?)\\end\{cases\}")
_DIGITS = re.compile(r"(\\[dt]?frac)\s*(\d)")
r"""As in TeX, `\frac12` is a half."""


def tokens_of(formula: str) -> list[str]:
    """Each sign is the character itself, and each command has one spelling."""
    found = (each[0] for each in _TOKEN.finditer(_CASES.sub(_as_cases, _DIGITS.sub(r"\1{\2}", formula))))
    return [_MEANINGS.get(each, each) for each in found if not _IGNORED.fullmatch(each)]


def upright_text(token: str) -> str | None:
    r"""Of `\text{…}`, a function's name, or an escaped sign such as `\{`."""
    if match := re.fullmatch(_UPRIGHT, token):
        return match[1]
    return token[1:] if token[0] == "\\" and token[1:] in (*_FUNCTIONS.split(), *"{}%&#_$") else None


def unknown_commands(formula: str) -> list[str]:
    known = (*LARGE_SIGNS, *SPACES, *ACCENTS, *_BUILT)
    commands = (each for each in tokens_of(formula) if each.startswith("\\"))
    return [each for each in commands if each not in known and upright_text(each) is None]


def _as_cases(match: re.Match[str]) -> str:
    lines = (line.partition("&") for line in match[1].split(r"\\") if line.strip())
    return r"{\cases" + "".join(f"{{{value}}}{{{condition}}}" for value, _, condition in lines) + "}"
