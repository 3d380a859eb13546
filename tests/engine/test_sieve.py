import numpy as np
import pandas as pd

from neuropro import from_frame
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import RowPlan
from neuropro.engine.learning import prepare
from neuropro.engine.search.finding import blank_network
from neuropro.engine.search.sieve import idle_fields
from tests.making import design_for


def kept(columns):
    frame = from_frame(pd.DataFrame(columns)).frame
    dataset = Dataset.of(design_for(frame, rows=RowPlan(holdout=0.0, detect=False)), frame)
    network, examples = prepare(blank_network(dataset), dataset)
    idle = idle_fields(network.inputs, examples.training)
    return {code.name for code, passed_over in zip(network.inputs, idle, strict=True) if not passed_over}


def test_among_many_columns_a_slope_a_bend_and_a_product_are_kept():
    random = np.random.default_rng(0)
    v = random.normal(size=(150, 800))
    y = v[20] * v[90] + np.cos(v[41]) - v[133] + 0.3 * random.normal(size=800)
    names = kept({f"v{k}": line for k, line in enumerate(v)} | {"y": y})
    assert names >= {"v20", "v90", "v41", "v133"} and len(names) < 20


def test_of_two_fields_of_many_states_the_one_that_matters_is_kept_with_every_plain_input():
    random = np.random.default_rng(0)
    (shop, day), (x, noise) = random.integers(40, size=(2, 1000)), random.normal(size=(2, 1000))
    y = x + random.normal(size=40)[shop] + random.normal(size=1000)
    states = {"colour": [f"c{n}" for n in shop], "shade": [f"s{n}" for n in day]}
    assert kept(states | {"x": x, "noise": noise, "y": y}) == {"colour", "x", "noise"}
