"""Loads a Parquet file as plain arrays."""

import json
import pickle
import sys
from typing import Any

import numpy as np
from arro3.core import DataType
from arro3.io import read_parquet

_BATCH_ROWS = 8192
_PER_HOUR = {"s": 3600, "ms": 3.6e6, "us": 3.6e9, "ns": 3.6e12}
_NO_DATE = np.iinfo(np.int64).min


def load(path: str, limit: int | None, most_cells: int, most_bytes: int) -> dict[str, Any]:
    """How much has been read; and unless that is too much, the columns."""
    batches = read_parquet(path, batch_size=limit or _BATCH_ROWS)
    fields = [batches.schema.field(at) for at in range(len(batches.schema))]
    pieces: list[list[np.ndarray]] = [[] for _ in fields]
    size = {"rows": 0, "width": len(fields), "bytes": 0}
    for batch in batches:
        size["rows"] += batch.num_rows
        size["bytes"] += sum(column.nbytes for column in batch.columns if not DataType.is_primitive(column.type))
        if size["rows"] * len(fields) > most_cells or size["bytes"] > most_bytes:
            return {**size, "columns": []}
        for store, column in zip(pieces, batch.columns, strict=True):
            store.append(_values(column))
        if limit:
            break
    columns = [
        {"name": field.name, "values": np.concatenate(pieces.pop(0) or [np.zeros(0)]), "holds": _holds(field.type)}
        for field in fields
    ]
    return {**size, "columns": columns}


def _plain(kind: Any) -> Any:
    return kind.value_type if DataType.is_dictionary(kind) else kind


def _holds(kind: Any) -> str:
    kind = _plain(kind)
    if DataType.is_nested(kind) or DataType.is_fixed_size_binary(kind) or DataType.is_interval(kind):
        return "nothing"
    return "hours" if DataType.is_duration(kind) or DataType.is_time(kind) else "values"


def _values(array: Any) -> np.ndarray:
    kind = _plain(array.type)
    if _holds(kind) == "nothing" or DataType.is_null(kind):
        return np.full(len(array), "", dtype=object)
    array = array.cast(kind)
    if _holds(kind) == "hours":
        counts = array.cast(DataType.int32() if DataType.is_time32(kind) else DataType.int64())
        return _floats(counts) / _PER_HOUR[kind.time_unit]
    if DataType.is_numeric(kind):
        values = _floats(array)
        if DataType.is_integer(kind) and (abs(values) >= 2**53).any():  # account numbers, which a float would round
            return np.array(array.to_pylist(), dtype=object)
        return values.astype(np.float32) if DataType.is_float32(kind) else values
    if DataType.is_temporal(kind):
        moments = array.cast(DataType.timestamp("us", tz=kind.tz if DataType.is_timestamp(kind) else None))
        counts = moments.cast(DataType.int64()).to_pylist()
        return np.array([_NO_DATE if count is None else count for count in counts], np.int64).view("datetime64[us]")
    if DataType.is_binary(kind):  # as older programs write text
        return np.array([(cell or b"").decode(errors="replace") for cell in array.to_pylist()], dtype=object)
    known: dict[Any, Any] = {}  # equal texts become one object, which is sent once
    return np.array([known.setdefault(text, text) for text in array.cast(DataType.string()).to_pylist()], dtype=object)


def _floats(array: Any) -> np.ndarray:
    floats = array.cast(DataType.float64())
    return np.array(floats.to_pylist() if floats.null_count else floats.to_numpy(), dtype=np.float64)


if __name__ == "__main__":
    pickle.dump(load(**json.loads(sys.argv[1])), sys.stdout.buffer)
