"""What is known about a sheet from outside its own cells: its name, the chair, and the other tables."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import PurePath

from peerdesk.files.choices import MappingEdit
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.headers import kinds_named
from peerdesk.files.read.table import Record, Table
from peerdesk.files.sheet import Sheet
from peerdesk.files.values import id_key, is_number, split_id_and_title
from peerdesk.model.people import person_key

_ROWS_LEARNT = 2000


@dataclass(frozen=True)
class Known:
    """How the tables refer to papers and reviewers, with the sheets that do so."""

    mentions: dict[tuple[str, str], set[int]] = field(default_factory=dict)
    kinds: dict[str, set[int]] = field(default_factory=dict)

    @classmethod
    def from_tables(cls, tables: Sequence[Table]) -> "Known":
        known = cls()
        for number, table in enumerate(tables):
            known.kinds.setdefault(table.kind, set()).add(number)
            if not table.kind or (table.is_grid and len(table.groups[0].own) == 1):
                continue
            rows = None if table.kind in ("papers", "reviewers") else _ROWS_LEARNT
            for record in islice(table.rows(), rows):
                for side, text in _mentions_in(record):
                    if text:
                        known.mentions.setdefault((side, reference_key(text)), set()).add(number)
        return known


def _mentions_in(record: Record) -> Iterator[tuple[str, str]]:
    if record.table.kind != "publications":
        yield from (("paper", record.text(role)) for role in ("paper", "title", "other_id"))
    names = [record.text("reviewer"), record.person_name]
    yield from (("reviewer", text) for text in (*names, record.text("email")))
    if record.table.kind == "reviewers":
        # A hand-made grid calls people by one of their names.
        yield from (("reviewer", word) for name in names for word in name.split() if word.isalpha())


def reference_key(text: str) -> str:
    return person_key(id_key(text[:300]))


@dataclass(frozen=True)
class Context:
    sheet: Sheet
    number: int
    choice: MappingEdit
    known: Known
    rows_taken_back: Set[int] = frozenset()
    """The chair said that these are data, whatever they look like."""

    @cached_property
    def named(self) -> frozenset[str]:
        """The kinds that the names speak of. The sheet's speaks first, unless it only names a side."""
        by_sheet, by_file = (
            set(kinds_named(self.sheet.name)),
            set(kinds_named(PurePath(self.sheet.file).stem)),
        )
        if by_file == {"conflicts"} or not by_sheet:
            return frozenset((by_sheet - {"papers", "reviewers"}) | by_file)
        return frozenset(by_sheet)

    @cached_property
    def named_by_file(self) -> frozenset[str]:
        return frozenset(kinds_named(PurePath(self.sheet.file).stem))

    @cached_property
    def hinted(self) -> frozenset[str]:
        by_sheet = kinds_named(self.sheet.name, words.KIND_HINTS)
        return frozenset(by_sheet or kinds_named(PurePath(self.sheet.file).stem, words.KIND_HINTS))

    @property
    def purpose(self) -> str:
        """What the chair opened it for, "similarity" or "reviews". A name that says more comes first."""
        return "" if self.named - {"papers", "reviewers"} else self.choice.numbers_are or ""

    @property
    def expects_reviews(self) -> bool:
        return "reviews" in self.named | self.hinted or self.purpose == "reviews"

    def has_other(self, *kinds: str) -> bool:
        return any(self.known.kinds.get(kind, set()) - {self.number} for kind in kinds)

    def knows(self, side: str, text: str) -> bool:
        """Whether another table has this id, name or title, whole or at the start of the text."""
        if not self.known.mentions:
            return False
        candidates = [text, *split_id_and_title(text)] if side == "paper" else [text]
        for each in candidates:
            if each and self.known.mentions.get((side, reference_key(each)), set()) - {self.number}:
                return True
        return False

    def knows_either(self, text: str) -> bool:
        return self.knows("reviewer", text) or self.knows("paper", text)

    def knows_some_paper_in(self, text: str) -> bool:
        return any(self.knows("paper", part) for part in _with_its_items(text))

    def knows_somebody_in(self, text: str) -> bool:
        return not is_number(text) and any(self.knows("reviewer", part) for part in _with_its_items(text))

    def knows_several_people_in(self, text: str) -> bool:
        return sum(self.knows("reviewer", part) for part in re.findall(r"[\w~.-]+", text)) > 1


def _with_its_items(text: str) -> list[str]:
    return [text, *map(str.strip, re.split(r"[;,\n&]|\s(?:and|/|\+|\|)\s", text))]
