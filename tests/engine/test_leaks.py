import numpy as np
import pandas as pd
import pytest

from neuropro.engine.data.columns import Column
from neuropro.engine.data.leaks import find_leaks

RANDOM = np.random.default_rng(0)
A, B, NOISE = RANDOM.normal(size=(3, 300))
AMOUNT = np.round(50 + 5 * A + 3 * B + 4 * NOISE, 1)
DEAD = A + 2 * NOISE > 1
STATUS = np.where(DEAD, "dead", "alive")


def leaks(output, **inputs):
    def column(name, values):
        return Column.of(pd.Series(values, name=name), qualitative=np.asarray(values).dtype.kind != "f")

    return set(find_leaks([column(*pair) for pair in inputs.items()], [column("y", output)]))


@pytest.mark.parametrize(
    ("output", "leak"),
    [
        (AMOUNT, AMOUNT),
        (AMOUNT, np.round(1.8 * AMOUNT + 32, 2)),
        (AMOUNT, np.log(AMOUNT)),
        (AMOUNT, AMOUNT + 0.1 * B[::-1]),
        (AMOUNT, np.array(["low", "middle", "high"])[np.digitize(AMOUNT, [45, 55])]),
        (np.maximum(AMOUNT - 55, 0), np.where(AMOUNT > 55, B, np.nan)),
        (STATUS, 1.0 * DEAD),
        (STATUS, np.where(DEAD ^ (np.arange(300) == 5), "1", "0")),
        (STATUS, np.where(DEAD, 100 + 10 * B, np.nan)),
        (STATUS, np.where(DEAD, "stroke", None)),
    ],
    ids=["copy", "units", "log", "slips", "bands", "claim", "code", "typo", "days", "cause"],
)
def test_a_copy_or_an_afterthought_is_a_leak(output, leak):
    assert leaks(output, a=A, b=B, leak=leak) == {"leak"}


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (3 * A + 2, A),
        (np.exp(A), A),
        (A * B, A),
        (np.where(A > 0.3, "pass", "fail"), A),
        (10.0 * (A > 0) + 0.5 * B, np.where(A > 0, "sand", "clay")),
        (STATUS, np.where(DEAD ^ (RANDOM.random(300) < 0.06), np.nan, B)),
    ],
    ids=["line", "curve", "product", "threshold", "states", "a gap that tells"],
)
def test_an_input_that_really_determines_the_output_is_none(output, cause):
    assert not leaks(output, cause=cause, b=B, idle=NOISE[::-1])


def test_the_only_input_stays():
    assert not leaks(AMOUNT, copy=AMOUNT)
