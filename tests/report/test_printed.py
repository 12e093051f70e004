"""What changes between the notebook and the page."""

from hopfield_gui.report.notebook import FrozenTable
from hopfield_gui.report.printed import Report


def test_settings_wrap_only_between_each_other_and_sentences_anywhere():
    table = FrozenTable("Cues", (("Name",), ("A",)), "It starts here.\nseed 1 · noise 10%")
    [(_, printed)] = Report("", "", "", [table]).labelled()
    assert printed.note.replace("\N{NO-BREAK SPACE}", "~") == "It starts here.\nseed~1~· noise~10%"
