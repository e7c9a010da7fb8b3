"""Takes out of the sheets whatever they say about some papers, before they are stored."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from peerdesk.files.choices import CellKey, Choices, MappingEdit, row_keys
from peerdesk.files.mapping import BID_LISTS, PAPER_ROLES, RowUse
from peerdesk.files.propose.headers import plain_role
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.table import Record, Table, items_in
from peerdesk.files.reading import sheets_of
from peerdesk.files.sheet import Sheet, cell_at, pack
from peerdesk.files.values import id_key, is_number, value_key
from peerdesk.model.people import plain_words
from peerdesk.model.workshop import Paper, id_in_the_files

DROPPED = (
    "PeerDesk has dropped what this table says about the papers with which you have a conflict. If it has "
    "news about them, your co-chair must add the same download."
)
_SAYS_WHO_IS_WHO = {*PAPER_ROLES, "other_id", "time", "status", "left_out", "track", "collaborators"}
_SAYS_WHO_IS_WHO |= {"authors", "author_emails", "affiliations", "first_names", "last_names"}
Cells = dict[tuple[int, int], str]
"""The new texts, by row and column."""


def without_papers(
    tables: Sequence[Table], directory: Directory, papers: Collection[Paper], choices: Choices
) -> tuple[list[Sheet], Choices] | None:
    """The sheets and the answers about them. None if they say nothing about these papers."""
    finder, changes = _Finder(tables, directory, papers), defaultdict[tuple[str, str], Cells](dict)
    for table in tables:
        sheet = table.whole or table.as_in_file
        changes[sheet.path, sheet.label] |= finder.in_read(table) if table.kind else finder.in_unread(table)
    before = sheets_of(tables)
    after = [_with_cells(sheet, changes[sheet.path, sheet.label]) for sheet in before]
    changed = [(old, new) for old, new in zip(before, after, strict=True) if new is not old]
    return (after, _following(choices, changed)) if changed else None


class _Finder:
    def __init__(self, tables: Sequence[Table], directory: Directory, papers: Collection[Paper]) -> None:
        self._directory = directory
        self._unclear = {table.sheet.label for table in directory.numbers.unclear}
        self._ids = {id_key(id_) for each in papers for id_ in (each.id, *each.identity.merged_ids)}
        self._positions = {position for position, id_ in enumerate(directory.ids) if id_key(id_) in self._ids}
        titles = [title for each in papers for title in (each.title, *each.identity.aliases) if title]
        self._titles = [f" {' '.join(plain_words(title))} " for title in titles]
        # In a returned sheet, the directory has only what that sheet calls them.
        self._positions |= {
            at for at, id_ in enumerate(directory.ids) if f" {' '.join(plain_words(id_))} " in self._titles
        }
        self._numbers = {id_in_the_files(each) for each in papers}
        names = sorted({*(each.label for each in papers), *titles, *self._numbers}, key=len, reverse=True)
        self._in_a_list = re.compile(
            rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])[;,]? ?", re.I
        )
        self._headers = {
            each.header for table in tables for each in table.mapping.columns if each.role in PAPER_ROLES
        }

    def _is_about_one(self, record: Record) -> bool:
        if not (called := record.called("paper")):
            return False
        # Until the chair has said which numbering a table has, any of the paper's numbers may mean it.
        is_unclear = record.table.sheet.label in self._unclear
        return (is_unclear and called in self._numbers) or self._directory.find_for(record) in self._positions

    def in_read(self, table: Table) -> Cells:
        cells: Cells = {}
        if table.kind == "publications":
            return cells
        # The question about the numbering must stay, since its answer brings the file in again.
        numbering = PAPER_ROLES if table.sheet.label in self._unclear else ()
        is_one, staying = False, _SAYS_WHO_IS_WHO if table.kind == "papers" else numbering
        for row, texts in table.as_in_file.filled_rows():
            if table.use_of(row) in (RowUse.HEADER, RowUse.ABOVE) and not table.mapping.paper:
                continue
            record = table.row(table.replaced_rows.get(row, row) if table.kind == "papers" else row)
            if "paper" not in table.row_sides:
                cells |= {(row, column): text for column, text in self._within_a_row(record, texts)}
                continue
            # A row without a paper goes on with the one above it.
            is_one = self._is_about_one(record) if record.called("paper") else is_one
            for column in range(len(texts)) if is_one and table.kind != "authors" else ():
                if table.role_at(column) not in staying:
                    cells[row, column] = ""
            # An empty row would give the next one its number.
            if is_one and table.mapping.numbers_rows and table.kind != "papers":
                cells[row, len(table.header)] = "-"
        return cells

    def _within_a_row(self, record: Record, texts: Sequence[str]) -> Iterator[tuple[int, str]]:
        table = record.table
        for group in table.groups:
            if self._is_about_one(replace(record, group=group)):
                yield from ((column, "") for column in group.own)
        lists = record.lists
        for papers in (items for column, items in lists.items() if table.role_at(column) in PAPER_ROLES):
            gone = {
                n for n, item in enumerate(papers) if self._directory.certain_match(item) in self._positions
            }
            for column in lists if gone else ():
                separator = table.mapping.columns[column].separator
                items = items_in(cell_at(texts, column), separator)
                yield column, separator.join(item for n, item in enumerate(items) if n not in gone)
        for column, text in enumerate(texts):
            # An unused column may list the papers that a reviewer has got.
            is_unused = not (table.role_at(column) or is_number(text))
            if (is_unused or table.role_at(column) in BID_LISTS) and self._in_a_list.search(text):
                yield column, self._in_a_list.sub("", text).strip(" ;,\n")

    def in_unread(self, table: Table) -> Cells:
        """Nothing says which column has the paper, so every likely row and column goes."""
        rows = dict(table.as_in_file.filled_rows())
        tops = [row for row in table.mapping.header_rows if row in rows] or list(rows)[:1]
        naming = {0} | {
            column
            for row in tops
            for column, text in enumerate(rows[row])
            if text in self._headers or plain_role(text) in (*PAPER_ROLES, "id")
        }
        columns = {
            column for row in tops for column, text in enumerate(rows[row]) if self._names_one(text, True)
        }
        cells: Cells = {}
        for row, texts in rows.items():
            if row not in tops:
                is_one = any(self._names_one(text, column in naming) for column, text in enumerate(texts))
                cells |= {(row, column): "" for column in range(len(texts)) if is_one or column in columns}
        return cells

    def _names_one(self, text: str, may_be_a_number: bool) -> bool:
        if id_key(text) in self._ids or text in self._numbers:
            return may_be_a_number or not is_number(text)
        words = f" {' '.join(plain_words(text))} "
        return any(title in words for title in self._titles)


def _with_cells(sheet: Sheet, cells: Cells) -> Sheet:
    by_row, rows = defaultdict[int, dict[int, str]](dict), list(sheet.packed_rows)
    for (row, column), text in cells.items():
        by_row[row][column] = text
    for row, new in by_row.items():
        old = sheet.row(row)
        rows[row] = pack(
            new.get(column, cell_at(old, column)) for column in range(max(len(old), max(new) + 1))
        )

    def stays(row: int, column: int) -> bool:
        return (row, column) not in cells and (row not in by_row or bool(rows[row]))

    notes = tuple(each for each in sheet.notes if stays(*each[:2]))
    if (tuple(rows), notes) == (sheet.packed_rows, sheet.notes):
        return sheet
    return replace(
        sheet,
        packed_rows=tuple(rows),
        notes=notes,
        faults={place: fault for place, fault in sheet.faults.items() if stays(*place)},
        shaded=tuple(place for place in sheet.shaded if stays(*place)),
        remark=sheet.remark if DROPPED in sheet.remark else f"{sheet.remark} {DROPPED}".strip(),
    )


def _following(choices: Choices, changed: Sequence[tuple[Sheet, Sheet]]) -> Choices:
    """The answers about dropped cells go too. The others follow their rows, whose keys have changed."""
    keys, dropped_cells, dropped, left = dict[str, str](), set[CellKey](), set[str](), set[str]()
    for old, new in changed:
        for row, (before, after) in enumerate(zip(row_keys(old), row_keys(new), strict=True)):
            keys[before], texts = after, new.row(row)
            left.update(map(value_key, texts))
            dropped.update(map(value_key, old.row(row)))
            for column in range(old.width):
                if not texts or cell_at(old.row(row), column) != cell_at(texts, column):
                    dropped_cells.add(CellKey(before, column))
    gone = dropped - left

    def without_values(values: Mapping[str, str]) -> dict[str, str]:
        return {key: text for key, text in values.items() if key not in gone}

    def follow(edit: MappingEdit) -> MappingEdit:
        mapping = edit.mapping and replace(
            edit.mapping,
            columns=tuple(replace(each, values=without_values(each.values)) for each in edit.mapping.columns),
        )
        return replace(
            edit,
            mapping=mapping,
            values={key: text for key, text in edit.values.items() if key[1] not in gone},
            cells={
                CellKey(keys.get(key.row, key.row), key.column): text
                for key, text in edit.cells.items()
                if key not in dropped_cells
            },
            left_out={keys.get(row, row): is_left_out for row, is_left_out in edit.left_out.items()},
        )

    return replace(choices, by_name={name: follow(edit) for name, edit in choices.by_name.items()})
