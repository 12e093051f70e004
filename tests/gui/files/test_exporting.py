"""What the Export menu and the panels write, read back."""

import csv
import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QLabel

import hopfield_gui as hg
from hopfield_gui.analysis.result_files import trace_csv, trace_records
from hopfield_gui.analysis.study import run_document
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.document import edits
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.gui.files.animation import recall_gif
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.networks.setup import Setup

GLYPHS = Glyphs(builtin_glyphs("latin", (9, 7)).pixels[:4], ["=1+1", "<b>", "../x", "Ж"])


@pytest.fixture
def export(user, window):
    window.workspace.store.open(Project(edits.document_of(GLYPHS)))
    user.wait()

    def run(title, *answers):
        with user.answering(*answers) as texts:
            user.choose(window.files.export_menu, title)
        return texts

    return run


@pytest.mark.parametrize(
    ("title", "name"), [("Glyphs as a CSV table…", "a.csv"), ("Glyphs as text art…", "a.txt")]
)
def test_glyphs_read_back(export, tmp_path, title, name):
    export(title, tmp_path / name)
    assert hg.load_patterns(tmp_path / name) == GLYPHS


def test_pictures_read_back_and_replace_nothing(export, tmp_path):
    folder = tmp_path / "pictures"
    folder.mkdir()
    for written_to in (folder, folder / "glyphs", folder / "glyphs-2"):
        export("Glyphs as PNG pictures…", folder)
        assert hg.load_patterns(written_to) == GLYPHS


def test_weights_load_in_numpy_and_state_their_settings(export, tmp_path):
    export("Weights…", tmp_path / "w.csv")
    export("Weights…", tmp_path / "w.npy")
    weights = hg.train(GLYPHS.pixels).weights
    assert np.allclose(np.loadtxt(tmp_path / "w.csv", delimiter=","), weights)
    assert np.allclose(np.load(tmp_path / "w.npy"), weights)
    comment = (tmp_path / "w.csv").read_text().splitlines()[0]
    assert all(words in comment for words in ("Projection", "7x9", "zero diagonal", "seed 1"))


def test_a_matrix_too_large_is_refused_before_a_name_is_asked(export, user, window):
    window.workspace.store.open(Project(edits.document_of(builtin_glyphs("digits", (70, 70)))))
    user.wait()
    assert "4900 rows of 4900 numbers" in export("Weights…", "OK")[0]


def test_an_empty_memory_has_nothing_to_export(export, window):
    window.workspace.store.open(Project(edits.blank_document()))
    assert "no glyphs" in export("Glyphs as text art…", "OK")[0]
    assert "no recall" in export("The recall as an animated GIF…", "OK")[0]


def test_the_trace_is_the_one_on_show(export, window, tmp_path):
    export("The recall, step by step…", tmp_path / "t.csv")
    export("The recall, step by step…", tmp_path / "t.npy")
    energies = window.workspace.simulation.run.trace.energies
    comment, header, *rows = csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert "seed 1" in comment[0] and header[4:6] == ["energy", "overlap =1+1"]
    assert np.allclose([float(row[4]) for row in rows], energies)
    assert np.array_equal(np.load(tmp_path / "t.npy")["energy"], energies)


@pytest.mark.parametrize(
    "setup", [Setup("hebb"), Setup("hebb", {"update": "sync"}), *map(Setup, ("dense", "hamming", "bam"))]
)
def test_every_kind_of_recall_gives_a_true_table_and_an_animation(qapp, setup):
    run = run_document(edits.choose_network(edits.document_of(GLYPHS), setup))
    trace, table = run.trace, trace_records(run.trace)
    states = np.array([trace.state_at(step) for step in range(trace.steps + 1)])
    assert np.allclose(table["overlaps"], [trace.memory.overlaps(state) for state in states])
    assert np.array_equal(table["flips"][1:], (states[1:] != states[:-1]).sum(axis=(1, 2)))
    lines = trace_csv(trace, GLYPHS.labels, "").splitlines()
    assert len({line.count(b",") for line in lines[1:]}) == 1
    if trace.neuron_at(1) is None:
        with Image.open(io.BytesIO(recall_gif(run))) as gif:
            assert gif.n_frames > 1


def test_the_animation_goes_from_the_cue_to_the_glyph(export, window, tmp_path):
    def state_in(frame):
        centres = np.asarray(frame.convert("L"))[48 + 14 : 300 : 28, 326 + 14 : 522 : 28]
        return centres < 100

    export("The recall as an animated GIF…", tmp_path / "recall")
    with Image.open(tmp_path / "recall.gif") as gif:
        assert b"seed 1" in gif.info["comment"]
        assert np.array_equal(state_in(gif), window.workspace.store.document.damaged_cue())
        gif.seek(gif.n_frames - 1)
        assert np.array_equal(state_in(gif), GLYPHS.pixels[0])


def test_a_panels_picture_is_sharp_and_states_the_settings(export, user, recall, tmp_path):
    with user.answering(tmp_path / "energy"):
        user.choose(recall.energy.menu, "Save picture…")
    user.choose(recall.energy.menu, "Copy picture")
    with Image.open(tmp_path / "energy.png") as saved:
        assert saved.width == QApplication.clipboard().image().width() >= 3 * recall.energy.figure.width()
    QApplication.clipboard().clear()
    caption = recall.energy.picture().caption
    assert "Projection" in caption and "seed 1" in caption


def test_no_label_on_show_takes_a_name_for_markup(export, user, window, recall):
    store = window.workspace.store
    store.edit("", edits.use_as_cue(store.document, 1))
    user.wait()
    user.click(recall.transport.end_button)
    showing = [label for label in window.findChildren(QLabel) if "<b>" in label.text()]
    assert showing and all(label.textFormat().name == "PlainText" for label in showing)
