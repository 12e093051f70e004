"""The options of the networks: conventions, training and recall."""

from typing import Any

from hopfield_gui.core.language import translatable
from hopfield_gui.core.packed_matrix import MatrixOption
from hopfield_gui.core.parameters import Choice, Links, Number, PerNeuron, RuleTable, Value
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
SCALE = Choice(
    "scale",
    translatable("Scale of the weights"),
    translatable("The sums are left whole, or divided by the N neurons or by the P glyphs."),
    "1",
    {
        "1": translatable("plain sums"),
        "1/N": translatable("weights × 1/N"),
        "1/P": translatable("weights × 1/P"),
    },
)
ENERGY = Choice(
    "energy",
    translatable("Energy"),
    translatable("Some courses leave out the half, which doubles every energy."),
    "half",
    {"half": translatable("E = −½ Σ w s s"), "full": translatable("E = −Σ w s s")},
)

TABLE = RuleTable(
    "table",
    translatable("Rule table"),
    translatable("What each glyph adds to the weight from pixel j to pixel i."),
    (1.0, -1.0, -1.0, 1.0),
)
THRESHOLDS = PerNeuron(
    "thresholds",
    translatable("Threshold"),
    translatable("For every neuron, in the units of the weights. The Neuron tab sets one neuron's."),
    0.0,
    -1e9,
    1e9,
    step=0.1,
)
THRESHOLD_MODE = Choice(
    "threshold_mode",
    translatable("Its meaning"),
    translatable("Some rules give each neuron a threshold of their own. An absolute one replaces that."),
    "extra",
    {"extra": translatable("added to the rule's threshold"), "absolute": translatable("absolute threshold")},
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
CUT_LINKS = Links(
    "cut_links",
    translatable("Links cut"),
    translatable("Pairs of neurons, counted from 1, whose weights are set to zero both ways: 1-2, 3-7."),
    (),
)
SYMMETRIC = Choice(
    "symmetric",
    translatable("Symmetry"),
    translatable("With W replaced by (W + Wᵀ)/2, the energy can only fall."),
    "off",
    {"off": translatable("left as they are"), "on": translatable("made symmetric")},
)
WEIGHTS = MatrixOption(
    "weights",
    translatable("Weights"),
    translatable("A square table whose row i holds the weights into neuron i. Without one, they are random."),
    "",
    translatable("random, normally distributed"),
)
PIXELS = Choice(
    "pixels",
    translatable("Learns from"),
    translatable("Pixels of 0 and 1 give a quarter of the weights that −1 and +1 do."),
    "bipolar",
    {"bipolar": translatable("pixels of −1/+1"), "binary": translatable("pixels of 0/1")},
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
LEARNING = Choice(
    "learning",
    translatable("Learning"),
    translatable("Iterated, each neuron learns from its own output, and starts from Hebb's weights."),
    "once",
    {"once": translatable("in one pass"), "iterated": translatable("iterated from Hebb's weights")},
)
PASSES = Number(
    "passes",
    translatable("Passes"),
    translatable("How many times every glyph is shown. In the end only what they have in common is left."),
    10,
    1,
    10_000,
    relevant=lambda options: options["learning"] == "iterated",
)
DREAMS_FOR_A_GLYPH = 40
"""Letters are best held after 0.4 to 0.5 P / ε dreams, and by P / ε the dreams have erased them."""
DREAMS = Number(
    "dreams",
    translatable("Dreams"),
    translatable("A few cure false memories, and many erase the true ones. By default, 40 for each glyph."),
    -1,
    -1,
    100_000,
    lowest_means=translatable("Automatic"),
)
DREAM_STRENGTH = Number(
    "dream_strength",
    translatable("Strength of a dream"),
    translatable("A dream takes away this share of what storing its state would add."),
    0.01,
    0.001,
    1,
    step=0.005,
)
POWER = Number(
    "power",
    translatable("Power n"),
    translatable("The higher it is, the more the most similar glyph outweighs the others."),
    4,
    2,
    20,
)
RECTIFY = Choice(
    "rectify",
    translatable("Negative overlaps"),
    translatable("Unrectified, the power 2 is Hebb's rule."),
    "on",
    {"on": translatable("rectified: they count as 0"), "off": translatable("unrectified")},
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
        "replacement": translatable("random, with replacement"),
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
    # At a fixed temperature the hot sweeps are the whole run.
    relevant=lambda options: not (options.get("temperature") and options.get("schedule") == "fixed"),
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
    {
        "relative": translatable("relative"),
        "energy": translatable("energy units"),
        "beta": translatable("β = 1/T, in energy units"),
    },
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
