"""Lays tables out as a workbook that is fit to send."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, compress, islice
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.page import PageMargins

from peerdesk.files.writing.cells import Cell, for_workbook
from peerdesk.files.writing.column_sizes import PAGE_WIDTH, SCREEN_WIDTH, lines_needed, widths_of
from peerdesk.files.writing.output import OutputTable
from peerdesk.model.problems import column_letters

_ROWS_MEASURED = 200
_ROWS_WITH_CHOICES = 5000
_HEADER_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
_HEADER_FILL = PatternFill("solid", fgColor="1F6F8B")
_TEXT = Alignment(wrap_text=True, vertical="top")
_ONE_LINE = Alignment(vertical="top")
_NUMBER = Alignment(horizontal="right", vertical="top", indent=1)
_ANSWER_FILL = PatternFill("solid", fgColor="FFF8DC")
_ANSWER_BORDER = Border(left=Side("thin", color="CFD6DD"), bottom=Side("thin", color="CFD6DD"))
_LINK_FONT = Font(name="Calibri", size=11, underline="single", color="0B5CAD")
# Nothing else becomes a link, since a link to a file or a program would run on a click.
_WEB_ADDRESS = re.compile(r"https?://[!-~]{1,2000}")
_LINE_POINTS = 15
_TALLEST_ROW_POINTS = 400
_LINES_TO_WRITE_IN = 9


def workbook_bytes(tables: Sequence[OutputTable]) -> bytes:
    book = Workbook(write_only=True)
    book.properties.creator = "PeerDesk"
    # A zip that a full disk interrupts complains again when it is freed, so it is made in memory.
    buffer = io.BytesIO()
    try:
        for table in tables:
            _write_sheet(book.create_sheet(table.name), table)
        book.save(buffer)
    except BaseException:
        _abandon(book)
        raise
    return buffer.getvalue()


def _abandon(book: Any) -> None:
    """openpyxl streams each sheet to a temporary file. Left open, each prints a traceback later."""
    for sheet in book.worksheets:
        if sheet._writer is not None:
            streams = [] if sheet._rows is None else [sheet._rows]
            for finish in (*(stream.close for stream in streams), sheet._writer.close, sheet._writer.cleanup):
                with suppress(Exception):
                    finish()


def _write_sheet(sheet: Any, table: OutputTable) -> None:
    rows = iter(table.rows)
    first_rows = list(islice(rows, _ROWS_MEASURED))
    formats = [table.formats.get(name, "") for name in table.header]
    top = len(table.preamble) + 1 + bool(table.preamble)
    widths = widths_of(table, first_rows)
    for column, name in enumerate(table.header):
        letters = column_letters(column)
        sheet.column_dimensions[letters].width = widths[column]
        if formats[column]:
            sheet.column_dimensions[letters].number_format = formats[column]
        if name in table.choices:
            choices = DataValidation("list", formula1=f'"{",".join(table.choices[name])}"', allow_blank=True)
            choices.showErrorMessage = True
            choices.add(f"{letters}{top + 1}:{letters}{_ROWS_WITH_CHOICES}")
            sheet.data_validations.append(choices)
    sheet.freeze_panes = f"B{top + 1}"
    printed = len(widths) - len(table.unprinted)
    _set_up_the_page(sheet, top, widths[:printed])
    header = [_cell(sheet, title, "") for title in table.titles_for_people]
    for cell in header:
        cell.font, cell.fill = _HEADER_FONT, _HEADER_FILL
    lines_above = [*table.preamble, ""] if table.preamble else []
    for number, line in enumerate(lines_above):
        cell = _cell(sheet, line, "")
        cell.alignment, cell.font = Alignment(), Font(name="Calibri", size=11, bold=number == 0)
        sheet.append([cell])
    # The last line is for the filter's button.
    header_lines = max(map(lines_needed, table.titles_for_people, widths), default=0) + 1
    sheet.row_dimensions[top].height = header_lines * _LINE_POINTS
    sheet.append(header)
    count, shaded = top, [name in table.to_fill for name in table.header]
    fewest_lines = _LINES_TO_WRITE_IN if set(table.to_fill) - set(table.choices) else 1
    linked = [name in table.links for name in table.header]
    for row in chain(first_rows, rows):
        # LibreOffice doesn't grow a row to fit its text.
        needed = (
            lines_needed(text, width)
            for text, width in zip(row, widths[:printed], strict=False)
            if isinstance(text, str)
        )
        has_answers = any(cell is not None for cell in compress(row, shaded))
        if (lines := max(fewest_lines if has_answers else 1, max(needed, default=1))) > 1:
            sheet.row_dimensions[count + 1].height = min(lines * _LINE_POINTS, _TALLEST_ROW_POINTS)
        cells = [
            None if value is None else _cell(sheet, value, form)
            for value, form in zip(row, formats, strict=False)
        ]
        for cell in (each for each in cells[printed:] if each and each.data_type == "s"):
            cell.alignment = _ONE_LINE
        for cell in filter(None, compress(cells, shaded)):
            cell.fill, cell.border = _ANSWER_FILL, _ANSWER_BORDER
        for cell in filter(None, compress(cells, linked)):
            if _WEB_ADDRESS.fullmatch(str(cell.value)):
                cell.hyperlink, cell.font = cell.value, _LINK_FONT
        sheet.append(cells)
        count += 1
    if count > top:
        sheet.auto_filter.ref = f"A{top}:{column_letters(len(table.header) - 1)}{count}"
    if table.unprinted:
        sheet.print_area = f"A1:{column_letters(printed - 1)}{count}"


def _set_up_the_page(sheet: Any, header_row: int, widths: Sequence[int]) -> None:
    """The reader's own paper size applies. A grid is never shrunk to one page: its first column repeats."""
    sheet.print_title_rows = f"{header_row}:{header_row}"
    sheet.page_setup.orientation = "landscape"
    sheet.page_margins = PageMargins(0.4, 0.4, 0.5, 0.7, footer=0.3)
    sheet.print_options.gridLines = True
    sheet.oddFooter.center.text = "&A, page &P of &N"
    if sum(widths) <= max(PAGE_WIDTH, SCREEN_WIDTH):
        sheet.page_setup.fitToHeight = 0
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
    else:
        sheet.page_setup.scale = 80
        sheet.print_title_cols = "A:A"


def _cell(sheet: Any, value: Cell, number_format: str) -> Any:
    cell = WriteOnlyCell(sheet, for_workbook(value) if isinstance(value, str) else value)
    if isinstance(value, str):
        # openpyxl takes "=1+1" for a formula and "#N/A" for an error.
        cell.data_type, cell.number_format = "s", "@" if len(value) < 255 else "General"
    elif number_format:
        cell.number_format = number_format
    cell.alignment = _TEXT if isinstance(value, str) else _NUMBER
    return cell
