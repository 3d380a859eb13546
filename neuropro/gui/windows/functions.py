"""The tabular function of each hidden neuron of an FTF network."""

import numpy as np

from neuropro.engine.data.examples import sample
from neuropro.engine.models.ftf import Functional
from neuropro.export.charts.functions import tabular_function
from neuropro.gui.widgets.controls import Choice, label
from neuropro.gui.widgets.plot import PlotView
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import tr
from neuropro.project import Study


class FunctionsWindow(NetworkWindow):
    def build(self) -> None:
        self.neuron = Choice(changed=self._draw, tip=tr("The hidden neuron whose function is drawn."))
        self.plot = PlotView()
        self.tools.addWidget(self.neuron)
        self.body.addWidget(self.plot, 1)
        text = tr(
            "The neuron works out P from the inputs, and answers K = F(P). "
            "Each dot is the K that a training row would need, which depends on its outputs too."
        )
        self.body.addWidget(label(text, "muted", wrap=True))

    def analyse(self, study: Study) -> tuple[Functional, np.ndarray, np.ndarray]:
        model, rows = study.network.model, sample(study.examples.training, 1500)
        assert isinstance(model, Functional)
        return model, *model.needs(rows.inputs[:, : rows.size], rows.targets[:, : rows.size])

    def present(self, study: Study, result: tuple[Functional, np.ndarray, np.ndarray]) -> None:
        self._result, name = result, tr("Neuron {number}")
        self.neuron.offer({index: name.format(number=index + 1) for index in range(len(result[0].neurons))})
        self._draw()

    def _draw(self) -> None:
        (model, places, needs), index = self._result, self.neuron.value()
        self.plot.show_plot(tabular_function(model, index, places[index], needs[index]))
