"""The New network dialog, which also changes a network's parameters."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QTabWidget, QWidget

from neuropro.engine.data.relations import meaning
from neuropro.engine.design import CLASSIC, Design, Layers, RowPlan
from neuropro.engine.fields import Proposal
from neuropro.engine.kinds import KINDS
from neuropro.errors import UserError
from neuropro.gui.dialogs.base import Dialog
from neuropro.gui.dialogs.fields_page import FieldsPage
from neuropro.gui.dialogs.layers_form import LayersForm
from neuropro.gui.dialogs.weighing import WeighingDialog
from neuropro.gui.roster import Candidate, adopt, candidates, fields, proposal_for
from neuropro.gui.widgets.controls import Choice, button, clear, column, label, row, scrolling, tooltip
from neuropro.gui.widgets.form import Form, add_field, form_layout
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.workspace import Workspace
from neuropro.language import tr
from neuropro.project import Job, Study
from neuropro.project.contents import free_name
from neuropro.project.project import check_name

INDEPENDENT = 0  # among the names of fields


class NetworkDialog(Dialog):
    """With a `study`, what was settled at its creation is locked. The answer is the name and the finished job."""

    def __init__(
        self,
        workspace: Workspace,
        table: str,
        roster: list[Candidate],
        study: Study | None = None,
        target: str | None = None,
    ) -> None:
        title, verb = (tr("Network parameters"), tr("Change")) if study else (tr("New network"), tr("Create"))
        super().__init__(workspace.window, title, verb)
        self.workspace, self.table, self.study = workspace, table, study
        self.first = study.network.design if study else Design((), ())
        self._proposal: Proposal | None = None
        if study is None:
            self._propose(roster, target, RowPlan())
        self.fields = FieldsPage(roster, locked=study is not None)
        self.pages = QTabWidget()
        self.pages.addTab(self.fields, tr("Inputs and outputs"))
        self.pages.addTab(self._structure_page(), tr("Network structure"))
        self.pages.addTab(self._options_page(), tr("Rows and training"))
        self.states = Grid()
        self.states.setAccessibleName(tr("Discrete states"))
        self.pages.addTab(scrolling(column(self.states), margin=12), tr("Discrete states"))
        self.fields.changed.connect(self._show_states)
        self._show_states()
        self.body.addWidget(self.pages)
        self.classic = QCheckBox(tr("Classic preset"))
        tip = tr("As the original NeuroPro: every row trains, none is held out, and rows with gaps are skipped.")
        self.classic.setToolTip(tooltip(tip))
        self.classic.setEnabled(study is None)
        self.classic.clicked.connect(self._apply_preset)
        self.footer.insertWidget(0, self.classic)
        self.footer.insertSpacing(1, 12)
        self._show_kind()
        self._notice_preset()
        room = self.screen().availableSize()
        self.resize(min(940, room.width() - 40), min(580, room.height() - 70))
        self.fields.grid.setFocus()

    def _structure_page(self) -> QWidget:
        study, layout = self.study, form_layout()
        self.name = QLineEdit(study.name if study else free_name(tr("Network"), self.workspace.project.networks))
        self.kind = Choice({key: tr(kind.title) for key, kind in KINDS.items()}, self._show_kind)
        self.kind.set_value(self.first.kind)
        self.kind.setEnabled(study is None)
        self.summary, self._holder = label(look="muted", wrap=True), column()
        add_field(layout, tr("Network name"), self.name)
        add_field(layout, tr("Kind"), self.kind)
        return scrolling(column(layout, self.summary, self._holder, None, spacing=12), margin=14)

    def _options_page(self) -> QWidget:
        plan, project = self.first.rows, self.workspace.project
        self.rows, self.training = Form(plan), Form(self.first.training)
        self.rows.edited.connect(self._notice_preset)
        ways = {None: "—" if self.study else tr("As found in the table"), INDEPENDENT: tr("Rows are independent")}
        self.group_by = Choice(
            {**ways, **{candidate.name: candidate.name for candidate in self.fields.roster}}, self._regroup
        )
        self.meaning = label(meaning(self._proposal.rows if self._proposal else plan), "muted", wrap=True)
        self.rows.edited.connect(self._show_meaning)
        self.holdout = Choice(
            {None: "—", **{name: name for name in project.tables if name != self.table}}, self._show_meaning
        )
        self.seed = QSpinBox(maximum=2**31 - 1, value=min(self.first.seed, 2**31 - 1))
        self.group_by.set_value(plan.group_by)
        self.holdout.set_value(plan.holdout_table)
        tip = tr("Rows that share this field's value, such as one patient's visits, stay on one side of the split.")
        add_field(self.rows.rows, tr("Keep rows together by"), self.group_by, tip)
        tip = tr("Another of the project's tables gives the honest score, in place of a share of this one.")
        add_field(self.rows.rows, tr("Hold-out table"), self.holdout, tip)
        add_field(self.rows.rows, tr("Seed"), self.seed, tr("The same seed gives the same split and first weights."))
        self.rows.rows.addRow(row(button(tr("Output and weights…"), self._weigh), None))
        self.rows.setEnabled(self.study is None)
        sides = row(
            column(label(tr("Rows"), "heading"), self.rows, self.meaning, None),
            column(label(tr("Training"), "heading"), self.training, None),
            spacing=36,
        )
        return scrolling(sides, margin=14)

    def _show_states(self) -> None:
        """As in the lab manual, the page is there only while some field is qualitative."""
        sheet = self.fields.states()
        self.states.show_sheet(sheet)
        self.pages.setTabVisible(self.pages.count() - 1, len(sheet) > 1)

    def _show_kind(self) -> None:
        kind = KINDS[self.kind.value()]
        settings = self.first.structure if self.study else kind.settings()
        self.structure: LayersForm | Form[Any]
        if isinstance(settings, Layers):
            self.structure = LayersForm(settings, locked=self.study is not None)
        else:
            self.structure = Form(settings)
            for name, editor in self.structure.editors.items():
                editor.setEnabled(not (self.study and name in kind.fixed))
        clear(self._holder)
        self._holder.addWidget(self.structure)
        self.summary.setText(tr(kind.summary))
        self.training.setEnabled(kind.gradient)

    def _apply_preset(self) -> None:
        self.rows.set_value(CLASSIC if self.classic.isChecked() else RowPlan())
        self._regroup()

    def _propose(self, roster: list[Candidate], target: str | None, rows: RowPlan) -> None:
        work = partial(proposal_for, self.workspace.project.table(self.table).frame, roster, target, rows)
        previous, self._proposal = self._proposal, self.workspace.workers.wait(tr("Looking at the fields…"), work)
        adopt(roster, self._proposal, previous)

    def _regroup(self) -> None:
        """A field that names the subjects is no input, and the Classic preset takes each at face value."""
        assert self._proposal
        self._propose(self.fields.roster, next((field.name for field in self._proposal.outputs), None), self._plan())
        self.fields.refresh()
        self._show_meaning()

    def _weigh(self) -> None:
        self.fields.settle()
        self.rows.set_value(WeighingDialog(self, self.rows.value(), self.fields.roster).ask())
        self._regroup()

    def _plan(self) -> RowPlan:
        way = self.group_by.value()
        return replace(
            self.rows.value(), group_by=way or None, detect=way != INDEPENDENT, holdout_table=self.holdout.value()
        )

    def _show_meaning(self) -> None:
        with suppress(UserError):  # a number is being typed
            plan, found = self._plan(), self._proposal
            if found and not (plan.last_rows or plan.holdout_table):
                plan = found.rows
            self.meaning.setText(meaning(plan))

    def _notice_preset(self) -> None:
        try:
            self.classic.setChecked(self.rows.value() == CLASSIC)
        except UserError:
            self.classic.setChecked(False)

    def design(self) -> Design:
        self.fields.settle()
        roster, first = self.fields.roster, self.first
        design = replace(first, structure=self.structure.value(), training=self.training.value())
        if self.study:
            outputs = {field.name: field for field in fields(roster, "output")}
            return replace(design, outputs=tuple(outputs.get(field.name, field) for field in first.outputs))
        rows = self._plan()
        inputs, kind, seed = fields(roster, "input"), self.kind.value(), self.seed.value()
        return replace(design, inputs=inputs, outputs=fields(roster, "output"), kind=kind, rows=rows, seed=seed)

    def answer(self) -> tuple[str, Job | None]:
        name, design, study = " ".join(self.name.text().split()), self.design(), self.study
        check_name(name, self.workspace.project.networks, study.name if study else None)
        if study is None:
            return name, self.workspace.prepare("create", name, table=self.table, design=design)
        changed = design != self.first
        return name, self.workspace.prepare("set_parameters", study.name, design=design) if changed else None


def _roster(workspace: Workspace, table: str) -> list[Candidate]:
    frame = workspace.project.table(table).frame
    return workspace.workers.wait(tr("Looking at the fields…"), lambda: candidates(frame))


def ask_new_network(workspace: Workspace, table: str, target: str | None) -> Job:
    job: Job = NetworkDialog(workspace, table, _roster(workspace, table), target=target).ask()[1]
    return job


def ask_parameters(workspace: Workspace, study: Study) -> tuple[str, Job | None]:
    table, design = workspace.project.table_of(study.name), study.network.design
    roster, by_name = _roster(workspace, table), {field.name: field for field in design.fields}
    for candidate in roster:
        if field := by_name.get(candidate.name):
            candidate.field, candidate.use = field, "output" if field in design.outputs else "input"
    answer: tuple[str, Job | None] = NetworkDialog(workspace, table, roster, study).ask()
    return answer
