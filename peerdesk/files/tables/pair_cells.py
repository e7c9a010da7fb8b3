"""What a cell about one pair says."""

import numpy as np

from peerdesk.files.recognition.layout import Table
from peerdesk.files.values import (
    NO_VALUE,
    BadValue,
    bid_for,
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


def parse_pair_cell(role: str, text: str, table: Table) -> float | None:
    """A cell's value; `Bid.CONFLICT` for a conflict; None if it says nothing."""
    if role == "bid":
        bid = table.layout.meaning_of(text)
        if bid is None and is_number(text):
            raise BadValue(
                "is a number, which doesn't say which way the bids run. Say what each number means"
            )
        if bid is None:
            raise BadValue(
                "is not a bid that PeerDesk knows. Use yes, maybe, no or conflict, or say what it means"
            )
        return None if bid is Bid.NO_ANSWER else bid
    if role != "kept" and text[:1].isalpha() and bid_for(text) is Bid.CONFLICT:
        return Bid.CONFLICT
    if role == "kept":
        return 1 if parse_flag(text) else None
    if role == "conflict":
        return Bid.CONFLICT if _marks_conflict(text, table) else None
    if text.casefold() in NO_VALUE:
        return None
    return (
        parse_probability(text)
        if role == "limit"
        else parse_number(text, table.sheet.delimiter in (";", "\t"))
    )


def _marks_conflict(text: str, table: Table) -> bool:
    try:
        return parse_flag(text)
    except BadValue:
        if table.is_grid:
            raise BadValue('is neither "yes" nor "no". Mark a conflict with x, 1, yes or conflict') from None
        # In a list, any other word is the kind of conflict: "advisor".
        return True
