"""Telling whether two mentions are one person: certainly, possibly, or not."""

import difflib
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

TITLES = {"dr", "prof", "professor", "mr", "mrs", "ms", "jr", "phd", "ing"}
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
EMAIL = re.compile(r"[^\s<>(),;:*]+@[^\s<>(),;*]+")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_SHORTEST_WITH_A_SLIP = 5


@lru_cache(maxsize=1 << 16)
def plain_words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return tuple(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def emails_in(text: str) -> list[str]:
    return EMAIL.findall(text.casefold())


@lru_cache(maxsize=1 << 16)
def person_key(text: str) -> str:
    """Mentions with one key are certainly one person: case, accents, titles and "Last, First" don't count."""
    if emails := emails_in(text):
        return emails[0]
    last, _, first = text.partition(",")
    words = plain_words(f"{first} {last}")
    untitled = [word for word in words if word not in TITLES]
    # "Mr Lee" and "Ms Lee" are told apart by nothing else.
    return " ".join(untitled if len(untitled) > 1 else words)


def likeness(mention: str, name: str) -> float:
    """From 0, for people who are not the same, to 1 for certain. In between they are possibly the same."""
    if person_key(mention) == person_key(name):
        return 1
    if emails_in(mention) and emails_in(name):
        return 0.7 if _is_slip(person_key(mention), person_key(name)) else 0
    first, second = _shorter_first(mention, name)
    if not first:
        return 0
    if "".join(sorted(first)) == "".join(sorted(second)) or "".join(first) == "".join(second):
        return 0.95
    if _is_shortened(first, second):
        return 0.9 if set(first) <= set(second) else 0.8
    if _is_slip(" ".join(first), " ".join(second)):
        return 0.7
    if len(first) == 1 < len(second):
        if first[0] in (
            "".join(word[0] for word in second),
            second[0][0] + second[-1],
            second[0] + second[-1][0],
        ):
            return 0.6
        if any(_is_slip(first[0], word) for word in second):
            return 0.5
    return 0


def are_forms_of_one_name(mention: str, name: str) -> bool:
    """By a nickname, initials or a name left out. Unlike `likeness`, it allows no slip, and so is quick."""
    return _is_shortened(*_shorter_first(mention, name))


def _shorter_first(mention: str, name: str) -> list[tuple[str, ...]]:
    both = (_name_words(mention), _name_words(name))
    return sorted(both, key=lambda words: (len(words), len("".join(words))))


@lru_cache(maxsize=1 << 16)
def _name_words(text: str) -> tuple[str, ...]:
    """Of a name without its remarks in brackets, or of the part of an address before the @."""
    name = EMAIL.sub("", text) if plain_words(EMAIL.sub("", text)) else re.sub(r"\d*@.*", "", text)
    words = person_key(re.sub(r"\([^)]*\)", "", name).casefold().translate(UMLAUTS)).split()
    return tuple(word for word in words if word not in TITLES)


def _is_shortened(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """Each word stands for another word of the full name, and not all of them are mere initials."""
    left, has_word = list(full), False
    for word in sorted(short, key=lambda each: each not in full):
        matches = [other for other in left if _stands_for(word, other)]
        if not matches:
            return False
        match = word if word in matches else matches[0]
        left.remove(match)
        has_word |= min(len(word), len(match)) > 2 or word == match
    return has_word or len(short) > 1


def _stands_for(word: str, other: str) -> bool:
    if word.isdigit() or other.isdigit():
        return word == other
    if other.startswith(word) or (len(other) == 1 and word.startswith(other)):
        return True
    return other in _full_forms(word) or word in _full_forms(other)


@lru_cache(maxsize=1 << 16)
def _full_forms(nickname: str) -> frozenset[str]:
    return frozenset(_nicknamer().canonicals_of(nickname))


def _is_slip(first: str, second: str) -> bool:
    """One letter more, less or other, or two changed round; in a long name, two such slips."""
    if min(len(first), len(second)) < _SHORTEST_WITH_A_SLIP - 1 or abs(len(first) - len(second)) > 2:
        return False
    shared = sum(block.size for block in difflib.SequenceMatcher(None, first, second).get_matching_blocks())
    longest = max(len(first), len(second))
    return longest >= _SHORTEST_WITH_A_SLIP and longest - shared <= (2 if longest > 12 else 1)


@cache
def _nicknamer() -> Any:
    from nicknames import NickNamer

    return NickNamer()
