"""Runs in FasterRisk's own environment: from the arrays in a file to its best card's risks, written in their place."""

import sys
import time

import numpy as np
from fasterrisk.fasterrisk import RiskScoreClassifier, RiskScoreOptimizer

with np.load(sys.argv[1]) as arrays:
    columns, events, new, count = (arrays[name] for name in ("columns", "events", "new", "count"))
start = time.perf_counter()
optimizer = RiskScoreOptimizer(columns, 2.0 * events - 1, k=min(int(count), columns.shape[1]))
optimizer.optimize()
seconds = time.perf_counter() - start
np.savez(sys.argv[1], risks=RiskScoreClassifier(*optimizer.get_models(0)).predict_prob(new), seconds=seconds)
