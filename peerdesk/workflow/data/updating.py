"""Carries a project over to a new reading of its files, so that nothing of the chair's moves or is lost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from peerdesk.files.choices import Choices
from peerdesk.files.identity.numberings import unclear_numbers
from peerdesk.files.identity.register import Known, Presence, Register, Sighting
from peerdesk.files.reading import Reading
from peerdesk.files.sheet import Sheet
from peerdesk.files.values import id_key
from peerdesk.model.ledger import LedgerEntry, Origin
from peerdesk.model.workshop import SIDES, IdPair, Paper, Reviewer, Workshop, ids_among, name_of
from peerdesk.workflow.chairs.paper_work import with_work_from, work_of
from peerdesk.workflow.chairs.receiving import notes_on_what_is_not_used, with_copied, with_received
from peerdesk.workflow.data.merging import with_work_moved
from peerdesk.workflow.data.work_by_id import ids_worked_on
from peerdesk.workflow.panels.who_to_tell import with_news_of_withdrawals
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.score_column import require_same_column_once_collected
from peerdesk.workflow.reviews.excluding import without_idle_admissions
from peerdesk.workflow.reviews.opened_reviews import with_opened
from peerdesk.workflow.reviews.substitutes import with_substitutes_seated


def registers_for(project: Project, sheets: Sequence[Sheet]) -> dict[str, Register]:
    """By side, the entries with which these sheets are to be matched."""
    worked_on, registers = ids_worked_on(project), {}
    for place, side in enumerate(SIDES):
        register = project.reading.register_of(side)
        loose = _not_settled(register.entries, project.reading, sheets, worked_on[side])
        entries = [replace(each, is_provisional=False) for each in register.entries if each.id not in loose]
        entries += _added_by_hand(project, side, {each.id for each in entries})
        reviewed = frozenset(each.ids[place] for each in project.ledger.entries)
        registers[side] = Register(tuple(entries), register.numberings, worked_on[side], reviewed)
    return registers


def _not_settled(
    entries: Sequence[Known], reading: Reading, sheets: Sequence[Sheet], worked_on: frozenset[str]
) -> set[str]:
    """The ids that may come from a wrong guess about a table. They are given out anew, if none is in use."""
    in_doubt = {each.place.file for each in reading.questions if each.place}
    earlier = {(each.label, each.changed_at): each.encoding for each in reading.sheets}
    if all((each.label, each.changed_at) in earlier for each in sheets):
        in_doubt |= {table.sheet.file for table in reading.unconfirmed}
    recoded = {
        each.file
        for each in sheets
        if earlier.get((each.label, each.changed_at), each.encoding) != each.encoding
    }
    guessed = {each.id for each in entries if each.is_provisional and each.latest.file in in_doubt}
    garbled = {each.id for each in entries if each.latest.file in recoded and not each.id.isascii()}
    # An id that only other tables have named, with no title or name beside it, says nothing about who it is.
    unlisted = [each for each in entries if not each.latest.row]
    is_settled = worked_on or any(name_of(each.latest.entry) for each in unlisted)
    met = set() if is_settled else {each.id for each in unlisted}
    return (guessed if guessed.isdisjoint(worked_on) else set()) | (garbled - worked_on) | met


def _added_by_hand(project: Project, side: str, known: set[str]) -> Iterator[Known]:
    edits = project.edits.of(side)
    for id_ in edits.added:
        if id_ not in known:
            entry = Paper(id_) if side == "paper" else Reviewer(id_)
            yield Known(id_, (Sighting(replace(entry, **edits.fields.get(id_, {}))),), Presence.BY_HAND)


def with_reading(
    project: Project, reading: Reading, choices: Choices, opened: Sequence[LedgerEntry]
) -> Project:
    if project.chairs.are_several or project.chairs.sealed:
        reading = replace(
            reading, notices=(*notes_on_what_is_not_used(project, reading, opened), *reading.notices)
        )
        reading, opened = with_received(project, reading), with_copied(project, reading, opened)
    read, opened = with_work_moved(
        project.workshop, replace(project, reading=reading, choices=choices), opened
    )
    if any(table.kind == "reviews" for table in reading.tables):
        opened += _reviews_of_withdrawn_papers(project, reading.workshop, opened)
    read = replace(read, ledger=with_opened(read.ledger, list(_held_if_in_doubt(read, opened))))
    require_same_column_once_collected(project, read)
    read = without_idle_admissions(_with_conflicts_kept(project, read))
    read = with_substitutes_seated(with_news_of_withdrawals(project, read))
    if project.chairs.are_several:
        return with_work_from(read, work_of(project), project.chairs.is_anothers)
    return read


def _reviews_of_withdrawn_papers(
    before: Project, workshop: Workshop, opened: Sequence[LedgerEntry]
) -> list[LedgerEntry]:
    """They may have left the files along with their paper."""
    gone = {each.id for each in workshop.papers if each.identity.is_gone}
    gone -= {each.review.paper for each in opened}
    return [each for each in before.ledger.of_origin(Origin.OPENED) if each.review.paper in gone]


def _held_if_in_doubt(project: Project, opened: Sequence[LedgerEntry]) -> Iterator[LedgerEntry]:
    """If a paper's number has changed hands, a new review from outside its panel may mean another paper."""
    numberings = project.reading.register_of("paper").numberings
    unclear = unclear_numbers(numberings) if project.draw else {}
    earlier = {each.ids: each.was_assigned for each in project.ledger.of_origin(Origin.OPENED)}
    for each in opened:
        is_seated = each.ids in project.seats or not each.review.reviewer
        was_assigned = is_seated or earlier.get(each.ids, id_key(each.review.paper) not in unclear)
        yield each if was_assigned == each.was_assigned else replace(each, was_assigned=was_assigned)


