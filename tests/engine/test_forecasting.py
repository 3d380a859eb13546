import json

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.arima.model import ARIMA

from neuropro import UserError, forecast, read_table
from neuropro.engine.forecasting import arima
from neuropro.engine.forecasting.timeline import series_of
from neuropro.export.charts.outlook import outlook_plot
from neuropro.formula import evaluate
from tests.making import frame_of


def dated(values, frequency="MS", start="2001-01-01"):
    return frame_of({"date": pd.date_range(start, periods=len(values), freq=frequency), "sales": values})


def growing(count=144, season=12, seed=0):
    random, steps = np.random.default_rng(seed), np.arange(count)
    pattern = np.resize(random.normal(0, 0.2, season), count)
    return np.exp(3 + 0.015 * steps + pattern + random.normal(0, 0.02, count))


def worked_out(recurrence, steps):
    """Line by line, as a reader of the formula would."""
    history, answers = {name: list(values) for name, values in recurrence.past.items()}, []
    for step in range(1, steps + 1):
        known = {"t": float(step)}
        for name, values in history.items():
            known |= {f"{name}(t-{lag})": values[-lag] for lag in range(1, len(recurrence.past[name]) + 1)}
        for name, expression in recurrence.lines.items():
            known[name] = float(evaluate(expression, known))
        for name, values in history.items():
            values.append(known.get(f"{name}(t)", 0.0))
        answers.append(known[next(reversed(recurrence.lines))])
    return np.array(answers)


def test_the_fit_and_its_forecasts_are_those_of_statsmodels():
    values = np.log(growing(80, 4)) + np.cumsum(np.random.default_rng(1).normal(0, 0.03, 80))
    ours = arima.fit(arima.Orders(1, 1, 0, 4, constant=False), values, 5)
    model = ARIMA(values, order=(1, 1, 0), seasonal_order=(0, 1, 1, 4))
    theirs = model.smooth([-ours.ar[1], ours.ma[4], ours.variance])
    assert ours.paths(values, 1, 9)[0] == pytest.approx(theirs.forecast(9), abs=1e-5)
    assert theirs.llf > model.fit().llf - 0.1
    assert ours.deviations(9) == pytest.approx(theirs.get_forecast(9).se_mean, rel=0.06)
    earlier = ARIMA(values[:-3], order=(1, 1, 0), seasonal_order=(0, 1, 1, 4)).smooth(theirs.params)
    assert ours.paths(values, 4, 9)[0] == pytest.approx(earlier.forecast(9), abs=1e-5)


def test_the_season_the_trend_and_the_scale_are_found():
    values = growing(168)
    outlook = forecast(dated(values[:144]), "sales", 24)
    assert outlook.predicted == pytest.approx(values[144:], rel=0.15)
    assert np.mean((outlook.low < values[144:]) & (values[144:] < outlook.high)) > 0.9
    assert (outlook.periods, outlook.facts()["scale"]) == ([12], "log") and outlook.trend > 0
    assert outlook.better and "the same month last year" in outlook.verdict
    table = outlook.table()
    assert list(table) == ["date", "sales_predicted", "sales_low", "sales_high"]
    assert list(table["date"]) == list(pd.date_range("2013-01-01", periods=24, freq="MS"))


def test_a_cycle_of_years_is_followed():
    values, noise = np.zeros(210), np.random.default_rng(0).normal(size=210)
    for year in range(2, 210):
        values[year] = 1.6 * values[year - 1] - 0.92 * values[year - 2] + noise[year]
    outlook = forecast(frame_of({"year": 1800 + np.arange(200), "count": values[:200]}), steps=10)
    assert outlook.better and not outlook.periods and list(outlook.table()["year"]) == list(range(2000, 2010))


def test_days_have_a_week_and_a_year():
    days, random = np.arange(1200), np.random.default_rng(0)
    truth = 50 + 10 * np.sin(2 * np.pi * days / 365.25) + 4 * (days % 7 == 2)
    outlook = forecast(dated((truth + random.normal(size=1200))[:1100], "D"), steps=100)
    assert outlook.periods == [7, 365.25] and np.abs(outlook.predicted - truth[1100:]).mean() < 1
    assert worked_out(outlook.formula, 100) == pytest.approx(outlook.predicted)


def test_a_season_is_found_without_dates():
    outlook = forecast(frame_of({"level": growing(90, 9)}))
    assert outlook.periods == [9] and "order" in outlook.notes[0] and outlook.table()["Step"][0] == 91


@pytest.mark.parametrize("seed", range(6))
def test_a_random_walk_is_no_better_than_its_last_value(seed):
    outlook = forecast(dated(100 + np.cumsum(np.random.default_rng(seed).normal(size=150))), steps=12)
    assert not outlook.better and "no better than “same as the last value”" in outlook.verdict


@pytest.mark.parametrize(
    "values",
    [
        growing(60),
        growing(40, 4) - 30,
        np.random.default_rng(0).poisson(0.4, 50) * 1.0,
        np.linspace(30, 1, 30),
        np.full(30, 7.0),
        np.zeros(30),
        np.array([3.0, 1, 4, 1, 5]),
        np.resize([1.0, 5, 2], 48),
        1e12 + growing(50),
        1e-9 * growing(50),
    ],
)
def test_the_formula_gives_the_forecast_and_the_band_holds_it(values):
    outlook = forecast(dated(values), steps=30)
    assert worked_out(outlook.formula, 30) == pytest.approx(outlook.predicted, rel=1e-6, abs=1e-9 * np.ptp(values))
    assert np.all(outlook.low <= outlook.predicted) and np.all(outlook.predicted <= outlook.high)
    assert np.isfinite(outlook.high).all() and (values.min() < 0 or outlook.low.min() >= 0)
    assert "sales(t) = " in outlook.formula.text() and "nan" not in outlook.findings + outlook.verdict
    assert np.isfinite(outlook_plot(outlook).limits()).all()


