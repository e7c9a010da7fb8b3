"""Say what was read, and solve nothing."""

import argparse
from collections.abc import Sequence
from itertools import islice

from peerdesk.cli.console import console_monitor, print_json, read_project, say, say_notes
from peerdesk.cli.evidence_flags import add_conflict_arguments, say_checklist, with_detection
from peerdesk.cli.questions import describe_questions
from peerdesk.cli.reading_flags import add_input_arguments
from peerdesk.files.choices import Choices
from peerdesk.files.questions import Question, QuestionKind
from peerdesk.files.recognition.layout import Table
from peerdesk.files.recognition.words import KIND_NAMES, role_name
from peerdesk.files.sheet import cell_at
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import listed
from peerdesk.workflow.assignment.checklist import Check, checklist_of
from peerdesk.workflow.data.warnings import cautions_of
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
    add("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    choices = Choices().with_score_column(options.score_column.strip()) if options.score_column else Choices()
    project = with_detection(
        read_project(options, console_monitor(), _NUMBERS_ARE[options.purpose], choices), options
    )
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


def _what_is_missing(project: Project, purpose: str) -> tuple[Question, ...]:
    needed = {"papers": project.workshop.papers, "reviewers": project.workshop.reviewers}
    missing = [name for name, found in needed.items() if not found]
    if purpose == "rank":
        missing = [] if project.ledger.graded() else ["reviews"]
    text = f"There are no {listed(missing, last='or')}. Add a file that has them."
    return (Question(QuestionKind.MISSING, text),) if missing else ()


def _print_report(project: Project) -> None:
    for table in project.reading.tables:
        print(f"{table.sheet.label}: {KIND_NAMES.get(table.kind, 'not read')}")
        for header, role in islice(_columns(table).items(), 40):
            print(f"  {' '.join(header.split())}: {role_name(role)}")
    print(f"Read {data_summary(project)}.", flush=True)
    say_notes(each.problem for each in cautions_of(project))


def _columns(table: Table) -> dict[str, str]:
    """The file's own columns, by header; by their letters where there is none, or it repeats."""
    row = table.layout.header_row
    header = table.sheet.row(row) if row >= 0 else []
    columns: dict[str, str] = {}
    for number, role in enumerate(table.layout.roles[: len(header) or None]):
        text = cell_at(header, number)
        columns[text if text and text not in columns else column_letters(number)] = role
    return columns


def _as_json(project: Project, questions: Sequence[Question], checks: Sequence[Check]) -> dict[str, object]:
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
    warnings = [(check.kind, text) for check in checks for text in check.warnings]
    warnings += [(each.kind, str(each.problem)) for each in cautions_of(project)]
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
