"""The search for laws, and its parts against independent arithmetic."""

import numpy as np
import pytest
from scipy import stats

from neuropro.engine.search.equations.algebra import Prices, cleared, from_baseline, simplest
from neuropro.engine.search.equations.fitting import Fitter
from neuropro.engine.search.equations.regression import RIDGES, Basis, Stepwise, forms
from neuropro.engine.search.equations.sample import Sample
from neuropro.engine.search.equations.terms import Factor, Term, bracket, call, loosened, values_of
from neuropro.engine.search.equations.writing import written
from neuropro.sklearn import NeuroProRegressor
from tests.making import frame_of

PRICES = Prices(2.0, 5.0, frozenset(range(3)), frozenset(), frozenset())


def sample_of(inputs, target):
    return Sample.of(inputs, target, np.ones(len(target)), np.arange(len(inputs)))


def random_sum(random, depth=2):
    """Positive on inputs from 1 to 2."""

    def factor():
        power = float(random.choice([1, -1, 2, 0.5, 0.37]))
        if not depth or random.random() < 0.6:
            return Factor(int(random.integers(3)), power)
        inner = random_sum(random, depth - 1)
        return [bracket(*inner, power=power), call("tanh", *inner), call("exp", Term(0.3, (call("sin", *inner),)))][
            random.integers(3)
        ]

    return tuple(
        Term(float(random.choice([1, 2, 0.731])), tuple(factor() for _ in range(random.integers(3))))
        for _ in range(random.integers(1, 4))
    )


@pytest.mark.parametrize("seed", range(40))
def test_rewriting_recording_and_writing_keep_the_values(seed):
    random = np.random.default_rng(seed)
    inputs, terms = random.uniform(1, 2, (3, 30)), random_sum(random)
    expected = values_of(terms, inputs)
    short = simplest(terms, PRICES)
    assert values_of(short, inputs) == pytest.approx(expected)
    assert values_of(cleared(short), inputs) == pytest.approx(expected)
    assert Fitter(sample_of(inputs, expected)).answers(terms) == pytest.approx(expected)
    assert written([short], [np.arange(3)], 3, ()).respond(inputs)[0] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(8))
def test_the_jacobian_is_that_of_finite_differences(seed):
    random = np.random.default_rng(seed)
    inputs = random.uniform(1, 2, (3, 20))
    fitter = Fitter(sample_of(inputs, random.normal(size=20)))
    recording = fitter.record(loosened(random_sum(random), frozenset(range(3))))
    fit = recording.fit(fitter.sheet, 0, 0.0)
    jacobian = fitter.sheet.jacobian[:, :20].copy()
    for line, step in enumerate(1e-6 * np.eye(len(fit.numbers))[fit.free]):
        above, below = (values_of(recording.with_numbers(fit.numbers + sign * step), inputs) for sign in (1, -1))
        assert jacobian[line] == pytest.approx((above - below) / 2e-6, rel=1e-4, abs=1e-6)


def test_a_pole_beside_the_data_loses():
    inputs = np.linspace(1, 2, 50)[None]
    fitter = Fitter(sample_of(inputs, inputs[0]))

    def with_pole_at(place):
        return (Term(0.05, (bracket(Term(1.0, (Factor(0),)), Term(-place), power=-1.0),)),)

    assert fitter.score(with_pole_at(0.5))
    assert not fitter.score(with_pole_at(0.98))


def test_an_equation_runs_away_if_a_new_mixture_of_the_inputs_makes_it():
    random = np.random.default_rng(0)
    size = np.exp(random.uniform(0, 4, 80))
    inputs = np.array([size, size * random.uniform(0.8, 1.2, 80)])  # the ratio is never far from 1
    ratio = Term(1.0, (Factor(0), Factor(1, -1.0)))
    sample = sample_of(inputs, np.exp(inputs[0] / inputs[1]) + size)
    wild, tame = (Term(1.0, (call("exp", ratio),)), Term(1.0, (Factor(0),))), (ratio, Term(1.0, (Factor(0),)))
    assert Fitter(sample).score(wild) and sample.runs_away(wild) and not sample.runs_away(tame)


def test_every_regression_written_out_answers_as_it_was_fitted():
    random = np.random.default_rng(0)
    inputs = random.uniform(1, 3, (3, 60))
    sample = sample_of(inputs, np.exp(inputs[0] * inputs[1] / 4) + inputs[2] ** 2)
    for basis, link in forms(sample):
        features = basis.features(inputs)
        for model in Stepwise(basis, link, features, sample.target, sample.weights).ladder(4):
            assert values_of(model.terms(), inputs) == pytest.approx(model.answers(features))


