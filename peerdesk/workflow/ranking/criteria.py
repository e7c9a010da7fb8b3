"""The criteria that the reviews answer, each with its answers as numbers and what is known of its scale."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import mode

from peerdesk.files.grades import Grade, Spelling, is_grade, parse_grade, scale_in_header, scale_with_verdicts
from peerdesk.files.levels import level_of
from peerdesk.files.propose.headers import points_in_header
from peerdesk.files.values import is_conflict_mark
from peerdesk.model.reviews import Review, Scale
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.scale import stated_scale, usual_range
from peerdesk.workflow.ranking.score_column import score_columns

_MOST_BEYOND_THE_TOP = 0.2


@dataclass(frozen=True, eq=False)
class Answers:
    """To one criterion."""

    name: str
    texts: Mapping[int, str]
    """By the review's place among the project's reviews."""
    values: Mapping[int, float]
    """The same, for those that could be read."""
    scale: Scale
    """Points, as in "Pitch /10", have only their highest."""
    is_overall: bool = False
    is_a_verdict: bool = False
    """In words, or in numbers on both sides of 0. Its scale says nothing about marks in bare numbers."""


def answers_in(project: Project) -> list[Answers]:
    """The overall score comes first, since it can be weighed with the criteria."""
    reviews = project.reviews
    texts: dict[str, dict[int, str]] = defaultdict(dict)
    for number, review in enumerate(reviews):
        for header, text in () if review.abstained else review.criteria:
            if not (is_conflict_mark(text) or (is_grade(text) and parse_grade(text) is None)):
                texts[header][number] = text
    in_words = [each for each in texts.values() if _are_levels(each.values())]
    # The criteria of one form share their words, though not every word is used for each.
    ladder = sorted({level for each in in_words for text in each.values() if (level := level_of(text))})
    found = [
        _in_words(name, each, ladder) if _are_levels(each.values()) else _in_grades(name, each)
        for name, each in texts.items()
    ]
    mapped = project.reading.scales_of("criterion")
    found = [replace(each, scale=mapped.get(each.name, each.scale)) for each in found]
    return _with_signed_verdicts([*_overall(project, reviews, texts), *found])


def _overall(project: Project, reviews: Sequence[Review], taken: Iterable[str]) -> list[Answers]:
    grades = {
        number: review.grade
        for number, review in enumerate(reviews)
        if review.grade is not None and not review.is_mean_of_criteria
    }
    if not grades:
        return []
    grading = project.ledger.grading
    chosen = {name: value for name, value in vars(grading.chosen.scale).items() if value is not None}
    name = score_columns(project)[0] or "Overall score"
    name = f"{name} (overall)" if name in taken else name
    scale = replace(stated_scale(grading), **chosen)
    as_written = _in_grades(name, {number: reviews[number].label for number in grades})
    if scale.highest is None and as_written.is_a_verdict and len(as_written.values) == len(grades):
        return [replace(as_written, is_overall=True)]
    texts = {number: f"{grade:g}" for number, grade in grades.items()}
    return [Answers(name, texts, grades, scale, is_overall=True)]


def _with_signed_verdicts(found: Sequence[Answers]) -> list[Answers]:
    """Numbers around 0 are on a scale of their own where marks beside them go higher."""
    ranges = {each: usual_range(list(each.values.values())) for each in found if each.values}
    marks = [high for each, (low, high) in ranges.items() if low >= 0 and not each.is_a_verdict]
    settled = []
    for each in found:
        low, high = ranges.get(each, (0, 0))
        reach = max(-low, high)
        if low < 0 and reach < max(marks, default=0):
            around_zero = replace(each.scale, lowest=-reach, highest=reach)
            each = replace(each, scale=each.scale if each.scale.highest else around_zero, is_a_verdict=True)
        settled.append(each)
    return settled


def _are_levels(texts: Iterable[str]) -> bool:
    counts = Counter(texts)
    only_levels = sum(count for text, count in counts.items() if not is_grade(text) and level_of(text))
    grades = sum(count for text, count in counts.items() if is_grade(text) and not level_of(text))
    numbers = sum(count for text, count in counts.items() if any(map(str.isdigit, text)))
    return only_levels > max(grades, numbers)


def _in_words(name: str, texts: Mapping[int, str], ladder: Sequence[float]) -> Answers:
    values = {n: ladder.index(level) + 1.0 for n, text in texts.items() if (level := level_of(text))}
    return Answers(
        name, texts, values, Scale(1, max(len(ladder), 2), lower_is_better=False), is_a_verdict=True
    )


def _in_grades(name: str, texts: Mapping[int, str]) -> Answers:
    parsed = {text: grade for text in set(texts.values()) if is_grade(text) and (grade := parse_grade(text))}
    grades = {number: parsed[text] for number, text in texts.items() if text in parsed}
    spelling = mode([grade.kind for grade in grades.values()] or [Spelling.NUMBER])
    grades = {number: grade for number, grade in grades.items() if grade.kind is spelling}
    values = {number: float(grade.value) for number, grade in grades.items()}
    if spelling is Spelling.NUMBER:
        return Answers(name, texts, values, _scale_of_numbers(name, list(grades.values())))
    # Words run as far below 0 as above it, and letters from E to A.
    reach = max(*map(abs, values.values()), 1)
    low, high = (-reach, reach) if spelling is Spelling.WORD else (min(*values.values(), 0), max(reach, 4))
    return Answers(name, texts, values, Scale(low, high, lower_is_better=False), is_a_verdict=True)


def _scale_of_numbers(header: str, grades: Sequence[Grade]) -> Scale:
    scale = Scale(*scale_in_header(header))
    top = points_in_header(header) or mode([grade.out_of for grade in grades] or [None])
    # "(2)" may also be the number of a question.
    is_the_top = top and sum(grade.value > top for grade in grades) <= _MOST_BEYOND_THE_TOP * len(grades)
    if scale.highest is None and is_the_top:
        scale = replace(scale, highest=top)
    return replace(scale_with_verdicts(scale, {grade: grade.value for grade in grades}), accept_from=None)
