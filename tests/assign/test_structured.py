"""The fast routes against cvxpy, each on its own, so that neither can hide behind the other."""

import numpy as np
import pytest

import peerdesk
from peerdesk.assign import pairs, solver
from tests.assign.instances import KINDS, awkward_instance

DIALS = [
    {"method": "best"},
    {"method": "plra"},
    {"strength": 0.05},
    {"strength": 1},
    {"strength": 0.5, "perturbation": "exponential"},
    {"strength": 6, "perturbation": "exponential"},
]


def by_each_route(monkeypatch, **arguments):
    routes, plans = solver.routes_for, []
    for index in (0, 1):
        with monkeypatch.context() as patch:
            patch.setattr(solver, "routes_for", lambda objective, index=index: [routes(objective)[index]])
            plans.append(peerdesk.solve(**arguments))
    return plans


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dials", DIALS, ids=str)
def test_degenerate_instances_agree_with_cvxpy(monkeypatch, kind, dials):
    for seed in range(3):
        given = awkward_instance(kind, seed)
        fast, reference = by_each_route(monkeypatch, **given, **dials)
        assert (fast.marginals * given["similarity"]).sum() == pytest.approx(
            (reference.marginals * given["similarity"]).sum(), abs=1e-3
        )
        if "strength" in dials:
            assert fast.marginals == pytest.approx(reference.marginals, abs=5e-3)


@pytest.mark.parametrize("dials", DIALS[1:3], ids=str)
@pytest.mark.parametrize("shape", [(110, 100), (40, 160)])
@pytest.mark.parametrize("dense_work", [0, 1e9])
def test_pairs_left_out_at_first_are_found(monkeypatch, dials, shape, dense_work):
    """Everybody's favourites are the same few, so the first candidates can't be the right ones."""
    monkeypatch.setattr(pairs, "_DENSE_WORK_PER_PAIR", dense_work)
    rng = np.random.default_rng(1)
    similarity = np.outer(rng.random(shape[0]), rng.random(shape[1])) + 0.05 * rng.random(shape)
    arguments = {
        "per_paper": 2,
        "max_load": 3,
        "min_load": int(shape[0] > 100),
        "q": 0.9,
        "conflicts": rng.random(shape) < 0.1,
    }
    fast, reference = by_each_route(monkeypatch, similarity=similarity, **arguments, **dials)
    assert fast.marginals == pytest.approx(reference.marginals, abs=5e-3)


def test_plra_ends_at_a_vertex():
    x = peerdesk.solve(np.ones((60, 50)), method="plra", q=0.7).marginals
    assert ((x > 1e-9) & (x < 0.7 - 1e-9)).sum() < 60 + 50
