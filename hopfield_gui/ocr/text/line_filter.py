"""Which of the lines that were read are text, and which of those fit the stored glyphs badly."""

import numpy as np

from hopfield_gui.ocr.page.grid import X_HEIGHT
from hopfield_gui.ocr.text.alphabet import CharacterKind, kind_of
from hopfield_gui.ocr.text.fit import agreement, evidence
from hopfield_gui.ocr.text.words import WordDraft


def text_lines(drafts: list[WordDraft]) -> dict[int, float]:
    """The numbers of the drafts that are text, each with its agreement, or with 0 if it fits badly.

    Of two in the same rows, the one that explains more stays.
    """

    def rows(draft: WordDraft) -> tuple[float, float]:
        baseline = float(draft.strip.baseline.mean())
        return baseline - X_HEIGHT * draft.strip.down, baseline

    def explained(line: int) -> float:
        draft = drafts[line]
        return float(draft.path.scores.sum()) * (draft.strip.down / draft.strip.gain) ** 2

    fitting = [_fits(draft) for draft in drafts]
    sizes = [d.strip.down for d, fits in zip(drafts, fitting, strict=True) if fits and len(d.labels) >= 10]
    kept: list[int] = []
    for line, draft in enumerate(drafts):
        if sizes and _is_cut_off(draft) and not _fits(draft, -0.05):
            continue
        among_text = any(0.7 < draft.strip.down / size < 1.4 for size in sizes)
        fitting[line] = fitting[line] or (among_text and _fits(draft, 0.12))
        if not (fitting[line] or _is_writing(draft, among_text)):
            continue
        if kept and rows(draft)[0] < rows(drafts[kept[-1]])[1] + X_HEIGHT / 8 * draft.strip.down:
            kept[-1] = max(kept[-1], line, key=lambda each: (fitting[each], explained(each)))
        else:
            kept.append(line)
    return {line: fitting[line] * agreement(drafts[line].strip, drafts[line].path) for line in kept}


def _is_cut_off(draft: WordDraft) -> bool:
    """Whether the picture's upper or lower edge runs through the line, as through a neighbour in a crop."""
    strip, levels = draft.strip, draft.strip.ink.levels
    baseline, reach = float(strip.baseline.mean()), 1.5 * X_HEIGHT * strip.down
    edges = [
        row for row, distance in ((0, baseline - reach), (-1, len(levels) - baseline - reach)) if distance < 0
    ]
    return not strip.ink.noisy and any(levels[row].mean() > 0.04 for row in edges)


def _is_writing(draft: WordDraft, among_text: bool) -> bool:
    """Fitting or not, writing is a row of glyphs, some of them letters, with paper above and below it."""
    strip, path = draft.strip, draft.path
    if len(path.glyphs) < 3 or not 6 < X_HEIGHT * strip.down < 1.1 * len(strip.ink.levels):
        return False
    if strip.ink.noisy:
        return _share_of_letters(draft) > 0.2 and evidence(strip, path) > 15
    if among_text:
        return _share_of_letters(draft) > 0.15 and agreement(strip, path) > 0.45
    rows = strip.coarse.mean(axis=0)
    # A long row of glyphs is seldom met by chance, so it may fit worse and stand less clear.
    needed, clear = (np.interp(len(path.glyphs), [3, 15], ends) for ends in ([0.72, 0.55], [0.06, 0.2]))
    return bool(
        _share_of_letters(draft) > 0.4
        and agreement(strip, path) > needed
        and np.append(rows[:4], rows[-2:]).mean() < clear * rows.max()
    )


def _share_of_letters(draft: WordDraft) -> float:
    if draft.path.store.own_glyphs:
        return 1
    return float(np.mean([kind_of(label) is not CharacterKind.MARK for label in draft.labels]))


def _fits(draft: WordDraft, leniency: float = 0) -> bool:
    """Anything can be paved with glyphs, but only print is paved well, and with letters and digits."""
    strip, path = draft.strip, draft.path
    tallest = (0.9 if len(path.glyphs) < 4 else 1.1) * len(strip.ink.levels)
    if not len(path.glyphs) or X_HEIGHT * strip.down > tallest:
        return False
    if len(path.glyphs) < 6 and X_HEIGHT * strip.down < 7:
        return False  # So small, a dot is as good as a letter.
    letters = _share_of_letters(draft)
    if path.store.own_glyphs and not strip.ink.noisy:
        return agreement(strip, path) > 0.6
    if strip.ink.noisy:
        return bool(letters > 0.4 and evidence(strip, path) > 15 and agreement(strip, path) > 0.6)
    # Marks, or a glyph or two, fit by chance more easily than a line of letters.
    needed = np.interp(letters, [0.2, 0.7], [0.93, 0.8])
    needed += np.interp(len(path.glyphs), [1, 3, 10], [0.13, 0.09, 0])
    return bool(letters > 0 and agreement(strip, path) > needed - leniency)
