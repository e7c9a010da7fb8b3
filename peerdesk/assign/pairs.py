"""The pairs that a solver works on. Their values are flat arrays, in row order."""

from typing import Any

import numpy as np
from scipy import sparse

from peerdesk.assign.price_system import PriceSystem
from peerdesk.model.arrays import Bools, Floats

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
        self._last_system: PriceSystem | None = None

    def __len__(self) -> int:
        return len(self.papers)

    def take(self, grid: Floats) -> Floats:
        return grid.take(self._cells)

    def as_grid(self, values: Floats) -> Floats:
        grid = np.zeros(self.shape)
        grid.ravel()[self._cells] = values
        return grid

    def sums(self, values: Floats) -> tuple[Floats, Floats]:
        """By paper, and by reviewer."""
        by_paper = np.zeros(self.shape[0])
        by_paper[self._filled] = np.add.reduceat(values, self._starts[self._filled])
        self._transposed.data = values
        return by_paper, (self._transposed @ np.ones(self.shape[0], values.dtype)).astype(np.float64)

    def nth_highest(self, values: Floats, n: int) -> Floats:
        """Of each paper's values; its lowest if it has fewer."""
        found, places = np.zeros(self.shape[0]), self._starts[:-1] + np.minimum(self._counts, n) - 1
        found[self._filled] = values[np.lexsort((-values, self.papers))][places[self._filled]]
        return found

    def _as_matrix(self, values: Floats) -> Any:
        return sparse.csr_array((values, self._columns, self._starts), shape=self.shape)

    def spread(self, by_paper: Floats, by_reviewer: Floats) -> Floats:
        """Each pair's paper's value plus its reviewer's."""
        total = np.repeat(by_paper, self._counts)
        total += by_reviewer.take(self.reviewers, mode="clip")
        return total

    def system(self, weights: Floats, paper_extra: Floats, reviewer_extra: Floats) -> PriceSystem:
        # Once conjugate gradients have failed, the later steps are only harder.
        if self._last_system and self._last_system.is_factorised:
            self._prefers_cg = False
        self._last_system = None
        matrix = self._as_matrix(weights.astype(np.float64)) if self._prefers_cg else self.as_grid(weights)
        self._last_system = PriceSystem(matrix, paper_extra, reviewer_extra)
        return self._last_system


class AllPairs:
    """The whole grid, which needs no indices. A closed pair has a cap of 0."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._shape = shape
        self._paper_ones, self._reviewer_ones = np.ones(shape[0]), np.ones(shape[1])

    def take(self, grid: Floats) -> Floats:
        return grid.ravel()

    def as_grid(self, values: Floats) -> Floats:
        return values.reshape(self._shape)

    def sums(self, values: Floats) -> tuple[Floats, Floats]:
        grid = self.as_grid(values)
        return grid @ self._reviewer_ones, self._paper_ones @ grid

    def nth_highest(self, values: Floats, n: int) -> Floats:
        place = -min(n, self._shape[1])
        return np.partition(self.as_grid(values), place, axis=1)[:, place]

    def spread(self, by_paper: Floats, by_reviewer: Floats) -> Floats:
        return np.add.outer(by_paper, by_reviewer).ravel()

    def system(self, weights: Floats, paper_extra: Floats, reviewer_extra: Floats) -> PriceSystem:
        return PriceSystem(self.as_grid(weights), paper_extra, reviewer_extra)
