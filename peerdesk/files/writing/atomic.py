"""The one way that a file is written: whole, or not at all."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem

_CAUSES = {
    errno.ENOSPC: "The disk is full",
    errno.ENOENT: "Its folder does not exist",
    errno.EDQUOT: "The disk is full",
    errno.EISDIR: "That is the name of a folder",
    errno.EROFS: "The disk is read-only",
    errno.EACCES: "The file or its folder is read-only or closed to you, or the file is open in Excel",
}
_TEMPORARY = ".peerdesk-{}.tmp"


def save(path: Path, write: Callable[[BinaryIO], object], *, is_folder_new: bool = False) -> None:
    """Write beside the target, then rename over it. A failure leaves the old file as it was."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / _TEMPORARY.format(secrets.token_hex(6))
    if not is_folder_new:
        remove_leftovers(target.parent)
    try:
        if target.exists() and not target.stat().st_mode & 0o222:
            raise PermissionError(errno.EACCES, "read-only")
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "It is not an ordinary file")
        temporary.touch(exist_ok=False)
        with _claimed(temporary):
            with temporary.open("wb") as file:
                write(file)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
    except OSError as error:
        raise not_saved(path, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def not_saved(path: Path, error: OSError) -> InputError:
    cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
    return InputError(Problem(f"Not saved. {cause}. Nothing was overwritten.", Place(str(path))))


def remove_leftovers(folder: Path) -> None:
    """Remove the temporary files of saves that were killed. One that is being written is left alone."""
    with suppress(OSError):
        for leftover in folder.glob(_TEMPORARY.format("[0-9a-f]" * 12)):
            with suppress(OSError), _claimed(leftover):
                leftover.unlink()


@contextmanager
def _claimed(path: Path) -> Iterator[None]:
    """Raises if a running program has claimed the file. The system drops the claim of one that is killed."""
    if sys.platform == "win32":
        # Windows itself refuses to remove a file that is open.
        yield
    else:
        import fcntl

        with path.open("rb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                # Some network drives have no locks, and saving must still work there.
                if isinstance(error, BlockingIOError):
                    raise
            yield
