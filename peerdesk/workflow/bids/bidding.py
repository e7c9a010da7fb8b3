"""Who has bid, which papers still need bids, and whom to ask for them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np

from peerdesk.evidence.terms import TermVectors
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.mail import REMINDED_TO_BID, Dispatch, Fate, Kind
from peerdesk.model.workshop import Bid, IdPair, Paper, Workshop, ids_among
from peerdesk.workflow.data.fit import fit_of
from peerdesk.workflow.project import Project

_PEOPLE_TO_ASK = 3


def bidders(project: Project) -> list[int]:
    return [r for r, reviewer in enumerate(project.workshop.reviewers) if reviewer.takes_papers]


def yet_to_bid(project: Project) -> list[int]:
    """A sheet counts as a reply even if it is empty, or waits for the chair's answer."""
    workshop, waiting = project.workshop, project.inbox.waiting.values()
    counts = workshop.answered_mask.sum(axis=0)
    senders = {ids[1] for ids in chain(project.round.bid_times, *(file.pairs for file in waiting))}
    return [r for r in bidders(project) if not counts[r] and workshop.reviewers[r].id not in senders]


def asked_for_bids(project: Project) -> dict[str, list[Dispatch]]:
    """By reviewer, the requests and reminders that they have had, or may have had."""
    ids, messages = ids_among(project.workshop.reviewers), defaultdict(list)
    for each in project.sent.values():
        is_about_bids = each.kind is Kind.BIDS or each.told == REMINDED_TO_BID
        if is_about_bids and each.fate is not Fate.NOT_SENT and each.about in ids:
            messages[ids[each.about]].append(each)
    return dict(messages)


def has_bidding(project: Project) -> bool:
    return bool(asked_for_bids(project)) or len(yet_to_bid(project)) < len(bidders(project))


@dataclass(frozen=True)
class Unwanted:
    """A paper that fewer people want than it needs."""

    paper: int
    willing: int
    likeliest: tuple[int, ...]
    """Of those who have given no bid on it. Whoever is already asked comes first."""


def unwanted_papers(project: Project) -> list[Unwanted]:
    """The least wanted first."""
    workshop = project.workshop
    if workshop.bids is None:
        return []
    is_willing = workshop.willing_mask & ~workshop.never_mask
    willing, usual = is_willing.sum(axis=1), project.settings.loads.per_paper
    needed = [usual if each.reviews_needed is None else each.reviews_needed for each in workshop.papers]
    papers = sorted(
        np.flatnonzero((willing < needed) & ~workshop.are_among(workshop.elsewhere)).tolist(),
        key=willing.item,
    )
    likeness = fit_of(workshop, project.settings)[0][papers] + _like_their_choices(
        workshop, is_willing, papers
    )
    is_open, times_named = (
        workshop.bid_mask(Bid.NO_ANSWER) & ~workshop.never_mask,
        np.zeros(workshop.shape[1]),
    )
    is_asked = np.zeros_like(is_open)
    for pair in filter(None, map(workshop.pair_of, project.round.asked_to_look)):
        is_asked[pair] = True
    found = []
    for paper, own in zip(papers, likeness, strict=True):
        # Among equals, the papers are spread over the committee.
        order = np.lexsort((times_named, -own, ~is_asked[paper]))
        people = order[is_open[paper, order]][: max(_PEOPLE_TO_ASK, is_asked[paper].sum())]
        times_named[people] += 1
        found.append(Unwanted(paper, int(willing[paper]), tuple(people.tolist())))
    return found


def _like_their_choices(workshop: Workshop, is_willing: Bools, papers: Sequence[int]) -> Floats:
    """For each of these papers and each reviewer, its mean cosine with the papers that they want."""
    vectors = _vectors_of(workshop.papers)
    cosines = (vectors[papers] @ vectors.T).toarray()
    return np.asarray(cosines @ is_willing / np.maximum(is_willing.sum(axis=0), 1))


@lru_cache(maxsize=1)
def _vectors_of(papers: tuple[Paper, ...]) -> Any:
    return TermVectors([" ".join((each.title, each.abstract, *each.topics)) for each in papers]).matrix


def ask_to_look(project: Project, ticks: Mapping[IdPair, bool]) -> Project:
    asked = {ids for ids in (*project.round.asked_to_look, *ticks) if ticks.get(ids, True)}
    return replace(project, round=replace(project.round, asked_to_look=frozenset(asked)))
