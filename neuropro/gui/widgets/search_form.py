"""What Find formula is asked: the column to predict, the inputs, and the limits."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from neuropro.engine.design import Design, RowPlan, Training
from neuropro.engine.findings import Caps
from neuropro.gui.roster import DIRECTION_TIP, DIRECTIONS, Candidate, aim, fields
from neuropro.gui.widgets.controls import Choice, column, label, tooltip
from neuropro.gui.widgets.form import Form, add_field
from neuropro.language import tr

ARROWS = {1: "  ↗", -1: "  ↘"}


class SearchForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.roster: list[Candidate] = []
        self._others: list[Candidate] = []
        self._rows = RowPlan()
        self.target = Choice(changed=lambda: self.aim(self.target.value()))
        self.target.setAccessibleName(tr("Column to predict"))
        self.inputs = QListWidget()
        self.inputs.setAccessibleName(tr("Inputs"))
        self.inputs.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.inputs.itemChanged.connect(self._tick)
        self.inputs.currentRowChanged.connect(self._show_direction)
        directions = {sign or None: tr(title) for sign, title in DIRECTIONS.items() if sign is not None}
        self.direction = Choice(directions, self._set_direction)
        self.caps, self.training = Form(Caps(), blank=tr("any")), Form(Training(), ["balance"])
        add_field(self.caps.rows, tr("Direction"), self.direction, tr(DIRECTION_TIP), at=0)
        parts = (label(tr("Column to predict"), "heading"), self.target, label(tr("Inputs"), "heading"), self.inputs)
        self.setLayout(column(*parts, self.caps, self.training))

    def offer(self, roster: list[Candidate]) -> None:
        """The choices for columns that are still there are kept."""
        before, self.roster = {one.name: one for one in self.roster}, roster
        target = self.target.value()
        self.target.offer({one.name: one.name for one in roster})
        aim(roster, target)
        for one in roster if target in self.target.values else ():
            if (old := before.get(one.name)) and old.fit == one.fit:
                one.assign(old.use)
                one.field = replace(one.field, direction=old.field.direction)
        self._list()

    def forget_choices(self) -> None:
        """They were made for another table."""
        self.roster, self._rows = [], RowPlan()
        self.caps.set_value(Caps())
        self.training.set_value(Training())

    def aim(self, target: str | None) -> None:
        aim(self.roster, target)
        self._rows = RowPlan()
        self._list()

    def take(self, design: Design, caps: Caps) -> None:
        """Show what a search was asked, so that it can be asked again with a change."""
        own, self._rows = {field.name: field for field in design.fields}, design.rows
        for one in self.roster:
            one.field = own.get(one.name, one.field)
            one.use = "unused" if one.name not in own else "output" if one.field in design.outputs else "input"
        self.caps.set_value(caps)
        self.training.set_value(Training(balance=design.training.balance))
        self._list()

    def _list(self) -> None:
        self.target.set_value(next((one.name for one in self.roster if one.use == "output"), None))
        self._others = [one for one in self.roster if one.use != "output"]
        self.inputs.clear()
        for one in self._others:
            item = QListWidgetItem(one.name + ARROWS.get(one.field.direction or 0, ""))
            item.setCheckState(Qt.CheckState.Checked if one.use == "input" else Qt.CheckState.Unchecked)
            item.setToolTip(tooltip(one.note))
            self.inputs.addItem(item)
        has_classes = any(one.use == "output" and one.field.qualitative for one in self.roster)
        self.training.setEnabled(has_classes)
        if not has_classes:
            self.training.set_value(Training())
        self._show_direction(-1)

    def _tick(self, item: QListWidgetItem) -> None:
        self._others[self.inputs.row(item)].use = "input" if item.checkState() == Qt.CheckState.Checked else "unused"

    def _show_direction(self, index: int) -> None:
        one = self._others[index] if 0 <= index < len(self._others) else None
        self.direction.setEnabled(bool(one and one.signals == 1))
        self.direction.set_value((one.field.direction or None) if one else None)

    def _set_direction(self) -> None:
        if (index := self.inputs.currentRow()) >= 0:
            one = self._others[index]
            one.field = replace(one.field, direction=self.direction.value())
            self.inputs.item(index).setText(one.name + ARROWS.get(one.field.direction or 0, ""))

    def design(self) -> Design:
        inputs, outputs = fields(self.roster, "input"), fields(self.roster, "output")
        return Design(inputs, outputs, training=self.training.value(), rows=self._rows)
