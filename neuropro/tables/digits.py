"""Reading a whole column of fixed-width decimal numbers at once."""

import numpy as np

_MOST_DIGITS, _MOST_DECIMALS = 18, 19  # within these, the arithmetic below cannot round the wrong way
_POWERS = np.array([float(10**power) for power in range(_MOST_DECIMALS + 1)])


def read_digits(cells: np.ndarray, marks: bytes = b".,") -> tuple[np.ndarray, np.ndarray]:
    """Read rows of bytes such as b"  -12.50", rounded as `float` would round them.

    Gives the values, NaN for blank cells, and which cells are something else and so are left to the caller.
    """
    # With one row for each place in the cell, every step below runs along contiguous memory.
    text = np.ascontiguousarray(cells.T)
    filled = (text & 0xDF) != 0  # neither a space nor a NUL
    used = np.flatnonzero(filled.any(axis=1))
    if not len(used):
        return np.full(len(cells), np.nan), np.zeros(len(cells), dtype=bool)
    text, filled = text[used[0] : used[-1] + 1], filled[used[0] : used[-1] + 1]
    figures = text - ord("0")
    digit, minus = figures < 10, text == ord("-")
    mark = np.zeros_like(digit)
    for sign in marks:
        mark |= text == sign
    starts = filled.copy()
    starts[1:] &= ~filled[:-1]
    known = digit.any(axis=0)
    odd = (filled & ~(digit | mark | (minus & starts))).any(axis=0) | (_count(starts) > known)
    decimals = np.zeros(len(cells), dtype=np.uint8)
    if mark.any():
        odd |= _count(mark) > 1
        fraction = _from_first(mark)
        if len(text) > 15:
            digit &= ~fraction | _from_first((digit & (figures != 0))[::-1])[::-1]  # trailing zeros say nothing
        decimals = _count(digit & fraction)
    if len(text) > _MOST_DIGITS:
        digit &= _from_first(digit & (figures != 0))  # nor do leading ones
        odd |= (_count(digit) > _MOST_DIGITS) | (decimals > _MOST_DECIMALS)
        digit &= ~odd
    values = _divided(_joined(figures, digit), np.minimum(decimals, _MOST_DECIMALS))
    if minus.any():
        values *= 1 - 2 * minus.any(axis=0).view(np.int8)
    values[odd | ~known] = np.nan
    return values, odd


def _count(flags: np.ndarray) -> np.ndarray:
    return flags.view(np.uint8).sum(axis=0, dtype=np.uint8)


def _from_first(flags: np.ndarray) -> np.ndarray:
    flags = flags.copy()
    for place in range(1, len(flags)):
        flags[place] |= flags[place - 1]
    return flags


def _joined(figures: np.ndarray, digit: np.ndarray) -> np.ndarray:
    """The digits as one integer. Neighbours are joined in pairs, each time in the narrowest type that holds them."""
    ones = digit.view(np.uint8)
    values, scales = figures * ones, ones * np.uint8(9) + np.uint8(1)
    wider = iter((np.uint8, np.uint16, np.uint32))
    while len(values) > 1:
        dtype = next(wider, np.uint64)
        values, scales = values.astype(dtype, copy=False), scales.astype(dtype, copy=False)
        lone = len(values) % 2
        values[lone + 1 :: 2] += values[lone::2] * scales[lone + 1 :: 2]
        scales[lone + 1 :: 2] *= scales[lone::2]
        values, scales = values[1 - lone :: 2], scales[1 - lone :: 2]
    return values[0].astype(np.int64)


def _divided(integers: np.ndarray, decimals: np.ndarray) -> np.ndarray:
    if not decimals.any():
        return integers.astype(np.float64)
    powers = _POWERS.take(decimals)
    rounded = integers.astype(np.float64)
    quotients = rounded / powers
    if integers.max() <= 2**53:
        return quotients
    # The integers were rounded on the way. Dekker's exact product (1971) gives the remainder that corrects this.
    (a, b), (c, d), product = _halves(quotients), _halves(powers), quotients * powers
    error = ((a * c - product) + a * d + b * c) + b * d
    return quotients + (((rounded - product) - error) + (integers - rounded.astype(np.int64))) / powers


def _halves(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scaled = values * (2.0**27 + 1)
    high = scaled - (scaled - values)
    return high, values - high
