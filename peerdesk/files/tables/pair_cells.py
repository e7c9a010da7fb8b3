"""What a cell about one pair says."""

import numpy as np

from peerdesk.files.recognition.layout import Table
from peerdesk.files.tables.bid_marks import BidMarks
from peerdesk.files.values import (
    NO_VALUE,
    BadValue,
    is_conflict_mark,
    is_number,
    parse_flag,
    parse_number,
    parse_probability,
)
from peerdesk.model.arrays import Floats
from peerdesk.model.workshop import Bid


def plain_numbers(cells: list[str], columns: list[tuple[int, int]]) -> Floats | None:
    """A whole row at once, where it holds nothing but ordinary numbers."""
    if not columns or len(cells) <= columns[-1][0]:
        return None
    is_contiguous = columns[-1][0] - columns[0][0] + 1 == len(columns)
    texts = cells[columns[0][0] : columns[-1][0] + 1] if is_contiguous else [cells[c] for c, _ in columns]
    if "_" in "".join(texts):
        return None
    try:
        numbers = np.array(texts, dtype=np.float64)
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def parse_pair_cell(role: str, text: str, table: Table, marks: BidMarks) -> float | None:
    """A cell's value; `Bid.CONFLICT` for a conflict; None if it says nothing."""
    if role == "bid":
        bid = marks.meaning_of(text)
        if bid is None and is_number(text):
            raise BadValue("is a number, and nothing says whether a high number means yes or no")
        if bid is None:
            raise BadValue("is not a bid that PeerDesk knows")
        return None if bid is Bid.NO_ANSWER else bid
    if role != "keep" and is_conflict_mark(text):
        return Bid.CONFLICT
    if role == "keep":
        return 1 if parse_flag(text) else None
    if role == "conflict":
        return Bid.CONFLICT if marks_conflict(text, table) else None
    if text.casefold() in NO_VALUE:
        return None
    return (
        parse_probability(text)
        if role == "limit"
        else parse_number(text, table.sheet.delimiter in (";", "\t"))
    )


def marks_conflict(text: str, table: Table) -> bool:
    if text.casefold() in NO_VALUE:
        return False
    try:
        return parse_flag(text)
    except BadValue:
        if table.is_grid:
            raise BadValue('is neither "yes" nor "no"') from None
        # In a list, any other word is the kind of conflict: "advisor".
        return True
