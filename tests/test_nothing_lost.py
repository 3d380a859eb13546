"""No command or script loses a file or another writer's work."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from neuropro import Design, Field, Layers, Project, UserError, export_network, files, read_table, write_table
from neuropro.cli import main
from neuropro.project import Job, storage
from neuropro.project.history import script
from tests.making import mixed

TRAIN = "--target amount --layers 2 --max-cycles 3"
DESIGN = Design((Field("a"), Field("b")), (Field("amount"),), structure=Layers((2,)))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds `data.xlsx`, and `p.npro` with one network for it. Returns its notes."""
    monkeypatch.chdir(tmp_path)
    write_table(mixed(40).round(3), "data.xlsx")

    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr().err

    run(f"train data.xlsx {TRAIN} -o p.npro")
    return run


def listing():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize(
    "command",
    [
        *("export p.npro", "verbalize p.npro", "history p.npro", "test p.npro", "significance p.npro"),
        *("predict p.npro other.csv", "simplify p.npro inputs", "change p.npro --without-data"),
        f"train p.npro {TRAIN}",
    ],
)
def test_no_command_writes_over_a_source_of_the_project(run, command):
    before = Path("data.xlsx").read_bytes()
    write_table(mixed(5), "other.csv")
    assert "holds the project's data" in run(f"{command} -o ./data.xlsx", status=2)
    assert Path("data.xlsx").read_bytes() == before


def test_nor_does_a_script(run):
    project = Project.open("p.npro")
    for write in (project.save, lambda path: export_network(project.study(), path)):
        with pytest.raises(UserError, match="holds the project's data"):
            write("data.xlsx")


def test_a_replaced_project_is_kept_as_one_backup_that_opens(run):
    run("change p.npro copy copy")
    assert listing() == ["data.xlsx", "p.npro"]
    assert "p.npro.bak" in run(f"train data.xlsx {TRAIN} -o p.npro")
    assert "p.npro.bak" not in run(f"train data.xlsx {TRAIN} -o p.npro")
    assert listing() == ["data.xlsx", "p.npro", "p.npro.bak"]
    assert [len(Project.open(name).networks) for name in ("p.npro", "p.npro.bak")] == [1, 3]
    run("info p.npro.bak")


def test_a_replaced_workbook_is_kept_however_often_the_script_runs(run):
    book = openpyxl.Workbook()
    book.create_sheet("Second")
    book.save("book.xlsx")
    before = Path("book.xlsx").read_bytes()
    for _ in range(2):
        run("convert data.xlsx book.xlsx")
        assert Path("book.xlsx.bak").read_bytes() == before
    assert len(read_table("book.xlsx")) == 40


def test_a_project_without_a_suffix_opens(run):
    run(f"train data.xlsx {TRAIN} -o model")
    run("info model")
    run(f"train model {TRAIN} -o model")
    assert len(Project.open("model").networks) == 2


def test_a_copy_without_data_never_replaces_its_project(run):
    before = Path("p.npro").read_bytes()
    for path in (None, "./p.npro"):
        with pytest.raises(UserError, match="a name of its own"):
            Project.open("p.npro").save(path, data=False)
    assert Path("p.npro").read_bytes() == before


@pytest.mark.parametrize("command", [f"train data.xlsx {TRAIN} -o new.npro", "simplify p.npro all"])
def test_an_unwritable_folder_is_noticed_before_the_work(run, monkeypatch, command):
    def refuse(path, *_, **__):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(Path, "touch", refuse)
    monkeypatch.setattr(Job, "__iter__", lambda _: pytest.fail("the work has begun"))
    assert "Permission denied" in run(command, status=2)


def replayed(project):
    names = {"__name__": "history"}
    exec(script(project.contents.history), names)
    return names["project"]


def weights(project):
    return {name: network.model.weights.tolist() for name, network in project.networks.items()}


