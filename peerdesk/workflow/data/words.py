"""The data in the chair's words: its counts, and what differs between two readings of the files."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from peerdesk.model.ledger import Status
from peerdesk.model.reviews import Review
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, IdPair, Pair, Workshop
from peerdesk.workflow.project import Project


def what_was_read_again(earlier: Project, later: Project) -> str:
    """What a reload or a later download changed; empty if no file took another's place."""
    old, new = set(earlier.reading.sheets), set(later.reading.sheets)
    if {sheet.path for sheet in new - old} & {sheet.path for sheet in old}:
        return f"The files were read again. {changes_between(earlier, later)}"
    before, now = (
        sum(bool(table.mapping.replaced_by) for table in each.reading.tables) for each in (earlier, later)
    )
    if new - old and now > before:
        return (
            "This is a later download, so it takes the place of the earlier one. "
            f"{changes_between(earlier, later)}"
        )
    return ""


def changes_between(earlier: Project, later: Project) -> str:
    old, new = earlier.workshop, later.workshop
    parts = []
    for noun, name, things_in in _COMPARED:
        before, after = things_in(earlier), things_in(later)
        groups = {
            "added": [name(new, key) for key in after if key not in before],
            "removed": [name(old, key) for key in before if key not in after],
            "changed": [name(new, key) for key in after if key in before and before[key] != after[key]],
        }
        for verb, names in groups.items():
            if names:
                parts.append(f"{counted(len(names), noun)} {verb}: {listed(names, most=2)}.")
    for noun, plural, field, empty in (
        ("bid", "", "bids", 0),
        ("similarity", "similarities", "scores", np.nan),
    ):
        was, now = _shared_cells(old, new, field, empty), _shared_cells(new, old, field, empty)
        if count := int((~np.isclose(was, now, rtol=0, atol=0, equal_nan=True)).sum()):
            parts.append(f"{counted(count, noun, plural)} changed.")
    return " ".join(parts) or "Nothing has changed."


def _by_ids(project: Project, pairs: Mapping[Pair, Any]) -> dict[IdPair, Any]:
    return {project.workshop.ids_of(pair): value for pair, value in pairs.items()}


def _reviews(project: Project) -> dict[IdPair, list[Review]]:
    found: dict[IdPair, list[Review]] = {}
    for review in (each.review for each in project.standings):
        found.setdefault((review.paper, review.reviewer), []).append(review)
    return found


_COMPARED: tuple[tuple[str, Callable[[Workshop, Any], str], Callable[[Project], Mapping[Any, Any]]], ...] = (
    ("paper", Workshop.paper_phrase, lambda project: {each.id: each for each in project.workshop.papers}),
    (
        "reviewer",
        Workshop.reviewer_name,
        lambda project: {each.id: each for each in project.workshop.reviewers},
    ),
    (
        "conflict",
        Workshop.pair_phrase,
        lambda project: _by_ids(project, dict.fromkeys(project.workshop.conflicts)),
    ),
    ("limit", Workshop.pair_phrase, lambda project: _by_ids(project, project.workshop.limits)),
    (
        "pinned pair",
        Workshop.pair_phrase,
        lambda project: _by_ids(project, dict.fromkeys(project.workshop.kept)),
    ),
    ("review", Workshop.pair_phrase, _reviews),
)
"""Each kind of thing: its noun, how to name one, and those of a project by their ids."""


def _shared_cells(workshop: Workshop, other: Workshop, field: str, empty: float) -> Any:
    papers = [
        workshop.paper_positions[id_]
        for id_ in sorted(workshop.paper_positions.keys() & other.paper_positions)
    ]
    people = [
        workshop.reviewer_positions[id_]
        for id_ in sorted(workshop.reviewer_positions.keys() & other.reviewer_positions)
    ]
    grid = getattr(workshop, field)
    return np.full((len(papers), len(people)), empty) if grid is None else grid[papers][:, people]


def bid_count(workshop: Workshop) -> int:
    return 0 if workshop.bids is None else int(np.isin(workshop.bids, (Bid.YES, Bid.MAYBE, Bid.NO)).sum())


def data_summary(project: Project) -> str:
    workshop = project.workshop
    counts = [counted(len(workshop.papers), "paper"), counted(len(workshop.reviewers), "reviewer")]
    if workshop.bids is not None:
        counts.append(counted(bid_count(workshop), "bid"))
    detected = len(workshop.detected - workshop.possible)
    found = f" ({detected:,} found by PeerDesk)" if detected else ""
    counts.append(counted(len(workshop.conflicts) - len(workshop.possible), "conflict") + found)
    if workshop.possible:
        counts.append(f"{counted(len(workshop.possible), 'pair')} with a possible conflict")
    if workshop.kept:
        counts.append(counted(len(workshop.kept), "pinned pair"))
    if graded := [each for each in project.standings if each.review.grade is not None]:
        left_out = sum(each.status is not Status.COUNTS for each in graded)
        counts.append(counted(len(graded), "review") + (f" ({left_out:,} not counted)" if left_out else ""))
    return ", ".join(counts)
