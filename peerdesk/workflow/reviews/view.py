"""What the Reviews step shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from peerdesk.files.read.table import Table
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.data.cards import CardView, card_view
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.warnings import about_abstentions
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.collecting import tables_of
from peerdesk.workflow.reviews.concerns import Concern, concerns
from peerdesk.workflow.reviews.discussion import state_of_discussions
from peerdesk.workflow.reviews.missing_reviews import SeatState, Tally, reviews_off_the_panels, tallies
from peerdesk.workflow.reviews.remarks import OpenRemark, open_remarks
from peerdesk.workflow.reviews.review_status import held_notes


@dataclass(frozen=True, eq=False)
class WaitingView:
    tables: Sequence[Table]
    card: CardView | None
    """Of the table that its first question is about."""


@dataclass(frozen=True, eq=False)
class ReviewsView:
    project: Project
    summary: str
    by_paper: Sequence[Tally]
    by_reviewer: Sequence[Tally]
    held: str
    gaps: str
    """What a repair of the panels would mend."""
    off_the_panels: str
    waiting: Mapping[str, WaitingView]
    remarks: Sequence[OpenRemark]
    concerns: Sequence[Concern]
    discussions: Mapping[str, str]
    """By paper, how far its discussion has come."""


def reviews_view(project: Project) -> ReviewsView:
    workshop, (by_paper, by_reviewer) = project.workshop, tallies(project)
    strays = reviews_off_the_panels(project) if project.draw else []
    panels = Panels.of(project) if project.draw else None
    return ReviewsView(
        project,
        _summary(project, by_paper),
        by_paper,
        by_reviewer,
        " ".join(held_notes(project.standings, workshop)),
        (panels.damage or about_abstentions(panels)) if panels else "",
        listed((workshop.pair_phrase((each.paper, each.reviewer)) for each in strays), 2),
        waiting_views(project),
        open_remarks(project),
        concerns(project),
        state_of_discussions(project),
    )


def _summary(project: Project, by_paper: Sequence[Tally]) -> str:
    if not (project.draw or project.standings):
        return "No review has been asked for yet."
    totals = {state: sum(len(tally[state]) for tally in by_paper) for state in SeatState}
    received = sum(review.grade is not None for review in project.reviews)
    parts = [f"{counted(received, 'review')} received"]
    if project.draw:
        parts.append(f"{totals[SeatState.MISSING]:,} missing")
    if totals[SeatState.ABSTAINED]:
        parts.append(f"{totals[SeatState.ABSTAINED]:,} abstained")
    if held := sum(each.status.is_held for each in project.standings):
        parts.append(f"{held:,} on hold")
    return f"{', '.join(parts)}."


def waiting_views(project: Project) -> dict[str, WaitingView]:
    return {digest: _waiting(project, digest) for digest in project.inbox.waiting}


def _waiting(project: Project, digest: str) -> WaitingView:
    tables, place = tables_of(project, digest), project.inbox.waiting[digest].questions[0].place
    asked_about = (each for each in tables if place is None or place.is_on(each.sheet.place()))
    return WaitingView(tables, next(map(card_view, asked_about), None))
