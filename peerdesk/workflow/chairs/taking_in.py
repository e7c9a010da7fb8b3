"""Takes in a co-chair's copy. It replaces the papers that they are in charge of, and touches no other."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from peerdesk.files.identity.register import Known, Register, Sighting
from peerdesk.files.sheet import Sheet, pack
from peerdesk.model.chairs import FIRST, Chairs
from peerdesk.model.edits import ListEdits
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Ledger
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import SIDES, Paper, Reviewer, id_in_the_files, ids_among
from peerdesk.workflow.chairs.copies import papers_to_seal
from peerdesk.workflow.chairs.paper_rows import with_details_of, with_only_its_authors, with_rows_of
from peerdesk.workflow.chairs.paper_work import Work, outcome_only, with_work_from, work_of
from peerdesk.workflow.chairs.receiving import LISTS, with_received
from peerdesk.workflow.chairs.sealing import draw_without, sealed
from peerdesk.workflow.data.importing import read_again, with_sheets
from peerdesk.workflow.decisions.deciding import decision_on
from peerdesk.workflow.mail.sent_log import with_dispatches
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.scale import stated_scale

_WORDS = {
    "reviews": ("reviews", "opened", "amendments", "admitted", "excluded"),
    "reviewers": ("seats", "leads"),
    "bids or conflicts": ("bids", "conflicts", "limits", "pins", "verdicts"),
    "note or letter": ("decisions", "rewordings"),
}


@dataclass(frozen=True, eq=False)
class Intake:
    project: Project
    sender: str
    changes: Sequence[tuple[str, str]]
    """What changes, and how."""
    is_final: bool
    """A paper is erased, which no Undo may take back."""


def adopted(copy: Project, monitor: Monitor) -> Project:
    """The first copy becomes its recipient's project."""
    chairs = copy.chairs
    taken = {} if chairs.sender is None else {chairs.sender: chairs.serial}
    chairs = replace(chairs, sender=None, serial=0, taken=taken, secret=secrets.token_hex(16))
    return _with_lists(replace(copy, chairs=chairs), copy, monitor)


def intake_of(project: Project, copy: Project, monitor: Monitor) -> Intake:
    sender = _sender_of(project, copy)
    own, name = project.chairs, copy.chairs.people[sender].name
    is_old = copy.chairs.serial < own.taken.get(sender, 0)
    papers, missed = _papers_to_take(project, copy, sender, is_old)
    if is_old and not papers:
        raise InputError(f"You have already taken in a newer copy from {name}, so nothing was changed.")
    clash = _clash_of_scales(project, copy, papers)
    if clash and any(
        copy.chairs.charge_of(each.ids[0]).chair == own.own
        for each in copy.ledger.graded()
        if each.ids[0] in papers
    ):
        raise InputError(
            f"{clash} All the reviews of your papers must share one scale, so nothing was changed."
        )
    if clash:
        copy = replace(copy, ledger=Ledger(grading=project.ledger.grading))
    taken = _with_papers(project, copy, papers, with_settings=sender == FIRST and not is_old, monitor=monitor)
    taken = replace(taken, chairs=replace(taken.chairs, awaited=own.awaited.difference(papers).union(missed)))
    erased = papers_to_seal(taken)
    after = sealed(taken, erased, monitor)
    changes = [*_changes_of_settings(project, after), *_changes_of_papers(project, after)]
    if clash:
        changes.insert(0, ("The reviews", f"{clash} So your project does not get their reviews."))
    label = after.workshop.paper_label
    changes += [
        (label(each), "You have a conflict with it, so your project forgets its reviews.") for each in erased
    ]
    changes += [
        (copy.workshop.paper_label(each), "An earlier copy handed it to you. Please take in that one too.")
        for each in missed
    ]
    return Intake(after, name, changes, bool(erased))


