"""The solver against its baselines, side by side in one run: python -m benchmarks.solver

Needs ../shared/data, and `pip install -e ".[benchmark]"` for OR-Tools.
"""

from collections import Counter

import cvxpy as cp
import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow
from scipy import sparse
from scipy.optimize import linprog

import peerdesk
from benchmarks import published
from benchmarks.instances import AAMAS_SETTINGS, real_bids
from benchmarks.measuring import in_turns, timed
from tests.assign.instances import KINDS, awkward_instance

_SOLVE = """
from benchmarks.instances import MIXTURE_SETTINGS, topic_mixtures
import peerdesk
similarity = topic_mixtures({size}, {size})
peerdesk.solve(similarity[:30], **MIXTURE_SETTINGS)
start = time.perf_counter()
peerdesk.solve(similarity, **MIXTURE_SETTINGS)
"""


def sum_matrices(shape: tuple[int, int]):
    papers, reviewers = shape
    return sparse.kron(sparse.eye(papers), np.ones((1, reviewers))), sparse.kron(
        np.ones((1, papers)), sparse.eye(reviewers)
    )


def with_clarabel(similarity, per_paper, max_load, q, strength) -> float:
    """The published program, stated plainly, with the solver's default settings."""
    x = cp.Variable(similarity.shape)
    objective = cp.Maximize(cp.sum(cp.multiply(similarity, x - strength * cp.square(x))))
    constraints = [x >= 0, x <= q, cp.sum(x, axis=1) == per_paper, cp.sum(x, axis=0) <= max_load]
    return cp.Problem(objective, constraints).solve(solver="CLARABEL")


def with_highs(similarity, per_paper, max_load, q, strength) -> float:
    rows, columns = sum_matrices(similarity.shape)
    sums = (columns, np.full(columns.shape[0], max_load), rows, np.full(rows.shape[0], per_paper))
    return -linprog(-similarity.ravel(), *sums, bounds=(0, q), method="highs-ds").fun


def with_min_cost_flow(similarity, per_paper, max_load, q, strength) -> float:
    (height, width), unit, flow = similarity.shape, 1 << 20, SimpleMinCostFlow()
    papers, reviewers = np.indices(similarity.shape).reshape(2, -1)
    costs = -np.rint(similarity.ravel() * unit).astype(int)
    flow.add_arcs_with_capacity_and_unit_cost(
        papers, height + reviewers, np.full(len(costs), int(q * unit)), costs
    )
    sink = np.full(width, height + width)
    flow.add_arcs_with_capacity_and_unit_cost(
        height + np.arange(width), sink, np.full(width, max_load * unit), 0 * sink
    )
    flow.set_nodes_supplies(
        [*range(height), height + width], [per_paper * unit] * height + [-height * per_paper * unit]
    )
    flow.solve()
    return -flow.optimal_cost() / unit**2


def compare(name: str, similarity, settings, baseline, method: str = "pm") -> tuple[float, float]:
    ours, plan = timed(lambda: peerdesk.solve(similarity, **settings, method=method), 5)
    theirs, optimum = timed(lambda: baseline(similarity, **settings), 3)
    value = (similarity * (plan.marginals - plan.strength * plan.marginals**2)).sum()
    assert abs(value / optimum - 1) < 1e-6, (value, optimum)
    print(
        f"{name}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f} times faster ({plan.solver})",
        flush=True,
    )
    return ours, theirs


def fallback_rate() -> None:
    dials = [{"method": "plra"}, *({"strength": s} for s in (0.001, 0.2, 1))]
    dials += [{"strength": s, "perturbation": "exponential"} for s in (0.3, 10)]
    solvers = [
        peerdesk.solve(**awkward_instance(kind, seed), **dial).solver
        for kind in KINDS
        for seed in range(40)
        for dial in dials
    ]
    print(f"Solvers of {len(solvers)} degenerate instances: {dict(Counter(solvers))}")


def main() -> None:
    aamas = real_bids("aamas2015")
    solve, clarabel = compare("PM, aamas2015, Clarabel", aamas, AAMAS_SETTINGS, with_clarabel)
    compare("PM, aamas2016, Clarabel", real_bids("aamas2016"), AAMAS_SETTINGS, with_clarabel)
    compare("PLRA, aamas2015, HiGHS", aamas, AAMAS_SETTINGS, with_highs, "plra")
    compare("PLRA, aamas2015, OR-Tools", aamas, AAMAS_SETTINGS, with_min_cost_flow, "plra")
    plan = peerdesk.solve(aamas, **AAMAS_SETTINGS)
    draw = timed(lambda: plan.draw(1))[0]
    print(f"First draw, aamas2015: {draw:.2f} s, {draw / solve:.2f} of the solve")
    tuning = timed(lambda: peerdesk.solve(aamas, max_load=12, quality=0.95), 3)[0]
    print(f"Tuning, aamas2015: {tuning:.1f} s, {tuning / clarabel:.2f} of one Clarabel solve", flush=True)
    small, large = in_turns([_SOLVE.format(size=size) for size in (1000, 5000)])
    print(
        f"PM, 5000 x 5000: {large[0]:.1f} s and {large[1]:.0f} MB. 1000 x 1000: {small[0]:.2f} s and "
        f"{small[1]:.0f} MB. For 25 times the pairs, it takes {large[0] / small[0]:.0f} times as long",
        flush=True,
    )
    fallback_rate()
    published.main()


if __name__ == "__main__":
    main()
