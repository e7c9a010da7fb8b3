"""The progress of a task, with its Cancel button."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import row
from peerdesk.gui.widgets.text import Hint
from peerdesk.gui.workspace.tasks import Task

_DELAY_MS = 300
_STEPS = 1000


class ProgressStrip(QWidget):
    """Appears only once the work has taken a moment, so that quick work doesn't flicker."""

    cancelled = Signal()

    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task = task
        self._stage = Hint()
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._bar.setFixedSize(140, 10)
        self._bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", self._cancel)
        self.setLayout(row(self._stage, self._bar, self.cancel_button))
        self._delay = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._delay.timeout.connect(self.show)
        task.progressed.connect(self._show_progress)
        task.busy_changed.connect(self._set_busy)
        self.hide()

    def _cancel(self) -> None:
        self._task.cancel()
        self.cancelled.emit()

    def _show_progress(self, stage: str, share: float) -> None:
        self._stage.setText(f"{stage or 'Working'}…")
        self._bar.setValue(round(share * _STEPS))

    def _set_busy(self, busy: bool) -> None:
        if busy:
            self._show_progress("", 0)
            self._delay.start()
        else:
            self._delay.stop()
            self.hide()
