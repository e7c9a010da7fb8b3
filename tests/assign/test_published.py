"""Against the results of Xu et al."""

import numpy as np
import pytest

import peerdesk
from tests.support import SHARED, csv_rows, needs_shared, shared_similarity

PUBLISHED = csv_rows(SHARED / "expected" / "xu2023.csv") if SHARED.is_dir() else []


def name_of(row):
    return f"{row['dataset']}-{row['method']}-{row['target']}"


def solve_row(row, **dials):
    method, _, perturbation = row["method"].partition("-")
    return peerdesk.solve(
        shared_similarity(row["dataset"]),
        per_paper=int(row["per_paper"]),
        max_load=int(row["max_load"]),
        method=method,
        perturbation=perturbation or "quadratic",
        **dials,
    )


def test_two_by_two_example():
    equal = np.ones((2, 2))
    plra = peerdesk.solve(equal, per_paper=1, max_load=1, method="plra", q=0.8)
    assert np.sort(plra.marginals) == pytest.approx(np.array([[0.2, 0.8], [0.2, 0.8]]))
    for perturbation in ("quadratic", "exponential"):
        pm = peerdesk.solve(equal, per_paper=1, max_load=1, q=0.8, perturbation=perturbation)
        assert pm.marginals == pytest.approx(np.full((2, 2), 0.5), abs=1e-6)
        assert pm.metrics.quality == pytest.approx(plra.metrics.quality)
        assert (pm.metrics.support, pm.metrics.l2_norm) == (4, pytest.approx(1))
        assert pm.metrics.entropy == pytest.approx(2 * np.log(2))


@needs_shared
@pytest.mark.parametrize("row", [r for r in PUBLISHED if r["method"] == "plra" or r["strength"]], ids=name_of)
def test_published_dials_give_published_metrics(row):
    metrics = solve_row(row, q=float(row["q"]), strength=float(row["strength"] or 0)).metrics
    assert metrics.quality / metrics.relative_quality == pytest.approx(float(row["best_quality"]))
    fields = ["relative_quality", "max_probability"]
    if row["method"] != "plra":
        fields += ["average_max_probability", "entropy", "l2_norm"]
        assert metrics.support == pytest.approx(int(row["support"]), rel=0.05)
    for field in fields:
        assert getattr(metrics, field) == pytest.approx(float(row[field]), rel=1e-3), field


@needs_shared
@pytest.mark.parametrize(
    "row", [r for r in PUBLISHED if r["dataset"] == "preflib1" and r["method"] != "plra"], ids=name_of
)
def test_tuning_finds_the_published_entropy(row):
    """benchmarks/published.py does the same for the larger sets."""
    plan = solve_row(row, quality=float(row["target"]), q_slack=0)
    assert plan.metrics.entropy == pytest.approx(float(row["entropy"]), rel=0.015)
    assert plan.metrics.relative_quality >= float(row["target"]) - 1e-4
