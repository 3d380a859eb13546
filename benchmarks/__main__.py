"""NeuroPro beside its peers, in one run: `python -m benchmarks [SECTION ...]`. Each section prints a Markdown table."""

import importlib
import os
import platform
import sys
import warnings

SECTIONS = "gradient tolerance search cores reading memory window features accuracy simplification published honesty"
SECTIONS += " laws experiments risk cards survival forecasting optima intervals scaling waiting"


def main():
    from neuropro.engine.warming import warm_up

    if unknown := set(sys.argv[1:]) - set(SECTIONS.split()):
        sys.exit(f"No section {unknown.pop()}. The sections are: {SECTIONS}.")
    warnings.simplefilter("ignore")
    warm_up()
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or SECTIONS.split():
        print(f"\n## {name}\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").main()


main()
