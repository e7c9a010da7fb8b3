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

    def quadratic_forms(self, blocks: Blocks, columns: Any) -> Floats:
        """c' M c for each column c of a sparse array, whose entries lie within one group."""
        forms = np.zeros(columns.shape[1])
        for members, stack in zip(self._members, blocks, strict=True):
            count, size = members.shape
            matrix = (
                stack[0]
                if count == 1
                else sparse.bsr_array(
                    (stack, np.arange(count), np.arange(count + 1)), shape=(count * size,) * 2
                )
            )
            part = columns[members.ravel()]
            forms += (part * (part.T @ matrix).T).sum(axis=0)
        return forms
