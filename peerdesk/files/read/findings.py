"""Collects what one reading has to tell and to ask. Cells with one cause make one question."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from peerdesk.files.choices import Choices
from peerdesk.files.notices import Notice, cell_answer, note, rows_answer
from peerdesk.files.read.table import Record, Table, items_in
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import BadValue, value_key
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted

T = TypeVar("T")
MOST_NOTES = 2000
FILL_DOWN = "It is the same as in the row above"
USE_THE_LATER_ROW = "Use this row, and leave the earlier one out"
_LONGEST_GROUP = 100
MOST_LISTED = 200

Remedy = tuple[str, Callable[[], Choices]]
"""What the chair could do about one row. Its answer is made only if it is offered."""


@dataclass
class Tally:
    """The cells that hold one text."""

    text: str
    places: list[Place] = field(default_factory=list)
    count: int = 0
    papers: list[int] = field(default_factory=list)
    """Those that this unknown person has reviewed."""

    def add(self, place: Place) -> None:
        if place not in self.places:
            self.count += 1
            if len(self.places) < MOST_LISTED:
                self.places.append(place)


@dataclass
class BadValues:
    table: Table
    role: str
    complaint: str
    by_text: dict[str, Tally] = field(default_factory=dict)
    count: int = 0


@dataclass
class BadRows:
    table: Table
    message: str
    cells: Tally
    remedies: list[Sequence[Remedy]] = field(default_factory=list)


class Findings:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.notes: list[Notice] = []
        self.questions: list[Notice] = []
        self.bad_values: dict[tuple[Table, str], BadValues] = {}
        self.bad_rows: dict[tuple[Table, str], BadRows] = {}
        self._tables = {(table.sheet.file, table.sheet.name): table for table in tables}
        self._faulted: set[Place] = set()

    def table_at(self, place: Place) -> Table:
        return self._tables[place.file, place.sheet]

    def is_faulted(self, place: Place) -> bool:
        return place in self._faulted

    def add(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            (self.questions if notice.is_question else self.notes).append(notice)

    def note(self, message: str, place: Place | None = None) -> None:
        if len(self.notes) < MOST_NOTES:
            self.notes.append(note(message, place))

    def bad_value(self, text: str, complaint: str, place: Place) -> None:
        """`complaint` completes a sentence that begins with the quoted text."""
        if self._is_first_fault(place):
            table = self.table_at(place)
            role, written = table.role_at(place.column or 0), _as_written(table, place, text)
            if written != text:
                text, complaint = written, f"is read as {quoted(text)}, which {complaint}"
            found = self.bad_values.setdefault((table, role), BadValues(table, role, complaint))
            found.count += 1
            if text.casefold() in found.by_text or len(found.by_text) < MOST_LISTED:
                found.by_text.setdefault(text.casefold(), Tally(text)).add(place)

    def bad_row(self, cause: str, message: str, place: Place, *remedies: Remedy) -> None:
        """Leaving the row out is always offered, after the remedies that are given."""
        if self._is_first_fault(place):
            table = self.table_at(place)
            found = self.bad_rows.setdefault((table, cause), BadRows(table, message, Tally("")))
            found.cells.add(place)
            if found.cells.count <= MOST_LISTED:
                found.remedies.append((*remedies, self.leaving_out(place, "Leave the row out")))

    def leaving_out(self, place: Place, label: str) -> Remedy:
        return label, lambda: rows_answer(self.table_at(place), [place.row or 0])

    def writing(self, text: str, place: Place, label: str) -> Remedy:
        return label, lambda: cell_answer(self.table_at(place), place.row or 0, place.column or 0, text)

    def filling_down(self, place: Place) -> list[Remedy]:
        """For a list that names each paper only in the first of its rows, as merged cells do."""
        table = self.table_at(place)
        if place.row is None or place.column is None or table.groups:
            return []
        rows = range(place.row - 1, max(table.mapping.header_row, place.row - _LONGEST_GROUP), -1)
        above = next(filter(None, (cell_at(table.sheet.row(row), place.column) for row in rows)), "")
        return [self.writing(above, place, FILL_DOWN)] if above else []

    def parsed(self, parse: Callable[[str], T], text: str, place: Place) -> T | None:
        """The cell's value; None if it is bad, which is recorded."""
        try:
            return parse(text)
        except BadValue as error:
            self.bad_value(text, str(error), place)
            return None

    def field(self, parse: Callable[[str], T], record: Record, role: str) -> T | None:
        """As `parsed`; None also for an empty cell."""
        text = record.text(role)
        return self.parsed(parse, text, record.place(role)) if text else None

    def _is_first_fault(self, place: Place) -> bool:
        """A cell's first fault is the cause of any others."""
        is_first = place not in self._faulted
        if len(self._faulted) < MOST_NOTES * 10:
            self._faulted.add(place)
        return is_first


def _as_written(table: Table, place: Place, text: str) -> str:
    """A question must be about the file's own text, or its answer would never apply."""
    if place.row is None or place.column is None or not table.role_at(place.column):
        return text
    column = table.mapping.columns[place.column]
    items = items_in(cell_at(table.sheet.row(place.row), place.column), column.separator)
    return next((item for item in items if column.values.get(value_key(item)) == text), text)
