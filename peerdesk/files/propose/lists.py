"""Weighs a sheet as each kind of list: a row for each paper, person, pair or review."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from peerdesk.files.propose.candidate import Candidate, Columns, points_for
from peerdesk.files.propose.list_facts import list_facts
from peerdesk.files.propose.roles import list_layout


@dataclass(frozen=True)
class ListKind:
    needs: tuple[str, ...]
    """Facts that must all hold."""
    weights: Mapping[str, float]
    """Points for each fact that holds."""


# A fact is a column's meaning, such as "abstract", or one of those that list_facts.py defines.
_KINDS = {
    "papers": ListKind(("a paper",), {
        "a paper": 1, "title": 1, "abstract": 2, "authors": 3, "author_emails": 2, "reviews_needed": 3,
        "link": 1, "grades": 2, "a form": 1, "named papers": 3, "hinted papers": 1,
        "named reviewers": -2, "reviewer": -3, "papers repeat": -1, "a load": -4, "senior": -4, "seats": -6,
        "a list of conflicts": -6, "a value of a pair": -6, "a review": -8, "papers are only mentioned": -3,
    }),
    "reviewers": ListKind(("a person or a named id",), {
        "a person or a named id": 2, "reviewer": 1, "a load": 3, "senior": 3, "collaborators": 2, "limit": 1,
        "named reviewers": 3, "hinted reviewers": 1,
        "named papers": -3, "paper": -6, "title": -3, "team": -1, "abstract": -1, "authors": -3,
        "a list of conflicts": -6, "similarity": -6, "a review": -6, "people are only mentioned": -3,
    }),
    "publications": ListKind(("title", "a person", "no id"), {
        "title": 2, "reviewer": 3, "known people": 2, "papers elsewhere": 3, "named publications": 5,
        "named reviewers": -4, "named papers": -4, "named for pairs": -8, "a form": -6, "known titles": -6,
        "authors": -1, "a load": -6, "conflict": -6, "bid": -6, "a review": -8,
    }),
    "authors": ListKind(("paper", "a person", "named authors alone"), {"paper": 12}),
    "topics": ListKind(("topics", "named topics", "one side alone"), {"topics": 9}),
    "bids": ListKind(("a pair", "a bid"), {"a bid": 8, "named bids": 1, "grade": -1}),
    "conflicts": ListKind(("a pair or a list of conflicts",), {
        "a pair or a list of conflicts": 2, "conflict": 2, "a reason": 2, "a list of conflicts": 3,
        "named conflicts": 4, "a bid": -9, "a value beside a conflict": -9, "grade": -4, "seed": -6,
    }),
    "similarity": ListKind(("a pair", "a similarity"), {
        "a pair": 2, "similarity": 4, "fractions": 3, "named similarity": 4, "opened for similarity": 3.5,
        "opened for reviews": -3, "named reviews": -4, "a bid": -9, "grade": -3, "parts of a review": -2,
        "seed": -9,
    }),
    "limits": ListKind(("a pair", "limit"), {"limit": 6, "a bid": -9, "similarity": -9}),
    "assignment": ListKind(("a pair or seats",), {
        "a pair or seats": 2, "seats": 3, "seed": 18, "named assignment": 4,
        "conflict": -3, "a bid": -9, "similarity": -9, "limit": -9, "grade": -4,
    }),
    "reviews": ListKind(("a subject", "a grade"), {
        "a grade": 4, "grade": 3, "slots": 4, "parts of a review": 3, "named reviews": 3,
        "opened for reviews": 2,
        "fractions alone": -3, "a bid": -7, "similarity": -2, "limit": -7, "a score of something else": -4,
    }),
}  # fmt: skip


def list_candidates(columns: Columns) -> Iterator[Candidate]:
    facts = list_facts(columns)
    for kind, weighing in _KINDS.items():
        if all(facts.get(need) for need in weighing.needs):
            yield Candidate(list_layout(kind, columns), points_for(facts, weighing.weights))
        elif kind == columns.context.choice.kind:
            yield Candidate(list_layout(kind, columns), 0)
