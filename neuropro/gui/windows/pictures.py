"""Rows whose inputs are pixels, as pictures, each with the network's answer."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from neuropro.engine.analysis.pictures import pictures
from neuropro.engine.analysis.testing import MARKS
from neuropro.engine.outputs.scores import Verdict
from neuropro.gui import theme
from neuropro.gui.widgets.controls import Choice, label
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import tr
from neuropro.project import Study
from neuropro.tables import label as cell_text

MOST_PICTURES = 500
SIDE = 70  # the longer one of a picture on the screen


class Gallery(NamedTuple):
    shades: np.ndarray
    captions: list[str]
    wrong: np.ndarray
    total: int


def _pixmap(shades: np.ndarray) -> QPixmap:
    colours = theme.colours()
    blank, ink, unknown = (np.array(QColor(name).getRgb()) for name in (colours.grid, colours.text, colours.amber))
    pixels = np.where(np.isnan(shades)[..., None], unknown, blank + np.nan_to_num(shades)[..., None] * (ink - blank))
    zoom = max(SIDE // max(shades.shape), 1)
    pixels = pixels.astype(np.uint8).repeat(zoom, axis=0).repeat(zoom, axis=1)
    return QPixmap(QImage(pixels.tobytes(), pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888).copy())


class PicturesWindow(NetworkWindow):
    follows_work = True

    def build(self) -> None:
        self.table = Choice(changed=self.recompute, tip=tr("The table whose rows are shown."))
        self.gallery, self.note = QListWidget(), label(look="muted", wrap=True)
        self.gallery.setAccessibleName(tr("Pictures"))
        self.gallery.setViewMode(QListWidget.ViewMode.IconMode)
        self.gallery.setMovement(QListWidget.Movement.Static)
        self.gallery.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.gallery.setIconSize(QSize(SIDE, SIDE))
        self.gallery.setGridSize(QSize(SIDE + 30, SIDE + 2 * self.fontMetrics().height() + 6))
        self.tools.addWidget(self.table)
        self.body.addWidget(self.note)
        self.body.addWidget(self.gallery, 1)

    def recompute(self) -> None:
        if study := self.workspace.study:
            tables = {table.name: table for table in (study.table, study.holdout_table) if table}
            self.table.offer({name: name for name in tables})
            self.table.setVisible(len(tables) > 1)
            self._table = tables[self.table.value()]
        super().recompute()

    def analyse(self, study: Study) -> Gallery:
        testing = study.test(self._table)
        rows, answers = testing.frame.iloc[:MOST_PICTURES], testing.prediction.column(0)
        verdicts = np.max([output.verdicts for output in testing.outputs], axis=0)[: len(rows)]
        captions = [f"{cell_text(answers.iloc[row])[:8]} {MARKS[verdict]}" for row, verdict in enumerate(verdicts)]
        if study.network.record.outcome == "untrained":
            captions, verdicts = [""] * len(rows), np.full(len(rows), Verdict.NO_ANSWER)
        return Gallery(pictures(study.network, rows), captions, verdicts == Verdict.WRONG, len(testing.frame))

    def present(self, study: Study, result: Gallery) -> None:
        self.gallery.clear()
        for shades, caption, wrong in zip(result.shades, result.captions, result.wrong, strict=True):
            item = QListWidgetItem(_pixmap(shades), caption, self.gallery)
            item.setForeground(QColor(theme.colours().red if wrong else theme.colours().text))
        notes = [tr("Each picture is a row. Under it is the network's answer, once it is trained.")]
        if result.total > len(result.shades):
            notes.append(tr("Rows shown: {count} of {total}.").format(count=len(result.shades), total=result.total))
        self.note.setText(" ".join(notes))
