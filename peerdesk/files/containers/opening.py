"""From a path to sheets. The kind of file is told from its content, never from its ending."""

import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from peerdesk.files import limits
from peerdesk.files.choices import Choices
from peerdesk.files.containers.bibtex import is_bibtex, read_bibtex
from peerdesk.files.containers.decoding import ENCODINGS, NotText, decode
from peerdesk.files.containers.delimited import read_delimited
from peerdesk.files.containers.json_tables import is_json, read_json
from peerdesk.files.containers.ods import read_ods
from peerdesk.files.containers.preflib import is_preflib, read_preflib
from peerdesk.files.containers.xls import read_xls
from peerdesk.files.containers.xlsx import read_xlsx
from peerdesk.files.containers.xml import read_xml
from peerdesk.files.paths import changed_at, files_in, is_folder
from peerdesk.files.sheet import Sheet
from peerdesk.model.errors import Cancelled, InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import listed

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE_ENDINGS = {".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".zip"}
_OTHER_DATA_ENDINGS = {".txt", ".json", ".xml", ".bib", ".cat", ".toi"}

Member = tuple[str, Callable[[], bytes]]


@dataclass(frozen=True)
class _Reader:
    monitor: Monitor
    choices: Choices
    may_nest: bool = True


def read_sheets(
    path: Path, monitor: Monitor, apart: Sequence[Path] = (), choices: Choices | None = None
) -> list[Sheet]:
    """A file's sheets, or those of all the files in a zip or a folder.

    `apart` are files and folders within the folder that are not read with it, as resolved paths.
    """
    reader = _Reader(monitor, choices or Choices())
    if is_folder(path):
        found = files_in(path)
        limits.require_within(path.name, len(found), limits.MOST_FILES, "files")
        if left_out := set(apart):
            found = [each for each in found if not is_within(each.resolve(), left_out)]
        members = ((each.relative_to(path).as_posix(), partial(_contents, each)) for each in found)
        sheets = _read_members(path.name, members, reader, may_be_empty=bool(apart))
    else:
        sheets = _read(_contents(path), path.name, reader)
    return [
        replace(sheet, path=str(path.resolve()), changed_at=changed_at(path / sheet.file) or changed_at(path))
        for sheet in sheets
    ]


def read_pasted(text: str, name: str, monitor: Monitor) -> Sheet:
    return replace(read_delimited(text, name, monitor), path=name, is_pasted=True)


def _contents(path: Path) -> bytes:
    try:
        limits.require_within(path.name, path.stat().st_size, limits.MOST_BYTES, "bytes")
        if path.is_char_device():
            raise limits.refusal(str(path), "This is a device, not a file.")
        return path.read_bytes()
    except OSError as error:
        raise limits.refusal(str(path), f"This file can't be opened: {error.strerror}.") from None
    except MemoryError:
        raise limits.memory_refusal(path.name) from None


def is_within(path: Path, places: set[Path]) -> bool:
    """Whether it is one of these, or lies inside one."""
    return not places.isdisjoint([path, *path.parents])


def is_passed_over(name: str) -> bool:
    """Whether a member of a zip or a folder is hidden, or the lock file of an open workbook."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def is_stray(name: str, error: InputError) -> bool:
    """Whether a file that can't be read was never meant as a table, like Thumbs.db or a saved email."""
    ending = PurePosixPath(name).suffix.lower()
    return ending not in _TABLE_ENDINGS and (ending not in _OTHER_DATA_ENDINGS or isinstance(error, NotText))


def sheet_for_strays(container: str, names: Sequence[str]) -> Sheet:
    remark = f"These files are not tables: {listed(dict.fromkeys(names))}."
    if any(name.lower().endswith(".numbers") for name in names):
        remark += " To use a Numbers file, export it from Numbers as Excel."
    return Sheet(container, "", (), remark=remark)


def sheet_for_failure(name: str, error: InputError) -> Sheet:
    """Stands for a file that can't be opened, so that the others come in and the chair is asked."""
    problem = error.problems[0]
    where = f"In {problem.place.cell}: " if problem.place and problem.place.cell else ""
    return Sheet(name, "", (), failure=f"{where}{problem.message}")


def _read_members(
    container: str, members: Iterable[Member], reader: _Reader, may_be_empty: bool = False
) -> list[Sheet]:
    sheets: list[Sheet] = []
    failures: dict[str, InputError] = {}
    strays = []
    for name, contents in members:
        if is_passed_over(name):
            strays.append(next(part for part in PurePosixPath(name).parts if is_passed_over(part)))
            continue
        try:
            sheets += _read(contents(), name, reader)
        except InputError as error:
            if is_stray(name, error):
                strays.append(name)
            else:
                failures[name] = error
    if not sheets and failures:
        raise InputError(problem for error in failures.values() for problem in error.problems)
    if not (sheets or may_be_empty):
        raise limits.refusal(container, "There are no tables in this.")
    sheets += [sheet_for_failure(name, error) for name, error in failures.items()]
    return [*sheets, sheet_for_strays(container, strays)] if strays else sheets


def _read(data: bytes, file: str, reader: _Reader) -> list[Sheet]:
    try:
        if data.startswith(_ZIP):
            return _read_zip(data, file, reader)
        if data.startswith(_OLE):
            return read_xls(data, file, reader.monitor)
        return _read_text(data, file, reader)
    except (Cancelled, InputError):
        raise
    except MemoryError:
        raise limits.memory_refusal(file) from None
    except Exception as error:  # A damaged file can make a library raise anything.
        if "Forbidden" in f"{error!r}{error.__cause__!r}":
            raise limits.entity_refusal(file) from None
        reason = " ".join(str(error).split())[:100]
        raise limits.refusal(
            file, f"This is damaged or incomplete ({reason}). Save or download it again."
        ) from None


def _read_zip(data: bytes, file: str, reader: _Reader) -> list[Sheet]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_archive(archive, file)
        names = archive.namelist()
        if "xl/workbook.bin" in names:
            raise limits.refusal(file, "This is a binary workbook (.xlsb). Save it as .xlsx, and open that.")
        if any(name.endswith(".iwa") for name in names):
            raise limits.refusal(file, "This is a file of Apple's Numbers. Export it from there as Excel.")
        if "[Content_Types].xml" in names:
            if not any(name.startswith("xl/") for name in names):
                raise NotText(file)
            return read_xlsx(data, file, reader.monitor)
        if "content.xml" in names:
            return read_ods(archive, file, reader.monitor)
        if not reader.may_nest:
            raise limits.refusal(file, "This is a zip inside a zip. Unpack it first.")
        members = ((name, partial(archive.read, name)) for name in sorted(names) if not name.endswith("/"))
        return _read_members(file, members, replace(reader, may_nest=False))


def _read_text(data: bytes, file: str, reader: _Reader) -> list[Sheet]:
    # Counting takes a moment; finding out row by row would take minutes and all the memory.
    limits.require_within(file, max(data.count(b"\n"), data.count(b"\r")), limits.MOST_ROWS, "rows")
    chosen = reader.choices.encoding_of(file)
    text, encoding = decode(data.removesuffix(b"\x1a"), file, chosen)
    remark = ""
    if not chosen and not text.isascii() and not encoding.startswith("utf"):
        remark = f"It was read as {ENCODINGS[encoding]} text. If names look wrong, choose another encoding."
    return [
        replace(sheet, encoding=encoding, remark=remark) for sheet in _sheets_in(text, file, reader.monitor)
    ]


def _sheets_in(text: str, file: str, monitor: Monitor) -> list[Sheet]:
    start = text[:200].lstrip()
    if start.startswith(("<?xml", "<!", "<Workbook", "<assignments", "<html")):
        return read_xml(text, file, monitor)
    if is_bibtex(text):
        return [read_bibtex(text, file)]
    if is_json(start):
        return read_json(text, file)
    return read_preflib(text, file) if is_preflib(text) else [read_delimited(text, file, monitor)]
