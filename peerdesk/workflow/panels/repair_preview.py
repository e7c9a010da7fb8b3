"""A repair in the chair's words, before it is applied."""

from dataclasses import dataclass

from peerdesk.model.wording import counted, listed
from peerdesk.workflow.panels.better_repairs import is_poor
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.repairing import named_reserve
from peerdesk.workflow.panels.seat_changes import SeatChange, with_seats
from peerdesk.workflow.project import Project


@dataclass(frozen=True)
class NewSeat:
    paper: str
    reviewer: str
    role: str
    fit: float
    is_poor: bool
    bid: str
    load: int
    """The reviewer's, after the repair."""


def new_seats(project: Project, change: SeatChange) -> list[NewSeat]:
    workshop, before, after = project.workshop, Panels.of(project), Panels.of(with_seats(project, change))
    loads, seats = after.chosen.sum(axis=0), []
    for pairs, role in ((change.added, "reviewer"), (change.leads, "lead")):
        for paper, reviewer in filter(None, map(workshop.pair_of, pairs)):
            is_reserve = role == "reviewer" and named_reserve(before, paper) == reviewer
            seats.append(
                NewSeat(
                    paper=workshop.papers[paper].label,
                    reviewer=workshop.names[reviewer],
                    role="reviewer (the reserve)" if is_reserve else role,
                    fit=float(after.instance.similarity[paper, reviewer]),
                    is_poor=is_poor(after, (paper, reviewer)),
                    bid=workshop.bid_word(paper, reviewer),
                    load=int(loads[reviewer]),
                )
            )
    return seats


def repair_summary(project: Project, change: SeatChange) -> str:
    panels, workshop = Panels.of(project), project.workshop
    moved = [pair for ids in change.removed if ids not in panels.lost and (pair := workshop.pair_of(ids))]
    leads = f" and {counted(len(change.leads), 'new lead')}" if change.leads else ""
    sentences = [f"This gives {counted(len(change.added), 'new pair')}{leads}."]
    if poor := sum(is_poor(panels, pair) for ids in change.added if (pair := workshop.pair_of(ids))):
        sentences.append(f"The fit is poor for {counted(poor, 'pair')}.")
    sentences.append(
        f"It changes {counted(len(moved), 'other pair')}." if moved else "All other pairs stay as they are."
    )
    if reviewed := [workshop.pair_phrase(workshop.ids_of(pair)) for pair in moved if panels.reviewed[pair]]:
        sentences.append(f"A review is already in, and will still count, for {listed(reviewed)}.")
    return " ".join(sentences)