def _clash_of_scales(project: Project, copy: Project, papers: Collection[str]) -> str:
    """Mixed, a 5 of 5 would count as a 5 of 10."""
    own, theirs = (stated_scale(each.ledger.grading) for each in (project, copy))
    stay = any(each.ids[0] not in papers for each in project.ledger.graded())
    come = any(each.ids[0] in papers for each in copy.ledger.graded())
    return (
        "The grades in this copy are on another scale than yours."
        if stay and come and own.contradicts(theirs)
        else ""
    )


def _sender_of(project: Project, copy: Project) -> int:
    own, other = project.chairs, copy.chairs
    if copy.uid != project.uid:
        raise InputError("This file is from another workshop, so nothing was changed.")
    if other.sender is None:
        raise InputError(
            'This is a chair\'s own project, and not a copy. Ask them to use "Save a copy for a co-chair".'
        )
    if other.own != own.own or other.sender == own.own or other.sender >= len(own.people):
        raise InputError(
            f"{other.people[other.sender].name} saved this copy for {other.people[other.own].name}, so "
            "you cannot take it in."
        )
    return other.sender


def _papers_to_take(project: Project, copy: Project, sender: int, is_old: bool) -> tuple[set[str], list[str]]:
    """Those to replace, and those whose bids and reviews are only in an earlier copy."""
    own, other = project.chairs, copy.chairs
    known, offered = ({each.id for each in one.workshop.with_the_absent("paper")} for one in (project, copy))
    papers, missed = set(), []
    for paper in known | offered:
        mine, theirs = own.charge_of(paper), other.charge_of(paper)
        is_bare = paper in other.sealed
        if theirs.turn > mine.turn and theirs.chair == own.own and is_bare:
            missed.append(paper)
        elif (
            theirs.turn > mine.turn
            or (theirs == mine and mine.chair == sender and not is_old)
            or (theirs == mine and mine.chair == own.own and paper in own.sealed and not is_bare)
        ):
            papers.add(paper)
    return papers, sorted(missed)


def _with_papers(
    project: Project, copy: Project, papers: set[str], *, with_settings: bool, monitor: Monitor
) -> Project:
    chairs = _chairs_after(project.chairs, copy.chairs, papers)
    # The sender may not know of this chair's conflict, and the other way round.
    work = outcome_only(work_of(copy), chairs.sealed, ("title", "authors"))
    whole = {paper for paper in papers if paper not in chairs.sealed or paper in copy.chairs.sealed}
    whole -= project.chairs.sealed & chairs.sealed & project.received.paper_positions.keys()
    is_from_the_first = with_settings or chairs.own == FIRST
    received = with_rows_of(project.received, copy.reading.workshop, whole, with_committee=is_from_the_first)
    if with_settings:
        received = with_details_of(received, copy.reading.workshop.papers)
    taken = replace(project, chairs=chairs, received=received)
    taken = _with_settings(taken, copy) if with_settings else _with_their_helpers(taken, copy, work, papers)
    taken = with_work_from(
        replace(taken, reading=with_received(taken, taken.reading)), work, papers.__contains__
    )
    # The first reviews to come in fix the scale.
    if not project.ledger.graded() and taken.ledger.graded():
        taken = replace(taken, ledger=replace(taken.ledger, grading=copy.ledger.grading))
    arrived = {paper for paper in papers if not chairs.is_anothers(paper)}
    mail = (
        each
        for each in copy.sent.values()
        if (
            each.about in papers - chairs.sealed
            if each.kind is Kind.LETTER
            else any(duty[1] in arrived for duty in each.told)
        )
    )
    taken = with_dispatches(taken, mail)
    audiences = {**copy.round.audiences, **taken.round.audiences}
    taken = replace(taken, round=replace(taken.round, audiences=audiences))
    return _with_lists(taken, copy, monitor) if chairs.began_as_a_copy else read_again(taken, monitor)


