"""What a sheet is taken for, and what each of its columns means."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import bid_for
from peerdesk.model.problems import Place
from peerdesk.model.workshop import Bid

GRID = "grid"
"""The role of a column whose header is an id, and whose cells each hold one pair's value."""

REPEATABLE_ROLES = {
    GRID,
    "seat",
    "criterion",
    "grade_prediction",
    "topics",
    "conflict",
    "authors",
    "author_emails",
    "affiliations",
}
MARGINS = {
    "total",
    "totals",
    "grand total",
    "sum",
    "count",
    "average",
    "mean",
    "note",
    "notes",
    "comment",
    "comments",
    "remarks",
}
"""Headers of a grid's rows and columns that are no paper or reviewer."""

_PERSON = ("reviewer", "name", "first_name", "last_name", "email")
_PAIR = ("paper", "title", *_PERSON)
ROLES = {
    "papers": (
        *("paper", "title", "abstract", "authors", "author_emails", "affiliations", "topics", "track"),
        *("reviews_needed", "conflict", "left_out"),
    ),
    "reviewers": (
        *_PERSON,
        "affiliation",
        "topics",
        "senior",
        "min_load",
        "max_load",
        "conflict",
        "track",
        "collaborators",
        "domains",
        "left_out",
    ),
    "bids": (*_PAIR, "bid", "similarity", "conflict", "limit", GRID),
    "similarity": (*_PAIR, "similarity", "conflict", "limit", GRID),
    "conflicts": (*_PAIR, "conflict", "reason", GRID),
    "limits": (*_PAIR, "limit", "conflict", GRID),
    "assignment": (*_PAIR, "draw", "keep", "conflict", "seat", GRID),
    "reviews": (
        *_PAIR,
        "grade",
        "prediction",
        "grade_prediction",
        "confidence",
        "comments",
        "confidential",
        "criterion",
        GRID,
    ),
    "authors": (*_PAIR, "affiliation"),
    "topics": ("paper", *_PERSON, "topics"),
    "publications": (*_PERSON, "title", "abstract"),
}
"""The kinds of table, and the roles that their columns can have."""


@dataclass(frozen=True)
class Layout:
    kind: str
    """A key of ROLES, or empty for a sheet that is not read."""
    header_row: int = -1
    roles: tuple[str, ...] = ()
    """One a column; empty for a column that is not read."""
    bid_words: Mapping[str, Bid] = field(default_factory=dict)
    """Meanings that replace or add to the usual ones."""
    ignored: frozenset[int] = frozenset()
    """Columns that are known not to matter, so that nothing is said about them."""
    remark: str = ""
    """A decision that the chair should know of. On a sheet that is not read, the reason."""
    is_doubtful: bool = False
    """The sheet is not read but seems to matter, so the import must not go on without it."""
    is_refused_by_chair: bool = False
    """The chair chose not to read the sheet, so nothing is said about it."""
    platform: str = ""
    has_exact_ids: bool = False
    """A machine wrote every id, so one that no other table has is no typo."""
    is_partial: bool = False
    """A reviewers table that doesn't claim to list them all."""
    header: tuple[str, ...] = ()
    """Replaces the sheet's header, where a platform adds columns or wraps ids in other words."""
    rewrite: Callable[[list[str]], list[str]] | None = None
    """Turns a platform's row into plain cells, each in its own place."""
    skipped_rows: frozenset[int] = frozenset()

    def meaning_of(self, bid: str) -> Bid | None:
        return self.bid_words.get(bid.casefold().removesuffix(".0"), bid_for(bid))


@dataclass(frozen=True, eq=False)
class Table:
    sheet: Sheet
    layout: Layout

    @property
    def kind(self) -> str:
        return self.layout.kind

    @property
    def is_grid(self) -> bool:
        return GRID in self.columns

    @cached_property
    def header(self) -> list[str]:
        if self.layout.header:
            return list(self.layout.header)
        return self.sheet.row(self.layout.header_row) if self.layout.header_row >= 0 else []

    @cached_property
    def columns(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for column, role in enumerate(self.layout.roles):
            if role:
                columns.setdefault(role, []).append(column)
        return columns

    @property
    def has_a_pair_a_row(self) -> bool:
        return not (self.is_grid or self.lists_conflicts_in_a_column or "seat" in self.columns)

    @property
    def lists_conflicts_in_a_column(self) -> bool:
        """A row a paper, with its conflicted reviewers in one cell; or the other way round."""
        has_person = any(role in self.columns for role in _PERSON)
        is_one_sided = ("paper" in self.columns) != has_person
        return "conflict" in self.columns and (self.is_grid or is_one_sided)

    def _is_margin(self, cells: list[str]) -> bool:
        return next(filter(None, cells)).casefold().rstrip(":") in MARGINS

    def records(self) -> Iterator["Record"]:
        """The rows below the header, but for blank ones, repeats of the header, and totals."""
        layout = self.layout
        header = self.sheet.row(layout.header_row) if layout.header_row >= 0 else []
        for row, cells in self.sheet.filled_rows(layout.header_row + 1):
            if cells != header and row not in layout.skipped_rows and not self._is_margin(cells):
                yield Record(self, row, layout.rewrite(cells) if layout.rewrite else cells)

    def cells_of(self, row: int) -> list[str]:
        """Any row, as it is read."""
        cells, layout = self.sheet.row(row), self.layout
        if row == layout.header_row:
            return self.header
        return layout.rewrite(cells) if layout.rewrite and cells and row > layout.header_row else cells


@dataclass(frozen=True, slots=True)
class Record:
    table: Table
    row: int
    cells: list[str]

    def text(self, role: str) -> str:
        """The cell with this role. Several columns of one role make a list."""
        columns = self.table.columns.get(role)
        if not columns:
            return ""
        if len(columns) == 1:
            return cell_at(self.cells, columns[0])
        return "; ".join(filter(None, (cell_at(self.cells, column) for column in columns)))

    def place(self, role: str) -> Place:
        columns = self.table.columns.get(role)
        return self.table.sheet.place(self.row, columns[0] if columns else None)

    @property
    def person_name(self) -> str:
        return self.text("name") or f"{self.text('first_name')} {self.text('last_name')}".strip()

    def identity(self, side: str) -> tuple[str, Place]:
        """How this row refers to its "paper" or "reviewer", and where."""
        if side == "paper" or "reviewer" in self.table.columns:
            return self.text(side), self.place(side)
        if (email := self.text("email")) not in ("", "anonymous"):
            return email, self.place("email")
        return self.person_name, self.place("name" if "name" in self.table.columns else "last_name")
