"""The reviewers of a paper with which a chair has a conflict. They come on top of the loads, so that the
loads which that chair can see say nothing about them."""

from dataclasses import replace

import numpy as np

from peerdesk.assign.feasibility import is_feasible
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.assign.plan import Plan
from peerdesk.model.arrays import Bools
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.assignment.rules import with_side_rules
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import Project, SeatOrigin


def seats_on_top(
    panels: Panels, monitor: Monitor, shunned: Bools | None = None
) -> tuple[list[IdPair], float]:
    """Those that are missing, and the Q of their draw. The `shunned` pairs are used only if they must be."""
    wanted = panels.is_on_top & ~panels.is_elsewhere
    if (panels.chosen.sum(axis=1) >= panels.instance.demand)[wanted].all():
        return [], 0.0
    workshop, open_to_all = panels.project.workshop, np.zeros_like(panels.chosen)
    # One extra paper a person, unless there are too many such papers for that.
    problems = (
        _problem(panels, wanted, most, barred)
        for most in range(1, int(wanted.sum()) + 1)
        for barred in ((open_to_all,) if shunned is None else (shunned, open_to_all))
    )
    if (problem := next((each for each in problems if is_feasible(each, 1.0)), None)) is None:
        papers = workshop.papers_phrase(workshop.papers[row].id for row in np.flatnonzero(wanted))
        raise InfeasibleError(
            f"Too few people can take {papers}, within their own maximum loads and your rules. Add a "
            "reviewer by hand, or lower the number of reviews that it needs."
        )
    plan: Plan = panels.best_within_q(problem, monitor)
    drawn = plan.draw(panels.secret_seed("on top")) & ~panels.chosen
    return [workshop.ids_of((paper, reviewer)) for paper, reviewer in np.argwhere(drawn).tolist()], plan.q


def _problem(panels: Panels, wanted: Bools, most: int, barred: Bools) -> Instance:
    project, instance = panels.project, panels.instance
    kept = instance.kept & wanted[:, None]
    room = np.where(instance.max_load.is_own, np.minimum(panels.room + kept.sum(axis=0), most), most)
    problem = replace(
        instance,
        kept=kept,
        conflicts=(instance.conflicts | barred | project.workshop.closed_mask) & ~kept,
        per_paper=Counts(0, np.where(wanted, instance.demand, 0)),
        min_load=Counts(0, np.full(len(room), NOT_SET)),
        max_load=Counts(0, np.maximum(room, kept.sum(axis=0))),
    )
    rules = replace(project.settings.rules, fit_floor=0, cap_poor_matches=False)
    return with_side_rules(problem, project.workshop, rules)


def known_to_a_conflicted_chair(project: Project) -> list[IdPair]:
    """They were drawn with the rest, before the conflict was known. A seat whose review is in must stay."""
    workshop, reviewed = project.workshop, {(each.paper, each.reviewer) for each in project.reviews}
    papers = {
        paper
        for paper, who in workshop.chair_conflicts.items()
        if paper in workshop.on_top - workshop.elsewhere and project.chairs.own not in who
    }
    drawn = (
        ids for ids, origin in project.seats.items() if ids[0] in papers and origin is not SeatOrigin.ON_TOP
    )
    return [ids for ids in drawn if ids not in reviewed and workshop.pair_of(ids) not in workshop.kept]


def keep_known_seats(project: Project) -> Project:
    kept = dict.fromkeys(known_to_a_conflicted_chair(project), SeatOrigin.ON_TOP)
    return replace(project, seats={**project.seats, **kept})
