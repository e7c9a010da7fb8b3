"""Mends the panels with as few changes as possible."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from peerdesk.assign.even_share import with_even_loads
from peerdesk.assign.feasibility import is_feasible
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.assign.plan import Plan
from peerdesk.assign.planner import Planner
from peerdesk.model.arrays import Bools, Ints
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.assignment.instances import blaming_rules, instance_of
from peerdesk.workflow.assignment.rules import with_second_rule, with_side_rules
from peerdesk.workflow.data.answering import require_draw_allowed
from peerdesk.workflow.panels.leads import missing_leads
from peerdesk.workflow.panels.on_top import known_to_a_conflicted_chair, seats_on_top
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.seat_changes import (
    SeatChange,
    over_the_load,
    with_abstentions_closed,
    with_seats,
)
from peerdesk.workflow.panels.warnings import refused_seats
from peerdesk.workflow.project import Project, SeatOrigin

_NEARLY_AS_GOOD = 0.95
_CLEARLY_BETTER = 0.1
"""For each new pair, as a share of the largest fit."""


@dataclass(frozen=True)
class Repair:
    change: SeatChange
    q: float
    """The limit on each chance in its draw."""
    expected_fit: float
    """Of a new pair, on average."""
    gaps: Instance
    """The problem that it solves, with the pairs that stay as kept ones."""
    remark: str = ""


def propose_repair(project: Project, monitor: Monitor) -> SeatChange:
    return repair_of(project, monitor).change


def repairs_on_offer(project: Project, monitor: Monitor) -> list[Repair]:
    """One proposal, and the same with one extra paper a person if that is clearly better."""
    try:
        plain = repair_of(project, monitor.part(0, 0.5))
    except InfeasibleError as error:
        with suppress(InfeasibleError):
            return [repair_of(project, monitor.part(0.5, 1), extra=1)]
        raise error from None
    return worth_offering(project, plain, repair_of(project, monitor.part(0.5, 1), extra=1))


def worth_offering(project: Project, plain: Repair, extra: Repair) -> list[Repair]:
    is_better = (
        extra.expected_fit >= plain.expected_fit + _CLEARLY_BETTER * Panels.of(project).largest_fit
        or len(extra.change.added) - len(extra.change.removed)
        > len(plain.change.added) - len(plain.change.removed)
        or extra.q < plain.q
        or len(extra.change.removed) < len(plain.change.removed)
        or _refusals(project, extra) < _refusals(project, plain)
    )
    return [plain, extra] if is_better and extra.change.over_load != plain.change.over_load else [plain]


def _refusals(project: Project, repair: Repair) -> int:
    return len(refused_seats(Panels.of(with_seats(project, repair.change))))


def repair_of(project: Project, monitor: Monitor, extra: int = 0) -> Repair:
    """The gaps are drawn from the best fits that have room, or would have with `extra` papers more."""
    require_draw_allowed(project)
    project = with_abstentions_closed(project)
    monitor, workshop, before = monitor.part(0, 1, "Finding a repair"), project.workshop, Panels.of(project)
    in_hand = _reviews_in_hand(before)
    panels = Panels.of(with_seats(project, in_hand))
    gaps, usual_most = _around(panels, panels.chosen, extra, monitor)
    if not is_feasible(gaps, 1.0):
        gaps, usual_most = _around(panels, _most_that_can_stay(panels, extra, monitor), extra, monitor)
    # An extra paper goes to somebody only where it makes a difference.
    has_room = gaps.kept.sum(axis=0) < usual_most
    weights = gaps.similarity + extra * _CLEARLY_BETTER * panels.largest_fit * has_room
    instance = _sparing_leads(replace(gaps, similarity=weights), panels)
    instance = with_second_rule(instance, workshop, project.settings.rules, panels.draw.outcome.plan.q)
    plan = _with_reserves(panels.best_within_q(instance, monitor), panels, monitor)

    chosen = plan.draw(f"{panels.draw.seed}/repair {len(project.events)}")
    new, apart = chosen & ~before.chosen, before.is_on_top[:, None]
    new |= panels.instance.kept & ~before.chosen & apart
    removed, added, over = (
        tuple(workshop.ids_of((p, r)) for p, r in np.argwhere(mask))
        for mask in (before.chosen & ~chosen & ~apart, new, new & ~apart & (chosen.sum(axis=0) > usual_most))
    )
    over += tuple(ids for ids in in_hand.over_load if ids in added and ids not in over)
    change = SeatChange("Repaired", (*before.lost, *removed), added, SeatOrigin.REPAIRED, over_load=over)
    change, q = _with_the_rest(project, change, monitor)
    return Repair(change, max(plan.q, q), _new_fit(plan, panels), gaps)


def _with_the_rest(
    project: Project, change: SeatChange, monitor: Monitor, shunned: Bools | None = None
) -> tuple[SeatChange, float]:
    """The seats that come on top, with their Q, and the leads."""
    on_top, q = seats_on_top(Panels.of(with_seats(project, change)), monitor, shunned)
    change = replace(change, added=(*change.added, *on_top))
    return replace(change, leads=missing_leads(Panels.of(with_seats(project, change)), monitor)), q


def drawing_in_secret(project: Project, monitor: Monitor) -> list[Repair]:
    """Other reviewers for the papers that were drawn before a chair's conflict was known."""
    panels = Panels.of(project)
    change = SeatChange("Drawn again", tuple(known_to_a_conflicted_chair(project)), (), SeatOrigin.ON_TOP)
    change, q = _with_the_rest(project, change, monitor, shunned=panels.chosen)
    return [Repair(change, q, 0.0, panels.instance)]


