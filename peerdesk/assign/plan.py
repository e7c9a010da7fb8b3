"""A solved assignment: the probabilities, their metrics, and draws from them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral

import numpy as np

from peerdesk.assign.checker import fault_in_draw
from peerdesk.assign.draw import draw
from peerdesk.assign.instance import Instance
from peerdesk.assign.masses import Masses, to_masses
from peerdesk.assign.metrics import Metrics, measure
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.errors import InputError, SolverError


@dataclass(frozen=True, eq=False)
class Plan:
    instance: Instance = field(repr=False)
    marginals: Floats = field(repr=False)
    q: float
    perturbation: str
    strength: float
    solver: str
    best_quality: Callable[[], float] = field(repr=False)
    saved_masses: Masses | None = field(default=None, repr=False)

    @cached_property
    def metrics(self) -> Metrics:
        return measure(self.instance.similarity, self.marginals, self.best_quality())

    @cached_property
    def drawn_metrics(self) -> Metrics:
        """The randomness of the pairs that are left to chance. One pin would make the highest chance 1."""
        whole, kept = self.metrics, self.instance.kept
        is_open = kept.sum(axis=1) < self.instance.demand
        if not (kept.any() and is_open.any()):
            return whole
        drawn = measure(self.instance.similarity[is_open], (self.marginals * ~kept)[is_open], 0)
        return replace(drawn, quality=whole.quality, relative_quality=whole.relative_quality)

    @cached_property
    def masses(self) -> Masses:
        return self.saved_masses or to_masses(self.marginals, self.instance, self.q)

    def panel_fit(self, shares: Floats | Bools) -> Floats:
        """Each paper's average fit, under these chances or in this draw."""
        totals: Floats = np.einsum("ij,ij->i", self.instance.similarity, shares)
        return totals / np.maximum(self.instance.demand, 1)

    def draw(self, seed: str | int) -> Bools:
        if not isinstance(seed, str | Integral):
            raise InputError(f"The seed must be text or a whole number, not {seed!r}.")
        drawn = draw(self.masses, str(seed))
        if fault := fault_in_draw(self.instance, self.marginals, drawn):
            raise SolverError(f"The draw failed PeerDesk's own check: {fault}.")
        return drawn
