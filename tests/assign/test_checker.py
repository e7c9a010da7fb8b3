"""A wrong answer never gets out, and a solver stops when told to."""

from dataclasses import replace

import numpy as np
import pytest

import peerdesk
from peerdesk.assign import solver
from peerdesk.assign.objective import Objective
from peerdesk.assign.program import Bounds, Program, Proposal
from peerdesk.assign.reference import solve_with_cvxpy
from peerdesk.model.errors import Cancelled, SolverError
from peerdesk.model.monitor import Monitor

SCORES = np.random.default_rng(0).random((6, 6))


def test_a_failed_answer_is_solved_again_and_the_result_says_by_whom(monkeypatch):
    assert peerdesk.solve(SCORES, q=0.8).solver == "Newton on the dual"
    monkeypatch.setattr(solver, "solve_by_newton", uniform)
    assert peerdesk.solve(SCORES, q=0.8).solver == "structured interior point"
    monkeypatch.setattr(solver, "solve_by_interior_point", uniform)
    assert peerdesk.solve(SCORES, q=0.8).solver == "cvxpy + Clarabel"


def uniform(program, monitor):
    return replace(solve_with_cvxpy(program, monitor), x=np.full((6, 6), 0.5))


def blind_to_conflicts(program, monitor):
    return solve_with_cvxpy(
        replace(program, similarity=SCORES, bounds=replace(program.bounds, caps=np.full((6, 6), 0.8))),
        monitor,
    )


def huge_prices(program, monitor):
    """Rounding at this size could hide any gap."""
    return Proposal(np.full((6, 6), 0.5 - 1e-9), np.full(6, -1e18), np.full(6, 0.0))


def not_numbers(program, monitor):
    return replace(solve_with_cvxpy(program, monitor), x=np.full((6, 6), np.nan))


@pytest.mark.parametrize("method", ["plra", "pm"])
@pytest.mark.parametrize(
    ("route", "conflicts", "words"),
    [
        (uniform, None, "short of the optimum"),
        (blind_to_conflicts, SCORES > 0.9, "wrong number of reviewers"),
        (huge_prices, None, "short of the optimum"),
        (not_numbers, None, "not numbers"),
    ],
)
def test_a_wrong_answer_is_refused(monkeypatch, method, route, conflicts, words):
    monkeypatch.setattr(solver, "routes_for", lambda _: [("wrong", route)])
    with pytest.raises(SolverError, match=words):
        peerdesk.solve(SCORES, q=0.8, method=method, conflicts=conflicts)


@pytest.mark.parametrize("strength", [0, 0.2])
def test_every_solver_stops_at_the_first_step_after_cancel(strength):
    scores = np.random.default_rng(0).random((40, 30))
    bounds = Bounds(
        np.full(scores.shape, 0.5), np.full(40, 3), np.zeros(30, int), np.full(30, 4), np.zeros(30, int)
    )
    program = Program(scores, 0.5, bounds, Objective(1, "quadratic", strength))
    for _, route in solver.routes_for(program.objective):
        reports = []

        def cancel_at_once(_stage, done, reports=reports):
            reports.append(done)
            monitor.cancel()  # noqa: B023

        monitor = Monitor(cancel_at_once)
        with pytest.raises(Cancelled):
            route(program, monitor)
        assert len(reports) == 1
