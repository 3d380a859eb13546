"""Subjects and time are found, ordinary tables are not mistaken for them, and splits and intervals follow."""

import json
import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from statsmodels.api import OLS

import neuropro
from benchmarks import simulated
from neuropro import Layers, RowPlan, propose
from neuropro.cli import main
from neuropro.engine.analysis.cross_validation import trials_in_folds
from neuropro.engine.data.clusters import near_copy_groups
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.names import Hint, hint
from neuropro.engine.data.split import Role, folds_of
from neuropro.engine.learning import create, prepare
from neuropro.engine.network import Progress
from neuropro.engine.search import blank_network
from neuropro.engine.statistics.intervals import Z, standard_error
from neuropro.project.history import script


def plan(frame, **asked):
    return propose(frame, frame.columns[-1:], rows=RowPlan(**asked)).rows


def is_plain(frame):
    return plan(frame) == RowPlan(detect=False)


def sorted_by(frame, name):
    return frame.sort_values(name, kind="stable").reset_index(drop=True)


def dataset_of(frame):
    return Dataset.of(replace(propose(frame, ["y"]).design, structure=Layers((2,))), frame)


@pytest.mark.parametrize(
    ("expected", "names"),
    [
        (
            Hint.SUBJECT,
            "ID PatientNo patient_id patientid Subject №_пациента Испытуемый Patientennummer 患者编号 id_sujeto",
        ),
        (Hint.CATEGORY, "fault_code ProductID type Код_неисправности"),
        (Hint.QUANTITY, "patient_age num_children number_of_calls date_of_birth"),
        (Hint.NONE, "acid humid longestNoSmoke shop_area x1"),
    ],
)
def test_names_are_read_in_several_languages(expected, names):
    assert {name: hint(name) for name in names.split()} == dict.fromkeys(names.split(), expected)


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize(
    "how",
    [
        {"name": "kohde", "even": False, "shuffled": True},
        {"name": "kohde", "stable": 0, "free": 3},
        {"name": "kohde", "count": 15, "visits": 30},
        {"name": "Номер пациента", "count": 14, "stable": 0, "free": 3, "even": False, "shuffled": True},
    ],
)
def test_an_id_is_found_by_its_name_or_by_the_data_and_is_no_input(how, numbered):
    proposal = propose(simulated.subjects(0, numbered=numbered, **how), ["y"])
    assert proposal.rows.group_by == how["name"] and list(proposal.aside) == [how["name"]]


@pytest.mark.parametrize("how", [{}, {"name": "store_id"}, {"rows": 2000, "count": 150, "tail": 1.0, "text": True}])
def test_a_category_is_no_id(how):
    frame = simulated.shops(0, **how)
    assert is_plain(frame) and is_plain(sorted_by(frame, frame.columns[0]))


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"effect": 0.35},
        {"signal": 0, "noise": 0, "classes": True},
        {"stable": 3, "free": 3, "jitter": 0.04},
        {"stable": 3, "free": 2, "jitter": 0.0},
        {"count": 150, "visits": 2},
    ],
)
def test_near_copies_are_joined_into_their_subjects(how):
    frame = simulated.subjects(1, name="who", shuffled=True, **how)
    subjects = frame.pop("who")
    frame.loc[::37, "x2"] = np.nan
    groups = pd.Series(dataset_of(frame).groups)
    assert (groups.groupby(subjects).nunique() == 1).mean() > 0.85 and groups.nunique() > 0.8 * subjects.nunique()


@pytest.mark.parametrize("how", [{"jitter": 0.3}, {"jitter": 0.15, "stable": 3, "free": 2}, {"stable": 2}])
def test_subjects_that_overlap_are_still_kept_mostly_together(how):
    frame = simulated.subjects(0, name="who", shuffled=True, effect=0.7, **how)
    subjects = frame.pop("who")
    groups = pd.Series(dataset_of(frame).groups)
    assert groups.groupby(subjects).agg(lambda rows: rows.value_counts().max()).sum() > 0.8 * len(frame)


@pytest.mark.parametrize("seed", range(3))
def test_subjects_that_no_clustering_tells_apart_are_split_in_blocks(seed):
    frame = simulated.subjects(seed, name="who", shuffled=True, jitter=0.45, signal=0, noise=0, classes=True)
    subjects = frame.pop("who")
    groups = pd.Series(dataset_of(frame).groups)
    assert groups.nunique() >= 12
    assert groups.groupby(subjects).agg(lambda rows: rows.value_counts().max()).sum() > 0.7 * len(frame)


