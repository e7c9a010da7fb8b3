"""`peerdesk.rank`: checks a caller's reviews, and returns the ranking's small public face."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import LARGEST_GRADE, Ends, RankingSettings, Review, Scale
from peerdesk.model.settings import require_range
from peerdesk.workflow.ranking.arranging import Tracks, arrange
from peerdesk.workflow.ranking.calibration import Calibration
from peerdesk.workflow.ranking.confidence import confidence_in
from peerdesk.workflow.ranking.grading import Graded
from peerdesk.workflow.ranking.ranked import RankedPaper


@dataclass(frozen=True)
class PublicRow:
    paper: Hashable
    rank: int
    score: float | None
    status: str
    average: float
    average_rank: int
    reviews: int


def public_row(row: RankedPaper, paper: Hashable) -> PublicRow:
    return PublicRow(paper, row.rank, row.score, row.status, row.average, row.average_rank, len(row.reviews))


def rank(
    reviews: Iterable[Sequence[Any]],
    method: str = "auto",
    accept_from: float | None = None,
    *,
    lower_is_better: bool = False,
    weigh_confidence: bool = True,
    topic_effects: bool = True,
) -> list[PublicRow]:
    """Rank papers, best first, from (paper, reviewer, grade, prediction[, confidence]) tuples.

    See docs/reference.md.
    """
    papers: dict[str, Hashable] = {}
    checked: dict[object, Review] = {}
    for index, entry in enumerate(reviews):
        try:
            paper, reviewer, grade, prediction, *rest = entry
            (confidence,) = rest or [None]
        except (TypeError, ValueError):
            raise InputError(
                f"reviews[{index}] must be (paper, reviewer, grade, prediction or None), with or without a "
                f"confidence at its end, not {entry!r}."
            ) from None
        papers.setdefault(str(paper), paper)
        review = _review(
            f"reviews[{index}]", str(paper), "" if reviewer is None else str(reviewer), grade, prediction
        )
        review = replace(review, confidence=_confidence(f"The confidence in reviews[{index}]", confidence))
        if checked.setdefault((review.paper, review.reviewer or index), review) != review:
            raise InputError(
                f"reviews[{index}] is a second, different review of paper {paper} by reviewer {reviewer}."
            )
    grades = [review.grade for review in checked.values() if review.grade is not None]
    # A caller's grades are taken as they are: only a sheet has slips of the finger to look for.
    ends = (
        (min(grades), max(grades))
        if len(set(grades)) > 1 and not any(r.distribution for r in checked.values())
        else (None, None)
    )
    scale = Scale(ends[0], ends[1], bool(lower_is_better), accept_from)
    sure = {float(each.confidence) for each in checked.values() if each.confidence and each.grade is not None}
    settings = RankingSettings(
        method,
        weigh_confidence=bool(weigh_confidence),
        confidence_ends=Ends(min(sure), max(sure)) if len(sure) > 1 else None,
        topic_effects=bool(topic_effects),
    )
    calibration = Calibration(Graded(list(checked.values()), scale, Scale()), settings)
    ranking = arrange(calibration, settings, Tracks(), Monitor(), compare=False)
    return [public_row(row, papers[row.paper]) for row in ranking.rows]


def _review(name: str, paper: str, reviewer: str, grade: Any, prediction: Any) -> Review:
    if grade is not None:
        grade = _number(f"The grade in {name}", grade, -LARGEST_GRADE, LARGEST_GRADE)
    if not isinstance(prediction, Mapping):
        chance = None if prediction is None else _number(f"The prediction in {name}", prediction, 0, 1)
        return Review(paper, reviewer, grade, chance)
    chances = {
        _number(f"A predicted grade in {name}", key, -LARGEST_GRADE, LARGEST_GRADE): _number(
            f"A prediction in {name}", value, 0, 1
        )
        for key, value in prediction.items()
    }
    if not math.isclose(sum(chances.values()), 1, abs_tol=1e-6):
        raise InputError(f"The predictions in {name} add up to {sum(chances.values()):g}, not 1.")
    return Review(paper, reviewer, grade, distribution=tuple(sorted(chances.items())))


def _confidence(name: str, value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return repr(_number(name, value, -LARGEST_GRADE, LARGEST_GRADE))
    if (found := confidence_in(value.strip())) is None:
        raise InputError(f'{name} must be a number, or words such as "low" or "high", not {value!r}.')
    return repr(found)


def _number(name: str, value: Any, low: float, high: float) -> float:
    """Votes often arrive as Python's or numpy's booleans."""
    value = int(value) if type(value).__name__ == "bool" else value
    require_range(name, value, low, high)
    return float(value)
