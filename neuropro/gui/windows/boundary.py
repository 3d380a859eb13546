"""The rows and the network's answers over the plane of two inputs, redrawn as it learns."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from neuropro.engine.analysis.boundary import Plane, obstacle, plane
from neuropro.engine.data.coding import Code, StateCode
from neuropro.engine.data.split import Role
from neuropro.engine.outcomes import outcome_text
from neuropro.gui import theme
from neuropro.gui.widgets.controls import Choice, button, label
from neuropro.gui.widgets.plot import Plot
from neuropro.gui.windows.base import NetworkWindow
from neuropro.gui.workspace import needs_operation
from neuropro.language import localized, tr
from neuropro.project import Study

BANDS = 4  # into which a number's range is cut
PAUSE = 0.25  # seconds after each of the first reports, or a small network would have learned before it was seen
SYMBOLS = ("o", "s", "t1", "d", "star", "p", "t")  # for those who cannot tell the colours apart


def _groups(code: Code, values: np.ndarray) -> np.ndarray:
    if isinstance(code, StateCode):
        return values.astype(int)
    return np.clip((values - code.low) / code.range * BANDS, 0, BANDS - 1).astype(int)


def _key(code: Code) -> tuple[list[str], list[QColor]]:
    """Each group's name and colour."""
    if isinstance(code, StateCode):
        usual, count = theme.colours().series, len(code.states)
        many = count > len(usual)
        return list(code.states), [
            QColor.fromHsvF(k / count, 0.8, 0.8) if many else QColor(usual[k]) for k in range(count)
        ]
    ends = [localized(code.low + code.range * k / BANDS, "z.4g") for k in range(BANDS + 1)]
    colours = [QColor.fromHsvF(0.63 * (1 - k / (BANDS - 1)), 0.85, 0.8) for k in range(BANDS)]
    return [f"{ends[k]} … {ends[k + 1]}" for k in range(BANDS)], colours


class BoundaryWindow(NetworkWindow):
    follows_work = True

    def build(self) -> None:
        self.output = Choice(changed=self.recompute, tip=tr("The output that is drawn."))
        self.slowly = button(tr("Train slowly"), lambda: self.workspace.start("train", pause=PAUSE), "train")
        self.plot, self.note = Plot(""), label("", "muted", wrap=True)
        self.tools.addWidget(self.output)
        self.tools.addWidget(self.slowly)
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.note)

    def refresh(self) -> None:
        self.output.offer(dict(enumerate(code.name for code in self.workspace.project.study().network.outputs)))
        self.output.setVisible(len(self.output.values) > 1)
        self.slowly.setEnabled(not needs_operation("train")(self.workspace))
        super().refresh()

    def recompute(self) -> None:
        self._output = self.output.value()
        super().recompute()

    def follow(self) -> None:
        run, study = self.workspace.run, self.workspace.study
        progress = run.progress if run and study and run.job.subject is study.network else None
        if study and progress and not self.computing and not obstacle(progress.network):
            live, self.study = Study(study.name, progress.network, study.table), None
            self.compute(lambda: self.analyse(live), lambda result: self.present(live, result), quietly=True)

    def analyse(self, study: Study) -> Plane:
        return plane(study.network, study.frame, self._output)

    def present(self, study: Study, result: Plane) -> None:
        code, record = study.network.outputs.codes[self._output], study.network.record
        (names, colours), (x, y, values, roles) = _key(code), result.rows
        self.plot.clear()
        self.plot.caption.setText(code.name)
        self.plot.name_axes(*result.names)
        regions = _groups(code, result.answers)
        pixels = np.array([(*colour.getRgb()[:3], 48) for colour in colours], np.uint8)[regions]  # type: ignore[index]
        border = (np.diff(regions, axis=0, prepend=regions[:1]) != 0) | (np.diff(regions, prepend=regions[:, :1]) != 0)
        pixels[border] = QColor(theme.colours().muted).getRgb()
        area = QRectF(result.xs[0], result.ys[0], np.ptp(result.xs), np.ptp(result.ys))
        self.plot.add(pg.ImageItem(pixels, levels=(0, 255), rect=area))
        groups, held, size = _groups(code, values), roles == Role.HOLDOUT, 14 if len(x) < 30 else 8
        for index, (name, colour) in enumerate(zip(names, colours, strict=True)):
            own, symbol = groups == index, SYMBOLS[index % len(SYMBOLS)]
            look = {"size": size, "symbol": symbol, "antialias": True, "pen": pg.mkPen(colour, width=1.3)}
            self.plot.add(pg.ScatterPlotItem(x[own & ~held], y[own & ~held], brush=colour, **look), name * (index < 12))
            self.plot.add(pg.ScatterPlotItem(x[own & held], y[own & held], brush=theme.colours().base, **look))
        self.plot.item.setRange(area, padding=0)
        notes = [tr("The background is the network's answer, and the marks are the rows.")]
        notes += [tr("Hollow marks are hold-out rows.")] * bool(held.any())
        running = tr("Cycles: {count}.").format(count=record.cycles)
        self.note.setText(" ".join([*notes, running if self.workspace.busy else outcome_text(record.outcome)]))
