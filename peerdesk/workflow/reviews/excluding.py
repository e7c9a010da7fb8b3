"""The chair's say on whether a review counts."""

from dataclasses import replace

from peerdesk.model.errors import InputError
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.data.editing import set_limit, set_pinned
from peerdesk.workflow.project import Event, Project, rebuilt


def exclude(project: Project, ids: IdPair, reason: str) -> Project:
    """The review stops counting, and its seat opens for a repair to fill with somebody else."""
    if not reason.strip():
        raise InputError("Give a reason for excluding the review.")
    event = Event.now(f"Excluded the review of {ids[0]} by {ids[1]}: {reason.strip()}")
    project = replace(
        project,
        round=replace(project.round, excluded={**project.round.excluded, ids: reason.strip()}),
        events=(*project.events, event),
    )
    return set_limit(set_pinned(project, ids, False), ids, "0")


def admit(project: Project, ids: IdPair) -> Project:
    """Let a held or excluded review count."""
    excluded = {pair: reason for pair, reason in project.round.excluded.items() if pair != ids}
    admitted = replace(
        project, round=replace(project.round, excluded=excluded, admitted=project.round.admitted | {ids})
    )
    return set_limit(admitted, ids, "") if ids in project.round.excluded else rebuilt(admitted)
