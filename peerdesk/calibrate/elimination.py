"""The effects of papers and reviewers, for a known mean and known variance ratios.

The larger side is eliminated in closed form. What is left has the size of the smaller side, and one
decomposition of it serves every ratio of that side. Variances are in units of the noise's.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import linalg, sparse

from peerdesk.calibrate.topics import Likeness
from peerdesk.model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Side:
    """The papers or the reviewers of one part."""

    totals: Floats
    """For each of them, the reviews' total weight and their weighted sum."""
    likeness: Likeness | None = None
    alike_share: float = 0.0
    """C: the effects' covariance is their ratio times (1 - C) I + C K."""


class _Eliminated:
    """H, the covariance of one side's effects if the other side's were known: diag(own) + S T S'."""

    def __init__(self, side: Side, ratio: float) -> None:
        weights, own_ratio = side.totals[:, 0], ratio * (1 - side.alike_share)
        shrink = 1 / (1 + own_ratio * weights)
        self.own = own_ratio * shrink
        self.log_determinant = float(np.log1p(own_ratio * weights).sum())
        self._shared: tuple[Any, Floats] | None = None
        if side.likeness and ratio * side.alike_share:
            factor, core = side.likeness.factor, ratio * side.alike_share * side.likeness.core
            seen = factor.T @ sparse.diags_array(weights * shrink) @ factor
            lu, pivots = linalg.lu_factor(np.eye(core.shape[0]) + (core @ seen).toarray())
            self.log_determinant += float(np.log(np.abs(lu.diagonal())).sum())
            self._shared = sparse.diags_array(shrink) @ factor, linalg.lu_solve((lu, pivots), core.toarray())

    def times(self, columns: Any) -> Any:
        """Sparse columns stay sparse while H is diagonal."""
        product = sparse.diags_array(self.own) @ columns
        if self._shared:
            outer, inner = self._shared
            product = product + outer @ (inner @ (outer.T @ columns))
        return product

    def dense(self) -> Floats:
        whole = np.diag(self.own)
        if self._shared:
            outer, inner = self._shared
            whole += outer @ (outer @ inner).T
        return whole


class Solution:
    """For one ratio of the larger side, and every ratio of the smaller."""

    def __init__(self, links: Any, large: Side, ratio: float, small: Side, small_ratios: Floats) -> None:
        """`links` holds the weight of each pair's review, with the larger side in its rows."""
        self._links, self._eliminated = links, _Eliminated(large, ratio)
        reduced = np.diag(small.totals[:, 0]) - links.T @ self._eliminated.times(links)
        if small.likeness and small.alike_share:
            share = small.alike_share
            root = np.linalg.cholesky((1 - share) * np.eye(len(reduced)) + share * small.likeness.dense())
            spectrum, turn = np.linalg.eigh(root.T @ reduced @ root)
            self._basis = root @ turn
        else:
            spectrum, self._basis = np.linalg.eigh(reduced)
        stretch = np.outer(np.maximum(spectrum, 0), small_ratios)
        self._gains = small_ratios / (1 + stretch)
        self.log_determinants = self._eliminated.log_determinant + np.log1p(stretch).sum(axis=0)

        # The effects have these axes: who, the smaller side's ratio, and the two columns of the totals.
        turned = self._basis.T @ (small.totals - links.T @ self._eliminated.times(large.totals))
        columns = 2 * len(small_ratios)
        effects = self._basis @ (self._gains[:, :, None] * turned[:, None, :]).reshape(-1, columns)
        rest = np.tile(large.totals, len(small_ratios)) - links @ effects
        self.small_effects = effects.reshape(-1, len(small_ratios), 2)
        self.large_effects = self._eliminated.times(rest).reshape(-1, len(small_ratios), 2)

    def small_covariance(self, weights: Floats) -> Floats:
        """Summed over the smaller side's ratios with these weights, as are the next two."""
        return np.asarray((self._basis * (self._gains @ weights)) @ self._basis.T)

    def large_covariance(self, weights: Floats) -> Floats:
        reach = self._eliminated.times(self._links)
        through = reach @ (reach @ self.small_covariance(weights)).T
        return np.asarray(weights.sum() * self._eliminated.dense() + through)

    def large_variances(self, weights: Floats) -> Floats:
        """Only for a side without a likeness."""
        reach = self._eliminated.times(self._links)
        through = (reach * (reach @ self.small_covariance(weights))).sum(axis=1)
        return np.asarray(weights.sum() * self._eliminated.own + through)
