"""The data in the chair's words: its counts, and what differs between two readings of the files."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from peerdesk.evidence.conflicts import FOUND
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, Workshop


def changes_between(old: Workshop, new: Workshop) -> str:
    parts = [
        *_compare("paper", *({each.id: each for each in side.papers} for side in (old, new))),
        *_compare("reviewer", *({each.id: each for each in side.reviewers} for side in (old, new))),
        *_compare("conflict", *({_name(side, pair): True for pair in side.conflicts} for side in (old, new))),
        *_compare(
            "limit", *({_name(side, pair): q for pair, q in side.limits.items()} for side in (old, new))
        ),
        *_compare("pinned pair", *({_name(side, pair): True for pair in side.kept} for side in (old, new))),
        *_compare("review", *(_reviews(side) for side in (old, new))),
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


def _reviews(workshop: Workshop) -> dict[str, Any]:
    found: dict[str, list[Any]] = {}
    for review in workshop.reviews:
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


def data_summary(workshop: Workshop) -> str:
    counts = [counted(len(workshop.papers), "paper"), counted(len(workshop.reviewers), "reviewer")]
    if workshop.bids is not None:
        counts.append(
            counted(int(((workshop.bids != Bid.NO_ANSWER) & (workshop.bids != Bid.CONFLICT)).sum()), "bid")
        )
    found = sum(reason.startswith(FOUND) for reason in workshop.conflicts.values())
    counts.append(
        counted(len(workshop.conflicts), "conflict") + f" ({found:,} found by PeerDesk)" * bool(found)
    )
    if workshop.kept:
        counts.append(counted(len(workshop.kept), "pinned pair"))
    if workshop.reviews:
        counts.append(counted(sum(review.grade is not None for review in workshop.reviews), "review"))
    return ", ".join(counts)
