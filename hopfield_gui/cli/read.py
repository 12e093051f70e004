"""Read the text in a scan or a photo, by associative recall.

It reads lines of print in Latin, Polish or Russian letters, or separate handwritten digits or capitals.
"""

import argparse

from hopfield_gui.cli.terminal import terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", metavar="IMAGE", help="a PNG, JPEG, TIFF, BMP or GIF file")
    parser.add_argument(
        "--handwriting", action="store_true", help="read separate handwritten characters instead of print"
    )


def run(arguments: argparse.Namespace) -> None:
    from hopfield_gui.ocr.text.reader import read_text  # It loads scipy, which --help should not wait for.

    with terminal_progress("Reading") as progress:
        text = read_text(arguments.image, arguments.handwriting, progress=progress).text
    if text:
        print(text)
