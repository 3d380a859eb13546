import io
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import docx
import numpy as np
import pandas as pd
import pytest

from neuropro import Adaline, Project, Windows, export_network, tables
from neuropro.engine.data.split import Role
from neuropro.engine.design import CLASSIC, Design, Field, Layers, RowPlan
from neuropro.engine.fields import choose_fields
from neuropro.engine.findings import Caps
from neuropro.export.report.document import Document, Equation, Figure, Heading, Paragraph, Table
from neuropro.export.report.html import html
from neuropro.export.report.omml import omml
from neuropro.export.report.word import word
from neuropro.locations import SAMPLES
from neuropro.project.examples import open_example
from neuropro.project.report import document, report, word_report

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def clinic(rows=120):
    random = np.random.default_rng(0)
    age = random.integers(20, 80, rows).astype(float)
    return pd.DataFrame(
        {
            "age": age,
            "note": np.where(np.arange(rows) == 5, "PRIVATE REMARK", random.choice(["calm", "restless"], rows)),
            "income": np.where(np.arange(rows) == 7, 987654321, random.integers(41000, 49000, rows)),
            "y": (age / 2 + random.normal(0, 0.3, rows)).round(2),
        }
    )


def made(frame, operation, output="y", *, classes=False, **design):
    project, outputs = Project(), (Field(output, qualitative=classes),)
    table = project.add_table(tables.from_frame(frame, "clinic"))
    names = [name for name in frame if name != output]
    inputs = tuple(Field(name, qualitative=frame[name].dtype.kind not in "fi") for name in names)
    project.run(operation, table=table, design=Design(inputs, outputs, **{"rows": RowPlan(holdout=0.2), **design}))
    return project


def prose(study):
    return " ".join(block.text for block in document(study).blocks if isinstance(block, Paragraph))


def table_of(study, caption):
    return next(block.sheet for block in document(study).blocks if caption in getattr(block, "caption", ""))


def word_text(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith(".xml"))


def test_a_report_holds_only_the_name_of_an_unused_column():
    study = made(clinic(), "find").study()
    assert [code.name for code in study.network.used_inputs] == ["age"]
    for text in (report(study, rows=True), word_text(word_report(study))):
        words = re.sub(r"<[^>]*>", " ", text)
        assert "income" in words and "note" in words
        assert not re.search(r"PRIVATE|calm|restless|98765|9[.,]87\d*e|\b4[1-9]\d{3}\b", words)


def test_every_row_is_accounted_for_once():
    frame = clinic(20)[["age", "income", "y"]]
    frame.loc[[0, 1], "y"], frame.loc[[1, 2, 3], "age"] = np.nan, np.nan
    study = made(frame, "create", rows=CLASSIC, structure=Layers((2,))).run("train")
    counted = "Rows: 20. Left out for want of an output: 2. Left out for gaps in the inputs: 2. Training rows: 16."
    assert counted in prose(study) and study.network.record.training.rows == 16


def test_the_description_agrees_with_pandas():
    frame = clinic().assign(y=lambda rows: np.where(rows["y"] > 25, "ill", "well"))
    frame.loc[:5, "age"] = np.nan
    study = made(frame.drop(columns="income"), "create", classes=True).study()
    header, *lines = table_of(study, "fields of the model")
    cells, ill = {line[0].strip(): line for line in lines}, frame[frame["y"] == "ill"]
    assert header[2] == f"y: ill (n\N{NBSP}=\N{NBSP}{len(ill)})"
    assert cells["age"][2] == "{:g} ({:g}; {:g})".format(*ill["age"].quantile([0.5, 0.25, 0.75]))
    assert cells["age"][-1] == "6 (5.0%)"
    calm = ill["note"] == "calm"
    assert cells["calm"][2] == f"{calm.sum()} ({calm.mean():.1%})"


def test_both_printers_keep_users_text_as_text():
    awkward = "<b>R&D</b> =1+1 {x}"
    blocks = [Heading(awkward), Paragraph(awkward + "\x00"), Table(awkward, [[awkward], [awkward]]), Equation(awkward)]
    assert "<b>" not in html(Document(awkward, blocks))
    file = docx.Document(io.BytesIO(word(Document(awkward, blocks))))
    assert [cell.text for row in file.tables[0].rows for cell in row.cells] == [awkward] * 2
    texts = [paragraph.text for paragraph in file.paragraphs if paragraph.text]
    assert texts == [awkward, awkward, awkward, f"Table 1. {awkward}", awkward]


