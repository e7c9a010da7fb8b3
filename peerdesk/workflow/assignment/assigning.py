"""Solving, comparing methods, and drawing."""

import secrets
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from peerdesk.assign.feasibility import smallest_feasible_q
from peerdesk.assign.instance import Instance
from peerdesk.assign.planner import Planner
from peerdesk.model.arrays import Floats
from peerdesk.model.chairs import FIRST
from peerdesk.model.errors import Fix, InfeasibleError, InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import METHOD_NAMES, Settings
from peerdesk.model.workshop import Bid, Workshop
from peerdesk.workflow.assignment.instances import blaming_rules, instance_of, with_loads
from peerdesk.workflow.data.answering import require_draw_allowed
from peerdesk.workflow.project import Draw, Event, Outcome, Project, SeatOrigin

_LOWEST_Q: WeakKeyDictionary[Planner, float | None] = WeakKeyDictionary()


def require_both_sides(workshop: Workshop) -> None:
    if not workshop.can_assign:
        missing = "reviewers" if workshop.papers else "papers"
        raise InputError(
            f"There are no {missing}. Add a {missing} table, or a table of bids or similarities."
        )


def solve_assignment(project: Project, monitor: Monitor) -> Outcome:
    """After an edit that can't change the chances, such as one of a name, the last plan stands."""
    workshop, settings = project.workshop, project.settings
    request = settings.randomness
    require_both_sides(workshop)
    checking = monitor.part(0, 0.05, "Checking that an assignment exists")
    instance, notes = instance_of(workshop, settings)
    if request.method == "best" and (
        any(0 < limit < 1 for limit in workshop.limits.values()) or settings.rules.fit_floor
    ):
        notes.append(
            "Best match has no randomness. It ignores the minimum expected fit, and every pair limit other "
            "than 0."
        )
    instance, last = with_loads(instance, workshop, settings, checking), project.outcome
    if last is None or not instance.is_same_problem(last.planner.instance):
        planner = Planner(instance)
    else:
        planner = last.planner.with_names_of(instance)
        if last.settings.randomness == request and _have_same_bids(last.workshop, workshop, instance):
            return replace(last, workshop=workshop, settings=settings, planner=planner, notes=tuple(notes))
    try:
        plan = planner.plan(request, monitor.part(0.05, 0.9, "Finding the chances"))
    except InfeasibleError as error:
        raise blaming_rules(error, planner.instance, workshop, settings) from None
    best = planner.best(monitor.part(0.9, 1, "Finding the best possible fit"))
    _ = plan.drawn_metrics
    shares = None
    if workshop.bids is not None:
        shares = _bid_shares(workshop.bids, plan.marginals), _bid_shares(workshop.bids, best.marginals)
    return Outcome(workshop, settings, planner, plan, tuple(notes), shares)


def _have_same_bids(first: Workshop, second: Workshop, instance: Instance) -> bool:
    """Two bids may stand for one fit, and the outcome counts them apart."""
    if first.bids is None or second.bids is None:
        return first.bids is second.bids
    return bool(((first.bids == second.bids) | instance.conflicts).all())


def sketch_assignment(last: Outcome, settings: Settings, monitor: Monitor) -> Outcome | None:
    """For settings that differ from those of `last` only in their dials. It must never enter a project."""
    plan = last.planner.sketch(settings.randomness, last.plan, monitor)
    if plan is None:
        return None
    _ = plan.drawn_metrics
    return Outcome(last.workshop, settings, last.planner, plan)


def _bid_shares(bids: NDArray[np.int8], x: Floats) -> Floats:
    used = x > 0
    return np.bincount(bids[used], x[used], len(Bid)) / max(float(x.sum()), 1)


def compare_methods(outcome: Outcome, monitor: Monitor) -> Outcome:
    """Add the other two methods, at the same quality target or the same Q. An impossible one is left out."""
    if outcome.others:
        return outcome
    others = []
    for index, method in enumerate(name for name in METHOD_NAMES if name != outcome.method):
        request = replace(outcome.settings.randomness, method=method)
        try:
            plan = outcome.planner.plan(
                request, monitor.part(index / 2, (index + 1) / 2, "Comparing the methods")
            )
        except InfeasibleError:
            continue
        _ = plan.drawn_metrics
        others.append((method, plan))
    return replace(outcome, others=tuple(others), lowest_q=lowest_q_of(outcome, monitor))


def lowest_q_of(outcome: Outcome, monitor: Monitor) -> float | None:
    planner, loads = outcome.planner, outcome.settings.loads
    if planner not in _LOWEST_Q:
        instance = planner.instance
        if loads.max_load is None:
            # Automatic loads widen as far as Q needs.
            instance = instance.with_shared("max_load", len(instance.demand)).with_shared(
                "min_load", loads.min_load or 0
            )
        _LOWEST_Q[planner] = smallest_feasible_q(instance, monitor)
    return _LOWEST_Q[planner]


def set_settings(project: Project, settings: Settings) -> Project:
    return replace(project, settings=settings)


def apply_fix(settings: Settings, fix: Fix) -> Settings:
    if fix.setting == "q":
        return replace(settings, randomness=replace(settings.randomness, q=fix.value))
    if fix.setting == "quality":
        return replace(settings, randomness=replace(settings.randomness, quality=fix.value))
    return replace(settings, loads=replace(settings.loads, **{fix.setting: int(fix.value)}))


def fresh_seed() -> str:
    return str(10_000_000 + secrets.randbelow(90_000_000))


def is_drawn_with(project: Project, seed: str) -> bool:
    """Whether this seed and the present chances are those of the draw that the project has."""
    draw, outcome = project.draw, project.outcome
    return bool(draw and outcome and draw.seed == seed and draw.outcome.plan is outcome.plan)


def require_a_seed(seed: str) -> None:
    if not seed.strip():
        raise InputError("The seed is empty. Type any text, such as today's date.")


def why_no_new_draw(project: Project) -> str:
    chairs = project.chairs
    if chairs.own != FIRST:
        return f"{chairs.people[FIRST].name} is in charge of the draw."
    if any(chairs.is_anothers(paper) for paper, _ in project.seats):
        return "Your co-chair's papers have their reviewers, so you cannot draw again. Use Repair instead."
    return ""


def draw_assignment(project: Project, seed: str) -> Project:
    if project.outcome is None:
        raise InputError("There are no chances to draw from yet.")
    require_draw_allowed(project)
    require_a_seed(seed)
    if is_drawn_with(project, seed):
        return project
    if reason := why_no_new_draw(project):
        raise InputError(reason)
    outcome = project.outcome
    chosen, kept = outcome.plan.draw(seed), outcome.plan.instance.kept
    seats = {
        outcome.workshop.ids_of((p, r)): SeatOrigin.KEPT if kept[p, r] else SeatOrigin.DRAWN
        for p, r in np.argwhere(chosen)
    }
    event = Event.now(f"Draw {len(project.draws) + 1}, with the seed {seed}")
    drawn = replace(project, draw=Draw(outcome, seed, chosen), seats=seats, leads={}, reserves={})
    return replace(drawn, draws=(*project.draws, event))
