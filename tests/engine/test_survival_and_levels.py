"""Time to an event and ordered levels, against statsmodels and plain counting."""

import numpy as np
import pytest
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.duration.survfunc import SurvfuncRight
from statsmodels.miscmodels.ordinal_model import OrderedModel

from neuropro import Caps, Design, Field, Project, RowPlan, UserError, from_frame
from neuropro.engine.data.split import Role
from neuropro.engine.fields import propose
from neuropro.engine.statistics.cox import Cox
from neuropro.engine.statistics.ordinal import ProportionalOdds
from neuropro.engine.statistics.survival import KaplanMeier, concordance, known_by
from tests.export.executors import check_export
from tests.making import SMALL, frame_of


def cohort(rows=300, seed=0):
    random = np.random.default_rng(seed)
    age, marker = random.normal(60, 10, rows).round(), random.normal(size=rows).round(2)
    score = 0.07 * (age - 60) + 0.8 * marker
    lives, leaves = random.exponential(30 * np.exp(-score)), random.uniform(0, 90, rows)
    stage = np.array(["I", "II", "III", "IV"])[np.digitize(1.5 * score + random.logistic(size=rows), [-2, 0, 2])]
    months, died = np.ceil(np.minimum(lives, leaves)), 1 * (lives < leaves)
    return frame_of({"age": age, "marker": marker, "months": months, "died": died, "stage": stage})


FRAME = cohort()
COLUMNS, TIMES, EVENTS = FRAME[["age", "marker"]].to_numpy(), FRAME.months.to_numpy(), FRAME.died.to_numpy() > 0
INPUTS, LEVELS = (Field("age"), Field("marker")), ("I", "II", "III", "IV")


