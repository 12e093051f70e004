"""What a report says, with no window."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.task import task_of
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.core.tables import Table
from hopfield_gui.report.blocks import Chart, Heading, Text, Tiles
from hopfield_gui.report.contents import report_blocks
from hopfield_gui.report.options import Report

GLYPHS = hg.Glyphs(np.random.default_rng(5).random((3, 10, 10)) < 0.5, "ДЖЯ")


@pytest.fixture(scope="module")
def report():
    result = hg.experiment("noise", GLYPHS, "hebb", levels=[0.1, 0.9], trials=2, update="async")
    return Report("Lab <1>", "Ada", "2026-01-01", task_of(GLYPHS), [result], "It works.")


def test_the_sections_come_in_order_with_numbered_figures_and_tables(report):
    blocks = report_blocks(report)
    headings = [block.text for block in blocks if isinstance(block, Heading)]
    assert headings == ["Lab <1>", "Stored glyphs", "Example recalls", "Experiment: Noise", "Conclusions"]
    captions = [block.caption for block in blocks if isinstance(block, Chart)]
    assert captions[:2] == ["Figure 1. Recall against noise", "Figure 2. By glyph: Hebb"]
    table = next(block for block in blocks if isinstance(block, Table))
    assert table.title == "Table 1. Recall against noise"
    assert table.column("Hebb") == ["100% (61–100)", "0% (0–39)"]
    assert blocks[-1] == Text("It works.", "prose")


def test_the_pictured_trials_are_real_recalls(report):
    clean, ruined = [block for block in report_blocks(report) if isinstance(block, Tiles)][-1].tiles
    wrong = [[(GLYPHS.pixels[k] != p).sum() for p in tile.pictures] for k, tile in enumerate((clean, ruined))]
    assert wrong == [[10, 0], [90, 100]] and clean.below == "Recalled “Д”"


def test_it_can_be_cancelled(report):
    def progress(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        report_blocks(report, progress)
