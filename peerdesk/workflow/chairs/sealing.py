"""Erases from a project all that its chair must not know about some papers."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

import numpy as np

from peerdesk.model.chairs import is_from_a_co_chair
from peerdesk.model.edits import ListEdits
from peerdesk.model.errors import InputError
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import Paper
from peerdesk.workflow.chairs.paper_rows import (
    emptied,
    with_only_its_authors,
    with_rows_emptied,
    without_people,
)
from peerdesk.workflow.chairs.paper_work import Work, outcome_only, with_work, work_of
from peerdesk.workflow.data.importing import read_again
from peerdesk.workflow.mail.sent_log import without_sealed
from peerdesk.workflow.project import Draw, Project
from peerdesk.workflow.reviews.inbox import Inbox
from peerdesk.workflow.storage.stored import restored_outcome, stored_outcome

_ABOUT_THE_AUTHORS = ("title", "authors", "author_emails", "affiliations", "collaborators", "track")


def sealed(project: Project, papers: Collection[str], monitor: Monitor) -> Project:
    """Another chair must be in charge of them."""
    if not papers:
        return project
    if project.inbox.waiting:
        raise InputError(
            "First answer the questions about the returned sheets, which may be about that paper."
        )
    ids, chairs = with_merged(map(project.workshop.paper, papers)), project.chairs
    verdicts = {**chairs.verdicts, **{(paper, chairs.own): True for paper in papers}}
    project = with_work(project, outcome_only(work_of(project), ids, _ABOUT_THE_AUTHORS))
    draw = project.draw and draw_without(project.draw, ids, with_only_its_authors)
    # These are sentences, in which a paper is always "paper" and its id.
    mentions = re.compile(rf"paper (?:{'|'.join(map(re.escape, ids))})(?!\w)", re.IGNORECASE).search
    sent = project.sent.values()
    is_told = any(paper in ids for each in sent if each.kind is not Kind.LETTER for _, paper in each.told)
    project = _without_outsiders(project)
    waiting = tuple(paper for paper in project.round.waiting_order if paper not in ids)
    project = replace(
        project,
        round=replace(project.round, waiting_order=waiting),
        chairs=replace(chairs, sealed=chairs.sealed.union(papers), verdicts=verdicts),
        received=with_rows_emptied(project.received, ids, with_only_its_authors),
        draw=draw,
        outcome=draw.outcome if draw else None,
        draws=tuple(replace(each, news=()) for each in project.draws),
        events=tuple(each for each in project.events if not mentions(f"{each.title} {each.details}")),
        merges=tuple(
            replace(
                each,
                moved={name: tuple(p for p in own if p[0] not in ids) for name, own in each.moved.items()},
            )
            for each in project.merges
        ),
        inbox=Inbox(),
        exports={
            kind: {p: each for p, each in own.items() if p not in ids}
            for kind, own in project.exports.items()
        },
        sent=without_sealed(sent, ids, has_no_texts=is_told),
    )
    return read_again(project, monitor)


def outsiders(project: Project, work: Work) -> set[str]:
    """Those who only helped with a paper, such as substitutes, and who have no part in this work."""
    listed = {each.id for each in project.reading.register_of("reviewer").entries if each.latest.row}
    at_work = {key[1] for own in work.values() for key in own}
    return {
        each.id
        for each in project.workshop.with_the_absent("reviewer")
        if each.id not in at_work
        and (
            each.stands_in_for or is_from_a_co_chair(each.id) or not (each.id in listed or each.takes_papers)
        )
    }


def edits_without(people: ListEdits, ids: Collection[str]) -> ListEdits:
    return ListEdits(
        added=tuple(id_ for id_ in people.added if id_ not in ids),
        removed=people.removed.difference(ids),
        fields={id_: typed for id_, typed in people.fields.items() if id_ not in ids},
        restored=people.restored.difference(ids),
    )


def _without_outsiders(project: Project) -> Project:
    """A substitute without a paper would show whose seat they took."""
    ids, reading = outsiders(project, work_of(project)), project.reading
    people = map(project.workshop.reviewer, ids)
    names = {("reviewer", text.casefold()) for each in people for text in (each.id, each.name, each.address)}
    register = reading.register_of("reviewer")
    register = replace(register, entries=tuple(each for each in register.entries if each.id not in ids))
    return replace(
        project,
        reading=replace(reading, registers={**reading.registers, "reviewer": register}),
        choices=project.choices.without_names(names),
        edits=replace(project.edits, reviewers=edits_without(project.edits.reviewers, ids)),
        received=without_people(project.received, ids),
    )


def with_merged(papers: Iterable[Paper]) -> set[str]:
    return {id_ for each in papers for id_ in (each.id, *each.identity.merged_ids)}


def draw_without(draw: Draw, papers: Collection[str], stub: Callable[[Paper], Paper]) -> Draw:
    """As if these papers had needed no reviewer."""
    stored = stored_outcome(draw.outcome)
    workshop, masses = with_rows_emptied(stored.workshop, papers, stub), stored.masses
    rows = [position for position, each in enumerate(workshop.papers) if each.id in papers]
    stays = ~np.isin(masses.papers, rows)
    stored = replace(
        stored,
        workshop=replace(
            workshop, elsewhere=workshop.elsewhere.union(workshop.papers[row].id for row in rows)
        ),
        best_quality=stored.best_quality - float((stored.similarity * stored.marginals)[rows].sum()),
        similarity=emptied(stored.similarity, rows),
        marginals=emptied(stored.marginals, rows),
        masses=replace(
            masses, papers=masses.papers[stays], reviewers=masses.reviewers[stays], mass=masses.mass[stays]
        ),
        notes=() if rows else stored.notes,
        bid_shares=stored.bid_shares if stays.all() else None,
    )
    return Draw(restored_outcome(stored), draw.seed, emptied(draw.chosen, rows))
