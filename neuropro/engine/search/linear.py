"""The linear model that every formula is held against: ridge or logistic regression on standardized inputs."""

from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro.engine.data.signals import Lesson, make_lesson, sample
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.kinds import prepare
from neuropro.engine.models.activation import Activation
from neuropro.engine.models.layered import Layered
from neuropro.engine.network import Network, Progress, Work
from neuropro.engine.search.scaling import standardized
from neuropro.engine.training.descent import Descent, Patience
from neuropro.engine.training.objective import Goal, Objective


def linear_model(network: Network, rows: Rows) -> Layered:
    """The penalty is that of scikit-learn's defaults. Two classes share a signal, whose weights count double."""
    blank = Layered.blank((network.inputs.width, network.outputs.width), [Activation()], None)
    goal = Goal.of(network, rows.size)
    two_classes = np.all((goal.heads["count"] == 1) & (goal.heads["kind"] != 0))
    goal = replace(goal, lasso=0.0, ridge=(2.0 if two_classes else 0.5) / rows.size)
    return Descent(Objective(blank, goal), Lesson(rows), "limited bfgs", Patience(400, 10, 1e-4)).run()


def fit_linear(network: Network, frame: pd.DataFrame) -> Work:
    """From an untrained network."""
    network, lesson = prepare(network, frame)
    network = standardized(network, frame, lesson)
    yield Progress(replace(network, model=linear_model(network, sample(make_lesson(network, frame).training, 100_000))))