@pytest.mark.parametrize("seed", range(3))
def test_a_rough_rule_on_independent_rows_is_not_taken_for_subjects(seed):
    x = np.random.default_rng(seed).uniform(-1, 1, (3, 500))
    assert is_plain(pd.DataFrame({"a": x[0], "b": x[1], "c": x[2], "y": np.sin(5 * x).prod(axis=0)}))


def test_a_series_is_foretold_across_a_gap_and_the_formula_learns_from_its_latest_rows():
    dataset = dataset_of(simulated.series(0, 1500))
    blank = blank_network(dataset)
    assert (blank.split.roles == Role.TRAINING).all()
    for trained, left_out in list(trials_in_folds(blank, dataset, lambda fresh, rest: iter(())))[-1][1]:
        assert left_out.ids.min() - trained.split.ids.max() > 150


def test_no_law_is_fitted_to_the_luck_of_a_few_subjects():
    frame = simulated.subjects(5, 20, name="patient", effect=0.7)
    model = neuropro.NeuroProRegressor(form="equation").fit(frame.drop(columns="y"), frame.y)
    new = simulated.subjects(6, 300, 2, name="patient", effect=0.7)
    assert model.n_weights_ <= 10 and model.score(new.drop(columns="y"), new.y) > 0.35


def test_a_large_table_is_grouped_through_a_sample_in_any_order():
    frame = simulated.subjects(0, 40, 110, name="who", jitter=0.03)
    reach = dict(plan(frame.drop(columns="who")).near_copies)
    groups = near_copy_groups(frame, reach)
    assert pd.crosstab(groups, frame["who"]).astype(bool).sum().tolist() == [1] * 40
    assert np.array_equal(near_copy_groups(frame[::-1], reach)[::-1], groups)


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize(
    "how",
    [
        {},
        {"input_memory": 0},
        {"input_memory": 1, "memory": 1, "signal": 0, "noise": 0},
        {"input_memory": 0, "memory": 1, "drift": 0, "turning": 0.6},
    ],
)
def test_drift_is_found_with_or_without_dates(how, dated):
    found = plan(simulated.series(1, dated=dated, **how))
    assert (found.last_rows, found.order_by) == (True, "date" if dated else "")


@pytest.mark.parametrize("seed", range(3))
def test_plain_tables_are_left_alone_however_they_are_sorted(seed):
    for frame in (simulated.plain(seed, 80), simulated.plain(seed, 500, classes=True)):
        assert is_plain(frame) and is_plain(sorted_by(frame, "y")) and is_plain(sorted_by(frame, "x2"))
    assert is_plain(simulated.series(seed, input_memory=0, drift=0))
    assert is_plain(simulated.subjects(seed, effect=0, shuffled=True))


@pytest.mark.parametrize("seed", range(3))
def test_cases_listed_above_controls_are_no_series(seed):
    frame = simulated.plain(seed, 300, noise=1.5)
    frame["y"] = np.maximum(frame["y"] - 55, 0).round()  # healthy, or else ill to some degree
    stacked = frame.iloc[np.argsort(frame["y"] > 0, kind="stable")].reset_index(drop=True)
    with_strays = stacked.assign(y=np.where((stacked["y"] > 0) | stacked.index.isin([20, 70, 90]), "ill", "well"))
    assert is_plain(stacked) and is_plain(with_strays)


@pytest.mark.parametrize("levels", [(4, 4, 3), (5, 5), (20,), (2, 2, 2, 2, 2)])
@pytest.mark.parametrize("how", [{}, {"jitter": 0.02}, {"covariate": True}, {"replicates": 6, "noise": 0.05}])
def test_replicated_experiments_are_left_alone(levels, how):
    proposal = propose(simulated.experiment(0, levels, **how), ["y"])
    assert proposal.rows == RowPlan(detect=False) and not proposal.codes


@pytest.mark.parametrize(
    "name",
    [
        "tables/airfoil",
        "tables/concrete",
        "tables/yacht",
        "tables/glass",
        "tables/letter",
        "mixed/crabs",
        "mixed/house_prices",
    ],
)
def test_real_tables_with_clumps_and_runs_are_left_alone(name, shared):
    frame = neuropro.read_table(shared / f"{name}.csv")
    assert all(map(is_plain, (frame, sorted_by(frame, frame.columns[0]), sorted_by(frame, frame.columns[-1]))))


def test_censoring_in_order_of_enrolment_is_no_drift():
    frame = simulated.plain(0, 300, 3)
    lives, followed = np.random.default_rng(0).exponential(frame.pop("y") / 50), np.linspace(3, 0.1, 300)
    frame = frame.assign(years=np.minimum(lives, followed), died=1.0 * (lives < followed))
    assert not propose(frame, ["died"], time="years").rows.last_rows


