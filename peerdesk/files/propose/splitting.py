"""Gives each table its own sheet, where somebody has put several on one. Every cell keeps its place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from peerdesk.files.choices import Area, Choices, MappingEdit, is_a_download_of
from peerdesk.files.mapping import TableMapping
from peerdesk.files.propose.header_rows import ROWS_SEARCHED, cues_in
from peerdesk.files.propose.headers import plain_role, suggested_roles
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import Sheet, cell_at, pack
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import quoted

_MOST_ROWS, _MOST_COLUMNS = 2000, 100
_SIDES = {"paper": "paper", "title": "paper", "team": "paper", "reviewer": "reviewer", "name": "reviewer"}


def one_table_each(sheets: Sequence[Sheet], choices: Choices) -> Iterator[Table]:
    """They have no mapping yet."""
    taken = {sheet.label for sheet in sheets}
    for sheet in sheets:
        areas = _areas_of(sheet, choices)
        if not areas:
            yield Table(sheet, TableMapping())
            continue
        yield Table(_part(sheet, areas[0]), TableMapping(), whole=sheet, area=areas[0])
        for area in areas[1:]:
            names = (area.name or "Table", *(f"{area.name or 'Table'} {n}" for n in range(2, _MOST_ROWS)))
            part = next(each for name in names if (each := replace(sheet, name=name)).label not in taken)
            taken.add(part.label)
            where = f"the sheet {quoted(sheet.name)}" if sheet.name else "the file"
            corner = f"{column_letters(area.left)}{area.top + 1}"
            remark = f"This is a table of its own, which starts at cell {corner} of {where}."
            if any((part := replace(_part(part, area), remark=remark)).packed_rows):
                yield Table(part, TableMapping(), whole=sheet, area=area)


def _areas_of(sheet: Sheet, choices: Choices) -> Sequence[Area]:
    """As the chair set them for this sheet or an earlier download of it, or else as they seem to be."""
    for name in (sheet.label, sheet.file):
        if (areas := choices.by_name.get(name, MappingEdit()).areas) is not None:
            return _found_again(areas, sheet)
    for name, edit in reversed([*choices.by_name.items()]):
        first_rows = [area.first_row for area in edit.areas or () if area.first_row]
        if any(row in sheet.packed_rows for row in first_rows) and is_a_download_of(name, sheet.label):
            return _found_again(edit.areas or (), sheet)
    return _areas(sheet)


def _found_again(areas: Sequence[Area], sheet: Sheet) -> tuple[Area, ...]:
    """Rows may have been added to a table, or taken out, since the chair said where it ends."""
    moved = {}
    for area in (each for each in areas if each.first_row):
        rows = [row for row, packed in enumerate(sheet.packed_rows) if packed == area.first_row]
        moved[area.top] = min(rows, key=lambda row: abs(row - area.top), default=area.top)
    return tuple(
        replace(each, top=moved.get(each.top, each.top), end_row=moved.get(each.end_row or -1, each.end_row))
        for each in areas
    )


def _areas(sheet: Sheet) -> list[Area]:
    """Only a small, hand-made sheet can hold several tables."""
    if not 0 < len(sheet) <= _MOST_ROWS or max(map(len, sheet.packed_rows)) > 100 * _MOST_COLUMNS:
        return []
    return _stacked(sheet) or _side_by_side(sheet)


def _stacked(sheet: Sheet) -> list[Area]:
    starts = [row for row in range(len(sheet)) if _starts_a_table(sheet, row)]
    kept = starts[:1]
    for row, end in pairwise([*starts[1:], len(sheet)]):
        if sheet.row(row) != sheet.row(kept[-1]) or _lists_the_same_again(sheet, kept[-1], row, end):
            kept.append(row)
    if len(kept) < 2:
        return []
    tops = [0, *(_title_row(sheet, row) for row in kept[1:])]
    return [
        Area(top, end, name=_title(sheet, top) if top < row else "")
        for (top, end), row in zip(pairwise([*tops, len(sheet)]), kept, strict=True)
    ]


def _starts_a_table(sheet: Sheet, row: int) -> bool:
    if row > 2 and all(sheet.packed_rows[row - 3 : row]):
        return False
    is_apart = _title_row(sheet, row) == 0 or not sheet.packed_rows[_title_row(sheet, row) - 1]
    has_rows = row + 2 < len(sheet) and all(sheet.packed_rows[row : row + 3])
    return is_apart and has_rows and bool(_side_headed_by(sheet.row(row)))


def _title_row(sheet: Sheet, row: int) -> int:
    """The first of the one or two short lines right above a header; else the header's own row."""
    top = row
    while top > max(row - 2, 0) and _is_a_title(sheet.row(top - 1)):
        top -= 1
    return top


