"""With several tables and networks, no window mixes one's result with another's data or choices."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from neuropro import Caps, Project
from tests.making import design_for


def select(desk, name):
    tree = desk.window.sidebar.tree
    (item,) = tree.findItems(name, Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchRecursive)
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(item).center())
    desk.settle()


def inputs(desk):
    return [field.name for field in desk.page.form.design().inputs]


@pytest.mark.parametrize("open_first", [True, False])
def test_testing_turns_to_the_table_of_the_selected_network(desk, plants, open_first):
    first = desk.add_network()
    desk.add_table(plants(60), "later")
    assert len(desk.trigger("show_testing").result.testing.frame) == 60  # as in the lab: the file opened last
    second = desk.add_network()
    if not open_first:
        desk.trigger("close_tab")
    for study in (first, second, first):
        select(desk, study.name)
        assert desk.trigger("show_testing").result.testing.frame is study.frame


def test_a_formula_is_shown_beside_its_own_table(desk, plants):
    desk.add_table(plants(40)[["water", "sort"]])
    desk.project.run("find", "First", design=design_for(desk.project.table("plants").frame), caps=Caps(4))
    desk.add_table(plants(40)[["light", "noise", "height"]], "other")
    page = desk.trigger("find")
    assert inputs(desk) == ["light", "noise"] and not page.results.isVisible()
    desk.click("Find formula")
    desk.settle()
    select(desk, "First")
    assert (page.subtitle.text(), inputs(desk), page.form.target.value()) == ("First", ["water"], "sort")


def test_balance_does_not_carry_over_to_another_table(desk, plants):
    desk.add_table(plants(40))
    page = desk.trigger("find")
    page.form.training.findChild(QCheckBox).click()
    assert page.form.design().training.balance
    desk.add_table(plants(30), "other")
    desk.click("Find formula")
    desk.settle()
    assert not desk.project.study().network.design.training.balance


def test_a_result_is_not_saved_over_the_projects_data(desk, plants, tmp_path):
    plants().to_excel(source := tmp_path / "plants.xlsx", index=False)
    before = source.read_bytes()
    desk.project.open_table(source)
    desk.add_network()
    desk.trigger("export_xlsx", path=source)
    assert "holds the project's data" in desk.complaints[0] and source.read_bytes() == before


def test_a_window_takes_in_what_a_command_has_saved(desk, tmp_path):
    desk.add_network()
    desk.trigger("save", path=tmp_path / "p.npro")
    other = Project.open(tmp_path / "p.npro")
    other.copy_network("Network", "From the command")
    other.save()
    desk.trigger("copy_network")
    desk.trigger("save")
    assert "the work of both" in desk.window.banner.text.text()
    assert len(desk.project.networks) == len(Project.open(tmp_path / "p.npro").networks) == 3
