"""From sheets to a workshop and a list of problems. The preview and the import both use this."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from peerdesk.files.choices import Choices
from peerdesk.files.layout import Table
from peerdesk.files.recognise import recognise
from peerdesk.files.sheet import Sheet
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings, TooManyProblems
from peerdesk.files.tables.pairs import PairReader, register_ids
from peerdesk.files.tables.people import read_papers, read_publications, read_reviewers
from peerdesk.files.tables.reviews import ReviewReader
from peerdesk.files.tables.soundness import check_table
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.model.wording import listed
from peerdesk.model.workshop import Paper, Reviewer, Workshop

_FIT_KINDS = ("bids", "similarity")
_OTHER_PAIR_KINDS = ("conflicts", "limits", "assignment")


@dataclass(frozen=True, eq=False)
class Reading:
    tables: tuple[Table, ...] = ()
    workshop: Workshop = field(default_factory=Workshop)
    notes: tuple[Problem, ...] = ()
    problems: tuple[Problem, ...] = ()
    """With any of these the workshop is incomplete, and must not be used."""


def read_workshop(sheets: Sequence[Sheet], choices: Choices, monitor: Monitor) -> Reading:
    tables = recognise(sheets, choices)
    findings, workshop = Findings(), Workshop()
    with suppress(TooManyProblems):
        _report_unread(tables, findings)
        workshop = _assemble([table for table in tables if table.kind], findings, monitor)
    return Reading(tuple(tables), workshop, tuple(findings.notes), tuple(findings.problems))


def _report_unread(tables: Sequence[Table], findings: Findings) -> None:
    useful_paths = {table.sheet.path for table in tables if table.kind}
    for table in tables:
        if table.kind:
            continue
        if table.layout.is_doubtful or table.sheet.path not in useful_paths:
            findings.problem(f"This can't be read. {table.layout.remark}", table.sheet.place())
        elif len(table.sheet):
            findings.note(f"Not read. {table.layout.remark}", table.sheet.place())


def _assemble(tables: Sequence[Table], findings: Findings, monitor: Monitor) -> Workshop:
    def of_kind(*kinds: str) -> list[Table]:
        return [table for table in tables if table.kind in kinds and any(table.records())]

    for table in tables:
        monitor.check()
        check_table(table, findings)
    directories = {side: Directory(side, findings) for side in ("paper", "reviewer")}
    papers: dict[int, Paper] = {}
    reviewers: dict[int, Reviewer] = {}
    for table in of_kind("papers"):
        read_papers(table, directories["paper"], papers, findings)
    for table in of_kind("reviewers"):
        read_reviewers(table, directories["reviewer"], reviewers, findings)
    _close(directories["paper"], of_kind("papers"))
    _close(directories["reviewer"], of_kind("reviewers"))
    for table in of_kind(*_FIT_KINDS):
        register_ids(table, directories)
    for directory in directories.values():
        _close(directory, of_kind(*_FIT_KINDS))
    publications = [
        p for table in of_kind("publications") for p in read_publications(table, directories["reviewer"])
    ]
    review_reader = ReviewReader(directories, findings, monitor)
    review_reader.read(of_kind("reviews"))
    for table in of_kind(*_OTHER_PAIR_KINDS):
        register_ids(table, directories)
    for directory in directories.values():
        directory.note_look_alikes()
        _close(directory, tables)

    pairs = PairReader(directories, findings, monitor)
    for table in of_kind("conflicts") + of_kind(*_FIT_KINDS, "limits", "assignment"):
        pairs.read(table)
    for table in tables:
        # Until both sides are known there is nothing to assign, so these can wait.
        if table.lists_conflicts_in_a_column and all(directories.values()):
            pairs.read_conflict_column(table)
    for pair, place in pairs.kept.items():
        if pair in pairs.conflicts:
            findings.problem(
                f"This pair is to be kept, but it is a conflict ({pairs.conflicts[pair]}).", place
            )
    reviews, scale = review_reader.finish()
    return Workshop(
        papers=tuple(
            replace(papers.get(i, Paper("")), id=id_) for i, id_ in enumerate(directories["paper"].ids)
        ),
        reviewers=tuple(
            replace(reviewers.get(i, Reviewer("")), id=id_)
            for i, id_ in enumerate(directories["reviewer"].ids)
        ),
        bids=pairs.bids,
        scores=pairs.scores,
        conflicts=pairs.conflicts,
        limits=pairs.limits,
        kept=frozenset(pairs.kept),
        publications=tuple(publications),
        reviews=reviews,
        scale=scale,
    )


def _close(directory: Directory, sources: Sequence[Table]) -> None:
    """The first tables to list any papers, or reviewers, list them all. A typo elsewhere is then caught."""
    if len(directory) and not directory.closed_by:
        directory.closed_by = listed((str(table.sheet.place()) for table in sources), most=2, last="or")
