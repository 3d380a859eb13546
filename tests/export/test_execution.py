"""Every export is run, and must give the engine's answers."""

import pytest

from tests.export.executors import EXECUTORS, check_export
from tests.export.specimens import SPECIMENS, awkward_rows, specimen, wide


@pytest.mark.parametrize("target", EXECUTORS)
@pytest.mark.parametrize("name", SPECIMENS)
def test_export_answers_as_the_engine(name, target, tmp_path):
    check_export(target, specimen(name), awkward_rows(), tmp_path)


@pytest.mark.parametrize("target", ["python", "c", "onnx", "sql", "xlsx"])
def test_hundreds_of_signals_into_one_neuron(target, tmp_path):
    check_export(target, wide(), wide().frame.head(3), tmp_path)
