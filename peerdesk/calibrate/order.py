"""One total order, with ties shown as ties."""

import numpy as np

from peerdesk.model.arrays import Floats, Ints

_TIE = 1e-9


def ranks_by(*keys: Floats) -> Ints:
    """Ranks such as 1, 2, 2, 4, highest first. Later keys break ties; rounding noise never does."""
    levels = np.column_stack([_levels(-key) for key in keys])
    _, group, sizes = np.unique(levels, axis=0, return_inverse=True, return_counts=True)
    ranks: Ints = (np.cumsum(sizes) - sizes + 1)[group.ravel()]
    return ranks


def _levels(values: Floats) -> Ints:
    order = np.argsort(values)
    same = np.isclose(values[order][1:], values[order][:-1], rtol=_TIE, atol=_TIE)
    levels = np.zeros(len(values), dtype=np.int64)
    levels[order[1:]] = np.cumsum(~same)
    return levels
