"""The simplex method of HiGHS, made cancellable. Simplex ends at a vertex, which PLRA needs."""

from typing import Any

import numpy as np

from peerdesk.model.arrays import Floats
from peerdesk.model.errors import SolverError
from peerdesk.model.monitor import Monitor

_STEPS_A_SLICE = 4000
_DUAL, _PRIMAL, _DEVEX = 1, 4, 1


class Simplex:
    """Minimises over columns that can be added between solves; each solve starts from the last basis."""

    def __init__(self, row_lower: Floats, row_upper: Floats) -> None:
        import highspy

        self._statuses = highspy.HighsModelStatus
        self._highs = highspy.Highs()
        options = {
            "output_flag": False,
            "solver": "simplex",
            "presolve": "off",
            "simplex_dual_edge_weight_strategy": _DEVEX,
            # Solving in slices lets it be cancelled; a callback would fight the window for Python's lock.
            "simplex_iteration_limit": _STEPS_A_SLICE,
            "primal_feasibility_tolerance": 1e-8,
            "dual_feasibility_tolerance": 1e-9,
        }
        for name, value in options.items():
            self._highs.setOptionValue(name, value)
        none = np.empty(0, dtype=np.int32)
        self._highs.addRows(len(row_lower), row_lower, row_upper, 0, none, none, np.empty(0))

    def add_columns(self, costs: Floats, upper: Floats, matrix: Any) -> None:
        """`matrix` is a scipy CSC array, rows by new columns. Every column's lower bound is 0."""
        starts, rows = matrix.indptr[:-1].astype(np.int32), matrix.indices.astype(np.int32)
        lower = np.zeros(len(costs))
        self._highs.addCols(len(costs), costs, lower, upper, matrix.nnz, starts, rows, matrix.data)

    def set_upper_bounds(self, first: int, upper: Floats) -> None:
        columns = np.arange(first, first + len(upper), dtype=np.int32)
        self._highs.changeColsBounds(len(upper), columns, np.zeros(len(upper)), upper)

    def set_costs(self, first: int, costs: Floats) -> None:
        self._highs.changeColsCost(len(costs), np.arange(first, first + len(costs), dtype=np.int32), costs)

    def solve(self, monitor: Monitor, *, by_primal: bool = False) -> tuple[Floats, Floats]:
        """The columns' values and the rows' duals."""
        self._highs.setOptionValue("simplex_strategy", _PRIMAL if by_primal else _DUAL)
        status, slices = self._statuses.kIterationLimit, 0
        while status == self._statuses.kIterationLimit:
            slices += 1
            monitor.advance(1 - 0.9**slices)
            self._highs.run()
            status = self._highs.getModelStatus()
        monitor.check()
        if status != self._statuses.kOptimal:
            raise SolverError(f"HiGHS ended with {status.name}")
        solution = self._highs.getSolution()
        return np.array(solution.col_value), np.array(solution.row_dual)
