"""Every export is run for each form of model that Find formula gives, with its intervals and risks."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest

from neuropro import Caps, Design, Field, Project, choose_fields
from neuropro.project.exporting import export_network
from neuropro.tables import from_frame
from tests.export.browser import opened
from tests.export.executors import EXECUTORS, check_export
from tests.making import sample

FORMS = {
    "law": (Field("deflection_mm"), "equation"),
    "card": (Field("complication", True), "points"),
    "levels": (Field("stage", levels=("I", "II", "III", "IV")), "points"),
    "time": (Field("died", time="months"), "points"),
}


def table_for(name):
    if name in ("law", "card"):
        return sample("beams.csv" if name == "law" else "patients.csv").head(300)
    random = np.random.default_rng(0)
    age, marker = random.normal(60, 10, 200).round(), random.normal(size=200).round(2)
    score, frame = 0.07 * (age - 60) + 0.8 * marker, pd.DataFrame({"age": age, "marker": marker})
    if name == "levels":
        places = np.digitize(1.5 * score + random.logistic(size=200), [-2, 0, 2])
        return frame.assign(stage=np.array(FORMS[name][0].levels)[places])
    lives, leaves = random.exponential(30 * np.exp(-score)), random.uniform(0, 90, 200)
    return frame.assign(months=np.ceil(np.minimum(lives, leaves)), died=1 * (lives < leaves))


@cache
def found(name):
    (output, form), table, project = FORMS[name], from_frame(table_for(name)), Project()
    project.add_table(table, "table")
    inputs = tuple(field for field in choose_fields(table.frame, [output.name])[0] if field.name != output.time)
    return project.run("find", design=Design(inputs, (output,)), caps=Caps(form=form))


def hard_rows(study):
    """A gap in each input, a row of gaps, and zeros and negatives, at which a law may be undefined."""
    fields = study.network.formula.asked
    frame = study.frame.head(3 * len(fields) + 6).reset_index(drop=True)
    for place, field in enumerate(fields):
        frame.loc[[place, len(frame) - 2], field.name] = None
        frame.loc[len(fields) + place, field.name] = "other" if field.states else 0.0
        if not field.states:
            frame.loc[2 * len(fields) + place, field.name] = -field.high
    return frame


@pytest.mark.parametrize("target", EXECUTORS)
@pytest.mark.parametrize("name", FORMS)
def test_export_answers_as_the_engine(name, target, tmp_path):
    check_export(target, found(name), hard_rows(found(name)), tmp_path)


def test_the_law_has_an_interval_and_a_pole():
    study = found("law")
    results = study.predict(from_frame(hard_rows(study))).results()
    assert len(results) == 3 and 0 < np.isnan(results["deflection_mm_high"]).sum() < 6


def test_a_card_shows_its_total_and_prints_on_one_page(tmp_path):
    study = found("card")
    export_network(study, tmp_path / "card.html", "web")
    card = study.card()
    with opened(tmp_path / "card.html") as page:
        total = re.search(r"Total: (\d+)", page.locator("#answers").inner_text())[1]
        risk = float(page.locator("output[name=complication_probability]").get_attribute("data-value"))
        printed = next(line for line in card.totals if line[0] == total)
        assert f"{risk:.1%}" in printed
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
        page.emulate_media(media="print")
        assert all(condition in page.locator("main").inner_text() for condition, _ in card.conditions)
        assert not page.locator("form").is_visible()
