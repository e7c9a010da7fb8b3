"""Which cells of a row belong to one review, and whose sheet a table without a reviewer column is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import PurePath

from peerdesk.files import vocabulary as words
from peerdesk.files.choices import Choices
from peerdesk.files.questions import Option, layout_question, role_answer
from peerdesk.files.recognition.blocks import without_label
from peerdesk.files.recognition.headers import words_in
from peerdesk.files.recognition.layout import PROSE_ROLES, SLOT_ROLES, Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.model.people import likeness
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted


@dataclass(frozen=True)
class Slot:
    columns: Mapping[str, Sequence[int]]
    label: str = ""
    """The judge or paper that a block is named after."""
    moved: Mapping[int, tuple[str, Place]] = field(default_factory=dict)
    """The question and the true place of each cell that was brought in from another row."""

    def cells(self, record: Record, *roles: str) -> list[str]:
        return [cell_at(record.cells, column) for role in roles for column in self.columns.get(role, ())]

    def text(self, record: Record, role: str) -> str:
        return "\n\n".join(filter(None, self.cells(record, role)))

    def by_header(self, record: Record, role: str) -> tuple[tuple[str, str], ...]:
        cells = ((self._title(record, c), cell_at(record.cells, c)) for c in self.columns.get(role, ()))
        # Without the block's name, every judge's criteria are called the same.
        texts: dict[str, str] = {}
        for title, text in ((without_label(title, self.label), text) for title, text in cells if text):
            texts[title] = f"{texts[title]}\n\n{text}" if title in texts else text
        return tuple(texts.items())

    def place(self, record: Record, role: str) -> Place:
        return self.place_of(record, next(iter(self.columns.get(role, ())), None))

    def place_of(self, record: Record, column: int | None) -> Place:
        if column is not None and column in self.moved:
            return self.moved[column][1]
        return record.table.sheet.place(record.row, column)

    def _title(self, record: Record, column: int) -> str:
        return self.moved[column][0] if column in self.moved else cell_at(record.table.header, column)


def slots_of(table: Table, findings: Findings) -> list[Slot]:
    """One for a row a review. Numbered columns pair up in their order."""
    count = len(table.columns.get("grade", ()))
    parts = {role: table.columns[role] for role in SLOT_ROLES if role in table.columns}
    if table.has_blocks:
        return [_block(table, label, parts) for label in dict.fromkeys(table.layout.labels.values())]
    if count < 2:
        return [Slot(parts)]
    for role in ("reviewer", "prediction"):
        if len(columns := parts.get(role, range(count))) != count:
            text = (
                f"There are {count} grade columns but {len(columns)} for the {role}, so they can't be "
                "paired. What should happen?"
            )
            unused = reduce(Choices.plus_all, (role_answer(table, column, "") for column in columns))
            place = table.sheet.place(table.layout.header_row, columns[0])
            findings.questions.append(
                layout_question(table, text, [Option(f"Do not use the {role}s", unused)], place)
            )
    slots = [
        {
            role: [columns[n]]
            for role, columns in parts.items()
            if len(columns) == count and role not in PROSE_ROLES
        }
        for n in range(count)
    ]
    for role in PROSE_ROLES:
        for n, column in _paired_prose(table, role):
            slots[n].setdefault(role, []).append(column)
    return list(map(Slot, slots))


def _paired_prose(table: Table, role: str) -> Iterator[tuple[int, int]]:
    """A review's place in the row, and a column of it. There may be several series, such as "Strengths 1"."""
    numbers = [_words_and_number(table, column)[1] for column in table.columns["grade"]]
    series = defaultdict(list)
    for column in table.columns.get(role, ()):
        name, number = _words_and_number(table, column)
        series[name].append((column, number))
    for members in series.values():
        for n, (column, number) in enumerate(members):
            if len(members) == len(numbers):
                yield n, column
            elif number and numbers.count(number) == 1:
                yield numbers.index(number), column


def _words_and_number(table: Table, column: int) -> tuple[tuple[str, ...], str]:
    found = [str(words.ORDINALS.get(word, word)) for word in words_in(cell_at(table.header, column))]
    return tuple(word for word in found if not word.isdigit()), next(filter(str.isdigit, found), "")


def with_shared_prose(slots: Sequence[Slot], record: Record) -> list[Slot]:
    """Prose that belongs to no one review of the row is kept with the first that has a grade."""
    keeper = next((slot for slot in slots if slot.text(record, "grade")), slots[0])
    columns = dict(keeper.columns)
    for role in PROSE_ROLES:
        columns[role] = [*columns.get(role, ()), *_shared_columns(slots, record.table, role)]
    return [Slot(columns) if slot is keeper else slot for slot in slots]


def remarks_beside(blocks: Sequence[Slot], record: Record) -> str:
    """The row's prose that lies in none of its blocks."""
    shared = [column for role in PROSE_ROLES for column in _shared_columns(blocks, record.table, role)]
    texts = Slot({"text": sorted(shared)}).by_header(record, "text")
    return "\n\n".join(f"{header}\n{text}" for header, text in texts)


def _shared_columns(slots: Sequence[Slot], table: Table, role: str) -> list[int]:
    paired = {column for slot in slots for column in slot.columns.get(role, ())}
    return [column for column in table.columns.get(role, ()) if column not in paired]


def _block(table: Table, label: str, parts: Mapping[str, Sequence[int]]) -> Slot:
    labels = table.layout.labels
    own = {role: [c for c in columns if labels.get(c) == label] for role, columns in parts.items()}
    return Slot({role: columns for role, columns in own.items() if columns}, label)


def owners_of(tables: Sequence[Table], people: Directory, findings: Findings) -> dict[Table, int | None]:
    """One person's sheet is named after them, or has their name above its header."""
    personal = [table for table in tables if _could_be_one_reviewers(table)]
    owners = {}
    for table in personal:
        name = table.layout.owner or _name_in(table)
        is_on_the_list = people.knows(name) or any(
            likeness(name, known) for names in people.names for known in names
        )
        if table.layout.owner or is_on_the_list or (len(personal) > 1 and not people.closed_by):
            place = table.sheet.place()
            findings.note(f"It has no reviewer column, so its reviews are taken as {quoted(name)}'s.", place)
            owners[table] = people.find(name, place)
    return owners


def _name_in(table: Table) -> str:
    name = table.sheet.name
    if all(word in words.UNNAMED_SHEETS or word.isdigit() for word in words_in(name)):
        name = PurePath(table.sheet.file).stem
    if "@" in name:
        return name
    kept = [
        part
        for part in re.split(r"[\s_]+", name)
        if words_in(part) and not set(words_in(part)) <= words.UNNAMED_SHEETS
    ]
    return " ".join(kept) or name


def _could_be_one_reviewers(table: Table) -> bool:
    if table.is_grid or table.has_several_reviews_a_row:
        return False
    if any(record.identity("reviewer")[0] for record in table.records()):
        return False
    papers = [(record.identity("paper")[0], record.text("question")) for record in table.records()]
    return len(set(papers)) == len(papers)