def _with_conflicts_kept(before: Project, after: Project) -> Project:
    """A conflict does not end because a row is deleted or merged, or a name or an address changes."""
    old, new = before.reading.workshop, after.reading.workshop
    papers, people = (_changed(old, new, side) for side in SIDES)
    paper_ids, reviewer_ids = (ids_among(new.entries(side)) for side in SIDES)
    read = after
    for ids, reason in _conflicts_that_hold_a_review(before).items() if papers or people else ():
        if (ids[0] in papers or ids[1] in people) and ids[0] in paper_ids and ids[1] in reviewer_ids:
            now = paper_ids[ids[0]], reviewer_ids[ids[1]]
            if not _still_holds(now, read, was_declared=old.pair_of(ids) in old.conflicts):
                after = _with_conflict(after, ids, now, f"kept from an earlier download: {reason}")
    return after


def _conflicts_that_hold_a_review(project: Project) -> dict[IdPair, str]:
    """With those that the files declare for somebody who is withdrawn."""
    read, workshop = project.reading.workshop, project.workshop
    declared = {read.ids_of(pair): reason for pair, reason in read.conflicts.items()}
    present = workshop.conflicts.keys() - (workshop.possible - workshop.likely)
    conflicts = {ids: reason for ids, reason in declared.items() if project.edits.conflicts.get(ids, reason)}
    return conflicts | {workshop.ids_of(pair): workshop.conflicts[pair] for pair in present}


def _still_holds(ids: IdPair, project: Project, *, was_declared: bool) -> bool:
    read, workshop = project.reading.workshop, project.workshop
    if workshop.pair_of(ids):
        return workshop.has_certain_conflict(ids) or workshop.pair_of(ids) in workshop.likely
    # One that PeerDesk found is found again when the paper or the person returns.
    return not was_declared or read.pair_of(ids) in read.conflicts


def _with_conflict(project: Project, was: IdPair, now: IdPair, reason: str) -> Project:
    """If it came along with a merge, it goes back with it too."""
    merges = tuple(
        replace(each, moved={**each.moved, "conflicts": (*each.moved.get("conflicts", ()), was)})
        if was != now == each.moved_pair(was)
        else each
        for each in project.merges
    )
    edits = replace(project.edits, conflicts={**project.edits.conflicts, now: reason})
    return replace(project, edits=edits, merges=merges)


def _changed(old: Workshop, new: Workshop, side: str) -> set[str]:
    """The ids of those that are gone or merged, or that go by other names than before."""
    before, changed = {each.id: each.identity for each in old.entries(side)}, set[str]()
    for each in new.entries(side):
        was, now = before.get(each.id, each.identity), each.identity
        is_separated = not set(was.merged_ids) <= set(now.merged_ids)
        if replace(was, file_id="") != replace(now, file_id="") and not is_separated:
            changed.update((each.id, *now.merged_ids))
    return changed
