"""The model as an ONNX graph in float64, with one input and one output for each field."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from neuropro import formula as f
from neuropro.export.program import UNSEEN, Column, Program, Reader, Target, lower
from neuropro.formula.texts import fold
from neuropro.language import tr

OPSET, IR_VERSION = 20, 9  # the first with RegexFullMatch
_RELATIONS = {"<": "Less", "<=": "LessOrEqual", "=": "Equal", ">=": "GreaterOrEqual", ">": "Greater"}
_SPACES = r"[\s\pZ]*"


def _text_pattern(text: str) -> str:
    """Matches the text whatever its spaces and letter case."""
    spellings = sorted({fold(text), "".join(text.split())})
    return "|".join(_SPACES.join(f"\\x{{{ord(letter):x}}}" for letter in spelling) for spelling in spellings)


def _number_pattern(number: float) -> str:
    """Matches the number however it is padded with zeros."""
    whole, _, fraction = np.format_float_positional(abs(number)).partition(".")
    sign = r"[-\x{2212}]" if number < 0 else r"\+?"
    if fraction:
        return f"{sign}0*{whole.lstrip('0')}[.,]{fraction}0*"
    return f"{sign}0*{whole}([.,]0*)?"


class _Graph:
    """Every signal is a column, with one line for each row. NaN is undefined."""

    def __init__(self, program: Program) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._made: dict[object, str] = {}
        self._prefix = "_"
        while any(field.name.startswith(self._prefix) for field in (*program.formula.asked, *program.formula.answers)):
            self._prefix += "_"
        self.signals: dict[f.Expression, str] = {f.Value(each.field.name): self._read(each) for each in program.readers}
        any_column = next(iter(self.signals.values()), None) or self.constant([[0.0]])
        self._zeros = self.node("Mul", self._truth(self.node("IsNaN", any_column)), self.zero)
        chances = [chance for output in program.outputs for chance in output.chances]
        for line in program.lines_for([*(column.value for column in program.columns), *chances]):
            signal = self._signal(line.expression)
            varies = any(isinstance(part, f.Ref | f.Value) for part in f.walk(line.expression))
            self.signals[f.Ref(line.key)] = signal if varies else self.node("Add", self._zeros, signal)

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

    @property
    def zero(self) -> str:
        return self.constant(0.0)

    def _read(self, reader: Reader) -> str:
        given = self.node("Unsqueeze", reader.field.name, self.constant([1], np.int64))
        if not reader.states:
            return given
        patterns = [("", np.nan), *((_number_pattern(code), value) for code, value in reader.codes.items())]
        alike = defaultdict[float, list[str]](list)
        for text, value in reader.spellings.items():
            alike[value].append(_text_pattern(text))
        patterns += [("|".join(texts), value) for value, texts in alike.items()]
        signal = self.constant(UNSEEN)
        for pattern, value in patterns:  # a later match overrules an earlier one
            matches = self.node("RegexFullMatch", given, pattern=f"(?i){_SPACES}({pattern}){_SPACES}")
            signal = self.node("Where", matches, self.constant(value), signal)
        return signal

    def _truth(self, holds: str) -> str:
        return self.node("Cast", holds, to=TensorProto.DOUBLE)

    def _blank(self, signal: str) -> str:
        return self.node("IsNaN", self.node("Mul", signal, self.zero))

    def _strict(self, result: str, *operands: str) -> str:
        """Zero times an operand is NaN unless that is finite."""
        return reduce(partial(self.node, "Add"), (self.node("Mul", operand, self.zero) for operand in operands), result)

    def _signal(self, expression: f.Expression) -> str:
        if isinstance(expression, f.Sum):
            return self._sum(expression)
        parts = [self._signal(part) for part in f.children(expression)]
        match expression:
            case f.Product():
                return self.node("Mul", *parts)
            case f.Quotient():
                return self._strict(self.node("Div", *parts), parts[1])
            case f.Power():
                return self._strict(self.node("Pow", *parts), *parts)
            case f.Compare("<>"):
                return self._strict(self._truth(self.node("Not", self.node("Equal", *parts))), *parts)
            case f.Compare(relation):
                return self._strict(self._truth(self.node(_RELATIONS[relation], *parts)), *parts)
            case f.If():
                fails = self.node("Equal", parts[0], self.zero)
                return self._strict(self.node("Where", fails, parts[2], parts[1]), parts[0])
            case f.Call("isblank"):
                return self._truth(self._blank(parts[0]))
            case f.Call("arctan"):
                return self._arctan(parts[0])
            case f.Call(name):
                return self._strict(self.node(str(f.FUNCTIONS[name].spelling("onnx")), *parts), *parts)
            case f.Lookup(_, xs, ys):
                return self._strict(self._interpolated(self.node("Add", self._zeros, parts[0]), xs, ys), parts[0])
        return self.signals[expression]

    def _sum(self, total: f.Sum) -> str:
        signals = [self._signal(term) for _, term in total.terms]
        if len(signals) > 3 and all(isinstance(term, f.Ref) for _, term in total.terms):
            weights = self.constant([[weight] for weight, _ in total.terms])
            parts = [self.node("MatMul", self.node("Concat", *signals, axis=1), weights)]
        else:
            parts = [
                signal if weight == 1 else self.node("Mul", signal, self.constant(weight))
                for signal, (weight, _) in zip(signals, total.terms, strict=True)
            ]
        if total.constant or not parts:
            parts.append(self.constant(total.constant))
        return reduce(partial(self.node, "Add"), parts)

    def _arctan(self, x: str) -> str:
        """onnxruntime has it only in float32; the tangent of that angle's error gives the rest of the digits."""
        rough = self.node("Atan", self.node("Cast", x, to=TensorProto.FLOAT))
        angle = self.node("Cast", rough, to=TensorProto.DOUBLE)
        sine, cosine = self.node("Sin", angle), self.node("Cos", angle)
        top = self.node("Sub", self.node("Mul", x, cosine), sine)
        return self.node("Add", angle, self.node("Div", top, self.node("Add", cosine, self.node("Mul", x, sine))))

    def _interpolated(self, x: str, xs: Sequence[float], ys: Sequence[float]) -> str:
        x = self.node("Min", self.node("Max", x, self.constant(xs[0])), self.constant(xs[-1]))
        passed = self.node("Cast", self.node("Greater", x, self.constant(xs[1:])), to=TensorProto.INT64)
        piece = self.node("ReduceSum", passed, self.constant([1], np.int64))
        left, level, slope = (
            self.node("Gather", self.constant(table), piece) for table in (xs, ys, np.diff(ys) / np.diff(xs))
        )
        return self.node("Add", level, self.node("Mul", slope, self.node("Sub", x, left)))

    def column(self, column: Column) -> str:
        """Numbers with NaN, or texts with an empty one, where there is no answer."""
        signal = self.signals[column.value]
        if column.states:
            place = self.node("Where", self._blank(signal), self.constant(len(column.states)), signal)
            states = self.constant([*column.states, ""], object)
            signal = self.node("Gather", states, self.node("Cast", place, to=TensorProto.INT64))
        else:
            signal = self._strict(signal, signal)
        return self.node("Squeeze", signal, self.constant([1], np.int64))

    def output(self, signal: str, port: ValueInfoProto) -> ValueInfoProto:
        self.nodes.append(helper.make_node("Identity", [signal], [port.name]))
        return port


