"""What a sheet is taken for, and what each of its columns means."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.vocabulary import NO_ADDRESS
from peerdesk.model.problems import Place
from peerdesk.model.reviews import Scale
from peerdesk.model.workshop import Bid

GRID = "grid"
"""The role of a column whose header is an id, and whose cells each hold one pair's value."""

CONFLICT_GRID = "conflict_grid"
"""As GRID, for a form's question about conflicts that stands beside its question about bids."""

ROLE_OF_CELLS = {
    "bids": "bid",
    "similarity": "similarity",
    "limits": "limit",
    "conflicts": "conflict",
    "assignment": "keep",
    "reviews": "grade",
}
"""The kinds that can be grids, and what a grid's cell then is."""
GRID_KINDS = tuple(ROLE_OF_CELLS)
BID_LISTS = {"wanted": Bid.YES, "willing": Bid.MAYBE, "unwanted": Bid.NO}
"""Roles of a reviewer's cell that lists papers, or of a paper's cell that lists reviewers."""
PROSE_ROLES = ("comments", "confidential", "text")

SLOT_ROLES = (
    "grade",
    "reviewer",
    "prediction",
    "confidence",
    "subreviewer",
    "criterion",
    "conflict",
    "no_conflict",
    *PROSE_ROLES,
)
"""Where a row holds several reviews, each has its own columns for these."""

REPEATABLE_ROLES = {
    GRID, CONFLICT_GRID, "seat", "criterion", "grade_prediction", "topics", "conflict", "authors",
    "author_emails", "affiliations", *BID_LISTS, *PROSE_ROLES,
}  # fmt: skip

_PERSON = ("reviewer", "name", "first_name", "last_name", "email")
_PAIR = ("paper", "title", *_PERSON)
_BESIDE_A_GRID = ("authors", "author_emails", "link", "status", "conflict", GRID)
_SIGN_UP = ("affiliation", "topics", "senior", "min_load", "max_load", "available")
ROLES = {
    "papers": (
        "paper", "title", "abstract", "authors", "author_emails", "affiliations", "topics", "track", "link",
        "reviews_needed", "conflict", "collaborators", "status", "left_out", "other_id", "grades", *BID_LISTS,
    ),
    "reviewers": (
        *_PERSON, *_SIGN_UP, "conflict", "track", "collaborators", "domains", "status", "left_out",
        *BID_LISTS,
    ),
    "bids": (*_PAIR, "bid", "similarity", "limit", *_BESIDE_A_GRID, CONFLICT_GRID, *_SIGN_UP),
    "similarity": (*_PAIR, "similarity", "limit", *_BESIDE_A_GRID),
    "conflicts": (*_PAIR, "conflict", "reason", "seat", GRID),
    "limits": (*_PAIR, "limit", "conflict", GRID),
    "assignment": (*_PAIR, "draw", "keep", "conflict", "seat", GRID),
    "reviews": (
        *_PAIR, "grade", "prediction", "grade_prediction", "confidence", *PROSE_ROLES, "criterion",
        "subreviewer", "conflict", "no_conflict", "question", "track", GRID,
    ),
    "authors": (*_PAIR, "affiliation"),
    "topics": ("paper", *_PERSON, "topics"),
    "publications": (*_PERSON, "title", "abstract"),
}  # fmt: skip
"""The kinds of table, and the roles that their columns can have."""


class Unread(Enum):
    """Why a sheet is not read."""

    NO_TABLE = auto()
    """A note is enough, unless its file gives nothing else."""
    NOT_NEEDED = auto()
    REPLACED = auto()
    BY_CHOICE = auto()
    UNCLEAR = auto()
    """It seems to matter, so the chair is asked."""
    UNRELATED = auto()
    """It could be read, but seems to be about something else. The chair is asked."""


