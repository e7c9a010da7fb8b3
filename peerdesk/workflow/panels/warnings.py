"""What the chair should know about the panels before sending them. None of it bars an export."""

from collections import defaultdict

import numpy as np

from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, Pair
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import LeadRule


def marks_by_paper(panels: Panels) -> dict[int, list[str]]:
    """A few words for each thing that is amiss with a panel, other than the rules that it misses."""
    marks = defaultdict(list)
    for paper, reviewer in seats_in_doubt(panels):
        marks[paper].append(f"possible conflict for {panels.project.workshop.names[reviewer]}")
    for paper in _without_a_bid(panels):
        marks[paper].append("none of its reviewers bid for it")
    for paper in _that_nobody_can_lead(panels):
        marks[paper].append("nobody can lead it")
    return dict(marks)


def panel_warnings(panels: Panels) -> list[str]:
    workshop, warnings = panels.project.workshop, []

    def papers(positions: list[int]) -> str:
        return workshop.papers_phrase(workshop.papers[paper].id for paper in positions)

    if seats := seats_in_doubt(panels):
        names = (workshop.pair_phrase(workshop.ids_of(pair)) for pair in seats)
        warnings.append(
            f"There is a possible conflict for {listed(names, most=2)}. The reviewer keeps the paper until "
            "you confirm the conflict."
        )
    loads, most = panels.chosen.sum(axis=0), panels.instance.most
    if overloaded := [
        f"{workshop.names[r]} ({loads[r]} papers, where the maximum is {most[r]})"
        for r in np.flatnonzero(panels.agreed_overload)
    ]:
        warnings.append(f"You have gone over the maximum load for {listed(overloaded, most=3)}.")
    if unwanted := _without_a_bid(panels):
        warnings.append(
            f'For {counted(len(unwanted), "paper")}, none of the assigned reviewers bid "yes" or '
            f'"maybe": {papers(unwanted)}.'
        )
    if unled := _that_nobody_can_lead(panels):
        warnings.append(f"Nobody is free to lead {papers(unled)}.")
    return warnings


def seats_in_doubt(panels: Panels) -> list[Pair]:
    possible = panels.project.workshop.possible
    return sorted(pair for pair in possible if panels.chosen[pair] or panels.leads.get(pair[0]) == pair[1])


def _without_a_bid(panels: Panels) -> list[int]:
    if (bids := panels.project.workshop.bids) is None:
        return []
    is_willing = (bids == Bid.YES) | (bids == Bid.MAYBE)
    is_unwanted = panels.chosen.any(axis=1) & ~(panels.chosen & is_willing).any(axis=1)
    return list(np.flatnonzero(is_unwanted).tolist()) if is_willing.any() else []


def _that_nobody_can_lead(panels: Panels) -> list[int]:
    if panels.project.lead_rule is LeadRule.NONE:
        return []
    papers = np.flatnonzero(panels.chosen.any(axis=1) & ~panels.may_become_lead.any(axis=1))
    return [paper for paper in papers.tolist() if paper not in panels.leads]
