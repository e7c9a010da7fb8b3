"""Takes in the sheets that reviewers send back. Each file stands or falls by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from peerdesk.files.choices import Choices
from peerdesk.files.containers.opening import is_passed_over, read_sheets
from peerdesk.files.grades import parse_grade
from peerdesk.files.reading import Reading, read_workshop
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import Review
from peerdesk.model.wording import counted, listed, percent, quoted
from peerdesk.model.workshop import Bid, IdPair, Workshop
from peerdesk.workflow.project import Project, rebuilt
from peerdesk.workflow.reviews.round_settings import grade_values

Returned = tuple[str, float, Reading | InputError]
"""A file's name, when it was last changed, and what it holds."""


@dataclass(frozen=True)
class Arrival:
    file: str
    outcome: str
    is_refused: bool = False


def read_returned(paths: Sequence[Path], monitor: Monitor) -> list[Returned]:
    """Oldest first, so that a revised sheet has the last word."""
    files = [
        each for path in paths for each in (path.rglob("*") if path.is_dir() else [path]) if not each.is_dir()
    ]
    files = [each for each in files if not is_passed_over(each.name) and each.suffix.lower() != ".pdf"]
    readings: list[Returned] = []
    for time, path in monitor.over(
        sorted((each.stat().st_mtime if each.exists() else 0, each) for each in files)
    ):
        try:
            reading = read_workshop(read_sheets(path, monitor), Choices(), monitor)
            readings.append((path.name, time, InputError(reading.problems) if reading.problems else reading))
        except InputError as error:
            readings.append((path.name, time, error))
    return readings


def collect(project: Project, readings: Sequence[Returned]) -> tuple[Project, list[Arrival]]:
    arrivals = []
    for name, time, reading in readings:
        try:
            if isinstance(reading, InputError):
                raise reading
            project, outcome = _take(project, reading.workshop, time)
            arrivals.append(Arrival(name, outcome))
        except InputError as error:
            arrivals.append(Arrival(name, str(error), is_refused=True))
    return project, sorted(arrivals, key=lambda each: not each.is_refused)


def _take(project: Project, sheet: Workshop, time: float) -> tuple[Project, str]:
    answers = [review for review in sheet.reviews if review.grade is not None or review.abstained]
    # Remarks without a grade are kept for the chair to see, unless they would displace a finished review.
    answers += [
        review
        for review in sheet.reviews
        if review not in answers
        and (review.comments or review.confidential)
        and project.round.returned.get((review.paper, review.reviewer), review).grade is None
    ]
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
    kind, times = "review" if answers else "bid", project.round.file_times
    pairs = [(review.paper, review.reviewer) for review in answers] or list(bids)
    fresh = {ids for ids in pairs if time > times.get((kind, ids), -1)}
    if not fresh:
        return project, "This, or a newer sheet, was already collected. Nothing changed."
    if answers:
        project, outcome = _take_reviews(
            project, [each for each in answers if (each.paper, each.reviewer) in fresh]
        )
    else:
        project, outcome = _take_bids(project, {ids: bid for ids, bid in bids.items() if ids in fresh})
    if ungraded := [
        review.paper for review in sheet.reviews if review.grade is None and not review.abstained
    ]:
        outcome += f" No grade in it for {listed(ungraded)}."
    state = replace(project.round, file_times={**times, **{(kind, ids): time for ids in sorted(fresh)}})
    return rebuilt(replace(project, round=state)), outcome


def _take_reviews(project: Project, reviews: list[Review]) -> tuple[Project, str]:
    values, state = grade_values(project.round.settings.grades), project.round
    reviews = [_on_scale(review, state.settings.grades) for review in reviews]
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


def _on_scale(review: Review, labels: Sequence[str]) -> Review:
    """Words typed without their number mean what they mean on this round's scale."""
    typed = parse_grade(review.label)
    if typed is None or typed.kind == "number":
        return review
    for label in labels:
        if (grade := parse_grade(label)) and grade.words == typed.words:
            return replace(review, grade=grade.value, label=label)
    raise InputError(Problem(f"{quoted(review.label)} is not on this round's scale.", review.place))


def _difference(old: Review, new: Review) -> str:
    def shown(review: Review) -> dict[str, str]:
        grade = ("abstained" if review.abstained else "none") if review.grade is None else f"{review.grade:g}"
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
                    f"{name} {'changed' if getattr(new, field) else 'removed'}"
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
