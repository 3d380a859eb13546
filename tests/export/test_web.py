"""The web calculator as a person uses it on a phone. Its answers for every model are checked with the other exports."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from neuropro import formula as f
from neuropro.cli import main
from neuropro.export.web import calculator
from neuropro.language import speaking
from neuropro.project.exporting import export_network
from tests.export.browser import answers_for, opened
from tests.export.specimens import AMOUNT, KIND, NAMES, awkward_project, awkward_table, specimen
from tests.export.test_expressions import clinic


def written(folder, formula, *parts):
    (folder / "calculator.html").write_text(calculator(formula, *parts), "utf-8")
    return folder / "calculator.html"


def shares(page, output):
    found = page.locator(".share").evaluate_all("all => all.map((share) => ({...share.dataset}))")
    return {share["field"]: float(share["value"]) for share in found if share["output"] == output}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_typing_gives_the_answer_its_interval_and_its_cautions(tmp_path):
    with opened(written(tmp_path, clinic(), ["R² 0.9 <img src=x>"])) as page:
        answers, dose = page.locator("#answers"), page.get_by_label("dose")
        page.get_by_label("Body <b>mass</b>, kg").fill("80")
        page.get_by_label("height").fill("2")
        page.get_by_label("Sex").select_option(label="male")
        for typed in ("1,0", " 1.0 ", "1e0"):
            dose.fill("")
            dose.press_sequentially(typed)
            text = " ".join(answers.inner_text().split())
            assert text == "Stay −6.5 days 95% interval: −7.5 … −4.5 ill: risk 18.2% ill: no"
        for typed, words in (
            ("9", "Outside the range of the data: dose."),
            ("", "A gap was filled in."),
            ("0", "The formula is undefined for these values."),
            ("1/5", "Correct the marked value."),
        ):
            dose.fill(typed)
            assert answers.locator(".flag").inner_text() == words
        assert not page.locator("output").count() and dose.get_attribute("aria-invalid") == "true"
        page.get_by_role("button", name="Clear").tap()
        assert "no answer without more inputs" in answers.inner_text()
        page.get_by_role("button", name="Typical case").tap()
        page.get_by_text("This is the typical case").first.wait_for()
        assert "R² 0.9 <img src=x>" in page.locator("#about").inner_text() and fits(page)
        assert all(control.bounding_box()["height"] >= 44 for control in page.locator("input, select, button").all())


def test_it_speaks_russian_and_asks_about_thousands(tmp_path):
    formula = f.Formula(
        (f.Input("x", (), 1500.5, 1000, 9000),), (), (), (), (f.NumberAnswer("y", f.Value("x") / 1000, 1, 9),)
    )
    with speaking("ru"):
        path = written(tmp_path, formula)
    with opened(path) as page:
        field, answer = page.get_by_label("x"), page.locator("output")
        assert field.input_value() == "1500,5" and page.locator("html").get_attribute("lang") == "ru"
        field.fill("4 250.0")
        assert answer.inner_text() == "4,25"
        field.fill("4.250")
        assert not answer.count() and "разряд" in page.locator("#flag0").inner_text()


def test_contributions_are_the_engines_and_names_stay_text(tmp_path):
    study = specimen("dense")
    export_network(study, tmp_path / "calculator.html", "web")
    case = dict(zip(NAMES, (25.0, 3.0, "3.5", "a*", "нет", 1e-7, 1e6 + 1), strict=True))
    with opened(tmp_path / "calculator.html") as page:
        answers_for(page, [list(map(str, case.values()))])
        for output, name in enumerate((AMOUNT, KIND)):
            expected = study.what_if(case).contributions(output).shares
            largest = max(map(abs, expected.values()))
            assert dict.fromkeys(NAMES, 0) | shares(page, name) == pytest.approx(expected, abs=1e-4 * largest)
        assert page.locator("label").all_inner_texts() == NAMES and page.locator("script").count() == 1
        assert study.assessment.grades[0].sentences()[0] in page.locator("#about").inner_text() and fits(page)


def test_many_inputs_get_estimated_shares_that_add_up(tmp_path):
    inputs = tuple(f.Input(f"x{place}", (), 1.0, 0, 3) for place in range(20))
    product = f.call("exp", f.weighted(np.full(20, 0.1), [f.call("ln", f.Value(field.name)) for field in inputs]))
    formula = f.Formula(inputs, (), (), (), (f.NumberAnswer("y", product, 0, 5),))
    with opened(written(tmp_path, replace(formula, remoteness=f.Value("x0") / 1.5))) as page:
        answers_for(page, [["2"] * 20])
        assert list(shares(page, "y").values()) == pytest.approx([3 / 20] * 20, rel=0.05)
        assert sum(shares(page, "y").values()) == pytest.approx(3)
        assert (
            "estimated" in page.locator("#shares").inner_text() and "far from" in page.locator("#answers").inner_text()
        )


def test_the_file_holds_no_rows_and_no_address(tmp_path):
    awkward_project().save(tmp_path / "p.npro")
    assert not main(["export", str(tmp_path / "p.npro"), "--format", "web", "-o", str(tmp_path / "page.html")])
    source = (tmp_path / "page.html").read_text("utf-8")
    doses = pd.Series(awkward_table()[NAMES[1]]).dropna()
    assert sum(f"{dose:.10f}"[:9] in source for dose in doses) <= 3  # the ends of the range, and the median
    assert set(re.findall(r"https?://[^\"]*", source)) <= {"http://www.w3.org/1998/Math/MathML"}
    assert str(tmp_path) not in source
