"""Exact dependent rounding, one binary digit at a time.

Saved seeds must give the same draw in every release, so nothing here may change its result.
docs/methods.md specifies the procedure.
"""

import hashlib

import numpy as np

from peerdesk.assign.masses import BITS, ONE, Masses
from peerdesk.assign.network import Network
from peerdesk.model.arrays import Bools, Ints


def draw(masses: Masses, seed: str) -> Bools:
    """One assignment, papers by reviewers, in which each pair appears with exactly its probability."""
    network = Network.of(masses.shape, masses.papers, masses.reviewers, masses.nests)
    rounded = round_flow(network.tails, network.heads, network.flow(masses.mass), seed)
    drawn = np.zeros(masses.shape, dtype=bool)
    drawn[masses.papers, masses.reviewers] = rounded[: len(masses.mass)] == ONE
    return drawn


def round_flow(tails: Ints, heads: Ints, flow: Ints, seed: str) -> Ints:
    """Round each arc to a multiple of ONE, keeping its expectation and every node's balance.

    Every node's balance must be a multiple of ONE. The arcs whose lowest digit is 1 then meet each node an
    even number of times, so they fall into cycles. Pushing one unit round a cycle, either way on the toss
    of a coin, clears that digit.
    """
    flow = flow.copy()
    # End 2i is the tail of arc i and end 2i + 1 its head. The shuffle keeps neighbours in the chair's
    # list from always being rounded against each other.
    nodes = np.column_stack([tails, heads]).ravel()
    keys = np.frombuffer(random_bytes(seed, "order", 4 * len(nodes)), dtype="<u4")
    ends = np.argsort(nodes << 32 | keys, kind="stable")
    arcs_of_ends = ends >> 1
    position = np.empty(len(nodes), dtype=np.int64)
    for digit in range(BITS):
        odd = ends[(flow & 1 << digit).astype(bool)[arcs_of_ends]]
        if not len(odd):
            continue
        # Neighbours in `odd` share a node: a walk that arrives by one leaves by the other.
        position[odd] = np.arange(len(odd))
        far_end = position[odd ^ 1]
        walk = _first_in_cycle(far_end ^ 1)
        leaving = np.flatnonzero(odd & 1 == 0)
        along, against = walk[leaving], walk[far_end[leaving]]
        coins = np.unpackbits(np.frombuffer(random_bytes(seed, str(digit), len(odd) // 8 + 1), np.uint8))
        forwards = (along < against) == coins[np.minimum(along, against)].astype(bool)
        flow[odd[leaving] >> 1] += np.where(forwards, 1 << digit, -(1 << digit))
    return flow


def _first_in_cycle(successor: Ints) -> Ints:
    """For each element of a permutation, the smallest element of its cycle."""
    first = np.arange(len(successor), dtype=np.int64)
    while True:
        ahead = first[successor]
        if not (ahead < first).any():
            return first
        np.minimum(first, ahead, out=first)
        successor = successor[successor]


def random_bytes(seed: str, purpose: str, count: int) -> bytes:
    return hashlib.shake_256(f"peerdesk-draw-1/{purpose}/{seed}".encode(errors="surrogatepass")).digest(count)
