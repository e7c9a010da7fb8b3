"""What the Assign step shows, beside the chances."""

from dataclasses import dataclass

from peerdesk.workflow.assignment.checklist import checklist_of, count_flagged
from peerdesk.workflow.chairs.naming import advice_before_the_draw
from peerdesk.workflow.data.answering import obstacle_to_drawing
from peerdesk.workflow.data.fit import why_it_fits
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step


@dataclass(frozen=True, eq=False)
class AssignView:
    project: Project
    is_current: bool
    """Whether the chances are those of the present data and settings."""
    is_drawn: bool
    flagged: int
    """How many lines of the checklist the chair must see before the first draw."""
    why_no_draw: str
    step: Step
    tab: str
    """Where that is put right."""


def assign_view(project: Project) -> AssignView:
    outcome, flagged = project.outcome, 0
    is_current = project.is_current(outcome)
    # The solver asks for the first, and the pointer for the others. Each is slow only the first time.
    _: object = project.workshop.fingerprint
    if outcome:
        _ = outcome.planner.block_order, outcome.plan.drawn_metrics, why_it_fits(outcome.workshop, 0, 0)
    if outcome and is_current and project.draw is None:
        flagged = count_flagged(checklist_of(project, outcome.plan.instance.similarity))
        # Beside the checklist stands the question whether a chair is among the authors.
        if not project.draw and any(each.authors for each in project.workshop.papers):
            flagged += bool(advice_before_the_draw(project))
    return AssignView(project, is_current, project.is_drawn, flagged, *obstacle_to_drawing(project))
