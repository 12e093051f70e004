"""The settings of a result in one line, for the status bar, figures and files."""

from hopfield_gui.analysis.overload import random_count_text
from hopfield_gui.analysis.study import Run
from hopfield_gui.analysis.task import Cue, RecallTask
from hopfield_gui.core.glyphs import size_text
from hopfield_gui.core.kinds import INK, SOUND, kind_of_shape
from hopfield_gui.core.kinds.base import NOISE
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.noise import Part
from hopfield_gui.core.numbers import level_text, number_text
from hopfield_gui.core.parameters import Parameter, option_text
from hopfield_gui.core.phrases import quoted
from hopfield_gui.networks.options import DREAMS
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.unlearning import dream_count

_ALWAYS_STATED = ("coding", "diagonal", "ties", "update", "order", "weights", "dreams", "power")


def settings_line(
    setup: Setup,
    shape: tuple[int, ...],
    seed: int,
    temperature: float | None = None,
    random_memories: int = 0,
) -> str:
    """The network, grid, conventions and seed: all that is needed to repeat a result.

    `shape` is that of a state. `temperature` is the one that the recall started at, stated if it was fitted.
    """
    kind = kind_of_shape(shape)
    return " · ".join(
        [
            tr(setup.network.title),
            size_text(shape) if kind is INK else f"{tr(kind.title)} {kind.size_text(shape[:2])}",
            *([random_count_text(random_memories)] if random_memories else []),
            *option_texts(setup, temperature),
            tr("seed {seed}", seed=seed),
        ]
    )


def task_settings(task: RecallTask) -> str:
    """For what does not depend on the present cue."""
    return settings_line(task.setup, task.cue.drawing.shape, task.seed, None, task.random_memories)


def run_settings(run: Run) -> str:
    shape, temperature = run.cue.drawing.shape, run.trace.start_temperature
    return settings_line(run.setup, shape, run.seed, temperature, run.trained.random_count)


def option_texts(setup: Setup, temperature: float | None = None) -> list[str]:
    """The conventions, and every other option that is in effect and not plain."""
    values = setup.values
    hot = values.get("temperature", 0) != 0
    return [
        _option_text(setup, parameter, temperature)
        for parameter in setup.network.training + setup.network.recalling
        if parameter.relevant(values)
        and (
            parameter.name in _ALWAYS_STATED
            or parameter.name in setup.options
            or (hot and parameter.name in ("temperature", "schedule"))
            or (parameter.name == "hot_sweeps" and values["schedule"] == "fixed")
        )
    ]


def _option_text(setup: Setup, parameter: Parameter, temperature: float | None) -> str:
    values = setup.values
    value = values[parameter.name]
    if parameter.name == "temperature" and setup.fits_temperature:
        return _fitted_text(temperature)
    if values.get("temperature_unit") == "beta":
        if parameter.name == "temperature":
            return f"β: {number_text(value)}"
        if parameter.name == "temperature_unit" and setup.fits_temperature:
            return option_text(parameter, "relative")
    if parameter is DREAMS and value == DREAMS.default:
        return tr("Dreams: {count} for each glyph", count=dream_count(values, 1))
    return option_text(parameter, value)


def _fitted_text(temperature: float | None) -> str:
    if temperature is None:
        return tr("Temperature: fitted to the glyphs")
    return tr("Temperature: {value}, fitted to the glyphs", value=number_text(temperature))


def damage_texts(cue: Cue) -> list[str]:
    texts = [tr("noise {share}", share=level_text(cue.noise))] if cue.noise else []
    texts += [
        option_text(d, cue.amounts[d.name])
        for d in cue.kind.damages
        if d is not NOISE and cue.amounts[d.name]
    ]
    if cue.covered and cue.hidden != Part.NONE:
        texts.append(tr("a part under random pixels"))
    if unknown := int((~cue.known()).sum()):
        cut = tr("{length} cut out", length=SOUND.size_text((1, unknown)))
        texts.append(cut if cue.kind is SOUND else trn("{n} unknown pixel", "{n} unknown pixels", unknown))
    return texts


def recall_caption(run: Run) -> str:
    """The network, its conventions, the seed and the cue's damage: enough to repeat the recall."""
    cue, source = run.cue, run.trained.index_of(run.cue.drawing)
    parts = [run_settings(run)]
    if source is not None:
        parts.append(tr("cue {glyph}", glyph=quoted(run.trained.labels[source])))
    parts += damage_texts(cue)
    return " · ".join(parts)
