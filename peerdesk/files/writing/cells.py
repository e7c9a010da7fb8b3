"""The sanitiser that every written cell passes, so that users' text stays text."""

import re

Cell = str | int | float | None

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOKS_LIKE_FORMULA = re.compile(r"\s*'*[=+\-@]")
_PLAIN_NUMBER = re.compile(r"-\d+(\.\d+)?")
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_LONGEST_EXCEL_TEXT = 32_767


def writable(text: str) -> str:
    """Without the characters that XML and UTF-8 can't hold."""
    return _UNWRITABLE.sub("\ufffd", text)


def for_csv(cell: Cell) -> str:
    """Text that Excel would run as a formula gets an apostrophe, which PeerDesk removes on reading."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    is_risky = _LOOKS_LIKE_FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell)
    return writable(f"'{cell.lstrip()}" if is_risky else cell)


def for_workbook(text: str) -> str:
    return _LOOKS_ESCAPED.sub("_x005F_", writable(text))[:_LONGEST_EXCEL_TEXT]
