"""Recognise mode's edits, and the mode and network that a file of version 1 is given."""

import json
from dataclasses import replace

import numpy as np
import pytest

from hopfield_gui.analysis.recognition import run_recognition
from hopfield_gui.analysis.recognition_task import Examples, Mode
from hopfield_gui.core.errors import InputError
from hopfield_gui.document import recognition_edits as edits
from hopfield_gui.document.edits import welcome_document
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.document.work import adds_work
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.setup import Setup

THIN_C = ["." * 16] * 8 + ["..#####" + "." * 9] + [".#" + "." * 14] * 6 + ["..#####" + "." * 9]
PRINTED = [["".join(row) for row in np.where(each, "#", ".")] for each in builtin_glyphs("latin").pixels[:3]]


def version_1(labels="ABC", drawing=THIN_C, cue=(), **fields):
    entries = [{"label": label, "pixels": rows} for label, rows in zip(labels, PRINTED, strict=True)]
    cue = {"drawing": drawing, "by_pen": True, **dict(cue)}
    old = {"format": PROJECT.name, "version": 1, "cue": cue, "entries": entries, **fields}
    document, unknown = PROJECT.from_fields(old)
    assert unknown == ()
    return document


def test_a_fitted_pen_drawing_is_on_the_pad_and_is_still_the_cue():
    document = version_1()
    assert (document.mode, document.setup) == (Mode.RECOGNISE, Setup("projection"))
    assert np.array_equal(document.recognition.drawing, document.cue.drawing)
    assert set(run_recognition(document).memory.patterns.labels) == {"A", "B", "C"}
    assert run_recognition(document).found.label == "C"
    assert PROJECT.decode(PROJECT.encode(document)) == document


@pytest.mark.parametrize(
    ("fields", "setup"),
    [
        ({"fit_drawings": False}, Setup("dense")),
        ({"fit_drawings": False, "network_chosen": True, "setup": {"name": "hebb"}}, Setup("hebb")),
        ({"cue": {"generated": True}}, Setup("projection")),
        ({"cue": {"by_pen": False}}, Setup("projection")),
        ({"drawing": ["#" * 16, *PRINTED[0][1:]]}, Setup("projection")),
        ({"drawing": PRINTED[0], "labels": "AAC", "network_chosen": True}, Setup("projection")),
        (
            {
                "drawing": PRINTED[0],
                "labels": "AAC",
                "setup": {"options": {"ties": "on", "diagonal": "keep"}},
            },
            Setup("dense", {"ties": "on"}),
        ),
    ],
)
def test_any_other_file_is_in_restore_with_the_network_that_ran(fields, setup):
    document = version_1(**fields)
    assert (document.mode, document.setup, document.recognition.drawing) == (Mode.RESTORE, setup, None)


def test_teaching_adds_to_the_memory_in_use_alone():
    drawn = edits.draw_on_pad(welcome_document(), np.eye(40, dtype=bool))
    taught = edits.teach_drawing(edits.teach_drawing(drawn, "wrong"), " slash ")
    assert [each.label for each in taught.recognition.builtin.taught] == ["slash"]
    assert replace(taught, recognition=drawn.recognition) == drawn
    assert run_recognition(taught).found.label == "slash"
    own = edits.use_own_glyphs(taught, True)
    assert own.recognition.examples == Examples()
    assert "slash" not in run_recognition(own).memory.patterns.labels
    assert edits.forget_example(taught, 0) == drawn
    assert PROJECT.decode(PROJECT.encode(own)) == own


def test_a_drawing_or_an_example_is_work_but_a_switch_is_not():
    start = welcome_document()
    drawn = edits.draw_on_pad(start, np.eye(40, dtype=bool))
    assert adds_work(start, drawn)
    assert adds_work(drawn, edits.teach_drawing(drawn, "x"))
    switched = edits.hold_set(
        edits.use_own_glyphs(edits.set_mode(drawn, Mode.RECOGNISE), True), "digits", True
    )
    assert not adds_work(drawn, switched)


def test_a_blank_is_not_taught_and_an_unknown_set_is_refused():
    with pytest.raises(InputError, match="Draw a character"):
        edits.teach_drawing(welcome_document(), "A")
    fields = PROJECT.fields(welcome_document())
    fields["recognition"]["own"]["sets"] = ["runes"]
    with pytest.raises(InputError, match="runes"):
        PROJECT.decode(json.dumps(fields).encode())


def test_the_pad_takes_ink_alone():
    with pytest.raises(InputError, match="height, width"):
        edits.draw_on_pad(welcome_document(), np.ones((8, 8, 4), bool))
