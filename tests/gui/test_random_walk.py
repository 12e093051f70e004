"""Random actions on the real window raise nothing, and undo back to their start.

WALK_ACTIONS=2000 makes each page's walk that long, and WALK_SEED picks other walks.
"""

import os

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QDesktopServices

from hopfield_gui.document.edits import document_of
from hopfield_gui.document.kind_edits import demonstration
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.document.work import is_only_a_look
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.export import glyphs_csv, glyphs_text
from hopfield_gui.formats.sound import wav_bytes
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.state.open_file import Project
from tests.gui.walker import Walker

ACTIONS = int(os.environ.get("WALK_ACTIONS", 60))
SEED = int(os.environ.get("WALK_SEED", 0))
ACTIONS_A_VISIT = 15
SMALL_SETS = {"grey": ("grey-photos", (10, 12)), "colour": ("photos", (8, 6)), "sound": ("clips", (1, 120))}
STARTS = [*((page, "ink") for page in PAGES), *(("recall", kind) for kind in SMALL_SETS)]
STARTS += [("experiments", "colour"), ("experiments", "sound"), ("read_text", "grey")]


def sample_files(folder):
    folder.mkdir()
    digits = builtin_glyphs("digits", (9, 7))
    (folder / "digits.csv").write_bytes(glyphs_csv(digits))
    (folder / "digits.txt").write_text(glyphs_text(digits))
    (folder / "stream.dat").write_text(",".join(map(str, digits.pixels.ravel().astype(int))))
    (folder / "broken.png").write_bytes(b"\x89PNG")
    Image.fromarray(~np.pad(np.hstack(digits.pixels[:3]), 4)).save(folder / "sheet.png")
    PROJECT.save(document_of(digits), folder / "digits.hopfield")
    Image.fromarray(builtin_glyphs("photos").values[0]).save(folder / "photo.jpg")
    (folder / "clip.wav").write_bytes(wav_bytes(builtin_glyphs("clips", (1, 200)).values[0]))
    return sorted(folder.iterdir())


@pytest.mark.parametrize(("page", "kind"), STARTS)
def test_a_random_walk_raises_nothing_and_undoes_to_its_start(
    window, qtbot, tmp_path, monkeypatch, page, kind
):
    if kind in SMALL_SETS:
        window.workspace.store.open(Project(demonstration(builtin_glyphs(*SMALL_SETS[kind]))))
    store, starts = window.workspace.store, [window.workspace.store.document]
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)

    def undo_everything():
        own = store.own
        end, steps = own.value, len(own.done)
        while own.done:
            own.undo()
        assert is_only_a_look(own.value, starts[-1])  # Turning to another tab of Read text is no step.
        for _ in range(steps):
            own.redo()
        assert is_only_a_look(own.value, end)

    def open_another(project, open_project=store.open):
        """New and Open begin a new history, so the old one is checked first."""
        undo_everything()
        starts.append(project.value)
        open_project(project)

    monkeypatch.setattr(store, "open", open_another)
    (tmp_path / "saved").mkdir()
    walker = Walker(window, f"{page} {kind} {SEED}", sample_files(tmp_path / "given"), tmp_path / "saved")
    with qtbot.captureExceptions() as raised, walker:
        for number in range(ACTIONS):
            if number % ACTIONS_A_VISIT == 0:
                window.workspace.show_page(page)
            walker.step()
            if walker.random.random() < 0.05:
                store.show_scene(None)  # or one lesson would take up the whole walk
            if problems := [*walker.failures, *(error for _, error, _ in raised)]:
                raise AssertionError("\n".join(["After:", *walker.log[-12:]])) from problems[0]
        undo_everything()
    assert not raised
    assert len(set(walker.log)) > min(ACTIONS, 60) / 4, "the walk is stuck"
