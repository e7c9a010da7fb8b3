"""What the Ranking step shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing_criteria import has_criteria
from peerdesk.workflow.ranking.grading import scale_of_grades
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.ranking import Ranker
from peerdesk.workflow.ranking.rubric import ranks_by_criteria
from peerdesk.workflow.ranking.scale import SettledScale
from peerdesk.workflow.ranking.score_column import score_columns

_MOST_LINES_OF_AN_ERROR = 4


@dataclass(frozen=True, eq=False)
class RankingView:
    project: Project
    scale: SettledScale | None = None
    """None if there is no grade at all."""
    ranking: Ranking | None = None
    error: str = ""
    score_column: str = ""
    score_columns: Sequence[str] = ()
    has_criteria: bool = False
    ranks_by_criteria: bool = False


def has_grades(project: Project) -> bool:
    return any(each.review.grade is not None for each in project.standings)


def ranking_view(project: Project, ranker: Ranker, monitor: Monitor) -> RankingView:
    if not has_grades(project):
        return RankingView(project)
    ranking, error = None, ""
    try:
        ranking = ranker.ranking_of(project, monitor)
    except InputError as refusal:
        lines = str(refusal).splitlines()
        more = ["… and more."] if len(lines) > _MOST_LINES_OF_AN_ERROR else []
        error = "\n".join([*lines[:_MOST_LINES_OF_AN_ERROR], *more])
    chosen, headers = score_columns(project)
    return RankingView(
        project,
        scale=scale_of_grades(project),
        ranking=ranking,
        error=error,
        score_column=chosen,
        score_columns=headers,
        has_criteria=has_criteria(project),
        ranks_by_criteria=ranks_by_criteria(project),
    )
