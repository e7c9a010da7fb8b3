"""What every method is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from peerdesk.calibrate.pooled import ReviewArrays
from peerdesk.calibrate.surprisal import Surprisal
from peerdesk.model.arrays import Floats
from peerdesk.model.reviews import RankingSettings, Review
from peerdesk.workflow.ranking.ranked import Cause, Leniency
from peerdesk.workflow.ranking.scale import SettledScale


@dataclass(frozen=True, eq=False)
class Scored:
    """One entry a paper. Nothing here depends on the places or the tracks."""

    keys: Floats
    """What the papers are sorted by, highest first."""
    scores: Sequence[float | None]
    statuses: Sequence[str]
    notes: Sequence[str] = ()
    is_only_the_average: bool = False
    leniency: Sequence[Leniency] = ()
    samples: Floats | None = None
    """Papers by samples of their keys."""
    changes: Mapping[Cause, Floats] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Evidence:
    panels: list[tuple[Review, ...]]
    """Each paper's graded reviews."""
    arrays: ReviewArrays
    """The same reviews, with higher grades better whichever way the scale runs."""
    scale: SettledScale
    surprisals: list[Surprisal]
    grade_values: Floats
    settings: RankingSettings

    @property
    def averages(self) -> Floats:
        return np.asarray(
            np.bincount(self.arrays.papers, self.arrays.grades) / np.bincount(self.arrays.papers)
        )

    @property
    def prediction_count(self) -> int:
        return int((~np.isnan(self.arrays.predictions)).sum())

    def as_grades(self, keys: Floats) -> Scored:
        """With the keys as the scores, on the sheet's own scale. Adding 0.0 turns -0.0 into 0.0."""
        return Scored(keys, (self.scale.sign * keys + 0.0).tolist(), ["ok"] * len(keys))
