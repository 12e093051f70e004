"""Freehand recognition on real handwriting: python -m tests.benchmarks.handwriting DATA_FOLDER [SECTION...]

The folder holds optdigits.npz and capitals.npz, each with `pixels` and `labels`, and unipen-a.npz, with pen
strokes. The first 1,200 digits, the first nine of each capital and the first 50 of each pen character guided
the design, so the rest are measured. No answer counts as an error.
"""

import argparse
import shutil
import subprocess
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

import hopfield_gui as hg
from assets.tools.handwriting_pen import scribble
from assets.tools.handwriting_shapes import ALPHABETS
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.diagnosis import diagnose_with_recognise
from hopfield_gui.analysis.recognition import run_recognition
from hopfield_gui.analysis.recognition_task import PAD_SIDE, PEN_WIDTH, RecognitionTask
from hopfield_gui.analysis.remedies import Change
from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.core.painting import penned
from hopfield_gui.core.resize import resize_pixels
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.images.geometry import ink_box
from hopfield_gui.ocr.handwriting.own_glyphs import glyph_examples
from hopfield_gui.ocr.handwriting.strokes import centre_lines
from tests.ocr.handwriting import scrawls

TEACHING_DIGITS = 1200
DESIGN_CAPITALS = 9
GRID = 16
PEER_SAMPLE = 100
UNIPEN_DESIGN = 50


def load(path):
    with np.load(path) as file:
        return list(zip(file["pixels"], map(str, file["labels"]), strict=True))


def split_each_label(examples, count):
    first, rest, seen = [], [], []
    for example in examples:
        (first if seen.count(example[1]) < count else rest).append(example)
        seen.append(example[1])
    return first, rest


