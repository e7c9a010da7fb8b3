"""Looks for the authors and their institutions in what a reviewer wrote about their conflicts."""

import re
from collections import defaultdict
from collections.abc import Sequence

from peerdesk.evidence.people import author_keys
from peerdesk.evidence.word_lists import COUNTRIES, FILLERS, NO_INSTITUTION, PARTS_OF_ONE
from peerdesk.model.people import TITLES, plain_words
from peerdesk.model.workshop import Paper

_COMMON = FILLERS | PARTS_OF_ONE | {"university", "college", "institute", "lab", "labs"}


class Mentions:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self._by_word: dict[str, list[tuple[frozenset[str], int, str]]] = defaultdict(list)
        for position, paper in enumerate(papers):
            for text in (*paper.authors, *paper.affiliations):
                for part in re.split(r"[,;()|]|\s(?:and|&)\s(?!\w+(?:\)|$))", text):
                    self._add(
                        frozenset(word for word in plain_words(part) if len(word) > 1) - TITLES - _COMMON,
                        position,
                        part.strip(),
                    )
            for key, text in author_keys(paper).items():
                self._add(frozenset(plain_words(key)), position, text)

    def _add(self, words: frozenset[str], paper: int, text: str) -> None:
        if words and " ".join(plain_words(text)) not in COUNTRIES | NO_INSTITUTION:
            self._by_word[min(words)].append((words, paper, text))

    def found_in(self, declaration: str) -> list[tuple[int, str]]:
        """Each paper with an author or an institution whose distinctive words are all in the declaration."""
        written = set(plain_words(declaration))
        return [
            (paper, text)
            for word in sorted(written)
            for words, paper, text in self._by_word.get(word, ())
            if words <= written
        ]