WORK = {
    "adds a network": lambda project, seed: project.run(
        "create", design=Design(DESIGN.inputs, DESIGN.outputs, structure=Layers((seed,)))
    ),
    "shakes": lambda project, seed: project.run("shake", "Network"),
    "edits a cell": lambda project, seed: project.edit_table("data", "set_cell", seed, 0, "0.5"),
    "renames a column": lambda project, seed: project.edit_table("data", "rename_column", 0, f"a{seed}"),
    "does nothing": lambda project, seed: None,
}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("adds a network", "adds a network"),
        ("adds a network", "shakes"),
        ("adds a network", "edits a cell"),
        ("edits a cell", "adds a network"),
        ("shakes", "does nothing"),
    ],
)
def test_two_writers_keep_the_work_of_both(run, earlier, later):
    first, second = Project.open("p.npro"), Project.open("p.npro")
    untouched = weights(first)["Network"]
    WORK[earlier](first, 3)
    WORK[later](second, 4)
    made = [each for project in (first, second) for each in weights(project).values() if each != untouched]
    assert not first.save()
    assert "the work of both" in second.save()
    saved = Project.open("p.npro")
    assert all(each in weights(saved).values() for each in made)
    assert (saved.table("data").frame["a"] == 0.5).any() == ("edits a cell" in (earlier, later))
    assert weights(saved) == weights(second) == weights(replayed(saved))
    assert not second.modified and not second.save() and listing() == ["data.xlsx", "p.npro"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [("shakes", "shakes"), ("edits a cell", "edits a cell"), ("renames a column", "adds a network")],
)
def test_work_that_cannot_be_joined_is_saved_beside_the_project(run, earlier, later):
    first, second = Project.open("p.npro"), Project.open("p.npro")
    WORK[earlier](first, 3)
    WORK[later](second, 4)
    first.save()
    before = Path("p.npro").read_bytes()
    with pytest.raises(UserError, match=r"p 2\.npro"):
        second.save()
    assert Path("p.npro").read_bytes() == before
    assert weights(Project.open("p 2.npro")) == weights(second)


def test_writers_in_several_processes_take_turns(run):
    program = (
        "import sys; from neuropro import Project; project = Project.open('p.npro'); project.copy_network('Network')\n"
        "print(flush=True); input(); project.save()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    writers = [subprocess.Popen([sys.executable, "-c", program], env=environment, **pipes) for _ in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert len(Project.open("p.npro").networks) == 4


def test_the_next_save_removes_what_a_killed_one_left(tmp_path):
    program = "import os, sys; from neuropro.files import replacing\nwith replacing(sys.argv[1]): os._exit(1)"
    drafts = {}
    for name in ("a.txt", "old.txt", "running.txt"):
        subprocess.run([sys.executable, "-c", program, tmp_path / name], check=False)
        (drafts[name],) = set(tmp_path.iterdir()) - set(drafts.values())
    os.utime(drafts["old.txt"], (0, 0))
    files.write_text(tmp_path / "a.txt", "whole")
    assert set(tmp_path.iterdir()) == {tmp_path / "a.txt", drafts["running.txt"]}


@pytest.fixture
def held(monkeypatch):
    """Makes a file behave as on Windows while another program has it open, for so many tries."""
    monkeypatch.setattr(files, "PAUSES", (0, 0, 0))
    usual = Path.open

    def hold(name, tries):
        left = iter(range(tries))

        def opening(path, *arguments, **options):
            if path.name == name and next(left, None) is not None:
                raise PermissionError(13, "Permission denied", str(path))
            return usual(path, *arguments, **options)

        monkeypatch.setattr(Path, "open", opening)

    return hold


@pytest.mark.parametrize("name", ["p.npro", "out.csv"])
def test_a_brief_lock_is_waited_out_and_a_lasting_one_is_named(run, held, name):
    Path("out.csv").write_text("old")
    held(name, 2)
    run("significance p.npro -o out.csv")
    held(name, 99)
    assert "open in another program" in run("significance p.npro -o out.csv", status=2)


def test_a_history_refuses_a_long_source_in_which_any_row_has_changed(tmp_path):
    frame = pd.DataFrame({"x": np.arange(6000) % 7, "y": np.arange(6000) % 5})
    frame.to_csv(tmp_path / "long.csv", index=False)
    project = Project()
    project.open_table(tmp_path / "long.csv")
    assert replayed(project).tables
    frame.loc[4321, "y"] += 1
    frame.to_csv(tmp_path / "long.csv", index=False)
    with pytest.raises(UserError, match="has changed"):
        replayed(project)


def test_a_save_goes_ahead_where_no_lock_can_be_had(run, monkeypatch):
    monkeypatch.setattr(storage, "cache_folder", lambda: Path("data.xlsx", "no folder").absolute())
    run("change p.npro copy")
    assert len(Project.open("p.npro").networks) == 2


def test_a_closed_pipe_neither_stops_the_work_nor_gives_a_traceback(run):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    reading, writing = os.pipe()
    os.close(reading)
    for words in ("--help", f"train data.xlsx {TRAIN} --replace grade:low=least -o new.npro"):
        command = [sys.executable, "-m", "neuropro", *words.split()]
        assert subprocess.run(command, stdout=writing, stderr=writing, env=environment, check=False).returncode == 0
    os.close(writing)
    assert Project.open("new.npro").networks
