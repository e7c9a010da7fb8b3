"""Finds a person who became two, through a slip or a short form of their name, where no list caught it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from peerdesk.files.recognition.layout import GRID, Table
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.model.people import likeness, plain_words
from peerdesk.model.problems import Place

_SHORTEST_WORD = 2
_LARGEST_GROUP = 60


@dataclass(frozen=True)
class LookAlike:
    rare: int
    usual: int


def look_alikes(people: Directory, tables: Sequence[Table], findings: Findings) -> list[LookAlike]:
    pairs = [
        (first, second)
        for first, second in _alike(people)
        if not _are_told_apart(first, second, people, findings)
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


def _alike(people: Directory) -> list[tuple[int, int]]:
    """Only those who share the start of a word are compared."""
    groups = defaultdict(list)
    for position, names in enumerate(people.names):
        for start in {
            word[:3]
            for name in names[:1]
            if "@" not in name
            for word in plain_words(name)
            if len(word) >= _SHORTEST_WORD
        }:
            groups[start].append(position)
    pairs = {
        pair for group in groups.values() if len(group) <= _LARGEST_GROUP for pair in combinations(group, 2)
    }
    return [(a, b) for a, b in sorted(pairs) if likeness(people.names[a][0], people.names[b][0]) >= 0.7]


def _are_told_apart(first: int, second: int, people: Directory, findings: Findings) -> bool:
    """By an id or an email of their own, by standing side by side in one list, or by the chair."""
    ids = people.ids[first], people.ids[second]
    if any(people.answer_for(id_) for id_ in ids) or people.names[second][0] != ids[1]:
        return True
    places = people.places[first], people.places[second]
    table = findings.table_at(places[0])
    return _sheet(places[0]) == _sheet(places[1]) and (table.kind == "reviewers" or table.is_grid)


def _sheet(place: Place) -> tuple[str, str]:
    return place.file, place.sheet


def _papers_of(people: Directory, tables: Sequence[Table]) -> dict[int | None, set[tuple[Table, str]]]:
    papers: dict[int | None, set[tuple[Table, str]]] = defaultdict(set)
    for table in tables:
        if table.is_grid and table.names_papers:
            for column in table.columns[GRID]:
                papers[people.certain_match(table.label(column))] |= {
                    (table, str(row)) for row in range(len(table.sheet))
                }
        else:
            for record in table.records():
                papers[people.certain_match(record.identity("reviewer")[0])].add(
                    (table, record.identity("paper")[0])
                )
    return papers
