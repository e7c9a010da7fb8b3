"""Who still owes what."""

from collections import defaultdict
from enum import Enum

import numpy as np

from peerdesk.model.reviews import Review
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.revising import is_finished


class SeatState(Enum):
    RECEIVED = "Received"
    ABSTAINED = "Abstained"
    IN_QUESTION = "Unclear"
    MISSING = "Missing"


Tally = dict[SeatState, list[int]]
"""The other side of each seat, by what has become of it."""


def tallies(project: Project) -> tuple[list[Tally], list[Tally]]:
    """By paper, and by reviewer."""
    workshop = project.workshop
    by_paper: list[Tally] = [defaultdict(list) for _ in workshop.papers]
    by_reviewer: list[Tally] = [defaultdict(list) for _ in workshop.reviewers]
    seats = np.argwhere(Panels.of(project).chosen).tolist() if project.draw else []
    states = {
        (int(p), int(r)): SeatState.MISSING
        for p, r in seats
        if not project.chairs.is_anothers(workshop.papers[p].id)
    }
    for file in project.inbox.waiting.values():
        states |= dict.fromkeys(filter(None, map(workshop.pair_of, file.in_question)), SeatState.IN_QUESTION)
    for standing in project.standings:
        # A review that is held has come in too, so its reviewer owes nothing.
        if standing.status.is_held and (pair := workshop.pair_of(standing.entry.ids)) in states and pair:
            states[pair] = SeatState.IN_QUESTION
    for review in project.reviews:
        if is_finished(review) and (pair := workshop.pair_of((review.paper, review.reviewer))):
            states[pair] = SeatState.ABSTAINED if review.abstained else SeatState.RECEIVED
    for (paper, reviewer), state in states.items():
        by_paper[paper][state].append(reviewer)
        by_reviewer[reviewer][state].append(paper)
    return by_paper, by_reviewer


def first_missing(project: Project, paper: str = "", reviewer: str = "") -> IdPair | None:
    """A seat that is still owed, of this paper or this reviewer if one is given."""
    owed = (
        project.workshop.ids_of((each, other))
        for each, tally in enumerate(tallies(project)[0])
        for other in tally[SeatState.MISSING]
    )
    return next((ids for ids in owed if paper in ("", ids[0]) and reviewer in ("", ids[1])), None)


def reviews_off_the_panels(project: Project) -> list[Review]:
    """They count, and the seats that they don't fill stay missing."""
    return [
        review
        for review in project.reviews
        if review.reviewer
        and review.grade is not None
        and (review.paper, review.reviewer) not in project.seats
    ]


def awaiting_an_extra_review(project: Project) -> set[str]:
    finished = {(review.paper, review.reviewer) for review in project.reviews if is_finished(review)}
    return {ids[0] for ids, origin in project.seats.items() if origin.is_extra and ids not in finished}
