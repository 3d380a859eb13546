"""An equation with its constants by name, and how well the rows tell each."""

from math import floor, log10

import numpy as np

from neuropro import formula as f
from neuropro.engine.data.coding import Code, StateCode
from neuropro.engine.models.equation import Constant, Equation, over
from neuropro.engine.network import Network
from neuropro.language import localized, tr


def constants_of(network: Network) -> tuple[Constant, ...]:
    """None for a model that is no equation."""
    return network.model.constants if isinstance(network.model, Equation) else ()


def _as_typed(code: Code) -> list[f.Expression]:
    """A field's signals, as a user would type them."""
    value = f.Value(code.name)
    signals: list[f.Expression] = [value]
    if isinstance(code, StateCode):
        signals = [f.compare(value, "=", f.Text(state)) for state in code.states[-code.value_width :]]
    return [*signals, f.call("isblank", value)] if code.gap_signal else signals


def _typed_signals(network: Network) -> list[f.Expression]:
    return [signal for code in network.inputs for signal in _as_typed(code)]


def undefined_part(network: Network, inputs: np.ndarray) -> str:
    """For signals on which an equation is undefined: the part of it that is at fault, such as "ln(dose)"."""
    if not isinstance(network.model, Equation):
        return tr("The model")
    return f.unparse(over(_typed_signals(network), network.model.undefined_part(inputs)))


def symbolic(network: Network) -> dict[str, f.Expression]:
    """Each output's equation over the fields, with its constants by name."""
    if not isinstance(network.model, Equation):
        return {}
    expressions = network.model.symbolic(_typed_signals(network))
    return {output.name: expression for output, expression in zip(network.outputs, expressions, strict=True)}


def _beside(value: float, error: float) -> str:
    """To the second digit of its error."""
    digits = floor(log10(abs(value))) - floor(log10(error)) + 2 if value and error else 10
    return localized(float(f"{value:.{min(max(digits, 2), 10)}g}"), ".10g")


def constant_table(network: Network) -> list[list[str]]:
    """A header, and a line for each constant; nothing where there is none."""
    from scipy.special import stdtrit

    constants = constants_of(network)
    reach = stdtrit(max(network.record.training.rows - len(constants) // len(network.outputs), 1), 0.975)
    lines = []
    for constant in constants:
        value, error = constant.value, constant.error
        spread = ["—", tr("the rows cannot tell it")]
        if error is not None:
            ends = (_beside(value + sign * reach * error, error) for sign in (-1, 1))
            spread = [localized(error, ".2g" if error < 10 else ".10g"), " … ".join(ends)]
        lines.append([constant.name, localized(value, ".10g"), *spread])
    return [[tr("Constant"), tr("Value"), tr("Standard error"), tr("95% interval")], *lines] if lines else []


def equation_lines(network: Network) -> list[str]:
    return [f"{name} = {f.unparse(expression)}" for name, expression in symbolic(network).items()]


def short_constant_lines(network: Network) -> list[str]:
    """Each constant, give or take its standard error."""
    return [f"{name} = {value} ± {error}" for name, value, error, _ in constant_table(network)[1:]]


def constant_lines(network: Network) -> list[str]:
    """The equations, and then the table of constants, as plain text."""
    table = constant_table(network)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return (
        equation_lines(network) + ["  ".join(map(str.ljust, line, widths)).rstrip() for line in table] if table else []
    )
