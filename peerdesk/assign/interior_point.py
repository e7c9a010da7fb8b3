"""PM over a list of pairs, by a primal-dual interior-point method with Mehrotra's corrector.

The variables are the pairs' chances, followed by each flexible reviewer's load above their minimum. Each lies
between 0 and its top: `x` is its distance from 0 and `room` its distance from the top, and `low` and
`high` are the prices of those two bounds.
"""

import math

import numpy as np

from peerdesk.assign.objective import FLAT_FLOOR
from peerdesk.assign.pairs import Pairs
from peerdesk.assign.program import Program
from peerdesk.model.arrays import Floats
from peerdesk.model.monitor import Monitor

FINAL_BARRIER = 1e-12
_SUM_TOLERANCE = 2e-9
_MOST_STEPS = 120
_MANY_PAIRS = 20_000
_SINGLE_PRECISION_BARRIER = 3e-6
_FIRST_PRICE = 0.3
_FIRST_SOFTNESS = 0.15


class InteriorPoint:
    def __init__(self, program: Program, pairs: Pairs) -> None:
        bounds, self._objective, self._pairs = program.bounds, program.objective, pairs
        self._count = len(pairs)
        self._demand, least, most = (
            each.astype(float) for each in (bounds.demand, bounds.least, bounds.most)
        )
        caps = pairs.take(bounds.caps)
        most = np.where(pairs.sums(caps)[1] > 0, most, least)
        self._least, self._flexible = least, np.flatnonzero(most > least)
        span = (most - least)[self._flexible]
        self._fit = pairs.take(program.similarity) / self._objective.scale
        self._weight = np.maximum(self._fit, FLAT_FLOOR)
        self.x = np.concatenate([self._first_chances(caps), span / 2])
        self._tops, self._exact_fit = np.concatenate([caps, span]), self._fit
        self._room = self._tops - self.x
        self.paper_prices = pairs.sums(self._fit * self.chances)[0] / np.maximum(self._demand, 1)
        self.reviewer_prices = np.zeros(len(most))
        start = _FIRST_PRICE * float(self.chances.mean())
        cost, _ = self._cost_and_curvature()
        self._low = np.maximum(cost, 0) + start / self.x
        self._high = np.maximum(-cost, 0) + start / self._room
        self._steps = 0
        # Large problems are bound by memory traffic, and their early steps need few digits.
        self._use(np.float32 if self._count > _MANY_PAIRS else np.float64)

    @property
    def chances(self) -> Floats:
        return self.x[: self._count]

    @property
    def barrier(self) -> float:
        return float(self.x @ self._low + self._room @ self._high) / (2 * len(self.x))

    def run(self, goal: float, monitor: Monitor) -> None:
        """Step until the barrier is down to `goal`. Whether the result is good enough is for the checker."""
        while self._steps < _MOST_STEPS:
            barrier, by_paper, by_reviewer = self.barrier, *self._residuals()
            error = max(np.abs(by_paper).max(), np.abs(by_reviewer).max())
            if not barrier > goal * 1e-4 or (
                barrier <= goal and error <= _SUM_TOLERANCE * goal / FINAL_BARRIER
            ):
                return
            if barrier < _SINGLE_PRECISION_BARRIER and self.x.dtype == np.float32:
                self._use(np.float64)
                by_paper, by_reviewer = self._residuals()
            monitor.advance(math.log(barrier) / math.log(FINAL_BARRIER))
            self._step(barrier, by_paper, by_reviewer)
            self._steps += 1

    def _use(self, precision: type) -> None:
        """Work in this precision from here on. The data are taken afresh, so no rounding lingers in them."""
        x, room, tops = self.x.astype(float), self._room.astype(float), self._tops
        self.x, self._room = ((part * (tops / (x + room))).astype(precision) for part in (x, room))
        self._low, self._high = self._low.astype(precision), self._high.astype(precision)
        self._fit = self._exact_fit.astype(precision)
        self._weight = np.maximum(self._fit, FLAT_FLOOR)

    def _first_chances(self, caps: Floats) -> Floats:
        """Inside the caps, leaning to good fits, and summing to about each paper's demand."""
        odds = shares = np.exp(self._fit / _FIRST_SOFTNESS)
        for _ in range(4):
            odds = (
                odds
                * (self._demand / np.maximum(self._pairs.sums(caps * shares)[0], 1e-300))[self._pairs.papers]
            )
            shares = np.clip(odds / (1 + odds), 1e-6, 0.95)
        return caps * shares

    def _sums(self, values: Floats) -> tuple[Floats, Floats]:
        by_paper, by_reviewer = self._pairs.sums(values[: self._count])
        by_reviewer[self._flexible] -= values[self._count :]
        return by_paper, by_reviewer

    def _prices(self, by_paper: Floats, by_reviewer: Floats) -> Floats:
        by_paper, by_reviewer = by_paper.astype(self.x.dtype), by_reviewer.astype(self.x.dtype)
        return np.concatenate([self._pairs.spread(by_paper, by_reviewer), -by_reviewer[self._flexible]])

    def _residuals(self) -> tuple[Floats, Floats]:
        by_paper, by_reviewer = self._sums(self.x)
        return by_paper - self._demand, by_reviewer - self._least

    def _cost_and_curvature(self) -> tuple[Floats, Floats]:
        """What a little more of each variable costs at the present prices, and how fast that rises."""
        cost, strength = self._prices(self.paper_prices, self.reviewer_prices), self._objective.strength
        if self._objective.perturbation == "quadratic":
            curvature = self._weight * (2 * strength)
            penalty = curvature * self.chances
        else:
            penalty = self._weight * -np.expm1(self.chances * -strength)
            curvature = (self._weight - penalty) * strength
        penalty -= self._fit
        cost[: self._count] += penalty
        return cost, curvature

    def _step(self, barrier: float, by_paper: Floats, by_reviewer: Floats) -> None:
        x, room, low, high = self.x, self._room, self._low, self._high
        cost, curvature = self._cost_and_curvature()
        over_x, over_room = 1 / x, 1 / room
        low_rate, high_rate = low * over_x, high * over_room
        weights = low_rate + high_rate
        weights[: self._count] += curvature
        np.reciprocal(weights, out=weights)
        load_weights = np.zeros(len(self._least))
        load_weights[self._flexible] = weights[self._count :]
        system = self._pairs.system(weights[: self._count], np.zeros(len(by_paper)), load_weights)

        def direction(costs: Floats, share: float) -> tuple[Floats, Floats, Floats]:
            rows, columns = self._sums(weights * costs)
            papers, reviewers = system.solve(share * by_paper - rows, share * by_reviewer - columns)
            fall = self._prices(papers, reviewers)
            fall += costs
            fall *= weights
            return fall, papers, reviewers

        # The predictor aims at a barrier of 0. How far it gets sets the corrector's aim.
        fall = direction(cost, 1)[0]
        of_x, of_room = fall * over_x, fall * over_room
        reach = 1 / float(max(of_x.max(), 1 - of_x.min(), -of_room.min(), 1 + of_room.max(), 1))
        of_x *= 1 - of_x
        of_x *= low
        of_room *= 1 + of_room
        of_room *= high
        reached = (1 - reach) * barrier + reach**2 * float(of_x @ x - of_room @ room) / (2 * len(x))
        aim = barrier * min(max(reached / barrier, 1e-2), 1) ** 2.5
        low_change, high_change = aim * over_x - of_x, aim * over_room + of_room

        cost -= low_change
        cost += high_change
        # The sums are mended no faster than the barrier falls. Where there is no interior, as with tight
        # loads, prices would otherwise run away.
        fall, papers, reviewers = direction(cost, 1 - aim / barrier)
        low_change += low_rate * fall
        high_change -= high_rate * fall
        low_change -= low
        high_change -= high
        own_length = _step_length((fall * over_x).max(), -(fall * over_room).min())
        length = _step_length(-(low_change / low).min(), -(high_change / high).min())
        # Separate lengths for chances and prices save early steps, but only a common one is sure to converge.
        if x.dtype == np.float64:
            own_length = length = min(own_length, length)
        fall *= own_length
        x -= fall
        room += fall
        low += length * low_change
        high += length * high_change
        self.paper_prices += length * papers
        self.reviewer_prices += length * reviewers


def _step_length(*relative_falls: float) -> float:
    """As far as possible, stopping just short of any bound."""
    return min(0.995 / float(max(*relative_falls, 1e-9)), 1.0)
