"""Keeps the progress of the steps up to date with the project."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from peerdesk.gui.import_lock import wait_for_libraries
from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.workflow.steps import Step

if TYPE_CHECKING:
    from peerdesk.workflow.progress import Progress

_PAUSE_MS = 200


class Tracker(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, store: ProjectStore) -> None:
        super().__init__(parent)
        self._store, self._task = store, Task(self)
        self.progress: dict[Step, Progress] = {}
        # Typing and dragging make many edits in a row, and only the last one matters here.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._update)
        store.changed.connect(self._pause.start)
        store.begun.connect(self._begin)

    def catch_up(self) -> None:
        if self._pause.isActive():
            self._update()

    def stop(self) -> None:
        self._pause.stop()

    def _begin(self) -> None:
        self._task.cancel()
        self._take({})

    def _update(self) -> None:
        wait_for_libraries()
        from peerdesk.workflow.progress import progress_of

        project = self._store.project
        self._pause.stop()
        # A step says by itself why its data can't be used.
        self._task.start(lambda _: progress_of(project), self._take, lambda _: self._take({}))

    def _take(self, progress: dict[Step, Progress]) -> None:
        if progress != self.progress:
            self.progress = progress
            self.changed.emit()
