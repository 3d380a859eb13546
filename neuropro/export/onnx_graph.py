"""The network as an ONNX graph in float64, with one input and one output for each field."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from neuropro import formula as f
from neuropro.engine.data.coding import state_numbers
from neuropro.language import tr
from neuropro.tables import fold

OPSET, IR_VERSION = 20, 9  # the first with RegexFullMatch
_OPERATORS = {"abs": "Abs", "exp": "Exp", "ln": "Log", "sqrt": "Sqrt", "tanh": "Tanh", "max": "Max", "min": "Min"}
_SPACES = r"[\s\pZ]*"


def _pattern(state: str, number: float | None) -> str:
    """Matches the state whatever its spaces and letter case; and its number, however that is padded with zeros."""
    spellings = {fold(state), "".join(state.split())}
    choices = [_SPACES.join(f"\\x{{{ord(letter):x}}}" for letter in text) for text in sorted(spellings)]
    if number is not None:
        whole, _, fraction = np.format_float_positional(abs(number)).partition(".")
        sign = "-" if number < 0 else re.escape("+") + "?"
        choices.append(f"{sign}0*{whole}" + (f"[.,]{fraction}0*" if fraction else "([.,]0*)?"))
    return f"(?i){_SPACES}({'|'.join(choices)}){_SPACES}"


class _Graph:
    """Every signal is a column, with one line for each row."""

    def __init__(self, formula: f.Formula) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.signals: dict[f.Expression, str] = {}
        self._made: dict[object, str] = {}
        self._prefix = "_"
        while any(one.name.startswith(self._prefix) for one in (*formula.inputs, *formula.answers)):
            self._prefix += "_"
        known = [self.node("Cast", self._read(one), to=TensorProto.DOUBLE) for one in formula.inputs]
        needed = [own for own, one in zip(known, formula.inputs, strict=True) if one.fill is None]
        self._zeros = self.node("Mul", known[0], self.constant(0.0))
        self.answered = self.node("Greater", self.node("Min", self.node("Max", *known), *needed), self._zeros)
        for line in formula.lines:
            self.signals[f.Ref(line.key)] = self.column(line.expression)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        key = (operator, inputs, *attributes.items())
        if key not in self._made:
            self._made[key] = f"{self._prefix}{len(self._made)}"
            self.nodes.append(helper.make_node(operator, inputs, [self._made[key]], **attributes))
        return self._made[key]

    def constant(self, value: Any, dtype: type = np.float64) -> str:
        array: np.ndarray = np.array(value, dtype)
        key = (dtype, array.shape, array.tobytes() if dtype is not object else repr(value))
        if key not in self._made:
            self._made[key] = f"{self._prefix}{len(self._made)}"
            self.constants.append(numpy_helper.from_array(array, self._made[key]))
        return self._made[key]

    def _read(self, one: f.Input) -> str:
        """Makes the field's signals, and returns whether it is known."""
        given = self.node("Unsqueeze", one.name, self.constant([1], np.int64))
        if not one.states:
            gap = self.node("IsNaN", given)
            self.signals[f.Value(one.name)] = self.node("Where", gap, self.constant(one.fill or 0.0), given)
            return self.node("Not", gap)
        numbers = {index: number for number, index in state_numbers(one.states).items()}
        patterns = [_pattern(state, numbers.get(index)) for index, state in enumerate(one.states)]
        matches = [self.node("RegexFullMatch", given, pattern=pattern) for pattern in patterns]
        known = matches[0]
        for match in matches[1:]:
            known = self.node("Or", known, match)
        for state, match in zip(one.states, matches, strict=True):
            holds = self.node("Or", match, self.node("Not", known)) if state == one.fill else match
            self.signals[f.IsState(one.name, state)] = self.node(
                "Where", holds, self.constant(1.0), self.constant(-1.0)
            )
        return known

    def column(self, expression: f.Expression) -> str:
        """A constant, too, gets a line for each row."""
        varies = any(isinstance(part, f.Ref | f.Value | f.IsState) for part in f.walk(expression))
        return self._signal(expression) if varies else self.node("Add", self._zeros, self._signal(expression))

    def _signal(self, expression: f.Expression, argument: str = "") -> str:
        match expression:
            case f.Ref() | f.Value() | f.IsState():
                return self.signals[expression]
            case f.Argument():
                return argument
            case f.Sum(terms, constant):
                parts = self._weighted(terms, argument) + ([self.constant(constant)] if constant or not terms else [])
                total = parts[0]
                for part in parts[1:]:
                    total = self.node("Add", total, part)
                return total
            case f.Product(left, right) | f.Quotient(left, right):
                operator = "Mul" if isinstance(expression, f.Product) else "Div"
                return self.node(operator, self._signal(left, argument), self._signal(right, argument))
            case f.Call("step", (level,)):
                above = self.node("Greater", self._signal(level, argument), self.constant(0.0))
                return self.node("Cast", above, to=TensorProto.DOUBLE)
            case f.Call(name, arguments):
                return self.node(_OPERATORS[name], *(self._signal(one, argument) for one in arguments))
            case f.Apply(function, inner):
                return self._signal(function.body, self._signal(inner, argument))
            case f.Lookup(inner, xs, ys):
                return self._interpolated(self.node("Add", self._zeros, self._signal(inner, argument)), xs, ys)
        raise TypeError(expression)

    def _weighted(self, terms: Sequence[tuple[float, f.Expression]], argument: str) -> list[str]:
        signals = [self._signal(term, argument) for _, term in terms]
        if len(terms) > 3 and all(isinstance(term, f.Ref) for _, term in terms):
            weights = self.constant([[weight] for weight, _ in terms])
            return [self.node("MatMul", self.node("Concat", *signals, axis=1), weights)]
        return [
            signal if weight == 1 else self.node("Mul", signal, self.constant(weight))
            for signal, (weight, _) in zip(signals, terms, strict=True)
        ]

    def _interpolated(self, x: str, xs: Sequence[float], ys: Sequence[float]) -> str:
        x = self.node("Min", self.node("Max", x, self.constant(xs[0])), self.constant(xs[-1]))
        passed = self.node("Cast", self.node("Greater", x, self.constant(xs[1:])), to=TensorProto.INT64)
        piece = self.node("ReduceSum", passed, self.constant([1], np.int64))
        left, level, slope = (
            self.node("Gather", self.constant(table), piece) for table in (xs, ys, np.diff(ys) / np.diff(xs))
        )
        return self.node("Add", level, self.node("Mul", slope, self.node("Sub", x, left)))

    def answer(self, answer: f.NumberAnswer | f.ClassAnswer) -> str:
        if isinstance(answer, f.NumberAnswer):
            own = self.node("Where", self.answered, self.column(answer.expression), self.constant(np.nan))
        else:
            winner = self.node("ArgMax", self._votes(answer), axis=1)
            index = self.node("Where", self.answered, winner, self.constant(len(answer.states), np.int64))
            own = self.node("Gather", self.constant([*answer.states, ""], object), index)
        return self.node("Squeeze", own, self.constant([1], np.int64))

    def _votes(self, answer: f.ClassAnswer) -> str:
        return self.node("Concat", *map(self.column, answer.votes), axis=1)

    def probabilities(self, answer: f.ClassAnswer) -> str:
        shares = self.node("Softmax", self.node("Mul", self._votes(answer), self.constant(answer.gain)), axis=1)
        return self.node("Where", self.answered, shares, self.constant(np.nan))

    def output(self, signal: str, port: ValueInfoProto) -> ValueInfoProto:
        self.nodes.append(helper.make_node("Identity", [signal], [port.name]))
        return port


def _port(one: f.Input | f.NumberAnswer | f.ClassAnswer) -> ValueInfoProto:
    states = getattr(one, "states", ())
    kind = TensorProto.STRING if states else TensorProto.DOUBLE
    return helper.make_tensor_value_info(one.name, kind, ["rows"], "; ".join(states))


def model(formula: f.Formula) -> bytes:
    graph = _Graph(formula)
    outputs = [graph.output(graph.answer(one), _port(one)) for one in formula.answers]
    taken = {one.name for one in (*formula.inputs, *formula.answers)}
    for one in formula.answers:
        if isinstance(one, f.ClassAnswer) and one.gain is not None:
            name, shape = f"{one.name}_probabilities", ["rows", len(one.states)]
            while name in taken:
                name += "_"
            port = helper.make_tensor_value_info(name, TensorProto.DOUBLE, shape, "; ".join(one.states))  # type: ignore[arg-type]
            outputs.append(graph.output(graph.probabilities(one), port))
    return helper.make_model(
        helper.make_graph(graph.nodes, "network", list(map(_port, formula.inputs)), outputs, graph.constants),
        producer_name="NeuroPro",
        doc_string=tr("Fields are in their own units. NaN, an empty text and an unknown state are gaps."),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    ).SerializeToString()
