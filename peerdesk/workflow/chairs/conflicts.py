"""The chairs' own conflicts, and the papers that these keep out of the usual draw."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from peerdesk.evidence.conflicts.search import search_for_conflicts
from peerdesk.evidence.conflicts.verdicts import with_conflicts_found
from peerdesk.model.chairs import Chair, Chairs
from peerdesk.model.evidence import Detection
from peerdesk.model.people import Match, compare_names, name_in
from peerdesk.model.workshop import Pair, Reviewer, Workshop


def with_chairs(workshop: Workshop, chairs: Chairs, detection: Detection) -> Workshop:
    if not (chairs.people or chairs.sealed):
        return workshop
    conflicts, as_reviewers = _conflicts_of(workshop, chairs, detection)
    new = {
        pair: why
        for pair, why in as_reviewers.items()
        if pair not in workshop.conflicts or pair in workshop.possible
    }
    leaving = {
        paper
        for paper, who in conflicts.items()
        if chairs.own in who and next_chair(chairs, paper, who) != chairs.own
    }
    elsewhere = {
        paper for paper in workshop.paper_positions if chairs.is_anothers(paper) or paper in chairs.sealed
    }
    return replace(
        workshop,
        conflicts={**workshop.conflicts, **new},
        possible=workshop.possible.difference(new),
        likely=workshop.likely.difference(new),
        chair_conflicts=conflicts,
        on_top=frozenset(conflicts if chairs.are_several else ()),
        elsewhere=frozenset(elsewhere | leaving),
    )


def next_chair(chairs: Chairs, paper: str, conflicted: Mapping[int, str]) -> int:
    """Who is in charge once the copies are saved. A conflict sends a paper away, unless it is kept."""
    if chairs.is_anothers(paper) or paper in chairs.sealed:
        return chairs.charge_of(paper).chair
    free = [number for number in (chairs.own, *chairs.others) if number not in conflicted]
    chosen = chairs.handing_to.get(paper)
    return chosen if chosen is not None and chosen in (chairs.own, *free) else next(iter(free), chairs.own)


def _conflicts_of(
    workshop: Workshop, chairs: Chairs, detection: Detection
) -> tuple[dict[str, dict[int, str]], dict[Pair, str]]:
    """By paper, where a possible one counts too. And the certain ones of the chairs who also review."""
    people = tuple(
        Reviewer(f"chair {number}", each.name, each.email, each.affiliation)
        for number, each in enumerate(chairs.people)
    )
    lists = Workshop(workshop.papers, people)
    found = with_conflicts_found(lists, search_for_conflicts(lists, detection.aliases), detection)
    reasons, certain = dict(found.conflicts), found.conflicts.keys() - found.possible
    members = [
        {position for position, each in enumerate(workshop.reviewers) if is_the_chair(each, chair)}
        for chair in chairs.people
    ]
    for number, positions in enumerate(members):
        for (paper, reviewer), why in workshop.conflicts.items():
            if reviewer in positions:
                reasons.setdefault((paper, number), why)
    for (id_, number), has_a_conflict in chairs.verdicts.items():
        key = workshop.paper_positions.get(id_, -1), number
        if has_a_conflict and id_ in workshop.paper_positions:
            reasons.setdefault(key, "entered by a chair")
            certain.add(key)
        else:
            reasons.pop(key, None)
    by_paper: dict[str, dict[int, str]] = defaultdict(dict)
    for (paper, number), why in reasons.items():
        by_paper[workshop.papers[paper].id][number] = why
    as_reviewers = {
        (paper, reviewer): "a conflict as a chair, which you can change under Chairs"
        for paper, number in sorted(certain.intersection(reasons))
        for reviewer in members[number]
    }
    return dict(by_paper), as_reviewers


def is_the_chair(person: Reviewer, chair: Chair) -> bool:
    has_the_address = bool(chair.email) and chair.email.casefold() == person.address.casefold()
    return has_the_address or compare_names(name_in(person.short_label), name_in(chair.name)) is Match.CERTAIN
