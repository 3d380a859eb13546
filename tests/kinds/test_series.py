import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neuropro.cli import main
from neuropro.engine.data.split import Role
from neuropro.engine.learning import prepare
from neuropro.engine.series import Windows, window_table
from neuropro.errors import UserError
from neuropro.locations import SAMPLES
from neuropro.project import Project
from tests.kinds.making import created, trained


def windows(values, **how):
    return window_table(pd.DataFrame({"v": np.asarray(values, float)}), "v", Windows(**how))


def study_of(values, kind="adaline", **how):
    frame = windows(values, **how)
    return trained(frame, frame.columns[-1:], kind)


def test_windows_of_values_and_of_changes():
    plain, changes = (windows([10, 20, 30, 15, 30], length=2, horizon=2, changes=flag) for flag in (False, True))
    assert plain.iloc[0].to_dict() == {"v(t-1)": 10, "v(t)": 20, "v(t+2)": 15}
    assert changes.iloc[0].to_dict() == {"v(t=now)": 30, "v%(t-1)": 100, "v%(t)": 50, "v%(t+2)": 0}
    assert plain["v(t+2)"].isna().tolist() == [False, False, True, True]


def test_a_turn_is_a_large_enough_move_against_the_trend():
    turns = windows([5, 3, 6, 9, 8, 12, 7], length=2, target="turn", threshold=1)["v turn(t+1)"]
    assert turns.fillna("").tolist() == ["up", "none", "none", "up", "down", ""]


def test_a_series_listed_newest_first_is_put_in_order():
    frame = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=9), "v": np.arange(9.0) ** 2})
    pd.testing.assert_frame_equal(window_table(frame[::-1], "v", Windows(3)), window_table(frame, "v", Windows(3)))


@pytest.mark.parametrize(
    ("values", "how", "cause"),
    [([1, 2, 3], {}, "at least 9"), ([1, 0, 2, 3], {"length": 1, "changes": True}, "above zero")],
)
def test_impossible_windows_are_refused(values, how, cause):
    with pytest.raises(UserError, match=cause):
        windows(values, **how)


@given(st.integers(1, 9), st.integers(1, 5), st.booleans(), st.integers(70, 200), st.booleans())
def test_no_value_is_on_both_sides_of_a_split(length, horizon, changes, count, resorted):
    frame = windows(np.random.default_rng(count).uniform(1, 2, count), length=length, horizon=horizon, changes=changes)
    project = created(frame, frame.columns[-1:], "layered")
    if resorted:
        (table,) = project.tables
        project.edit_table(table, "sort_rows", 1)
        project.run("create", design=project.study().network.design)
    split = project.study().network.split
    labelled = split.ids < len(frame) - horizon
    sides = [split.ids[labelled & (split.roles == role)] for role in (Role.TRAINING, Role.VALIDATION, Role.HOLDOUT)]
    assert sides[-1].max() == len(frame) - horizon - 1
    values = np.concatenate([np.unique(side[:, None] + np.arange(1 - length - changes, horizon + 1)) for side in sides])
    assert (np.diff(values) > 0).all()


@pytest.mark.parametrize("changes", [False, True])
@pytest.mark.parametrize("kind", ["layered", "adaline"])
def test_on_a_random_walk_nothing_claims_to_beat_the_last_value(kind, changes):
    for seed in range(6):
        study = study_of(500 + np.random.default_rng(seed).normal(size=500).cumsum(), kind, changes=changes)
        assert "not shown to be any better" in study.forecast(5).verdict
        assert study.assessment.poor
        assert "ame as the last value" in study.assessment.lines()[0]


@pytest.mark.parametrize("horizon", [1, 3])
@pytest.mark.parametrize("changes", [False, True])
def test_a_wave_is_continued(horizon, changes):
    wave = 100 + np.sin(np.arange(412) / 3)
    study = study_of(wave[:400], horizon=horizon, changes=changes)
    result = study.forecast(12)
    np.testing.assert_allclose(result.history, wave[400 - len(result.history) : 400])
    np.testing.assert_allclose(result.future, wave[400:], atol=0.05)
    assert result.own_trial.better
    assert not study.assessment.poor
    held = np.flatnonzero(~np.isnan(result.checked))
    naive = np.sqrt(np.mean((result.history[held] - result.history[held - horizon]) ** 2))
    assert result.own_trial.naive_error == pytest.approx(naive)


def test_only_a_network_of_the_series_alone_can_forecast():
    frame = windows(np.arange(60) % 7, length=2).assign(rain=np.arange(59) % 3 * 1.0)
    with pytest.raises(UserError, match="rain"):
        trained(frame, ["v(t+1)"], "adaline").forecast(3)
    with pytest.raises(UserError, match="window table"):
        trained(frame, ["rain"], "adaline").forecast(3)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_quotes_go_through_the_commands_as_they_are(suffix, tmp_path, capsys):
    table, project = str(tmp_path / f"windows.{suffix}"), str(tmp_path / "p.npro")
    assert main(["windows", str(SAMPLES / "dem_usd_quotes.txt"), "--length", "4", "--changes", "-o", table]) == 0
    assert main(["train", table, "--target", "x3%(t+1)", "--layers", "3", "-o", project]) == 0
    network = Project.open(project).study().network
    assert (len(network.inputs), network.design.rows.last_rows, network.design.rows.guard) == (4, True, 5)
    capsys.readouterr()
    assert main(["forecast", project, "--steps", "3", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["last_value"], len(result["forecast"]), result["holdout"][0]["better"]) == (0.5639, 3, False)


def test_windows_that_are_completed_or_added_later_join_the_hold_out():
    values = np.random.default_rng(0).normal(size=140)
    network = study_of(values[:120]).network
    later, _ = prepare(network, network.dataset(windows(values)))
    assert later.split.roles[len(network.split.roles) - 2 :].tolist() == [Role.HOLDOUT] * 22