def _reviews_in_hand(panels: Panels) -> SeatChange:
    """Whoever has already reviewed a paper that has a gap fills it, even if they were never asked."""
    workshop, gaps = panels.project.workshop, panels.instance.demand - panels.instance.kept.sum(axis=1)
    added = tuple(
        workshop.ids_of((paper, reviewer))
        for paper in np.flatnonzero(gaps > 0).tolist()
        for reviewer in np.flatnonzero(panels.could_stand_in[paper] & ~panels.instance.kept[paper])[
            : gaps[paper]
        ]
    )
    change = SeatChange("", (), added)
    return replace(change, over_load=over_the_load(Panels.of(with_seats(panels.project, change)), added))


def _around(panels: Panels, kept: Bools, extra: int, monitor: Monitor) -> tuple[Instance, Ints]:
    """The problem that these pairs leave, and each reviewer's maximum without the extra papers.

    Minimum loads are left out: meeting them could only take papers from people who have begun.
    """
    workshop, settings = panels.project.workshop, panels.project.settings
    rules = replace(settings.rules, fit_floor=0, cap_poor_matches=False)
    counts, theirs = ~panels.is_on_top[:, None], panels.chosen & panels.is_elsewhere[:, None]
    instance = instance_of(workshop, replace(settings, rules=rules), (kept | theirs) & counts)[0]
    # Another chair's seats cannot be moved here, even if they exceed a load.
    agreed = np.maximum(panels.instance.most + panels.agreed_overload, (theirs & counts).sum(axis=0))
    per_paper = panels.instance.per_paper
    instance = replace(
        instance,
        kept=instance.kept & counts,
        per_paper=replace(per_paper, own=np.where(panels.is_on_top, 0, per_paper.own)),
        min_load=Counts(0, np.full(workshop.shape[1], NOT_SET)),
        max_load=Counts(
            0, np.where(agreed > panels.instance.most, agreed, instance.max_load.own - panels.used_on_top)
        ),
    )
    instance, q = with_side_rules(instance, workshop, rules), panels.draw.outcome.plan.q
    # Automatic loads widen as far as Q needs, as they do for the first draw.
    sized = with_even_loads(instance, q, 0, settings.loads.max_load, monitor)
    if not is_feasible(sized, q):
        sized = with_even_loads(instance, 1.0, 0, settings.loads.max_load, monitor)
    is_serving = np.array([each.takes_papers for each in workshop.reviewers])
    takes_more = is_serving & ((panels.chosen & counts).sum(axis=0) <= sized.most)
    return replace(sized, max_load=Counts(sized.max_load.shared, sized.most + extra * takes_more)), sized.most


def _most_that_can_stay(panels: Panels, extra: int, monitor: Monitor) -> Bools:
    loose = _around(panels, panels.finished_before_leaving, extra, monitor)[0]
    # One pair that stays outweighs all else; then a review that is in counts for more than fit.
    weights = panels.chosen + (2 * panels.reviewed + loose.similarity) / (4 * loose.demand.sum() + 1)
    # An agreed overload lasts only as long as its seat.
    weights += panels.over_the_load
    weighed = replace(loose, similarity=weights, conflicts=loose.conflicts & ~panels.chosen)
    try:
        return panels.chosen & (Planner(weighed).best(monitor).marginals > 0)
    except InfeasibleError as error:
        raise blaming_rules(error, loose, panels.project.workshop, panels.project.settings) from None


def _sparing_leads(instance: Instance, panels: Panels) -> Instance:
    """A senior who joined the panel that they lead from outside would have to give up leading it."""
    spared = replace(instance, conflicts=instance.conflicts | (panels.lead_mask & ~panels.chosen))
    return spared if panels.leads and is_feasible(spared, 1.0) else instance


def _with_reserves(plan: Plan, panels: Panels, monitor: Monitor) -> Plan:
    """The reserves who fit nearly as well as anybody that could be drawn, unless they spoil the rest."""
    instance, fit = plan.instance, panels.instance.similarity
    best = np.max(fit, axis=1, where=(plan.marginals > 0) & ~instance.kept, initial=0)
    reserves = np.zeros_like(instance.kept)
    for paper in np.flatnonzero(instance.kept.sum(axis=1) < instance.demand).tolist():
        if (reviewer := named_reserve(panels, paper)) is not None:
            reserves[paper, reviewer] = fit[paper, reviewer] >= _NEARLY_AS_GOOD * best[paper]
    reserves &= panels.room > 0
    if not reserves.any():
        return plan
    # As many of them as the loads and the rules allow together.
    weights = reserves * (1 + fit / (reserves.sum() + 1))
    used = Planner(replace(instance, similarity=weights)).best(monitor).marginals > 0
    reserved = panels.best_within_q(replace(instance, kept=instance.kept | (reserves & used)), monitor)
    is_as_good = _new_fit(reserved, panels) >= _NEARLY_AS_GOOD * _new_fit(plan, panels)
    return reserved if is_as_good and reserved.q <= plan.q else plan


def named_reserve(panels: Panels, paper: int) -> int | None:
    """Only one whom Q covers. A paper that came after the draw has none that the chair could have seen."""
    workshop = panels.project.workshop
    reserve = panels.project.reserves.get(workshop.papers[paper].id)
    return workshop.reviewer_positions.get(reserve.reviewer) if reserve and reserve.keeps_q else None


def _new_fit(plan: Plan, panels: Panels) -> float:
    new = plan.marginals * ~panels.chosen
    return float((panels.instance.similarity * new).sum() / max(new.sum(), 1))
