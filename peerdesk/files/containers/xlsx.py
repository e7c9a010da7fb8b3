"""Excel's xlsx and xlsm workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any

from peerdesk.files.sheet import Sheet, pack
from peerdesk.files.values import EXCEL_ERRORS
from peerdesk.model.monitor import Monitor

_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ >/]")
_ESCAPED_CHARACTER = re.compile(r"_x(00[0-9A-F]{2})_")
_NO_SAVED_VALUE = "holds a formula with no saved value. Open the file in Excel, save it, and try again"


def read_xlsx(data: bytes, file: str, monitor: Monitor) -> list[Sheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [name for name in archive.namelist() if "/worksheets/" in name]
        has_formulas = any(_FORMULA_TAG.search(archive.read(name)) for name in parts)
    with warnings.catch_warnings():
        # openpyxl warns of styles and extensions that it skips; only values matter here.
        warnings.simplefilter("ignore", UserWarning)
        formulas = (
            [_formula_cells(sheet, monitor) for sheet in _worksheets(data, False)] if has_formulas else []
        )
        return [
            _read_sheet(sheet, file, formulas[index] if formulas else set(), monitor)
            for index, sheet in enumerate(_worksheets(data, True))
        ]


def cell_text(value: object) -> str:
    """A stored value as the chair sees it: 7, not 7.0."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else repr(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(sep=" ").removesuffix(" 00:00:00")
    return str(value)


def _worksheets(data: bytes, values: bool) -> list[Any]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    sheets: list[Any] = book.worksheets
    for sheet in sheets:
        # A wrong stored size would cut the sheet short.
        sheet.reset_dimensions()
    return sheets


def _formula_cells(worksheet: Any, monitor: Monitor) -> set[tuple[int, int]]:
    found: set[tuple[int, int]] = set()
    for row, cells in enumerate(worksheet.iter_rows()):
        monitor.check()
        found.update((row, column) for column, cell in enumerate(cells) if cell.data_type == "f")
    return found


def _read_sheet(worksheet: Any, file: str, formulas: set[tuple[int, int]], monitor: Monitor) -> Sheet:
    rows, faults = [], {}
    for row, cells in enumerate(worksheet.iter_rows()):
        monitor.check()
        texts = []
        for column, cell in enumerate(cells):
            text = cell_text(cell.value)
            if cell.data_type == "e" or text in EXCEL_ERRORS:
                faults[row, column] = f"holds the Excel error {text}"
            elif cell.value is None:
                # A formula whose result is the empty text is saved with the type "str".
                if (row, column) in formulas and cell.data_type != "str":
                    faults[row, column], text = _NO_SAVED_VALUE, "=?"
            elif cell.data_type == "n" and "%" in cell.number_format:
                text = f"{cell.value * 100:.15g}%"
            elif "_x" in text:
                text = _ESCAPED_CHARACTER.sub(lambda match: chr(int(match[1], 16)), text)
            texts.append(text)
        rows.append(pack(texts))
    while rows and not rows[-1]:
        rows.pop()
    return Sheet(file, worksheet.title, tuple(rows), faults)
