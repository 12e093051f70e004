"""The examples in the manual print what it says, and it lists every network and option."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from hopfield_gui.cli.main import main
from hopfield_gui.networks.catalogue import NETWORKS

DOCS = Path(__file__).parents[2] / "docs"


def blocks(language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.fixture(autouse=True)
def example_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("marks.txt").write_text(blocks("text")[0])


def test_the_python_examples():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "python.md", None, 0)
    assert doctest.DocTestRunner(verbose=False).run(examples) == (0, len(examples.examples))


def test_the_commands(capsys):
    for block in blocks("console"):
        command, output = block.split("\n", 1)
        assert main(shlex.split(command)[2:]) == 0
        assert capsys.readouterr().out == output


def test_the_page_of_models_names_every_network_and_option():
    page = (DOCS / "models.md").read_text("utf-8")
    names = {*NETWORKS, *(option for network in NETWORKS.values() for option in network.defaults)}
    assert not {name for name in names if f"`{name}`" not in page}
