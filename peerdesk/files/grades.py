"""The spellings of a grade: numbers, letters, words, or a number with words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache

from peerdesk.files.spellings import NEGATION, STRESS
from peerdesk.files.values import NO_VALUE, BadValue, is_number, parse_number, words_of
from peerdesk.model.reviews import LARGEST_GRADE, Scale

ABSTENTIONS = {"abstain", "abstained", "abstention"}
_WORDS = {
    3: "strong accept, strongly accept, definite accept",
    2: "accept, accepted, clear accept, yes",
    1: "weak accept, weakly accept, lean accept, leaning accept, borderline accept",
    0: "borderline, borderline paper, neutral, undecided",
    -1: "weak reject, weakly reject, lean reject, leaning reject, borderline reject",
    -2: "reject, rejected, clear reject, no",
    -3: "strong reject, strongly reject, definite reject",
}
_VALUE_OF_WORDS = {words: value for value, spellings in _WORDS.items() for words in spellings.split(", ")}
_FIRM = STRESS | {"strong", "definite", "definitely", "certainly", "clear", "clearly", "must"}
_MOST_WORDS_IN_A_VERDICT = 4
_NUMBER = r"[+\-−–]?\d+(?:[.,]\d+)?"
_NUMBER_FIRST = re.compile(rf"({_NUMBER})(?:\s*[:.=\-–—]\s*\(?|\s*\(|\s)\s*([^\W\d_].*)", re.DOTALL)
_NUMBER_LAST = re.compile(rf"([^\W\d_][^(]*)\(({_NUMBER})\)")
_OUT_OF = re.compile(rf"({_NUMBER})\s*/\s*(\d{{1,3}})")
_LETTER = re.compile(r"([A-Fa-f])([+\-−]?)(?:\s*[:.(]\s*\w.*)?")
_RANGE = re.compile(rf"[(\[]\s*({_NUMBER})\s*(?:to|\.\.+|…|[-–])\s*({_NUMBER})")
_BEST = re.compile(rf"(?<!\d)({_NUMBER})\s*(?:=|is|:)\s*(best|worst)", re.IGNORECASE)


class Spelling(Enum):
    NUMBER = "number"
    LETTER = "letter"
    WORD = "word"


@dataclass(frozen=True)
class Grade:
    value: float
    kind: Spelling
    words: str = ""
    out_of: int | None = None

    @property
    def verdict(self) -> int | None:
        """What the words say, from -3 (strong reject) to 3, if they are the usual ones."""
        return _VALUE_OF_WORDS.get(self.words)


def parse_grade(text: str) -> Grade | None:
    """None for a cell that holds no grade. 0 is a grade."""
    if text.casefold() in NO_VALUE | ABSTENTIONS:
        return None
    if is_number(text) and not text.endswith("%"):
        return Grade(_number(text), Spelling.NUMBER)
    if (words := words_of(text)) in _VALUE_OF_WORDS:
        return Grade(_VALUE_OF_WORDS[words], Spelling.WORD, words)
    if match := _OUT_OF.fullmatch(text):
        return Grade(_number(match[1]), Spelling.NUMBER, out_of=int(match[2]))
    # "3 or 4" is not a 3 with a label.
    if (match := _NUMBER_FIRST.fullmatch(text)) and not re.match(r"(or|to|and)\b", match[2]):
        return Grade(_number(match[1]), Spelling.NUMBER, words_of(match[2]))
    if match := _NUMBER_LAST.fullmatch(text):
        return Grade(_number(match[2]), Spelling.NUMBER, words_of(match[1]))
    if match := _LETTER.fullmatch(text):
        nudge = {"": 0, "+": 0.3}.get(match[2], -0.3)
        return Grade(
            4 - "abcdef".index(match[1].lower()) + nudge, Spelling.LETTER, match[1].lower() + match[2]
        )
    raise BadValue("is not a grade that PeerDesk knows")


def plain_mean(grades: Iterable[Grade | None]) -> float | None:
    values = [grade.value for grade in grades if grade]
    return sum(values) / len(values) if values else None


def grades_in_list(text: str) -> list[str]:
    """The grades in a cell such as "[5, 6, 8]" or "2 3 4"; empty if it holds anything else."""
    if is_number(text):
        return [text]
    parts = [part.strip("'\"") for part in re.split(r"[\s;,|]+", text.strip("[]() ")) if part]
    return parts if all(is_number(part) or re.fullmatch("[A-F]", part) for part in parts) else []


def leaning_of(text: str) -> int | None:
    """From -3 to 3 for a short answer such as "Probably accept". It only orders a proposal."""
    found = set(words_of(text).split())
    accepts, rejects = (any(word.startswith(verb) for word in found) for verb in ("accept", "reject"))
    if accepts == rejects or len(found) > _MOST_WORDS_IN_A_VERDICT or found & NEGATION:
        return None
    strength = 3 if found & _FIRM else 2 if len(found) == 1 else 1
    return strength if accepts else -strength


def is_letter(text: str) -> bool:
    return bool(_LETTER.fullmatch(text))


@lru_cache(maxsize=1 << 13)
def is_grade(text: str) -> bool:
    try:
        parse_grade(text)
    except BadValue:
        return False
    return True


def scale_in_header(header: str) -> tuple[float | None, float | None, bool | None]:
    """The ends, and whether lower is better, from a header such as "Score (1-5, 1 = best)"."""
    lower_is_better = True if "lower is better" in header.casefold() else None
    ends = (
        sorted(parse_number(end, True) for end in match.groups()) if (match := _RANGE.search(header)) else []
    )
    if not ends or ends[0] == ends[1] or max(map(abs, ends)) > 1000:
        return None, None, lower_is_better
    if best := _BEST.search(header):
        lower_is_better = (parse_number(best[1], True) == ends[0]) == (best[2].casefold() == "best")
    return ends[0], ends[1], lower_is_better


def _number(text: str) -> float:
    number = parse_number(text)
    if abs(number) > LARGEST_GRADE:
        raise BadValue("is too large to be a grade")
    return number


def scale_with_verdicts(scale: Scale, values: Mapping[Grade, float]) -> Scale:
    """Words such as "weak accept" tell which way a scale runs, and where accept begins."""
    accepts = [value for grade, value in values.items() if (grade.verdict or 0) > 0]
    rejects = [value for grade, value in values.items() if (grade.verdict or 0) < 0]
    if accepts and rejects:
        scale = replace(scale, lower_is_better=max(accepts) < min(rejects))
    if accepts:
        scale = replace(scale, accept_from=max(accepts) if scale.lower_is_better else min(accepts))
    return scale


def is_self_contradictory(scale: Scale, values: Mapping[Grade, float]) -> bool:
    """Whether the grades' words run both ways, or against the direction that a header gives."""
    accepts = [value for grade, value in values.items() if (grade.verdict or 0) > 0]
    rejects = [value for grade, value in values.items() if (grade.verdict or 0) < 0]
    if not accepts or not rejects:
        return False
    may_run_down = max(accepts) <= min(rejects) and scale.lower_is_better is not False
    may_run_up = min(accepts) >= max(rejects) and scale.lower_is_better is not True
    return not (may_run_down or may_run_up)


def scale_of_labels(labels: Iterable[str]) -> Scale:
    values = {grade: grade.value for label in labels if (grade := parse_grade(label))}
    return scale_with_verdicts(Scale(min(values.values()), max(values.values())), values)
