"""How long the largest promised files take to open, save and export, and the longest that the window stalls.

python -m tests.benchmarks.large_files
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from hopfield_gui.gui.files.preview_dialog import PreviewDialog
from hopfield_gui.gui.files.proposal import Use
from hopfield_gui.gui.launch import THREAD_SWITCH_SECONDS, make_window
from hopfield_gui.gui.state.jobs import Job


def write_files(folder):
    random = np.random.default_rng(0)
    np.savetxt(folder / "one-200x300.csv", random.integers(2, size=(1, 60_000)), "%d", ",")
    np.savetxt(folder / "many-32x32.csv", random.choice([-1, 1], (2000, 1024)), "%d", ",")
    photo = Image.fromarray(random.integers(256, size=(12, 16, 3), dtype=np.uint8)).resize((8192, 6144))
    photo.save(folder / "photo-50-megapixels.jpg")
    photo.save(folder / "photo-50-megapixels.png", compress_level=1)
    return sorted(folder.iterdir())


def measure(window, title, begin, target=None):
    """Accept every dialog, and note the longest gap between the ticks of a 2 ms timer."""
    ticks, loop, timer = [(time.perf_counter(), time.process_time())], QEventLoop(), QTimer(interval=2)
    timer.setTimerType(Qt.TimerType.PreciseTimer)

    def tick():
        ticks.append((time.perf_counter(), time.process_time()))
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, PreviewDialog):
            dialog.accept_button.click()
        elif isinstance(dialog, QFileDialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(target))
            dialog.accept()
        elif dialog:
            print(" ", " ".join(dialog.text().split()))
            dialog.reject()
        elif len(ticks) > 3 and not any(job.busy for job in window.findChildren(Job)):
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    QTimer.singleShot(0, begin)
    loop.exec()
    timer.stop()
    gaps = np.diff(ticks, axis=0)
    (wall, cpu), (stall, cpu_stall) = gaps.sum(axis=0), 1000 * gaps.max(axis=0)
    print(f"{title:34}{wall:6.2f} s (CPU {cpu:.2f}), longest stall {stall:4.0f} ms (CPU {cpu_stall:.0f})")


def main():
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application = QApplication([])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = write_files(folder)
        window = make_window(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
        window.resize(1366, 768)
        window.show()
        application.processEvents()
        files, store, project = window.files, window.workspace.store, folder / "work.hopfield"
        for path in paths:
            measure(window, path.name, lambda path=path: files.importer.bring([path], Use.OPEN))
            print(" ", len(store.document.entries), "of", store.document.shape[::-1])
            if path.suffix == ".csv":
                store.mark_saved(project)
                measure(window, "  edit", lambda: store.edit("", replace(store.document, seed=2)))
                measure(window, "  save", files.projects.save)
                measure(window, "  reopen", lambda: files.open([project]))
                for number, item in enumerate(files.export_menu.actions()):
                    if item.text() and "PNG" not in item.text():
                        measure(window, f"  {item.text()}", item.trigger, folder / f"{path.stem} {number}")
        window.close()


if __name__ == "__main__":
    main()
