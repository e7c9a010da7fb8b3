"""What to tell each reviewer whose papers have changed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from peerdesk.model.wording import listed
from peerdesk.model.workshop import IdPair, Workshop
from peerdesk.workflow.project import Event, Project


def news_between(before: Project, after: Project) -> tuple[tuple[str, str], ...]:
    # A paper or reviewer that was removed is still known to the draw.
    workshops = [after.workshop, *([before.draw.outcome.workshop] if before.draw else [])]
    seats = before.seats_in_force, after.seats_in_force
    leads = before.leads_in_force.items(), after.leads_in_force.items()
    changes = {
        "Please review {}.": _only_in(seats[1], seats[0]),
        "Please lead {}.": _only_in(leads[1], leads[0]),
        "No need to review {}.": _only_in(seats[0], seats[1]),
        "No need to lead {}.": _only_in(leads[0], leads[1]),
    }
    sentences = defaultdict(list)
    for pattern, papers_by_reviewer in changes.items():
        for reviewer, papers in papers_by_reviewer.items():
            sentences[reviewer].append(pattern.format(listed((_paper(id_, workshops) for id_ in papers), 99)))
    return tuple((_reviewer(id_, workshops), " ".join(parts)) for id_, parts in sentences.items())


def with_news_of_withdrawals(before: Project, after: Project) -> Project:
    """The history says who must be told that a paper was withdrawn, or is back."""
    if not before.seats:
        return after
    was, now = before.workshop.withdrawn.keys(), after.workshop.withdrawn.keys()
    if was == now or not (
        news := news_between(before, replace(after, seats=before.seats, leads=before.leads))
    ):
        return after
    changes = {
        "Withdrawn": now - was,
        "Back in the round": (was - now) & after.workshop.paper_positions.keys(),
    }
    phrase = after.workshop.papers_phrase
    title = ". ".join(f"{what}: {phrase(sorted(ids), 8)}" for what, ids in changes.items() if ids)
    return replace(after, events=(*after.events, Event.now(title, news))) if title else after


def _only_in(pairs: Collection[IdPair], others: Collection[IdPair]) -> dict[str, list[str]]:
    papers = defaultdict(list)
    for paper, reviewer in pairs:
        if (paper, reviewer) not in others:
            papers[reviewer].append(paper)
    return papers


def _paper(id_: str, workshops: Sequence[Workshop]) -> str:
    """With its title, since a reviewer may never have seen the numbers."""
    return next((each for each in workshops if id_ in each.paper_positions), workshops[0]).paper_phrase(id_)


def _reviewer(id_: str, workshops: Sequence[Workshop]) -> str:
    return next((each for each in workshops if id_ in each.reviewer_positions), workshops[0]).reviewer_label(
        id_
    )
