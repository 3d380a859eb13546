"""Saying which of another table's columns and codes are a network's fields and states."""

from functools import partial
from itertools import takewhile

import pandas as pd
from PySide6.QtWidgets import QHBoxLayout, QWidget

from neuropro.engine.data.coding import Coder, NumberCode, StateCode
from neuropro.engine.data.matching import Matching
from neuropro.engine.data.survey import in_order
from neuropro.engine.fields import find_column
from neuropro.engine.network import Network
from neuropro.errors import UserError
from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.widgets.controls import Choice, clear, column, label, row, scrolling, shortened
from neuropro.language import tr
from neuropro.tables import Table, fold, labels, to_numbers

FEW_VALUES = 12  # are all shown, since even those that match may mean something else in this table
MOST_VALUES = 40
SURVEYED = 100_000  # rows
SHORTEST_NAME, LONG_STEM = 3, 5  # letters that two names must begin with: all of the shorter one, or a long stem


def _fields(network: Network) -> dict[str, Coder | None]:
    """The columns that answering and scoring read, each with its code if it is read as it stands."""
    coders: dict[str, Coder] = {code.name: code for code in (*network.used_inputs, *network.outputs)}
    times = [output.time for output in network.outputs.timed.values()]
    names = [*coders, *times, *filter(None, [network.design.rows.group_by])]
    return {name: coders.get(name) for field in names for name in network.legend.raw_fields(field)}


def _values(cells: pd.Series) -> list[str]:
    return list(in_order(labels(cells.iloc[:SURVEYED].dropna().drop_duplicates().iloc[:1000])))


def _meanings(code: Coder | None, cells: pd.Series) -> tuple[list[str], dict[str, str]]:
    """What a column's values may stand for, and what each is taken for without being told; "" is a gap.

    A field of a few whole numbers, such as 1 and 2 for sex, may be words in another table.
    """
    if isinstance(code, StateCode):
        values = _values(cells)
        places = code.read(pd.Series(values, dtype="str")).astype(int)
        states = [code.states[place] if place >= 0 else "" for place in places]
        return list(code.states), dict(zip(values, states, strict=True))
    if isinstance(code, NumberCode) and code.low % 1 == code.high % 1 == 0 and code.high - code.low < FEW_VALUES:
        grades = [str(grade) for grade in range(int(code.low), int(code.high) + 1)]
        values = _values(cells)
        if pd.isna(to_numbers(pd.Series(values, dtype="str"))).all():
            return grades, dict.fromkeys(values, "")
    return [], {}


def _shared_letters(first: str, second: str) -> int:
    """How many both begin with."""
    return len(list(takewhile(bool, map(str.__eq__, first, second))))


def _namesake(name: str, columns: list[str]) -> str | None:
    """The one column whose name begins most like this one: “Creat” for “Creatinine, µmol/L”."""
    stems = {title: _shared_letters(fold(name), fold(title)) for title in columns}
    longest = max(stems.values(), default=0)
    best = [title for title in columns if stems[title] == longest]
    if len(best) == 1 and longest >= max(SHORTEST_NAME, min(LONG_STEM, len(fold(name)), len(fold(best[0])))):
        return best[0]
    return None


def _lacking(network: Network, frame: pd.DataFrame, to_score: bool) -> list[str]:
    """The columns that it needs for the inputs and, `to_score`, for the outputs."""
    codes = (*network.used_inputs, *(network.outputs if to_score else ()))
    absent = [code.name for code in codes if not find_column(frame, code.name)]
    return [name for field in absent for name in network.legend.raw_fields(field) if not find_column(frame, name)]


def needs_matching(network: Network, table: Table, *, to_score: bool = False) -> bool:
    """Whether the table lacks a column, or has codes that the network cannot read."""
    codes = (*network.used_inputs, *network.outputs)
    frame = network.legend.respelled(table.frame, codes)
    meanings = (_meanings(code, frame[name])[1] for code in codes if (name := find_column(frame, code.name)))
    unread = any(len(usual) <= FEW_VALUES and "" in usual.values() for usual in meanings)
    return unread or bool(_lacking(network, frame, to_score))


class MatchingDialog(Dialog):
    """The answer is a Matching."""

    def __init__(
        self, parent: QWidget, network: Network, table: Table, matching: Matching, *, to_score: bool = False
    ) -> None:
        super().__init__(parent, tr("Match fields"), tr("Match"))
        self.frame, self.first = table.frame, matching
        self.fields, self._needed = _fields(network), _lacking(network, table.frame, to_score)
        known = {fold(name) for name in (*self.fields, *(field.name for field in network.design.fields))}
        spare = [title for title in self.frame.columns if fold(title) not in known]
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
            guess = _namesake(name, spare) if matching == Matching() else None
            choice.set_value(matching.columns.get(name, usual or guess))
            spare = [title for title in spare if title != choice.value()]
            lines.addLayout(self._line(name, choice, "heading"))
            lines.addLayout(self._holders[name])
            self._holders[name].setContentsMargins(24, 0, 0, 0)
            self._show_codes(name)
        lines.addStretch(1)
        about = tr("For each field of the network, choose its column in “{table}”, and what each of its values means.")
        self.body.addWidget(label(about.format(table=table.name), "muted", wrap=True))
        self.body.addWidget(scrolling(lines, margin=6), 1)
        self.resize(560, min(620, self.screen().availableSize().height() - 70))

    def _line(self, caption: str, choice: Choice, look: str = "") -> QHBoxLayout:
        choice.setAccessibleName(caption)
        choice.setFixedWidth(14 * self.fontMetrics().height())
        return row(label(shortened(caption, 28), look), None, choice)

    def _show_codes(self, name: str) -> None:
        code, source = self.fields[name], self.columns[name].value()
        clear(self._holders[name])
        self.codes[name] = {}
        if source is None:
            return
        states, usual = _meanings(code, self.frame[source])
        self._usual[name] = usual
        shown = [value for value in usual if len(usual) <= FEW_VALUES or not usual[value]]
        for value in shown[:MOST_VALUES]:
            choice = self.codes[name][value] = Choice({"": tr("a gap"), **{state: state for state in states}})
            choice.set_value(self.first.codes.get(name, {}).get(value, usual[value]))
            self._holders[name].addLayout(self._line(value, choice))

    def answer(self) -> Matching:
        chosen = {name: choice.value() for name, choice in self.columns.items() if choice.value() is not None}
        if len(set(chosen.values())) < len(chosen):
            raise UserError(tr("One column is chosen for two fields."))
        if unmatched := [name for name in self._needed if name not in chosen]:
            raise UserError(tr("Choose a column for “{name}”.").format(name=unmatched[0]))
        codes = {
            name: {
                value: choice.value() for value, choice in choices.items() if choice.value() != self._usual[name][value]
            }
            for name, choices in self.codes.items()
        }
        columns = {name: source for name, source in chosen.items() if source != find_column(self.frame, name)}
        return Matching(columns, {name: changed for name, changed in codes.items() if changed})
