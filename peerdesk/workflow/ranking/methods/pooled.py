"""The pooled grade, which allows for lenient reviewers and for the support that they expected."""

from dataclasses import replace
from statistics import fmean

import numpy as np

from peerdesk.calibrate.pooled import FEWEST_PREDICTIONS, Pooled, pool
from peerdesk.model.arrays import Floats
from peerdesk.model.blas import one_blas_thread
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.ranking.methods.evidence import Evidence, Scored
from peerdesk.workflow.ranking.ranked import Cause, Leniency, RankedPaper, Ranking, least_noticeable

_TOO_LITTLE = "There are too few reviews, or too few different grades, to calibrate. This is the average."
_LABELS = {
    Cause.CONFIDENCE: ("Confident reviewers like it", "Confident reviewers dislike it"),
    Cause.LENIENCY: ("Harsh reviewers", "Lenient reviewers"),
    Cause.EXPECTATION: ("Low support was predicted", "High support was predicted"),
}
_REASONS = {
    Cause.CONFIDENCE: (
        "its more confident reviewers like it more",
        "its more confident reviewers like it less",
    ),
    Cause.LENIENCY: ("its reviewers are harsher than most", "its reviewers are more lenient than most"),
    Cause.EXPECTATION: (
        "its reviewers expected the others to be critical",
        "its reviewers expected the others to like it anyway",
    ),
}


def score(evidence: Evidence, monitor: Monitor) -> Scored:
    settings = evidence.settings
    with one_blas_thread():
        progress = monitor.part(0, 1, "Calibrating")
        pooled = pool(
            evidence.arrays, settings.expectation_weight, progress, topic_effects=settings.topic_effects
        )
    if pooled is None:
        return replace(evidence.as_grades(evidence.averages), notes=[_TOO_LITTLE], is_only_the_average=True)
    notes, leniency = [], _leniency(evidence, pooled)
    if 0 < evidence.prediction_count < FEWEST_PREDICTIONS:
        few = counted(evidence.prediction_count, "prediction")
        notes.append(f"With only {few}, the calibration doesn't use them.")
    if leniency and pooled.group_count > 1:
        notes.append(
            f"The papers fall into {pooled.group_count:,} groups that share no reviewer. The "
            "groups can't be compared: a harsh group and a group of weak papers look the same."
        )
    return replace(
        evidence.as_grades(pooled.scores),
        notes=notes,
        leniency=leniency,
        samples=pooled.samples,
        changes=_changes(evidence, pooled),
    )


def _changes(evidence: Evidence, pooled: Pooled) -> dict[Cause, Floats]:
    arrays = evidence.arrays

    def weighted_means(values: Floats) -> Floats:
        totals = np.bincount(arrays.papers, arrays.weights * values)
        return np.asarray(totals / np.bincount(arrays.papers, arrays.weights))

    named = np.array([bool(review.reviewer) for panel in evidence.panels for review in panel])
    changes = {
        Cause.CONFIDENCE: weighted_means(arrays.grades) - evidence.averages,
        Cause.LENIENCY: -weighted_means(np.where(named, pooled.leniency[arrays.reviewers], 0)),
        Cause.EXPECTATION: -evidence.settings.expectation_weight * pooled.expectation,
    }
    changes[Cause.CAUTION] = pooled.scores - evidence.averages - sum(changes.values())
    return {cause: evidence.scale.sign * change for cause, change in changes.items()}


def _leniency(evidence: Evidence, pooled: Pooled) -> list[Leniency]:
    names = [review.reviewer for panel in evidence.panels for review in panel]
    numbers = {name: number for name, number in zip(names, evidence.arrays.reviewers, strict=True) if name}
    counts = np.bincount(evidence.arrays.reviewers)
    found = [
        Leniency(name, int(counts[n]), float(pooled.leniency[n]), float(pooled.leniency_sd[n]))
        for name, n in numbers.items()
    ]
    return sorted(found, key=lambda each: (-round(each.effect, 9), each.reviewer))


def noticeable_changes(ranking: Ranking, row: RankedPaper) -> dict[Cause, float]:
    least = least_noticeable(ranking.scale)
    return {cause: change for cause, change in row.changes.items() if abs(change) >= least}


def cause_label(ranking: Ranking, row: RankedPaper, cause: Cause) -> str:
    if cause is Cause.CAUTION:
        middle = fmean(each.average for each in ranking.rows)
        is_inwards = row.changes[cause] * (middle - row.average) > 0
        return (
            "Pulled to the middle"
            if is_inwards or not _has_neighbours(ranking)
            else "Pulled to related papers"
        )
    if_better, if_worse = _LABELS[cause]
    return if_better if ranking.scale.sign * row.changes[cause] > 0 else if_worse


def _has_neighbours(ranking: Ranking) -> bool:
    return ranking.settings.topic_effects and bool(ranking.leniency)


def main_reason(ranking: Ranking, row: RankedPaper) -> str:
    if not (changes := noticeable_changes(ranking, row)):
        return ""
    total = sum(row.changes.values())
    cause = max(changes, key=lambda each: changes[each] * total)
    if cause not in _REASONS:
        return "A few reviews can be wrong by chance, so its grade moves closer to those of other papers."
    is_better = ranking.scale.sign * changes[cause] > 0
    if_better, if_worse = _REASONS[cause]
    return (
        f"Its grade gets {'better' if is_better else 'worse'} because {if_better if is_better else if_worse}."
    )


def explain(ranking: Ranking, row: RankedPaper) -> list[str]:
    changes = noticeable_changes(ranking, row)
    gains, losses = [], []
    for cause, (if_better, if_worse) in _REASONS.items():
        if ranking.scale.sign * changes.get(cause, 0) > 0:
            gains.append(if_better)
        elif cause in changes:
            losses.append(if_worse)
    ways = (("gets better", gains), ("gets worse", losses))
    clauses = [f"{verb} because {listed(why)}" for verb, why in ways if why]
    sentences = [f"Its grade {', and it '.join(clauses)}."] if clauses else []
    if changes.keys() - _REASONS.keys():
        sentences.append("A few reviews can be wrong by chance, so its grade moves closer to the middle.")
        if _has_neighbours(ranking):
            sentences.append("It also moves closer to the grades of its reviewers' other papers.")
    return sentences