@pytest.mark.parametrize(
    ("mathml", "path", "text"),
    [
        ("<mfrac><mi>a</mi><mn>2</mn></mfrac>", "f/den", "2"),
        ("<msup><mi>x</mi><mrow><mo>−</mo><mn>1</mn></mrow></msup>", "sSup/sup", "−1"),
        ("<msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup>", "sSubSup/sub", "1"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", "rad/deg", "3"),
        ("<msqrt><mi>a &lt; b</mi></msqrt>", "rad/e", "a < b"),
        ('<msqrt><mi>5"</mi></msqrt>', "rad/e", "5”"),
        ("<mrow><mo>(</mo><mi>a</mi><mo>+</mo><mi>b</mi><mo>)</mo></mrow>", "d/e", "a+b"),
        ("<mrow><mo>{</mo><mtable><mtr><mtd><mn>1</mn></mtd></mtr></mtable></mrow>", "d/e/m/mr/e", "1"),
    ],
)
def test_mathml_becomes_office_math(mathml, path, text):
    root = ElementTree.fromstring(omml(f'<math xmlns="http://www.w3.org/1998/Math/MathML">{mathml}</math>'))
    assert "".join(root.find("/".join(MATH + part for part in f"oMath/{path}".split("/"))).itertext()) == text


def test_the_lab_report_tells_each_step_also_after_saving(tmp_path):
    project = open_example("lab")
    trained = project.run("train").network
    pruned = project.run("simplify", steps=("inputs",)).network
    final = project.run("simplify", steps=("all",)).network
    project.save(tmp_path / "lab.npro")
    study = Project.open(tmp_path / "lab.npro").study()
    _, new, training, inputs, *rest = table_of(study, "after each step")
    assert new[:5] == ["New network", "0", "12", "30", "372"]
    assert training[1] == str(trained.record.cycles) and training[-2:] == ["50 of 50", "0"]
    assert inputs[2] == str(len(pruned.used_inputs))
    removed = re.search(r"Inputs removed: (.*?)\.", prose(study))[1].split(", ")
    assert sorted(removed) == sorted(code.name for code in final.inputs if code not in final.used_inputs)
    weights = [int(line[4]) for line in rest]
    assert weights == sorted(weights, reverse=True) and weights[-1] == final.model.size.weights
    assert rest[-1][:2] == ["Binarize synapses", str(final.record.cycles)]
    figure = next(block for block in document(study).blocks if "course of training" in getattr(block, "caption", ""))
    cycles, solved = figure.picture.plots[1].marks[0].extent()
    assert (cycles[0], cycles[-1], solved[-1]) == (0, trained.record.cycles, 100)


def test_stopped_work_keeps_its_course():
    study = open_example("lab").run("train", reports=3)
    (stage,) = study.network.record.course
    assert len(stage.curve) == 3 and stage.end.cycles == study.network.record.cycles > 0


def test_the_methods_tell_what_was_done_to_the_rows():
    random = np.random.default_rng(1)
    dose = np.repeat(random.uniform(1, 9, 40), 3) + random.normal(0, 0.5, 120)
    frame = pd.DataFrame({"dose": dose, "y": 3 * dose + random.normal(0, 1, 120)}).round(2)
    frame.loc[[4, 50], "dose"] = 999
    project = Project()
    table = project.add_table(tables.from_frame(frame.assign(patient=np.repeat(np.arange(40), 3)), "trial"))
    project.edit_table(table, "filter_rows", "patient >= 2")
    design = Design((Field("dose"),), (Field("y"),), structure=Layers((2,)), rows=RowPlan(0, group_by="patient"))
    project.run("create", table=table, design=design)
    assert "No rows were set aside" in prose(project.run("train"))
    text = prose(project.run("cross_validate"))
    for fact in (
        "Rows: 120. Left out by the filter patient >= 2: 6.",
        "Subjects: 38.",
        "counted as gaps: dose (1).",
        "each of 5 folds",
        "rows with the same “patient” stay together",
    ):
        assert fact in text
    assert "hold-out" not in text and "No rows were set aside" not in text


def test_a_law_is_an_equation_in_word_with_its_constants():
    random = np.random.default_rng(0)
    length = random.uniform(0.2, 2, 30)
    frame = pd.DataFrame({"length": length, "y": 2.006 * np.sqrt(length) * random.normal(1, 0.005, 30)})
    study = made(frame, "find").study()
    assert float(table_of(study, "fitted constants")[1][1]) == pytest.approx(2.006, abs=0.01)
    body = docx.Document(io.BytesIO(word_report(study))).element
    assert "".join(body.find(f".//{MATH}rad/{MATH}e").itertext()) == "length"
    assert "<msqrt>" in report(study)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_takes_every_equation_and_figure(tmp_path):
    project = open_example("lab")
    project.run("train")
    study = project.run("simplify", steps=("all",))
    export_network(study, tmp_path / "lab.docx", language="ru")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "odt", "lab.docx"], cwd=tmp_path, check=True)
    blocks = document(study).blocks
    with zipfile.ZipFile(tmp_path / "lab.odt") as archive:
        formulas = [archive.read(name) for name in archive.namelist() if re.fullmatch(r"Object \d+/content.xml", name)]
        pictures = [name for name in archive.namelist() if name.startswith("Pictures/")]
    assert len(formulas) == sum(isinstance(block, Equation) for block in blocks) > 5
    assert not any(b"merror" in formula or "¿".encode() in formula for formula in formulas)
    assert len(pictures) == sum(isinstance(block, Figure) for block in blocks)


