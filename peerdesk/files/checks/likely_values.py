"""What a cell that can't be read most likely means, and what else it could mean."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from peerdesk.files import spellings
from peerdesk.files.grades import is_grade, leaning_of, parse_grade
from peerdesk.files.loads import numbers_in
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.read.forms import is_time
from peerdesk.files.values import (
    bid_in_phrase,
    is_conflict_mark,
    is_mark,
    is_number,
    parse_number,
    words_in,
    words_of,
)
from peerdesk.model.wording import counted
from peerdesk.model.workshop import Bid

NO_GRADE = "no grade"
_NUMBER = re.compile(r"(?:^[-−–]|(?<![\w.]))\d+(?:[.,]\d+)?")
_HOTCRP_CONFLICT = -100
_LEAST_LEVELS = {Bid.YES: spellings.QUALITY_WORDS["high"], Bid.MAYBE: spellings.QUALITY_WORDS["medium"]}


@dataclass(frozen=True)
class Meaning:
    label: str
    reading: str
    """What is read in the cell's place."""


NOT_GRADES = (Meaning(NO_GRADE, ""), Meaning("a conflict", "conflict"))


def meanings_for(role: str, texts: Sequence[str]) -> dict[str, list[Meaning]]:
    """For each text, the proposed answer first. Codes for bids are judged together."""
    if role == "bid":
        return {text: _bids(_likely_bid(text, texts)) for text in texts}
    if role in ("grade", "criterion"):
        return {text: _grades(text) for text in texts}
    return {text: _OTHERS.get(role, _anything)(text) for text in texts}


def _bids(likely: Bid) -> list[Meaning]:
    return [Meaning(bid.word, bid.word) for bid in (likely, *(bid for bid in Bid if bid is not likely))]


def _likely_bid(text: str, texts: Sequence[str]) -> Bid:
    """With nothing to go by it is a conflict, which blocks the pair and so does the least harm."""
    if is_number(text):
        return _bid_of_code(
            parse_number(text, True), [parse_number(each, True) for each in texts if is_number(each)]
        )
    if set(words_of(text).split()) & spellings.RELATIONS:
        return Bid.CONFLICT
    if (level := spellings.QUALITY_WORDS.get(words_of(text))) is not None:
        return next((bid for bid, least in _LEAST_LEVELS.items() if level >= least), Bid.NO)
    if (bid := bid_in_phrase(text)) is not None:
        return bid
    if "?" in text:
        return Bid.MAYBE
    if not is_mark(text) and any(is_mark(part) for part in (text[0], text[-1])):
        return Bid.YES
    known = {word: bid for bid, spelt in spellings.BID_SPELLINGS.items() for word in spelt.split(", ")}
    close = process.extractOne(words_of(text), list(known), scorer=fuzz.ratio, score_cutoff=65)
    return known[close[0]] if close else Bid.CONFLICT


def _bid_of_code(code: float, codes: Sequence[float]) -> Bid:
    usual = [each for each in codes if each > _HOTCRP_CONFLICT]
    if code not in usual:
        return Bid.CONFLICT
    if code == max(usual) and code > 0:
        return Bid.YES
    if code == 0 and min(usual) < 0:
        return Bid.NO_ANSWER
    return Bid.NO if code == min(usual) or code < 0 else Bid.MAYBE


def _grades(text: str) -> list[Meaning]:
    numbers, likely = _numbers_in(text), []
    if words_of(text) in spellings.NUMBER_WORDS:
        likely = [str(spellings.NUMBER_WORDS[words_of(text)])]
    elif len(numbers) == 2 and numbers[1] - numbers[0] > 1 and re.search("/|of", text):
        # "8 out of 10" is no range, so it has no middle.
        likely = [f"{number:g}" for number in numbers]
    elif len(numbers) == 2:
        likely = [f"{number:g}" for number in (sum(numbers) / 2, *numbers)]
    elif len(numbers) == 1 and f"{numbers[0]:g}" != text:
        likely = [f"{numbers[0]:g}"]
    others = NOT_GRADES[::-1] if _is_a_refusal(text) else NOT_GRADES
    return [*(Meaning(grade, grade) for grade in likely), *others]


