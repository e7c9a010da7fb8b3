"""What to tell each reviewer whose papers have changed."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from peerdesk.model.wording import listed
from peerdesk.model.workshop import IdPair, Workshop
from peerdesk.workflow.project import Project


def news_between(before: Project, after: Project) -> tuple[tuple[str, str], ...]:
    # A paper or reviewer that was removed is still known to the draw.
    workshops = [after.workshop, *([before.draw.outcome.workshop] if before.draw else [])]
    changes = {
        "Please review {}.": _only_in(after.seats, before.seats),
        "Please lead {}.": _only_in(after.leads.items(), before.leads.items()),
        "No need to review {}.": _only_in(before.seats, after.seats),
        "No need to lead {}.": _only_in(before.leads.items(), after.leads.items()),
    }
    sentences = defaultdict(list)
    for pattern, papers_by_reviewer in changes.items():
        for reviewer, papers in papers_by_reviewer.items():
            sentences[reviewer].append(pattern.format(listed((_paper(id_, workshops) for id_ in papers), 99)))
    return tuple((_reviewer(id_, workshops), " ".join(parts)) for id_, parts in sentences.items())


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
