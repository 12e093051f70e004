"""Progress and a Cancel button, shown only while a job is slow."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.widgets.controls import button, configured
from hopfield_gui.gui.widgets.layouts import row

_SLOW_MILLISECONDS = 200
_STEPS = 1000


class JobBar(QWidget):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self._bar = configured(
            QProgressBar(), maximum=_STEPS, textVisible=False, accessibleName=tr("Progress")
        )
        self.cancel_button = button(tr("Cancel"), job.cancel)
        self.setLayout(row((self._bar, 1), self.cancel_button))
        self._delay = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self._delay.timeout.connect(self.show)
        job.changed.connect(self._follow)
        self.hide()
        self._follow()

    def _follow(self) -> None:
        share = self._job.share
        self._bar.setMaximum(_STEPS if share else 0)  # 0 shows motion with no figure
        self._bar.setValue(round(share * _STEPS))
        if not self._job.busy:
            self._delay.stop()
            self.hide()
        elif self.isHidden() and not self._delay.isActive():
            self._delay.start()
