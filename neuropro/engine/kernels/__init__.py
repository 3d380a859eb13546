"""The compiled core. A kernel is imported on first use, so that the compiler loads only when there is work for it."""

from importlib import import_module
from typing import Any

_HOMES = {
    "respond": "passes",
    "evaluate": "objective",
    "curvature": "objective",
    "advance": "descent",
    "invert": "algebra",
    "cut_costs": "surgeon",
    "cut": "surgeon",
    "cut_cheapest": "surgeon",
    "run_tape": "tape",
    "fit_tape": "tape",
    "round_numbers": "rounding",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    globals()[name] = kernel = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return kernel
