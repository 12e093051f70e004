"""Read the text in a scan or a photo, by associative recall.

It reads lines of print in Latin, Polish or Russian letters, or separate handwritten digits or capitals.
"""

import argparse
import sys
from pathlib import Path

from hopfield_gui.cli.terminal import quiet_decoders, terminal_progress
from hopfield_gui.core.errors import about_file
from hopfield_gui.formats.images.decoding import read_grey


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", metavar="IMAGE", help="a PNG, JPEG, TIFF, BMP or GIF file")
    parser.add_argument(
        "--handwriting", action="store_true", help="read separate handwritten characters instead of print"
    )


def run(arguments: argparse.Namespace) -> None:
    with quiet_decoders():
        grey = read_grey(Path(arguments.image))
    from hopfield_gui.ocr.read import read_text  # It loads scipy, which an error should not wait for.

    with about_file(arguments.image), terminal_progress("Reading") as progress:
        reading = read_text(grey, arguments.handwriting, progress=progress)
    if reading.text:
        print(reading.text)
    doubts = sum(character.doubtful for character in reading.characters)
    if doubts and sys.stderr.isatty():
        print(f"Doubtful: {doubts} of {len(reading.characters)} characters.", file=sys.stderr)