def test_the_test_on_the_past_sees_nothing_later():
    values = growing(100)
    changed = np.append(values[:80], values[80:][::-1] * 3)
    first, second = (forecast(dated(series), steps=6).test for series in (values, changed))
    assert np.array_equal(first.predicted[:30], second.predicted[:30])


def test_order_gaps_and_stray_rows_change_little():
    frame = dated(growing())
    clean = forecast(frame, steps=12)
    assert np.array_equal(forecast(frame.iloc[::-1].reset_index(drop=True), steps=12).predicted, clean.predicted)
    frame.loc[[20, 130, 131], "sales"] = np.nan
    more = pd.DataFrame({"date": pd.to_datetime(["2013-01-01", None]), "sales": [np.nan, 1e5]})  # a plan, and a total
    messy = forecast(frame_of(pd.concat([frame.drop([50, 141]), frame[:2], more], ignore_index=True)), steps=12)
    assert messy.predicted == pytest.approx(clean.predicted, rel=0.03)
    assert messy.table()["date"].equals(clean.table()["date"]) and "5" in messy.notes[-1]


def test_a_slipped_decimal_point_is_set_aside_and_a_yearly_peak_is_not():
    values = 100 + np.random.default_rng(0).normal(size=120) + 5 * np.sin(np.arange(120) * np.pi / 6)
    slipped = forecast(dated(values * np.where(np.arange(120) == 110, 10, 1)), steps=12)
    assert slipped.predicted == pytest.approx(forecast(dated(values), steps=12).predicted, rel=0.01)
    assert "2010-03-01" in slipped.notes[0]
    assert not series_of(dated(values * np.where(np.arange(120) % 12 == 2, 10, 1)), "sales").notes


MONTHS, QUARTERS = (pd.date_range("2019-01-01", "2021-12-01", freq=frequency) for frequency in ("MS", "QS"))
RUSSIAN = ("янв", "фев", "мар", "апр", "май", "июн", "июл", "авг", "сен", "окт", "ноя", "дек")


@pytest.mark.parametrize(
    ("columns", "season", "following"),
    [
        *(
            ({"when": MONTHS.strftime(style)}, 12, "2022-01-01")
            for style in ("%Y-%m", "%b %Y", "%b-%y", "%m/%Y", "%YM%m")
        ),
        *(({"when": MONTHS.strftime(style).astype(float)}, 12, "2022-01-01") for style in ("%Y%m", "%m.%Y", "%Y.%m")),
        ({"when": [f"{RUSSIAN[day.month - 1]}. {day.year} г." for day in MONTHS]}, 12, "2022-01-01"),
        ({"when": [f"{day.year} Q{day.quarter}" for day in QUARTERS]}, 4, "2022-01-01"),
        (
            {"when": [f"{('I', 'II', 'III', 'IV')[day.quarter - 1]} кв. {day.year}" for day in QUARTERS]},
            4,
            "2022-01-01",
        ),
        ({"year": MONTHS.year, "month": MONTHS.month_name()}, 12, "2022-01-01"),
        ({"year": QUARTERS.year, "quarter": QUARTERS.quarter}, 4, "2022-01-01"),
        ({"when": MONTHS + pd.offsets.MonthEnd()}, 12, "2022-01-31"),
        ({"when": MONTHS + pd.Timedelta(days=14)}, 12, "2022-01-15"),
        ({"row": range(36), "time": (2019 + np.arange(36) / 12).round(3)}, 12, 2022),
        ({"year": [1990, 1991, 1992, 1994, 1995, 1996][::-1]}, 1, 1997),
        ({"census": range(1900, 2000, 10)}, 1, 2000),
        ({"when": pd.bdate_range("2024-01-01", "2024-03-01")}, 5, "2024-03-04"),
        ({"when": pd.date_range("2024-01-07", "2024-03-03", freq="W")}, 1, "2024-03-10"),
        ({"when": pd.date_range("2024-01-01", periods=72, freq="h")}, 24, "2024-01-04"),
    ],
)
def test_dates_as_people_write_them(columns, season, following):
    frame = frame_of(columns)
    series = series_of(frame.assign(sales=np.sqrt(np.arange(len(frame)) % 7 + 0.5)), "sales")
    assert series.calendar.rhythm.season == season and len(series.values) <= len(frame) + 1
    expected = np.datetime64(following) if isinstance(following, str) else pytest.approx(following, abs=0.001)
    assert series.moments(1, 1)[0] == expected


def test_errors_name_their_cause():
    frame = dated(growing(30))
    for table, how, words in (
        (frame[:3], {}, "at least 5"),
        (frame, {"steps": 0}, "from 1 to 1000"),
        (frame, {"column": "profit"}, "no field “profit”"),
        (frame, {"column": "date"}, "not a number"),
        (frame.assign(shop="A"), {"date": "shop"}, "holds no dates"),
        (pd.concat([frame, frame.assign(sales=1.0)], ignore_index=True), {}, "several values at date = 2001-01-01"),
    ):
        with pytest.raises(UserError, match=words):
            forecast(table, **how)


def test_real_series(shared):
    folder, scores = shared / "series", []
    for name, facts in json.loads((folder / "index.json").read_text()).items():
        frame, season = read_table(folder / f"{name}.csv"), facts["season"]
        steps, values = 10 if season == 1 else 2 * season, frame["value"].to_numpy()
        errors = forecast(frame[:-steps], "value", steps).predicted - values[-steps:]
        scores.append(np.abs(errors).mean() / np.abs(values[season:-steps] - values[: -season - steps]).mean())
    assert np.mean(scores) < 1.3
