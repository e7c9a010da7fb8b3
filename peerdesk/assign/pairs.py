"""A list of pairs, and the sums and linear systems that row and column constraints make of it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import linalg, sparse

from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.errors import SolverError

Solve = Callable[[Floats, Floats], tuple[Floats, Floats]]
_RIDGES = (1e-12, 1e-10, 1e-8)
_CG_MOST_STEPS = 400
_CG_TOLERANCE = 1e-11
_DENSE_WORK_PER_PAIR = 6000
"""Past this many multiplications a pair for a dense factorisation, conjugate gradients are faster."""


class Pairs:
    """The pairs in a mask, in row order."""

    def __init__(self, mask: Bools) -> None:
        self.shape: tuple[int, int] = mask.shape[0], mask.shape[1]
        self.papers, self.reviewers = (np.ascontiguousarray(index) for index in np.nonzero(mask))
        self._counts = np.bincount(self.papers, minlength=self.shape[0])
        starts = np.concatenate([[0], np.cumsum(self._counts)])
        self._columns, self._starts = self.reviewers.astype(np.int32), starts.astype(np.int32)
        self._cells = np.flatnonzero(mask)
        self._filled = np.flatnonzero(self._counts)
        self._transposed = self._as_matrix(np.ones(len(self))).T
        self._prefers_cg = min(self.shape) ** 2 * max(self.shape) > _DENSE_WORK_PER_PAIR * len(self)

    def __len__(self) -> int:
        return len(self.papers)

    def sums(self, values: Floats) -> tuple[Floats, Floats]:
        """By paper, and by reviewer."""
        by_paper = np.zeros(self.shape[0])
        by_paper[self._filled] = np.add.reduceat(values, self._starts[self._filled])
        self._transposed.data = values
        return by_paper, (self._transposed @ np.ones(self.shape[0], values.dtype)).astype(np.float64)

    def _as_matrix(self, values: Floats) -> Any:
        return sparse.csr_array((values, self._columns, self._starts), shape=self.shape)

    def spread(self, by_paper: Floats, by_reviewer: Floats) -> Floats:
        """Each pair's paper's value plus its reviewer's."""
        total = np.repeat(by_paper, self._counts)
        total += by_reviewer.take(self.reviewers, mode="clip")
        return total

    def system(self, weights: Floats, load_weights: Floats) -> Solve:
        """Solves  [diag(row sums)  W; W'  diag(column sums + load_weights)] [u; v] = [a; b].

        Eliminating the larger side leaves one symmetric system the size of the smaller.
        """
        if self._prefers_cg:
            matrix = self._as_matrix(weights.astype(np.float64))
        else:
            matrix = np.zeros(self.shape)
            matrix.ravel()[self._cells] = weights
        rows, columns = matrix @ np.ones(self.shape[1]), matrix.T @ np.ones(self.shape[0])
        if self.shape[0] >= self.shape[1]:
            return self._reduced(matrix, rows, np.zeros(len(rows)), columns, load_weights)
        turned = self._reduced(matrix.T, columns, load_weights, rows, np.zeros(len(rows)))

        def solve(by_paper: Floats, by_reviewer: Floats) -> tuple[Floats, Floats]:
            v, u = turned(by_reviewer, by_paper)
            return u, v

        return solve

    def _reduced(
        self, matrix: Any, rows: Floats, row_extra: Floats, columns: Floats, column_extra: Floats
    ) -> Solve:
        pivots = np.where(rows + row_extra > 0, rows + row_extra, 1)
        transposed, factor = matrix.T, None

        def solve(first: Floats, second: Floats) -> tuple[Floats, Floats]:
            nonlocal factor
            right = second - transposed @ (first / pivots)
            answer = (
                _conjugate_gradients(matrix, pivots, columns + column_extra, right)
                if self._prefers_cg
                else None
            )
            if answer is None:
                self._prefers_cg = False
                factor = factor or _factorise(
                    matrix, pivots, column_extra + transposed @ (row_extra / pivots), columns
                )
                answer = linalg.cho_solve(factor, right, check_finite=False)
            return (first - matrix @ answer) / pivots, answer

        return solve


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
        try:
            return linalg.cho_factor(reduced, check_finite=False)
        except linalg.LinAlgError:
            continue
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
