"""Set NeuroPro up in the folder `.venv`, if that has not been done, and run it. Only Python is needed.

python start.py             opens the application
python start.py test        runs the tests; further words go to pytest
python start.py train ...   runs any other neuropro command
"""

import os
import subprocess
import sys
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 11)
USUAL_STATUSES = (0, 2, 130)  # success, a user's error and Ctrl-C


def is_ready(extras: str) -> bool:
    return PYTHON.exists() and any(marker(installed).exists() for installed in (extras, "[test]"))


def marker(extras: str) -> Path:
    """The file that a finished set-up leaves. Its name changes with the requirements, and when the folder moves."""
    return HOME / f"ready-{zlib.crc32((HERE / 'pyproject.toml').read_bytes() + bytes(HERE))}{extras}"


def links() -> "list[Path]":
    """The files by which the environment finds the code in this folder."""
    patterns = ("Lib/site-packages/*neuropro*.pth", "lib/*/site-packages/*neuropro*.pth")
    return [link for pattern in patterns for link in HOME.glob(pattern)]


def works() -> bool:
    probe = [str(PYTHON), "-I", "-c", "import neuropro.project.project, numba, PySide6"]
    return subprocess.call(probe, stderr=subprocess.DEVNULL) == 0


def install(extras: str, *, afresh: bool = False) -> None:
    """An environment that no set-up has finished may hold half a package, so it is emptied first."""
    print("Setting NeuroPro up. This takes a few minutes, once.", file=sys.stderr, flush=True)
    markers = list(HOME.glob("ready-*"))
    for stale in (*markers, *links()):
        stale.unlink()
    clear = ["--clear"] if (afresh or not markers) and Path(sys.prefix).resolve() != HOME.resolve() else []
    if subprocess.call([sys.executable, "-m", "venv", *clear, str(HOME)]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, run:\n\n    sudo apt install python3-venv")
    command = [str(PYTHON), "-m", "pip", "install", "--prefer-binary", "--editable", "." + extras]
    if subprocess.call(command, cwd=HERE, stdout=sys.stderr):
        sys.exit("The installation failed; the lines above say why. Check the internet connection and try again.")
    for link in links():
        # pip writes this folder's path in UTF-8, and Python 3.11 reads it in the system's code page and may not start.
        link.write_text(os.path.relpath(HERE, link.parent.resolve()), encoding="ascii")
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", str(HERE / "neuropro")])  # for a quick first start
    marker(extras).touch()


def provide_system_libraries(platform: str) -> None:
    """Install what Qt lacks on Linux if we may; otherwise the application says how."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return
    program = f"from neuropro.gui.libraries import missing_packages; print(*missing_packages({platform!r}))"
    if packages := subprocess.run([str(PYTHON), "-c", program], capture_output=True, text=True).stdout.strip():
        subprocess.call(f"apt-get update && apt-get install -y {packages}", shell=True, stdout=sys.stderr)


def run(words: "list[str]") -> int:
    if words[:1] == ["test"]:
        provide_system_libraries("offscreen")
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "loadfile", *words[1:]], cwd=HERE)
    if not words:
        provide_system_libraries(os.environ.get("QT_QPA_PLATFORM", ""))
    program = subprocess.Popen([str(PYTHON), "-m", "neuropro", *words])
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:  # the program got it too, and is saving its best network
            continue


def main(words: "list[str]") -> int:
    if sys.version_info < LEAST_PYTHON:
        sys.exit("NeuroPro needs Python 3.11 or newer: https://www.python.org/downloads/")
    extras = "[test]" if words[:1] == ["test"] else ""
    if not is_ready(extras):
        install(extras)
        return run(words)
    status = run(words)
    if status in USUAL_STATUSES or works():
        return status
    install(extras, afresh=True)  # it has broken since, as when the Python that made it is removed
    return run(words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
