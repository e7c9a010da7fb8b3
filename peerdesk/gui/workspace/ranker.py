"""Keeps one ranking up to date with the reviews, for both steps that show it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from peerdesk.gui.workspace.store import ProjectStore
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import PeerDeskError
from peerdesk.workflow.data.answering import why_incomplete
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.ranking.scale import stated_scale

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
        project = self._store.project
        return (
            project.standings,
            project.ledger.grading.chosen.scale,
            stated_scale(project.ledger.grading),
            project.ranking_settings,
            why_incomplete(project),
        )

    def update(self, *, again: bool = False) -> None:
        """Rank, unless this request was already answered, refused or cancelled."""
        if self._asked == self._request and not again:
            return
        project, self._asked, self.error = self._store.project, self._request, ""
        if self.has_reviews:
            self.task.start(partial(rank_project, project), self._keep, self._fail)
        else:
            self.latest = None
            self.task.cancel()

    def _forget(self) -> None:
        self.latest = self._asked = self._answered = None
        self.task.cancel()

    def _keep(self, ranking: Ranking) -> None:
        self.latest, self._answered = ranking, self._asked

    def _fail(self, error: PeerDeskError) -> None:
        lines = str(error).splitlines()
        if len(lines) > _LONGEST_ERROR_LINES:
            lines = [*lines[:_LONGEST_ERROR_LINES], "… and more."]
        self.error = "\n".join(lines)
