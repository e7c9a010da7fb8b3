"""Chooses the few pairs worth solving on, and finds those that the prices say are missing."""

from collections.abc import Iterator

import numpy as np

from peerdesk.assign.program import Prices, Program
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.monitor import Monitor

WORTH_ADDING = 1e-9
_BLOCK_CELLS = 1 << 18
_TIE_BREAK = 1e-11


def first_candidates(program: Program, multiple: float, extra: int, monitor: Monitor, *, ties: bool) -> Bools:
    """Each paper's and each reviewer's best pairs.

    A paper gets `multiple` times the fewest that could cover it, plus `extra`.
    """
    bounds = program.bounds
    papers, reviewers = bounds.caps.shape
    count = int(multiple * bounds.demand.max() / bounds.caps.max()) + extra
    if 2 * count >= reviewers:
        return bounds.caps > 0
    chosen = np.zeros(bounds.caps.shape, dtype=bool)
    for mask, fit, caps, wanted in (
        (chosen, program.similarity, bounds.caps, count),
        (chosen.T, program.similarity.T, bounds.caps.T, count * papers // (2 * reviewers) + 1),
    ):
        for rows in _blocks(mask, monitor):
            mask[rows] |= _best(
                np.where(caps[rows] > 0, fit[rows] / program.objective.scale, -np.inf), wanted, rows, ties
            )
    if 3 * np.count_nonzero(chosen) > 2 * np.count_nonzero(bounds.caps):
        return bounds.caps > 0
    return chosen


def missing_pairs(
    program: Program,
    chosen: Bools,
    prices: Prices,
    threshold: float,
    most: int,
    monitor: Monitor,
    *,
    ties: bool,
) -> Bools:
    """Each paper's best `most` pairs, not yet chosen, whose fit beats their price by over `threshold`."""
    missing = np.zeros(chosen.shape, dtype=bool)
    for rows in _blocks(chosen, monitor):
        gain = program.similarity[rows] / program.objective.scale - prices[1]
        gain -= prices[0][rows, None]
        wanted = (gain > threshold) & ~chosen[rows] & (program.bounds.caps[rows] > 0)
        if wanted.any():
            missing[rows] = _best(np.where(wanted, gain, -np.inf), most, rows, ties)
    return missing


def _blocks(mask: Bools, monitor: Monitor) -> Iterator[slice]:
    step = max(_BLOCK_CELLS // mask.shape[1], 1)
    for start in range(0, len(mask), step):
        monitor.check()
        yield slice(start, start + step)


def _best(values: Floats, count: int, rows: slice, ties: bool) -> Bools:
    """Each row's highest finite values, with all that tie with them or else a well-spread few."""
    if not ties:
        values = values + _TIE_BREAK * np.random.default_rng(rows.start).random(values.shape)
    count = min(count, values.shape[1])
    bar = np.partition(values, -count, axis=1)[:, [-count]]
    return np.asarray((values >= bar) & (values > -np.inf))
