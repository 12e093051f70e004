import pytest
from PIL import Image

from hopfield_gui.cli.main import main
from hopfield_gui.ocr.text.rendering import render_text
from tests.ocr.text import pages
from tests.ocr.text.test_handwriting import written


def read(tmp_path, capsys, grey, name, *options):
    Image.fromarray(grey).save(tmp_path / name)
    assert main(["read", str(tmp_path / name), *options]) == 0
    return tuple(capsys.readouterr())


@pytest.mark.parametrize("name", ["скан 1.PNG", "scan.jpg", "scan.tif"])
def test_only_the_text_is_printed(tmp_path, capsys, name):
    grey = pages.grey_of(render_text("Two lines,\nдве строки."))
    assert read(tmp_path, capsys, grey, name) == ("Two lines,\nдве строки.\n", "")


def test_handwriting(tmp_path, capsys):
    assert read(tmp_path, capsys, written("4071"), "photo.jpg", "--handwriting") == ("4071\n", "")


def test_a_region(tmp_path, capsys):
    grey = pages.grey_of(render_text("first line\nsecond line"))
    assert read(tmp_path, capsys, grey, "scan.png", "--region", "0", "72", "400", "70") == (
        "second line\n",
        "",
    )


@pytest.mark.parametrize(("text", "cause"), [("", "No text"), ("EXIT 12", "could not be read")])
def test_a_picture_that_cannot_be_read_is_an_error(tmp_path, capsys, text, cause):
    Image.fromarray(pages.dotted(render_text(text))).save(tmp_path / "sign.png")
    assert main(["read", str(tmp_path / "sign.png")]) == 2
    out, error = capsys.readouterr()
    assert not out
    assert cause in error
    assert "sign.png" in error


@pytest.mark.parametrize("content", [None, b"", b"words, not a picture"])
def test_a_bad_file_is_named_in_one_line(tmp_path, capsys, content):
    path = tmp_path / "scan.png"
    if content is not None:
        path.write_bytes(content)
    assert main(["read", str(path)]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), error.count(str(path))) == ("", 1, 1)
