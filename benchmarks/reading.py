"""Reading large tables, beside dbfread, pyogrio and pandas."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import header, row, seconds
from neuropro import tables


def measurements(rows, rng):
    """Twenty columns as people keep them: mostly decimals, some counts, a date and two kinds of label."""
    columns = {f"m{at}": rng.normal(50, 20, rows).round(1 + at % 4) for at in range(14)}
    columns |= {f"n{at}": rng.integers(0, 10 ** (1 + 2 * at), rows) for at in range(3)}
    columns["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 2000, rows), "D")
    columns["site"] = rng.choice([f"site {number}" for number in range(200)], rows)
    columns["grade"] = rng.choice(["low", "medium", "high"], rows)
    return pd.DataFrame(columns)


def full_precision(rows, rng):
    return pd.DataFrame(rng.normal(size=(rows, 20))).add_prefix("x")


def whole_numbers(rows, rng):
    return pd.DataFrame(rng.integers(0, 1000, (rows, 20))).add_prefix("x")


def main():
    import dbfread
    import pyogrio.raw

    dbf_peers = {
        "dbfread": (lambda path: list(dbfread.DBF(path, recfactory=None)), 1),
        "pyogrio": (lambda path: pyogrio.raw.read(path, read_geometry=False), 3),
    }
    formats = [("dbf", 200_000, dbf_peers), ("csv", 1_000_000, {"pandas": (pd.read_csv, 3)})]
    header("Work", "Ours, s", "Peer", "Peer, s", "Times the peer")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, rows, peers in formats:
            for make in (measurements, full_precision, whole_numbers):
                frame = tables.from_frame(make(rows, np.random.default_rng(0))).frame
                path = Path(folder, f"table.{suffix}")
                tables.write(frame, path)
                pd.testing.assert_frame_equal(tables.read(path).frame, frame, check_exact=True)
                ours = seconds(partial(tables.read, path))
                work = f"Reading a {len(frame):,} × 20 {suffix.upper()}, {make.__name__.replace('_', ' ')}"
                for peer, (read, repeats) in peers.items():
                    theirs = seconds(partial(read, path), repeats)
                    row(work, ours, peer, theirs, theirs / ours)
