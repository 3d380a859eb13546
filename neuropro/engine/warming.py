"""Compiling the kernels ahead of need. An installer runs `python -m neuropro.engine.warming`."""

import numpy as np
import pandas as pd

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Design, Field, Layers
from neuropro.engine.findings import Caps
from neuropro.engine.learning import create, train
from neuropro.engine.network import finish
from neuropro.engine.search import find
from neuropro.engine.simplify import simplify


def warm_up() -> None:
    """Do a tiny job, so that the first real one does not wait for the compiler. Call it off the interface's thread."""
    frame = pd.DataFrame({"a": np.arange(4.0), "b": [0.0, 1, 0, 1], "y": np.arange(4.0)})
    design = Design((Field("a"), Field("b")), (Field("y"),), structure=Layers((2,)))
    dataset = Dataset.of(design, frame)
    finish(simplify(finish(train(create(dataset), dataset)), dataset, ["neurons"]))


def compile_all() -> None:
    """Also find a formula for each common type of output, which takes too long to do at every start."""
    warm_up()
    a, b, noise = np.random.default_rng(0).uniform(1, 2, (3, 150))
    amount = a * b + np.sin(4 * a) + noise / 10
    grades = {"two": np.where(amount > 2, "yes", "no"), "three": np.digitize(amount, [1.5, 2.5]).astype(str)}
    frame = pd.DataFrame({"a": a, "b": b, "amount": amount, **grades})
    for output in (Field("amount"), *(Field(name, qualitative=True) for name in grades)):
        finish(find(Dataset.of(Design((Field("a"), Field("b")), (output,)), frame), Caps()))


if __name__ == "__main__":
    compile_all()
