"""PM over a list of pairs, by Newton's method on the dual. It can start from the prices of another solve.

At given prices of papers and reviewers, each pair has one best chance. The dual's gradient is the error in
the sums of those chances, and its Hessian comes from the pairs that lie strictly between their bounds. A
reviewer's price is positive at their maximum load, negative at their minimum, and 0 in between.
"""

from dataclasses import dataclass

import numpy as np

from peerdesk.assign.objective import FLAT_FLOOR
from peerdesk.assign.pairs import AllPairs, Pairs
from peerdesk.assign.program import Prices, Program
from peerdesk.model.arrays import Floats
from peerdesk.model.errors import SolverError
from peerdesk.model.monitor import Monitor

_SUM_TOLERANCE = 1e-9
_MOST_STEPS = 60
_TYPICAL_STEPS = 25
_OWN_DAMPING = 15
"""Per unit of a paper's or reviewer's own error. It keeps a price from leaping over a level of tied bids."""
_SHORTEST_STEP = 1e-7


@dataclass(frozen=True, eq=False)
class Point:
    prices: Prices
    chances: Floats
    value: float
    paper_errors: Floats
    reviewer_errors: Floats

    @property
    def error(self) -> float:
        return float(max(np.abs(self.paper_errors).max(), np.abs(self.reviewer_errors).max()))


class Newton:
    def __init__(self, program: Program, pairs: Pairs | AllPairs) -> None:
        self._bounds, self._pairs, self._strength = program.bounds, pairs, program.objective.strength
        self._is_quadratic = program.objective.perturbation == "quadratic"
        self._caps = pairs.take(program.bounds.caps)
        self._fit = pairs.take(program.similarity) / program.objective.scale
        self._weight = np.maximum(self._fit, FLAT_FLOOR)
        self._rate = 1 / ((2 if self._is_quadratic else 1) * self._strength * self._weight)
        """How fast a chance rises from 0 as its price falls."""

    def solve(self, start: Prices | None, monitor: Monitor) -> Point:
        """A tiny strength or many fits of 0 make the dual too stiff, and then it gives up."""
        point, damping = self._at(*(start or self._first_prices())), 1.0
        for step in range(_MOST_STEPS):
            if point.error <= _SUM_TOLERANCE:
                return point
            monitor.advance(step / (step + _TYPICAL_STEPS))
            point, length = self._step(point, damping)
            damping = max(damping / 1.5, 0.01) if length == 1 else damping / length**0.5
        raise SolverError("its prices did not settle")

    def _first_prices(self) -> Prices:
        """A paper's is a little under the fit of the last reviewer that it needs, as if nobody were busy."""
        needed = int(self._bounds.demand.max() / self._caps.max()) + 1
        fits = self._pairs.nth_highest(self._fit * (self._caps > 0), needed)
        return 0.95 * fits, np.zeros(len(self._bounds.most))

    def _at(self, paper_prices: Floats, reviewer_prices: Floats) -> Point:
        bounds, strength = self._bounds, self._strength
        margin = self._pairs.spread(paper_prices, reviewer_prices)
        np.subtract(self._fit, margin, out=margin)
        if self._is_quadratic:
            x = margin * self._rate
            np.minimum(np.maximum(x, 0, out=x), self._caps, out=x)
            penalty = strength * ((x * self._weight) @ x)
        else:
            x = np.minimum(np.log1p(-np.clip(margin / self._weight, 0, 1 - 1e-12)) / -strength, self._caps)
            penalty = self._weight @ (x + np.expm1(-strength * x) / strength)
        reviews, loads = self._pairs.sums(x)
        wanted = np.clip(loads, bounds.least, bounds.most)
        wanted = np.where(
            reviewer_prices > 0, bounds.most, np.where(reviewer_prices < 0, bounds.least, wanted)
        )
        value = float(x @ margin - penalty + paper_prices @ bounds.demand + reviewer_prices @ wanted)
        return Point((paper_prices, reviewer_prices), x, value, reviews - bounds.demand, loads - wanted)

    def _step(self, point: Point, damping: float) -> tuple[Point, float]:
        """The next point, and the share of the whole step that led to it."""
        x, (paper_prices, reviewer_prices) = point.chances, point.prices
        rates = self._rate * ((x > 0) & (x < self._caps))
        if not self._is_quadratic:
            rates *= np.exp(self._strength * x)
        errors = point.paper_errors, point.reviewer_errors
        by_paper, by_reviewer = (damping * (min(point.error, 1) + _OWN_DAMPING * np.abs(e)) for e in errors)
        sides = np.sign(np.where(reviewer_prices == 0, point.reviewer_errors, reviewer_prices))
        by_reviewer[sides == 0] = np.inf
        for_papers, for_reviewers = self._pairs.system(rates, by_paper, by_reviewer).solve(*errors)
        has_a_kink, length = self._bounds.least < self._bounds.most, 1.0
        # Near the end, the fall is smaller than the rounding of the value's terms.
        rounding = 1e-14 * (abs(point.value) + self._bounds.demand.sum())
        while length > _SHORTEST_STEP:
            moved = reviewer_prices + length * for_reviewers
            moved[(moved * sides <= 0) & has_a_kink] = 0
            trial = self._at(paper_prices + length * for_papers, moved)
            promised = float(length * for_papers @ errors[0] + (moved - reviewer_prices) @ errors[1])
            if trial.value <= point.value - 1e-4 * max(promised, 0) + rounding:
                return trial, length
            length *= 0.4
        raise SolverError("no step lowers its dual")
