"""Questions about a path that answer "no" where pathlib raises, as for a folder that can't be entered."""

import os
import stat
from pathlib import Path

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem


def status_of(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (OSError, ValueError):
        return None


def exists(path: Path) -> bool:
    return status_of(path) is not None


def is_file(path: Path) -> bool:
    status = status_of(path)
    return status is not None and stat.S_ISREG(status.st_mode)


def is_folder(path: Path) -> bool:
    status = status_of(path)
    return status is not None and stat.S_ISDIR(status.st_mode)


def changed_at(path: Path) -> float:
    status = status_of(path)
    return status.st_mtime if status else 0.0


def files_in(folder: Path) -> list[Path]:
    """At any depth. A folder that can't be listed is refused, since it may hold the conflicts."""

    def refuse(error: OSError) -> None:
        message = f"This folder can't be opened: {error.strerror}."
        raise InputError(Problem(message, Place(str(error.filename))))

    found = [Path(parent, name) for parent, _, names in os.walk(folder, onerror=refuse) for name in names]
    # One that can't be examined stays, so that reading it says why. A link to nothing is passed over.
    return sorted(path for path in found if is_file(path) or not (exists(path) or os.path.lexists(path)))
