"""The public function's arguments, defaults and tuning."""

import numpy as np
import pytest

import peerdesk

SCORES = np.random.default_rng(0).random((12, 9))


def test_the_default_keeps_95_percent():
    assert peerdesk.solve(SCORES).metrics.relative_quality == pytest.approx(0.95, abs=2e-3)


def test_q_alone_has_the_default_strength():
    plan = peerdesk.solve(SCORES, q=0.7)
    assert (plan.q, plan.strength) == (0.7, 0.1)


def test_a_tuned_q_is_the_smallest_that_meets_the_target():
    plan = peerdesk.solve(SCORES, method="plra", quality=0.9)
    lower = peerdesk.solve(SCORES, method="plra", q=plan.q - 0.001)
    assert plan.metrics.relative_quality >= 0.9 - 1e-4 > lower.metrics.relative_quality
    assert peerdesk.solve(SCORES, quality=0.9).q == pytest.approx(plan.q + 0.02)


def test_tuned_dials_typed_back_in_give_the_same_draw():
    tuned = peerdesk.solve(SCORES, quality=0.9)
    typed = peerdesk.solve(SCORES, q=float(f"{tuned.q:.3f}"), strength=float(f"{tuned.strength:.3f}"))
    assert (tuned.draw(1) == typed.draw(1)).all()


def test_a_target_beyond_a_fixed_q_says_what_would_do():
    with pytest.raises(
        peerdesk.InfeasibleError, match=r"At Q = 0\.4 .* Raise Q to 0\.\d+, or lower the target"
    ):
        peerdesk.solve(SCORES, q=0.4, quality=0.99)


@pytest.mark.parametrize("target", [0.9, 0.93, 0.96, 0.99])
def test_tuning_meets_the_target_where_quality_is_not_monotone(target):
    scores = [[0.4, 0, 0.6], [0.8, 0.6, 0], [0.8, 0.6, 1]]
    plan = peerdesk.solve(scores, per_paper=1, max_load=1, q=1, perturbation="exponential", quality=target)
    assert plan.metrics.relative_quality >= target - 1e-4


def test_best_match_is_certain_and_ignores_q():
    plan = peerdesk.solve(SCORES, method="best", q=0.4)
    assert (plan.q, plan.metrics.relative_quality, plan.metrics.entropy) == (1, 1, 0)
    assert (plan.draw(1) == plan.marginals).all()


def test_counts_can_differ_by_paper_and_reviewer():
    per_paper, max_load = np.arange(12) % 4, np.array([0, 1, 2, 3, 3, 3, 3, 3, 3])
    drawn = peerdesk.solve(SCORES, per_paper=per_paper, max_load=max_load, q=0.9).draw(0)
    assert (drawn.sum(axis=1) == per_paper).all()
    assert (drawn.sum(axis=0) <= max_load).all()


def test_loads_of_none_hug_the_even_share_and_widen_when_they_must():
    loads = peerdesk.solve(SCORES[:11], max_load=None, min_load=None, q=0.9).draw(0).sum(axis=0)
    assert set(loads) == {3, 4}
    conflicts = np.zeros((11, 9), dtype=bool)
    conflicts[1:, 0] = True
    loads = (
        peerdesk.solve(SCORES[:11], max_load=None, min_load=None, q=0.9, conflicts=conflicts)
        .draw(0)
        .sum(axis=0)
    )
    assert loads.max() == 5


def test_the_scale_of_similarities_does_not_matter():
    plain = peerdesk.solve(SCORES, q=0.6).marginals
    for factor in (1e-6, 1e6):
        assert peerdesk.solve(SCORES * factor, q=0.6).marginals == pytest.approx(plain, abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"similarity": [[1, np.nan]]}, r"similarity\[0, 1\] is nan"),
        ({"similarity": [[1, -2]]}, r"similarity\[0, 1\] is -2"),
        ({"similarity": [1, 2]}, "papers x reviewers"),
        ({"similarity": [["a"]]}, "array of numbers"),
        ({"conflicts": np.zeros((9, 12))}, "conflicts has shape"),
        ({"per_paper": 2.5}, "whole number"),
        ({"max_load": [1, 2]}, "9 numbers"),
        ({"min_load": 7}, "at most max_load"),
        ({"q": 0}, "Q must be"),
        ({"q": np.nan}, "Q must be"),
        ({"quality": 95}, "quality target"),
        ({"strength": -1}, "strength"),
        ({"method": "fast"}, "best, plra, pm"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(peerdesk.InputError, match=words):
        peerdesk.solve(**{"similarity": SCORES, **arguments})
