import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from neuropro.sklearn import NeuroProClassifier, NeuroProRegressor
from tests.making import mixed, sample

# Folds are drawn by rows, so a weight of 2 and a row given twice lead to like formulas, but not to the very same one.
UNLIKE = {"check_sample_weight_equivalence_on_dense_data": "the search draws its folds by rows"}


@parametrize_with_checks([NeuroProClassifier(), NeuroProRegressor()], expected_failed_checks=lambda estimator: UNLIKE)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_frames_with_text_and_gaps():
    frame, new = mixed(300), mixed(200, seed=1)
    new.loc[0, ["a", "b", "soil", "spare"]] = None
    new.loc[1, "soil"] = "peat"
    columns = ["a", "b", "soil", "spare"]
    model = pickle.loads(pickle.dumps(NeuroProRegressor().fit(frame[columns], frame.amount)))
    assert model.score(new[columns], new.amount) > 0.9
    assert model.n_weights_ < 25
    assert "amount = " in model.verbalize()


def test_labels_come_back_exactly_as_given():
    inputs = np.repeat([[0.0], [1.0], [2.0]], 12, axis=0) + np.random.default_rng(0).normal(0, 0.05, (36, 1))
    for labels in (["a", "A", " a"], [10, 9, -1], [True, False, True]):
        answers = np.repeat(labels, 12)
        assert np.array_equal(NeuroProClassifier().fit(inputs, answers).predict(inputs), answers)


def test_a_pipeline_in_a_grid_search_on_two_processes():
    frame = sample("iris.csv")
    pipeline = make_pipeline(StandardScaler(), NeuroProClassifier())
    grid = GridSearchCV(pipeline, {"neuroproclassifier__max_weights": [2, 12]}, cv=3, n_jobs=2)
    grid.fit(frame.iloc[:, :-1], frame.iloc[:, -1])
    assert grid.best_params_ == {"neuroproclassifier__max_weights": 12}
    assert grid.best_score_ > 0.9


@pytest.mark.parametrize("form", ["equation", "network"])
def test_the_expression_gives_the_regressors_answers(form):
    frame = sample("beams.csv").dropna().head(150).rename(columns={"load_N": " load, N"})
    inputs = frame.drop(columns=["deflection_mm", "material"]).assign(light=frame.material == "titanium")
    model = NeuroProRegressor(form=form).fit(inputs, frame.deflection_mm)
    functions = {name: getattr(np, name) for name in ("exp", "log", "sqrt", "abs")}
    functions |= {"min": np.minimum, "max": np.maximum}
    assert "light" in model.expression_ and "deflection_mm = " in model.short_form()
    np.testing.assert_allclose(eval(model.expression_, functions, dict(inputs.items())), model.predict(inputs), 1e-7)
