"""Tells whether a reviewer's remark in a column such as "Anything else?" may declare a conflict."""

from collections.abc import Collection
from functools import cached_property
from itertools import pairwise

from peerdesk.files import vocabulary as words
from peerdesk.files.recognition.headers import without_brackets, words_in
from peerdesk.files.tables.cell_lists import papers_mentioned, says_nothing
from peerdesk.files.tables.directory import Directory
from peerdesk.model.people import plain_words
from peerdesk.model.workshop import Paper

_FEWEST_WORDS = 4
"""A shorter cell is a detail, such as a name or a town, and no remark."""


class Remarks:
    def __init__(self, directory: Directory, papers: Collection[Paper]) -> None:
        self._directory, self._papers = directory, papers

    def may_declare_a_conflict(self, text: str) -> bool:
        return self._has_the_words_for_one(text) or self._names_a_submission(text)

    def _has_the_words_for_one(self, text: str) -> bool:
        found = set(words_in(text))
        is_a_refusal = found & words.NEGATION and found & words.JUDGING and found & words.PAPER
        is_a_relation = "my" in found and found & (words.RELATIONS | words.FAMILY)
        is_a_conflict = found & words.CONFLICT and not says_nothing(text, self._directory)
        return bool(is_a_refusal or is_a_relation or is_a_conflict)

    def _names_a_submission(self, text: str) -> bool:
        """Or one of its authors. No list of words holds every way of putting a conflict."""
        found = plain_words(text)
        if len(found) < _FEWEST_WORDS:
            return False
        names_an_author = not self._full_names.isdisjoint(map(frozenset, pairwise(found)))
        return names_an_author or bool(papers_mentioned(text, self._directory))

    @cached_property
    def _full_names(self) -> set[frozenset[str]]:
        """Neighbouring words of the authors' cells, in either order."""
        cells = (cell for paper in self._papers for cell in paper.authors)
        names = (plain_words(name) for cell in cells for name in without_brackets(cell).split(" and "))
        return {frozenset(pair) for name in names for pair in pairwise(name) if min(map(len, pair)) > 1}
