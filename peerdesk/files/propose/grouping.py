"""From a draft to a mapping: the columns of grids, blocks and slots get their groups."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.choices import CONFLICT_GRID, GRID, GROUPED_ROLES, SEAT
from peerdesk.files.mapping import (
    PAPER_ROLES,
    PROSE_ROLES,
    ROLE_OF_CELLS,
    ROLES,
    ColumnMapping,
    RowUse,
    TableMapping,
    Trust,
)
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.blocks import without_label
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import FIRST_HEADERS
from peerdesk.files.propose.layout import SLOT_ROLES, Layout
from peerdesk.files.propose.reviews import predicted_grade
from peerdesk.files.propose.weighing import header_of, width_of
from peerdesk.files.read.forms import is_time
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import words_in, words_of

_MOST_COLUMNS = 200


def mapping_of(layout: Layout, context: Context, header_rows: tuple[int, ...]) -> TableMapping:
    sheet = context.sheet
    header = header_of(sheet, layout)
    blank = _blank_columns(sheet, header, header_rows, width_of(sheet, layout))
    roles = _with_the_time([cell_at(layout.roles, n) for n in range(len(blank))], layout, context)
    columns = [
        replace(
            column,
            role=role,
            label=_label_of(column.header, role),
            is_chosen=bool(layout.kind) and context.choice.role_of(header, n) == role,
            is_spare=n in layout.ignored,
        )
        for n, (column, role) in enumerate(zip(blank, roles, strict=True))
    ]
    # A sheet for each paper is a single block, whose name stands in no header.
    is_one_papers = GRID not in roles and len(set(layout.labels.values())) == 1
    if GROUPED_ROLES.intersection(roles):
        columns = _in_a_grid(columns, layout)
    elif layout.labels and not is_one_papers:
        columns = _in_blocks(columns, layout)
    elif roles.count("grade") > 1:
        columns = _in_slots(columns)
    rows = dict.fromkeys(layout.skipped_rows, RowUse.OBSOLETE if layout.platform else RowUse.MARGIN)
    if layout.load_row is not None and layout.kind != "reviews" and any(each.reviewer for each in columns):
        rows[layout.load_row] = RowUse.LOADS
    return TableMapping(
        layout.kind,
        header_rows,
        tuple(columns),
        rows,
        paper=next(iter(layout.labels.values())) if is_one_papers else "",
        platform=layout.platform,
        has_exact_ids=layout.has_exact_ids,
        is_partial=layout.is_partial,
        trust=Trust.PROPOSED,
        reason="" if layout.kind else layout.remark,
    )


def _blank_columns(
    sheet: Sheet, header: Sequence[str], header_rows: Sequence[int], width: int
) -> list[ColumnMapping]:
    """One for every column of the sheet. A cell of an upper row also heads the empty ones to its right."""
    upper_rows = [sheet.row(row) for row in sorted(header_rows)[:-1] if row < len(sheet)]
    for cells in upper_rows:
        cells.extend([""] * (width - len(cells)))
        for n in range(1, width):
            cells[n] = cells[n] or cells[n - 1]
    return [
        ColumnMapping("", cell_at(header, n), " ".join(filter(None, (cells[n] for cells in upper_rows))))
        for n in range(width)
    ]


def _with_the_time(roles: list[str], layout: Layout, context: Context) -> list[str]:
    """The role makes a table a form, whose later answers replace the earlier ones."""
    header = header_of(context.sheet, layout)
    chosen = {n: context.choice.role_of(header, n) for n in range(min(len(roles), _MOST_COLUMNS))}
    roles = ["" if role == "time" and chosen.get(n) != "time" else role for n, role in enumerate(roles)]
    if "time" in roles or not layout.could_be_a_form or (layout.kind and "time" not in ROLES[layout.kind]):
        return roles
    first = next((cells for _, cells in context.sheet.filled_rows(layout.header_row + 2)), [])
    called_so = [n for n in chosen if words_of(cell_at(header, n)) in FIRST_HEADERS]
    free = [n for n in (*called_so, *range(min(3, len(roles)))) if not roles[n] and chosen[n] is None]
    for column in sorted(free, key=lambda n: not is_time(cell_at(first, n)))[:1]:
        roles[column] = "time" if column in called_so or is_time(cell_at(first, column)) else ""
    return roles


def _label_of(header: str, role: str) -> str:
    if role == "grade_prediction":
        return predicted_grade(header)
    return header.removeprefix("criterion: ") if header.startswith("criterion: ") else ""


def named_after(column: ColumnMapping, side: str, name: str) -> ColumnMapping:
    """In the group of this "paper" or "reviewer"."""
    alone = replace(column, group="", paper="", reviewer="")
    return replace(alone, paper=name) if side == "paper" else replace(alone, reviewer=name)


def side_across(columns: Sequence[ColumnMapping]) -> str:
    has_papers_in_rows = any(each.role in PAPER_ROLES and not each.is_grouped for each in columns)
    return "reviewer" if has_papers_in_rows else "paper"


def _in_a_grid(columns: list[ColumnMapping], layout: Layout) -> list[ColumnMapping]:
    side = side_across(columns)
    for n, column in enumerate(columns):
        if column.role == SEAT:
            columns[n] = replace(
                column, role="reviewer", group=str(1 + sum(each.is_grouped for each in columns))
            )
        elif column.role in (GRID, CONFLICT_GRID):
            role = ROLE_OF_CELLS.get(layout.kind, "") if column.role == GRID else "conflict"
            columns[n] = named_after(replace(column, role=role), side, layout.labels.get(n) or column.header)
    return columns


def _in_blocks(columns: list[ColumnMapping], layout: Layout) -> list[ColumnMapping]:
    side = side_across(columns)
    # Under "First marker", a column may say who that was.
    signed = {label for n, label in layout.labels.items() if columns[n].role == "reviewer"}
    for n, label in layout.labels.items():
        if columns[n].role:
            column = replace(columns[n], label=without_label(columns[n].header, label))
            columns[n] = replace(column, group=label) if label in signed else named_after(column, side, label)
    return columns


def _in_slots(columns: list[ColumnMapping]) -> list[ColumnMapping]:
    """Numbered columns pair up in their order. Prose may come in several series, such as "Strengths 1"."""
    numbers = [_words_and_number(each.header)[1] for each in columns if each.role == "grade"]
    series = defaultdict(list)
    for n, column in enumerate(columns):
        if column.role in SLOT_ROLES:
            name, number = _words_and_number(column.header)
            series[column.role, name if column.role in PROSE_ROLES else ()].append((n, number))
    for members in series.values():
        for slot, (n, number) in enumerate(members):
            if len(members) == len(numbers):
                columns[n] = replace(columns[n], group=str(slot + 1))
            elif number and numbers.count(number) == 1:
                columns[n] = replace(columns[n], group=str(numbers.index(number) + 1))
    return columns


def _words_and_number(header: str) -> tuple[tuple[str, ...], str]:
    found = [str(words.ORDINALS.get(word, word)) for word in words_in(header)]
    return tuple(word for word in found if not word.isdigit()), next(filter(str.isdigit, found), "")
