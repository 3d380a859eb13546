"""What a project file may hold: a tag for each stored class. Opening a file builds no other class.

The file knows a class by its tag alone, so a class may be renamed or moved freely. Its fields are stored by name.
After any change here or to a stored field, run `python -m tests.projects.record`.
"""

import dataclasses
from functools import cache
from typing import Any, get_type_hints

from neuropro import formula
from neuropro.engine import design, findings, legend, network, outputs, series, simplify
from neuropro.engine.data import coding, split
from neuropro.engine.kinds import backprop, gaussian, grossberg, hamming, single_layer
from neuropro.engine.kinds.ftf import Ftf
from neuropro.engine.models import Size, activation, competitive, equation, ftf, layered, points
from neuropro.engine.outputs import interval, scores
from neuropro.formula import Caption
from neuropro.project import contents
from neuropro.tables import ReadOptions

CLASSES: dict[str, type] = {
    # The project
    "project": contents.Contents,
    "entry": contents.Entry,
    "history-step": contents.Step,
    "read-options": ReadOptions,
    # What the user chooses
    "design": design.Design,
    "field": design.Field,
    "row-plan": design.RowPlan,
    "training": design.Training,
    "caps": findings.Caps,
    "simplify-options": simplify.Options,
    "windows": series.Windows,
    # The settings of each kind
    "layered-settings": design.Layers,
    "backprop-settings": backprop.Backprop,
    "perceptron-settings": single_layer.Perceptron,
    "single-layer-settings": single_layer.SingleLayer,
    "adaline-settings": single_layer.Adaline,
    "gaussian-settings": gaussian.Gaussian,
    "instar-settings": grossberg.Instar,
    "counterprop-settings": grossberg.Counterprop,
    "hamming-settings": hamming.Hamming,
    "ftf-settings": Ftf,
    # A network and its data
    "network": network.Network,
    "legend": legend.Legend,
    "source": legend.Source,
    "caption": Caption,
    "split": split.Split,
    "codes": coding.Codes,
    "number-code": coding.NumberCode,
    "state-code": coding.StateCode,
    # Types of output
    "outputs": outputs.Outputs,
    "ordered-output": outputs.OrderedOutput,
    "survival-output": outputs.SurvivalOutput,
    "number-output": outputs.NumberOutput,
    "prediction-interval": interval.Interval,
    "class-output": outputs.ClassOutput,
    "yes-no-output": outputs.YesNoOutput,
    # Models
    "layered-model": layered.Layered,
    "activation": activation.Activation,
    "competitive-model": competitive.Competitive,
    "ftf-model": ftf.Functional,
    "ftf-neuron": ftf.Tabular,
    "card-model": points.Card,
    "card-condition": points.Condition,
    "equation-model": equation.Equation,
    "constant": equation.Constant,
    "size": Size,
    # The parts of an equation
    "signal": formula.Ref,
    "parameter": formula.Parameter,
    "sum": formula.Sum,
    "product": formula.Product,
    "quotient": formula.Quotient,
    "power": formula.Power,
    "comparison": formula.Compare,
    "choice": formula.If,
    "call": formula.Call,
    "value": formula.Value,
    "is-state": formula.IsState,
    "was-gap": formula.WasGap,
    "text": formula.Text,
    "argument": formula.Argument,
    "application": formula.Apply,
    "function": formula.Function,
    "lookup": formula.Lookup,
    # What has happened to a network
    "record": network.Record,
    "tally": network.Tally,
    "moment": network.Moment,
    "stage": network.Stage,
    "standard": network.Standard,
    "simplification": network.Simplification,
    "findings": findings.Findings,
    "curve-point": findings.Point,
    "score": scores.Score,
    "sample": scores.Sample,
}
TAGS = {stored: tag for tag, stored in CLASSES.items()}


@cache
def fields_of(stored: type) -> dict[str, Any]:
    """The type of each field that is written to the file."""
    hints = get_type_hints(stored)
    return {field.name: hints[field.name] for field in dataclasses.fields(stored) if field.init}
