"""The files that a command is given: a table to read, and a place to write."""

from argparse import Namespace
from pathlib import Path

from neuropro import tables
from neuropro.cli.choices import read_options
from neuropro.cli.console import note
from neuropro.errors import UserError
from neuropro.language import tr


def read_table(path: str, arguments: Namespace) -> tables.Table:
    table = tables.read(path, read_options(arguments))
    note(*table.notes)
    return table


def output_path(name: str, *sources: str | None) -> Path:
    """Checked before any long work. It must not be one of the files that are being read."""
    path = Path(name)
    if not path.resolve().parent.is_dir():
        raise UserError(tr("Cannot write {path}: there is no such folder.").format(path=path))
    if path.exists() and any(source and Path(source).exists() and path.samefile(source) for source in sources):
        raise UserError(tr("{path} is being read by this command. Give the output another name.").format(path=path))
    return path


def optional_output(arguments: Namespace, *sources: str | None) -> Path | None:
    return None if arguments.output is None else output_path(arguments.output, *sources)
