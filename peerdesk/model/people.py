"""Telling whether two mentions are one person: certainly, possibly, or not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from rapidfuzz.distance import LCSseq

TITLES = {"dr", "prof", "professor", "mr", "mrs", "ms", "jr", "phd", "ing"}
PARTICLES = frozenset(
    (
        "al",
        "bin",
        "binti",
        "da",
        "de",
        "del",
        "den",
        "der",
        "di",
        "dos",
        "du",
        "el",
        "la",
        "le",
        "ten",
        "ter",
        "van",
        "von",
    )
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
IN_BRACKETS = re.compile(r"\s?\((?:[^()]|\([^()]*\))*\)")
_BETWEEN_NAMES = re.compile(r"[,&/]| and ")
EMAIL = re.compile(r"\w[^\s<>(),;:*|/\[\]@]{0,63}@[\w-]+(?:\.[\w-]+)+")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_WORD = re.compile(r"[^\W_]+")
_WITHIN_A_WORD = re.compile(r"(?<=\w)[-\u2010\u2011'\u2019](?=\w)")
_SPELT_OUT_UMLAUT = re.compile(r"(?<=[aou])e|(?<=a)a")
_SHORTEST_WITH_A_SLIP = 5
_SHORTEST_PREFIX = 3


class Match(Enum):
    CERTAIN = "certain"
    POSSIBLE = "possible"


class Name(NamedTuple):
    text: str
    words: tuple[str, ...]
    """Those of the text, given names first, as far as that is known."""


@lru_cache(maxsize=1 << 16)
def plain_words(text: str) -> tuple[str, ...]:
    if text.isascii():
        return tuple(_WORD.findall(text.lower()))
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return tuple(_WORD.findall("".join(c for c in letters if not unicodedata.combining(c))))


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


def each_name_once(authors: Sequence[str]) -> list[str]:
    """Less each bare name that another item has too. Two namesakes differ in their brackets, so both stay."""
    people = [set(map(person_key, _BETWEEN_NAMES.split(IN_BRACKETS.sub("", text)))) for text in authors]
    mentions = Counter(person for each in people for person in each)
    kept = []
    for text, named in zip(authors, people, strict=True):
        key = person_key(text)
        if key and named == {key} and mentions[key] > 1:
            mentions[key] -= 1
        else:
            kept.append(text)
    return kept


@lru_cache(maxsize=1 << 16)
def name_in(text: str) -> Name:
    """Without any address or remark in brackets beside it."""
    bare = IN_BRACKETS.sub("", EMAIL.sub("", text)).strip(" <>")
    return Name(bare, tuple(person_key(bare).split()))


def names_in(text: str) -> list[Name]:
    """Of a cell such as "Ann Lee (Oxford), Bo Ek and Cy Lund"."""
    names = map(name_in, _BETWEEN_NAMES.split(IN_BRACKETS.sub("", text)))
    return [name for name in names if name.words]


def compare_names(first: Name, second: Name) -> Match | None:
    """The one judgement of two names, for imports, conflicts and letters. None is two people."""
    if not (first.words and second.words):
        return None
    if not set(name_keys(first)).isdisjoint(name_keys(second)):
        return Match.POSSIBLE if _have_other_middle_names(first, second) else Match.CERTAIN
    is_spaced_otherwise = "".join(second.words) in in_every_order(first.words)
    return Match.POSSIBLE if is_spaced_otherwise or _may_be_one_name(first.words, second.words) else None


def _have_other_middle_names(first: Name, second: Name) -> bool:
    for one, other in product(spellings_of(first), spellings_of(second)):
        own, theirs = set(one) - set(other), set(other) - set(one)
        if not (own and theirs) or any(a.startswith(b) or b.startswith(a) for a, b in product(own, theirs)):
            return False
    return True


def in_every_order(words: tuple[str, ...]) -> list[str]:
    """The letters of a name, starting from each of its words."""
    return ["".join(words[start:] + words[:start]) for start in range(len(words))]


def likeness(mention: str, name: str) -> float:
    """From 0 to 1, to put the answers to a question in order. It is looser than `compare_names`."""
    if person_key(mention) == person_key(name):
        return 1
    if emails_in(mention) and emails_in(name):
        return 0.7 if is_slip(person_key(mention), person_key(name)) else 0
    names = sorted(map(_name_or_mailbox, (mention, name)), key=lambda each: len(each.words))
    short, full = (each.words for each in names)
    if match := compare_names(*names):
        return 0.95 if match is Match.CERTAIN else 0.9 if set(short) <= set(full) else 0.8
    if is_slip(" ".join(short), " ".join(full)):
        return 0.7
    if len(short) == 1 < len(full):
        initials = "".join(word[0] for word in full), full[0][0] + full[-1], full[0] + full[-1][0]
        if short[0] in initials or any(_is_form_of(short[0], word, False) for word in full):
            return 0.6
        if any(is_slip(short[0], word) for word in full):
            return 0.5
    return 0


def _name_or_mailbox(text: str) -> Name:
    return name_in(text) if name_in(text).words else name_in(re.sub(r"(?<!\d)\d*@.*", "", text))


def in_latin_letters(text: str) -> str:
    from anyascii import anyascii

    return anyascii(text)


def closed_up(name: str) -> str:
    """O'Neill as ONeill, and Xiao-Ming as XiaoMing."""
    return _WITHIN_A_WORD.sub("", name)


