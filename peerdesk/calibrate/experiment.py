"""Lu and Kong's experiment: how often does each score put two noisy papers in the right order?"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import betaincinv, comb

from peerdesk.model.arrays import Floats

_GRID = 600
SCORES = ("average", "surprisal", "sp")


@dataclass(frozen=True)
class Experiment:
    prior: float
    """Clean accept rates come from Beta(prior, prior)."""
    reviewers: int
    opposite_bias: bool
    """Paper A's noise pushes towards accept. B's does too, or pushes the other way."""
    noise_a: float

    def accuracy(self, noise_b: float) -> dict[str, float]:
        """The chance of the right order under each score, ties counting half."""
        votes_a, scores_a = self._paper(self.noise_a, 1)
        votes_b, scores_b = self._paper(noise_b, 0 if self.opposite_bias else 1)
        # [i, j]: the chance of i and j accepts with A the better paper, less that with B the better.
        b_below = np.cumsum(votes_b, axis=0) - votes_b / 2
        edge = votes_a.T @ (2 * b_below - votes_b.sum(axis=0)) / _GRID**2
        return {
            name: 0.5 + float((edge * _compare(scores_a[name], scores_b[name])).sum()) / 2 for name in SCORES
        }

    def _paper(self, noise: float, direction: int) -> tuple[Floats, dict[str, Floats]]:
        """The chance of each vote count at each clean rate, and the scores of each vote count."""
        rates = ((1 - noise) * _quantiles(self.prior) + noise * direction)[:, None]
        accepts = np.arange(self.reviewers + 1)
        votes = comb(self.reviewers, accepts) * rates**accepts * (1 - rates) ** (self.reviewers - accepts)
        # Exact predictions imply the noisy rate's mean as the prior, and its variance as the determinant.
        prior, determinant = (1 - noise) / 2 + noise * direction, (1 - noise) ** 2 / (8 * self.prior + 4)
        share = accepts / self.reviewers
        surprisal, sp = (share - prior) / np.sqrt(determinant), share / prior - (1 - share) / (1 - prior)
        for score in (surprisal, sp):
            score[[0, -1]] = -np.inf, np.inf
        return votes, {"average": share, "surprisal": surprisal, "sp": sp}


@lru_cache(maxsize=8)
def _quantiles(prior: float) -> Floats:
    return np.asarray(betaincinv(prior, prior, (np.arange(_GRID) + 0.5) / _GRID), dtype=np.float64)


def _compare(a: Floats, b: Floats) -> Floats:
    return np.where(np.isclose(a[:, None], b, rtol=0, atol=1e-12), 0.0, np.where(a[:, None] > b, 1.0, -1.0))
