"""One network with its tables, as they were at one moment. It never changes, so any thread may question it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from neuropro.engine.adjusting import rename_field
from neuropro.engine.analysis.assessment import Assessment, assess, external_lines
from neuropro.engine.analysis.card import PrintedCard, printed_card
from neuropro.engine.analysis.forecast import Forecast, forecast
from neuropro.engine.analysis.prediction import Prediction, predict
from neuropro.engine.analysis.risk import RiskReport, risk_report
from neuropro.engine.analysis.rules import Rules, find_rules
from neuropro.engine.analysis.significance import significance
from neuropro.engine.analysis.space import Space
from neuropro.engine.analysis.surface import Surface, surface
from neuropro.engine.analysis.testing import Testing, examine, roles_elsewhere
from neuropro.engine.analysis.what_if import WhatIf
from neuropro.engine.data.dataset import Dataset, fingerprint_of
from neuropro.engine.data.examples import Examples, make_examples
from neuropro.engine.data.split import Role
from neuropro.engine.fields import find_column
from neuropro.engine.network import Network
from neuropro.engine.optimization import Aim, Optimum, optimize
from neuropro.engine.series import Term, terms_in
from neuropro.errors import UserError
from neuropro.export.charts.nomogram import nomogram_plot
from neuropro.export.verbal import verbalize
from neuropro.formula import Case, Formula
from neuropro.language import speaking, tr
from neuropro.plots import Plot
from neuropro.project import summary
from neuropro.project.exporting import snippet
from neuropro.tables import Table, edits, fold, formulas

SCORED_UNASKED = 20  # rows; a smaller table is as a rule a truth table or a set of patterns, with nothing to foretell


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    network: Network
    table: Table | None  # None in a project that was saved without data
    holdout_table: Table | None = None
    external_tables: tuple[Table, ...] = ()

    @property
    def frame(self) -> pd.DataFrame:
        if self.table is None:
            raise UserError(tr("The project does not hold the table of network “{name}”.").format(name=self.name))
        return self.table.frame

    @property
    def other_tables(self) -> list[Table]:
        """Those beside its own on which it is tested."""
        return [*filter(None, [self.holdout_table]), *self.external_tables]

    @cached_property
    def data_changed(self) -> bool:
        """Since the network was last trained."""
        return (
            self.table is not None
            and fingerprint_of(self.network.design, self.frame) != self.network.record.fingerprint
        )

    @cached_property
    def dataset(self) -> Dataset:
        return self.network.dataset(self.frame)

    @cached_property
    def examples(self) -> Examples:
        return make_examples(self.network, self.dataset)

    @cached_property
    def _own_test(self) -> Testing:
        return examine(self.network, self.frame)

    def test(self, table: Table | None = None) -> Testing:
        """On the network's own table, or on any other, matched by field name."""
        if table is None or table is self.table:
            return self._own_test
        role = Role.HOLDOUT if table is self.holdout_table else Role.NEW
        table = self._filtered(self._alike(table), scoring=True)
        if self.table is None:
            roles = np.full(len(table.frame), role)
        else:
            roles = roles_elsewhere(self.network, self.frame, table.frame, role)
        testing = examine(self.network, table.frame, roles)
        return replace(testing, prediction=_noted(testing.prediction, table))

    def predict(self, table: Table) -> Prediction:
        table = self._filtered(self._alike(table), scoring=False)
        prediction = predict(self.network, table.frame)
        return _noted(replace(prediction, notes=(*prediction.notes, *self.space.notes(table.frame))), table)

    @cached_property
    def space(self) -> Space:
        return Space(self.network, self.table.frame if self.table else None)

    @property
    def calculator(self) -> Formula:
        """The network's formula, with the test for a case that is far from the training rows."""
        return replace(self.network.formula, remoteness=self.space.coverage.expression())

    def what_if(self, case: Case | None = None) -> WhatIf:
        """Inputs that the case does not name take their typical values; None is a gap."""
        return WhatIf(self.space, self.space.whole_case(case or {}))

    def surface(
        self, x: str | None = None, y: str | None = None, case: Case | None = None, output: str | None = None
    ) -> Surface:
        """An output, by default the first, over two inputs, by default those that move it most."""
        return surface(self.what_if(case), self.space.output(output), x, y)

    def optimize(self, **aim: Any) -> Optimum:
        """The best inputs. The arguments are the fields of `Aim`."""
        return optimize(self.space, Aim.of(aim))

    def _alike(self, table: Table) -> Table:
        """A 999 that was a gap in the network's own table is one here too, unless this table has its own choices."""
        chosen = set(map(fold, table.options.replace))
        rules = {name: pairs for name, pairs in self.network.replacements.items() if fold(name) not in chosen}
        network, table = self.network, edits.replaced(replace(table, notes=()), rules)
        frame = network.legend.respelled(table.frame, [*network.inputs, *network.outputs])
        notes = (*table.notes, *network.legend.other_units(table))
        return replace(table, frame=network.completed(frame, keep=table.options.compute), notes=notes)

    def _filtered(self, table: Table, *, scoring: bool) -> Table:
        """A score is taken on rows like those that the network learned from. Answers are given for every row."""
        if not (where := self.network.legend.where):
            return table
        scoring = scoring and any(find_column(table.frame, output.name) for output in self.network.outputs)
        try:
            meets = formulas.passing(table.frame, where)
        except UserError:  # as when it needs the output, which a table of new cases lacks
            note = tr("The network was made for rows where {where}, which this table cannot tell.")
            return replace(table, notes=(*table.notes, note.format(where=where))) if scoring else table
        if meets.all():
            return table
        note = tr("Rows that do not meet {where}, as all that trained the network did: {count}.")
        if scoring:
            note, table = (
                tr("Rows that do not meet {where} are left out: {count}."),
                replace(table, frame=table.frame[meets]),
            )
        return replace(table, notes=(*table.notes, note.format(where=where, count=np.count_nonzero(~meets))))

    @cached_property
    def assessment(self) -> Assessment:
        graded = assess(self.network, self.test(), self.test(self.holdout_table) if self.holdout_table else None)
        tests = self._tests(self.external_tables).items()
        return replace(graded, external=tuple(line for name, test in tests for line in external_lines(name, test)))

    @property
    def wants_cross_validation(self) -> bool:
        """Whether that would be the only honest score, on a table small enough to get it unasked."""
        network, rows = self.network, self.network.record.training.rows
        held_out = self.holdout_table or (network.split.roles == Role.HOLDOUT).any()
        scorable = (
            self.table
            and network.design.outputs
            and network.as_trained
            and SCORED_UNASKED <= rows <= (200 if network.record.simplifications else 1000)
        )
        return bool(scorable and not held_out and not network.record.cross)

    def risk(self, output: str | None = None) -> RiskReport:
        """All that is reported of an output that gives a risk: of the named one, or of the first."""

        def tests(network: Network) -> dict[str, Testing]:
            study = self if network is self.network else replace(self, network=network)
            return {"": study.test()} | study._tests(self.other_tables)

        return risk_report(self.network, self.dataset, output, tests)

    def _tests(self, tables: Sequence[Table]) -> dict[str, Testing]:
        """By the table's name. One that no longer fits the network is passed over."""
        tests = {}
        for table in tables:
            with suppress(UserError):
                tests[table.name] = self.test(table)
        return tests

    def card(self) -> PrintedCard | None:
        """The points card, if the model is one."""
        return printed_card(self.network)

    def nomogram(self) -> Plot:
        return nomogram_plot(self.network)

    def significance(self) -> dict[str, float]:
        return significance(self.network, self.examples)

    @cached_property
    def series(self) -> tuple[Network, pd.DataFrame]:
        """The network and its table, with each renamed column of a table of windows under the name that it had."""
        names = {name: term.name for name, term in terms_in(self.frame).items() if Term.of(name) is None}
        network = self.network
        for name, term in names.items():
            network = rename_field(network, name, term)
        return network, self.frame.rename(columns=names)

    def forecast(self, steps: int) -> Forecast:
        return forecast(*self.series, steps)

    @cached_property
    def rules(self) -> list[Rules]:
        """A table that no longer fits the network is as good as none."""
        with suppress(UserError):
            return find_rules(self.network, self.frame)
        return find_rules(self.network)

    def rule_lines(self) -> list[str]:
        return [line for rules in self.rules for line in rules.lines()]

    def verbalize(self, language: str | None = None) -> str:
        with speaking(language):
            card = self.card()
            return card.text() if card else verbalize(self.network.formula, self.rule_lines())

    def short_form(self, notation: str = "text", language: str | None = None) -> str:
        """The model in the user's units: as "text", "latex", MathML for "word", or one cell's formula for "excel"."""
        return snippet(self, notation, language).text

    def facts(self) -> dict[str, Any]:
        """For programs. It runs no network, so it needs no compiler."""
        return {"network": self.name} | summary.facts(self.network)

    def summary(self) -> list[tuple[str, str]]:
        """For people: labels and values."""
        return summary.labelled(self.network)


def _noted(prediction: Prediction, table: Table) -> Prediction:
    return replace(prediction, notes=(*table.notes, *prediction.notes))
