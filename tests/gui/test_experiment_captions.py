"""Which networks an experiment begins with, and what its figures say about themselves."""

import pytest

from hopfield_gui.document.edits import switch_network
from hopfield_gui.experiments.presets import PRESETS
from hopfield_gui.gui.lessons.staging import capture_stage, project_of
from hopfield_gui.networks.catalogue import NETWORKS
from tests.gui.recalling import letters, open_glyphs
from tests.gui.test_experiments import more, open_experiment, show_table


@pytest.fixture
def page(window, user):
    open_glyphs(user, letters("AKV", (10, 10)))
    user.press("Ctrl+3")
    return window.page_stack.current_page


def choose_on_recall(user, recall, network):
    user.press("Ctrl+1")
    user.click(recall.picker.buttons[network])
    user.press("Ctrl+3")


def added(user, page):
    user.choose(page.results.menu, "Add to report\tCtrl+B")
    return page.state.document.notebook.blocks[-1]


def words_in(block):
    return block.drawing.svg().decode()


@pytest.mark.parametrize("name", ["confusion", "attractors"])
def test_the_network_chosen_on_recall_comes_first_and_alone_in_its_caption(user, recall, page, name):
    choose_on_recall(user, recall, "hebb")
    open_experiment(user, page, name)
    user.click(page.settings.run_button)
    block = added(user, page)
    assert block.text == f"{name.title()}: Hebb" and "\nHebb · N = 100" in block.note
    assert "Projection" not in block.note and "Projection" in page.status()


def test_an_experiment_that_was_set_by_hand_keeps_its_networks_until_its_defaults_return(user, recall, page):
    user.type(more(user, page)["trials"], "2")
    choose_on_recall(user, recall, "hebb")
    assert page.state.sweep.varied["network"] == ("projection", "hebb")
    user.click(page.settings.others.reset_button)
    assert page.state.sweep.varied["network"] == ("hebb", "projection")


def test_a_scene_keeps_the_networks_that_it_was_captured_with(user, window, recall, page):
    choose_on_recall(user, recall, "hebb")
    store, shown = window.workspace.store, page.state.sweep
    store.show_scene(project_of(capture_stage(window.workspace), "A scene"))
    assert page.state.sweep == shown
    page.state.configure("confusion")
    assert page.state.sweep.varied["network"] == ("projection", "hamming")


def test_every_experiment_can_be_planned_whichever_network_leads(page):
    for network in NETWORKS:
        document = switch_network(page.state.document, network)
        for name, preset in PRESETS.items():
            first = document.lab.plan(name, document, network).setups[0].name
            assert first == network or preset.varies or (name, network) == ("sweep", "projection")


def test_only_the_figure_of_a_crossing_states_its_limit(user, page):
    note = added(user, page).note
    assert "Limit" not in note and "Find" not in note and "bars" in note and "brackets" not in note
    user.pick(page.results.picker, "The most noise that each glyph survives")
    assert "Limit: 0.9" in added(user, page).note
    user.pick(page.results.picker, "By glyph: Hebb, synchronous")
    note = added(user, page).note
    assert "Projection" not in note and "asynchronous" not in note and "synchronous" in note
    show_table(user, page)
    note = added(user, page).note
    assert "brackets" in note and "bars" not in note


@pytest.mark.parametrize("name", ["confusion", "attractors"])
def test_brackets_are_explained_just_where_they_are_printed(user, page, name):
    open_experiment(user, page, name)
    user.click(page.settings.run_button)
    block = added(user, page)
    assert "% (" in words_in(block) and "The brackets" in words_in(block) + block.note


def test_a_matrix_with_no_room_for_brackets_does_not_speak_of_them(user, page, alphabet):
    user.press("Ctrl+3")
    open_experiment(user, page, "confusion")
    user.type(more(user, page)["trials"], "2")
    user.click(page.settings.run_button)
    block = added(user, page)
    assert "% (" not in words_in(block) and "brackets" not in words_in(block) + block.note
