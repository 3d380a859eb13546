"""The peers, each set up as its own users would."""

import numpy as np
import pandas as pd
import torch
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from neuropro.engine.kernels.layout import DISTANCE


def one_hot(inputs):
    return pd.get_dummies(inputs).to_numpy(float)


def scikit_peers(classes):
    """For one-hot inputs, at scikit-learn's defaults."""

    def scaled(model):
        return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model)

    mlp = (MLPClassifier if classes else MLPRegressor)(max_iter=1000, random_state=0)
    return {
        "linear": scaled(LogisticRegression() if classes else Ridge()),
        "mlp": scaled(mlp if classes else TransformedTargetRegressor(mlp, transformer=StandardScaler())),
        "boosting": (HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor)(random_state=0),
    }


class Torch:
    """Our network, first weights and score, in PyTorch and float64, without the bounds."""

    def __init__(self, model, criterion, rows):
        self.layers = [
            (
                torch.tensor(layer[:, :-1] / one.unit, requires_grad=True),
                torch.tensor(layer[:, -1] / one.unit, requires_grad=True),
            )
            for layer, one in zip(model.by_layer(model.weights), model.activations, strict=True)
        ]
        self.parameters = [tensor for layer in self.layers for tensor in layer]
        self.inputs, self.targets = (torch.tensor(np.ascontiguousarray(part[:, : rows.size].T)) for part in rows[:2])
        self.head, self.solved = criterion.heads[0], False

    def loss(self):
        signals, head = self.inputs, self.head
        for weights, biases in self.layers[:-1]:
            signals = torch.nn.functional.softsign(torch.nn.functional.linear(signals, weights, biases))
        outputs = torch.nn.functional.linear(signals, *self.layers[-1])
        if head["kind"] == DISTANCE:
            short = torch.relu((outputs - self.targets).abs() - head["aim"])
        elif head["count"] == 1:
            short = torch.relu(head["aim"] - 2 * outputs * self.targets)
        else:
            truth = self.targets > 0
            short = torch.relu(head["aim"] - outputs[truth][:, None] + outputs) * ~truth
        self.solved = bool(short.detach().max() <= abs(head["aim"] - head["limit"]))
        return short.square().sum() / len(short)

    def gradient(self):
        for tensor in self.parameters:
            tensor.grad = None
        loss = self.loss()
        loss.backward()
        return loss
