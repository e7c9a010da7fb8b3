"""A cell merged over several rows, such as a paper beside its reviews, belongs to each of them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from peerdesk.files.sheet import Sheet, cell_at, pack, unpack


class Merge(NamedTuple):
    row: int
    column: int
    height: int


def filled_down(sheet: Sheet, merges: Iterable[Merge]) -> Sheet:
    rows, faults = list(sheet.packed_rows), dict(sheet.faults)
    for top, column, height in merges:
        for row in range(top + 1, min(top + height, len(rows))):
            if cells := unpack(rows[row]):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = cell_at(sheet.row(top), column)
                rows[row] = pack(cells)
                if fault := faults.get((top, column)):
                    faults[row, column] = fault
    return replace(sheet, packed_rows=tuple(rows), faults=faults)
