"""What a user waits for: the compiler on the first run, and the longest silence of a command on a terminal.

The terminal is a pseudo-terminal, so this needs Linux or macOS.
"""

import os
import pty
import re
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from benchmarks.common import generated, header, row
from neuropro import tables
from neuropro.locations import SAMPLES

FIRST = {"penguins.csv": "species", "beams.csv": "deflection_mm"}
LONG = (
    "info large.csv",
    "check large.csv --target y",
    "find large.csv --target y -o found.npro",
    "test found.npro",
    "export found.npro -o report.docx",
    "predict found.npro large.csv -o answers.xlsx",
)


def watched(words, folder, **environment):
    """The seconds in all, the longest of them with nothing new on the screen, and how often a bar went back."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 120))
    moments, text, command = [time.perf_counter()], b"", [sys.executable, *words]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, cwd=folder, env=os.environ | environment) as run:
        os.close(terminal)
        with suppress(OSError):  # which is how a terminal ends
            while piece := os.read(screen, 2**16):
                moments.append(time.perf_counter())
                text += piece
    moments.append(time.perf_counter())
    os.close(screen)
    assert not run.returncode, text.decode()
    bars = re.findall(r"\d\d:\d\d ([^\r:]+).*?: (\d+)% \|", text.decode())
    back = sum(one == other and int(later) < int(earlier) for (one, earlier), (other, later) in pairwise(bars))
    return moments[-1] - moments[0], max(later - earlier for earlier, later in pairwise(moments)), back


def first_runs(folder):
    header("The first formula, seconds", "After pip", "Its longest silence", "After the installer", "A later one")
    installed = {"NUMBA_CACHE_DIR": str(folder / "installed")}
    watched(["-m", "neuropro.engine.warming"], folder, **installed)
    for name, target in FIRST.items():
        find = ["-m", "neuropro", "find", str(SAMPLES / name), "--target", target, "-o", "first.npro"]
        cold = watched(find, folder, NUMBA_CACHE_DIR=str(folder / name))
        row(name, *cold[:2], *(watched(find, folder, **installed)[0] for _ in range(2)))


def silences(folder):
    tables.write(generated(1_000_000, inputs=9), folder / "large.csv")
    header("On 1,000,000 × 10", "Seconds", "Longest silence", "Times that a bar went back")
    for command in LONG:
        row(command, *watched(["-m", "neuropro", *command.split()], folder))


def main():
    with tempfile.TemporaryDirectory() as folder:
        first_runs(Path(folder))
        print()
        silences(Path(folder))
