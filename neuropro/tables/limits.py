"""What a file may claim. Beyond these limits it is damaged or a trap, and is refused before memory is taken."""

from neuropro.errors import UserError
from neuropro.language import tr

MOST_COLUMNS = 16_384
MOST_UNPACKED_BYTES = 2**32
MOST_PACKING = 200
"""Real files are packed about tenfold. This many bytes, or cells, for a byte of the file are too many."""


def most_bytes(size: int) -> int:
    """What a file of this size may unpack to."""
    return min(MOST_UNPACKED_BYTES, max(2**26, MOST_PACKING * size))


def most_cells(size: int) -> int:
    return max(10**7, MOST_PACKING * size)


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise UserError(tr("It has more than {limit} columns.").format(limit=MOST_COLUMNS))


def check_unpacked(unpacked: int, size: int) -> None:
    if unpacked > most_bytes(size):
        raise UserError(tr("It would unpack to {size} MB, which is too much.").format(size=unpacked // 2**20))


def check_claim(rows: int, columns: int, size: int) -> None:
    check_width(columns)
    if rows * columns > most_cells(size):
        message = tr("It claims {rows} rows of {columns} columns, which is too many for a file of its size.")
        raise UserError(message.format(rows=rows, columns=columns))
