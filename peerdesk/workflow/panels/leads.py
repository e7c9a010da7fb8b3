"""A lead for each paper, such as a meta-reviewer or a shepherd. The solver shares them out."""

from dataclasses import replace

import numpy as np

from peerdesk.assign.even_share import with_tightest_loads
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.assign.planner import Planner
from peerdesk.model.arrays import Bools
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.seat_changes import Offer, SeatChange, apply_seat_change
from peerdesk.workflow.project import LeadRule, Project

LEAD_NAMES = {
    LeadRule.NONE: "No leads",
    LeadRule.PANEL: "One of the paper's reviewers",
    LeadRule.SENIOR: "A senior who does not review it",
}


def missing_leads(panels: Panels, monitor: Monitor) -> tuple[IdPair, ...]:
    """A lead for each paper that has none and can have one, with the numbers as even as they can be."""
    # Shared out together, the leads that a chair can see would tell who leads their own paper.
    groups = (
        (~panels.is_on_top, f"{panels.draw.seed}/leads"),
        (panels.is_on_top, panels.secret_seed("leads")),
    )
    return tuple(ids for papers, seed in groups for ids in _leads_among(panels, papers, seed, monitor))


def _leads_among(panels: Panels, papers: Bools, seed: str, monitor: Monitor) -> tuple[IdPair, ...]:
    if not papers[panels.awaiting_a_lead].any():
        return ()
    kept = panels.lead_mask & papers[:, None]
    allowed = (panels.may_become_lead & (papers & ~panels.is_elsewhere)[:, None]) | kept
    nobody = np.full(kept.shape[1], NOT_SET)
    instance = Instance(
        similarity=panels.instance.similarity,
        conflicts=~allowed,
        kept=kept,
        limits=None,
        per_paper=Counts(1, np.minimum(allowed.sum(axis=1), 1)),
        min_load=Counts(0, nobody),
        max_load=Counts(0, nobody),
        paper_names=panels.instance.paper_names,
        reviewer_names=panels.instance.reviewer_names,
    )
    instance = with_tightest_loads(instance, monitor)
    if panels.project.lead_rule is LeadRule.PANEL:
        chosen = Planner(instance).best(monitor).marginals > 0
    else:
        # A senior who could count on leading a paper would undo the randomness of its panel.
        drawn, q = panels.draw.outcome, panels.q_for(instance, monitor)
        request = Randomness(drawn.method, q, drawn.plan.perturbation, drawn.plan.strength)
        chosen = Planner(instance).plan(request, monitor).draw(seed)
    return tuple(panels.project.workshop.ids_of((p, r)) for p, r in np.argwhere(chosen & ~kept))


def set_lead_rule(project: Project, rule: LeadRule) -> Project:
    """Panels that are already drawn stay, and get their leads at once."""
    if rule is project.lead_rule:
        return project
    require_seniors_for(project, rule)
    changed = replace(project, lead_rule=rule)
    if project.draw is None:
        return changed
    leads = missing_leads(Panels.of(changed), Monitor())
    return apply_seat_change(changed, SeatChange(f"Leads: {LEAD_NAMES[rule].lower()}", (), (), leads=leads))


def require_seniors_for(project: Project, rule: LeadRule) -> None:
    if rule is LeadRule.SENIOR and not any(
        each.senior and each.takes_papers for each in project.workshop.reviewers
    ):
        raise InputError(
            'No reviewer who takes papers is marked as senior. Put "yes" in the reviewers\' "senior" column '
            "for those who can lead."
        )


def other_leads(panels: Panels, paper: int) -> list[Offer]:
    """Who else could lead this paper: first those who lead the fewest, and among them the best fit."""
    workshop, fit = panels.project.workshop, panels.instance.similarity[paper]
    return [
        Offer(
            SeatChange("New lead", (), (), leads=(workshop.ids_of((paper, r)),)),
            workshop.names[r],
            fit[r],
            papers_led=int(panels.papers_led[r]),
        )
        for r in np.lexsort((-fit, panels.papers_led)).tolist()
        if panels.may_become_lead[paper, r] and r != panels.leads.get(paper)
    ]
