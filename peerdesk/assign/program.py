"""What a solver sees: the choices left once conflicts and kept pairs are settled."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from peerdesk.assign.instance import Instance
from peerdesk.assign.objective import Objective
from peerdesk.model.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Bounds:
    """0 <= x <= caps; rows sum to `demand`; columns sum to between `least` and `most`."""

    caps: Floats
    demand: Ints
    least: Ints
    most: Ints
    kept_load: Ints

    @classmethod
    def of(cls, instance: Instance, q: float) -> "Bounds":
        caps = np.full(instance.similarity.shape, float(q))
        if instance.limits is not None:
            np.copyto(caps, instance.limits, where=~np.isnan(instance.limits))
        kept_load = instance.kept.sum(axis=0)
        demand = instance.demand - instance.kept.sum(axis=1)
        most = np.minimum(instance.most, len(demand)) - kept_load
        caps[instance.conflicts | instance.kept] = 0
        caps[demand <= 0] = 0
        caps[:, most <= 0] = 0
        return cls(caps, demand, np.maximum(instance.least - kept_load, 0), most, kept_load)


@dataclass(frozen=True, eq=False)
class Program:
    similarity: Floats
    bounds: Bounds
    objective: Objective
    side: tuple[Any, Floats] | None = None
    """A sparse matrix over all pairs, and the floors under its products with x."""


@dataclass(frozen=True, eq=False)
class Proposal:
    """A solver's answer, with the prices from which the checker bounds the optimum."""

    x: Floats
    paper_prices: Floats
    reviewer_prices: Floats
    side_prices: Floats | None = None
