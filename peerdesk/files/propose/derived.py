"""Finds the columns that a spreadsheet computed from the cells beside them."""

import re
import statistics
from collections.abc import Callable, Sequence

from peerdesk.files.propose.headers import is_statistic
from peerdesk.files.propose.profile import Profile, is_name
from peerdesk.files.propose.vocabulary import STATISTIC
from peerdesk.files.values import is_number, words_in

Row = list[float]

STRONG: dict[str, Callable[[Row], float]] = {"sum": sum, "mean": statistics.fmean, "count": len}
WEAK: dict[str, Callable[[Row], float]] = {
    "median": statistics.median,
    "lowest": min,
    "highest": max,
    "range": lambda row: max(row) - min(row),
    "deviation": lambda row: statistics.stdev(row) if len(row) > 1 else 0,
    "deviation of the whole": statistics.pstdev,
}
"""A real reviewer's grades match one of these by chance more often, so they need more rows."""
_ROWS_FOR_STRONG, _ROWS_FOR_WEAK = 3, 10
_ROWS_TO_ASK = 4
_NEAR_THE_END = 6


def derived_columns(
    cells: Sequence[Profile], is_person: Callable[[Profile], bool]
) -> tuple[list[Profile], list[Profile]]:
    """Those of a grid's columns that follow from the columns before them, or at its start from all others.

    The second list has the ones among them that may be a person all the same.
    """
    derived: list[Profile] = []
    doubted = []
    for place in (*range(max(len(cells) - _NEAR_THE_END, 2), len(cells)), 0):
        column, others = cells[place], [each for each in (cells[:place] or cells[1:]) if each not in derived]
        if len(others) < 2 or is_person(column) or (found := _rows_that_follow(column, others)) is None:
            continue
        rows, needed = found
        if rows >= min(needed, _ROWS_TO_ASK) or (rows and sounds_computed(column.header)):
            derived.append(column)
            if rows < needed * (2 if is_name(column.header) else 1):
                doubted.append(column)
    return derived, doubted


def only_called_computed(left_out: Sequence[Profile], cells: Sequence[Profile]) -> list[Profile]:
    """Columns such as "Max Grant", which hold what the grid holds and follow from nothing."""
    called_so = [each for each in left_out if is_statistic(each.header)]
    offered = {text for each in cells for text in each.distinct} if called_so else set()
    return [
        each for each in called_so if each.mostly(offered.__contains__) and not _rows_that_follow(each, cells)
    ]


def sounds_computed(label: str) -> bool:
    """A reason to ask, and never to decide: Max is also a name."""
    return not STATISTIC.isdisjoint(words_in(label[:60]))


def slack_of(text: str) -> float:
    """How far a figure may be from the one that it was rounded from."""
    decimals = len(re.sub(r"^[^.,]*[.,]?", "", text))
    return 0.51 * 10**-decimals if decimals else 1e-9


def _rows_that_follow(column: Profile, others: Sequence[Profile]) -> tuple[int, int] | None:
    """If one formula gives the whole column: how many rows show that, and how many would be proof."""
    if column.is_empty or column.share(is_number) < 1:
        return None
    pairs = []
    for line, value in enumerate(column.numbers):
        row = [number for each in others if (number := each.numbers[line]) is not None]
        if value is not None and row:
            pairs.append((value, row, slack_of(column.cells[line])))
    telling = sum(len(set(row)) > 1 and sum(map(bool, row)) > 1 for _, row, _ in pairs)
    for formulas, rows_needed in ((STRONG, _ROWS_FOR_STRONG), (WEAK, _ROWS_FOR_WEAK)):
        for formula in formulas.values():
            if all(abs(formula(row) - value) <= slack for value, row, slack in pairs):
                return telling, rows_needed
    return None
