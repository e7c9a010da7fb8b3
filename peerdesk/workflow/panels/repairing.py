"""Mends the panels with as few changes as possible."""

from dataclasses import replace

import numpy as np

from peerdesk.assign.even_share import with_even_loads
from peerdesk.assign.feasibility import is_feasible
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.assign.planner import Planner
from peerdesk.model.arrays import Bools
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.assignment.instances import blaming_rules, instance_of
from peerdesk.workflow.assignment.rules import with_second_rule, with_side_rules
from peerdesk.workflow.data.answering import require_draw_allowed
from peerdesk.workflow.panels.leads import missing_leads
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.seat_changes import SeatChange, with_seats
from peerdesk.workflow.project import Project, SeatOrigin


def propose_repair(project: Project, monitor: Monitor) -> SeatChange:
    return with_leads(project, propose_seats(project, monitor), monitor)


def with_leads(project: Project, change: SeatChange, monitor: Monitor) -> SeatChange:
    return replace(change, leads=missing_leads(Panels.of(with_seats(project, change)), monitor))


def propose_seats(project: Project, monitor: Monitor) -> SeatChange:
    """Fill the gaps with the reserves who are free, and the rest by a fresh draw around the pairs that stand.

    If that is impossible, free the fewest first.
    """
    require_draw_allowed(project)
    panels, workshop = Panels.of(project), project.workshop
    settings = replace(
        project.settings, rules=replace(project.settings.rules, fit_floor=0, cap_poor_matches=False)
    )
    monitor = monitor.part(0, 1, "Finding a repair")

    def around(kept: Bools) -> Instance:
        """Minimum loads are left out: meeting them could only take papers from people who have begun."""
        instance = replace(instance_of(workshop, settings, kept)[0], per_paper=panels.instance.per_paper)
        instance = replace(instance, min_load=Counts(0, np.full(workshop.shape[1], NOT_SET)))
        agreed = panels.instance.most + panels.agreed_overload
        own = np.where(panels.agreed_overload > 0, agreed, instance.max_load.own)
        instance = replace(instance, max_load=replace(instance.max_load, own=own))
        return with_even_loads(
            with_side_rules(instance, workshop, settings.rules), 1.0, 0, settings.loads.max_load, monitor
        )

    instance = around(panels.chosen)
    if not is_feasible(instance, 1.0):
        loose = around(panels.finished_before_leaving)
        # One pair that stays outweighs all else; then a review that is in counts for more than fit.
        weights = panels.chosen + (2 * panels.reviewed + loose.similarity) / (4 * loose.demand.sum() + 1)
        try:
            nearest = Planner(
                replace(loose, similarity=weights, conflicts=loose.conflicts & ~panels.chosen)
            ).best(monitor)
        except InfeasibleError as error:
            raise blaming_rules(error, loose, workshop, settings) from None
        instance = around(panels.chosen & (nearest.marginals > 0))
    instance = _with_reserves_kept(_sparing_leads(instance, panels), panels, monitor)
    instance = with_second_rule(instance, workshop, settings.rules, panels.draw.outcome.plan.q)
    chosen = panels.draw_like(instance, f"repair {len(project.events)}", monitor)
    removed, added = (
        [workshop.ids_of((p, r)) for p, r in np.argwhere(mask)]
        for mask in (panels.chosen & ~chosen, chosen & ~panels.chosen)
    )
    return SeatChange("Repaired", (*panels.lost, *removed), tuple(added), SeatOrigin.REPAIRED)


def _sparing_leads(instance: Instance, panels: Panels) -> Instance:
    """A senior who joined the panel that they lead from outside would have to give up leading it."""
    spared = replace(instance, conflicts=instance.conflicts | (panels.lead_mask & ~panels.chosen))
    return spared if panels.leads and is_feasible(spared, 1.0) else instance


def _with_reserves_kept(instance: Instance, panels: Panels, monitor: Monitor) -> Instance:
    """As many of them as the loads and the rules allow together."""
    reserves = np.zeros_like(instance.kept)
    for paper in np.flatnonzero(instance.kept.sum(axis=1) < instance.demand).tolist():
        if (reviewer := named_reserve(panels, paper)) is not None:
            reserves[paper, reviewer] = True
    if not reserves.any():
        return instance
    weights = reserves * (1 + instance.similarity / (reserves.sum() + 1))
    used = Planner(replace(instance, similarity=weights)).best(monitor).marginals > 0
    return replace(instance, kept=instance.kept | (reserves & used))


def named_reserve(panels: Panels, paper: int) -> int | None:
    """A paper that came after the draw has none that the chair could have seen."""
    project = panels.project
    reserve = project.reserves.get(project.workshop.papers[paper].id)
    return project.workshop.reviewer_positions.get(reserve.reviewer) if reserve else None
