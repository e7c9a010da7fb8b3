"""An order of papers and reviewers in which related ones form blocks."""

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from peerdesk.model.arrays import Floats, Ints

_DIMENSIONS = 12
_MOST_FOR_FINE_ORDER = 250
_MOST_LANDMARKS = 600


def block_order(similarity: Floats) -> tuple[Ints, Ints]:
    """Clusters papers and reviewers together, in the space of the leading singular vectors."""
    papers = len(similarity)
    centred = similarity.astype(np.float32)
    centred -= centred.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    basis = np.random.default_rng(0).standard_normal((centred.shape[1], 2 * _DIMENSIONS), dtype=np.float32)
    for _ in range(3):
        paper_basis = np.linalg.qr(centred @ basis).Q
        basis = centred.T @ paper_basis
    left, weights, right = np.linalg.svd(basis.T, full_matrices=False)
    if weights[0] < 1e-5:
        return np.arange(papers), np.arange(similarity.shape[1])
    points = np.vstack([paper_basis @ left, right.T])[:, :_DIMENSIONS] * weights[:_DIMENSIONS]
    points /= np.linalg.norm(points, axis=1, keepdims=True) + 1e-12
    # Clustering holds Python's lock and would stall the window, so large inputs cluster a sample of
    # landmarks, and everything else stands beside its nearest one.
    landmarks = points[:: -(-len(points) // _MOST_LANDMARKS)]
    tree = linkage(landmarks, "ward", optimal_ordering=len(landmarks) <= _MOST_FOR_FINE_ORDER)
    order = np.argsort(np.argsort(leaves_list(tree))[(points @ landmarks.T).argmax(axis=1)], kind="stable")
    return order[order < papers], order[order >= papers] - papers
