"""Tables about pairs, as lists or grids: bids, similarity, conflicts, limits and the assignment."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from peerdesk.files.headers import kinds_named
from peerdesk.files.layout import GRID, Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.values import (
    NO_VALUE,
    BadValue,
    bid_for,
    is_flag,
    is_number,
    parse_flag,
    parse_list,
    parse_number,
    parse_probability,
)
from peerdesk.model.arrays import Floats
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Bid, Pair

_GRID_ROLE = {"bids": "bid", "similarity": "similarity", "limits": "limit", "conflicts": "conflict"}
_VALUE_ROLES = ("bid", "similarity", "limit", "conflict")


def register_ids(table: Table, directories: dict[str, Directory]) -> None:
    """Meet every paper and reviewer that the table names, in its order."""
    sides = [row_side(table)] if table.is_grid or table.lists_conflicts_in_a_column else list(directories)
    if table.is_grid:
        grid_columns(table, directories)
    for record in table.records():
        for side in sides:
            directories[side].find(*record.identity(side))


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


class PairReader:
    """Fills the facts about pairs, once every paper and reviewer is known."""

    def __init__(self, directories: dict[str, Directory], findings: Findings, monitor: Monitor) -> None:
        self._directories, self._findings, self._monitor = directories, findings, monitor
        self._shape = len(directories["paper"]), len(directories["reviewer"])
        self.bids: NDArray[np.int8] | None = None
        self.scores: Floats | None = None
        self.conflicts: dict[Pair, str] = {}
        self.limits: dict[Pair, float] = {}
        self.kept: set[Pair] = set()
        self._sources: dict[tuple[str, Pair], tuple[Table, int, int]] = {}

    def read(self, table: Table) -> None:
        roles = {*table.columns, _GRID_ROLE.get(table.kind)}
        if "bid" in roles and self.bids is None:
            self.bids = np.zeros(self._shape, dtype=np.int8)
        if "similarity" in roles and self.scores is None:
            self.scores = np.full(self._shape, np.nan)
        if table.is_grid:
            self._read_grid(table)
        if table.is_grid or table.lists_conflicts_in_a_column:
            return
        first_draw = next((record.text("draw") for record in table.records()), "")
        blank_is_conflict = table.kind == "conflicts" and self._blank_is_conflict(table)
        for record in table.records():
            self._monitor.check()
            if record.text("draw") != first_draw:
                self._findings.note("It holds several draws. Only the first was read.", table.sheet.place())
                break
            self._read_row(record, blank_is_conflict and not record.text("conflict"))

    def _blank_is_conflict(self, table: Table) -> bool:
        """In a list of conflicts each row declares one, unless a column of yes and no picks out some."""
        if not any(is_flag(text) for record in table.records() if (text := record.text("conflict"))):
            return True
        if "conflicts" in kinds_named(table.sheet.label):
            for record in table.records():
                if not record.text("conflict"):
                    self._findings.problem(
                        'Is this pair a conflict? Write "yes" or "no".', record.place("conflict")
                    )
        return False

    def read_conflict_column(self, table: Table) -> None:
        """A papers table that lists conflicted reviewers, or the other way round."""
        side, other = ("paper", "reviewer") if "paper" in table.columns else ("reviewer", "paper")
        for record in table.records():
            own = self._directories[side].find(*record.identity(side))
            for text in parse_list(record.text("conflict")):
                for position in self._find_each(other, text, record.place("conflict")):
                    if own is not None:
                        pair = (own, position) if side == "paper" else (position, own)
                        self.conflicts.setdefault(pair, "declared")

    def _find_each(self, side: str, text: str, place: Place) -> Iterator[int]:
        directory = self._directories[side]
        if directory.position(text) is None and text.casefold() in NO_VALUE:
            return
        # A form writes its ticked boxes as "12: A title, 13: Another".
        parts = re.findall(r"(?:^|, )(\S+):", text) or re.split(r"\s*,\s*", text)
        for part in parts if all(directory.position(part) is not None for part in parts) else [text]:
            if (position := directory.find(part, place)) is not None:
                yield position

    def _read_row(self, record: Record, is_conflict: bool) -> None:
        table = record.table
        paper = self._directories["paper"].find(*record.identity("paper"))
        reviewer = self._directories["reviewer"].find(*record.identity("reviewer"))
        pair = None if paper is None or reviewer is None else (paper, reviewer)
        for role in _VALUE_ROLES:
            for column in table.columns.get(role, ()):
                self._read_cell(role, pair, record, column)
        is_kept = "keep" not in table.columns or self._findings.field(parse_flag, record, "keep")
        if pair and table.kind == "assignment" and is_kept:
            self.kept.add(pair)
        if pair and is_conflict:
            self.conflicts[pair] = record.text("reason") or "declared"

    def _read_grid(self, table: Table) -> None:
        side, role = row_side(table), _GRID_ROLE.get(table.kind, "kept")
        columns = grid_columns(table, self._directories)
        header = table.layout.header_row
        seen: dict[int, Place] = {}
        for column, position in columns:
            self._refuse_repeat(seen, position, table.header[column], table.sheet.place(header, column))
        seen.clear()
        positions = np.array([position for _, position in columns], dtype=np.int64)
        for record in table.records():
            self._monitor.check()
            own = self._directories[side].find(*record.identity(side))
            if own is not None and self._refuse_repeat(seen, own, *record.identity(side)):
                continue
            if own is not None and role == "similarity" and self.scores is not None:
                line = self.scores[own] if side == "paper" else self.scores[:, own]
                numbers = _plain_numbers(record.cells, columns)
                if numbers is not None and np.isnan(line[positions]).all():
                    line[positions] = numbers
                    continue
            for column, position in columns:
                if cell_at(record.cells, column):
                    pair = None if own is None else (own, position) if side == "paper" else (position, own)
                    self._read_cell(role, pair, record, column)

    def _refuse_repeat(self, seen: dict[int, Place], position: int, text: str, place: Place) -> bool:
        first = seen.setdefault(position, place)
        if first != place:
            self._findings.problem(
                f"{quoted(text)} is in this grid twice; it is also at {first.cell}.", place
            )
        return first != place

    def _read_cell(self, role: str, pair: Pair | None, record: Record, column: int) -> None:
        table, text = record.table, cell_at(record.cells, column)
        try:
            value = _parse(role, text, table)
        except BadValue as error:
            self._findings.problem(f"{quoted(text)} {error}.", table.sheet.place(record.row, column))
            return
        if pair is None or value is None:
            return
        if value is Bid.CONFLICT:
            reason = record.text("reason") or ("declared in the bids" if role == "bid" else "declared")
            self.conflicts.setdefault(pair, reason)
            if role == "bid" and self.bids is not None:
                self.bids[pair] = Bid.CONFLICT
        elif role == "kept":
            self.kept.add(pair)
        else:
            self._store(role, pair, value, (table, record.row, column))

    def _store(self, role: str, pair: Pair, value: float, source: tuple[Table, int, int]) -> None:
        store = {"bid": self.bids, "similarity": self.scores, "limit": self.limits}[role]
        assert store is not None
        earlier = store.get(pair, np.nan) if isinstance(store, dict) else store.item(pair)
        if role == "bid" and earlier == Bid.CONFLICT:
            return
        if earlier != earlier or (role == "bid" and earlier == Bid.NO_ANSWER):
            store[pair] = value
            if not source[0].is_grid:
                self._sources[role, pair] = source
        elif earlier != value:
            table, row, column = source
            first = self._sources.get((role, pair))
            where = f"at {first[0].sheet.place(*first[1:])}" if first else "in another table"
            text = cell_at(table.sheet.row(row), column)
            self._findings.problem(
                f"{quoted(text)} contradicts the {role} for the same pair {where}. Keep one of them.",
                table.sheet.place(row, column),
            )


def _plain_numbers(cells: list[str], columns: list[tuple[int, int]]) -> Floats | None:
    """A whole row at once, where it holds nothing but ordinary numbers."""
    if not columns or len(cells) <= columns[-1][0]:
        return None
    is_contiguous = columns[-1][0] - columns[0][0] + 1 == len(columns)
    texts = cells[columns[0][0] : columns[-1][0] + 1] if is_contiguous else [cells[c] for c, _ in columns]
    if "_" in "".join(texts):
        return None
    try:
        numbers = np.array(texts, dtype=np.float64)
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def _parse(role: str, text: str, table: Table) -> float | None:
    """A cell's value; `Bid.CONFLICT` for a conflict; None if it says nothing."""
    if role == "bid":
        bid = table.layout.meaning_of(text)
        if bid is None and is_number(text):
            raise BadValue(
                "is a number, which doesn't say which way the bids run. Say what each number means"
            )
        if bid is None:
            raise BadValue(
                "is not a bid that PeerDesk knows. Use yes, maybe, no or conflict, or say what it means"
            )
        return None if bid is Bid.NO_ANSWER else bid
    if role != "kept" and text[:1].isalpha() and bid_for(text) is Bid.CONFLICT:
        return Bid.CONFLICT
    if role == "kept":
        return 1 if parse_flag(text) else None
    if role == "conflict":
        return Bid.CONFLICT if _marks_conflict(text, table) else None
    if text.casefold() in NO_VALUE:
        return None
    return (
        parse_probability(text)
        if role == "limit"
        else parse_number(text, table.sheet.delimiter in (";", "\t"))
    )


def _marks_conflict(text: str, table: Table) -> bool:
    try:
        return parse_flag(text)
    except BadValue:
        if table.is_grid:
            raise BadValue('is neither "yes" nor "no". Mark a conflict with x, 1, yes or conflict') from None
        # In a list, any other word is the kind of conflict: "advisor".
        return True
