"""All the working of one worksheet: the same for the window, the command line and Python."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from hopfield_gui.by_hand.examples import EXAMPLES
from hopfield_gui.by_hand.matrices import maxnet_working, numbered, weight_working
from hopfield_gui.by_hand.model import Model, about_field, build_model
from hopfield_gui.by_hand.noise_limits import noise_tables
from hopfield_gui.by_hand.notation import read_scores
from hopfield_gui.by_hand.states import StateSpace, state_space
from hopfield_gui.by_hand.steps import inhibition, maxnet_table, step_tables
from hopfield_gui.by_hand.worksheet import NETWORK, OPTIONS, PARAMETERS, RULE, Worksheet
from hopfield_gui.core.errors import InputError, check_names
from hopfield_gui.core.glyphs import Glyphs, check_ink
from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import option_text
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.core.tables import Table
from hopfield_gui.networks.hamming import maxnet


class Working:
    """An error in the typed text has the name of the worksheet's field as its `source`."""

    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.model: Model | None = None
        if sheet.network == "maxnet":
            with about_field("scores"):
                self._scores = read_scores(sheet.scores)
            self._matrices, self.graph = maxnet_working(
                self._scores, inhibition(self._scores, sheet.values["epsilon"])
            )
        else:
            self.model = build_model(sheet)
            self._matrices, self.graph = weight_working(self.model)

    def matrices(self) -> list[Table]:
        """From the vectors to the weights, which come last."""
        return self._matrices

    def steps(self, progress: Progress = ignore_progress) -> list[Table]:
        if self.model:
            return step_tables(self.model, progress)
        rounds = maxnet(self._scores, self.sheet.values["epsilon"])
        return [
            maxnet_table(rounds, numbered(len(self._scores)), self.sheet.values["epsilon"], np.zeros(0, bool))
        ]

    def states(self, progress: Progress = ignore_progress) -> list[Table]:
        """The fixed points and cycles, then every state."""
        return self.state_space(progress).tables

    def noise(self, progress: Progress = ignore_progress) -> list[Table]:
        return noise_tables(self.sheet, progress)

    def state_space(self, progress: Progress = ignore_progress) -> StateSpace:
        if self.model is None:
            raise InputError("MAXNET's units hold any number, so its states cannot be listed.")
        return state_space(self.model, progress)


def conventions_line(sheet: Worksheet, *, compared: bool = False) -> str:
    """The network and its conventions. With `compared`, those of all that the noise table compares."""
    values = sheet.values
    parameters = PARAMETERS["hopfield"] + PARAMETERS["hamming"] if compared else PARAMETERS[sheet.network]
    texts = [
        tr("ε = 1/(M+1)")
        if each.name == "epsilon" and not values["epsilon"]
        else option_text(each, values[each.name])
        for each in parameters
        if each.relevant(values) and (each.name != "table" or "table" in sheet.options)
    ]
    title = tr("Hopfield, Hamming and BAM") if compared else tr(NETWORK.choices[sheet.network])
    return " · ".join([title, *texts])


def by_hand(
    vectors: Any = None, cue: Any = None, *, example: str | Worksheet = "four-neurons", **changes: Any
) -> Working:
    """Work an example, with any of its fields changed. Vectors and matrices are text, lists or arrays.

    The conventions start as those of the four-neuron example: 0/1 states, a tie turns on, neurons in turn.
    """
    if not isinstance(example, Worksheet) and example not in EXAMPLES:
        raise InputError(
            "There is no example {name}. The examples are: {names}.", name=example, names=", ".join(EXAMPLES)
        )
    check_names(changes, [*(each.name for each in fields(Worksheet) if each.name != "options"), *OPTIONS])
    given = {k: v for k, v in {"vectors": vectors, "cue": cue, **changes}.items() if v is not None}
    given = {
        name: value if name in OPTIONS or name == "network" else _as_text(value)
        for name, value in given.items()
    }
    if str(given.get("network")) in RULE.choices:
        given |= {"network": "hopfield", "rule": given["network"]}
    for name, network in (("weights", "weights"), ("scores", "maxnet")):
        if name in given:
            given.setdefault("network", network)
    if given.keys() & {"vectors", "weights"}:  # the example's cues would not fit
        given = {"cue": "", "partner_cue": "", "thresholds": ""} | given
    sheet = example if isinstance(example, Worksheet) else EXAMPLES[example].sheet
    return Working(sheet.changed(**given))


def _as_text(value: Any, row_end: str = "\n") -> str:
    """Each item of the first axis is a line, or a number."""
    if isinstance(value, str):
        return value
    if isinstance(value, Glyphs):
        value = check_ink(value).values
    if not np.iterable(value):
        return str(int(value) if isinstance(value, bool | np.bool_) else value)
    if isinstance(value, Mapping):
        return "\n".join(f"{name} = {_as_text(item, ' ')}" for name, item in value.items())
    items = list(value)
    return (row_end if any(map(np.iterable, items)) else " ").join(_as_text(item, " ") for item in items)
