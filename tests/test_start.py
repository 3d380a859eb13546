"""`start.py`, in a folder with an awkward name, and with a stand-in for pip that needs no network."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "start.py"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """The script as a module. Its `installs` counts pip's runs, and its `network` says whether they succeed."""
    folder = tmp_path / "Иван и [копия] Ё"
    (folder / "neuropro").mkdir(parents=True)
    (folder / "neuropro" / "__main__.py").write_text("import library")
    (folder / "pyproject.toml").touch()
    spec = importlib.util.spec_from_file_location("start", shutil.copy(SCRIPT, folder))
    module, call = importlib.util.module_from_spec(spec), subprocess.call
    spec.loader.exec_module(module)
    module.installs, module.network = 0, True

    def stand_in(command, **options):
        if "venv" in command:
            return call([*command, "--without-pip"])
        if "-c" in command:
            return call([*command[:-1], "import library"], **options)
        if "pip" not in command:
            return call(command, **options)
        module.installs += 1
        module.packages = next(module.HOME.rglob("site-packages"))
        (module.packages / "_neuropro.pth").write_text(str(folder), encoding="utf-8")
        (module.packages / "library.py").write_text("" if module.network else "half a (")
        return 0 if module.network else 1

    monkeypatch.setattr(subprocess, "call", stand_in)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    return module


def test_it_sets_up_once_and_runs_whatever_the_code_page(start):
    assert (start.main(["info"]), start.main(["info"]), start.installs) == (0, 0, 1)
    assert all(link.read_bytes().isascii() for link in start.links()) and start.links()


def test_a_set_up_that_failed_or_has_broken_is_repeated(start):
    start.network = False
    with pytest.raises(SystemExit, match="installation failed"):
        start.main(["info"])
    start.network = True
    assert (start.main(["info"]), start.installs) == (0, 2)
    (start.packages / "library.py").unlink()
    assert (start.main(["info"]), start.installs) == (0, 3)


def test_it_needs_nothing_but_python():
    """It runs before anything is installed."""
    lines = [line.split() for line in SCRIPT.read_text().splitlines() if line.strip().startswith(("import ", "from "))]
    assert {words[1] for words in lines} <= sys.stdlib_module_names
