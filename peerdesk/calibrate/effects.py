"""Fits  value = mean + paper effect + reviewer effect + noise,  averaged over a grid of variance ratios.

With Z and Y the review-by-paper and review-by-reviewer indicators, the covariance is proportional to

    V = diag(1 / weights) + A Z ((1 - C) I + C K) Z' + B Y Y'

Arrays over the grid have the axes C, B and A. That order fixes the seeded samples, which users have stored.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import softmax

from peerdesk.calibrate.elimination import Side, Solution
from peerdesk.calibrate.parts import Part, split_into_parts
from peerdesk.calibrate.topics import Likeness
from peerdesk.model.arrays import Floats, Ints
from peerdesk.model.monitor import Monitor

REVIEWER_RATIOS = (0, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2)
_NEGLIGIBLE_WEIGHT = 1e-14


@dataclass(frozen=True, eq=False)
class Observations:
    """One entry a review."""

    values: Floats
    weights: Floats
    papers: Ints
    reviewers: Ints
    shape: tuple[int, int]


@dataclass(frozen=True)
class Grid:
    paper_ratios: Sequence[float]
    alike_shares: Sequence[float] = (0,)

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.alike_shares), len(REVIEWER_RATIOS), len(self.paper_ratios)


class _PartFit:
    """One part at every point of the grid, for the column of ones and for the values."""

    def __init__(
        self, links: Any, by_paper: Floats, by_reviewer: Floats, grid: Grid, monitor: Monitor
    ) -> None:
        self.papers = np.empty((len(by_paper), *grid.shape, 2))
        self.reviewers = np.empty((len(by_reviewer), *grid.shape, 2))
        self.log_determinants = np.empty(grid.shape)
        self._has_more_papers = len(by_paper) > len(by_reviewer)
        self._solutions: list[tuple[tuple[int | slice, ...], Solution]] = []
        likeness = Likeness.of(links) if any(grid.alike_shares) else None
        reviewers, every = Side(by_reviewer), slice(None)
        large_ratios = grid.paper_ratios if self._has_more_papers else REVIEWER_RATIOS
        for c, n in monitor.over(list(np.ndindex(len(grid.alike_shares), len(large_ratios)))):
            papers = Side(by_paper, likeness, grid.alike_shares[c])
            line: tuple[int | slice, ...]
            if self._has_more_papers:
                line = c, every, n
                found = Solution(links, papers, large_ratios[n], reviewers, np.array(REVIEWER_RATIOS))
                self.papers[:, *line], self.reviewers[:, *line] = found.large_effects, found.small_effects
            else:
                line = c, n, every
                found = Solution(links.T, reviewers, large_ratios[n], papers, np.array(grid.paper_ratios))
                self.papers[:, *line], self.reviewers[:, *line] = found.small_effects, found.large_effects
            self.log_determinants[line] = found.log_determinants
            self._solutions.append((line, found))

    def spread(self, weights: Floats) -> tuple[Floats, Floats]:
        """The papers' covariance and the reviewers' variances, summed over the grid with these weights."""
        covariance, variances = np.zeros((len(self.papers),) * 2), np.zeros(len(self.reviewers))
        for line, found in self._solutions:
            if weights[line].sum() <= _NEGLIGIBLE_WEIGHT * weights.sum():
                continue
            if self._has_more_papers:
                covariance += found.large_covariance(weights[line])
                variances += found.small_covariance(weights[line]).diagonal()
            else:
                covariance += found.small_covariance(weights[line])
                variances += found.large_variances(weights[line])
        return covariance, variances


@dataclass(frozen=True, eq=False)
class Spread:
    """How uncertain the effects are."""

    reviewer_sd: Floats
    blocks: list[tuple[Ints, Floats]]
    """Each part's papers, with their covariance."""
    factors: Floats
    """The paper effects' covariance is the blocks, plus these columns times their transpose."""


class Effects:
    def __init__(self, seen: Observations, grid: Grid, monitor: Monitor) -> None:
        count, centre = len(seen.values), float(seen.values.mean())
        columns = np.column_stack([np.ones(count), seen.values - centre])
        weights = seen.weights / seen.weights.mean()
        weighted = weights[:, None] * columns
        links = sparse.csr_array((weights, (seen.papers, seen.reviewers)), shape=seen.shape)
        by_paper, by_reviewer = np.zeros((seen.shape[0], 2)), np.zeros((seen.shape[1], 2))
        np.add.at(by_paper, seen.papers, weighted)
        np.add.at(by_reviewer, seen.reviewers, weighted)

        parts, self.group_count = split_into_parts(links)
        self._grid, self._fits = grid, list[tuple[Part, _PartFit]]()
        points = int(np.prod(grid.shape))
        papers, reviewers = (np.empty((size, points, 2)) for size in seen.shape)
        log_determinants = np.zeros(points)
        for number, part in enumerate(parts):
            own_links = links[part.papers][:, part.reviewers]
            progress = monitor.part(number / len(parts), (number + 1) / len(parts))
            fit = _PartFit(own_links, by_paper[part.papers], by_reviewer[part.reviewers], grid, progress)
            papers[part.papers] = fit.papers.reshape(-1, points, 2)
            reviewers[part.reviewers] = fit.reviewers.reshape(-1, points, 2)
            log_determinants += fit.log_determinants.ravel()
            self._fits.append((part, fit))

        # For each point of the grid, the products of the two columns under the inverse of V.
        forms = columns.T @ weighted - np.einsum("pi,pgj->gij", by_paper, papers)
        forms -= np.einsum("ri,rgj->gij", by_reviewer, reviewers)
        self._precision = forms[:, 0, 0]
        means = forms[:, 0, 1] / self._precision
        residual = forms[:, 1, 1] - means**2 * self._precision
        self._noise = residual / (count - 3)
        self._weights = softmax(
            -(log_determinants + np.log(self._precision) + (count - 1) * np.log(residual)) / 2
        )
        self._paper_ones, self._reviewer_ones = papers[:, :, 0], reviewers[:, :, 0]
        self._paper_fits = papers[:, :, 1] - means * self._paper_ones
        self._reviewer_fits = reviewers[:, :, 1] - means * self._reviewer_ones
        self.mean = centre + float(means @ self._weights)
        self.papers: Floats = self._paper_fits @ self._weights
        self.reviewers: Floats = self._reviewer_fits @ self._weights

    @cached_property
    def spread(self) -> Spread:
        """From the noise, from the mean's standard error, and from how the grid's points differ."""
        mean_sd = np.sqrt(self._noise / self._precision)
        variances = (self._reviewer_fits - self.reviewers[:, None]) ** 2 + (
            self._reviewer_ones * mean_sd
        ) ** 2
        variances = variances @ self._weights
        blocks = []
        for part, fit in self._fits:
            covariance, own = fit.spread((self._weights * self._noise).reshape(self._grid.shape))
            blocks.append((part.papers, covariance))
            variances[part.reviewers] += own
        factors = np.hstack([self._paper_fits - self.papers[:, None], self._paper_ones * mean_sd])
        return Spread(np.sqrt(variances), blocks, factors * np.sqrt(np.tile(self._weights, 2)))

    def sample_papers(self, count: int, seed: int) -> Floats:
        """Papers by samples."""
        rng = np.random.default_rng(seed)
        own = rng.standard_normal((len(self.papers), count))
        for papers, covariance in self.spread.blocks:
            own[papers] = np.linalg.cholesky(covariance) @ own[papers]
        shared = self.spread.factors @ rng.standard_normal((self.spread.factors.shape[1], count))
        return self.papers[:, None] + own + shared
