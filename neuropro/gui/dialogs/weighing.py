"""What only the user may know of a table: what an output is, its bounds, how much each row counts, what is wild."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from neuropro.engine.design import Field, RowPlan
from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.dialogs.outcome import OutcomeEditor, has_states
from neuropro.gui.roster import Candidate
from neuropro.gui.widgets.controls import Choice, label, row, shortened, tooltip
from neuropro.gui.widgets.form import Form, add_field, parse, spell
from neuropro.language import tr


class BoundsEditor(QWidget):
    """Of one quantitative output."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.automatic = QCheckBox(tr("As the table suggests"))
        tip = tr("An amount that is never negative in the table stays so, and a share stays within its whole.")
        self.automatic.setToolTip(tooltip(tip))
        self.ends = [QLineEdit(placeholderText=tr("no bound")) for _ in range(2)]
        for end, name, bound in zip(self.ends, (tr("Least"), tr("Most")), field.bounds or (math.inf,) * 2, strict=True):
            end.setAccessibleName(name)
            end.setText(spell(float(bound)) if math.isfinite(bound) else "")
            self.automatic.toggled.connect(end.setDisabled)
        self.automatic.setChecked(field.bounds is None)
        self.setLayout(row(self.automatic, self.ends[0], label("…"), self.ends[1]))

    def value(self) -> tuple[float, float] | None:
        if self.automatic.isChecked():
            return None
        low, high = (parse(end.text(), float | None, end.accessibleName()) for end in self.ends)
        return -math.inf if low is None else low, math.inf if high is None else high


class WeighingDialog(Dialog):
    """The answer is the plan. The outputs' types and bounds go straight to the roster."""

    def __init__(self, parent: QWidget, plan: RowPlan, roster: Sequence[Candidate]) -> None:
        super().__init__(parent, tr("Output and weights"), tr("OK"))
        self.form = Form(plan, ["keep_wild"])
        numbers = [candidate for candidate in roster if candidate.survey.kind == "number"]
        offered = {other.name: other.name for other in numbers if other.use != "output" and other.survey.low >= 0}
        self.weights = Choice({None: tr("Every row counts the same"), **offered})
        self.weights.set_value(plan.weights)
        tip = tr("The field that says how many cases a row stands for, or how much it counts. It is no input.")
        add_field(self.form.rows, tr("Rows' weights"), self.weights, tip, at=0)
        outputs = (candidate for candidate in numbers if candidate.use == "output" and not candidate.field.qualitative)
        self.bounds = [(candidate, BoundsEditor(candidate.field)) for candidate in outputs]
        for candidate, editor in self.bounds:
            add_field(self.form.rows, tr("Bounds of {name}").format(name=shortened(candidate.name)), editor)
        stated = (candidate for candidate in roster if candidate.use == "output" and has_states(candidate))
        self.outcomes = [(candidate, OutcomeEditor(candidate, list(offered))) for candidate in stated]
        for _, outcome in self.outcomes:
            self.body.addWidget(outcome)
        self.body.addWidget(self.form)

    def answer(self) -> RowPlan:
        fields = {candidate.name: editor.value() for candidate, editor in self.outcomes}
        for candidate, editor in self.bounds:
            fields[candidate.name] = replace(fields.get(candidate.name, candidate.field), bounds=editor.value())
        for candidate, _ in (*self.outcomes, *self.bounds):
            field = fields[candidate.name]
            candidate.retyped |= replace(field, bounds=candidate.field.bounds) != candidate.field
            candidate.field = field
        return replace(self.form.value(), weights=self.weights.value())
