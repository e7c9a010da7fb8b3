"""Makes one paper or person of two, with the bids and conflicts of both."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from peerdesk.files.read.combining import combined
from peerdesk.model.workshop import Bid, Entry, Identity, Pair, Reviewer, Workshop, name_of

Merges = Mapping[str, str]
"""From the id of an entry that goes to that of the one that stays."""


def rearranged(
    workshop: Workshop, orders: Mapping[str, Sequence[str]], merges: Mapping[str, Merges]
) -> Workshop:
    """With its entries in these orders, and merged. Both are given by side."""
    new = Workshop(
        _entries(workshop.papers, orders["paper"], merges["paper"]),
        _entries(workshop.reviewers, orders["reviewer"], merges["reviewer"]),
    )
    if (new.papers, new.reviewers) == (workshop.papers, workshop.reviewers):
        return workshop
    rows = [new.paper_positions[merges["paper"].get(each.id, each.id)] for each in workshop.papers]
    columns = [
        new.reviewer_positions[merges["reviewer"].get(each.id, each.id)] for each in workshop.reviewers
    ]

    def moved(pair: Pair) -> Pair:
        return rows[pair[0]], columns[pair[1]]

    def moved_grid(grid: NDArray[Any], combine: np.ufunc, empty: float) -> NDArray[Any]:
        merged = np.full(new.shape, empty, grid.dtype)
        combine.at(merged, np.ix_(rows, columns), grid)
        return merged

    # Of two bids the more reluctant counts, and of two limits the lower.
    limits = sorted(workshop.limits.items(), key=lambda item: -item[1])
    return replace(
        new,
        bids=None if workshop.bids is None else moved_grid(workshop.bids, np.maximum, Bid.NO_ANSWER),
        scores=None if workshop.scores is None else moved_grid(workshop.scores, np.fmax, np.nan),
        conflicts={moved(pair): reason for pair, reason in workshop.conflicts.items()},
        limits={moved(pair): limit for pair, limit in limits},
        kept=frozenset(map(moved, workshop.kept)),
        publications=tuple(replace(each, reviewer=columns[each.reviewer]) for each in workshop.publications),
    )


def _entries(entries: Sequence[Entry], order: Sequence[str], merges: Merges) -> tuple[Entry, ...]:
    by_id = {each.id: each for each in entries}
    for id_, kept in merges.items():
        by_id[kept] = _one_of(by_id[kept], by_id.pop(id_))
    return tuple(by_id[id_] for id_ in order if id_ in by_id)


def _one_of(kept: Any, other: Any) -> Any:
    """The title, the name and the address are those of the one that stays, unless it has left the files."""
    first, second = (other, kept) if kept.identity.is_gone and not other.identity.is_gone else (kept, other)
    names = [*kept.identity.aliases, *other.identity.aliases, name_of(second) or second.id]
    both = combined(first, second)
    if isinstance(first, Reviewer):
        names.append(second.address)
        both = replace(
            both, min_load=first.min_load, max_load=first.max_load, stands_in_for=first.stands_in_for
        )
    elif second.identity.is_gone:
        # A letter must not go to somebody who has left the paper.
        both = first
    identity = Identity(
        file_id=first.identity.file_id or ("" if first is kept else first.id),
        aliases=tuple(dict.fromkeys(filter(None, names))),
        merged_ids=(*kept.identity.merged_ids, other.id),
        is_gone=first.identity.is_gone,
    )
    return replace(both, id=kept.id, identity=identity)
