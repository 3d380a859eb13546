"""A project's contents as JSON and plain arrays, and back. Only the classes of the schema are ever built."""

import dataclasses
import math
import types
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Protocol, Union, get_args, get_origin

import numpy as np

from neuropro import tables
from neuropro.project.schema import CLASSES, TAGS, fields_of
from neuropro.tables import Table


def encode(value: Any, arrays: list[np.ndarray]) -> Any:
    """Arrays are appended to `arrays`, and the JSON holds their numbers."""
    if isinstance(value, Table):
        description, columns = tables.to_arrays(value)
        return {"table": description, "arrays": encode(columns, arrays)}
    if dataclasses.is_dataclass(value):
        stored: type = type(value)
        if stored not in TAGS:
            raise TypeError(f"{stored.__name__} has no tag in neuropro.project.schema")
        return {"class": TAGS[stored]} | {name: encode(getattr(value, name), arrays) for name in fields_of(stored)}
    if isinstance(value, np.ndarray):
        arrays.append(np.ascontiguousarray(value, value.dtype.newbyteorder("<")))
        return {"array": len(arrays) - 1, "dtype": value.dtype.name, "shape": value.shape}
    if isinstance(value, Mapping):
        return {"map": {key: encode(item, arrays) for key, item in value.items()}}
    if isinstance(value, range):
        return {"range": (value.start, value.stop, value.step)}
    if isinstance(value, list | tuple):
        return [encode(item, arrays) for item in value]
    value = value.item() if isinstance(value, np.generic) else str(value) if isinstance(value, Path) else value
    return {"float": str(value)} if isinstance(value, float) and not math.isfinite(value) else value


def decode(data: Any, buffers: Mapping[int, Any]) -> Any:
    """Raises ValueError, TypeError or LookupError for anything that `encode` could not have written."""
    match data:
        case list():
            return tuple(decode(item, buffers) for item in data)
        case {"class": tag, **rest}:
            stored, values = CLASSES[tag], {str(key): decode(item, buffers) for key, item in rest.items()}
            if wrong := [key for key, value in values.items() if not _fits(value, fields_of(stored)[key])]:
                raise ValueError(f"{tag}.{wrong[0]} has a wrong value")
            return stored(**values)
        case {"table": description, "arrays": arrays}:
            return tables.from_arrays(description, decode(arrays, buffers))
        case {"array": number, "dtype": str(dtype), "shape": shape} if np.dtype(dtype).kind in "biuf":
            return (
                np.frombuffer(buffers[number], np.dtype(dtype).newbyteorder("<"))
                .astype(dtype, copy=False)
                .reshape(shape)
            )
        case {"map": dict(items)}:
            return {key: decode(item, buffers) for key, item in items.items()}
        case {"range": ends}:
            return range(*ends)
        case {"float": text}:
            return float(text)
        case dict():
            raise ValueError("an object of no known kind")
    return data


def _fits(value: Any, hint: Any) -> bool:
    """Whether a decoded value is of the type that its field declares."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (types.UnionType, Union):
        return any(_fits(value, option) for option in inner)
    if origin is Literal:
        return value in inner
    if origin is tuple and inner[-1] is Ellipsis:
        return isinstance(value, tuple) and all(_fits(item, inner[0]) for item in value)
    if origin is tuple:
        return isinstance(value, tuple) and len(value) == len(inner) and all(map(_fits, value, inner))
    if origin is Mapping:
        return isinstance(value, dict) and all(_fits(item, inner[1]) for item in value.values())
    if hint is np.ndarray:
        return isinstance(value, np.ndarray) and bool(np.isfinite(value).all())
    if hint is Any:
        return True
    if Protocol in getattr(hint, "__bases__", ()):
        return {name for name in dir(hint) if not name.startswith("_")} <= set(dir(value))
    return isinstance(value, (int, float) if hint is float else origin or hint)
