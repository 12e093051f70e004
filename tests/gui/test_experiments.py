"""The Experiments page, through the real widgets."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

import hopfield_gui as hg
from hopfield_gui.document.document import document_for
from hopfield_gui.document.edits import document_of
from hopfield_gui.document.project_file import load_project
from hopfield_gui.experiments.catalogue import EXPERIMENTS
from hopfield_gui.formats.fonts import render_characters
from hopfield_gui.gui.state.open_file import Project

LETTERS = render_characters("ДЖЯ", (10, 10))
LAB_LEVELS = "10, 20, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100%"


@pytest.fixture
def page(window, user):
    window.workspace.store.open(Project(document_of(LETTERS, 0.2)))
    user.press("Ctrl+3")
    return window.page_stack.current_page


def open_experiment(user, page, name):
    user.click(page.tabs, page.tabs.tabRect(list(EXPERIMENTS).index(name)).center())


def spot(page, cell):
    page.results.view.repaint()
    return page.results.view.spots[cell].center().toPoint()


def show_table(user, page):
    user.click(page.results.tabs, page.results.tabs.tabRect(1).center())


def test_it_opens_with_a_result(page, window):
    assert not window.isWindowModified()
    assert (
        window.caption.text() == "Projection, Hebb · 10×10 · seed 0" and "Trials per glyph" in page.caption()
    )
    assert page.state.result.complete and not page.results.view.veil
    assert spot(page, (0, 0)).y() < spot(page, (12, 0)).y()
    assert "seed 0" in page.caption()


def test_the_cyrillic_lab_gives_the_numbers_of_python_as_table_csv_and_picture(page, user, tmp_path):
    settings, results = page.settings, page.results
    user.choose(settings.network_menu, "Projection")
    user.type(settings.form.controls["levels"], LAB_LEVELS)
    user.type(settings.form.controls["seed"], "7")
    trials = settings.form.controls["trials"]
    trials.setFocus()
    trials.selectAll()
    QTest.keyClicks(trials, "12")  # and no Enter
    user.click(settings.run_button)
    expected = hg.experiment("noise", LETTERS, "hebb", 7, levels=LAB_LEVELS, trials=12)
    show_table(user, page)
    results.table.setFocus()
    user.press("Ctrl+C")
    table = [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]
    assert table == expected.figures()[0].table.texts()
    assert table[0] == ["Noise", "Hebb, asynchronous", "Hebb, synchronous"] and len(table) == 13
    with user.answering(tmp_path / "noise.csv", tmp_path / "noise.png"):
        user.click(results.csv_button)
        user.click(results.picture_button)
    assert (tmp_path / "noise.csv").read_text("utf-8-sig") == expected.csv()
    assert QImage(str(tmp_path / "noise.png")).width() > 2000


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_figure_is_drawn_and_replays_as_a_project_of_its_own(name, page, user, window):
    store = window.workspace.store
    open_experiment(user, page, name)
    user.type(page.settings.form.controls["trials"], "3")
    user.press("Space")
    own, plan = store.document, page.state.result.plan
    picker = page.results.picker
    for title in [picker.itemText(k) for k in range(picker.count())]:
        user.pick(picker, title)
        cell, point = next((c, p) for c, p in page.results.view.figure.points.items() if p.examples)
        user.click(page.results.view, spot(page, cell))
        assert window.workspace.page == "recall" and title in store.project.title
        if not page.results.view.figure.theory:  # beside a theory, two curves may share a spot
            assert store.document == document_for(point.examples[0].task(plan))
        user.click(window.page_stack.banner.back_button)
        assert page.isVisible() and store.document is own and not page.results.view.veil
    store.undo()  # the number of trials
    assert not store.own.has_work


def test_a_cell_of_the_table_replays_but_a_name_does_not(page, user, window):
    table = page.results.table
    show_table(user, page)
    for column, shown in ((0, "experiments"), (2, "recall")):
        user.click(table.viewport(), table.visualRect(table.model().index(1, column)).center())
        assert window.workspace.page == shown
    run = window.workspace.simulation.run
    assert (run.setup.name, run.setup.values["update"], run.cue.noise) == ("projection", "sync", 0.1)


def test_the_keyboard_reaches_a_success_and_a_failure(page, user, window, recall):
    view = page.results.view
    row = next(r for (r, c), point in view.figure.points.items() if c == 1 and 0.5 <= point.value < 1)
    view.repaint()
    for key in ["Right", "Down", *["Right"] * row]:
        user.press(key)
    assert "Projection, synchronous" in page.results.readout.text()
    for keys, success in (("Return", True), ("Shift+Return", False)):
        user.press(keys)
        run = window.workspace.simulation.run
        assert recall.isVisible() and run.setup.values["update"] == "sync"
        assert (run.trace.verdict.kind == "recalled" and not run.crossed) == success
        user.press("Ctrl+3")
        assert window.workspace.store.visited is None
        view.repaint()


def test_a_replay_gives_back_the_scene_that_it_interrupted(page, user, window):
    store, lesson = window.workspace.store, document_of(render_characters("AB", (8, 8)), 0)
    store.show_scene(Project(lesson, title="A lesson", page="experiments"))
    user.wait()
    user.click(page.settings.run_button)
    user.click(page.results.view, spot(page, (1, 0)))
    user.press("Ctrl+3")
    assert (store.project.title, store.document) == ("A lesson", lesson) and not page.results.view.veil


def test_a_result_is_out_of_date_exactly_while_its_inputs_differ(page, user, window):
    store, results = window.workspace.store, page.results
    document = store.document
    show_table(user, page)
    store.edit("Noise", replace(document, cue=replace(document.cue, noise=0.5), seed=9))
    assert results.table.isVisible()
    for changed in (
        replace(document, entries=document.entries[:2]),
        replace(document, setup=document.setup.with_options(ties="on")),
    ):
        store.edit("Change", changed)
        assert "Out of date" in results.view.veil and page.caption().startswith("Out of date")
        assert not (results.table.isVisible() or results.csv_button.isEnabled())
        user.press("Ctrl+Z")
        assert results.table.isVisible() and results.csv_button.isEnabled()
    user.type(page.settings.form.controls["trials"], "11")
    assert "Out of date" in results.view.veil and "glyph: 10" in page.caption()


def test_what_cannot_run_says_so_before_run_is_pressed(page, user):
    form = page.settings.form
    user.type(form.controls["levels"], "10, twenty")
    assert "as numbers" in page.results.view.veil
    assert form.controls["levels"].text() == "10, twenty" and not page.workspace.store.own.has_work
    user.click(page.settings.reset_button)
    assert not page.results.view.veil and form.controls["levels"].text().startswith("0 10 20")
    open_experiment(user, page, "damage")
    assert not page.settings.network_items["hamming"].isEnabled()
    user.pick(form.controls["source"], "random patterns")
    user.type(form.controls["neurons"], "5000")
    assert "at most 4096" in page.results.view.veil
    user.click(page.settings.run_button)
    assert page.state.result is None


def test_the_plot_fills_in_and_cancel_keeps_it_as_unfinished(page, user, qtbot):
    user.type(page.settings.form.controls["levels"], " ".join(map(str, range(101))))
    user.type(page.settings.form.controls["trials"], "100")
    QTest.mouseClick(page.settings.run_button, Qt.MouseButton.LeftButton)
    cancel = page.settings.job_bar.cancel_button
    qtbot.waitUntil(lambda: bool(page.results.view.figure.points) and cancel.isVisible(), timeout=20_000)
    user.click(cancel)
    assert 0 < len(page.results.view.figure.points) < 404
    assert "Stopped early" in page.results.note.text() and page.caption().startswith("Unfinished")
    assert not page.results.csv_button.isEnabled()


def test_results_outlive_a_change_of_language_and_the_page_stays_small(page, user, window):
    result = page.state.result
    window.language_items["en"].trigger()
    page = window.page_stack.current_page
    user.wait()
    assert page.state.result is result and page.results.view.figure.points
    for name in EXPERIMENTS:
        page.state.configure(name, source="random")
        user.wait()
        size = page.minimumSizeHint()
        assert size.width() <= 950 and size.height() <= 560, name


def test_settings_are_undone_saved_and_reopened_without_the_old_results(page, user, window, tmp_path):
    store, path = window.workspace.store, tmp_path / "lab.hopfield"
    open_experiment(user, page, "damage")
    controls = page.settings.form.controls
    user.choose(page.settings.network_menu, "Projection")
    for name, text in (("levels", "20 50"), ("trials", "3"), ("seed", "7")):
        user.type(controls[name], text)
    user.click(page.settings.run_button)
    numbers = page.state.result.rows
    user.press("Ctrl+Z")
    assert controls["seed"].value() == 0 and "Out of date" in page.results.view.veil
    store.redo()
    with user.answering(path):
        user.press("Ctrl+S")
    user.press("Ctrl+N")
    open_experiment(user, page, "damage")
    assert page.state.view.results == {} and page.settings.form.controls["trials"].value() == 60
    store.open(Project(load_project(path), path, page="experiments"))
    user.wait()
    open_experiment(user, page, "damage")
    assert (page.settings.form.controls["levels"].text(), page.settings.networks.text()) == ("20 50", "Hebb")
    user.click(page.settings.run_button)
    assert page.state.result.rows == numbers
    assert not store.own.has_work


def test_the_progress_of_another_experiment_is_named(page, user):
    user.type(page.settings.form.controls["trials"], "10000")
    QTest.mouseClick(page.settings.run_button, Qt.MouseButton.LeftButton)
    page.tabs.setCurrentIndex(1)
    assert page.results.view.veil.startswith("“Noise” is still running")
    page.state.job.cancel()
    assert page.results.view.veil.startswith("Press Run")
