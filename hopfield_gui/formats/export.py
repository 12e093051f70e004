"""Glyphs, arrays and animations as files. Glyphs read back with the same pixels, labels and order."""

import io
import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.core.progress import Progress, ignore_progress, reporting
from hopfield_gui.core.spreadsheet import csv_bytes
from hopfield_gui.formats.images.decoding import IMAGE_SUFFIXES
from hopfield_gui.formats.images.pictures import PNG_NOTE

_LONGEST_STEM = 40
_CLEAR = 255
_GIF_SHORTEST_MS = 20  # Browsers slow anything quicker down to 100 ms.


def glyphs_csv(glyphs: Glyphs) -> bytes:
    """A glyph a line as 0 and 1, under the headings label, r1c1, r1c2, ..., which give the size."""
    height, width = glyphs.shape
    header = ["label", *(f"r{row + 1}c{column + 1}" for row in range(height) for column in range(width))]
    rows = glyphs.pixels.reshape(len(glyphs), height * width).view(np.uint8)
    body = ([label, *row.tolist()] for label, row in zip(glyphs.labels, rows, strict=True))
    return csv_bytes([header, *body])


def glyphs_text(glyphs: Glyphs) -> str:
    """Text art in # and dots: a line with the count and the size, then each glyph under its quoted label."""
    height, width = glyphs.shape
    blocks = [f"{len(glyphs)} {'glyph' if len(glyphs) == 1 else 'glyphs'} of {width}x{height}\n"]
    for label, pixels in zip(glyphs.labels, glyphs.pixels, strict=True):
        blocks.append(f"{json.dumps(label, ensure_ascii=not label.isprintable())}\n{pixels_text(pixels)}")
    return "\n".join(blocks)


def pixels_text(pixels: Pixels) -> str:
    """One glyph in # and dots, with a line end after every row."""
    marks = np.full((pixels.shape[0], pixels.shape[1] + 1), b"\n")
    marks[:, :-1] = np.where(pixels, b"#", b".")
    return marks.tobytes().decode()


def safe_stem(label: str) -> str:
    """The letters and digits of a label, for use after a prefix in a file name on any system."""
    return re.sub(r"[\W_]+", "_", label)[:_LONGEST_STEM].strip("_")


def glyph_png(pixels: Pixels, label: str, stem: str = "") -> bytes:
    """Black ink on white, a pixel for a pixel. The label applies while the file is named `stem`."""
    from PIL import Image, PngImagePlugin

    note, output = PngImagePlugin.PngInfo(), io.BytesIO()
    note.add_text(PNG_NOTE, json.dumps([stem, label]))
    Image.fromarray(~pixels).save(output, "PNG", pnginfo=note)
    return output.getvalue()


def write_png_folder(
    folder: str | os.PathLike[str], glyphs: Glyphs, progress: Progress = ignore_progress
) -> list[Path]:
    """Write 01_A.png, 02_B.png, ... The number keeps the order, and keeps a, A, A and CON apart and legal."""
    digits = max(2, len(str(len(glyphs))))
    stems = [
        f"{number:0{digits}}_{safe_stem(label)}".rstrip("_") for number, label in enumerate(glyphs.labels, 1)
    ]
    paths = [Path(folder, f"{stem}.png") for stem in stems]
    with about_file(folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        images = {path for path in Path(folder).iterdir() if path.suffix.lower() in IMAGE_SUFFIXES}
        if images - set(paths):
            raise InputError(
                "The folder holds other images, which would mix with these. Choose an empty one."
            )
    for path, pixels, label in zip(reporting(paths, progress), glyphs.pixels, glyphs.labels, strict=True):
        write_atomically(path, glyph_png(pixels, label, path.stem))
    return paths


def npy_bytes(array: ArrayLike) -> bytes:
    output = io.BytesIO()
    np.save(output, np.asarray(array), allow_pickle=False)
    return output.getvalue()


def gif_bytes(
    frames: Iterable[ArrayLike], frame_ms: int = 80, hold_ms: int = 1200, comment: str = ""
) -> bytes:
    """A looping animation that rests on its first and last frames, which are uint8 RGB or RGBA."""
    from PIL import Image

    images, last = [], None
    for frame in map(np.array, frames):
        image = Image.fromarray(frame).convert("RGB").quantize(_CLEAR, Image.Quantize.FASTOCTREE)
        # Quantizing averages white with its neighbours, which would show as a box on a white page.
        image.putpalette([255 if level >= 252 else level for level in image.getpalette() or ()])
        if last is not None:
            # Each frame has its own colours, so shaded ground would otherwise shimmer and be stored anew.
            changed = np.logical_or.reduce([frame[..., k] != last[..., k] for k in range(3)])
            image.paste(_CLEAR, mask=Image.fromarray(~changed))
            image.info["transparency"] = _CLEAR
        images.append(image)
        last = frame
    durations = [max(frame_ms, _GIF_SHORTEST_MS)] * len(images)
    durations[0] = durations[-1] = max(hold_ms, durations[0])
    output = io.BytesIO()
    images[0].save(
        output, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0, comment=comment
    )
    return output.getvalue()
