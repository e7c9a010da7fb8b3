"""Pairwise accuracy of each ranking on simulated committees: python -m benchmarks.committees"""

import sys
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

import peerdesk

PAPERS, PER_PAPER, REVIEWERS, SHEETS = 40, 3, 24, 400
NO_OPTIONS = {"weigh_confidence": False, "topic_effects": False}
_COLUMNS = (("average", {}), ("surprisal", {}), ("pooled", {}), ("pooled", NO_OPTIONS))


@dataclass(frozen=True)
class World:
    name: str
    must_reach: float
    binary: bool = False
    predictions: str = "human"
    leniency: float = 0
    cheap_signal: float = 0
    visible_merit: float = 0


WORLDS = [
    World("Votes, exact predictions", 1.4, binary=True, predictions="exact"),
    World("Votes, rough predictions", 1.0, binary=True),
    World("Grades, no bias", -0.5),
    World("Grades, lenient reviewers", 1.5, predictions="none", leniency=0.8),
    World("Grades, a shared bias", 0.3, cheap_signal=0.7),
    World("Grades, both biases", 1.3, leniency=0.8, cheap_signal=0.7),
    World("Grades, visible merit", -1.2, visible_merit=0.7),
]


def simulate(world: World, rng: np.random.Generator, papers: int = PAPERS, reviewers: int = REVIEWERS):
    """The papers' true quality, and a sheet of reviews."""
    loads, panels = np.zeros(reviewers), []
    for _ in range(papers):
        panels.append(np.argsort(loads + rng.random(reviewers))[:PER_PAPER])
        loads[panels[-1]] += 1
    who, each = np.array(panels), (papers, 1)
    if world.binary:
        truth, noise, direction = rng.random(each), rng.uniform(0, 0.6, each), rng.integers(0, 2, each)
        grades = votes = rng.random(who.shape) < (1 - noise) * truth + noise * direction
        prior = (1 - noise) / 2 + noise * direction
        chances = prior + (1 - noise) ** 2 * (votes - prior) / (12 * prior * (1 - prior))
    else:
        merit, signal = rng.normal(0, world.visible_merit, each), rng.normal(0, world.cheap_signal, each)
        truth = rng.normal(0, 1, each) + merit
        impression = (
            truth + signal + rng.normal(0, world.leniency, reviewers)[who] + rng.normal(0, 1, who.shape)
        )
        grades = np.clip(np.rint(3 + impression / 1.2), 1, 5)
        votes, seen, share = grades >= 4, merit + signal, 1 / (2 + world.leniency**2)
        chances = ndtr((seen + share * (impression - seen) - 0.6) / np.sqrt(2 - share + world.leniency**2))
    if world.predictions == "human":
        error = rng.normal(0, 0.08, reviewers)[who] + rng.normal(0, 0.12, who.shape)
        chances = np.clip(0.8 * chances + 0.2 * votes + error, 0, 1).round(1)
    return truth.ravel(), [
        (
            paper,
            who[paper, seat],
            float(grades[paper, seat]),
            None if world.predictions == "none" else chances[paper, seat],
        )
        for paper, seat in np.ndindex(who.shape)
    ]


def accuracy(
    truth: np.ndarray, reviews: list, method: str, accept_from: float | None, **options: bool
) -> float:
    """The share of pairs with different truths that come in the right order, ties counting half."""
    rows = sorted(peerdesk.rank(reviews, method, accept_from, **options), key=lambda row: row.paper)
    ranks, right = np.array([row.rank for row in rows]), np.sign(truth[:, None] - truth)
    return 50 + 50 * (right * np.sign(ranks - ranks[:, None])).sum() / np.abs(right).sum()


def main() -> int:
    print("| World | Average | Surprisal | Pooled | Pooled, options off | Pooled must reach |")
    print("|---" * 6 + "|")
    missed = 0
    for seed, world in enumerate(WORLDS):
        rng = np.random.default_rng(seed)
        sheets = (simulate(world, rng) for _ in range(SHEETS))
        results = [
            [accuracy(*sheet, method, 1 if world.binary else 4, **options) for method, options in _COLUMNS]
            for sheet in sheets
        ]
        average, surprisal, pooled, plain = np.mean(results, axis=0)
        missed += min(pooled, plain) - average < world.must_reach
        print(
            f"| {world.name} | {average:.1f} | {surprisal - average:+.1f} | {pooled - average:+.1f} | "
            f"{plain - average:+.1f} | {world.must_reach:+} |",
            flush=True,
        )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
