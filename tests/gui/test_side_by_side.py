from neuropro.gui.windows import WINDOWS


def test_significance_stays_beside_the_counters_of_simplification(desk):
    desk.trigger("example_lab")
    training = desk.trigger("train")
    significance = desk.trigger("show_significance")
    desk.click("Keep this page at the side", desk.window.tabs)
    assert training.isVisible() and significance.isVisible()
    assert significance.mapTo(desk.window, significance.rect().topLeft()).x() > training.width()
    desk.trigger("simplify_inputs")
    removed = sum(not value for value in significance.values.values())
    assert removed and training.figures["inputs"].value.text() == f"{removed} of 12"
    desk.trigger("language_ru")
    assert desk.window.tabs.aside == ("significance", "")
    desk.trigger("show_significance")
    desk.trigger("beside")
    assert not desk.window.tabs.side.isVisible() and desk.page.tab is WINDOWS["significance"]


def test_closing_the_last_tab_gives_the_room_to_the_page_at_the_side(desk):
    desk.add_network()
    desk.trigger("show_verbal")
    desk.trigger("beside")
    desk.trigger("show_data")
    desk.trigger("close_tab")
    assert desk.window.tabs.order == [("verbal", "")] and desk.window.tabs.aside is None


def test_the_longest_unused_tabs_make_room(desk):
    desk.add_network()
    for key in (
        "testing",
        "significance",
        "verbal",
        "diagram",
        "what_if",
        "testing",
        "comparison",
        "check",
        "training",
    ):
        desk.trigger(f"show_{key}")
    kept = [key for key, _ in desk.window.tabs.order]
    assert "testing" in kept and "data" not in kept and kept[-1] == "training"
