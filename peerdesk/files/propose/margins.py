"""What stands around a table: titles above it, totals and notes below it."""

import math
from collections.abc import Iterable, Iterator, Set
from itertools import islice, pairwise

from peerdesk.files import spellings
from peerdesk.files.loads import is_load
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.header_rows import ROWS_SEARCHED
from peerdesk.files.propose.headers import plain_role, suggested_roles
from peerdesk.files.propose.profile import SAMPLE_ROWS, Profile, is_name
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.spellings import Words
from peerdesk.files.values import words_in


def stray_rows(sheet: Sheet, header_row: int, totals: Set[int]) -> frozenset[int]:
    """Headings between the rows of a table, and the notes below it and its totals."""
    header = sheet.row(header_row) if header_row >= 0 else []
    width = sum(map(bool, header))
    if width < 2:
        return frozenset()
    start = next(index for index, cell in enumerate(header) if cell)
    body = [cells for _, cells in islice(sheet.filled_rows(header_row + 1), SAMPLE_ROWS)]
    firsts = Profile(start, "", [cell_at(cells, start) for cells in body if sum(map(bool, cells)) > 1])
    has_short_ids = width > 2 and firsts.share(lambda text: " " not in text) >= 0.8
    strays, is_below_totals = set(), False
    for row in _rows_near_the_ends(sheet, header_row + 1):
        filled = [cell for cell in sheet.row(row) if cell]
        is_apart = row > header_row + 2 and (not sheet.packed_rows[row - 1] or row - 1 in strays)
        is_sparse = len(filled) * 2 <= width
        is_below_totals = is_sparse and (is_below_totals or (is_apart and row in totals))
        # Qualtrics puts its own ids for the questions right below the header.
        is_technical = row == header_row + 1 and all(cell.startswith('{"') for cell in filled)
        is_legend = is_apart and all(" = " in cell for cell in filled)
        is_remark = (
            len(filled) == 1 and not firsts.is_empty and _is_remark(filled[0], has_short_ids, is_apart)
        )
        is_a_signature = is_sparse and filled[0].endswith(":") and len(filled) == 2
        if is_legend or is_remark or is_below_totals or is_a_signature or is_technical:
            strays.add(row)
    return frozenset(strays)


def _rows_near_the_ends(sheet: Sheet, first: int) -> list[int]:
    """That is where people write, and a long sheet would take too long to search."""
    rows = {*range(first, first + SAMPLE_ROWS), *range(len(sheet) - ROWS_SEARCHED, len(sheet))}
    return [row for row in sorted(rows) if first <= row < len(sheet) and sheet.packed_rows[row]]


def _is_remark(lone_cell: str, has_short_ids: bool, is_apart: bool) -> bool:
    """A lone cell could also be a paper or a person without details."""
    length = len(lone_cell.split())
    is_a_note = " = " in lone_cell or lone_cell.startswith("*") or (is_apart and length > 5)
    return lone_cell.endswith(":") or (length > 1 and (has_short_ids or is_a_note))


def load_row_in(sheet: Sheet, header_row: int) -> int | None:
    """A row such as "Max papers, 5, 4, 6" under the people of a grid. "Max Grant, 5, 4, 6" is none."""
    rows = {row: sheet.row(row)[:50] for row in _rows_near_the_ends(sheet, header_row + 1)}
    for row, whole in rows.items():
        label, *cells = [cell for cell in whole if cell] or [""]
        suggests_loads = (
            len(label.split()) < 8
            and not label[:1].isdigit()
            and "max_load" in (plain_role(label), *suggested_roles(label))
        )
        if suggests_loads and cells and all(map(is_load, cells)):
            is_a_header = plain_role(label) == "max_load" and label.casefold() not in words.STATISTIC
            others = Profile(0, "", [text for each in rows.keys() - {row} for text in rows[each][1:]])
            least = min(filter(None, Profile(0, "", cells).numbers), default=math.inf)
            is_of_another_kind = (
                not others.is_numeric or others.holds_fractions or least > others.largest_number
            )
            if is_a_header or not whole[0] or is_of_another_kind:
                return row
    return None


def surroundings(sheet: Sheet, header_row: int, strays: Iterable[int]) -> list[list[str]]:
    rows = [*range(max(header_row - ROWS_SEARCHED, 0), header_row), *sorted(strays)]
    return [cells for row in rows if (cells := [cell for cell in sheet.row(row) if cell])]


def owner_in(lines: Iterable[list[str]]) -> str:
    """The name in "Judge: Ann Lee" above one person's score sheet."""
    return next(filter(is_name, _labelled(lines, words.PERSON, words.NAME)), "")


def paper_named_in(lines: Iterable[list[str]]) -> str:
    """The title in "Proposal: A title" above one paper's score sheet."""
    return next(_labelled(lines, spellings.PAPER | spellings.TEAM | {"title"}, words.NAME | spellings.ID), "")


def _labelled(lines: Iterable[list[str]], nouns: Words, beside: Words) -> Iterator[str]:
    for cells in lines:
        parts = [part.strip() for cell in cells for part in cell.split(":", 1) if part.strip()]
        for label, text in pairwise(parts):
            found = set(words_in(label))
            if found & nouns and found <= nouns | beside | spellings.FILLER:
                yield text
