"""The fast routes against cvxpy, each on its own, so that neither can hide behind the other."""

import numpy as np
import pytest

import peerdesk
from peerdesk.assign import pairs, solver, structured
from peerdesk.assign.objective import Objective
from peerdesk.assign.planner import Planner
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness
from peerdesk.workflow.api import solve as api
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
    """cvxpy's plan comes last."""
    plans = []
    for route in solver.routes_for(Objective(1, strength=arguments.get("strength", 0))):
        with monkeypatch.context() as patch:
            patch.setattr(solver, "routes_for", lambda _, route=route: [route])
            plans.append(peerdesk.solve(**arguments))
    return plans


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dials", DIALS, ids=str)
def test_degenerate_instances_agree_with_cvxpy(monkeypatch, kind, dials):
    for seed in range(3):
        given = awkward_instance(kind, seed)
        *others, reference = by_each_route(monkeypatch, **given, **dials)
        for fast in others:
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
    monkeypatch.setattr(structured, "_ALWAYS_WHOLE", 0)
    rng = np.random.default_rng(1)
    similarity = np.outer(rng.random(shape[0]), rng.random(shape[1])) + 0.05 * rng.random(shape)
    arguments = {
        "per_paper": 2,
        "max_load": 3,
        "min_load": int(shape[0] > 100),
        "q": 0.9,
        "conflicts": rng.random(shape) < 0.1,
    }
    *others, reference = by_each_route(monkeypatch, similarity=similarity, **arguments, **dials)
    for fast in others:
        assert fast.marginals == pytest.approx(reference.marginals, abs=5e-3)


def test_the_interior_point_takes_over_where_the_dual_is_stiff():
    plans = [peerdesk.solve(**awkward_instance("minimum", seed), strength=0.001) for seed in range(4)]
    assert {plan.solver for plan in plans} - {"Newton on the dual"} == {"structured interior point"}


def test_plra_follows_a_long_chain_of_swaps():
    """The last paper has one reviewer, which pushes every other paper off its favourite."""
    plan = peerdesk.solve(np.eye(40, k=1), 1, 1, conflicts=np.eye(40) + np.eye(40, k=1) == 0, method="best")
    assert (plan.solver, plan.marginals.diagonal().tolist()) == ("simplex on candidates", [1] * 40)


@pytest.mark.parametrize("kind", ["loose", "tight", "zeros", "kept", "limits"])
def test_a_request_gives_the_same_plan_whatever_was_solved_before(monkeypatch, kind):
    planners = []
    monkeypatch.setattr(api, "Planner", lambda instance: planners.append(Planner(instance)) or planners[-1])
    peerdesk.solve(**awkward_instance(kind, 2), strength=0.7)
    (used,) = planners
    for request in (
        Randomness(quality=0.8),
        Randomness("plra", quality=0.85),
        Randomness(perturbation="exponential", quality=0.85),
        Randomness(q=0.9, strength=0.3),
        Randomness(quality=0.82),
    ):
        after_others, alone = (each.plan(request, Monitor()) for each in (used, Planner(used.instance)))
        assert np.array_equal(after_others.marginals, alone.marginals)


def test_plra_ends_at_a_vertex():
    x = peerdesk.solve(np.ones((60, 50)), method="plra", q=0.7).marginals
    assert ((x > 1e-9) & (x < 0.7 - 1e-9)).sum() < 60 + 50
