"""The verbal description window."""

from PySide6.QtWidgets import QApplication, QListWidget

from neuropro.engine.models.points import Card
from neuropro.gui import theme
from neuropro.gui.dialogs.base import ask_text
from neuropro.gui.messages import guarded
from neuropro.gui.saving import save_description
from neuropro.gui.widgets.controls import Choice, button, column, label, panel, row
from neuropro.gui.widgets.formula import FormulaView
from neuropro.gui.widgets.typeset import Typeset, TypesetView
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import LANGUAGES, current_language, speaking, tr
from neuropro.project import Study

READABLE = 60  # weights


class VerbalWindow(NetworkWindow):
    def build(self) -> None:
        self._language = current_language()
        self._colour: str | None = None  # of the short form, while that is chosen
        self._syndromes: list[tuple[str, str]] = []
        self.language = Choice(LANGUAGES, self._translate, tr("The language of the description."))
        self.language.set_value(self._language)
        forms = {False: tr("Every step"), True: tr("Short form")}
        self.short = Choice(forms, self.recompute, tr("The short form is in your own units, with rounded numbers."))
        self.tools.addWidget(self.short)
        self.tools.addWidget(self.language)
        self.typeset = TypesetView()
        self.typeset.hide()
        self.view, self.names, self.advice = FormulaView(), QListWidget(), label(look="caution", wrap=True)
        self.add_tool(tr("Copy"), lambda: QApplication.clipboard().setText(self.text), "copy")
        self.add_tool(tr("Save…"), lambda: save_description(self.workspace, self.subtitle.text(), self.text), "save")
        self.names.setAccessibleName(tr("Syndromes"))
        self.names.itemActivated.connect(guarded(self.rename))
        hint = label(tr("A syndrome is a neuron's signal. Name it in the words of your subject."), "muted", wrap=True)
        rename = button(tr("Name the syndrome…"), self.rename, "edit")
        self.side = panel(column(label(tr("Syndromes"), "heading"), hint, self.names, rename))
        self.side.setFixedWidth(max(210, rename.sizeHint().width()))
        self.body.addWidget(self.advice)
        self.body.addLayout(row(self.view, self.typeset, self.side, spacing=14), 1)

    @property
    def text(self) -> str:
        return self.view.text if self.view.isVisibleTo(self) else self.typeset.shown.text

    def recompute(self) -> None:
        self._colour = theme.colours().text if self.short.value() else None
        super().recompute()

    def _translate(self) -> None:
        self._language = self.language.value()
        self.recompute()

    def analyse(self, study: Study) -> tuple[str | Typeset, list[tuple[str, str]]]:
        with speaking(self._language):
            formula = study.network.formula
            shown = Typeset.of(formula, self._colour) if self._colour else study.verbalize()
            levels = () if isinstance(study.network.model, Card) else formula.levels
            return shown, [(line.key, line.name) for level in levels for line in level.lines]

    def present(self, study: Study, result: tuple[str | Typeset, list[tuple[str, str]]]) -> None:
        shown, self._syndromes = result
        self.view.setVisible(isinstance(shown, str))
        self.typeset.setVisible(isinstance(shown, Typeset))
        if isinstance(shown, str):
            self.view.show_text(shown)
        else:
            self.typeset.show_typeset(shown)
        place, network = self.names.currentRow(), study.network
        self.names.clear()
        self.names.addItems([name for _, name in self._syndromes])
        self.names.setCurrentRow(min(max(place, 0), self.names.count() - 1))
        self.side.setVisible(bool(self._syndromes))
        advice = ""
        if network.record.outcome == "untrained":
            advice = tr("The network is not trained yet.")
        elif network.model.size.weights > READABLE and self.workspace.actions["simplify_all"].isEnabled():
            advice = tr("This is long to read. Network → Simplify fully makes it short.")
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))

    def rename(self) -> None:
        if self.ready and self.study and self.names.currentRow() >= 0:
            (key, old), network = self._syndromes[self.names.currentRow()], self.study.name
            name = ask_text(self, tr("Name a syndrome"), tr("An empty name brings back the usual one."), old)
            if name != old:
                self.workspace.start("name_syndrome", network, key=key, name=name)
