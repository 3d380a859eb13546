"""Points cards as a form of model. `conditions` finds them; here they meet the network's fields and its output."""

from collections.abc import Callable

import numpy as np

from neuropro.engine.analysis.regression import likelihood_of, plain
from neuropro.engine.data.coding import short
from neuropro.engine.findings import Caps
from neuropro.engine.models.points import Card
from neuropro.engine.outputs import Outputs
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.conditions import Inputs, cards
from neuropro.engine.search.regression import (
    has_regression,
    signs_of,
    with_baseline,
    with_landmark,
    within,
)
from neuropro.engine.search.task import Candidate
from neuropro.language import phrase

USUAL_CONDITIONS = 7  # at most, unless the user says otherwise: about as many as the scores on the wards have
METHOD = phrase(
    "A ridge regression with linear and step terms was fitted first. A beam search then chose conditions, at round "
    "thresholds near the deciles, and whole points from 1 to 5, so that the total best reproduced its predictions."
)


def jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    task = committee.task

    def ladder() -> list[Candidate]:
        rows, codes = task.rows_of(fold), task.network.inputs.changed(plain)
        values = codes.encode(codes.match(task.dataset.inputs), task.learning_rows(fold))
        is_state = np.array([code.qualitative or line > 0 for code in codes for line in range(code.width)])
        inputs = Inputs(values[:, : rows.size], rows.inputs[:, : rows.size], is_state, signs_of(task))
        likelihood, candidates = likelihood_of(task.network, rows), []
        assert likelihood
        for scoring in cards(inputs, likelihood, caps.max_conditions or USUAL_CONDITIONS):
            output, factor, bias = task.network.outputs[0].regressed(scoring.coefficients[1:])
            slope, intercept = short(factor * scoring.coefficients[0], 3), short(bias, 3)
            card = Card(codes.width, scoring.conditions, scoring.points, slope, intercept)
            if within(caps, card, codes):
                candidate = Candidate(card, codes, Outputs((output,)), scoring.distance)
                candidates.append(with_baseline(task, fold, candidate, values))
        return with_landmark(candidates, "card")

    return [ladder] if has_regression(task) else []
