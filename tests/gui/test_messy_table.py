"""A table with the usual faults leads to a formula, and no fault goes unsaid beside its score."""

import numpy as np

from neuropro import tables


def messy(plants):
    frame = plants(120).drop(columns="sort")
    frame["light"] = [f"{value}" if value >= 1 else "<1.0" for value in frame["light"]]
    frame.loc[[3, 40, 77], "water"] = 999
    return frame.assign(remark=["late", "wet", "late", "wet", "late", *[None] * 115])


def test_faults_are_mended_from_their_messages(desk, plants):
    desk.add_table(messy(plants))
    assert desk.page.target.value() == "height"
    desk.click("Find formula")
    desk.settle()
    assert "“<1.0” is not a number. Such cells" in desk.window.banner.text.text()
    desk.answers.append("Replace")
    desk.click("Replace a value…", desk.window.banner)
    desk.until(lambda: desk.project.active)
    desk.settle()
    assert desk.project.table("plants").frame["light"].min() == 1
    assert "count as gaps: 999" in desk.page.verdict.text.text()

    desk.click("Data check")
    desk.settle()
    desk.answers.append("Replace")
    desk.click("Replace a value…")
    desk.settle()
    assert np.flatnonzero(desk.project.table("plants").frame["water"].isna()).tolist() == [3, 40, 77]
    assert not any(remark.cell for remark in desk.page.remarks)


def test_the_data_check_lists_words_among_numbers(desk, plants):
    desk.add_table(messy(plants))
    assert [remark.cell for remark in desk.trigger("show_check").remarks] == [("light", "<1.0", "1.0")]


def test_replacing_starts_from_the_selected_cell(desk, plants):
    desk.add_table(messy(plants)).editor.go_to(3, 0)
    desk.trigger("replace", "Replace")
    assert desk.project.table("plants").frame["water"].isna().sum() == 3
    desk.trigger("undo")
    assert desk.project.table("plants").frame["water"].max() == 999


def test_a_replaced_code_stays_a_gap_on_reloading_and_in_other_files(desk, plants, tmp_path):
    path = tmp_path / "plants.csv"
    messy(plants).drop(columns=["light", "remark"]).to_csv(path, index=False)
    project = desk.project
    project.open_table(path)
    project.edit_table("plants", "replace_value", 0, "999", "")
    project.undo()
    assert not project.table("plants").options.replace
    project.redo()
    project.reload_table("plants")
    assert project.table("plants").frame["water"].isna().sum() == 3
    study = desk.add_network("height")
    again = study.test(tables.read(path)).prediction
    assert np.array_equal(again.signals, study.test().prediction.signals) and "999" in again.notes[0]
