"""Reading large tables, beside dbfread, pyogrio and pandas. Run as `python benchmarks/reading.py`."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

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


def seconds(work, clock, repeats=3):
    """The best of a few runs, of which the first warms up."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def run(scale=1.0, clock=time.perf_counter):
    """Rows of (work, our seconds, peer, the peer's seconds). `scale` shrinks the tables for a quick run."""
    import dbfread
    import pyogrio.raw

    dbf_peers = {
        "dbfread": (lambda path: list(dbfread.DBF(path, recfactory=None)), 1),
        "pyogrio": (lambda path: pyogrio.raw.read(path, read_geometry=False), 3),
    }
    formats = [("dbf", 200_000, dbf_peers), ("csv", 1_000_000, {"pandas": (pd.read_csv, 3)})]
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for suffix, rows, peers in formats:
            for make in (measurements, full_precision, whole_numbers):
                frame = tables.from_frame(make(int(rows * scale), np.random.default_rng(0))).frame
                path = Path(folder, f"table.{suffix}")
                tables.write(frame, path)
                pd.testing.assert_frame_equal(tables.read(path).frame, frame, check_exact=True)
                ours = seconds(partial(tables.read, path), clock)
                work = f"Reading a {len(frame):,} × 20 {suffix.upper()}, {make.__name__.replace('_', ' ')}"
                for peer, (read, repeats) in peers.items():
                    results.append((work, ours, peer, seconds(partial(read, path), clock, repeats)))
    return results


if __name__ == "__main__":
    for work, ours, peer, theirs in run():
        print(f"{work:<50} {ours:6.3f} s   {peer:<8} {theirs:6.3f} s   {theirs / ours:5.2f}×")
