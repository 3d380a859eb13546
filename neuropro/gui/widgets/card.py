"""A points card to read, and to tick for one case."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from neuropro.engine.analysis.card import PrintedCard
from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import clear, column, label, literal, panel, row, shortened
from neuropro.gui.widgets.grid import Grid
from neuropro.language import tr


class CardView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.card: PrintedCard | None = None
        self.ticks: list[QCheckBox] = []
        self.lines, self.totals = QGridLayout(), Grid()
        self.lines.setHorizontalSpacing(24)
        self.lines.setColumnStretch(0, 1)
        self.result, self.note = label(look="heading", wrap=True), label(look="muted", wrap=True)
        sheet = panel(column(self.lines, self.result, spacing=14), "card", 14)
        layout = row(column(sheet, self.note, None), self.totals, spacing=20)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def show_card(self, card: PrintedCard) -> None:
        self.card, (header, *lines) = card, card.conditions
        clear(self.lines)
        self.ticks = [QCheckBox(literal(shortened(condition, 60))) for condition, _ in lines]
        for place, text in enumerate(header):
            self.lines.addWidget(label(text, "muted"), 0, place)
        for index, (tick, (_, points)) in enumerate(zip(self.ticks, lines, strict=True)):
            tick.clicked.connect(guarded(partial(self._tick, index)))
            self.lines.addWidget(tick, index + 1, 0)
            self.lines.addWidget(label(points, "heading"), index + 1, 1)
        self.totals.show_sheet(card.totals)
        self.note.setText(card.note)
        self._add_up()

    def _tick(self, index: int) -> None:
        """Who is over 70 is over 60 too."""
        assert self.card
        for other, holds in self.card.implied[index][self.ticks[index].isChecked()].items():
            self.ticks[other].setChecked(holds)
        self._add_up()

    def _add_up(self) -> None:
        assert self.card
        lines = zip(self.ticks, self.card.conditions[1:], strict=True)
        total = str(sum(int(points) for tick, (_, points) in lines if tick.isChecked()))
        header, *totals = self.card.totals
        place = next((place for place, line in enumerate(totals) if line[0] == total), None)
        if place is None:
            self.totals.clearSelection()
            self.result.setText(tr("Tick the conditions that hold."))
        else:
            self.totals.selectRow(place)
            self.result.setText("\n".join(map("{}: {}".format, header, totals[place])))
