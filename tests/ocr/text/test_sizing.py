"""Telling small letters from capitals by the size at which a line reads best."""

import hopfield_gui as hg
from hopfield_gui.ocr.text import sizing
from hopfield_gui.ocr.text.typefaces import builtin_face


def test_a_face_that_is_chosen_amiss_does_not_turn_small_letters_into_capitals(monkeypatch):
    chosen, tried = sizing.best_cuts, []

    def amiss_at_first(strips, library):
        tried.append(strips)
        return [library.cut(builtin_face("black-italic"))] if len(tried) == 1 else chosen(strips, library)

    monkeypatch.setattr(sizing, "best_cuts", amiss_at_first)
    monkeypatch.setitem(sizing._CLOSE_CALL, False, 0.8)
    text = "поезд простоял в поле весь вечер"
    assert hg.read_text(hg.render_text(text, "sans")).text == text
    assert len(tried) > 1
