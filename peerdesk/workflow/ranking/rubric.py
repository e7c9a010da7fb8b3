"""Settles each criterion's weight and scale, and the one scale that their weighted mean is on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, mode

from peerdesk.model.reviews import Criterion, Ends, Rubric, Scale
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.criteria import Answers, answers_in
from peerdesk.workflow.ranking.scale import usual_range

_SHARE_IN_HEADER = re.compile(r"(?<!\d)(\d+(?:\.\d+)?)\s*%")
_TIMES_IN_HEADER = re.compile(
    r"(?:\bx|×|\bweight:?)\s*(\d+(?:\.\d+)?)|\b(\d+(?:\.\d+)?)\s*[x×](?!\w)", re.IGNORECASE
)
_HIGHEST_RATING = 10


@dataclass(frozen=True, eq=False)
class Weighed:
    answers: Answers
    weight: float
    ends: Ends
    is_stated: bool
    """Otherwise the ends are a guess from the answers."""

    @property
    def name(self) -> str:
        return self.answers.name


@dataclass(frozen=True, eq=False)
class SettledRubric:
    criteria: tuple[Weighed, ...]
    """All that the reviews answer. Those that are not used have the weight 0."""
    ends: Ends

    @property
    def scale(self) -> Scale:
        return self.ends.scale

    @property
    def used(self) -> list[Weighed]:
        return [each for each in self.criteria if each.weight]


def ranks_by_criteria(project: Project) -> bool:
    """By the chair's choice, or because a form has no overall score."""
    if project.ranking_settings.rubric.criteria:
        return True
    graded = [review for review in project.reviews if review.grade is not None]
    return any(each.is_mean_of_criteria for each in graded) and all(each.criteria for each in graded)


def settle_rubric(project: Project) -> SettledRubric:
    rubric, found = project.ranking_settings.rubric, [each for each in answers_in(project) if each.values]
    chosen = {each.name: each for each in rubric.criteria or _usual_criteria(found)}
    criteria = [chosen.get(each.name, Criterion(each.name, 0)) for each in found]
    scales = [_scale_of(each, criterion) for each, criterion in zip(found, criteria, strict=True)]
    used = [n for n, criterion in enumerate(criteria) if criterion.weight] or range(len(found))
    marks = [n for n, each in enumerate(found) if not each.is_a_verdict]
    used_marks = [n for n in used if n in marks]
    of_marks = _common_range(rubric, found, scales, used_marks or marks or used)
    low, high = of_marks if used_marks else _common_range(rubric, found, scales, used)
    # A form that grades from 1 for the best overall usually does so for its criteria too.
    usually_down = next((each.scale.lower_is_better for each in found if each.is_overall), None)
    if rubric.scale.lower_is_better is not None:
        usually_down = rubric.scale.lower_is_better
    weighed = []
    for answers, criterion, scale in zip(found, criteria, scales, strict=True):
        own_low, own_high = _own_range(answers, scale, of_marks, is_fixed=rubric.scale.lowest is not None)
        runs_down = usually_down if scale.lower_is_better is None else scale.lower_is_better
        ends = Ends(own_high, own_low) if runs_down else Ends(own_low, own_high)
        weighed.append(Weighed(answers, criterion.weight, ends, scale.highest is not None))
    all_run_down = bool(used) and all(weighed[n].ends.runs_down for n in used)
    runs_down = all_run_down if rubric.scale.lower_is_better is None else rubric.scale.lower_is_better
    return SettledRubric(tuple(weighed), Ends(high, low) if runs_down else Ends(low, high))


def _usual_criteria(found: Sequence[Answers]) -> list[Criterion]:
    """Equal weights, unless headers say "x2", or all give their points or their share."""
    criteria = [each for each in found if not each.is_overall]
    times = [_TIMES_IN_HEADER.search(each.name) for each in criteria]
    weights = [float(match[1] or match[2]) if match else 1.0 for match in times]
    shares = [float(match[1]) for each in criteria if (match := _SHARE_IN_HEADER.search(each.name))]
    # Higher numbers under "Novelty (30%)" are points, which are already weighted.
    are_ratings = all(max(each.values.values()) <= _HIGHEST_RATING for each in criteria)
    if len(shares) == len(criteria) and are_ratings and any(shares):
        weights = shares
    elif not any(times) and len(set(tops := _points([each.scale for each in criteria]))) > 1:
        weights = tops
    return [Criterion(each.name, weight) for each, weight in zip(criteria, weights, strict=True)]


def _points(scales: Sequence[Scale]) -> list[float]:
    """The most points for each. Empty unless all of them are given in points."""
    tops = [each.highest for each in scales if each.highest and not each.lowest]
    return tops if len(tops) == len(scales) else []


def _scale_of(answers: Answers, criterion: Criterion) -> Scale:
    ends = criterion.ends
    return ends.scale if ends else answers.scale


def _common_range(
    rubric: Rubric, found: Sequence[Answers], all_scales: Sequence[Scale], used: Sequence[int]
) -> tuple[float, float]:
    scales = [all_scales[n] for n in used]
    if rubric.scale.lowest is not None and rubric.scale.highest is not None:
        return rubric.scale.lowest, rubric.scale.highest
    if tops := _points(scales):
        # With the points as weights, this makes the grade the plain mean of the points.
        return 0, fmean(tops)
    stated = [(each.lowest or 0, each.highest) for each in scales if each.highest is not None]
    if stated:
        return mode(stated)
    ranges = [usual_range(list(found[n].values.values())) for n in used] or [(0, 1)]
    return _widened(min(low for low, _ in ranges), max(high for _, high in ranges))


def _own_range(
    answers: Answers, scale: Scale, common: tuple[float, float], *, is_fixed: bool
) -> tuple[float, float]:
    """A criterion without a scale of its own is on the common one, if its answers fit there."""
    low, high = usual_range(list(answers.values.values()))
    if scale.highest is not None:
        starts_alike = scale.highest == common[1] and low >= common[0]
        return (common[0] if starts_alike else 0) if scale.lowest is None else scale.lowest, scale.highest
    fits = common[0] <= low and high <= common[1]
    return common if fits or is_fixed else _widened(min(low, common[0]), high)


def _widened(low: float, high: float) -> tuple[float, float]:
    return (low, high) if low < high else (low - 1, high)
