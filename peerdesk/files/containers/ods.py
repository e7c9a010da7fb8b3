"""OpenDocument spreadsheets."""

import io
import zipfile
from typing import IO

from peerdesk.files.containers.merges import Merge, with_merges_filled
from peerdesk.files.containers.xlsx import cell_text
from peerdesk.files.limits import check_size, password_refusal
from peerdesk.files.sheet import NO_SAVED_VALUE, Sheet, error_fault, pack
from peerdesk.files.values import EXCEL_ERRORS
from peerdesk.model.monitor import Monitor

Faults = dict[tuple[int, int], str]


def read_ods(data: bytes, archive: zipfile.ZipFile, file: str, monitor: Monitor) -> list[Sheet]:
    from python_calamine import CalamineWorkbook

    if "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in archive.read(
        "META-INF/manifest.xml"
    ):
        raise password_refusal(file)
    with archive.open("content.xml") as content:
        surveys = _survey(content, file, monitor)
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for name in book.sheet_names:
        monitor.check()
        rows = [
            list(map(cell_text, row)) for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        ]
        faults, merges = surveys.get(name, ({}, []))
        for row, column in faults:
            rows += [[] for _ in range(row + 1 - len(rows))]
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = rows[row][column] or "#?"
        sheets.append(with_merges_filled(Sheet(file, name, tuple(map(pack, rows)), faults), merges))
    return sheets


def _survey(content: IO[bytes], file: str, monitor: Monitor) -> dict[str, tuple[Faults, list[Merge]]]:
    """Find the errors and merged cells, which calamine reads as blanks. Refuse a size that exhausts it."""
    from defusedxml.ElementTree import iterparse

    found = {}
    faults: Faults = {}
    merges: list[Merge] = []
    in_row: dict[int, str] = {}
    row = column = width = 0
    is_filled = False
    for _, element in iterparse(content):
        tag = element.tag.rpartition("}")[2]
        attributes = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
        if tag in ("table-cell", "covered-table-cell"):
            repeats, text = (
                int(attributes.get("number-columns-repeated", 1)),
                "".join(element.itertext()).strip(),
            )
            if text or "value-type" in attributes or "formula" in attributes:
                is_filled, width = True, max(width, column + repeats)
                check_size(file, 0, width, 0)
                height, span = (
                    int(attributes.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns")
                )
                if height * span > 1:
                    merges += [Merge(row, column + repeat, height, span) for repeat in range(repeats)]
            if "error" in element.attrib.values() or text in EXCEL_ERRORS:
                in_row |= dict.fromkeys(range(column, column + repeats), error_fault(text))
            elif "formula" in attributes and "value-type" not in attributes and not len(element):
                in_row[column] = NO_SAVED_VALUE
            column += repeats
        elif tag == "table-row":
            monitor.check()
            end = row + int(attributes.get("number-rows-repeated", 1))
            if is_filled:
                check_size(file, end, width, end * width)
                faults |= {(r, c): fault for c, fault in in_row.items() for r in range(row, end)}
            row, column, is_filled, in_row = end, 0, False, {}
            element.clear()
        elif tag == "table":
            found[attributes.get("name", "")] = faults, merges
            faults, merges, row, width = {}, [], 0, 0
    return found
