"""The chair's say on whether a review counts."""

from dataclasses import replace

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Status
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.project import Event, Project
from peerdesk.workflow.reviews.common_scale import Yardstick
from peerdesk.workflow.reviews.review_status import Standing


def exclude(project: Project, ids: IdPair, reason: str) -> Project:
    """The review stops counting, and its seat opens for a repair to fill with somebody else."""
    if not reason.strip():
        raise InputError("Give a reason for excluding the review.")
    event = Event.now(f"Excluded the review by {project.workshop.pair_phrase(ids)}: {reason.strip()}")
    ledger = replace(project.ledger, excluded={**project.ledger.excluded, ids: reason.strip()})
    return replace(project, ledger=ledger, events=(*project.events, event))


def admit(project: Project, ids: IdPair) -> Project:
    """Overrule the reason that the review's status shows. Any other reason, now or later, still holds it."""
    ledger, standing = project.ledger, standing_of(project, ids)
    if standing.status is Status.COUNTS:
        return project
    if standing.status is Status.EXCLUDED:
        excluded = {pair: reason for pair, reason in ledger.excluded.items() if pair != ids}
        event = Event.now(f"Took back the exclusion of the review by {project.workshop.pair_phrase(ids)}")
        return replace(project, ledger=replace(ledger, excluded=excluded), events=(*project.events, event))
    if standing.status is Status.OFF_SCALE:
        raise InputError(
            f"This grade can't be compared with the others. {Yardstick.of(ledger).scale} Correct the "
            "review to give it a grade on this scale."
        )
    if standing.status is Status.REMARK:
        raise InputError("First say what the reviewer's remark is. Click the button above the list.")
    # Whoever admits a review despite a conflict knows that its paper was not assigned to that reviewer.
    overruled = (
        set(standing.holds) - {Status.REMARK} if standing.status is Status.CONFLICTED else {standing.status}
    )
    admitted = {**ledger.admitted, ids: ledger.admitted.get(ids, frozenset()).union(overruled)}
    return replace(project, ledger=replace(ledger, admitted=admitted))


def admit_all_held(project: Project) -> Project:
    """Those whose grade is on another scale stay held, since they can't be compared."""
    admitted = {each.entry.ids: frozenset(each.holds) - {Status.OFF_SCALE} for each in project.standings}
    return replace(project, ledger=replace(project.ledger, admitted=admitted))


def standing_of(project: Project, ids: IdPair) -> Standing:
    for standing in project.standings:
        if standing.entry.ids == ids:
            return standing
    raise InputError(f"There is no review by {project.workshop.pair_phrase(ids)}.")


def without_idle_admissions(project: Project) -> Project:
    """An admission lasts only as long as the reason that it overruled."""
    if not project.ledger.admitted:
        return project
    own = (each for each in project.standings if not project.chairs.is_anothers(each.review.paper))
    holds = {each.entry.ids: each.holds for each in own}
    admitted = {
        ids: lasting
        for ids, overruled in project.ledger.admitted.items()
        if (lasting := overruled.intersection(holds.get(ids, overruled)))
    }
    if admitted == project.ledger.admitted:
        return project
    return replace(project, ledger=replace(project.ledger, admitted=admitted))
