"""What every window inherits: a heading, an empty state, and background work whose late results cannot land."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QStackedWidget, QVBoxLayout

from neuropro.gui import theme
from neuropro.gui.jobs import Task
from neuropro.gui.messages import explain, guarded
from neuropro.gui.widgets.controls import Headline, button, column, is_enter, label, panel, scrolling
from neuropro.gui.widgets.flow import Flow
from neuropro.gui.windows import Tab
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.project import Study

T = TypeVar("T")


class Body(QVBoxLayout):
    """A column that scrolls only when its parts cannot shrink any further."""

    def hasHeightForWidth(self) -> bool:
        """Or a wrapping label would make the scroll area give every part its preferred height, and scroll."""
        return False


class Window(QFrame):
    """Put widgets into `body` in `build`, and bring them up to date in `refresh`.

    A change of language or theme makes the window anew, so it needs no code for either.
    """

    follows_work = False  # it shows simplification live, so starting one leaves it in view

    def __init__(self, workspace: Workspace, tab: Tab, subject: str = "") -> None:
        super().__init__()
        self.workspace, self.tab, self.subject = workspace, tab, subject
        self.setProperty("look", "page")
        self.title, self.subtitle = Headline(tr(tab.title), "title"), Headline("", "muted")
        self.title.setMinimumWidth(60)
        self.subtitle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.subtitle.setIndent(4)
        self.tools, self.body = Flow(self.title, self.subtitle), Body()
        self.body.setSpacing(10)
        self.header = panel(self.tools)
        self.empty = label("", "muted", wrap=True)
        picture = label()
        picture.setPixmap(theme.icon(tab.icon, theme.colours().faint).pixmap(QSize(48, 48)))
        for part in (picture, self.empty):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedWidget()
        self._pages.addWidget(scrolling(self.body))  # only a very small screen scrolls
        self._pages.addWidget(panel(column(None, picture, self.empty, None, spacing=14), margin=40))
        layout = column(self.header, self._pages, spacing=10)
        layout.setContentsMargins(18, 12, 18, 14)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._task: Task | None = None
        self._result_tools: list[QPushButton] = []
        self._slow = QTimer(self, singleShot=True, interval=250)
        self._slow.timeout.connect(self._say_working)
        self.build()
        workspace.changed.connect(self.catch_up)
        workspace.progressed.connect(self._progressed)

    def build(self) -> None:
        """Make the widgets."""

    def refresh(self) -> None:
        """The project may have changed. Called only while the window is in view and its tab has no obstacle."""

    def follow(self) -> None:
        """Called on a timer while the window is in view and `workspace.run` is running."""

    def forget(self) -> None:
        """What is shown has lost its meaning."""

    def default_button(self) -> QPushButton | None:
        """The one that Enter presses, as in a dialog, if the widget with the focus has no use for that key."""
        return None

    def add_tool(self, text: str, command: Callable[[], object], icon: str = "", tip: str = "") -> QPushButton:
        """A button in the heading, which works only while there is an up-to-date result."""
        self._result_tools.append(made := button(text, command, icon, tip))
        self.tools.addWidget(made)
        return made

    def compute(self, work: Callable[[], T], done: Callable[[T], object], *, quietly: bool = False) -> None:
        """Do `work`, which must touch no widget, on a thread. Only the latest call's result is delivered."""

        def landed(result: T) -> None:
            self._task = None
            self.show_body()
            done(result)

        self.cancel()
        self._task = self.workspace.workers.call(work, landed, lambda error: self.show_empty(explain(error)))
        if not quietly:
            self._enable_tools(False)
            self._slow.start()

    @property
    def computing(self) -> bool:
        return self._task is not None

    def cancel(self) -> None:
        self._slow.stop()
        if self._task:
            self._task.cancel()
            self._task = None

    def show_body(self) -> None:
        self._slow.stop()
        self._pages.setCurrentIndex(0)
        self._enable_tools(True)

    def show_empty(self, text: str) -> None:
        """In place of the body, say why there is nothing to show and what to do next."""
        self.cancel()
        self.empty.setText(text)
        self._pages.setCurrentIndex(1)
        self._enable_tools(False)

    @property
    def ready(self) -> bool:
        """Whether the body is in view, with nothing on its way."""
        return self._pages.currentIndex() == 0 and not self.computing

    def catch_up(self) -> None:
        if not self.isVisible():
            return
        if obstacle := self.tab.obstacle(self.workspace):
            self.forget()
            self.subtitle.clear()
            self.show_empty(obstacle)
        else:
            guarded(self.refresh)()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and (default := self.default_button()):
            default.click()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.catch_up()

    def dispose(self) -> None:
        self.cancel()
        self.workspace.changed.disconnect(self.catch_up)
        self.workspace.progressed.disconnect(self._progressed)
        self.hide()
        self.deleteLater()

    def _progressed(self) -> None:
        if self.isVisible() and self.workspace.busy and not self.tab.obstacle(self.workspace):
            self.follow()

    def _enable_tools(self, enabled: bool) -> None:
        for tool in self._result_tools:
            tool.setEnabled(enabled)

    def _say_working(self) -> None:
        self.empty.setText(warming_text() if self.workspace.warming else tr("Working…"))
        self._pages.setCurrentIndex(1)


def warming_text() -> str:
    return tr(
        "Preparing the calculations for this computer. The first start takes up to a minute; later ones are quick."
    )


class NetworkWindow(Window):
    """Shows something about the active network, and follows it: `analyse` runs on a thread, `present` here."""

    study: Study | None = None  # the one that is shown, or on its way

    def analyse(self, study: Study) -> Any:
        raise NotImplementedError

    def present(self, study: Study, result: Any) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.workspace.study is not self.study:
            self.recompute()

    def recompute(self) -> None:
        """Also for when one of the window's own choices has changed."""
        self.study = study = self.workspace.study
        if study:
            self.subtitle.setText(study.name)
            self.compute(lambda: self.analyse(study), lambda result: self.present(study, result))

    def forget(self) -> None:
        self.study = None
