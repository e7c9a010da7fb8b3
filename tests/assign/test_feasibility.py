import numpy as np
import pytest
from scipy.optimize import linprog

import peerdesk


def refusal(similarity, **arguments):
    with pytest.raises(peerdesk.InfeasibleError) as caught:
        peerdesk.solve(similarity, **arguments)
    return str(caught.value), {fix.setting: fix.value for fix in caught.value.fixes}


def test_total_capacity():
    message, fixes = refusal(np.ones((10, 4)), per_paper=3, max_load=5)
    assert "need 30 reviews" in message
    assert "only 20" in message
    assert fixes == {"max_load": 8, "per_paper": 2}


def test_one_paper():
    conflicts = np.zeros((4, 9), dtype=bool)
    conflicts[2, 5:] = True
    message, fixes = refusal(np.ones((4, 9)), conflicts=conflicts, q=0.5)
    assert message.startswith(
        "Paper 2 has 5 eligible reviewers; 3 reviews at Q = 0.5 need 6. Raise Q to 0.6,"
    )
    assert fixes["q"] == 0.6


def test_a_minimum_load():
    conflicts = np.zeros((6, 4), dtype=bool)
    conflicts[1:, 3] = True
    message, fixes = refusal(np.ones((6, 4)), per_paper=2, min_load=2, conflicts=conflicts, q=1)
    assert message.startswith("Reviewer 3 is eligible for 1 paper; a minimum load of 2 needs 2.")
    assert fixes == {"min_load": 1}


def test_a_group_that_shares_too_few_reviewers():
    conflicts = np.zeros((6, 8), dtype=bool)
    conflicts[:3, 2:] = True
    message, fixes = refusal(np.ones((6, 8)), per_paper=2, max_load=2, conflicts=conflicts, q=1)
    assert "Papers 0, 1 and 2 share too few reviewers: they need 6 reviews and can get only 4" in message
    assert fixes["max_load"] == 3


def test_a_kept_conflict():
    both = np.eye(4, dtype=bool)
    assert "is a conflict" in refusal(np.ones((4, 4)), per_paper=1, conflicts=both, kept=both)[0]


def test_a_third_is_enough_for_nine_but_0_333333_is_not():
    assert peerdesk.solve(np.ones((1, 9)), q=1 / 3).draw(1).sum() == 3
    assert refusal(np.ones((1, 9)), q=0.333333)[1]["q"] == 0.334


def test_the_verdict_agrees_with_a_linear_program_and_every_fix_works():
    verdicts = set()
    for seed in range(80):
        rng = np.random.default_rng(seed)
        papers, reviewers = rng.integers(2, 8, 2)
        conflicts, most = rng.random((papers, reviewers)) < 0.25, int(rng.integers(1, 6))
        given = {"per_paper": int(rng.integers(1, 3)), "max_load": most, "min_load": int(rng.integers(0, 2))}
        given |= {"q": float(rng.choice([0.4, 0.5, 1])), "conflicts": conflicts, "method": "plra"}
        columns = np.tile(np.eye(reviewers), papers)
        is_possible = linprog(
            np.zeros(conflicts.size),
            A_ub=np.vstack([columns, -columns]),
            b_ub=np.repeat([most, -given["min_load"]], reviewers),
            A_eq=np.repeat(np.eye(papers), reviewers, axis=1),
            b_eq=np.full(papers, given["per_paper"]),
            bounds=[(0, cap) for cap in (given["q"] * ~conflicts).ravel()],
        ).success
        verdicts.add(is_possible)
        similarity = rng.random(conflicts.shape)
        for fix in (
            [{}] if is_possible else [dict([item]) for item in refusal(similarity, **given)[1].items()]
        ):
            drawn = peerdesk.solve(similarity, **given | fix).draw(0)
            assert drawn.sum() == papers * (given | fix)["per_paper"]
    assert verdicts == {True, False}


def test_a_panel_larger_than_the_committee_is_not_blamed_on_the_loads():
    with pytest.raises(peerdesk.InfeasibleError, match="9 different reviewers, but the committee has only 8"):
        peerdesk.solve(np.ones((12, 8)), per_paper=9, max_load=13)
