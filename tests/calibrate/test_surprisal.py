import json
import math
from fractions import Fraction

import numpy as np
import pytest

import peerdesk
from peerdesk.calibrate.experiment import Experiment
from peerdesk.calibrate.surprisal import (
    binary_surprisal,
    graded_surprisal,
    invariant_surprisal,
    surprisal_vector,
)
from tests.support import SHARED, csv_rows, needs_shared

WORKED = json.loads((SHARED / "expected" / "surprisal_examples.json").read_text()) if SHARED.is_dir() else {}


def number(value):
    return (
        None
        if value is None
        else pytest.approx(float(Fraction(value) if "/" in str(value) else value), abs=1e-9)
    )


def reviews_of(papers):
    return [
        (name, f"{name}{seat}", vote, prediction)
        for name, paper in papers.items()
        for seat, (vote, prediction) in enumerate(zip(paper["votes"], paper["predictions"], strict=True))
    ]


def test_the_binary_formula():
    found = binary_surprisal([True, False, False, False], [0.5, 0.2, 0.3, None])
    q = 0.25 / 0.75
    assert found.score == pytest.approx((0.25 - q) / math.sqrt(q * (1 - q) * 0.25))
    assert binary_surprisal([True, False], [None, 0.2]).status == "missing_prediction"


@needs_shared
@pytest.mark.parametrize("example", WORKED.get("examples", []), ids=lambda example: example["name"])
def test_worked_examples(example):
    expected = example["expected"]
    if example["kind"] == "general":
        found = graded_surprisal(
            *(np.array(example[key]) for key in ("grade_indices", "predictions", "grade_values"))
        )
    else:
        found = binary_surprisal(example["votes"], example["predictions"])
        assert found.sp == number(expected["sp"])
    assert (found.status, found.score) == (expected["status"], number(expected["score"]))
    if found.status == "ok":
        assert found.determinant == number(expected["det"])
    if "surprisal" in expected:
        assert invariant_surprisal(found.shares, found.prior, found.joint) == number(expected["surprisal"])


@needs_shared
def test_the_cycle_gets_one_order():
    rows = peerdesk.rank(reviews_of(WORKED["cycle"]["papers"]))
    assert [row.paper for row in rows] == WORKED["cycle"]["total_order"]
    assert rows[1].score is None


@pytest.mark.parametrize("seed", range(30))
def test_noise_changes_no_score(seed):
    rng = np.random.default_rng(seed)
    grades = 2 + seed % 4
    worlds = rng.dirichlet(np.ones(grades), 40)
    state, prior, joint = worlds[0], worlds.mean(axis=0), worlds.T @ worlds / 40
    share = rng.uniform(0, 0.8)
    noise = (1 - share) * np.eye(grades) + share * rng.dirichlet(np.ones(grades))
    noisy = state @ noise, prior @ noise, noise.T @ joint @ noise
    clean_vector = surprisal_vector(state, prior, np.linalg.det(joint))
    assert surprisal_vector(*noisy[:2], np.linalg.det(noisy[2])) == pytest.approx(clean_vector)
    anything = rng.dirichlet(np.ones(grades), grades) + np.eye(grades)
    scrambled = state @ anything, prior @ anything, anything.T @ joint @ anything
    assert invariant_surprisal(*scrambled) == pytest.approx(invariant_surprisal(state, prior, joint))
    # Exact predictions give the prior and the joint back.
    found = graded_surprisal(np.arange(grades), noisy[2] / noisy[1][:, None], np.arange(grades))
    assert found.prior == pytest.approx(noisy[1])
    assert found.joint == pytest.approx(noisy[2])


@needs_shared
def test_all_published_accuracies():
    rows = csv_rows(SHARED / "expected" / "lu_kong_accuracy.csv")
    assert len(rows) == 360
    for row in rows:
        prior = float(row["prior"][5:].split(",")[0])
        experiment = Experiment(
            prior, int(row["reviewers"]), row["bias"] == "opposite", float(row["noise_a"])
        )
        published = [float(row[name]) for name in ("average", "surprisal", "sp_inspired")]
        assert list(experiment.accuracy(float(row["noise_b"])).values()) == pytest.approx(
            published, abs=1e-3
        ), row
