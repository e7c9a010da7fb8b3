"""Who still owes what."""

from enum import Enum

import numpy as np

from peerdesk.model.reviews import Review
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.revising import is_finished


class SeatState(Enum):
    RECEIVED = "Received"
    ABSTAINED = "Abstained"
    MISSING = "Missing"


Tally = dict[SeatState, list[int]]
"""The other side of each seat, by what has become of it."""


def tallies(project: Project) -> tuple[list[Tally], list[Tally]]:
    """By paper, and by reviewer."""
    workshop = project.workshop
    by_paper: list[Tally] = [{state: [] for state in SeatState} for _ in workshop.papers]
    by_reviewer: list[Tally] = [{state: [] for state in SeatState} for _ in workshop.reviewers]
    seats = np.argwhere(Panels.of(project).chosen).tolist() if project.draw else []
    states = {(int(p), int(r)): SeatState.MISSING for p, r in seats}
    for review in project.reviews:
        if is_finished(review) and (pair := workshop.pair_of((review.paper, review.reviewer))):
            states[pair] = SeatState.ABSTAINED if review.abstained else SeatState.RECEIVED
    for (paper, reviewer), state in states.items():
        by_paper[paper][state].append(reviewer)
        by_reviewer[reviewer][state].append(paper)
    return by_paper, by_reviewer


def reviews_off_the_panels(project: Project) -> list[Review]:
    """They count, and the seats that they don't fill stay missing."""
    return [
        review
        for review in project.reviews
        if review.reviewer
        and review.grade is not None
        and (review.paper, review.reviewer) not in project.seats
    ]
