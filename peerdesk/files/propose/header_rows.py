"""Finds a sheet's header, which may lie below titles, take up two rows, or be missing."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice, zip_longest

from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import FIRST_HEADERS, plain_role, suggested_roles
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.profile import SAMPLE_ROWS, profiles_of
from peerdesk.files.read.forms import is_time
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import is_number, words_of
from peerdesk.model.people import emails_in

ROWS_SEARCHED = 30
_MOST_HEADER_ROWS = 4
_COLUMNS_SEARCHED = 50


def header_rows(sheet: Sheet) -> list[int]:
    """The rows that may be the header, likeliest first. A row much narrower than the table is a title."""
    top = dict(islice(sheet.filled_rows(), ROWS_SEARCHED))
    filled = {row: sum(map(bool, cells)) for row, cells in top.items()}
    plain = {
        row: sum(bool(plain_role(cell)) for cell in cells[:_COLUMNS_SEARCHED]) for row, cells in top.items()
    }
    usual = sorted(filled.values())[len(top) * 3 // 4]

    def is_above_the_header(row: int) -> bool:
        """It groups the columns, or says whose sheet this is."""
        below = next((each for each in top if each > row), row)
        if filled[below] == filled[row]:
            # Qualtrics has short names for the questions above their wording.
            return plain[below] > plain[row] and cues_in(top[below]) > cues_in(top[row]) + 2
        has_more_cues = plain[below] >= max(plain[row], 1) and cues_in(top[below]) > cues_in(top[row])
        # The same few headers, under each of several names.
        texts = [cell for cell in top[below] if cell]
        has_blocks = not top[row][0] and len(set(texts)) < len(texts) and not any(map(is_number, texts))
        return filled[below] > filled[row] and (has_more_cues or has_blocks)

    def may_head(row: int) -> bool:
        is_wide = filled[row] * 2 > usual or (not top[row][0] and len(top[row]) >= usual)
        return (plain[row] > 1 or is_wide) and not any(map(is_time, top[row][:3]))

    wide = [row for row in top if may_head(row)][:_MOST_HEADER_ROWS]
    found = [*sorted(wide, key=is_above_the_header), *[row for row in top if plain[row]][:2]]
    found = [row for row in found if row <= min(wide, default=row) or not _is_data(row, top)]
    lower = [row for row in list(top)[: _MOST_HEADER_ROWS + 2] if _ends_a_header(sheet, row)]
    return list(dict.fromkeys([*lower[:1], *found]))


def cues_in(cells: Sequence[str]) -> int:
    """How many cells could be headers that PeerDesk knows."""
    short = [cell for cell in cells[:_COLUMNS_SEARCHED] if len(cell) < 40]
    return sum(bool(plain_role(cell) or suggested_roles(cell)) for cell in short)


def _is_data(row: int, rows: Mapping[int, list[str]]) -> bool:
    """Of a row below a wide one. A header has no figures, and its words don't come back in its columns."""
    filled = [(column, text) for column, text in enumerate(rows[row][:_COLUMNS_SEARCHED]) if text]
    if not filled or plain_role(filled[0][1]):
        return not filled
    others = [cells for number, cells in rows.items() if number > row and cells != rows[row]]
    telling = sum(is_number(text) or any(cell_at(each, n) == text for each in others) for n, text in filled)
    return telling * 5 >= len(filled)


def rows_of_the_header(sheet: Sheet, layout: Layout) -> tuple[int, ...]:
    """The row above belongs to it if it groups the columns, or names each of them a second time."""
    row = layout.header_row
    if row < 1 or layout.platform:
        return (row,) if row >= 0 else ()
    upper, lower = ([cell for cell in sheet.row(each) if cell] for each in (row - 1, row))
    has_the_names = len(set(layout.labels.values())) > 1 and set(layout.labels.values()) <= set(upper)
    is_a_twin = len(upper) == len(lower) > 2 and not any(sheet.packed_rows[: row - 1]) and cues_in(lower) > 1
    return (row - 1, row) if has_the_names or is_a_twin or _ends_a_header(sheet, row) else (row,)


def header_at(sheet: Sheet, row: int) -> list[str]:
    """The row's cells. If it is the second row of a header, the first row fills its gaps."""
    if not _ends_a_header(sheet, row):
        return sheet.row(row)
    above = sheet.row(row - 1)
    is_form = words_of(above[0]) in FIRST_HEADERS
    header, question = [], ""
    for upper, lower in zip_longest(above, sheet.row(row), fillvalue=""):
        question = upper or question
        if not lower or words_of(lower) in words.ANSWER_TYPES:
            header.append(upper)
        else:
            header.append(f"{question} [{lower}]" if is_form else lower)
    return header


def _ends_a_header(sheet: Sheet, row: int) -> bool:
    """Merged cells leave gaps: the first columns are headed only above, and later ones only below."""
    if not 0 < row < len(sheet) - 1:
        return False
    upper, lower, first = (sheet.row(each) for each in (row - 1, row, row + 1))
    if not (upper and lower and first and upper[0] and first[0]) or lower[0] or sum(map(bool, upper)) < 2:
        return False
    starts_the_table = row < 2 or sum(map(bool, sheet.row(row - 2))) < 2
    start = next(column for column, text in enumerate(lower) if text)
    fills_a_gap = any(text and not cell_at(upper, column) for column, text in enumerate(lower))
    is_worded = not any(map(is_number, [*upper, *lower]))
    return starts_the_table and fills_a_gap and is_worded and all(upper[: start + 1])


def without_rows_of_data(rows: Sequence[int], context: Context) -> list[int]:
    """Only -1 is left if the sheet starts with data, and so has no header."""
    if rows and not any(context.sheet.packed_rows[: rows[0]]) and _is_like_those_below(context, rows[0]):
        return [-1]
    data = [row for row in rows if row > rows[0] and _is_like_those_below(context, row)]
    return [row for row in rows if row < min(data, default=len(context.sheet))]


def _is_like_those_below(context: Context, row: int) -> bool:
    first, *body = [cells for _, cells in islice(context.sheet.filled_rows(row), SAMPLE_ROWS)]
    if any(map(plain_role, first[:_COLUMNS_SEARCHED])):
        return False
    for column in profiles_of(first[:3], body or [first]):
        if is_number(column.header):
            is_like_the_rest = column.index == 0 and column.is_numeric
        elif emails_in(column.header):
            is_like_the_rest = column.holds_emails and not column.is_empty
        else:
            is_like_the_rest = any(
                context.knows(side, column.header) and column.mostly(partial(context.knows, side))
                for side in ("paper", "reviewer")
            )
        if is_like_the_rest:
            return True
    return False
