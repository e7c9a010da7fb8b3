"""Gives each row of one reading its id, and brings the register up to date."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from string import digits
from typing import Any

from peerdesk.files.choices import Answers, NameAnswer, Naming
from peerdesk.files.identity.answers import NUMBERS_OF_THE_LIST, about_row
from peerdesk.files.identity.matching import Comparison, Matcher
from peerdesk.files.identity.register import Known, Presence, Register, Sighting
from peerdesk.files.read.combining import combined
from peerdesk.files.values import id_key
from peerdesk.model.workshop import AnyEntry, Identity, Reviewer


class Identification:
    """Of one side. While a question is open, the register stays as it was, so that it is asked again."""

    def __init__(
        self,
        side: str,
        rows: Sequence[Sighting],
        keys: Sequence[str],
        register: Register,
        answers: Answers,
        is_lost: Callable[[Sighting], bool],
    ) -> None:
        """`keys` are the files' own ids, or the rows' numbers. `is_lost` says if a download dropped a row."""
        self.side, self.rows, self.keys, self.register, self._answers = side, rows, keys, register, answers
        self.moved: dict[int, Known] = {}
        """The rows that have another number than before."""
        self.doubts: dict[int, list[Comparison]] = {}
        matched = self._match()
        self._is_answered = {
            row for row, each in enumerate(rows) if answers and self._answer(about_row(each))
        }
        self._known = {row: register.entries[known] for row, known in matched.items() if known is not None}
        self._absent = self._absent_ones(is_lost)
        self.ids = self._ids()
        self.numberings = self._numberings()

    def _answer(self, text: str) -> NameAnswer | None:
        return self._answers.get((self.side, text))

    @property
    def asks_about_numbers(self) -> bool:
        return bool(self.moved) and not self._answer(NUMBERS_OF_THE_LIST)

    @property
    def is_open(self) -> bool:
        return self.asks_about_numbers or bool(self.doubts)

    @property
    def used_answers(self) -> list[tuple[str, str]]:
        texts = [NUMBERS_OF_THE_LIST, *(about_row(self.rows[row]) for row in self._is_answered)]
        return [] if self.is_open else [(self.side, text) for text in texts]

    def _match(self) -> dict[int, int | None]:
        if not self.register.entries:
            return {}
        given, known = self._given(), self.register.entries
        matcher = Matcher(self.rows, self.register, trusts_numbers=True)
        matched = matcher.certain(given)
        if any(row not in matched and each.number for row, each in enumerate(self.rows)):
            blind = Matcher(self.rows, self.register, trusts_numbers=False)
            without_numbers = blind.certain(given)
            self.moved = {
                row: known[each]
                for row, each in without_numbers.items()
                if each is not None and matched.get(row) != each and _has_moved(self.rows[row], known[each])
            }
            answer = self._answer(NUMBERS_OF_THE_LIST)
            if self.moved and answer and answer.naming is Naming.SAME:
                matched = self._by_number(given)
            elif self.moved:
                matcher, matched = blind, without_numbers
        self.doubts = matcher.doubts(matched)
        return matched

    def _given(self) -> dict[int, int | None]:
        """By the chair, or by a number that PeerDesk gave out where there is nothing else to go by."""
        free = {each.id: number for number, each in enumerate(self.register.entries)}
        given: dict[int, int | None] = {}
        for row, (sighting, key) in enumerate(zip(self.rows, self.keys, strict=True)):
            answer = self._answer(about_row(sighting))
            if answer and (answer.is_new or answer.same_as in free):
                given[row] = None if answer.is_new else free.pop(answer.same_as)
            elif key in free:
                known = self.register.entries[free[key]].latest
                if not (sighting.name and known.name) and bool(sighting.number) != bool(known.number):
                    given[row] = free.pop(key)
        return given

    def _by_number(self, given: Mapping[int, int | None]) -> dict[int, int | None]:
        entries = enumerate(self.register.entries)
        free = {id_key(each.latest.number): known for known, each in entries if known not in given.values()}
        found = {row: free.get(id_key(each.number)) for row, each in enumerate(self.rows) if each.number}
        return {**found, **given}

    def _absent_ones(self, is_lost: Callable[[Sighting], bool]) -> list[Known]:
        present = {each.id for each in self._known.values()}
        numbers = {each.number for each in self.rows}
        absent = []
        for each in (each for each in self.register.entries if each.id not in present):
            presence = self._presence_of(each, is_lost)
            if each.latest.number and (self.moved or each.latest.number in numbers):
                unnumbered = replace(each.latest, entry=replace(each.latest.entry, id=""))
                each = replace(each, sightings=(*each.sightings[:-1], unnumbered))
            # Where no row is known, this is quite another list, and it may use the earlier one's ids.
            if present or not self.rows or presence is not Presence.SET_ASIDE:
                absent.append(replace(each, presence=presence))
        return absent

    def _presence_of(self, absent: Known, is_lost: Callable[[Sighting], bool]) -> Presence:
        if absent.presence is Presence.BY_HAND:
            return Presence.BY_HAND
        # Without its list, a table can follow a numbering only if all of that numbering is there.
        if absent.id in self.register.worked_on or (self.register.numberings and not self.rows):
            return Presence.GONE
        if not self._known:
            return Presence.SET_ASIDE
        if absent.presence is Presence.IN_THE_FILES:
            return Presence.GONE if is_lost(absent.latest) else Presence.SET_ASIDE
        return absent.presence

    @property
    def absent(self) -> list[Known]:
        """Those that no row lists, but that other tables may name."""
        return [each for each in self._absent if each.presence is not Presence.SET_ASIDE]

    def _ids(self) -> list[str]:
        ids = {row: each.id for row, each in self._known.items()}
        taken = {id_key(id_) for id_ in (*ids.values(), *(each.id for each in self.absent))}
        is_first = not (ids or self._absent)
        for row, key in enumerate(self.keys):
            if row not in ids and (is_first or self.rows[row].entry.id) and id_key(key) not in taken:
                ids[row] = key
        in_use = [*ids.values(), *(each.id for each in self._absent), *(each.entry.id for each in self.rows)]
        for row, key in enumerate(self.keys):
            if row not in ids:
                ids[row] = _unused_id(key, in_use)
                in_use.append(ids[row])
        return [ids[row] for row in range(len(self.rows))]

    def _numberings(self) -> tuple[Mapping[str, str], ...]:
        earlier = self.register.numberings
        present = {
            id_key(each.entry.id): id_
            for each, id_ in zip(self.rows, self.ids, strict=True)
            if each.entry.id and (each.row or each.name)
        }
        if not earlier and all(key == id_key(id_) for key, id_ in present.items()):
            return ()
        if earlier and all(earlier[-1].get(key, id_) == id_ for key, id_ in present.items()):
            return *earlier[:-1], {**earlier[-1], **present}
        return *earlier, present

    def earlier_names(self, row: int) -> list[str]:
        return self._known[row].names if row in self._known else []

    def finished(
        self, entries: Sequence[AnyEntry], unlisted: Collection[int]
    ) -> tuple[list[AnyEntry], Register]:
        """The entries with their identities. They are the rows, then the absent, then those met since."""
        before = {each.id: each for each in (*self._absent, *self._known.values())}
        finished, known = [], {each.id: each for each in self._absent}
        for position, entry in enumerate(entries):
            earlier = before.get(entry.id)
            if earlier and position in unlisted:
                identity = Identity(aliases=tuple(earlier.names), is_gone=earlier.presence is Presence.GONE)
                finished.append(replace(earlier.latest.entry, id=entry.id, identity=identity))
                continue
            if earlier and earlier.latest.row and position >= len(self.rows):
                # Another table names it, but does not say what its list did.
                both: tuple[Any, Any] = entry, earlier.latest.entry
                entry = combined(*both)
            row = self.rows[position] if position < len(self.rows) else Sighting(entry)
            sighting = replace(row, entry=replace(entry, id=row.entry.id))
            if earlier:
                known[entry.id] = Known(entry.id, _with_sighting(earlier.sightings, sighting))
            else:
                known[entry.id] = Known(
                    entry.id, (sighting,), is_provisional=position not in self._is_answered
                )
            finished.append(_with_identity(entry, sighting, known[entry.id]))
        if self.is_open:
            return finished, self.register
        stored = [id_ for id_, each in known.items() if each.presence is not Presence.BY_HAND]
        ids = in_their_earlier_order(stored, [each.id for each in self.register.entries])
        return finished, Register(tuple(known[id_] for id_ in ids), self.numberings)


def _has_moved(row: Sighting, known: Known) -> bool:
    numbers = id_key(row.number), id_key(known.latest.number)
    return known.presence is Presence.IN_THE_FILES and all(numbers) and numbers[0] != numbers[1]


def _unused_id(like: str, in_use: Collection[str]) -> str:
    """The next in the series of this one, as P41 after P40."""
    stem = like.rstrip(digits) if like[-1] in digits else f"{like} "
    ends = (id_.removeprefix(stem) for id_ in in_use if id_.startswith(stem))
    return f"{stem}{max((int(end) for end in ends if end.isdecimal() and len(end) < 99), default=0) + 1}"


def _with_sighting(earlier: tuple[Sighting, ...], new: Sighting) -> tuple[Sighting, ...]:
    last = earlier[-1]
    if not new.row and (last.row or (last.name and not new.name)):
        return earlier
    # The same row reads differently if the chair has corrected a cell or a role.
    is_corrected = new.row and new.row == last.row
    pairs = (last.name, new.name), (last.people, new.people)
    if is_corrected or all(old == now or not old for old, now in pairs):
        return *earlier[:-1], new
    return *earlier, new


def _with_identity(entry: AnyEntry, sighting: Sighting, known: Known) -> AnyEntry:
    file_id = sighting.entry.id if id_key(sighting.entry.id) != id_key(entry.id) else ""
    if file_id and isinstance(entry, Reviewer):
        entry = replace(entry, name=sighting.name, email=next(iter(sighting.people), ""))
    aliases = tuple(known.names) if len(known.sightings) > 1 else ()
    return replace(entry, identity=Identity(file_id, aliases))


def in_their_earlier_order(ids: Sequence[str], earlier: Sequence[str]) -> list[str]:
    """Those that were there before come first, so that sorting a file changes nothing."""
    places = {id_: place for place, id_ in enumerate(earlier)}
    return sorted(ids, key=lambda id_: places.get(id_, len(places)))
