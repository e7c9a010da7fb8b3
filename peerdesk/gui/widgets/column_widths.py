"""How wide a table's columns are. Qt's own measuring takes seconds on thousands of rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from peerdesk.gui.widgets.table_model import Column, Emphasis

_ROWS_MEASURED, _CELLS_MEASURED = 40, 600
_BOLD = 1.16
_WIDEST, _WIDEST_STRETCHED = 260, 340
_NARROWEST, _NARROWEST_STRETCHED, _NARROWEST_WRAPPED = 110, 140, 180


@dataclass(frozen=True)
class Width:
    least: int
    wanted: int
    stretches: bool
    is_whole: bool = False


def widths_of(columns: Sequence[Column], count: int, measure: Callable[[str], int]) -> list[Width]:
    sampled = min(_ROWS_MEASURED, _CELLS_MEASURED // max(len(columns), 1))
    # From all over the table, since sorted rows keep their long texts together.
    rows = range(0, count, max(count // sampled, 1))
    return [_width_of(column, rows, measure) for column in columns]


def _width_of(column: Column, rows: range, measure: Callable[[str], int]) -> Width:
    def needed(row: int) -> float:
        is_bold = column.emphasis and column.emphasis(row) in (Emphasis.STRONG, Emphasis.ALERT)
        below = measure(column.below(row)[:80]) if column.below else 0
        return max(measure(column.text(row)[:80]) * (_BOLD if is_bold else 1), below)

    body = round(max([measure(column.placeholder), *map(needed, rows)])) + 18
    narrowest, widest = (_NARROWEST_STRETCHED, _WIDEST_STRETCHED) if column.stretch else (_NARROWEST, _WIDEST)
    if column.wraps:
        narrowest = _NARROWEST_WRAPPED
    title = measure(column.title) + 16
    wanted = max(min(body, widest), title)
    least = wanted if column.numeric or column.is_whole else max(min(body, narrowest), title)
    return Width(least, wanted, column.stretch, column.is_whole)


def shared_out(widths: Sequence[Width], room: int, *, may_cut: bool) -> list[int]:
    """Text gives way so that every column shows. Where even that is not enough, the table scrolls."""
    least, wanted = sum(each.least for each in widths), sum(each.wanted for each in widths)
    if wanted <= room:
        spare = (room - wanted) // max(sum(each.stretches for each in widths), 1)
        return [each.wanted + (spare if each.stretches else 0) for each in widths]
    if least > room and any(each.is_whole for each in widths):
        # A long title must not push the columns that matter out of sight.
        return [each.least if each.stretches else each.wanted for each in widths]
    if least > room or not may_cut:
        return [each.wanted for each in widths]
    # Stretching columns give way first: they are long anyway, and a cut name can't be told from another.
    fixed = sum(each.least if each.stretches else each.wanted for each in widths)
    if fixed <= room:
        share = (room - fixed) / (wanted - fixed)
        return [
            int(each.least + (each.wanted - each.least) * (share if each.stretches else 1)) for each in widths
        ]
    share = (room - least) / (fixed - least)
    return [
        int(each.least + (each.wanted - each.least) * (0 if each.stretches else share)) for each in widths
    ]
