"""Turns probabilities into integers that meet every bound exactly, so that a draw can't go wrong."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import maximum_flow

from peerdesk.assign.instance import Instance
from peerdesk.assign.network import Network
from peerdesk.assign.program import Bounds
from peerdesk.model.arrays import Floats, Ints
from peerdesk.model.errors import SolverError

BITS = 30
ONE = 1 << BITS
_REACH = ONE >> 17
"""The most that a pair's mass may move: under 0.00001."""
_NEARLY_WHOLE = ONE >> 19


@dataclass(frozen=True, eq=False)
class Masses:
    """Pair i is drawn with probability mass[i] / ONE. Pairs are in row order; absent ones have mass 0."""

    shape: tuple[int, int]
    papers: Ints
    reviewers: Ints
    mass: Ints
    nests: tuple[Ints, ...] = ()


def to_masses(x: Floats, instance: Instance, q: float) -> Masses:
    shape, (papers, reviewers) = (x.shape[0], x.shape[1]), np.nonzero(x)
    is_kept = instance.kept[papers, reviewers]
    caps = np.where(is_kept, 1, Bounds.of(instance, q).caps[papers, reviewers]) * ONE
    network = Network.of(shape, papers, reviewers, instance.nests)
    flow = network.flow(np.rint(x[papers, reviewers] * ONE).astype(np.int64))
    # A load or a group's total stays between the same two whole numbers, or is made whole if it nearly is.
    low, high = (flow + _NEARLY_WHOLE) // ONE * ONE, -((_NEARLY_WHOLE - flow) // ONE) * ONE
    pairs, loads = slice(len(papers)), slice(len(papers), len(papers) + shape[1])
    low[pairs] = np.where(is_kept, ONE, np.maximum(flow[pairs] - _REACH, 0))
    # Q = 1/3 is no whole number of units, so a paper with exactly nine candidates needs caps rounded up.
    # The last try also absorbs a request that misses by less than the checker's tolerance.
    for attempt, top in enumerate((np.floor(caps), np.ceil(caps), caps + _REACH)):
        high[pairs] = np.minimum(np.minimum(top, ONE), flow[pairs] + _REACH)
        if attempt == 2:
            low[loads], high[loads] = instance.least * ONE, instance.most * ONE
        repaired = _repair(network, np.clip(flow, low, high), low, high, instance.demand * ONE, sum(shape))
        if repaired is not None:
            used = repaired[pairs] > 0
            return Masses(shape, papers[used], reviewers[used], repaired[pairs][used], instance.nests)
    raise SolverError("The probabilities can't be rounded to a legal draw. A slightly higher Q may help.")


def _repair(network: Network, flow: Ints, low: Ints, high: Ints, demand: Ints, drain: int) -> Ints | None:
    """Move the rounding errors along the arcs until every node balances."""
    count = max(int(network.heads.max()), drain) + 1
    excess = np.zeros(count, dtype=np.int64)
    excess[: len(demand)], excess[drain] = demand, -demand.sum()
    np.add.at(excess, network.heads, flow)
    np.subtract.at(excess, network.tails, flow)
    nodes, source, sink = np.arange(count), count, count + 1
    arcs = [
        (network.tails, network.heads, np.minimum(high - flow, ONE >> 1)),
        (network.heads, network.tails, np.minimum(flow - low, ONE >> 1)),
        (np.full(count, source), nodes, np.maximum(excess, 0)),
        (nodes, np.full(count, sink), np.maximum(-excess, 0)),
    ]
    tails, heads, sizes = (np.concatenate(part).astype(np.int32) for part in zip(*arcs, strict=True))
    result = maximum_flow(sparse.csr_array((sizes, (tails, heads)), shape=(sink + 1, sink + 1)), source, sink)
    if result.flow_value < excess[excess > 0].sum():
        return None
    moved: Ints = np.asarray(result.flow[network.tails, network.heads], dtype=np.int64)
    return flow + moved
