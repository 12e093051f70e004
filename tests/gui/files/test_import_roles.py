"""The preview asks which set is which, for the encoding, and how much of a data set to take."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import set_language
from hopfield_gui.document.edits import document_of
from hopfield_gui.gui.state.open_file import Project
from tests.formats.samples import FLAT, LETTERS, NAMES, NOISY, drawings, grey, image, same, table, write
from tests.gui.files.gestures import drop, tick, tile

WIDE = np.pad(LETTERS, ((0, 0), (0, 0), (1, 1)))


def art(glyphs):
    return "\n".join(drawings(glyphs=glyphs))


@pytest.fixture
def course(tmp_path):
    files = {"a_train.txt": LETTERS, "a_test.txt": NOISY, "b_train.txt": WIDE, "b_test.txt": WIDE[:2]}
    return write(tmp_path / "course", {name: art(glyphs) for name, glyphs in files.items()})


def test_cues_arrive_as_test_cues(user, window, store, course, previewing):
    def look(dialog):
        same(dialog.gallery.glyphs)
        same(dialog.found.cues.glyphs, NOISY)
        assert dialog.sets.isVisible() and dialog.sets.pickers["b_test.txt"].currentText() == "Leave out"

    with user.answering(previewing(look)):
        window.files.open([course])
    same(store.document.glyphs())
    assert np.array_equal([cue.pixels for cue in store.document.test_cues], NOISY)
    assert np.array_equal(store.document.damaged_cue(), NOISY[0])


@pytest.mark.parametrize(
    ("choices", "stored", "cues"),
    [
        ([("b_train.txt", "Store as glyphs")], 3 * [7], 2),
        ([("a_test.txt", "Store as glyphs")], 6 * [5], 0),
        ([("a_test.txt", "Leave out")], 3 * [5], 0),
        ([("a_test.txt", "Store as glyphs"), ("a_train.txt", "Use as test cues")], 3 * [5], 3),
        ([("b_train.txt", "Store as glyphs"), ("a_train.txt", "Store as glyphs")], 3 * [5], 3),
    ],
)
def test_the_user_says_which_is_which(user, window, store, course, previewing, choices, stored, cues):
    steps = [lambda d, n=name, t=title: user.pick(d.sets.pickers[n], t) for name, title in choices]
    with user.answering(previewing(*steps)):
        window.files.open([course])
    assert [entry.pixels.shape[1] for entry in store.document.entries] == stored
    assert len(store.document.test_cues) == cues


def test_a_set_becomes_the_partners_of_a_bidirectional_memory(user, window, store, course, previewing):
    with user.answering(
        previewing(lambda d: user.pick(d.sets.pickers["b_train.txt"], "Use as BAM partners"))
    ):
        window.files.open([course])
    assert store.document.setup.name == "bam"
    assert np.array_equal([entry.partner.pixels for entry in store.document.entries], WIDE)


def test_a_click_makes_one_glyph_a_cue_as_the_preview_says(user, store, tmp_path, previewing):
    def third_as_cue(dialog):
        assert dialog.found.hint.isVisible()
        user.click(dialog.gallery.viewport(), tile(dialog.gallery, 2))
        user.choose(dialog.found.menu, "Use as a test cue")
        dialog.found.menu.close()

    with user.answering(write(tmp_path, {"a.txt": art(LETTERS)}) / "a.txt", previewing(third_as_cue)):
        user.press("Ctrl+O")
    same(store.document.glyphs(), LETTERS[:2])
    assert np.array_equal(store.document.test_cues[0].pixels, LETTERS[2])


def test_added_cues_follow_their_glyphs_to_the_grid_in_one_undo_step(user, window, store, course, previewing):
    before = store.document
    with user.answering(course, previewing()):
        user.choose(window.file_menu, "Add a folder of images…")
    assert [cue.pixels.shape for cue in store.document.test_cues] == 3 * [before.shape]
    user.press("Ctrl+Z")
    assert store.document == before


def test_a_dropped_cue_keeps_its_unknown_pixels(user, window, recall, store, tmp_path, previewing):
    store.open(Project(document_of(Glyphs(LETTERS, NAMES))))
    write(tmp_path, {"cue.csv": table([np.where(np.arange(35) < 20, FLAT[2], 0)])})
    with user.answering(previewing()):
        drop(user, window, [tmp_path / "cue.csv"], recall.energy)
    assert len(store.document.entries) == 3 and store.document.cue.known().sum() == 20


@pytest.mark.parametrize(("language", "label"), [("pl", "Óăîë"), ("ru", "Угол")])
def test_the_encodings_start_at_that_of_the_language(
    user, window, store, tmp_path, previewing, language, label
):
    def correct(dialog):
        assert dialog.form.encoding_picker.isVisible() and dialog.gallery.glyphs.labels[0] == label
        picker = dialog.form.encoding_picker
        user.pick(picker, picker.itemText(picker.findData("cp1251")))

    write(tmp_path, {"a-5x7.csv": table([["Угол", *FLAT[0]], ["Эн", *FLAT[1]]], ";").encode("cp1251")})
    set_language(language)
    try:
        with user.answering(previewing(correct)):
            window.files.open([tmp_path / "a-5x7.csv"])
    finally:
        set_language("en")
    assert store.document.glyphs().labels == ("Угол", "Эн")


def test_a_data_set_offers_the_first_of_each_label(user, window, store, tmp_path, previewing):
    def fewer(dialog):
        assert dialog.form.first_box.isChecked() and dialog.gallery.glyphs.labels == NAMES * 3
        tick(user, dialog.form.first_box)
        user.wait()
        assert len(dialog.gallery.glyphs) == 1200
        user.type(dialog.form.first_count, "2")

    write(tmp_path, {"a-5x7.csv": table([[name, *row] for name, row in zip(NAMES, FLAT, strict=True)] * 400)})
    with user.answering(previewing(fewer)):
        window.files.open([tmp_path / "a-5x7.csv"])
    assert store.document.glyphs().labels == NAMES * 2


def test_folders_label_their_files_until_that_is_unticked(user, window, store, tmp_path, previewing):
    def by_file(dialog):
        assert dialog.gallery.glyphs.labels == ("F", "L", "P")
        tick(user, dialog.form.folder_box)

    write(
        tmp_path / "d", {f"{n}/{n}1.png": image(grey(glyph)) for n, glyph in zip(NAMES, LETTERS, strict=True)}
    )
    with user.answering(tmp_path / "d", previewing(by_file)):
        user.choose(window.file_menu, "Open a folder of images…")
    assert store.document.glyphs().labels == ("F1", "L1", "P1")


def test_a_spoilt_image_is_named_and_left_out_in_plain_sight(user, window, store, tmp_path, previewing):
    def look(dialog):
        assert dialog.question.isVisible() and "L.png" in dialog.question.text()

    write(
        tmp_path / "d",
        {"F.png": image(grey(LETTERS[0])), "L.png": b"\x89PNG", "P.png": image(grey(LETTERS[1]))},
    )
    with user.answering(previewing(look)):
        window.files.open([tmp_path / "d"])
    same(store.document.glyphs(), LETTERS[:2])


@pytest.mark.parametrize(
    "rows", [FLAT, FLAT.reshape(1, -1), FLAT.reshape(-1, 5)], ids=["lines", "stream", "rows"]
)
def test_pasted_numbers_are_first_tried_on_the_grid(user, store, previewing, clipboard, rows):
    def look(dialog):
        assert not dialog.question.isVisible()

    store.open(Project(document_of(Glyphs(NOISY, NAMES))))
    data = QMimeData()
    data.setText(table(rows, "\t"))
    QApplication.clipboard().setMimeData(data)
    with user.answering(previewing(look)):
        user.press("Ctrl+V")
    assert np.array_equal(store.document.glyphs().pixels[3:], LETTERS)


@pytest.mark.parametrize("pasted", [False, True])
def test_glyphs_that_are_labelled_as_cues_can_be_stored_after_all(
    user, window, store, tmp_path, previewing, clipboard, pasted
):
    labels = [*NAMES, "noisy F", "noisy P"]
    text = "\n".join(
        f"{label}\n{art([glyph])}" for label, glyph in zip(labels, [*LETTERS, *NOISY], strict=False)
    )
    steps = [
        lambda d, title=title: user.pick(d.sets.pickers["noisy F, noisy P"], title)
        for title in ("Leave out", "Store as glyphs")
    ]
    clipboard.setText(text)
    with user.answering(previewing(*steps)):
        user.press("Ctrl+V") if pasted else window.files.open([write(tmp_path, {"a.txt": text}) / "a.txt"])
    assert store.document.glyphs().labels == tuple(labels) and not store.document.test_cues


def test_a_glyph_of_a_folder_is_left_out_and_taken_back(user, window, store, tmp_path, previewing):
    write(
        tmp_path / "d", {f"{n}.png": image(grey(np.pad(g, 1))) for n, g in zip(NAMES, LETTERS, strict=True)}
    )

    def take_back(dialog):
        assert dialog.gallery.glyphs.labels == ("F", "P")
        user.pick(dialog.sets.pickers["L.png"], "Store as glyphs")

    with user.answering(
        tmp_path / "d", previewing(lambda d: d.found.role_chosen.emit("L", "leave_out"), take_back)
    ):
        user.choose(window.file_menu, "Open a folder of images…")
    assert store.document.glyphs().labels == ("F", "L", "P")
