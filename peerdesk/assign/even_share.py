"""Load bounds for a chair who set none."""

import math
from dataclasses import replace

import numpy as np

from peerdesk.assign.feasibility import is_feasible, nearest_feasible
from peerdesk.assign.instance import Instance
from peerdesk.assign.search import last_true
from peerdesk.model.arrays import Bools
from peerdesk.model.monitor import Monitor


def with_even_loads(
    instance: Instance, q: float, min_load: int | None, max_load: int | None, monitor: Monitor
) -> Instance:
    """Set the shared loads. Those left at None hug the even share, and widen as far as feasibility asks.

    An even share of 5.2 gives 5 to 6; one of exactly 5 gives 4 to 6. A chair who sets a maximum and no
    minimum gets no minimum.
    """
    if max_load is not None:
        return instance.with_shared("max_load", max_load).with_shared("min_load", min_load or 0)
    papers = len(instance.paper_names)
    share = _even_share(instance)
    most = max(math.floor(share) + 1, min_load or 0)
    least = max(math.ceil(share) - 1, 0) if min_load is None else min_load
    instance = instance.with_shared("max_load", most).with_shared("min_load", least)
    if is_feasible(instance, q):
        return instance
    loose = instance.with_shared("min_load", min_load or 0)
    if not is_feasible(loose, q):
        needed = nearest_feasible(loose, q, "max_load", max(papers, most), monitor)
        # If no maximum helps, keep the maximum out of the explanation of what is wrong.
        loose = loose.with_shared("max_load", needed or max(papers, most))
        if needed is None:
            return loose
    floor = last_true(
        lambda load: is_feasible(loose.with_shared("min_load", load), q), min_load or 0, least + 1
    )
    return loose.with_shared("min_load", floor)


def with_tightest_loads(instance: Instance, monitor: Monitor) -> Instance:
    """The lowest maximum that is possible, and then the highest minimum, for those with enough open pairs."""
    papers, open_pairs = len(instance.paper_names), (~instance.conflicts).sum(axis=0)
    instance = instance.with_shared("max_load", 0)
    most = nearest_feasible(instance, 1.0, "max_load", papers, monitor) or papers

    def at_least(load: int) -> Instance:
        minimum = replace(instance.min_load, own=np.minimum(open_pairs, load))
        return replace(instance.with_shared("max_load", most), min_load=minimum)

    return at_least(last_true(lambda load: is_feasible(at_least(load), 1.0), 0, most + 1))


def with_fair_share(instance: Instance, who: Bools, q: float) -> Instance:
    """Hold these reviewers to the even share, if that is possible, where nothing else would give them any."""
    who = who & ~instance.min_load.is_own & ~instance.max_load.is_own
    if not who.any():
        return instance
    share = min(_even_share(instance), instance.max_load.shared)
    fair = replace(
        instance,
        min_load=replace(instance.min_load, own=np.where(who, math.floor(share), instance.min_load.own)),
        max_load=replace(instance.max_load, own=np.where(who, math.ceil(share), instance.max_load.own)),
    )
    return fair if is_feasible(fair, q) else instance


def _even_share(instance: Instance) -> float:
    """The load at which the work is done if everybody takes it, as far as their own bounds allow."""
    levels = np.arange(len(instance.paper_names) + 1)
    floors = np.maximum(instance.min_load.own, instance.kept.sum(axis=0))
    ceilings = np.where(instance.max_load.is_own, instance.max_load.own, levels[-1])
    done = np.array([np.clip(level, floors, ceilings).sum() for level in levels])
    reviews = instance.demand.sum()
    level = min(int(np.searchsorted(done, reviews)), int(levels[-1]))
    if level == 0 or done[level] <= reviews:
        return level
    return float(level - (done[level] - reviews) / (done[level] - done[level - 1]))
