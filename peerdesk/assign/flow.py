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
        # A cap is at most 1 and a supply is whole, so a cap binds first unless the supply is 0.
        room = np.einsum("ij,j->i", caps, supply > 0)
        alone = np.flatnonzero(room < need - TOLERANCE)
        if len(alone):
            return Shortage(of_papers, alone, alone[:0], float(need[alone].sum()), float(room[alone].sum()))
        # Where spreading every row evenly overloads nobody, that is already a solution.
        if (np.einsum("i,ij->j", need / np.maximum(room, TOLERANCE), caps) <= supply).all():
            continue
        group = _cover(caps, need, supply)[0]
        if len(group):
            offered = caps[group].sum(axis=0)
            exhausted = np.flatnonzero((offered >= supply) & (offered > 0))
            available = float(np.minimum(offered, supply).sum())
            return Shortage(of_papers, group, exhausted, float(need[group].sum()), available)
    return None


def feasible_pairs(bounds: Bounds) -> Bools:
    """A few pairs among which feasible bounds can be met."""
    used = np.zeros(bounds.caps.shape, dtype=bool)
    for of_papers, caps, need, supply in _sides(bounds):
        _, rows, columns = _cover(caps, need, supply)
        (used if of_papers else used.T)[rows, columns] = True
    return used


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
    if _fill_greedily(offered, caps, need, supply):
        rows, columns = np.nonzero(offered)
        return rows[:0], rows, columns
    short, wanted, batch = np.flatnonzero(need > 0), supply > 0, _FIRST_OFFERS + 2 * need
    used = short[:0], short[:0]
    _offer(offered, caps, short, wanted, batch)
    while len(short):
        rows, columns = np.nonzero(offered)
        short, exhausted, used = _push(caps, rows, columns, need, supply)
        wanted = (supply > 0) & ~exhausted
        batch *= 2
        if not _offer(offered, caps, short, wanted, batch):
            break
    return short, *used


def _fill_greedily(used: Bools, caps: Floats, need: Ints, supply: Ints) -> bool:
    """Serve each row from the columns with the most left. This usually succeeds, and saves the flow,
    which holds Python's lock for as long as it runs."""
    left = supply.astype(float)
    for row in np.flatnonzero(need > 0).tolist():
        amounts = np.minimum(caps[row], left)
        order = np.argsort(np.where(amounts > 0, -left, np.inf), kind="stable")
        totals = np.cumsum(amounts[order])
        last = int(np.searchsorted(totals, need[row] - TOLERANCE))
        if last == len(order):
            return False
        taken = order[: last + 1]
        left[taken] -= amounts[taken]
        left[order[last]] += max(totals[last] - need[row], 0)
        used[row, taken] = True
    return True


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
