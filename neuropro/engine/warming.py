"""Compiling the kernels ahead of need. An installer runs `python -m neuropro.engine.warming`."""

import numpy as np
import pandas as pd

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import CLASSIC, Design, Field, Layers, Training
from neuropro.engine.kernels import compiling
from neuropro.engine.learning import create, train
from neuropro.engine.network import Network, finish
from neuropro.engine.search import blank_network, search
from neuropro.engine.simplify import simplify

SHARED_ROWS = 200_000  # so many that the cores share each pass, which takes kernels of its own


def _dataset(rows: int, layers: tuple[int, ...] = (2,), optimizer: str = "bfgs") -> Dataset:
    a, b, noise = np.random.default_rng(0).uniform(1, 2, (3, rows))
    frame = pd.DataFrame({"a": a, "b": b, "y": a * b + np.sin(4 * a) + noise / 10})
    training = Training(optimizer, max_cycles=3)
    design = Design((Field("a"), Field("b")), (Field("y"),), structure=Layers(layers), training=training, rows=CLASSIC)
    return Dataset.of(design, frame)


def _trained(dataset: Dataset) -> Network:
    return finish(train(create(dataset), dataset))


def _search() -> None:
    dataset = _dataset(40)
    finish(search(blank_network(dataset), dataset))


def warm_up() -> None:
    """Do tiny jobs, so that the first real one does not wait for the compiler. Call it off the interface's thread."""
    _trained(_dataset(4))
    if compiling.functions:  # nothing was cached, and Find formula is what most users will press first
        _search()
    dataset = _dataset(4, optimizer="partan")
    finish(simplify(_trained(dataset), dataset, ["neurons"]))


def compile_all() -> None:
    """Also what takes too long to try at every start."""
    warm_up()
    _search()
    for optimizer, layers in (("bfgs", (20,)), ("bfgs", (10, 10)), ("partan", (20,))):
        _trained(_dataset(SHARED_ROWS, layers, optimizer))


if __name__ == "__main__":
    compile_all()
