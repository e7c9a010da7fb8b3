import json

import numpy as np
import pytest
from scipy.special import softmax

import peerdesk
from peerdesk.calibrate import parts
from peerdesk.calibrate.effects import REVIEWER_RATIOS, Effects, Grid, Observations
from peerdesk.calibrate.pooled import ReviewArrays, expected_support
from peerdesk.model.monitor import Monitor
from tests.support import SHARED, needs_shared

GRADE_RATIOS = (1 / 4, 1 / 2, 1, 2, 4)


def covariance(effects):
    whole = effects.spread.factors @ effects.spread.factors.T
    for papers, block in effects.spread.blocks:
        whole[np.ix_(papers, papers)] += block
    return whole


def likeness(by_paper, by_reviewer):
    marks = (by_paper.T @ by_reviewer > 0).astype(float)
    unit_rows = marks / np.sqrt(np.maximum(marks.sum(axis=1, keepdims=True), 1))
    square = np.linalg.matrix_power(unit_rows @ unit_rows.T, 2)
    lengths = np.sqrt(np.where(square.diagonal() > 0, square.diagonal(), 1))
    return square / np.outer(lengths, lengths)


def by_definition(seen, grid):
    """The mean, the effects of papers and then reviewers, and the effects' covariance."""
    papers, reviewers = seen.shape
    by_paper, by_reviewer = np.eye(papers)[seen.papers], np.eye(reviewers)[seen.reviewers]
    both, values, rows, fits = np.hstack([by_paper, by_reviewer]), seen.values, len(seen.values), []
    for c in grid.alike_shares:
        for a in grid.paper_ratios:
            for b in REVIEWER_RATIOS:
                prior = b * np.eye(papers + reviewers)
                prior[:papers, :papers] = a * ((1 - c) * np.eye(papers) + c * likeness(by_paper, by_reviewer))
                v = np.diag(seen.weights.mean() / seen.weights) + both @ prior @ both.T
                ones = np.linalg.solve(v, np.ones(rows))
                p = np.linalg.inv(v) - np.outer(ones, ones) / ones.sum()
                residual, reach = values @ p @ values, prior @ both.T
                weight = -(np.linalg.slogdet(v)[1] + np.log(ones.sum()) + (rows - 1) * np.log(residual)) / 2
                spread = residual / (rows - 3) * (prior - reach @ p @ reach.T)
                fits.append((weight, ones @ values / ones.sum(), reach @ p @ values, spread))
    log_weights, means, effects, spreads = map(np.array, zip(*fits, strict=True))
    weights = softmax(log_weights)
    apart = effects - weights @ effects
    return weights @ means, weights @ effects, np.tensordot(weights, spreads, 1) + (apart.T * weights) @ apart


@pytest.mark.parametrize("shape", [(9, 14), (14, 6)], ids=["more reviewers", "more papers"])
@pytest.mark.parametrize("shares", [(0,), (0, 1 / 4)], ids=["no topics", "topics"])
@pytest.mark.parametrize("seed", range(6))
def test_the_fast_fit_is_the_definition(monkeypatch, seed, shares, shape):
    # The sparser sheets then fall into several parts.
    monkeypatch.setattr(parts, "_PACKED_SIZE", 4)
    rng, rows, count = np.random.default_rng(seed), 8 + 6 * seed, shape[0]
    papers, reviewers = (rng.integers(0, size, rows) for size in shape)
    weights = rng.integers(1, 6, rows) if seed % 3 else np.ones(rows)
    seen, grid = (
        Observations(rng.normal(3, 1, rows), weights, papers, reviewers, shape),
        Grid((0, 1, 4), shares),
    )
    effects = Effects(seen, grid, Monitor())
    mean, expected, spread = by_definition(seen, grid)
    assert effects.mean == pytest.approx(mean)
    assert np.concatenate([effects.papers, effects.reviewers]) == pytest.approx(expected)
    assert covariance(effects) == pytest.approx(spread[:count, :count])
    assert effects.spread.reviewer_sd**2 == pytest.approx(np.diag(spread)[count:])
    assert np.cov(effects.sample_papers(20_000, 0)) == pytest.approx(spread[:count, :count], abs=0.05)


