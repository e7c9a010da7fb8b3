"""Delimited text, in whatever separator and encoding it came."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from peerdesk.files.sheet import Sheet, pack
from peerdesk.files.values import EXCEL_ERRORS
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place, Problem

_DELIMITERS = ",\t;|"
_SAMPLE_ROWS = 60
_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_GUARDED_FORMULA = re.compile(r"^'(?='*[=+\-@])")

csv.field_size_limit(2**31 - 1)


def decode(data: bytes, file: str) -> tuple[str, str]:
    """The text, and a remark if its encoding had to be guessed."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    try:
        text, remark = data.decode(encoding or "utf-8"), ""
    except UnicodeDecodeError:
        text = "\0" if encoding else data.decode("cp1252", errors="replace")
        remark = "This file is not UTF-8, so it was read as Windows-1252. Check that accents look right."
    if "\0" in text:
        raise InputError(
            Problem("This is neither a workbook nor a text table, or it is damaged.", Place(file))
        )
    return text, remark


def read_delimited(text: str, file: str, remark: str, monitor: Monitor) -> Sheet:
    declared = re.match(r'"?sep=(.)"?[\r\n]+', text)
    if declared:
        text = text[declared.end() :]
    delimiter = declared[1] if declared else _find_delimiter(text)
    rows: list[str] = []
    faults = {}
    for cells in _records(text, delimiter, file):
        if len(rows) % 256 == 0:
            monitor.check()
        packed = pack(cells)
        if "'" in packed:
            packed = pack(_GUARDED_FORMULA.sub("", cell) for cell in cells)
        if "#" in packed:
            for column, cell in enumerate(cells):
                if cell.strip() in EXCEL_ERRORS:
                    faults[len(rows), column] = f"holds the Excel error {cell.strip()}"
        rows.append(packed)
    return Sheet(file, "", tuple(rows), faults, delimiter, remark)


def _lines(text: str) -> Iterator[str]:
    # io.StringIO would hold four bytes a character.
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))


def _find_delimiter(text: str) -> str:
    """The separator that splits the most rows into the same number of cells."""

    def score(delimiter: str) -> tuple[int, int]:
        records = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
        widths = Counter(len(cells) for cells in islice(records, _SAMPLE_ROWS) if len(cells) > 1)
        return (widths.total(), max(widths.values())) if widths else (0, 0)

    best = max(_DELIMITERS, key=lambda delimiter: (*score(delimiter), delimiter != ","))
    return best if score(best)[0] else ","


def _records(text: str, delimiter: str, file: str) -> Iterator[list[str]]:
    """Rows of cells. A quote that is never closed would swallow the rows after it, so it is refused."""
    lines = _lines(text)
    consumed: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            consumed.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True, strict=True)
    row = 0
    while True:
        consumed.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            if len(consumed) != 1 or consumed[0].count('"') % 2:
                message = 'A quotation mark (") opens a cell here and is never closed. Close or remove it.'
                raise InputError(Problem(message, Place(file, row=row))) from None
            # Text after a closing quote, as in: "Deep" learning. It ends with its line, so nothing is lost.
            yield next(csv.reader(consumed, delimiter=delimiter, skipinitialspace=True))
        row += 1
