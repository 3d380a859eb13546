"""Tables whose truth is known: each comes with cases that are truly new, as the score's user will meet them."""

import numpy as np
import pandas as pd

from neuropro import tables


def _frame(columns):
    return tables.from_frame(pd.DataFrame(columns)).frame


def _inputs(values):
    return {f"x{index}": column for index, column in enumerate(values.T, 1)}


def _signal(values):
    """With a variance of about 1, for standard normal inputs."""
    return 0.8 * values[:, 0] + 0.95 * np.tanh(values[:, 1 % values.shape[1]])


def _output(values, classes):
    return np.where(values > 0, "yes", "no") if classes else np.round(50 + 10 * values, 2)


def plain(seed, rows=400, inputs=5, noise=0.6, classes=False):
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows, inputs))
    return _frame(_inputs(values) | {"y": _output(_signal(values) + noise * random.normal(size=rows), classes)})


def subjects(
    seed,
    count=60,
    visits=8,
    *,
    name=None,
    numbered=False,
    stable=5,
    free=0,
    jitter=0.1,
    signal=1.0,
    effect=1.0,
    noise=0.3,
    classes=False,
    even=True,
    shuffled=False,
):
    """Each subject has `stable` inputs that differ by `jitter` between visits, and an effect of its own."""
    random = np.random.default_rng(seed)
    sizes = np.full(count, visits) if even else random.integers(1, 2 * visits, count)
    subject = np.repeat(np.arange(count), sizes)
    rows = len(subject)
    values = random.normal(size=(count, stable))[subject] + jitter * random.normal(size=(rows, stable))
    values = np.hstack([values / np.hypot(1, jitter), random.normal(size=(rows, free))])
    output = signal * _signal(values) + effect * random.normal(size=count)[subject] + noise * random.normal(size=rows)
    labels = subject + 1000 * (seed % 1000 + 1)
    columns = {name: labels if numbered else [f"S{label}" for label in labels]} if name else {}
    frame = pd.DataFrame(columns | _inputs(np.round(values, 3)) | {"y": _output(output, classes)})
    return _frame(frame.iloc[random.permutation(rows)].reset_index(drop=True) if shuffled else frame)


def _autoregressive(random, shape, memory):
    """With a variance of 1; a memory of 1 gives a random walk that spreads about as far."""
    values = random.normal(size=shape)
    step = np.sqrt(1 - memory**2) if memory < 1 else np.sqrt(6 / shape[0])
    for row in range(1, shape[0]):
        values[row] = memory * values[row - 1] + step * values[row]
    return values


def series(
    seed,
    rows=500,
    *,
    dated=True,
    inputs=4,
    input_memory=0.9,
    memory=0.95,
    signal=1.0,
    drift=0.7,
    turning=0.0,
    noise=0.3,
    classes=False,
):
    """The output's level drifts with the given memory, and so, with `turning`, does the first input's effect."""
    random = np.random.default_rng(seed)
    values = _autoregressive(random, (rows, inputs), input_memory)
    level, slope = _autoregressive(random, (rows, 2), memory).T
    output = signal * _signal(values) + drift * level + turning * slope * values[:, 0]
    columns = {"date": pd.date_range("2000-01-01", periods=rows, freq="h" if rows > 50_000 else "D")} if dated else {}
    output = _output(output + noise * random.normal(size=rows), classes)
    return _frame(columns | _inputs(np.round(values, 3)) | {"y": output})


def experiment(seed, levels=(4, 4, 3), replicates=3, jitter=0.0, noise=0.3, covariate=False):
    """A full factorial in standard order, whose factors interact. With `jitter`, the settings are as measured."""
    random = np.random.default_rng(seed)
    grid = np.stack(np.meshgrid(*(np.linspace(-1.5, 1.5, count) for count in levels), indexing="ij"), axis=-1)
    settings = np.repeat(grid.reshape(-1, len(levels)), replicates, axis=0)
    first, last = settings[:, 0], settings[:, -1]
    output = _signal(settings) + 0.6 * first * last - 0.4 * last**2 + noise * random.normal(size=len(settings))
    settings = np.round(100 + 20 * (settings + jitter * random.normal(size=settings.shape)), 1)
    extra = {"humidity": np.round(random.uniform(40, 60, len(output)), 1)} if covariate else {}
    return _frame(_inputs(settings) | extra | {"y": _output(output, False)})


def shops(seed, rows=300, count=12, name="x0", *, text=False, tail=0.0, effect=1.0, noise=0.2):
    """A category with an effect for each state, as codes or as text. With a `tail`, most states are rare."""
    random = np.random.default_rng(seed)
    shares = np.arange(1.0, count + 1) ** -tail
    state = random.choice(count, rows, p=random.permutation(shares) / shares.sum())
    values = random.normal(size=(rows, 2))
    output = _signal(values) + effect * random.normal(size=count)[state] + noise * random.normal(size=rows)
    labels = [f"s{one}" for one in state] if text else state + 1
    return _frame({name: labels} | _inputs(np.round(values, 3)) | {"y": _output(output, False)})
