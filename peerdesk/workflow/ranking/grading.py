"""The grade that each review is ranked by: its overall score, or the weighted mean of its criteria."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import fsum
from statistics import StatisticsError, correlation, median

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import Criterion, Review, Scale
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.rubric import SettledRubric, Weighed, ranks_by_criteria, settle_rubric
from peerdesk.workflow.ranking.scale import SettledScale, chance_of_accept, settle_scale, stated_scale

_DIGITS = 10
"""So that equal means stay equal, whatever order they were added in."""
_FEWEST_TO_COMPARE = 8
_CLEARLY_OPPOSED = -0.3
_CLEARLY_SHORTER = 0.6


@dataclass(frozen=True)
class Graded:
    reviews: Sequence[Review]
    chosen: Scale
    """What the chair said of the grades' scale."""
    hinted: Scale
    """What the sheets say of it."""
    criteria: tuple[Criterion, ...] = ()
    """With their scales, if the grade is their mean."""
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    """About the criteria's scales."""
    confidence_scales: Mapping[str, Scale] = field(default_factory=dict)
    """What the mappings say, by header."""


def grade_reviews(project: Project) -> Graded:
    grading = project.ledger.grading
    if not ranks_by_criteria(project):
        return Graded(project.reviews, grading.chosen.scale, stated_scale(grading))
    rubric, reviews = settle_rubric(project), _with_single_predictions(project)
    if not rubric.used:
        raise InputError("No review answers the criteria that you chose. Choose the grade again.")
    if problems := [each for used in rubric.used for each in _misfits(used, reviews, project.workshop)]:
        raise InputError(problems)
    graded = [replace(each, grade=_mean(rubric, n), label="") for n, each in enumerate(reviews)]
    known = {each.name for each in rubric.criteria}
    notes = list(_gaps(rubric, reviews))
    notes += [
        f"No review answers {quoted(each.name)}, so it has no part in the grade."
        for each in project.ranking_settings.rubric.criteria
        if each.weight and each.name not in known
    ]
    return Graded(
        graded,
        project.ranking_settings.rubric.scale,
        rubric.scale,
        tuple(Criterion(each.name, each.weight, each.ends) for each in rubric.used),
        tuple(notes),
        (*_scale_doubts(rubric), *_direction_doubts(rubric)),
    )


def with_first_grades(project: Project, graded: Graded) -> Graded:
    """A correction that follows a reviewer's answer belongs to the discussion too."""
    answered, earlier = set(), []
    for each in project.ledger.amendments:
        if each.is_from_the_discussion:
            answered.add(each.key)
        elif each.key not in answered:
            earlier.append(each)
    if not answered:
        return graded
    before = grade_reviews(replace(project, ledger=replace(project.ledger, amendments=tuple(earlier))))
    first = {(each.paper, each.reviewer): each.grade for each in before.reviews if each.reviewer}

    def marked(review: Review) -> Review:
        grade = first.get((review.paper, review.reviewer), review.grade)
        return review if grade == review.grade else replace(review, first_grade=grade)

    return replace(graded, reviews=list(map(marked, graded.reviews)))


def scale_of_grades(project: Project) -> SettledScale:
    """Also where the ranking fails, since the scale may be the very thing to change."""
    grading = project.ledger.grading
    if not ranks_by_criteria(project):
        return settle_scale(project.reviews, grading.chosen.scale, stated_scale(grading))
    rubric = settle_rubric(project)
    means = [Review("", "", _mean(rubric, n)) for n in range(len(project.reviews))]
    return settle_scale(means, project.ranking_settings.rubric.scale, rubric.scale)


def _with_single_predictions(project: Project) -> Sequence[Review]:
    """A prediction for each grade is about the overall score, which the mean of criteria replaces."""
    reviews, grading = project.reviews, project.ledger.grading
    if not any(each.distribution for each in reviews):
        return reviews
    scale = settle_scale(reviews, grading.chosen.scale, stated_scale(grading))
    return [replace(each, prediction=chance_of_accept(each, scale), distribution=()) for each in reviews]


def _mean(rubric: SettledRubric, review: int) -> float | None:
    answered = [each for each in rubric.used if review in each.answers.values]
    if not answered:
        return None
    total = fsum(each.weight * each.ends.share(each.answers.values[review]) for each in answered)
    return round(rubric.ends.at(total / fsum(each.weight for each in answered)), _DIGITS)


