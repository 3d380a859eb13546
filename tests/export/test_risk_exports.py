"""Every export of a yes/no output is run, for each form of model, and must give the engine's risks and answers."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from neuropro import Caps, Design, Field, Project, RowPlan, Training, export_network, from_frame
from neuropro.project.exporting import FORMATS
from tests.export.executors import EXECUTORS, check_export
from tests.export.specimens import COLOURS, FLAG, NAMES, awkward_rows, awkward_table

MODELS = ("trained", "network", "regression", "logistic", "points")


@cache
def model(form):
    """In turn, the event is the first state or the second. A gap in the dose tells much."""
    frame, random = awkward_table(400), np.random.default_rng(0)
    frame.loc[::4, NAMES[1]] = None
    log_odds = (
        (frame[NAMES[0]].fillna(50) - 50) / 15 + 1.5 * (frame[NAMES[3]] == COLOURS[2]) - (frame[NAMES[4]] == "нет")
    )
    frame[FLAG] = np.where(random.logistic(size=400) < log_odds + 2 * frame[NAMES[1]].isna() - 1, '"ill" */', "=well")
    inputs = tuple(Field(name, name in NAMES[2:5]) for name in NAMES)
    output = Field(FLAG, True, event=('"ill" */', "=well")[MODELS.index(form) % 2])
    design, project = Design(inputs, (output,), rows=RowPlan(holdout=0.2)), Project()
    project.add_table(from_frame(frame))
    if form == "trained":
        project.run("create", design=design)
        return project.run("train")
    design = replace(design, training=Training(balance=form == "points"))
    return project.run("find", design=design, caps=Caps(form=form))


SLOW = ("xlsx", "web")  # they start an office suite or a browser, so two forms stand for the rest
PAIRS = [pair for pair in product(MODELS, EXECUTORS) if pair[1] not in SLOW or pair[0] in ("regression", "points")]


@pytest.mark.parametrize(("form", "target"), PAIRS)
def test_export_gives_the_engines_risks(form, target, tmp_path):
    check_export(target, model(form), awkward_rows(), tmp_path)


def test_every_document_is_written_for_a_card(tmp_path):
    study = model("points")
    for name, known in FORMATS.items():
        if name not in (*EXECUTORS, "html-rows") and not known.obstacle(study.network):
            export_network(study, path := tmp_path / (name + known.suffixes[0]), name)
            assert path.stat().st_size > 200


def test_a_card_on_paper_gives_the_engines_risks():
    """It is read as a person would: condition by condition, by the words alone."""
    study = model("points")
    card, rows = study.card(), study.frame.dropna(subset=[NAMES[0], *NAMES[2:]]).head(60)
    assert [f"{NAMES[1]}: not known"] in [line[:1] for line in card.conditions]

    def holds(text, row):
        name = next(name for name in NAMES if text.startswith(name))
        sign, _, value = text.removeprefix(name).strip().partition(" ")
        if value.endswith("known"):
            return np.isnan(row[name]) == value.startswith("not")
        if sign == ":":
            state = f"{row[name]:g}" if name == NAMES[2] else row[name]
            return (state == value.removeprefix("other than ")) != value.startswith("other than ")
        typical = next(field.fill for field in study.network.formula.inputs if field.name == name)
        return (np.nan_to_num(row[name], nan=typical) >= float(value)) == (sign == "≥")

    risks = {int(total): float(risk.strip("%")) / 100 for total, risk, _ in card.totals[1:]}
    totals = [
        sum(int(points) for text, points in card.conditions[1:] if holds(text, row)) for _, row in rows.iterrows()
    ]
    expected = study.predict(from_frame(rows)).results()[f"{FLAG}_probability"]
    assert [risks[total] for total in totals] == pytest.approx(expected.tolist(), abs=6e-4)
