"""What a report says, with no window."""

from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.task import NamedCue, task_of
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.core.tables import Table
from hopfield_gui.report.blocks import Chart, Tiles
from hopfield_gui.report.contents import standard_report
from hopfield_gui.report.notebook import Heading

GLYPHS = hg.Glyphs(np.random.default_rng(5).random((3, 10, 10)) < 0.5, "ДЖЯ")


@pytest.fixture(scope="module")
def results():
    return [("", hg.experiment("noise", GLYPHS, "hebb", levels=[0.1, 0.9], trials=2, update="async"))]


def test_the_sections_come_in_order_with_their_figures_and_tables(results):
    task = replace(task_of(GLYPHS), test_cues=(NamedCue("Ж noisy", hg.add_noise(GLYPHS.pixels[1], 0.1, 0)),))
    blocks = standard_report(task, results)
    headings = [block.text for block in blocks if isinstance(block, Heading)]
    assert headings == ["Stored glyphs", "The network", "Example recalls", "Test cues", "Experiment: Noise"]
    captions = [block.caption for block in blocks if isinstance(block, Chart)]
    assert captions[:2] == ["Recall against noise", "By glyph: Hebb"]
    cues, table, *_ = (block for block in blocks if isinstance(block, Table))
    assert (
        cues.column("Verdict") == ["Recalled “Ж”"] and "1 of 1 right" in cues.note and "seed 1" in cues.note
    )
    assert table.column("Hebb") == ["100% (61–100)", "0% (0–39)"]


def test_the_pictured_trials_are_real_recalls(results):
    clean, ruined = [
        block for block in standard_report(task_of(GLYPHS), results) if isinstance(block, Tiles)
    ][-1].tiles
    wrong = [[(GLYPHS.pixels[k] != p).sum() for p in tile.pictures] for k, tile in enumerate((clean, ruined))]
    assert wrong == [[10, 0], [90, 100]] and clean.below == "Recalled “Д”"


def test_it_can_be_cancelled(results):
    def progress(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        standard_report(task_of(GLYPHS), results, progress)