def placed(ink, side, rng):
    top, left = rng.integers(0, side - np.array(ink.shape) + 1)
    sheet = np.zeros((side, side), bool)
    sheet[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return sheet


def with_pillow(method):
    def scale(ink, shape):
        return np.array(Image.fromarray(ink * np.uint8(255)).resize(shape[::-1], method)) > 127

    return scale


SCALINGS = {
    "area": resize_pixels,
    "nearest": with_pillow(Image.Resampling.NEAREST),
    "bilinear": with_pillow(Image.Resampling.BILINEAR),
}


def moved(examples, rng, scale=resize_pixels):
    """Each drawing scaled 0.6 to 1.3 times, anywhere on a sheet of 64×64."""
    sizes = [np.rint(np.multiply(ink.shape, rng.uniform(0.6, 1.3))).astype(int) for ink, _ in examples]
    return [
        (placed(scale(ink, tuple(size)), 64, rng), label)
        for (ink, label), size in zip(examples, sizes, strict=True)
    ]


def on_the_grid(ink, rng):
    """The drawing's centre lines with a one-pixel pen, 9 to 16 pixels high, anywhere on the grid."""
    points = np.argwhere(centre_lines(ink[ink_box(ink)].repeat(3, axis=0).repeat(3, axis=1)))
    points -= points.min(axis=0)
    cells = np.rint(points * rng.uniform(8, GRID - 1) / max(points.max(), 1)).astype(int)
    small = np.zeros(cells.max(axis=0) + 1, bool)
    small[tuple(cells.T)] = True
    return placed(small, GRID, rng)


def scribbles(alphabet, rng):
    characters = ALPHABETS[alphabet]
    return [(scribble(s, rng), label) for label, shapes in characters.items() for s in shapes * 3]


def share(flags):
    return f"{np.mean(list(flags)):6.1%}"


def score(title, recognizer, examples):
    rows = []
    for ink, label in examples:
        start = time.process_time()
        result = recognizer.recognize(ink)
        rows.append(
            (result.label == label, result.label is None, result.doubtful, time.process_time() - start)
        )
    right, refused, doubtful, seconds = np.array(rows).T
    print(
        f"{title:34} right {share(right)} of {len(rows)}, refused {share(refused)}, "
        f"doubtful {share(doubtful)}, right when sure {share(right[doubtful == 0])}, "
        f"median {np.median(seconds) * 1e3:.0f} ms, slowest {seconds.max() * 1e3:.0f} ms"
    )


def goals(teaching, real, rng):
    teaching, digits = moved(teaching, rng), moved(real["digits"], rng)
    for count, goal in ((1, ""), (10, "(93%)"), (100, "(98%)")):
        drawings, labels = zip(*split_each_label(teaching, count)[0], strict=True)
        score(f"first {count} of each digit {goal}", hg.Recognizer(drawings, labels), digits)
    score("built-in digits (90%)", hg.Recognizer.builtin("digits"), digits)
    score("built-in capitals (85%)", hg.Recognizer.builtin("latin"), real["latin"])


def margins(teaching, real, rng):
    """The two taught goals, over three placings for each way of scaling."""
    for name, scale in SCALINGS.items():
        placings = [(moved(teaching, rng, scale), moved(real["digits"], rng, scale)) for _ in range(3)]
        for count in (10, 100):
            print(f"{name:8} first {count:3}:", end="")
            for taught, digits in placings:
                recognizer = hg.Recognizer(*zip(*split_each_label(taught, count)[0], strict=True))
                print("", share(recognizer.recognize(ink).label == label for ink, label in digits), end="")
            print()


def own_glyphs(glyphs):
    return hg.Recognizer.of_mosaics([glyph_examples(glyphs)[0]])


def own(teaching, real, rng):
    for alphabet in ALPHABETS:
        glyphs = builtin_glyphs(alphabet, (GRID, GRID))
        # Under another label, a glyph is lent no handwriting.
        lent, alone = (
            own_glyphs(glyphs),
            own_glyphs(hg.Glyphs(glyphs.pixels, [f"{c}." for c in glyphs.labels])),
        )
        sets = {"synthetic": scribbles(alphabet, rng)}
        if alphabet in real:
            sets["real"] = [(on_the_grid(ink, rng), label) for ink, label in real[alphabet]]
        for source, examples in sets.items():
            plain = hg.train(glyphs.pixels, network="dense")
            ends = [plain.recall(ink).verdict.index for ink, _ in examples]
            right = (k is not None and glyphs.labels[k] == e[1] for k, e in zip(ends, examples, strict=True))
            print(
                f"{alphabet}, {len(examples)} {source}: not fitted {share(right)}, "
                f"glyphs alone {share(alone.recognize(ink).label == f'{c}.' for ink, c in examples)}, "
                f"with handwriting {share(lent.recognize(ink).label == c for ink, c in examples)}"
            )


def on_the_pad(strokes, side=PAD_SIDE, pen=PEN_WIDTH, filled=2 / 3):
    """Pen strokes as the pad takes them, filling this share of it."""
    points = np.concatenate(strokes)
    low, scale = points.min(axis=0), filled * side / max(np.ptp(points, axis=0).max(), 1)
    pad = np.zeros((side, side), bool)
    for stroke in strokes:
        cells = np.rint((stroke - low) * scale + (1 - filled) * side / 2).astype(int)[:, ::-1].tolist()
        for start, end in pairwise([cells[0], *cells]):
            pad = penned(pad, start, end, pen, True)
    return pad


def load_strokes(path):
    with np.load(path) as file:
        strokes = np.split(file["points"].astype(float), file["stroke_ends"][:-1])
        bounds = pairwise([0, *file["sample_ends"]])
        return [(strokes[a:b], str(label)) for (a, b), label in zip(bounds, file["labels"], strict=True)]


def pad(teaching, real, rng):
    """Recognise mode, and how often it says that the memory lacks the character."""
    drawn = [(on_the_pad(strokes), label) for strokes, label in real["pen"] if not label.islower()]
    latin = builtin_glyphs("latin")
    for title, glyphs, recognition in (
        ("built-in capitals", latin, RecognitionTask()),
        ("built-in digits", latin, RecognitionTask().with_examples(sets=("digits",))),
        ("capitals and digits", latin, RecognitionTask().with_set("digits")),
        ("own A, B, C", hg.Glyphs(latin.pixels[:3], "ABC"), RecognitionTask(uses_own=True)),
    ):
        task, memory, rows = task_of(glyphs), None, {True: [], False: []}
        for ink, label in drawn:
            run = run_recognition(replace(task, recognition=recognition.with_drawing(ink)), memory)
            memory, said = run.memory, run.missing and run.missing.label
            rows[label in memory.patterns.labels].append(
                (run.found.label == label, bool(said), said == label, run.sure_label is not None)
            )
        right, said, _, _ = np.array(rows[True]).T
        print(f"{title:20} {len(right)} held: right {share(right)}, said to be missing {share(said)}", end="")
        if rows[False]:
            _, said, named, sure = np.array(rows[False]).T
            print(
                f"; {len(said)} not held: said so {share(said)}, named rightly {share(named)}, "
                f"given a sure answer {share(sure)}",
                end="",
            )
        print()
    for name in ("latin", "digits"):
        score(
            f"Recognizer.builtin, {name}",
            hg.Recognizer.builtin(name),
            [e for e in drawn if e[1] in ALPHABETS[name]],
        )


def remedy(teaching, real, rng):
    """What the first screen offers for a capital that is drawn as its cue, with the default pen."""
    task, rows = task_of(builtin_glyphs("opening")), []
    for strokes, label in split_each_label([each for each in real["pen"] if each[1].isupper()], 10)[0]:
        drawn = replace(task, cue=Cue(on_the_pad(strokes, GRID, 3, 0.8)))
        run = hg.run_document(drawn)
        if describe(run).success and run.trained.labels[run.trace.verdict.index] == label:
            continue
        found = diagnose_with_recognise(drawn, run)
        first = found.remedies[0] if found and found.remedies else None
        offered = first is not None and first.change == Change.RECOGNISE
        rows.append((offered, offered and run_recognition(first.task).sure_label == label))
    offered, right = np.array(rows).T
    print(f"{len(rows)} not restored: offered first {share(offered)}, then right {share(right[offered])}")


def noise(teaching, real, rng):
    recognizer = own_glyphs(builtin_glyphs("latin", (GRID, GRID)))
    sets = {
        "real": [(on_the_grid(ink, rng), label) for ink, label in real["latin"]],
        "synthetic": scribbles("latin", rng),
    }
    for source, examples in sets.items():
        for flipped in (0, 0.05, 0.1):
            noisy = (hg.add_noise(ink, flipped, seed) for seed, (ink, _) in enumerate(examples))
            read = [recognizer.recognize(ink).label for ink in noisy]
            right = share(answer == label for answer, (_, label) in zip(read, examples, strict=True))
            print(f"{source:9} {flipped:4.0%} flipped: right {right}, refused {share(not a for a in read)}")


def refusals(teaching, real, rng):
    recognizer, printed = hg.Recognizer.builtin("latin"), own_glyphs(builtin_glyphs("latin", (GRID, GRID)))
    for side in (GRID, 64):
        for kind in scrawls.KINDS:
            drawn = [scrawls.scrawl(kind, rng, side) for _ in range(200)]
            print(
                f"{kind:8} at {side}×{side}: refused by the built-in memory "
                f"{share(recognizer.recognize(ink).label is None for ink in drawn)}, "
                f"by own glyphs {share(printed.recognize(ink).label is None for ink in drawn)}"
            )


def peers(teaching, real, rng):
    """The peers are told the alphabet, as far as they can be, and get a clean picture with a margin."""
    for alphabet in ("digits", "latin"):
        examples = real[alphabet]
        sample = [examples[k] for k in rng.choice(len(examples), PEER_SAMPLE, replace=False)]
        allowed = "tessedit_char_whitelist=" + "".join(ALPHABETS[alphabet])
        commands = {
            "tesseract": ["stdout", "--psm", "10", "-c", allowed],
            "ocrad": ["--filter=numbers_only" if alphabet == "digits" else "--filter=letters_only"],
        }
        score(f"{alphabet}: built-in memory", hg.Recognizer.builtin(alphabet), sample)
        for program, options in commands.items():
            if shutil.which(program):
                right = (read_with(program, options, ink) == label for ink, label in sample)
                print(f"{alphabet + ': ' + program:34} right {share(right)}")
            else:
                print(f"{program} is not installed")


def read_with(program, options, ink):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "character.pbm")
        Image.fromarray(~np.pad(resize_pixels(ink, (32, 32 * ink.shape[1] // ink.shape[0])), 12)).save(path)
        printed = subprocess.run([program, path, *options], capture_output=True, check=True).stdout
    return printed.decode("latin-1").strip().upper()


def main():
    sections = {each.__name__: each for each in (goals, margins, own, pad, remedy, noise, refusals, peers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sections", nargs="*", help=", ".join(sections))
    parser.add_argument("--design", action="store_true", help="measure on the part that guides the design")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    digits = load(arguments.folder / "optdigits.npz")
    design, rest = split_each_label(load(arguments.folder / "capitals.npz"), DESIGN_CAPITALS)
    if arguments.design:
        teaching, real = digits[:800], {"digits": digits[800:TEACHING_DIGITS], "latin": design}
    else:
        teaching, real = digits[:TEACHING_DIGITS], {"digits": digits[TEACHING_DIGITS:], "latin": rest}
    design, rest = split_each_label(load_strokes(arguments.folder / "unipen-a.npz"), UNIPEN_DESIGN)
    real["pen"] = design if arguments.design else rest
    for name in arguments.sections or sections:
        print(f"== {name}")
        sections[name](teaching, real, np.random.default_rng(arguments.seed))


if __name__ == "__main__":
    main()
