"""Mends the panels with as few changes as possible."""

from dataclasses import replace

import numpy as np

from peerdesk.assign.even_share import with_even_loads
from peerdesk.assign.feasibility import is_feasible, smallest_feasible_q
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.assign.planner import Planner
from peerdesk.model.arrays import Bools
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.assignment.instances import blaming_rules, instance_of
from peerdesk.workflow.assignment.rules import with_second_rule, with_side_rules
from peerdesk.workflow.data.answering import require_draw_allowed
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.seat_changes import SeatChange
from peerdesk.workflow.project import Project, SeatOrigin


def propose_repair(project: Project, monitor: Monitor) -> SeatChange:
    """Fill the gaps by a fresh draw around the pairs that stand.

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
        return with_even_loads(
            with_side_rules(instance, workshop, settings.rules), 1.0, 0, settings.loads.max_load, monitor
        )

    instance = around(panels.chosen)
    if not is_feasible(instance, 1.0):
        loose = around(np.zeros_like(panels.chosen))
        # One pair that stays outweighs all else; then a review that is in counts for more than fit.
        weights = panels.chosen + (2 * panels.reviewed + loose.similarity) / (4 * loose.demand.sum() + 1)
        try:
            nearest = Planner(
                replace(loose, similarity=weights, conflicts=loose.conflicts & ~panels.chosen)
            ).best(monitor)
        except InfeasibleError as error:
            raise blaming_rules(error, loose, workshop, settings) from None
        instance = around(panels.chosen & (nearest.marginals > 0))
    drawn = panels.draw.outcome.plan
    q = drawn.q if is_feasible(instance, drawn.q) else smallest_feasible_q(instance, monitor) or 1.0
    request = Randomness(panels.draw.outcome.method, q, drawn.perturbation, drawn.strength)
    plan = Planner(with_second_rule(instance, workshop, settings.rules, q)).plan(request, monitor)
    chosen = plan.draw(f"{panels.draw.seed}/repair {len(project.events)}")
    removed, added = (
        [workshop.ids_of((p, r)) for p, r in np.argwhere(mask)]
        for mask in (panels.chosen & ~chosen, chosen & ~panels.chosen)
    )
    return SeatChange("Repaired", (*panels.lost, *removed), tuple(added), SeatOrigin.REPAIRED)


def repair_summary(project: Project, change: SeatChange) -> str:
    panels = Panels.of(project)
    moved = [
        pair for ids in change.removed if ids not in panels.lost and (pair := project.workshop.pair_of(ids))
    ]
    sentences = [f"{counted(len(change.added), 'new pair')}."]
    sentences.append(
        f"{counted(len(moved), 'pair')} must give way, which is the fewest possible."
        if moved
        else "Every other pair stays."
    )
    if reviewed := [" with ".join(project.workshop.ids_of(pair)) for pair in moved if panels.reviewed[pair]]:
        sentences.append(f"A review is already in, and will still count, for {listed(reviewed)}.")
    return " ".join(sentences)
