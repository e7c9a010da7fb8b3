"""Between dataclasses and JSON, by their type hints. A field that the JSON lacks takes its default."""

from collections.abc import Callable, Mapping
from dataclasses import Field, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

ArrayLoader = Callable[[str], NDArray[Any]]
ARRAY = get_origin(NDArray[Any])
"""What an array's type hint starts from. That is np.ndarray only up to numpy 2.4."""
_hints = cache(get_type_hints)


def stored_fields(record: Any) -> list[Field[Any]]:
    return [each for each in fields(record) if each.metadata.get("is_stored", True)]


def encode(value: object) -> tuple[Any, dict[str, NDArray[Any]]]:
    """The JSON, and the arrays that it names."""
    arrays: dict[int, tuple[str, NDArray[Any]]] = {}
    return _encode(value, arrays), dict(arrays.values())


def _encode(value: Any, arrays: dict[int, tuple[str, NDArray[Any]]]) -> Any:
    if type(value) in (str, int, NoneType):
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, np.ndarray):
        return arrays.setdefault(id(value), (f"arrays/{len(arrays)}.npy", value))[0]
    if is_dataclass(value):
        return {each.name: _encode(getattr(value, each.name), arrays) for each in stored_fields(value)}
    if isinstance(value, Mapping):
        return [[_encode(key, arrays), _encode(item, arrays)] for key, item in value.items()]
    if isinstance(value, tuple | frozenset):
        items = [_encode(item, arrays) for item in value]
        return sorted(items) if isinstance(value, frozenset) else items
    return value.item() if isinstance(value, np.generic) else value


def decode_as(kind: Any, data: Any, load: ArrayLoader) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return tuple(data) if isinstance(data, list) else data
    if origin in (Union, UnionType):
        return None if data is None else decode_as(_one_of(parts, data), data, load)
    if origin is ARRAY:
        return load(data)
    if origin is Mapping:
        return {decode_as(parts[0], key, load): decode_as(parts[1], item, load) for key, item in data}
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        return origin(decode_as(parts[0], item, load) for item in data)
    if origin is tuple:
        return tuple(decode_as(part, item, load) for item, part in zip(data, parts, strict=True))
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: decode_as(_hints(kind)[name], item, load) for name, item in data.items()})
    if issubclass(kind, Enum):
        return kind(data)
    if not isinstance(data, (int, float) if kind is float else kind):
        raise TypeError(f"{data!r} is not a {kind.__name__}")
    return data


def _one_of(kinds: tuple[Any, ...], data: Any) -> Any:
    """Of two kinds of record, the one that has these fields."""
    first, second = kinds
    return first if second is NoneType or data.keys() <= _hints(first).keys() else second
