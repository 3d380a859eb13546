import datetime
import decimal

import numpy as np
import pandas as pd
import pytest

from neuropro import tables
from neuropro.tables.digits import read_digits


def text(*values):
    return pd.Series(values, dtype="str")


@pytest.mark.parametrize(
    ("column", "strays"),
    [
        (text("1.5", "<0.5", None, "2,5", "NA"), [(1, "<0.5")]),
        (text("10", "12", "oops", "15"), [(2, "oops")]),
        (text(*"0101010101", "yes"), [(10, "yes")]),
        (text(*["<0.1"] * 3, "0.2", "0.35"), [(0, "<0.1"), (1, "<0.1"), (2, "<0.1")]),
        (text("2", "3", "4", "5more"), []),
        (text(*["2", "4", "more"] * 50), []),
        (text(*["10", "20", "30", "control"] * 5), []),
        (text("007", "12", "A4"), []),
        (text("red", "green", "blue", "7"), []),
        (text("1", "2"), []),
        (pd.Series([1.0, 2.0]), []),
    ],
)
def test_stray_cells(column, strays):
    assert tables.stray_cells(column) == strays


def test_to_numbers():
    numbers = tables.to_numbers(text("1,5", "1 000", "007", "x", None, "2,500"))
    np.testing.assert_array_equal(numbers, [1.5, 1000, 7, np.nan, np.nan, 2.5])
    assert np.isnan(tables.to_numbers(text("1,500"))[0])


def test_labels_and_keys():
    values = (1.0, -0.0, 0.1, 1e22, np.nan, None, pd.Timestamp("2024-01-02"), True, np.int64(3))
    assert [tables.label(value) for value in values] == ["1", "0", "0.1", "1e+22", "", "", "2024-01-02", "True", "3"]
    assert tables.fold(" Yield\xa0Class ") == tables.fold("yield  class") != tables.fold("yield_class")
    assert tables.fold("Zoe\u0308") == tables.fold("ZOË")


def test_any_frame_becomes_a_table(cells):
    frame = pd.DataFrame(
        {
            0: pd.array([1, None], dtype="Int64"),
            "flag": [True, False],
            "level": pd.Categorical([2, None]),
            "mixed": [1.0, "a"],
            "money": [decimal.Decimal("1.5"), None],
            "day": [datetime.date(2024, 1, 2), None],
            "zoned": pd.to_datetime(["2024-01-02T03:00+03:00", None]),
            "codes": ["007", ""],
            "account": [2**60 + 1, 5],
            "FLAG": [[1], None],
        },
        index=["r", "r"],
    )
    table = tables.from_frame(frame)
    assert table.frame.index.tolist() == [0, 1]
    assert {str(dtype) for dtype in table.frame.dtypes} == {"float64", "str", "datetime64[us]"}
    assert cells(table) == {
        "0": [1, None],
        "flag": ["True", "False"],
        "level": [2, None],
        "mixed": ["1", "a"],
        "money": [1.5, None],
        "day": ["@2024-01-02", None],
        "zoned": ["@2024-01-02", None],
        "codes": ["007", None],
        "account": [str(2**60 + 1), "5"],
        "FLAG_2": ["[1]", None],
    }


@pytest.mark.parametrize("width", [1, 2, 7, 12, 17, 20, 24, 40])
def test_fixed_width_numbers_equal_pythons(width):
    rng = np.random.default_rng(width)
    sizes, decimals = 10.0 ** rng.integers(-4, 18, 4000), rng.integers(0, 22, 4000)
    written = [f"{value:.{places}f}" for value, places in zip(rng.normal(size=4000) * sizes, decimals, strict=True)]
    written += ["".join(rng.choice(list("0123456789 .-e*"), rng.integers(0, 6))) for _ in range(2000)]
    written = [
        cell.rjust(width) if at % 3 else cell.ljust(width) for at, cell in enumerate(written) if len(cell) <= width
    ]
    values, odd = read_digits(np.frombuffer("".join(written).encode(), np.uint8).reshape(-1, width))
    assert (~odd).sum() > len(written) / 4
    expected = [float(cell.strip() or "nan") for cell, left in zip(written, odd, strict=True) if not left]
    np.testing.assert_array_equal(values[~odd], expected)
