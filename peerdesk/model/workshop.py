"""The papers, the reviewers, and what is known about each pair of them."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.evidence import Embeddings, Reason, Search
from peerdesk.model.people import EMAIL
from peerdesk.model.wording import listed

Pair = tuple[int, int]
"""A paper's and a reviewer's position in the workshop."""
IdPair = tuple[str, str]
SIDES = ("paper", "reviewer")


class Bid(IntEnum):
    NO_ANSWER = 0
    YES = 1
    MAYBE = 2
    NO = 3
    CONFLICT = 4

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Identity:
    """How else the files know a paper or a person. The id itself never changes."""

    file_id: str = ""
    """What its list calls it now, if that is no longer its id."""
    aliases: tuple[str, ...] = ()
    """Its other titles, names and addresses."""
    merged_ids: tuple[str, ...] = ()
    """Of the entries that the chair merged into it."""
    is_gone: bool = False
    """The files no longer list it."""


@dataclass(frozen=True)
class Paper:
    id: str
    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()
    author_emails: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    track: str = ""
    reviews_needed: int | None = None
    link: str = ""
    """Where its PDF is."""
    extras: tuple[tuple[str, str], ...] = ()
    """The columns that PeerDesk has no use for, as (header, text)."""
    collaborators: tuple[str, ...] = ()
    """The people and institutions that its authors say they work with."""
    # Without a repr it stays out of the fingerprint: a new number in a file puts no assignment out of date.
    identity: Identity = field(default=Identity(), repr=False)

    @property
    def label(self) -> str:
        return f"{self.id}: {self.title}" if self.title else self.id

    @property
    def phrase(self) -> str:
        """For a sentence: "paper 12 (A title)"."""
        return f"paper {self.id} ({self.title})" if self.title else f"paper {self.id}"


@dataclass(frozen=True)
class Reviewer:
    id: str
    name: str = ""
    email: str = ""
    affiliation: str = ""
    topics: tuple[str, ...] = ()
    senior: bool = False
    min_load: int | None = None
    max_load: int | None = None
    tracks: tuple[str, ...] = ()
    """Empty means all."""
    collaborators: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    """Email domains that they declared a conflict with."""
    declarations: tuple[str, ...] = ()
    """Conflicts in their own words, which name people or institutions."""
    extras: tuple[tuple[str, str], ...] = ()
    identity: Identity = field(default=Identity(), repr=False)
    stands_in_for: str = field(default="", repr=False)
    """The id of the reviewer whose seats this substitute fills."""
    written: tuple[str, ...] = field(default=(), repr=False)
    """Their answers about conflicts, whole, with the parts that name papers."""
    family_name: str = field(default="", repr=False)
    """Where the files have a column for it."""

    @property
    def takes_papers(self) -> bool:
        return self.max_load != 0

    @property
    def address(self) -> str:
        """A form knows people by their address, so it may be their id."""
        return self.email or (self.id if EMAIL.fullmatch(self.id) else "")

    @property
    def short_label(self) -> str:
        return self.name or self.id

    @property
    def label(self) -> str:
        known_as = self.address if EMAIL.fullmatch(self.id) else self.id
        return f"{self.name} ({known_as})" if self.name not in ("", known_as) else known_as


AnyEntry = Paper | Reviewer
Entry = TypeVar("Entry", Paper, Reviewer)


def name_of(entry: AnyEntry) -> str:
    return entry.title if isinstance(entry, Paper) else entry.name


def ids_among(entries: Iterable[AnyEntry]) -> dict[str, str]:
    """Each id, also of an entry that was merged into another, with the id that it has now."""
    return {id_: each.id for each in entries for id_ in (each.id, *each.identity.merged_ids)}


def id_in_the_files(entry: AnyEntry) -> str:
    return entry.identity.file_id or entry.id


@dataclass(frozen=True)
class Publication:
    reviewer: int
    title: str
    abstract: str = ""


@dataclass(frozen=True, eq=False)
class Workshop:
    papers: tuple[Paper, ...] = ()
    reviewers: tuple[Reviewer, ...] = ()
    bids: NDArray[np.int8] | None = None
    """Papers by reviewers, as `Bid` codes."""
    scores: Floats | None = None
    """Similarities as the files gave them; NaN where they gave none."""
    conflicts: Mapping[Pair, str] = field(default_factory=dict)
    """Every conflict, whichever table it came from, with its reason."""
    limits: Mapping[Pair, float] = field(default_factory=dict)
    kept: frozenset[Pair] = frozenset()
    publications: tuple[Publication, ...] = ()
    embeddings: Embeddings | None = None
    detected: frozenset[Pair] = frozenset()
    """The conflicts that PeerDesk found, and nobody declared."""
    possible: frozenset[Pair] = frozenset()
    """Those of them that are in doubt. They block a new seat, but take away no seat."""
    likely: frozenset[Pair] = frozenset()
    """Those of the possible ones that also hold a review, and that no pin overrules."""
    authorships: frozenset[Pair] = frozenset()
    """Where the reviewer is an author, or may be one."""
    colleagues: tuple[tuple[int, ...], ...] = ()
    """The groups of reviewers who share an affiliation."""
    on_top: frozenset[str] = frozenset()
    """The ids of the papers that are drawn after the rest, because one of several chairs has a conflict."""
    elsewhere: frozenset[str] = frozenset()
    """The ids of those for which another chair's project finds the reviewers and writes the messages."""
    chair_conflicts: Mapping[str, Mapping[int, str]] = field(
        default_factory=dict, metadata={"is_stored": False}
    )
    """By paper, the reason of each chair who has one."""
    search: Search = field(default_factory=Search, metadata={"is_stored": False})
    reasons: Mapping[Pair, Sequence[Reason]] = field(default_factory=dict, metadata={"is_stored": False})
    """All that the search found about each pair, also what the chair has dismissed."""
    withdrawn: Mapping[str, Paper] = field(default_factory=dict, metadata={"is_stored": False})
    """By id. They take no part, and are here so that they can be named and counted."""
    former_reviewers: Mapping[str, Reviewer] = field(default_factory=dict, metadata={"is_stored": False})

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.papers), len(self.reviewers)

    @property
    def can_assign(self) -> bool:
        return bool(self.papers and self.reviewers)

    @cached_property
    def conflict_mask(self) -> Bools:
        return self._mask(list(self.conflicts))

    @cached_property
    def certain_mask(self) -> Bools:
        return self.conflict_mask & ~self._mask(list(self.possible)) if self.possible else self.conflict_mask

    @cached_property
    def forbidden_mask(self) -> Bools:
        """Certain conflicts, and pairs with a limit of 0."""
        return self.certain_mask | self._mask([pair for pair, limit in self.limits.items() if limit == 0])

    @cached_property
    def closed_mask(self) -> Bools:
        """Where no review may be asked for: forbidden pairs, and reviewers who take no papers."""
        closed = self.forbidden_mask.copy()
        closed[:, [r for r, each in enumerate(self.reviewers) if each.max_load == 0]] = True
        return closed

    @cached_property
    def never_mask(self) -> Bools:
        """Where no new seat may be given."""
        return self.closed_mask | self.conflict_mask if self.possible else self.closed_mask

    def bid_mask(self, *bids: Bid) -> Bools:
        return np.zeros(self.shape, dtype=bool) if self.bids is None else np.isin(self.bids, bids)

    @cached_property
    def answered_mask(self) -> Bools:
        return self.bid_mask(Bid.YES, Bid.MAYBE, Bid.NO)

    @cached_property
    def willing_mask(self) -> Bools:
        return self.bid_mask(Bid.YES, Bid.MAYBE)

    @cached_property
    def kept_mask(self) -> Bools:
        return self._mask(list(self.kept - self.likely))

    @cached_property
    def paper_positions(self) -> dict[str, int]:
        return {paper.id: position for position, paper in enumerate(self.papers)}

    @cached_property
    def reviewer_positions(self) -> dict[str, int]:
        return {reviewer.id: position for position, reviewer in enumerate(self.reviewers)}

    @cached_property
    def tracks(self) -> dict[str, str]:
        """By paper. "Short" and "short" are one track, in the spelling that most papers have."""
        spellings: dict[str, str] = {}
        for track, _ in Counter(paper.track for paper in self.papers).most_common():
            spellings.setdefault(_track_key(track), track)
        return {paper.id: spellings[_track_key(paper.track)] for paper in self.papers}

    @cached_property
    def names(self) -> list[str]:
        """Of the reviewers, for the chair's eyes. Namesakes get their affiliation, or else their id."""
        by_name = Counter(each.short_label for each in self.reviewers)
        by_place = Counter((each.short_label, each.affiliation) for each in self.reviewers)
        names = []
        for each in self.reviewers:
            if by_name[each.short_label] == 1:
                names.append(each.short_label)
            elif each.affiliation and by_place[each.short_label, each.affiliation] == 1:
                names.append(f"{each.short_label} ({each.affiliation})")
            else:
                names.append(each.label)
        return names

    def pair_of(self, ids: tuple[str, str]) -> Pair | None:
        paper, reviewer = self.paper_positions.get(ids[0]), self.reviewer_positions.get(ids[1])
        return None if paper is None or reviewer is None else (paper, reviewer)

    def ids_of(self, pair: Pair) -> tuple[str, str]:
        return self.papers[pair[0]].id, self.reviewers[pair[1]].id

    def has_certain_conflict(self, ids: IdPair) -> bool:
        pair = self.pair_of(ids)
        return pair in self.conflicts and pair not in self.possible

    def entries(self, side: str) -> tuple[AnyEntry, ...]:
        """Of the side "paper" or "reviewer"."""
        return self.papers if side == "paper" else self.reviewers

    def absent(self, side: str) -> Mapping[str, AnyEntry]:
        return self.withdrawn if side == "paper" else self.former_reviewers

    def with_the_absent(self, side: str) -> list[Any]:
        """Those who are withdrawn come last."""
        return [*self.entries(side), *self.absent(side).values()]

    def entry(self, side: str, id_: str) -> Any:
        return self.paper(id_) if side == "paper" else self.reviewer(id_)

    def paper(self, id_: str) -> Paper:
        """Also one that is withdrawn. An unknown one has only its id."""
        position = self.paper_positions.get(id_)
        return self.withdrawn.get(id_, Paper(id_)) if position is None else self.papers[position]

    def reviewer(self, id_: str) -> Reviewer:
        position = self.reviewer_positions.get(id_)
        return self.former_reviewers.get(id_, Reviewer(id_)) if position is None else self.reviewers[position]

    def title_of(self, paper: str) -> str:
        return self.paper(paper).title

    def paper_phrase(self, paper: str) -> str:
        return self.paper(paper).phrase

    def papers_phrase(self, papers: Iterable[str], most: int = 2) -> str:
        return listed(map(self.paper_phrase, dict.fromkeys(papers)), most)

    def pair_phrase(self, ids: IdPair) -> str:
        """For a sentence: "Ann Lee on paper 12 (A title)"."""
        return f"{self.reviewer_name(ids[1]) or 'an unnamed reviewer'} on {self.paper_phrase(ids[0])}"

    def paper_label(self, paper: str) -> str:
        """For a table: "12: A title"."""
        return self.paper(paper).label

    def reviewer_label(self, reviewer: str) -> str:
        return self.reviewer(reviewer).label

    def reviewer_name(self, reviewer: str) -> str:
        position = self.reviewer_positions.get(reviewer)
        return self.reviewer(reviewer).short_label if position is None else self.names[position]

    def bid_word(self, paper: int, reviewer: int) -> str:
        return "" if self.bids is None else Bid(self.bids[paper, reviewer]).word

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever anything that an assignment rests on, or prints, changes."""
        pins = sorted(self.kept - self.likely), sorted(self.kept & self.possible)
        people = sorted(self.authorships), self.colleagues
        pairs = sorted(self.conflicts), sorted(self.limits.items()), pins, people
        digest = hashlib.sha256(ascii((self.papers, self.reviewers, self.publications, pairs)).encode())
        if self.on_top or self.elsewhere:
            digest.update(ascii(sorted(self.on_top | self.elsewhere)).encode())
        for grid in (self.bids, self.scores, self.embeddings.vectors if self.embeddings else None):
            digest.update(b"none" if grid is None else np.ascontiguousarray(grid).ravel().data)
        return digest.hexdigest()

    def are_among(self, ids: Container[str]) -> Bools:
        """For each paper."""
        return np.array([each.id in ids for each in self.papers], dtype=bool)

    def _mask(self, pairs: list[Pair]) -> Bools:
        mask = np.zeros(self.shape, dtype=bool)
        if pairs:
            mask[tuple(np.array(pairs).T)] = True
        return mask


def _track_key(track: str) -> str:
    return " ".join(track.casefold().split())
