"""From reviews to a ranking."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from peerdesk.calibrate.pooled import ReviewArrays
from peerdesk.calibrate.surprisal import (
    BINARY_VALUES,
    Surprisal,
)
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings, Review, Scale
from peerdesk.model.settings import require_choice
from peerdesk.model.wording import listed, natural_key
from peerdesk.workflow.data.answering import why_incomplete
from peerdesk.workflow.data.doubts import reviews_in_doubt
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.methods import AUTOMATIC, METHOD_TITLES, METHODS
from peerdesk.workflow.ranking.methods.evidence import Evidence
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.scale import (
    SettledScale,
    chance_of_accept,
    require_in_range,
    settle_scale,
    stated_scale,
)
from peerdesk.workflow.ranking.surprisals import surprisals_of
from peerdesk.workflow.reviews.standing import held_notes, unlisted_notes

# Grades of up to 10, read as percentages, stay within this.
_GRADE_LIKE_PREDICTION = 0.1


def rank_project(project: Project, monitor: Monitor) -> Ranking:
    held = held_notes(project.standings, project.workshop)
    if held and all(review.grade is None for review in project.reviews):
        raise InputError(f"No review counts yet. {' '.join(held)}")
    grading = project.ledger.grading
    ranking = rank_reviews(
        project.reviews, grading.chosen.scale, stated_scale(grading), project.ranking_settings, monitor
    )
    unlisted = unlisted_notes(project.ledger, project.workshop)
    notes = (*why_incomplete(project), *held, *reviews_in_doubt(project), *unlisted, *ranking.notes)
    return replace(ranking, notes=notes)


def rank_reviews(
    source: Sequence[Review], chosen: Scale, hinted: Scale, settings: RankingSettings, monitor: Monitor
) -> Ranking:
    require_choice("The method", settings.method, tuple(METHOD_TITLES))
    graded = sorted((review for review in source if review.grade is not None), key=_canonical)
    if not graded:
        raise InputError("There are no reviews. Add a sheet that gives each reviewer's grade for each paper.")
    scale = settle_scale(graded, chosen, hinted)
    require_in_range(graded, scale, chosen, hinted)
    panels = [tuple(reviews) for _, reviews in groupby(graded, key=lambda review: review.paper)]
    arrays = _as_arrays(panels, scale)
    has_predictions = not np.isnan(arrays.predictions).all()
    name = settings.method
    if name == AUTOMATIC:
        name = "surprisal" if has_predictions and len(scale.grades) <= 2 else "pooled"
    method, notes = METHODS[name], _notes_on_input(source, panels, arrays, scale)
    places = min(settings.places or max(round(len(panels) / 3), 1), len(panels))
    surprisals: list[Surprisal] = []
    values = BINARY_VALUES
    if has_predictions or method.needs_predictions:
        surprisals, values = surprisals_of(panels, scale, notes)
    scored = method.score(Evidence(panels, arrays, scale, surprisals, values, settings, places), monitor)
    rows = tuple(sorted(scored.rows, key=lambda row: row.rank))
    return Ranking(settings, name, scale, places, rows, tuple(scored.leniency), (*notes, *scored.notes))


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
    arrays: ReviewArrays,
    scale: SettledScale,
) -> list[str]:
    notes = []
    if ungraded := {review.paper for review in source} - {panel[0].paper for panel in panels}:
        notes.append(f"Not ranked, for want of any grade: {listed(sorted(ungraded, key=natural_key))}.")
    predictions = int((~np.isnan(arrays.predictions)).sum())
    if predictions and (arrays.accepts.all() or not arrays.accepts.any()):
        side = "Every" if arrays.accepts.all() else "No"
        notes.append(f"{side} grade counts as accept, which starts at {scale.accept_from:g}. Is that right?")
    if predictions and 0 < np.nanmax(arrays.predictions) <= _GRADE_LIKE_PREDICTION:
        notes.append(
            f"No prediction is above {_GRADE_LIKE_PREDICTION:.0%}, so they may be grades. They are read as "
            "the chance that another reviewer accepts."
        )
    return notes
