"""Runs in statsforecast's own environment: from cases as JSON on stdin to each peer's forecasts and seconds."""

import json
import sys
import time
import warnings

import numpy as np
from statsforecast.models import AutoARIMA, AutoETS

warnings.simplefilter("ignore")
cases, results = json.load(sys.stdin), {}
for peer in (AutoETS, AutoARIMA):
    peer(season_length=4).forecast(np.random.default_rng(0).normal(10, 1, 40), 2)  # warming up, as we do
    results[peer.__name__] = []
    for past, season, steps in cases:
        start = time.perf_counter()
        predicted = peer(season_length=season).forecast(np.array(past), steps)["mean"]
        results[peer.__name__].append((predicted.tolist(), time.perf_counter() - start))
json.dump(results, sys.stdout)