def _chairs_after(own: Chairs, other: Chairs, papers: Collection[str]) -> Chairs:
    assert other.sender is not None
    charges = {**own.charges, **{paper: each for paper, each in other.charges.items() if paper in papers}}
    # Each chair knows their own conflicts best, and a paper's chair knows the others'.
    verdicts = {key: each for key, each in own.verdicts.items() if key[0] not in papers or key[1] == own.own}
    for (paper, chair), has_a_conflict in other.verdicts.items():
        if chair == other.sender or (
            paper in papers and (chair != own.own or has_a_conflict or (paper, chair) not in verdicts)
        ):
            verdicts[paper, chair] = has_a_conflict
    opened = {
        paper
        for paper in own.sealed.intersection(papers) - other.sealed
        if not verdicts.get((paper, own.own)) or other.charge_of(paper).chair == own.own
    }
    return replace(
        own,
        people=other.people if other.sender == FIRST else own.people,
        charges=charges,
        verdicts=verdicts,
        sealed=own.sealed - opened,
        taken={**own.taken, other.sender: max(other.serial, own.taken.get(other.sender, 0))},
    )


def _with_settings(project: Project, copy: Project) -> Project:
    own, theirs, state = project.edits.reviewers, copy.edits.reviewers, copy.round
    helpers = [id_ for id_ in own.added if id_.startswith(project.chairs.new_ids) and id_ not in theirs.added]
    people = replace(
        theirs,
        added=(*theirs.added, *helpers),
        fields={**{id_: own.fields[id_] for id_ in helpers if id_ in own.fields}, **theirs.fields},
    )
    signed = project.round.settings
    # The sender may not yet know of this chair's conflicts.
    draw = copy.draw and draw_without(
        copy.draw, project.chairs.sealed - copy.chairs.sealed, with_only_its_authors
    )
    general = {cause: said for cause, said in copy.detection.verdicts.items() if cause.kind != "pair"}
    return replace(
        project,
        edits=replace(project.edits, reviewers=people),
        detection=replace(
            copy.detection,
            verdicts={**project.detection.verdicts, **general},
            dismissed=project.detection.dismissed,
            seen=project.detection.seen | copy.detection.seen,
        ),
        settings=copy.settings,
        ranking_settings=copy.ranking_settings,
        lead_rule=copy.lead_rule,
        draw=draw,
        outcome=draw.outcome if draw else None,
        draws=copy.draws,
        ledger=replace(project.ledger, grading=copy.ledger.grading)
        if copy.ledger.graded() or not project.ledger.graded()
        else project.ledger,
        round=replace(
            project.round,
            settings=replace(state.settings, chair=signed.chair, chair_email=signed.chair_email),
            templates=state.templates,
            places=state.places,
            waiting_order=tuple(each for each in state.waiting_order if each not in project.chairs.sealed),
        ),
    )


def _with_their_helpers(project: Project, copy: Project, work: Work, papers: Collection[str]) -> Project:
    """A substitute whom the co-chair has accepted joins the reviewers, and gets no other paper."""
    at_work = {key[1] for own in work.values() for key in own if key[0] in papers}
    people, known = project.edits.reviewers, ids_among(project.workshop.with_the_absent("reviewer"))
    new = {
        each.id: {
            "name": each.name,
            "email": each.address,
            "max_load": 0,
            "stands_in_for": each.stands_in_for,
        }
        for each in copy.workshop.reviewers
        if each.id in at_work and each.id not in known
    }
    people = ListEdits((*people.added, *new), people.removed, {**people.fields, **new}, people.restored)
    return replace(project, edits=replace(project.edits, reviewers=people))


def _with_lists(project: Project, copy: Project, monitor: Monitor) -> Project:
    """As two tables, so that the chair's own files are checked against them like anybody's."""
    sheets, registers = [], {}
    for side, kind in zip(SIDES, (Paper, Reviewer), strict=True):
        name, listed_ones = LISTS[side], cast(Any, project.received.entries(side))
        entries = project.edits.of(side).applied_to(listed_ones, cast(Any, kind))
        present = [each for each in entries if not each.identity.is_gone]
        rows = [_row_of(each) for each in present]
        header = ["paper", "title"] if side == "paper" else ["reviewer", "name", "email"]
        sheets.append(Sheet(name, "", tuple(map(pack, [header, *rows])), path=name, is_pasted=True))
        known = {
            each.id: Known(each.id, (Sighting(kind(*row), file=name, row=name),))
            for each, row in zip(present, rows, strict=True)
        }
        for each in project.reading.register_of(side).entries:
            if each.latest.file != name:
                known.setdefault(each.id, each)
        registers[side] = Register(tuple(known.values()), copy.reading.register_of(side).numberings)
    sheets += [each for each in project.reading.sheets if each.path not in LISTS.values()]
    return with_sheets(
        replace(project, reading=replace(project.reading, registers=registers)), sheets, monitor
    )


