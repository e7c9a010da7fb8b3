import math

import numpy as np
import pytest

import peerdesk


def sheet(seed):
    rng = np.random.default_rng(seed)
    top = 1 if seed % 2 else 5
    return [
        (
            f"P{paper}",
            f"R{reviewer}",
            int(rng.integers(0, top + 1)),
            None if rng.random() < 0.2 else int(rng.integers(0, 11)) / 10,
        )
        for paper in range(15)
        for reviewer in rng.choice(8, rng.integers(1, 5), replace=False)
    ]


@pytest.mark.parametrize("method", ["auto", "average", "surprisal", "sp", "pooled"])
@pytest.mark.parametrize("seed", range(6))
def test_row_order_and_reviewer_names_change_nothing(method, seed):
    reviews, rng = sheet(seed), np.random.default_rng(seed)
    names = {f"R{old}": f"X{new}" for old, new in enumerate(rng.permutation(8))}
    shuffled = [(p, names[r], g, q) for p, r, g, q in (reviews[i] for i in rng.permutation(len(reviews)))]
    first, second = peerdesk.rank(reviews, method), peerdesk.rank(shuffled, method)
    assert [(row.paper, row.rank, row.status) for row in first] == [
        (row.paper, row.rank, row.status) for row in second
    ]
    assert [row.score for row in first] == pytest.approx([row.score for row in second])


@pytest.mark.parametrize("method", ["average", "surprisal", "pooled"])
def test_a_reversed_scale_gives_the_same_order(method):
    reversed_rows = peerdesk.rank([(p, r, 5 - g, q) for p, r, g, q in sheet(0)], method, lower_is_better=True)
    rows = peerdesk.rank(sheet(0), method)
    assert [row.paper for row in reversed_rows] == [row.paper for row in rows]
    assert reversed_rows[0].average == pytest.approx(5 - rows[0].average)


def test_ties_share_a_rank_and_unanimous_papers_are_infinite():
    votes = {"P10": (1, 1), "P2": (1, 1), "P3": (1, 0), "P4": (0, 0)}
    rows = peerdesk.rank(
        [(paper, None, vote, 0.3 + 0.4 * vote) for paper, panel in votes.items() for vote in panel]
    )
    assert [(row.paper, row.rank) for row in rows] == [("P2", 1), ("P10", 1), ("P3", 3), ("P4", 4)]
    assert [row.score for row in rows] == [math.inf, math.inf, pytest.approx(0), -math.inf]


def test_a_prediction_for_each_grade_gives_the_general_score():
    chances = {1: (0.6, 0.2, 0.2), 2: (0.2, 0.6, 0.2), 3: (0.2, 0.2, 0.6)}
    reviews = [
        ("A", None, grade, dict(zip((1, 2, 3), chances[grade], strict=True))) for grade in (1, 2, 3, 3)
    ]
    first, second = peerdesk.rank([*reviews, ("B", None, 1, None), ("B", None, 2, None)], "surprisal")
    assert first.score == pytest.approx(0.25 * (0.16 / 27) ** -0.25)
    assert (second.score, second.status) == (None, "missing_grade")


@pytest.mark.parametrize("grades", [(1, 4, 5), (3, 3, 3, 3, 3)])
def test_too_little_to_fit_gives_the_average(grades):
    rows = peerdesk.rank([(f"P{i}", "R", grade, None) for i, grade in enumerate(grades)], "pooled")
    assert [row.score for row in rows] == sorted(grades, reverse=True)


@pytest.mark.parametrize(
    ("reviews", "words"),
    [
        ([], "no reviews"),
        ([("A", "R", 1)], r"reviews\[0\] must be"),
        ([("A", "R", math.nan, None)], "The grade"),
        ([("A", "R", 1, 1.5)], "The prediction"),
        ([("A", "R", 1, {0: 0.5, 1: 0.2})], "add up to 0.7"),
        ([("A", "R", 1, None), ("A", "R", 2, None)], "second, different review"),
    ],
)
def test_bad_reviews_are_named(reviews, words):
    with pytest.raises(peerdesk.InputError, match=words):
        peerdesk.rank(reviews)
