"""Outcomes and settings in plain words, the same in the window, in reports and on the command line."""

from collections.abc import Iterable, Sequence

from hopfield_gui.analysis.outcome import Outcome
from hopfield_gui.core.glyphs import size_text
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.parameters import Choice, Number, Parameter, Value
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.verdict import Kind, Verdict

_LONGEST_LABEL = 24
_LONGEST_LIST = 7
_ALWAYS_STATED = ("coding", "diagonal", "ties", "update", "order")


def short_label(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def quoted(label: str) -> str:
    return tr("“{label}”", label=short_label(label))


def listed(names: Iterable[str]) -> str:
    *others, last = names
    if len(others) >= _LONGEST_LIST:
        return ", ".join(others[:_LONGEST_LIST]) + "…"
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def named(indices: Iterable[int], labels: Sequence[str]) -> str:
    return listed(quoted(labels[index]) for index in indices)


def headline(outcome: Outcome, labels: Sequence[str]) -> str:
    if outcome.crossed and outcome.source is not None and outcome.verdict.index is not None:
        glyph, source = (quoted(labels[index]) for index in (outcome.verdict.index, outcome.source))
        return tr("Recalled {glyph}, not {source}", glyph=glyph, source=source)
    return verdict_text(outcome.verdict, labels)


def verdict_text(verdict: Verdict, labels: Sequence[str]) -> str:
    glyph = "" if verdict.index is None else quoted(labels[verdict.index])
    match verdict.kind:
        case Kind.RECALLED:
            return tr("Recalled {glyph}", glyph=glyph)
        case Kind.NEGATIVE:
            return tr("The negative of {glyph}", glyph=glyph)
        case Kind.MIXTURE:
            parts = (("−" if k in verdict.negated else "") + quoted(labels[k]) for k in verdict.parts)
            return tr("A mixture of {glyphs}", glyphs=listed(parts))
        case Kind.SPURIOUS:
            return tr("A spurious state")
        case Kind.CYCLE:
            return tr("A cycle")
        case Kind.TIE:
            return tr("A tie between {glyphs}", glyphs=named(verdict.parts, labels))
        case Kind.UNSETTLED:
            return tr("Not settled")


def explanation(outcome: Outcome, labels: Sequence[str]) -> str:
    if outcome.blank_weights:
        return tr("All the weights between neurons are zero, so nothing can be restored.")
    sentences = [_about_the_end(outcome, labels)]
    if len(outcome.nearest_to_cue) > 1 and outcome.verdict.kind != Kind.TIE:
        glyphs = named(outcome.nearest_to_cue, labels)
        sentences.append(tr("The cue was equally far from {glyphs}.", glyphs=glyphs))
    return " ".join(sentences)


def _about_the_end(outcome: Outcome, labels: Sequence[str]) -> str:
    verdict = outcome.verdict
    match verdict.kind:
        case Kind.RECALLED if outcome.crossed and outcome.source is not None and verdict.index is not None:
            return tr(
                "A cross-association: the cue came from {source} and ended in {glyph}.",
                source=quoted(labels[outcome.source]),
                glyph=quoted(labels[verdict.index]),
            )
        case Kind.RECALLED if outcome.flips == 0:
            return tr("The cue was this glyph already, and no neuron flipped.")
        case Kind.RECALLED:
            return trn(
                "Restored exactly, after {n} flip.", "Restored exactly, after {n} flips.", outcome.flips
            )
        case Kind.NEGATIVE:
            return tr("Every pixel is inverted. It was never stored, yet it is stable.")
        case Kind.MIXTURE if verdict.negated:
            return tr(
                "Each pixel is their majority vote (− marks a negative). It is stable, but was never stored."
            )
        case Kind.MIXTURE:
            return tr("Each pixel is their majority vote. It is stable, but was never stored.")
        case Kind.SPURIOUS:
            return trn(
                "Stable, but no stored glyph: it is at least {n} pixel from each.",
                "Stable, but no stored glyph: it is at least {n} pixels from each.",
                outcome.final_distance,
            )
        case Kind.CYCLE:
            return trn(
                "The state comes back after {n} sweep, and will never settle.",
                "The state comes back every {n} sweeps, and will never settle.",
                verdict.period or 0,
            )
        case Kind.TIE:
            return tr("They match the cue equally well, so the competition has no winner.")
        case Kind.UNSETTLED if outcome.still_hot:
            return tr("At a fixed temperature the neurons keep flipping. Annealing would bring them to rest.")
        case Kind.UNSETTLED:
            return trn(
                "The network had no answer after {n} sweep.",
                "The network had no answer after {n} sweeps.",
                outcome.sweeps,
            )


def steadiness(label: str, flipping: int) -> str:
    if not flipping:
        return tr("{glyph} is stable: no neuron would flip.", glyph=quoted(label))
    return trn(
        "{glyph} is not stable: {n} pixel would flip.",
        "{glyph} is not stable: {n} pixels would flip.",
        flipping,
        glyph=quoted(label),
    )


def instability(label: str, flipping: int, rivals: Sequence[str]) -> str:
    """Why a stored glyph is, or is not, stable."""
    what = steadiness(label, flipping)
    if not flipping:
        return what
    if not rivals:
        return what + " " + tr("No other glyph is the cause: it is the rule, a threshold or damage.")
    return what + " " + tr("The strongest interference is from {glyphs}.", glyphs=listed(map(quoted, rivals)))


def number_text(value: float, digits: int = 3) -> str:
    """Whole numbers in full, the rest to a few digits, with a true minus sign."""
    whole = abs(value - round(value)) < 1e-9 or abs(value) >= 10**digits - 0.5
    return (str(round(value)) if whole else f"{value:.{digits}g}").replace("-", "−")


def settings_line(setup: Setup, shape: tuple[int, ...], seed: int) -> str:
    """The network, grid, conventions and seed: all that is needed to repeat a result."""
    return " · ".join(
        [tr(setup.network.title), size_text(shape), *option_texts(setup), tr("seed {seed}", seed=seed)]
    )


def option_texts(setup: Setup) -> list[str]:
    """The conventions, and every other option that is in effect and not plain."""
    values = setup.values
    hot = values.get("temperature", 0) > 0
    return [
        option_text(parameter, values[parameter.name])
        for parameter in setup.network.training + setup.network.recalling
        if parameter.relevant(values)
        and (
            parameter.name in _ALWAYS_STATED
            or parameter.name in setup.options
            or (hot and parameter.name in ("temperature", "schedule"))
        )
    ]


def option_text(parameter: Parameter, value: Value) -> str:
    if isinstance(value, str):
        assert isinstance(parameter, Choice)
        return tr(parameter.choices[value])
    if isinstance(value, tuple):
        text = " ".join(map(number_text, value)) if len(value) <= 4 else tr("per neuron")
    else:
        text = f"{value:.0%}" if isinstance(parameter, Number) and parameter.percent else number_text(value)
    return f"{tr(parameter.title)}: {text}"
