"""The chair's answers about how sheets are read. They are kept by header and by content, never by position,
so that they outlive a reload and a later download."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from itertools import islice
from pathlib import PurePath

from peerdesk.files.recognition.layout import REPEATABLE_ROLES
from peerdesk.files.sheet import Sheet, cell_at, pack
from peerdesk.model.problems import column_letters
from peerdesk.model.workshop import Bid

EVERY_SHEET = ""
_DOWNLOAD_MARKS = re.compile(
    r"(\s*\(\d+\)|[\s_-]*\b(copy( of)?|final|new|updated|latest)\b"
    r"|[\s_-]+v\d+|[\s_-]*\d{4}-?\d\d-?\d\d[\d_T-]*)+"
)
_HEADERS_THAT_TELL_A_KIND = 4


@dataclass(frozen=True)
class CellKey:
    row: str
    """One of `row_keys`, or from the command line a row's number."""
    column: int


@dataclass(frozen=True)
class SheetChoice:
    """None, or an absent key, leaves the matter to recognition."""

    kind: str | None = None
    header_row: int | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    """By `role_key`."""
    bid_words: Mapping[str, Bid] = field(default_factory=dict)
    """By word in lower case."""
    numbers_are: str | None = None
    """Whether unnamed numbers about pairs are "similarity" or "reviews"."""
    encoding: str | None = None
    values: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """What to read in place of a text, by role and text in lower case."""
    cells: Mapping[CellKey, str] = field(default_factory=dict)
    left_out: Mapping[str, bool] = field(default_factory=dict)
    """By row, as in `CellKey`. False takes a row back."""
    header: tuple[str, ...] = ()
    """The header that these answers were given for. Any sheet with it shares them."""

    def over(self, base: "SheetChoice") -> "SheetChoice":
        displaced = set(self.roles.values()) - REPEATABLE_ROLES - {""}
        return SheetChoice(
            kind=base.kind if self.kind is None else self.kind,
            header_row=base.header_row if self.header_row is None else self.header_row,
            roles={**{key: role for key, role in base.roles.items() if role not in displaced}, **self.roles},
            bid_words={**base.bid_words, **self.bid_words},
            numbers_are=self.numbers_are or base.numbers_are,
            encoding=self.encoding or base.encoding,
            values={**base.values, **self.values},
            cells={**base.cells, **self.cells},
            left_out={**base.left_out, **self.left_out},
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


@dataclass(frozen=True)
class NameAnswer:
    naming: Naming
    same_as: str = ""
    """For a reviewer, their id. For a paper, its id or title."""


@dataclass(frozen=True)
class Choices:
    by_name: Mapping[str, SheetChoice] = field(default_factory=dict)
    """Keys are EVERY_SHEET, a file's name, or `Sheet.label`. The more specific wins."""
    names: Mapping[tuple[str, str], NameAnswer] = field(default_factory=dict)
    """By "paper" or "reviewer", and the text in lower case."""
    uses_named: bool = False
    """Papers or reviewers that only the conflicts name are taken to be all that there are."""
    paper_numbers: Mapping[str, int] = field(default_factory=dict)
    """The numbers that PeerDesk gave to papers without ids, by title and by time of submission."""

    def of(self, sheet: Sheet) -> SheetChoice:
        choice = SheetChoice()
        for name, other in self.by_name.items():
            if other.header and name not in (sheet.file, sheet.label):
                choice = _shared_with(sheet, name, other).over(choice)
        for name in (EVERY_SHEET, sheet.file, sheet.label):
            choice = self.by_name.get(name, SheetChoice()).over(choice)
        return choice

    def encoding_of(self, file: str) -> str | None:
        family = [name for name in self.by_name if name and download_family(name) == download_family(file)]
        chosen = (self.by_name.get(name, SheetChoice()).encoding for name in (file, *family, EVERY_SHEET))
        return next(filter(None, chosen), None)

    def plus(self, name: str, choice: SheetChoice) -> "Choices":
        return replace(
            self, by_name={**self.by_name, name: choice.over(self.by_name.get(name, SheetChoice()))}
        )

    def plus_all(self, newer: "Choices") -> "Choices":
        merged = replace(
            self, names={**self.names, **newer.names}, uses_named=self.uses_named or newer.uses_named
        )
        for name, choice in newer.by_name.items():
            merged = merged.plus(name, choice)
        return merged

    def with_score_column(self, header: str) -> "Choices":
        others = {
            name: replace(
                choice, roles={text: role for text, role in choice.roles.items() if role != "grade"}
            )
            for name, choice in self.by_name.items()
        }
        return replace(self, by_name=others).plus(
            EVERY_SHEET, SheetChoice(roles={header.casefold(): "grade"})
        )


def _shared_with(sheet: Sheet, name: str, choice: SheetChoice) -> SheetChoice:
    """What an answer about one sheet says about another with the same header."""
    wanted = set(choice.header) - {""}
    row = next((row for row, cells in islice(sheet.filled_rows(), 30) if wanted <= set(cells)), None)
    if row is None:
        return SheetChoice()
    is_same_file = download_family(name.partition(":")[0]) == download_family(sheet.file)
    # "paper, reviewer" heads both conflicts and assignments, and "1" is not the same bid everywhere.
    is_same_table = is_same_file or len(wanted) >= _HEADERS_THAT_TELL_A_KIND
    is_same_sheet = name.partition(":")[2] in ("", sheet.name) or not sheet.name
    return replace(
        choice,
        kind=(choice.kind or None) if is_same_table and is_same_sheet else None,
        header_row=None if choice.header_row is None else row,
        roles=choice.roles if is_same_table else {},
        bid_words=choice.bid_words if is_same_table else {},
        cells=choice.cells if is_same_table and is_same_sheet else {},
        left_out=choice.left_out if is_same_table and is_same_sheet else {},
        numbers_are=None,
    )


def download_family(file: str) -> str:
    """A file's name without what tells its versions apart, as in "bids (1).csv" or "bids v2.xlsx"."""
    return _DOWNLOAD_MARKS.sub("", PurePath(file).stem[-255:].casefold()).strip()


def role_key(header: Sequence[str], column: int) -> str:
    """How `SheetChoice.roles` refers to a column: by its header, or else by its letters."""
    text = header[column] if column < len(header) else ""
    return (text if text and header.count(text) == 1 else column_letters(column)).casefold()


@lru_cache(maxsize=4)
def row_keys(sheet: Sheet) -> list[str]:
    """How answers refer to rows: by their contents. Once the file changes a row, its answers lapse."""
    keys, seen = [], Counter[str]()
    for packed in (sheet.source or sheet).packed_rows:
        seen[packed] += 1
        keys.append(f"#{hashlib.sha256(packed.encode(errors='replace')).hexdigest()[:16]}-{seen[packed]}")
    return keys


def rows_taken_back(sheet: Sheet, choice: SheetChoice) -> set[int]:
    """The chair said that these are data, whatever they look like."""
    keys = {key for key, is_left_out in choice.left_out.items() if not is_left_out}
    return {row for row, key in enumerate(row_keys(sheet) if keys else ()) if keys & {key, str(row + 1)}}


def with_corrections(sheet: Sheet, choice: SheetChoice) -> Sheet:
    """The sheet as the chair corrected it. The file is never changed."""
    if not (choice.cells or choice.left_out):
        return sheet
    by_row: dict[str, dict[int, str]] = defaultdict(dict)
    for key, text in choice.cells.items():
        by_row[key.row][key.column] = text
    rows, faults = list(sheet.packed_rows), dict(sheet.faults)
    for row, by_content in enumerate(row_keys(sheet)):
        keys = by_content, str(row + 1)
        if any(choice.left_out.get(key) for key in keys):
            rows[row] = ""
            faults = {place: fault for place, fault in faults.items() if place[0] != row}
        elif changes := {column: text for key in keys for column, text in by_row.get(key, {}).items()}:
            cells = sheet.row(row)
            rows[row] = pack(
                changes.get(c, cell_at(cells, c)) for c in range(max(len(cells), max(changes) + 1))
            )
            for column in changes:
                faults.pop((row, column), None)
    return replace(sheet, packed_rows=tuple(rows), faults=faults, source=sheet)
