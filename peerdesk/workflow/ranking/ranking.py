"""From reviews to a ranking."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from peerdesk.calibrate.order import ranks_by
from peerdesk.calibrate.pooled import FEWEST_PREDICTIONS, Pooled, ReviewArrays, pool
from peerdesk.calibrate.surprisal import (
    BINARY_VALUES,
    Surprisal,
    sort_values,
)
from peerdesk.model.arrays import Floats
from peerdesk.model.blas import one_blas_thread
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings, Review, Scale
from peerdesk.model.wording import counted, listed, natural_key
from peerdesk.workflow.ranking.ranked import (
    ODD_PREDICTIONS,
    SHARP_DISAGREEMENT,
    TOO_FEW_REVIEWS,
    Leniency,
    RankedPaper,
    Ranking,
)
from peerdesk.workflow.ranking.scale import SettledScale, chance_of_accept, require_in_range, settle_scale
from peerdesk.workflow.ranking.surprisals import surprisals_of

# Grades of up to 10, read as percentages, stay within this.
_GRADE_LIKE_PREDICTION = 0.1


def rank_reviews(
    source: Sequence[Review], hinted: Scale, settings: RankingSettings, monitor: Monitor
) -> Ranking:
    graded = sorted((review for review in source if review.grade is not None), key=_canonical)
    if not graded:
        raise InputError('There are no reviews. A review sheet needs columns headed "paper" and "grade".')
    scale = settle_scale(graded, settings.scale, hinted)
    require_in_range(graded, scale, settings.scale, hinted)
    panels = [tuple(reviews) for _, reviews in groupby(graded, key=lambda review: review.paper)]
    arrays = _as_arrays(panels, scale)
    has_predictions = not np.isnan(arrays.predictions).all()
    method = settings.method
    if method == "auto":
        method = "surprisal" if has_predictions and len(scale.grades) <= 2 else "pooled"
    notes = _notes_on_input(source, panels, method, arrays, scale)
    places = min(settings.places or max(round(len(panels) / 3), 1), len(panels))
    averages = np.bincount(arrays.papers, arrays.grades) / np.bincount(arrays.papers)
    surprisals, values = (
        surprisals_of(panels, scale, notes)
        if has_predictions or method in ("surprisal", "sp")
        else ([], BINARY_VALUES)
    )
    with one_blas_thread():
        pooled = (
            pool(arrays, settings.expectation_weight, monitor.part(0, 0.9, "Calibrating"))
            if method == "pooled"
            else None
        )
    if method == "pooled" and pooled is None:
        notes.append(
            "There are too few reviews, or too few different grades, to calibrate. This is the average."
        )

    statuses = ["ok"] * len(panels)
    if method in ("surprisal", "sp"):
        keys = sort_values(surprisals, values, sp=method == "sp")
        scores = [each.sp if method == "sp" else each.score for each in surprisals]
        statuses = [each.status for each in surprisals]
    else:
        keys = pooled.scores if pooled else averages
        scores = list((scale.sign * keys + 0.0).tolist())
    ranks, average_ranks = ranks_by(keys, averages).tolist(), ranks_by(averages).tolist()
    usual_reviews = statistics.median(map(len, panels))
    rows = [
        RankedPaper(
            *(panel[0].paper, panel, ranks[p], scores[p], statuses[p]),
            *(float(scale.sign * averages[p]) + 0.0, average_ranks[p], surprisals[p] if surprisals else None),
            _flags(
                arrays.grades[arrays.papers == p], surprisals[p] if surprisals else None, scale, usual_reviews
            ),
        )
        for p, panel in enumerate(panels)
    ]
    leniency: list[Leniency] = []
    if pooled:
        rows = _with_pooled_details(rows, pooled, arrays, places, settings.expectation_weight, scale.sign)
        leniency = _leniency(graded, pooled, arrays)
        if leniency and pooled.effects.groups.count > 1:
            notes.append(
                f"The papers fall into {pooled.effects.groups.count:,} groups that share no reviewer. The "
                "groups can't be compared: a harsh group and a group of weak papers look the same."
            )
    rows.sort(key=lambda row: row.rank)
    return Ranking(settings, method, scale, places, tuple(rows), tuple(leniency), tuple(notes))


def _canonical(review: Review) -> tuple[object, ...]:
    """An order that doesn't depend on the order of rows, so that neither does the rounding."""
    return natural_key(review.paper), review.paper, review.grade, review.prediction or 0, review.reviewer


