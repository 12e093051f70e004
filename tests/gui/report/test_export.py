"""The report as a PDF and as an editable document."""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QPoint

import hopfield_gui as hg
from hopfield_gui.document.edits import document_of
from hopfield_gui.document.project_file import PROJECT, load_project
from hopfield_gui.experiments.lab import Lab
from hopfield_gui.formats.fonts import render_characters
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.report.notebook import FrozenTable, Heading, Text

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
TEXT, TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("text", "table"))
WORDS = ("Сеть <b>Хопфилда</b>", "Łucja Żółć", "Wyniki & wnioski", "<i>Plain</i> text.", "Finding 79.")


def pdf_pages(path):
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, encoding="utf-8").stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@pytest.fixture
def save(user, book, tmp_path):
    def save(suffix):
        with user.answering(path := tmp_path / f"report{len(list(tmp_path.iterdir()))}{suffix}"):
            user.click(book.pdf_button if suffix == ".pdf" else book.odt_button)
        return path

    return save


@pytest.fixture
def written(window, recall, book):
    long = FrozenTable("Long", (("Row", "Square"), *((f"r{k}", str(k * k)) for k in range(90))))
    wide = FrozenTable("Wide", (tuple(f"column{k}" for k in range(30)), tuple(f"v{k}" for k in range(30))))
    book.title.setText(WORDS[0])
    book.author.setText(WORDS[1])
    window.workspace.part(NotebookState).add([Heading(WORDS[2]), Text(f"{WORDS[3]}\x07"), long, wide])
    recall.energy.add_to_report()
    book.conclusions.setPlainText("\n".join(f"Finding {k}." for k in range(80)))


def check_pages(pages):
    text = " ".join(pages)
    assert all(words in text for words in (*WORDS, "Table 2. Wide", "Figure 1. Energy", "seed 1"))
    assert all(f"r{k} {k * k}" in text for k in range(90)) and all(f"v{k}" in text for k in range(30))
    assert all("Row Square" in page for page in pages if "r0 0" in page or "r89" in page)


def test_the_pdf_has_every_block_as_text_and_vectors_and_the_project_has_no_name(window, written, save):
    check_pages(pdf_pages(path := save(".pdf")))
    assert b"/Subtype /Image" not in path.read_bytes()
    assert "Łucja".encode() not in PROJECT.encode(window.workspace.store.document)


def test_the_editable_document_has_real_headings_tables_and_pictures(written, save):
    with ZipFile(save(".odt")) as package:
        content = ElementTree.fromstring(package.read("content.xml"))
        assert package.namelist()[0] == "mimetype" and package.read("Pictures/1.png").startswith(b"\x89PNG")
    assert [each.text for each in content.iter(f"{TEXT}h")] == [WORDS[2], "Conclusions"]
    rows = next(content.iter(f"{TABLE}table")).iter(f"{TABLE}table-row")
    assert [list(row.itertext()) for row in rows][:3] == [["Row", "Square"], ["r0", "0"], ["r1", "1"]]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_it(written, save, tmp_path):
    path, profile = save(".odt"), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", path], check=True, timeout=120)
    check_pages(pdf_pages(path.with_suffix(".pdf")))


def test_an_empty_notebook_gives_the_standard_report_which_can_become_its_blocks(
    user, window, book, blocks, save
):
    store = window.workspace.store
    store.open(Project(document_of(render_characters("ДЖЯ", (10, 10)), 0.2)))
    pages = pdf_pages(save(".pdf"))
    for words in ("Д Ж Я", "Recalled “Ж”", "Equations: Projection", "Figure 2. Network: Projection", "10×10"):
        assert words in " ".join(pages)
    assert not store.own.has_work
    user.click(book.standard.adopt_button)
    assert blocks()[0] == Heading("Stored glyphs") and not book.standard.isVisible()
    store.edit("Seed", replace(store.document, seed=5, entries=store.document.entries[:1]))
    assert pdf_pages(save(".pdf")) == pages


def test_kept_runs_are_printed_as_they_were_measured(user, window, book, save, monkeypatch):
    store, glyphs = window.workspace.store, render_characters("ДЖЯ", (10, 10))
    results = [hg.experiment("noise", glyphs, name, levels=[0.3, 0.4], trials=5) for name in ("hebb", "bam")]
    lab = Lab().with_result(results[0]).with_result(results[1])
    lab = replace(lab, runs=(replace(lab.runs[0], name="Three letters"), lab.runs[1]))
    store.open(Project(replace(document_of(render_characters("XO", (6, 6))), lab=lab)))
    monkeypatch.setattr("hopfield_gui.gui.report.standard.run_plan", None)
    user.click(book.standard.boxes[1], QPoint(8, 8))
    store.visit(Project(document_of(render_characters("Q", (5, 5))), title="A trial"))
    text = " ".join(pdf_pages(save(".pdf")))
    assert text.count("Experiment: ") == 1 and "Experiment: Three letters" in text
    assert all(" ".join(row) in text for row in results[0].figures()[0].table.texts()[1:])
    assert "Stored glyphs, 6×6" in text


def test_an_experiment_with_no_run_is_run_only_when_asked_for(user, book, save):
    assert not book.standard.boxes
    user.choose(book.standard.more_menu, "Confusion")
    assert book.standard.boxes[0].text() == "Confusion: will be run first, if ticked"
    assert "Experiment: " in " ".join(pdf_pages(save(".pdf")))


def test_a_report_of_version_1_is_finished_by_one_command(window, book, save):
    window.workspace.store.open(
        Project(load_project(Path(__file__).parents[2] / "document/samples/version-1.hopfield"))
    )
    assert [box.text() for box in book.standard.boxes if box.isChecked()] == [
        "Noise: will be run first, if ticked"
    ]
    text = " ".join(pdf_pages(save(".pdf")))
    assert text.startswith("Lab 3") and "Conclusions Hebb fails first. BAM does not." in text
    assert "Recall against noise" in text and "seed 7" in text and "Damage" not in text
