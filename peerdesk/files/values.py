"""The spellings of numbers, flags, lists and bids in a cell."""

import math
import re
import unicodedata
from functools import lru_cache

from peerdesk.model.settings import LARGEST_COUNT
from peerdesk.model.workshop import Bid


class BadValue(ValueError):
    """The text completes a sentence that begins with the quoted value."""


_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_COMMA_NUMBER = re.compile(r"[+-]?\d*,\d+([eE][+-]?\d+)?", re.ASCII)
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}", re.ASCII)
_FRACTION = re.compile(r"(\d{1,6})\s*/\s*([1-9]\d{0,5})", re.ASCII)
_TRUE = {"yes", "y", "true", "1", "1.0", "x", "✔", "✓", "☑", "wahr", "vrai", "ja", "oui"}
_FALSE = {"", "no", "n", "false", "0", "0.0", "-", "–", "☐", "none", "falsch", "faux", "nein", "non"}
NO_VALUE = {"", "-", "–", "—", "n/a", "na", "n.a.", "none", "null", "nan"}
EXCEL_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}

_BID_SPELLINGS = {
    Bid.YES: "yes, y, eager, very high, want, want to review, interested",
    Bid.MAYBE: "maybe, m, willing, high, can review",
    Bid.NO_ANSWER: "no answer, no bid, not entered, neutral, in a pinch, none, n a, na",
    Bid.NO: "no, n, not willing, low, very low, not interested",
    Bid.CONFLICT: "conflict, coi, conflict of interest, conflicted",
}
_BID_WORDS = {word: bid for bid, words in _BID_SPELLINGS.items() for word in words.split(", ")}


def words_of(text: str) -> str:
    """Lower-case words without accents or punctuation, for comparing headers, names and bids."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+|#", letters.casefold()))


def parse_number(text: str, decimal_comma: bool = False) -> float:
    """A finite number; 50% is 0.5. `decimal_comma` settles whether 1,250 is one and a quarter."""
    plain = text.replace("−", "-").replace("–", "-")
    is_percent = plain.endswith("%")
    plain = plain.removesuffix("%").strip()
    if _COMMA_NUMBER.fullmatch(plain):
        if not decimal_comma and _MAYBE_THOUSANDS.fullmatch(plain):
            raise BadValue(
                f"could mean {plain.replace(',', '.')} or {plain.replace(',', '')}. Write one of those"
            )
        plain = plain.replace(",", ".")
    if not _NUMBER.fullmatch(plain) or not math.isfinite(number := float(plain)):
        raise BadValue("is not a number")
    return float(f"{number / 100:.15g}") if is_percent else number


def is_number(text: str) -> bool:
    try:
        parse_number(text, decimal_comma=True)
    except BadValue:
        return False
    return True


def parse_count(text: str) -> int:
    if (
        not is_number(text)
        or not (number := parse_number(text)).is_integer()
        or not 0 <= number <= LARGEST_COUNT
    ):
        raise BadValue(f"is not a whole number from 0 to {LARGEST_COUNT:,}")
    return int(number)


def parse_probability(text: str) -> float:
    fraction = _FRACTION.fullmatch(text)
    number = int(fraction[1]) / int(fraction[2]) if fraction else parse_number(text, decimal_comma=True)
    if not 0 <= number <= 1:
        raise BadValue("is not a probability. Write a number from 0 to 1, or a percentage such as 50%")
    return number


def is_flag(text: str) -> bool:
    return text.casefold() in _TRUE or text.casefold() in _FALSE


def parse_flag(text: str) -> bool:
    if not is_flag(text):
        raise BadValue('is neither "yes" nor "no"')
    return text.casefold() in _TRUE


def parse_list(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in re.split(r"[;\n]", text) if item.strip())


@lru_cache(maxsize=1024)
def bid_for(text: str) -> Bid | None:
    """The usual meaning of a bid word, if it has one. CMT numbers its words: 5 - Eager."""
    if text in ("", "-", "–"):
        return Bid.NO_ANSWER
    return _BID_WORDS.get(re.sub(r"^\d (?=\D)", "", words_of(text)))