def _misfits(criterion: Weighed, reviews: Sequence[Review], workshop: Workshop) -> Iterator[Problem]:
    ends = criterion.ends
    for number, text in criterion.answers.texts.items():
        value, review = criterion.answers.values.get(number), reviews[number]
        if value is None or not ends.holds(value):
            who = workshop.reviewer_name(review.reviewer) or "A reviewer"
            advice = "Correct the review" + ("." if value is None else ", or give the criterion its scale.")
            yield Problem(
                f"{who} gave {workshop.paper_phrase(review.paper)} {quoted(text, 30)} for "
                f"{quoted(criterion.name)}, which is not a grade from {ends.low:g} to {ends.high:g}. "
                f"{advice}",
                replace(review.place, column=None) if review.place else None,
            )


def _gaps(rubric: SettledRubric, reviews: Sequence[Review]) -> Iterator[str]:
    answered = Counter(number for each in rubric.used for number in each.answers.values)
    if partly := sum(count < len(rubric.used) for count in answered.values()):
        yield (
            f"A criterion is empty in {counted(partly, 'review')}. Their grade is the mean of the other "
            "criteria."
        )
    lost = [each for n, each in enumerate(reviews) if each.grade is not None and n not in answered]
    if lost:
        yield (
            f"The ranking leaves out {counted(len(lost), 'review')} with none of the chosen criteria, of "
            f"these papers: {listed(dict.fromkeys(each.paper for each in lost), most=4)}."
        )


def _scale_doubts(rubric: SettledRubric) -> Iterator[str]:
    """Without a stated scale, 1 to 5 looks like the lower half of 1 to 10."""
    short = []
    for each in (each for each in rubric.used if not each.is_stated):
        top = max(each.answers.values.values())
        if (each.ends.low, each.ends.high) != (rubric.ends.low, rubric.ends.high):
            yield (
                f"No header gives the scale of {quoted(each.name)}. It is taken to have its own, from "
                f"{each.ends.low:g} to {each.ends.high:g}."
            )
        elif len(each.answers.values) >= _FEWEST_TO_COMPARE and top < _CLEARLY_SHORTER * each.ends.high:
            short.append(f"{quoted(each.name)} never goes above {top:g}")
    if short:
        yield (
            f"The criteria are taken to run from {rubric.ends.low:g} to {rubric.ends.high:g}, but "
            f"{listed(short)}. Is that scale right?"
        )


def _direction_doubts(rubric: SettledRubric) -> Iterator[str]:
    """A criterion such as "Risk" may run the other way without its header saying so."""
    shares = {
        each: {review: each.ends.share(value) for review, value in each.answers.values.items()}
        for each in rubric.criteria
        if each.weight or each.answers.is_overall
    }
    # Two such criteria hide each other, so each one that is found is set aside before looking again.
    opposed = []
    while len(shares) > 1:
        agreements = {each: _agreement(each, shares) for each in shares if each.weight}
        worst = min(reversed(agreements), key=lambda each: round(agreements[each], _DIGITS), default=None)
        if worst is None or agreements[worst] >= _CLEARLY_OPPOSED:
            break
        opposed.append(worst)
        del shares[worst]
    if opposed:
        yield (
            f"{listed(quoted(each.name) for each in opposed)} {'tends' if len(opposed) == 1 else 'tend'} to "
            "be bad where the other grades are good. Are the best and the worst grade the right way round?"
        )


def _agreement(criterion: Weighed, shares: Mapping[Weighed, Mapping[int, float]]) -> float:
    """Its median correlation with the others; 0 where there is too little to tell."""
    found = []
    for other in shares.keys() - {criterion}:
        both = sorted(shares[criterion].keys() & shares[other].keys())
        with suppress(StatisticsError):
            if len(both) >= _FEWEST_TO_COMPARE:
                found.append(
                    correlation([shares[criterion][n] for n in both], [shares[other][n] for n in both])
                )
    return median(found or [0])


def means_of_criteria(project: Project) -> dict[Review, float | None]:
    """The ranking's grade for each review without an overall score. None while the ranking fails."""
    try:
        grades = [each.grade for each in grade_reviews(project).reviews]
    except InputError:
        grades = [None] * len(project.reviews)
    pairs = zip(project.reviews, grades, strict=True)
    return {review: grade for review, grade in pairs if review.is_mean_of_criteria}
