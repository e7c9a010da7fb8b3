"""The data in the chair's words: its counts, and what differs between two readings of the files."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from peerdesk.files.recognition.layout import Unread
from peerdesk.model.ledger import Status
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, Workshop
from peerdesk.workflow.project import Project


def what_was_read_again(earlier: Project, later: Project) -> str:
    """What a reload or a later download changed; empty if no file took another's place."""
    old, new = set(earlier.reading.sheets), set(later.reading.sheets)
    if {sheet.path for sheet in new - old} & {sheet.path for sheet in old}:
        return f"Read again. {changes_between(earlier, later)}"
    before, now = (
        sum(table.layout.unread is Unread.REPLACED for table in each.reading.tables)
        for each in (earlier, later)
    )
    if new - old and now > before:
        return (
            "This is a later download, and takes the place of the earlier one. "
            f"{changes_between(earlier, later)}"
        )
    return ""


def changes_between(earlier: Project, later: Project) -> str:
    old, new = earlier.workshop, later.workshop
    parts = [
        *_compare("paper", *({each.id: each for each in side.papers} for side in (old, new))),
        *_compare("reviewer", *({each.id: each for each in side.reviewers} for side in (old, new))),
        *_compare("conflict", *({_name(side, pair): True for pair in side.conflicts} for side in (old, new))),
        *_compare(
            "limit", *({_name(side, pair): q for pair, q in side.limits.items()} for side in (old, new))
        ),
        *_compare("pinned pair", *({_name(side, pair): True for pair in side.kept} for side in (old, new))),
        *_compare("review", _reviews(earlier), _reviews(later)),
    ]
    for noun, plural, field, empty in (
        ("bid", "", "bids", 0),
        ("similarity", "similarities", "scores", np.nan),
    ):
        before, after = _shared_cells(old, new, field, empty), _shared_cells(new, old, field, empty)
        if count := int((~np.isclose(before, after, rtol=0, atol=0, equal_nan=True)).sum()):
            parts.append(f"{counted(count, noun, plural)} changed")
    return f"{'; '.join(parts)}." if parts else "Nothing has changed."


def _name(workshop: Workshop, pair: tuple[int, int]) -> str:
    return " with ".join(workshop.ids_of(pair))


def _reviews(project: Project) -> dict[str, Any]:
    found: dict[str, list[Any]] = {}
    for review in (each.review for each in project.standings):
        found.setdefault(
            f"{review.paper} by {review.reviewer}" if review.reviewer else review.paper, []
        ).append(review)
    return found


def _compare(noun: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    groups = {
        "added": [key for key in new if key not in old],
        "removed": [key for key in old if key not in new],
        "changed": [key for key in new if key in old and old[key] != new[key]],
    }
    return [
        f"{counted(len(keys), noun)} {verb} ({listed(keys, most=3)})" for verb, keys in groups.items() if keys
    ]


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
    possible = f", {len(workshop.possible):,} of them only possible" if workshop.possible else ""
    found = f" ({len(workshop.detected):,} found by PeerDesk{possible})" if workshop.detected else ""
    counts.append(counted(len(workshop.conflicts), "conflict") + found)
    if workshop.kept:
        counts.append(counted(len(workshop.kept), "pinned pair"))
    if graded := [each for each in project.standings if each.review.grade is not None]:
        left_out = sum(each.status is not Status.COUNTS for each in graded)
        counts.append(counted(len(graded), "review") + (f" ({left_out:,} not counted)" if left_out else ""))
    return ", ".join(counts)
