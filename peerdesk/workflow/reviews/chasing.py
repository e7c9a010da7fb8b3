"""Who still owes what."""

from dataclasses import dataclass, field

import numpy as np

from peerdesk.model.reviews import Review
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import Project


@dataclass
class Tally:
    """The other side of each seat, by what has become of it."""

    received: list[int] = field(default_factory=list)
    abstained: list[int] = field(default_factory=list)
    missing: list[int] = field(default_factory=list)


def tallies(project: Project) -> tuple[list[Tally], list[Tally]]:
    """By paper, and by reviewer."""
    workshop = project.workshop
    by_paper, by_reviewer = [Tally() for _ in workshop.papers], [Tally() for _ in workshop.reviewers]
    seats = np.argwhere(Panels.of(project).chosen).tolist() if project.draw else []
    states: dict[tuple[int, ...], str] = dict.fromkeys(map(tuple, seats), "missing")
    for review in workshop.reviews:
        if (pair := workshop.pair_of((review.paper, review.reviewer))) and (
            review.abstained or review.grade is not None
        ):
            states[pair] = "abstained" if review.abstained else "received"
    for (paper, reviewer), state in states.items():
        getattr(by_paper[paper], state).append(reviewer)
        getattr(by_reviewer[reviewer], state).append(paper)
    return by_paper, by_reviewer


def reviews_off_the_panels(project: Project) -> list[Review]:
    """They count, and the seats that they don't fill stay missing."""
    return [
        review
        for review in project.workshop.reviews
        if review.reviewer
        and review.grade is not None
        and (review.paper, review.reviewer) not in project.seats
    ]
