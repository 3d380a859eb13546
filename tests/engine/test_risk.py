"""What is printed of a model of risk: the regression's table, the nomogram and the card."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from neuropro.engine.analysis.nomogram import nomogram
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.analysis.regression import regression
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Layers, RowPlan
from neuropro.engine.event import set_event
from neuropro.engine.learning import create
from neuropro.errors import UserError
from neuropro.export.charts.nomogram import nomogram_plot
from neuropro.plots import Text
from tests.making import design_for, frame_of, sample, trained

PATIENTS = sample("patients.csv")
ALL_ROWS = RowPlan(holdout=0.0, validation=False)


def regressed(frame):
    dataset = Dataset.of(design_for(frame, "complication", rows=ALL_ROWS), frame)
    return regression(create(dataset), dataset)


def test_the_table_of_odds_ratios_is_that_of_statsmodels():
    frame = PATIENTS.assign(ward=np.resize(["east", "north", "north", "west"], 600))
    frame = frame_of(frame[["age", "diabetes", "ward", "creatinine", "complication"]])
    model = "y ~ age + diabetes + C(ward, Treatment('north')) + creatinine"
    theirs = smf.logit(model, frame.astype({"ward": object}).assign(y=1 * (frame.complication == "yes"))).fit(disp=0)
    order, ours = [4, 1, 2, 3, 5, 0], regressed(frame)
    assert ours.inference.coefficients == pytest.approx(theirs.params.iloc[order].tolist(), rel=1e-4)
    assert np.sqrt(ours.inference.covariance.diagonal()) == pytest.approx(theirs.bse.iloc[order].tolist(), rel=1e-4)
    _, age, diabetes, east, *_ = ours.sheet("OR")
    assert age[:3] == ["age", "for each 10 more", f"{np.exp(10 * theirs.params.age):.2f}"]
    assert (diabetes[1], east[1]) == ("yes against no", "east against north")


def test_a_copy_of_an_input_is_left_out_and_too_many_terms_are_refused():
    assert regressed(frame_of(PATIENTS.assign(months=12 * PATIENTS.age))).aliased == ("months",)
    with pytest.raises(UserError, match="cannot be fitted to 16 rows"):
        regressed(PATIENTS.iloc[20:36])


def read_off(chart, network):
    """Random cases on the scales' ticks, and the output's measure for the total of their points."""
    random = np.random.default_rng(0)
    ticks = [random.integers(len(scale.points), size=50) for scale in chart.scales]
    cases = {scale.name: np.array(scale.labels)[places] for scale, places in zip(chart.scales, ticks, strict=True)}
    totals = sum(scale.points[places] for scale, places in zip(chart.scales, ticks, strict=True))
    output = network.outputs[0]
    measures = output.measures(chart.signals)[max(output.measure_lines)]
    assert measures[-1] > measures[0]
    return frame_of(pd.DataFrame(cases)), np.interp(totals, chart.totals, measures)


@pytest.mark.parametrize("event", ["yes", "no"])
def test_a_nomogram_gives_the_risks_of_a_network_with_one_neuron(event):
    network = set_event(trained(PATIENTS, structure=Layers((1,), (1.0,))), event=event)
    chart = nomogram(network)
    cases, risks = read_off(chart, network)
    assert risks == pytest.approx(predict(network, cases).results()["complication_probability"], abs=2e-3)
    assert chart.scales[0].points.max() == pytest.approx(100)
    assert "emergency" in [mark.text for mark in nomogram_plot(network).marks if isinstance(mark, Text)]


def test_a_network_whose_inputs_interact_has_no_nomogram():
    assert nomogram(trained(PATIENTS, structure=Layers((3,)))) is None


def test_the_event_and_the_cutoff_change_without_training():
    network = trained(PATIENTS, structure=Layers((2,)))
    risks = predict(network, PATIENTS).results()["complication_probability"]
    moved = set_event(network, cutoff=0.2)
    turned = set_event(moved, event="no")
    for changed, expected in ((moved, risks), (turned, 1 - risks)):
        results = predict(changed, PATIENTS).results()
        assert results["complication_probability"].tolist() == pytest.approx(expected.tolist())
        assert ((results["complication_predicted"] == "yes") == (risks > 0.2)).all()
    assert turned.design.outputs[0] == replace(network.design.outputs[0], event="no", cutoff=0.8)
    with pytest.raises(UserError):
        set_event(network, cutoff=1.5)
