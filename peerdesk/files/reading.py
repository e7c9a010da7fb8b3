"""From sheets to a workshop, notes and questions. Sound rows come in while questions are open."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from peerdesk.files.choices import Choices
from peerdesk.files.limits import MOST_PAIRS
from peerdesk.files.questions import Item, Option, Question, QuestionKind
from peerdesk.files.recognition.layout import Table
from peerdesk.files.recognition.recognise import recognise
from peerdesk.files.recognition.splitting import one_table_each
from peerdesk.files.sheet import Sheet
from peerdesk.files.tables.cell_lists import CellLists
from peerdesk.files.tables.cell_questions import cell_questions
from peerdesk.files.tables.details import Details, topics_with_commas, with_topics_split
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.entries import (
    read_papers,
    read_publications,
    read_reviewers,
    take_out_rows_left_out,
)
from peerdesk.files.tables.findings import Findings
from peerdesk.files.tables.name_questions import name_questions
from peerdesk.files.tables.numbering import Numbering
from peerdesk.files.tables.numbering_clashes import ask_about_clashing_ids
from peerdesk.files.tables.pairs import PairReader
from peerdesk.files.tables.resubmissions import resubmission_questions, with_resubmissions
from peerdesk.files.tables.reviews import ReviewReader
from peerdesk.files.tables.sides import register_ids
from peerdesk.files.tables.soundness import check_table
from peerdesk.files.tables.unread import report_unread
from peerdesk.files.tables.unused_columns import ask_about_unused_columns
from peerdesk.files.tables.withdrawals import share_withdrawals
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import LedgerEntry, Origin
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.model.wording import listed
from peerdesk.model.workshop import Paper, Publication, Reviewer, Workshop

_FIT_KINDS = ("bids", "similarity")
_OTHER_PAIR_KINDS = ("conflicts", "limits", "assignment")


@dataclass(frozen=True, eq=False)
class Reading:
    tables: tuple[Table, ...] = ()
    workshop: Workshop = field(default_factory=Workshop)
    notes: tuple[Problem, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def sheets(self) -> list[Sheet]:
        """As the files have them, without the chair's corrections."""
        return [table.sheet.source or table.sheet for table in self.tables]


@dataclass(frozen=True, eq=False)
class FileContents:
    reading: Reading
    reviews: tuple[LedgerEntry, ...]
    """Apart from the reading, since they belong in the project's ledger."""
    choices: Choices
    """With the numbers that were given to papers."""


def read_workshop(
    sheets: Sequence[Sheet], choices: Choices, monitor: Monitor, offered_grades: Sequence[str] = ()
) -> FileContents:
    """`offered_grades` are those of the review packets, such as "4 (accept)"."""
    tables = [with_resubmissions(table, choices) for table in recognise(one_table_each(sheets), choices)]
    findings = Findings(tables)
    report_unread(tables, findings)
    sound = [table for table in monitor.over(tables) if table.kind and check_table(table, findings)]
    assembly = _Assembly(
        [table for table in sound if any(table.records())], choices, findings, monitor, offered_grades
    )
    assembly.read_lists()
    assembly.meet_everybody()
    workshop = assembly.workshop()
    reviews, scale = assembly.reviews.finish()
    questions = [*findings.questions, *assembly.name_questions(), *cell_questions(findings)]
    return FileContents(
        Reading(tuple(tables), workshop, tuple(findings.notes), tuple(questions)),
        tuple(LedgerEntry(review, Origin.OPENED, scale) for review in reviews),
        replace(choices, paper_numbers=assembly.numbering.given),
    )


