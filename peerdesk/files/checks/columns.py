"""Checks of a table's columns: those that it needs are there, and nothing that is read is broken."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from peerdesk.files.choices import GRID, SEAT, Choices, MappingEdit
from peerdesk.files.grades import is_grade
from peerdesk.files.mapping import REPEATABLE_ROLES, ROLES, ColumnMapping, RowUse, TableMapping
from peerdesk.files.notices import (
    Notice,
    Option,
    kind_option,
    layout_question,
    mapping_answer,
    role_answer,
    skip_option,
    unused_option,
)
from peerdesk.files.propose.candidate import NAMING_A_PERSON
from peerdesk.files.propose.editing import missing_columns
from peerdesk.files.propose.headers import is_numbered_person, kinds_named, plain_role, speaks_of_conflicts
from peerdesk.files.propose.proposing import Proposal
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.pairs import picks_out_conflicts
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import bid_for, is_conflict_mark, is_mark
from peerdesk.files.words import KIND_NAMES, role_name
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import counted, listed, quoted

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


def why_unreadable(table: Table, edit: MappingEdit) -> Notice | None:
    """None if it has the columns that it needs, once each."""
    misfit = _misfit(table, edit.mapping, edit) if edit.is_whole and edit.mapping else None
    return misfit or _missing_column(table) or _doubled_column(table)


def check_columns(proposal: Proposal, findings: Findings) -> None:
    table = proposal.table
    findings.questions += _doubted_columns(table, proposal.layout.doubted_columns)
    _check_faults(table, findings)
    _check_unread_columns(table, findings)
    _check_headless_cells(table, findings)
    _check_blank_conflicts(table, findings)
    _check_lists(table, findings)
    _check_colours(table, findings)


def _which_column(table: Table, role: str, text: str, *others: Option) -> Notice:
    columns = sorted(range(len(table.header))[:_MOST_COLUMNS_OFFERED], key=lambda c: bool(table.role_at(c)))
    options = [Option(_column_name(table, c), role_answer(table, c, role)) for c in columns]
    options += [*others, skip_option(table)]
    return layout_question(table, f"{text} Which one is it?", options, is_proposed=False)


def _misfit(table: Table, saved: TableMapping, edit: MappingEdit) -> Notice | None:
    """Where a mapping's file names a row or a column that the table lacks."""
    if saved.header_row >= len(table.sheet):
        text = f"The mapping has the header in row {saved.header_row + 1}, below the end of the table."
        return layout_question(table, text, [skip_option(table)], is_proposed=False)
    for number in missing_columns(saved, table.mapping):
        column = saved.columns[number]
        if column.role not in edit.roles.values():
            name = quoted(column.header) if column.header else f"column {column_letters(number)}"
            text = f"The mapping has {name} for the {role_name(column.role)}, but that is not in the table."
            return _which_column(table, column.role, text)
    return None


def _missing_column(table: Table) -> Notice | None:
    names = {side for group in (table.shared, *table.groups) for side in group.names}
    roles = {*table.columns, *names}
    if roles & {"email", "name", "last_name"}:
        roles.add("reviewer")
    if table.names_papers or ("title" in roles and table.kind != "publications"):
        roles.add("paper")
    if "criterion" in roles:
        roles.add("grade")
    needed = _REQUIRED.get(table.kind, "paper reviewer").split()
    if table.kind == "topics" or (table.kind == "conflicts" and table.lists_conflicts_in_a_column):
        needed = [] if roles & {"paper", "reviewer"} else ["paper"]
    missing = next((role for role in needed if role not in roles), None)
    if missing is None:
        return None
    others = []
    if missing == "paper" and table.kind in ("papers", "reviews"):
        numbered = mapping_answer(table, replace(table.mapping, numbers_rows=True))
        others.append(Option("None: each row is another paper", numbered))
    if table.kind == "bids" and not table.groups:
        label = "None: each row is a reviewer, with lists of the papers that they want"
        others.append(replace(kind_option(table, "reviewers"), label=label))
    text = f"To read this as {KIND_NAMES[table.kind]}, PeerDesk needs a column for the {role_name(missing)}."
    return _which_column(table, missing, text, *others)


