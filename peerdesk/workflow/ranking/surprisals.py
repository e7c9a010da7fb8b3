"""From each paper's reviews to its Surprisal-based Score."""

import numpy as np

from peerdesk.calibrate.surprisal import (
    BINARY_VALUES,
    Surprisal,
    binary_surprisal,
    graded_surprisal,
)
from peerdesk.model.arrays import Floats
from peerdesk.model.reviews import Review
from peerdesk.workflow.ranking.scale import SettledScale, chance_of_accept


def surprisals_of(
    panels: list[tuple[Review, ...]], scale: SettledScale, notes: list[str]
) -> tuple[list[Surprisal], Floats]:
    """Each paper's score, and the grades' values. Scores on K grades and on two are never mixed."""
    predicted = {grade for panel in panels for review in panel for grade, _ in review.distribution}
    if len(predicted) > 2:
        grades = sorted(predicted | set(scale.grades), reverse=scale.lower_is_better)
        values = scale.sign * np.array(grades)

        def chances(review: Review) -> list[float]:
            given = dict(review.distribution)
            return [given.get(grade, 0.0 if given else np.nan) for grade in grades]

        found = [
            graded_surprisal(
                np.array([grades.index(r.grade or 0) for r in panel]),
                np.array([chances(r) for r in panel]),
                values,
            )
            for panel in panels
        ]
        if any(each.status == "ok" for each in found):
            return found, values
        notes.append(
            f"No paper has a Surprisal-based Score on all {len(grades)} grades, so that score uses accept "
            f"and reject."
        )
    return [
        binary_surprisal(
            [scale.accepts(r.grade or 0) for r in panel], [chance_of_accept(r, scale) for r in panel]
        )
        for panel in panels
    ], BINARY_VALUES
