"""Tables about pairs, as lists or grids: bids, similarity, conflicts, limits and the assignment."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from peerdesk.files.recognition.headers import kinds_named
from peerdesk.files.recognition.layout import CONFLICT_GRID, ROLE_OF_CELLS, Record, Table
from peerdesk.files.recognition.words import role_name
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.bid_marks import BidMarks
from peerdesk.files.tables.cell_lists import CellLists
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.tables.pair_cells import parse_pair_cell, plain_numbers
from peerdesk.files.tables.sides import conflicts_in, grid_columns, seated_reviewers, without_repeated_columns
from peerdesk.files.values import (
    BadValue,
    is_conflict_mark,
    is_flag,
    parse_flag,
)
from peerdesk.model.arrays import Floats
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place
from peerdesk.model.wording import listed, quoted
from peerdesk.model.workshop import Bid, Pair

_VALUE_ROLES = ("bid", "similarity", "limit", "conflict")


def _earlier_conflict(record: Record, column: int) -> Record | None:
    """Somebody who bids again and skips a paper has not taken their conflict with it back."""
    if not record.table.layout.replaced_rows:
        return None
    answered = [each for each in record.with_earlier_answers() if each.text_in(column)]
    return answered[-1] if answered and is_conflict_mark(answered[-1].text_in(column)) else None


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

    def take_listed(self, lists: CellLists) -> None:
        """What cells with several papers or people said. A table of its own says more, so it comes first."""
        for pair, reason in lists.conflicts.items():
            self.conflicts.setdefault(pair, reason)
        if lists.bids and self.bids is None:
            self.bids = np.zeros(self._shape, dtype=np.int8)
        for pair, bid in lists.bids.items():
            if self.bids is not None and self.bids[pair] == Bid.NO_ANSWER:
                self.bids[pair] = bid

    def read(self, table: Table) -> None:
        self._marks = BidMarks(table)
        self._read_table(table)
        if assumed := [f"{quoted(mark)} as {bid.word}" for mark, bid in self._marks.assumed.items()]:
            self._findings.note(f"Its marks were read like this: {listed(assumed)}.", table.sheet.place())

    def _read_table(self, table: Table) -> None:
        roles = {*table.columns, ROLE_OF_CELLS[table.kind]}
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
            paper = self._directories["paper"].find_for(record)
            panel = seated_reviewers(record, self._directories["reviewer"])
            pairs = [] if paper is None else [(paper, reviewer) for reviewer in panel]
            if table.kind == "conflicts":
                self.conflicts |= dict.fromkeys(pairs, "declared")
            else:
                self.kept.update(pairs)

    def _blank_is_conflict(self, table: Table) -> bool:
        """In a list of conflicts each row declares one, unless a column of yes and no picks out some."""
        if not any(is_flag(text) for record in table.records() if (text := record.text("conflict"))):
            return True
        if "conflicts" in kinds_named(table.sheet.label):
            for record in table.records():
                if not record.text("conflict"):
                    place = record.place("conflict")
                    yes, no = (
                        self._findings.writing(word, place, word.capitalize()) for word in ("yes", "no")
                    )
                    self._findings.bad_row("blank conflict", "Is this pair a conflict?", place, yes, no)
        return False

    def _read_row(self, record: Record, is_conflict: bool) -> None:
        table = record.table
        pairs: Sequence[Pair]
        if table.kind == "conflicts":
            pairs = conflicts_in(record, self._directories)
        else:
            paper, reviewer = (
                self._directories["paper"].find_for(record),
                self._directories["reviewer"].find_for(record),
            )
            pairs = () if paper is None or reviewer is None else ((paper, reviewer),)
        for pair in pairs or (None,):
            for role in _VALUE_ROLES:
                for column in table.columns.get(role, ()):
                    self._read_cell(role, pair, record, column)
        is_kept = "keep" not in table.columns or self._findings.field(parse_flag, record, "keep")
        if table.kind == "assignment" and is_kept:
            self.kept.update(pairs)
        if is_conflict:
            self.conflicts |= dict.fromkeys(pairs, record.text("reason") or "declared")

    def _read_grid(self, table: Table) -> None:
        side, role = table.row_side, ROLE_OF_CELLS[table.kind]
        columns = without_repeated_columns(table, grid_columns(table, self._directories), self._findings)
        about_conflicts = grid_columns(table, self._directories, CONFLICT_GRID)
        seen: dict[int, Place] = {}
        positions = np.array([position for _, position in columns], dtype=np.int64)
        for record in table.records():
            self._monitor.check()
            own, (text, place) = self._directories[side].find_for(record), record.identity(side)
            # In a form about conflicts, a second answer adds to the first.
            if own is not None and seen.setdefault(own, place) != place and role != "conflict":
                message = f"{quoted(text)} is in this grid twice; it is also at {seen[own].cell}."
                earlier = self._findings.leaving_out(seen[own], "Use this row, and leave the earlier one out")
                self._findings.bad_row("row twice", message, place, earlier)
                continue
            if own is not None:
                for answer in record.with_earlier_answers():
                    for column, position in about_conflicts:
                        self._read_cell("conflict", (position, own), answer, column)
            if own is not None and role == "similarity" and self.scores is not None:
                line = self.scores[own] if side == "paper" else self.scores[:, own]
                numbers = plain_numbers(record.cells, columns)
                if numbers is not None and np.isnan(line[positions]).all():
                    line[positions] = numbers
                    continue
            for column, position in columns:
                source = record if record.text_in(column) else _earlier_conflict(record, column)
                if source:
                    pair = None if own is None else (own, position) if side == "paper" else (position, own)
                    self._read_cell(role, pair, source, column)

    def _read_cell(self, role: str, pair: Pair | None, record: Record, column: int) -> None:
        table, text = record.table, cell_at(record.cells, column)
        try:
            value = parse_pair_cell(role, text, table, self._marks)
        except BadValue as error:
            self._findings.bad_value(text, str(error), table.sheet.place(record.row, column))
            return
        if pair is None or value is None:
            return
        if value is Bid.CONFLICT:
            reason = record.text("reason") or ("declared in the bids" if role == "bid" else "declared")
            self.conflicts.setdefault(pair, reason)
            if role == "bid" and self.bids is not None:
                self.bids[pair] = Bid.CONFLICT
        elif role == "keep":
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
            where = f"at {first[0].sheet.place(*first[1:])}" if first else "in another table or column"
            text = cell_at(table.sheet.row(row), column)
            place = table.sheet.place(row, column)
            remedies = [self._findings.writing("", place, "Use the earlier one")]
            if first:
                remedies.insert(
                    0, self._findings.writing("", first[0].sheet.place(*first[1:]), "Use this one")
                )
            message = f"{quoted(text)} contradicts the {role_name(role)} for the same pair {where}."
            self._findings.bad_row("contradiction", message, place, *remedies)
