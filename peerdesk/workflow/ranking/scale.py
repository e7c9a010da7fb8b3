"""Settles the grading scale from what the chair said, what the sheets say, and the grades themselves."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from peerdesk.files.grades import scale_of_labels
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import DEFAULT_GRADES, Grading
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import Review, Scale

_USUAL_TOPS = (10, 100)
_FEWEST_TO_JUDGE = 5


@dataclass(frozen=True)
class SettledScale:
    lowest: float
    highest: float
    lower_is_better: bool
    accept_from: float
    grades: tuple[float, ...]
    """Those that occur, lowest first."""

    @property
    def sign(self) -> int:
        return -1 if self.lower_is_better else 1

    def accepts(self, grade: float) -> bool:
        return self.sign * grade >= self.sign * self.accept_from

    @property
    def is_of_votes(self) -> bool:
        return set(self.grades) <= {self.lowest, self.highest} and self.highest - self.lowest == 1

    @property
    def accepting(self) -> str:
        """Such as "4 or above". Among means of criteria, "above 3" says more than "3.08 or above"."""
        beyond, middle = "below" if self.lower_is_better else "above", (self.lowest + self.highest) / 2
        is_at_the_middle = all(
            self.accepts(each) == (self.sign * (each - middle) > 0) for each in self.grades
        )
        if is_at_the_middle and (self.accept_from % 0.5 or not any(map(self.accepts, self.grades))):
            return f"{beyond} {round(middle, 2):g}"
        return f"{round(self.accept_from, 2):g} or {beyond}"

    def __str__(self) -> str:
        better = "lower" if self.lower_is_better else "higher"
        return (
            f"Grades run from {self.lowest:g} to {round(self.highest, 2):g}, {better} is better, "
            f"and {self.accepting} counts as accept."
        )


def stated_scale(grading: Grading) -> Scale:
    """What the sheets say, before the chair's own choices."""
    return grading.from_files or scale_of_labels(grading.grades or DEFAULT_GRADES)


def settle_scale(reviews: Sequence[Review], chosen: Scale, hinted: Scale) -> SettledScale:
    grades = sorted({review.grade for review in reviews if review.grade is not None})
    known = sorted({*grades, *(grade for review in reviews for grade, _ in review.distribution)})
    if set(known) <= {0, 1}:
        known = [0, 1]
    lowest = _first(chosen.lowest, hinted.lowest, known[0])
    highest = _first(chosen.highest, hinted.highest, known[-1])
    lower_is_better = bool(_first(chosen.lower_is_better, hinted.lower_is_better, False))
    sign = -1 if lower_is_better else 1
    above_middle = [
        grade for grade in (*known, lowest, highest) if sign * grade > sign * (lowest + highest) / 2
    ]
    usual = min(above_middle, key=lambda grade: sign * grade, default=highest)
    hinted_accept = hinted.accept_from if lower_is_better == bool(hinted.lower_is_better) else None
    accept_from = _first(chosen.accept_from, hinted_accept, usual)
    return SettledScale(lowest, highest, lower_is_better, accept_from, tuple(grades))


def require_in_range(reviews: Sequence[Review], scale: SettledScale, chosen: Scale, hinted: Scale) -> None:
    """Refuse grades outside the scale. Where nobody gave the scale, refuse those far from all the others."""
    low, high = scale.lowest, scale.highest
    advice = "Correct it, or change the scale."
    if {chosen.lowest, chosen.highest, hinted.lowest} == {None}:
        low, high = usual_range([review.grade for review in reviews if review.grade is not None])
        advice = "Correct it, or say what the scale is."
    problems = [
        Problem(
            f"The grade {review.grade:g} of paper {review.paper} is outside {low:g} to {high:g}. {advice}",
            review.place,
        )
        for review in reviews
        if review.grade is not None and not low <= review.grade <= high
    ]
    if problems:
        raise InputError(problems)


def usual_range(grades: list[float]) -> tuple[float, float]:
    """The range without slips such as 55 or -1 among grades from 1 to 5."""
    for top in _USUAL_TOPS:
        usual = [grade for grade in grades if abs(grade) <= top]
        if len(usual) >= max(_FEWEST_TO_JUDGE, 0.8 * len(grades)):
            low, high = min(usual), max(usual)
            grades = [grade for grade in grades if 2 * low - high <= grade <= 2 * high - low]
            break
    negative = sum(grade < 0 for grade in grades)
    if negative <= 0.05 * len(grades) and statistics.median(grades) >= 3 and 0 not in grades:
        grades = [grade for grade in grades if grade >= 0]
    return min(grades), max(grades)


def _first(*values: float | None) -> float:
    return next(value for value in values if value is not None)


def chance_of_accept(review: Review, scale: SettledScale) -> float | None:
    if review.prediction is None and review.distribution:
        return min(sum(chance for grade, chance in review.distribution if scale.accepts(grade)), 1.0)
    return review.prediction
