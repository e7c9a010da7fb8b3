"""Fits  value = mean + paper effect + reviewer effect + noise,  averaged over a grid of variance ratios.

With Z and Y the review-by-paper and review-by-reviewer indicators, the covariance is proportional to
V = I + A Z Z' + B Y Y'. Reviewer effects are eliminated in closed form. What is left, Z' (I + B Y Y')^-1 Z,
is decomposed once for each B, group by group, and then serves every A.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import softmax

from peerdesk.calibrate.groups import Blocks, Groups
from peerdesk.model.arrays import Floats, Ints
from peerdesk.model.monitor import Monitor

REVIEWER_RATIOS = (0, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2)


@dataclass(frozen=True, eq=False)
class Effects:
    mean: float
    papers: Floats
    reviewers: Floats
    reviewer_sd: Floats
    groups: Groups
    covariance_blocks: Blocks
    covariance_factors: Floats
    """The paper effects' covariance is the blocks, plus these columns times their transpose."""

    def sample_papers(self, count: int, seed: int) -> Floats:
        """Papers by samples."""
        rng = np.random.default_rng(seed)
        roots = [np.linalg.cholesky(stack).astype(np.float64) for stack in self.covariance_blocks]
        own = self.groups.multiply(roots, rng.standard_normal((len(self.papers), count)))
        shared = self.covariance_factors @ rng.standard_normal((self.covariance_factors.shape[1], count))
        return self.papers[:, None] + own + shared


@dataclass(frozen=True, eq=False)
class _GridRow:
    """The fits for one B. The last axis of each array runs over A."""

    log_weights: Floats
    means: Floats
    papers: Floats
    reviewers: Floats
    paper_drift: Floats
    """How the paper effects move with one standard error of the mean."""
    blocks: Blocks
    reviewer_variance: Floats
    """This and `blocks` are already averaged over A."""


def fit_effects(
    values: Floats,
    papers: Ints,
    reviewers: Ints,
    shape: tuple[int, int],
    paper_ratios: Sequence[float],
    monitor: Monitor,
) -> Effects:
    counts = sparse.csr_array((np.ones(len(values)), (papers, reviewers)), shape=shape)
    groups, centre = Groups(counts), float(values.mean())
    totals = (
        np.bincount(papers, values - centre, shape[0]).astype(float),
        np.bincount(reviewers, values - centre, shape[1]).astype(float),
    )
    squares = float(((values - centre) ** 2).sum())
    rows = []
    for index, ratio in enumerate(REVIEWER_RATIOS):
        monitor.advance(index / len(REVIEWER_RATIOS))
        rows.append(_fit_row(counts, groups, totals, squares, np.array(paper_ratios), ratio))
    weights = softmax(np.concatenate([row.log_weights for row in rows]))
    row_weights = weights.reshape(len(rows), -1).sum(axis=1)
    paper_fits, reviewer_fits = (
        np.hstack([row.papers for row in rows]),
        np.hstack([row.reviewers for row in rows]),
    )
    paper_effects, reviewer_effects = paper_fits @ weights, reviewer_fits @ weights
    variance = row_weights @ np.array([row.reviewer_variance for row in rows])
    variance += (reviewer_fits - reviewer_effects[:, None]) ** 2 @ weights
    factors = np.hstack([paper_fits - paper_effects[:, None], *(row.paper_drift for row in rows)])
    return Effects(
        mean=centre + float(np.concatenate([row.means for row in rows]) @ weights),
        papers=paper_effects,
        reviewers=reviewer_effects,
        reviewer_sd=np.sqrt(variance),
        groups=groups,
        covariance_blocks=[
            np.tensordot(row_weights, stacks, 1) for stacks in zip(*(row.blocks for row in rows), strict=True)
        ],
        covariance_factors=factors * np.sqrt(np.tile(weights, 2)),
    )


def _fit_row(
    counts: Any,
    groups: Groups,
    totals: tuple[Floats, Floats],
    squares: float,
    ratios: Floats,
    reviewer_ratio: float,
) -> _GridRow:
    per_paper, per_reviewer = counts.sum(axis=1), counts.sum(axis=0)
    rows = per_paper.sum()
    shrink = reviewer_ratio / (1 + reviewer_ratio * per_reviewer)
    reduced = sparse.diags_array(per_paper) - counts @ sparse.diags_array(shrink) @ counts.T
    spectra, bases = zip(*(np.linalg.eigh(stack) for stack in groups.blocks_of(reduced)), strict=True)
    spectrum = np.maximum(groups.join(spectra), 0)[:, None]
    gains = ratios / (1 + ratios * spectrum)

    # Column 0 is for the vector of ones and column 1 for the values; `forms` holds their products under V^-1.
    by_reviewer = np.column_stack([per_reviewer, totals[1]])
    by_paper = np.column_stack([per_paper, totals[0]]) - counts @ (shrink[:, None] * by_reviewer)
    turned = groups.multiply([basis.mT for basis in bases], by_paper)
    forms = np.diag([rows, squares]) - by_reviewer.T @ (shrink[:, None] * by_reviewer)
    forms = forms - np.einsum("pi,pj,pa->aij", turned, turned, gains)
    precision = forms[:, 0, 0]
    means = forms[:, 0, 1] / precision
    residual = forms[:, 1, 1] - means**2 * precision
    log_determinant = np.log1p(reviewer_ratio * per_reviewer).sum() + np.log1p(ratios * spectrum).sum(axis=0)
    log_weights = -(log_determinant + np.log(precision) + (rows - 1) * np.log(residual)) / 2

    paper_ones, paper_values = (groups.multiply(list(bases), gains * turned[:, [i]]) for i in (0, 1))
    reviewer_ones = shrink[:, None] * (by_reviewer[:, [0]] - counts.T @ paper_ones)
    reviewer_values = shrink[:, None] * (by_reviewer[:, [1]] - counts.T @ paper_values)
    noise = residual / (rows - 3)
    weighted_noise = softmax(log_weights) * noise
    scales = groups.split(gains @ weighted_noise)
    blocks = [(basis * scale[:, None, :]) @ basis.mT for basis, scale in zip(bases, scales, strict=True)]
    through_papers = groups.quadratic_forms(blocks, counts)
    return _GridRow(
        log_weights=log_weights,
        means=means,
        papers=paper_values - means * paper_ones,
        reviewers=reviewer_values - means * reviewer_ones,
        paper_drift=paper_ones * np.sqrt(noise / precision),
        blocks=blocks,
        reviewer_variance=shrink * weighted_noise.sum()
        + shrink**2 * through_papers
        + reviewer_ones**2 @ (weighted_noise / precision),
    )
