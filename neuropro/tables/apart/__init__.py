"""Libraries in C and Rust can crash on a damaged file, and would take the user's unsaved work with them.

So they run in a process of their own, which can also be stopped at once. Each module here is a script that imports
nothing of NeuroPro, to start quickly. It takes its arguments as JSON, and prints its result as a pickle.
"""

import json
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import quoted
from neuropro.tables.options import Progress
from neuropro.tables.waiting import awaited

_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def run_apart(script: str, progress: Progress, **arguments: Any) -> Any:
    command = [sys.executable, "-P", str(Path(__file__).with_name(f"{script}.py")), json.dumps(arguments)]
    pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, creationflags=_NO_CONSOLE, **pipes) as process:
        try:
            result, errors = awaited(process.communicate, progress)
        finally:
            process.kill()
    if process.returncode:
        last = errors.decode(errors="replace").strip().rpartition("\n")[2]
        if last.startswith(("ModuleNotFoundError", "ImportError")):
            raise ImportError(last)
        detail = quoted(last.partition(": ")[2]) or process.returncode
        raise UserError(tr("It is damaged or cut short ({detail}).").format(detail=detail))
    return pickle.loads(result)
