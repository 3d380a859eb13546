"""The statistics of risk, against statsmodels and scikit-learn, and in simulations."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn import metrics
from sklearn.calibration import calibration_curve as sklearn_curve
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportion_confint

from neuropro.engine.statistics import calibration, discrimination
from neuropro.engine.statistics.logistic import fit_logistic, independent_columns, infer, logistic, logit


def cohort(rows=400, seed=0):
    random = np.random.default_rng(seed)
    columns = np.column_stack([random.normal(size=(rows, 2)), random.random(rows) < 0.3, np.ones(rows)])
    log_odds = columns @ [1.0, -0.5, 0.8, -1.2]
    return columns, random.random(rows) < logistic(log_odds), logistic(1.3 * log_odds + 0.4)


def ends(estimate):
    return [estimate.low, estimate.high]


def test_odds_ratios_are_those_of_statsmodels():
    columns, events, _ = cohort()
    ours, theirs = infer(columns, events), sm.Logit(events, columns).fit(disp=False)
    for index in range(4):
        assert ours.ratio(index).value == pytest.approx(np.exp(theirs.params[index]), rel=1e-5)
        assert ends(ours.ratio(index)) == pytest.approx(np.exp(theirs.conf_int()[index]), rel=1e-5)
        assert ours.p_value(index) == pytest.approx(theirs.pvalues[index], rel=1e-3)


def test_errors_over_subjects_are_those_of_statsmodels():
    columns, events, _ = cohort()
    groups = np.arange(400) // 4
    options = {"groups": groups, "use_correction": False}
    theirs = sm.Logit(events, columns).fit(disp=False, cov_type="cluster", cov_kwds=options)
    assert infer(columns, events, groups).covariance == pytest.approx(theirs.cov_params() * 100 / 99, rel=1e-4)


def test_ridge_and_weights_are_those_of_scikit_learn():
    columns, events, risks = cohort()
    theirs = LogisticRegression(C=0.2, tol=1e-10).fit(columns[:, :3], events, sample_weight=risks)
    ours = fit_logistic(columns, events, weights=risks, ridge=np.array([5, 5, 5, 0]))
    assert ours.coefficients == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)


def test_an_empty_cell_gets_firths_correction():
    """On a two-by-two table, Firth's estimate adds a half to each cell."""
    exposed, events = np.repeat([1, 0, 0], [8, 10, 30]), np.repeat([1, 1, 0], [8, 10, 30])
    inference = infer(np.column_stack([exposed, np.ones(48)]), events)
    assert inference.firth
    assert inference.ratio(0).value == pytest.approx(8.5 / 0.5 / (10.5 / 30.5), rel=1e-3)


def test_a_column_that_others_add_up_to_is_found():
    columns, _, _ = cohort()
    columns = np.column_stack([columns, 1 - columns[:, 2], np.zeros(400), columns[:, 0] ** 2])
    assert independent_columns(columns).tolist() == [True] * 4 + [False, False, True]


@pytest.mark.parametrize("digits", [1, 12])
def test_roc_auc_and_brier_are_those_of_scikit_learn(digits):
    _, events, risks = cohort()
    risks = risks.round(digits)
    curve = discrimination.roc_curve(events, risks)
    theirs = metrics.roc_curve(events, risks, drop_intermediate=False)
    assert np.allclose((curve.false_positives, curve.true_positives, curve.cutoffs), theirs)
    assert discrimination.auc(events, risks).value == pytest.approx(metrics.roc_auc_score(events, risks))
    assert calibration.brier_score(events, risks).value == pytest.approx(metrics.brier_score_loss(events, risks))


def test_the_paired_interval_agrees_with_the_jackknife():
    columns, events, risks = cohort(120)
    kept = ~np.eye(120, dtype=bool)
    gaps = [metrics.roc_auc_score(events[k], risks[k]) - metrics.roc_auc_score(events[k], columns[k, 0]) for k in kept]
    difference = discrimination.auc_difference(events, risks, columns[:, 0])
    assert difference.high - difference.value == pytest.approx(1.96 * np.std(gaps) * np.sqrt(119), rel=0.03)


