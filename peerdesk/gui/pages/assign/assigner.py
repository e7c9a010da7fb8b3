"""Keeps the project's chances up to date with its data and settings."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Settings
from peerdesk.workflow.assignment.assigning import compare_methods, solve_assignment
from peerdesk.workflow.project import Outcome, Project

Request = tuple[str, Settings]
_MOST_PAIRS_LIVE = 20_000


def _request_of(project: Project) -> Request:
    return project.workshop.fingerprint, project.settings


def _is_small(project: Project) -> bool:
    papers, reviewers = project.workshop.shape
    return papers * reviewers <= _MOST_PAIRS_LIVE


def _solve(project: Project, monitor: Monitor) -> Outcome:
    outcome = solve_assignment(project, monitor)
    _ = outcome.planner.block_order
    return compare_methods(outcome, monitor.part(1, 1)) if _is_small(project) else outcome


class Assigner(QObject):
    state_changed = Signal()

    def __init__(self, parent: QObject, store: ProjectStore) -> None:
        super().__init__(parent)
        self._store = store
        self.task = Task(self)
        self._asked: Request | None = None
        self._error: PeerDeskError | None = None
        self._was_stopped = False
        self.task.busy_changed.connect(self.state_changed)

    @property
    def error(self) -> PeerDeskError | None:
        """Why the present request has no answer."""
        return self._error if self._asked == _request_of(self._store.project) else None

    def update(self, *, again: bool = False, dragging: bool = False) -> None:
        """Solve, unless this request was already answered, refused or cancelled.

        While a handle is dragged at workshop size, a new request waits for the one in hand, and is then made
        from wherever the handle is. Cancelling at every pixel would show nothing until the handle stopped.
        """
        project = self._store.project
        request = _request_of(project)
        # Undo can bring back settings whose result has since been replaced.
        is_answered = (
            project.is_current(project.outcome) or self.task.busy or self._error or self._was_stopped
        )
        if (request == self._asked and is_answered and not again) or (
            dragging and self.task.busy and _is_small(project)
        ):
            return
        self._asked, self._error, self._was_stopped = request, None, False
        if project.outcome and project.is_current(project.outcome):
            self._compare(project.outcome)
        else:
            self.task.start(partial(_solve, project), self._solved, self._failed)

    def note_stopped(self) -> None:
        self._was_stopped = True

    def forget(self) -> None:
        self._asked = None
        self.task.cancel()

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
        project = self._store.project
        if outcome.workshop.fingerprint == project.workshop.fingerprint:
            self._store.amend(replace(project, outcome=outcome))
        else:
            self._asked = None

    def _failed(self, error: PeerDeskError) -> None:
        self._error = error
        self._store.changed.emit()
