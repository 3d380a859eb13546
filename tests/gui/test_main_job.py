"""The whole job, by clicks: from a DBF file to a saved project that gives the same predictions."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from neuropro import Project, tables


def select_field(dialog, name):
    grid = dialog.fields.grid
    index = grid.cells.index([one.name for one in dialog.fields.roster].index(name), 0)
    QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=grid.visualRect(index).center())


def counts(dialog):
    return [figure.value.text() for figure in dialog.fields.counts]


def test_from_a_dbf_to_a_project_that_reopens(desk, plants, tmp_path):
    tables.write(plants().drop(columns="height"), tmp_path / "plants.dbf")
    desk.paths.append(tmp_path / "plants.dbf")
    desk.answers.append("Open")
    desk.click("Open a table")
    desk.settle()
    assert desk.page.subtitle.text() == "Rows: 150. Fields: 4."
    assert desk.page.target.value().lower() == "sort"

    def create(dialog):
        assert counts(dialog) == ["3", "3", "1", "1"]
        desk.click("Create", dialog)

    desk.answers.append(create)
    desk.click("New network", desk.window.sidebar)
    desk.settle()
    desk.click("Train")
    desk.settle()
    record = desk.project.study().network.record
    assert desk.page.figures["solved"].value.text() == f"{record.training.solved} of {record.training.rows}"
    assert record.training.solved > 0.9 * record.training.rows
    assert "hold-out rows" in desk.page.verdict.text.text()

    desk.click("Testing")
    desk.settle()
    assert desk.page.rows.cells.rowCount() == 150
    assert list(desk.page.summary.cells.frame.columns[1:]) == ["Hold-out", "Validation", "Training rows"]

    values = desk.trigger("show_significance").values
    assert max(values, key=values.get).lower() == "water"
    assert desk.trigger("simplify_inputs").values == {**dict.fromkeys(values, 0), max(values, key=values.get): 1}

    desk.trigger("show_verbal")
    desk.paths.append(tmp_path / "formula")
    desk.click("Save…")
    text = (tmp_path / "formula.txt").read_text(encoding="utf-8")
    assert text == desk.project.study().verbalize() and "noise" not in text.lower()

    before = desk.project.study().test().prediction.signals
    desk.trigger("save", path=tmp_path / "plants.npro")
    assert not desk.window.isWindowModified()
    desk.trigger("new")
    assert not desk.project.tables
    desk.click("plants.npro")
    desk.settle()
    assert np.array_equal(desk.trigger("show_testing").result.testing.prediction.signals, before)
    assert not desk.complaints


def test_the_dialog_makes_the_design_that_was_typed(desk):
    desk.add_table()

    def fill(dialog):
        select_field(dialog, "noise")
        desk.click("The field is not used", dialog)
        select_field(dialog, "water")
        dialog.fields.direction.setCurrentText("Rising")
        select_field(dialog, "height")
        desk.click("The field is an output", dialog)
        assert counts(dialog) == ["2", "2", "2", "2"]
        QTest.keyClicks(dialog.fields.limit, "999")
        desk.click("Create", dialog)
        assert "tolerance of “height”" in dialog.problem.text()
        dialog.fields.limit.clear()
        QTest.keyClicks(dialog.fields.limit, "1,5")
        dialog.structure.count.setValue(2)
        dialog.structure.neurons[1].setValue(3)
        dialog.structure.steepness[1].setText("0,25")
        desk.click("Classic preset", dialog)
        desk.click("Create", dialog)

    desk.trigger("create", fill)
    design = desk.project.study().network.design
    assert [(field.name, field.direction) for field in design.inputs] == [("water", 1), ("light", None)]
    assert [(field.name, field.tolerance) for field in design.outputs] == [("height", 1.5), ("sort", None)]
    assert (design.structure.layers, design.structure.steepness) == ((10, 3), (0.1, 0.25))
    assert (design.rows.holdout, design.rows.fill_gaps) == (0, False)

    def change(dialog):
        assert not dialog.structure.count.isEnabled() and not dialog.fields.uses["input"].isEnabled()
        select_field(dialog, "height")
        dialog.fields.limit.clear()
        QTest.keyClicks(dialog.fields.limit, "5%")
        dialog.name.setText("Mine")
        desk.click("Change", dialog)

    desk.trigger("parameters", change)
    assert desk.project.study("Mine").network.design.outputs[0].tolerance_share == 0.05


def test_every_kind_has_a_form_that_gives_its_defaults_back(desk):
    from neuropro.engine.kinds import KINDS

    def look(dialog):
        for index, kind in enumerate(KINDS.values()):
            dialog.kind.setCurrentIndex(index)
            assert dialog.design().structure == kind.settings()
        desk.click("Cancel", dialog)

    desk.add_table()
    desk.trigger("create", look)
    assert not desk.project.networks


def test_a_stray_word_in_a_column_of_numbers_is_named(desk, plants):
    frame = plants().astype({"light": str})
    frame.loc[6, "light"] = "dark"
    desk.add_table(frame)

    def refused(dialog):
        desk.click("Create", dialog)
        assert "row 7: “dark”" in dialog.problem.text()
        dialog.reject()

    desk.trigger("create", refused)


def test_network_commands_and_undo(desk):
    first = desk.add_network().network
    desk.trigger("copy_network")
    assert np.array_equal(desk.project.study().network.model.weights, first.model.weights)
    desk.trigger("copy_afresh")
    assert desk.project.study().network.record.outcome == "untrained"
    action = desk.window.menus.actions["simplify_inputs"]
    assert not action.isEnabled() and action.statusTip() == "Train the network first."
    desk.trigger("optimizer_lm")
    assert desk.window.menus.actions["optimizer_lm"].isChecked()
    desk.trigger("grow", "Add")
    assert desk.project.study().network.model.sizes[1] == 5
    desk.trigger("delete_network")
    assert desk.trigger("show_comparison").grid.cells.rowCount() == 2
    while len(desk.project.networks) > 1:
        desk.trigger("undo")
    assert desk.project.study().network is first


def test_saving_without_data_and_as_a_script(desk, tmp_path):
    desk.add_network()
    desk.trigger("save_bare", path=tmp_path / "bare.npro")
    assert not Project.open(tmp_path / "bare.npro").tables and desk.project.modified
    desk.trigger("save_history", path=tmp_path / "history.py")
    assert "project.run('train'" in (tmp_path / "history.py").read_text(encoding="utf-8")
    desk.trigger("open", "Don't save", path=tmp_path / "bare.npro")
    assert "Final syndromes" in desk.page.view.text
    assert "Test on a file" in desk.trigger("show_testing").empty.text()


@pytest.mark.parametrize("content", [None, b"", b"not a project"])
def test_a_bad_project_file_gets_a_message(desk, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.npro").write_bytes(content)
    desk.trigger("open", path=tmp_path / "bad.npro")
    assert "bad.npro" in desk.window.banner.text.text() and desk.window.banner.isVisible()
