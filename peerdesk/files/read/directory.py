"""The papers or the reviewers met so far, and how a cell's text finds one of them."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from peerdesk.files.choices import NameAnswer, Naming
from peerdesk.files.identity.identifying import Identification
from peerdesk.files.identity.numberings import Numbers
from peerdesk.files.identity.register import is_a_name
from peerdesk.files.read.findings import Findings, Tally
from peerdesk.files.read.table import Record, Table
from peerdesk.files.values import (
    id_key,
    is_marked_withdrawn,
    split_id_and_title,
    title_likeness,
    without_brackets,
)
from peerdesk.model.people import (
    Match,
    Name,
    compare_names,
    name_in,
    name_keys,
    person_key,
    plain_words,
    spellings_of,
)
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Paper, Reviewer

_CLOSE_ENOUGH = 0.6
_WORD = re.compile(r"[^\W\d_]+")


class Directory:
    def __init__(self, noun: str, findings: Findings, answers: dict[tuple[str, str], NameAnswer]) -> None:
        """`answers` are completed as they are used."""
        self.noun = noun
        self.places: list[Place] = []
        self.names: list[list[str]] = []
        """For each entry, the names, emails or titles that it is also known by."""
        self.closed_by = ""
        """Once set, the source that lists them all; any other id is then asked about."""
        self.is_numbered_by_us = False
        self.words_for_an_id: frozenset[str] = frozenset()
        """Under the header "Table #", people call a paper "table 3"."""
        self.withdrawn: set[tuple[str, str]] = set()
        """What any list withdraws, by its name and title. It is known before the first list is read."""
        self.left_out: dict[str, str] = {}
        self.unmatched: dict[str, Tally] = {}
        self.newcomers: set[int] = set()
        """Those who were added although the list is closed."""
        self.renumbered: dict[Table, Record] = {}
        """Each table's first record whose number and title name different papers. The title decided."""
        self.clashing: dict[Table, Record] = {}
        """The same, where no list says which of two titles is right."""
        self.rows: dict[Table, dict[int, int]] = {}
        """For each list, the entry in each of its rows."""
        self.absent: set[int] = set()
        """Those that the project knows, and that no file lists now."""
        self.once_listed: set[int] = set()
        """Those of them that a list had. A mere list of numbers does not bring them back."""
        self.numbers = Numbers(noun, (), answers)
        self.bare_numbers: dict[Table, dict[str, int]] = defaultdict(dict)
        """What each number was taken to mean, where it is PeerDesk's own or has had several meanings."""
        self._table: Table | None = None
        self._merged: dict[int, int] = {}
        self._ids: list[str] = []
        self._findings, self._answers = findings, answers
        self._by_id: dict[str, int] = {}
        self._by_own_id: dict[str, int] = {}
        self._by_alias: dict[str, set[int]] = defaultdict(set)
        self._by_name_key: dict[str, list[tuple[int, Name]]] = defaultdict(list)
        self._left_out_aliases: set[str] = set()
        self._found: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._ids)

    @property
    def ids(self) -> list[str]:
        """As written; but where all are whole numbers, without the .0 that a spreadsheet may have added."""
        keys = [id_key(text) for text in self._ids]
        return keys if all(key.isdigit() for key in keys) else list(self._ids)

    def name_at(self, position: int) -> str:
        """The paper's title or the reviewer's name. Empty if there is only an id or an address."""
        names = self.names[position]
        if self.noun == "reviewer":
            return next((name for name in names if "@" not in name), "")
        return next((name for name in names if name != self._ids[position]), "")

    def position(self, text: str) -> int | None:
        key = id_key(text)
        if self._table and key in self.numbers.meanings:
            return self._by_own_id.get(id_key(self.numbers.id_meant(key, self._table)))
        return self._by_id.get(key)

    def turn_to(self, table: Table | None) -> None:
        """The one that is being read. Once a list is numbered anew, a number's meaning depends on it."""
        if (self.numbers.meanings or self.is_numbered_by_us) and table is not self._table:
            self._found.clear()
        self._table = table

    def take_ids(self, found: Identification, merges: Mapping[str, str]) -> None:
        """From here on, the entries have the project's ids, and are known by their earlier names too."""
        self._ids = [*found.ids, *(each.id for each in found.absent)]
        for position in range(len(found.ids)):
            self.add_aliases(position, *found.earlier_names(position))
        for position, each in enumerate(found.absent, len(found.ids)):
            self.absent.add(position)
            if each.latest.row:
                self.once_listed.add(position)
            self.places.append(Place(""))
            self.names.append([])
            self.add_aliases(position, *each.names)
        positions = {id_: position for position, id_ in enumerate(self._ids)}
        self._by_own_id = {id_key(id_): position for id_, position in positions.items()}
        self._by_id = dict(self._by_own_id)
        for numbering in found.numberings:
            self._by_id |= {key: positions[id_] for key, id_ in numbering.items() if id_ in positions}
        self.numbers = Numbers(self.noun, found.numberings, self._answers)
        self._merged = {positions[id_]: positions[kept] for id_, kept in merges.items()}
        self._found.clear()

    def _only(self, matches: Collection[int]) -> int | None:
        """Entries that the chair has merged may well share a name."""
        return min(matches) if len({self._merged.get(each, each) for each in matches}) == 1 else None

    def with_the_title(self, title: str) -> int | None:
        return self._only(self._by_alias.get(self._key(title), ()))

    def certain_match(self, text: str) -> int | None:
        if (position := self.position(text)) is not None:
            return position
        if (position := self._only(matches := self._by_alias.get(self._key(text), ()))) is not None:
            return position
        if self.noun == "paper":
            return self._paper_named_by_parts(text)
        return self._only(matches or self._people_named(text))

    def meant_by(self, answer: NameAnswer) -> int | None:
        """An answer gives the project's id, whichever numbering a table follows."""
        position = self._by_own_id.get(id_key(answer.same_as))
        return self.certain_match(answer.same_as) if position is None else position

    def _people_named(self, text: str) -> set[int]:
        name = name_in("" if "@" in text else without_brackets(text))
        people = [
            (position, other)
            for key in name_keys(name)
            for position, other in self._by_name_key.get(key, ())
            if compare_names(name, other) is Match.CERTAIN
        ]
        if self.closed_by:
            return {position for position, _ in people}
        # Without a list, "Li Yang" and "Yang Li" may both review, and so may two whom brackets tell apart.
        spellings = set(spellings_of(name) if name.text == text else ())
        return {position for position, other in people if spellings.intersection(spellings_of(other))}

    def is_listed(self, position: int) -> bool:
        """Whether it comes from a list of papers or reviewers, and was not merely met in another table."""
        return (
            position in self.absent or self._findings.table_at(self.places[position]).kind == f"{self.noun}s"
        )

    def knows(self, text: str) -> bool:
        return (
            text in self._found
            or self.certain_match(text) is not None
            or self._is_left_out(text)
            or self.answer_for(text) is not None
        )

    def has_the_name(self, text: str) -> bool:
        return self._key(text) in self._by_alias

    def surnames_in(self, text: str) -> dict[str, list[int]]:
        """The reviewers whose surname stands in a sentence, by the word as it is written there."""
        written = {
            plain_words(word): word for word in _WORD.findall(text) if len(word) > 1 and not word.islower()
        }
        found = defaultdict(list)
        for position in range(len(self)):
            surname = plain_words(without_brackets(self.name_at(position)).partition(",")[0])[-1:]
            if surname in written:
                found[written[surname]].append(position)
        return found

    def answer_for(self, text: str) -> NameAnswer | None:
        return self._answers.get((self.noun, text.casefold()))

    def leave_out(self, text: str, *aliases: str) -> None:
        """For a withdrawn paper, say: whatever other tables say about it is passed over."""
        name = next((alias for alias in aliases if alias not in ("", text)), "")
        self.left_out[id_key(text)] = f"{text} ({name})" if name else text
        self._left_out_aliases.update(self._key(alias) for alias in aliases if alias)

    def add(self, text: str, place: Place) -> int:
        position = self._by_id[id_key(text)] = len(self._ids)
        self._ids.append(" ".join(text.split()))
        self.places.append(place)
        self.names.append([])
        if is_a_name(Paper(text) if self.noun == "paper" else Reviewer(text)):
            self.add_aliases(position, text)
        return position

    def take_back(self, position: int, place: Place) -> None:
        """An absent one is named by a table that may add entries."""
        if position in self.absent:
            self.absent.remove(position)
            self.places[position] = place
            if self.closed_by:
                self.newcomers.add(position)

    def add_aliases(self, position: int, *aliases: str) -> None:
        for alias in aliases:
            if alias in self.names[position]:
                continue
            if key := self._key(alias):
                self._by_alias[key].add(position)
                self.names[position].append(alias)
            if self.noun == "reviewer" and (name := name_in(alias)).words and name.text == alias:
                for key in name_keys(name):
                    self._by_name_key[key].append((position, name))

    def find_for(self, record: Record) -> int | None:
        """The paper or reviewer that a record is about. A title or a name beside the id helps to find it."""
        if record.table is not self._table:
            self.turn_to(record.table)
        if record.table in self.rows:
            return self.rows[record.table].get(record.row)
        position = self._found.get(record.text(self.noun))
        if position is not None:
            title = record.text("title") if self.noun == "paper" else ""
            if not title or title in self.names[position]:
                return position
        text = record.called(self.noun)
        if self.noun == "paper" and (title := record.text("title")) not in ("", text):
            if self._title_decides(record, text, title):
                return self.find(title, record.place("title"))
        elif self.noun == "reviewer" and text not in self._found and not self.knows(text):
            may_use_others = self.closed_by and not record.table.mapping.platform
            for other in (record.text("email"), record.person_name) if may_use_others else ():
                if other and (position := self.certain_match(other)) is not None:
                    return position
        position = self._found.get(text)
        return self.find(*record.identity(self.noun)) if position is None else position

    def _title_decides(self, record: Record, number: str, title: str) -> bool:
        if (self.numbers.meanings or self.answer_for(number)) and self.with_the_title(title) is not None:
            return True
        position = self.certain_match(number)
        if position is None:
            return bool(self.closed_by) and self.knows(title)
        if title in self.names[position] or self.could_be_titled(position, title):
            return False
        if self.certain_match(title) is not None and not record.table.mapping.platform:
            self.renumbered.setdefault(record.table, record)
            return True
        # The chair's own numbering need not be the one that PeerDesk gave to the rows of a form.
        if not (self.is_numbered_by_us or self.is_listed(position)):
            self.clashing.setdefault(record.table, record)
        return self.is_numbered_by_us

    def find(self, text: str, place: Place) -> int | None:
        """The position of this paper or reviewer, who is added if the directory is still open."""
        self.turn_to(table := self._findings.table_at(place))
        position = self._found.get(text)
        if position is None and (position := self._look_up(text, place)) is not None:
            self._found[text] = position
            is_ours = self.is_numbered_by_us or id_key(text) in self.numbers.meanings
            if is_ours and text not in self.names[position] and not split_id_and_title(text)[1]:
                self.bare_numbers[table][text] = position
        return position

    def _look_up(self, text: str, place: Place) -> int | None:
        if not text:
            remedies = self._findings.filling_down(place)
            self._findings.bad_row(f"no {self.noun}", f"The {self.noun} is missing here.", place, *remedies)
            return None
        answer = self.answer_for(text)
        if answer and answer.naming is Naming.IGNORED and self.certain_match(text) is None:
            return None
        if answer and answer.naming is Naming.SAME:
            position = self.meant_by(answer)
            if self.closed_by and not self._still_holds(text, answer, position):
                self.unmatched.setdefault(text.casefold(), Tally(text)).add(place)
                return None
            if position is not None or self._is_left_out(answer.same_as):
                return position
            if not self.closed_by:
                return self.add(answer.same_as, place)
        is_new = answer is not None and answer.is_new
        is_outsider = self.noun == "reviewer" and self._is_reviewing_on_a_platform(place)
        if (position := self.certain_match(text)) is not None:
            self._note_spelling(text, position, place)
            if is_new or is_outsider or not self.closed_by:
                self.take_back(position, place)
            return position
        if self.noun == "paper" and is_marked_withdrawn(text) and not self._is_left_out(text):
            self.leave_out(text)
        if self._is_left_out(text) and not is_outsider:
            return None
        if is_new or is_outsider or not (self.closed_by or self._key(text) in self._by_alias):
            return self._add_as_met(text, place)
        if not self._findings.is_faulted(place):
            self.unmatched.setdefault(text.casefold(), Tally(text)).add(place)
        return None

    def _still_holds(self, text: str, answer: NameAnswer, meant: int | None) -> bool:
        """Not if the text has since become another entry's own number or name."""
        own = self.certain_match(text)
        instead_of = "" if own in (None, meant) else self._ids[own or 0]
        if answer.instead_of is None:
            self._answers[self.noun, text.casefold()] = replace(answer, instead_of=instead_of)
        return answer.instead_of is None or instead_of in ("", answer.instead_of)

    def _add_as_met(self, text: str, place: Place) -> int:
        id_, title = split_id_and_title(text) if self.noun == "paper" else ("", "")
        table = self._findings.table_at(place)
        # A form's grid can only name a paper by a label such as "12: A title".
        is_label = bool(title) and table.is_form and table.is_grid and self.position(id_) is None
        position = self.add(id_ if is_label else text, place)
        if is_label:
            self.add_aliases(position, title)
        if self.closed_by:
            self.newcomers.add(position)
        return position

    def _is_reviewing_on_a_platform(self, place: Place) -> bool:
        table = self._findings.table_at(place)
        return table.kind == "reviews" and table.mapping.has_exact_ids and "email" in table.columns

    def _note_spelling(self, text: str, position: int, place: Place) -> None:
        is_spelt_so = self.position(text) is not None or text in self.names[position] or "@" in text
        if self.noun == "reviewer" and not is_spelt_so and (known := self.name_at(position)):
            self._findings.note(f"{quoted(text)} was read as {quoted(known)}.", place)

    def _paper_named_by_parts(self, text: str) -> int | None:
        """As in "12 - A title" or "Paper 12". Where a list has the exact title, that decides."""
        id_, title = split_id_and_title(text)
        if not (self.closed_by or title):
            return None
        by_title = self.with_the_title(title)
        if by_title is not None and self.closed_by:
            return by_title
        by_id = self.position(id_)
        if by_id is None and self.closed_by:
            by_id = self._only(self._by_alias.get(self._key(id_), ()))
        if by_id is not None and (not title or self.could_be_titled(by_id, title)):
            return by_id
        return by_title if by_id is None else None

    def could_be_titled(self, position: int, title: str) -> bool:
        """Whether this could be the paper's title, perhaps cut short."""
        names = self.names[position]
        is_anothers = position not in self._by_alias.get(self._key(title), {position})
        return not is_anothers and (
            not names or any(title_likeness(title, name) >= _CLOSE_ENOUGH for name in names)
        )

    def _is_left_out(self, text: str) -> bool:
        parts = (text, *split_id_and_title(text)) if self.noun == "paper" else (text,)
        return bool(self.left_out) and any(
            id_key(part) in self.left_out or self._key(part) in self._left_out_aliases
            for part in parts
            if part
        )

    def _key(self, text: str) -> str:
        return " ".join(plain_words(text)) if self.noun == "paper" else person_key(text)