@dataclass(frozen=True)
class Layout:
    kind: str
    """A key of ROLES, or empty for a sheet that is not read."""
    header_row: int = -1
    roles: tuple[str, ...] = ()
    """One a column; empty for a column that is not read."""
    bid_words: Mapping[str, Bid] = field(default_factory=dict)
    """Meanings that replace or add to the usual ones."""
    legend: Mapping[str, Bid] = field(default_factory=dict)
    """What the sheet itself says that its marks mean."""
    values: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """What the chair said to read in place of a text, by role and text in lower case."""
    labels: Mapping[int, str] = field(default_factory=dict)
    """The paper or person that each column of a grid, or of a block of reviews, is about."""
    ignored: frozenset[int] = frozenset()
    """Columns that are known not to matter, so that nothing is said about them."""
    remark: str = ""
    """A decision that the chair should know of. On a sheet that is not read, the reason."""
    unread: Unread = Unread.NO_TABLE
    alternatives: "tuple[Layout, ...]" = ()
    """For an unclear sheet, the ways of reading it, likeliest first."""
    is_chosen: bool = False
    """The chair said what kind of table it is."""
    chosen_columns: frozenset[int] = frozenset()
    """The chair gave these their roles."""
    platform: str = ""
    has_exact_ids: bool = False
    """A machine wrote every id, so one that no other table has is no typo."""
    is_partial: bool = False
    """A reviewers table that doesn't claim to list them all."""
    is_form: bool = False
    load_row: int | None = None
    """A row below a grid that gives the most papers for each person above it."""
    owner: str = ""
    """The reviewer who is named above a score sheet."""
    scale: Scale = field(default_factory=Scale)
    """What a platform is known to grade on."""
    header: tuple[str, ...] = ()
    """Replaces the sheet's header, where it takes up two rows or a platform adds columns."""
    rewrite: Callable[[list[str]], list[str]] | None = None
    """Turns a platform's row into plain cells, each in its own place."""
    skipped_rows: frozenset[int] = frozenset()
    doubted_rows: tuple[int, ...] = ()
    """They may be totals. They are read until the chair says so."""
    doubted_columns: tuple[int, ...] = ()
    """They may be computed from the others. They are not read until the chair says what they are."""
    replaced_rows: Mapping[int, int] = field(default_factory=dict)
    """A form's earlier answers, each with the row of the later one."""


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

    @property
    def has_blocks(self) -> bool:
        """Reviews side by side, each in a block of columns that is named after a judge or a paper."""
        return bool(self.layout.labels) and self.kind == "reviews" and not self.is_grid

    @property
    def has_several_reviews_a_row(self) -> bool:
        return self.has_blocks or len(self.columns.get("grade", ())) > 1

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

    def label(self, column: int) -> str:
        return self.layout.labels.get(column) or cell_at(self.header, column)

    def role_of_cells(self, column: int) -> str:
        """What each cell of this column is: in a grid of bids, a "bid"."""
        role = cell_at(self.layout.roles, column)
        return {GRID: ROLE_OF_CELLS.get(self.kind, ""), CONFLICT_GRID: "conflict"}.get(role, role)

    @property
    def names_papers(self) -> bool:
        return "paper" in self.columns or ("title" in self.columns and self.kind != "publications")

    @property
    def row_side(self) -> str:
        return "paper" if self.names_papers else "reviewer"

    @property
    def may_give_loads(self) -> bool:
        """Of a grid: whether its columns are people who are still to get their papers."""
        return self.row_side == "paper" and self.kind != "reviews"

    @property
    def has_a_pair_a_row(self) -> bool:
        return not (
            self.is_grid or self.has_blocks or self.lists_conflicts_in_a_column or "seat" in self.columns
        )

    @property
    def lists_conflicts_in_a_column(self) -> bool:
        """A row a paper, with its conflicted reviewers in one cell; or the other way round."""
        has_person = any(role in self.columns for role in _PERSON)
        return (
            "conflict" in self.columns
            and self.kind != "reviews"
            and (self.is_grid or self.names_papers != has_person)
        )

    def records(self, *, with_replaced: bool = False) -> Iterator["Record"]:
        """The rows below the header, but for blank ones, repeated headers, totals and earlier answers."""
        layout = self.layout
        header = self.sheet.row(layout.header_row) if layout.header_row >= 0 else []
        skipped = layout.skipped_rows if with_replaced else layout.skipped_rows.union(layout.replaced_rows)
        is_as_written = not (layout.rewrite or layout.values)
        for row, cells in self.sheet.filled_rows(layout.header_row + 1):
            if cells != header and row not in skipped:
                yield Record(self, row, cells if is_as_written else self.as_read(cells))

    def left_out_records(self) -> Iterator["Record"]:
        """The rows that the chair has left out, as the file has them."""
        if self.sheet.source:
            for row, cells in self.sheet.source.filled_rows(self.layout.header_row + 1):
                if self.sheet.is_left_out(row):
                    yield Record(self, row, self.as_read(cells))

    def text_as_read(self, row: int, column: int) -> str:
        """After the chair's answers."""
        return cell_at(self.as_read(self.sheet.row(row)), column)

    def as_read(self, cells: list[str]) -> list[str]:
        layout = self.layout
        cells = layout.rewrite(cells) if layout.rewrite else cells
        if not layout.values:
            return cells
        return [
            layout.values.get((self.role_of_cells(c), text.casefold()), text) for c, text in enumerate(cells)
        ]

    def reads_row(self, row: int) -> bool:
        layout, cells = self.layout, self.sheet.row(row)
        is_skipped = row <= layout.header_row or row in layout.skipped_rows or row in layout.replaced_rows
        return bool(cells) and not is_skipped

    def cells_to_show(self, row: int) -> list[str]:
        """As the file has them, with the chair's corrections and the columns that a platform adds."""
        if row == self.layout.header_row:
            return self.header
        if self.sheet.source and self.sheet.is_left_out(row):
            return self.sheet.source.row(row)
        cells = self.sheet.row(row)
        if not (self.layout.rewrite and self.layout.header and self.reads_row(row)):
            return cells
        width = len(self.sheet.row(self.layout.header_row))
        return [*(cell_at(cells, column) for column in range(width)), *self.layout.rewrite(cells)[width:]]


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

    def text_in(self, column: int) -> str:
        return cell_at(self.cells, column)

    def with_earlier_answers(self) -> list["Record"]:
        """This row last, after those that the same person sent to the form before."""
        table = self.table
        rows = (earlier for earlier, later in table.layout.replaced_rows.items() if later == self.row)
        return [*(Record(table, row, table.as_read(table.sheet.row(row))) for row in rows), self]

    def place(self, role: str) -> Place:
        columns = self.table.columns.get(role)
        return self.table.sheet.place(self.row, columns[0] if columns else None)

    @property
    def person_name(self) -> str:
        return self.text("name") or f"{self.text('first_name')} {self.text('last_name')}".strip()

    @property
    def email(self) -> str:
        text = self.text("email")
        return "" if text == NO_ADDRESS else text

    def identity(self, side: str) -> tuple[str, Place]:
        """How this row refers to its "paper" or "reviewer", and where."""
        if side == "paper":
            role = "paper" if self.text("paper") or "title" not in self.table.columns else "title"
            return self.text(role), self.place(role)
        if self.text("reviewer") or ("reviewer" in self.table.columns and not self.table.layout.is_form):
            return self.text(side), self.place(side)
        if self.email:
            return self.email, self.place("email")
        return self.person_name, self.place("name" if "name" in self.table.columns else "last_name")
