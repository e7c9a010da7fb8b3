"""Checks for every table: nothing read is broken, and nothing is dropped unsaid."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from peerdesk.files.choices import Choices
from peerdesk.files.grades import is_grade
from peerdesk.files.questions import (
    Option,
    Question,
    layout_question,
    role_answer,
    rows_answer,
    skip_option,
    unused_option,
)
from peerdesk.files.recognition.candidate import PERSON_ROLES
from peerdesk.files.recognition.headers import is_numbered_person, plain_role, speaks_of_conflicts
from peerdesk.files.recognition.layout import GRID, REPEATABLE_ROLES, ROLES, Table
from peerdesk.files.recognition.words import KIND_NAMES, role_name
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.findings import Findings
from peerdesk.files.values import bid_for, is_mark
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import listed, quoted

_REQUIRED = {
    "papers": "paper",
    "reviewers": "reviewer",
    "bids": "paper reviewer bid",
    "similarity": "paper reviewer similarity",
    "limits": "paper reviewer limit",
    "reviews": "paper grade",
    "publications": "reviewer title",
    "authors": "paper",
}
_MOST_COLUMNS_OFFERED = 40


def check_table(table: Table, findings: Findings) -> bool:
    """Whether it has the columns that it needs, once each, and so can be read."""
    sheet, layout = table.sheet, table.layout
    if question := _missing_column(table) or _doubled_column(table):
        findings.questions.append(question)
        return False
    for remark in filter(None, (sheet.remark, layout.remark)):
        findings.note(remark, sheet.place())
    row_of_loads = layout.load_row if table.may_give_loads else None
    if (rows := sorted(layout.skipped_rows - {row_of_loads})) and not layout.platform:
        texts = listed((quoted(", ".join(filter(None, sheet.row(row))), 50) for row in rows), most=3)
        findings.note(
            f"These lines were taken for headings, totals or notes, and not read: {texts}.",
            sheet.place(rows[0]),
        )
    findings.questions += _doubts(table)
    _check_faults(table, findings)
    _check_unread_columns(table, findings)
    _check_headless_cells(table, findings)
    _check_colours(table, findings)
    return True


def _missing_column(table: Table) -> Question | None:
    roles = set(table.columns)
    if roles & {"email", "name", "last_name", "seat"}:
        roles.add("reviewer")
    if table.names_papers:
        roles.add("paper")
    if "criterion" in roles:
        roles.add("grade")
    needed = _REQUIRED.get(table.kind, "paper reviewer").split()
    if (
        table.is_grid
        or table.has_blocks
        or table.kind == "topics"
        or (table.kind == "conflicts" and table.lists_conflicts_in_a_column)
    ):
        needed = [] if roles & {"paper", "reviewer"} else ["paper"]
    missing = next((role for role in needed if role not in roles), None)
    if missing is None:
        return None
    columns = sorted(
        range(len(table.layout.roles))[:_MOST_COLUMNS_OFFERED], key=lambda c: bool(table.layout.roles[c])
    )
    options = [Option(_column_name(table, c), role_answer(table, c, missing)) for c in columns]
    text = (
        f"To read this as {KIND_NAMES[table.kind]}, PeerDesk needs a column for the {role_name(missing)}. "
        "Which one is it?"
    )
    return layout_question(table, text, [*options, skip_option(table)])


def _doubled_column(table: Table) -> Question | None:
    for role, columns in table.columns.items():
        if len(columns) > 1 and role not in REPEATABLE_ROLES and not table.has_several_reviews_a_row:
            names = [_column_name(table, column) for column in columns]
            options = [
                Option(name, role_answer(table, column, role))
                for name, column in zip(names, columns, strict=True)
            ]
            text = f"{listed(names)} all look like the column for the {role_name(role)}. Which one is it?"
            return layout_question(
                table, text, options, table.sheet.place(table.layout.header_row, columns[1])
            )
    return None


def _doubts(table: Table) -> Iterator[Question]:
    sheet, layout = table.sheet, table.layout
    for row in layout.doubted_rows:
        label = quoted(next(filter(None, sheet.row(row))), 40)
        options = [
            Option("Read it like the other rows", rows_answer(table, [row], is_left_out=False)),
            Option("Leave the row out", rows_answer(table, [row])),
        ]
        text = f"The row {label} may be a total or a remark. Should it be read?"
        yield layout_question(table, text, options, sheet.place(row), is_proposed=False)
    for column in layout.doubted_columns:
        other = "reviewer" if table.row_side == "paper" else "paper"
        options = [Option(f"It is a {other}", role_answer(table, column, GRID)), unused_option(table, column)]
        header = quoted(cell_at(table.header, column), 40)
        text = (
            f"The column {header} may be computed from the other columns, or may be a {other}. Which is it?"
        )
        place = sheet.place(layout.header_row, column)
        yield layout_question(table, text, options, place, is_proposed=False)


def _column_name(table: Table, column: int) -> str:
    header = cell_at(table.header, column)
    return (
        f"Column {column_letters(column)}, {quoted(header, 40)}"
        if header
        else f"Column {column_letters(column)}"
    )


def _check_faults(table: Table, findings: Findings) -> None:
    layout = table.layout
    for (row, column), fault in table.sheet.faults.items():
        role, place = table.role_of_cells(column), table.sheet.place(row, column)
        if row == layout.header_row or (role and table.reads_row(row)):
            remedies = [findings.writing("", place, "Read it as an empty cell")]
            if role in ("conflict", "bid") and row != layout.header_row:
                remedies.insert(
                    0,
                    findings.writing("conflict" if role == "bid" else "yes", place, "Read it as a conflict"),
                )
            findings.bad_row(fault, f"This cell {fault}.", place, *remedies)


def _check_unread_columns(table: Table, findings: Findings) -> None:
    """A column that isn't read gets a note. If it may hold conflicts, a note is not enough."""
    layout = table.layout
    unread = [
        c for c, text in enumerate(table.header) if text and not layout.roles[c] and c not in layout.ignored
    ]
    if not unread:
        return
    findings.note(
        f"PeerDesk does not use these columns: {listed(quoted(table.header[c]) for c in unread)}.",
        table.sheet.place(),
    )
    marked = {
        c
        for record in table.records()
        for c in unread
        if cell_at(record.cells, c).casefold() in ("conflict", "coi")
    }
    for column in unread:
        header = table.header[column]
        is_second_id = table.kind == "conflicts" and plain_role(header.rstrip("0123456789 ")) in (
            "paper",
            *PERSON_ROLES,
        )
        if column in marked or is_second_id or speaks_of_conflicts(header.partition("[")[0]):
            text = f"The column {quoted(header)} seems to hold conflicts, but was not read. What is it?"
            place = table.sheet.place(layout.header_row, column)
            question = layout_question(table, text, _ways_to_read_conflicts(table, column), place)
            findings.questions.append(replace(question, stops_draw=True))


