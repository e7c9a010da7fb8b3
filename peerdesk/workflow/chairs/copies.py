"""A copy of the project for somebody. It is built from nothing, so it has only what is named here."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from peerdesk.files.identity.register import Register
from peerdesk.files.reading import Reading
from peerdesk.model.chairs import Chair, Chairs, Charge
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Grading, Ledger, LedgerEntry, Origin
from peerdesk.model.mail import Dispatch, Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.people import person_key
from peerdesk.model.round import Round
from peerdesk.model.wording import counted, natural_key, quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.chairs.conflicts import is_the_chair
from peerdesk.workflow.chairs.naming import leaving_for
from peerdesk.workflow.chairs.paper_rows import (
    bare,
    with_only_its_authors,
    with_rows_emptied,
    with_rows_of,
    without_people,
)
from peerdesk.workflow.chairs.paper_work import outcome_only, part_of, with_work, work_of
from peerdesk.workflow.chairs.receiving import time_of, times_of_files
from peerdesk.workflow.chairs.sealing import draw_without, edits_without, outsiders, sealed, with_merged
from peerdesk.workflow.data.answering import why_no_draw
from peerdesk.workflow.data.editing import with_nobody_withdrawn
from peerdesk.workflow.mail.audiences import prose_columns
from peerdesk.workflow.mail.requests import what_reviewers_know
from peerdesk.workflow.project import Project


@dataclass(frozen=True, eq=False)
class Handover:
    copy: Project
    own: Project
    """The sender's project, once the copy is saved."""
    words: str
    is_final: bool
    """Papers change hands or are erased, which no Undo may take back."""


def hand_over(project: Project, chair: int, now: int, monitor: Monitor) -> Handover:
    """`now` is in seconds. It keeps the copies in order even if the project is not saved in between."""
    if reason := why_no_draw(project):
        raise InputError(reason)
    chairs, leaving, workshop = project.chairs, leaving_for(project, chair), project.workshop
    turned = {paper: Charge(chair, chairs.charge_of(paper).turn + 1) for paper in leaving}
    chairs = replace(
        chairs,
        charges={**chairs.charges, **turned},
        handing_to={paper: each for paper, each in chairs.handing_to.items() if paper not in turned},
        serial=max(now, chairs.serial + 1),
    )
    received = with_rows_of(project.received, project.reading.workshop, leaving, with_committee=True)
    handed = replace(project, chairs=chairs, received=received)
    erased, name = papers_to_seal(handed), chairs.people[chair].name
    copy = copy_for(handed, chair)
    sentences = [f"{name} gets the committee, the settings, and the bids, reviewers, reviews and decisions."]
    if hidden := sorted(copy.chairs.sealed - set(erased) - chairs.sealed, key=natural_key):
        sentences.append(
            f"They have a conflict with {workshop.papers_phrase(hidden, 4)}. There they get only the "
            "title, the authors and the decision."
        )
    if cleared := [
        paper for (paper, who), has_one in chairs.verdicts.items() if who == chair and not has_one
    ]:
        sentences.append(
            f"A chair has said that they have no conflict with {workshop.papers_phrase(cleared, 8)}. So "
            "they see who reviews it, and the reviews."
        )
    if leaving:
        sentences.append(f"From then on, only they can change {workshop.papers_phrase(leaving, 8)}.")
    if erased:
        sentences.append(
            "Your own project then forgets the bids, reviewers and reviews of "
            f"{workshop.papers_phrase(erased, 8)}. "
            "Only the copy has them, so keep it until it has arrived, and do not open it."
        )
    if project.draw is None and not project.standings:
        sentences.append("You have not drawn yet, so they will need another copy after your draw.")
    return Handover(copy, sealed(handed, erased, monitor), "\n\n".join(sentences), bool(leaving or erased))


def papers_to_seal(project: Project) -> list[str]:
    chairs = project.chairs
    own = _conflicts_of(project, chairs.own) - chairs.sealed
    return sorted(filter(chairs.is_anothers, own))


def _conflicts_of(project: Project, chair: int) -> set[str]:
    """Also with the papers that are withdrawn, since their reviews are still there."""
    conflicts = with_nobody_withdrawn(project).workshop.chair_conflicts
    return {paper for paper, who in conflicts.items() if chair in who}


def copy_for_name(project: Project, name: str) -> Project:
    """For a chair or a reviewer. It hands nothing over, and a reviewer is in charge of nothing."""
    chairs, settings = project.chairs, project.round.settings
    people = list(chairs.people or [Chair(settings.chair, settings.chair_email)])
    key, reviewers = person_key(name), project.workshop.with_the_absent("reviewer")
    found = [each for each in reviewers if each.id == name] or [
        each for each in reviewers if key in map(person_key, filter(None, (each.id, each.name, each.address)))
    ]
    numbers = [
        n for n, each in enumerate(people) if key in map(person_key, filter(None, (each.name, each.email)))
    ]
    if len(found) > 1 and not numbers:
        raise InputError(
            f"{counted(len(found), 'reviewer')} are called {quoted(name)}. Give the id or the address."
        )
    if not (found or numbers):
        raise InputError(
            f"This project has no chair and no reviewer called {quoted(name)}. Give the full name, the "
            "address or the id."
        )
    numbers = numbers or [number for number, each in enumerate(people) if is_the_chair(found[0], each)]
    if not numbers:
        numbers = [len(people)]
        people.append(Chair(found[0].short_label, found[0].address, found[0].affiliation))
    return copy_for(replace(project, chairs=replace(chairs, people=tuple(people))), numbers[0])