def test_the_evidence_is_the_normal_density_with_the_slopes_integrated_out():
    random = np.random.default_rng(1)
    inputs = random.normal(size=(2, 12))
    lengths, densities = [], []
    for target in (inputs[0] + random.normal(size=12), inputs[1] + 0.1 * random.normal(size=12)):
        target = stats.zscore(target)
        basis = Basis.of(sample_of(inputs, target), logarithms=False, curves=False)
        lengths.append(Stepwise(basis, 1.0, basis.features(inputs), target, np.ones(12)).shrunk([0, 1])[0].length)
        scaled = stats.zscore(inputs, axis=1)
        shapes = [np.eye(12) + scaled.T @ scaled / (12 * ridge) for ridge in RIDGES]
        densities.append(sum(np.linalg.det(s) ** -0.5 * (target @ np.linalg.solve(s, target)) ** -5.5 for s in shapes))
    assert lengths[0] - lengths[1] == pytest.approx(np.log(densities[1] / densities[0]))


LAWS = {
    "a power law": (lambda a, b, c: 3.7 * a * b**3 / np.sqrt(c), 2),
    "saturation": (lambda a, b, c: 9.3 * a * b * c / (6.3 + b * c), 2),
    "a sum in a denominator": (lambda a, b, c: a * b / (b + c), 1),
    "a root of a sum": (lambda a, b, c: np.sqrt(a**2 + (b * c) ** 2), 3),
    "an exponential of a ratio": (lambda a, b, c: a * (1 - np.exp(-b / c)), 1),
    "a wave": (lambda a, b, c: a * np.sin(2.3 * b), 1),
}


@pytest.mark.parametrize("name", LAWS)
def test_a_law_is_found_and_holds_beyond_the_table(name):
    law, numbers = LAWS[name]
    random = np.random.default_rng(0)
    seen, new = (frame_of(dict(zip("abcd", random.uniform(*ends, (4, 200)), strict=True))) for ends in ((2, 4), (1, 5)))
    measured = law(seen.a, seen.b, seen.c) * (1 + 0.01 * random.normal(size=200))
    model = NeuroProRegressor().fit(seen, measured)
    assert model.score(new, law(new.a, new.b, new.c)) > 0.9995
    assert model.n_weights_ == numbers


@pytest.mark.parametrize("rows", [12, 40, 200])
def test_noise_yields_no_law(rows):
    random = np.random.default_rng(rows)
    inputs = frame_of(dict(zip("abcd", random.uniform(1, 5, (4, rows)), strict=True)))
    model = NeuroProRegressor().fit(inputs, 10 + random.normal(size=rows))
    assert not any(point.landmark == "law" for point in model.network_.findings.points)
    assert model.network_.findings.verdict == "nothing"
    assert model.predict(inputs).std() < 0.5


@pytest.mark.parametrize("law", [lambda dose: 9.4 * dose / (0.7 + dose), lambda dose: 48 * (1 - np.exp(-0.6 * dose))])
def test_a_response_that_starts_from_a_dose_of_zero_levels_off(law):
    dose = np.repeat([0, 0.1, 0.2, 0.5, 1, 2, 5, 10], 3)
    measured = law(dose) + 0.01 * law(dose).max() * np.random.default_rng(0).normal(size=len(dose))
    model, new = NeuroProRegressor().fit(frame_of({"dose": dose}), measured), np.array([0, 0.3, 3, 100])
    assert model.predict(frame_of({"dose": new})) == pytest.approx(law(new), rel=0.04)


def test_a_small_noisy_experiment_gets_its_power_law():
    random = np.random.default_rng(2)
    mass = np.exp(random.uniform(0, 7, 25))
    model = NeuroProRegressor().fit(frame_of({"mass": mass}), 3 * mass**0.73 * np.exp(0.3 * random.normal(size=25)))
    new = np.geomspace(0.5, 3000, 9)
    assert model.predict(frame_of({"mass": new})) == pytest.approx(3 * new**0.73, rel=0.3)
    assert model.n_weights_ == 2


def test_a_factor_for_a_state_is_written_from_the_usual_state():
    other_way = Term(2.2, (Factor(0), Factor((Term(1.0, (Factor(1),)), Term(1.25)))))
    usual = from_baseline(other_way, frozenset({1}))
    assert usual == Term(2.75, (Factor(0), Factor((Term(0.8, (Factor(1),)), Term(1.0)))))
    assert from_baseline(other_way, frozenset()) == other_way


def test_a_steady_rise_over_calendar_years_is_fitted():
    """Its power law has so huge an exponent that it underflows."""
    years = np.arange(1900, 1934, 0.25)
    values = 24000 * np.exp(0.024 * (years - 1900)) * (1 + 0.04 * np.tile([-1, 0, 0, 1], 34))
    assert NeuroProRegressor().fit(years[:, None] + 55, values).score(years[:, None] + 55, values) > 0.95
