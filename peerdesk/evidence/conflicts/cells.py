"""Reads a cell of authors in every way that it may be meant, so that no separator can hide a name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from peerdesk.evidence.conflicts.institutions import is_acronym, names_an_organisation
from peerdesk.evidence.conflicts.word_lists import UNKNOWN_AUTHORS
from peerdesk.model.people import EMAIL, PARTICLES, Name, closed_up, in_latin_letters, name_words

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_BRACKETS = re.compile(r"[(\[{\uff08\u201c\"]([^()\[\]{}\uff08\uff09\u201c\u201d\"]*)[)\]}\uff09\u201d\"]")
_COMMAS = ",\uff0c\u060c"
# Every sign but those within a name: the full stop, the hyphen, the apostrophe and the underscore.
_SIGNS = (
    r"\t-\r!-%(-,:-@\[-^{-~\u00a1-\u00b3\u00b6-\u00bf\u00d7\u02b0-\u02b8\u060c\u061b\u1d2c-\u1dbf"
    r"\u2014-\u2017\u201a-\u202e\u2030-\u2bff\u3001-\u3004\u3008-\u303f\u30fb\ufe0f\uff01-\uff0f\uff1a-\uff20"
    r"\U0001f000-\U0001faff"
)
# "Ravi s/o Kumar" and "Texas A&M" stay whole.
_SEPARATOR = re.compile(
    rf"((?:[{_SIGNS}]|/(?<!\b\w/)|&(?<!\b\w&)|(?<=\s)(?:and|AND|und|et|with|[-\u2013]+)(?=\s))"
    rf"(?:[\s{_SIGNS}/&]|(?<=\s)(?:and|AND)(?=\s))*)"
)
_AND_OTHERS = re.compile(r"\bet\.? al\b\.?|\b(?:and|&) (?:\d+ )?(?:others|more)\b|\.\.\.|…", re.IGNORECASE)
_FOOTNOTE_NUMBER = re.compile(r"\d+")
_LOST_SPACE = re.compile(r"(?<=[^\W\dA-Z_])(?=[A-Z])")
_RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_OTHER_SCRIPT = re.compile("[\u0370-\u1cff\u3040-\ud7af]")
_TEX_ACCENT = re.compile(r"\\(?:[^\w\s]|[a-zA-Z](?=[{ ]) ?)|[{}]|\\")
_HAS_TEX = re.compile(r"\{\\|\\\S\{")
_FORMER_NAME = re.compile(r"(?:n[eé]e?|born|geb\.?|formerly|previously) (.+)", re.IGNORECASE)
_LONGEST_NAME = 3


class Mention(NamedTuple):
    """Words that may be somebody's name."""

    text: str
    words: tuple[str, ...]
    is_whole: bool = True
    """The cell sets it apart. Otherwise it was cut from longer text, and no match with it is certain."""
    may_be_short: bool = True
    """Otherwise it is only somebody whose whole name it is: the "Lee" of "Lee, Ann" is not every Lee."""

    @property
    def name(self) -> Name:
        return Name(self.text, self.words)


@dataclass
class Cell:
    people: list[Mention] = field(default_factory=list)
    """As written, for telling which papers share an author."""
    other_readings: list[Mention] = field(default_factory=list)
    institutions: list[str] = field(default_factory=list)
    people_or_institutions: list[str] = field(default_factory=list)
    """Such as the second part of "Ann Lee, Google DeepMind"."""
    is_cut_short: bool = False

    @property
    def names_somebody(self) -> bool:
        words = (word for mention in self.people for word in mention.words)
        return any(len(word) > 1 and word not in UNKNOWN_AUTHORS for word in words)


