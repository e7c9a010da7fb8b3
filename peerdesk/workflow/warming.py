"""Computes what the steps derive from a project, so that a worker can do it before the window needs it."""

from weakref import WeakSet

from peerdesk.model.workshop import Workshop
from peerdesk.workflow.data.fit import fit_of, why_it_fits
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.missing_reviews import tallies

_MOST_DERIVED_AT_ONCE = 150
"""Papers and reviewers together."""
_WARM: WeakSet[Workshop] = WeakSet()


def warmed(project: Project) -> Project:
    workshop = project.workshop
    _ = workshop.fingerprint, workshop.never_mask, workshop.kept_mask, workshop.tracks
    _ = [
        each.workshop.fingerprint for each in (project.outcome, project.draw and project.draw.outcome) if each
    ]
    _ = [standing.stated_conflict for standing in project.standings], tallies(project)
    if workshop.can_assign:
        fit_of(workshop, project.settings)
        why_it_fits(workshop, 0, 0)
    _WARM.add(workshop)
    return project


def needs_warming(edited: Project, before: Project) -> bool:
    """Whether showing the edited project would first take a noticeable time."""
    if edited.has_workshop_of(before) or sum(before.workshop.shape) <= _MOST_DERIVED_AT_ONCE:
        return False
    return not (edited.is_assembled and edited.workshop in _WARM)
