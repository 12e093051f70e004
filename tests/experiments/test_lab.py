"""The experiments' settings in a project file."""

import json
from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.errors import InputError
from hopfield_gui.document.edits import blank_document
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.experiments.lab import ExperimentSettings, Lab
from hopfield_gui.experiments.results import run_plan
from hopfield_gui.networks.setup import Setup

GLYPHS = hg.Glyphs(np.random.default_rng(5).random((3, 4, 4)) < 0.5, "ABC")


def noise_with(**fields):
    return {"experiments": [{"name": "noise", "networks": ["hebb"], **fields}]}


@pytest.mark.parametrize(
    ("lab", "cause"),
    [
        (noise_with(name="magic"), "no experiment magic"),
        (noise_with(networks=["magic"]), "no network magic"),
        (noise_with(options={"max_load": 1}), "no option max_load"),
        (noise_with(options={"trials": 0}), "trials must be a number"),
        (noise_with(options={"levels": "ten"}), "as numbers"),
        (noise_with(seed=-1), "seed must be"),
    ],
)
def test_a_bad_value_is_refused_on_opening(lab, cause):
    content = json.loads(PROJECT.encode(blank_document())) | {"lab": lab}
    with pytest.raises(InputError, match=cause):
        PROJECT.decode(json.dumps(content).encode())


def test_settings_put_back_to_their_defaults_leave_no_trace():
    lab = Lab().with_settings(ExperimentSettings("noise", ("hebb",), {"trials": 3}))
    assert lab.settings("noise").options == {"trials": 3}
    assert lab.with_settings(ExperimentSettings("noise", ("projection", "hebb"), {"trials": 10})) == Lab()


def test_runs_share_their_glyphs_and_the_last_takes_them_along():
    lab = Lab()
    for seed in (1, 2):
        lab = lab.with_result(hg.sweep("recalled", {"noise": [0.1, 0.4]}, GLYPHS, seed=seed, trials=5))
    content = PROJECT.encode(replace(blank_document(), lab=lab))
    assert PROJECT.decode(content).lab == lab and content.count(b'"label"') == 3
    assert replace(lab, runs=lab.runs[1:]).sets and not replace(lab, runs=()).sets


@pytest.mark.parametrize(
    "damage",
    [
        {"points": ["[1"]},
        {"points": ['[[7,"recalled",0.1,null],1,null,5]']},
        {"points": ['[[0,"recalled",0.1,null],1,null,5,[[0,9,1,0]]]']},
        {"sets": {}},
        {"sets": {"glyphs": "9"}},
    ],
)
def test_a_damaged_run_is_refused_on_opening(damage):
    lab = Lab().with_result(hg.sweep("recalled", {"noise": [0.1]}, GLYPHS, trials=5))
    content = json.loads(PROJECT.encode(replace(blank_document(), lab=lab)))
    content["lab"]["runs"][0] |= damage
    with pytest.raises(InputError, match=r"damaged|no set"):
        PROJECT.decode(json.dumps(content).encode())


def test_version_1_keeps_what_it_borrowed_and_shared_and_then_follows_the_recall_page_no_more():
    options = {"source": "random", "neurons": 30, "levels": [0.1, 0.3], "update": "async", "trials": 4}
    networks = ["hebb", "statistical", "bam"]
    old = {
        "format": PROJECT.name,
        "version": 1,
        "cue": {"drawing": ["#."]},
        "setup": {"name": "hebb", "options": {"diagonal": "keep", "ties": "on", "thresholds": 2}},
        "lab": {"experiments": [{"name": "noise", "networks": networks, "options": options, "seed": 3}]},
    }
    document = replace(PROJECT.decode(json.dumps(old).encode()), setup=Setup("dense"))
    rows = run_plan(document.lab.plan("noise", document)).rows
    released = [1.0, 0.4, 0.15, 0.0, 1.0, 0.7]  # as version 0.1.0 measured them
    assert [row["value"] for row in rows if (row["measure"], row["glyph"]) == ("recalled", None)] == released
    assert document.lab.plan("capacity", document).setups == (
        Setup("projection", {"diagonal": "keep", "ties": "on"}),
        Setup("hebb", old["setup"]["options"]),
    )


@pytest.mark.parametrize(
    "vary",
    [
        {"noise": [0.1, 0.3], "network": ["hamming", "hebb"], "diagonal": ["zero", "keep"]},
        {"noise": [0.1, 0.3], "network": ["bam", "hebb"], "temperature": [0, 0.5]},
        {"noise": [0.1, 0.3], "limit": [0.5, 0.9]},
        {"network": ["hamming", "hebb"], "noise": [0.1, 0.3]},
        {"count": [1, 2], "patterns": {"own": GLYPHS, "random": None}, "noise": [0.1, 0.3]},
    ],
)
def test_a_figures_caption_names_the_networks_of_its_own_series(vary):
    result = hg.sweep("recalled", vary, GLYPHS, trials=1, by_glyph=True)
    plan = result.plan
    for figure in result.figures():
        shown = figure.series or range(len(plan.sweep.series))
        networks = {case.setup.network.title for series in shown for case in plan.curve(series)}
        assert set(plan.shown_in(figure).caption().split(" · ")[0].split(", ")) == networks
