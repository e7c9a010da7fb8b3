"""PM's fast routes. Both solve on candidates and add the pairs that the prices ask for, so they are exact."""

import numpy as np

from peerdesk.assign.candidates import WORTH_ADDING, first_candidates, missing_pairs
from peerdesk.assign.flow import feasible_pairs
from peerdesk.assign.interior_point import FINAL_BARRIER, InteriorPoint
from peerdesk.assign.newton import Newton
from peerdesk.assign.pairs import AllPairs, Pairs
from peerdesk.assign.program import Prices, Program, Proposal
from peerdesk.model.arrays import Bools
from peerdesk.model.errors import SolverError
from peerdesk.model.monitor import Monitor

_ROUGH_BARRIER = 1e-6
_NEAR_MISS = 0.02
_LARGEST_HEAP_BLOCK = 30 << 20
_ALWAYS_WHOLE = 150_000
"""Up to this many pairs, choosing candidates costs more than it saves."""


def solve_by_newton(program: Program, monitor: Monitor) -> Proposal:
    if program.trail.is_stiff:
        raise SolverError("it gave up on a similar program")
    _keep_freed_memory()
    try:
        return _by_newton(program, monitor)
    except SolverError:
        program.trail.is_stiff = True
        raise


def _by_newton(program: Program, monitor: Monitor) -> Proposal:
    trail, caps = program.trail, program.bounds.caps
    prices = trail.prices
    if caps.size <= _ALWAYS_WHOLE:
        chosen = np.ones(caps.shape, dtype=bool)
    elif (last := trail.candidates) and last[0] == program.q:
        chosen = last[1]
    else:
        chosen = _first_candidates(program, monitor)
    while True:
        is_whole = 2 * np.count_nonzero(chosen) > chosen.size
        pairs = AllPairs(caps.shape) if is_whole else Pairs(chosen)
        point = Newton(program, pairs).solve(prices, monitor)
        prices = point.prices
        if is_whole or not _lacks_a_pair(program, chosen, prices, WORTH_ADDING, monitor):
            trail.prices, trail.candidates = prices, (program.q, chosen)
            return Proposal(pairs.as_grid(point.chances), *prices)
        chosen = chosen | _near_misses(program, chosen, prices, monitor)


def solve_by_interior_point(program: Program, monitor: Monitor) -> Proposal:
    _keep_freed_memory()
    chosen = _first_candidates(program, monitor)
    while True:
        pairs = Pairs(chosen)
        with np.errstate(all="ignore"):
            solver = InteriorPoint(program, pairs)
            is_short = _runs_short(solver, program, chosen, monitor)
            prices = solver.paper_prices, solver.reviewer_prices
            if not is_short:
                return Proposal(pairs.as_grid(solver.chances), *prices)
            chosen |= _near_misses(program, chosen, prices, monitor)


def _runs_short(solver: InteriorPoint, program: Program, chosen: Bools, monitor: Monitor) -> bool:
    """Solve, but give up as soon as even rough prices show that a pair is missing."""
    for goal, threshold in ((_ROUGH_BARRIER, _NEAR_MISS / 10), (FINAL_BARRIER, WORTH_ADDING)):
        solver.run(goal, monitor)
        if _lacks_a_pair(program, chosen, (solver.paper_prices, solver.reviewer_prices), threshold, monitor):
            return True
    return False


def _first_candidates(program: Program, monitor: Monitor) -> Bools:
    """With enough others that an assignment exists among them."""
    chosen = first_candidates(program, 3, 25, monitor, ties=True)
    return chosen if _is_everything(program, chosen) else chosen | feasible_pairs(program.bounds)


def _is_everything(program: Program, chosen: Bools) -> bool:
    return bool(np.count_nonzero(chosen) == np.count_nonzero(program.bounds.caps))


def _lacks_a_pair(
    program: Program, chosen: Bools, prices: Prices, threshold: float, monitor: Monitor
) -> bool:
    if _is_everything(program, chosen):
        return False
    return bool(missing_pairs(program, chosen, prices, threshold, 1, monitor, ties=True).any())


def _near_misses(program: Program, chosen: Bools, prices: Prices, monitor: Monitor) -> Bools:
    """Another round is costly, so these come along with the missing pairs."""
    most = 2 * int(np.count_nonzero(chosen)) // len(chosen) + 1
    return missing_pairs(program, chosen, prices, -_NEAR_MISS, most, monitor, ties=True)


def _keep_freed_memory() -> None:
    """Freeing one large block makes glibc reuse memory for arrays up to that size, where it would otherwise
    fault each step's temporaries in afresh. That nearly halves the time."""
    np.empty(_LARGEST_HEAP_BLOCK, dtype=np.uint8)
