"""Papers that are linked by shared reviewers, and matrices that are block-diagonal over those groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from peerdesk.model.arrays import Floats, Ints

Blocks = list[Floats]
"""For each size of group, the stack of those groups' square blocks."""


class Groups:
    """Groups of one size are handled as one stack, so that thousands of small ones stay fast."""

    def __init__(self, reviews: Any) -> None:
        """`reviews` is a sparse array of papers by reviewers."""
        self.count, labels = connected_components(reviews @ reviews.T, directed=False)
        sizes = np.bincount(labels)[labels]
        order = np.lexsort((labels, sizes))
        self._members: list[Ints] = [
            order[sizes[order] == size].reshape(-1, size) for size in np.unique(sizes)
        ]
        self._size = len(labels)

    def blocks_of(self, matrix: Any) -> Blocks:
        blocks = []
        for members in self._members:
            size = members.shape[1]
            part = sparse.csr_array(matrix)[members.ravel()][:, members.ravel()].tocoo()
            stack = np.zeros((len(members), size, size))
            stack[part.row // size, part.row % size, part.col % size] = part.data
            blocks.append(stack)
        return blocks

    def split(self, vector: Floats) -> list[Floats]:
        return [vector[members] for members in self._members]

    def join(self, parts: Sequence[Floats]) -> Floats:
        whole = np.empty((self._size, *parts[0].shape[2:]))
        for members, part in zip(self._members, parts, strict=True):
            whole[members] = part
        return whole

    def multiply(self, blocks: Blocks, columns: Floats) -> Floats:
        return self.join([stack @ part for stack, part in zip(blocks, self.split(columns), strict=True)])

    def as_sparse(self, blocks: Blocks) -> Any:
        rows = np.concatenate(
            [np.repeat(members, members.shape[1], axis=1).ravel() for members in self._members]
        )
        columns = np.concatenate([np.tile(members, members.shape[1]).ravel() for members in self._members])
        data = np.concatenate([stack.ravel() for stack in blocks])
        return sparse.csr_array((data, (rows, columns)), shape=(self._size, self._size))
