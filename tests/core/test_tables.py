import csv

import numpy as np

from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.spreadsheet import csv_text
from hopfield_gui.core.tables import Bits, Table, csv_rows, html_tables, tab_separated

PICTURE = Glyph("=cross", np.eye(3, dtype=bool))
TABLE = Table("T<1>", ("@name", "value"), [("a\tb−", -1 / 3), (PICTURE, None), (Bits("−+"), 2)], "A note.")


def test_it_prints_aligned():
    assert str(Table("T", ("x", "value"), [("abc", -0.5), ("d", None)], "Note.")).splitlines() == [
        "T",
        "  x  value",
        "abc   −0.5",
        "  d",
        "Note.",
    ]


def test_a_spreadsheet_gets_numbers_as_numbers_and_text_as_text():
    assert tab_separated([TABLE]) == "'@name\tvalue\na b−\t-0.3333\n'=cross\t\n-+\t2\n"
    assert list(csv.reader(csv_text(csv_rows([TABLE])).splitlines())) == [
        ["'@name", "value"],
        ["a\tb−", str(-1 / 3)],
        ["'=cross", ""],
        ["(- +)", "2"],
    ]


def test_html_holds_no_markup_of_the_users():
    page = html_tables([TABLE], "<script>")
    assert "T&lt;1&gt;" in page and "<script>" not in page and '<td align="right">-0.3333</td>' in page
