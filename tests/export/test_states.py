"""However a state is spelled, every export takes it for the state that the engine does."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from neuropro.engine.design import Field
from neuropro.tables import from_frame
from tests.export.executors import check_export
from tests.export.specimens import trained

# For each field: its states, the commonest first; and other spellings of the rarer ones, which must not pass for gaps.
FIELDS = {
    "code": (["7", "1", "-2", "0.5"], ["1.0", "01", "+1", "1,0", "−2", "-2.00", "0,5", ".5", "0.50"]),
    "smokes": (["no", "yes"], ["1", "01", "1.0", "1,0", "да", "Y", "TRUE", "Истина", "oui"]),
    "treated": (["0", "1"], ["1.0", "01", "yes", "Да", "так", "t", "true", "1,00", "ja"]),
    "dose": (["none", "5 mg", "10 mg"], ["5", "5.0", "05", "10", "10,0", "5 MG", "10mg", "5,0", "010"]),
}


@cache
def study():
    random = np.random.default_rng(0)
    places = {name: np.maximum(random.integers(-2, len(states), 80), 0) for name, (states, _) in FIELDS.items()}
    frame = pd.DataFrame({name: np.array(FIELDS[name][0])[place] for name, place in places.items()})
    frame["y"] = sum(3**power * place for power, place in enumerate(places.values()))
    return trained(frame, tuple(Field(name, qualitative=True) for name in FIELDS), (Field("y"),), (2,)).study()


def respelled():
    """The last row, of unknown states, keeps each column a text."""
    return pd.DataFrame({name: [*spellings, "other"] for name, (_, spellings) in FIELDS.items()})


def test_the_engine_knows_every_spelling():
    assert study().predict(from_frame(respelled())).unseen.tolist() == [False] * 9 + [True]


@pytest.mark.parametrize("target", ["python", "c", "onnx", "sql", "xlsx"])
def test_so_does_each_export(target, tmp_path):
    check_export(target, study(), respelled(), tmp_path)
