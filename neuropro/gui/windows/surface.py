"""The answer over any two inputs, while a form holds the others."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from neuropro.engine.analysis.surface import Surface, surface
from neuropro.engine.analysis.what_if import WhatIf
from neuropro.export.charts.surface import response_surface
from neuropro.gui.widgets.controls import Choice, column, label, panel, row
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.windows.what_if import CaseWindow
from neuropro.language import tr


class SurfaceWindow(CaseWindow):
    def make_drawings(self) -> QWidget:
        self.plot, self._axes = PlotView(), list[str]()
        self.across, self.up = (Choice(changed=self._choose) for _ in range(2))
        choices = row()
        for choice, caption in ((self.across, tr("X axis")), (self.up, tr("Y axis"))):
            choice.setAccessibleName(caption)
            choices.addWidget(label(caption))
            choices.addWidget(choice)
        choices.addStretch(1)
        drawings = column(choices, self.plot)
        drawings.setStretch(1, 1)
        return panel(drawings)

    def _choose(self) -> None:
        """Choosing the other axis's input swaps the two."""
        chosen = [self.across.value(), self.up.value()]
        self._axes = chosen if chosen[0] != chosen[1] else self._axes[::-1]
        self._ask()

    def drawer(self) -> Callable[[WhatIf, int], Surface]:
        asked = [code.name for code in self.study.space.asked] if self.study else []
        x, y = (name if name in asked else None for name in self._axes or ("", ""))
        return partial(surface, x=x, y=y)

    def show_figures(self, figures: Surface) -> None:
        names = {code.name: code.name for code in figures.case.space.asked}
        if not self._stale:  # or the user has chosen again since
            self._axes = [code.name for code in figures.axes]
            for choice, name in zip((self.across, self.up), self._axes, strict=True):
                choice.offer(names)
                choice.set_value(name)
        self.plot.show_plot(response_surface(figures))
