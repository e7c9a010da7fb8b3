"""How the papers that came in a copy go together with what the chair's own files say about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from peerdesk.files.notices import Notice, note
from peerdesk.files.reading import Reading
from peerdesk.model.chairs import FIRST
from peerdesk.model.ledger import LedgerEntry, Origin
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.chairs.paper_rows import with_details_of, with_only_its_authors, with_rows_of
from peerdesk.workflow.project import Project

LISTS = {"paper": "Papers from your co-chair", "reviewer": "Reviewers from your co-chair"}


def with_received(project: Project, reading: Reading) -> Reading:
    """The first chair's files give the details of every paper. Only its own chair's files give its pairs."""
    chairs, received, files = project.chairs, project.received, reading.workshop
    papers = {*chairs.charges, *chairs.sealed}
    if chairs.began_as_a_copy:
        papers.update(received.paper_positions, files.paper_positions)
    else:
        listed = (with_only_its_authors(each) if each.id in chairs.sealed else each for each in files.papers)
        received = with_details_of(received, listed)
    own = {paper for paper in papers - chairs.sealed if not chairs.is_anothers(paper)}
    workshop = with_rows_of(files, received, papers, with_committee=chairs.began_as_a_copy, yielding=own)
    return replace(reading, workshop=workshop)


def with_copied(project: Project, reading: Reading, opened: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    """A review that came in a copy gives way only to a newer file, and only in its own chair's project."""
    chairs, times = project.chairs, times_of_files(reading)
    earlier = project.ledger.of_origin(Origin.OPENED)
    copied = [each for each in earlier if each.is_copied or chairs.is_anothers(each.ids[0])]
    since = {each.ids: each.file_time for each in copied}
    own = [
        each
        for each in opened
        if not (chairs.is_anothers(each.ids[0]) or each.ids[0] in chairs.sealed)
        and (each.ids not in since or time_of(each, times) > since[each.ids])
    ]
    renewed = {each.ids for each in own}
    return [*own, *(each for each in copied if each.ids not in renewed)]


def times_of_files(reading: Reading) -> dict[str, float]:
    return {sheet.file: sheet.changed_at for sheet in reading.sheets}


def time_of(entry: LedgerEntry, times: dict[str, float]) -> float:
    """When the file of an opened review was last changed."""
    return times.get(entry.review.place.file, 0.0) if entry.review.place else entry.file_time


def notes_on_what_is_not_used(
    project: Project, reading: Reading, opened: Sequence[LedgerEntry]
) -> Iterator[Notice]:
    chairs, known = project.chairs, _pairs_in(project.received)
    known.update((*each.ids, "review") for each in project.ledger.entries)
    found = _pairs_in(reading.workshop).union((*each.ids, "review") for each in opened)
    news = sorted({paper for paper, *_ in found - known if chairs.is_anothers(paper)} - chairs.sealed)
    if news:
        yield note(
            f"Your files have new bids, conflicts or reviews of {project.workshop.papers_phrase(news)}. "
            "Your co-chair is in charge there, so they must add the same download."
        )
    for table in reading.tables if chairs.began_as_a_copy else ():
        if table.kind in ("papers", "reviewers", "authors") and table.sheet.path not in LISTS.values():
            yield note(
                f"{table.sheet.file} changes no paper and no reviewer here. {chairs.people[FIRST].name} "
                "is in charge of those lists, so give them the file."
            )


def _pairs_in(workshop: Workshop) -> set[tuple[str, ...]]:
    masks = {"bid": workshop.answered_mask, "conflict": workshop.conflict_mask}
    return {
        (*workshop.ids_of((paper, reviewer)), what)
        for what, mask in masks.items()
        for paper, reviewer in np.argwhere(mask).tolist()
    }