def read_cell(text: str) -> Cell:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    if _HAS_TEX.search(text):
        text = _TEX_ACCENT.sub("", text)
    text, cuts = _AND_OTHERS.subn(";", EMAIL.sub(",", text) if "@" in text else text)
    cell = Cell(is_cut_short=cuts > 0)
    for bracket in _BRACKETS.finditer(text):
        _read_bracket(bracket[1], text[: bracket.start()], text[bracket.end() :], cell)
    runs = _runs(_BRACKETS.sub(",", text))
    # One bare word that is no half of a pair shows that "Lee, Wu and Dor" are three people.
    has_only_surnames = any(len(run) % 2 and all(map(_is_bare, run)) for run in runs)
    for run in runs:
        _read_people(run, has_only_surnames, cell)
    for before, after in pairwise(runs):
        # A line may have been broken within a name.
        is_complete = _is_surname_first(before) or _is_surname_first(after)
        if not is_complete and (_is_bare(before[-1]) or _is_bare(after[0])):
            cell.other_readings.append(_across(before[-1], after[0]))
    _read_institutions(runs, cell)
    for mention in [*cell.people, *cell.other_readings]:
        cell.other_readings += other_readings_of(mention)
    return cell


def mention_of(text: str, *, is_whole: bool = True, may_be_short: bool = True) -> Mention:
    return Mention(text, name_words(text), is_whole, may_be_short)


def other_readings_of(mention: Mention) -> Iterator[Mention]:
    """In Latin letters, without footnotes, with lost spaces, and in parts if it is too long for one name."""
    text, spellings = mention.text, [mention]
    if not text.isascii() and _OTHER_SCRIPT.search(text):
        text = in_latin_letters(text)
        spellings.append(mention._replace(words=name_words(text), is_whole=False))
    if _FOOTNOTE_NUMBER.search(text):
        text = _FOOTNOTE_NUMBER.sub(" ", text)
        # Without its number, "Person 12" is nobody in particular.
        if len(words := name_words(text)) > 1:
            spellings.append(mention._replace(words=words))
    if len(mention.words) > 2 and (closed := closed_up(text)) != text:
        spellings.append(mention._replace(words=name_words(closed), is_whole=False))
    if not text.istitle():
        with_initials = text if text.isupper() else _RUN_OF_INITIALS.sub(lambda run: " ".join(run[0]), text)
        for respelt in dict.fromkeys((_LOST_SPACE.sub(" ", text), with_initials)):
            if respelt != text:
                spellings.append(mention._replace(words=name_words(respelt), is_whole=False))
    yield from (spelling for spelling in spellings[1:] if spelling.words)
    for spelling in spellings:
        if mention.may_be_short and len(spelling.words) > _LONGEST_NAME:
            yield from _parts_of(spelling)


def _parts_of(mention: Mention) -> Iterator[Mention]:
    written = set(mention.text.split())
    words = [word for word in mention.words if not (word in PARTICLES and word in written)]
    if len(words) > _LONGEST_NAME:
        for length in range(2, _LONGEST_NAME + 1):
            for start in range(len(words) - length + 1):
                yield Mention(mention.text, tuple(words[start : start + length]), is_whole=False)


def _runs(text: str) -> list[list[Mention]]:
    """The pieces between separators. Those with commas between them form a run, which may be one name."""
    runs: list[list[Mention]] = [[]]
    parts = _SEPARATOR.split(text)
    for written, separator in zip(parts[::2], [*parts[1::2], ""], strict=True):
        piece = mention_of(written.strip())
        is_a_name = not "".join(piece.words).isdigit()
        if piece.words and is_a_name:
            runs[-1].append(piece)
        has_comma = any(comma in separator for comma in _COMMAS)
        if runs[-1] and (not has_comma or ";" in separator or "and" in separator):
            runs.append([])
    return [run for run in runs if run]


