"""The notebook in a project file, and what it makes of a table."""

import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.tables import RowMark, Table
from hopfield_gui.document.edits import blank_document
from hopfield_gui.document.project_file import PROJECT, load_project
from hopfield_gui.report.drawing import drawing_of
from hopfield_gui.report.notebook import (
    FrozenEquations,
    FrozenFigure,
    FrozenTable,
    Heading,
    Notebook,
    Statement,
    Text,
    frozen_table,
)
from hopfield_gui.report.printed import Report, column_parts

DRAWING = drawing_of(b'<svg viewBox="0 0 4 3"/>', 4, 3)
BLOCKS = (
    Heading("Wyniki"),
    FrozenFigure("Сеть", DRAWING, "seed 1"),
    Text(" "),
    FrozenTable("W", (("a", "b"), ("1", DRAWING)), "seed 1", (1,)),
    FrozenEquations("Hebb", (Statement("So:", "E = 0", DRAWING), Statement("No more."))),
    FrozenFigure("", DRAWING),
)
DOCUMENT = replace(blank_document(), notebook=Notebook("Lab 3", BLOCKS, "It works."))


def packed(svg):
    return {"width": 4, "height": 3, "packed_svg": base64.b64encode(zlib.compress(svg)).decode()}


def test_every_kind_of_block_reads_back_and_only_a_foreign_key_is_unknown():
    fields = json.loads(PROJECT.encode(DOCUMENT))
    assert PROJECT.from_fields(fields) == (DOCUMENT, ())
    fields["notebook"]["blocks"][1]["grade"] = 5
    assert PROJECT.from_fields(fields) == (DOCUMENT, ("notebook.blocks.grade",))


def test_the_words_and_ticks_of_version_1_carry_over():
    notebook = load_project(Path(__file__).parents[1] / "document/samples/version-1.hopfield").notebook
    ticks = {"noise": True, "damage": False}
    assert notebook == Notebook("Lab 3", (), "Hebb fails first.\nBAM does not.", ticks)


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ({"kind": "poem"}, "damaged"),
        ({"kind": "text", "text": "x" * 100_001}, "at most 100000"),
        ({"kind": "table", "rows": []}, "differ in length"),
        ({"kind": "table", "rows": [["a"], ["b", "c"]]}, "differ in length"),
        ({"kind": "figure", "drawing": packed(b"<svg/>") | {"packed_svg": "AAAA"}}, "picture"),
        ({"kind": "figure", "drawing": packed(b"<svg/>") | {"width": 0}}, "picture"),
        ({"kind": "figure", "drawing": packed(b'<svg><image xlink:href="mine.png"/></svg>')}, "picture"),
    ],
)
def test_a_bad_block_is_refused_on_opening(block, cause):
    fields = json.loads(PROJECT.encode(blank_document())) | {"notebook": {"blocks": [{"text": ""} | block]}}
    with pytest.raises(InputError, match=cause):
        PROJECT.from_fields(fields)


def test_figures_and_tables_are_numbered_apart_and_blank_text_is_not_printed():
    labelled = Report("", "", "", BLOCKS, "It works.").labelled()
    assert [label for label, _ in labelled] == ["", "Figure 1", "Table 1", "", "Figure 2", "", ""]
    assert [block for _, block in labelled[-2:]] == [Heading("Conclusions"), Text("It works.")]


def test_a_table_keeps_its_marks_and_says_when_it_is_cut():
    marks = {0: RowMark.BAD, 1: RowMark.IMPORTANT}
    block = frozen_table(Table("T", ["n"], [[-k] for k in range(1000)], marks=marks), "seed 2", None)
    assert block.rows[:3] == (("n", ""), ("0", "✗"), ("−1", "")) and block.bold_rows == (2,)
    assert block.note == f"The first {len(block.rows) - 1} of 1000 are shown.\nseed 2"


def test_a_wide_table_is_cut_into_parts_that_each_name_their_rows():
    assert column_parts([2, 4, 4, 4, 20, 1], 10) == [[0, 1, 2], [0, 3], [0, 4], [0, 5]]
