"""The similarity matrices that the solver benchmarks run on."""

import numpy as np

from benchmarks.measuring import SHARED

MIXTURE_SETTINGS = {"per_paper": 3, "max_load": 6, "q": 0.5, "strength": 0.2}
AAMAS_SETTINGS = {"per_paper": 3, "max_load": 12, "q": 0.8046875, "strength": 0.1181640625}


def topic_mixtures(papers: int, reviewers: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    sides = [rng.dirichlet(np.full(20, 0.15), count) for count in (papers, reviewers)]
    left, right = (side / np.linalg.norm(side, axis=1, keepdims=True) for side in sides)
    similarity = left @ right.T
    for row in similarity:
        row[:] = 0.05 + 0.8 * row + 0.05 * rng.random(reviewers)
    return similarity


def real_bids(name: str) -> np.ndarray:
    return np.genfromtxt(SHARED / "similarity" / f"{name}.csv", delimiter=",", skip_header=1)[:, 1:]
