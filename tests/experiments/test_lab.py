"""The experiments' settings in a project file."""

import json

import pytest

from hopfield_gui.core.errors import InputError
from hopfield_gui.document.edits import blank_document
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.experiments.lab import ExperimentSettings, Lab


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
