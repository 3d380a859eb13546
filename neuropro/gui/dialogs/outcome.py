"""Saying what a qualitative output is: classes, ordered levels, or an event with a follow-up time."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QListWidget, QWidget

from neuropro.engine.design import Field
from neuropro.gui.roster import Candidate
from neuropro.gui.widgets.controls import Choice, button, column, panel, row
from neuropro.gui.widgets.form import add_field, form_layout, parse, spell
from neuropro.language import tr

MOST_LEVELS = 20


def has_states(candidate: Candidate) -> bool:
    return 1 < len(candidate.survey.states) <= MOST_LEVELS


class OutcomeEditor(QWidget):
    """Of one output with a few states. `times` are the fields that may hold a follow-up time."""

    def __init__(self, output: Candidate, times: Sequence[str]) -> None:
        super().__init__()
        self._field, states, self._form = output.field, output.survey.states, form_layout()
        types = {"number": tr("A number")} if output.numeric else {}
        types |= {"classes": tr("Classes"), "levels": tr("Ordered levels")}
        self.type = Choice(types | ({"time": tr("Time to an event")} if times else {}), self._show_type)
        self.levels = QListWidget()
        self.levels.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.levels.addItems(self._field.levels or states)
        self.levels.setAccessibleName(tr("Levels, from the lowest"))
        moves = column(button(tr("Up"), lambda: self._move(-1)), button(tr("Down"), lambda: self._move(1)), None)
        self._order = panel(row(self.levels, moves))
        self.time = Choice({name: name for name in times})
        self.state = Choice({None: tr("automatic"), **{state: state for state in states}})
        self.horizon = QLineEdit(spell(self._field.horizon), placeholderText=tr("automatic"))
        add_field(self._form, tr("Type of {name}").format(name=output.name), self.type)
        add_field(self._form, tr("Levels, from the lowest"), self._order)
        tip = tr("The field that says for how long each row was followed, until its event or censoring.")
        add_field(self._form, tr("Follow-up time"), self.time, tip)
        add_field(self._form, tr("Event"), self.state)
        tip = tr("The time by which the risk is given, in the units of the follow-up time.")
        add_field(self._form, tr("Risk by"), self.horizon, tip)
        self.setLayout(self._form)
        field = self._field
        self.type.set_value(
            "time" if field.time else "levels" if field.levels else "classes" if field.qualitative else "number"
        )
        self.time.set_value(field.time)
        self.state.set_value(field.event)
        self._show_type()

    def _show_type(self) -> None:
        self._form.setRowVisible(self._order, self.type.value() == "levels")
        for editor in (self.time, self.state, self.horizon):
            self._form.setRowVisible(editor, self.type.value() == "time")

    def _move(self, step: int) -> None:
        place = self.levels.currentRow()
        if place >= 0 and 0 <= place + step < self.levels.count():
            self.levels.insertItem(place + step, self.levels.takeItem(place))
            self.levels.setCurrentRow(place + step)

    def value(self) -> Field:
        chosen = self.type.value()
        field = replace(self._field, levels=(), time=None, horizon=None, qualitative=chosen != "number")
        if chosen == "time":
            horizon = parse(self.horizon.text(), float | None, tr("Risk by"))
            return replace(field, time=self.time.value(), event=self.state.value(), horizon=horizon)
        if chosen == "levels":
            return replace(
                field, event=None, levels=tuple(self.levels.item(n).text() for n in range(self.levels.count()))
            )
        return field if chosen == "classes" and self.levels.count() == 2 else replace(field, event=None)
