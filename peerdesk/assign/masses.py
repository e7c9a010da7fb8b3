"""Turns probabilities into integers that meet every bound exactly, so that a draw can't go wrong."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import maximum_flow

from peerdesk.assign.program import Bounds
from peerdesk.model.arrays import Bools, Floats, Ints
from peerdesk.model.errors import SolverError

BITS = 30
ONE = 1 << BITS
_REACH = ONE >> 17
"""The most that a mass may move: under 0.00001."""
_WHOLE_LOAD_TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Masses:
    """Pair i is drawn with probability mass[i] / ONE. Pairs are in row order; absent ones have mass 0."""

    shape: tuple[int, int]
    papers: Ints
    reviewers: Ints
    mass: Ints


def to_masses(x: Floats, bounds: Bounds, kept: Bools) -> Masses:
    papers, reviewers = np.nonzero(x)
    is_kept = kept[papers, reviewers]
    free = papers[~is_kept], reviewers[~is_kept]
    exact, caps = x[free] * ONE, bounds.caps[free] * ONE
    loads = np.bincount(free[1], exact, len(bounds.most)) / ONE
    whole = np.clip(np.rint(loads), bounds.least, bounds.most).astype(np.int64)
    is_whole = np.abs(loads - whole) < _WHOLE_LOAD_TOLERANCE
    pinned = np.where(is_whole, whole, bounds.least), np.where(is_whole, whole, bounds.most)
    # Q = 1/3 is no whole number of units, so a paper with exactly nine candidates needs caps rounded up.
    # The last try also absorbs a request that misses by less than the checker's tolerance.
    tries = [(np.floor(caps), pinned), (np.ceil(caps), pinned), (caps + _REACH, (bounds.least, bounds.most))]
    for top, (least, most) in tries:
        top = np.minimum(top, ONE).astype(np.int64)
        start = np.minimum(np.rint(exact).astype(np.int64), top)
        repaired = _repair(*free, start, top, bounds.demand * ONE, least * ONE, most * ONE)
        if repaired is not None:
            mass = np.full(len(papers), ONE, dtype=np.int64)
            mass[~is_kept] = repaired
            return Masses((x.shape[0], x.shape[1]), papers[mass > 0], reviewers[mass > 0], mass[mass > 0])
    raise SolverError("The probabilities can't be rounded to a legal draw. A slightly higher Q may help.")


def _repair(
    papers: Ints, reviewers: Ints, mass: Ints, top: Ints, demand: Ints, least: Ints, most: Ints
) -> Ints | None:
    """Move the rounding errors along a flow until every sum is right."""
    if not len(mass):
        return mass
    height, width = len(demand), len(most)
    hub, source, sink = height + width, height + width + 1, height + width + 2
    owed = demand - np.bincount(papers, mass, height).astype(np.int64)
    loads = np.bincount(reviewers, mass, width).astype(np.int64)
    legal = np.clip(loads, least, most)
    excess = np.concatenate([owed, loads - legal, [legal.sum() - demand.sum()]])
    nodes, reviewer_nodes, hubs = np.arange(hub + 1), height + np.arange(width), np.full(width, hub)
    arcs = [
        (papers, height + reviewers, np.minimum(top - mass, _REACH)),
        (height + reviewers, papers, np.minimum(mass, _REACH)),
        (reviewer_nodes, hubs, np.minimum(most - legal, ONE >> 1)),
        (hubs, reviewer_nodes, np.minimum(legal - least, ONE >> 1)),
        (np.full(hub + 1, source), nodes, np.maximum(excess, 0)),
        (nodes, np.full(hub + 1, sink), np.maximum(-excess, 0)),
    ]
    tails, heads, sizes = (np.concatenate(part).astype(np.int32) for part in zip(*arcs, strict=True))
    result = maximum_flow(sparse.csr_array((sizes, (tails, heads)), shape=(sink + 1, sink + 1)), source, sink)
    if result.flow_value < excess[excess > 0].sum():
        return None
    moved: Ints = np.asarray(result.flow[papers, height + reviewers], dtype=np.int64)
    return mass + moved
