"""Finds the columns that a spreadsheet computed from the cells beside them."""

import re
import statistics
from collections.abc import Callable, Sequence

from peerdesk.files.recognition.profile import Profile
from peerdesk.files.values import is_number

Row = list[float]

_STRONG: dict[str, Callable[[Row], float]] = {"sum": sum, "mean": statistics.fmean, "count": len}
_WEAK: dict[str, Callable[[Row], float]] = {
    "median": statistics.median,
    "lowest": min,
    "highest": max,
    "range": lambda row: max(row) - min(row),
    "deviation": lambda row: statistics.stdev(row) if len(row) > 1 else 0,
}
"""A real reviewer's grades match one of these by chance more often, so they need more rows."""
_ROWS_FOR_STRONG, _ROWS_FOR_WEAK = 3, 10
_NEAR_THE_END = 6


def derived_columns(cells: Sequence[Profile], is_person: Callable[[Profile], bool]) -> list[Profile]:
    """Those of a grid's columns that follow from the columns before them, or at its start from all others."""
    derived: list[Profile] = []
    for place in (*range(max(len(cells) - _NEAR_THE_END, 2), len(cells)), 0):
        others = [each for each in (cells[:place] or cells[1:]) if each not in derived]
        if len(others) > 1 and not is_person(cells[place]) and _follows(cells[place], others):
            derived.append(cells[place])
    return derived


def _follows(column: Profile, others: Sequence[Profile]) -> bool:
    if column.is_empty or column.share(is_number) < 1:
        return False
    pairs = []
    for line, value in enumerate(column.numbers):
        row = [number for each in others if (number := each.numbers[line]) is not None]
        if value is not None and row:
            decimals = len(re.sub(r"^[^.,]*[.,]?", "", column.cells[line]))
            pairs.append((value, row, 0.51 * 10**-decimals if decimals else 1e-9))
    telling = sum(len(set(row)) > 1 and sum(map(bool, row)) > 1 for _, row, _ in pairs)
    for formulas, rows_needed in ((_STRONG, _ROWS_FOR_STRONG), (_WEAK, _ROWS_FOR_WEAK)):
        for formula in formulas.values() if telling >= rows_needed else ():
            if all(abs(formula(row) - value) <= slack for value, row, slack in pairs):
                return True
    return telling > _ROWS_FOR_STRONG + 1 and _is_rank(pairs)


def _is_rank(pairs: Sequence[tuple[float, Row, float]]) -> bool:
    means = [statistics.fmean(row) for _, row, _ in pairs]
    return any(
        all(
            1 + sum(sign * other > sign * mean + 1e-9 for other in means)
            <= value
            <= sum(sign * other >= sign * mean - 1e-9 for other in means)
            for (value, _, _), mean in zip(pairs, means, strict=True)
        )
        for sign in (1, -1)
    )
