"""The testing window: predictions beside the known values, with statistics and plots."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QLabel, QSplitter, QTabWidget

from neuropro.engine.analysis.testing import MARKS, ROLES, OutputTest, Testing, Verdict
from neuropro.engine.data.coding import StateCode
from neuropro.engine.data.split import Role
from neuropro.engine.fields import find_column
from neuropro.errors import UserError
from neuropro.export import sheets
from neuropro.gui import theme
from neuropro.gui.commands.tables import ask_table
from neuropro.gui.jobs import checkpoint
from neuropro.gui.saving import save_frame
from neuropro.gui.widgets import verdict
from neuropro.gui.widgets.controls import Choice, button, column, label, panel, row, scrolling
from neuropro.gui.widgets.grid import Grid
from neuropro.gui.widgets.plot import Plot
from neuropro.gui.windows.base import NetworkWindow
from neuropro.language import phrase, tr
from neuropro.project import Study
from neuropro.project.operations import OPERATIONS
from neuropro.tables import Table

DOTS, CURVE, CURVES = 1000, 400, 6  # the most that a plot shows: of each set's rows, of a curve's points, of classes
MEANINGS = (phrase("right"), phrase("right, but not sure"), phrase("wrong"), phrase("the value is missing"))
FILE = 0  # among the names of tables


def _thinned(values: np.ndarray, most: int) -> np.ndarray:
    return values if len(values) <= most else values[np.linspace(0, len(values) - 1, most).astype(int)]


def _colours() -> tuple[str, ...]:
    """By verdict."""
    own = theme.colours()
    return own.text, own.accent, own.red, own.green, own.muted


@dataclass(frozen=True, eq=False)
class Result:
    testing: Testing
    rows: pd.DataFrame
    lines: list[str]
    output: OutputTest
    summary: sheets.Sheet
    role: Role | None
    confusion: sheets.Sheet | None
    curves: dict[str, tuple[np.ndarray, np.ndarray]]
    dots: dict[Role, np.ndarray]


def _examine(study: Study, table: Table | None, name: str | None, role: Role | None) -> Result:
    if table is None and study.table is None:
        raise UserError(tr("The project holds no data for this network. Press “Test on a file”."))
    testing = study.test(table)
    checkpoint()
    output = next((one for one in testing.outputs if one.code.name == name), testing.outputs[0])
    role = role if role in output.statistics else next(iter(output.statistics), None)
    lines = [] if table else study.assessment.lines()
    if not output.statistics:
        lines.append(tr("The table has no known outputs to test against."))
    notes = list(testing.prediction.notes)
    if study.network.record.outcome == "untrained":
        notes.insert(0, tr("The network is not trained yet."))
    elif study.data_changed:
        notes.insert(0, tr("The data has changed since this network was trained."))
    confusion, curves, dots = None, {}, {}
    if not isinstance(output.code, StateCode):
        dots = {own: _thinned(output.rows(own), DOTS) for own in output.statistics}
    elif role is not None:
        confusion, states = sheets.confusion(output, role), list(enumerate(output.code.states))
        for index, state in states[1:] if len(states) == 2 else states[:CURVES]:
            false, true, area = output.roc(role, index)
            if area == area:
                curves[state] = _thinned(false, CURVE), _thinned(true, CURVE)
    summary = sheets.summary(output)
    return Result(testing, testing.table(), [*lines, " ".join(notes)], output, summary, role, confusion, curves, dots)


class TestingWindow(NetworkWindow):
    def build(self) -> None:
        self.result: Result | None = None
        self._file: Table | None = None
        self._latest = ""
        self._asked: tuple[Table | None, str | None, Role | None] = None, None, None
        self._crossed: tuple[Study, list[str]] | None = None
        self.table = Choice(changed=self.recompute, tip=tr("The table to test on. Fields are matched by name."))
        self.output = Choice(changed=self.recompute, tip=tr("The output whose statistics and plots are shown."))
        self.role = Choice(changed=self.recompute, tip=tr("The rows that the matrix and the curves are made from."))
        for part in (self.output, self.table, button(tr("Test on a file…"), self._open_file, "open")):
            self.tools.addWidget(part)
        self.add_tool(tr("Save…"), self.save, "save", tr("Save the rows and the statistics for a spreadsheet."))
        self.verdict, self.rows, self.summary, self.confusion = verdict.Verdict(), Grid(), Grid(), Grid()
        self.rows.cells.digits, self.rows.cells.colour = 5, self._colour
        meanings = [f"{mark} {tr(text)}".replace(" ", "&nbsp;") for mark, text in zip(MARKS, MEANINGS, strict=False)]
        legend = QLabel(" &nbsp; ".join(map('<font color="{}">{}</font>'.format, _colours(), meanings)), wordWrap=True)
        self.fit = Plot(tr("Predicted against actual"), tr("Value"), tr("Prediction"))
        self.residuals = Plot(tr("Residuals"), tr("Prediction"), tr("Error"))
        self.roc = Plot(tr("ROC curves"), tr("False alarms (1 − specificity)"), tr("Sensitivity"))
        self.matrix = panel(
            column(row(label(tr("Confusion matrix"), "heading"), None, self.role), self.confusion, None)
        )
        self.sides = sides = QSplitter(childrenCollapsible=False, handleWidth=14)
        sides.addWidget(panel(column(self.rows, legend)))
        sides.addWidget(scrolling(column(label(tr("Statistics"), "heading"), self.summary, None)))
        sides.setStretchFactor(0, 1)
        plots = row(self.fit, self.residuals, self.matrix, self.roc, spacing=20)
        for index, share in enumerate((1, 1, 3, 2)):
            plots.setStretch(index, share)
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

    def refresh(self) -> None:
        study, project = self.workspace.project.study(), self.workspace.project
        own: dict[Any, str] = {None: study.table.name} if study.table else {}
        others = {name: name for name, table in project.tables.items() if table is not study.table}
        self.table.offer({**own, **others, **({FILE: self._file.name} if self._file else {})})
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
        self._asked = self._table, self.output.value(), self.role.value()
        super().recompute()

    def analyse(self, study: Study) -> Result:
        return _examine(study, *self._asked)

    def present(self, study: Study, result: Result) -> None:
        self.result = result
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
        classes = isinstance(result.output.code, StateCode)
        for part in (self.fit, self.residuals, self.matrix, self.roc):
            part.setVisible(classes == (part in (self.matrix, self.roc)))
        self._draw_classes(result) if classes else self._draw_numbers(study, result)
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

    def _draw_numbers(self, study: Study, result: Result) -> None:
        output, colours = result.output, theme.colours()
        paints = {Role.TRAINING: colours.accent, Role.VALIDATION: colours.amber, Role.HOLDOUT: colours.green}
        self.fit.clear()
        self.residuals.clear()
        for role, rows in reversed(result.dots.items()):
            colour, name, predicted = paints.get(role, colours.violet), tr(ROLES[role]), output.predicted[rows]
            symbol = {Role.TRAINING: "o", Role.VALIDATION: "t1"}.get(role, "s")
            self.fit.dots(output.actual[rows], predicted, colour, name, size=6, symbol=symbol)
            self.residuals.dots(predicted, output.measure[rows], colour, name, size=6, symbol=symbol)
        if result.dots:
            values = output.actual[np.concatenate(list(result.dots.values()))]
            ends = [values.min(), values.max()]
            self.fit.line(ends, ends, colours.muted, dashed=True, width=1)
        limit = study.network.limits[result.testing.outputs.index(output)]
        self.residuals.level(limit, colours.muted, tr("tolerance"))
        self.residuals.level(-limit, colours.muted)

    def _draw_classes(self, result: Result) -> None:
        colours = theme.colours()
        self.role.offer({role: tr(ROLES[role]) for role in result.output.statistics})
        self.role.set_value(result.role)
        sheet = result.confusion or [[""]]
        self.confusion.show_sheet([[tr("Value \\ prediction"), *sheet[0][1:]], *sheet[1:]])
        self.confusion.fit_height()
        states = len(sheet[0]) - 4  # between the names, and sensitivity, specificity and the area

        def count_colour(row: int, column: int) -> str | None:
            if not 0 < column <= states:
                return None
            if column == row + 1:
                return colours.green
            return colours.faint if sheet[row + 1][column] == "0" else colours.red

        self.confusion.cells.colour = count_colour
        self.roc.clear()
        self.roc.line([0, 1], [0, 1], colours.muted, dashed=True, width=1)
        for (state, curve), colour in zip(result.curves.items(), colours.series, strict=False):
            self.roc.line(*curve, colour, state)

    def _open_file(self) -> None:
        self._file = ask_table(self.workspace)
        self.workspace.tell("\n".join(self._file.notes))
        self.catch_up()
        self.table.set_value(FILE)
        self.catch_up()

    def save(self) -> None:
        if result := self.result:
            stem = tr("{name} testing").format(name=self.subtitle.text())
            save_frame(self.workspace, stem, lambda: sheets.test_rows(result.testing))