def _is_a_title(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 or (len(filled) == 2 and filled[0].endswith(":"))


def _title(sheet: Sheet, row: int) -> str:
    return " ".join(filter(None, sheet.row(row))).rpartition(":")[2].strip()[:60]


def _side_headed_by(cells: Sequence[str]) -> str:
    """Whether these are the headers of a table about a "paper" or a "reviewer"; else empty."""
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or any(cell.endswith(":") or any(map(str.isdigit, cell)) for cell in filled[:2]):
        return ""
    # "Judge, Ann Lee" only says whose sheet this is.
    if len(filled) == 2 and cues_in(filled) < 2:
        return ""
    for cell in filled[: 2 if cues_in(filled) > 1 else 1]:
        for role in (plain_role(cell), *suggested_roles(cell)):
            if role in _SIDES and len(cell.split()) < 4:
                return _SIDES[role]
    return ""


def _lists_the_same_again(sheet: Sheet, earlier: int, row: int, end: int) -> bool:
    """A repeated header may only start another session's papers. Over the same papers, another judge's."""
    before, after = (
        {cell_at(sheet.row(each), 0) for each in rows} - {""}
        for rows in (range(earlier + 1, row), range(row + 1, end))
    )
    return _title_row(sheet, row) < row and len(before & after) > 1


def _side_by_side(sheet: Sheet) -> list[Area]:
    """A list of papers and one of people, with an empty column between them."""
    for row in range(min(len(sheet), ROWS_SEARCHED)):
        cells = sheet.row(row)[:_MOST_COLUMNS]
        for gap in (column for column, text in enumerate(cells) if not text and any(cells[:column])):
            sides = {_side_headed_by(cells[:gap]), _side_headed_by(cells[gap:])}
            if (
                sides == {"paper", "reviewer"}
                and cell_at(cells, gap + 1)
                and _parts_two_lists(sheet, row, gap)
            ):
                return [Area(end_column=gap), Area(left=gap + 1)]
    return []


def _parts_two_lists(sheet: Sheet, row: int, gap: int) -> bool:
    body = [cells for _, cells in sheet.filled_rows(row + 1)]
    people = [cell_at(cells, gap + 1) for cells in body if cell_at(cells, gap + 1)]
    lengths = {sum(any(cells[:gap]) for cells in body), len(people)}
    is_empty = not any(cell_at(cells, gap) for cells in body)
    return is_empty and len(lengths) == 2 and len(set(people)) == len(people) > 1


def _part(sheet: Sheet, area: Area) -> Sheet:
    end_row, end_column = min(area.end_row or len(sheet), len(sheet)), area.end_column or sheet.width

    def is_inside(row: int, column: int) -> bool:
        return area.top <= row < end_row and area.left <= column < end_column

    rows = [
        pack(text if is_inside(row, column) else "" for column, text in enumerate(sheet.row(row)))
        for row in range(end_row)
    ]
    return replace(
        sheet,
        packed_rows=tuple(rows),
        faults={place: fault for place, fault in sheet.faults.items() if is_inside(*place)},
        shaded=tuple(place for place in sheet.shaded if is_inside(*place)),
    )
