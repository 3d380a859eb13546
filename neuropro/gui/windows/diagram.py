"""The network's diagram, which follows simplification as it happens."""

from typing import NamedTuple

from PySide6.QtCore import QPointF

from neuropro.engine.analysis.space import Space
from neuropro.engine.network import Network
from neuropro.export.diagram import Diagram, lay_out
from neuropro.export.diagram_svg import draw
from neuropro.formula import Working
from neuropro.gui.widgets.controls import Choice, button, column, label, panel, row
from neuropro.gui.widgets.drawing import Drawing
from neuropro.gui.widgets.neuron import NeuronPanel
from neuropro.gui.widgets.row_picker import RowPicker
from neuropro.gui.windows.base import Window
from neuropro.language import localized, tr
from neuropro.project import Study


class Sketch(NamedTuple):
    network: Network
    diagram: Diagram
    source: str
    note: str


def sketch(network: Network, study: Study, position: int | None, chosen: str | None, last: Sketch | None) -> Sketch:
    diagram = last.diagram if last and last.network is network else lay_out(network.formula)
    working, note = None, ""
    if position is not None:
        case = Space(network).case_at(study.frame, position)
        known = [case[field.name] is not None for field in diagram.formula.inputs]
        if (any if network.design.rows.fill_gaps else all)(known):
            working = Working(diagram.formula, case)
            answers = ((answer.name, working.answer(answer)) for answer in diagram.formula.answers)
            note = "; ".join(
                f"{name} = {value if isinstance(value, str) else localized(value, '.5g')}" for name, value in answers
            )
        else:
            note = tr("This row has no answer, for want of inputs.")
    return Sketch(network, diagram, draw(diagram, working, chosen), note)


class DiagramWindow(Window):
    follows_work = True
    study: Study | None = None
    shown: Sketch | None = None

    def build(self) -> None:
        self.drawing, self.neuron = Drawing(tr("Diagram")), NeuronPanel(self.workspace)
        self.drawing.caption.hide()
        canvas = self.drawing.canvas
        canvas.clicked.connect(self._pick)
        self.row = RowPicker(tr("Show the signals for this row of the table."), self._redraw)
        self.nodes = Choice(changed=self._find, tip=tr("Or click a neuron in the diagram."))
        self.nodes.setMaximumWidth(220)
        self.answer = label("", "muted")
        self.answer.setMinimumWidth(1)
        controls = row(label(tr("Neuron")), self.nodes, label(tr("Signals of row")), self.row, self.answer)
        self.drawing.heading.insertLayout(0, controls)
        self.add_tool(tr("Zoom in"), lambda: canvas.zoom(1.4))
        self.add_tool(tr("Zoom out"), lambda: canvas.zoom(1 / 1.4))
        self.add_tool(tr("Fit"), canvas.fit)
        self.side = panel(column(self.neuron, None, button(tr("Close"), self._close_side, look="link")), "card", 10)
        self.side.setFixedWidth(320)
        self.side.hide()
        both = row(self.drawing, self.side, spacing=12)
        both.setStretch(0, 1)
        self.body.addLayout(both)

    def refresh(self) -> None:
        study = self.workspace.project.study()
        if study is not self.study:
            self.study = study
            self.subtitle.setText(study.name)
            self.row.offer(study)
            self.neuron.setEnabled(False)  # until it shows this network's weights
            self._redraw()
        elif not self.workspace.busy and self.shown and self.shown.network is not study.network:
            self._redraw()
        self.neuron.allow()

    def forget(self) -> None:
        self.study = self.shown = None

    def follow(self) -> None:
        if self.shown and not self.computing and self._network() is not self.shown.network:
            self._redraw()

    def _network(self) -> Network:
        """The one that is being worked on, as far as the work has got."""
        assert self.study
        run, network = self.workspace.run, self.study.network
        return (
            run.progress.network
            if self.workspace.busy and run and run.job.subject is network and run.progress
            else network
        )

    def _redraw(self) -> None:
        if study := self.study:
            how = (self._network(), study, self.row.position, self.nodes.value(), self.shown)
            self.compute(lambda: sketch(*how), self._present, quietly=self.shown is not None)

    def _present(self, result: Sketch) -> None:
        self.shown, nodes = result, result.diagram.nodes
        self.nodes.offer({None: tr("none")} | {key: node.label for key, node in nodes.items()})
        self.drawing.show_svg(result.source)
        self.answer.setText(result.note)
        self.side.setVisible(self.nodes.value() is not None)
        self.neuron.setEnabled(True)
        if key := self.nodes.value():
            self.neuron.show_node(result.network.model, result.diagram, key)

    def _pick(self, point: QPointF) -> None:
        node = self.shown.diagram.node_at(point.x(), point.y()) if self.shown else None
        self.nodes.set_value(node.line.key if node else None)
        self._redraw()

    def _find(self) -> None:
        if self.shown and (node := self.shown.diagram.nodes.get(self.nodes.value())):
            self.drawing.canvas.look_at(QPointF(node.x, node.y))
        self._redraw()

    def _close_side(self) -> None:
        self.nodes.set_value(None)
        self._redraw()
