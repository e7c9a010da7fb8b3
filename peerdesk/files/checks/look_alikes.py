"""Finds a person who became two, through a slip or a short form of their name, where no list caught it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from peerdesk.files.read.directory import Directory
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.table import Table
from peerdesk.model.people import likeness, plain_words
from peerdesk.model.problems import Place

_SHORTEST_WORD = 2
_LARGEST_GROUP = 60
_LEAST_LIKENESS = 0.7


@dataclass(frozen=True)
class LookAlike:
    rare: int
    usual: int


def look_alikes(people: Directory, tables: Sequence[Table], findings: Findings) -> list[LookAlike]:
    ids = people.ids
    pairs = [
        (first, second)
        for first, second in _worth_comparing(people)
        if not _are_told_apart(first, second, ids, people, findings)
        and likeness(people.names[first][0], people.names[second][0]) >= _LEAST_LIKENESS
    ]
    if not pairs:
        return []
    papers = _papers_of(people, tables)
    found: dict[int, LookAlike] = {}
    for first, second in pairs:
        usual, rare = sorted((first, second), key=lambda person: -len(papers[person]))
        is_one_sheet = _sheet(people.places[first]) == _sheet(people.places[second])
        if not is_one_sheet and findings.table_at(people.places[second]).kind == "reviewers":
            usual, rare = first, second
        # Two people who are both busy in one sheet, or who meet on a paper there, are two people.
        is_a_slip = len(papers[rare]) == 1 or len(papers[rare]) * 3 <= len(papers[usual])
        if not papers[first] & papers[second] and (is_a_slip or not is_one_sheet):
            found.setdefault(rare, LookAlike(rare, usual))
    return list(found.values())


def _worth_comparing(people: Directory) -> list[tuple[int, int]]:
    """Those whose names share the start of a word."""
    groups = defaultdict(list)
    for position, names in enumerate(people.names):
        found = (
            plain_words(names[0]) if names and "@" not in names[0] and position not in people.absent else ()
        )
        for start in {word[:3] for word in found if len(word) >= _SHORTEST_WORD}:
            groups[start].append(position)
    small = [group for group in groups.values() if len(group) <= _LARGEST_GROUP]
    return sorted({pair for group in small for pair in combinations(group, 2)})


def _are_told_apart(
    first: int, second: int, ids: Sequence[str], people: Directory, findings: Findings
) -> bool:
    """By an id or an email of their own, by standing side by side in one list, or by the chair."""
    if (
        people.names[second][0] != ids[second]
        or people.answer_for(ids[first])
        or people.answer_for(ids[second])
    ):
        return True
    places = people.places[first], people.places[second]
    table = findings.table_at(places[0])
    return _sheet(places[0]) == _sheet(places[1]) and (table.kind == "reviewers" or table.is_grid)


def _sheet(place: Place) -> tuple[str, str]:
    return place.file, place.sheet


def _papers_of(people: Directory, tables: Sequence[Table]) -> dict[int | None, set[tuple[Table, str]]]:
    papers: dict[int | None, set[tuple[Table, str]]] = defaultdict(set)
    for table in tables:
        for record in table.records():
            papers[people.certain_match(record.called("reviewer"))].add((table, record.called("paper")))
    return papers
