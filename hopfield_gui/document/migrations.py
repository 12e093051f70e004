"""The steps that bring a saved document up to the present version. Each changes parsed JSON in place.

A file leaves out the options that are at their defaults. So whoever changes a default adds a step that
writes the old one out. The names here are those of the old files, and must not follow the code's.
"""

from hopfield_gui.document.codec import Fields

_WORKSHEET_OPTIONS_1 = (
    "rule",
    "table",
    "coding",
    "diagonal",
    "ties",
    "update",
    "order",
    "seed",
    "score",
    "epsilon",
)
_KEPT_BY_DENSE_1 = ("ties", "update", "order", "max_sweeps")
_EXPERIMENTS_1 = ("noise", "capacity", "attractors", "confusion", "temperature", "damage")
# What a network kept of another one's options.
_ALL_CONVENTIONS_1 = ("coding", "ties", "order", "max_sweeps", "diagonal")
_CONVENTIONS_1 = {
    **dict.fromkeys(("storkey", "perceptron", "mpf"), ("coding", "ties", "order", "max_sweeps")),
    "dense": _KEPT_BY_DENSE_1,
    "bam": ("coding", "ties", "max_sweeps"),
    "hamming": (),
}


def document_1_to_2(document: Fields) -> None:
    _report_1_to_2(document)
    _lab_1_to_2(document)
    worksheet_1_to_2(document.get("worksheet", {}))
    hiding_1_to_2(document["cue"])
    setup_1_to_2(document.get("setup") or {})
    cue, stored = document["cue"], [each for each in document.get("entries", ()) if each.get("enabled", True)]
    by_pen, generated = cue.pop("by_pen", False), cue.pop("generated", False)
    freehand = by_pen and not generated and _is_new_drawing(cue["drawing"], stored)
    mode_1_to_2(document, freehand, repeated=len({each["label"] for each in stored}) < len(stored))
    if freehand and document.get("mode") == "recognise":
        document["recognition"] = {"drawing": cue["drawing"], "uses_own": True}


def mode_1_to_2(task: Fields, freehand: bool, *, repeated: bool = False) -> None:
    """A freehand cue was fitted and read. Unless a network was chosen, Dense took it, and repeated labels."""
    chosen, fitted = task.pop("network_chosen", False), task.pop("fit_drawings", True)
    if freehand and fitted:
        task["mode"] = "recognise"
    setup = task.get("setup") or {}
    if not chosen and setup.get("name") != "dense" and (repeated or (freehand and not fitted)):
        options = {key: value for key, value in setup.get("options", {}).items() if key in _KEPT_BY_DENSE_1}
        task["setup"] = {"name": "dense", "options": options}


def _is_new_drawing(rows: list[str], stored: list[Fields]) -> bool:
    """On a grid of 8 or more a side, under 60% ink, and off every glyph by more than 40% of its ink."""
    marks = "".join(rows)
    ink = marks.count("#")
    if not stored or not 0 < ink < 0.6 * len(marks) or min(len(rows), len(rows[0])) < 8:
        return False
    return all(sum(map(str.__ne__, marks, "".join(each["pixels"]))) > 0.4 * ink for each in stored)


def _report_1_to_2(document: Fields) -> None:
    """The report was part of the lab, and an experiment that had been set up was ticked unless unticked."""
    lab = document.get("lab", {})
    notebook = {name: lab.pop(name) for name in ("title", "conclusions") if name in lab}
    set_up = {each["name"]: True for each in lab.get("experiments", ())}
    document["notebook"] = notebook | {"reported": set_up | lab.pop("reported", {})}


def _lab_1_to_2(document: Fields) -> None:
    """An experiment that the file leaves out borrowed too, so it is written out if that mattered."""
    listed = document.setdefault("lab", {}).setdefault("experiments", [])
    for name in _EXPERIMENTS_1:
        if all(each["name"] != name for each in listed):
            listed.append(
                {"name": name, "networks": ["projection", "hamming" if name == "confusion" else "hebb"]}
            )
    for experiment in listed:
        experiment_1_to_2(experiment, document.get("setup") or {})


def experiment_1_to_2(experiment: Fields, borrowed: Fields) -> None:
    """The networks took their options from the Recall page, and all trials shared their random patterns."""
    options = experiment.setdefault("options", {})
    if options.get("source") == "random" and experiment["name"] in ("noise", "temperature", "damage"):
        options["fresh"] = False
    setups = []
    for name in experiment["networks"]:
        theirs = dict(borrowed.get("options", {}))
        if name != borrowed.get("name", "projection"):
            theirs = {
                key: theirs[key] for key in _CONVENTIONS_1.get(name, _ALL_CONVENTIONS_1) if key in theirs
            }
        theirs.pop("update", None)  # Each experiment had its own.
        setups.append({"name": name, "options": theirs})
        setup_1_to_2(setups[-1])
    experiment["setups"] = [setup for setup in setups if setup["options"]]


def setup_1_to_2(setup: Fields) -> None:
    """Annealing started at 0.5 for every memory."""
    if setup.get("name") == "statistical":
        setup.setdefault("options", {}).setdefault("temperature", 0.5)


def hiding_1_to_2(cue: Fields) -> None:
    """A hidden part was always under random pixels."""
    if cue.get("hidden", "none") != "none":
        cue["covered"] = True


def worksheet_1_to_2(sheet: Fields) -> None:
    given = {name: sheet.pop(name, None) for name in _WORKSHEET_OPTIONS_1}
    sheet["options"] = {name: value for name, value in given.items() if value is not None}
