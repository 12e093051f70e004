"""The project file: round trips, the saved sample of each version, refusals, and kills while saving."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from hopfield_gui.analysis.task import Cue, Entry
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.noise import Part
from hopfield_gui.document.document import Document
from hopfield_gui.document.edits import blank_document, welcome_document
from hopfield_gui.document.project_file import PROJECT, load_project
from hopfield_gui.experiments.presets import EXPERIMENTS
from hopfield_gui.networks.catalogue import NETWORKS
from hopfield_gui.networks.setup import Setup
from hopfield_gui.ocr.source import Scan, TextSource

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "version-1.hopfield").read_bytes()
DEFAULTS_1 = json.loads((SAMPLES / "defaults-1.json").read_bytes())
LABELS = ("A", "", "=1+1", "<b>", "../x", '"pixels"', "ąЖ♠😀", "two\nlines", "{x}")


def holds(whole, part):
    """Whether everything in `part` is in `whole`, which may have gained fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_the_sample_of_version_1_opens_with_nothing_lost():
    """Never remake a sample. A change that fails here needs a new version, with a sample of its own."""
    document = load_project(SAMPLES / "version-1.hopfield")
    old, new = json.loads(SAMPLE), json.loads(PROJECT.encode(document))
    new["lab"]["experiments"] = [each for each in new["lab"]["experiments"] if each["name"] == "noise"]
    new["worksheet"] |= new["worksheet"].pop("options")
    new["lab"] |= new["notebook"]
    # These only told the program how to guess, and have given way to the mode and the network.
    del old["network_chosen"], old["fit_drawings"], old["cue"]["by_pen"], old["cue"]["generated"]
    assert holds(new, old | {"version": PROJECT.version})
    assert PROJECT.open(SAMPLES / "version-1.hopfield")[1].unknown == ()
    assert document.entries[0].pixels.tolist() == [[True, True, True], [False, True, False]]
    assert (document.setup.name, document.cue.hidden, document.seed) == ("hebb", Part.LEFT, 42)
    assert document.cue.covered


@pytest.mark.parametrize("name", DEFAULTS_1["networks"])
def test_an_option_that_version_1_left_out_keeps_the_default_of_that_version(name):
    """If this fails, a default has changed: add a migration that writes the old one out."""
    lab = {"experiments": [{"name": each, "networks": [name]} for each in DEFAULTS_1["experiments"]]}
    old = {
        "format": PROJECT.name,
        "version": 1,
        "cue": {"drawing": ["#."]},
        "network_chosen": True,
        "lab": lab,
    }
    document = PROJECT.decode(json.dumps(old | {"setup": {"name": name}}).encode())
    now = {
        "networks": {name: document.setup.values},
        "experiments": {
            each.name: EXPERIMENTS[each.name].defaults | each.options for each in document.lab.experiments
        },
        "worksheet": document.worksheet.values,
    }
    assert holds(json.loads(json.dumps(now)), DEFAULTS_1 | {"networks": {name: DEFAULTS_1["networks"][name]}})


def test_keys_that_this_version_does_not_know_are_named(tmp_path):
    fields = json.loads(PROJECT.encode(welcome_document()))
    fields["grade"], fields["cue"]["blur"] = 5, 1
    for entry in fields["entries"]:
        entry["author"] = "Ola"
    (path := tmp_path / "marked.hopfield").write_text(json.dumps(fields))
    document, stamp = PROJECT.open(path)
    assert (document, set(stamp.unknown)) == (welcome_document(), {"grade", "cue.blur", "entries.author"})


def test_a_scan_reads_back_whole():
    grey = np.random.default_rng(0).integers(256, size=(30, 70), dtype=np.uint8)
    document = replace(blank_document(), reading=TextSource(False, "Żółw", scan=Scan("page.jpg", grey)))
    assert PROJECT.decode(PROJECT.encode(document)) == document


