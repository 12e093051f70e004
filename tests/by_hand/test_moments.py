"""What the graph shows at each row agrees with that row."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.by_hand.examples import EXAMPLES
from hopfield_gui.by_hand.moments import shown_at, sum_at
from tests.networks.naive import word


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_votes_add_up_to_the_tables_numbers(example):
    working = hg.by_hand(example=example)
    for table in working.steps():
        if table.title != "MAXNET":
            sums = [sum_at(working.graph, moment, moment.node).votes.sum() for moment in table.moments]
            assert sums == pytest.approx(table.column("Sum"))
            continue
        for row, moment in zip(table.rows[1:], table.moments[1:], strict=True):
            units = range(len(moment.on) - len(moment.levels), len(moment.on))
            assert [max(sum_at(working.graph, moment, k).votes.sum(), 0) for k in units] == pytest.approx(
                row[2:]
            )


def test_maxnets_links_follow_the_changing_inhibition():
    working = hg.by_hand(scores="0.2 0.4 0.6 0.8")
    [table] = working.steps()
    assert len(set(table.column("ε")[1:])) > 1
    for row, moment in zip(table.rows[1:], table.moments[1:], strict=True):
        assert sum_at(working.graph, moment, 3).votes.sum() == pytest.approx(row[-1])


def test_a_synchronous_step_hears_the_old_state_throughout():
    working = hg.by_hand(example="cycle")
    [table] = working.steps()
    shown = [shown_at(moment) for moment in table.moments[:5]]
    assert [word(each.on) for each in shown] == ["1001"] * 4 + ["0110"]
    assert [each.waiting.tolist() for each in shown] == [[0], [0, 1], [0, 1, 2], [0, 1, 2, 3], [0]]


def test_a_bam_starts_from_either_layer():
    from_x, from_y = hg.by_hand(example="bam").steps()
    assert (word(from_x.start.on), word(from_y.start.on)) == ("1010100000", "0000001010")
    assert np.array_equal(from_x.end.on, from_x.moments[-1].on)
