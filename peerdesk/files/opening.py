"""From a path to sheets. The kind of file is told from its content, never from its ending."""

from dataclasses import replace
from pathlib import Path

from peerdesk.files.containers.delimited import decode, read_delimited
from peerdesk.files.containers.xlsx import read_xlsx
from peerdesk.files.sheet import Sheet
from peerdesk.model.errors import Cancelled, InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place, Problem


def read_sheets(path: Path, monitor: Monitor) -> list[Sheet]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(Problem(f"This file can't be opened: {error.strerror}.", Place(str(path)))) from None
    return [replace(sheet, path=str(path.resolve())) for sheet in _read(data, path.name, monitor)]


def _read(data: bytes, file: str, monitor: Monitor) -> list[Sheet]:
    if not data.startswith(b"PK\x03\x04"):
        text, remark = decode(data, file)
        return [read_delimited(text, file, remark, monitor)]
    try:
        return read_xlsx(data, file, monitor)
    except (Cancelled, InputError):
        raise
    except Exception as error:  # A damaged workbook can make the libraries raise anything.
        message = f"This workbook is damaged or incomplete ({error}). Save it again from Excel."
        raise InputError(Problem(message, Place(file))) from None
