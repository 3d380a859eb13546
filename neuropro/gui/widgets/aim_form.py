"""What the best inputs are to achieve, and within what limits."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit

from neuropro import formula
from neuropro.engine.analysis.space import Space
from neuropro.engine.data.coding import Code, StateCode
from neuropro.engine.optimization import Aim, vocabulary
from neuropro.gui.widgets.controls import Choice, clear, column, label, shortened, tooltip
from neuropro.gui.widgets.form import add_field, form_layout, parse, spell
from neuropro.gui.widgets.formula_edit import FormulaEdit
from neuropro.language import localized, tr


class AimForm(QFrame):
    """Its `goal` is for the page to place, where long formulas have room."""

    submitted = Signal()  # Enter has been pressed

    def __init__(self) -> None:
        super().__init__()
        kinds = {"maximize": tr("Maximize"), "minimize": tr("Minimize"), "target": tr("Reach a target")}
        self.kind = Choice(kinds, self._suggest)
        self.objective, self.conditions = FormulaEdit([]), FormulaEdit([])
        self.near = QCheckBox(tr("Stay where there are data"))
        self.near.setChecked(True)
        self.near.setToolTip(tooltip(tr("Elsewhere the network's answers are guesses, however good they look.")))
        self.ends: dict[str, tuple[QLineEdit, QLineEdit]] = {}
        self.states: dict[str, Choice] = {}
        self._suggested, self._names, self._texts = "", list[str](), list[str]()
        self._limits = QGridLayout()
        self._limits.setSpacing(4)
        self.kind.setAccessibleName(tr("Aim"))
        self.objective.setToolTip(tooltip(tr("An output, or any formula of outputs and inputs, such as a cost.")))
        self.conditions.setToolTip(tooltip(tr("Comparisons of outputs and inputs. Join several with “and”.")))
        for editor, name in ((self.objective, tr("Output or cost")), (self.conditions, tr("Conditions"))):
            editor.setAccessibleName(name)
            editor.returnPressed.connect(self.submitted)
        hint = label(tr("Limits of the inputs. To fix one, give it equal limits."), "muted", wrap=True)
        self.setLayout(column(self.near, hint, self._limits, spacing=6))
        self.advice, lines = label(look="muted", wrap=True), form_layout()
        lines.addRow(self.kind, self.objective)
        add_field(lines, tr("Conditions"), self.conditions)
        self.goal = column(lines, self.advice, spacing=6)

    def offer(self, space: Space) -> None:
        """What has been typed stays, for the fields that are still there."""
        self._names, self._texts = vocabulary(space)
        self.objective.names = self.conditions.names = self._names
        output = space.network.outputs[0]
        measures = [f"{output.name}_{state}" for state in output.measure_lines.values()]
        number = next(name for name in (output.name, *measures) if name in self._names and name not in self._texts)
        self._output, self._example = formula.unparse(formula.Value(number)), localized(0.5, "g")
        if 0 in space.network.outputs.numbers:
            mean = space.network.outputs.numbers[0].mean
            self._example = localized(mean, ".2g" if abs(mean) < 100 else ".0f")
        self.conditions.setPlaceholderText(tr("such as {example}").format(example=f"{self._output} >= {self._example}"))
        self.advice.setText(" ".join(self._advice(space)))
        self._suggest()
        typed = {name: [end.text() for end in ends] for name, ends in self.ends.items()}
        chosen = {name: choice.value() for name, choice in self.states.items()}
        clear(self._limits)
        self.ends, self.states = {}, {}
        for line, code in enumerate(space.asked):
            self._add(line, code, space.caption(code.name), typed.get(code.name, ["", ""]), chosen.get(code.name))

    def _advice(self, space: Space) -> Iterator[str]:
        """Examples in the table's own names."""
        amounts = [formula.unparse(formula.Value(code.name)) for code in space.asked if not isinstance(code, StateCode)]
        if amounts:
            cost = " + ".join(f"{price} * {name}" for price, name in zip((12, 5), amounts, strict=False))
            yield tr("A cost is a formula, such as {example}.").format(example=cost)
        if (lower_end := f"{space.network.outputs[0].name}_low") in self._names:
            condition = f"{formula.unparse(formula.Value(lower_end))} >= {self._example}"
            yield tr("For a margin of safety, ask for {example}.").format(example=condition)

    def _add(self, line: int, code: Code, caption: formula.Caption, typed: list[str], state: str | None) -> None:
        self._limits.addWidget(label(shortened(code.name, 18), tip=caption.title(code.name)), line, 0)
        if isinstance(code, StateCode):
            choice = self.states[code.name] = Choice(
                {None: tr("(any)"), **{state: caption.meaning(state) for state in code.states}}
            )
            choice.setAccessibleName(code.name)
            choice.setFixedWidth(156)
            choice.set_value(state)
            self._limits.addWidget(choice, line, 1, 1, 2)
            return
        ends = self.ends[code.name] = QLineEdit(typed[0]), QLineEdit(typed[1])
        titles = tr("{name}: from"), tr("{name}: to")
        for place, (end, value, title) in enumerate(zip(ends, (code.low, code.high), titles, strict=True), 1):
            end.setPlaceholderText(spell(float(f"{value:.5g}")))
            end.setAccessibleName(title.format(name=code.name))
            end.setFixedWidth(76)
            end.returnPressed.connect(self.submitted)
            self._limits.addWidget(end, line, place)

    def _suggest(self) -> None:
        """The first output, until the user types something else."""
        suggestion = f"{self._output} = {self._example}" if self.kind.value() == "target" else self._output
        if self.objective.text() in ("", self._suggested):
            self.objective.setText(suggestion)
        self._suggested = suggestion

    def value(self) -> Aim:
        """An error in a formula is underlined where it lies."""
        for editor in (self.objective, self.conditions):
            try:
                if editor.text().strip():
                    formula.parse(editor.text(), self._names, texts=self._texts)
            except formula.FormulaError as error:
                editor.show_error(error)
                raise
        objective, conditions, kind = self.objective.text().strip(), self.conditions.text().strip(), self.kind.value()
        ends = {name: [parse(end.text(), float | None, name) for end in pair] for name, pair in self.ends.items()}
        return Aim(
            minimize=objective if kind == "minimize" else "",
            maximize=objective if kind == "maximize" else "",
            target=[objective] if kind == "target" and objective else [],
            require=[conditions] if conditions else [],
            fix={name: choice.value() for name, choice in self.states.items() if choice.value() is not None},
            limits={name: (low, high) for name, (low, high) in ends.items() if (low, high) != (None, None)},
            anywhere=not self.near.isChecked(),
        )
