"""A project's contents as JSON and plain arrays, and back. Only the classes listed here are ever built."""

import dataclasses
import math
import types
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from neuropro import tables
from neuropro.engine.kinds import KINDS
from neuropro.engine.models import Model
from neuropro.engine.models.competitive import Competitive
from neuropro.engine.models.ftf import Functional
from neuropro.engine.models.layered import Layered
from neuropro.engine.series import Windows
from neuropro.engine.simplify import Options
from neuropro.project.contents import Contents
from neuropro.tables import ReadOptions, Table

MODELS = (Layered, Competitive, Functional)


@cache
def _hints(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


@cache
def _classes() -> dict[str, type]:
    def within(hint: Any) -> Iterator[type]:
        if isinstance(hint, type) and dataclasses.is_dataclass(hint) and hint is not Table:
            yield hint
            yield from (kind for inner in _hints(hint).values() for kind in within(inner))
        yield from (kind for inner in get_args(hint) for kind in within(inner))

    roots = (Contents, ReadOptions, Options, Windows, *MODELS, *(kind.settings for kind in KINDS.values()))
    return {kind.__name__: kind for root in roots for kind in within(root)}


def encode(value: Any, arrays: list[np.ndarray]) -> Any:
    """Arrays are appended to `arrays`, and the JSON holds their numbers."""
    if isinstance(value, Table):
        description, columns = tables.to_arrays(value)
        return {"table": description, "arrays": encode(columns, arrays)}
    if dataclasses.is_dataclass(value):
        kind: type = type(value)
        return {"class": kind.__name__} | {name: encode(getattr(value, name), arrays) for name in _hints(kind)}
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
        case {"class": name, **rest}:
            kind, values = _classes()[name], {str(key): decode(item, buffers) for key, item in rest.items()}
            if wrong := [key for key, value in values.items() if not _fits(value, _hints(kind)[key])]:
                raise ValueError(f"{name}.{wrong[0]} has a wrong value")
            return kind(**values)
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
    origin, inner = get_origin(hint), get_args(hint)
    if origin is types.UnionType:
        return any(_fits(value, option) for option in inner)
    if origin is tuple:
        return isinstance(value, tuple) and all(_fits(item, inner[0]) for item in value)
    if origin is Mapping:
        return isinstance(value, dict) and all(_fits(item, inner[1]) for item in value.values())
    if hint is np.ndarray:
        return isinstance(value, np.ndarray) and bool(np.isfinite(value).all())
    if hint is Any or origin is not None:
        return True
    return isinstance(value, MODELS if hint is Model else (int, float) if hint is float else hint)
