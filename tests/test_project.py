import json
import subprocess
import sys
import zipfile
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from neuropro import Project, tables
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.models.equation import Equation
from neuropro.errors import UserError
from neuropro.project import storage
from tests.making import SMALL, design_for, mixed


def make_project():
    project, frame = Project(), mixed()
    project.add_table(tables.from_frame(frame), "Поле")
    project.run("find", "found", design=design_for(frame, "amount"))
    project.run("create", "classic", design=design_for(frame, "amount", "grade", structure=SMALL))
    project.run("train")
    study = project.run("simplify", steps=["synapses", "binarize"])
    project.run("name_syndrome", key=study.network.formula.levels[0].lines[0].key, name="Влага")
    return project


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    project = make_project()
    project.save(tmp_path_factory.mktemp("project") / "field.npro")
    return project


@pytest.fixture
def project(saved):
    return Project.open(saved.path)


def test_a_project_reopens_whole(saved, project):
    assert (project.active, list(project.networks), project.modified) == ("classic", ["found", "classic"], False)
    pd.testing.assert_frame_equal(project.tables["Поле"].frame, saved.tables["Поле"].frame, check_index_type=False)
    for name in saved.networks:
        old, new = saved.study(name), project.study(name)
        assert np.array_equal(old.test().prediction.signals, new.test().prediction.signals)
        assert (old.verbalize(), old.facts(), old.assessment.lines()) == (
            new.verbalize(),
            new.facts(),
            new.assessment.lines(),
        )
        assert not new.data_changed
    assert "Влага" in project.study().verbalize()
    assert project.run("pick", "found", index=0).network.model.size.weights < 5


def test_a_copy_without_data_predicts_and_holds_no_rows(project, tmp_path):
    project.save(tmp_path / "shared.npro", data=False)
    copy = Project.open(tmp_path / "shared.npro")
    assert project.path.name == "field.npro"
    assert not (copy.tables or copy.contents.history or len(copy.study().network.split.ids))
    assert np.array_equal(predict(copy.study().network, mixed()).signals, project.study().test().prediction.signals)
    with pytest.raises(UserError, match="does not hold the table"):
        copy.run("train")


def test_every_change_can_be_undone_and_redone(project):
    def state():
        return {name: table.frame.to_json() for name, table in project.tables.items()}, project.networks, project.active

    changes = [
        lambda: project.edit_table("Поле", "set_cell", 0, 0, "0,5"),
        lambda: project.edit_table("Поле", "rename_column", 0, "alpha"),
        lambda: project.edit_table("Поле", "delete_rows", [1, 2]),
        lambda: project.rename_table("Поле", "plot"),
        lambda: project.copy_network("classic", "twin"),
        lambda: project.run("afresh"),
        lambda: project.run("train"),
        lambda: project.rename_network("twin", "other"),
        lambda: project.delete_network("found"),
        lambda: project.delete_table("plot"),
    ]
    states = [state()]
    for change in changes:
        change()
        states.append(state())
    assert project.modified
    for earlier in states[-2::-1]:
        project.undo()
        assert state() == earlier
    assert not project.modified
    for later in states[1:]:
        project.redo()
        assert state() == later


def test_a_network_is_marked_when_its_values_change_and_only_then(project):
    project.edit_table("Поле", "sort_rows", 4)
    project.edit_table("Поле", "rename_column", 0, "alpha")
    project.edit_table("Поле", "add_column", "remark")
    assert not project.study().data_changed
    project.edit_table("Поле", "set_cell", 0, 0, "0.123")
    assert project.study().data_changed
    assert not project.run("train").data_changed


def test_a_late_result_cannot_land_on_another_network(project):
    job = project.start("train")
    list(islice(job, 2))
    shaken = project.run("shake").network
    assert project.commit(job) is None
    assert project.study().network is shaken


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return target


