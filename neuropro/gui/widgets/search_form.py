"""What Find formula is asked: the column to predict, the inputs, and the limits."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from neuropro.engine.design import Design, RowPlan, Training
from neuropro.engine.fields import Proposal
from neuropro.engine.findings import FORM_CHOICES, Caps
from neuropro.gui.commands.tables import ask_table
from neuropro.gui.dialogs.weighing import WeighingDialog
from neuropro.gui.messages import guarded
from neuropro.gui.roster import DIRECTION_TIP, DIRECTIONS, Candidate, adopt, candidates, fields, proposal_for
from neuropro.gui.widgets.controls import Choice, column, label, tooltip
from neuropro.gui.widgets.form import Form, add_field
from neuropro.gui.widgets.rows_choice import RowsChoice
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.tables import Table

ARROWS = {1: "  ↗", -1: "  ↘"}
INPUTS_IN_VIEW = 6  # at least, before the list scrolls; it takes any room that is left
RISK_FORMS = ("regression", "logistic", "points")


class Look(NamedTuple):
    """What is known of a table before the user chooses."""

    table: Table | None
    roster: list[Candidate]
    asked: RowPlan
    proposal: Proposal


class SearchForm(QWidget):
    """Its `rows` are for the page to place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._table: Table | None = None
        self._proposal: Proposal | None = None
        self.roster: list[Candidate] = []
        self._others: list[Candidate] = []
        self._asked, self._rows = RowPlan(), RowPlan()  # as the user left it, and as it was decided
        self.rows = RowsChoice()
        self.rows.chosen.connect(lambda plan: guarded(partial(self._choose_rows, plan))())
        self.rows.file_wanted.connect(guarded(self._choose_file))
        self.rows.weighing_wanted.connect(guarded(self._weigh))
        self.rows.retyped.connect(self._retype)
        self.target = Choice(changed=lambda: self.aim(self.target.value()))
        self.target.setAccessibleName(tr("Column to predict"))
        self.event_choice = Choice(changed=self._set_event, tip=tr("The state whose risk the model gives."))
        self.event_choice.setAccessibleName(tr("Event"))
        self.inputs = QListWidget()
        self.inputs.setAccessibleName(tr("Inputs"))
        self.inputs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.inputs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.inputs.itemChanged.connect(self._tick)
        self.inputs.currentRowChanged.connect(self._show_direction)
        directions = {sign or None: tr(title) for sign, title in DIRECTIONS.items() if sign is not None}
        self.direction = Choice(directions, self._set_direction)
        self.caps, self.training = Form(Caps(), blank=tr("any")), Form(Training(), ["balance"])
        self.also = QCheckBox(tr("Predict it too"))
        self.also.setToolTip(tooltip(tr("Make the selected field one more output of the same search.")))
        self.also.clicked.connect(self._set_also)
        for name in ("equation", "form"):  # before the limits, which a small screen may scroll out of sight
            editor = self.caps.editors[name]
            title = self.caps.rows.labelForField(editor)
            self.caps.rows.takeRow(editor)
            self.caps.rows.insertRow(0, title, editor)
        self.caps.rows.insertRow(0, self.also)
        add_field(self.caps.rows, tr("Direction"), self.direction, tr(DIRECTION_TIP), at=0)
        parts = (
            label(tr("Column to predict"), "heading"),
            self.target,
            self.event_choice,
            label(tr("Inputs"), "heading"),
            self.inputs,
        )
        layout = column(*parts, self.caps, self.training)
        layout.setStretchFactor(self.inputs, 1)
        self.setLayout(layout)

    def looking_at(self, table: Table | None, target: str | None) -> Callable[[], Look]:
        """Work for a thread, whose result `offer` takes. The user's choices that still fit the table are kept."""
        frame = table.frame if table else pd.DataFrame()
        target, asked = target or self.target.value(), self._asked
        if not {*asked.subject_fields, *filter(None, [asked.order_by, asked.weights])} <= set(frame.columns):
            asked = RowPlan()
        retyped = {candidate.name: candidate for candidate in self.roster if candidate.retyped}

        def look() -> Look:
            roster = candidates(frame)
            for candidate in roster:
                if (old := retyped.get(candidate.name)) and old.survey.kind == candidate.survey.kind:
                    candidate.field, candidate.retyped = old.field, True
            return Look(table, roster, asked, proposal_for(frame, roster, target, asked))

        return look

    def offer(self, look: Look) -> None:
        """The choices for columns that are still there are kept."""
        before, target = {candidate.name: candidate for candidate in self.roster}, self.target.value()
        self._table, self.roster, self._asked, self._proposal = look
        self._rows = look.proposal.rows
        self.target.offer({candidate.name: candidate.name for candidate in self.roster})
        adopt(self.roster, look.proposal)
        for candidate in self.roster if target in [field.name for field in look.proposal.outputs] else ():
            if (old := before.get(candidate.name)) and old.fit == candidate.fit:
                candidate.assign(old.use)
                candidate.field = replace(candidate.field, direction=old.field.direction)
        self._list()

    def forget_choices(self) -> None:
        """They were made for another table."""
        self.roster, self._asked, self._rows = [], RowPlan(), RowPlan()
        self.rows.forget()
        self.caps.set_value(Caps())
        self.training.set_value(Training())

    def aim(self, target: str | None) -> None:
        self._propose(target, self._asked, None)

    def _propose(self, target: str | None, asked: RowPlan, previous: Proposal | None) -> None:
        """If the user will not wait for it, the form goes back to what it showed."""
        try:
            if table := self._table:
                work = partial(proposal_for, table.frame, self.roster, target, asked)
                self._proposal = self.workspace.workers.wait(tr("Looking at the fields…"), work)
                self._asked, self._rows = asked, self._proposal.rows
                adopt(self.roster, self._proposal, previous)
        finally:
            self._list()

    def _choose_rows(self, plan: RowPlan) -> None:
        self._propose(self.target.value(), plan, self._proposal)

    def _weigh(self) -> None:
        self._choose_rows(WeighingDialog(self, self._rows, self.roster).ask())

    def _choose_file(self) -> None:
        workspace, present = self.workspace, self.workspace.table
        table = ask_table(workspace)
        name = workspace.change(lambda: workspace.project.add_table(table), table.frame.size)
        workspace.choose_table(present)
        self._choose_rows(replace(self._rows, holdout_table=name))

    def _retype(self, name: str, qualitative: bool) -> None:
        candidate = next(candidate for candidate in self.roster if candidate.name == name)
        candidate.field, candidate.retyped = replace(candidate.field, qualitative=qualitative, direction=None), True
        self._list()

    def show_rows(self) -> None:
        """Call it again when the project's tables have changed."""
        tables = [name for name, table in self.workspace.project.tables.items() if table is not self._table]
        if self._rows.holdout_table not in tables:
            self._asked, self._rows = (replace(plan, holdout_table=None) for plan in (self._asked, self._rows))
        self.rows.show_plan(self._rows, self.roster, tables)

    def take(self, design: Design, caps: Caps) -> None:
        """Show what a search was asked, so that it can be asked again with a change."""
        asked, self._rows = {field.name: field for field in design.fields}, design.rows
        for candidate in self.roster:
            candidate.field = asked.get(candidate.name, candidate.field)
            if candidate.name not in asked:
                candidate.use = "unused"
            else:
                candidate.use = "output" if candidate.field in design.outputs else "input"
        self._list()
        self.caps.set_value(caps)
        self.training.set_value(Training(balance=design.training.balance))

    def _list(self) -> None:
        outputs = [candidate.name for candidate in self.roster if candidate.use == "output"]
        if self.target.value() not in outputs:
            self.target.set_value(next(iter(outputs), None))
        self._others = [candidate for candidate in self.roster if candidate.name != self.target.value()]
        self.inputs.clear()
        for candidate in self._others:
            item = QListWidgetItem(candidate.name + ARROWS.get(candidate.field.direction or 0, ""))
            if candidate.use == "output":
                item.setText(tr("{name} (predicted too)").format(name=candidate.name))
            else:
                item.setCheckState(Qt.CheckState.Checked if candidate.use == "input" else Qt.CheckState.Unchecked)
            item.setToolTip(tooltip(candidate.note))
            self.inputs.addItem(item)
        self.inputs.setMinimumHeight(self.inputs.sizeHintForRow(0) * min(self.inputs.count(), INPUTS_IN_VIEW) + 6)
        self._show_forms()
        self._show_event()
        self._show_direction(-1)
        self.show_rows()

    def _show_forms(self) -> None:
        """Equations are for numbers; regressions, cards and balancing are for classes."""
        has_classes = any(candidate.use == "output" and candidate.field.qualitative for candidate in self.roster)
        unfit = ("equation",) if has_classes else RISK_FORMS
        forms = {form: tr(title) for form, title in FORM_CHOICES.items() if form not in unfit}
        cast(Choice, self.caps.editors["form"]).offer(forms)
        self.caps.edited.emit()
        self.caps.rows.setRowVisible(self.caps.editors["equation"], not has_classes)
        self.training.setVisible(has_classes)
        if has_classes:
            cast(QLineEdit, self.caps.editors["equation"]).clear()
        else:
            self.training.set_value(Training())

    @property
    def _yes_no_target(self) -> Candidate | None:
        target = next((candidate for candidate in self.roster if candidate.name == self.target.value()), None)
        return target if target and target.field.qualitative and target.survey.distinct == 2 else None

    def _show_event(self) -> None:
        target = self._yes_no_target
        self.event_choice.setVisible(target is not None)
        if target:
            states = {state: tr("Event: {state}").format(state=state) for state in target.survey.states}
            self.event_choice.offer({None: tr("Event: {state}").format(state=tr("automatic")), **states})
            self.event_choice.set_value(target.field.event)

    def _set_event(self) -> None:
        if target := self._yes_no_target:
            target.field = replace(target.field, event=self.event_choice.value(), cutoff=None)

    def _tick(self, item: QListWidgetItem) -> None:
        self._others[self.inputs.row(item)].use = "input" if item.checkState() == Qt.CheckState.Checked else "unused"
        self.show_rows()

    def _show_direction(self, index: int) -> None:
        candidate = self._others[index] if 0 <= index < len(self._others) else None
        self.also.setEnabled(candidate is not None)
        self.also.setChecked(bool(candidate and candidate.use == "output"))
        self.direction.setEnabled(bool(candidate and candidate.signals == 1 and candidate.use != "output"))
        self.direction.set_value((candidate.field.direction or None) if candidate else None)

    def _set_also(self, wanted: bool) -> None:
        if (index := self.inputs.currentRow()) >= 0:
            candidate = self._others[index]
            candidate.field = replace(candidate.field, direction=None)
            candidate.assign("output" if wanted else "input")
            self._list()
            self.inputs.setCurrentRow(index)

    def _set_direction(self) -> None:
        if (index := self.inputs.currentRow()) >= 0:
            candidate = self._others[index]
            candidate.field = replace(candidate.field, direction=self.direction.value())
            self.inputs.item(index).setText(candidate.name + ARROWS.get(candidate.field.direction or 0, ""))

    def design(self) -> Design:
        inputs, outputs = fields(self.roster, "input"), fields(self.roster, "output")
        return Design(inputs, outputs, training=self.training.value(), rows=self._rows)
