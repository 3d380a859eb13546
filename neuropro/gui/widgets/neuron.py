"""One node of the diagram: its name, its formula, and its weights to change by hand."""

import numpy as np
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QPlainTextEdit

from neuropro.engine.data.coding import short
from neuropro.engine.models import Model
from neuropro.engine.models.layered import FIXED, Layered
from neuropro.export.diagram import Diagram
from neuropro.export.verbal import Speaker
from neuropro.gui.messages import guarded
from neuropro.gui.widgets.controls import button, column, label, panel, row, tooltip
from neuropro.gui.widgets.form import parse, spell
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.workspace import Workspace, needs_operation
from neuropro.language import tr


def weights_into(model: Layered, diagram: Diagram, key: str) -> dict[int, str]:
    """Each weight's place in the flat vector, and the name of its source; the bias comes last."""
    source, target = model.anatomy.source.tolist(), model.anatomy.target.tolist()
    formula = diagram.formula
    keys = dict(zip(np.flatnonzero(model.used)[1:].tolist(), (line.key for line in formula.lines), strict=True))
    incoming = [index for index in model.live.tolist() if keys[target[index]] == key]
    return {index: diagram.nodes[keys[source[index]]].label if source[index] else tr("bias") for index in incoming}


class NeuronPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.key, self._places = workspace, "", list[int]()
        self._model: Layered | None = None
        self.name, self.formula = QLineEdit(), QPlainTextEdit(readOnly=True)
        self.name.setAccessibleName(tr("Name"))
        self.name.setToolTip(tooltip(tr("A name from your subject. It appears in every view and export.")))
        self.name.editingFinished.connect(guarded(self._rename))
        self.formula.setAccessibleName(tr("Formula"))
        self.formula.setMaximumHeight(110)
        self.weights, self.value, self.fixed = Grid(), QLineEdit(), QCheckBox(tr("Fixed"))
        self.weights.selectionModel().currentRowChanged.connect(guarded(self._show_weight))
        self.value.setAccessibleName(tr("Weight"))
        self.value.returnPressed.connect(guarded(self._set_weight))
        self.fixed.setToolTip(tooltip(tr("Training leaves a fixed weight as it is.")))
        buttons = row(
            button(tr("Apply"), self._set_weight, "tick"), button(tr("Remove"), self._remove_weight, "delete")
        )
        self.editor = panel(column(row(label(tr("Weight")), self.value, self.fixed), buttons))
        self.setLayout(column(row(label(tr("Name")), self.name), self.formula, self.weights, self.editor))

    def show_node(self, model: Model, diagram: Diagram, key: str) -> None:
        node, place = diagram.nodes[key], max(self.weights.currentIndex().row(), 0) * (key == self.key)
        self.key, self._model = key, model if isinstance(model, Layered) else None
        self.name.setText(node.label)
        self.name.setReadOnly(node.role != "syndrome")
        self.formula.setPlainText(Speaker(diagram.formula).line(node.line))
        sources = weights_into(self._model, diagram, key) if self._model else {}
        self._places = list(sources)
        self.weights.setVisible(bool(sources))
        self.editor.setVisible(bool(sources))
        if shown := self._model:
            lines = [
                [name, spell(short(shown.weights[index], 6)), tr("yes") if shown.state[index] == FIXED else ""]
                for index, name in sources.items()
            ]
            self.weights.show_sheet([[tr("From"), tr("Weight"), tr("Fixed")], *lines])
            self.weights.go_to(place, 1)
            self._show_weight()
        self.allow()

    def allow(self) -> None:
        obstacle = needs_operation("set_weight")(self.workspace)
        self.editor.setEnabled(not obstacle)
        self.editor.setToolTip(tooltip(obstacle))
        self.name.setEnabled(not self.workspace.busy)

    def _chosen(self) -> int:
        return self._places[min(max(self.weights.currentIndex().row(), 0), len(self._places) - 1)]

    def _show_weight(self) -> None:
        if self._model and self._places:
            self.value.setText(spell(float(self._model.weights[self._chosen()])))
            self.fixed.setChecked(bool(self._model.state[self._chosen()] == FIXED))

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.workspace.start("name_syndrome", key=self.key, name=self.name.text())

    def _set_weight(self) -> None:
        value = parse(self.value.text(), float, tr("Weight"))
        self.workspace.start("set_weight", index=self._chosen(), value=value, fixed=self.fixed.isChecked())

    def _remove_weight(self) -> None:
        self.workspace.start("set_weight", index=self._chosen(), value=None)
