"""What a script can count on."""

import re
import subprocess
import sys

import pandas as pd

import neuropro
from neuropro.engine.settings import Settings
from neuropro.locations import DOCS
from neuropro.project.history import script
from neuropro.project.schema import TAGS
from tests.projects.record import folder_of


def test_importing_loads_nothing_heavy():
    program = "import sys; from neuropro import Design, UserError, export_network; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "numba", "PySide6", "sklearn"} & set(loaded)


def test_every_name_resolves_and_every_class_of_settings_has_one():
    """A history script imports the settings that it names from `neuropro`."""
    assert all(getattr(neuropro, name).__name__ == name for name in dir(neuropro))
    settings = [stored for stored in TAGS if issubclass(stored, Settings)]
    assert [stored for stored in settings if getattr(neuropro, stored.__name__, None) is not stored] == []


def test_the_manual_and_history_scripts_import_from_the_package_itself():
    pages = [page for page in DOCS.rglob("*.md") if page.name != "architecture.md"]
    texts = [page.read_text("utf-8") for page in pages]
    texts += [script(neuropro.Project.open(path).contents.history) for path in folder_of(1).glob("*.npro")]
    inner = r"\bneuropro\.(?:engine|project|tables|export|errors|formula)\b[\w.]*"
    assert [name for text in texts for name in re.findall(inner, text)] == []


def test_a_written_table_reads_back(tmp_path):
    frame = neuropro.from_frame(pd.DataFrame({"dose": [0.1, None], "почва": ["глина", "sand"]})).frame
    neuropro.write_table(frame, tmp_path / "t.xlsx")
    pd.testing.assert_frame_equal(neuropro.read_table(tmp_path / "t.xlsx"), frame, check_index_type=False)
