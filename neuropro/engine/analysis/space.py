"""The cases that can be put to a network: the fields that a user sets, and where the training rows lie among them.

A computed input is not set: it follows from the fields that it reads. Cases are numbers or state numbers, by field.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.analysis.coverage import Coverage, Values, points_of, some_rows
from neuropro.engine.analysis.prediction import LISTED, Prediction, predict_columns
from neuropro.engine.data.coding import Code, NumberCode, StateCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.split import Role
from neuropro.engine.fields import find_column
from neuropro.engine.network import Network
from neuropro.errors import UserError
from neuropro.language import listed, tr
from neuropro.tables import fold, label, to_numbers


@dataclass(frozen=True, eq=False)
class Space:
    network: Network
    frame: pd.DataFrame | None = None  # the network's own table, if there is one

    @cached_property
    def _formula(self) -> formula.Formula:
        """Of the inputs alone, in use or not."""
        inputs = (
            formula.Input(code.name, code.states if isinstance(code, StateCode) else (), None)
            for code in self.network.inputs
        )
        return self.network.legend.applied(formula.Formula(tuple(inputs), (), (), (), ()), lambda name: ())

    @cached_property
    def codes(self) -> dict[str, Code]:
        """Of every input, in use or not, and of the fields that computed ones read."""
        codes = {code.name: code for code in self.network.inputs}
        return codes | {field.name: _code_of(field) for field in self._formula.sources if field.name not in codes}

    @cached_property
    def computed(self) -> dict[str, formula.Expression]:
        """Each after those that it reads."""
        return {field.name: field.computed for field in self._formula.computed if field.computed is not None}

    @cached_property
    def asked(self) -> list[Code]:
        """What a user must set for an answer."""
        return self.behind(code.name for code in self.network.used_inputs)

    def behind(self, names: Iterable[str]) -> list[Code]:
        """These fields, with each computed one replaced by those that it follows from."""
        wanted = set(names)
        for name, expression in reversed(self.computed.items()):
            wanted.update(formula.fields_in(expression) if name in wanted else ())
        return [code for name, code in self.codes.items() if name in wanted and name not in self.computed]

    def code(self, name: str) -> Code:
        """By a name as a user has typed it."""
        found = self.codes.get(name) or next((self.codes[key] for key in self.codes if fold(key) == fold(name)), None)
        if found is None:
            message = tr("The network has no input “{name}”. It has: {fields}.")
            raise UserError(message.format(name=name, fields=listed(self.codes)))
        return found

    def caption(self, name: str) -> formula.Caption:
        return self._formula.caption(name)

    def output(self, name: str | None) -> int:
        """The place of an output; of the first, if none is named."""
        names = [output.name for output in self.network.outputs]
        if name is not None and fold(name) not in map(fold, names):
            message = tr("The network has no output “{name}”. It has: {fields}.")
            raise UserError(message.format(name=name, fields=listed(names)))
        return 0 if name is None else list(map(fold, names)).index(fold(name))

    def typical(self) -> dict[str, float | str]:
        """The median or the commonest state of each field that is asked."""
        return {code.name: shown(code, code.fill) for code in self.asked}

    def ordinary(self) -> formula.Case:
        """A case to start from: the typical one or, if medians together make no likely case, the nearest row."""
        typical = self.completed({code.name: np.array([code.fill]) for code in self.asked})
        if not self.far(typical)[0]:
            return self.typical()
        features = self.coverage.features
        distances = ((points_of(features, self.rows) - points_of(features, typical)) ** 2).sum(axis=1)
        row = np.nanargmin(np.where(self.far(self.rows), np.inf, distances))
        known = (code for code in self.asked if not code.unknown(self.rows[code.name])[row])
        return self.typical() | {code.name: shown(code, self.rows[code.name][row]) for code in known}

    def whole_case(self, given: formula.Case) -> formula.Case:
        """From what a user has typed for some fields; the others are typical."""
        case: dict[str, float | str | None] = {**self.typical()}
        for name, typed in given.items():
            code = self.code(name)
            if code.name in self.computed:
                sources = [source.name for source in self.behind([code.name])]
                if not set(sources) <= set(given):  # beside them, as in a row of the table, it does no harm
                    message = tr("“{name}” is computed. Set the fields that it follows from: {fields}.")
                    raise UserError(message.format(name=name, fields=listed(sources)))
            else:
                case[code.name] = None if typed is None else shown(code, value_of(code, typed))
        return case

    def case_at(self, frame: pd.DataFrame, position: int) -> formula.Case:
        """One row of a table, with states as the network spells them. An unseen state is a gap."""
        row = self.read(frame.iloc[[position]], self.asked)
        values = ((code, row[code.name]) for code in self.asked)
        return {code.name: None if code.unknown(value)[0] else shown(code, value[0]) for code, value in values}

    def read(self, frame: pd.DataFrame, codes: Iterable[Code]) -> dict[str, np.ndarray]:
        """The cases in a table. A field that it lacks is all gaps, and so are wild values, such as a 999."""
        wild, cases = {field.name: field.wild or () for field in self.network.design.fields}, {}
        for code in codes:
            name = find_column(frame, code.name)
            values = code.read(frame[name]) if name else np.full(len(frame), np.nan)
            cases[code.name] = np.where(np.isin(values, wild.get(code.name, ())), np.nan, values)
        return cases

    def completed(self, cases: Values) -> dict[str, np.ndarray]:
        """With each computed field whose sources the cases hold."""
        cases, count = dict(cases), _count(cases)
        for name, expression in self.computed.items():
            if all(source in cases for source in formula.fields_in(expression)):
                sources = {source: cells(self.codes[source], cases[source]) for source in formula.fields_in(expression)}
                values, code = np.broadcast_to(formula.evaluate(expression, sources), count), self.codes[name]
                cases[name] = values if isinstance(code, NumberCode) else code.read(pd.Series(values))
        return cases

    def predict(self, cases: Values) -> Prediction:
        """For completed cases."""
        columns: list[Column | None] = []
        for code in self.network.inputs:
            values, states = cases.get(code.name), code.states if isinstance(code, StateCode) else None
            known = None if values is None else np.where(code.unknown(values), np.nan, values)
            columns.append(None if known is None else Column(code.name, known, states))
        return predict_columns(self.network, columns, _count(cases))

    @cached_property
    def rows(self) -> dict[str, np.ndarray]:
        """Some of the rows that the network has learned from, with their outputs. Without a table there are none."""
        fields = (*self.codes.values(), *self.network.outputs)
        if self.frame is None:
            return {code.name: np.zeros(0) for code in fields}
        learned = np.flatnonzero(np.isin(self.network.split.roles_in(self.frame), (Role.TRAINING, Role.VALIDATION)))
        in_order = learned[np.argsort(self.frame.index.to_numpy()[learned], kind="stable")]
        sample, rows = self.frame.iloc[some_rows({"": in_order})[""]], dict[str, np.ndarray]()
        for code in fields:
            try:
                rows |= self.read(sample, [code])
            except UserError:  # the column has been edited, and holds numbers no more
                rows[code.name] = np.full(len(sample), np.nan)
        return rows

    @cached_property
    def coverage(self) -> Coverage:
        return Coverage.learn(self.network.used_inputs, self.rows)

    def outside(self, cases: Values) -> np.ndarray:
        """The completed cases that have an input in use beyond its training range."""
        numbers = [code for code in self.network.used_inputs if isinstance(code, NumberCode)]
        beyond = [(cases[code.name] < code.low) | (cases[code.name] > code.high) for code in numbers]
        return np.logical_or.reduce([np.zeros(_count(cases), bool), *beyond])

    def far(self, cases: Values) -> np.ndarray:
        """The completed cases that are unlike the rows as a combination, though each input is within its range."""
        return (self.coverage.remoteness(cases) > 1) & ~self.outside(cases)

    def notes(self, frame: pd.DataFrame) -> list[str]:
        """For a table that is being predicted: which rows are far from the data as a combination."""
        if not self.coverage.ellipsoids:
            return []
        rows = np.flatnonzero(self.far(self.completed(self.read(frame, self.asked))))
        note = tr("Rows whose inputs are each within range, but far from the data as a combination: {count} ({rows}).")
        numbers = listed([str(row + 1) for row in rows[:LISTED]] + (["…"] if len(rows) > LISTED else []))
        return [note.format(count=len(rows), rows=numbers)] if len(rows) else []


def shown(code: Code, value: float) -> float | str:
    """A number itself, or the state that has this number."""
    return code.states[int(value)] if isinstance(code, StateCode) else float(value)


def cells(code: Code, values: np.ndarray) -> np.ndarray:
    """Numbers or texts, as an expression reads them."""
    if isinstance(code, NumberCode):
        return values
    return np.array([*code.states, None], object)[np.where(code.unknown(values), -1, values).astype(int)]


def value_of(code: Code, typed: float | str) -> float:
    """A number or a state number, from what a user has given. Anything else is an error."""
    if isinstance(code, StateCode):
        value = code.read(pd.Series([label(typed)], dtype="str"))
        if code.unknown(value)[0]:
            message = tr("“{name}” has no state “{text}”. It has: {states}.")
            raise UserError(message.format(name=code.name, text=typed, states=listed(code.states[:12])))
        return float(value[0])
    number = to_numbers(pd.Series([typed.replace(",", ".")], dtype="str"))[0] if isinstance(typed, str) else typed
    if not np.isfinite(number):
        raise UserError(tr("“{name}” needs a number, not “{text}”.").format(name=code.name, text=typed))
    return float(number)


def _count(cases: Values) -> int:
    return max(map(len, cases.values()), default=1)


def _code_of(field: formula.Input) -> Code:
    if field.states:
        return StateCode(field.name, field.states, tuple(1 + (state == field.fill) for state in field.states))
    middle = field.fill if isinstance(field.fill, float | int) else field.low / 2 + field.high / 2
    return NumberCode.learn(Column(field.name, np.array([field.low, middle, field.high], float)))
