"""What the Panels step shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from peerdesk.files.notices import Notice
from peerdesk.model.arrays import Floats
from peerdesk.workflow.assignment.checklist import checklist_of
from peerdesk.workflow.chairs.naming import what_is_due
from peerdesk.workflow.data.answering import obstacle_to_drawing
from peerdesk.workflow.data.fit import why_it_fits
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.warnings import (
    about_own_papers,
    abstained_seats,
    marks_by_paper,
    panel_warnings,
    seats_in_doubt,
)
from peerdesk.workflow.project import Export, Project
from peerdesk.workflow.stale_exports import why_out_of_date


@dataclass(frozen=True, eq=False)
class DrawnView:
    panels: Panels
    summary: str
    damage: str
    about_own_papers: str
    warnings: Sequence[str]
    has_seats_in_doubt: bool
    has_abstentions: bool
    weakest_first: Sequence[int]
    fits: Floats
    """Like all that follow, by position."""
    seats: Sequence[Sequence[int]]
    """Each paper's reviewers, the best fit first."""
    marks: Mapping[int, str]
    piles: Sequence[Sequence[int]]
    """Each reviewer's papers."""


@dataclass(frozen=True, eq=False)
class PanelsView:
    project: Project
    why_no_draw: str
    checks: Sequence[Notice] = ()
    needs_chances: bool = False
    drawn: DrawnView | None = None
    copy_due: str = ""


def panels_view(project: Project) -> PanelsView:
    reason = obstacle_to_drawing(project)[0]
    if not project.workshop.can_assign:
        return PanelsView(project, reason)
    if project.draw:
        panels = Panels.of(project)
        return PanelsView(
            project,
            reason,
            checklist_of(project, panels.instance.similarity),
            drawn=_drawn(panels),
            copy_due=what_is_due(project),
        )
    if project.outcome is None or not project.is_current(project.outcome):
        return PanelsView(project, reason, needs_chances=True)
    return PanelsView(project, reason, checklist_of(project, project.outcome.plan.instance.similarity))


def _drawn(panels: Panels) -> DrawnView:
    project, instance, marks = panels.project, panels.instance, marks_by_paper(panels)
    fits = (instance.similarity * panels.chosen).sum(axis=1) / np.maximum(instance.demand, 1)
    warnings = [why_out_of_date(project, Export.PANELS), *panel_warnings(panels)]
    if panels.draw.outcome.settings != project.settings:
        warnings.append(
            "The settings have changed since this draw. The panels stay as they are until you draw again."
        )
    # A click on a seat needs these, and each is slow only the first time.
    _ = panels.chances, panels.papers_led, panels.may_become_lead, why_it_fits(project.workshop, 0, 0)
    return DrawnView(
        panels=panels,
        summary=panels.summary,
        damage=panels.damage,
        about_own_papers=about_own_papers(panels),
        warnings=list(filter(None, warnings)),
        has_seats_in_doubt=bool(seats_in_doubt(panels)),
        has_abstentions=bool(abstained_seats(panels)),
        weakest_first=np.lexsort((np.where(instance.demand, fits, np.inf), panels.is_elsewhere)).tolist(),
        fits=fits,
        seats=[panels.best_fit_first(paper) for paper in range(len(fits))],
        marks={
            paper: "; ".join([*panels.misses.get(paper, ()), *marks.get(paper, ())])
            for paper in (*panels.misses, *marks)
        },
        piles=[np.flatnonzero(pile).tolist() for pile in panels.chosen.T],
    )
