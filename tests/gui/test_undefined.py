"""An equation in the window, where it overflows or is undefined."""

from neuropro import Caps
from tests.engine.test_undefined import EQUATION, measurements
from tests.gui.test_putting_to_work import type_over
from tests.making import design_for


def test_what_if_names_the_part_at_fault_and_answers_on_a_flat_tail(desk):
    frame = measurements()
    desk.add_table(frame)
    desk.project.run("find", design=design_for(frame), caps=Caps(form="equation", equation=EQUATION))
    desk.settle()
    page = desk.trigger("show_what_if")
    for name, text, part in (("time", "5000", "exp(b * time)"), ("dose", "-1", "ln(dose)")):
        type_over(desk, page.form.inputs[name].editor, text)
        assert f"{part} has no finite value" in page.problem.text() and page.figures[0].value.text() == "—"
        type_over(desk, page.form.inputs[name].editor, "2")
    type_over(desk, page.form.inputs["heat"].editor, "-5000")
    assert 8 < float(page.figures[0].value.text()) < 9.5 and page.drawings.isVisible()
