"""Keeps one ranking up to date with the reviews, for both steps that show it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.calibration import Calibration
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.ranking import (
    calibrate_project,
    calibration_inputs,
    rank_project,
    ranking_inputs,
)

_LONGEST_ERROR_LINES = 4


class Ranker(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, store: ProjectStore) -> None:
        super().__init__(parent)
        self._store, self.task = store, Task(self)
        self.latest: Ranking | None = None
        """The last one that worked, which may be out of date."""
        self.error = ""
        self._asked: object = None
        self._answered: object = None
        self._calibration: Calibration | None = None
        self._fitted_from: object = None
        self.task.busy_changed.connect(self.changed)
        store.begun.connect(self._forget)

    @property
    def has_reviews(self) -> bool:
        return any(each.review.grade is not None for each in self._store.project.standings)

    @property
    def current(self) -> Ranking | None:
        return self.latest if self._answered == self._request else None

    @property
    def _request(self) -> object:
        return ranking_inputs(self._store.project)

    def update(self, *, again: bool = False) -> None:
        """Rank, unless this request was already answered, refused or cancelled."""
        if self._asked == self._request and not again:
            return
        project = self._store.project
        inputs = calibration_inputs(project)
        is_same_fit = inputs == self._fitted_from
        if is_same_fit and self.task.busy and self._calibration is None:
            # The fit that is under way will do. `_keep` takes this request up.
            return
        self._asked, self._fitted_from, self.error = self._request, inputs, ""
        self._calibration = self._calibration if is_same_fit else None
        if self.has_reviews:
            self.task.start(partial(_rank, project, self._calibration), self._keep, self._fail)
        else:
            self.latest = None
            self.task.cancel()

    def _forget(self) -> None:
        self.latest = self._asked = self._answered = self._calibration = self._fitted_from = None
        self.task.cancel()

    def _keep(self, result: tuple[Calibration, Ranking]) -> None:
        self._calibration, self.latest = result
        self._answered = self._asked
        self.update()

    def _fail(self, error: PeerDeskError) -> None:
        lines = str(error).splitlines()
        if len(lines) > _LONGEST_ERROR_LINES:
            lines = [*lines[:_LONGEST_ERROR_LINES], "… and more."]
        self.error = "\n".join(lines)


def _rank(project: Project, earlier: Calibration | None, monitor: Monitor) -> tuple[Calibration, Ranking]:
    calibration = earlier or calibrate_project(project)
    return calibration, rank_project(project, monitor, calibration)
