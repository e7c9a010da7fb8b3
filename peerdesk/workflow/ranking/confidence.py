"""How much each review counts, by the confidence that its reviewer gave."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from peerdesk.files.grades import Spelling, is_grade, parse_grade, scale_in_header
from peerdesk.files.levels import level_of
from peerdesk.files.values import NO_VALUE, is_number, parse_number
from peerdesk.model.arrays import Floats
from peerdesk.model.reviews import Ends, Review, Scale
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.ranking.scale import usual_range

LEAST_WEIGHT, MOST_WEIGHT = 1, 5
_LEVEL_ENDS = Ends(1, 5)
_EXPERTISE_LETTERS = {"x": 5.0, "y": 3.0, "z": 1.0}
"""The scale of Nierstrasz's "Identify the Champion", in which X is an expert."""
_LABELLED_NUMBER = re.compile(r"(?<!\d)(\d+)\s*(?:=|:|is|means)\s*([^\W\d][^,;()\d]*)")


@dataclass(frozen=True, eq=False)
class Confidences:
    weights: Floats
    """One for each review."""
    ends: Ends | None
    """Of the numbers. None if there are none, or they are all the same."""
    notes: tuple[str, ...]


def confidences_of(
    reviews: Sequence[Review], chosen: Ends | None, mapped: Mapping[str, Scale]
) -> Confidences:
    """`mapped` is by header. A missing or unreadable confidence gets the middle weight."""
    numbers = [_number_in(review.confidence) for review in reviews]
    levels = [
        _level_in(review.confidence) if number is None else None
        for review, number in zip(reviews, numbers, strict=True)
    ]
    headers = (review.confidence_header for review in reviews)
    stated = [mapped.get(header, Scale()).ends or _stated_ends(header) for header in headers]
    usual = chosen or _usual_ends(reviews, numbers, stated)
    known_levels = {level for level in levels if level is not None}
    level_ends = _LEVEL_ENDS
    if usual is None and len(known_levels) > 1:
        level_ends = Ends(min(known_levels), max(known_levels))
    shares, unread = [], Counter[str]()
    for review, number, level, own in zip(reviews, numbers, levels, stated, strict=True):
        ends, share = chosen or own or usual, 0.5
        if number is not None and ends and ends.holds(number):
            share = ends.share(number)
        elif level is not None:
            share = min(level_ends.share(level), 1)
        elif review.confidence.casefold() not in NO_VALUE and (number is None or ends):
            unread[review.confidence] += 1
        shares.append(share)
    notes = []
    if unread:
        notes.append(
            f"The confidence of {counted(unread.total(), 'review')} is not on the scale, and counts as the "
            f"middle: {listed((quoted(text, 24) for text in unread), most=3)}."
        )
    return Confidences(LEAST_WEIGHT + (MOST_WEIGHT - LEAST_WEIGHT) * np.array(shares), usual, tuple(notes))


def confidence_in(text: str) -> float | None:
    number = _number_in(text)
    return _level_in(text) if number is None else number


def _usual_ends(
    reviews: Sequence[Review], numbers: Sequence[float | None], stated: Sequence[Ends | None]
) -> Ends | None:
    if commonest := Counter(filter(None, stated)).most_common(1):
        return commonest[0][0]
    given = [number for number in numbers if number is not None]
    low, high = usual_range(given) if given else (0, 0)
    if low == high:
        return None
    labels = {
        number: grade.words
        for review, number in zip(reviews, numbers, strict=True)
        if number is not None and is_grade(review.confidence) and (grade := parse_grade(review.confidence))
    }
    headers = {review.confidence_header for review in reviews}
    return Ends(high, low) if _words_run_down(labels) or any(map(_runs_down, headers)) else Ends(low, high)


@lru_cache(maxsize=256)
def _stated_ends(header: str) -> Ends | None:
    low, high, _ = scale_in_header(header)
    if low is None or high is None:
        return None
    return Ends(high, low) if _runs_down(header) else Ends(low, high)


def _runs_down(header: str) -> bool:
    """As in "Expertise (1 = expert, 4 = none)"."""
    labels = {float(number): text for number, text in _LABELLED_NUMBER.findall(header)}
    is_expert_first = list(labels) == [1] and (level_of(labels[1]) or 0) > _LEVEL_ENDS.middle
    return bool(scale_in_header(header)[2]) or is_expert_first or _words_run_down(labels)


def _words_run_down(labels: dict[float, str]) -> bool:
    levels = [level for _, text in sorted(labels.items()) if (level := level_of(text)) is not None]
    return len(levels) > 1 and levels[0] > levels[-1]


@lru_cache(maxsize=1024)
def _number_in(text: str) -> float | None:
    if is_number(text):
        # 80% stands beside a bare 80.
        return parse_number(text.removesuffix("%"), decimal_comma=True)
    grade = parse_grade(text) if is_grade(text) else None
    return grade.value if grade and grade.kind is Spelling.NUMBER else None


@lru_cache(maxsize=1024)
def _level_in(text: str) -> float | None:
    if text.casefold() in NO_VALUE - {"none"}:
        return None
    return level_of(text) or level_of(text[1:].strip(" .:()")) or _EXPERTISE_LETTERS.get(text.casefold())
