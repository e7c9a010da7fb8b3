"""The project file's container: a zip of JSON and arrays, mapped to dataclasses by their type hints.

A field that the file lacks takes its default, so adding a field needs no migration. Renaming one does.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, BinaryIO, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

from peerdesk.files import limits
from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.files.writing.atomic import save
from peerdesk.model.errors import InputError

FORMAT_VERSION = 1
_MAIN = "project.json"
T = TypeVar("T")


def is_project(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _MAIN in archive.namelist() or path.suffix.lower() == PROJECT_ENDING
    except (OSError, ValueError, zipfile.BadZipFile, NotImplementedError):
        return path.suffix.lower() == PROJECT_ENDING


def write_archive(path: Path, value: object) -> None:
    arrays: dict[int, tuple[str, Any]] = {}
    text = json.dumps({"format_version": FORMAT_VERSION, "project": _encode(value, arrays)}, allow_nan=False)

    def write(file: BinaryIO) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MAIN, text)
            for name, array in arrays.values():
                with archive.open(name, "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)

    save(path, write)


def read_archive(path: Path, kind: type[T]) -> T:
    try:
        with zipfile.ZipFile(path) as archive:
            limits.require_within(
                path.name,
                sum(each.file_size for each in archive.infolist()),
                limits.MOST_UNZIPPED_BYTES,
                "bytes when unzipped",
            )
            stored = json.loads(archive.read(_MAIN))
            if stored["format_version"] > FORMAT_VERSION:
                raise limits.refusal(
                    path.name, "This was saved by a newer PeerDesk. Update PeerDesk to open it."
                )
            load = cache(lambda name: np.load(io.BytesIO(archive.read(name)), allow_pickle=False))
            value: T = _decode(stored["project"], kind, load)
            return value
    except InputError:
        raise
    except (FileNotFoundError, PermissionError) as error:
        raise limits.refusal(str(path), f"This file can't be opened: {error.strerror}.") from None
    except Exception as error:  # Damage can show as any error of zip, JSON or numpy.
        raise damaged(path, error) from None


def damaged(path: Path, error: Exception) -> InputError:
    return limits.refusal(path.name, f"This project is damaged and can't be opened ({str(error)[:100]}).")


def _encode(value: Any, arrays: dict[int, tuple[str, Any]]) -> Any:
    if type(value) in (str, int, NoneType):
        return value
    if isinstance(value, np.ndarray):
        return arrays.setdefault(id(value), (f"arrays/{len(arrays)}.npy", value))[0]
    if is_dataclass(value):
        return {field.name: _encode(getattr(value, field.name), arrays) for field in fields(value)}
    if isinstance(value, Mapping):
        return [[_encode(key, arrays), _encode(item, arrays)] for key, item in value.items()]
    if isinstance(value, tuple | frozenset):
        return [_encode(item, arrays) for item in (sorted(value) if isinstance(value, frozenset) else value)]
    return value.item() if isinstance(value, np.generic) else value


_hints = cache(get_type_hints)


def _decode(data: Any, kind: Any, load: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return tuple(data) if isinstance(data, list) else data
    if origin in (Union, UnionType):
        return (
            None
            if data is None
            else _decode(data, next(part for part in parts if part is not NoneType), load)
        )
    if origin is np.ndarray:
        return load(data)
    if origin is Mapping:
        return {_decode(key, parts[0], load): _decode(item, parts[1], load) for key, item in data}
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        return origin(_decode(item, parts[0], load) for item in data)
    if origin is tuple:
        return tuple(_decode(item, part, load) for item, part in zip(data, parts, strict=True))
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _decode(item, _hints(kind)[name], load) for name, item in data.items()})
    if issubclass(kind, IntEnum):
        return kind(data)
    if not isinstance(data, (int, float) if kind is float else kind):
        raise TypeError(f"{data!r} is not a {kind.__name__}")
    return data
