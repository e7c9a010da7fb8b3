"""The one way that a file is written: whole, or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem

_CAUSES = {
    errno.ENOSPC: "The disk is full",
    errno.ENOENT: "Its folder does not exist",
    errno.EISDIR: "That is the name of a folder",
    errno.EROFS: "The disk is read-only",
    errno.EACCES: "The file or its folder is read-only, or the file is open in another program such as Excel",
}


def save(path: Path, write: Callable[[BinaryIO], object]) -> None:
    """Write beside the target, then rename over it. A failure leaves the old file as it was."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".peerdesk-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.stat().st_mode & 0o222:
            raise PermissionError(errno.EACCES, "read-only")
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "It is not an ordinary file")
        with temporary.open("xb") as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
        raise InputError(Problem(f"Not saved. {cause}. Nothing was overwritten.", Place(str(path)))) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
