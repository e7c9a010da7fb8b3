"""The one owner of every review, of the scale that they share, and of the chair's rulings on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from peerdesk.model.reviews import Review, ReviewKey, Scale
from peerdesk.model.round import SCALES
from peerdesk.model.workshop import IdPair

DEFAULT_GRADES = SCALES["5 points"]


class Origin(Enum):
    OPENED = "opened"
    COLLECTED = "collected"


class Status(Enum):
    COUNTS = "counts"
    EXCLUDED = "excluded"
    OFF_SCALE = "off scale"
    CONFLICTED = "conflicted"
    IN_DOUBT = "in doubt"
    UNKNOWN_REVIEWER = "unknown reviewer"
    UNASSIGNED = "unassigned"
    REMARK = "remark"

    @property
    def is_held(self) -> bool:
        """The review waits for the chair."""
        return self not in (Status.COUNTS, Status.EXCLUDED)


@dataclass(frozen=True)
class Remark:
    """Something that a reviewer wrote outside the cells of their packet."""

    where: str
    text: str


@dataclass(frozen=True)
class LedgerEntry:
    review: Review
    origin: Origin
    sheet_scale: Scale = field(default_factory=Scale)
    """What its sheet said of the scale."""
    file_time: float = 0.0
    """When a collected file was last changed. Only a newer one revises the review."""
    was_assigned: bool = True
    """False if the paper was not this reviewer's when the review came. A later repair doesn't change it."""
    is_typed: bool = False
    earlier: tuple[Review, ...] = ()
    """The versions that a newer sheet has revised, oldest first."""
    remarks: tuple[Remark, ...] = ()
    is_copied: bool = False
    """It was opened in another chair's project, so no file of this one has it."""

    @property
    def ids(self) -> IdPair:
        return self.review.paper, self.review.reviewer


@dataclass(frozen=True)
class Amendment:
    """One field of a review, as the chair changed it, or its reviewer in the discussion."""

    key: ReviewKey
    field: str
    before: str
    after: str
    time: str
    sheet_time: float | None = None
    """When the reviewer's sheet was last changed. A correction by the chair has none."""

    @property
    def is_from_the_discussion(self) -> bool:
        return self.sheet_time is not None


@dataclass(frozen=True)
class ChosenScale:
    """What the chair said on the Ranking step."""

    scale: Scale = field(default_factory=Scale)
    is_confirmed: bool = False


@dataclass(frozen=True)
class Grading:
    """The first reviews to come in fix the scale. Later ones must fit it."""

    grades: tuple[str, ...] = ()
    """The grades that the chair set for the round. Empty is DEFAULT_GRADES."""
    from_files: Scale | None = None
    """What the opened files say, if their reviews came first. None is the scale of `grades`."""
    chosen: ChosenScale = field(default_factory=ChosenScale)
    other_columns: Mapping[str, ChosenScale] = field(default_factory=dict)
    """By header, for the score columns that the chair has left and may come back to."""


@dataclass(frozen=True)
class Ledger:
    entries: tuple[LedgerEntry, ...] = ()
    grading: Grading = field(default_factory=Grading)
    admitted: Mapping[IdPair, frozenset[Status]] = field(default_factory=dict)
    """The reasons for holding a review that the chair has overruled. Any other reason still holds it."""
    excluded: Mapping[IdPair, str] = field(default_factory=dict)
    """With the chair's reason."""
    amendments: tuple[Amendment, ...] = ()
    placed: frozenset[tuple[str, str, str]] = frozenset()
    """The paper, reviewer and text of each remark that the chair has placed. Any other holds its review."""

    def open_remarks(self, entry: LedgerEntry) -> list[Remark]:
        return [each for each in entry.remarks if (*entry.ids, each.text) not in self.placed]

    def of_origin(self, origin: Origin) -> list[LedgerEntry]:
        return [entry for entry in self.entries if entry.origin is origin]

    def graded(self, origin: Origin | None = None) -> list[LedgerEntry]:
        entries = self.entries if origin is None else self.of_origin(origin)
        return [entry for entry in entries if entry.review.grade is not None]

    @property
    def latest(self) -> list[LedgerEntry]:
        """One for each paper and reviewer: a collected review takes the place of an opened one."""
        collected = self.of_origin(Origin.COLLECTED)
        replaced = {entry.ids for entry in collected}
        return [*(entry for entry in self.of_origin(Origin.OPENED) if entry.ids not in replaced), *collected]