def opens_or_says_why(path, original=None):
    """With `original`, a file that opens must hold the same table and give the same answers."""
    try:
        project = Project.open(path)
    except UserError as error:
        assert path.name in str(error)
        assert "\n" not in str(error)
        return False
    for network in project.networks.values():
        model = network.model
        assert np.isfinite(list(model.values.values()) if isinstance(model, Equation) else model.weights).all()
    if original:
        pd.testing.assert_frame_equal(project.tables["Поле"].frame, original.tables["Поле"].frame)
        assert list(project.networks) == list(original.networks)
        for name in original.networks:
            signals = [each.study(name).test().prediction.signals for each in (project, original)]
            assert np.array_equal(*signals)
    return True


def test_cut_and_flipped_files_give_the_same_answers_or_say_why(saved, project, tmp_path):
    data, random, path = saved.path.read_bytes(), np.random.default_rng(0), tmp_path / "bad.npro"
    for length in random.integers(len(data), size=40):
        path.write_bytes(data[:length])
        assert not opens_or_says_why(path)
    opened = 0
    for _ in range(400):
        flipped = np.frombuffer(data, np.uint8).copy()
        flipped[random.integers(len(data))] ^= 1 << int(random.integers(8))
        path.write_bytes(flipped.tobytes())
        opened += opens_or_says_why(path, project)
    assert 10 < opened < 200  # a zip archive has bytes that mean nothing, such as its dates


def test_false_values_in_a_well_formed_file_open_or_say_why(saved, tmp_path):
    random = np.random.default_rng(0)

    def falsify(name, data):
        if name != "project.json":
            return data
        node = index = json.loads(data)
        while True:
            key = list(node)[random.integers(len(node))] if isinstance(node, dict) else random.integers(len(node))
            if not (isinstance(node[key], dict | list) and node[key]) or random.random() < 0.05:
                if node is index and key != "contents" and random.random() < 0.95:
                    continue
                node[key] = [None, -1, 10**12, "x", [], {}, 0.5][random.integers(7)]
                return json.dumps(index)
            node = node[key]

    results = [opens_or_says_why(rewritten(saved.path, tmp_path / "bad.npro", falsify)) for _ in range(300)]
    assert results.count(False) > 150


def test_newer_foreign_and_inflated_files_are_refused(saved, tmp_path, monkeypatch):
    newer = rewritten(saved.path, tmp_path / "new.npro", lambda _, data: data.replace(b'"version": ', b'"version": 9'))
    (tmp_path / "text.npro").write_text("a,b\n")
    for path, cause in (
        (newer, "newer"),
        (tmp_path / "text.npro", "not a NeuroPro"),
        (tmp_path / "none.npro", "Cannot read"),
    ):
        with pytest.raises(UserError, match=cause):
            Project.open(path)
    monkeypatch.setattr(storage, "MOST_UNPACKED", 100)
    with pytest.raises(UserError, match="claims more"):
        Project.open(saved.path)


def test_a_failed_write_leaves_the_old_file_whole(project, tmp_path, monkeypatch):
    project.save(tmp_path / "p.npro")
    before = project.path.read_bytes()
    project.delete_network("found")

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "writestr", full_disk)
    with pytest.raises(UserError, match="No space left"):
        project.save()
    assert project.modified
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file_whole(project, tmp_path):
    project.save(tmp_path / "p.npro")
    before = project.path.read_bytes()
    program = (
        "import sys, time, zipfile; from neuropro import Project; write = zipfile.ZipFile.writestr\n"
        "zipfile.ZipFile.writestr = lambda *parts: (write(*parts), print(flush=True), time.sleep(60))\n"
        "project = Project.open(sys.argv[1]); project.delete_network('found'); project.save()"
    )
    with subprocess.Popen([sys.executable, "-c", program, project.path], stdout=subprocess.PIPE) as saver:
        assert saver.stdout.readline()
        saver.kill()
    assert project.path.read_bytes() == before
