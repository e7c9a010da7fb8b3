"""A mapping says all there is to say about how one table is read. It is saved with the project."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from peerdesk.model.reviews import Scale
from peerdesk.model.workshop import Bid

BID_LISTS = {"wanted": Bid.YES, "willing": Bid.MAYBE, "unwanted": Bid.NO}
"""Roles of a reviewer's cell that lists papers, or of a paper's cell that lists reviewers."""
PROSE_ROLES = ("comments", "confidential", "text")
PAPER_ROLES = ("paper", "title")
PERSON_ROLES = ("reviewer", "name", "first_name", "last_name", "email")
LIST_ROLES = frozenset(
    {"topics", "conflict", "authors", "author_emails", "affiliations", "collaborators", "domains"}
    | {"first_names", "last_names", *BID_LISTS}
)
"""One cell can hold several items, and several columns are joined."""
FLAG_ROLES = ("available", "senior", "left_out", "keep", "no_conflict")
"""Their cells say yes or no."""
REPEATABLE_ROLES = LIST_ROLES | {"criterion", "grade_prediction", *PROSE_ROLES}
ROLE_OF_CELLS = {
    "bids": "bid",
    "similarity": "similarity",
    "limits": "limit",
    "conflicts": "conflict",
    "assignment": "keep",
    "reviews": "grade",
}
"""The kinds of table that are about pairs, each with the role of the value that it gives a pair."""

_PAIR = (*PAPER_ROLES, *PERSON_ROLES)
_BESIDE_PAIRS = ("authors", "author_emails", "link", "status", "conflict")
_SIGN_UP = ("affiliation", "topics", "senior", "min_load", "max_load", "available")
ROLES = {
    "papers": (
        *PAPER_ROLES, "abstract", "authors", "author_emails", "affiliations", "topics", "track", "link",
        "reviews_needed", "conflict", "collaborators", "status", "left_out", "other_id", "grades", *BID_LISTS,
        "first_names", "last_names", "time",
    ),
    "reviewers": (
        *PERSON_ROLES, *_SIGN_UP, "conflict", "track", "collaborators", "domains", "status", "left_out",
        *BID_LISTS, "time",
    ),
    "bids": (*_PAIR, "bid", "similarity", "limit", *_BESIDE_PAIRS, *_SIGN_UP, "time"),
    "similarity": (*_PAIR, "similarity", "limit", *_BESIDE_PAIRS, "time"),
    "conflicts": (*_PAIR, "conflict", "reason", "time"),
    "limits": (*_PAIR, "limit", "conflict"),
    "assignment": (*_PAIR, "draw", "keep", "conflict"),
    "reviews": (
        *_PAIR, "grade", "criterion", "confidence", "prediction", *PROSE_ROLES, "grade_prediction", "overall",
        "subreviewer", "conflict", "no_conflict", "question", "track", "time",
    ),
    "authors": (*_PAIR, "affiliation"),
    "topics": ("paper", *PERSON_ROLES, "topics"),
    "publications": (*PERSON_ROLES, "title", "abstract"),
}  # fmt: skip
"""The kinds of table, and the roles that their columns can have."""


class GradeKind(Enum):
    OVERALL = "overall"
    TOTAL = "total"
    """Of the criteria. A formula gives 0 where they are all empty, and that is no grade."""
    CRITERION = "criterion"
    """The chair ranks by it, but it is no overall grade that the authors could be told."""


@dataclass(frozen=True)
class ColumnMapping:
    role: str = ""
    """Empty for a column that is not used."""
    header: str = ""
    above: str = ""
    """What stands over it in the upper rows of the header."""
    label: str = ""
    """What a criterion or a text is called, where the header says more."""
    group: str = ""
    reviewer: str = ""
    """As `group`, and it also names the reviewer of the group's record. Likewise `paper`."""
    paper: str = ""
    separator: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    """From a cell's `value_key` to the text to read in its place. For a `question`, to its role."""
    scale: Scale = field(default_factory=Scale)
    grade_kind: GradeKind = GradeKind.OVERALL
    reason: str = ""
    is_chosen: bool = False
    """The chair gave it its role."""
    is_spare: bool = False
    """It is known not to matter, as a total or a form's own number does."""

    @property
    def name(self) -> str:
        return self.label or self.header or self.above

    @property
    def group_key(self) -> tuple[str, str, str]:
        return self.group, self.reviewer, self.paper

    @property
    def is_grouped(self) -> bool:
        return bool(self.role) and any(self.group_key)


class RowUse(Enum):
    DATA = "data"
    EMPTY = "empty"
    HEADER = "header"
    ABOVE = "above"
    """It stands above the header."""
    MARGIN = "margin"
    """A title, a remark or a total, as its structure shows."""
    LEFT_OUT = "left out"
    """By the chair."""
    OBSOLETE = "obsolete"
    """A platform's row that says nothing about the round, such as an earlier version of a review."""
    ANSWERED_AGAIN = "answered again"
    LOADS = "loads"


class Trust(Enum):
    PROPOSED = "proposed"
    CONFIRMED = "confirmed"
    KNOWN = "known"
    """Our own table, a platform's, or one with only plain headers. It needs no confirmation."""
    NOT_MAPPED = "not mapped"
    """The project has what came out of the table, and gets the mapping when it is next read."""


@dataclass(frozen=True)
class TableMapping:
    kind: str = ""
    """A key of ROLES, or empty for a table that is not read."""
    header_rows: tuple[int, ...] = ()
    """Counted from 0, as all rows are."""
    columns: tuple[ColumnMapping, ...] = ()
    rows: Mapping[int, RowUse] = field(default_factory=dict)
    """Those below the header that are not data."""
    join_rows: bool = False
    numbers_rows: bool = False
    """Without a column for the paper, each row is another paper."""
    reviewer: str = ""
    """Whose sheet it is, where no column says. Likewise `paper`."""
    paper: str = ""
    platform: str = ""
    has_exact_ids: bool = False
    """A machine wrote every id, so one that no other table has is no typo."""
    is_partial: bool = False
    """A list of reviewers that doesn't claim to have them all."""
    replaced_by: str = ""
    """The label of a later download, which is read in its place."""
    trust: Trust = Trust.KNOWN
    reason: str = ""
    """For a table that is not read, why."""

    @property
    def header_row(self) -> int:
        """The last one, or -1."""
        return max(self.header_rows, default=-1)

    @property
    def roles(self) -> list[str]:
        return [column.role for column in self.columns]

    def with_columns(self, changed: Mapping[int, ColumnMapping]) -> "TableMapping":
        return replace(self, columns=tuple(changed.get(n, each) for n, each in enumerate(self.columns)))

    def with_role(self, number: int, role: str) -> "TableMapping":
        """As the chair's choice. Another column of its group gives up a role that only one can have."""
        column = self.columns[number]
        changed = {
            other: ColumnMapping("", each.header, each.above, reason="You gave its role to another column.")
            for other, each in enumerate(self.columns)
            if role
            and role not in REPEATABLE_ROLES
            and (each.role, each.group_key) == (role, column.group_key)
        }
        if role != column.role:
            column = replace(column, values={}, scale=Scale(), separator="")
        return self.with_columns(changed | {number: replace(column, role=role, is_chosen=True)})