def _doubled_column(table: Table) -> Notice | None:
    for group in (table.shared, *table.groups):
        for role, columns in group.columns.items():
            is_single = role not in REPEATABLE_ROLES or (table.kind == "conflicts" and bool(group.own))
            if len(columns) < 2 or not is_single:
                continue
            options = [
                Option(_keeping(table, kept, columns), _without_others(table, kept, columns))
                for kept in columns[:_MOST_COLUMNS_OFFERED]
            ]
            names = listed(_column_name(table, column) for column in columns)
            text = f"{names} all look like the column for the {role_name(role)}. Which one is it?"
            if group.own and group.names:
                text = (
                    f"{quoted(next(iter(group.names.values())))} is in this grid twice. Which column counts?"
                )
            return layout_question(
                table, text, options, table.sheet.place(table.mapping.header_row, columns[1])
            )
    return None


def _without_others(table: Table, kept: int, columns: Sequence[int]) -> Choices:
    return reduce(Choices.plus_all, (role_answer(table, column, "") for column in columns if column != kept))


def _keeping(table: Table, kept: int, columns: Sequence[int]) -> str:
    """An answer must not lose a conflict in silence."""
    is_marked = bool if table.role_at(kept) == "conflict" else is_conflict_mark
    cells = ((row.text_in(kept), row.text_in(other)) for row in table.rows() for other in columns)
    lost = sum(is_marked(other) and other != own for own, other in cells)
    warning = f", which loses {counted(lost, 'conflict')} of the other" if lost else ""
    return f"{_column_name(table, kept)}{warning}"


def _doubted_columns(table: Table, columns: Sequence[int]) -> Iterator[Notice]:
    other = "reviewer" if table.row_side == "paper" else "paper"
    for column in (each for each in columns if not table.mapping.columns[each].is_chosen):
        options = [Option(f"It is a {other}", role_answer(table, column, GRID)), unused_option(table, column)]
        header = quoted(table.header[column], 40)
        text = (
            f"The column {header} may be computed from the other columns, or may be a {other}. Which is it?"
        )
        place = table.sheet.place(table.mapping.header_row, column)
        yield layout_question(table, text, options, place, is_proposed=False)


def _column_name(table: Table, column: int) -> str:
    header = cell_at(table.header, column)
    return (
        f"Column {column_letters(column)}, {quoted(header, 40)}"
        if header
        else f"Column {column_letters(column)}"
    )


def _check_faults(table: Table, findings: Findings) -> None:
    for (row, column), fault in table.sheet.faults.items():
        role, place, use = table.role_at(column), table.sheet.place(row, column), table.use_of(row)
        if row == table.mapping.header_row or (role and use is RowUse.DATA):
            remedies = [findings.writing("", place, "Read it as an empty cell")]
            if role in ("conflict", "bid") and use is RowUse.DATA:
                text = "conflict" if role == "bid" else "yes"
                remedies.insert(0, findings.writing(text, place, "Read it as a conflict"))
            findings.bad_row(fault, f"This cell {fault}.", place, *remedies)


def _is_unexplained(column: ColumnMapping) -> bool:
    return not (column.role or column.is_spare or column.is_chosen)


def _check_unread_columns(table: Table, findings: Findings) -> None:
    """A column that isn't read gets a note. If it may hold conflicts, a note is not enough."""
    unread = [
        c for c, column in enumerate(table.mapping.columns) if column.header and _is_unexplained(column)
    ]
    if not unread:
        return
    headers = listed(quoted(table.header[c]) for c in unread)
    findings.note(f"PeerDesk does not use these columns: {headers}.", table.sheet.place())
    marked = {c for row in table.rows() for c in unread if row.text_in(c).casefold() in ("conflict", "coi")}
    for column in unread:
        header = table.header[column]
        bare = plain_role(header.rstrip("0123456789 "))
        is_second_id = table.kind == "conflicts" and bare in ("paper", *NAMING_A_PERSON)
        if column in marked or is_second_id or speaks_of_conflicts(header.partition("[")[0]):
            text = f"The column {quoted(header)} seems to hold conflicts, but was not read. What is it?"
            place = table.sheet.place(table.mapping.header_row, column)
            question = layout_question(table, text, _ways_to_read_conflicts(table, column), place)
            findings.questions.append(replace(question, stops_draw=True))


