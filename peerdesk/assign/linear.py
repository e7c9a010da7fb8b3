"""PLRA and best match, by the simplex method on candidates. It adds the pairs that the prices ask for."""

import numpy as np
from scipy import sparse

from peerdesk.assign.candidates import WORTH_ADDING, first_candidates, missing_pairs
from peerdesk.assign.highs import Simplex
from peerdesk.assign.program import Program, Proposal
from peerdesk.model.arrays import Bools
from peerdesk.model.monitor import Monitor

_NEW_COLUMNS_A_PAPER = 5
_FIRST_SPARE_COST = 2.0
"""No chain of swaps can cost more than the number of rows, so the cost need never rise far above that."""
_UNUSED = 1e-8


def solve_linear(program: Program, monitor: Monitor) -> Proposal:
    try:
        columns: _Columns = program.trail.simplexes.pop()
    except IndexError:
        columns = _Columns(program)
    proposal = columns.solve(program, monitor)
    program.trail.simplexes.append(columns)
    return proposal


class _Columns:
    """Some pairs of one instance, with the basis of its last solve. Only the caps may differ in the next.

    A vertex of the program on some pairs is a vertex of the whole, with the others at 0.
    """

    def __init__(self, program: Program) -> None:
        bounds = program.bounds
        lower, upper = (
            np.concatenate([bounds.demand, loads]).astype(float) for loads in (bounds.least, bounds.most)
        )
        self._simplex = Simplex(lower, upper)
        # A spare column for each row keeps the program solvable while pairs are missing.
        self._spares, self._spare_cost = len(lower), _FIRST_SPARE_COST
        self._simplex.add_columns(
            np.full(len(lower), self._spare_cost), lower, sparse.eye_array(len(lower), format="csc")
        )
        self._chosen, self._cells = np.zeros(bounds.caps.shape, dtype=bool), np.zeros(0, dtype=np.int64)

    def solve(self, program: Program, monitor: Monitor) -> Proposal:
        height, rounds = len(self._chosen), 0
        self._simplex.set_upper_bounds(self._spares, program.bounds.caps.take(self._cells))
        new = first_candidates(program, 1.5, 4, monitor, ties=False) & ~self._chosen
        while True:
            rounds += 1
            self._add(program, new)
            # The primal method takes a few new columns in a few steps. The dual would shake the whole basis.
            are_few = rounds > 1 and 3 * int(new.sum()) < self._spares
            values, duals = self._simplex.solve(monitor, by_primal=are_few)
            prices = -duals[:height], -duals[height:]
            most = _NEW_COLUMNS_A_PAPER * rounds
            new = missing_pairs(program, self._chosen, prices, WORTH_ADDING, most, monitor, ties=False)
            if new.any():
                continue
            if values[: self._spares].max() > _UNUSED and self._spare_cost < self._spares:
                self._spare_cost *= 10
                self._simplex.set_costs(0, np.full(self._spares, self._spare_cost))
                continue
            x = np.zeros(new.shape)
            x.ravel()[self._cells] = values[self._spares :]
            return Proposal(x, *prices)

    def _add(self, program: Program, new: Bools) -> None:
        cells, (height, width) = np.flatnonzero(new), new.shape
        self._chosen |= new
        self._cells = np.concatenate([self._cells, cells])
        rows = np.column_stack([cells // width, height + cells % width]).ravel()
        matrix = sparse.csc_array(
            (np.ones(len(rows)), rows, np.arange(0, len(rows) + 1, 2)), shape=(height + width, len(cells))
        )
        costs = -program.similarity.take(cells) / program.objective.scale
        self._simplex.add_columns(costs, program.bounds.caps.take(cells), matrix)
