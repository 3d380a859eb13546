"""Files to typed tables and back. Changes to a table are in `neuropro.tables.edits`."""

from neuropro.formula.texts import fold
from neuropro.tables.arrays import from_arrays, to_arrays
from neuropro.tables.cells import label, labels
from neuropro.tables.clipboard import read_text, split_text, to_html, to_text
from neuropro.tables.columns import stray_cells, to_numbers
from neuropro.tables.derived import unmet_rows
from neuropro.tables.formats import READABLE
from neuropro.tables.formulas import computed_with
from neuropro.tables.options import FIXED, KINDS, Kind, ReadOptions
from neuropro.tables.reading import from_frame, preview, read
from neuropro.tables.reloading import reloaded
from neuropro.tables.saving import WRITABLE, is_source, losses, write
from neuropro.tables.table import Reading, Table, kind_of

__all__ = [
    "FIXED",
    "KINDS",
    "READABLE",
    "WRITABLE",
    "Kind",
    "ReadOptions",
    "Reading",
    "Table",
    "computed_with",
    "fold",
    "from_arrays",
    "from_frame",
    "is_source",
    "kind_of",
    "label",
    "labels",
    "losses",
    "preview",
    "read",
    "read_text",
    "reloaded",
    "split_text",
    "stray_cells",
    "to_arrays",
    "to_html",
    "to_numbers",
    "to_text",
    "unmet_rows",
    "write",
]
