"""How large a file may be. Past these, it is refused before it can exhaust time or memory."""

import zipfile

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem

MOST_BYTES = 2 << 30
MOST_UNZIPPED_BYTES = 4 << 30
MOST_ROWS = 30_000_000
MOST_WORKBOOK_ROWS = 1 << 20
"""Excel's own limit."""
MOST_COLUMNS = 20_000
MOST_CELLS = 100_000_000
MOST_FILES = 5000
MOST_PAIRS = 100_000_000
MOST_TABLE_COMPRESSION = 200
MOST_PROJECT_COMPRESSION = 400
"""A project's arrays can be all zeros, which PeerDesk itself packs 230 to 1."""
_ALWAYS_SAFE_BYTES = 32 << 20


def refusal(file: str, message: str) -> InputError:
    return InputError(Problem(message, Place(file)))


def require_within(file: str, count: int, most: int, what: str) -> None:
    if count > most:
        raise refusal(file, f"This has more than {most:,} {what}, which is the most that PeerDesk reads.")


def check_archive(
    archive: zipfile.ZipFile, file: str, most_compression: int = MOST_TABLE_COMPRESSION
) -> None:
    """zipfile never unpacks more than a member's declared size, so the declared sizes can be trusted."""
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise password_refusal(file)
    size = sum(member.file_size for member in members)
    require_within(file, len(members), MOST_FILES, "files")
    require_within(file, size, MOST_UNZIPPED_BYTES, "bytes when unzipped")
    # Each member too, since one that doesn't shrink would hide another that does.
    sizes = [(member.file_size, member.compress_size) for member in members]
    for unzipped, zipped in (*sizes, (size, sum(zipped for _, zipped in sizes))):
        if unzipped > max(_ALWAYS_SAFE_BYTES, most_compression * zipped):
            raise refusal(
                file, f"This would unzip to over {most_compression} times its size, which no real file does."
            )


def memory_refusal(file: str) -> InputError:
    return refusal(file, "This is too large for the memory that this computer has free.")


def password_refusal(file: str) -> InputError:
    return refusal(file, "This is protected by a password. Save a copy without one, and open that.")


def entity_refusal(file: str) -> InputError:
    return refusal(file, "This defines XML entities, which no spreadsheet needs, so it is not read.")


class SizeMeter:
    """Counts a sheet's rows as they are read."""

    def __init__(self, file: str) -> None:
        self._file, self._rows, self._cells = file, 0, 0

    def count_row(self, width: int) -> None:
        self._rows += 1
        self._cells += width
        if self._rows > MOST_ROWS or width > MOST_COLUMNS or self._cells > MOST_CELLS:
            check_size(self._file, self._rows, width, self._cells)


def check_size(file: str, rows: int, columns: int, cells: int) -> None:
    require_within(file, rows, MOST_ROWS, "rows")
    require_within(file, columns, MOST_COLUMNS, "columns")
    require_within(file, cells, MOST_CELLS, "cells")
