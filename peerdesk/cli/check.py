"""Say what was read, and solve nothing."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from peerdesk.cli.console import (
    console_monitor,
    print_json,
    read_project,
    refuse_overwriting,
    say,
    say_cards,
    say_notes,
)
from peerdesk.cli.evidence_flags import add_conflict_arguments, say_checklist, with_detection
from peerdesk.cli.questions import describe_questions
from peerdesk.cli.reading_flags import add_input_arguments
from peerdesk.files.choices import Choices
from peerdesk.files.mapping_file import write_mapping
from peerdesk.files.notices import Notice, NoticeKind
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import cell_at
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import listed
from peerdesk.workflow.assignment.checklist import checklist_of
from peerdesk.workflow.data.cards import card_in_lines, confirm
from peerdesk.workflow.data.warnings import notes_about
from peerdesk.workflow.data.words import bid_count, data_summary
from peerdesk.workflow.project import Project

_NUMBERS_ARE = {"assign": "similarity", "rank": "reviews"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_conflict_arguments(parser)
    add = parser.add_argument
    add(
        "--for",
        dest="purpose",
        choices=_NUMBERS_ARE,
        default="assign",
        help="read as this command would; default: assign",
    )
    add("--score-column", metavar="HEADER", help="the column that holds the grade")
    add("--write-mapping", type=Path, metavar="FILE", help="save how the tables were read, for --mapping")
    add("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    choices = Choices().with_score_column(options.score_column.strip()) if options.score_column else Choices()
    project = with_detection(
        read_project(options, console_monitor(), _NUMBERS_ARE[options.purpose], choices), options
    )
    if options.write_mapping:
        refuse_overwriting(options.files, [options.write_mapping])
        write_mapping(options.write_mapping, project.reading.tables, project.choices)
    if options.json:
        say_cards(project)
    project = confirm(project, project.reading.unconfirmed)
    questions = project.reading.questions or _what_is_missing(project, options.purpose)
    is_for_a_draw = options.purpose == "assign" and project.workshop.can_assign
    if options.json:
        print_json(_as_json(project, questions, checklist_of(project) if is_for_a_draw else []))
    else:
        _print_report(project)
        if is_for_a_draw:
            say_checklist(project)
    if questions:
        say(describe_questions(questions, project.reading.tables))
    return 2 if questions else 0


def _what_is_missing(project: Project, purpose: str) -> list[Notice]:
    needed = {"papers": project.workshop.papers, "reviewers": project.workshop.reviewers}
    missing = [name for name, found in needed.items() if not found]
    if purpose == "rank":
        missing = [] if project.ledger.graded() else ["reviews"]
    text = f"There are no {listed(missing, last='or')}. Add a file that has them."
    return [Notice(NoticeKind.MISSING, text)] if missing else []


def _print_report(project: Project) -> None:
    for table in project.reading.tables:
        print("\n".join(card_in_lines(table, project.workshop)))
    print(f"Read {data_summary(project)}.", flush=True)
    say_notes(notes_about(project))


def _columns(table: Table) -> dict[str, str]:
    """The file's own columns, by header; by their letters where there is none, or it repeats."""
    row, sheet = table.mapping.header_row, table.as_in_file
    header = sheet.row(row) if 0 <= row < len(sheet) else []
    columns: dict[str, str] = {}
    for number, role in enumerate(table.mapping.roles[: len(header) or None] if table.kind else ()):
        text = cell_at(header, number)
        columns[text if text and text not in columns else column_letters(number)] = role
    return columns


def _as_json(project: Project, questions: Sequence[Notice], checks: Sequence[Notice]) -> dict[str, object]:
    workshop = project.workshop
    conflicts = [
        {
            "paper": workshop.ids_of(pair)[0],
            "reviewer": workshop.ids_of(pair)[1],
            "reason": reason,
            "certain": pair not in workshop.possible,
        }
        for pair, reason in sorted(workshop.conflicts.items())
    ]
    warnings = [(each.kind, str(each)) for each in (*checks, *notes_about(project)) if not each.is_fine]
    return {
        "tables": [
            {"name": table.sheet.label, "kind": table.kind, "columns": _columns(table)}
            for table in project.reading.tables
        ],
        "papers": [{"id": each.id, "title": each.title, "topics": each.topics} for each in workshop.papers],
        "reviewers": [
            {"id": each.id, "name": each.name, "email": each.email, "max_load": each.max_load}
            for each in workshop.reviewers
        ],
        "conflicts": conflicts,
        "bids": bid_count(workshop),
        "reviews": sum(each.review.grade is not None for each in project.standings),
        "warnings": [{"kind": kind.value, "text": text} for kind, text in dict.fromkeys(warnings)],
        "questions": [{"kind": each.kind.value, "text": str(each)} for each in questions],
    }