def test_every_version_has_a_sample():
    versions = sorted(json.loads(path.read_bytes())["version"] for path in SAMPLES.glob("*.hopfield"))
    assert versions == list(range(1, PROJECT.version))  # and the present one, once it is released


@pytest.mark.parametrize("seed", range(30))
def test_any_document_reads_back(seed):
    chance, numbers = random.Random(seed), np.random.default_rng(seed)
    shape, partner_shape = (tuple(numbers.integers(1, 9, 2)) for _ in range(2))

    def picture(shape):
        return numbers.random(shape) < chance.choice([0, 0.5, 1])

    def entry():
        partner = chance.choice([None, Glyph(chance.choice(LABELS), picture(partner_shape))])
        return Entry(chance.choice(LABELS), picture(shape), chance.random() < 0.5, partner)

    document = Document(
        Cue(
            picture(shape), chance.random(), chance.choice(list(Part)), chance.choice([None, picture(shape)])
        ),
        tuple(entry() for _ in range(chance.randrange(5))),
        Setup(chance.choice(list(NETWORKS))),
        seed=chance.randrange(2**31),
    )
    assert PROJECT.decode(PROJECT.encode(document)) == document


def test_a_label_that_is_not_unicode_does_not_stop_a_save():
    document = replace(blank_document((1, 1)), entries=(Entry("a\udcb1", np.ones((1, 1), bool)),))
    assert PROJECT.decode(PROJECT.encode(document)).entries[0].label == "a?"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_project_saved_again_by_notepad_is_the_same(encoding):
    resaved = SAMPLE.decode().replace("\n", "\r\n").encode(encoding)
    assert PROJECT.decode(resaved) == PROJECT.decode(SAMPLE)


def test_a_file_cut_anywhere_says_so():
    for length in range(SAMPLE.index(b"version"), len(SAMPLE.rstrip())):
        with pytest.raises(InputError, match="cut short"):
            PROJECT.decode(SAMPLE[:length])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a Hopfield Lab project"),
        (b'{"format": "other", "version": 1}', "not a Hopfield Lab project"),
        (b"[" * 100_000, "not a Hopfield Lab project"),
        (b'{"format": "hopfield-lab-project", "version": 99, "cue": 0}', "newer Hopfield Lab"),
        (b'{"format": "hopfield-lab-project", "version": 1}', "damaged.*cue"),
        (SAMPLE.replace(b'"###"', b'"##"', 1), "differ in length"),
        (SAMPLE.replace(b'"###"', b'"#x#"', 1), "“x”"),
        (SAMPLE.replace(b'"hebb"', b'"other"', 1), "other"),
        (SAMPLE + b'"pixels"' * 60_000, "limit"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_name_and_cause(tmp_path, content, cause):
    (tmp_path / "bad.hopfield").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.hopfield: .*{cause}"):
        load_project(tmp_path / "bad.hopfield")


def test_any_value_in_any_place_gives_a_document_or_an_input_error():
    strays = (None, True, -1, 2**70, 1e308, 0.5, "", "x", [], [[]], ["#"], [1, 2], {}, {"a": 1})
    tree, refused = json.loads(SAMPLE), 0

    def places(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    for node, key in list(places(tree)):
        original = node[key]
        for node[key] in strays:
            try:
                document = PROJECT.decode(json.dumps(tree).encode())
            except InputError:
                refused += 1
            else:
                assert PROJECT.decode(PROJECT.encode(document)) == document
        node[key] = original
    assert refused > 100


def test_a_kill_during_a_save_leaves_the_old_file_whole(tmp_path):
    PROJECT.save(welcome_document(), tmp_path / "work.hopfield")
    script = """
import os, pathlib, sys
from hopfield_gui.document import edits, project_file
os.fsync = lambda _: os._exit(9)
project_file.PROJECT.save(edits.blank_document(), pathlib.Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "work.hopfield"]).returncode == 9
    assert load_project(tmp_path / "work.hopfield") == welcome_document()
