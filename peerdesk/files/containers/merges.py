"""Gives a merged cell, such as a paper beside its reviews, to each of the cells that it covers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from peerdesk.files.sheet import Sheet, cell_at, pack, unpack
from peerdesk.files.values import bid_for, is_conflict_mark, is_mark

_LONGEST_ANSWER = 3
"""In words. A remark may begin with "No" too."""


class Merge(NamedTuple):
    row: int
    column: int
    height: int
    width: int


def with_merges_filled(sheet: Sheet, merges: Iterable[Merge]) -> Sheet:
    rows, faults = list(sheet.packed_rows), dict(sheet.faults)
    for merge in (each for each in merges if each.row < len(rows)):
        top, left = merge.row, merge.column
        text = cell_at(sheet.row(top), left)
        columns = range(left, left + (merge.width if _holds_for_each_column(sheet, merge) else 1))
        for row in range(top, min(top + merge.height, len(rows))):
            if cells := unpack(rows[row]):
                cells += [""] * (columns.stop - len(cells))
                cells[left : columns.stop] = [text] * len(columns)
                rows[row] = pack(cells)
                if fault := faults.get((top, left)):
                    faults[row, left] = fault
    return replace(sheet, packed_rows=tuple(rows), faults=faults)


def _holds_for_each_column(sheet: Sheet, merge: Merge) -> bool:
    """A bid or a conflict below the headers does. A heading or a remark is only written wide."""
    text, last = cell_at(sheet.row(merge.row), merge.column), merge.column + merge.width - 1
    is_short_answer = 0 < len(text.split()) <= _LONGEST_ANSWER and (
        is_mark(text) or bid_for(text) is not None
    )
    is_an_answer = is_short_answer or is_conflict_mark(text)
    if not (is_an_answer and merge.column and merge.width > 1):
        return False
    return any(cell_at(sheet.row(above), last) for above in range(merge.row))
