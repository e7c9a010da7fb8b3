"""Turns a request into a plan: fills in defaults, and tunes Q and the strength to a quality target."""

import copy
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
from peerdesk.assign.program import Trail
from peerdesk.assign.search import first_reaching, last_true
from peerdesk.assign.side_rules import poor_match_rule
from peerdesk.assign.solver import solve_checked
from peerdesk.model.arrays import Floats, Ints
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
_NEAR_A_TRIAL, _MOST_SKETCH_TRIALS = 0.015, 3


class Planner:
    """Plans for one instance. It remembers qualities, so that a second request repeats no search."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        allowed = ~instance.conflicts
        self._scale = float(np.max(instance.similarity, where=allowed, initial=0)) or 1.0
        self._best: Plan | None = None
        self._known_feasible = math.inf
        self._trail = Trail()
        self._last: dict[bool, Plan] = {}
        """The latest plan with a strength, and the latest without."""
        self._qualities: dict[tuple[float, str, float], float] = {}

    @cached_property
    def block_order(self) -> tuple[Ints, Ints]:
        from peerdesk.assign.ordering import block_order

        with one_blas_thread():
            return block_order(self.instance.similarity)

    def with_names_of(self, instance: Instance) -> "Planner":
        """For the same problem. It keeps what this planner has learnt."""
        names = instance.paper_names, instance.reviewer_names
        if names == (self.instance.paper_names, self.instance.reviewer_names):
            return self
        renamed = copy.copy(self)
        renamed.instance = instance
        return renamed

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

    def sketch(self, request: Randomness, near: Plan, monitor: Monitor) -> Plan | None:
        """A quick plan to look at while a handle moves, and never to draw from. None if there is none.

        For a target it guesses Q from earlier trials and keeps the strength of `near`, so it misses a little.
        """
        q = request.q or self._guess_q(request, near, monitor)
        strength = near.strength if request.strength is None else request.strength
        strength = strength if request.method == "pm" else 0.0
        if not self._allows(q):
            return None
        x, solver = self._marginals(q, request.perturbation, strength, self._trail, monitor)
        return Plan(
            self.instance, x, q, request.perturbation, strength, solver, self.best(monitor).best_quality
        )

    def _guess_q(self, request: Randomness, near: Plan, monitor: Monitor) -> float:
        """From PLRA's qualities so far, allowing for what `near` lost against them."""
        best = self.best(monitor).best_quality()
        for _ in range(_MOST_SKETCH_TRIALS):
            tried = {
                q: quality for (q, _, strength), quality in self._qualities.copy().items() if not strength
            }
            caps, qualities = np.array(sorted({0.0: 0.0, 1.0: best, **tried}.items())).T
            loss = float(np.interp(near.q, caps, qualities)) - near.metrics.quality
            q = max(round(float(np.interp(_goal(request) * best + loss, qualities, caps)), 3), 1 / Q_STEPS)
            if np.abs(caps - q).min() <= _NEAR_A_TRIAL or not self._share(
                q, request.perturbation, 0, monitor
            ):
                break
        return q

    def _allows(self, q: float) -> bool:
        if q < self._known_feasible and is_feasible(self.instance, q):
            self._known_feasible = q
        return q >= self._known_feasible

    def best(self, monitor: Monitor) -> Plan:
        if self._best is None:
            instance = self.instance.for_best_match()
            require_feasible(instance, 1.0, monitor)
            objective, trail = Objective(self._scale), Trail()
            x, solver = solve_checked(instance, 1.0, objective, monitor, trail=trail, is_best_match=True)
            self._trail.simplexes += trail.simplexes
            x.flags.writeable = False
            quality = quality_of(instance.similarity, x)
            if instance.limits is None and not self.instance.side_rules:
                self._qualities[1.0, "", 0.0] = quality
            self._best = Plan(instance, x, 1.0, "quadratic", 0.0, solver, lambda: quality)
        return self._best

    def _solve(self, q: float, perturbation: str, strength: float, monitor: Monitor) -> Plan:
        """From a fixed start, so that a request gives the same draw whatever was solved before it."""
        last = self._last.get(bool(strength))
        if last and (last.q, last.perturbation, last.strength) == (q, perturbation, strength):
            return last
        x, solver = self._marginals(q, perturbation, strength, Trail(), monitor)
        x.flags.writeable = False
        plan = self._last[bool(strength)] = Plan(
            self.instance, x, q, perturbation, strength, solver, lambda: self.best(Monitor()).best_quality()
        )
        return plan

    def _marginals(
        self, q: float, perturbation: str, strength: float, trail: Trail, monitor: Monitor
    ) -> tuple[Floats, str]:
        instance = self.instance
        if instance.caps_poor_matches and strength:
            plra = self._solve(q, perturbation, 0.0, monitor).marginals
            rule = poor_match_rule(instance.similarity < POOR_BELOW * self._scale, plra)
            instance = replace(instance, side_rules=(*instance.side_rules, rule))
        return solve_checked(
            instance, q, Objective(self._scale, perturbation, strength), monitor, trail=trail
        )

    def _share(self, q: float, perturbation: str, strength: float, monitor: Monitor) -> float:
        """The relative quality of these dials; 0 where they are impossible."""
        key = q, perturbation if strength else "", strength
        if key not in self._qualities:
            if not self._allows(q):
                return 0.0
            x, _ = self._marginals(q, perturbation, strength, self._trail, monitor)
            self._qualities[key] = quality_of(self.instance.similarity, x)
        return _without_noise(share_of_best(self._qualities[key], self.best(monitor).best_quality()))

    def _meets(self, request: Randomness, q: float, strength: float, monitor: Monitor) -> bool:
        return self._share(q, request.perturbation, strength, monitor) >= _goal(request)

    def _tune_q(self, request: Randomness, strength: float, monitor: Monitor) -> float:
        """The smallest Q that meets the target, or 1 if none does."""
        trials = _trials(monitor)

        def share(steps: int) -> float:
            return self._share(steps / Q_STEPS, request.perturbation, strength, next(trials))

        return first_reaching(share, _goal(request), 0, Q_STEPS) / Q_STEPS

    def _tune_strength(self, request: Randomness, q: float, monitor: Monitor) -> float:
        """The largest strength found that meets the target. Only the quadratic's quality falls steadily."""
        trials = _trials(monitor)

        def meets(steps: int) -> bool:
            return self._meets(request, q, steps / STRENGTH_STEPS, next(trials))

        def share(steps_below_top: int) -> float:
            return self._share(
                q, request.perturbation, (top - steps_below_top) / STRENGTH_STEPS, next(trials)
            )

        top = round(MAX_STRENGTH[request.perturbation] * STRENGTH_STEPS)
        if request.perturbation == "quadratic":
            return (top - first_reaching(share, _goal(request), -1, top, first=top * 3 // 4)) / STRENGTH_STEPS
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


def _goal(request: Randomness) -> float:
    assert request.target is not None
    return max(round(request.target - TARGET_TOLERANCE, 12), 1e-12)


def _without_noise(share: float) -> float:
    """A trial's last digits depend on where it started, and must not steer the search."""
    return math.floor(share * 1e7 + 0.01) / 1e7


def _trials(monitor: Monitor) -> Iterator[Monitor]:
    """Progress for a search whose length is not known beforehand."""
    for trial in itertools.count():
        yield monitor.part(min(trial / _TYPICAL_TRIALS, 1), min((trial + 1) / _TYPICAL_TRIALS, 1))
