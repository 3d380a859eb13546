from neuropro import tables


def test_a_test_on_a_file_goes_into_the_report(desk, plants):
    desk.add_network("height")
    page = desk.trigger("show_testing")
    assert not page.keep_button.isVisible()
    tables.write(plants(40), desk.folder / "next year.csv")
    desk.paths.append(desk.folder / "next year.csv")
    desk.answers.append("Open")
    desk.click("Test on a file…")
    desk.settle()
    desk.click("Add to the report")
    desk.settle()
    assert not page.keep_button.isVisible()
    desk.trigger("export_html", path=desk.folder / "report.html")
    assert "External test: next year" in (desk.folder / "report.html").read_text("utf-8")
