"""The chair's edits of the mappings, and their other answers about the files. They are kept by header and by
content, never by position, so that they outlive a reload and a later download."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from itertools import islice
from pathlib import PurePath

from peerdesk.files.mapping import REPEATABLE_ROLES, TableMapping, Trust
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.model.problems import column_letters

EVERY_SHEET = ""
GRID, CONFLICT_GRID, SEAT = "grid", "conflict_grid", "seat"
"""In an edit, these stand for a role together with a group: a value or a conflict of whoever the header
names, and one of a paper's several reviewers."""
GROUPED_ROLES = frozenset({GRID, CONFLICT_GRID, SEAT})
_DOWNLOAD_MARKS = re.compile(
    r"(\s*\(\d+\)|[\s_-]*\b(copy( of)?|final|new|updated|latest)\b"
    r"|[\s_-]+v\d+|[\s_-]*\d{4}-?\d\d-?\d\d[\d_T-]*)+"
)
_SHARE_OF_A_CHANGED_HEADER = 0.7
_ROWS_SEARCHED = 30


@dataclass(frozen=True)
class CellKey:
    row: str
    """One of `keys_of_row`."""
    column: int


@dataclass(frozen=True)
class Area:
    """One of several tables on a sheet. An end is the first row or column that is no longer part of it."""

    top: int = 0
    end_row: int | None = None
    left: int = 0
    end_column: int | None = None
    name: str = ""
    """Empty for the first, which keeps the name of the sheet."""
    first_row: str = ""
    """What its top row holds, by which it is found after rows were added above it."""


@dataclass(frozen=True)
class MappingEdit:
    """None, or an absent key, leaves the matter to `mapping`, or else to the proposal."""

    mapping: TableMapping | None = None
    """As the chair last changed or confirmed it. It takes the place of the proposal."""
    is_whole: bool = False
    """`mapping` comes from a file, so nothing is guessed or asked beside it."""
    kind: str | None = None
    header_rows: tuple[int, ...] | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    """By `role_key`."""
    values: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """What to read in place of a text, by role and `value_key`."""
    numbers_are: str | None = None
    """Whether unnamed numbers about pairs are "similarity" or "reviews"."""
    encoding: str | None = None
    areas: tuple[Area, ...] | None = None
    cells: Mapping[CellKey, str] = field(default_factory=dict)
    left_out: Mapping[str, bool] = field(default_factory=dict)
    """By row, as in `CellKey`. False takes a row back."""
    load_row: str | None = None
    header: tuple[str, ...] = ()
    """The header that this was given for. Any sheet with it shares the edit."""

    def over(self, base: "MappingEdit") -> "MappingEdit":
        mapping = self.mapping or base.mapping
        if self.mapping:
            kind = self.mapping.kind if base.kind == self.mapping.kind else None
            base = replace(base, kind=kind, header_rows=None, roles={}, values={})
        elif mapping and self.kind not in (None, mapping.kind):
            # The roles of one kind of table say little about another.
            base, mapping = replace(base, header_rows=mapping.header_rows if mapping.kind else None), None
        elif mapping and self.header_rows not in (None, mapping.header_rows):
            base, mapping = replace(base, kind=mapping.kind or None), None
        displaced = set(self.roles.values()) - REPEATABLE_ROLES - GROUPED_ROLES - {""}
        return MappingEdit(
            mapping=mapping,
            is_whole=bool(mapping) and (self.is_whole if self.mapping else base.is_whole),
            kind=base.kind if self.kind is None else self.kind,
            header_rows=base.header_rows if self.header_rows is None else self.header_rows,
            roles={**{key: role for key, role in base.roles.items() if role not in displaced}, **self.roles},
            values={**base.values, **self.values},
            numbers_are=self.numbers_are or base.numbers_are,
            encoding=self.encoding or base.encoding,
            areas=base.areas if self.areas is None else self.areas,
            cells={**base.cells, **self.cells},
            left_out={**base.left_out, **self.left_out},
            load_row=base.load_row if self.load_row is None else self.load_row,
            header=self.header or base.header,
        )

    def role_of(self, header: Sequence[str], column: int) -> str | None:
        if not self.roles:
            return None
        by_text = self.roles.get(cell_at(header, column).casefold())
        return self.roles.get(role_key(header, column), by_text)


