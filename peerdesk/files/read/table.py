"""A sheet with its mapping. Grids, blocks, slots and lists are all rows that hold several records."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter

from peerdesk.files.choices import Area
from peerdesk.files.mapping import (
    LIST_ROLES,
    PAPER_ROLES,
    PERSON_ROLES,
    PROSE_ROLES,
    REPEATABLE_ROLES,
    ROLE_OF_CELLS,
    ColumnMapping,
    RowUse,
    TableMapping,
)
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.spellings import NO_ADDRESS
from peerdesk.files.values import NO_VALUE, value_key
from peerdesk.model.problems import Place

NAMING = {"paper": PAPER_ROLES, "reviewer": PERSON_ROLES}
_BRACKETS = ("[]", "()", "{}")


@dataclass(frozen=True, eq=False)
class Group:
    """The columns of one record."""

    columns: Mapping[str, Sequence[int]]
    """By role."""
    own: Sequence[int] = ()
    """Those that no other group shares."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Its "paper" or "reviewer", where the mapping names one."""

    def has_column_for(self, side: str) -> bool:
        return any(role in self.columns for role in NAMING[side])


@dataclass(frozen=True, eq=False)
class Table:
    sheet: Sheet
    """With the chair's corrections, and as a platform rewrites it. Every cell keeps its place."""
    mapping: TableMapping
    source: Sheet | None = None
    """As the file has it, if that differs."""
    whole: Sheet | None = None
    """The sheet that it was cut from, if that holds several tables."""
    area: Area = field(default_factory=Area)
    replaced_rows: Mapping[int, int] = field(default_factory=dict)
    """A form's earlier answers, each with the row of the later one."""
    bare_numbers: Mapping[str, str] = field(default_factory=dict)
    """Its numbers of papers, each with the id that it was taken for, where no file's list says so."""

    @property
    def kind(self) -> str:
        return self.mapping.kind

    @property
    def as_in_file(self) -> Sheet:
        return self.source or self.sheet

    @cached_property
    def header(self) -> list[str]:
        return [column.header for column in self.mapping.columns]

    @cached_property
    def columns(self) -> dict[str, list[int]]:
        """By role, whatever their group."""
        return self._by_role(range(len(self.mapping.columns)))

    @cached_property
    def shared(self) -> Group:
        """What a whole row says."""
        numbers = [n for n, column in enumerate(self.mapping.columns) if not column.is_grouped]
        return Group(self._by_role(numbers), names=_names_in(self.mapping))

    @cached_property
    def groups(self) -> list[Group]:
        members = defaultdict(list)
        for number, column in enumerate(self.mapping.columns):
            if column.is_grouped:
                members[column.group_key].append(number)
        return [self._group_of(own) for own in members.values()]

    def _by_role(self, numbers: Sequence[int]) -> dict[str, list[int]]:
        by_role: dict[str, list[int]] = {}
        for number in numbers:
            if role := self.mapping.columns[number].role:
                by_role.setdefault(role, []).append(number)
        return by_role

    def _group_of(self, own: list[int]) -> Group:
        columns, names = self._by_role(own), _names_in(self.mapping.columns[own[0]])
        # A row's prose is not copied to every review, and its list of conflicts is about other pairs.
        apart = {*PROSE_ROLES, *(["conflict"] if self.lists_conflicts_in_a_column else [])}
        for side, roles in NAMING.items():
            if side in names or (side == "reviewer" and not columns.keys().isdisjoint(roles)):
                apart.update(roles)
        for role, numbers in self.shared.columns.items():
            if role not in apart and (role in REPEATABLE_ROLES or role not in columns):
                columns[role] = [*columns.get(role, ()), *numbers]
        return Group(columns, own, {**self.shared.names, **names})

    def role_at(self, column: int) -> str:
        return self.mapping.columns[column].role if column < len(self.mapping.columns) else ""

    @property
    def is_form(self) -> bool:
        return "time" in self.columns

    @cached_property
    def is_grid(self) -> bool:
        """Its headers name papers or people."""
        return any(column.role and (column.reviewer or column.paper) for column in self.mapping.columns)

    @cached_property
    def names_papers(self) -> bool:
        """Whether a whole row is about one paper."""
        has_column = self.shared.has_column_for("paper") and self.kind != "publications"
        return has_column or self.mapping.numbers_rows

    @property
    def row_side(self) -> str:
        return "paper" if self.names_papers else "reviewer"

    @cached_property
    def row_sides(self) -> list[str]:
        """Of "paper" and "reviewer", those that are the same in all the records of a row."""
        varying = [*self._group_at, *self.listing_columns]
        roles = {self.role_at(column) for column in varying}
        roles |= {side for column in varying for side in _names_in(self.mapping.columns[column])}
        has_side = {"paper": self.names_papers, "reviewer": self.shared.has_column_for("reviewer")}
        return [
            side
            for side, naming in NAMING.items()
            if (has_side[side] or side in self.shared.names) and roles.isdisjoint(naming)
        ]

    @property
    def has_a_pair_a_row(self) -> bool:
        return not (self.groups or self.lists_conflicts_in_a_column)

    @cached_property
    def lists_conflicts_in_a_column(self) -> bool:
        """A row a paper, with its conflicted reviewers in one cell; or the other way round."""
        names_people = self.shared.has_column_for("reviewer") or bool(self.mapping.reviewer)
        has_one_side = self.is_grid or self.names_papers != names_people
        return "conflict" in self.shared.columns and self.kind != "reviews" and has_one_side

    @cached_property
    def _uses(self) -> list[RowUse]:
        mapping, packed = self.mapping, self.sheet.packed_rows
        header = packed[mapping.header_row] if mapping.header_rows else ""
        uses = [RowUse.HEADER if cells == header else RowUse.DATA for cells in packed]
        top = dict.fromkeys(range(mapping.header_row), RowUse.ABOVE)
        top |= dict.fromkeys(mapping.header_rows, RowUse.HEADER)
        others = {**dict.fromkeys(self.replaced_rows, RowUse.ANSWERED_AGAIN), **mapping.rows, **top}
        return [others.get(row, use) if packed[row] else RowUse.EMPTY for row, use in enumerate(uses)]

    def use_of(self, row: int) -> RowUse:
        return self._uses[row]

    def rows_of(self, *uses: RowUse) -> list[int]:
        return [row for row, use in enumerate(self._uses) if use in uses]

    @cached_property
    def data_rows(self) -> list[int]:
        return self.rows_of(RowUse.DATA)

    @cached_property
    def row_numbers(self) -> dict[int, str]:
        """A row keeps its number when one above it is left out."""
        rows = self.rows_of(RowUse.DATA, RowUse.LEFT_OUT, RowUse.ANSWERED_AGAIN)
        return {row: str(number) for number, row in enumerate(rows, 1)}

    def row(self, row: int) -> "Record":
        cells = self.sheet.row(row)
        for number, column in self._translated:
            if number < len(cells) and cells[number]:
                cells[number] = _as_read(cells[number], column)
        return Record(self, row, cells, self.shared)

    @cached_property
    def _translated(self) -> list[tuple[int, ColumnMapping]]:
        return [
            (number, column)
            for number, column in enumerate(self.mapping.columns)
            if column.role not in ("", "question") and (column.values or column.separator)
        ]

    def rows(self, *, with_replaced: bool = False) -> Iterator["Record"]:
        """What each row of data says as a whole."""
        numbers = sorted([*self.data_rows, *self.replaced_rows]) if with_replaced else self.data_rows
        rows = map(self.row, numbers)
        return _joined(rows) if self.mapping.join_rows else rows

    def distinct_rows(self, roles: Sequence[str]) -> Iterator["Record"]:
        """The first row for each value of these roles. A list of pairs names each person many times."""
        columns = [column for role in roles for column in self.shared.columns.get(role, ())]
        if self.mapping.join_rows or not columns:
            return self.rows()
        value_in, padding = itemgetter(*columns), [""] * (max(columns) + 1)
        firsts = {value_in(self.sheet.row(row) + padding): row for row in reversed(self.data_rows)}
        return map(self.row, sorted(firsts.values()))

    def records(self) -> Iterator["Record"]:
        """The plain table: a record for each filled group of each row, and for each item of a list."""
        if not (self.groups or self.listing_columns):
            return self.rows()
        return (record for row in self.rows() for record in self.unfolded(row))

    def unfolded(self, row: "Record") -> Iterator["Record"]:
        if not self.groups:
            yield from _for_each_item(row) if self.listing_columns else (row,)
            return
        filled = (self._group_at.get(column) for column, text in enumerate(row.cells) if text)
        for group in dict.fromkeys(filter(None, filled)):
            record = Record(self, row.row, row.cells, group)
            if any(map(record.says_something_in, group.own)):
                yield from _for_each_item(record) if self.listing_columns else (record,)

    @cached_property
    def _group_at(self) -> dict[int, Group]:
        return {column: group for group in self.groups for column in group.own}

    @cached_property
    def listing_columns(self) -> list[int]:
        """Those whose cells hold a value for each of several records."""
        return [n for n, column in self._translated if column.separator and column.role not in LIST_ROLES]


