"""A table as a JSON description and plain arrays, for the project file."""

from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from neuropro.formula import Caption
from neuropro.tables.options import ReadOptions
from neuropro.tables.table import DATE, Excluded, Table, frame_of, identities, kind_of

_DAYS = np.array(["0000-12-01", "10000-02-01"], dtype=DATE)


def to_arrays(table: Table) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Text is kept as each distinct value once, in UTF-8, and a code for each row."""
    arrays = {"ids": table.frame.index.to_numpy(np.int64)}
    columns = []
    for number, (name, column) in enumerate(table.frame.items()):
        kind = kind_of(column)
        columns.append({"name": name, "kind": kind})
        if kind == "text":
            codes, values = column.factorize()
            words = [str(value).encode("utf-8", "surrogatepass") for value in values.tolist()]
            arrays[f"c{number}"] = codes.astype(np.int32)
            arrays[f"c{number}_text"] = np.frombuffer(b"".join(words), np.uint8)
            arrays[f"c{number}_ends"] = np.cumsum([len(word) for word in words], dtype=np.int64)
        else:
            arrays[f"c{number}"] = column.to_numpy() if kind == "number" else column.to_numpy(DATE).view(np.int64)
    description = {
        "name": table.name,
        "source": None if table.source is None else str(table.source),
        "notes": list(table.notes),
        "options": asdict(table.options),
        "next_id": table.next_id,
        "left_out": list(table.left_out),
        "columns": columns,
        "captions": {name: asdict(caption) for name, caption in table.captions.items()},
    }
    if table.excluded:
        description["excluded"], aside = to_arrays(Table(table.excluded.frame, next_id=table.next_id))
        arrays |= {f"excluded_{key}": array for key, array in {**aside, "places": table.excluded.places}.items()}
    return description, arrays


def from_arrays(description: dict[str, Any], arrays: dict[str, np.ndarray]) -> Table:
    """Raises ValueError unless everything is as `to_arrays` makes it."""
    try:
        ids = identities(_array(arrays, "ids", np.int64))
        next_id = _checked(description["next_id"], int)
        _require(ids.is_unique and 0 <= next_id < 2**62 and bool(((ids >= 0) & (ids < next_id)).all()), "row ids")
        columns = {
            _checked(column["name"], str): _column(arrays, f"c{number}", column["kind"])
            for number, column in enumerate(_checked(description["columns"], list))
        }
        _require(len(columns) == len(description["columns"]), "equal column names")
        _require(all(len(column) == len(ids) for column in columns.values()), "column lengths")
        source = description["source"]
        options = ReadOptions(**description["options"])
        _require(all(name in columns for name in options.compute), "computed columns")
        return Table(
            frame_of(columns, ids),
            _checked(description["name"], str),
            None if source is None else Path(source),
            _texts(description["notes"]),
            options,
            next_id,
            _texts(description["left_out"]),
            {name: _caption(parts) for name, parts in _checked(description.get("captions", {}), dict).items()},
            _excluded(description["excluded"], arrays, frame_of(columns, ids)) if "excluded" in description else None,
        )
    except (KeyError, TypeError) as error:
        raise ValueError(f"inconsistent table: {error!r}") from error


def _excluded(description: dict[str, Any], arrays: dict[str, np.ndarray], shown: pd.DataFrame) -> Excluded:
    arrays = {key.removeprefix("excluded_"): array for key, array in arrays.items() if key.startswith("excluded_")}
    frame, places = from_arrays(description, arrays).frame, _array(arrays, "places", np.int64)
    _require(len(places) == len(frame) and bool((np.diff(places, prepend=0) >= 0).all()), "places")
    _require(not frame.index.isin(shown.index).any(), "row ids")
    filled = [name for name in shown.columns if name in frame and frame[name].notna().any()]
    _require(all(kind_of(frame[name]) == kind_of(shown[name]) for name in filled), "column kind")
    return Excluded(frame, places)


def _caption(parts: dict[str, Any]) -> Caption:
    codes = tuple((_checked(code, str), _checked(meaning, str)) for code, meaning in parts["codes"])
    return Caption(_checked(parts["label"], str), _checked(parts["unit"], str), codes)


def _column(arrays: dict[str, np.ndarray], key: str, kind: str) -> Any:
    if kind == "number":
        return _array(arrays, key, np.float64)
    if kind == "date":
        dates = _array(arrays, key, np.int64).view(DATE)
        _require(not ((dates < _DAYS[0]) | (dates >= _DAYS[1])).any(), "dates")
        return dates
    _require(kind == "text", "column kind")
    codes = _array(arrays, key, np.int32)
    text = _array(arrays, f"{key}_text", np.uint8).tobytes()
    ends = np.append(0, _array(arrays, f"{key}_ends", np.int64))
    _require(ends[-1] == len(text) and ends.min() == 0 and bool((np.diff(ends) >= 0).all()), "text lengths")
    _require(bool(((codes >= -1) & (codes < len(ends) - 1)).all()), "text codes")
    values = [text[start:end].decode("utf-8", "surrogatepass") for start, end in pairwise(ends.tolist())]
    return pd.array(values, dtype="str").take(codes, allow_fill=True)


def _array(arrays: dict[str, np.ndarray], key: str, dtype: type) -> np.ndarray:
    array = _checked(arrays[key], np.ndarray)
    _require(array.dtype == dtype and array.ndim == 1, key)
    return array


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(_checked(value, str) for value in _checked(values, list))


def _checked(value: Any, expected: type) -> Any:
    _require(isinstance(value, expected), f"{expected.__name__} expected")
    return value


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise ValueError(f"inconsistent table: {what}")