class Naming(Enum):
    """What a name that no list has turned out to be."""

    SAME = "same"
    NEW = "new"
    IGNORED = "ignored"
    SUBSTITUTE = "substitute"
    """A new reviewer, who fills the seats of the one in `same_as`."""


@dataclass(frozen=True)
class NameAnswer:
    naming: Naming
    same_as: str = ""
    """For a reviewer, their id. For a paper, its id or title."""
    instead_of: str | None = field(default=None, compare=False)
    """The id that the text would otherwise mean, or empty. None until the answer is first used."""

    @property
    def is_new(self) -> bool:
        return self.naming in (Naming.NEW, Naming.SUBSTITUTE)


Answers = Mapping[tuple[str, str], NameAnswer]


@dataclass(frozen=True)
class Choices:
    by_name: Mapping[str, MappingEdit] = field(default_factory=dict)
    """Keys are EVERY_SHEET, a file's name, or `Sheet.label`. The more specific wins."""
    names: Answers = field(default_factory=dict)
    """By "paper" or "reviewer", and the text in lower case. identity/answers.py has the other keys."""
    uses_named: bool = False
    """Papers or reviewers that only the conflicts name are taken to be all that there are."""

    def of(self, sheet: Sheet) -> MappingEdit:
        """Its own edits, on top of those of its earlier downloads."""
        edit = MappingEdit()
        for name, other in self.by_name.items():
            if name not in (sheet.file, sheet.label) and is_a_download_of(name, sheet.label):
                edit = _handed_on(other, sheet, _SHARE_OF_A_CHANGED_HEADER).over(edit)
        for name in dict.fromkeys((EVERY_SHEET, sheet.file, sheet.label)):
            own = self.by_name.get(name, MappingEdit())
            if name == sheet.file != sheet.label and (own.header or own.mapping) and sheet.delimiter:
                # It is about the first table of a text file, and this is another.
                own = MappingEdit(numbers_are=own.numbers_are)
            edit = _at_its_header(sheet, own).over(edit)
        return edit

    def of_look_alikes(self, sheet: Sheet) -> list[MappingEdit]:
        """The edits of other tables with its header, oldest first. They may be of quite another kind."""
        others = (each for name, each in self.by_name.items() if not is_a_download_of(name, sheet.label))
        return [edit for each in others if (edit := _handed_on(each, sheet, 1)) != MappingEdit()]

    def encoding_of(self, file: str) -> str | None:
        family = [name for name in self.by_name if name and download_family(name) == download_family(file)]
        chosen = (self.by_name.get(name, MappingEdit()).encoding for name in (file, *family, EVERY_SHEET))
        return next(filter(None, chosen), None)

    def plus(self, name: str, edit: MappingEdit) -> "Choices":
        """An edit of a whole file, or of every file, also goes on top of the mappings of their sheets."""
        by_name = {
            label: edit.over(other)
            if other.mapping and name in (EVERY_SHEET, label.partition(":")[0])
            else other
            for label, other in self.by_name.items()
        }
        for label, other in by_name.items() if edit.mapping else ():
            if label != name and is_a_download_of(label, name) and _is_superseded(other, edit):
                by_name[label] = replace(other, mapping=None, roles={}, values={})
        # The latest comes last, so that it also wins where several share their header with a new sheet.
        earlier = by_name.pop(name, MappingEdit())
        return replace(self, by_name={**by_name, name: edit.over(earlier)})

    def plus_all(self, newer: "Choices") -> "Choices":
        merged = replace(
            self, names={**self.names, **newer.names}, uses_named=self.uses_named or newer.uses_named
        )
        for name, edit in newer.by_name.items():
            merged = merged.plus(name, edit)
        return merged

    def without_names(self, keys: Collection[tuple[str, str]]) -> "Choices":
        return replace(self, names={key: each for key, each in self.names.items() if key not in keys})

    def with_score_column(self, header: str) -> "Choices":
        others = {
            name: replace(edit, roles={text: role for text, role in edit.roles.items() if role != "grade"})
            for name, edit in self.by_name.items()
        }
        return replace(self, by_name=others).plus(
            EVERY_SHEET, MappingEdit(roles={header.casefold(): "grade"})
        )


