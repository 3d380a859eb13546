"""What a script can count on."""

import re
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import neuropro
from neuropro.engine.settings import Settings
from neuropro.engine.workers import core_count, serial_blas
from neuropro.locations import DOCS
from neuropro.project.history import script
from neuropro.project.schema import TAGS
from tests.making import design_for, mixed
from tests.projects.record import folder_of


def test_importing_loads_nothing_heavy():
    program = "import sys; from neuropro import Design, UserError, export_network; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pandas", "numba", "PySide6", "sklearn"} & set(loaded)


def test_the_window_and_the_commands_start_without_the_slow_libraries():
    program = "import sys, neuropro.cli.files, neuropro.gui.main_window; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"scipy", "numba", "matplotlib", "pyqtgraph", "docx", "onnx"} & set(loaded)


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


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda project, design: project.run("create", design=design(kind="nonesuch")), "nonesuch"),
        (lambda project, design: project.run("find", design=design(kind="nonesuch")), "nonesuch"),
        (lambda project, design: project.run("create", design=design(kind="backprop")), "structure=Backprop"),
        (lambda project, design: project.run("create", design=design(structure=neuropro.Ftf())), "structure=Layers"),
        (lambda project, design: project.run("create"), "design"),
        (lambda project, design: neuropro.Field("dose", direction=5), "dose"),
        (lambda project, design: project.run("prune"), "prune"),
        (lambda project, design: project.run("grow", neurons=2), "neurons"),
        (lambda project, design: project.edit_table("Table", "shuffle"), "shuffle"),
        (lambda project, design: project.table_of("nonesuch"), "nonesuch"),
    ],
)
def test_a_mistake_in_a_call_is_a_user_error_that_names_it(call, named):
    project, frame = neuropro.Project(), mixed(20)
    project.add_table(neuropro.from_frame(frame))
    project.run("create", design=design_for(frame))
    with pytest.raises(neuropro.UserError, match=named):
        call(project, lambda **choices: design_for(frame, **choices))


@pytest.mark.parametrize("monotone", [{"a": 5}, {"a": "up"}, {"z": 1}, {2: 1}, [1, 0]])
def test_a_wrong_direction_is_a_user_error(monotone):
    frame = mixed(30)
    with pytest.raises(neuropro.UserError):
        neuropro.NeuroProRegressor(monotone=monotone).fit(frame[["a", "spare"]], frame["amount"])


def test_a_column_number_may_be_one_of_numpys():
    frame = mixed(30)
    model = neuropro.NeuroProRegressor(monotone={np.int64(0): np.int64(1)}).fit(frame[["a", "spare"]], frame["amount"])
    assert [field.direction for field in model.network_.design.inputs] == [1, None]


def test_the_estimators_keep_to_joblibs_share_of_the_cores(monkeypatch):
    monkeypatch.delenv("NEUROPRO_THREADS", raising=False)
    with joblib.parallel_config("loky", inner_max_num_threads=1):
        assert joblib.Parallel(2)(joblib.delayed(core_count)() for _ in range(2)) == [1, 1]


def test_searches_that_overlap_give_blas_its_threads_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        first, second = serial_blas(), serial_blas()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in threads()
        second.__exit__(None, None, None)
        assert threads() == {2}


def test_a_dated_column_alone_is_sent_to_the_forecast():
    frame = pd.DataFrame({"day": pd.date_range("2020", periods=40), "sales": np.sqrt(np.arange(40))})
    project = neuropro.Project()
    table = project.add_table(neuropro.from_frame(frame))
    with pytest.raises(neuropro.UserError, match="Forecast a series"):
        project.run("find", design=neuropro.propose(project.table(table).frame, ["sales"]).design)