def _row_of(entry: Paper | Reviewer) -> list[str]:
    if isinstance(entry, Paper):
        return [id_in_the_files(entry), entry.title]
    return [id_in_the_files(entry), entry.name, entry.email]


def _changes_of_settings(before: Project, after: Project) -> Iterator[tuple[str, str]]:
    old, new = ({each.id: each for each in one.workshop.reviewers} for one in (before, after))
    if changed := [id_ for id_ in {**old, **new} if old.get(id_) != new.get(id_)]:
        yield "The committee", f"There is a change for {listed(map(after.workshop.reviewer_name, changed))}."
    if _settings_of(before) != _settings_of(after):
        yield "The settings", "They have changed."
    if after.draw and before.draws != after.draws:
        yield "The draw", "The first chair has drawn the panels."


def _settings_of(project: Project) -> object:
    state = project.round
    scale = stated_scale(project.ledger.grading)
    return project.settings, project.ranking_settings, state.settings, state.templates, state.places, scale


def _changes_of_papers(before: Project, after: Project) -> Iterator[tuple[str, str]]:
    old, new = (_by_paper(work_of(each)) for each in (before, after))
    earlier = {each.id: each for each in before.workshop.with_the_absent("paper")}
    for paper in after.workshop.with_the_absent("paper"):
        id_, sentences = paper.id, []
        if before.chairs.charge_of(id_) != after.chairs.charge_of(id_):
            sentences.append(f"{after.chairs.who_has(id_) or 'You'} will be in charge of it.")
        elif id_ in before.chairs.sealed - after.chairs.sealed:
            sentences.append("You now get all of it.")
        had, have = (set(each.workshop.chair_conflicts.get(id_, ())) for each in (before, after))
        for chair in (
            sorted(had ^ have)
            if id_ in before.workshop.paper_positions and id_ not in after.workshop.withdrawn
            else ()
        ):
            name = after.chairs.people[chair].name
            cleared = f"⚑ {name} no longer has a conflict with it, and can get its reviews."
            sentences.append(f"{name} has a conflict with it." if chair in have else cleared)
        if id_ not in earlier:
            sentences.append("It is new.")
        elif (id_ in before.workshop.withdrawn) != (id_ in after.workshop.withdrawn):
            sentences.append("It is withdrawn." if id_ in after.workshop.withdrawn else "It is back.")
        was, now = decision_on(before, id_).label, decision_on(after, id_).label
        if was != now:
            sentences.append(f"The decision changes from {was or 'none'} to {now or 'none'}.")
        parts = [
            words
            for words, names in _WORDS.items()
            if any(
                old.get((id_, name)) != new.get((id_, name))
                for name in names
                if name != "decisions" or was == now
            )
        ]
        if id_ in earlier and (parts := parts + (["details"] if earlier[id_] != paper else [])):
            sentences.append(f"There is a change in its {listed(parts)}.")
        if sentences:
            yield paper.label, " ".join(sentences)
    if gone := earlier.keys() - {each.id for each in after.workshop.with_the_absent("paper")}:
        yield (
            counted(len(gone), "paper"),
            f"No longer listed: {before.workshop.papers_phrase(sorted(gone), 8)}.",
        )


def _by_paper(work: Work) -> Mapping[tuple[str, str], object]:
    found: dict[tuple[str, str], dict[object, object]] = {}
    for name, own in work.items():
        for key, value in own.items():
            found.setdefault((key[0], name), {})[key] = value
    return found