def is_a_download_of(label: str, other: str) -> bool:
    """Whether two names stand for one table. A name without a sheet stands for any of its file's."""
    (file, _, sheet), (other_file, _, other_sheet) = label.partition(":"), other.partition(":")
    is_same_sheet = sheet == other_sheet or not (sheet and other_sheet)
    return bool(label) and is_same_sheet and download_family(file) == download_family(other_file)


def _is_superseded(older: MappingEdit, newer: MappingEdit) -> bool:
    """The next download may be saved under the older name, and must still get the newer mapping."""
    old, new = older.mapping, newer.mapping
    if not (old and new and older.header) or older.is_whole or old.reviewer or old.paper:
        return False
    return (old.kind, older.header) == (new.kind, newer.header) and not (new.reviewer or new.paper)


def _row_of_header(sheet: Sheet, header: Sequence[str], share: float) -> int | None:
    """The first row that has this share of the headers."""
    wanted = set(header) - {""}
    rows = islice(sheet.filled_rows(), _ROWS_SEARCHED) if wanted else ()
    return next((row for row, cells in rows if len(wanted & set(cells)) >= share * len(wanted)), None)


def _at_its_header(sheet: Sheet, edit: MappingEdit) -> MappingEdit:
    """Somebody may have put a title above the table, or taken one away."""
    if (last := _row_of_header(sheet, edit.header, _SHARE_OF_A_CHANGED_HEADER)) is None:
        return edit

    def moved(rows: tuple[int, ...]) -> tuple[int, ...]:
        if rows and max(rows) < len(sheet) and set(edit.header) - {""} <= set(sheet.row(max(rows))):
            return rows
        return tuple(row + last - max(rows) for row in rows if row + last >= max(rows))

    mapping = edit.mapping and replace(edit.mapping, header_rows=moved(edit.mapping.header_rows))
    return replace(edit, mapping=mapping, header_rows=edit.header_rows and moved(edit.header_rows))


def _handed_on(edit: MappingEdit, sheet: Sheet, share: float) -> MappingEdit:
    """What an edit of one sheet says about another that has this share of its headers."""
    if _row_of_header(sheet, edit.header, share) is None:
        return MappingEdit()
    edit = _at_its_header(sheet, edit)
    mapping = edit.mapping if edit.mapping and edit.mapping.kind else None
    if mapping and (mapping.reviewer or mapping.paper):
        # Each reviewer's sheet has the same columns. Whose this one is must be proposed and confirmed anew.
        mapping = replace(mapping, reviewer="", paper="", trust=Trust.PROPOSED)
    return replace(edit, mapping=mapping, kind=edit.kind or None, numbers_are=None, encoding=None, areas=None)


def download_family(file: str) -> str:
    """A file's name without what tells its versions apart, as in "bids (1).csv" or "bids v2.xlsx"."""
    return _DOWNLOAD_MARKS.sub("", PurePath(file).stem[-255:].casefold()).strip()


def role_key(header: Sequence[str], column: int) -> str:
    """How `MappingEdit.roles` refers to a column: by its header, or else by its letters."""
    text = cell_at(header, column)
    return (text if text and header.count(text) == 1 else column_letters(column)).casefold()


@lru_cache(maxsize=4)
def row_keys(sheet: Sheet) -> list[str]:
    """How edits refer to rows: by their contents. Once the file changes a row, its edits lapse."""
    keys, seen = [], Counter[str]()
    for packed in sheet.packed_rows:
        seen[packed] += 1
        keys.append(f"#{hashlib.sha256(packed.encode(errors='replace')).hexdigest()[:16]}-{seen[packed]}")
    return keys


def row_in_words(sheet: Sheet, row: int) -> str:
    return ", ".join(filter(None, sheet.row(row)))


def keys_of_row(sheet: Sheet, row: int) -> tuple[str, str, str]:
    """The window's, that of a mapping's file, and that of a flag, which has the last word."""
    return row_keys(sheet)[row], f"{row + 1}:{row_in_words(sheet, row)}", str(row + 1)
