"""The pooled grade: the average, less reviewers' leniency and less the support that they expected."""

from dataclasses import dataclass, replace

import numpy as np

from peerdesk.calibrate.effects import Effects, Grid, Observations
from peerdesk.model.arrays import Bools, Floats, Ints
from peerdesk.model.monitor import Monitor

FEWEST_REVIEWS = 4
FEWEST_PREDICTIONS = 10
_EXPECTATION_RATIOS = (0, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8)
_GRADE_RATIOS = (1 / 4, 1 / 2, 1, 2, 4)
ALIKE_SHARES = (0, 1 / 4)
_SAMPLES = 1000


@dataclass(frozen=True, eq=False)
class ReviewArrays:
    """One entry a review. Higher grades are better; a missing prediction is NaN."""

    papers: Ints
    reviewers: Ints
    grades: Floats
    accepts: Bools
    predictions: Floats
    weights: Floats
    """Only their ratios matter."""
    first_grades: Floats | None = None
    """Those that the predictions were made with, if a discussion has changed any. `accepts` are of these."""

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.papers.max()) + 1, int(self.reviewers.max()) + 1

    @property
    def is_split(self) -> Bools:
        """For each paper, whether it has both an accept and a reject."""
        accepts = np.bincount(self.papers, self.accepts)
        return (accepts > 0) & (accepts < np.bincount(self.papers))


@dataclass(frozen=True, eq=False)
class Pooled:
    scores: Floats
    samples: Floats
    """Papers by seeded samples of their effects."""
    leniency: Floats
    leniency_sd: Floats
    expectation: Floats
    """The expected support of each paper whose panel is split, and 0 for the others."""
    group_count: int
    """Of papers that share no reviewer."""


def pool(
    reviews: ReviewArrays, expectation_weight: float, monitor: Monitor, *, topic_effects: bool
) -> Pooled | None:
    """None where there is too little to fit, so that the average must do."""
    if len(reviews.grades) < FEWEST_REVIEWS or _is_constant(reviews.grades):
        return None
    shares = ALIKE_SHARES if topic_effects else (0,)
    first = reviews if reviews.first_grades is None else replace(reviews, grades=reviews.first_grades)
    expected = expected_support(first, shares, monitor.part(0, 0.6))
    # As in Lu and Kong's score, predictions never overturn a panel that agrees.
    expectation = np.where(reviews.is_split, expected, 0)
    adjusted = reviews.grades - expectation_weight * expectation[reviews.papers]
    if _is_constant(adjusted):
        return None
    seen = Observations(adjusted, reviews.weights, reviews.papers, reviews.reviewers, reviews.shape)
    effects = Effects(seen, Grid(_GRADE_RATIOS, shares), monitor.part(0.6, 1))
    return Pooled(
        scores=effects.mean + effects.papers,
        samples=effects.sample_papers(_SAMPLES, seed=0),
        leniency=effects.reviewers,
        leniency_sd=effects.spread.reviewer_sd,
        expectation=expectation,
        group_count=effects.group_count,
    )


def expected_support(reviews: ReviewArrays, alike_shares: tuple[float, ...], monitor: Monitor) -> Floats:
    """c: the support that each paper's reviewers expected beyond the usual, in grades."""
    nothing = np.zeros(reviews.shape[0])
    given = ~np.isnan(reviews.predictions)
    if given.sum() < FEWEST_PREDICTIONS or reviews.accepts.all() or not reviews.accepts.any():
        return nothing
    papers, grades, predictions = reviews.papers[given], reviews.grades[given], reviews.predictions[given]
    within = grades - (np.bincount(papers, grades) / np.maximum(np.bincount(papers), 1))[papers]
    if np.abs(within).max() <= 1e-9 * np.abs(grades).max():
        return nothing
    # Reviewers project their own grade on to others (beta); a grade buys some chance of acceptance (gamma).
    beta = max(0.0, float(within @ predictions / (within @ within)))
    gamma = float(np.cov(reviews.accepts, reviews.grades, bias=True)[0, 1] / reviews.grades.var())
    rest = predictions - beta * grades
    if np.ptp(rest) < 1e-9:
        return nothing
    seen = Observations(rest, reviews.weights[given], papers, reviews.reviewers[given], reviews.shape)
    effects = Effects(seen, Grid(_EXPECTATION_RATIOS, alike_shares), monitor)
    return effects.papers / (gamma - min(beta, gamma / 2))


def _is_constant(values: Floats) -> bool:
    return bool(np.ptp(values) <= 1e-12 * np.abs(values).max())