def mailbox_of(email: str) -> str:
    """ann+conf@example.org is ann@example.org."""
    return re.sub(r"\+[^@]*", "", email)


@lru_cache(maxsize=1 << 16)
def name_words(text: str) -> tuple[str, ...]:
    words = plain_words(text)
    return words if TITLES.isdisjoint(words) else tuple(word for word in words if word not in TITLES)


@lru_cache(maxsize=1 << 16)
def spellings_of(name: Name) -> tuple[tuple[str, ...], ...]:
    """Its words as they are, without hyphens, and with the umlauts spelt out."""
    text, spellings = name.text, [name.words]
    is_plain = text.isascii() and text.replace(" ", "").isalpha()
    if not is_plain and sorted(name_words(text)) == sorted(name.words):
        for respelt in (closed_up(text), text.casefold().translate(_UMLAUTS)):
            last, _, first = respelt.partition(",")
            spellings.append(name_words(f"{first} {last}"))
    return tuple(dict.fromkeys(spellings))


@lru_cache(maxsize=1 << 16)
def name_keys(name: Name) -> tuple[str, ...]:
    """For an index. Names that are certainly one share a key, whatever their order and middle names."""
    keys = []
    for spelling in spellings_of(name):
        full = [word for word in spelling if len(word) > 1 or word.isdigit()]
        keys.append(" ".join(sorted(full if len(full) > 1 else spelling)))
        if len(full) == 3 and len(name.text.split()) == 3:
            keys.append(" ".join(sorted(full[::2])))
    return tuple(dict.fromkeys(keys))


@lru_cache(maxsize=1 << 16)
def _may_be_one_name(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """They share a word, and each other word of the shorter stands for one of the longer."""
    if len(first) == len(second) == 2 and PARTICLES.isdisjoint(first):
        # The usual case, in which the other direction gives the same answer.
        return _is_short_for(first, second)
    if len(first) <= len(second) and _is_short_for(first, second):
        return True
    return len(second) <= len(first) and _is_short_for(second, first)


def _is_short_for(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    left, unmatched, has_anchor = list(full), [], False
    for word in short:
        plain = without_umlaut(word)
        for other in left:
            if without_umlaut(other) == plain:
                left.remove(other)
                has_anchor |= len(word) > 1 and (word not in PARTICLES or word == short[-1])
                break
        else:
            unmatched.append(word)
    if not has_anchor:
        return False
    if len(left) > 1:
        # The K of "Ann K. Sable" is not for Keiko Sable.
        left = [
            other for at, other in enumerate(left) if len(other) > 1 or not any(len(o) > 1 for o in left[:at])
        ]
    for number, word in enumerate(unmatched):
        are_surnames = word == short[-1]
        forms = [other for other in left if _is_form_of(word, other, are_surnames and other == full[-1])]
        if forms:
            left.remove(forms[0])
        elif len(word) > 1 or word.isdigit() or (number == 0 and len(short) - len(unmatched) < 2):
            return False
    return True


def _is_form_of(word: str, other: str, are_surnames: bool) -> bool:
    if not (word.isalpha() and other.isalpha()):
        return False
    short, full = (word, other) if len(word) <= len(other) else (other, word)
    if full.startswith(short):
        # Copied from a PDF, a surname keeps the letter of its footnote. Otherwise Lee is not Leeson.
        has_footnote = full[len(short) :] in ("a", "b", "c", "d")
        if len(short) == 1 or (has_footnote if are_surnames else len(short) >= _SHORTEST_PREFIX):
            return True
    if len(short) > _SHORTEST_WITH_A_SLIP and is_slip(word, other):
        return True
    return not are_surnames and (other in _full_forms(word) or word in _full_forms(other))


@lru_cache(maxsize=1 << 16)
def without_umlaut(word: str) -> str:
    """Mueller as Muller. In a short word, such as Xue, the e is seldom an umlaut."""
    return _SPELT_OUT_UMLAUT.sub("", word) if len(word) > 3 else word


@lru_cache(maxsize=1 << 16)
def first_letters(word: str) -> frozenset[str]:
    """Those that a form of this name may start with: R and B for Robert."""
    return frozenset(form[0] for form in (word, *_full_forms(word), *_nicknamer().nicknames_of(word)) if form)


@lru_cache(maxsize=1 << 16)
def _full_forms(nickname: str) -> frozenset[str]:
    return frozenset(_nicknamer().canonicals_of(nickname))


def is_slip(first: str, second: str) -> bool:
    """One letter more, less or other, or two changed round; in a long name, two such slips."""
    if min(len(first), len(second)) < _SHORTEST_WITH_A_SLIP - 1 or abs(len(first) - len(second)) > 2:
        return False
    longest = max(len(first), len(second))
    slips = 2 if longest > 12 else 1
    return longest >= _SHORTEST_WITH_A_SLIP and longest - LCSseq.similarity(first, second) <= slips


@cache
def _nicknamer() -> Any:
    from nicknames import NickNamer

    return NickNamer()