def _names_in(named: ColumnMapping | TableMapping) -> dict[str, str]:
    return {side: name for side, name in (("paper", named.paper), ("reviewer", named.reviewer)) if name}


def items_in(text: str, separator: str) -> list[str]:
    if not (separator and text):
        return [text]
    if text[0] + text[-1] in _BRACKETS:
        text = text[1:-1]
    return [item.strip().strip("'\"") for item in text.split(None if separator == " " else separator)]


def _as_read(text: str, column: ColumnMapping) -> str:
    """The items of a list come one to a line, however the cell separates them."""
    items = [column.values.get(value_key(item), item) for item in items_in(text, column.separator)]
    return "\n".join(items).rstrip("\n")


def _for_each_item(record: "Record") -> Iterator["Record"]:
    lists = record.lists
    for item in range(max(map(len, lists.values()), default=1)):
        cells = [cell_at(lists[n], item) if n in lists else text for n, text in enumerate(record.cells)]
        if not lists or any(cells[column] for column in lists):
            yield replace(record, cells=cells)


def _joined(rows: Iterator["Record"]) -> Iterator["Record"]:
    """A row without an id goes on with the entry above it."""
    entries: dict[tuple[str, ...], Record] = {}
    key: tuple[str, ...] = ("", "")
    for row in rows:
        # In a table of pairs, an entry is a pair.
        sides = NAMING if row.table.kind in ROLE_OF_CELLS else [row.table.row_side]
        key = tuple(row.called(side) or above for side, above in zip(sides, key, strict=False))
        first = entries.setdefault(key, row)
        first.cells.extend([""] * (len(row.cells) - len(first.cells)))
        for column, text in enumerate(row.cells) if first is not row else ():
            if not first.cells[column]:
                first.cells[column] = text
            elif text and row.table.role_at(column) in LIST_ROLES:
                first.cells[column] += f"\n{text}"
    return iter(entries.values())


