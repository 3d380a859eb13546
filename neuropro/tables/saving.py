"""Saving a table to a file."""

from neuropro.files import replacing
from neuropro.language import phrase

WRITABLE = {
    phrase("Text tables"): (".csv", ".tsv", ".txt"),
    phrase("Excel workbooks"): (".xlsx",),
    phrase("dBase tables"): (".dbf",),
}


def write(table, path, *, spreadsheet=False, decimal=None, progress=None):
    with replacing(path) as draft:
        getattr(table, "frame", table).to_csv(draft, index=False)


def losses(table, path):
    return []


def to_text(frame, *, header=True, decimal="."):
    return frame.to_csv(sep="\t", index=False, header=header, decimal=decimal)
