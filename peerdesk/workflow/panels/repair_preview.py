"""A repair in the chair's words, before it is applied."""

from dataclasses import dataclass

from peerdesk.assign.planner import POOR_BELOW
from peerdesk.model.wording import counted, listed, percent
from peerdesk.model.workshop import Pair
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.repairing import Repair, named_reserve
from peerdesk.workflow.panels.seat_changes import SeatChange, with_abstentions_closed, with_seats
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
            remark = " (the reserve)" if named_reserve(before, paper) == reviewer else ""
            remark = " (the review is in)" if after.reviewed[paper, reviewer] else remark
            seats.append(
                NewSeat(
                    paper=workshop.papers[paper].label,
                    reviewer=workshop.names[reviewer],
                    role=role + remark if role == "reviewer" else role,
                    fit=float(after.instance.similarity[paper, reviewer]),
                    is_poor=_is_poor(after, (paper, reviewer)),
                    bid=workshop.bid_word(paper, reviewer),
                    load=int(loads[reviewer]),
                )
            )
    return seats


def _is_poor(panels: Panels, pair: Pair) -> bool:
    return bool(panels.instance.similarity[pair] < POOR_BELOW * panels.largest_fit)


def repair_summary(project: Project, repair: Repair) -> str:
    panels, workshop, change = Panels.of(with_abstentions_closed(project)), project.workshop, repair.change
    moved = [pair for ids in change.removed if ids not in panels.lost and (pair := workshop.pair_of(ids))]
    leads = f" and {counted(len(change.leads), 'new lead')}" if change.leads else ""
    sentences = [f"This gives {counted(len(change.added), 'new pair')}{leads}."]
    if poor := sum(_is_poor(panels, pair) for ids in change.added if (pair := workshop.pair_of(ids))):
        sentences.append(f"The fit is poor for {counted(poor, 'pair')}.")
    sentences.append(
        f"It changes {counted(len(moved), 'other pair')}." if moved else "All other pairs stay as they are."
    )
    if taken := [workshop.pair_phrase(workshop.ids_of(pair)) for pair in moved]:
        sentences.append(f"You would no longer have {listed(taken, most=6)}.")
    if reviewed := [workshop.pair_phrase(workshop.ids_of(pair)) for pair in moved if panels.reviewed[pair]]:
        sentences.append(f"A review is already in, and will still count, for {listed(reviewed)}.")
    if over := dict.fromkeys(workshop.reviewer_name(reviewer) for _, reviewer in change.over_load):
        sentences.append(f"It goes over the maximum load for {listed(over, most=12)}.")
    after = Panels.of(with_seats(panels.project, change))
    if (highest := after.chosen.sum(axis=0).max()) > panels.chosen.sum(axis=0).max():
        sentences.append(f"The highest load rises to {counted(int(highest), 'paper')}.")
    misses = after.misses
    if missing := dict.fromkeys(id_ for id_, _ in change.added if workshop.paper_positions[id_] in misses):
        sentences.append(f"A panel rule is not met for {workshop.papers_phrase(missing)}.")
    if change.added and repair.q > panels.draw.outcome.plan.q:
        sentences.append(f"Few people have room, so a chance in this draw could be {percent(repair.q)}.")
    return " ".join(filter(None, (*sentences, repair.remark)))