def _as_arrays(panels: list[tuple[Review, ...]], scale: SettledScale) -> ReviewArrays:
    reviews = [review for panel in panels for review in panel]
    grades = np.array([review.grade for review in reviews], dtype=float)
    # A review without a reviewer gets one of its own.
    numbers: dict[str | int, int] = {}
    return ReviewArrays(
        papers=np.repeat(np.arange(len(panels)), [len(panel) for panel in panels]),
        reviewers=np.array(
            [numbers.setdefault(each.reviewer or i, len(numbers)) for i, each in enumerate(reviews)]
        ),
        grades=scale.sign * grades,
        accepts=np.array([scale.accepts(grade) for grade in grades]),
        predictions=np.array([chance_of_accept(review, scale) for review in reviews], dtype=float),
    )


def _notes_on_input(
    source: Sequence[Review],
    panels: list[tuple[Review, ...]],
    method: str,
    arrays: ReviewArrays,
    scale: SettledScale,
) -> list[str]:
    notes = []
    if ungraded := {review.paper for review in source} - {panel[0].paper for panel in panels}:
        notes.append(f"Not ranked, for want of any grade: {listed(sorted(ungraded, key=natural_key))}.")
    predictions = int((~np.isnan(arrays.predictions)).sum())
    if method in ("surprisal", "sp") and not predictions:
        notes.append(
            "This score needs predictions, and there are none. Papers are ordered by their share of accepts."
        )
    if method == "pooled" and 0 < predictions < FEWEST_PREDICTIONS:
        notes.append(f"With only {counted(predictions, 'prediction')}, the pooled grade doesn't use them.")
    if predictions and (arrays.accepts.all() or not arrays.accepts.any()):
        side = "Every" if arrays.accepts.all() else "No"
        notes.append(f"{side} grade counts as accept, which starts at {scale.accept_from:g}. Is that right?")
    if predictions and 0 < np.nanmax(arrays.predictions) <= _GRADE_LIKE_PREDICTION:
        notes.append(
            f"No prediction is above {_GRADE_LIKE_PREDICTION:.0%}, so they may be grades. They are read as "
            "the chance that another reviewer accepts."
        )
    return notes


def _flags(
    grades: Floats, surprisal: Surprisal | None, scale: SettledScale, usual_reviews: float
) -> tuple[str, ...]:
    accepts = np.mean(grades >= scale.sign * scale.accept_from)
    is_vote = len(scale.grades) <= 2
    is_split = (
        0.4 <= accepts <= 0.6
        if is_vote
        else 0 < accepts < 1 and np.ptp(grades) > (scale.highest - scale.lowest) / 2
    )
    found = {
        ODD_PREDICTIONS: surprisal is not None and surprisal.status == "negative_determinant",
        SHARP_DISAGREEMENT: is_split,
        TOO_FEW_REVIEWS: len(grades) < min(max(usual_reviews, 2), 3),
    }
    return tuple(flag for flag, holds in found.items() if holds)


def _with_pooled_details(
    rows: list[RankedPaper], pooled: Pooled, arrays: ReviewArrays, places: int, weight: float, sign: int
) -> list[RankedPaper]:
    ranges, chances = pooled.rank_chances(places)
    named = np.array([bool(review.reviewer) for row in rows for review in row.reviews])
    leniency = np.bincount(arrays.papers, pooled.effects.reviewers[arrays.reviewers] * named) / np.bincount(
        arrays.papers
    )
    return [
        replace(
            row,
            rank_range=(min(int(ranges[p, 0]), row.rank), max(int(ranges[p, 1]), row.rank)),
            top_chance=float(chances[p]),
            leniency_change=float(-sign * leniency[p]),
            expectation_change=float(-sign * weight * pooled.expectation[p]),
        )
        for p, row in enumerate(rows)
    ]


def _leniency(reviews: list[Review], pooled: Pooled, arrays: ReviewArrays) -> list[Leniency]:
    numbers = {
        review.reviewer: number
        for review, number in zip(reviews, arrays.reviewers, strict=True)
        if review.reviewer
    }
    counts, effects = np.bincount(arrays.reviewers), pooled.effects
    found = [
        Leniency(name, int(counts[n]), float(effects.reviewers[n]), float(effects.reviewer_sd[n]))
        for name, n in numbers.items()
    ]
    return sorted(found, key=lambda each: (-round(each.effect, 9), each.reviewer))