def _port(name: str, states: Sequence[str]) -> ValueInfoProto:
    kind = TensorProto.STRING if states else TensorProto.DOUBLE
    return helper.make_tensor_value_info(name, kind, ["rows"], "; ".join(states))


def model(formula: f.Formula) -> bytes:
    program = lower(formula, Target("onnx", has_functions=False))
    graph = _Graph(program)
    taken = {field.name for field in (*formula.asked, *formula.answers)}

    def unique(name: str) -> str:
        return unique(name + "_") if name in taken else name

    answers, further = [], []
    for output in program.outputs:
        first, *extras = output.columns
        answers.append(graph.output(graph.column(first), _port(output.answer.name, first.states)))
        further += [graph.output(graph.column(extra), _port(unique(extra.name), ())) for extra in extras]
        if output.chances:
            name, shape = unique(f"{output.answer.name}_probabilities"), ["rows", len(first.states)]
            port = helper.make_tensor_value_info(name, TensorProto.DOUBLE, shape, "; ".join(first.states))  # type: ignore[arg-type]
            chances = graph.node("Concat", *(graph.signals[chance] for chance in output.chances), axis=1)
            further.append(graph.output(chances, port))
    inputs = [_port(field.name, field.states) for field in formula.asked]
    return helper.make_model(
        helper.make_graph(graph.nodes, "network", inputs, [*answers, *further], graph.constants),
        producer_name="NeuroPro",
        doc_string=tr("Fields are in their own units. NaN, an empty text and an unknown state are gaps."),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    ).SerializeToString()
