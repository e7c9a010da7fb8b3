"""The programs as cvxpy states them.

cvxpy can't be cancelled, so it only compiles the program; the solvers are then called directly.
"""

from typing import Any

import numpy as np
from scipy import sparse

from peerdesk.assign.highs import Simplex
from peerdesk.assign.objective import FLAT_FLOOR
from peerdesk.assign.program import Program, Proposal
from peerdesk.model.arrays import Floats, Ints
from peerdesk.model.errors import SolverError
from peerdesk.model.monitor import Monitor

_TYPICAL_STEPS = 30


def solve_with_cvxpy(program: Program, monitor: Monitor) -> Proposal:
    papers, reviewers = np.nonzero(program.bounds.caps)
    problem = state_program(program, papers, reviewers)
    monitor.check()
    run = _run_simplex if program.objective.is_linear else _run_clarabel
    values, duals = run(problem, monitor)
    if not program.objective.is_linear and program.objective.perturbation == "exponential":
        # Exponential cones leave errors near 0.0001, enough to unbalance equal loads. One Newton step
        # removes them.
        values, duals = run(state_program(program, papers, reviewers, around=values), monitor)
    x = np.zeros(program.bounds.caps.shape)
    x[papers, reviewers] = values
    ends = np.cumsum([*x.shape, np.count_nonzero(program.bounds.least)])
    paper_prices, reviewer_prices, at_least, side_prices = np.split(duals, ends)
    reviewer_prices[program.bounds.least > 0] -= at_least
    return Proposal(x, paper_prices, reviewer_prices, side_prices if program.side else None)


def state_program(program: Program, papers: Ints, reviewers: Ints, around: Floats | None = None) -> Any:
    """The cvxpy problem over these pairs. Its first constraints: papers, maxima, minima, side rules.

    With `around`, the exponential is replaced by its second-order expansion at that point.
    """
    import cvxpy as cp

    bounds, objective = program.bounds, program.objective
    pairs, ones = np.arange(len(papers)), np.ones(len(papers))
    by_paper = sparse.csr_array((ones, (papers, pairs)), shape=(len(bounds.demand), len(pairs)))
    by_reviewer = sparse.csr_array((ones, (reviewers, pairs)), shape=(len(bounds.most), len(pairs)))
    caps = bounds.caps[papers, reviewers]
    x = cp.Variable(len(pairs), bounds=[np.zeros(len(pairs)), caps] if objective.is_linear else None)
    constraints = [
        by_paper @ x == bounds.demand,
        by_reviewer @ x <= bounds.most,
    ]
    if len(with_minimum := np.flatnonzero(bounds.least)):
        constraints.append(by_reviewer[with_minimum] @ x >= bounds.least[with_minimum])
    if program.side:
        constraints.append(program.side[0][:, papers * len(bounds.most) + reviewers] @ x >= program.side[1])
    fit = program.similarity[papers, reviewers] / objective.scale
    if objective.is_linear:
        return cp.Problem(cp.Maximize(fit @ x), constraints)
    weight, strength = np.maximum(fit, FLAT_FLOOR), objective.strength
    if objective.perturbation == "quadratic":
        value = fit @ x - strength * weight @ cp.square(x)
    elif around is not None:
        slope = weight * np.exp(-strength * around)
        value = (fit - weight + slope * (1 + strength * around)) @ x - strength / 2 * slope @ cp.square(x)
    else:
        value = (fit - weight) @ x - (weight / strength) @ cp.exp(-strength * x)
    return cp.Problem(cp.Maximize(value), [*constraints, x >= 0, x <= caps])


def _run_simplex(problem: Any, monitor: Monitor) -> tuple[Floats, Floats]:
    data, _, _ = problem.get_problem_data("HIGHS")
    upper = data["b"]
    lower = np.where(np.arange(len(upper)) < data["dims"].zero, upper, -np.inf)
    simplex = Simplex(lower, upper)
    simplex.add_columns(data["c"], data["upper_bounds"], sparse.csc_array(data["A"]))
    values, duals = simplex.solve(monitor)
    return values, -duals


def _run_clarabel(problem: Any, monitor: Monitor) -> tuple[Floats, Floats]:
    import clarabel
    from cvxpy.reductions.solvers.conic_solvers.clarabel_conif import dims_to_solver_cones

    data, chain, inverse = problem.get_problem_data("CLARABEL", solver_opts={})
    monitor.check()
    size = len(data["c"])
    curvature = sparse.triu(data.get("P", sparse.csc_array((size, size)))).tocsc()
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-9
    settings.max_step_fraction = 0.9 if data["dims"].exp else 0.99
    cones = dims_to_solver_cones(data["dims"])
    solver = clarabel.DefaultSolver(curvature, data["c"], data["A"], data["b"], cones, settings)

    def should_stop(info: Any) -> bool:
        monitor.tell(info.iterations / _TYPICAL_STEPS)
        return monitor.cancelled

    solver.set_termination_callback(should_stop)
    answer = solver.solve()
    monitor.check()
    solution = chain.invert(answer, inverse)
    if not solution.primal_vars:
        raise SolverError(f"Clarabel ended with {answer.status}")
    problem.unpack(solution)
    duals = [np.atleast_1d(constraint.dual_value) for constraint in problem.constraints[:-2]]
    return problem.variables()[0].value, np.concatenate(duals)
