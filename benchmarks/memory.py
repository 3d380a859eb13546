"""Peak memory for opening a 1,000,000 × 20 table and training on it, above the idle program. Linux only."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import generated, header, row
from neuropro import tables

PROGRAM = """
import sys
from pathlib import Path
from neuropro.cli import main
from neuropro.engine.warming import warm_up

def kilobytes(name):
    return int(Path("/proc/self/status").read_text().split(name + ":")[1].split()[0])

warm_up()
idle = kilobytes("VmRSS")
main(["train", sys.argv[1], "--target", "y", "--max-cycles", "10", "-o", sys.argv[1] + ".npro"])
print(kilobytes("VmHWM") - idle)
"""


def main():
    if sys.platform != "linux":
        return
    frame = generated(1_000_000)
    header("File", "Peak above idle, MB", "Times the table's 160 MB")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("table.csv", "table.dbf"):
            tables.write(frame, Path(folder, name))
            done = subprocess.run([sys.executable, "-c", PROGRAM, Path(folder, name)], capture_output=True, check=True)
            peak = int(done.stdout.split()[-1]) * 1024 / 1e6
            row(name, round(peak), peak / 160)
