"""Evens out the loads of a best match, as far as that costs no fit."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from peerdesk.assign.program import Program
from peerdesk.model.arrays import Bools, Floats, Ints
from peerdesk.model.monitor import Monitor

_TIE = 1e-9

Move = tuple[int, int, int]
"""A paper, the reviewer who gives it up, and the one who takes it."""


def with_ties_spread(program: Program, x: Floats, reviewer_prices: Floats, monitor: Monitor) -> Floats:
    """Pass papers along chains of reviewers, from the busiest to somebody with at least two fewer.

    A move counts as a tie if fit less price stays the same. Both ends of a chain have a price of 0, so the
    prices cancel, and the total fit is unchanged. `x` is optimal, and without the kept pairs.
    """
    chosen, bounds = x > 0.5, program.bounds
    spreader = _Spreader(program, chosen, reviewer_prices)
    loads, is_free = chosen.sum(axis=0), np.abs(reviewer_prices) <= _TIE
    while (givers := is_free & ~spreader.is_stuck & (loads > bounds.least)).any():
        monitor.check()
        totals = loads + bounds.kept_load
        giver = int(np.argmax(np.where(givers, totals, -1)))
        takers = is_free & (totals <= totals[giver] - 2) & (loads < bounds.most)
        if not takers.any():
            break
        if (taker := spreader.pass_one_on(giver, takers, totals)) is not None:
            loads[giver] -= 1
            loads[taker] += 1
    return chosen.astype(float)


class _Spreader:
    def __init__(self, program: Program, chosen: Bools, prices: Floats) -> None:
        self._program, self._chosen, self._prices = program, chosen, prices
        self.is_stuck = np.zeros(len(prices), dtype=bool)
        """No chain leads from these to a taker. The takers only get fewer, so none ever will."""
        self._slack = np.zeros(0)
        if program.side:
            self._slack = program.side[0] @ chosen.ravel().astype(float) - program.side[1]

    def pass_one_on(self, giver: int, takers: Bools, totals: Ints) -> int | None:
        """Who ends up with one paper more, if anybody can."""
        came_by: dict[int, Move] = {}
        is_seen, queue = self.is_stuck.copy(), deque([giver])
        is_seen[giver] = True
        while queue:
            holder = queue.popleft()
            # Each move was checked against the rules by itself, so a chain changes a panel only once.
            used = {paper for paper, _, _ in _chain(came_by, holder)}
            for paper in np.flatnonzero(self._chosen[:, holder]).tolist():
                others = [] if paper in used else self._tied(paper, holder, ~is_seen)
                came_by |= {other: (paper, holder, other) for other in others}
                if ends := [other for other in others if takers[other]]:
                    taker = min(ends, key=totals.__getitem__)
                    for move in _chain(came_by, taker):
                        self._make(move)
                    return taker
                is_seen[others] = True
                queue.extend(others)
        self.is_stuck = is_seen
        return None

    def _tied(self, paper: int, holder: int, among: Bools) -> list[int]:
        program = self._program
        worth = program.similarity[paper] / program.objective.scale - self._prices
        is_open = among & (program.bounds.caps[paper] > 0) & ~self._chosen[paper]
        tied: list[int] = np.flatnonzero(is_open & (np.abs(worth - worth[holder]) <= _TIE)).tolist()
        if not program.side:
            return tied
        return [other for other in tied if (self._slack + self._effect((paper, holder, other)) > -_TIE).all()]

    def _effect(self, move: Move) -> Floats:
        """On the rules' slack."""
        assert self._program.side is not None
        paper, holder, taker = move
        matrix, effect = self._program.side[0], np.zeros(len(self._slack))
        for reviewer, sign in ((holder, -1), (taker, 1)):
            column = paper * len(self._prices) + reviewer
            entries = slice(matrix.indptr[column], matrix.indptr[column + 1])
            effect[matrix.indices[entries]] += sign * matrix.data[entries]
        return effect

    def _make(self, move: Move) -> None:
        paper, holder, taker = move
        self._chosen[paper, holder], self._chosen[paper, taker] = False, True
        if self._program.side:
            self._slack += self._effect(move)


def _chain(came_by: dict[int, Move], end: int) -> Iterator[Move]:
    while end in came_by:
        yield came_by[end]
        end = came_by[end][1]
