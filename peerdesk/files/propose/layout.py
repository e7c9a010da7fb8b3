"""A draft of a mapping: what a sheet is taken for, and a role for each column."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from peerdesk.files.mapping import PROSE_ROLES
from peerdesk.model.reviews import Scale
from peerdesk.model.workshop import Bid

SLOT_ROLES = (
    "grade", "reviewer", "prediction", "confidence", "subreviewer", "criterion", "conflict", "no_conflict",
    *PROSE_ROLES,
)  # fmt: skip
"""Where a row holds several reviews, each has its own columns for these."""


@dataclass(frozen=True)
class Layout:
    kind: str
    """A key of ROLES, or empty for a sheet that is not read."""
    header_row: int = -1
    roles: tuple[str, ...] = ()
    """One a column, and perhaps one of GROUPED_ROLES."""
    legend: Mapping[str, Bid] = field(default_factory=dict)
    """What the sheet, or its platform, says that its marks mean."""
    labels: Mapping[int, str] = field(default_factory=dict)
    """The paper or person that each column of a grid, or of a block of reviews, is about."""
    ignored: frozenset[int] = frozenset()
    """Columns that are known not to matter."""
    remark: str = ""
    """A decision that the chair should know of. On a sheet that is not read, the reason."""
    is_unclear: bool = False
    """It is not read, but it seems to matter."""
    is_needless: bool = False
    """It is not read, and that is no loss."""
    alternatives: "tuple[Layout, ...]" = ()
    """For an unclear sheet, the ways of reading it, likeliest first."""
    platform: str = ""
    has_exact_ids: bool = False
    is_partial: bool = False
    is_form: bool = False
    load_row: int | None = None
    owner: str = ""
    """The reviewer who is named above a score sheet."""
    scale: Scale = field(default_factory=Scale)
    """What a platform is known to grade on."""
    header: tuple[str, ...] = ()
    """A platform's, with the columns that it adds."""
    rewrite: Callable[[list[str]], list[str]] | None = None
    """Turns a platform's row into plain cells, each in its own place."""
    skipped_rows: frozenset[int] = frozenset()
    doubted_rows: tuple[int, ...] = ()
    """They may be totals. They are read until the chair says so."""
    doubted_columns: tuple[int, ...] = ()
    """They may be computed from the others. They are not read until the chair says what they are."""

    @property
    def could_be_a_form(self) -> bool:
        """Also where its kind is still a question."""
        return self.is_form or any(each.is_form for each in self.alternatives)
