"""Splits a sheet into parts that share no paper and no reviewer, so that each can be fitted by itself."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from peerdesk.model.arrays import Ints

_PACKED_SIZE = 300
"""Small groups are packed up to about this many papers and reviewers, since each part has a fixed cost."""


@dataclass(frozen=True, eq=False)
class Part:
    papers: Ints
    reviewers: Ints


def split_into_parts(links: Any) -> tuple[list[Part], int]:
    """The parts, and the number of groups of papers that share no reviewer.

    `links` is a sparse array of papers by reviewers.
    """
    paper_count = links.shape[0]
    _, groups = connected_components(sparse.block_array([[None, links], [links.T, None]]), directed=False)
    part_of_group = np.zeros(groups.max() + 1, dtype=np.int64)
    number = filled = 0
    for group, size in enumerate(np.bincount(groups).tolist()):
        if filled and filled + size > _PACKED_SIZE:
            number, filled = number + 1, 0
        part_of_group[group] = number
        filled += size
    numbers = part_of_group[groups]
    members = np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])
    parts = [Part(each[each < paper_count], each[each >= paper_count] - paper_count) for each in members]
    return parts, len(np.unique(groups[:paper_count]))
