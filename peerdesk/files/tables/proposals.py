"""What a cell that can't be read most likely means, and what else it could mean."""

import difflib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from peerdesk.files import vocabulary as words
from peerdesk.files.grades import leaning_of
from peerdesk.files.loads import numbers_in
from peerdesk.files.recognition.forms import is_time
from peerdesk.files.recognition.headers import words_in
from peerdesk.files.values import bid_in_phrase, is_mark, is_number, parse_number, words_of
from peerdesk.model.wording import counted
from peerdesk.model.workshop import Bid

NO_GRADE = "no grade"
_NUMBER = re.compile(r"(?:^[-−–]|(?<![\w.]))\d+(?:[.,]\d+)?")
_HOTCRP_CONFLICT = -100
_LEAST_LEVELS = {Bid.YES: words.QUALITY_WORDS["high"], Bid.MAYBE: words.QUALITY_WORDS["medium"]}


@dataclass(frozen=True)
class Proposal:
    label: str
    reading: str | Bid
    """What is read in the cell's place."""


def proposals_for(role: str, texts: Sequence[str]) -> dict[str, list[Proposal]]:
    """For each text, the proposed answer first. They are judged together, since a scale is an order."""
    if role == "bid":
        return {text: _bids(_likely_bid(text, texts)) for text in texts}
    if role in ("grade", "criterion"):
        return {text: _grades(text, texts) for text in texts}
    return {text: _OTHERS.get(role, _anything)(text) for text in texts}


def _bids(likely: Bid) -> list[Proposal]:
    return [Proposal(bid.word, bid) for bid in (likely, *(bid for bid in Bid if bid is not likely))]


def _likely_bid(text: str, texts: Sequence[str]) -> Bid:
    """With nothing to go by it is a conflict, which blocks the pair and so does the least harm."""
    if is_number(text):
        return _bid_of_code(
            parse_number(text, True), [parse_number(each, True) for each in texts if is_number(each)]
        )
    if set(words_of(text).split()) & words.RELATIONS:
        return Bid.CONFLICT
    if (level := words.QUALITY_WORDS.get(words_of(text))) is not None:
        return next((bid for bid, least in _LEAST_LEVELS.items() if level >= least), Bid.NO)
    if (bid := bid_in_phrase(text)) is not None:
        return bid
    if "?" in text:
        return Bid.MAYBE
    if not is_mark(text) and any(is_mark(part) for part in (text[0], text[-1])):
        return Bid.YES
    spellings = {word: bid for bid, spelt in words.BID_SPELLINGS.items() for word in spelt.split(", ")}
    close = difflib.get_close_matches(words_of(text), spellings, n=1, cutoff=0.65)
    return spellings[close[0]] if close else Bid.CONFLICT


def _bid_of_code(code: float, codes: Sequence[float]) -> Bid:
    usual = [each for each in codes if each > _HOTCRP_CONFLICT]
    if code not in usual:
        return Bid.CONFLICT
    if code == max(usual) and code > 0:
        return Bid.YES
    if code == 0 and min(usual) < 0:
        return Bid.NO_ANSWER
    return Bid.NO if code == min(usual) or code < 0 else Bid.MAYBE


def _grades(text: str, texts: Sequence[str]) -> list[Proposal]:
    levels = sorted(
        {words.QUALITY_WORDS[key] for each in texts if (key := words_of(each)) in words.QUALITY_WORDS}
    )
    numbers = _numbers_in(text)
    likely = []
    if words_of(text) in words.QUALITY_WORDS and len(levels) > 1:
        likely = [f"{levels.index(words.QUALITY_WORDS[words_of(text)]) + 1} ({words_of(text)})"]
    elif text in (verdicts := _verdicts_in_order(texts)):
        likely = [f"{verdicts.index(text) + 1} ({words_of(text)})"]
    elif words_of(text) in words.NUMBER_WORDS:
        likely = [str(words.NUMBER_WORDS[words_of(text)])]
    elif len(numbers) == 2 and numbers[1] - numbers[0] > 1 and re.search("/|of", text):
        # "8 out of 10" is no range, so it has no middle.
        likely = [f"{number:g}" for number in numbers]
    elif len(numbers) == 2:
        likely = [f"{number:g}" for number in (sum(numbers) / 2, *numbers)]
    elif len(numbers) == 1 and f"{numbers[0]:g}" != text:
        likely = [f"{numbers[0]:g}"]
    others = [Proposal(NO_GRADE, ""), Proposal("a conflict", "conflict")]
    found = set(words_in(text))
    # "Cannot review" refuses the paper, where "Cannot decide" is a grade.
    is_a_refusal = bid_in_phrase(text) is Bid.CONFLICT and not (
        found & words.NEGATION and found & words.DECIDING
    )
    if is_a_refusal or found & words.RELATIONS:
        others.reverse()
    return [*(Proposal(grade, grade) for grade in likely), *others]


def _verdicts_in_order(texts: Sequence[str]) -> list[str]:
    """Worst first. Empty unless they run from reject to accept with at most one answer between."""
    leanings = {text: leaning_of(text) or 0 for text in texts}
    values = list(leanings.values())
    is_a_scale = len(set(values)) == len(values) and min(values) < 0 < max(values)
    return sorted(texts, key=leanings.__getitem__) if is_a_scale else []


def _load(text: str) -> list[Proposal]:
    numbers = numbers_in(text)
    if is_time(text):
        # Excel turns "2-3" into a date.
        numbers = sorted((number for number in numbers[:2]), reverse=True)
    says_none = words_of(text).split()[:1] in (["none"], ["no"], ["sorry"])
    counts = [0] if says_none and not numbers else numbers
    return [
        *(Proposal(counted(n, "paper"), str(n)) for n in dict.fromkeys(counts)),
        Proposal("the usual number", ""),
    ]


def _prediction(text: str) -> list[Proposal]:
    numbers = _numbers_in(text)
    middle = sum(numbers) / len(numbers) if numbers else -1
    share = middle * 100 if 0 < middle < 1 and "%" not in text else middle
    likely = [Proposal(f"{share:g}%", f"{share:g}%")] if 0 <= share <= 100 and "-" not in text[:1] else []
    return [*likely, Proposal("no prediction", "")]


def _yes_or_no(_text: str) -> list[Proposal]:
    return [Proposal("yes", "yes"), Proposal("no", "no")]


def _conflict(_text: str) -> list[Proposal]:
    return [Proposal("a conflict", "yes"), Proposal("no conflict", "no")]


def _about_a_pair(_text: str) -> list[Proposal]:
    return [Proposal("a conflict", "conflict"), *_anything("")]


def _anything(_text: str) -> list[Proposal]:
    return [Proposal("nothing, like an empty cell", "")]


def _numbers_in(text: str) -> list[float]:
    return [parse_number(number, decimal_comma=True) for number in _NUMBER.findall(text[:200])]


_OTHERS: dict[str, Callable[[str], list[Proposal]]] = {
    "max_load": _load,
    "min_load": _load,
    "prediction": _prediction,
    "grade_prediction": _prediction,
    "conflict": _conflict,
    "similarity": _about_a_pair,
    "limit": _about_a_pair,
    "senior": _yes_or_no,
    "keep": _yes_or_no,
    "left_out": _yes_or_no,
    "available": _yes_or_no,
}
