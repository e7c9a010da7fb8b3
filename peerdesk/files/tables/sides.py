"""Finds the papers and reviewers that a table about pairs names."""

from peerdesk.files.recognition.layout import GRID, Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.directory import Directory
from peerdesk.files.values import NO_VALUE


def register_ids(table: Table, directories: dict[str, Directory]) -> None:
    """Meet every paper and reviewer that the table names, in its order."""
    sides = list(directories) if table.has_a_pair_a_row else [row_side(table)]
    if table.is_grid:
        grid_columns(table, directories)
    for record in table.records():
        for side in sides:
            directories[side].find(*record.identity(side))
        seated_reviewers(record, directories["reviewer"])


def seated_reviewers(record: Record, reviewers: Directory) -> list[int]:
    """Those in the columns "Reviewer 1", "Reviewer 2" and so on."""
    found = (
        reviewers.find(text, record.table.sheet.place(record.row, column))
        for column in record.table.columns.get("seat", ())
        if (text := cell_at(record.cells, column)).casefold() not in NO_VALUE
    )
    return [position for position in found if position is not None]


def grid_columns(table: Table, directories: dict[str, Directory]) -> list[tuple[int, int]]:
    """Each grid column that names somebody known, with their position."""
    across = directories["reviewer" if row_side(table) == "paper" else "paper"]
    found = [
        (
            column,
            across.find(cell_at(table.header, column), table.sheet.place(table.layout.header_row, column)),
        )
        for column in table.columns[GRID]
    ]
    return [(column, position) for column, position in found if position is not None]


def row_side(table: Table) -> str:
    return "paper" if "paper" in table.columns else "reviewer"
