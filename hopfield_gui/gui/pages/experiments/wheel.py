"""In a form that scrolls, the wheel must scroll it, and not change whichever box is under the pointer."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QWidget


class WheelGuard(QObject):
    def guard(self, form: QWidget) -> None:
        """Call it again when the form has new controls."""
        for box in (*form.findChildren(QAbstractSpinBox), *form.findChildren(QComboBox)):
            box.installEventFilter(self)
            if box.focusPolicy() == Qt.FocusPolicy.WheelFocus:
                box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()  # which passes it on to the scroll area
        return True
