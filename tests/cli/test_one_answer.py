"""Projects, cue files and the trial at the command line; one answer there, in Python and in the window."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.task import NamedCue
from hopfield_gui.cli.main import main
from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.noise import Part
from hopfield_gui.document import edits
from hopfield_gui.document.pairs import set_partner
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.formats.export import glyphs_csv, pixels_text
from hopfield_gui.networks.setup import Setup
from hopfield_gui.ocr.source import Scan, TextSource
from tests.analysis.test_diagnosis import thin_drawings

LATIN, OPENING = hg.builtin_glyphs("latin"), hg.builtin_glyphs("opening")
A, C, K = OPENING.pixels[:3]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("opening.csv").write_bytes(glyphs_csv(OPENING))

    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr()[bool(status)]

    return run


def save_project(document, path):
    path.write_bytes(PROJECT.encode(document))


def project(glyphs=OPENING, noise=0.1, **changes):
    document = replace(edits.document_of(glyphs, noise), **changes)
    save_project(document, Path("my.hopfield"))
    return document


def pictures(output, column):
    rows = [line.split()[column] for line in output.splitlines() if line[:1] in ("#", ".", "?")]
    return ["".join(row + "\n" for row in rows[top : top + 16]) for top in range(0, len(rows), 16)]


@pytest.mark.parametrize(
    ("network", "options"),
    [("projection", {}), ("hebb", {"cut": 0.3}), ("statistical", {}), ("dense", {}), ("bam", {})],
)
def test_the_window_python_and_the_command_line_give_one_answer(cli, network, options):
    count = 3 if network == "statistical" else 8  # each of its memories has a temperature to fit
    glyphs = hg.Glyphs(LATIN.pixels[:count], LATIN.labels[:count])
    Path("some.csv").write_bytes(glyphs_csv(glyphs))
    document = project(glyphs, 0.35, setup=Setup(network, options), seed=9)
    flags = "".join(f" --{name} {value}" for name, value in options.items())
    output = cli(f"recall some.csv --network {network} --noise 0.35 --seed 9{flags}")
    assert output == cli("recall my.hopfield")
    memory, trained = hg.train(glyphs, network, seed=9, **options), hg.run_document(document).trained
    for index, pixels in enumerate(glyphs.pixels):
        shown = hg.run_document(edits.use_as_cue(document, index), trained)
        cue = hg.add_noise(pixels, 0.35, 9)
        trace = memory.recall(cue, seed=9)
        assert np.array_equal(shown.trace.flip_neurons, trace.flip_neurons)
        assert pictures(output, 0)[index] == pixels_text(cue) == pixels_text(shown.trace.cue)
        assert pictures(output, 1)[index] == pixels_text(trace.state)
        assert describe(shown).detail in output


def test_a_small_alphabet_gets_the_suggested_network_and_is_told_once(cli):
    Path("small.csv").write_bytes(glyphs_csv(hg.builtin_glyphs("latin", (7, 5))))
    output = cli("recall small.csv --noise 0.1")
    assert output.count("The network is Dense") == 1
    assert int(output.splitlines()[-1].split()[1]) >= 18
    assert "What restores it: --network " in cli("recall small.csv --noise 0.1 --network projection")
    assert "The network is Minimum" in cli("recall small.csv --temperature 0.1")


def test_several_cue_files_and_folders_are_named_and_marked(cli):
    Path("cues").mkdir()
    for name, pixels in {"cues/A_noisy": hg.add_noise(A, 0.2), "cues/V": K, "c2": C, "cue-1": C}.items():
        Path(f"{name}.txt").write_text(pixels_text(pixels))
    output = cli("recall opening.csv --cue cues c2.txt --cue cue-1.txt")
    assert "Cue “V”, projection [recalled]: Recalled “K”, not “V”." in output
    assert "The cue is nearer to “K” than to “V”." in output
    assert "projection: 2 of 3 right. 1 more cue has no expected answer." in output


def test_a_cue_file_may_have_unknown_pixels(cli):
    np.savetxt("K.txt", np.where(np.arange(16)[:, None] < 8, 0, np.where(K, 1, -1)), "%d")
    output = cli("recall opening.csv --cue K.txt")
    assert pictures(output, 0)[0].count("?") == 128
    assert "filled in 128 unknown pixels" in output
    assert "1 of 1 right" in output


def test_explain_names_a_blank_background(cli):
    Path("thin.csv").write_bytes(glyphs_csv(thin_drawings()))
    assert "outvotes its ink" in cli("recall thin.csv --network hebb --explain")


def test_flags_change_a_projects_settings(cli):
    document = project(setup=Setup("hebb", {"ties": "on", "cut": 0.1}), seed=5)
    save_project(edits.with_cue(document, hidden=Part.TOP), Path("my.hopfield"))
    first = cli("recall my.hopfield --update sync --seed 0").splitlines()[0]
    assert first.startswith("Hebb")
    assert first.endswith(
        "turns on · Weights cut: 10% · synchronous · seed 0 · noise 10% · 128 unknown pixels"
    )
    assert "Dense · 16×16 · a tie turns on" in cli("recall my.hopfield --network dense")


def test_a_project_brings_its_test_cues_and_partners(cli):
    document = project(setup=Setup("bam"), test_cues=(NamedCue("A1", A), NamedCue("C1", K)))
    save_project(set_partner(document, 0, Glyph("ace", C)), Path("my.hopfield"))
    output = cli("recall my.hopfield")
    assert "holds its partner, “ace”" in output
    assert "bam: 1 of 2 right." in output
    assert "bam: 6 of 6 right." in cli("recall my.hopfield --cue opening.csv")
    assert "Recalled “ace”" in cli("recall my.hopfield --backward")


def test_a_project_gives_the_glyphs_that_are_switched_on(cli):
    save_project(edits.change_entries(project(), [1], enabled=False), Path("my.hopfield"))
    on = hg.Glyphs(np.delete(OPENING.pixels, 1, axis=0), "AKVWZ")
    Path("on.csv").write_bytes(glyphs_csv(on))
    assert hg.load_patterns("my.hopfield") == on
    for command in ("patterns {}", "patterns {} opening.csv", "experiment confusion {} --trials 2"):
        assert cli(command.format("my.hopfield")) == cli(command.format("on.csv"))


@pytest.mark.parametrize("shape", [(1, 1, 1), (1, 5, 7), (4, 1, 4), (9, 3, 3), (3, 6, 1)])
def test_a_project_of_any_shape_reads_back(cli, shape):
    glyphs = hg.Glyphs(np.random.default_rng(0).random(shape) < 0.5, "abcdefghi"[: shape[0]])
    project(glyphs)
    assert hg.load_patterns(Path("my.hopfield")) == glyphs


def test_by_hand_and_read_take_their_pages_from_a_project(cli):
    assert "my.hopfield: This project holds no scan" in (project() and cli("read my.hopfield", 2))
    grey = np.where(np.pad(hg.render_text("A scan", "sans"), 8), 0, 255).astype(np.uint8)
    sheet = edits.blank_document().worksheet.changed(vectors="110\n011", cue="100")
    project(worksheet=sheet, reading=TextSource(False, scan=Scan("page", grey)))
    assert cli("read my.hopfield") == "A scan\n"
    assert cli("by-hand my.hopfield") == cli("by-hand 110 011 --cue 100")


def test_an_empty_or_damaged_project_is_refused_by_name(cli):
    save_project(edits.blank_document(), Path("empty.hopfield"))
    Path("cut.hopfield").write_bytes(Path("empty.hopfield").read_bytes()[:90])
    assert "empty.hopfield: There are no patterns" in cli("recall empty.hopfield", 2)
    assert "cut.hopfield: The file is cut short" in cli("patterns cut.hopfield", 2)
