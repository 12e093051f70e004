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


def document_1_to_2(document: Fields) -> None:
    _report_1_to_2(document)
    worksheet_1_to_2(document.get("worksheet", {}))
    hiding_1_to_2(document["cue"])
    setup_1_to_2(document.get("setup") or {})


def _report_1_to_2(document: Fields) -> None:
    """The report was part of the lab, and an experiment that had been set up was ticked unless unticked."""
    lab = document.get("lab", {})
    notebook = {name: lab.pop(name) for name in ("title", "conclusions") if name in lab}
    set_up = {each["name"]: True for each in lab.get("experiments", ())}
    document["notebook"] = notebook | {"reported": set_up | lab.pop("reported", {})}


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
