"""Finds the papers and reviewers that a table about pairs names."""

from itertools import product

from peerdesk.files.questions import Option, layout_question, role_answer
from peerdesk.files.recognition.layout import CONFLICT_GRID, GRID, Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.cell_lists import split_list
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.values import NO_VALUE, is_conflict_mark, words_of
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import counted, quoted
from peerdesk.model.workshop import Pair

_MOST_ASKED_AT_ONCE = 20


def register_ids(table: Table, directories: dict[str, Directory]) -> None:
    """Meet every paper and reviewer that the table names, in its order."""
    if table.is_grid:
        grid_columns(table, directories)
        grid_columns(table, directories, CONFLICT_GRID)
    for record in table.records():
        if table.kind == "conflicts" and table.has_a_pair_a_row:
            conflicts_in(record, directories)
            continue
        for side in directories if table.has_a_pair_a_row else [table.row_side]:
            directories[side].find_for(record)
        seated_reviewers(record, directories["reviewer"])


def conflicts_in(record: Record, directories: dict[str, Directory]) -> list[Pair]:
    """A row of a list of conflicts may name several papers, or several reviewers."""
    found = []
    for directory in directories.values():
        text, place = record.identity(directory.noun)
        may_be_a_list = directory.closed_by and not record.table.layout.platform and not directory.knows(text)
        parts = split_list(text, directory) if may_be_a_list else []
        positions = (
            [directory.find(part, place) for part in parts]
            if len(parts) > 1
            else [directory.find_for(record)]
        )
        found.append([position for position in positions if position is not None])
    return list(product(found[0], found[1]))


def seated_reviewers(record: Record, reviewers: Directory) -> list[int]:
    """Those in the columns "Reviewer 1", "Reviewer 2" and so on."""
    found = (
        reviewers.find(text, record.table.sheet.place(record.row, column))
        for column in record.table.columns.get("seat", ())
        if (text := cell_at(record.cells, column)).casefold() not in NO_VALUE
    )
    return [position for position in found if position is not None]


def grid_columns(table: Table, directories: dict[str, Directory], role: str = GRID) -> list[tuple[int, int]]:
    """Each grid column that names somebody known, with their position."""
    across = directories["reviewer" if table.row_side == "paper" else "paper"]
    found = [
        (column, across.find(table.label(column), table.sheet.place(table.layout.header_row, column)))
        for column in table.columns.get(role, ())
    ]
    return [(column, position) for column, position in found if position is not None]


def without_repeated_columns(
    table: Table, columns: list[tuple[int, int]], findings: Findings
) -> list[tuple[int, int]]:
    """A paper may be bid on under two titles. Both columns are read, since either can hold a conflict."""
    reads_each_name = table.kind in ("bids", "conflicts")
    first_column: dict[tuple[int, str], int] = {}
    most_questions = len(findings.questions) + _MOST_ASKED_AT_ONCE
    for column, position in columns:
        name = words_of(table.label(column)) if reads_each_name else ""
        first = first_column.setdefault((position, name), column)
        if first != column and len(findings.questions) < most_questions:
            text = (
                f"{quoted(table.label(column))} is in this grid twice; it is also in column "
                f"{column_letters(first)}. Which column counts?"
            )
            options = [
                Option(_keeping(table, kept, dropped), role_answer(table, dropped, ""))
                for kept, dropped in ((first, column), (column, first))
            ]
            findings.questions.append(
                layout_question(table, text, options, table.sheet.place(table.layout.header_row, column))
            )
    return [(column, position) for (position, _), column in first_column.items()]


def _keeping(table: Table, kept: int, dropped: int) -> str:
    """An answer must not lose a conflict in silence."""
    cells = ((cell_at(record.cells, kept), cell_at(record.cells, dropped)) for record in table.records())
    is_marked = bool if table.kind == "conflicts" else is_conflict_mark
    lost = sum(is_marked(other) and other != own for own, other in cells)
    warning = f", which loses {counted(lost, 'conflict')} of the other" if lost else ""
    return f"Column {column_letters(kept)}{warning}"
