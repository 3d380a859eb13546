"""Turning a time series into a table of windows."""

import pandas as pd
from PySide6.QtWidgets import QWidget

from neuropro.engine.series import Windows, likely_series, window_table
from neuropro.errors import UserError
from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.widgets.controls import Choice, label
from neuropro.gui.widgets.form import Form
from neuropro.gui.widgets.grid import Grid
from neuropro.language import tr
from neuropro.tables import kind_of

PREVIEWED = 2000  # values: enough for the longest window and horizon


class WindowsDialog(Dialog):
    """Its answer is the series' field and the `Windows`."""

    def __init__(self, parent: QWidget, frame: pd.DataFrame) -> None:
        series = likely_series(frame)
        super().__init__(parent, tr("Windows of a time series"), tr("Make the table"))
        self.head, self.form, self.preview = frame.head(PREVIEWED), Form(Windows()), Grid()
        self.series = Choice({name: name for name in frame.columns if kind_of(frame[name]) == "number"}, self._show)
        self.series.set_value(series)
        self.series.setAccessibleName(tr("Series"))
        self.form.rows.insertRow(0, label(tr("Series")), self.series)
        self.form.edited.connect(self._show)
        self.preview.cells.digits = 4
        text = tr(
            "Each row of the new table holds the last few values and, at its end, the field to predict. "
            "Networks on it are tested on the latest rows."
        )
        self.body.addWidget(label(text, "muted", wrap=True))
        self.body.addWidget(self.form)
        self.body.addWidget(self.preview, 1)
        self.resize(820, 540)
        self._show()

    def _made(self) -> pd.DataFrame:
        return window_table(self.head, self.series.value(), self.form.value())

    def _show(self) -> None:
        try:
            self.preview.show_frame(self._made().head(20))
            self.problem.clear()
        except UserError as error:
            self.preview.show_frame(pd.DataFrame())
            self.problem.setText(str(error))

    def answer(self) -> tuple[str, Windows]:
        self._made()
        return self.series.value(), self.form.value()
