"""Mappings as a JSON file, for the command line. docs/reference.md describes its keys."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from peerdesk.files.choices import (
    Area,
    CellKey,
    Choices,
    MappingEdit,
    NameAnswer,
    Naming,
    keys_of_row,
    row_in_words,
)
from peerdesk.files.containers.decoding import known_encoding
from peerdesk.files.limits import refusal
from peerdesk.files.mapping import PAPER_ROLES, ROLES, ColumnMapping, GradeKind, RowUse, TableMapping, Trust
from peerdesk.files.propose.scales import ends_of
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import cell_text
from peerdesk.files.values import value_key
from peerdesk.files.writing.atomic import save
from peerdesk.model.errors import InputError
from peerdesk.model.problems import column_letters, column_number
from peerdesk.model.reviews import Ends, Scale
from peerdesk.model.wording import quoted

Json = dict[str, Any]
IGNORE = "ignore"
NAMINGS = {"new": Naming.NEW, IGNORE: Naming.IGNORED}
CELL = re.compile(r"([A-Za-z]{1,3})([1-9]\d*)")
_FORMAT = 1
_TEXTS_OF_A_COLUMN = ("header", "above", "label", "group", "reviewer", "paper", "separator")
_TEXT, _NUMBER = (str, int, float), (int, float)
_KEYS: dict[str, dict[str, type | tuple[type, ...]]] = {
    "file": {"format": int, "tables": list, "names": dict, "use_named": bool},
    "table": {
        "name": str, "kind": str, "header_rows": list, "left_out_rows": list, "last_row": int,
        "join_rows": bool, "columns": dict, "reviewer": _TEXT, "paper": _TEXT, "load_row": int, "cells": dict,
        "row_contents": dict, "encoding": str, "platform": str,
    },
    "column": {
        "role": str, **dict.fromkeys(_TEXTS_OF_A_COLUMN, _TEXT), "values": dict, "scale": list,
        "accept_from": _NUMBER, "grade_kind": str, "spare": bool,
    },
}  # fmt: skip


def answer_as_written(answer: NameAnswer) -> str:
    if answer.naming is Naming.SAME:
        return answer.same_as
    return "new" if answer.is_new else IGNORE


def write_mapping(path: Path, tables: Sequence[Table], choices: Choices) -> None:
    mapped = [
        each for each in tables if any(each.sheet.packed_rows) and each.mapping.trust is not Trust.NOT_MAPPED
    ]
    names: dict[str, Json] = defaultdict(dict)
    for (side, text), answer in choices.names.items():
        names[side][text] = answer_as_written(answer)
    document = {
        "format": _FORMAT,
        "tables": [_written_table(each, choices.of(each.as_in_file)) for each in mapped],
    }
    document |= _given({"names": names, "use_named": choices.uses_named})
    text = json.dumps(document, ensure_ascii=False, indent=2)
    save(path, lambda file: file.write(f"{text}\n".encode(errors="backslashreplace")))


def _given(keys: Json) -> Json:
    return {key: value for key, value in keys.items() if value}


def _written_table(table: Table, edit: MappingEdit) -> Json:
    mapping, sheet = table.mapping, table.as_in_file
    left_out, loads = table.rows_of(RowUse.LEFT_OUT, RowUse.MARGIN), table.rows_of(RowUse.LOADS)
    rows = {key: row for row in range(len(sheet) if edit.cells else 0) for key in keys_of_row(sheet, row)}
    cells = {(rows[key.row], key.column): text for key, text in edit.cells.items() if key.row in rows}
    quoted_rows = sorted({*left_out, *loads, *(row for row, _ in cells)})
    further = {
        "left_out_rows": [row + 1 for row in left_out],
        "last_row": table.area.end_row,
        "join_rows": mapping.join_rows,
        "reviewer": mapping.reviewer,
        "paper": mapping.paper,
        "load_row": loads[0] + 1 if loads else None,
        "cells": {f"{column_letters(column)}{row + 1}": text for (row, column), text in cells.items()},
        "row_contents": {str(row + 1): row_in_words(sheet, row) for row in quoted_rows},
        "encoding": "" if sheet.encoding.startswith(("utf", "ascii")) else sheet.encoding,
        "platform": mapping.platform,
    }
    return {
        "name": (table.whole or sheet).label,
        "kind": table.kind or IGNORE,
        "header_rows": [row + 1 for row in mapping.header_rows],
        **_given(further),
        "columns": {
            column_letters(n): _written_column(table, n)
            for n, column in enumerate(mapping.columns)
            if column.role or column.header
        },
    }


def _written_column(table: Table, number: int) -> Json:
    column = table.mapping.columns[number]
    written: Json = {"role": (table.kind and column.role) or IGNORE, "header": column.header}
    written |= _given({key: getattr(column, key) for key in (*_TEXTS_OF_A_COLUMN, "values")})
    if column.scale != Scale() and (ends := ends_of(table, number)):
        written["scale"] = [int(end) if end == int(end) else end for end in (ends.worst, ends.best)]
    if column.scale.accept_from is not None:
        written["accept_from"] = column.scale.accept_from
    if column.is_spare and table.is_form and not column.role:
        written["spare"] = True
    if column.grade_kind is not GradeKind.OVERALL:
        written["grade_kind"] = column.grade_kind.value
    return written


def read_mapping(path: Path) -> Choices:
    try:
        document = _checked(json.loads(path.read_bytes()), "file")
        if document.get("format") != _FORMAT:
            raise ValueError(f'it must have "format": {_FORMAT}')
        by_name = defaultdict(list)
        for table in document.get("tables", ()):
            by_name[_checked(table, "table").get("name", "")].append(table)
        names = {
            (side, text.casefold()): NameAnswer(NAMINGS[id_])
            if id_ in NAMINGS
            else NameAnswer(Naming.SAME, str(id_))
            for side, answers in document.get("names", {}).items()
            for text, id_ in dict(answers).items()
        }
        edits = dict(pair for name, tables in by_name.items() for pair in _edits_of_a_sheet(name, tables))
    except OSError as error:
        raise refusal(str(path), f"This file can't be opened: {error.strerror}.") from None
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise refusal(path.name, f"This is not a mapping that PeerDesk can use: {error}.") from None
    return Choices(edits, names, document.get("use_named", False))


def _checked(value: object, what: str) -> Json:
    """A mistyped key would otherwise do nothing, in silence."""
    if not isinstance(value, dict):
        raise ValueError(f"a {what} must be an object in braces")
    for key, item in value.items():
        if key not in _KEYS[what]:
            raise ValueError(f"a {what} has no key {quoted(key)}")
        if not isinstance(item, _KEYS[what][key]):
            raise ValueError(f"{quoted(key)} can't be {quoted(json.dumps(item))}")
    return value


def _edits_of_a_sheet(name: str, tables: Sequence[Json]) -> Iterator[tuple[str, MappingEdit]]:
    if not name:
        raise ValueError('each table needs a "name"')
    file, _, sheet = name.partition(":")
    edits, areas, end = [], [], 0
    for number, table in enumerate(tables):
        try:
            edits.append(edit := _edit_of(table))
        except (ValueError, TypeError, InputError) as error:
            raise ValueError(f"in {name}, {str(error).rstrip('.')}") from None
        numbers = [column_number(letters) for letters in table.get("columns", ())] or [0]
        header_rows = edit.mapping.header_rows if edit.mapping else ()
        top = end if min(header_rows, default=end) >= end else 0
        area = Area(top, table.get("last_row"), name=f"{sheet} table {number + 1}".strip() if number else "")
        # Tables may also stand side by side.
        areas.append(
            replace(area, left=min(numbers), end_column=max(numbers) + 1) if len(tables) > 1 else area
        )
        end = table.get("last_row", 0)
    if end:
        areas.append(Area(end, name=f"{sheet} below row {end}".strip()))
    yield name, replace(edits[0], areas=tuple(areas) if len(areas) > 1 else ())
    for area, edit in zip(areas[1:], [*edits[1:], MappingEdit(kind="")], strict=False):
        yield f"{file}:{area.name}", edit
    if edits[0].encoding and sheet:
        yield file, MappingEdit(encoding=edits[0].encoding)


def _row(number: object) -> int:
    if not isinstance(number, int) or number < 1:
        raise ValueError(f"rows are counted from 1, so {quoted(str(number))} is no row")
    return number - 1


def _edit_of(table: Json) -> MappingEdit:
    if (kind := table.get("kind")) not in (*ROLES, IGNORE):
        raise ValueError(f'"kind" must be one of {", ".join(ROLES)} or {IGNORE}')
    kind = "" if kind == IGNORE else kind
    given = {
        letters: _column_of(letters, column, kind) for letters, column in table.get("columns", {}).items()
    }
    by_number = {column_number(letters): column for letters, column in given.items()}
    columns = tuple(
        by_number.get(n, ColumnMapping(is_chosen=True)) for n in range(max(by_number, default=-1) + 1)
    )
    names_papers = "paper" in table or any(each.role in PAPER_ROLES or each.paper for each in columns)
    mapping = TableMapping(
        kind,
        tuple(sorted(map(_row, table.get("header_rows", [1])))),
        columns,
        join_rows=table.get("join_rows", False),
        numbers_rows=kind in ("papers", "reviews") and not names_papers,
        reviewer=str(table.get("reviewer", "")),
        paper=str(table.get("paper", "")),
        platform=table.get("platform", ""),
        trust=Trust.CONFIRMED,
        reason="" if kind else "The mapping says so.",
    )

    def key_of(number: int) -> str:
        contents = table.get("row_contents", {}).get(str(number))
        return f"{_row(number) + 1}" if contents is None else f"{number}:{contents}"

    cells = {}
    for cell, text in table.get("cells", {}).items():
        if not (match := CELL.fullmatch(cell)):
            raise ValueError(f"{quoted(cell)} is not a cell such as C4")
        cells[CellKey(key_of(int(match[2])), column_number(match[1]))] = str(text)
    return MappingEdit(
        mapping,
        is_whole=True,
        encoding=known_encoding(table["encoding"]) if "encoding" in table else None,
        cells=cells,
        left_out=dict.fromkeys(map(key_of, table.get("left_out_rows", ())), True),
        load_row=key_of(table["load_row"]) if "load_row" in table else "",
    )


def _column_of(letters: str, given: object, kind: str) -> ColumnMapping:
    column = _checked(given, "column")
    role = column.get("role", IGNORE)
    if not CELL.fullmatch(f"{letters}1"):
        raise ValueError(f"{quoted(letters)} is not a column's letter")
    if kind and role not in (*ROLES[kind], IGNORE):
        raise ValueError(
            f"column {letters} can't be {quoted(role)}. Its roles are {', '.join(ROLES[kind])} and {IGNORE}"
        )
    if kind in ("papers", "reviewers"):
        # A row is one entry there, so the groups' columns are all its own.
        column = {key: value for key, value in column.items() if key not in ("group", "reviewer", "paper")}
    scale = Scale()
    if "scale" in column:
        if len(column["scale"]) != 2:
            raise ValueError(f"the scale of column {letters} must have two numbers, the worst and the best")
        scale = Ends(*map(float, column["scale"])).scale
    return ColumnMapping(
        role if kind and role != IGNORE else "",
        **{key: str(column.get(key, "")) for key in _TEXTS_OF_A_COLUMN},
        values={value_key(text.strip()): cell_text(new) for text, new in column.get("values", {}).items()},
        scale=replace(scale, accept_from=column.get("accept_from")),
        grade_kind=GradeKind(column.get("grade_kind", GradeKind.OVERALL.value)),
        is_chosen=True,
        is_spare=column.get("spare", False),
    )
