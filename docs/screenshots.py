"""Makes the pictures in docs/images/ again, in every language. Run it from a checkout: python docs/screenshots.py"""

import gc
import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # for the tests' driver

from PySide6.QtGui import QColor, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from neuropro import Caps, tables
from neuropro.gui import theme
from neuropro.gui.commands.application import speak
from neuropro.language import LANGUAGES, current_language, tr
from neuropro.locations import DOCS, SAMPLES
from neuropro.project.examples import open_example
from tests.gui.conftest import Desk


def shoot(widget, name):
    QTest.qWait(400)  # plots are drawn a moment after their data arrives
    suffix = "" if current_language() == "en" else f"-{current_language()}"
    picture = widget.grab()
    with QPainter(picture) as painter:  # a frame, or a white window would merge with the page
        painter.setPen(QColor(theme.colours().faint))
        painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
    assert picture.save(str(DOCS / "images" / f"{name}{suffix}.png"), quality=0)  # PNG at its smallest


def tutorial(desk):
    desk.window.resize(1366, 860)
    desk.add_table(tables.read(SAMPLES / "beams.csv").frame, "beams")
    desk.click(tr("Find formula"))
    desk.settle()
    shoot(desk.window, "find-formula")
    desk.window.resize(1180, 660)
    shoot(desk.trigger("show_diagram"), "diagram")


def risk(desk):
    desk.window.resize(1366, 780)
    desk.add_table(tables.read(SAMPLES / "patients.csv").frame, "patients")
    desk.click(tr("Find formula"))
    desk.settle()
    shoot(desk.trigger("show_risk"), "risk")
    design = desk.project.study().network.design
    desk.project.run("find", design=design, caps=Caps(form="points", max_conditions=5))
    desk.project.run("set_event", cutoff=0.15)
    desk.settle()
    desk.window.resize(1180, 660)
    for tick in desk.page.card.ticks[::2]:
        tick.click()
    shoot(desk.page, "card")


def lab(desk):
    example = open_example("lab").study()

    def fill(dialog):
        dialog.resize(940, 580)
        names = [one.name for one in dialog.fields.roster]
        for field in example.network.design.outputs:
            dialog.fields.grid.selectRow(names.index(field.name))
            desk.click(tr("The field is an output"), dialog)
        desk.click(tr("Classic preset"), dialog)
        shoot(dialog, "new-network")
        desk.click(tr("Create"), dialog)

    desk.window.resize(1180, 760)
    desk.add_table(example.frame, example.table.name)
    desk.trigger("create", fill)
    shoot(desk.trigger("train"), "training")
    shoot(desk.trigger("show_testing"), "testing")
    desk.trigger("simplify_all")
    shoot(desk.trigger("show_verbal"), "verbalization")


def main():
    gc.disable()  # only this thread may destroy Qt's objects
    application = QApplication([])
    theme.apply("light")
    (DOCS / "images").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["NEUROPRO_HOME"] = home
        for code in LANGUAGES:
            speak(code)
            for scene in (tutorial, risk, lab):
                desk = Desk(Path(home))
                scene(desk)
                speak("en")  # the driver answers the last question in English
                desk.leave()
                speak(code)
    application.quit()


if __name__ == "__main__":
    main()
