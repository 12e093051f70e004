"""Undo says what it will undo, shows where, and takes typing in small steps."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest


def undone_texts(user, editor):
    texts = []
    while user.window.workspace.store.to_undo():
        user.press("Ctrl+Z")
        texts.append(editor.toPlainText())
    return texts


def vectors_box(user, window):
    user.press("Ctrl+2")
    editor = window.page_stack.current_page.inputs.fields["vectors"].editor
    editor.setFocus()
    editor.moveCursor(QTextCursor.MoveOperation.End)
    return editor


def test_typing_is_undone_a_word_at_a_time_and_a_stray_key_alone(user, window):
    editor = vectors_box(user, window)
    start = editor.toPlainText()
    QTest.keyClick(editor, Qt.Key.Key_Return)
    QTest.keyClicks(editor, "C 1100")
    QTest.keyClick(editor, Qt.Key.Key_Backspace)
    QTest.keyClick(editor, Qt.Key.Key_Backspace)
    editor.selectAll()
    QTest.keyClicks(editor, "x")
    assert undone_texts(user, editor) == [start + end for end in ("\nC 11", "\nC 1100", "\nC ", "\n", "")]


def test_undo_names_its_step_and_goes_to_its_page_and_field(user, window):
    editor = vectors_box(user, window)
    QTest.keyClicks(editor, "1")
    user.press("Ctrl+1")
    assert window.edit_menu.actions()[0].text() == "Undo: Typing in “Vectors”"
    user.press("Ctrl+Z")
    assert window.workspace.page == "by_hand" and editor.hasFocus()
    assert window.statusBar().currentMessage() == "Undone: Typing in “Vectors”"
    assert window.edit_menu.actions()[1].text() == "Redo: Typing in “Vectors”"


def test_undo_on_another_page_takes_one_word_of_the_conclusions_and_shows_them(user, window):
    user.press("Ctrl+P")
    conclusions = window.report.view.conclusions
    QTest.keyClicks(conclusions, "Hebb fails first")
    user.click(window.page_stack.report_button)
    assert not conclusions.isVisible()
    user.press("Ctrl+2")
    user.press("Ctrl+Z")
    assert conclusions.isVisible() and conclusions.toPlainText() == "Hebb fails "
    user.press("Ctrl+Y")
    assert conclusions.toPlainText() == "Hebb fails first" and window.workspace.page == "by_hand"
