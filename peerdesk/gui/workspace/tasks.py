"""Runs long work on a worker thread. Only the newest work's result is ever delivered."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from peerdesk.model.errors import Cancelled, PeerDeskError
from peerdesk.model.monitor import Monitor

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.05


class Task(QObject):
    """One lane of background work. Starting new work cancels the old."""

    progressed = Signal(str, float)
    busy_changed = Signal(bool)
    _posted = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: Monitor | None = None
        self._threads: list[threading.Thread] = []
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(
        self,
        work: Callable[[Monitor], T],
        done: Callable[[T], object],
        failed: Callable[[PeerDeskError], object],
    ) -> None:
        """`work` runs on a worker thread; `done` or `failed` then runs on this one."""
        if self._current:
            self._current.cancel()
        last_report = 0.0

        def report(stage: str, share: float) -> None:
            nonlocal last_report
            if time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                last_report = time.monotonic()
                self._posted.emit(monitor, partial(self.progressed.emit, stage, share))

        def run() -> None:
            ending: Callable[[], object]
            try:
                ending = partial(done, work(monitor))
            except Cancelled:
                return
            except PeerDeskError as error:
                ending = partial(failed, error)
            except Exception as error:
                ending = partial(_raise, error)
            self._posted.emit(monitor, partial(self._finish, ending))

        monitor = self._current = Monitor(report)
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        self._threads.append(threading.Thread(target=run, name="peerdesk-worker"))
        self._threads[-1].start()
        self.busy_changed.emit(True)

    def post(self, monitor: Monitor, action: Callable[[], object]) -> None:
        """From the worker: run `action` on this thread, unless the work has been superseded."""
        self._posted.emit(monitor, action)

    def cancel(self) -> None:
        """Returns at once. The worker stops at its next check, and its result is dropped."""
        if self._current:
            self._current.cancel()
            self._current = None
            self.busy_changed.emit(False)

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    def finish(self) -> None:
        """Wait for the work, and take its result now."""
        while self.busy:
            self.wait()
            QCoreApplication.sendPostedEvents(self)

    def _deliver(self, monitor: Monitor, action: Callable[[], Any]) -> None:
        if self._current is not None and not monitor.cancelled:
            action()

    def _finish(self, ending: Callable[[], object]) -> None:
        self._current = None
        try:
            ending()
        finally:
            if not self.busy:
                self.busy_changed.emit(False)


def _raise(error: Exception) -> None:
    """Hands an unexpected error to the main thread, where one hook shows them all."""
    raise error
