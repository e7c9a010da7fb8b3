"""What the chair should know about the panels before sending them. None of it bars an export."""

from collections import Counter, defaultdict

import numpy as np

from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, Pair
from peerdesk.workflow.panels.on_top import known_to_a_conflicted_chair
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import LeadRule


def marks_by_paper(panels: Panels) -> dict[int, list[str]]:
    """A few words for each thing that is amiss with a panel, other than the rules that it misses."""
    marks = defaultdict(list)
    for paper, reviewer in seats_in_doubt(panels):
        marks[paper].append(f"possible conflict for {panels.project.workshop.names[reviewer]}")
    for paper, reviewer in abstained_seats(panels):
        marks[paper].append(f"{panels.project.workshop.names[reviewer]} abstained")
    for paper, reviewer in refused_seats(panels):
        marks[paper].append(f'{panels.project.workshop.names[reviewer]} bid "no"')
    for paper in _without_a_bid(panels):
        marks[paper].append("none of its reviewers bid for it")
    for paper in _that_nobody_can_lead(panels):
        marks[paper].append("nobody can lead it")
    for paper in np.flatnonzero(panels.is_elsewhere).tolist():
        chair = panels.project.chairs.who_has(panels.project.workshop.papers[paper].id)
        marks[paper] = [f"{chair or 'your co-chair'} is in charge"]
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
    if abstentions := about_abstentions(panels):
        warnings.append(abstentions)
    if refused := [workshop.pair_phrase(workshop.ids_of(pair)) for pair in refused_seats(panels)]:
        warnings.append(
            f'For {counted(len(refused), "assigned pair")}, the reviewer bid "no": {listed(refused, most=2)}.'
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


def about_own_papers(panels: Panels) -> str:
    """Those that were handed over and need a draw of their own. Empty if there are none."""
    project, workshop = panels.project, panels.project.workshop
    if seats := known_to_a_conflicted_chair(project):
        return (
            f"The reviewers of {workshop.papers_phrase(paper for paper, _ in seats)} were drawn before a "
            "chair's conflict was known, so that chair may know them."
        )
    is_empty = ~panels.chosen.any(axis=1) & (panels.instance.demand > 0)
    if papers := [
        id_ for p in np.flatnonzero(is_empty) if (id_ := workshop.papers[p].id) in project.chairs.charges
    ]:
        return f"You are in charge of {workshop.papers_phrase(papers)}. Please draw the reviewers."
    return ""


def seats_in_doubt(panels: Panels) -> list[Pair]:
    possible = panels.project.workshop.possible
    return sorted(pair for pair in possible if panels.chosen[pair] or panels.leads.get(pair[0]) == pair[1])


def abstained_seats(panels: Panels) -> list[Pair]:
    """On the papers that this leaves short of reviews."""
    project, workshop = panels.project, panels.project.workshop
    pairs = (workshop.pair_of((each.paper, each.reviewer)) for each in project.reviews if each.abstained)
    seats = sorted(
        {pair for pair in pairs if pair and panels.chosen[pair] and not panels.is_elsewhere[pair[0]]}
    )
    lost, usual = Counter(paper for paper, _ in seats), project.settings.loads.per_paper
    return [
        (paper, reviewer)
        for paper, reviewer in seats
        if panels.chosen[paper].sum() - lost[paper] < (workshop.papers[paper].reviews_needed or usual)
    ]


def about_abstentions(panels: Panels) -> str:
    workshop = panels.project.workshop
    names = [workshop.pair_phrase(workshop.ids_of(pair)) for pair in abstained_seats(panels)]
    sentence = f"There is an abstention by {listed(names, most=2)}. A repair finds another reviewer."
    return sentence if names else ""


def refused_seats(panels: Panels) -> list[Pair]:
    refused = (panels.chosen | panels.lead_mask) & panels.project.workshop.bid_mask(Bid.NO)
    return [(paper, reviewer) for paper, reviewer in np.argwhere(refused).tolist()]


def _without_a_bid(panels: Panels) -> list[int]:
    is_willing = panels.project.workshop.willing_mask
    is_unwanted = panels.chosen.any(axis=1) & ~(panels.chosen & is_willing).any(axis=1)
    return list(np.flatnonzero(is_unwanted).tolist()) if is_willing.any() else []


def _that_nobody_can_lead(panels: Panels) -> list[int]:
    if panels.project.lead_rule is LeadRule.NONE:
        return []
    papers = np.flatnonzero(panels.chosen.any(axis=1) & ~panels.may_become_lead.any(axis=1))
    return [paper for paper in papers.tolist() if paper not in panels.leads]
