"""What NeuroPro has decided about a table, in one line: which rows give the score, and which numbers are codes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QMenu, QPushButton, QWidget

from neuropro.engine.data.relations import meaning
from neuropro.engine.data.time_order import AS_READ
from neuropro.engine.design import RowPlan
from neuropro.gui.messages import guarded
from neuropro.gui.roster import Candidate
from neuropro.gui.widgets.controls import Choice, button, clear, label, literal, panel, row, shortened, tooltip
from neuropro.gui.widgets.flow import Flow
from neuropro.language import tr

MOST_TICKS = 4  # codes with a box of their own; the menu has them all
RANDOM, NEAR_COPIES, LAST_ROWS, FILE = ("random", ""), ("near-copies", ""), ("time", AS_READ), ("file", "")

Key = tuple[str, str]  # a way to choose the rows, and the field or table that it goes by


def _key(plan: RowPlan) -> Key:
    if plan.holdout_table:
        return "table", plan.holdout_table
    if plan.last_rows:
        return "time", plan.order_by or AS_READ
    if plan.group_by:
        return "subjects", plan.group_by
    return NEAR_COPIES if plan.near_copies else RANDOM


def _title(key: Key) -> str:
    titles = {
        RANDOM: tr("random rows"),
        NEAR_COPIES: tr("new subjects, told by rows that nearly repeat"),
        LAST_ROWS: tr("the last rows of the table"),
        FILE: tr("another file…"),
    }
    named = {
        "subjects": tr("new subjects by “{name}”"),
        "time": tr("the latest rows by “{name}”"),
        "table": tr("the table “{name}”"),
    }
    return titles[key] if key in titles else named[key[0]].format(name=shortened(key[1], 30))


class RowsChoice(QWidget):
    """It only shows a plan. Whoever hears that another was chosen gives it that one to show."""

    chosen = Signal(object)  # a RowPlan
    file_wanted = Signal()
    weighing_wanted = Signal()
    retyped = Signal(str, bool)  # a field, and whether it is qualitative now

    def __init__(self) -> None:
        super().__init__()
        self._plan = RowPlan()
        self._near_copies: tuple[tuple[str, float], ...] = ()  # as they were found, to come back to
        self.basis = Choice(changed=self._choose)
        self.basis.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.basis.setMinimumContentsLength(26)
        self.basis.setAccessibleName(tr("Score on"))
        self.same = QCheckBox(tr("The same ones will come again"))
        tip = tr("For shops or sites that you will go on predicting for: each is learned, and scored on its new rows.")
        self.same.setToolTip(tooltip(tip))
        self.same.clicked.connect(guarded(self._choose_same))
        self.codes, self.menu = QPushButton(tr("Codes") + "  "), QMenu(self)
        self.codes.setMenu(self.menu)
        self.codes.setToolTip(tooltip(tr("Whole numbers that only name things, as a shop's or a fault's code does.")))
        self.ticks: dict[str, QCheckBox] = {}
        self._ticks = row()
        self._codes = panel(row(self.codes, self._ticks))
        weigh = button(tr("Output and weights…"), self.weighing_wanted.emit)
        self.setLayout(Flow(panel(row(label(tr("Score on")), self.basis)), self.same, self._codes, weigh, spacing=16))

    def forget(self) -> None:
        self._near_copies = ()

    def show_plan(self, plan: RowPlan, roster: Sequence[Candidate], tables: Sequence[str]) -> None:
        """`tables` are the project's others."""
        self._plan, self._near_copies = plan, plan.near_copies or self._near_copies
        columns = [candidate for candidate in roster if candidate.use != "output"]
        keys = [_key(plan), RANDOM, *[NEAR_COPIES] * bool(self._near_copies)]
        keys += [("time", candidate.name) for candidate in columns if candidate.may_tell_time]
        keys += [LAST_ROWS, *(("table", name) for name in tables), FILE]
        keys += [("subjects", candidate.name) for candidate in columns if candidate.may_name_subjects]
        self.basis.offer({key: _title(key) for key in keys})
        self.basis.set_value(_key(plan))
        self.basis.setToolTip(tooltip(meaning(plan)))
        self.same.setVisible(bool(plan.subject_fields))
        self.same.setChecked(plan.same_subjects)
        self._show_codes([candidate for candidate in roster if candidate.use != "unused" and candidate.may_be_code])

    def _show_codes(self, candidates: Sequence[Candidate]) -> None:
        self.menu.clear()
        clear(self._ticks)
        self.ticks = {}
        for candidate in candidates:
            name, qualitative = candidate.name, candidate.field.qualitative
            retype = guarded(partial(self.retyped.emit, name, not qualitative))
            action = self.menu.addAction(literal(shortened(name)))
            action.setCheckable(True)
            action.setChecked(qualitative)
            action.triggered.connect(retype)
            if (qualitative or candidate.retyped) and len(self.ticks) < MOST_TICKS:
                tick = self.ticks[name] = QCheckBox(literal(shortened(name, 16)))
                tick.setChecked(qualitative)
                tick.setToolTip(tooltip(tr("Field “{name}” holds codes, not amounts.").format(name=name)))
                tick.clicked.connect(retype)
                self._ticks.addWidget(tick)
        self._codes.setVisible(bool(candidates))

    def _choose(self) -> None:
        key = way, name = self.basis.value()
        if key == FILE:
            self.basis.set_value(_key(self._plan))
            self.file_wanted.emit()
        elif way == "table":  # the search still needs to know which of its own rows belong together
            self.chosen.emit(replace(self._plan, holdout_table=name))
        else:
            plan = replace(self._plan, detect=False, same_subjects=False, holdout_table=None)
            plan = replace(plan, last_rows=way == "time", order_by=name if way == "time" else None)
            near_copies = self._near_copies if key == NEAR_COPIES else ()
            self.chosen.emit(replace(plan, group_by=name if way == "subjects" else None, near_copies=near_copies))

    def _choose_same(self) -> None:
        """The same subjects' next rows are later ones, so an order of time is looked for anew."""
        plan = replace(self._plan, same_subjects=self.same.isChecked(), last_rows=False, order_by=None)
        self.chosen.emit(replace(plan, detect=True))
