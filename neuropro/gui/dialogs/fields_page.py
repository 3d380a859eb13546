"""The network dialog's first page: which fields are inputs and outputs."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QItemSelectionModel, Signal
from PySide6.QtWidgets import QAbstractItemView, QButtonGroup, QLineEdit, QRadioButton, QWidget

from neuropro.engine.data.coding import short
from neuropro.engine.settings import described
from neuropro.errors import UserError
from neuropro.export import sheets
from neuropro.gui import theme
from neuropro.gui.messages import guarded
from neuropro.gui.roster import DIRECTION_TIP, DIRECTIONS, USES, Candidate
from neuropro.gui.widgets.controls import Choice, Figure, column, label, row, scrolling, tooltip
from neuropro.gui.widgets.form import parse, spell
from neuropro.gui.widgets.grid import Grid
from neuropro.language import listed, localized, phrase, tr

_USES = {
    "unused": phrase("The field is not used"),
    "input": phrase("The field is an input"),
    "output": phrase("The field is an output"),
}
_TYPES = {False: phrase("Quantitative (continuous)"), True: phrase("Qualitative (discrete)")}


class FieldsPage(QWidget):
    """With `locked`, only tolerance and reliability can change."""

    changed = Signal()

    def __init__(self, roster: list[Candidate], locked: bool) -> None:
        super().__init__()
        self.roster, self.locked = roster, locked
        self._typed: dict[tuple[str, bool], str] = {}  # each output's tolerance or reliability, as yet unchecked
        self.grid = Grid()
        self.grid.setAccessibleName(tr("Fields of the data file"))
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.grid.cells.colour = self._colour
        self.uses = {use: self._radio(tr(title), partial(self._set_use, use)) for use, title in _USES.items()}
        self.types = {
            qualitative: self._radio(tr(title), partial(self._set_type, qualitative))
            for qualitative, title in _TYPES.items()
        }
        self.uses["input"].setToolTip(tooltip(tr("The network is given this field's values.")))
        self.uses["output"].setToolTip(tooltip(tr("The network learns to predict this field.")))
        self.types[False].setToolTip(tooltip(tr("A measurement: any number within a range.")))
        self.types[True].setToolTip(tooltip(tr("One of a few states, such as a class or a sort.")))
        for radios in (self.uses, self.types):
            group = QButtonGroup(self)
            for radio in radios.values():
                group.addButton(radio)
        self.values_title, self.values = label(look="heading"), label(wrap=True)
        self.note = label(look="caution", wrap=True)
        self.limit_title, self.limit = label(look="heading", wrap=True), QLineEdit()
        self.limit.textEdited.connect(self._set_limit)
        self.direction_title = label(tr("Monotone direction"), "heading")
        directions = {sign: tr(title) for sign, title in DIRECTIONS.items()}
        self.direction = Choice(directions, self._set_direction, tr(DIRECTION_TIP))
        groups = (
            (label(tr("Use of the field"), "heading"), *self.uses.values()),
            (label(tr("Type of values"), "heading"), *self.types.values()),
            (self.limit_title, self.limit, self.direction_title, self.direction),
            (self.values_title, self.values, self.note),
        )
        details = scrolling(column(*(column(*group, spacing=5) for group in groups), None, spacing=12), margin=6)
        details.setFixedWidth(20 * self.fontMetrics().height())
        signals = tr("A number is one signal. A qualitative field takes one for each state, or one for two states.")
        self.counts = [
            Figure(tr("Input fields")),
            Figure(tr("Network inputs"), signals),
            Figure(tr("Output fields")),
            Figure(tr("Network outputs"), signals),
        ]
        layout = column(row(self.grid, details, spacing=12), row(*self.counts))
        layout.setContentsMargins(0, 12, 0, 0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.refresh()
        self.grid.selectionModel().selectionChanged.connect(self._show_details)
        self._select(next((index for index, candidate in enumerate(roster) if candidate.use == "output"), 0))

    def _select(self, index: int) -> None:
        """Qt's own `selectRow` takes the Ctrl of the shortcut that opened the dialog for a Ctrl-click."""
        flags = QItemSelectionModel.SelectionFlag
        self.grid.selectionModel().setCurrentIndex(self.grid.cells.index(index, 0), flags.ClearAndSelect | flags.Rows)

    def _radio(self, text: str, command: partial[None]) -> QRadioButton:
        radio = QRadioButton(text)
        radio.clicked.connect(guarded(command))
        return radio

    def _colour(self, row: int, column: int) -> str | None:
        return {"unused": theme.colours().muted, "output": theme.colours().accent}.get(self.roster[row].use)

    @property
    def chosen(self) -> list[Candidate]:
        return [self.roster[index] for index in self.grid.selected()[0]]

    def refresh(self) -> None:
        lines = [[tr("Fields of the data file"), tr("Use"), tr("Type"), tr("Gaps"), tr("Values")]]
        for candidate in self.roster:
            kind = tr("qualitative") if candidate.field.qualitative else tr("quantitative")
            values = (
                candidate.note
                if candidate.stray or (candidate.note and candidate.use == "unused")
                else sheets.contents(candidate.survey)
            )
            lines.append([candidate.name, tr(USES[candidate.use]), kind, str(candidate.survey.gaps or ""), values])
        self.grid.show_sheet(lines)
        self.grid.setColumnWidth(4, 80)  # it stretches
        inputs, outputs = (
            [candidate.signals for candidate in self.roster if candidate.use == use] for use in ("input", "output")
        )
        for figure, count in zip(self.counts, (len(inputs), sum(inputs), len(outputs), sum(outputs)), strict=True):
            figure.value.setText(str(count))
        self._show_details()
        self.changed.emit()

    def states(self) -> sheets.Sheet:
        """A line for each state of the qualitative fields in use."""
        lines = [[tr("Field"), tr("Use"), tr("Discrete states")]]
        for candidate in self.roster:
            if candidate.field.qualitative and candidate.use != "unused":
                states = candidate.survey.states or [tr("states: {count}").format(count=candidate.survey.distinct)]
                lines += [[candidate.name, tr(USES[candidate.use]), state] for state in states]
        return lines

    def _show_details(self) -> None:
        if not (chosen := self.chosen):
            return
        candidate, field = chosen[0], chosen[0].field
        self.uses[candidate.use].setChecked(True)
        self.types[field.qualitative].setChecked(True)
        for part in (*self.uses.values(), self.types[True], self.direction):
            part.setEnabled(not self.locked)
        self.types[False].setEnabled(not self.locked and candidate.numeric)
        self.values_title.setText(tr("Discrete states") if field.qualitative else tr("Range of values"))
        states = listed(candidate.survey.states)[:600] or tr("states: {count}").format(count=candidate.survey.distinct)
        self.values.setText(states if field.qualitative else sheets.contents(candidate.survey))
        self.note.setText(candidate.note)
        for part in (self.limit_title, self.limit):
            part.setVisible(candidate.use == "output")
        for part in (self.direction_title, self.direction):
            part.setVisible(candidate.use == "input" and candidate.signals == 1)
        self.direction.set_value(field.direction)
        if field.qualitative:
            title, tip, value, usual = tr("Reliability"), tr(described(field)["reliability"].tip), field.reliability, ""
        else:
            title, value = tr("Tolerance, ±"), field.tolerance  # type: ignore[assignment]
            tip = tr("How far a prediction may be from the value and still count as right, in the field's own units.")
            usual = tr("{share}% of the range: about {value}").format(
                share=localized(100 * field.tolerance_share, "g"),
                value=spell(short(field.tolerance_share * (candidate.survey.high - candidate.survey.low), 3)),
            )
        self.limit_title.setText(title)
        self.limit.setAccessibleName(title)
        self.limit.setToolTip(tooltip(tip))
        self.limit.setPlaceholderText(usual)
        self.limit.setText(self._typed.get((candidate.name, field.qualitative), spell(value)))

    def _set_use(self, use: str) -> None:
        for candidate in self.chosen:
            candidate.assign(use)
        self.refresh()

    def _set_type(self, qualitative: bool) -> None:
        for candidate in self.chosen:
            candidate.field, candidate.retyped = (
                replace(candidate.field, qualitative=qualitative or not candidate.numeric),
                True,
            )
        self.refresh()

    def _set_direction(self) -> None:
        for candidate in self.chosen:
            candidate.field = replace(candidate.field, direction=self.direction.value())

    def _set_limit(self, text: str) -> None:
        self._typed |= {(candidate.name, self.chosen[0].field.qualitative): text for candidate in self.chosen}

    def settle(self) -> None:
        """Take in the typed limits. Raises UserError, with the field at fault selected."""
        for index, candidate in enumerate(self.roster):
            text = self._typed.get((candidate.name, candidate.field.qualitative))
            if text is None or candidate.use != "output":
                continue
            try:
                if candidate.field.qualitative:
                    candidate.field = replace(candidate.field, reliability=parse(text, float, tr("Reliability")))
                elif text.strip().endswith("%"):
                    share = parse(text.strip()[:-1], float, tr("Tolerance")) / 100
                    candidate.field = replace(candidate.field, tolerance=None, tolerance_share=share)
                else:
                    candidate.field = replace(candidate.field, tolerance=parse(text, float | None, tr("Tolerance")))
            except UserError:
                self._select(index)
                raise
