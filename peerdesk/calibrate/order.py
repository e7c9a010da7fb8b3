"""One total order, with ties shown as ties."""

import numpy as np

from peerdesk.model.arrays import Floats, Ints

_TIE = 1e-9
_RANGE_SHARE = 0.9


def ranks_by(*keys: Floats) -> Ints:
    """Ranks such as 1, 2, 2, 4, highest first. Later keys break ties; rounding noise never does."""
    levels = np.column_stack([_levels(-key) for key in keys])
    _, group, sizes = np.unique(levels, axis=0, return_inverse=True, return_counts=True)
    ranks: Ints = (np.cumsum(sizes) - sizes + 1)[group.ravel()]
    return ranks


def rank_chances(samples: Floats, places: int) -> tuple[Ints, Floats]:
    """From papers by samples: each one's best and worst plausible rank, and its chance of a place."""
    order = np.argsort(-np.ascontiguousarray(samples.T))
    ranks = np.empty(samples.shape, dtype=np.int64)
    np.put_along_axis(ranks.T, order, np.arange(1, len(ranks) + 1), axis=1)
    tail = (1 - _RANGE_SHARE) / 2
    ranges = np.quantile(ranks, [tail, 1 - tail], axis=1, method="nearest").T.astype(np.int64)
    return ranges, (ranks <= places).mean(axis=1)


def _levels(values: Floats) -> Ints:
    order = np.argsort(values)
    same = np.isclose(values[order][1:], values[order][:-1], rtol=_TIE, atol=_TIE)
    levels = np.zeros(len(values), dtype=np.int64)
    levels[order[1:]] = np.cumsum(~same)
    return levels
