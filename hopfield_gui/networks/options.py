"""The options of the networks: conventions, training and recall."""

from typing import Any

from hopfield_gui.core.language import translatable
from hopfield_gui.core.parameters import Choice, Number, PerNeuron, RuleTable, Value
from hopfield_gui.core.seeds import MAX_SEED

CODING = Choice(
    "coding",
    translatable("States"),
    translatable("The values of a neuron that is off and on."),
    "bipolar",
    {"bipolar": translatable("bipolar, −1/+1"), "binary": translatable("binary, 0/1")},
)
DIAGONAL = Choice(
    "diagonal",
    translatable("Diagonal"),
    translatable("Whether a neuron has a weight to itself."),
    "zero",
    {"zero": translatable("zero diagonal"), "keep": translatable("diagonal kept")},
)
TIES = Choice(
    "ties",
    translatable("Ties"),
    translatable("What a neuron does when its sum is exactly at the threshold."),
    "keep",
    {
        "keep": translatable("a tie keeps the state"),
        "on": translatable("a tie turns on"),
        "off": translatable("a tie turns off"),
    },
)
CONVENTIONS = (CODING, DIAGONAL, TIES)

TABLE = RuleTable(
    "table",
    translatable("Rule table"),
    translatable("What each glyph adds to the weight from pixel j to pixel i."),
    (1.0, -1.0, -1.0, 1.0),
)
THRESHOLDS = PerNeuron(
    "thresholds",
    translatable("Extra threshold"),
    translatable("Added to the threshold that the rule gives each neuron."),
    0.0,
    -1e9,
    1e9,
    step=0.1,
)
CUT = Number(
    "cut",
    translatable("Weights cut"),
    translatable("The share of connections that are set to zero, both ways."),
    0.0,
    0,
    1,
    step=0.05,
    percent=True,
)
ASYMMETRY = Number(
    "asymmetry",
    translatable("Made one-way"),
    translatable("The share of connections that lose one direction. Energy may then rise."),
    0.0,
    0,
    1,
    step=0.05,
    percent=True,
)
DAMAGE_SEED = Number(
    "seed", translatable("Seed"), translatable("Chooses the damaged connections."), 0, 0, MAX_SEED
)
FORGETTING = Number(
    "forgetting",
    translatable("Learning rate"),
    translatable("Each new glyph replaces this share of the weights, so old glyphs fade."),
    0.05,
    0.001,
    1,
    step=0.01,
)
EPOCHS = Number(
    "epochs",
    translatable("Training steps"),
    translatable("Training stops after this many steps, or sooner if it is done."),
    100,
    1,
    100_000,
    step=50,
)
BETA = Number(
    "beta",
    translatable("Sharpness β"),
    translatable("How strongly the most similar glyph outweighs the others."),
    1.0,
    0.001,
    5,
    step=0.05,
)
SCORE = Choice(
    "score",
    translatable("First layer"),
    translatable("Half the weights count the matching pixels; full weights give twice that."),
    "half",
    {"half": translatable("weights x/2, bias N/2"), "full": translatable("weights x, bias N")},
)
EPSILON = Number(
    "epsilon",
    translatable("Inhibition ε"),
    translatable("How strongly the units inhibit each other. 0 means 1/(M+1) for the M units still active."),
    0.0,
    0,
    1,
    step=0.01,
    lowest_means=translatable("Automatic"),
)
CORRECTION = Choice(
    "correction",
    translatable("Weights"),
    translatable("Sums of outer products lose similar glyphs. Error correction then repairs the matrix."),
    "on",
    {"on": translatable("corrected if a pair is lost"), "off": translatable("outer products only")},
)

UPDATE = Choice(
    "update",
    translatable("Update"),
    translatable("Neurons update one at a time, or all at once."),
    "async",
    {"async": translatable("asynchronous"), "sync": translatable("synchronous")},
)
ORDER = Choice(
    "order",
    translatable("Order"),
    translatable("Which neuron updates next."),
    "random",
    {
        "random": translatable("random order"),
        "sequential": translatable("row by row"),
        "strongest": translatable("strongest first"),
    },
    relevant=lambda options: options["update"] == "async",
)
MAX_SWEEPS = Number(
    "max_sweeps",
    translatable("Sweep limit"),
    translatable("A recall that has not settled after this many sweeps is stopped."),
    100,
    1,
    1000,
)
TEMPERATURE = Number(
    "temperature",
    translatable("Temperature"),
    translatable("Above 0, neurons sometimes flip uphill in energy."),
    0.0,
    0,
    1e6,
    step=0.05,
)


class _FittedTemperature(Number):
    def check(self, value: Any) -> Value:
        """A spin box that steps down past 0 asks for the fitted value."""
        fitted = isinstance(value, float) and FITTED <= value < 0
        return FITTED if fitted else TEMPERATURE.check(value)


FITTED = -TEMPERATURE.step
"""In place of a temperature, asks for one that is fitted to the memory. It is one step below cold."""
HOTTEST_FITTED = 0.5
"""Mixtures of unlike patterns melt near 0.45."""
FITTED_TEMPERATURE = _FittedTemperature(
    TEMPERATURE.name,
    TEMPERATURE.title,
    translatable("Above 0, neurons sometimes flip uphill in energy. The default is fitted to the glyphs."),
    FITTED,
    FITTED,
    TEMPERATURE.high,
    step=TEMPERATURE.step,
    lowest_means=EPSILON.lowest_means,
)
TEMPERATURE_UNIT = Choice(
    "temperature_unit",
    translatable("Its unit"),
    translatable("In relative units, memories melt near 1 whatever the size of the weights."),
    "relative",
    {"relative": translatable("relative"), "energy": translatable("energy units")},
    relevant=lambda options: options["temperature"] != 0,
)
SCHEDULE = Choice(
    "schedule",
    translatable("Schedule"),
    translatable("Annealing cools after each sweep, and finishes at zero temperature."),
    "annealing",
    {"annealing": translatable("annealing"), "fixed": translatable("fixed temperature")},
    relevant=TEMPERATURE_UNIT.relevant,
)
COOLING = Number(
    "cooling",
    translatable("Cooling factor"),
    translatable("The temperature is multiplied by this after each sweep."),
    0.97,
    0.01,
    1,
    step=0.01,
    relevant=lambda options: options["temperature"] != 0 and options["schedule"] == "annealing",
)
HOT_SWEEPS = Number(
    "hot_sweeps",
    translatable("Hot sweeps"),
    translatable("How many sweeps run at a temperature."),
    30,
    1,
    100_000,
    relevant=TEMPERATURE_UNIT.relevant,
)
HEATING = (TEMPERATURE_UNIT, SCHEDULE, COOLING, HOT_SWEEPS)
