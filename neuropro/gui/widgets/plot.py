"""Widgets that show the plots of `neuropro.plots`, and copy or save them as figures for paper."""

import html
import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from neuropro.export.scene import Dots, Key, Stroke, shared_legend
from neuropro.gui.widgets.controls import Paragraph, tooltip
from neuropro.gui.widgets.picture import Picture
from neuropro.gui.widgets.plot_canvas import PlotCanvas
from neuropro.plots import Panels, Plot

Cell = TypeVar("Cell", bound=QWidget)
# Filled, and hollow.
_SIGNS = {
    "circle": "●○",
    "square": "■□",
    "triangle": "▲△",
    "diamond": "◆◇",
    "star": "★☆",
    "pentagon": "⬟⬠",
    "wedge": "▼▽",
}


class Legend(Paragraph):
    """Text, so that it wraps where a row of samples would be cut off."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()

    def show_keys(self, keys: Sequence[Key]) -> None:
        entries = []
        for name, shape in keys:
            if isinstance(shape, Stroke):
                sign, colour = "╍╍" if shape.dashed else "━━", shape.colour
            elif isinstance(shape, Dots):
                sign, colour = _SIGNS[shape.shape][shape.hollow], shape.colour
            else:
                sign, colour = "█", f"#{int(255 * max(shape.opacity, 0.3)):02x}{shape.colour[1:]}"
            words = f"{sign}</font> {html.escape(name)}".replace(" ", "&nbsp;")
            entries.append(f'<font color="{colour}">{words}')
        self.setText(" &nbsp;&nbsp; ".join(entries))
        self.setVisible(bool(keys))


class _Figure(Picture):
    figure: Plot | Panels = Plot("")

    def __init__(self, view: QWidget) -> None:
        super().__init__("", view)
        self.view, self.legend = view, Legend()
        self.parts.addWidget(self.legend)

    def _name(self, figure: Plot | Panels) -> None:
        self.figure = figure
        self.caption.setText(figure.title)
        self.view.setAccessibleName(figure.title)
        self.view.setToolTip(tooltip(figure.caption))

    def svg(self) -> str:
        from neuropro.export import figures

        return figures.svg(self.figure)

    def png(self) -> bytes:
        from neuropro.export import figures

        return figures.png(self.figure)


class PlotView(_Figure):
    def __init__(self) -> None:
        self.canvas, self.plot = PlotCanvas(), Plot("")
        super().__init__(self.canvas)

    def show_plot(self, plot: Plot) -> None:
        self.plot = plot
        self._name(plot)
        self.legend.show_keys(self.canvas.draw(plot).legend)


class _Flow(QWidget):
    """Cells in even rows, as many across as have room."""

    def __init__(self, cell_width: int) -> None:
        super().__init__()
        self._cell_width, self._grid, self._shape = cell_width, QGridLayout(self), (0, 0)
        self._cells: Sequence[QWidget] = []
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(14)
        self.setMinimumWidth(cell_width)  # or the columns of a wide window would keep it from narrowing

    def fill(self, cells: list[Cell], count: int, make: Callable[[], Cell]) -> None:
        """Bring the list to this length. Cells are kept, as they are slow to make."""
        while len(cells) > count:
            spare = cells.pop()
            self._grid.removeWidget(spare)
            spare.hide()
            spare.deleteLater()
        cells += [make() for _ in range(count - len(cells))]
        self._cells = cells
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count = len(self._cells)
        rows = math.ceil(count / max(self.width() // self._cell_width, 1))
        columns = math.ceil(count / max(rows, 1))
        if (count, columns) == self._shape:
            return
        self._shape = count, columns
        for index, cell in enumerate(self._cells):
            self._grid.removeWidget(cell)
            self._grid.addWidget(cell, *divmod(index, columns))
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, index < columns)


class PlotGrid(_Flow):
    """Separate plots side by side, each with its own title and legend."""

    def __init__(self) -> None:
        super().__init__(280)
        self.views: list[PlotView] = []

    def show_plots(self, plots: Sequence[Plot]) -> None:
        self.fill(self.views, len(plots), PlotView)
        for view, plot in zip(self.views, plots, strict=True):
            view.show_plot(plot)


class PanelsView(_Figure):
    """Small plots that make one figure."""

    def __init__(self) -> None:
        self._flow, self.canvases = _Flow(200), list[PlotCanvas]()
        super().__init__(self._flow)
        self.parts.insertWidget(1, self.legend)  # the last of many panels may be out of sight

    def show_panels(self, panels: Panels) -> None:
        self._name(panels)
        self._flow.fill(self.canvases, len(panels.plots), PlotCanvas)
        scenes = [canvas.draw(plot) for canvas, plot in zip(self.canvases, panels.plots, strict=True)]
        self.legend.show_keys(shared_legend(key for scene in scenes for key in scene.legend))
