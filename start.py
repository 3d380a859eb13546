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


def install(extras: str) -> None:
    """Again only when the requirements have changed, or the folder has moved."""
    wanted = zlib.crc32((HERE / "pyproject.toml").read_bytes() + bytes(HERE))
    if PYTHON.exists() and any((HOME / f"ready-{wanted}{own}").exists() for own in (extras, "[test]")):
        return
    print("Setting NeuroPro up. This takes a few minutes, once.", file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(HOME)]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, run:\n\n    sudo apt install python3-venv")
    command = [str(PYTHON), "-m", "pip", "install", "--prefer-binary", "--editable", "." + extras]
    if subprocess.call(command, cwd=HERE, stdout=sys.stderr):
        sys.exit("The installation failed; the lines above say why. Check the internet connection and try again.")
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", str(HERE / "neuropro")])  # for a quick first start
    (HOME / f"ready-{wanted}{extras}").touch()


def provide_system_libraries(platform: str) -> None:
    """Install what Qt lacks if we may; otherwise say how."""
    from neuropro.gui.libraries import advice, missing_packages

    if packages := missing_packages(platform):
        command = f"apt-get update && apt-get install -y {' '.join(packages)}"
        if os.geteuid() != 0 or subprocess.call(command, shell=True, stdout=sys.stderr):
            sys.exit(advice(packages))


def main(words: "list[str]") -> int:
    if sys.version_info < LEAST_PYTHON:
        sys.exit("NeuroPro needs Python 3.11 or newer: https://www.python.org/downloads/")
    if words[:1] == ["test"]:
        install("[test]")
        provide_system_libraries("offscreen")
        return subprocess.call([str(PYTHON), "-m", "pytest", *words[1:]], cwd=HERE)
    install("")
    if not words:
        provide_system_libraries(os.environ.get("QT_QPA_PLATFORM", ""))
    program = subprocess.Popen([str(PYTHON), "-m", "neuropro", *words])
    while True:
        try:
            return program.wait()
        except KeyboardInterrupt:  # the program got it too, and is saving its best network
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