class _Assembly:
    """The order matters: the first tables to list any papers, or reviewers, list them all."""

    def __init__(
        self,
        tables: list[Table],
        choices: Choices,
        findings: Findings,
        monitor: Monitor,
        offered_grades: Sequence[str],
    ) -> None:
        self._tables, self._choices, self._findings, self._monitor = tables, choices, findings, monitor
        self._papers, self._people = (
            Directory(side, findings, choices.names) for side in ("paper", "reviewer")
        )
        self._directories = {"paper": self._papers, "reviewer": self._people}
        self._details, self._lists = Details(self._directories, findings), CellLists(self._directories)
        self._publications: list[Publication] = []
        self.numbering = Numbering(choices.paper_numbers)
        self.reviews = ReviewReader(self._directories, findings, monitor, offered_grades)

    def _of_kind(self, *kinds: str) -> list[Table]:
        return [table for table in self._tables if table.kind in kinds]

    def read_lists(self) -> None:
        """Tables with ids come first, so that those with only titles, names and emails can join them."""
        for noun, directory in self._directories.items():
            share_withdrawals(self._of_kind(f"{noun}s"), directory, self._findings)
        with_ids = [table for table in self._of_kind("papers") if "paper" in table.columns]
        without_ids = [table for table in self._of_kind("papers") if table not in with_ids]
        for group in (with_ids, without_ids):
            for table in group:
                read_papers(table, self._papers, self._details.papers, self.numbering, self._findings)
                self._findings.questions += resubmission_questions(table, self._choices)
            _close(self._papers, group)
        for table in sorted(self._of_kind("reviewers"), key=lambda table: "reviewer" not in table.columns):
            read_reviewers(table, self._people, self._details.reviewers, self._findings)
        _close(self._people, [table for table in self._of_kind("reviewers") if not table.layout.is_partial])
        for table in self._of_kind("papers", "reviewers"):
            take_out_rows_left_out(table, self._papers if table.kind == "papers" else self._people)

    def meet_everybody(self) -> None:
        about_pairs = self._of_kind(*_FIT_KINDS, "reviews", *_OTHER_PAIR_KINDS)
        sources = [
            table
            for table in about_pairs
            if table.kind in _FIT_KINDS or (table.layout.has_exact_ids and table.kind != "reviews")
        ]
        for table in sorted(sources, key=lambda table: "email" not in table.columns):
            self._details.read_beside_ids(table)
            register_ids(table, self._directories)
            if table.is_grid:
                self._details.read_loads_of_a_grid(table)
        for table in self._of_kind("authors"):
            self._details.read_authors(table)
        for table in self._of_kind("topics"):
            self._details.read_topics(table)
        for directory in self._directories.values():
            _close(directory, self._of_kind(*_FIT_KINDS))
        self._set_aside_conflicts_without_lists()
        for table in self._of_kind("reviews", *_OTHER_PAIR_KINDS):
            if table not in sources:
                self._details.read_beside_ids(table)
        for table in self._of_kind("publications"):
            self._publications += read_publications(table, self._people)
        self.reviews.read(self._of_kind("reviews"))
        if not self._of_kind("reviews"):
            for table in [each for each in self._of_kind("papers") if "grades" in each.columns][:1]:
                self.reviews.read_listed_grades(table)
        for table in self._of_kind(*_OTHER_PAIR_KINDS):
            register_ids(table, self._directories)
        for directory in self._directories.values():
            if left_out := directory.left_out.values():
                self._findings.note(
                    "These are withdrawn, inactive or left out, so PeerDesk ignores them in every table: "
                    f"{listed(f'{directory.noun} {each}' for each in left_out)}."
                )
            _close(directory, self._tables)
        for table in self._tables:
            self._lists.read(table)
            ask_about_clashing_ids(table, self._papers, self._findings)
            ask_about_unused_columns(table, self._directories, self._details.papers.values(), self._findings)

    def _set_aside_conflicts_without_lists(self) -> None:
        """The conflicts name only a few papers and people, so they can't stand in for a missing list."""
        waiting = self._of_kind("conflicts", "limits")
        missing = [side for side, directory in self._directories.items() if not len(directory)]
        if self._of_kind("publications") and "reviewer" in missing:
            missing.remove("reviewer")
        if not (waiting and missing) or self._choices.uses_named or self._of_kind("reviews", "assignment"):
            return
        self._tables = [table for table in self._tables if table not in waiting]
        # An open question about a sheet may be the very list that is missing.
        if not self._findings.questions:
            sides = listed(f"{side}s" for side in missing)
            text = f"There are {waiting[0].kind}, but no list of {sides}. Add a file that lists them."
            option = Option(f"The {sides} that it names are all that there are", Choices(uses_named=True))
            # A grid also has a row or a column for those without a conflict.
            item = Item("", (option,), is_proposed=all(table.is_grid for table in waiting))
            question = Question(
                QuestionKind.MISSING, text, waiting[0].sheet.place(), (item,), stops_draw=True
            )
            self._findings.questions.append(question)

    def workshop(self) -> Workshop:
        if len(self._papers) * len(self._people) > MOST_PAIRS:
            raise InputError(
                f"There are more than {MOST_PAIRS:,} pairs of a paper and a reviewer, which is the most."
            )
        pairs = PairReader(self._directories, self._findings, self._monitor)
        for table in self._of_kind("conflicts") + self._of_kind(*_FIT_KINDS, "limits", "assignment"):
            pairs.read(table)
        pairs.take_listed(self._lists)
        conflicts = self.reviews.conflicts | pairs.conflicts
        self._details.share_conflicts_between_namesakes(conflicts)
        whole_topics = topics_with_commas(self._tables)
        return Workshop(
            papers=with_topics_split(
                [self._paper(n, id_) for n, id_ in enumerate(self._papers.ids)], whole_topics
            ),
            reviewers=with_topics_split(
                [self._reviewer(n, id_) for n, id_ in enumerate(self._people.ids)], whole_topics
            ),
            bids=pairs.bids,
            scores=pairs.scores,
            conflicts=conflicts,
            limits=pairs.limits,
            kept=frozenset(pairs.kept),
            publications=tuple(self._publications),
        )

    def _paper(self, position: int, id_: str) -> Paper:
        paper = self._details.papers.get(position, Paper(""))
        from_a_label = [name for name in self._papers.names[position] if name != id_]
        title = (
            paper.title if self._papers.is_listed(position) else paper.title or next(iter(from_a_label), "")
        )
        return replace(paper, id=id_, title=title)

    def _reviewer(self, position: int, id_: str) -> Reviewer:
        reviewer = self._details.reviewers.get(position, Reviewer(""))
        if (
            position in self._people.newcomers
            and self._findings.table_at(self._people.places[position]).kind == "reviews"
        ):
            self._findings.note(
                f"{reviewer.name or id_} is not on the list of reviewers. "
                "Their reviews count, and they get no new papers.",
                self._people.places[position],
            )
            reviewer = replace(reviewer, max_load=0)
        return replace(reviewer, id=id_, declarations=tuple(self._lists.declarations.get(position, ())))

    def name_questions(self) -> list[Question]:
        return [
            question
            for directory in self._directories.values()
            for question in name_questions(directory, self._tables, self._findings)
        ]


def _close(directory: Directory, sources: Sequence[Table]) -> None:
    """From now on, an id that is not in the directory is asked about."""
    if sources and len(directory) and not directory.closed_by:
        directory.closed_by = listed((str(table.sheet.place()) for table in sources), most=2, last="or")
