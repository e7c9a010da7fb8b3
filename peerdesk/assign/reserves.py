"""A reserve for one paper, drawn so that nobody's chance of being assigned or the reserve exceeds Q."""

import numpy as np

from peerdesk.assign.draw import random_bytes
from peerdesk.model.arrays import Bools, Floats


def draw_reserve(
    fit: Floats, chances: Floats, caps: Floats, free: Bools, seed: str
) -> tuple[int, bool] | None:
    """One of the free reviewers, and whether the caps could be kept.

    Somebody left out of the panel is picked with at most (cap - chance) / (1 - chance), so that both
    chances together stay within the cap. The best fits get their full share first.
    """
    people = np.flatnonzero(free)
    if not len(people):
        return None
    uniform = np.frombuffer(random_bytes(seed, "reserve", 4 * len(fit) + 4), dtype="<u4") / 2**32
    people = people[np.lexsort((uniform[1:][people], -fit[people]))]
    room = np.clip((caps - chances)[people] / np.maximum(1 - chances[people], 1e-12), 0, 1)
    within_caps = bool(room.sum() >= 1)
    if not within_caps:
        room += (1 - room.sum()) / len(room)
    return int(
        people[min(np.searchsorted(np.cumsum(room), uniform[0], "right"), len(people) - 1)]
    ), within_caps