def _ways_to_read_conflicts(table: Table, column: int) -> list[Option]:
    options = []
    if table.kind == "conflicts" and not table.is_grid and is_numbered_person(table.header[column]):
        people = [column, *table.columns.get("reviewer", ())]
        answer = reduce(Choices.plus_all, (role_answer(table, each, SEAT) for each in people))
        options.append(Option("More reviewers who have a conflict", answer))
    if table.is_grid:
        options.append(Option("One more column of the grid", role_answer(table, column, GRID)))
    if "conflict" in ROLES[table.kind]:
        options.append(Option("Conflicts", role_answer(table, column, "conflict")))
    return [*options, unused_option(table, column)]


def _check_headless_cells(table: Table, findings: Findings) -> None:
    """A cell under no header is a stray remark in a workbook; in a text file, it shows a shifted row."""
    sheet, columns = table.sheet, table.mapping.columns
    width = max((c + 1 for c, column in enumerate(columns) if column.header), default=0)
    gaps = [c for c, column in enumerate(columns) if width and not column.name and _is_unexplained(column)]
    is_noted = False
    for record in table.rows() if gaps else ():
        column = next((c for c in takewhile(len(record.cells).__gt__, gaps) if record.cells[c]), None)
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
        elif sheet.delimiter and column >= width and not table.is_grid:
            separator = "a tab" if sheet.delimiter.isspace() else quoted(sheet.delimiter)
            message = (
                f"{quoted(cell)} is beyond the last column. "
                f"A cell in this row may have been split at {separator}."
            )
            findings.bad_row("shifted", message, place, ignore)
        elif not is_noted:
            findings.note(f"{quoted(cell)} is in a column without a header, which was not read.", place)
            is_noted = True


def _check_blank_conflicts(table: Table, findings: Findings) -> None:
    """In a file that is named after conflicts, a row without a yes or a no may well be one."""
    is_a_list = table.kind == "conflicts" and table.has_a_pair_a_row
    if is_a_list and "conflicts" in kinds_named(table.sheet.label) and picks_out_conflicts(table):
        for place in (row.place("conflict") for row in table.rows() if not row.text("conflict")):
            yes, no = (findings.writing(word, place, word.capitalize()) for word in ("yes", "no"))
            findings.bad_row("blank conflict", "Is this pair a conflict?", place, yes, no)


def _check_lists(table: Table, findings: Findings) -> None:
    """Items are paired by their place, so one that is missing would give a grade to the wrong reviewer."""
    rows = table.rows() if len(table.listing_columns) > 1 else ()
    for row in (replace(each, group=group) for each in rows for group in table.groups or [table.shared]):
        if len(lengths := {len(items) for items in row.lists.values()}) > 1:
            message = (
                f"The lists in this row have {listed(map(str, sorted(lengths)))} items, "
                "so they can't be paired."
            )
            findings.bad_row("uneven lists", message, row.place_of(max(row.lists)))


def cells_with_only_a_colour(table: Table) -> list[tuple[int, int]]:
    columns = {column for group in table.groups for column in group.own} if table.is_grid else ()
    shaded = [
        (row, column) for row, column in table.sheet.shaded if column in columns and row < len(table.sheet)
    ]
    return [
        (r, c) for r, c in shaded if table.use_of(r) is RowUse.DATA and not cell_at(table.sheet.row(r), c)
    ]


def _check_colours(table: Table, findings: Findings) -> None:
    if cells := cells_with_only_a_colour(table):
        names = listed(f"{column_letters(column)}{row + 1}" for row, column in cells)
        findings.note(
            f"Some cells have a colour but no text: {names}. PeerDesk does not read colours. "
            "If a colour marks "
            "a conflict or a bid, type it in that cell under Files.",
            table.sheet.place(*cells[0]),
        )
