"""Chromium at a phone's size, for the web calculator."""

import shutil
from contextlib import contextmanager

import pytest

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}


@contextmanager
def opened(path):
    """The page, which must raise no error, show no dialog and ask for no other file."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        page, faults = browser.new_context(offline=True, **PHONE).new_page(), []
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url != path.as_uri() and faults.append(request.url))
        page.goto(path.as_uri())
        yield page
        assert not faults


ENTER = """(rows) => rows.map((row) => {
    const form = document.querySelector("form");
    row.forEach((text, place) => (form.querySelector("#field" + place).value = text));
    form.dispatchEvent(new Event("input"));
    const shown = [...document.querySelectorAll("output")];
    return Object.fromEntries(shown.map((output) => [output.name, output.dataset.value]));
})"""


def answers_for(page, rows):
    """Each row is a list with a text for each control. Typing them key by key is left to the calculator's own tests."""
    return page.evaluate(ENTER, rows)
