"""Puts the chair's edits, and the mapping that they saved, in the place of what would be proposed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from peerdesk.files.choices import CONFLICT_GRID, GRID, SEAT, MappingEdit, keys_of_row
from peerdesk.files.mapping import (
    PAPER_ROLES,
    PERSON_ROLES,
    REPEATABLE_ROLES,
    ROLE_OF_CELLS,
    ROLES,
    ColumnMapping,
    RowUse,
    TableMapping,
    Trust,
)
from peerdesk.files.propose.grouping import named_after, side_across
from peerdesk.files.propose.headers import form_label
from peerdesk.files.propose.layout import SLOT_ROLES
from peerdesk.files.read.table import NAMING
from peerdesk.files.sheet import Sheet, cell_at, pack
from peerdesk.files.values import value_key

_PLAIN = {CONFLICT_GRID: "conflict", SEAT: "reviewer"}


@dataclass(frozen=True)
class EditedRows:
    sheet: Sheet
    """With the corrected cells. The file is never changed."""
    uses: Mapping[int, RowUse]
    """DATA for a row that the chair took back."""

    @property
    def without_those_left_out(self) -> Sheet:
        gone = {row for row, use in self.uses.items() if use is not RowUse.DATA}
        if not gone:
            return self.sheet
        rows = ("" if row in gone else packed for row, packed in enumerate(self.sheet.packed_rows))
        return replace(self.sheet, packed_rows=tuple(rows))


def edited_rows(sheet: Sheet, edit: MappingEdit) -> EditedRows:
    if not (edit.cells or edit.left_out or edit.load_row):
        return EditedRows(sheet, {})
    by_row: dict[str, dict[int, str]] = defaultdict(dict)
    for key, text in edit.cells.items():
        by_row[key.row][key.column] = text
    rows, faults, uses = list(sheet.packed_rows), dict(sheet.faults), {}
    for row in range(len(sheet)):
        keys = keys_of_row(sheet, row)
        for is_left_out in (edit.left_out[key] for key in keys if key in edit.left_out):
            uses[row] = RowUse.LEFT_OUT if is_left_out else RowUse.DATA
        if edit.load_row in keys:
            uses[row] = RowUse.LOADS
        if changes := {column: text for key in keys for column, text in by_row.get(key, {}).items()}:
            cells = sheet.row(row)
            rows[row] = pack(
                changes.get(c, cell_at(cells, c)) for c in range(max(len(cells), max(changes) + 1))
            )
            for column in changes:
                faults.pop((row, column), None)
    return EditedRows(replace(sheet, packed_rows=tuple(rows), faults=faults) if edit.cells else sheet, uses)


def places_of(saved: Sequence[ColumnMapping], present: Sequence[ColumnMapping]) -> dict[int, int]:
    """Where each saved column now is. One without a header moves with its neighbour on the left."""
    same_header = defaultdict(list)
    for number, column in enumerate(present):
        same_header[column.header.casefold()].append(number)
    places: dict[int, int] = {}
    taken: set[int] = set()
    copies = Counter(column.header.casefold() for column in saved)
    for number, column in enumerate(saved):
        found = [n for n in same_header[column.header.casefold()] if n not in taken] if column.header else []
        found = [
            n
            for n in found
            if column.above in ("", present[n].above) or (len(found) == 1 and not column.is_grouped)
        ]
        if found:
            # Columns with one header keep their order, unless the mapping names only some of them.
            is_in_order = copies[column.header.casefold()] == len(same_header[column.header.casefold()])
            places[number] = number if number in found and not is_in_order else found[0]
            taken.add(places[number])
    shift = 0
    for number, column in enumerate(saved):
        if number in places:
            shift = places[number] - number
        elif not column.header and 0 <= (now := number + shift) < len(present) and now not in taken:
            places[number] = now
    return places


def with_saved(proposed: TableMapping, edit: MappingEdit) -> TableMapping:
    """Only a column that the saved mapping lacks keeps its proposal. The card then needs another look."""
    saved = edit.mapping
    assert saved is not None
    places = places_of(saved.columns, proposed.columns)
    kept = {
        now: replace(
            saved.columns[then], header=proposed.columns[now].header, above=proposed.columns[now].above
        )
        for then, now in places.items()
        if edit.is_whole or saved.columns[then].header or not proposed.columns[now].header
    }
    held = {(each.role, each.group_key) for each in kept.values() if each.role not in REPEATABLE_ROLES}
    new = {n: column for n, column in enumerate(proposed.columns) if n not in kept}
    for n, column in new.items():
        if edit.is_whole or (column.role, column.group_key) in held:
            new[n] = ColumnMapping("", column.header, column.above, is_chosen=edit.is_whole)
    has_changed = any(each.header for each in new.values()) or bool(missing_columns(saved, proposed))
    if any(each.role and not each.header for each in saved.columns):
        has_changed |= len(saved.columns) != len(proposed.columns) or any(a != b for a, b in places.items())
    mapping = replace(
        saved,
        header_rows=proposed.header_rows,
        columns=proposed.with_columns(kept | new).columns,
        rows=proposed.rows,
        platform=proposed.platform,
        has_exact_ids=proposed.has_exact_ids,
        is_partial=proposed.is_partial,
        paper=saved.paper or ("" if saved.trust is Trust.CONFIRMED else proposed.paper),
        trust=Trust.PROPOSED if has_changed and not edit.is_whole else saved.trust,
    )
    header = [column.header for column in mapping.columns]
    for n in range(len(header)) if edit.roles and mapping.kind else ():
        role = edit.role_of(header, n)
        if role in (GRID, CONFLICT_GRID, SEAT):
            mapping = with_roles(
                mapping, [n], ROLE_OF_CELLS[mapping.kind] if role == GRID else _PLAIN[role], grouped=True
            )
        elif role is not None and role in ("", *ROLES[mapping.kind]):
            mapping = mapping.with_role(n, role)
    return mapping


def missing_columns(saved: TableMapping, present: TableMapping) -> list[int]:
    places = places_of(saved.columns, present.columns)
    roles = {saved.columns[n].role for n in places}
    # A mapping may name more columns for slots or authors than this file fills.
    lost = ((n, column) for n, column in enumerate(saved.columns) if column.role and n not in places)
    return [n for n, column in lost if column.header or n < len(present.columns) or column.role not in roles]


def with_roles(
    mapping: TableMapping, numbers: Sequence[int], role: str, *, grouped: bool = False
) -> TableMapping:
    """Several columns for a role that takes one value make several records, as do those of a grid."""
    mapping = mapping if grouped else _out_of_their_groups(mapping, numbers, role)
    others = [each for n, each in enumerate(mapping.columns) if n not in numbers and each.role]
    fellows = [each for each in others if each.role == role and each.is_grouped]
    is_cell_of_a_grid = role == "conflict" and mapping.kind == "conflicts"
    is_single = role not in ("", *REPEATABLE_ROLES) or is_cell_of_a_grid
    needs_groups = grouped or (
        is_single and mapping.kind in ROLE_OF_CELLS and (len(numbers) > 1 or bool(fellows))
    )
    side = side_across(others)
    has_that_side = any(each.role in (PAPER_ROLES if side == "paper" else PERSON_ROLES) for each in others)
    is_numbered = has_that_side or any(each.group for each in others) or role not in ROLE_OF_CELLS.values()
    has_no_headers = not all(mapping.columns[n].header for n in numbers)
    for count, n in enumerate(numbers, len(fellows) + 1):
        column = mapping.columns[n]
        if needs_groups and not column.is_grouped:
            is_named = not (is_numbered or has_no_headers)
            column = (
                named_after(column, side, form_label(column.header))
                if is_named
                else replace(column, group=str(count))
            )
        mapping = mapping.with_columns({n: column}).with_role(n, role)
    return mapping


def _out_of_their_groups(mapping: TableMapping, numbers: Sequence[int], role: str) -> TableMapping:
    """A column that was taken for a grid's stops being somebody's when it gets another role."""
    sizes = Counter(each.group_key for each in mapping.columns if each.is_grouped)
    in_a_grid = [n for n, each in enumerate(mapping.columns) if sizes[each.group_key] == 1 and not each.group]
    changed = {
        n: named_after(mapping.columns[n], "paper", "")
        for n in numbers
        if role != ROLE_OF_CELLS.get(mapping.kind) and (n in in_a_grid or role not in SLOT_ROLES)
    }
    for n, column in ((n, mapping.columns[n]) for n in in_a_grid if n not in numbers):
        if role in NAMING["reviewer" if column.reviewer else "paper"]:
            reason = "A column now says whose each row is, so this is no grid."
            changed[n] = ColumnMapping("", column.header, column.above, reason=reason)
    return mapping.with_columns(changed)


def with_values(mapping: TableMapping, edit: MappingEdit) -> TableMapping:
    by_role: dict[str, dict[str, str]] = defaultdict(dict)
    for (role, key), text in edit.values.items():
        by_role[role][value_key(key)] = text
    return mapping.with_columns(
        {
            n: replace(column, values={**column.values, **by_role[column.role]})
            for n, column in enumerate(mapping.columns)
            if column.role in by_role
        }
    )
