"""The textbook regression on a network's inputs, as a paper tabulates it: a ratio of odds or hazards for each term."""

from dataclasses import dataclass, replace

import numpy as np

from neuropro.engine.analysis.terms import Term, terms_of
from neuropro.engine.data.coding import Code, Codes, NumberCode
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.data.examples import make_examples
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.network import Network
from neuropro.engine.outputs.output import Sheet
from neuropro.engine.statistics.intervals import Estimate
from neuropro.engine.statistics.likelihood import Likelihood
from neuropro.engine.statistics.logistic import Inference, independent_columns
from neuropro.errors import UserError
from neuropro.language import localized, tr

MOST_TERMS = 200
ROWS_PER_TERM = 2  # with fewer, the rows can nearly always be separated, and the coefficients mean nothing


def plain(code: Code) -> Code:
    """A number as it is: neither scaled nor logged."""
    return replace(code.unscaled(), shift=None) if isinstance(code, NumberCode) else code


@dataclass(frozen=True, eq=False)
class Regression:
    """`inference` has a coefficient for each term, in its own units, and then the likelihood's own."""

    terms: tuple[Term, ...]
    inference: Inference
    aliased: tuple[str, ...]  # inputs with a term that the others add up to, which is left out
    rows: int

    @property
    def ratios(self) -> list[Estimate]:
        return [self.inference.ratio(index, term.change) for index, term in enumerate(self.terms)]

    def sheet(self, ratio_title: str) -> Sheet:
        def figure(value: float, digits: int = 3) -> str:
            return localized(value, f"z#.{digits}g").rstrip(".,")

        sheet = [[tr("Input"), tr("Comparison"), ratio_title, tr("95% interval"), "p", "B", tr("Standard error of B")]]
        errors = np.sqrt(self.inference.covariance.diagonal())
        for index, (term, ratio) in enumerate(zip(self.terms, self.ratios, strict=True)):
            p_value = self.inference.p_value(index)
            chance = "< " + localized(0.001, ".3f") if p_value < 0.001 else localized(p_value, ".3f")
            fitted = figure(self.inference.coefficients[index], 4), figure(errors[index])
            interval = f"{figure(ratio.low)} … {figure(ratio.high)}"
            sheet.append([term.name, term.comparison, figure(ratio.value), interval, chance, *fitted])
        if len(errors) == len(self.terms) + 1 and self.inference.intercept:
            sheet.append([tr("Intercept"), *[""] * 4, figure(self.inference.coefficients[-1], 4), figure(errors[-1])])
        return sheet

    def notes(self) -> list[str]:
        notes = [tr("Each ratio holds the other inputs fixed. B is for one unit. Rows: {rows}.").format(rows=self.rows)]
        if self.inference.firth:
            notes.append(tr("Some rows can be told apart without error, so Firth's correction is used."))
        if self.aliased:
            text = tr("Terms that the others add up to are left out, in: {names}.")
            notes.append(text.format(names=", ".join(self.aliased)))
        return notes


def regress(codes: Codes, signals: np.ndarray, likelihood: Likelihood, groups: np.ndarray | None = None) -> Regression:
    """From the signals of `plain` codes, one to a line."""
    terms, count = terms_of(codes, signals), signals.shape[1]
    if not 0 < len(terms) <= min(MOST_TERMS, count / ROWS_PER_TERM):
        message = tr("A regression with {terms} terms cannot be fitted to {rows} rows. Leave some inputs out.")
        raise UserError(message.format(terms=len(terms), rows=count))
    columns = np.column_stack([term.offset + term.factor * signals[term.signal] for term in terms])
    means, spreads = columns.mean(axis=0), np.where(np.ptp(columns, axis=0) > 0, columns.std(axis=0), np.inf)
    standard = (columns - means) / spreads
    kept = independent_columns(standard)
    inference = likelihood.infer(standard[:, kept], groups).unscaled(means[kept], spreads[kept])
    aliased = dict.fromkeys(term.name for term, is_kept in zip(terms, kept, strict=True) if not is_kept)
    return Regression(tuple(terms[index] for index in np.flatnonzero(kept)), inference, tuple(aliased), count)


def likelihood_of(network: Network, rows: Rows) -> Likelihood | None:
    """That of a network's one output on these rows, if its type has a regression."""
    if len(network.outputs) != 1:
        return None
    return network.outputs[0].likelihood(rows.targets[:, : rows.size], rows.size * rows.shares[0, : rows.size])


def regression(network: Network, dataset: Dataset) -> Regression | None:
    """On the network's training rows and all the inputs that it was offered; None if its output has no regression."""
    unbalanced = replace(network.design, training=replace(network.design.training, balance=False))
    examples = make_examples(replace(network, design=unbalanced, inputs=network.inputs.changed(plain)), dataset)
    rows = examples.training
    if (likelihood := likelihood_of(network, rows)) is None:
        return None
    subjects = None if dataset.subjects is None else dataset.subjects[examples.positions]
    return regress(network.inputs.changed(plain), rows.inputs[:, : rows.size], likelihood, subjects)
