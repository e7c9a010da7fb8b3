"""From sheets to a workshop and a list of problems. The preview and the import both use this."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from peerdesk.files.choices import Choices
from peerdesk.files.limits import MOST_PAIRS
from peerdesk.files.recognition.layout import Table
from peerdesk.files.recognition.recognise import recognise
from peerdesk.files.sheet import Sheet
from peerdesk.files.tables.details import Details
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.entries import read_papers, read_publications, read_reviewers
from peerdesk.files.tables.findings import Findings, TooManyProblems
from peerdesk.files.tables.pairs import PairReader
from peerdesk.files.tables.reviews import ReviewReader
from peerdesk.files.tables.sides import register_ids
from peerdesk.files.tables.soundness import check_table
from peerdesk.model.ledger import LedgerEntry, Origin
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.model.wording import counted, listed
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


@dataclass(frozen=True, eq=False)
class FileContents:
    reading: Reading
    reviews: tuple[LedgerEntry, ...]
    """Apart from the reading, since they belong in the project's ledger."""


def read_workshop(sheets: Sequence[Sheet], choices: Choices, monitor: Monitor) -> FileContents:
    tables = recognise(sheets, choices)
    findings, workshop, reviews = Findings(), Workshop(), tuple[LedgerEntry, ...]()
    with suppress(TooManyProblems):
        _report_unread(tables, findings)
        workshop, reviews = _assemble([table for table in tables if table.kind], findings, monitor)
    return FileContents(
        Reading(tuple(tables), workshop, tuple(findings.notes), tuple(findings.problems)), reviews
    )


def _report_unread(tables: Sequence[Table], findings: Findings) -> None:
    useful_paths = {table.sheet.path for table in tables if table.kind}
    for table in tables:
        if table.kind:
            continue
        if table.layout.is_refused_by_chair:
            continue
        if table.layout.is_doubtful or table.sheet.path not in useful_paths:
            findings.problem(f"This can't be read. {table.layout.remark}", table.sheet.place())
        elif len(table.sheet):
            findings.note(f"Not read. {table.layout.remark}", table.sheet.place())


def _assemble(
    tables: Sequence[Table], findings: Findings, monitor: Monitor
) -> tuple[Workshop, tuple[LedgerEntry, ...]]:
    def of_kind(*kinds: str) -> list[Table]:
        return [table for table in tables if table.kind in kinds and any(table.records())]

    for table in tables:
        monitor.check()
        check_table(table, findings)
    directories = {side: Directory(side, findings) for side in ("paper", "reviewer")}
    details = Details(directories, findings)
    papers, reviewers = details.papers, details.reviewers
    for table in of_kind("papers"):
        read_papers(table, directories["paper"], papers, findings)
    # Tables with ids come first, so that those with only names and emails can join them.
    for table in sorted(of_kind("reviewers"), key=lambda table: "reviewer" not in table.columns):
        read_reviewers(table, directories["reviewer"], reviewers, findings)
    _close(directories["paper"], of_kind("papers"))
    _close(directories["reviewer"], [table for table in of_kind("reviewers") if not table.layout.is_partial])
    about_pairs = of_kind(*_FIT_KINDS, "reviews", *_OTHER_PAIR_KINDS)
    # What these platforms export has no typos, so it may bring papers and reviewers that have no bids.
    sources = [
        table
        for table in about_pairs
        if table.kind in _FIT_KINDS or (table.layout.has_exact_ids and table.kind != "reviews")
    ]
    for table in sorted(sources, key=lambda table: "email" not in table.columns):
        details.read_beside_ids(table)
        register_ids(table, directories)
    for table in of_kind("authors"):
        details.read_authors(table)
    for table in of_kind("topics"):
        details.read_topics(table)
    for directory in directories.values():
        _close(directory, of_kind(*_FIT_KINDS))
    for table in about_pairs:
        if table not in sources:
            details.read_beside_ids(table)
    publications = [
        p for table in of_kind("publications") for p in read_publications(table, directories["reviewer"])
    ]
    review_reader = ReviewReader(directories, findings, monitor)
    review_reader.read(of_kind("reviews"))
    for table in of_kind(*_OTHER_PAIR_KINDS):
        register_ids(table, directories)
    for directory in directories.values():
        directory.note_look_alikes()
        if left_out := directory.left_out.values():
            findings.note(
                f"Left out, as their table says: {counted(len(left_out), directory.noun)} "
                f"({listed(left_out)})."
            )
        _close(directory, tables)

    if len(directories["paper"]) * len(directories["reviewer"]) > MOST_PAIRS:
        findings.problem(
            f"There are more than {MOST_PAIRS:,} pairs of a paper and a reviewer, which is the most.", None
        )
        return Workshop(), ()
    pairs = PairReader(directories, findings, monitor)
    for table in of_kind("conflicts") + of_kind(*_FIT_KINDS, "limits", "assignment"):
        pairs.read(table)
    for table in tables:
        # Until both sides are known there is nothing to assign, so these can wait.
        if table.lists_conflicts_in_a_column and all(directories.values()):
            pairs.read_conflict_column(table)
    details.share_conflicts_between_namesakes(pairs.conflicts)
    reviews, scale = review_reader.finish()
    workshop = Workshop(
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
    )
    return workshop, tuple(LedgerEntry(review, Origin.OPENED, scale) for review in reviews)


def _close(directory: Directory, sources: Sequence[Table]) -> None:
    """The first tables to list any papers, or reviewers, list them all. A typo elsewhere is then caught."""
    if sources and len(directory) and not directory.closed_by:
        directory.closed_by = listed((str(table.sheet.place()) for table in sources), most=2, last="or")
