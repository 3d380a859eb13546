import locale

import pytest

from neuropro.language import listed, speaking, system_language


@pytest.mark.parametrize(
    ("variables", "windows", "expected"),
    [
        ({"LANG": "ru_RU.UTF-8"}, None, "ru"),
        ({"LANG": "ru_RU.UTF-8", "NEUROPRO_LANG": "en"}, None, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, None, "en"),
        ({}, "Russian_Russia", "ru"),
        ({}, "German_Germany", "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, windows, expected):
    for name in ("NEUROPRO_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(locale, "getlocale", lambda: (windows, None))
    assert system_language() == expected


def test_a_list_is_not_confused_with_decimal_commas():
    assert listed(["0", "1", "0.25"]) == "0, 1, 0.25"
    assert listed(["Mass, kg", "Age"]) == "Mass, kg; Age"
    with speaking("ru"):
        assert listed(["0", "1"]) == "0; 1" and listed(["да", "нет"]) == "да, нет"
