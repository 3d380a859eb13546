"""Opening a file as a table."""

import io
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from neuropro.language import phrase
from neuropro.tables.columns import converted
from neuropro.tables.options import ReadOptions
from neuropro.tables.table import Table, distinct_names, frame_of

READABLE = {
    phrase("Text tables"): (".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".prn"),
    phrase("Workbooks"): (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    phrase("dBase and FoxPro tables"): (".dbf",),
    phrase("Paradox tables"): (".db",),
}


@dataclass(frozen=True)
class Preview:
    table: Table
    """The first rows."""
    options: ReadOptions
    """Every choice, as made or as worked out. Those that the format does not have are None."""
    sheets: tuple[str, ...] = ()


def from_frame(frame, name=""):
    columns = [
        c.astype(float) if c.dtype.kind in "iuf" else converted(c, "date" if c.dtype.kind == "M" else "text")
        for _, c in frame.items()
    ]
    return Table(frame_of(dict(zip(distinct_names(map(str, frame.columns)), columns))), name)


def read(path, options=ReadOptions(), progress=None):
    path = Path(path)
    if path.suffix.lower() == ".dbf":
        import dbfread

        frame = pd.DataFrame(iter(dbfread.DBF(path)))
    else:
        frame = pd.read_csv(path, sep=options.separator or ",", float_precision="round_trip")
    return Table(from_frame(frame).frame, path.stem, path, options=options)


def preview(path, options=ReadOptions(), rows=100):
    return Preview(Table(read(path, options).frame.head(rows)), options)


def read_text(text, options=ReadOptions()):
    return from_frame(pd.read_csv(io.StringIO(text), sep="\t"))


def split_text(text):
    return [line.split("\t") for line in text.splitlines()]
