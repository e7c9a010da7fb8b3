"""Quality, and the five randomness metrics of Xu et al."""

from dataclasses import dataclass

import numpy as np

from peerdesk.model.arrays import Floats

SUPPORT_THRESHOLD = 1e-6


@dataclass(frozen=True)
class Metrics:
    quality: float
    relative_quality: float
    max_probability: float
    average_max_probability: float
    support: int
    entropy: float
    l2_norm: float


def quality_of(similarity: Floats, x: Floats) -> float:
    return float(np.einsum("ij,ij->", similarity, x))


def share_of_best(quality: float, best_quality: float) -> float:
    """Where no pair has any similarity, every assignment is a best one."""
    return min(quality / best_quality, 1.0) if best_quality > 0 else 1.0


def measure(similarity: Floats, x: Floats, best_quality: float) -> Metrics:
    quality, highest, positive = quality_of(similarity, x), x.max(axis=1), x[x > 0]
    return Metrics(
        quality=quality,
        relative_quality=share_of_best(quality, best_quality),
        max_probability=float(highest.max()),
        average_max_probability=float(highest.mean()),
        support=int((positive >= SUPPORT_THRESHOLD).sum()),
        entropy=abs(float((positive * np.log(positive)).sum())),
        l2_norm=float(np.sqrt((positive**2).sum())),
    )
