"""Compiling the kernels ahead of need."""

import numpy as np
import pandas as pd

from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Design, Field, Layers
from neuropro.engine.learning import create, train
from neuropro.engine.network import finish
from neuropro.engine.simplify import simplify


def warm_up() -> None:
    """Do a tiny job, so that the first real one does not wait for the compiler. Call it off the interface's thread."""
    frame = pd.DataFrame({"a": np.arange(4.0), "b": [0.0, 1, 0, 1], "y": np.arange(4.0)})
    design = Design((Field("a"), Field("b")), (Field("y"),), structure=Layers((2,)))
    dataset = Dataset.of(design, frame)
    finish(simplify(finish(train(create(dataset), dataset)), dataset, ["neurons"]))
