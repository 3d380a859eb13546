import runpy

import numpy as np
import pytest

from benchmarks.published import PUBLISHED, largest_error, unseen_sum_is_right
from neuropro.project.examples import EXAMPLES, open_example
from neuropro.project.history import script


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_opens_ready_to_train_and_replays(key, tmp_path):
    project = open_example(key)
    assert (project.study().network.record.outcome, project.modified) == ("untrained", False)
    study = project.run("train")
    project.save(tmp_path / "example.npro")
    history = type(project).open(tmp_path / "example.npro").contents.history
    (tmp_path / "again.py").write_text(script(history), encoding="utf-8")
    assert runpy.run_path(str(tmp_path / "again.py"))["project"].study().verbalize() == study.verbalize()


@pytest.mark.parametrize("key", PUBLISHED)
def test_most_seeds_beat_the_published_error_five_times_over(key):
    assert np.median([largest_error(key, seed) for seed in range(7)]) <= PUBLISHED[key] / 5


def test_one_neuron_cannot_learn_xor():
    assert largest_error("xor-single", 0) >= 0.5


def test_the_sum_that_is_left_out_is_the_whole_hold_out():
    study = open_example("unseen-sum").run("train")
    assert (study.facts()["rows"], study.assessment.grades[0].score.rows) == (15, 1)
    assert any(map(unseen_sum_is_right, range(5)))


def test_the_classic_lab_is_solved_and_shrinks_to_the_inputs_that_matter():
    project = open_example("lab")
    assert project.run("train").facts()["solved"] == 50
    facts = project.run("simplify", steps=("all",)).facts()
    assert (facts["solved"], facts["inputs"]) == (50, ["RAIN", "NITROGEN", "WEEDS"])
    assert facts["weights"] <= 30
