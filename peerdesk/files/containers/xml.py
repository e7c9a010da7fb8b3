"""CMT's two XML files: its .xls exports, which are XML Spreadsheet 2003, and its assignment upload."""

from typing import Any

from peerdesk.files.containers.merges import Merge, with_merges_filled
from peerdesk.files.limits import MOST_WORKBOOK_ROWS, SizeMeter, check_size, refusal
from peerdesk.files.sheet import NO_SAVED_VALUE, Sheet, error_fault, pack
from peerdesk.model.monitor import Monitor

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"


def read_xml(text: str, file: str, monitor: Monitor) -> list[Sheet]:
    from defusedxml.ElementTree import fromstring

    root = None if "<html" in text[:500].casefold() else fromstring(text.lstrip())
    if root is not None and root.tag == "assignments":
        pairs = [(paper.get("submissionId", ""), user.get("email", "")) for paper in root for user in paper]
        return [Sheet(file, "assignment", tuple(map(pack, [("paper", "reviewer"), *pairs])))]
    if root is None or root.tag != f"{_SS}Workbook":
        raise refusal(
            file, "This is a web page or an XML file, but not a spreadsheet. Save it from Excel as .xlsx."
        )
    return [_read_sheet(worksheet, file, monitor) for worksheet in root.iter(f"{_SS}Worksheet")]


def _read_sheet(worksheet: Any, file: str, monitor: Monitor) -> Sheet:
    rows: list[str] = []
    faults, merges, meter = {}, [], SizeMeter(file)
    for row in worksheet.iter(f"{_SS}Row"):
        monitor.check()
        if (skipped := _gap(row, len(rows))) + len(rows) > MOST_WORKBOOK_ROWS:
            raise refusal(file, "This has more rows than Excel allows, so it is damaged.")
        rows += [""] * skipped
        texts: list[str] = []
        for cell in row.findall(f"{_SS}Cell"):
            gap, merged = _gap(cell, len(texts)), int(cell.get(f"{_SS}MergeAcross", 0))
            check_size(file, 0, len(texts) + gap + merged, 0)
            texts += [""] * gap
            data = cell.find(f"{_SS}Data")
            text = "" if data is None else "".join(data.itertext())
            if data is None and cell.get(f"{_SS}Formula"):
                faults[len(rows), len(texts)], text = NO_SAVED_VALUE, "=?"
            elif data is not None and data.get(f"{_SS}Type") == "Error":
                faults[len(rows), len(texts)] = error_fault(text)
            if (below := int(cell.get(f"{_SS}MergeDown", 0))) or merged:
                merges.append(Merge(len(rows), len(texts), below + 1, merged + 1))
            texts += [text, *[""] * merged]
        meter.count_row(len(texts))
        rows.append(pack(texts))
    return with_merges_filled(Sheet(file, worksheet.get(f"{_SS}Name", ""), tuple(rows), faults), merges)


def _gap(element: Any, position: int) -> int:
    """Empty rows and cells are left out; the next one then carries its number, counted from 1."""
    return max(int(element.get(f"{_SS}Index", 0)) - 1 - position, 0)
