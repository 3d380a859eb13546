"""Tables and networks for the tests."""

from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro import tables
from neuropro.engine.analysis.testing import examine
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.split import Role
from neuropro.engine.design import Design, Layers
from neuropro.engine.fields import choose_fields
from neuropro.engine.learning import create, train
from neuropro.engine.network import finish
from neuropro.locations import SAMPLES


def frame_of(columns):
    return tables.from_frame(pd.DataFrame(columns)).frame


def sample(name):
    return tables.read(SAMPLES / name).frame


def design_for(frame, *targets, **choices):
    """Without targets, the last column is one."""
    inputs, outputs, _ = choose_fields(frame, targets or frame.columns[-1:])
    return replace(Design(inputs, outputs), **choices)


def with_dataset(network, frame):
    return network, network.dataset(frame)


def trained(frame, *targets, **choices):
    return finish(train(*with_dataset(create(Dataset.of(design_for(frame, *targets, **choices), frame)), frame)))


def holdout_score(network, frame):
    return examine(network, frame).outputs[0].statistics[Role.HOLDOUT].score.value


def mixed(rows=160, seed=0, noise=0.1):
    """Numbers, states and gaps; one numeric output, `amount`, and one class, `grade`. `spare` matters to neither."""
    random = np.random.default_rng(seed)
    a, b, spare = random.uniform(-1, 1, (3, rows))
    soil = random.choice(["clay", "loam", "sand"], rows)
    amount = 40 + 10 * a + 5 * np.tanh(2 * b) + 4 * (soil == "loam") + noise * 10 * random.normal(size=rows)
    grade = np.array(["low", "middle", "top"])[np.digitize(a + 0.5 * b + noise * random.normal(size=rows), [-0.4, 0.4])]
    frame = frame_of({"a": a, "b": 100 + 20 * b, "soil": soil, "spare": spare, "amount": amount, "grade": grade})
    frame.loc[3::23, "b"] = np.nan
    frame.loc[5::29, "soil"] = None
    return frame


XOR = frame_of({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 1, 1, 0]})
SMALL = Layers((4, 3))
