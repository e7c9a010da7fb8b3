"""The flow network that masses are repaired on and drawn from."""

from dataclasses import dataclass

import numpy as np

from peerdesk.model.arrays import Ints


@dataclass(frozen=True, eq=False)
class Network:
    """Arcs, in order: the pairs; each reviewer's load, into one sink; each paper's groups, outer first.

    A group is a node between a paper and some of its reviewers, so rounding keeps the group's total too
    (Budish, Che, Kojima and Milgrom, 2013).
    """

    tails: Ints
    heads: Ints
    carriers: tuple[Ints, ...]
    """For each layer of arcs, the arc in it that carries each pair."""

    @classmethod
    def of(cls, shape: tuple[int, int], papers: Ints, reviewers: Ints, nests: tuple[Ints, ...]) -> "Network":
        height, width = shape
        tails, heads = [height + np.arange(width)], [np.full(width, height + width)]
        carriers = [np.arange(len(papers)), len(papers) + reviewers]
        above, nodes, arcs = papers, height + width + 1, len(papers) + width
        for labels in nests:
            keys, group = np.unique(above * width + labels[reviewers], return_inverse=True)
            tails.append(keys // width)
            heads.append(nodes + np.arange(len(keys)))
            carriers.append(arcs + group)
            above, nodes, arcs = nodes + group, nodes + len(keys), arcs + len(keys)
        return cls(
            np.concatenate([above, *tails]), np.concatenate([height + reviewers, *heads]), tuple(carriers)
        )

    def flow(self, masses: Ints) -> Ints:
        flow = np.zeros(len(self.tails), dtype=np.int64)
        for carrier in self.carriers:
            np.add.at(flow, carrier, masses)
        return flow
