"""The status bar: what is running, and a way to stop it from any window."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStatusBar

from neuropro.engine.kernels import compiling
from neuropro.gui.widgets.controls import Meter, button, label
from neuropro.gui.windows.base import warming_text
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.project.operations import OPERATIONS


class Status(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.activity, self.meter = label("", "muted"), Meter()
        self.stop = button(tr("Stop"), workspace.stop, "stop", look="link")
        self.activity.setMinimumWidth(1)
        self.meter.setFixedWidth(140)
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 0, 8, 0)
        self.setMinimumHeight(self.stop.sizeHint().height() + 6)
        for part in (self.activity, self.meter, self.stop):
            self.addPermanentWidget(part)
        workspace.changed.connect(self._look)
        workspace.progressed.connect(self._look)
        workspace.said.connect(self._say)
        self._ticks = QTimer(self, interval=300)  # the compiler sends no reports
        self._ticks.timeout.connect(self._look)
        self._look()

    def dispose(self) -> None:
        self.workspace.changed.disconnect(self._look)
        self.workspace.progressed.disconnect(self._look)
        self.workspace.said.disconnect(self._say)

    def _say(self, text: str) -> None:
        self.showMessage(text, 8000)

    def _look(self) -> None:
        workspace = self.workspace
        run = workspace.run if workspace.busy else None
        progress = run.progress if run else None
        text = warming_text() if workspace.warming else ""
        if run and (progress or not text):
            text = (progress.activity if progress else "") or tr(OPERATIONS[run.job.operation].title)
        self.activity.setText(text)
        self.meter.show_fraction(progress.fraction if progress else compiling.fraction() if workspace.warming else None)
        self.meter.setVisible(bool(text))
        self.stop.setVisible(workspace.busy)
        if workspace.warming:
            self._ticks.start()
        else:
            self._ticks.stop()
