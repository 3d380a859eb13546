"""What every kind of network must do, whatever its rule."""

import runpy
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from neuropro import tables
from neuropro.cli import main
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.split import Role
from neuropro.engine.kinds import KINDS
from neuropro.engine.outcomes import OUTCOMES
from neuropro.engine.outputs.scores import Verdict
from neuropro.errors import UserError
from neuropro.project import Project
from neuropro.project.history import script
from neuropro.project.operations import OPERATIONS
from tests.export.executors import EXECUTORS, check_export
from tests.kinds.making import created, mixed, trained
from tests.making import sample

INPUTS, ALL = ("a", "b", "soil"), ("grade", "amount", "passed")
CASES = {kind: (kind, ("grade",), {}) for kind in KINDS} | {
    "backprop-all": ("backprop", ALL, {"layers": (4, 3)}),
    "backprop-rows": (
        "backprop",
        ALL,
        {"layers": (), "rule": "fixed", "activation": "bipolar", "slope": 2, "epochs": 60},
    ),
    "backprop-automatic": ("backprop", ("passed",), {"rule": "automatic", "period": 5, "epochs": 60}),
    "perceptron-sign": ("perceptron", ("passed",), {"epochs": 30}),
    "perceptron-number": ("perceptron", ("amount",), {"epochs": 30}),
    "adaline-step": ("adaline", ("passed",), {"output": "step", "falling": True, "epochs": 30}),
    "gaussian-two": ("gaussian", ("passed",), {"scale": False}),
    "instar-clusters": ("instar", (), {"normalise": "unit"}),
    "counterprop-all": ("counterprop", ALL, {"neurons": 12, "winners": 3, "convex": True, "noise": 0.1}),
    "ftf-all": ("ftf", ALL, {"form": "smoothed"}),
    "ftf-interpolated": ("ftf", ("amount",), {"form": "interpolated"}),
}


def fresh(case, frame=None):
    kind, targets, settings = CASES[case]
    return created(mixed() if frame is None else frame, targets, kind, INPUTS, **settings)


@pytest.fixture(scope="module", params=CASES)
def case(request):
    return request.param


@pytest.fixture(scope="module")
def done(case):
    project = fresh(case)
    project.run("train")
    return project


@pytest.fixture
def project(done):
    return Project(done.contents)


def signals(study):
    return predict(study.network, study.frame).signals


def test_it_learns_and_says_how_it_ended(project, case):
    study = project.study()
    assert study.network.record.outcome in set(OUTCOMES) - {"untrained", "stopped"}
    assert np.isfinite(signals(study)).all()
    assert len(study.assessment.grades) == len(study.network.design.outputs)
    if study.network.design.outputs and case != "ftf-interpolated":
        # On many new rows, because on the few that are held out a weak kind passes or fails by luck.
        for output in study.test(tables.from_frame(mixed(3000))).outputs:
            assert output.statistics[Role.NEW].score.beats_guessing, output.code.name
    assert max(study.significance().values()) == 1


def test_the_record_agrees_with_the_testing_window(project):
    study = project.study()
    record, testing = study.network.record, study.test()
    right = np.all([output.verdicts == Verdict.RIGHT for output in testing.outputs], axis=0)
    for tally, role in ((record.training, Role.TRAINING), (record.validation, Role.VALIDATION)):
        assert tally.rows == (testing.roles == role).sum()
        assert not study.network.design.outputs or tally.solved == right[testing.roles == role].sum()
    design = study.network.design
    assert bool(record.validation.rows) == KINDS[design.kind].validates(design.structure)


def test_the_hold_out_plays_no_part(project, case):
    study = project.study()
    if not study.network.design.outputs:
        assert (study.network.split.roles == Role.TRAINING).all()
        return
    spoiled, start = study.frame.copy(), fresh(case).study().network
    spoiled.loc[study.test().roles == Role.HOLDOUT, ["a", "amount"]] = 1e6
    *_, last = OPERATIONS["train"].work(replace(study, network=start, table=replace(study.table, frame=spoiled)))
    np.testing.assert_array_equal(predict(last.network, study.frame).signals, signals(study))


def test_it_saves_reopens_and_replays(project, tmp_path):
    project.save(tmp_path / "saved.npro")
    opened = Project.open(tmp_path / "saved.npro")
    (tmp_path / "again.py").write_text(script(opened.contents.history), encoding="utf-8")
    for study in (opened.study(), runpy.run_path(str(tmp_path / "again.py"))["project"].study()):
        np.testing.assert_array_equal(signals(study), signals(project.study()))
        assert study.verbalize() == project.study().verbalize()


@pytest.mark.parametrize("export", EXECUTORS)
def test_each_export_gives_the_predictions(project, export, tmp_path):
    frame = tables.from_frame(mixed(200).tail(25)).frame
    check_export(export, project.study(), frame, tmp_path)


def test_before_training_and_after_stop_it_is_whole(case, tmp_path):
    project = fresh(case)
    for _ in range(2):
        check_export("verbal", project.study(), project.study().frame.head(5), tmp_path)
        project.save(tmp_path / "saved.npro")
        job = project.start("train")
        assert list(islice(job, 2))
        project.commit(job)


def test_each_operation_works_or_says_why_not(project):
    design = project.study().network.design
    wider = replace(design, outputs=tuple(replace(field, reliability=0.2) for field in design.outputs))
    key = next((line.key for level in project.study().network.formula.levels for line in level.lines), None)
    operations = {
        "simplify": {"steps": ("biases",)},
        "set_parameters": {"design": wider},
        "grow": {},
        "shake": {},
        "set_weight": {"index": 0, "value": 0.5},
        "cross_validate": {},
        "train": {},
        "reinitialize": {},
        "afresh": {},
    } | ({"name_syndrome": {"key": key, "name": "Wetness"}} if key else {})
    for name, arguments in operations.items():
        if OPERATIONS[name].obstacle(project.study().network):
            with pytest.raises(UserError):
                project.run(name, **arguments)
        else:
            assert np.isfinite(signals(project.run(name, **arguments))).all()
            project.undo()


def test_a_single_row_is_enough(case):
    project = fresh(case, mixed().iloc[1:2])
    assert np.isfinite(signals(project.run("train"))).all()


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"hebb", "hamming"}))
@pytest.mark.parametrize("name", ["wine.csv", "penguins.csv"])
def test_default_settings_do_well_on_real_tables(kind, name):
    frame = sample(name)
    (grade,) = trained(frame, frame.columns[-1:], kind).assessment.grades
    assert grade.basis == "holdout"
    assert grade.score.value >= 0.88


@pytest.mark.parametrize("kind", KINDS)
def test_the_commands_take_every_kind(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample("iris.csv").to_csv("iris.csv", index=False)
    for command in (
        f"train iris.csv --target species --kind {kind} --max-cycles 50 -o p.npro",
        "test p.npro",
        "info p.npro --json",
        "significance p.npro",
        "export p.npro -o report.html",
        "export p.npro -o formula.tex",
        "predict p.npro iris.csv -o out.csv",
    ):
        assert main(command.split()) == 0
    answers = tables.read("out.csv").frame
    assert (answers.species == answers.species_predicted).mean() > 0.6
