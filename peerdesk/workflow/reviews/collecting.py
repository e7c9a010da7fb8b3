"""Takes in the sheets that reviewers send back. Each file stands or falls by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from peerdesk.files.choices import Choices
from peerdesk.files.containers.opening import is_passed_over, read_sheets
from peerdesk.files.paths import changed_at, files_in, is_folder
from peerdesk.files.reading import FileContents, read_workshop
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import LedgerEntry
from peerdesk.model.monitor import Monitor
from peerdesk.model.people import person_key
from peerdesk.model.problems import Problem
from peerdesk.model.wording import listed, quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.collected_bids import take_bids
from peerdesk.workflow.reviews.collected_reviews import take_reviews
from peerdesk.workflow.reviews.revising import has_prose, is_finished


@dataclass(frozen=True)
class ReturnedFile:
    name: str
    time: float
    """When it was last changed."""
    contents: FileContents | InputError


@dataclass(frozen=True)
class Arrival:
    file: str
    outcome: str
    is_refused: bool = False


def read_returned(paths: Sequence[Path], monitor: Monitor) -> list[ReturnedFile]:
    """Oldest first, so that a revised sheet has the last word."""
    files = [each for path in paths for each in (files_in(path) if is_folder(path) else [path])]
    files = [each for each in files if not is_passed_over(each.name) and each.suffix.lower() != ".pdf"]
    returned = []
    for time, path in monitor.over(sorted((changed_at(each), each) for each in files)):
        try:
            contents = read_workshop(read_sheets(path, monitor), Choices(uses_named=True), monitor)
            if questions := contents.reading.questions:
                raise InputError(Problem(each.text, each.place) for each in questions)
            returned.append(ReturnedFile(path.name, time, contents))
        except InputError as error:
            returned.append(ReturnedFile(path.name, time, error))
    return returned


def collect(project: Project, files: Sequence[ReturnedFile]) -> tuple[Project, list[Arrival]]:
    arrivals = []
    for file in files:
        try:
            if isinstance(file.contents, InputError):
                raise file.contents
            project, outcome = _take(project, file.contents, file.time)
            arrivals.append(Arrival(file.name, outcome))
        except InputError as error:
            arrivals.append(Arrival(file.name, str(error), is_refused=True))
    return project, sorted(arrivals, key=lambda each: not each.is_refused)


def _take(project: Project, contents: FileContents, time: float) -> tuple[Project, str]:
    sheet, read = _with_the_projects_ids(contents, project.workshop)
    answers = [entry for entry in read if is_finished(entry.review) or has_prose(entry.review)]
    has_bids = bool(sheet.conflicts) or (sheet.bids is not None and bool(sheet.bids.any()))
    if not answers and not has_bids:
        raise InputError("It holds no grade and no bid.")
    _require_known(project, sheet)
    taken, sentences = project, list[str]()
    if has_bids:
        taken, sentences = take_bids(taken, sheet, time)
    if answers:
        taken, more = take_reviews(taken, answers, time)
        sentences += more
    if taken is project:
        return project, "This, or a newer sheet, was already collected. Nothing changed."
    if ungraded := [entry.review.paper for entry in contents.reviews if not is_finished(entry.review)]:
        sentences.append(f"No grade in it for {listed(ungraded)}.")
    return taken, " ".join(sentences)


def _with_the_projects_ids(contents: FileContents, workshop: Workshop) -> tuple[Workshop, list[LedgerEntry]]:
    """A sheet may name a reviewer by their name or email."""
    sheet, ids = contents.reading.workshop, {}
    for stranger in sheet.reviewer_positions.keys() - workshop.reviewer_positions.keys():
        key = person_key(stranger)
        matches = [each.id for each in workshop.reviewers if key in map(person_key, (each.name, each.email))]
        if len(matches) == 1:
            ids[stranger] = matches[0]
    reviewers = tuple(replace(each, id=ids.get(each.id, each.id)) for each in sheet.reviewers)
    entries = [
        replace(
            entry,
            review=replace(entry.review, reviewer=ids.get(entry.review.reviewer, entry.review.reviewer)),
        )
        for entry in contents.reviews
    ]
    return replace(sheet, reviewers=reviewers), entries


def _require_known(project: Project, sheet: Workshop) -> None:
    workshop = project.workshop
    for side, named, known in (
        ("paper", sheet.paper_positions, workshop.paper_positions.keys() | project.edits.papers.removed),
        ("reviewer", sheet.reviewer_positions, workshop.reviewer_positions.keys()),
    ):
        if unknown := [quoted(id_) for id_ in named if id_ not in known]:
            raise InputError(f"This project has no {side} {listed(unknown, last='or')}.")
