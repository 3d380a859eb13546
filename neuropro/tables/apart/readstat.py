"""Loads a file of SPSS, Stata or SAS. All text is given as Latin-1, that is, byte for byte."""

import json
import pickle
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat


def load(path: str, kind: str, catalog: str | None, limit: int | None, most_cells: int) -> dict[str, Any]:
    """The size that the file claims; and unless that is too much, its columns and the encoding that it names."""
    as_bytes = {} if kind == "por" else {"encoding": "ISO-8859-1"}
    _, about = _read(path, kind, metadataonly=True, **as_bytes, **({"user_missing": True} if kind == "sav" else {}))
    rows, width = about.number_rows or 0, about.number_columns
    if not width or rows * width > most_cells:
        return {"rows": rows, "width": width, "columns": []}
    how = {"row_limit": limit or most_cells // width + 1, "disable_datetime_conversion": True}
    data, _ = _read(path, kind, **how, **as_bytes)
    (rows,) = {len(cells) for cells in data.values()}
    codes = about.variable_value_labels
    if catalog:
        formats = _read(catalog, "sas7bcat", **as_bytes)[1].value_labels
        codes = {name: formats.get(re.sub(r"[\d.]+$", "", style)) for name, style in about.variable_to_label.items()}
    columns = [
        {
            "name": name or "",
            "values": _values(data.pop(name), about.readstat_variable_types[name]),
            "label": about.column_names_to_labels.get(name) or "",
            "format": about.original_variable_types.get(name) or "",
            "ordinal": about.variable_measure.get(name) == "ordinal",
            "codes": codes.get(name) or {},
            "missing": [(span["lo"], span["hi"]) for span in about.missing_ranges.get(name, ())],
        }
        for name in list(data)
    ]
    return {"rows": rows, "width": width, "columns": columns, "encoding": _encoding(path, kind)}


def _read(path: str, kind: str, **how: Any) -> Any:
    with Path(path).open("rb") as file:  # the library cannot open every path on Windows
        return getattr(pyreadstat, f"read_{kind}")(file, output_format="dict", **how)


def _encoding(path: str, kind: str) -> str | None:
    try:
        return _read(path, kind, metadataonly=True)[1].file_encoding
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError):  # the text is not in that encoding
        return None


def _values(cells: list[Any], stored_as: str) -> np.ndarray:
    if stored_as == "string":
        return np.array([cell if isinstance(cell, str) else "" for cell in cells], dtype=object)
    return np.array(cells, dtype=np.float32 if stored_as == "float" else np.float64)


if __name__ == "__main__":
    pickle.dump(load(**json.loads(sys.argv[1])), sys.stdout.buffer)