def _is_a_refusal(text: str) -> bool:
    """ "Cannot review" refuses the paper, where "Cannot decide" is a grade."""
    found = set(words_in(text))
    is_undecided = found & spellings.NEGATION and found & words.DECIDING
    return (bid_in_phrase(text) is Bid.CONFLICT and not is_undecided) or bool(found & spellings.RELATIONS)


def could_be_a_step(label: str) -> bool:
    """Of a scale in words."""
    is_no_grade = (
        is_conflict_mark(label) or _is_a_refusal(label) or (is_grade(label) and not parse_grade(label))
    )
    return label[0].isalpha() and not is_no_grade and words_of(label) not in spellings.NUMBER_WORDS


def height_of(label: str) -> float | None:
    """It only orders a proposal."""
    grade = parse_grade(label) if is_grade(label) else None
    if grade and grade.verdict is not None:
        return grade.verdict
    quality = spellings.QUALITY_WORDS.get(words_of(label))
    return leaning_of(label) if quality is None else quality - spellings.QUALITY_WORDS["medium"]


def in_order(labels: Sequence[str]) -> list[str]:
    """Worst first. Empty unless their words put them in one order, with at most one unknown in the middle."""
    heights = {label: height_of(label) or 0 for label in labels}
    has_both_sides = min(heights.values()) < 0 < max(heights.values())
    is_clear = len(set(heights.values())) == len(labels) and (
        has_both_sides or None not in map(height_of, labels)
    )
    return sorted(labels, key=heights.__getitem__) if is_clear else []


def step_text(step: int, label: str) -> str:
    """What is read for a label, such as "4 (lean accept)". Letters still tell the authors its words."""
    return f"{step} ({label.casefold()})" if label[:1].isalpha() else str(step)


def _load(text: str) -> list[Meaning]:
    numbers = numbers_in(text)
    if is_time(text):
        # Excel turns "2-3" into a date.
        numbers = sorted((number for number in numbers[:2]), reverse=True)
    says_none = words_of(text).split()[:1] in (["none"], ["no"], ["sorry"])
    counts = [0] if says_none and not numbers else numbers
    return [
        *(Meaning(counted(n, "paper"), str(n)) for n in dict.fromkeys(counts)),
        Meaning("the usual number", ""),
    ]


def _prediction(text: str) -> list[Meaning]:
    numbers = _numbers_in(text)
    middle = sum(numbers) / len(numbers) if numbers else -1
    # Without its sign, a number could be on any scale.
    is_a_share = "%" in text and 0 <= middle <= 100 and "-" not in text[:1]
    likely = [Meaning(f"{middle:g}%", f"{middle:g}%")] if is_a_share else []
    return [*likely, Meaning("no prediction", "")]


def _yes_or_no(text: str) -> list[Meaning]:
    answers = [Meaning("yes", "yes"), Meaning("no", "no")]
    return answers if spellings.NEGATION.isdisjoint(words_in(text)) else answers[::-1]


def _keep(text: str) -> list[Meaning]:
    return [Meaning("a conflict", "conflict"), *_yes_or_no(text)]


def _conflict(_text: str) -> list[Meaning]:
    return [Meaning("a conflict", "yes"), Meaning("no conflict", "no")]


def _about_a_pair(_text: str) -> list[Meaning]:
    return [Meaning("a conflict", "conflict"), *_anything("")]


def _anything(_text: str) -> list[Meaning]:
    return [Meaning("nothing, like an empty cell", "")]


def _numbers_in(text: str) -> list[float]:
    return [parse_number(number, decimal_comma=True) for number in _NUMBER.findall(text[:200])]


_OTHERS: dict[str, Callable[[str], list[Meaning]]] = {
    "max_load": _load,
    "min_load": _load,
    "prediction": _prediction,
    "grade_prediction": _prediction,
    "conflict": _conflict,
    "similarity": _about_a_pair,
    "limit": _about_a_pair,
    "senior": _yes_or_no,
    "keep": _keep,
    "left_out": _yes_or_no,
    "available": _yes_or_no,
}
