"""Matches the rows of a download to the known entries, one to one, by several pieces of evidence."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from peerdesk.files.identity.register import Known, Presence, Register, Sighting
from peerdesk.files.read.forms import minute_of
from peerdesk.files.values import id_key, title_likeness
from peerdesk.model.people import compare_names, emails_in, name_in, names_in, plain_words, spellings_of
from peerdesk.model.workshop import Paper

_MUCH_LIKE = 0.75
_MOST_COMPARED = 250_000


class Clue(Enum):
    NUMBER = "number"
    TIME = "time"
    NAME = "name"
    """For a paper, its title."""
    ABSTRACT = "abstract"
    PEOPLE = "people"
    """A paper's sender or authors, or a person's address."""


Clues = dict[Clue, frozenset[Hashable]]
"""Those that there are. One agrees if two sets share a member."""
_UNIQUE = frozenset({Clue.TIME, Clue.ABSTRACT})
"""No other entry can come to have these, as it can a number or a common title."""


@dataclass(frozen=True)
class Comparison:
    """Of a row with a known entry."""

    known: int
    agreeing: frozenset[Clue]
    differing: frozenset[Clue]
    has_a_similar_name: bool

    @property
    def weight(self) -> int:
        return len(self.agreeing) + self.has_a_similar_name


class Matcher:
    def __init__(self, rows: Sequence[Sighting], register: Register, *, trusts_numbers: bool) -> None:
        self._rows, self._known, self._trusts_numbers = rows, register.entries, trusts_numbers
        self._busy = register.worked_on | register.reviewed
        self._row_clues = [self._clues_in(row) for row in rows]
        self._known_clues = [self._clues_of(each) for each in self._known]
        self._index: dict[tuple[Clue, Hashable], list[int]] = defaultdict(list)
        for known, clues in enumerate(self._known_clues):
            for clue, keys in clues.items():
                for key in keys:
                    self._index[clue, key].append(known)

    def _clues_in(self, sighting: Sighting) -> Clues:
        entry = sighting.entry
        keys: dict[Clue, Collection[Hashable]] = {
            Clue.NUMBER: [id_key(sighting.number)] if self._trusts_numbers else [],
            Clue.TIME: [minute_of(time) for time in sighting.times],
        }
        if isinstance(entry, Paper):
            keys[Clue.NAME] = [plain_words(sighting.name)]
            keys[Clue.ABSTRACT] = [plain_words(entry.abstract)]
            keys[Clue.PEOPLE] = _senders_of(entry)
        else:
            keys[Clue.NAME] = spellings_of(name_in(sighting.name))
            keys[Clue.PEOPLE] = [entry.address.casefold()]
        return {clue: frozenset(filter(None, found)) for clue, found in keys.items() if any(found)}

    def _clues_of(self, known: Known) -> Clues:
        """An earlier title or address still counts, but an earlier number may be another's by now."""
        clues = self._clues_in(known.latest)
        for sighting in known.sightings[:-1]:
            for clue, keys in self._clues_in(sighting).items():
                if clue is not Clue.NUMBER:
                    clues[clue] = clues.get(clue, frozenset()) | keys
        return clues

    def certain(self, given: Mapping[int, int | None]) -> dict[int, int | None]:
        """The known entry of each row that leaves no doubt, beside those that are `given`. None is new."""
        matched = dict(given)
        if self._trusts_numbers:
            self._pair_off(matched, lambda sighting: sighting.row)
        self._pair_off(matched, lambda sighting: tuple(self._clues_in(sighting).items()))
        while found := self._best_of_each_other(matched):
            matched |= found
        return matched

    def _pair_off(self, matched: dict[int, int | None], key_of: Callable[[Sighting], Hashable]) -> None:
        """Those that have not changed, unless they have a twin."""
        rows, entries = defaultdict(list), defaultdict(list)
        for row in self._open_rows(matched):
            rows[key_of(self._rows[row])].append(row)
        for known in self._without_a_row(matched) if rows else ():
            entries[key_of(self._known[known].latest)].append(known)
        for key, found in rows.items():
            if key and len(found) == len(entries[key]) == 1:
                matched[found[0]] = entries[key][0]

    def _open_rows(self, matched: Mapping[int, int | None]) -> list[int]:
        return [row for row in range(len(self._rows)) if row not in matched]

    def _without_a_row(self, matched: Mapping[int, int | None]) -> set[int]:
        return set(range(len(self._known))).difference(matched.values())

    def _best_of_each_other(self, matched: Mapping[int, int | None]) -> dict[int, int]:
        free, claims = self._without_a_row(matched), defaultdict(list)
        for row in self._open_rows(matched):
            compared = [self._compared(row, known) for known in sorted(self._pointed_at(row) & free)]
            sure = [(each.weight, each.known) for each in compared if self._is_sure(row, each, len(compared))]
            if best := _only_best(sure):
                claims[best[1]].append((best[0], row))
        return {best[1]: known for known, rows in claims.items() if (best := _only_best(rows))}

    def _pointed_at(self, row: int, clues: Collection[Clue] = frozenset(Clue)) -> set[int]:
        keys = ((clue, key) for clue, found in self._row_clues[row].items() if clue in clues for key in found)
        return {known for key in keys for known in self._index.get(key, ())}

    def _compared(self, row: int, known: int) -> Comparison:
        own, theirs = self._row_clues[row], self._known_clues[known]
        agreeing = frozenset(clue for clue in own if not own[clue].isdisjoint(theirs.get(clue, ())))
        differing = frozenset(own.keys() & theirs.keys() - agreeing)
        is_similar = Clue.NAME in differing and _are_similar(self._rows[row], self._known[known].latest)
        return Comparison(known, agreeing, differing, is_similar)

    def _is_sure(self, row: int, compared: Comparison, candidates: int) -> bool:
        agreeing, differing = compared.agreeing, compared.differing
        if not differing:
            return True
        if compared.weight < 2 or self._pointed_at(row, differing):
            return False
        is_a_paper, known = isinstance(self._rows[row].entry, Paper), self._known[compared.known]
        if is_a_paper and Clue.NAME in differing and known.id in self._busy:
            is_the_same_row = agreeing & {Clue.NUMBER, Clue.TIME}
            if not (is_the_same_row and agreeing & {Clue.ABSTRACT, Clue.PEOPLE}):
                return False
        if agreeing & _UNIQUE:
            return True
        if is_a_paper and (Clue.PEOPLE in differing or known.presence is Presence.GONE):
            # It may have moved up into a deleted row, or be the next paper of somebody who withdrew one.
            return False
        return candidates == 1 or differing.isdisjoint({Clue.NAME, Clue.PEOPLE})

    def doubts(self, matched: Mapping[int, int | None]) -> dict[int, list[Comparison]]:
        """For each other row that resembles an entry without a row, all such entries, likeliest first."""
        rows, without_a_row = self._open_rows(matched), self._without_a_row(matched)
        free = {known for known in without_a_row if self._known[known].presence is not Presence.SET_ASIDE}
        doubts = {}
        for row in rows:
            candidates = free if len(rows) * len(free) <= _MOST_COMPARED else self._pointed_at(row) & free
            compared = [self._compared(row, known) for known in sorted(candidates)]
            if any(each.weight for each in compared):
                # Of all the clues, a number is the first to pass to another row.
                doubts[row] = sorted(compared, key=lambda each: (-each.weight, Clue.NUMBER in each.agreeing))
        return doubts


def _only_best(weighed: Sequence[tuple[int, int]]) -> tuple[int, int] | None:
    most = max((weight for weight, _ in weighed), default=0)
    best = [each for each in weighed if each[0] == most]
    return best[0] if len(best) == 1 else None


def _senders_of(paper: Paper) -> list[Hashable]:
    """Not each author, since the head of a group is on many papers."""
    authors = "; ".join(paper.authors)
    first_author = [name.words for name in names_in(paper.authors[0])[:1]] if paper.authors else []
    sender = emails_in(" ".join((*paper.author_emails, authors)))[:1]
    return [*sender, *first_author, frozenset(plain_words(authors))]


def _are_similar(first: Sighting, second: Sighting) -> bool:
    if isinstance(first.entry, Paper):
        return title_likeness(first.name, second.name) >= _MUCH_LIKE
    return compare_names(name_in(first.name), name_in(second.name)) is not None