def _read_bracket(text: str, start: str, rest: str, cell: Cell) -> None:
    """It holds an institution, a team's members, or the name that somebody goes by."""
    cell.institutions.append(text)
    if names_an_organisation(text) and "," not in text:
        return
    pieces = [piece for run in _runs(text) for piece in run]
    for piece in pieces:
        cell.other_readings.append(
            piece._replace(is_whole=False, may_be_short=False) if _is_half(piece) else piece
        )
    for before, after in pairwise(pieces):
        if _is_bare(before) and _is_bare(after):
            cell.other_readings.append(_across(before, after))
    if (former := _FORMER_NAME.match(text)) and (given := re.search(r"\b([^\W\d]+) [^\W\d]+ ?$", start)):
        cell.other_readings.append(mention_of(f"{given[1]} {former[1]}", is_whole=False))
    if len(pieces) == 1 and (surname := re.match(r" ([^\W\d]+)\s*(?:$|[,;(])", rest)):
        cell.other_readings.append(mention_of(f"{text} {surname[1]}", is_whole=False))


def _read_people(run: Sequence[Mention], has_only_surnames: bool, cell: Cell) -> None:
    pieces = []
    for piece in run:
        if names_an_organisation(piece.text):
            cell.other_readings.append(piece._replace(is_whole=False, may_be_short=len(piece.words) > 2))
        else:
            pieces.append(piece)
    is_turned, has_halves = _is_surname_first(pieces), any(map(_is_half, pieces))
    for piece in pieces:
        if not _is_half(piece) or len(pieces) == 1:
            cell.people.append(piece)
        else:
            cell.other_readings.append(piece._replace(is_whole=not is_turned, may_be_short=has_only_surnames))
    for number, (surname, given) in enumerate(pairwise(pieces)):
        is_a_pair = number % 2 == 0
        turned = Mention(f"{surname.text}, {given.text}", given.words + surname.words, is_whole=is_a_pair)
        if _is_half(surname) or _is_half(given):
            if is_a_pair:
                cell.people.append(turned)
            elif not is_turned:
                cell.other_readings.append(turned)
        elif is_a_pair:
            cell.other_readings.append(turned._replace(may_be_short=False))
    # In "Ann Lee, Bo Wu" there is no Bo Lee. In anything less regular there may be.
    if is_turned and len(pieces) == len(run):
        return
    for before, after in pairwise(run):
        if has_halves or not (_is_plain_name(before) and _is_plain_name(after)):
            cell.other_readings.append(_across(before, after))


def _is_surname_first(run: Sequence[Mention]) -> bool:
    """As in "Lee, Ann, Wu, B."."""
    return len(run) % 2 == 0 and all(map(_is_half, run))


def _across(before: Mention, after: Mention) -> Mention:
    """The words on both sides of a separator, which may stand within a name."""
    text = f"{before.text}, {after.text}"
    return Mention(text, (before.words[-1], after.words[0]), is_whole=False)


def _read_institutions(runs: Sequence[Sequence[Mention]], cell: Cell) -> None:
    previous = None
    for run in runs:
        is_continued = False
        for piece in run:
            follows_a_name = previous is not None and not _is_half(previous)
            may_be_campus = is_continued and piece is run[-1] and " of " in cell.institutions[-1]
            if may_be_campus or (is_continued and (_is_bare(piece) or names_an_organisation(piece.text))):
                cell.institutions[-1] += f", {piece.text}"
            elif names_an_organisation(piece.text) or (follows_a_name and _stands_out(piece)):
                cell.institutions.append(piece.text)
                is_continued = True
            else:
                is_continued = False
                if previous is not None:
                    cell.people_or_institutions.append(piece.text)
            previous = piece


def _stands_out(piece: Mention) -> bool:
    """After a full name, "Google" or "MIT CSAIL" is seldom another one."""
    return _is_bare(piece) or is_acronym(piece.text.split()[0])


def _is_plain_name(piece: Mention) -> bool:
    return len(piece.words) == 2 and "".join(piece.words).isalpha() and not names_an_organisation(piece.text)


def _is_bare(piece: Mention) -> bool:
    return len(piece.words) == 1 and len(piece.words[0]) > 1


def _is_half(piece: Mention) -> bool:
    """One word, or nothing but initials."""
    return len(piece.words) == 1 or max(map(len, piece.words)) == 1
