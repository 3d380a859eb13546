"""The files that a command is given: a table to read, and a place to write."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from neuropro import tables
from neuropro.cli.choices import read_options
from neuropro.cli.console import note
from neuropro.cli.status import stage
from neuropro.errors import UserError
from neuropro.files import backup_of, check_writable, same_file, spare_sources
from neuropro.language import tr
from neuropro.project import storage


def read_table(path: str, arguments: Namespace) -> tables.Table:
    with stage(tr("Opening {file}…").format(file=Path(path).name)) as progress:
        table = tables.read(path, read_options(arguments), progress)
    note(*table.notes)
    return table


def write_table(table: tables.Table | pd.DataFrame, path: Path, *, spreadsheet: bool = False) -> None:
    with stage(tr("Saving {file}…").format(file=path.name)) as progress:
        tables.write(table, path, spreadsheet=spreadsheet, progress=progress)


def output_path(name: str, *sources: str | None) -> Path:
    """It must not be one of the files that are being read."""
    if any(same_file(name, source) for source in sources):
        raise UserError(tr("{path} is being read by this command. Give the output another name.").format(path=name))
    return Path(name)


def optional_output(arguments: Namespace, *sources: str | None) -> Path | None:
    return None if arguments.output is None else output_path(arguments.output, *sources)


@contextmanager
def guarding_output(arguments: Namespace) -> Iterator[None]:
    """Around every command: refuse a bad `-o` before any long work, and tell of a file that was kept as a backup."""
    name = getattr(arguments, "output", None)
    if name is None:
        yield
        return
    check_writable(name)
    if Path(name).exists() and not storage.is_project(name):
        for given in (getattr(arguments, key, None) for key in ("project", "table")):
            if given and storage.is_project(given):
                spare_sources(name, storage.load(Path(given)).sources)
    backup = backup_of(Path(name).resolve())
    earlier = backup.exists() and backup.stat()
    yield
    if backup.exists() and not (earlier and os.path.samestat(earlier, backup.stat())):
        note(tr("The file that was there is kept as {backup}.").format(backup=backup.name))