def copy_for(project: Project, chair: int) -> Project:
    workshop, chairs, state = project.workshop, project.chairs, project.round
    theirs, times = _conflicts_of(project, chair), times_of_files(project.reading)
    hidden = chairs.sealed | theirs
    papers = {each.id for each in workshop.with_the_absent("paper")}
    work = outcome_only(part_of(work_of(project), papers.__contains__), hidden, ("title", "authors"))
    work["reviews"] = {ids: _as_copied(each, times) for ids, each in work["reviews"].items()}
    work["opened"] = {ids: [_as_copied(each, times) for each in own] for ids, own in work["opened"].items()}
    strangers = outsiders(project, work)
    lists = with_rows_emptied(
        without_people(project.reading.workshop, strangers), hidden - theirs, with_only_its_authors
    )
    lists = with_rows_emptied(lists, theirs, bare)
    blank = Project(
        reading=Reading(
            workshop=lists,
            registers={
                side: Register(numberings=each.numberings) for side, each in project.reading.registers.items()
            },
        ),
        received=lists,
        chairs=Chairs(
            people=chairs.people,
            own=chair,
            charges=chairs.charges,
            verdicts=chairs.verdicts,
            sealed=frozenset(hidden),
            sender=chairs.own,
            serial=chairs.serial,
            began_as_a_copy=True,
        ),
        edits=replace(project.edits, reviewers=edits_without(project.edits.reviewers, strangers)),
        detection=project.detection,
        settings=project.settings,
        ranking_settings=project.ranking_settings,
        lead_rule=project.lead_rule,
        ledger=Ledger(
            grading=project.ledger.grading
            if work["reviews"] or work["opened"]
            else Grading(project.ledger.grading.grades)
        ),
        round=Round(
            settings=replace(
                state.settings, chair=chairs.people[chair].name, chair_email=chairs.people[chair].email
            ),
            templates=state.templates,
            places=state.places,
            shown_columns=state.shown_columns,
            waiting_order=tuple(paper for paper in state.waiting_order if paper not in hidden),
        ),
        draws=tuple(replace(each, news=()) for each in project.draws),
        sent={each.id: each for each in _mail_for(project, chair, papers - hidden)},
        uid=project.uid,
    )
    copy = with_work(blank, work)
    # A column that one chair keeps from the authors is kept from them in the other's letters too.
    shown = (each.header for each in prose_columns(copy) if not each.is_confidential)
    withheld = {header: False for header in shown if state.audiences.get(header) is False}
    copy = replace(copy, round=replace(copy.round, audiences=withheld))
    if project.draw:
        unknown = project.draw.outcome.workshop.paper_positions.keys() - papers
        draw = draw_without(project.draw, with_merged(map(workshop.paper, hidden)) | unknown, bare)
        copy = replace(copy, draw=draw, outcome=draw.outcome)
    return _with_every_conflict(copy, workshop, hidden)


def _as_copied(entry: LedgerEntry, times: dict[str, float]) -> LedgerEntry:
    """The number of its row would tell how many other reviews stood above it."""
    review, *earlier = (replace(each, place=None) for each in (entry.review, *entry.earlier))
    if entry.origin is Origin.OPENED:
        entry = replace(entry, is_copied=True, file_time=time_of(entry, times))
    return replace(entry, review=review, earlier=tuple(earlier))


def _mail_for(project: Project, chair: int, papers: Collection[str]) -> list[Dispatch]:
    """The letters, and what reviewers know of that chair's papers. Other texts may name any paper."""
    theirs = {paper for paper in papers if project.chairs.charge_of(paper).chair == chair}
    found = what_reviewers_know(project, theirs)
    for each in project.sent.values():
        if each.kind is Kind.LETTER and each.about in papers:
            found.append(each)
        elif each.kind.is_a_second_look and (told := tuple(duty for duty in each.told if duty[1] in theirs)):
            found.append(replace(each, told=told, subject="", body="", remark=""))
    return found


def _with_every_conflict(copy: Project, workshop: Workshop, hidden: Collection[str]) -> Project:
    """One that was found through the addresses of a hidden paper would not be found again."""
    known = set(map(copy.workshop.ids_of, copy.workshop.conflicts.keys() - copy.workshop.possible))
    lost = {
        ids: reason
        for pair, reason in workshop.conflicts.items()
        if (ids := workshop.ids_of(pair)) not in known
        and ids[0] not in hidden
        and pair not in workshop.possible
    }
    return (
        replace(copy, edits=replace(copy.edits, conflicts={**copy.edits.conflicts, **lost})) if lost else copy
    )
