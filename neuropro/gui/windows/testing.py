"""The testing window: predictions beside the known values, with statistics and plots."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QSplitter, QTabWidget

from neuropro.engine.analysis.testing import MARKS, OutputTest, Testing
from neuropro.engine.data.matching import Matching
from neuropro.engine.data.split import ROLES, Role
from neuropro.engine.fields import find_column
from neuropro.engine.outputs.output import Sheet
from neuropro.engine.outputs.scores import Verdict
from neuropro.errors import UserError
from neuropro.export import sheets
from neuropro.gui import theme
from neuropro.gui.commands.tables import ask_table
from neuropro.gui.dialogs.matching import MatchingDialog, needs_matching
from neuropro.gui.jobs import checkpoint
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets import verdict
from neuropro.gui.widgets.controls import Choice, Paragraph, button, clear, column, label, panel, row, scrolling
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.widgets.plot import PlotGrid
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import phrase, tr
from neuropro.plots import Plot
from neuropro.project import Study
from neuropro.project.operations import OPERATIONS
from neuropro.tables import Table

MEANINGS = (phrase("right"), phrase("right, but not sure"), phrase("wrong"), phrase("the value is missing"))
FILE = 0  # among the names of tables


def _colours() -> tuple[str, ...]:
    """By verdict."""
    colours = theme.colours()
    return colours.text, colours.accent, colours.red, colours.green, colours.muted


@dataclass(frozen=True, eq=False)
class Result:
    testing: Testing
    rows: pd.DataFrame
    lines: list[str]
    output: OutputTest
    summary: Sheet
    role: Role | None
    sheets: dict[str, Sheet]
    plots: list[Plot]


def _examine(study: Study, table: Table | None, name: str | None, role: Role | None, matching: Matching) -> Result:
    if table is None and study.table is None:
        raise UserError(tr("The project holds no data for this network. Press “Test on a file”."))
    testing = study.test(table and matching.applied(table))
    checkpoint()
    output = next((test for test in testing.outputs if test.code.name == name), testing.outputs[0])
    role = role if role in output.statistics else next(iter(output.statistics), None)
    lines = [] if table else study.assessment.lines()
    if not output.statistics:
        lines.append(tr("The table has no known outputs to test against."))
    notes = list(testing.prediction.notes)
    if study.network.record.outcome == "untrained":
        notes.insert(0, tr("The network is not trained yet."))
    elif study.data_changed:
        notes.insert(0, tr("The data has changed since this network was trained."))
    lines.append(" ".join(notes))
    return Result(
        testing, testing.table(), lines, output, output.summary(), role, output.sheets(role), output.plots(role)
    )


def _sheet_view(sheet: Sheet) -> Grid:
    """Where lines and columns name the same things, as in a confusion matrix, hits and misses are coloured."""
    names = {line[0] for line in sheet[1:]}

    def colour(row: int, column: int) -> str | None:
        line, colours = sheet[row + 1], theme.colours()
        if not column or sheet[0][column] not in names:
            return None
        if sheet[0][column] == line[0]:
            return colours.green
        return colours.faint if line[column] == "0" else colours.red

    view = Grid()
    view.show_sheet(sheet)
    view.fit_height()
    view.cells.colour = colour
    return view


class TestingWindow(NetworkWindow):
    def build(self) -> None:
        self.result: Result | None = None
        self._file: Table | None = None
        self._latest = ""
        self._taught: str | None = None  # the table of the network that was last shown
        self._asked: tuple[Table | None, str | None, Role | None, Matching] = None, None, None, Matching()
        self._matchings: dict[tuple[str, str], Matching] = {}  # by the names of a network and a table
        self._crossed: tuple[Study, list[str]] | None = None
        self.table = Choice(changed=self.recompute, tip=tr("The table to test on. Fields are matched by name."))
        self.output = Choice(changed=self.recompute, tip=tr("The output whose statistics and plots are shown."))
        self.role = Choice(changed=self.recompute, tip=tr("The rows that the matrix and the curves are made from."))
        tip = tr("For a table whose columns have other names, or whose values have other codes.")
        self.match_button = button(tr("Match fields…"), self._match, tip=tip)
        tip = tr("Keep this table in the project as an external test, which reports then include.")
        self.keep_button = button(tr("Add to the report"), self._keep, tip=tip)
        for part in (
            self.output,
            self.table,
            self.match_button,
            self.keep_button,
            button(tr("Test on a file…"), self._open_file, "open"),
        ):
            self.tools.addWidget(part)
        self.add_tool(tr("Save…"), self.save, "save", tr("Save the rows and the statistics for a spreadsheet."))
        self.verdict, self.rows, self.summary = verdict.Verdict(), Grid(), Grid()
        self.rows.cells.digits, self.rows.cells.colour = 5, self._colour
        meanings = [f"{mark} {tr(text)}".replace(" ", "&nbsp;") for mark, text in zip(MARKS, MEANINGS, strict=False)]
        legend = Paragraph()
        legend.setText(" &nbsp; ".join(map('<font color="{}">{}</font>'.format, _colours(), meanings)))
        self.plots, self.sheets = PlotGrid(), column()
        self.sheets_pane = scrolling(column(row(self.role, None), self.sheets, None))
        self.sides = sides = QSplitter(childrenCollapsible=False, handleWidth=14)
        sides.addWidget(panel(column(self.rows, legend)))
        sides.addWidget(scrolling(column(label(tr("Statistics"), "heading"), self.summary, None)))
        sides.setStretchFactor(0, 1)
        self.rows.setMinimumWidth(300)
        plots = row(self.sheets_pane, self.plots, spacing=20)
        plots.setStretch(0, 3)
        plots.setStretch(1, 2)
        self.pages = QTabWidget()
        for layout, title in ((row(sides), tr("Rows and statistics")), (plots, tr("Plots"))):
            self.pages.addTab(panel(layout), title)
            layout.setContentsMargins(0, 10, 0, 0)
        self.body.addWidget(self.verdict)
        self.body.addWidget(self.pages, 1)

    @property
    def _table(self) -> Table | None:
        """None is the network's own."""
        return self._file if self.table.value() == FILE else self.workspace.project.tables.get(self.table.value())

    @property
    def _pair(self) -> tuple[str, str]:
        return self.workspace.project.active or "", self._table.name if self._table else ""

    def _keep(self) -> None:
        if table := self._table:
            self.workspace.project.keep_test(self._matchings.get(self._pair, Matching()).applied(table))

    def _match(self) -> None:
        if table := self._table:
            network, matching = self.workspace.project.study().network, self._matchings.get(self._pair, Matching())
            self._matchings[self._pair] = MatchingDialog(self, network, table, matching).ask()
            self.recompute()

    def refresh(self) -> None:
        self.workspace.follow_network()
        study, project = self.workspace.project.study(), self.workspace.project
        home: dict[Any, str] = {None: study.table.name} if study.table else {}
        others = {name: name for name, table in project.tables.items() if table is not study.table}
        self.table.offer({**home, **others, **({FILE: self._file.name} if self._file else {})})
        taught, self._taught = self._taught, project.table_of(study.name)
        if taught not in (None, self._taught) and study.table:  # what was chosen was meant for another table's network
            self.table.set_value(None)
        # In the lab manual, one tests on another file by opening it first.
        latest, self._latest = self._latest, self.workspace.table
        if self._latest != latest and self._latest in others:
            frame = project.table(self._latest).frame
            if all(find_column(frame, code.name) for code in study.network.used_inputs):
                self.table.set_value(self._latest)
        self.table.setVisible(len(self.table.values) > (study.table is not None))
        self.output.offer({code.name: code.name for code in study.network.outputs})
        self.output.setVisible(len(study.network.outputs) > 1)
        if study is not self.study or self._table is not self._asked[0]:
            self.recompute()

    def recompute(self) -> None:
        self.match_button.setVisible(self._table is not None)
        self._asked = self._table, self.output.value(), self.role.value(), self._matchings.get(self._pair, Matching())
        super().recompute()

    def analyse(self, study: Study) -> Result:
        return _examine(study, *self._asked)

    def present(self, study: Study, result: Result) -> None:
        self.result = result
        new = any(Role.NEW in output.statistics for output in result.testing.outputs)
        kept = any(table.frame.equals(result.testing.frame) for table in study.other_tables)
        self.keep_button.setVisible(self._asked[0] is not None and new and not kept)
        self.verdict.say("", result.lines)
        # With one output its name would only repeat in each heading.
        prefix = f"{result.output.code.name}: " if len(result.testing.outputs) == 1 else ""
        names = [name.removeprefix(prefix) for name in result.rows.columns]
        self.rows.show_frame(
            result.rows.set_axis([name[:1].upper() + name[1:] for name in names] if prefix else names, axis=1)
        )
        self.rows.horizontalScrollBar().setValue(0)
        if place := result.testing.outputs.index(result.output):  # a later output's columns may be out of sight
            self.rows.scrollTo(self.rows.cells.index(max(self.rows.rowAt(0), 0), 4 * place + 5))
        self.summary.show_sheet(result.summary)
        self.summary.fit_height()
        room = self.width() - 50
        wanted = min(self.summary.full_width, room // 2)
        self.sides.setSizes([room - wanted, wanted])
        self._draw(result)
        if self._asked[0] is None and study.wants_cross_validation:
            self._cross_validate(study, result)

    def _cross_validate(self, study: Study, result: Result) -> None:
        """Only for showing: looking at a network must not become a step to undo."""

        def work() -> list[str]:
            try:
                for progress in OPERATIONS["cross_validate"].work(study):
                    checkpoint()
                    network = progress.network
            except UserError as error:
                return [*result.lines[:-1], str(error)]
            return replace(study, network=network).assessment.lines()

        def show(lines: list[str]) -> None:
            self._crossed = study, lines
            self.verdict.say("", [*lines, result.lines[-1]])

        if self._crossed and self._crossed[0] is study:
            show(self._crossed[1])
        else:
            self.verdict.say("", [*result.lines, tr("Cross-validating for an honest score…")])
            self.compute(work, show, quietly=True)

    def _colour(self, row: int, column: int) -> str | None:
        """Each output has four columns, after two that they share: value, prediction, error or confidence, mark."""
        outputs, (index, part) = self.result.testing.outputs if self.result else (), divmod(column - 2, 4)
        if not 0 <= index < len(outputs):
            return theme.colours().muted
        return _colours()[outputs[index].verdicts[row] if part else Verdict.RIGHT]

    def _draw(self, result: Result) -> None:
        self.role.offer({role: tr(ROLES[role]) for role in result.output.statistics})
        self.role.set_value(result.role)
        clear(self.sheets)
        for heading, sheet in result.sheets.items():
            self.sheets.addWidget(label(heading, "heading"))
            self.sheets.addWidget(_sheet_view(sheet))
        self.sheets_pane.setVisible(bool(result.sheets))
        self.plots.show_plots(result.plots)

    def _open_file(self) -> None:
        self._file = ask_table(self.workspace)
        self._matchings.pop((self._pair[0], self._file.name), None)
        self.workspace.tell("\n".join(self._file.notes))
        self.catch_up()
        self.table.set_value(FILE)
        self.catch_up()
        if needs_matching(self.workspace.project.study().network, self._file):
            self._match()

    def save(self) -> None:
        if result := self.result:
            stem = tr("{name} testing").format(name=self.subtitle.text())
            save_frame(self.workspace, stem, lambda: sheets.test_rows(result.testing))
