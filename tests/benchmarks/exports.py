"""The wait for Cancel in the exports that are painted: python -m tests.benchmarks.exports

Each runs to its very end, where the file is put together.
"""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication

import hopfield_gui as hg
from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.gui.files.animation import recall_gif
from hopfield_gui.gui.lessons.slides_pdf import slides_pdf
from hopfield_gui.gui.report.freezing import frozen_drafts
from hopfield_gui.gui.report.pdf import report_pdf
from hopfield_gui.lessons.lesson import LESSON
from hopfield_gui.lessons.library import builtin_paths, translated_content
from hopfield_gui.report.contents import standard_report
from hopfield_gui.report.printed import Report
from tests.benchmarks.limits import LONGEST_WAIT, watch
from tests.benchmarks.timing import duration, goal, print_table


def rows():
    glyphs = hg.builtin_glyphs("latin", (64, 64))
    task = replace(task_of(glyphs), cue=Cue(glyphs.pixels[0], 0.3))
    lessons = [LESSON.decode(translated_content(path)) for path in builtin_paths()]
    noise = hg.experiment("noise", glyphs, trials=2)

    def report(progress):
        blocks = frozen_drafts(standard_report(task, [("", noise)], progress), progress)
        return report_pdf(Report("Report", "", "", blocks, ""), progress)

    for title, work in {
        "A recall as a GIF": partial(recall_gif, hg.run_document(task), landscape=True),
        "A lab report": report,
        "All the lessons as slides": partial(slides_pdf, lessons),
    }.items():
        _, seconds, (wait, place) = watch(work)
        yield title, duration(seconds), duration(wait), goal(True) if wait <= LONGEST_WAIT else place


if __name__ == "__main__":
    application = QApplication(["exports", "-platform", "offscreen"])
    print_table(("Work", "Time", "Wait for Cancel", "Result"), rows())
