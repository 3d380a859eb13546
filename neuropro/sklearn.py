"""Find formula as scikit-learn estimators. They take arrays, or frames with text columns and gaps."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, column_or_1d, validate_data

from neuropro.engine.analysis.card import printed_card
from neuropro.engine.analysis.constants import constants_of
from neuropro.engine.analysis.prediction import predict
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.names import Hint, hint
from neuropro.engine.design import Field, RowPlan, Training
from neuropro.engine.fields import column_name, propose, survey
from neuropro.engine.findings import Caps
from neuropro.engine.network import finish
from neuropro.engine.search import blank_network, search
from neuropro.errors import UserError
from neuropro.export.code.expression import python_expression
from neuropro.export.equations import as_text, short_form
from neuropro.export.verbal import verbalize
from neuropro.formula import Formula
from neuropro.formula.texts import is_same
from neuropro.language import tr
from neuropro.tables import from_frame, kind_of, label


def _directions(frame: pd.DataFrame, monotone: Any) -> dict[str, int]:
    """By column name, from a map of names or numbers of columns to 1, -1 or 0."""
    if not isinstance(monotone, Mapping):
        raise UserError(tr("monotone must be a dict from columns to 1, -1 or 0."))
    directions = {}
    for column, sign in monotone.items():
        if sign not in (1, -1, 0):
            raise UserError(tr("monotone must be a dict from columns to 1, -1 or 0."))
        if not isinstance(column, Integral):
            directions[column_name(frame, str(column))] = int(sign)
        elif -frame.shape[1] <= int(column) < frame.shape[1]:
            directions[frame.columns[int(column)]] = int(sign)
        else:
            raise UserError(tr("monotone names column {number}, which the table lacks.").format(number=column))
    return directions


def _serial_inputs(frame: pd.DataFrame) -> list[str]:
    """The caller chose these columns, so a number is an input even where it looks serial, unless it is named an ID."""
    numbers = [name for name in frame if kind_of(frame[name]) == "number" and survey(frame[name]).reason]
    return [str(name) for name in numbers if hint(str(name)) not in (Hint.SUBJECT, Hint.IDENTIFIER)]


def _checked_weights(weights: Any, answers: np.ndarray) -> np.ndarray:
    weights = np.asarray(weights, float)
    if weights.shape not in ((), answers.shape):
        raise UserError(tr("sample_weight must have one number for each row."))
    if not weights.any():
        raise UserError(tr("Every sample weight is zero."))
    return np.broadcast_to(weights, answers.shape)


def _cells_of_states(formula: Formula, inputs: Any, names: list[str]) -> dict[tuple[str, str], list[object]]:
    """For each field and state, the caller's own values that stand for it: 1, True or " Clay" as well as "clay"."""
    frame = inputs if isinstance(inputs, pd.DataFrame) else pd.DataFrame(np.asarray(inputs))
    cells = {}
    for field in formula.inputs:
        values = frame.iloc[:, names.index(field.name)].dropna().drop_duplicates().tolist() if field.states else []
        for state in field.states:
            cells[field.name, state] = [value for value in values if is_same(label(value), state)] or [state]
    return cells


class _Search(BaseEstimator):
    """scikit-learn reads an estimator's parameters from its own signature, so each subclass lists these again."""

    def __init__(
        self,
        form: str,
        max_weights: int | None,
        max_inputs: int | None,
        max_conditions: int | None,
        monotone: dict[str | int, int] | None,
        same_subjects: bool,
        random_state: Any,
    ) -> None:
        self.max_weights, self.max_inputs, self.max_conditions = max_weights, max_inputs, max_conditions
        self.form, self.monotone, self.same_subjects, self.random_state = form, monotone, same_subjects, random_state

    def _caps(self) -> Caps:
        return Caps(self.max_weights, self.max_inputs, self.form, max_conditions=self.max_conditions)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _table(self, inputs: Any, *, reset: bool) -> pd.DataFrame:
        if not isinstance(inputs, pd.DataFrame):
            inputs = np.array(inputs, object) if isinstance(inputs, list) else inputs
            inputs = check_array(inputs, dtype=None, ensure_all_finite=False, estimator=self)
        validate_data(self, inputs, reset=reset, skip_check_array=True)
        frame = from_frame(pd.DataFrame(inputs)).frame
        if reset:
            named = hasattr(self, "feature_names_in_")
            self._names = list(frame.columns) if named else [f"x{index}" for index in range(frame.shape[1])]
        return frame.set_axis(self._names, axis=1)

    def _checked(self, inputs: Any, answers: Any) -> np.ndarray:
        if answers is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        answers = check_array(column_or_1d(answers, warn=True), ensure_2d=False, dtype=None, input_name="y")
        check_consistent_length(inputs, answers)
        return answers

    def _search(self, inputs: Any, answers: np.ndarray, target: Field, weights: Any, balance: bool = False) -> None:
        frame = self._table(inputs, reset=True)
        categories = [
            str(name) for name, kind in zip(frame, getattr(inputs, "dtypes", ()), strict=False) if kind == "category"
        ]
        directions = _directions(frame, self.monotone or {})
        added = [pd.Series(answers, name=target.name)]
        if weights is not None:
            added.insert(0, pd.Series(_checked_weights(weights, answers), name="weight"))
        whole = from_frame(pd.concat([frame, *added], axis=1)).frame
        output, seed = whole.columns[-1], self.random_state
        classes = [*categories, output] if target.qualitative else categories
        numbers = [name for name in (*_serial_inputs(frame), *directions, output) if name not in classes]
        numbers = [name for name in numbers if kind_of(whole[name]) == "number"]
        weighing = None if weights is None else whole.columns[-2]
        rows = RowPlan(holdout=0.0, weights=weighing, same_subjects=self.same_subjects)
        design = propose(whole, [output], None, classes, numbers, rows).design
        design = replace(
            design,
            inputs=tuple(replace(field, direction=directions.get(field.name)) for field in design.inputs),
            outputs=(replace(design.outputs[0], time=None),),  # a follow-up time is no input, but the classes stay
            training=Training(balance=balance),
            seed=int(seed if isinstance(seed, int | np.integer) else check_random_state(seed).randint(2**31 - 1)),
        )
        dataset = Dataset.of(design, whole)
        self.network_ = finish(search(blank_network(dataset), dataset, self._caps(), curve=False))
        self.n_weights_ = self.network_.model.size.weights

    def _signals(self, inputs: Any) -> np.ndarray:
        """For every row: one with no inputs at all gets the answer for a typical row."""
        check_is_fitted(self)
        return predict(self.network_, self._table(inputs, reset=False)).signals

    def short_form(self) -> str:
        """The formula in the columns' own units, with the digits that matter."""
        check_is_fitted(self)
        return as_text(short_form(self.network_.formula)) or self.verbalize()

    def verbalize(self) -> str:
        """The formula, as lines that can be worked through by hand; or the points card."""
        check_is_fitted(self)
        card = printed_card(self.network_)
        return card.text() if card else verbalize(self.network_.formula)


