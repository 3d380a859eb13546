"""Tables, timing and printing for the benchmarks."""

import os
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from neuropro import tables
from neuropro.engine.design import Design
from neuropro.engine.fields import choose_fields

# Public tables with the target last. They are other people's, so they are kept beside the project.
REAL = Path(os.environ.get("NEUROPRO_TABLES") or Path(__file__).parents[2] / "shared" / "data" / "tables")


def real_names():
    names = sorted(path.stem for path in REAL.glob("*.csv"))
    if not names:
        print(f"Real tables are skipped: there are none in {REAL}. Set NEUROPRO_TABLES to a folder of them.")
    return names


def real(name):
    return tables.read(REAL / f"{name}.csv").frame


def generated(rows, inputs=19, seed=0):
    """A smooth function of the first five inputs, with a little noise."""
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, (inputs, rows)).round(4)
    y = np.sin(2 * x[0] * x[1]) + x[2] ** 2 + 0.5 * x[3] - 0.3 * x[4] + 0.1 * random.normal(size=rows)
    return tables.from_frame(pd.DataFrame({f"x{k}": line for k, line in enumerate(x)} | {"y": y.round(4)})).frame


def design_for(frame, **choices):
    return Design(*choose_fields(frame, frame.columns[-1:])[:2], **choices)


def seconds(work, repeats=3):
    """The best of a few runs, of which the first warms up. Quick work is looped until the clock can tell."""
    times, loops = [], 1
    while len(times) < repeats:
        start = time.perf_counter()
        for _ in range(loops):
            work()
        if (taken := time.perf_counter() - start) < 0.02:
            loops *= 4
        else:
            times.append(taken / loops)
    return min(times)


@contextmanager
def threads(count):
    """The same number for us and for every peer."""
    import torch
    from threadpoolctl import threadpool_limits

    usual = torch.get_num_threads()
    os.environ["NEUROPRO_THREADS"] = str(count)
    torch.set_num_threads(count)
    with threadpool_limits(count):
        yield
    torch.set_num_threads(usual)
    del os.environ["NEUROPRO_THREADS"]


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(values))))


def row(*cells):
    print(
        "| "
        + " | ".join(f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in cells)
        + " |",
        flush=True,
    )


def header(*cells):
    row(*cells)
    print("|" + "---|" * len(cells))
