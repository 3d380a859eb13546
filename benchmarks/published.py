"""The published backpropagation experiments: our largest error beside the published one. Then each kind's accuracy.

python -m benchmarks published
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from neuropro.engine.analysis.prediction import predict
from neuropro.engine.kinds import KINDS
from neuropro.engine.series import Windows, window_table
from neuropro.project.examples import EXAMPLES, open_example

PUBLISHED = {
    "or": 0.001534,
    "and": 0.001314,
    "xor": 0.001208,
    "binary-sums": 0.0017,
    "sums": 0.012105,
    "digits": 0.01,
    "sine": 0.038715,
    "next-sine": 0.095,  # a share of the value
}


def trained(key, seed):
    return open_example(key, seed).run("train")


def largest_error(key, seed):
    study = trained(key, seed)
    if key != "next-sine":
        return max(np.abs(output.predicted - output.actual).max() for output in study.test().outputs)
    # Half-way between the points that it was trained on.
    unseen = window_table(pd.DataFrame({"sine": np.sin(np.radians(np.arange(2.5, 405, 5)))}), "sine", Windows(9))
    actual = unseen["sine(t+1)"].to_numpy()
    return np.abs(predict(study.network, unseen).values(0) / actual - 1)[np.abs(actual) > 0.1].max()


def unseen_sum_is_right(seed):
    """10 + 01 = 011, with each output rounded."""
    row = pd.DataFrame({"a2": [1.0], "a1": [0.0], "b2": [0.0], "b1": [1.0]})
    return predict(trained("unseen-sum", seed).network, row).signals.round().ravel().tolist() == [0, 1, 1]


def accuracy(key, kind, seed):
    """On the hold-out, with the kind's default settings."""
    project = open_example(key, seed)
    project.run("create", design=replace(project.study().network.design, kind=kind, structure=KINDS[kind].settings()))
    return project.run("train").assessment.grades[0].score.value


def main(count=20):
    seeds = range(count)
    print(f"| Task | Network | Published | Ours, median of {count} seeds | Times smaller | Seeds 5 times smaller |")
    print("|---|---|---|---|---|---|")
    for key, published in PUBLISHED.items():
        errors = np.array([largest_error(key, seed) for seed in seeds])
        shape, median = "-".join(map(str, open_example(key).study().network.model.sizes)), np.median(errors)
        cells = EXAMPLES[key].title, shape, published, f"{median:.2g}", f"{published / median:.1f}"
        print("|", " | ".join(map(str, cells)), f"| {(5 * errors <= published).sum()} of {count} |", flush=True)
    print(f"\nTrained without 10 + 01, that sum is right for {sum(map(unseen_sum_is_right, seeds))} of {count} seeds.")
    least = min(largest_error("xor-single", seed) for seed in seeds)
    print(f"A 2-1 network on XOR: the largest error is at least {least:.2f} for every seed.")
    print("\n| Kind | Wine: mean (lowest) | Penguins: mean (lowest) |\n|---|---|---|")
    for kind in KINDS:
        scores = ([accuracy(key, kind, seed) for seed in seeds] for key in ("wine", "penguins"))
        print(f"| `{kind}` |", *(f"{np.mean(own):.1%} ({min(own):.1%}) |" for own in scores), flush=True)
