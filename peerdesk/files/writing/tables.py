"""Writes tables as CSV, TSV or a formatted workbook, as the file's ending says."""

import csv
import io
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.cells import for_csv
from peerdesk.files.writing.output import OutputTable
from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
ENDINGS = (".xlsx", *_DELIMITERS)


def require_ending(path: Path, endings: Sequence[str] = ENDINGS) -> None:
    if path.suffix.lower() not in endings:
        raise InputError(Problem(f"The name must end in {' or '.join(endings)}.", Place(str(path))))


def write_tables(path: Path, tables: Sequence[OutputTable], main: int = 0) -> None:
    """A workbook gets every table; a text file gets the main one."""
    require_ending(path)
    if delimiter := _DELIMITERS.get(path.suffix.lower()):
        save(path, lambda file: _write_delimited(file, tables[main], delimiter))
    else:
        from peerdesk.files.writing.workbook import workbook_bytes

        save(path, lambda file: file.write(workbook_bytes(tables)))


def _write_delimited(file: BinaryIO, table: OutputTable, delimiter: str) -> None:
    # Without the byte order mark, Excel garbles accents.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    rows = chain([table.header], table.rows)
    csv.writer(text, delimiter=delimiter).writerows(map(for_csv, row) for row in rows)
    text.detach()