@pytest.mark.parametrize("groups", [None, np.arange(300) // 3])
def test_cox_regression_agrees_with_statsmodels(groups):
    times = TIMES if groups is None else TIMES + np.arange(300) / 1000  # its sandwich knows only Breslow's ties
    expected = PHReg(times, COLUMNS, EVENTS, ties="efron").fit(groups=groups)
    found = Cox(np.unique(times, return_inverse=True)[1], EVENTS, np.ones(300)).infer(COLUMNS, groups)
    assert found.coefficients[:2] == pytest.approx(expected.params, rel=1e-4)
    assert np.sqrt(found.covariance.diagonal()[:2]) == pytest.approx(expected.bse, rel=1e-4 if groups is None else 0.01)


def test_proportional_odds_agrees_with_statsmodels():
    levels = np.searchsorted(LEVELS, FRAME.stage.to_numpy(str))
    model = OrderedModel(levels, COLUMNS - [60, 0], distr="logit")
    expected, found = model.fit(method="newton", disp=0), ProportionalOdds.of(levels, 4).infer(COLUMNS - [60, 0])
    assert found.coefficients[:2] == pytest.approx(expected.params[:2], rel=1e-3)
    assert -found.coefficients[2:] == pytest.approx(model.transform_threshold_params(expected.params)[1:-1], abs=1e-3)
    assert np.sqrt(found.covariance.diagonal()[:2]) == pytest.approx(expected.bse[:2], rel=1e-3)


def test_kaplan_meier_agrees_with_statsmodels():
    expected, found = SurvfuncRight(TIMES, EVENTS), KaplanMeier.of(TIMES, EVENTS)
    assert found.survival == pytest.approx(expected.surv_prob)
    assert (found.survival * np.sqrt(found.variances))[:-1] == pytest.approx(expected.surv_prob_se[:-1])
    happened, weights = known_by(20, TIMES + 0.5 * ~EVENTS, EVENTS)
    assert np.average(happened, weights=weights) == pytest.approx(1 - found.after(20))


def test_harrells_c_counts_the_pairs_and_its_interval_follows_the_jackknife():
    risks = COLUMNS[:, 0]  # with ties

    def by_counting(rows):
        times, events, risk = TIMES[rows], EVENTS[rows], risks[rows]
        earlier = events[:, None] & ((times[:, None] < times) | ((times[:, None] == times) & ~events))
        return np.mean((1 + np.sign(risk[:, None] - risk))[earlier] / 2)

    found = concordance(TIMES, EVENTS, risks)
    assert found.value == pytest.approx(by_counting(slice(None)))
    error = np.std([by_counting(np.arange(300) != row) for row in range(300)]) * np.sqrt(299)
    assert (found.high - found.low) / 3.92 == pytest.approx(error, rel=0.03)


@pytest.mark.parametrize(
    ("names", "target", "pair"),
    [
        (("months", "died"), "died", ("died", "months")),
        (("time", "status"), "time", ("status", "time")),
        (("Срок наблюдения, мес", "Инфаркт"), "Инфаркт", ("Инфаркт", "Срок наблюдения, мес")),
        (("protime", "died"), "died", ("died", None)),
        (("months", "bought"), "bought", ("bought", None)),
    ],
)
def test_a_follow_up_time_is_recognised_and_is_no_input(names, target, pair):
    frame = FRAME.drop(columns="stage").set_axis(["age", "marker", *names], axis=1)
    design = propose(frame, [target]).design
    assert (design.outputs[0].name, design.outputs[0].time) == pair
    assert (names[0] in [field.name for field in design.inputs]) == (pair[1] is None)


def found(output, operation="find", **arguments):
    project = Project()
    project.add_table(from_frame(FRAME.assign(change=FRAME.marker)))
    project.run(operation, design=Design(INPUTS, (output,), structure=SMALL, rows=RowPlan(holdout=0.2)), **arguments)
    return project


def test_the_risk_by_any_time_is_true_and_the_hazard_ratios_are_tabulated():
    project, new = found(Field("died", time="months")), cohort(500, seed=1)
    assert project.study().network.outputs[0].horizon == 12
    for horizon in (12, 36):
        study = project.run("set_horizon", horizon=horizon)
        truth = 1 - np.exp(-horizon / 30 * np.exp(0.07 * (new.age - 60) + 0.8 * new.marker))
        assert np.abs(study.predict(from_frame(new)).beside(new).died_probability - truth).mean() < 0.05
    report = study.risk()
    assert report.regression.sheet(report.ratio_title)[0][2] == "Hazard ratio"
    assert report.regression.ratios[1].low < np.exp(0.8) < report.regression.ratios[1].high
    assert report.tests[0].plots()[0].title == "Kaplan–Meier curves"
    with pytest.raises(UserError, match="longest follow-up"):
        project.run("set_horizon", horizon=1000)


OUTPUTS = pytest.mark.parametrize(
    "output", [Field("died", time="months"), Field("stage", levels=LEVELS)], ids=["time", "levels"]
)


@OUTPUTS
def test_a_card_and_a_trained_network_learn_it_and_are_exported(output, tmp_path):
    card, trained = found(output, caps=Caps(form="points")).study(), found(output, "create")
    trained.run("train")
    for study in (card, trained.run("simplify", steps=["neurons"])):
        statistics = study.test(from_frame(cohort(1000, seed=1))).outputs[0].statistics[Role.NEW]
        assert statistics.score.value > statistics.score.guess + 0.1
        for name in ("python", "sql", "c", "onnx"):
            check_export(name, study, cohort(12, seed=2), tmp_path)
    assert card.card().totals


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (Field("stage", levels=("I", "II")), "not among its ordered levels: III, IV"),
        (Field("stage", time="months"), "Say which state"),
        (Field("died", time="change"), "cannot be negative"),
        (Field("died", time="age"), "is the follow-up time"),
    ],
)
def test_mistakes_are_named(output, message):
    with pytest.raises(UserError, match=message):
        found(output, "create")


def test_a_follow_up_time_may_be_renamed():
    project = found(Field("died", time="months"))
    before = project.study().assessment.grades[0].score.value
    project.edit_table(next(iter(project.tables)), "rename_column", 2, "follow-up")
    study = project.study()
    assert study.network.outputs[0].time == study.network.design.outputs[0].time == "follow-up"
    assert study.assessment.grades[0].score.value == before
