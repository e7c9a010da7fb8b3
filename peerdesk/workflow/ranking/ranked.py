"""A ranking, as the window, the command line and the exports read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from peerdesk.calibrate.surprisal import Surprisal
from peerdesk.model.reviews import Criterion, Ends, RankingSettings, Review
from peerdesk.workflow.ranking.scale import SettledScale

AVERAGE, POOLED, SURPRISAL = "average", "pooled", "surprisal"
_NOTICEABLE_SHARE = 0.005


def least_noticeable(scale: SettledScale) -> float:
    """Of a difference in grades."""
    return _NOTICEABLE_SHARE * (scale.highest - scale.lowest)


def still_tied(
    averages: Sequence[float], grades: Sequence[float], places: int, scale: SettledScale
) -> set[int]:
    """Among papers listed best first: those at the line with equal averages and all but equal grades."""
    if not 0 < places < len(grades):
        return set()
    line, least = (grades[places - 1] + grades[places]) / 2, least_noticeable(scale)
    close = [n for n, grade in enumerate(grades) if abs(grade - line) < least]
    above, below = ({averages[n] for n in close if (n < places) == side} for side in (True, False))
    return {n for n in close if averages[n] in above & below}


class Flag(StrEnum):
    """A reason to discuss a paper."""

    ODD_PREDICTIONS = "odd predictions"
    SHARP_DISAGREEMENT = "sharp disagreement"
    TOO_FEW_REVIEWS = "too few reviews"


class Side(Enum):
    """Of the acceptance line."""

    IN = auto()
    OUT = auto()
    TIED = auto()
    """In a tie that spans the line, or in one that calibration broke by too little to notice."""


class Cause(Enum):
    """Of a difference between the average and the pooled grade."""

    CONFIDENCE = auto()
    LENIENCY = auto()
    EXPECTATION = auto()
    CAUTION = auto()
    """The pull towards the middle, and with topic effects towards the papers that share its reviewers."""


@dataclass(frozen=True)
class Position:
    """Under one method. The papers of a tie take up the ranks from `first` to `last`."""

    first: int
    last: int
    side: Side

    def __str__(self) -> str:
        return f"={self.first}" if self.last > self.first else str(self.first)


@dataclass(frozen=True, eq=False)
class RankedPaper:
    """Grades and changes to them are on the sheet's own scale, whichever way it runs."""

    paper: str
    reviews: tuple[Review, ...]
    track: str
    position: Position
    positions: Mapping[str, Position]
    """By method, for the average and for each other method that was compared and gives it a score."""
    is_near_line: bool
    score: float | None
    status: str
    average: float
    surprisal: Surprisal | None
    flags: tuple[Flag, ...]
    rank_range: tuple[int, int] | None
    top_chance: float | None
    changes: Mapping[Cause, float]
    """They lead from the average to the score. Empty unless that is the pooled grade."""

    @property
    def grades(self) -> list[float]:
        return [review.grade for review in self.reviews if review.grade is not None]

    @property
    def rank(self) -> int:
        return self.position.first

    @property
    def average_rank(self) -> int:
        return self.positions[AVERAGE].first

    @property
    def move(self) -> int:
        """Places gained. Any place within a tie is as good as the tie, so breaking one is no move."""
        before, after = self.positions[AVERAGE], self.position
        return max(before.first - after.last, 0) or min(before.last - after.first, 0)

    @property
    def crossing(self) -> int:
        """1 if calibration lifts it over the acceptance line, -1 if it drops it below, else 0."""
        before, after = self.positions[AVERAGE].side, self.position.side
        if before is after or Side.TIED in (before, after):
            return 0
        return 1 if after is Side.IN else -1

    @property
    def is_disputed(self) -> bool:
        """One method puts it above the line, and another below."""
        return {Side.IN, Side.OUT} <= {each.side for each in self.positions.values()}


@dataclass(frozen=True, eq=False)
class Contest:
    """Papers that compete for the same places: those of one track, or all."""

    track: str
    places: int
    rows: tuple[RankedPaper, ...]
    """Best first. Their ranks count from 1."""


@dataclass(frozen=True)
class Leniency:
    reviewer: str
    reviews: int
    effect: float
    """In grades; above 0 is more favourable, whichever way the scale runs."""
    sd: float


@dataclass(frozen=True, eq=False)
class Ranking:
    settings: RankingSettings
    method: str
    """The one that gave the scores, which is the average where there was too little to calibrate."""
    method_tried: str
    scale: SettledScale
    criteria: tuple[Criterion, ...]
    """With their scales, if the grade is their mean."""
    doubts_its_criteria: bool
    confidence_ends: Ends | None
    rows: tuple[RankedPaper, ...]
    """Best first across all tracks; ties by id."""
    contests: tuple[Contest, ...]
    leniency: tuple[Leniency, ...]
    notes: tuple[str, ...]
    before_the_discussion: Mapping[str, Position] = field(default_factory=dict)
    """By paper. Empty unless a discussion has changed a grade."""

    @property
    def places(self) -> int:
        return sum(contest.places for contest in self.contests)

    @property
    def is_by_track(self) -> bool:
        return len(self.contests) > 1

    @property
    def rows_by_contest(self) -> list[RankedPaper]:
        return [row for contest in self.contests for row in contest.rows]

    def corrects_for(self, cause: Cause) -> bool:
        return any(abs(row.changes.get(cause, 0)) > 1e-9 for row in self.rows)
