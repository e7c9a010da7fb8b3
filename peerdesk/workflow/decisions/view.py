"""What the Decisions step shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import PlaceKey
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.data.answering import step_with_questions, why_incomplete
from peerdesk.workflow.decisions.agenda import Case, agenda_of, cases
from peerdesk.workflow.decisions.meeting import who_must_leave
from peerdesk.workflow.decisions.places import Count, running_counts
from peerdesk.workflow.decisions.submissions import accepted_by_the_same_authors, shown_columns
from peerdesk.workflow.decisions.waiting_list import Offer, next_offer, waiting_list
from peerdesk.workflow.project import Export, Project
from peerdesk.workflow.ranking.methods import AUTOMATIC, METHODS
from peerdesk.workflow.ranking.ranked import POOLED, Ranking
from peerdesk.workflow.ranking.ranking import Ranker
from peerdesk.workflow.ranking.view import has_grades
from peerdesk.workflow.reviews.review_status import held_notes
from peerdesk.workflow.stale_exports import why_out_of_date
from peerdesk.workflow.steps import Step


@dataclass(frozen=True, eq=False)
class DecisionsView:
    project: Project
    has_grades: bool
    ranking: Ranking | None = None
    cases: Sequence[Case] = ()
    agenda: Sequence[Case] = ()
    counts: Mapping[PlaceKey, Count] = field(default_factory=dict)
    columns: Sequence[str] = ()
    """Those of the submissions that the chair wants to see."""
    shared_authors: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    waiting: Sequence[str] = ()
    offer: Offer | None = None
    leaving: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By paper, who must leave the room."""
    warning: str = ""
    step_to_mend_it: Step | None = None

    @property
    def summary(self) -> str:
        undecided, to_discuss = (
            sum(not case.decision.label for case in each) for each in (self.cases, self.agenda)
        )
        if not undecided:
            return "Every paper has a decision."
        return f"Still to decide: {counted(undecided, 'paper')} ({to_discuss:,} on the agenda)."


def decisions_view(project: Project, ranker: Ranker, monitor: Monitor) -> DecisionsView:
    if not has_grades(project):
        return DecisionsView(project, has_grades=False)
    try:
        ranking = ranker.ranking_of(project, monitor)
    except InputError:
        return DecisionsView(project, has_grades=True)
    found = cases(project, ranking)
    warning, step = _warning(project, ranking, found)
    if project.ranking_settings.method not in (AUTOMATIC, POOLED):
        method = METHODS[ranking.method].phrase
        warning = f"The ranks and the agenda follow {method}, which you chose on the Ranking step. {warning}"
        step = step or Step.RANKING
    return DecisionsView(
        project,
        has_grades=True,
        ranking=ranking,
        cases=found,
        agenda=agenda_of(found),
        counts=running_counts(project, ranking.places),
        columns=shown_columns(project),
        shared_authors=accepted_by_the_same_authors(project),
        waiting=waiting_list(project, ranking),
        offer=next_offer(project, ranking),
        leaving=who_must_leave(project),
        warning=f"{why_out_of_date(project, Export.DECISIONS)} {warning}".strip(),
        step_to_mend_it=step,
    )


def _warning(project: Project, ranking: Ranking, found: Sequence[Case]) -> tuple[str, Step | None]:
    if incomplete := why_incomplete(project):
        return incomplete[0], step_with_questions(project)
    if outdated := [project.workshop.paper_phrase(case.paper) for case in found if case.is_outdated]:
        advice = "To keep a decision, select the paper and apply the same decision again."
        return f"Grades have changed since you decided on {listed(outdated, 2)}. {advice}", None
    if not project.ledger.grading.chosen.is_confirmed:
        return f"{ranking.scale} Confirm this on the Ranking step.", Step.RANKING
    if held := held_notes(project.standings, project.workshop):
        return " ".join(held), Step.REVIEWS
    return "", None
