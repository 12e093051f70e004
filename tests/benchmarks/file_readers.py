"""CPU time and peak memory to open large files, each in a new process. Needs Linux.

python -m tests.benchmarks.file_readers
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import hopfield_gui as hg
from hopfield_gui.formats.export import glyphs_text, write_folder
from tests.formats.samples import mat, table

MEASURE = """
import pathlib, re, sys, time
from hopfield_gui import InputError, load_patterns
start = time.process_time()
try:
    result = load_patterns(sys.argv[1]).pixels.shape
except InputError as error:
    result = error.cause
seconds = time.process_time() - start
peak = int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
print(f"{pathlib.Path(sys.argv[1]).name:20} {seconds:5.2f} s {peak // 1024:4} MB  {result}")
"""


def write_files(folder):
    rng = np.random.default_rng(0)
    glyphs = hg.Glyphs(rng.random((2000, 32, 32)) < 0.3)
    signs = np.where(glyphs.pixels, 1, -1)
    lines = table(signs.reshape(2000, -1).tolist())
    (folder / "one-200x300.csv").write_text(table(rng.choice([-1, 1], (1, 60_000)).tolist()))
    (folder / "2000-32x32.csv").write_text(lines)
    (folder / "12000-32x32.csv").write_text(lines * 6)
    (folder / "2000.txt").write_text(glyphs_text(glyphs))
    (folder / "2000.mat").write_bytes(mat({"X": signs * 1.0}, do_compression=True))
    write_folder(folder / "2000-png", glyphs)
    photo = Image.radial_gradient("L").resize((8660, 5774)).convert("RGB")
    photo.save(folder / "50-megapixels.jpg")
    photo.save(folder / "50-megapixels.png", compress_level=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        write_files(Path(name))
        for path in sorted(Path(name).iterdir()):
            subprocess.run([sys.executable, "-c", MEASURE, path], check=True)