def folds(dataset):
    """The positions of the rows that each fold of cross-validation learns from, and of those that it leaves out."""
    network = create(replace(dataset, design=replace(dataset.design, rows=replace(dataset.design.rows, holdout=0.0))))
    *_, (_, trials) = trials_in_folds(network, dataset, lambda fresh, _: [Progress(fresh)])
    return [(trained.split.ids, rows.ids) for trained, rows in trials]


def test_no_subject_is_on_two_sides_of_any_split():
    frame = simulated.subjects(0, name="patient", shuffled=True)
    dataset, patients = dataset_of(frame), frame["patient"]
    for sides in (create(dataset).split.roles, folds_of(dataset, 5, np.random.default_rng(0))):
        assert len(set(sides)) >= 3 and (pd.Series(sides).groupby(patients).nunique() == 1).all()
    assert not any(set(patients[learning]) & set(patients[tested]) for learning, tested in folds(dataset))


def test_equal_doses_do_not_chain_all_subjects_into_one():
    frame = simulated.subjects(0, 20, 10, name="rat", stable=0, free=1).assign(x1=np.tile(np.arange(10.0), 20))
    frame["x2"] = np.repeat(np.arange(20.0) % 6, 10)
    assert len(set(dataset_of(frame).groups)) == 20


def test_later_rows_are_foretold_from_earlier_ones_in_any_order_of_the_table():
    frame = simulated.series(0, 300).assign(date=lambda frame: frame["date"].dt.floor("3D"))
    frame = frame.sample(frac=1, random_state=0).reset_index(drop=True)
    dataset, dates = dataset_of(frame), frame["date"]
    network = create(dataset)
    training, validation, holdout = (dates[network.split.roles == role] for role in range(3))
    assert training.max() < validation.min() and validation.max() < holdout.min()
    assert all(dates[learning].max() < dates[tested].min() for learning, tested in folds(dataset))

    added = pd.concat([frame, frame[:2].assign(date=[dates.min(), dates.max()], x1=9.0)], ignore_index=True)
    assert prepare(network, network.dataset(added))[0].split.roles[-2:].tolist() == [Role.TRAINING, Role.HOLDOUT]


def test_the_error_for_groups_is_the_cluster_robust_one_with_students_quantile():
    random = np.random.default_rng(0)
    groups = random.integers(0, 12, 200)
    values = random.normal(size=12)[groups] + random.normal(size=200)
    fit = OLS(values, np.ones(200)).fit(cov_type="cluster", cov_kwds={"groups": groups}, use_t=True)
    error = standard_error((values - values.mean()) / 200, groups)
    assert Z * error == pytest.approx(np.ptp(fit.conf_int()) / 2)


@pytest.fixture
def find(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(frame, flags=""):
        frame.to_csv("table.csv", index=False)
        assert main(f"find table.csv --target y --form network --json -o p.npro {flags}".split()) == 0
        return json.loads(capsys.readouterr().out), neuropro.Project.open("p.npro")

    return run


def test_a_coin_toss_for_each_patient_scores_as_chance_and_its_history_replays(find, tmp_path):
    frame = simulated.subjects(3, 40, 6, name="patient", numbered=True, stable=3, signal=0, noise=0, classes=True)
    facts, project = find(frame, "--holdout 0.5")
    score = facts["scores"]["y"]
    assert score["low"] < 0.5 < score["high"] and score["high"] - score["low"] > 0.25 and score["subjects"] == 20
    assert "subjects that it has not seen" in " ".join(project.study().assessment.lines())

    facts, project = find(frame, "--same-subjects --holdout 0.2")
    assert facts["scores"]["y"]["value"] > 0.9
    (tmp_path / "again.py").write_text(script(project.contents.history), "utf-8")
    again = runpy.run_path("again.py")["project"].study().network
    assert np.array_equal(again.model.weights, project.study().network.model.weights)


def test_unrelated_random_walks_have_nothing_to_learn(find):
    frame = simulated.series(0, 200, inputs=3, input_memory=1, memory=1, signal=0, noise=0)
    assert find(frame)[1].study().assessment.verdict == "nothing"
    assert find(frame, "--independent-rows --holdout 0.2")[0]["scores"]["y"]["value"] > 0.6


def test_the_estimators_do_not_learn_subjects_by_heart():
    how = {"name": "id", "numbered": True, "stable": 3, "signal": 0.5}
    frame, new = simulated.subjects(0, 30, 8, **how), simulated.subjects(1, 300, 2, **how)
    model = neuropro.NeuroProRegressor(form="network").fit(frame.drop(columns="y"), frame["y"])
    assert "id" not in [code.name for code in model.network_.inputs]
    assert model.score(new.drop(columns="y"), new["y"]) > -0.1
