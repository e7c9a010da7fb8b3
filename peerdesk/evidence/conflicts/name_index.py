"""Finds somebody among the authors of all papers, without comparing them with each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from peerdesk.evidence.conflicts.cells import Cell, Mention
from peerdesk.model.people import (
    Match,
    compare_names,
    first_letters,
    in_every_order,
    name_keys,
    without_umlaut,
)

# Chinese, Japanese and Korean names need no space between or within them.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}")
_MOST_WORDS = 50
"""Anything longer is prose, and only its parts can be names."""


class Sighting(NamedTuple):
    paper: int
    text: str
    match: Match


def best_of(sightings: Sequence[Sighting]) -> list[Sighting]:
    """A certain one for each paper that has one, and otherwise all of its possible ones."""
    certain = {each.paper: each for each in reversed(sightings) if each.match is Match.CERTAIN}
    return [*certain.values(), *dict.fromkeys(each for each in sightings if each.paper not in certain)]


class NameIndex:
    def __init__(self) -> None:
        self._by_key: dict[str, list[tuple[int, Mention]]] = defaultdict(list)
        self._by_letters: dict[str, list[tuple[int, Mention]]] = defaultdict(list)
        self._by_word: dict[str, dict[str, list[tuple[int, Mention]]]] = defaultdict(dict)
        """By one word of the name, and then by the first letter of another; "" if it has no other."""
        self._unspaced: list[tuple[int, Mention]] = []
        self._found: dict[Mention, tuple[Sighting, ...]] = {}

    def add_cell(self, paper: int, cell: Cell) -> None:
        for mention in (*cell.people, *cell.other_readings):
            self.add(paper, mention)

    def add(self, paper: int, mention: Mention) -> None:
        entry, words = (paper, mention), mention.words
        if len(words) > _MOST_WORDS:
            return
        self._found.clear()
        for key in name_keys(mention.name):
            self._by_key[key].append(entry)
        self._by_letters[letters := "".join(words)].append(entry)
        if not letters.isascii() and _UNSPACED.search(mention.text):
            self._unspaced.append(entry)
        for word in words:
            if mention.may_be_short and len(word) > 1:
                by_letter = self._by_word[without_umlaut(word)]
                for letter in {other[0] for other in words if other != word} or {""}:
                    by_letter.setdefault(letter, []).append(entry)

    def find(self, name: Mention) -> list[Sighting]:
        """Each paper once, with its best match."""
        if len(name.words) > _MOST_WORDS:
            return []
        if name not in self._found:
            self._found[name] = self._look_up(name)
        return list(self._found[name])

    def _look_up(self, wanted: Mention) -> tuple[Sighting, ...]:
        found: dict[int, Sighting] = {}
        name = wanted.name
        candidates = [entry for key in name_keys(name) for entry in self._by_key.get(key, ())]
        for letters in in_every_order(name.words):
            candidates += self._by_letters.get(letters, ())
        if wanted.may_be_short:
            candidates += self._with_a_word_of(name.words)
        for paper, mention in candidates:
            match = compare_names(name, mention.name)
            if match is Match.CERTAIN and wanted.is_whole and mention.is_whole:
                found[paper] = Sighting(paper, mention.text, Match.CERTAIN)
            elif match:
                found.setdefault(paper, Sighting(paper, mention.text, Match.POSSIBLE))
        for paper, mention in self._unspaced_around(name.words):
            found.setdefault(paper, Sighting(paper, mention.text, Match.POSSIBLE))
        return tuple(found.values())

    def _unspaced_around(self, words: tuple[str, ...]) -> Iterator[tuple[int, Mention]]:
        for letters in in_every_order(words) if self._unspaced else ():
            if _UNSPACED.fullmatch(letters):
                yield from (entry for entry in self._unspaced if letters in "".join(entry[1].words))

    def _with_a_word_of(self, words: tuple[str, ...]) -> Iterator[tuple[int, Mention]]:
        for word in words:
            if not (by_letter := self._by_word.get(without_umlaut(word))):
                continue
            others = [other for other in words if other != word]
            wanted = {""}.union(*map(first_letters, others))
            for letter in sorted(wanted & by_letter.keys()) if others else by_letter:
                yield from by_letter[letter]
