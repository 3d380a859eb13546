"""The linear model that every formula is held against: ridge or logistic regression on standardized inputs."""

from dataclasses import replace

import numpy as np

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.examples import Examples, make_examples, sample
from neuropro.engine.kernels.layout import DISTANCE, Rows
from neuropro.engine.learning import prepare
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.search.scaling import standardized
from neuropro.engine.training.descent import Descent, Patience
from neuropro.engine.training.objective import Criterion, Objective

MOST_ROWS = 100_000
PATIENCE = Patience(400, 10, 1e-4)


def linear_model(network: Network, rows: Rows) -> Layered:
    """The penalty is that of scikit-learn's defaults. Two classes share a signal, whose weights count double."""
    blank = Layered.blank((network.inputs.width, network.outputs.width), [Activation()], None)
    criterion = Criterion.of(network, rows.size)
    two_classes = np.all((criterion.heads["count"] == 1) & (criterion.heads["kind"] != DISTANCE))
    criterion = replace(criterion, lasso=0.0, ridge=(2.0 if two_classes else 0.5) / rows.size)
    return Descent(Objective(blank, criterion), Examples(rows), "limited bfgs", PATIENCE).run()


def fit_linear(network: Network, dataset: Dataset) -> Work:
    """Give an untrained network the linear model of its training rows."""
    network, examples = prepare(network, dataset)
    network = standardized(network, dataset, examples)
    yield Progress(
        replace(network, model=linear_model(network, sample(make_examples(network, dataset).training, MOST_ROWS)))
    )
