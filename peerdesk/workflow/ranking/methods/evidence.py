"""What every method is given, and what it gives back."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from peerdesk.calibrate.order import ranks_by
from peerdesk.calibrate.pooled import ReviewArrays
from peerdesk.calibrate.surprisal import Surprisal
from peerdesk.model.arrays import Floats
from peerdesk.model.reviews import RankingSettings, Review
from peerdesk.workflow.ranking.ranked import Flag, Leniency, RankedPaper
from peerdesk.workflow.ranking.scale import SettledScale


@dataclass(frozen=True)
class Scored:
    rows: Sequence[RankedPaper]
    notes: Sequence[str] = ()
    leniency: Sequence[Leniency] = ()


@dataclass(frozen=True, eq=False)
class Evidence:
    panels: list[tuple[Review, ...]]
    """Each paper's graded reviews."""
    arrays: ReviewArrays
    """The same reviews, with higher grades better whichever way the scale runs."""
    scale: SettledScale
    surprisals: list[Surprisal]
    """Empty without predictions, unless the method needs them."""
    grade_values: Floats
    settings: RankingSettings
    places: int

    @property
    def averages(self) -> Floats:
        return np.asarray(
            np.bincount(self.arrays.papers, self.arrays.grades) / np.bincount(self.arrays.papers)
        )

    @property
    def prediction_count(self) -> int:
        return int((~np.isnan(self.arrays.predictions)).sum())

    def rows(self, keys: Floats) -> list[RankedPaper]:
        """The papers ranked by these keys, which are also their scores, on the sheet's own scale."""
        averages, sign = self.averages, self.scale.sign
        ranks, average_ranks = ranks_by(keys, averages).tolist(), ranks_by(averages).tolist()
        usual_reviews = statistics.median(map(len, self.panels))
        # Adding 0.0 turns -0.0 into 0.0.
        return [
            RankedPaper(
                paper=panel[0].paper,
                reviews=panel,
                rank=ranks[p],
                score=float(sign * keys[p]) + 0.0,
                status="ok",
                average=float(sign * averages[p]) + 0.0,
                average_rank=average_ranks[p],
                surprisal=self.surprisals[p] if self.surprisals else None,
                flags=self._flags(p, usual_reviews),
            )
            for p, panel in enumerate(self.panels)
        ]

    def _flags(self, paper: int, usual_reviews: float) -> tuple[Flag, ...]:
        grades, scale = self.arrays.grades[self.arrays.papers == paper], self.scale
        accepts = np.mean(grades >= scale.sign * scale.accept_from)
        if len(scale.grades) <= 2:
            is_split = 0.4 <= accepts <= 0.6
        else:
            is_split = 0 < accepts < 1 and np.ptp(grades) > (scale.highest - scale.lowest) / 2
        found = {
            Flag.ODD_PREDICTIONS: self.surprisals and self.surprisals[paper].status == "negative_determinant",
            Flag.SHARP_DISAGREEMENT: is_split,
            Flag.TOO_FEW_REVIEWS: len(grades) < min(max(usual_reviews, 2), 3),
        }
        return tuple(flag for flag, holds in found.items() if holds)
