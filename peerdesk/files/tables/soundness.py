"""Checks for every table: nothing read is broken, and nothing is dropped unsaid."""

from peerdesk.files.recognition.headers import role_of, speaks_of_conflicts
from peerdesk.files.recognition.layout import REPEATABLE_ROLES, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.findings import Findings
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


def check_table(table: Table, findings: Findings) -> None:
    sheet, layout = table.sheet, table.layout
    for remark in filter(None, (sheet.remark, layout.remark)):
        findings.note(remark, sheet.place())
    for (row, column), fault in sheet.faults.items():
        is_read = column < len(layout.roles) and layout.roles[column]
        if row == layout.header_row or (row > layout.header_row and is_read):
            findings.problem(f"This cell {fault}.", sheet.place(row, column))
    if missing := _missing_roles(table):
        findings.problem(f"As a table of {table.kind}, this needs a column for the {missing}.", sheet.place())
    for role, columns in table.columns.items():
        if len(columns) > 1 and role not in REPEATABLE_ROLES and len(table.columns.get("grade", ())) < 2:
            first, second = (quoted(cell_at(table.header, column)) for column in columns[:2])
            findings.problem(
                f"{first} and {second} both look like the {role.replace('_', ' ')} column. Rename one.",
                sheet.place(layout.header_row, columns[1]),
            )
    _check_unread_columns(table, findings)
    _check_headless_cells(table, findings)


def _missing_roles(table: Table) -> str:
    roles = set(table.columns)
    roles |= {"reviewer"} if roles & {"email", "name", "last_name", "seat"} else set()
    if (
        table.is_grid
        or table.kind == "topics"
        or (table.kind == "conflicts" and table.lists_conflicts_in_a_column)
    ):
        return "" if roles & {"paper", "reviewer"} else "paper or the reviewer"
    return listed(role for role in _REQUIRED.get(table.kind, "paper reviewer").split() if role not in roles)


def _check_unread_columns(table: Table, findings: Findings) -> None:
    """A column that isn't read gets a note. If it may hold conflicts, a note is not enough."""
    layout = table.layout
    unread = [
        c for c, text in enumerate(table.header) if text and not layout.roles[c] and c not in layout.ignored
    ]
    if not unread:
        return
    findings.note(
        f"Columns not used: {listed(quoted(table.header[c]) for c in unread)}.", table.sheet.place()
    )
    marked = {
        c
        for record in table.records()
        for c in unread
        if cell_at(record.cells, c).casefold() in ("conflict", "coi")
    }
    for column in unread:
        header = table.header[column]
        is_second_id = table.kind == "conflicts" and role_of(header.rstrip("0123456789 ")) in (
            "paper",
            "reviewer",
            "name",
            "email",
        )
        if column in marked or is_second_id or speaks_of_conflicts(header.partition("[")[0]):
            findings.problem(
                f"The column {quoted(header)} seems to hold conflicts, but can't be read here. List them "
                'one a row in a table named "conflicts", with the headers "paper" and "reviewer".',
                table.sheet.place(layout.header_row, column),
            )


def _check_headless_cells(table: Table, findings: Findings) -> None:
    """A cell under no header is a stray remark in a workbook; in a text file, it shows a shifted row."""
    sheet, roles = table.sheet, table.layout.roles
    unread = [column for column, role in enumerate(roles) if not role]
    gaps = [column for column in unread if table.header and not cell_at(table.header, column)]
    for record in table.records():
        extra = [*gaps, *range(len(roles), len(record.cells))]
        column = next((column for column in extra if cell_at(record.cells, column)), None)
        if column is None:
            continue
        text, place = quoted(record.cells[column]), sheet.place(record.row, column)
        if table.is_grid:
            findings.problem(f"{text} is in a column without a header. Give the column its id.", place)
        elif sheet.delimiter and column >= len(roles):
            findings.problem(
                f"{text} is beyond the last column. If a value in this row contains "
                f"{'a tab' if sheet.delimiter.isspace() else quoted(sheet.delimiter)}, put it in quotes.",
                place,
            )
        else:
            findings.note(f"{text} is in a column without a header, which was not read.", place)
            return