def test_a_risk_model_has_what_tripod_asks_and_no_state_of_an_unused_column():
    patients, elsewhere = (tables.read(SAMPLES / f"{name}.csv") for name in ("patients", "patients_elsewhere"))
    project = Project()
    inputs, outputs, _ = choose_fields(patients.frame, ["complication"])
    design = Design(inputs, outputs, rows=RowPlan(holdout=0.2))
    project.run("find", table=project.add_table(patients), design=design, caps=Caps(max_inputs=2, form="points"))
    study = project.keep_test(elsewhere)
    training = study.frame[study.network.split.roles_in(study.frame) == Role.TRAINING]
    assert f"{(training['complication'] == 'yes').sum()} events in {len(training)} training rows" in prose(study)
    text = re.sub(r"<[^>]*>", " ", word_text(word_report(study)))
    external = next(test for test in study.risk().tests if test.table)
    for fact in (external.summary()[2][1], "Calibration slope", "Odds ratio", "points card", "For the authors to add"):
        assert fact in text
    assert f"(n\N{NBSP}=\N{NBSP}{len(elsewhere.frame)})" in table_of(study, "external table")[0][1]
    assert "sex" not in [code.name for code in study.network.used_inputs] and "male" not in text


def trained_on(frame, output):
    project = Project()
    design = Design((Field("age"),), (output,), structure=Layers((2,)), rows=RowPlan(holdout=0.25))
    project.run("create", table=project.add_table(tables.from_frame(frame, "cohort")), design=design)
    return project.run("train")


def test_a_time_to_event_is_reported_with_its_follow_up_and_true_counts():
    random, frame = np.random.default_rng(2), clinic(200)[["age"]]
    death, loss = random.exponential(np.exp(4 - frame["age"] / 25)), random.uniform(1, 20, 200)
    frame = frame.assign(months=np.minimum(death, loss).round(1) + 0.1, died=np.where(death < loss, "yes", "no"))
    study = trained_on(frame, Field("died", qualitative=True, time="months", horizon=6, event="yes"))
    training = frame[study.network.split.roles_in(study.frame) == Role.TRAINING]
    events = ((training["died"] == "yes") & (training["months"] <= 6)).sum()
    assert f"{events} events in {len(training)} training rows" in prose(study) and "Breslow" in prose(study)
    assert "months" in [line[0] for line in table_of(study, "fields of the model")]
    assert "Harrell's C" in [line[0] for line in table_of(study, "The scores for died")]
    assert "Kaplan" in report(study)


def test_ordered_levels_are_described_in_their_order():
    levels, frame = ("mild", "bad", "awful"), clinic()
    frame["grade"] = np.array(levels)[np.digitize(frame["y"], (20, 30))]
    study = trained_on(frame, Field("grade", qualitative=True, levels=levels))
    assert tuple(line[0].strip() for line in table_of(study, "fields of the model")[2:5]) == levels


def test_a_network_on_windows_reports_its_forecast():
    project, wave = Project(), np.sin(np.arange(210) / 4)
    table = project.add_table(tables.from_frame(pd.DataFrame({"level": wave[:200]})))
    table = project.make_windows(table, "level", Windows(length=3))
    inputs, outputs, _ = choose_fields(project.table(table).frame, ["level(t+1)"])
    project.run("create", table=table, design=Design(inputs, outputs, kind="adaline", structure=Adaline()))
    assert Heading("Forecast") not in document(project.study()).blocks
    blocks = document(project.run("train")).blocks
    verdict, _, forecast = blocks[blocks.index(Heading("Forecast")) + 1 :][:3]
    assert "beats “same as the last value”" in verdict.text
    assert [float(line[1]) for line in forecast.sheet[1:]] == pytest.approx(wave[200:], abs=0.05)
