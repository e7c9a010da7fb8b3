"""The grade that each review is ranked by: its overall score, or the weighted mean of its criteria."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum
from statistics import StatisticsError, correlation, fmean

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import Review, Scale
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.rubric import SettledRubric, Weighed, ranks_by_criteria, settle_rubric
from peerdesk.workflow.ranking.scale import SettledScale, chance_of_accept, settle_scale, stated_scale

_DIGITS = 10
"""So that equal means stay equal, whatever order they were added in."""
_FEWEST_TO_COMPARE = 8
_CLEARLY_OPPOSED = -0.35
_CLEARLY_SHORTER = 0.6
_WHERE_TO_SAY = "under Criteria, or with --criterion-scale"


@dataclass(frozen=True)
class Graded:
    reviews: Sequence[Review]
    chosen: Scale
    """What the chair said of the grades' scale."""
    hinted: Scale
    """What the sheets say of it."""
    weights: tuple[tuple[str, float], ...] = ()
    """The criteria, if the grade is their mean."""
    notes: tuple[str, ...] = ()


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
    notes = [*_gaps(rubric, reviews), *_scale_doubts(rubric), *_direction_doubts(rubric)]
    notes += [
        f"No review answers {quoted(each.name)}, so it has no part in the grade."
        for each in project.ranking_settings.rubric.criteria
        if each.weight and each.name not in known
    ]
    return Graded(
        graded,
        project.ranking_settings.rubric.scale,
        rubric.scale,
        tuple((each.name, each.weight) for each in rubric.used),
        tuple(notes),
    )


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
            advice = "Correct the review" + (
                "." if value is None else f", or give the scale {_WHERE_TO_SAY}."
            )
            yield Problem(
                f"{who} gave paper {review.paper} {quoted(text, 30)} for {quoted(criterion.name)}, which is "
                f"not a grade from {ends.low:g} to {ends.high:g}. {advice}",
                replace(review.place, column=None) if review.place else None,
            )


def _gaps(rubric: SettledRubric, reviews: Sequence[Review]) -> Iterator[str]:
    answered = Counter(number for each in rubric.used for number in each.answers.values)
    if partly := sum(count < len(rubric.used) for count in answered.values()):
        yield f"A criterion is empty in {counted(partly, 'review')}. The others then make the grade."
    lost = [each for n, each in enumerate(reviews) if each.grade is not None and n not in answered]
    if lost:
        yield (
            f"The ranking leaves out {counted(len(lost), 'review')} with none of the chosen criteria, of "
            f"these papers: {listed(dict.fromkeys(each.paper for each in lost), most=4)}."
        )


def _scale_doubts(rubric: SettledRubric) -> Iterator[str]:
    """Without a stated scale, 1 to 5 looks like the lower half of 1 to 10."""
    tops = {each: max(each.answers.values.values()) for each in rubric.used}
    for each, top in tops.items():
        if each.is_stated:
            continue
        if (each.ends.low, each.ends.high) != (rubric.ends.low, rubric.ends.high):
            taken = "It is taken to have a scale of its own"
        elif len(each.answers.values) >= _FEWEST_TO_COMPARE and top < _CLEARLY_SHORTER * each.ends.high:
            taken = "It is taken to be on the scale of the others"
        else:
            continue
        yield (
            f"{quoted(each.name)} goes up to {top:g}, and no header gives its scale. {taken}, from "
            f"{each.ends.low:g} to {each.ends.high:g}. If that is wrong, give its scale {_WHERE_TO_SAY}."
        )


def _direction_doubts(rubric: SettledRubric) -> Iterator[str]:
    """A criterion such as "Risk" may run the other way without its header saying so."""
    shares = {
        each: {review: each.ends.share(value) for review, value in each.answers.values.items()}
        for each in rubric.criteria
        if each.weight or each.answers.is_overall
    }
    opposed = []
    for each in rubric.used:
        pairs = []
        for review, share in shares[each].items():
            if others := [own[review] for other, own in shares.items() if other != each and review in own]:
                pairs.append((share, fmean(others)))
        try:
            agreement = correlation([own for own, _ in pairs], [others for _, others in pairs])
        except StatisticsError:
            continue
        if len(pairs) >= _FEWEST_TO_COMPARE and agreement < _CLEARLY_OPPOSED:
            opposed.append((agreement, each))
    if opposed:
        each = min(opposed, key=lambda found: found[0])[1]
        yield (
            f"{quoted(each.name)} tends to be bad where the other grades are good. {each.ends.best:g} is "
            f"taken as its best grade. If that is its worst, say so {_WHERE_TO_SAY}."
        )
