"""Best inputs: the values of the fields at which a network's answers, or a cost, are best."""

from neuropro.engine.optimization.answers import Answer, Optimum, optimize
from neuropro.engine.optimization.problem import Aim, vocabulary

__all__ = ["Aim", "Answer", "Optimum", "optimize", "vocabulary"]
