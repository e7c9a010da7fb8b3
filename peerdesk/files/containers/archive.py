"""The project file's container: a zip of JSON and arrays."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from peerdesk.files import limits
from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.files.writing.atomic import save
from peerdesk.model.errors import InputError

_MAIN = "project.json"


@dataclass(frozen=True)
class Archive:
    document: Any
    load_array: Callable[[str], NDArray[Any]]


def is_project(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _MAIN in archive.namelist() or path.suffix.lower() == PROJECT_ENDING
    except (OSError, ValueError, zipfile.BadZipFile, NotImplementedError):
        return path.suffix.lower() == PROJECT_ENDING


def write_archive(path: Path, document: object, arrays: Mapping[str, NDArray[Any]]) -> None:
    # json.dumps would hold Python's lock throughout, and so stall the window.
    text = "".join(json.JSONEncoder(allow_nan=False).iterencode(document))
    # A zip that a full disk interrupts complains again when it is freed, so it is made in memory.
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MAIN, text)
        for name, array in arrays.items():
            with archive.open(name, "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    save(path, lambda file: file.write(buffer.getbuffer()))


@contextmanager
def opened_archive(path: Path) -> Iterator[Archive]:
    """Whatever goes wrong inside, other than a refusal, is reported as damage to the file."""
    try:
        with zipfile.ZipFile(path) as archive:
            limits.check_archive(archive, path.name, limits.MOST_PROJECT_COMPRESSION)
            load = cache(lambda name: np.load(io.BytesIO(archive.read(name)), allow_pickle=False))
            yield Archive(json.loads(archive.read(_MAIN)), load)
    except InputError:
        raise
    except (FileNotFoundError, PermissionError) as error:
        raise limits.refusal(str(path), f"This file can't be opened: {error.strerror}.") from None
    except MemoryError:
        raise limits.memory_refusal(path.name) from None
    except Exception as error:  # Damage can show as any error of zip, JSON or numpy.
        message = f"This project is damaged and can't be opened ({str(error)[:100]})."
        raise limits.refusal(path.name, message) from None
