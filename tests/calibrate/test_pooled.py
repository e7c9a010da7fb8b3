import json

import numpy as np
import pytest
from scipy.special import softmax

import peerdesk
from peerdesk.calibrate.effects import REVIEWER_RATIOS, fit_effects
from peerdesk.calibrate.pooled import ReviewArrays, pool
from peerdesk.model.monitor import Monitor
from tests.support import SHARED, needs_shared


def covariance(effects):
    factors = effects.covariance_factors
    return effects.groups.multiply(effects.covariance_blocks, np.eye(len(factors))) + factors @ factors.T


def by_definition(values, by_paper, by_reviewer, paper_ratios):
    rows, fits = len(values), []
    for a in paper_ratios:
        for b in REVIEWER_RATIOS:
            v = np.eye(rows) + a * by_paper @ by_paper.T + b * by_reviewer @ by_reviewer.T
            ones = np.linalg.solve(v, np.ones(rows))
            p = np.linalg.inv(v) - np.outer(ones, ones) / ones.sum()
            residual = values @ p @ values
            weight = -(np.linalg.slogdet(v)[1] + np.log(ones.sum()) + (rows - 1) * np.log(residual)) / 2
            both = np.hstack([a * by_paper, b * by_reviewer])
            prior = np.diag(np.repeat([a, b], [by_paper.shape[1], by_reviewer.shape[1]]))
            fits.append((weight, both.T @ p @ values, residual / (rows - 3) * (prior - both.T @ p @ both)))
    weights = softmax([fit[0] for fit in fits])
    mean = weights @ [fit[1] for fit in fits]
    return mean, sum(
        w * (c + np.outer(f - mean, f - mean)) for w, (_, f, c) in zip(weights, fits, strict=True)
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_fast_fit_is_the_definition(seed):
    rng = np.random.default_rng(seed)
    rows, shape = 12 + 3 * seed, (9, 14)
    papers, reviewers, values = rng.integers(0, 9, rows), rng.integers(0, 14, rows), rng.normal(3, 1, rows)
    effects = fit_effects(values, papers, reviewers, shape, (0.25, 1, 4), Monitor())
    mean, spread = by_definition(values, np.eye(9)[papers], np.eye(14)[reviewers], (0.25, 1, 4))
    assert np.concatenate([effects.papers, effects.reviewers]) == pytest.approx(mean)
    assert covariance(effects) == pytest.approx(spread[:9, :9])
    assert effects.reviewer_sd**2 == pytest.approx(np.diag(spread)[9:])
    assert np.cov(effects.sample_papers(20_000, 0)) == pytest.approx(spread[:9, :9], abs=0.03)


@needs_shared
def test_the_worked_example():
    example = json.loads((SHARED / "expected" / "pooled_example.json").read_text())
    papers, reviewers, grades, predictions = np.array(example["reviews"], dtype=float).T
    pooled = pool(
        ReviewArrays(papers.astype(int), reviewers.astype(int), grades, grades >= 4, predictions),
        0.5,
        Monitor(),
    )
    centring = np.eye(12) - 1 / 12
    found = {
        "expectation": pooled.expectation,
        "leniency": pooled.effects.reviewers,
        "score": pooled.scores,
        "sd": np.sqrt(np.diag(centring @ covariance(pooled.effects) @ centring)),
    }
    for name, values in found.items():
        assert values == pytest.approx(example["expected"][name], abs=1e-8), name
    scores = [
        row.score
        for row in sorted(peerdesk.rank(example["reviews"], accept_from=4), key=lambda row: row.paper)
    ]
    assert scores == pytest.approx(example["expected"]["score"], abs=1e-8)
