"""Turns a request into a plan: fills in defaults, and tunes Q and the strength to a quality target."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from peerdesk.assign.feasibility import is_feasible
from peerdesk.assign.infeasibility import require_feasible
from peerdesk.assign.instance import Instance
from peerdesk.assign.metrics import quality_of, share_of_best
from peerdesk.assign.objective import Objective
from peerdesk.assign.plan import Plan
from peerdesk.assign.search import first_reaching, last_true
from peerdesk.assign.side_rules import poor_match_rule
from peerdesk.assign.solver import solve_checked
from peerdesk.model.arrays import Ints
from peerdesk.model.blas import one_blas_thread
from peerdesk.model.errors import Fix, InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import DEFAULT_STRENGTH, MAX_STRENGTH, Q_STEPS, Randomness
from peerdesk.model.wording import either, percent

POOR_BELOW = 0.5
TARGET_TOLERANCE = 1e-4
STRENGTH_STEPS = 1000
"""A tuned strength is a whole number of thousandths."""
_TYPICAL_TRIALS = 12


class Planner:
    """Plans for one instance. It remembers qualities, so that a second request repeats no search."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        allowed = ~instance.conflicts
        self._scale = float(np.max(instance.similarity, where=allowed, initial=0)) or 1.0
        self._best: Plan | None = None
        self._known_feasible = math.inf
        self._last_to_meet: Plan | None = None
        self._last_tried: Plan | None = None
        self._qualities: dict[tuple[float, str, float], float] = {}

    @cached_property
    def block_order(self) -> tuple[Ints, Ints]:
        from peerdesk.assign.ordering import block_order

        with one_blas_thread():
            return block_order(self.instance.similarity)

    def plan(self, request: Randomness, monitor: Monitor) -> Plan:
        if request.method == "best":
            return self.best(monitor)
        if (request.q or 1.0) < self._known_feasible:
            require_feasible(self.instance, request.q or 1.0, monitor)
            self._known_feasible = request.q or 1.0
        strength = request.strength if request.method == "pm" else 0.0
        if request.target is None:
            assert request.q is not None
            strength = DEFAULT_STRENGTH if strength is None else strength
            return self._solve(request.q, request.perturbation, strength, monitor)
        self.best(monitor.part(0, 0.1))
        q = request.q or self._tune_q(request, strength or 0.0, monitor.part(0.1, 0.4))
        if request.q is None and strength is None:
            q = min(round(q + request.q_slack, 12), 1.0)
        if not self._meets(request, q, strength or 0.0, monitor.part(0.4, 0.4)):
            raise self._out_of_reach(request, q, strength or 0.0, monitor)
        if strength is None:
            strength = self._tune_strength(request, q, monitor.part(0.4, 0.95))
        return self._solve(q, request.perturbation, strength, monitor.part(0.95, 1))

    def best(self, monitor: Monitor) -> Plan:
        if self._best is None:
            instance = self.instance.for_best_match()
            require_feasible(instance, 1.0, monitor)
            x, solver = solve_checked(instance, 1.0, Objective(self._scale), monitor, is_best_match=True)
            x.flags.writeable = False
            quality = quality_of(instance.similarity, x)
            self._best = Plan(instance, x, 1.0, "quadratic", 0.0, solver, lambda: quality)
        return self._best

    def _solve(self, q: float, perturbation: str, strength: float, monitor: Monitor) -> Plan:
        last = self._last_to_meet
        if last and (last.q, last.perturbation, last.strength) == (q, perturbation, strength):
            return last
        instance = self.instance
        if instance.caps_poor_matches and strength:
            plra = self._solve(q, perturbation, 0.0, monitor).marginals
            rule = poor_match_rule(instance.similarity < POOR_BELOW * self._scale, plra)
            instance = replace(instance, side_rules=(*instance.side_rules, rule))
        x, solver = solve_checked(instance, q, Objective(self._scale, perturbation, strength), monitor)
        x.flags.writeable = False
        return Plan(
            self.instance, x, q, perturbation, strength, solver, lambda: self.best(Monitor()).best_quality()
        )

    def _share(self, q: float, perturbation: str, strength: float, monitor: Monitor) -> float:
        """The relative quality of these dials; 0 where they are impossible."""
        key = q, perturbation if strength else "", strength
        if key not in self._qualities:
            if q < self._known_feasible and not is_feasible(self.instance, q):
                return 0.0
            self._known_feasible = min(q, self._known_feasible)
            plan = self._last_tried = self._solve(q, perturbation, strength, monitor)
            self._qualities[key] = quality_of(self.instance.similarity, plan.marginals)
        return share_of_best(self._qualities[key], self.best(monitor).best_quality())

    def _meets(self, request: Randomness, q: float, strength: float, monitor: Monitor) -> bool:
        assert request.target is not None
        share = self._share(q, request.perturbation, strength, monitor)
        meets = share > 0 and share >= request.target - TARGET_TOLERANCE
        if meets:
            self._last_to_meet = self._last_tried
        return meets

    def _tune_q(self, request: Randomness, strength: float, monitor: Monitor) -> float:
        """The smallest Q that meets the target, or 1 if none does."""
        assert request.target is not None
        trials, goal = _trials(monitor), max(request.target - TARGET_TOLERANCE, 1e-12)

        def share(steps: int) -> float:
            return self._share(steps / Q_STEPS, request.perturbation, strength, next(trials))

        return first_reaching(share, goal, 0, Q_STEPS) / Q_STEPS

    def _tune_strength(self, request: Randomness, q: float, monitor: Monitor) -> float:
        """The largest strength found that meets the target. Quality need not fall steadily with it."""
        trials = _trials(monitor)

        def meets(steps: int) -> bool:
            return self._meets(request, q, steps / STRENGTH_STEPS, next(trials))

        top = round(MAX_STRENGTH[request.perturbation] * STRENGTH_STEPS)
        if meets(top):
            return top / STRENGTH_STEPS
        # The answer is usually far below the top, so close in on it from there.
        while top > 4 and not meets(top // 4):
            top //= 4
        return last_true(meets, top // 4 if top > 4 else 0, top) / STRENGTH_STEPS

    def _out_of_reach(
        self, request: Randomness, q: float, strength: float, monitor: Monitor
    ) -> InfeasibleError:
        assert request.target is not None
        share = math.floor(self._share(q, request.perturbation, strength, monitor) * 1000) / 1000
        fixes = [Fix("quality", share, f"Lower the target to {percent(share)}")]
        enough = self._tune_q(request, strength, monitor)
        if self._meets(request, enough, strength, monitor):
            fixes.insert(0, Fix("q", enough, f"Raise Q to {enough:g}"))
        dials = f"Q = {q:g}" + (f" and strength {strength:g}" if strength else "")
        limits = "" if self.instance.limits is None else ", within the pairs' own limits,"
        return InfeasibleError(
            f"At {dials}{limits} an assignment keeps at most {percent(share)} of the best possible fit, "
            f"short of the target of {percent(request.target)}. {either(fix.label for fix in fixes)}",
            fixes,
        )


def _trials(monitor: Monitor) -> Iterator[Monitor]:
    """Progress for a search whose length is not known beforehand."""
    for trial in itertools.count():
        yield monitor.part(min(trial / _TYPICAL_TRIALS, 1), min((trial + 1) / _TYPICAL_TRIALS, 1))
