"""Saying which of another table's columns and codes are a network's fields and states."""

from functools import partial

import pandas as pd
from PySide6.QtWidgets import QHBoxLayout, QWidget

from neuropro.engine.data.coding import Coder, StateCode
from neuropro.engine.data.matching import Matching
from neuropro.engine.data.survey import in_order
from neuropro.engine.fields import find_column
from neuropro.engine.network import Network
from neuropro.errors import UserError
from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.widgets.controls import Choice, clear, column, label, row, scrolling, shortened
from neuropro.language import tr
from neuropro.tables import Table, labels

FEW_VALUES = 12  # are all shown, since even those that match may mean something else in this table
MOST_VALUES = 40
SURVEYED = 100_000  # rows


class MatchingDialog(Dialog):
    """The answer is a Matching."""

    def __init__(self, parent: QWidget, network: Network, table: Table, matching: Matching) -> None:
        super().__init__(parent, tr("Match fields"), tr("Match"))
        self.frame, self.first = table.frame, matching
        coders: dict[str, Coder] = {code.name: code for code in (*network.used_inputs, *network.outputs)}
        self.fields = {name: coders.get(name) for field in coders for name in network.legend.raw_fields(field)}
        self.columns: dict[str, Choice] = {}
        self.codes: dict[str, dict[str, Choice]] = {}
        self._usual: dict[str, dict[str, str]] = {}  # what each value is matched to without being told
        self._holders = {name: column(spacing=4) for name in self.fields}
        lines = column()
        for name in self.fields:
            usual = find_column(self.frame, name)
            columns: dict[str | None, str] = {} if usual else {None: "—"}
            columns.update((title, title) for title in self.frame.columns)
            choice = self.columns[name] = Choice(columns, partial(self._show_codes, name))
            choice.set_value(matching.columns.get(name, usual))
            lines.addLayout(self._line(name, choice, "heading"))
            lines.addLayout(self._holders[name])
            self._holders[name].setContentsMargins(24, 0, 0, 0)
            self._show_codes(name)
        lines.addStretch(1)
        about = tr("For each field of the network, choose its column in “{table}”, and what each of its values means.")
        self.body.addWidget(label(about.format(table=table.name), "muted", wrap=True))
        self.body.addWidget(scrolling(lines, margin=6), 1)
        self.resize(560, min(520, self.screen().availableSize().height() - 70))

    def _line(self, caption: str, choice: Choice, look: str = "") -> QHBoxLayout:
        choice.setAccessibleName(caption)
        choice.setFixedWidth(14 * self.fontMetrics().height())
        return row(label(shortened(caption, 28), look), None, choice)

    def _show_codes(self, name: str) -> None:
        code, source = self.fields[name], self.columns[name].value()
        clear(self._holders[name])
        self.codes[name] = {}
        if source is None or not isinstance(code, StateCode):
            return
        values = in_order(labels(self.frame[source].iloc[:SURVEYED].dropna().drop_duplicates().iloc[:1000]))
        places = code.read(pd.Series(values, dtype="str")).astype(int)
        usual = {value: code.states[place] if place >= 0 else "" for value, place in zip(values, places, strict=True)}
        self._usual[name] = usual
        shown = values if len(values) <= FEW_VALUES else [value for value in values if not usual[value]]
        for value in shown[:MOST_VALUES]:
            choice = self.codes[name][value] = Choice({"": tr("a gap"), **{state: state for state in code.states}})
            choice.set_value(self.first.codes.get(name, {}).get(value, usual[value]))
            self._holders[name].addLayout(self._line(value, choice))

    def answer(self) -> Matching:
        chosen = {name: choice.value() for name, choice in self.columns.items() if choice.value() is not None}
        if len(set(chosen.values())) < len(chosen):
            raise UserError(tr("One column is chosen for two fields."))
        codes = {
            name: {
                value: choice.value() for value, choice in choices.items() if choice.value() != self._usual[name][value]
            }
            for name, choices in self.codes.items()
        }
        columns = {name: source for name, source in chosen.items() if source != find_column(self.frame, name)}
        return Matching(columns, {name: changed for name, changed in codes.items() if changed})
