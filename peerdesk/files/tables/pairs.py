"""Tables about pairs, as lists or grids: bids, similarity, conflicts, limits and the assignment."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from peerdesk.files.recognition.headers import kinds_named
from peerdesk.files.recognition.layout import Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.tables.pair_cells import parse_pair_cell, plain_numbers
from peerdesk.files.tables.sides import grid_columns, row_side, seated_reviewers
from peerdesk.files.values import (
    NO_VALUE,
    BadValue,
    is_flag,
    parse_flag,
    parse_list,
)
from peerdesk.model.arrays import Floats
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Bid, Pair

_GRID_ROLE = {"bids": "bid", "similarity": "similarity", "limits": "limit", "conflicts": "conflict"}
_VALUE_ROLES = ("bid", "similarity", "limit", "conflict")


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
        if "seat" in table.columns:
            self._read_panels(table)
        if not table.has_a_pair_a_row:
            return
        first_draw = next((record.text("draw") for record in table.records()), "")
        blank_is_conflict = table.kind == "conflicts" and self._blank_is_conflict(table)
        for record in table.records():
            self._monitor.check()
            if record.text("draw") != first_draw:
                self._findings.note("It holds several draws. Only the first was read.", table.sheet.place())
                break
            self._read_row(record, blank_is_conflict and not record.text("conflict"))

    def _read_panels(self, table: Table) -> None:
        for record in table.records():
            paper = self._directories["paper"].find(*record.identity("paper"))
            panel = seated_reviewers(record, self._directories["reviewer"])
            if paper is not None:
                self.kept.update((paper, reviewer) for reviewer in panel)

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
                numbers = plain_numbers(record.cells, columns)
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
            value = parse_pair_cell(role, text, table)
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