@dataclass(slots=True)
class Record:
    table: Table
    row: int
    cells: list[str]
    """After the mapping's `values`."""
    group: Group
    brought_in: Mapping[int, tuple[str, Place]] | None = None
    """The name and the true place of each cell that comes from another row."""

    def text(self, role: str) -> str:
        """The cell with this role. Several columns of one role make a list."""
        columns = self.group.columns.get(role)
        if not columns:
            return ""
        if len(columns) == 1:
            return self.cells[columns[0]] if columns[0] < len(self.cells) else ""
        return "; ".join(filter(None, self.texts(role)))

    def texts(self, *roles: str) -> list[str]:
        return [self.text_in(column) for role in roles for column in self.group.columns.get(role, ())]

    def text_in(self, column: int) -> str:
        return cell_at(self.cells, column)

    def says_something_in(self, column: int) -> bool:
        text = self.text_in(column)
        names_nobody = self.table.role_at(column) in ("paper", "reviewer") and text.casefold() in NO_VALUE
        return bool(text) and not names_nobody

    @property
    def lists(self) -> dict[int, list[str]]:
        """The items of each filled cell that holds a value for each of several records."""
        own = {column for columns in self.group.columns.values() for column in columns}
        return {
            n: self.cells[n].split("\n") for n in self.table.listing_columns if n in own and self.text_in(n)
        }

    def name_of(self, column: int) -> str:
        if self.brought_in and column in self.brought_in:
            return self.brought_in[column][0]
        return self.table.mapping.columns[column].name

    def place_of(self, column: int | None) -> Place:
        if self.brought_in and column is not None and column in self.brought_in:
            return self.brought_in[column][1]
        return self.table.sheet.place(self.row, column)

    def place(self, role: str) -> Place:
        columns = self.group.columns.get(role)
        return self.place_of(columns[0] if columns else None)

    def with_earlier_answers(self) -> list["Record"]:
        """This row last, after those that the same person sent to the form before."""
        rows = (earlier for earlier, later in self.table.replaced_rows.items() if later == self.row)
        return [*map(self.table.row, rows), self]

    @property
    def person_name(self) -> str:
        return self.text("name") or f"{self.text('first_name')} {self.text('last_name')}".strip()

    @property
    def email(self) -> str:
        text = self.text("email")
        return "" if text == NO_ADDRESS else text

    def naming_role(self, side: str) -> str:
        """Of the column by which this record refers to its "paper" or "reviewer"."""
        columns = self.group.columns
        if side == "paper":
            return "paper" if "title" not in columns or self.text("paper") else "title"
        if "reviewer" in columns and (not self.table.is_form or self.text("reviewer")):
            return "reviewer"
        return "email" if self.email else "name" if "name" in columns else "last_name"

    def called(self, side: str) -> str:
        """How this record refers to its "paper" or "reviewer"."""
        role = self.naming_role(side)
        text = self.person_name if role in ("name", "last_name") else self.text(role)
        if side == "paper" and self.table.mapping.numbers_rows and not self.group.has_column_for(side):
            text = self.table.row_numbers[self.row]
        return text or self.group.names.get(side, "")

    def identity(self, side: str) -> tuple[str, Place]:
        """The same, and where it does so."""
        text = self.called(side)
        if text and text == self.group.names.get(side):
            return text, name_place(self.table, self.group, side)
        return text, self.place(self.naming_role(side))


def name_place(table: Table, group: Group, side: str) -> Place:
    """Where the paper or reviewer stands after whom a group is named."""
    if group.names[side] == table.shared.names.get(side):
        return table.sheet.place()
    return table.sheet.place(max(table.mapping.header_row, 0), group.own[0])
