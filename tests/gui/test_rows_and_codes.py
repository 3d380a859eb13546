"""The decisions on rows and codes are shown, and can be changed."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks import simulated


def find_page(desk, frame):
    desk.add_table(frame)
    page = desk.workspace.show("find")
    desk.settle()
    return page


def tick(box):
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(8, box.height() // 2))


def inputs(page):
    return {field.name: field.qualitative for field in page.form.design().inputs}


def test_subjects_are_shown_and_may_be_said_to_come_again(desk):
    page = find_page(desk, simulated.subjects(0, 24, 5, name="patient", stable=2))
    choice = page.form.rows
    assert choice.basis.currentText() == "new subjects by “patient”" and "patient" not in inputs(page)
    page.form.inputs.item(2).setCheckState(Qt.CheckState.Unchecked)

    tick(choice.same)
    assert inputs(page) == {"patient": True, "x1": False}
    assert not page.form.design().rows.keeps_subjects_apart

    tick(choice.same)
    desk.click("Find formula")
    desk.settle()
    assert "rows with the same “patient” stay together" in page.verdict.text.text()
    assert choice.basis.currentText() == "new subjects by “patient”"

    choice.basis.setCurrentText("random rows")
    plan = page.form.design().rows
    assert (plan.detect, plan.group_by) == (False, None) and not choice.same.isVisible()


def test_the_latest_rows_give_way_to_another_file(desk, tmp_path):
    frame = simulated.series(0, 260)
    frame[200:].to_csv(tmp_path / "later.csv", index=False)
    page = find_page(desk, frame[:200])
    assert page.form.rows.basis.currentText() == "the latest rows by “date”"

    desk.paths.append(tmp_path / "later.csv")
    desk.answers.append(lambda dialog: (desk.settle(), dialog.accept()))
    page.form.rows.basis.setCurrentText("another file…")
    desk.settle()
    plan = page.form.design().rows
    assert (plan.holdout_table, plan.order_by, desk.workspace.table) == ("later", "date", "plants")
    assert page.form.rows.basis.currentText() == "the table “later”"


def test_one_click_turns_codes_into_amounts_and_back(desk):
    page = find_page(desk, simulated.shops(0, name="shop"))
    assert inputs(page)["shop"]
    tick(page.form.rows.ticks["shop"])
    assert not inputs(page)["shop"]
    page.form.target.setCurrentText("x1")
    assert not inputs(page)["shop"]
    page.form.rows.menu.actions()[0].trigger()
    assert inputs(page)["shop"] and page.form.rows.ticks["shop"].isChecked()


def test_a_classic_network_leaves_the_id_out_unless_the_preset_is_ticked(desk):
    desk.add_table(simulated.subjects(0, 30, 5, name="patient", numbered=True))

    def answer(dialog):
        assert "“patient” stay together" in dialog.meaning.text()
        tick(dialog.classic)
        assert "patient" in [field.name for field in dialog.design().inputs]
        tick(dialog.classic)
        dialog.accept()

    desk.trigger("create", answer)
    design = desk.project.study().network.design
    assert design.rows.group_by == "patient" and "patient" not in [field.name for field in design.inputs]


def test_another_tables_columns_and_codes_are_matched_by_hand(desk, plants):
    desk.add_network("sort")
    other = plants(60).rename(columns={"water": "вода"}).assign(sort=lambda frame: 1 + (frame["sort"] == "tall"))
    desk.add_table(other.assign(height=other["height"] + 0.01), "other")
    page = desk.trigger("show_testing")
    page.table.setCurrentText("other")
    desk.settle()

    def match(dialog):
        assert dialog.columns["water"].currentText() == "—"
        dialog.columns["water"].setCurrentText("вода")
        dialog.codes["sort"]["1"].setCurrentText("short")
        dialog.codes["sort"]["2"].setCurrentText("tall")
        dialog.accept()

    desk.answers.append(match)
    desk.click("Match fields…")
    desk.settle()
    statistics = next(iter(page.result.output.statistics.values()))
    assert statistics.total == 60 and statistics.wrong <= 3
