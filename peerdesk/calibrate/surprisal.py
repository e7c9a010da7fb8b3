"""Lu and Kong's Surprisal-based Score, for one paper at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from peerdesk.model.arrays import Floats, Ints

ZERO = 1e-9
BINARY_VALUES = np.array([0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Surprisal:
    status: str
    shares: Floats
    """v: the share of the reviews with each grade, worst first."""
    score: float | None = None
    sp: float | None = None
    prior: Floats | None = None
    """q: the shares that the predictions imply were expected."""
    joint: Floats | None = None
    """U: the chance of each pair of grades from two reviewers."""

    @property
    def determinant(self) -> float | None:
        return None if self.joint is None else float(np.linalg.det(self.joint))


def surprisal_vector(state: Floats, prior: Floats, determinant: float) -> Floats:
    """Unchanged by noise of the form (1 - λ) I + λ B."""
    vector: Floats = (state - prior) * determinant ** (-1 / (2 * (len(prior) - 1)))
    return vector


def invariant_surprisal(state: Floats, prior: Floats, joint: Floats) -> float:
    """Unchanged by any invertible noise. It has no sign, so it can't rank."""
    return float((state - prior) @ np.linalg.solve(joint, state - prior))


def binary_surprisal(votes: Sequence[bool], predictions: Sequence[float | None]) -> Surprisal:
    """`predictions` are chances that another reviewer accepts."""
    share = sum(votes) / len(votes)
    shares = np.array([1 - share, share])
    if share in (0, 1):
        return Surprisal("unanimous", shares, math.inf if share else -math.inf)
    sides = [
        [p for vote, p in zip(votes, predictions, strict=True) if vote == side and p is not None]
        for side in (0, 1)
    ]
    if not all(sides):
        return Surprisal("missing_prediction", shares)
    a, b = (math.fsum(side) / len(side) for side in sides)
    if a < ZERO or b > 1 - ZERO:
        return Surprisal("extreme_prediction", shares)
    return _from_predictions(shares, np.array([[1 - a, a], [1 - b, b]]), BINARY_VALUES, np.array([-1.0, 1.0]))


def graded_surprisal(grades: Ints, predictions: Floats, values: Floats) -> Surprisal:
    """`grades` index `values`, worst first. Each row of `predictions` is a distribution, or NaN."""
    shares = np.bincount(grades, minlength=len(values)) / len(grades)
    if shares[0] == 1 or shares[-1] == 1:
        return Surprisal("unanimous", shares, math.inf if shares[-1] else -math.inf)
    if not shares.all():
        return Surprisal("missing_grade", shares)
    given = ~np.isnan(predictions).any(axis=1)
    if len(set(grades[given].tolist())) < len(values):
        return Surprisal("missing_prediction", shares)
    means = np.array([predictions[given & (grades == grade)].mean(axis=0) for grade in range(len(values))])
    if (means[~np.eye(len(values), dtype=bool)] < ZERO).any():
        return Surprisal("extreme_prediction", shares)
    return _from_predictions(shares, means, values, values)


def _from_predictions(shares: Floats, means: Floats, values: Floats, sp_values: Floats) -> Surprisal:
    """means[s, t] is the mean chance that those who gave grade s put on grade t."""
    ratios = np.divide(means, means.T, out=np.ones_like(means), where=~np.eye(len(means), dtype=bool))
    prior = 1 / ratios.sum(axis=1)
    joint, sp = prior[:, None] * means, float(sp_values @ (shares / prior))
    # det(U) is this times the product of the prior. For two grades this is b - a.
    spread = float(np.linalg.det(means))
    if spread <= ZERO:
        status = "negative_determinant" if spread < -ZERO else "zero_determinant"
        return Surprisal(status, shares, None, sp, prior, joint)
    score = float(values @ surprisal_vector(shares, prior, spread * prior.prod()))
    return Surprisal("ok", shares, score, sp, prior, joint)


def sort_values(papers: Sequence[Surprisal], values: Floats, *, sp: bool = False) -> Floats:
    """One number a paper to sort by: its score, or a stand-in where that is undefined.

    Comparing averages whenever a score is undefined, as the source does, can go round in a circle. The
    stand-in is the score that the paper would have under the median prior and determinant. Never show it.
    """
    finite = [paper for paper in papers if paper.status == "ok"]
    prior = np.median([np.asarray(paper.prior) for paper in finite], axis=0) if finite else np.full(2, 0.5)
    determinant = float(np.median([paper.determinant or 0 for paper in finite])) if finite else 1 / 12
    sp_values = np.array([-1.0, 1.0]) if values is BINARY_VALUES else values

    def value(paper: Surprisal) -> float:
        own = paper.sp if sp and paper.status != "unanimous" else paper.score
        if own is not None:
            return own
        if sp:
            return float(sp_values @ (paper.shares / prior))
        return float(values @ surprisal_vector(paper.shares, prior, determinant))

    return np.array([value(paper) for paper in papers])