class NeuroProClassifier(ClassifierMixin, _Search):
    """Searches for a small, readable network that tells classes apart.

    Parameters
    ----------
    form : str
        "auto" lets every form of formula compete; any other value keeps the search to that form.
    max_weights, max_inputs : int, optional
        Caps on the synapses and biases, and on the columns, that the formula uses.
    max_conditions : int, optional
        The most lines of a points card, which `form="points"` finds for two classes. By default, seven.
    monotone : dict, optional
        For a column's name or number: 1 if no output may fall as it rises, -1 if none may rise.
    balance : bool
        Make each class count equally. Of two classes, that moves the cut-off of `predict`, and leaves the
        probabilities true; of more, the probabilities are those for equally common classes.
    same_subjects : bool
        New rows will be of the same shops or sites, so a column that names them is an input. Otherwise it only keeps
        each one's rows in one fold of the search.
    random_state : int, RandomState or None

    Attributes
    ----------
    n_weights_ : int
    network_ : neuropro.engine.network.Network
    """

    def __init__(
        self,
        *,
        form: str = "auto",
        max_weights: int | None = None,
        max_inputs: int | None = None,
        max_conditions: int | None = None,
        monotone: dict[str | int, int] | None = None,
        balance: bool = False,
        same_subjects: bool = False,
        random_state: Any = 0,
    ) -> None:
        super().__init__(form, max_weights, max_inputs, max_conditions, monotone, same_subjects, random_state)
        self.balance = balance

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        answers = self._checked(X, y)
        check_classification_targets(answers)
        self.classes_, numbers = np.unique(answers, return_inverse=True)
        # The engine would merge labels that differ only in letter case or spaces, which to the caller are different.
        self._states = from_frame(pd.DataFrame(columns=list(map(label, self.classes_)))).frame.columns
        self._search(
            X,
            self._states.to_numpy()[numbers],
            Field(str(getattr(y, "name", None) or "y"), True),
            sample_weight,
            self.balance,
        )
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        signals, code = self._signals(X), self.network_.outputs.classes[0]
        chances = np.zeros((signals.shape[1], len(self.classes_)))
        known = self._states.get_indexer(pd.Index(code.states))
        chances[:, known] = code.probabilities(signals).T
        return chances

    def predict(self, X: Any) -> np.ndarray:
        signals, code = self._signals(X), self.network_.outputs.classes[0]
        known = self._states.get_indexer(pd.Index(code.states))
        return self.classes_[known[code.decode(signals).astype(int)]]


class NeuroProRegressor(RegressorMixin, _Search):
    """Searches for a small, readable equation or network that predicts a number.

    Its parameters are `NeuroProClassifier`'s, and:

    equation : str, optional
        Your own, such as "a*x/(b+x)". Words that are no column are constants, and need no starting values.

    Attributes
    ----------
    constants_ : dict
        Of an equation: each constant's value and standard error, by name.
    expression_ : str
        The model as one Python expression over the columns by name, for complete rows. It calls only exp, log, sqrt,
        sin, cos, tanh, arcsin, arccos, abs, and min and max of two values, and may use pi.
    """

    def __init__(
        self,
        *,
        form: str = "auto",
        equation: str | None = None,
        max_weights: int | None = None,
        max_inputs: int | None = None,
        max_conditions: int | None = None,
        monotone: dict[str | int, int] | None = None,
        same_subjects: bool = False,
        random_state: Any = 0,
    ) -> None:
        super().__init__(form, max_weights, max_inputs, max_conditions, monotone, same_subjects, random_state)
        self.equation = equation

    def _caps(self) -> Caps:
        return replace(super()._caps(), equation=self.equation or "")

    @property
    def constants_(self) -> dict[str, tuple[float, float | None]]:
        check_is_fitted(self)
        return {constant.name: (constant.value, constant.error) for constant in constants_of(self.network_)}

    @property
    def expression_(self) -> str:
        check_is_fitted(self)
        formula = self.network_.formula
        names = dict(zip(self._names, getattr(self, "feature_names_in_", self._names), strict=True))
        return python_expression(formula, formula.answers[0].expressions[0], self._cells, names)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._search(X, self._checked(X, y).astype(float), Field(str(getattr(y, "name", None) or "y")), sample_weight)
        self._cells = _cells_of_states(self.network_.formula, X, self._names)
        return self

    def predict(self, X: Any) -> np.ndarray:
        signals = self._signals(X)
        return self.network_.outputs.codes[0].decode(signals)
