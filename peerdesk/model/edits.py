"""The chair's own changes. They are kept by id, apart from the files, so that they outlive a reload."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from peerdesk.model.workshop import (
    SIDES,
    AnyEntry,
    Bid,
    Entry,
    IdPair,
    Pair,
    Paper,
    Reviewer,
    Workshop,
    ids_among,
)

T = TypeVar("T")


@dataclass(frozen=True)
class ListEdits:
    """Changes to the papers, or to the reviewers."""

    added: tuple[str, ...] = ()
    removed: frozenset[str] = frozenset()
    """Withdrawn by the chair."""
    fields: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    restored: frozenset[str] = frozenset()
    """They take part although the files no longer list them."""

    def applied_to(self, entries: tuple[Entry, ...], kind: Callable[[str], Entry]) -> list[Entry]:
        """With those that are withdrawn."""
        known: set[str] = set(ids_among(entries))
        everybody: list[Any] = [*entries, *(kind(id_) for id_ in self.added if id_ not in known)]
        return [
            replace(each, **self.fields[each.id]) if each.id in self.fields else each for each in everybody
        ]

    def withdraws(self, entry: AnyEntry) -> bool:
        return entry.id in self.removed or (entry.identity.is_gone and entry.id not in self.restored)


@dataclass(frozen=True)
class Edits:
    """In the mappings by pair, None takes away what a file gave."""

    papers: ListEdits = field(default_factory=ListEdits)
    reviewers: ListEdits = field(default_factory=ListEdits)
    bids: Mapping[IdPair, Bid] = field(default_factory=dict)
    conflicts: Mapping[IdPair, str | None] = field(default_factory=dict)
    limits: Mapping[IdPair, float | None] = field(default_factory=dict)
    pins: Mapping[IdPair, bool | None] = field(default_factory=dict)

    def of(self, side: str) -> ListEdits:
        return self.papers if side == "paper" else self.reviewers

    def applied_to(self, old: Workshop) -> Workshop:
        if self == Edits() and not any(each.identity.is_gone for side in SIDES for each in old.entries(side)):
            return old
        papers = self.papers.applied_to(old.papers, Paper)
        people = self.reviewers.applied_to(old.reviewers, Reviewer)
        new = Workshop(
            tuple(each for each in papers if not self.papers.withdraws(each)),
            tuple(each for each in people if not self.reviewers.withdraws(each)),
            withdrawn={each.id: each for each in papers if self.papers.withdraws(each)},
            former_reviewers={each.id: each for each in people if self.reviewers.withdraws(each)},
        )

        def merged(given: Mapping[Pair, T], changes: Mapping[IdPair, T | None]) -> dict[Pair, T]:
            by_id = {**{old.ids_of(pair): value for pair, value in given.items()}, **changes}
            return {
                pair: value
                for ids, value in by_id.items()
                if value is not None and (pair := new.pair_of(ids))
            }

        conflicts = merged(old.conflicts, self.conflicts)
        bids = np.zeros(old.shape, dtype=np.int8) if old.bids is None and self.bids else old.bids
        if bids is not None:
            bids = carried_over(
                np.where(bids == Bid.CONFLICT, np.int8(Bid.NO_ANSWER), bids), old, new, Bid.NO_ANSWER
            )
            for pair, bid in (merged({}, self.bids) | dict.fromkeys(conflicts, Bid.CONFLICT)).items():
                bids[pair] = bid
        authors = (new.reviewer_positions.get(old.reviewers[each.reviewer].id) for each in old.publications)
        return replace(
            new,
            bids=bids,
            scores=None if old.scores is None else carried_over(old.scores, old, new, np.nan),
            conflicts=conflicts,
            limits=merged(old.limits, self.limits),
            kept=frozenset(merged(dict.fromkeys(old.kept, True), self.pins)),
            publications=tuple(
                replace(each, reviewer=at)
                for each, at in zip(old.publications, authors, strict=True)
                if at is not None
            ),
        )


def carried_over(grid: NDArray[Any], old: Workshop, new: Workshop, empty: float) -> NDArray[Any]:
    padded = np.pad(grid, (0, 1), constant_values=empty)
    rows = np.array([old.paper_positions.get(paper.id, -1) for paper in new.papers], dtype=int)
    columns = np.array([old.reviewer_positions.get(reviewer.id, -1) for reviewer in new.reviewers], dtype=int)
    return np.asarray(padded[np.ix_(rows, columns)])
