"""The turns of phrase that may give a reviewer away, whoever the reviewer is."""

import re

from peerdesk.files.grades import is_grade, is_letter
from peerdesk.files.spellings import QUALITY_WORDS
from peerdesk.files.values import NO_VALUE
from peerdesk.model.people import EMAIL, PARTICLES

_SPELT_OUT_ADDRESS = re.compile(
    r"\w ?[(\[{<_] ?(?:at|@) ?[)\]}>_] ?\w|\w @ [\w-]+\.\w"
    r"|\bat [\w.-]+ \W?dot\W? \w|\w\.\w+ at [\w-]+\.[a-z]{2}",
    re.IGNORECASE,
)
_ABOUT_THE_WRITER = re.compile(
    r"\bsub-?review|\breview(?:ed| (?:was|is) \w+) (?:\w+ )?(?:by|with)\b|\bmy (?:[\w-]+ ){0,2}"
    r"(?:students?|post-?docs?|colleagues?|advis[eo]r|supervisor|lab|group|papers?|thesis)\b",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"^\s*(?:hi|hello|hey|dear) (?!(?:the )?(?:authors?|all|colleagues?|team)\b)\w", re.IGNORECASE
)
_SIGN_OFF = re.compile(
    r"\s*(?i:(?:with |all the )?(?:best|kind|warm)\w*(?: regards| wishes)?|regards|cheers|signed"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|(?:many )?thanks|thank you)(?:,|\s*\n)\s*"
    r"(?!(?i:(?:\w+ )?(?:reviewer|referee|anonymous)))[^\W\d_a-z]\S*(?: \S+){0,3}\s*"
)
_BARE_NAME = re.compile(r"\W*+(?:(?:[^\W\d]+ ){0,2}[^\W\d]+, )?(?P<name>[^\d,:!?]{1,100}?)\W*+")
_MOST_WORDS_IN_A_NAME = 3
_MOST_INITIALS = 3
_NAMES_NOBODY = {*QUALITY_WORDS, *NO_VALUE, "thanks", "regards", "reviewer", "referee", "anonymous"}
_REASONS = {
    EMAIL: "It holds an email address.",
    _SPELT_OUT_ADDRESS: "It seems to hold an email address.",
    _ABOUT_THE_WRITER: "It may tell who wrote the review.",
    _GREETING: "It greets somebody other than the authors.",
}


def is_a_sign_off(text: str) -> bool:
    """Such as "Best wishes, Ann". A helper who wrote the review is on no list of names."""
    return bool(_SIGN_OFF.fullmatch(text))


def is_a_bare_name(last_sentence: str) -> bool:
    """Such as "-- Bob" or "Saludos, MJG". Its shape tells, so the greeting may be in any language."""
    match = _BARE_NAME.fullmatch(last_sentence)
    if not match or re.search(r"\w\w\.$|[!?]$", last_sentence):
        return False
    parts = [part for part in match["name"].split() if part not in PARTICLES]
    is_capitalised = 0 < len(parts) <= _MOST_WORDS_IN_A_NAME and all(part[0].isupper() for part in parts)
    is_a_verdict = is_grade(match["name"]) and not is_letter(match["name"])
    is_shouted = match["name"].isupper() and any(
        part.isalpha() and len(part) > _MOST_INITIALS for part in parts
    )
    return (
        is_capitalised
        and not (is_a_verdict or is_shouted)
        and _NAMES_NOBODY.isdisjoint(map(str.casefold, parts))
    )


def giveaway_in(sentence: str) -> str:
    """Why the chair should read it, or nothing."""
    return next((why for pattern, why in _REASONS.items() if pattern.search(sentence)), "")
