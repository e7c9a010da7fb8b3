"""Finds the rows that sum up those above them.

A row is left out only if its figures follow from the rows above. Its label can add to that, or raise a
question, but no more: "Max Grant" is a name, and "Make Every Vote Count" is a title.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.derived import STRONG, WEAK, slack_of, sounds_computed
from peerdesk.files.propose.header_rows import ROWS_SEARCHED
from peerdesk.files.propose.headers import is_statistic, plain_role
from peerdesk.files.propose.profile import Profile
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import is_number, parse_number

_MOST_ROWS, _MOST_COLUMNS = 2000, 50
_SIGNS_NEEDED = 2
_FEWEST_TO_JUDGE = 3
_CLEARLY_LARGER = 1.5


class Totals(NamedTuple):
    certain: set[int]
    doubted: set[int]


class _Verdict(Enum):
    DATA = auto()
    DOUBTED = auto()
    TOTAL = auto()


class _Position(NamedTuple):
    lacks_id: bool
    is_set_off: bool
    """By an empty row or a total above it, or as the first row without an id."""
    is_below_a_total: bool
    is_last: bool


def totals_in(sheet: Sheet, header_row: int, is_known: Callable[[str], bool]) -> Totals:
    """`is_known` tells the papers and people of the other tables."""
    totals = Totals(set(), set())
    data: list[list[str]] = []
    group_start, all_have_ids, possible_tops = 0, True, {}
    first = header_row + 1 if len(sheet) <= _MOST_ROWS else max(len(sheet) - ROWS_SEARCHED, header_row + 1)
    header = sheet.row(header_row)[:_MOST_COLUMNS] if header_row >= 0 else []
    reviewer_column = next((c for c, text in enumerate(header) if plain_role(text) == "reviewer"), 0)
    for row, whole in sheet.filled_rows(first):
        cells, label = whole[:_MOST_COLUMNS], next(filter(None, whole))
        lacks_id = bool(data) and not any(cells[: _start_of(data[0]) + 1])
        is_below_a_total = row - 1 in totals.certain
        is_apart = bool(data) and (is_below_a_total or not sheet.packed_rows[row - 1])
        is_last = row + 1 == len(sheet) or not sheet.packed_rows[row + 1]
        position = _Position(lacks_id, is_apart or (lacks_id and all_have_ids), is_below_a_total, is_last)
        verdict = _Verdict.DATA
        if reviewer_column and _closes_a_papers_reviews(sheet, row, cells, reviewer_column, data):
            verdict = _Verdict.TOTAL
        elif position.is_set_off or is_last or sounds_computed(label) or _is_called_a_total(label):
            figures = _figures_in(sheet, row, cells)
            if not is_known(label):
                odd = _odd_figures(figures, data, data[group_start:]) if data else None
                verdict = _verdict_on(label, figures, odd, position)
                if verdict is _Verdict.DATA and sounds_computed(label) and len(figures) > 1:
                    possible_tops[row] = figures
            elif figures and _is_called_a_total(label):
                verdict = _Verdict.DOUBTED
        if verdict is _Verdict.TOTAL:
            totals.certain.add(row)
            continue
        if verdict is _Verdict.DOUBTED:
            totals.doubted.add(row)
        group_start = len(data) if is_apart else group_start
        all_have_ids &= not lacks_id
        data.append(cells)
    totals.doubted.update(_rows_of_top_marks(possible_tops, data))
    return totals


def _is_called_a_total(label: str) -> bool:
    return label.casefold().rstrip(":") in words.MARGIN_LABELS


def _verdict_on(label: str, figures: Mapping[int, str], odd: int | None, position: _Position) -> _Verdict:
    """`odd` is as from `_odd_figures`."""
    is_called_so = _is_called_a_total(label)
    if odd is None:
        is_first_without_an_id = position.lacks_id and position.is_set_off and len(figures) > 1
        return _Verdict.DOUBTED if is_called_so or is_first_without_an_id else _Verdict.DATA
    is_labelled = is_called_so or ((position.lacks_id or position.is_below_a_total) and is_statistic(label))
    has_only_formulas = is_labelled and not any(figures.values())
    if odd + position.is_set_off + is_labelled + has_only_formulas >= _SIGNS_NEEDED:
        return _Verdict.TOTAL
    is_likely = sounds_computed(label) and (odd or position.is_set_off or len(figures) > 1)
    return _Verdict.DOUBTED if is_called_so or is_likely or (odd and position.is_last) else _Verdict.DATA


def _rows_of_top_marks(rows: Mapping[int, Mapping[int, str]], data: Sequence[list[str]]) -> list[int]:
    """A row of the most points that can be given follows from nothing, and often comes first."""
    columns = {column for figures in rows.values() for column in figures}
    largest = {column: _column_of(data, column).largest_number for column in columns}
    return [
        row
        for row, figures in rows.items()
        if all(text and parse_number(text, decimal_comma=True) == largest[c] for c, text in figures.items())
    ]


def _closes_a_papers_reviews(
    sheet: Sheet, row: int, cells: list[str], reviewer_column: int, data: Sequence[list[str]]
) -> bool:
    """As "P1, Average, 4.3" does, if its figures follow from the rows of P1 above it."""
    if cell_at(cells, reviewer_column).casefold() not in words.MARGIN_LABELS:
        return False
    reviews = list(takewhile(lambda each: each[0] == cells[0], reversed(data)))
    figures = _figures_in(sheet, row, [""] * reviewer_column + cells[reviewer_column:])
    return bool(reviews) and _odd_figures(figures, reviews) is not None


def _column_of(rows: Sequence[Sequence[str]], column: int) -> Profile:
    return Profile(column, "", [cell_at(cells, column) for cells in rows])


def _start_of(cells: Sequence[str]) -> int:
    return next((column for column, text in enumerate(cells) if text), 0)


def _figures_in(sheet: Sheet, row: int, cells: Sequence[str]) -> dict[int, str]:
    """By column, and empty for a failed formula. A row with text beside its label has none."""
    filled = {c: "" if (row, c) in sheet.faults else text for c, text in enumerate(cells) if text}
    figures = {column: text for column, text in filled.items() if not text or is_number(text)}
    return figures if filled.keys() - figures.keys() <= {_start_of(cells)} else {}


def _odd_figures(figures: Mapping[int, str], *groups: Sequence[Sequence[str]]) -> int | None:
    """How many of them no row of data would hold. None unless they all follow from one of the groups."""
    for rows in groups if figures else ():
        above = {column: _column_of(rows, column) for column, text in figures.items() if text}
        formulas = [list(STRONG.values())]
        if len(above) >= _FEWEST_TO_JUDGE:
            formulas += [[each] for each in WEAK.values()]
        if any(all(_follows(figures[c], above[c], each) for c in above) for each in formulas):
            return sum(_is_odd(parse_number(figures[c], decimal_comma=True), above[c]) for c in above)
    return None


def _follows(text: str, column: Profile, formulas: Sequence[Callable[[list[float]], float]]) -> bool:
    value = parse_number(text, decimal_comma=True)
    if numbers := [each for each in column.numbers if each is not None]:
        return any(abs(formula(numbers) - value) <= slack_of(text) for formula in formulas)
    # Under words, a figure counts all of them, or those of one kind.
    return value in (0, len(column.texts), *Counter(map(str.casefold, column.texts)).values())


def _is_odd(value: float, column: Profile) -> bool:
    numbers = [each for each in column.numbers if each is not None]
    if len(numbers) < _FEWEST_TO_JUDGE:
        return bool(column.texts) and not numbers
    is_a_fraction = not value.is_integer() and all(each.is_integer() for each in numbers)
    return is_a_fraction or abs(value) > _CLEARLY_LARGER * max(map(abs, numbers)) > 0
