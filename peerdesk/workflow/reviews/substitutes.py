"""Somebody who is not on the committee sends a review in place of a member."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from peerdesk.files.choices import Naming
from peerdesk.files.notices import Item, Option, name_answer
from peerdesk.model.ledger import Status
from peerdesk.model.workshop import IdPair, Reviewer
from peerdesk.workflow.data.editing import free_id, set_pinned
from peerdesk.workflow.project import Event, Project, SeatOrigin


def substitute_options(project: Project, item: Item) -> list[Option]:
    """One for each member who still owes a review of a paper that this stranger has reviewed."""
    owed = defaultdict(list)
    for paper, reviewer in _open_seats(project, item.papers):
        owed[reviewer].append(paper)
    return [
        Option(
            f"A substitute for {project.workshop.reviewer_name(reviewer)}",
            name_answer("reviewer", item.text, Naming.SUBSTITUTE, reviewer),
        )
        for reviewer in sorted(owed, key=lambda each: -len(owed[each]))
    ]


def _open_seats(project: Project, papers: Collection[str]) -> list[IdPair]:
    if not papers:
        return []
    graded = {(each.paper, each.reviewer) for each in project.reviews if each.grade is not None}
    return [ids for ids in project.seats if ids[0] in papers and ids not in graded]


def with_newcomers(project: Project, people: Iterable[Reviewer]) -> Project:
    """They join the reviewers, and get no papers of their own."""
    for person in people:
        edits, id_ = project.edits.reviewers, free_id(project, "reviewers")
        name = person.name or ("" if person.address else person.id)
        fields = {"name": name, "email": person.address, "max_load": 0, "stands_in_for": person.stands_in_for}
        edits = replace(edits, added=(*edits.added, id_), fields={**edits.fields, id_: fields})
        project = replace(project, edits=replace(project.edits, reviewers=edits))
    return project


def with_substitutes_seated(project: Project) -> Project:
    """A substitute's review fills the seat of the member for whom they stand in, if that is still open."""
    members = {each.id: each.stands_in_for for each in project.workshop.reviewers if each.stands_in_for}
    for each in project.standings if members else ():
        paper, substitute = ids = each.entry.ids
        seat = paper, members.get(substitute, "")
        is_sound = each.status in (Status.COUNTS, Status.UNASSIGNED) and each.review.grade is not None
        if is_sound and ids not in project.seats and seat in _open_seats(project, [paper]):
            project = _seated(project, ids, seat)
    return project


def _seated(project: Project, ids: IdPair, seat: IdPair) -> Project:
    workshop = project.workshop
    seats = {other: origin for other, origin in project.seats.items() if other != seat}
    entries = (
        replace(each, was_assigned=True) if each.ids == ids else each for each in project.ledger.entries
    )
    if workshop.pair_of(seat) in workshop.kept:
        project = set_pinned(project, seat, False)
    title = f"{workshop.reviewer_name(ids[1])} stood in for {workshop.pair_phrase(seat)}"
    return replace(
        project,
        seats={**seats, ids: SeatOrigin.BY_HAND},
        ledger=replace(project.ledger, entries=tuple(entries)),
        events=(*project.events, Event.now(title)),
    )


def no_longer_standing_in(project: Project, id_: str) -> Project:
    """The member gets their seats back. The files must then be read again."""
    member, edits = project.workshop.reviewer(id_).stands_in_for, project.edits.reviewers
    seats = {(paper, member if who == id_ else who): origin for (paper, who), origin in project.seats.items()}
    if id_ not in edits.added:
        choices = project.choices.plus_all(name_answer("reviewer", id_, Naming.NEW))
        return replace(project, seats=seats, choices=choices)
    edits = replace(edits, fields={**edits.fields, id_: {**edits.fields[id_], "stands_in_for": ""}})
    return replace(project, seats=seats, edits=replace(project.edits, reviewers=edits))
