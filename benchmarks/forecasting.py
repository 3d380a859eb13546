"""The last two years of real series (ten steps of yearly ones), forecast by us, by statsforecast and by the naive rule.

The score is MASE: the mean absolute error over that of the seasonal naive rule, one step ahead, on the earlier values.
The peers are told the season, and we are not. Our time includes the test on the past, which fits three times more.
statsforecast needs an older pandas, so it runs in an environment of its own, whose Python NEUROPRO_STATSFORECAST names:

    python -m venv sf && sf/bin/pip install statsforecast
"""

import json
import os
import subprocess
import time
from pathlib import Path

import numpy as np

import neuropro
from benchmarks.common import REAL, header, row

SERIES = REAL.parent / "series"


def cases(names, back):
    """Each series cut short by `back` horizons: its name, its past, its season and the values to forecast."""
    for name, facts in json.loads((SERIES / "index.json").read_text()).items():
        frame, season = neuropro.read_table(SERIES / f"{name}.csv"), facts["season"]
        steps = 10 if season == 1 else 2 * season
        end = len(frame) - (1 + back) * steps
        if (not names or name in names) and end >= max(30, 3 * season):
            yield name, frame.iloc[:end], season, frame["value"].to_numpy()[end : end + steps]


def peers(python, chosen):
    given = json.dumps([(past["value"].tolist(), season, len(actual)) for _, past, season, actual in chosen])
    script = Path(__file__).with_name("forecasting_peers.py")
    return json.loads(
        subprocess.run([python, "-I", script], input=given, text=True, stdout=subprocess.PIPE, check=True).stdout
    )


def compare(python, chosen):
    results, lines = peers(python, chosen) if python else {}, []
    header(
        "Series",
        "Naive",
        "NeuroPro",
        "Seconds",
        "In the band",
        *(title for peer in results for title in (peer, "Seconds")),
    )
    for place, (name, past, season, actual) in enumerate(chosen):
        values = past["value"].to_numpy()
        scale = np.abs(values[season:] - values[:-season]).mean()
        start = time.perf_counter()
        outlook = neuropro.forecast(past, "value", len(actual))
        taken = time.perf_counter() - start
        naive = np.resize(values[-season:], len(actual))
        line = [np.abs(guess - actual).mean() / scale for guess in (naive, outlook.predicted)]
        line += [taken, np.mean((outlook.low <= actual) & (actual <= outlook.high))]
        for predicted, seconds in (result[place] for result in results.values()):
            line += [np.abs(predicted - actual).mean() / scale, seconds]
        lines.append(line)
        row(name, *map(float, line))
    row("Mean", *map(float, np.mean(lines, axis=0)))


def main(names=(), origins=2):
    if not SERIES.is_dir():
        print(f"Skipped: there are no series in {SERIES}.")
        return
    if not (python := os.environ.get("NEUROPRO_STATSFORECAST")):
        print("The peers are skipped: set NEUROPRO_STATSFORECAST, as benchmarks/forecasting.py says.\n")
    neuropro.forecast(next(cases(names, 0))[1])  # compiles the filter
    for back in range(origins):
        print(f"\nHorizons cut from the end: {back}\n")
        compare(python, list(cases(names, back)))
