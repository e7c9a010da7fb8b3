"""Decides what each sheet is: the chair's choices first, then a platform's layout, then plain headers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from peerdesk.files.choices import Choices, SheetChoice, role_key
from peerdesk.files.recognition.grids import known_labels, settle_grids
from peerdesk.files.recognition.headers import role_of
from peerdesk.files.recognition.layout import GRID, REPEATABLE_ROLES, ROLES, Layout, Table
from peerdesk.files.recognition.lists import (
    HEADER_SEARCH_ROWS,
    PERSON_ROLES,
    fit_roles,
    recognise_header,
    recognise_sheet,
)
from peerdesk.files.recognition.platforms import PLATFORMS
from peerdesk.files.recognition.platforms.heading import Heading
from peerdesk.files.sheet import Sheet, cell_at

_PLATFORM_SEARCH_ROWS = 6


def recognise(sheets: Sequence[Sheet], choices: Choices) -> list[Table]:
    tables = [Table(sheet, _layout_for(sheet, choices.of(sheet))) for sheet in sheets]
    known = known_labels(tables)
    return [
        _as_chosen(
            settle_grids(table, known, tables, choices.of(table.sheet).kind is not None),
            choices.of(table.sheet),
        )
        for table in tables
    ]


def _as_chosen(table: Table, choice: SheetChoice) -> Table:
    """The chair's roles win over everything that was recognised."""
    roles = list(table.layout.roles)
    chosen = {
        c: choice.roles[key] for c in range(len(roles)) if (key := role_key(table.header, c)) in choice.roles
    }
    chosen = {column: role for column, role in chosen.items() if role in ("", *ROLES.get(table.kind, ()))}
    for column, role in enumerate(roles):
        is_displaced = (
            role in chosen.values()
            and role not in REPEATABLE_ROLES
            and len(table.columns.get("grade", ())) < 2
        )
        roles[column] = chosen.get(column, "" if is_displaced else role)
    ignored = table.layout.ignored | {column for column, role in chosen.items() if not role}
    bid_words = {**table.layout.bid_words, **choice.bid_words}
    return Table(table.sheet, replace(table.layout, roles=tuple(roles), bid_words=bid_words, ignored=ignored))


def _layout_for(sheet: Sheet, choice: SheetChoice) -> Layout:
    if choice.kind == "":
        return Layout("", is_refused_by_chair=True)
    found = _platform_layout(sheet)
    if found is None or (found.is_doubtful and choice.roles):
        found = recognise_sheet(sheet, choice)
    kind = choice.kind or found.kind
    row = found.header_row if choice.header_row is None else min(choice.header_row, len(sheet) - 1)
    if (kind, row) == (found.kind, found.header_row):
        return found
    if not kind:
        return (row >= 0 and recognise_header(sheet, row, sheet.row(row), [], choice)) or replace(
            found, header_row=row
        )
    top = list(islice(sheet.filled_rows(), HEADER_SEARCH_ROWS))
    if choice.header_row is None and row < 0 and not found.kind and top:
        row = top[0][0]
    header = sheet.row(row) if row >= 0 else []
    width = len(header) or max((len(cells) for _, cells in top), default=0)
    roles = fit_roles(
        kind, [choice.roles.get(role_key(header, c), role_of(cell_at(header, c))) for c in range(width)]
    )
    if (
        header
        and GRID in ROLES[kind]
        and not (set(roles) & {"paper"} and set(roles) & PERSON_ROLES)
        and "grade" not in roles
    ):
        others = zip(header[1:], roles[1:], strict=True)
        roles = (roles[0] or "paper", *(role or (GRID if cell else "") for cell, role in others))
    return Layout(kind, row, roles)


def _platform_layout(sheet: Sheet) -> Layout | None:
    for index, (row, cells) in enumerate(islice(sheet.filled_rows(), _PLATFORM_SEARCH_ROWS)):
        heading = Heading(sheet, row, cells, index == 0)
        for platform in PLATFORMS:
            if layout := platform.recognise(heading):
                return replace(layout, platform=platform.name, has_exact_ids=platform.has_exact_ids)
    return None
