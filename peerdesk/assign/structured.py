"""The fast routes. Both solve on candidates and add the pairs that the prices ask for, so both stay exact."""

import numpy as np
from scipy import sparse

from peerdesk.assign.candidates import first_candidates, missing_pairs
from peerdesk.assign.highs import Simplex
from peerdesk.assign.interior_point import FINAL_BARRIER, InteriorPoint
from peerdesk.assign.pairs import Pairs
from peerdesk.assign.program import Program, Proposal
from peerdesk.model.arrays import Bools
from peerdesk.model.monitor import Monitor

_WORTH_ADDING = 1e-9
_ROUGH_BARRIER = 1e-6
_NEAR_MISS = 0.02
_NEW_COLUMNS_A_PAPER = 5


def solve_perturbed(program: Program, monitor: Monitor) -> Proposal:
    chosen = first_candidates(program, 3, 25, monitor, ties=True)
    while True:
        pairs = Pairs(chosen)
        with np.errstate(all="ignore"):
            solver = InteriorPoint(program, pairs)
            if not _runs_short(solver, program, chosen, monitor):
                break
            # Starting again is costly, so take the near misses too.
            prices, most = (solver.paper_prices, solver.reviewer_prices), 2 * len(pairs) // len(chosen) + 1
            chosen |= missing_pairs(program, chosen, prices, -_NEAR_MISS, most, monitor, ties=True)
    x = np.zeros(chosen.shape)
    x[pairs.papers, pairs.reviewers] = solver.chances
    return Proposal(x, solver.paper_prices, solver.reviewer_prices)


def _runs_short(solver: InteriorPoint, program: Program, chosen: Bools, monitor: Monitor) -> bool:
    """Solve, but give up as soon as even rough prices show that a pair is missing."""
    is_everything = np.count_nonzero(chosen) == np.count_nonzero(program.bounds.caps)
    for goal, threshold in ((_ROUGH_BARRIER, _NEAR_MISS / 10), (FINAL_BARRIER, _WORTH_ADDING)):
        solver.run(goal, monitor)
        prices = solver.paper_prices, solver.reviewer_prices
        if (
            not is_everything
            and missing_pairs(program, chosen, prices, threshold, 1, monitor, ties=True).any()
        ):
            return True
    return False


def solve_linear(program: Program, monitor: Monitor) -> Proposal:
    """A vertex of the program on some pairs is a vertex of the whole, with the others at 0."""
    bounds, height = program.bounds, len(program.similarity)
    lower, upper = (
        np.concatenate([bounds.demand, loads]).astype(float) for loads in (bounds.least, bounds.most)
    )
    simplex = Simplex(lower, upper, monitor)
    new = first_candidates(program, 1.5, 4, monitor, ties=False)
    chosen, columns = np.zeros(new.shape, dtype=bool), []
    while new.any():
        chosen |= new
        papers, reviewers = np.nonzero(new)
        columns.append((papers, reviewers))
        rows = np.column_stack([papers, height + reviewers]).ravel()
        matrix = sparse.csc_array(
            (np.ones(len(rows)), rows, np.arange(0, len(rows) + 1, 2)), shape=(len(lower), len(papers))
        )
        simplex.add_columns(
            -program.similarity[papers, reviewers] / program.objective.scale,
            bounds.caps[papers, reviewers],
            matrix,
        )
        values, duals = simplex.solve()
        prices = -duals[:height], -duals[height:]
        new = missing_pairs(
            program, chosen, prices, _WORTH_ADDING, _NEW_COLUMNS_A_PAPER * len(columns), monitor, ties=False
        )
    x = np.zeros(chosen.shape)
    x[tuple(np.hstack(columns))] = values
    return Proposal(x, *prices)
