"""Keeps a copy of unsaved work, which outlives a crash."""

import os
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.gui.workspace.recovery import Home, UnsavedCopy, copies_folder, lock_for
from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.monitor import Monitor

_DELAY_MS = 3000
_LONGEST_WAIT_SECONDS = 30


class Autosave(QObject):
    def __init__(self, parent: QObject, store: ProjectStore, is_needed: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._store, self._is_needed, self._task = store, is_needed, Task(self)
        self.home: Home | None = None
        self.copy = UnsavedCopy(copies_folder() / f"{os.urandom(6).hex()}{PROJECT_ENDING}")
        self._lock = lock_for(self.copy.path)
        self._waiting_since = 0.0
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.save_now)
        store.changed.connect(self._schedule)

    def save_now(self) -> None:
        if not self._is_needed():
            self.discard()
        elif self._task.busy:
            self._timer.start()
        else:
            project, home = self._store.project, self.home
            try:
                copies_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError:
                return  # With nowhere to keep a copy, closing the window still asks before work is lost.
            if not self._lock.isLocked():
                self._lock.tryLock(0)

            def write(_monitor: Monitor) -> None:
                from peerdesk.workflow.storage.saving import save_project

                self.copy.note_home(home)
                save_project(project, self.copy.path)

            self._task.start(write, lambda _: None, lambda _: self._timer.start())

    def adopt(self, copy: UnsavedCopy) -> None:
        self._lock.tryLock(0)
        copy.move_to(self.copy)

    def wait(self) -> None:
        self._task.wait()

    def discard(self) -> None:
        self.wait()
        self.copy.discard()
        self._lock.unlock()

    def _schedule(self) -> None:
        """Wait for a pause, so that writing isn't felt during a drag; but not for ever."""
        if not self._timer.isActive():
            self._waiting_since = time.monotonic()
        if time.monotonic() - self._waiting_since < _LONGEST_WAIT_SECONDS:
            self._timer.start()