def _ways_to_read_conflicts(table: Table, column: int) -> list[Option]:
    options = []
    if table.kind == "conflicts" and not table.is_grid and is_numbered_person(table.header[column]):
        people = [column, *table.columns.get("reviewer", ())]
        answer = reduce(Choices.plus_all, (role_answer(table, each, "seat") for each in people))
        options.append(Option("More reviewers who have a conflict", answer))
    if table.is_grid:
        options.append(Option("One more column of the grid", role_answer(table, column, GRID)))
    if "conflict" in ROLES[table.kind]:
        options.append(Option("Conflicts", role_answer(table, column, "conflict")))
    return [*options, unused_option(table, column)]


def _check_headless_cells(table: Table, findings: Findings) -> None:
    """A cell under no header is a stray remark in a workbook; in a text file, it shows a shifted row."""
    sheet, roles = table.sheet, table.layout.roles
    unread = [column for column, role in enumerate(roles) if not role and column not in table.layout.ignored]
    gaps = [column for column in unread if table.header and not cell_at(table.header, column)]
    is_noted = False
    for record in table.records():
        extra = [*gaps, *range(len(roles), len(record.cells))]
        column = next((column for column in extra if cell_at(record.cells, column)), None)
        if column is None:
            continue
        cell, place = record.cells[column], sheet.place(record.row, column)
        ignore = findings.writing("", place, "Do not read that cell")
        if table.is_grid and (is_grade(cell) or is_mark(cell) or bid_for(cell) is not None):
            findings.bad_row(
                "no header",
                f"{quoted(cell)} is in a column without a header. Type its header in the table.",
                place,
                ignore,
            )
        elif sheet.delimiter and column >= len(roles) and not table.is_grid:
            separator = "a tab" if sheet.delimiter.isspace() else quoted(sheet.delimiter)
            message = (
                f"{quoted(cell)} is beyond the last column. "
                f"A cell in this row may have been split at {separator}."
            )
            findings.bad_row("shifted", message, place, ignore)
        elif not is_noted:
            findings.note(f"{quoted(cell)} is in a column without a header, which was not read.", place)
            is_noted = True


def cells_with_only_a_colour(table: Table) -> list[tuple[int, int]]:
    if not (table.is_grid and table.sheet.shaded):
        return []
    rows, columns = {record.row for record in table.records()}, set(table.columns[GRID])
    shaded = [(row, column) for row, column in table.sheet.shaded if row in rows and column in columns]
    return [(row, column) for row, column in shaded if not cell_at(table.sheet.row(row), column)]


def _check_colours(table: Table, findings: Findings) -> None:
    if cells := cells_with_only_a_colour(table):
        names = listed(f"{column_letters(column)}{row + 1}" for row, column in cells)
        findings.note(
            f"Some cells have a colour but no text: {names}. PeerDesk does not read colours. "
            "If a colour marks "
            "a conflict or a bid, type it in that cell under Files.",
            table.sheet.place(*cells[0]),
        )
