"""The project's history as a Python script that makes its networks again."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from neuropro.engine.data.identity import row_keys
from neuropro.language import tr
from neuropro.project.contents import Step
from neuropro.tables import Table, kind_of, labels


def checksum(table: Table, stride: int = 1) -> int:
    """Of the number of rows, and of the cells and the order of every `stride`-th one."""
    frame = table.frame.iloc[::stride]
    keys = row_keys(frame, list(frame.columns)) * np.arange(1, 2 * len(frame), 2, dtype=np.uint64)
    return (int(keys.sum()) + len(table.frame)) % 10**9


def has_checksum(table: Table, expected: int) -> bool:
    """The history in a project of version 1 holds the checksums of samples of up to 5,000 rows."""
    return expected == checksum(table) or expected == checksum(table, 1 + len(table.frame) // 5000)


def _default(field: dataclasses.Field) -> Any:
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()


def _source(value: Any, imports: set[str]) -> str:
    """Only literals and the constructors of settings are ever written, so a project file cannot plant code."""
    if isinstance(value, Table):
        imports.add("from_frame")
        columns = []
        for name, column in value.frame.items():
            cells = column.tolist() if kind_of(column) == "number" else [text or None for text in labels(column)]
            columns.append(f"{name!r}: Series({_source(cells, imports)}, dtype={str(column.dtype)!r})")
        return f"from_frame(DataFrame({{{', '.join(columns)}}}))"
    if dataclasses.is_dataclass(value):
        kind = type(value)
        imports.add(kind.__name__)
        given = {
            field.name: getattr(value, field.name)
            for field in dataclasses.fields(value)
            if getattr(value, field.name) != _default(field)
        }
        return f"{kind.__name__}({_arguments((), given, imports)})"
    if isinstance(value, np.ndarray | np.generic):
        return _source(value.tolist(), imports)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key!r}: {_source(item, imports)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "(" + _arguments(value, {}, imports) + ("," if len(value) == 1 else "") + ")"
    return f"float('{value}')" if isinstance(value, float) and not np.isfinite(value) else repr(value)


def _arguments(values: Sequence[Any], options: Mapping[str, Any], imports: set[str]) -> str:
    named = [f"{name}={_source(value, imports)}" for name, value in options.items()]
    return ", ".join([*(_source(value, imports) for value in values), *named])


def script(history: Sequence[Step]) -> str:
    """The text of a program that repeats every step, and imports only from `neuropro` and pandas."""
    imports = {"Project"}
    calls = [f"project.{step.method}({_arguments(step.arguments, step.options, imports)})" for step in history]
    purpose = tr("Makes the project's networks again. Run it with the name of the project file to write.")
    heading = [f"# {purpose}", "import sys", "", f"from neuropro import {', '.join(sorted(imports))}"]
    if "from_frame" in imports:
        heading.append("from pandas import DataFrame, Series")
    ending = [
        "",
        'if __name__ == "__main__":',
        '    project.save(sys.argv[1] if len(sys.argv) > 1 else "replayed.npro")',
    ]
    return "\n".join([*heading, "", "project = Project()", *calls, *ending, ""])
