"""The pooled grade, which allows for lenient reviewers and for the support that they expected."""

from dataclasses import replace

import numpy as np

from peerdesk.calibrate.pooled import FEWEST_PREDICTIONS, Pooled, pool
from peerdesk.model.blas import one_blas_thread
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.ranking.methods.evidence import Evidence, Scored
from peerdesk.workflow.ranking.ranked import Leniency, RankedPaper, Ranking

_NOTICEABLE = 0.005


def score(evidence: Evidence, monitor: Monitor) -> Scored:
    notes = []
    if 0 < evidence.prediction_count < FEWEST_PREDICTIONS:
        few = counted(evidence.prediction_count, "prediction")
        notes.append(f"With only {few}, the pooled grade doesn't use them.")
    with one_blas_thread():
        pooled = pool(
            evidence.arrays, evidence.settings.expectation_weight, monitor.part(0, 0.9, "Calibrating")
        )
    if pooled is None:
        notes.append(
            "There are too few reviews, or too few different grades, to calibrate. This is the average."
        )
        return Scored(evidence.rows(evidence.averages), notes)
    leniency = _leniency(evidence, pooled)
    if leniency and pooled.effects.groups.count > 1:
        notes.append(
            f"The papers fall into {pooled.effects.groups.count:,} groups that share no reviewer. The "
            "groups can't be compared: a harsh group and a group of weak papers look the same."
        )
    return Scored(_rows(evidence, pooled), notes, leniency)


def _rows(evidence: Evidence, pooled: Pooled) -> list[RankedPaper]:
    arrays, sign, weight = evidence.arrays, evidence.scale.sign, evidence.settings.expectation_weight
    ranges, chances = pooled.rank_chances(evidence.places)
    named = np.array([bool(review.reviewer) for panel in evidence.panels for review in panel])
    effects = np.where(named, pooled.effects.reviewers[arrays.reviewers], 0)
    leniency = np.bincount(arrays.papers, effects) / np.bincount(arrays.papers)
    return [
        replace(
            row,
            rank_range=(min(int(ranges[p, 0]), row.rank), max(int(ranges[p, 1]), row.rank)),
            top_chance=float(chances[p]),
            leniency_change=float(-sign * leniency[p]),
            expectation_change=float(-sign * weight * pooled.expectation[p]),
        )
        for p, row in enumerate(evidence.rows(pooled.scores))
    ]


def _leniency(evidence: Evidence, pooled: Pooled) -> list[Leniency]:
    names = [review.reviewer for panel in evidence.panels for review in panel]
    numbers = {name: number for name, number in zip(names, evidence.arrays.reviewers, strict=True) if name}
    counts, effects = np.bincount(evidence.arrays.reviewers), pooled.effects
    found = [
        Leniency(name, int(counts[n]), float(effects.reviewers[n]), float(effects.reviewer_sd[n]))
        for name, n in numbers.items()
    ]
    return sorted(found, key=lambda each: (-round(each.effect, 9), each.reviewer))


def explain(ranking: Ranking, row: RankedPaper) -> list[str]:
    if row.score is None or row.rank_range is None:
        return []
    sign = ranking.scale.sign
    caution = row.score - row.average - row.leniency_change - row.expectation_change
    manner = "harsh" if sign * row.leniency_change > 0 else "lenient"
    support = "less" if sign * row.expectation_change > 0 else "more"
    causes = [
        (row.leniency_change, f"its reviewers being {manner}"),
        (row.expectation_change, f"their expecting {support} support than usual"),
        (caution, f"a pull towards the middle, since it rests on {counted(len(row.reviews), 'review')}"),
    ]
    parts = [f"{change:+.2f} for {cause}" for change, cause in causes if abs(change) >= _NOTICEABLE]
    because = f": {listed(parts)}" if parts else ""
    return [
        f"Its average of {row.average:.2f} becomes {row.score:.2f}{because}.",
        f"Other reviewers might have put it anywhere from {row.rank_range[0]} to {row.rank_range[1]}.",
    ]
