"""Excel's xlsx and xlsm workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from peerdesk.files.containers.merges import Merge, with_merges_filled
from peerdesk.files.limits import MOST_WORKBOOK_ROWS, SizeMeter, entity_refusal, refusal
from peerdesk.files.sheet import NO_SAVED_VALUE, Sheet, error_fault, pack
from peerdesk.files.values import EXCEL_ERRORS
from peerdesk.model.monitor import Monitor

_MOST_SHADED = 1000
_NOTES_UNREAD = "Some cells have notes, which PeerDesk does not read. Open the file in Excel to see them."
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ >/]")
_ESCAPED_CHARACTER = re.compile(r"_x(00[0-9A-F]{2})_")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')


def read_xlsx(data: bytes, archive: zipfile.ZipFile, file: str, monitor: Monitor) -> list[Sheet]:
    has_formulas, merges = False, {}
    for name in archive.namelist():
        if name.endswith(".xml"):
            part = archive.read(name)
            if b"<!ENTITY" in part:
                raise entity_refusal(file)
            has_formulas |= "/worksheets/" in name and bool(_FORMULA_TAG.search(part))
            merges[name] = _merges_in(part)
    with warnings.catch_warnings():
        # openpyxl warns of styles and extensions that it skips; only values matter here.
        warnings.simplefilter("ignore", UserWarning)
        formulas = (
            [_formula_cells(sheet, file, monitor) for sheet in _worksheets(data, False)]
            if has_formulas
            else []
        )
        sheets = []
        for index, worksheet in enumerate(_worksheets(data, True)):
            sheet = _read_sheet(worksheet, file, formulas[index] if formulas else set(), monitor)
            if len(sheet) and _has_notes(archive, worksheet._worksheet_path):
                sheet = replace(sheet, remark=_NOTES_UNREAD)
            sheets.append(with_merges_filled(sheet, merges.get(worksheet._worksheet_path, [])))
        return sheets


def _has_notes(archive: zipfile.ZipFile, sheet_path: str) -> bool:
    folder, _, name = sheet_path.rpartition("/")
    links = f"{folder}/_rels/{name}.rels"
    return links in archive.namelist() and b'/relationships/comments"' in archive.read(links)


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


def _filled_rows(worksheet: Any, file: str, monitor: Monitor) -> Iterator[tuple[int, Any]]:
    """openpyxl makes up an empty row for every row that the file skips, however many."""
    meter = SizeMeter(file)
    for row, cells in enumerate(worksheet.iter_rows()):
        if row >= MOST_WORKBOOK_ROWS:
            raise refusal(file, "This has more rows than Excel allows, so it is damaged.")
        if cells:
            monitor.check()
            meter.count_row(len(cells))
            yield row, cells


def _formula_cells(worksheet: Any, file: str, monitor: Monitor) -> set[tuple[int, int]]:
    found: set[tuple[int, int]] = set()
    for row, cells in _filled_rows(worksheet, file, monitor):
        found.update((row, column) for column, cell in enumerate(cells) if cell.data_type == "f")
    return found


def _read_sheet(worksheet: Any, file: str, formulas: set[tuple[int, int]], monitor: Monitor) -> Sheet:
    rows: list[str] = []
    faults, shaded = {}, list[tuple[int, int]]()
    for row, cells in _filled_rows(worksheet, file, monitor):
        rows += [""] * (row - len(rows))
        texts = []
        for column, cell in enumerate(cells):
            text = cell_text(cell.value)
            if cell.data_type == "e" or text in EXCEL_ERRORS:
                faults[row, column] = error_fault(text)
            elif cell.value is None:
                # A formula whose result is the empty text is saved with the type "str".
                if (row, column) in formulas and cell.data_type != "str":
                    faults[row, column], text = NO_SAVED_VALUE, "=?"
                elif len(shaded) < _MOST_SHADED and _has_colour(cell):
                    shaded.append((row, column))
            elif cell.data_type == "n" and "%" in cell.number_format:
                text = f"{cell.value * 100:.15g}%"
            elif "_x" in text:
                text = _ESCAPED_CHARACTER.sub(lambda match: chr(int(match[1], 16)), text)
            texts.append(text)
        rows.append(pack(texts))
    while rows and not rows[-1]:
        rows.pop()
    return Sheet(file, worksheet.title, tuple(rows), faults, shaded=tuple(shaded))


def _has_colour(cell: Any) -> bool:
    fill = cell.fill
    if fill is None or getattr(fill, "fill_type", None) is None:
        return False
    colour = getattr(fill, "fgColor", None)
    return colour is None or not (
        str(colour.value)[-6:].upper() == "FFFFFF"
        or (colour.type == "theme" and not colour.value and not colour.tint)
    )


def _merges_in(part: bytes) -> list[Merge]:
    from openpyxl.utils import range_boundaries

    corners = (range_boundaries(cells.decode()) for cells in _MERGED.findall(part))
    return [
        Merge(top - 1, left - 1, bottom - top + 1, right - left + 1)
        for left, top, right, bottom in corners
        if left and top and right and bottom
    ]