@pytest.mark.parametrize(("subjects", "cases", "visits"), [(100, 30, 1), (100, 4, 1), (60, 20, 6)])
def test_the_interval_covers_the_true_auc(subjects, cases, visits):
    random, groups = np.random.default_rng(1), np.repeat(np.arange(subjects), visits)
    events, covered = groups < cases, 0
    for _ in range(300):
        markers = events + 0.96 * random.normal(size=subjects)[groups] + 0.28 * random.normal(size=len(groups))
        estimate = discrimination.auc(events, markers, groups if visits > 1 else None)
        covered += estimate.low <= 0.7602 <= estimate.high  # Φ(1/√2)
    assert 0.92 <= covered / 300 <= 0.99


def test_a_perfect_auc_on_few_rows_is_not_certain():
    events = np.arange(40) < 12
    estimate = discrimination.auc(events, events * 1.0)
    assert estimate.value == estimate.high == 1
    assert 0.75 < estimate.low < 0.95


def test_rows_of_one_class_have_no_auc_or_slope():
    events, risks = np.zeros(9, bool), np.linspace(0.1, 0.9, 9)
    assert np.isnan(discrimination.auc(events, risks).value)
    assert np.isnan(calibration.calibration_slope(events, risks).value)
    assert np.isnan(discrimination.at_cutoff(events, risks, 0.5).sensitivity.value)


def test_a_cutoffs_measures_are_those_of_the_libraries():
    _, events, risks = cohort()
    measures = discrimination.at_cutoff(events, risks, 0.3)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(events, risks >= 0.3)
    assert (measures.true_positives, measures.false_positives, measures.false_negatives) == (tp, fp, fn)
    for estimate, right, wrong in (
        (measures.sensitivity, tp, fn),
        (measures.specificity, tn, fp),
        (measures.positive_predictive_value, tp, fp),
        (measures.negative_predictive_value, tn, fn),
    ):
        assert estimate.value == pytest.approx(right / (right + wrong))
        assert ends(estimate) == pytest.approx(proportion_confint(right, right + wrong, method="wilson"))


def test_copies_of_a_subject_do_not_narrow_an_interval():
    _, events, risks = cohort()
    copies = np.repeat(np.arange(400), 5)
    for measure in (
        discrimination.auc,
        calibration.brier_score,
        lambda events, risks, groups=None: discrimination.at_cutoff(events, risks, 0.3, groups).sensitivity,
    ):
        assert ends(measure(events[copies], risks[copies], copies)) == pytest.approx(
            ends(measure(events, risks)),
            abs=2e-3,  # groups get Student's quantile
        )


def test_calibration_is_that_of_the_libraries():
    _, events, risks = cohort()
    slope = sm.Logit(events, sm.add_constant(logit(risks))).fit(disp=False)
    intercept = sm.GLM(events * 1.0, np.ones(400), sm.families.Binomial(), offset=logit(risks)).fit()
    assert ends(calibration.calibration_slope(events, risks)) == pytest.approx(slope.conf_int()[1], abs=1e-5)
    assert ends(calibration.calibration_intercept(events, risks)) == pytest.approx(intercept.conf_int()[0], abs=1e-5)
    observed, predicted = sklearn_curve(events, risks, n_bins=10, strategy="quantile")
    bins = calibration.calibration_curve(events, risks)
    assert [group.observed.value for group in bins] == pytest.approx(observed)
    assert [group.predicted for group in bins] == pytest.approx(predicted)


def test_net_benefit_follows_from_the_confusion_matrix():
    _, events, risks = cohort()
    risks, thresholds = risks.round(1), np.array([0.1, 0.3, 0.55])
    for threshold, benefit in zip(thresholds, calibration.net_benefit(events, risks, thresholds), strict=True):
        (_, false), (_, true) = metrics.confusion_matrix(events, risks >= threshold)
        assert benefit == pytest.approx((true - false * threshold / (1 - threshold)) / 400)
