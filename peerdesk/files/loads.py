"""How many papers somebody says that they can review, in their own words."""

import re

from peerdesk.files import spellings
from peerdesk.files.values import NO_VALUE, BadValue, is_number, parse_count, words_in

_REMARK = re.compile(r"\s?(\(.*|!|[;,.]\s(?=\D)|\s[-–—]\s+(?=\D)|\bbut\b|\bif\b).*", re.DOTALL)


def parse_load(text: str) -> int | None:
    """The most that they offer: "2-3" is 3. None is the default load."""
    # "none" could mean no papers or no limit, so it is asked about with the other unclear answers.
    if text.casefold() in NO_VALUE - {"none"}:
        return None
    if is_number(text):
        return parse_count(text)
    answer = _REMARK.sub("", text)
    found, numbers = words_in(answer), numbers_in(answer)
    if not numbers and " ".join(found).startswith(spellings.NO_LIMIT):
        return None
    is_plain = all(
        word.isdigit() or word in spellings.NUMBER_WORDS or word in spellings.LOAD_WORDS for word in found
    )
    is_open_ended = "+" in answer or ("more" in found and "no" not in found)
    is_a_number_or_a_range = len(numbers) == 1 or (len(numbers) == 2 and numbers[0] < numbers[1])
    if is_plain and is_a_number_or_a_range and not is_open_ended and not re.search(r"\d[/.]\d|^-", answer):
        return numbers[-1]
    raise BadValue("is not a number of papers")


def numbers_in(text: str) -> list[int]:
    found = words_in(text)
    return [
        int(word) if word.isdecimal() else spellings.NUMBER_WORDS[word]
        for word in found
        if (word.isdecimal() and len(word) < 4) or word in spellings.NUMBER_WORDS
    ]


def is_load(text: str) -> bool:
    try:
        parse_load(text)
    except BadValue:
        return False
    return True


def is_load_in_words(text: str) -> bool:
    """The number comes first, or after a word for a limit. "Paper 4" is an id."""
    found = words_in(text[:40])
    has_a_unit = len(found) > 1 and found[0].isdigit() and found[1] in spellings.PAPER | {"review"}
    has_a_limit = len(found) > 1 and found[0] in ("up", "max", "maximum")
    return (has_a_unit or has_a_limit) and is_load(text)


def load_in_header(header: str) -> str:
    """The "max 5" of "Ann Lee (max 5)", above her column of a grid; else empty."""
    match = re.search(r"\(([^()]+)\)$", header)
    return match[1] if match and is_load_in_words(match[1]) else ""
