"""A history, saved as a script, makes the same networks in a clean interpreter."""

import sys
from itertools import islice

import numpy as np

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.design import Layers, RowPlan
from neuropro.engine.findings import Caps
from neuropro.engine.models.equation import Equation
from neuropro.project import Project
from neuropro.project.history import script
from tests.export.executors import run
from tests.export.specimens import awkward_project, awkward_rows
from tests.making import design_for, frame_of, mixed


def assert_replays(project, frame, folder):
    (folder / "history.py").write_text(script(project.contents.history), encoding="utf-8")
    run(sys.executable, "history.py", "again.npro", cwd=folder)
    again = Project.open(folder / "again.npro")
    assert list(again.networks) == list(project.networks)
    for name, network in project.networks.items():
        np.testing.assert_array_equal(predict(again.networks[name], frame).signals, predict(network, frame).signals)
        assert again.networks[name].names == network.names


def test_after_edits_undo_and_stopped_work(tmp_path):
    mixed(noise=0.3).to_csv(tmp_path / "поле 1.csv", index=False)
    project = Project()
    table = project.open_table(tmp_path / "поле 1.csv")
    project.edit_table(table, "set_cell", 2, 0, "0,25")
    project.edit_table(table, "delete_rows", np.array([4, 9]))
    project.edit_table(table, "sort_rows", 1, True)
    project.run(
        "create", "first", design=design_for(project.table(table).frame, "amount", "grade", structure=Layers((5,)))
    )
    job = project.start("train")
    assert len(list(islice(job, 2))) == 2
    project.edit_table(table, "paste", 0, 0, [["0.5", "90"], ["-0.5", "110"]])  # while the job is running
    project.commit(job)
    assert not job.finished
    project.copy_network("first", "second")
    project.run("shake")
    project.undo()
    project.edit_table(table, "clear_cells", [1], [0])
    project.undo()
    project.redo()
    project.edit_table(table, "rename_column", 0, "a'\"")
    project.run("train")
    project.run("simplify", steps=("synapses",), reports=3)
    project.run("set_weight", index=int(project.study().network.model.live[0]), value=0.5, fixed=True)
    project.save(tmp_path / "saved.npro")
    assert_replays(Project.open(tmp_path / "saved.npro"), project.table(table).frame, tmp_path)


def test_of_a_typed_table_with_awkward_names(tmp_path):
    assert_replays(awkward_project(), awkward_rows(), tmp_path)


def test_of_a_search_that_ends_in_an_equation(tmp_path):
    random = np.random.default_rng(0)
    dose, mass = random.uniform(1, 9, (2, 30))
    frame = frame_of({"dose": dose, "mass": mass, "rate": 7 * dose**2 / mass * random.normal(1, 0.02, 30)})
    frame.to_csv(tmp_path / "rates.csv", index=False)
    project = Project()
    table = project.open_table(tmp_path / "rates.csv")
    design = design_for(project.table(table).frame, rows=RowPlan(holdout=0.2))
    project.run("find", "found", design=design, caps=Caps(form="equation"))
    project.run("find", "typed", design=design, caps=Caps(form="equation", equation="k * dose^p / mass"))
    project.edit_table(table, "delete_rows", np.array([3, 4]))
    project.run("train")
    project.run("simplify", steps=("binarize",))
    assert all(isinstance(network.model, Equation) for network in project.networks.values())
    assert list(project.study().facts()["constants"]) == ["k"]
    assert_replays(project, frame, tmp_path)