def scores_of(reviews, **options):
    rows = peerdesk.rank(reviews, "pooled", 4, **options)
    return [row.score for row in sorted(rows, key=lambda row: row.paper)]


@pytest.mark.parametrize("topic_effects", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_options_of_rank_are_the_definition_from_start_to_end(seed, topic_effects):
    rng, shape = np.random.default_rng(seed), (12, 5 + 4 * seed)
    papers = np.repeat(np.arange(12), 3)
    reviewers = np.concatenate([rng.permutation(shape[1])[:3] for _ in range(12)])
    grades, predictions = rng.integers(1, 6, 36).astype(float), rng.random(36)
    confidences = [2, 10, None, *rng.integers(2, 11, 33).tolist()]
    weights = np.array([3 if each is None else 1 + (each - 2) / 2 for each in confidences])
    shares = (0, 1 / 4) if topic_effects else (0,)

    def fit(values, ratios):
        seen = Observations(values, weights, papers, reviewers, shape)
        mean, effects, _ = by_definition(seen, Grid(ratios, shares))
        return mean, effects[:12]

    within = grades - grades.reshape(12, 3).mean(axis=1)[papers]
    beta = max(0, within @ predictions / (within @ within))
    gamma = np.polyfit(grades, grades >= 4, 1)[0]
    _, expected = fit(predictions - beta * grades, (0, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8))
    expected[np.ptp((grades >= 4).reshape(12, 3).astype(int), axis=1) == 0] = 0
    mean, effects = fit(grades - 0.5 * expected[papers] / (gamma - min(beta, gamma / 2)), GRADE_RATIOS)
    reviews = list(zip(papers.tolist(), reviewers, grades, predictions, confidences, strict=True))
    found = scores_of(reviews, weigh_confidence=True, topic_effects=topic_effects)
    assert found == pytest.approx(mean + effects)
    unweighed = scores_of(reviews, weigh_confidence=False)
    assert unweighed == scores_of([review[:4] for review in reviews]) != pytest.approx(found)


def test_predictions_do_not_move_panels_that_agree():
    rng = np.random.default_rng(0)
    panels = [(4, 4, 5), (1, 2, 3), (5, 5, 4), (2, 2, 1), (4, 5, 5), (3, 3, 2)]
    reviews = [
        (paper, (paper + seat) % 5, grade, rng.random())
        for paper, grades in enumerate(panels)
        for seat, grade in enumerate(grades)
    ]
    assert scores_of(reviews) == pytest.approx(scores_of([(*review[:3], None) for review in reviews]))
    split = [(0, 0, 3, reviews[0][3]), *reviews[1:]]
    assert scores_of(split) != pytest.approx(scores_of([(*review[:3], None) for review in split]))


@needs_shared
def test_the_worked_example():
    example = json.loads((SHARED / "expected" / "pooled_example.json").read_text())
    papers, reviewers, grades, predictions = np.array(example["reviews"], dtype=float).T
    papers, reviewers, weights = papers.astype(int), reviewers.astype(int), np.ones(len(grades))
    arrays = ReviewArrays(papers, reviewers, grades, grades >= 4, predictions, weights)
    # The example takes the expected support off every paper, also where the panel agrees.
    expectation = expected_support(arrays, (0,), Monitor())
    seen = Observations(grades - 0.5 * expectation[papers], weights, papers, reviewers, arrays.shape)
    effects = Effects(seen, Grid(GRADE_RATIOS), Monitor())
    centring = np.eye(12) - 1 / 12
    found = {
        "expectation": expectation,
        "leniency": effects.reviewers,
        "score": effects.mean + effects.papers,
        "sd": np.sqrt(np.diag(centring @ covariance(effects) @ centring)),
    }
    for name, values in found.items():
        assert values == pytest.approx(example["expected"][name], abs=1e-8), name
