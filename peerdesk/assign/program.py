"""What a solver sees: the choices left once conflicts and kept pairs are settled."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from peerdesk.assign.instance import Instance
from peerdesk.assign.objective import Objective
from peerdesk.model.arrays import Bools, Floats, Ints

Prices = tuple[Floats, Floats]
"""Of the papers, and of the reviewers."""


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


@dataclass(eq=False)
class Trail:
    """What the solves of one instance leave for the next to start from. Several threads may share it.

    An answer's last digits depend on its start. So one that will be drawn from gets an empty trail.
    """

    prices: Prices | None = None
    candidates: tuple[float, Bools] | None = None
    """With the Q that they were chosen for."""
    is_stiff: bool = False
    """Newton's method gave up, so the next solve need not try it."""
    simplexes: list[Any] = field(default_factory=list)
    """A solve takes one out while it works on it."""


@dataclass(frozen=True, eq=False)
class Program:
    similarity: Floats
    q: float
    bounds: Bounds
    objective: Objective
    side: tuple[Any, Floats] | None = None
    """A sparse matrix over all pairs, and the floors under its products with x."""
    trail: Trail = field(default_factory=Trail)


@dataclass(frozen=True, eq=False)
class Proposal:
    """A solver's answer, with the prices from which the checker bounds the optimum."""

    x: Floats
    paper_prices: Floats
    reviewer_prices: Floats
    side_prices: Floats | None = None
