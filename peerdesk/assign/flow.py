"""Whether the bounds can be met at all: a maximum-flow question whose minimum cut names the culprits."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, maximum_flow

from peerdesk.assign.program import Bounds
from peerdesk.model.arrays import Bools, Floats, Ints

TOLERANCE = 1e-9
_FIRST_OFFERS = 12
_GOLDEN_STEP = 0.6180339887


@dataclass(frozen=True, eq=False)
class Shortage:
    """A group of papers, or of reviewers with minimum loads, that can't get what it needs."""

    of_papers: bool
    group: Ints
    exhausted: Ints
    """Those on the other side who have nothing more to give."""
    needed: float
    available: float


def find_shortage(bounds: Bounds) -> Shortage | None:
    """The bounds can be met exactly when papers can be covered and, separately, minimum loads can."""
    for of_papers, caps, need, supply in _sides(bounds):
        room = np.array([np.minimum(row, supply).sum() for row in caps])
        alone = np.flatnonzero(room < need - TOLERANCE)
        if len(alone):
            return Shortage(of_papers, alone, alone[:0], float(need[alone].sum()), float(room[alone].sum()))
        group = _cover(caps, need, supply)[0]
        if len(group):
            offered = caps[group].sum(axis=0)
            exhausted = np.flatnonzero((offered >= supply) & (offered > 0))
            available = float(np.minimum(offered, supply).sum())
            return Shortage(of_papers, group, exhausted, float(need[group].sum()), available)
    return None


def _sides(bounds: Bounds) -> list[tuple[bool, Floats, Ints, Ints]]:
    sides = [(True, bounds.caps, bounds.demand, bounds.most)]
    if bounds.least.any():
        sides.append((False, bounds.caps.T, bounds.least, bounds.demand))
    return sides


def _cover(caps: Floats, need: Ints, supply: Ints) -> tuple[Ints, Ints, Ints]:
    """The rows that can't be served (none if all can), and the pairs that the flow uses.

    A few pairs a row nearly always suffice, so pairs are added only where they cross the cut.
    """
    offered = np.zeros(caps.shape, dtype=bool)
    short, wanted, batch = np.flatnonzero(need > 0), supply > 0, _FIRST_OFFERS
    used = short[:0], short[:0]
    while len(short) and _offer(offered, caps, short, wanted, batch + 2 * need):
        rows, columns = np.nonzero(offered)
        short, exhausted, used = _push(caps, rows, columns, need, supply)
        wanted = (supply > 0) & ~exhausted
        batch *= 2
    return short, *used


def _offer(offered: Bools, caps: Floats, rows: Ints, wanted: Bools, batch: Ints) -> bool:
    """Offer each row more of the wanted columns, starting at well-spread places. False if there are none."""
    found = False
    for row in rows.tolist():
        options = np.flatnonzero((caps[row] > 0) & wanted & ~offered[row])
        if len(options):
            first = int(row * _GOLDEN_STEP % 1 * len(options))
            offered[row, options.take(np.arange(first, first + batch[row]), mode="wrap")] = True
            found = True
    return found


def _push(
    caps: Floats, rows: Ints, columns: Ints, need: Ints, supply: Ints
) -> tuple[Ints, Bools, tuple[Ints, Ints]]:
    """The rows and columns on the source's side of the minimum cut, and the pairs that carry flow."""
    height, width = caps.shape
    source, sink = height + width, height + width + 1
    # scipy's capacities are 32-bit. Rounding caps up means that a shortage found here is a real one.
    unit = (2**30) // int(max(need.max(), supply.max(), 1))
    tails = np.concatenate([np.full(height, source), rows, height + np.arange(width)])
    heads = np.concatenate([np.arange(height), height + columns, np.full(width, sink)])
    sizes = np.concatenate([need * unit, np.ceil(caps[rows, columns] * unit), supply * unit])
    network = sparse.csr_array(
        (sizes.astype(np.int32), (tails.astype(np.int32), heads.astype(np.int32))), shape=(sink + 1, sink + 1)
    )
    flow = maximum_flow(network, source, sink).flow
    reached = np.zeros(sink + 1, dtype=bool)
    reached[breadth_first_order((network - flow) > 0, source, return_predecessors=False)] = True
    carrying = np.asarray(flow[rows, height + columns]) > 0
    return np.flatnonzero(reached[:height]), reached[height:source], (rows[carrying], columns[carrying])
