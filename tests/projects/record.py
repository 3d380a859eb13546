"""Record the schema of the project file: `python -m tests.projects.record`.

Only a version that is not released yet can be recorded. To change a released one, add a version to `migrations.STEPS`.
"""

import dataclasses
import json
import sys
import types
from pathlib import Path
from typing import Union, get_args, get_origin

import pandas as pd

from neuropro import tables
from neuropro.project import codec
from neuropro.project.migrations import VERSION
from neuropro.project.schema import CLASSES, TAGS, fields_of

RELEASED = 1  # the last version that users have files of


def folder_of(version):
    return Path(__file__).with_name(f"version-{version}")


def type_text(hint):
    """A type in the file's own terms. A base class or a protocol is any object that fits it."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (types.UnionType, Union):
        return " | ".join(map(type_text, inner))
    if origin is not None:
        return f"{origin.__name__}[{', '.join(map(type_text, inner))}]"
    if hint is Ellipsis or hint is types.NoneType:
        return "..." if hint is Ellipsis else "None"
    if not isinstance(hint, type):
        return repr(hint)
    if hint in TAGS:
        return TAGS[hint]
    return "object" if hint.__module__.startswith("neuropro") and hint is not tables.Table else hint.__name__.lower()


def default_text(field):
    """What a file that lacks the field is taken to say."""
    default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
    if default is dataclasses.MISSING:
        return ""
    if dataclasses.is_dataclass(default):
        return f" = {TAGS[type(default)]}"
    return f" = {json.dumps(codec.encode(default, []))}"


def schema_text():
    """A line for each tag and for each of its fields, and one for the description of a table."""
    lines = []
    for tag, stored in sorted(CLASSES.items()):
        hints = fields_of(stored)
        fields = [field for field in dataclasses.fields(stored) if field.name in hints]
        lines += [
            tag,
            *sorted(f"  {field.name}: {type_text(hints[field.name])}{default_text(field)}" for field in fields),
        ]
    description, _ = tables.to_arrays(tables.from_frame(pd.DataFrame({"x": [1.0]})))
    lines.append(f"(table: {', '.join(sorted(description))}; column: {', '.join(sorted(description['columns'][0]))})")
    return "\n".join(lines) + "\n"


def main():
    if VERSION <= RELEASED:
        sys.exit(f"Version {VERSION} is released. Add the steps that lead from it to migrations.STEPS, even if none.")
    folder_of(VERSION).mkdir(exist_ok=True)
    (folder_of(VERSION) / "schema.txt").write_text(schema_text(), encoding="utf-8")


if __name__ == "__main__":
    main()
