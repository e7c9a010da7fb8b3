"""A ranking, as the window, the command line and the exports read it."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from peerdesk.calibrate.surprisal import (
    Surprisal,
)
from peerdesk.model.reviews import RankingSettings, Review
from peerdesk.workflow.ranking.scale import SettledScale


class Flag(StrEnum):
    """A reason to discuss a paper."""

    ODD_PREDICTIONS = "odd predictions"
    SHARP_DISAGREEMENT = "sharp disagreement"
    TOO_FEW_REVIEWS = "too few reviews"


@dataclass(frozen=True, eq=False)
class RankedPaper:
    """Grades and changes to them are on the sheet's own scale, whichever way it runs."""

    paper: str
    reviews: tuple[Review, ...]
    rank: int
    score: float | None
    status: str
    average: float
    average_rank: int
    surprisal: Surprisal | None
    flags: tuple[Flag, ...]
    rank_range: tuple[int, int] | None = None
    top_chance: float | None = None
    leniency_change: float = 0.0
    expectation_change: float = 0.0

    @property
    def grades(self) -> list[float]:
        return [review.grade for review in self.reviews if review.grade is not None]

    @property
    def move(self) -> int:
        return self.average_rank - self.rank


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
    scale: SettledScale
    places: int
    rows: tuple[RankedPaper, ...]
    """Best first; ties by id."""
    leniency: tuple[Leniency, ...]
    notes: tuple[str, ...]

    def crossing(self, row: RankedPaper) -> int:
        """1 if calibration lifts the paper over the acceptance line, -1 if it drops it below, else 0.

        A paper in a tie that spans the line was on neither side of it.
        """
        if row.average_rank == self.tied_at_line:
            return 0
        return (row.rank <= self.places) - (row.average_rank <= self.places)

    @cached_property
    def average_ties(self) -> Counter[int]:
        return Counter(row.average_rank for row in self.rows)

    @cached_property
    def tied_at_line(self) -> int | None:
        """The average rank shared by papers that don't all fit in the places."""
        return next(
            (rank for rank, size in self.average_ties.items() if rank <= self.places < rank + size - 1), None
        )
