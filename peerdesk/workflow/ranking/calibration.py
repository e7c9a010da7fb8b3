"""From reviews to scores. This is the slow part, and neither places nor tracks have a say in it."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from peerdesk.calibrate.pooled import ReviewArrays
from peerdesk.calibrate.surprisal import Surprisal
from peerdesk.model.arrays import Floats
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings, Review
from peerdesk.model.settings import require_choice
from peerdesk.model.wording import natural_key
from peerdesk.workflow.ranking.confidence import confidences_of
from peerdesk.workflow.ranking.grading import Graded
from peerdesk.workflow.ranking.methods import AUTOMATIC, METHOD_TITLES, METHODS
from peerdesk.workflow.ranking.methods.evidence import Evidence, Scored
from peerdesk.workflow.ranking.ranked import POOLED, SURPRISAL, Flag
from peerdesk.workflow.ranking.scale import SettledScale, chance_of_accept, require_in_range, settle_scale
from peerdesk.workflow.ranking.surprisals import surprisals_of

# Grades of up to 10, read as percentages, stay within this.
_GRADE_LIKE_PREDICTION = 0.1


def settings_that_need_a_fit(settings: RankingSettings) -> RankingSettings:
    return replace(settings, method=AUTOMATIC, places=None, by_track=False)


class Calibration:
    """Each method's scores are computed when they are first asked for, and then kept."""

    def __init__(self, graded: Graded, settings: RankingSettings) -> None:
        reviews = sorted((review for review in graded.reviews if review.grade is not None), key=_canonical)
        if not reviews:
            raise InputError(
                "There are no reviews. Add a sheet that gives each reviewer's grade for each paper."
            )
        scale = settle_scale([*reviews, *map(_as_first_graded, reviews)], graded.chosen, graded.hinted)
        require_in_range(reviews, scale, graded.chosen, graded.hinted)
        panels = [tuple(panel) for _, panel in groupby(reviews, key=lambda review: review.paper)]
        self.criteria, self.criteria_doubts = graded.criteria, graded.doubts
        self.confidences = confidences_of(reviews, settings.confidence_ends, graded.confidence_scales)
        weights = self.confidences.weights if settings.weigh_confidence else np.ones(len(reviews))
        arrays = _as_arrays(panels, scale, weights)
        self.notes = [*graded.notes, *graded.doubts, *_notes_on_predictions(arrays, scale)]
        surprisals, values = surprisals_of(
            [tuple(map(_as_first_graded, each)) for each in panels], scale, self.notes
        )
        self.evidence = Evidence(panels, arrays, scale, surprisals, values, settings)
        usual_count = statistics.median(map(len, panels))
        self.flags = [_flags(*paper, scale, usual_count) for paper in zip(panels, surprisals, strict=True)]
        self._scored: dict[str, Scored] = {}
        self.before_the_discussion: Calibration | None = None
        if any(review.first_grade is not None for review in reviews):
            first = replace(graded, reviews=list(map(_as_first_graded, reviews)))
            self.before_the_discussion = Calibration(first, settings)

    def method_for(self, asked: str) -> str:
        require_choice("The method", asked, tuple(METHOD_TITLES))
        if asked != AUTOMATIC:
            return asked
        are_votes = len(self.evidence.scale.grades) <= 2
        return SURPRISAL if are_votes and self.evidence.prediction_count else POOLED

    def scored(self, method: str, monitor: Monitor) -> Scored:
        if method not in self._scored:
            self._scored[method] = METHODS[method].score(self.evidence, monitor)
        return self._scored[method]


def _as_first_graded(review: Review) -> Review:
    """Predictions are compared with these votes, since only they are independent."""
    return (
        review if review.first_grade is None else replace(review, grade=review.first_grade, first_grade=None)
    )


def _canonical(review: Review) -> tuple[object, ...]:
    """An order that doesn't depend on the order of rows, so that neither does the rounding."""
    return natural_key(review.paper), review.paper, review.grade, review.prediction or 0, review.reviewer


def _as_arrays(panels: list[tuple[Review, ...]], scale: SettledScale, weights: Floats) -> ReviewArrays:
    reviews = [review for panel in panels for review in panel]
    grades = np.array([review.grade for review in reviews], dtype=float)
    first_grades = np.array([_as_first_graded(review).grade for review in reviews], dtype=float)
    # A review without a reviewer gets one of its own.
    numbers: dict[str | int, int] = {}
    return ReviewArrays(
        papers=np.repeat(np.arange(len(panels)), [len(panel) for panel in panels]),
        reviewers=np.array(
            [numbers.setdefault(each.reviewer or i, len(numbers)) for i, each in enumerate(reviews)]
        ),
        grades=scale.sign * grades,
        accepts=np.array([scale.accepts(grade) for grade in first_grades]),
        predictions=np.array([chance_of_accept(review, scale) for review in reviews], dtype=float),
        weights=weights,
        first_grades=scale.sign * first_grades,
    )


def _notes_on_predictions(arrays: ReviewArrays, scale: SettledScale) -> list[str]:
    if np.isnan(arrays.predictions).all():
        return []
    notes = []
    if arrays.accepts.all() or not arrays.accepts.any():
        side = "Every" if arrays.accepts.all() else "No"
        notes.append(f"{side} grade counts as accept, which starts at {scale.accept_from:g}. Is that right?")
    if 0 < np.nanmax(arrays.predictions) <= _GRADE_LIKE_PREDICTION:
        notes.append(
            f"No prediction is above {_GRADE_LIKE_PREDICTION:.0%}, so they may be grades. They are read as "
            "the chance that another reviewer accepts."
        )
    return notes


def disagree_sharply(grades: Sequence[float], scale: SettledScale) -> bool:
    accepts = sum(map(scale.accepts, grades)) / len(grades)
    if len(scale.grades) <= 2:
        return 0.4 <= accepts <= 0.6
    return 0 < accepts < 1 and max(grades) - min(grades) > (scale.highest - scale.lowest) / 2


def _flags(
    panel: Sequence[Review], surprisal: Surprisal, scale: SettledScale, usual_count: float
) -> tuple[Flag, ...]:
    grades = [review.grade for review in panel if review.grade is not None]
    found = {
        Flag.ODD_PREDICTIONS: surprisal.status == "negative_determinant",
        Flag.SHARP_DISAGREEMENT: disagree_sharply(grades, scale),
        Flag.TOO_FEW_REVIEWS: len(grades) < min(max(usual_count, 2), 3),
    }
    return tuple(flag for flag, holds in found.items() if holds)
