"""Solves one program, and lets out only an answer that the checker passed."""

from collections.abc import Callable

import numpy as np

from peerdesk.assign.checker import fault_in_marginals
from peerdesk.assign.instance import Instance
from peerdesk.assign.linear import solve_linear
from peerdesk.assign.objective import Objective
from peerdesk.assign.program import Bounds, Program, Proposal, Trail
from peerdesk.assign.reference import solve_with_cvxpy
from peerdesk.assign.side_rules import stacked
from peerdesk.assign.structured import solve_by_interior_point, solve_by_newton
from peerdesk.assign.ties import with_ties_spread
from peerdesk.model.arrays import Floats
from peerdesk.model.blas import one_blas_thread
from peerdesk.model.errors import SolverError
from peerdesk.model.monitor import Monitor

_DUST = 1e-10

Route = tuple[str, Callable[[Program, Monitor], Proposal]]


def routes_for(objective: Objective) -> list[Route]:
    """In the order they are tried. Only the last takes side rules."""
    if objective.is_linear:
        return [("simplex on candidates", solve_linear), ("cvxpy + HiGHS", solve_with_cvxpy)]
    return [
        ("Newton on the dual", solve_by_newton),
        ("structured interior point", solve_by_interior_point),
        ("cvxpy + Clarabel", solve_with_cvxpy),
    ]


@one_blas_thread()
def solve_checked(
    instance: Instance,
    q: float,
    objective: Objective,
    monitor: Monitor,
    *,
    trail: Trail,
    is_best_match: bool = False,
) -> tuple[Floats, str]:
    """The marginals of a feasible instance, and the name of the solver that found them."""
    side = stacked(instance.side_rules, instance.kept) if instance.side_rules else None
    program = Program(instance.similarity, q, Bounds.of(instance, q), objective, side, trail)
    routes = routes_for(objective) if program.bounds.demand.any() else [("none needed", _nothing_to_choose)]
    if side:
        routes = routes[-1:]
    faults = []
    for name, solve in routes:
        try:
            proposal = solve(program, monitor)
        except SolverError as error:
            faults.append(f"{name}: {error}")
            continue
        x = proposal.x
        x[x < _DUST] = 0
        np.minimum(x, program.bounds.caps, out=x)
        if is_best_match:
            x = with_ties_spread(program, x, proposal.reviewer_prices, monitor)
        x[instance.kept] = 1
        prices = proposal.paper_prices, proposal.reviewer_prices
        fault = fault_in_marginals(instance, q, objective, x, prices, proposal.side_prices)
        if fault is None:
            return x, name
        faults.append(f"{name}: {fault}")
    raise SolverError(
        f"No answer passed PeerDesk's own check ({'; '.join(faults)}). "
        "A slightly different Q or strength may help."
    )


def _nothing_to_choose(program: Program, _monitor: Monitor) -> Proposal:
    papers, reviewers = program.similarity.shape
    return Proposal(np.zeros((papers, reviewers)), np.zeros(papers), np.zeros(reviewers))
