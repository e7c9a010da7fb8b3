"""The simplex method of HiGHS, made cancellable. Simplex ends at a vertex, which PLRA needs."""

from typing import Any

import numpy as np

from peerdesk.model.arrays import Floats
from peerdesk.model.errors import SolverError
from peerdesk.model.monitor import Monitor

_STEPS_A_SLICE = 4000


class Simplex:
    """Minimises over columns that can be added between solves; each solve starts from the last basis."""

    def __init__(self, row_lower: Floats, row_upper: Floats, monitor: Monitor) -> None:
        import highspy

        self._monitor, self._slices = monitor, 0
        self._statuses = highspy.HighsModelStatus
        self._highs = highspy.Highs()
        options = {
            "output_flag": False,
            "solver": "simplex",
            "presolve": "off",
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

    def solve(self) -> tuple[Floats, Floats]:
        """The columns' values and the rows' duals."""
        status = self._statuses.kIterationLimit
        while status == self._statuses.kIterationLimit:
            self._slices += 1
            self._monitor.advance(1 - 0.9**self._slices)
            self._highs.run()
            status = self._highs.getModelStatus()
        self._monitor.check()
        if status != self._statuses.kOptimal:
            raise SolverError(f"HiGHS ended with {status.name}")
        solution = self._highs.getSolution()
        return np.array(solution.col_value), np.array(solution.row_dual)
