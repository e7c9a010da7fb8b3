"""The linear system that each step of both PM solvers comes down to, with a weight W for each pair:

    [diag(row sums + paper extra)  W; W'  diag(column sums + reviewer extra)] [u; v] = [a; b]

Eliminating the larger side leaves one symmetric system the size of the smaller.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from peerdesk.model.arrays import Floats
from peerdesk.model.errors import SolverError

_RIDGES = (1e-12, 1e-10, 1e-8)
_CG_MOST_STEPS = 400
_CG_TOLERANCE = 1e-11


class PriceSystem:
    """A dense W is factorised. For a sparse one, conjugate gradients are tried first.

    An infinite extra holds a reviewer's v at 0, which leaves them out of the system.
    """

    def __init__(self, weights: Any, paper_extra: Floats, reviewer_extra: Floats) -> None:
        self._moves = np.isfinite(reviewer_extra)
        if not self._moves.all():
            paper_extra = paper_extra + weights @ (~self._moves).astype(float)
            weights, reviewer_extra = weights[:, np.flatnonzero(self._moves)], reviewer_extra[self._moves]
        self._is_turned = weights.shape[0] < weights.shape[1]
        self._matrix = weights.T if self._is_turned else weights
        self._row_extra, self._column_extra = (
            (reviewer_extra, paper_extra) if self._is_turned else (paper_extra, reviewer_extra)
        )
        self._transposed = self._matrix.T
        pivots = self._matrix @ np.ones(len(self._column_extra)) + self._row_extra
        self._pivots = np.where(pivots > 0, pivots, 1)
        self._columns = self._transposed @ np.ones(len(pivots))
        self._factor: Any = None

    @property
    def is_factorised(self) -> bool:
        return self._factor is not None

    def solve(self, by_paper: Floats, by_reviewer: Floats) -> tuple[Floats, Floats]:
        for_reviewers, by_reviewer = np.zeros(len(by_reviewer)), by_reviewer[self._moves]
        first, second = (by_reviewer, by_paper) if self._is_turned else (by_paper, by_reviewer)
        small = self._solve_reduced(second - self._transposed @ (first / self._pivots))
        large = (first - self._matrix @ small) / self._pivots
        for_papers, for_reviewers[self._moves] = (small, large) if self._is_turned else (large, small)
        return for_papers, for_reviewers

    def _solve_reduced(self, right: Floats) -> Floats:
        if not len(right):
            return right
        if self._factor is None:
            if sparse.issparse(self._matrix):
                diagonal = self._columns + self._column_extra
                if (answer := _conjugate_gradients(self._matrix, self._pivots, diagonal, right)) is not None:
                    return answer
            excess = self._column_extra + self._transposed @ (self._row_extra / self._pivots)
            self._factor = _factorise(self._matrix, self._pivots, excess, self._columns)
        return np.asarray(lapack.dpotrs(self._factor, right)[0])


def _factorise(matrix: Any, pivots: Floats, excess: Floats, scale: Floats) -> Any:
    scaled = (matrix.toarray() if sparse.issparse(matrix) else matrix) / np.sqrt(pivots)[:, None]
    reduced = -(scaled.T @ scaled)
    del scaled
    # Each row sums to its excess. Taking the diagonal from that avoids subtracting two huge numbers.
    np.fill_diagonal(reduced, 0)
    diagonal = excess - reduced.sum(axis=1)
    # Tight loads and separate tracks make the system singular, so it gets the least ridge that works.
    for ridge in _RIDGES:
        np.fill_diagonal(reduced, diagonal + ridge * np.where(scale > 0, scale, 1))
        factor, has_failed = lapack.dpotrf(reduced, clean=False)
        if not has_failed:
            return factor
    raise SolverError("its linear system is singular")


def _conjugate_gradients(matrix: Any, pivots: Floats, diagonal: Floats, right: Floats) -> Floats | None:
    """None if it doesn't converge."""
    diagonal = np.where(diagonal > 0, diagonal, 1) * (1 + 1e-12)
    transposed = matrix.T
    answer, residual = np.zeros(len(right)), right.copy()
    direction = residual / diagonal
    size = residual @ direction
    goal = max(_CG_TOLERANCE, 1e-6 * np.abs(right).max())
    for _ in range(_CG_MOST_STEPS):
        if np.abs(residual).max() <= goal:
            return answer
        image = diagonal * direction - transposed @ (matrix @ direction / pivots)
        step = size / (direction @ image)
        answer += step * direction
        residual -= step * image
        preconditioned = residual / diagonal
        size, before = residual @ preconditioned, size
        direction = preconditioned + size / before * direction
    return None
