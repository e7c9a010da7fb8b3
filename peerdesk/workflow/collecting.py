"""Takes in the sheets that reviewers send back. Each file stands or falls by itself."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from peerdesk.files.choices import Choices
from peerdesk.files.opening import read_sheets
from peerdesk.files.reading import Reading, read_workshop
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import Review
from peerdesk.model.wording import counted, listed, percent, quoted
from peerdesk.model.workshop import Bid, IdPair, Workshop
from peerdesk.workflow.editing import set_limit, set_pinned
from peerdesk.workflow.packets import grade_values
from peerdesk.workflow.project import Event, Project, rebuilt


@dataclass(frozen=True)
class Arrival:
    file: str
    outcome: str
    is_refused: bool = False


def read_returned(paths: Sequence[Path], monitor: Monitor) -> list[tuple[str, Reading | InputError]]:
    """Oldest first, so that a revised sheet has the last word."""
    files = [
        each for path in paths for each in (path.rglob("*") if path.is_dir() else [path]) if not each.is_dir()
    ]
    files = [
        each for each in files if not each.name.startswith((".", "~$")) and each.suffix.lower() != ".pdf"
    ]
    readings: list[tuple[str, Reading | InputError]] = []
    for path in monitor.over(
        sorted(files, key=lambda each: (each.stat().st_mtime if each.exists() else 0, each))
    ):
        try:
            reading = read_workshop(read_sheets(path, monitor), Choices(), monitor)
            readings.append((path.name, InputError(reading.problems) if reading.problems else reading))
        except InputError as error:
            readings.append((path.name, error))
    return readings


def collect(
    project: Project, readings: Sequence[tuple[str, Reading | InputError]]
) -> tuple[Project, list[Arrival]]:
    arrivals = []
    for name, reading in readings:
        try:
            if isinstance(reading, InputError):
                raise reading
            project, outcome = _take(project, reading.workshop)
            arrivals.append(Arrival(name, outcome))
        except InputError as error:
            arrivals.append(Arrival(name, str(error), is_refused=True))
    return project, sorted(arrivals, key=lambda each: not each.is_refused)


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


def _take(project: Project, sheet: Workshop) -> tuple[Project, str]:
    answers = [review for review in sheet.reviews if review.grade is not None or review.abstained]
    bids = (
        {}
        if sheet.bids is None
        else {sheet.ids_of((p, r)): Bid(int(sheet.bids[p, r])) for p, r in np.ndindex(sheet.shape)}
    )
    if not answers and not any(bids.values()):
        raise InputError("It holds no grade and no bid.")
    workshop = project.workshop
    for side, known in (
        ("paper", workshop.paper_positions.keys() | project.edits.papers.removed),
        ("reviewer", set(workshop.reviewer_positions)),
    ):
        if unknown := [quoted(each.id) for each in getattr(sheet, f"{side}s") if each.id not in known]:
            raise InputError(f"This project has no {side} {listed(unknown, last='or')}.")
    content = sorted(ascii(replace(review, place=None)) for review in answers), sorted(bids.items())
    digest = hashlib.sha256(ascii(content).encode()).hexdigest()
    if digest in project.round.seen:
        return project, "Already collected; nothing changed."
    project, outcome = _take_reviews(project, answers) if answers else _take_bids(project, bids)
    if ungraded := [review.paper for review in sheet.reviews if review not in answers]:
        outcome += f" No grade in it for {listed(ungraded)}."
    return rebuilt(
        replace(project, round=replace(project.round, seen=project.round.seen | {digest}))
    ), outcome


def _take_reviews(project: Project, reviews: list[Review]) -> tuple[Project, str]:
    values, state = grade_values(project.round.settings.grades), project.round
    problems = [
        Problem("Nothing says whose review this is.", each.place) for each in reviews if not each.reviewer
    ]
    problems += [
        Problem(f"The grade {each.grade:g} is not on this round's scale.", each.place)
        for each in reviews
        if each.grade not in (None, *values)
    ]
    if problems:
        raise InputError(problems)
    new = {(review.paper, review.reviewer): review for review in reviews}
    unassigned = {
        ids for ids in new if project.draw and ids not in project.seats and ids not in state.returned
    }
    revised = [
        f"{ids[0]}: {_difference(state.returned[ids], review)}"
        for ids, review in new.items()
        if state.returned.get(ids, review) != review
    ]
    state = replace(state, returned={**state.returned, **new}, unassigned=state.unassigned | unassigned)
    held = [
        ids[0]
        for ids in new
        if state.status_of(ids, project.workshop.pair_of(ids) in project.workshop.conflicts).startswith(
            "held"
        )
    ]
    who = listed(dict.fromkeys(project.workshop.reviewer_label(review.reviewer) for review in reviews))
    outcome = f"{counted(len(new.keys() - project.round.returned.keys()), 'new review')} from {who}."
    return replace(project, round=state), outcome + f" Revised {'; '.join(revised)}." * bool(
        revised
    ) + f" Held for you: {listed(held)}." * bool(held)


def _difference(old: Review, new: Review) -> str:
    def shown(review: Review) -> dict[str, str]:
        grade = "abstained" if review.grade is None else f"{review.grade:g}"
        return {
            "grade": grade,
            "prediction": "none" if review.prediction is None else percent(review.prediction),
            "confidence": review.confidence or "none",
        }

    changes = [
        f"{name} {before} → {shown(new)[name]}"
        for name, before in shown(old).items()
        if before != shown(new)[name]
    ]
    texts = {"comments": "comments", "confidential": "confidential remarks", "criteria": "criteria"}
    return (
        ", ".join(
            [
                *changes,
                *(
                    f"new {name}"
                    for field, name in texts.items()
                    if getattr(old, field) != getattr(new, field)
                ),
            ]
        )
        or "spelling only"
    )


def _take_bids(project: Project, bids: dict[IdPair, Bid]) -> tuple[Project, str]:
    """A revised sheet replaces the bids. Only the chair takes a conflict away."""
    edits, workshop = project.edits, project.workshop
    conflicts = {ids: "declared on the bidding sheet" for ids, bid in bids.items() if bid is Bid.CONFLICT}
    plain = {ids: bid for ids, bid in bids.items() if ids not in conflicts}
    revised = [
        f"{ids[0]}: {edits.bids[ids].word} → {bid.word}"
        for ids, bid in bids.items()
        if edits.bids.get(ids, bid) != bid
    ]
    who = listed(dict.fromkeys(workshop.reviewer_label(reviewer) for _, reviewer in bids))
    outcome = (
        f"{counted(sum(map(bool, plain.values())), 'bid')} and {counted(len(conflicts), 'conflict')} "
        f"from {who}."
    )
    edits = replace(edits, bids={**edits.bids, **plain}, conflicts={**edits.conflicts, **conflicts})
    return replace(project, edits=edits), outcome + f" Revised {listed(revised)}." * bool(revised)
