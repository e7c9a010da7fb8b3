"""Keeps the project's chances up to date with its data and settings."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Settings
from peerdesk.workflow.assignment.assigning import compare_methods, sketch_assignment, solve_assignment
from peerdesk.workflow.project import Outcome, Project

Request = tuple[str, Settings]
_MOST_PAIRS_LIVE = 20_000
_REST_MS = 150


def _request_of(project: Project) -> Request:
    return project.workshop.fingerprint, project.settings


def _is_small(project: Project) -> bool:
    papers, reviewers = project.workshop.shape
    return papers * reviewers <= _MOST_PAIRS_LIVE


def _to_sketch_from(project: Project) -> Outcome | None:
    last = project.outcome
    if last is None or not _is_small(project):
        return None
    same_dials = replace(last, settings=replace(last.settings, randomness=project.settings.randomness))
    return last if project.is_current(same_dials) else None


def _solve(project: Project, monitor: Monitor) -> Outcome:
    outcome = solve_assignment(project, monitor)
    return compare_methods(outcome, monitor.part(1, 1)) if _is_small(project) else outcome


class Assigner(QObject):
    state_changed = Signal()
    wants_a_refresh = Signal()

    def __init__(self, parent: QObject, store: ProjectStore) -> None:
        super().__init__(parent)
        self._store = store
        self.task = Task(self)
        self._asked: Request | None = None
        self._error: PeerDeskError | None = None
        self._was_stopped = False
        self.sketch: Outcome | None = None
        """To show in place of the project's outcome, until that catches up."""
        self._sketching, self._rest = Task(self), QTimer(self, singleShot=True, interval=_REST_MS)
        self._sketched: Request | None = None
        self._rest.timeout.connect(self.wants_a_refresh)
        self.task.busy_changed.connect(self.state_changed)

    @property
    def is_busy(self) -> bool:
        return self.task.busy or self._sketching.busy or self._rest.isActive()

    @property
    def error(self) -> PeerDeskError | None:
        """Why the present request has no answer."""
        return self._error if self._asked == _request_of(self._store.project) else None

    def update(self, *, again: bool = False, dragging: bool = False) -> None:
        """Solve, unless this request was already answered, refused or cancelled.

        While a handle is dragged at workshop size, quick sketches follow it, each from wherever the handle is
        when the last one is done. The real solve waits until the handle rests.
        """
        project = self._store.project
        request = _request_of(project)
        # Undo can bring back settings whose result has since been replaced.
        is_answered = (
            project.is_current(project.outcome) or self.task.busy or self._error or self._was_stopped
        )
        if (request == self._asked and is_answered and not again) or (dragging and self._sketching.busy):
            return
        if dragging and request != self._sketched and (last := _to_sketch_from(project)):
            self._asked, self._sketched = None, request
            self.task.cancel()
            self._sketching.start(
                partial(sketch_assignment, self.sketch or last, project.settings), self._show, self._skip
            )
        elif not (dragging and self._rest.isActive()):
            self._answer(project)

    def _answer(self, project: Project) -> None:
        self._sketching.cancel()
        self._asked, self._error, self._was_stopped = _request_of(project), None, False
        if project.outcome and project.is_current(project.outcome):
            self.sketch = None
            self._compare(project.outcome)
        else:
            self.task.start(partial(_solve, project), self._solved, self._failed)

    def _show(self, sketch: Outcome | None) -> None:
        self.sketch = sketch or self.sketch
        self._rest.start()
        self.wants_a_refresh.emit()

    def _skip(self, _error: PeerDeskError) -> None:
        self._show(None)

    def note_stopped(self) -> None:
        self._was_stopped, self.sketch = True, None
        self.wants_a_refresh.emit()

    def forget(self) -> None:
        self._asked = self.sketch = None
        self.task.cancel()
        self._sketching.cancel()

    def _compare(self, outcome: Outcome) -> None:
        if outcome.others:
            self.task.cancel()
        else:
            self.task.start(partial(compare_methods, outcome), self._keep, self._failed)

    def _solved(self, outcome: Outcome) -> None:
        if self._store.project.is_current(outcome):
            self._compare(outcome)
        self._keep(outcome)

    def _keep(self, outcome: Outcome) -> None:
        project, self.sketch = self._store.project, None
        if outcome.workshop.fingerprint == project.workshop.fingerprint:
            self._store.amend(replace(project, outcome=outcome))
        else:
            self._asked = None

    def _failed(self, error: PeerDeskError) -> None:
        self._error, self.sketch = error, None
        self._store.changed.emit()
