"""Every export is run for each form of model that Find formula gives, with its intervals and risks."""

import re
from functools import cache

import numpy as np
import pytest

from neuropro import Caps, Design, Project, choose_fields
from neuropro.project.exporting import export_network
from neuropro.tables import from_frame
from tests.export.browser import opened
from tests.export.executors import EXECUTORS, check_export
from tests.making import sample

FORMS = {
    "law": ("beams.csv", "deflection_mm", "equation"),
    "card": ("patients.csv", "complication", "points"),
}


@cache
def found(name):
    file, target, form = FORMS[name]
    project, frame = Project(), sample(file).head(300)
    project.add_table(from_frame(frame), "table")
    inputs, outputs, _ = choose_fields(frame, [target])
    return project.run("find", design=Design(inputs, outputs), caps=Caps(form=form))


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
