"""Delimited text, with whatever separator it came."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from peerdesk.files.limits import SizeMeter
from peerdesk.files.sheet import Sheet, error_fault, pack
from peerdesk.files.values import EXCEL_ERRORS
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place, Problem

_DELIMITERS = ",\t;|"
_SAMPLE_ROWS = 60
_GUARDED_FORMULA = re.compile(r"^'(?='*[=+\-@])")

csv.field_size_limit(2**31 - 1)


def read_delimited(text: str, file: str, monitor: Monitor) -> Sheet:
    # Tables copied from a chat come inside a code fence.
    if text.startswith("```"):
        text = re.sub(r"\A```\w*|```\s*\Z", "", text)
    declared = re.match(r'"?sep=(.)"?[\r\n]+', text)
    if declared:
        text = text[declared.end() :]
    delimiter = declared[1] if declared else _find_delimiter(text)
    rows: list[str] = []
    faults, meter = {}, SizeMeter(file)
    for cells in _records(text, delimiter, file):
        if len(rows) % 256 == 0:
            monitor.check()
        meter.count_row(len(cells))
        packed = pack(cells)
        if "'" in packed:
            packed = pack(_GUARDED_FORMULA.sub("", cell) for cell in cells)
        if "#" in packed:
            for column, cell in enumerate(cells):
                if cell.strip() in EXCEL_ERRORS:
                    faults[len(rows), column] = error_fault(cell.strip())
        rows.append(packed)
    return Sheet(file, "", tuple(rows), faults, delimiter)


def _lines(text: str) -> Iterator[str]:
    # io.StringIO would hold four bytes a character.
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))


def _find_delimiter(text: str) -> str:
    """The separator that splits the most rows into the same number of cells."""

    def score(delimiter: str) -> tuple[int, int, int]:
        reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
        records = list(islice(reader, _SAMPLE_ROWS))
        widths = Counter(len(cells) for cells in records if len(cells) > 1)
        # Another separator leaves the quotation marks around a cell in its text.
        marks_left = sum(cell.count('"') for cells in records for cell in cells)
        return widths.total(), max(widths.values(), default=0), -marks_left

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
