"""The lab manual's form for a NeuroPro network's structure: a line for each layer."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from neuropro.engine.design import MAX_LAYERS, MAX_NEURONS, Layers
from neuropro.engine.settings import described
from neuropro.gui.widgets.controls import column, label, row, tooltip
from neuropro.gui.widgets.form import parse, spell
from neuropro.language import tr


class LayersForm(QWidget):
    def __init__(self, structure: Layers, locked: bool) -> None:
        super().__init__()
        self._first, about = structure, described(structure)
        self.count = QSpinBox(minimum=1, maximum=MAX_LAYERS, value=len(structure.layers))
        self.count.setAccessibleName(tr("Number of layers"))
        self.monotone = QCheckBox(tr(about["monotone"].label))
        self.monotone.setChecked(structure.monotone)
        self.monotone.setToolTip(tooltip(tr(about["monotone"].tip)))
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(5)
        titles = (tr("Layer"), tr(about["layers"].label), tr("Nonlinearity"), tr(about["steepness"].label))
        for place, title in enumerate(titles):
            grid.addWidget(label(title, "muted"), 0, place)
        grid.setColumnStretch(len(titles), 1)
        self.neurons: list[QSpinBox] = []
        self.steepness: list[QLineEdit] = []
        self._lines: list[tuple[QWidget, ...]] = []
        for index in range(MAX_LAYERS):
            neurons = QSpinBox(minimum=1, maximum=MAX_NEURONS, value=(*structure.layers, *[10] * MAX_LAYERS)[index])
            steepness = QLineEdit(spell(self._steepness(index)))
            steepness.setMaximumWidth(130)
            for editor, name in ((neurons, "layers"), (steepness, "steepness")):
                editor.setToolTip(tooltip(tr(about[name].tip)))
                editor.setAccessibleName(f"{tr(about[name].label)} {index + 1}")
            self.neurons.append(neurons)
            self.steepness.append(steepness)
            self._lines.append((label(str(index + 1)), neurons, label("f(A) = A / (c + |A|)"), steepness))
            for place, part in enumerate(self._lines[-1]):
                grid.addWidget(part, index + 1, place)
        self.setLayout(column(row(label(tr("Number of layers")), self.count, self.monotone, None, spacing=16), grid))
        for part in (self.count, self.monotone, *self.neurons):
            part.setEnabled(not locked)
        self.count.valueChanged.connect(self._show_layers)
        self._show_layers()

    def _steepness(self, layer: int) -> float:
        return self._first.steepness[min(layer, len(self._first.steepness) - 1)]

    def _show_layers(self) -> None:
        for index, line in enumerate(self._lines):
            for part in line:
                part.setVisible(index < self.count.value())

    def value(self) -> Layers:
        layers = range(self.count.value())
        steepness = tuple(parse(self.steepness[i].text(), float, tr("Characteristic c")) for i in layers)
        if steepness == tuple(map(self._steepness, layers)):
            steepness = self._first.steepness
        return Layers(tuple(self.neurons[i].value() for i in layers), steepness, self.monotone.isChecked())
