"""The pooled grade: the average, less reviewers' leniency and less the support that they expected."""

from dataclasses import dataclass

import numpy as np

from peerdesk.calibrate.effects import Effects, fit_effects
from peerdesk.model.arrays import Bools, Floats, Ints
from peerdesk.model.monitor import Monitor

FEWEST_REVIEWS = 4
FEWEST_PREDICTIONS = 10
_EXPECTATION_RATIOS = (0, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8)
_GRADE_RATIOS = (1 / 4, 1 / 2, 1, 2, 4)
_SAMPLES = 1000
_RANGE_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class ReviewArrays:
    """One entry a review. Higher grades are better; a missing prediction is NaN."""

    papers: Ints
    reviewers: Ints
    grades: Floats
    accepts: Bools
    predictions: Floats

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.papers.max()) + 1, int(self.reviewers.max()) + 1


@dataclass(frozen=True, eq=False)
class Pooled:
    effects: Effects
    expectation: Floats
    """c: the support that each paper's reviewers expected beyond the usual, in grades."""

    @property
    def scores(self) -> Floats:
        return self.effects.mean + self.effects.papers

    def rank_chances(self, places: int) -> tuple[Ints, Floats]:
        """Each paper's best and worst plausible rank, and its chance of one of the places."""
        samples = self.effects.sample_papers(_SAMPLES, seed=0)
        order = np.argsort(-np.ascontiguousarray(samples.T))
        ranks = np.empty(samples.shape, dtype=np.int64)
        np.put_along_axis(ranks.T, order, np.arange(1, len(ranks) + 1), axis=1)
        tail = (1 - _RANGE_SHARE) / 2
        return np.quantile(ranks, [tail, 1 - tail], axis=1, method="nearest").T.astype(np.int64), (
            ranks <= places
        ).mean(axis=1)


def pool(reviews: ReviewArrays, expectation_weight: float, monitor: Monitor) -> Pooled | None:
    """None where there is too little to fit, so that the average must do."""
    if len(reviews.grades) < FEWEST_REVIEWS or _is_constant(reviews.grades):
        return None
    expectation = _expectation(reviews, monitor.part(0, 0.5))
    adjusted = reviews.grades - expectation_weight * expectation[reviews.papers]
    if _is_constant(adjusted):
        return None
    effects = fit_effects(
        adjusted, reviews.papers, reviews.reviewers, reviews.shape, _GRADE_RATIOS, monitor.part(0.5, 1)
    )
    return Pooled(effects, expectation)


def _expectation(reviews: ReviewArrays, monitor: Monitor) -> Floats:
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
    fit = fit_effects(rest, papers, reviews.reviewers[given], reviews.shape, _EXPECTATION_RATIOS, monitor)
    return fit.papers / (gamma - min(beta, gamma / 2))


def _is_constant(values: Floats) -> bool:
    return bool(np.ptp(values) <= 1e-12 * np.abs(values).max())
