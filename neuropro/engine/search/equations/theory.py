"""What equations make of one output: the laws that the beam finds and the textbook's forms, weighed by evidence."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from neuropro.engine.kernels.layout import Rows
from neuropro.engine.search.equations.algebra import Prices
from neuropro.engine.search.equations.beam import PLENTY, ROUGH, SHORT, Beam
from neuropro.engine.search.equations.fitting import Fitter, Scored
from neuropro.engine.search.equations.regression import Basis, Regression, Stepwise, constant_length, forms
from neuropro.engine.search.equations.sample import Sample
from neuropro.engine.search.equations.terms import Sum, count_numbers, loosened, values_of
from neuropro.engine.training.noise import likeliest_noise

BEAM_ROWS, BEAM_INPUTS, LEAST_BEAM_ROWS = 256, 16, 6
MOST_ROWS = 4000  # that the evidence is weighed on
MOST_FORMS, MOST_LAWS, MOST_MODELS = 4, 6, 24  # that are kept, for the folds and for the average
UNLIKELY = 12.0  # nats behind the best, past which a model has no say
TEMPERATURE = 1.5  # no model here is the true one, so the evidence is taken as weaker than it claims
TRIMMED = 0.25  # of the weight, at each end of the answers for a row: one model that runs away must not move them
LAWLIKE = 0.1  # the share of the variance that a law may leave
# Among thousands of equations, some fit a few rows by chance. A law pays this many nats for each of up to three inputs,
# over the number of rows.
CHANCE = 20.0
DOUBT = 8.0  # nats against a root or a logarithm, times the share that is unexplained: much noise hides a curve's shape
ORDINARY, NARROWEST = 1e40, 1e-5  # the largest size of a field, and the least range as a share of its size
COLLINEAR = 0.3  # a ridge, so that inputs which say the same share their relevance
UNHELD = 0.2  # of the variance: what the likeliest form may leave on other subjects' rows, if a law is to be sought
SURE = 4.0  # nats, by which a model must beat a constant for the inputs to be sure to matter


class Fitted(NamedTuple):
    """The models on some rows, with their description lengths on a common scale."""

    regressions: list[Regression]
    laws: list[Scored]


@dataclass(frozen=True, eq=False)
class Theory:
    lines: np.ndarray  # the input signals that it reads, the most relevant first
    sample: Sample
    forms: Sequence[tuple[Basis, float]]  # the likeliest, with their links
    fitted: dict[int | None, Fitted]  # for all rows, and for each fold. Laws are in the same order in all
    lawful: bool  # whether the first law is the best model, and leaves next to nothing
    proven: bool  # that what it leaves is noise
    sure: bool  # that the inputs matter

    def answers(self, signals: np.ndarray, fold: int | None) -> np.ndarray:
        """The posterior's interquartile mean."""
        inputs, (regressions, laws) = signals[self.lines], self.fitted[fold]
        models: list[Regression | Scored] = [*regressions, *laws]
        models = sorted(models, key=lambda model: model.length)[:MOST_MODELS]
        models = [model for model in models if model.length <= models[0].length + UNLIKELY]
        if models[0].length == np.inf:  # the law failed in this fold
            return np.full(inputs.shape[1], self.sample.target.mean())
        features = {basis: basis.features(inputs) for basis in {m.basis for m in models if isinstance(m, Regression)}}
        answers = np.array(
            [m.answers(features[m.basis]) if isinstance(m, Regression) else values_of(m.terms, inputs) for m in models]
        )
        target, reach = self.sample.target, 2 * self.sample.range
        answers = np.clip(np.nan_to_num(answers, nan=target.mean()), target.min() - reach, target.max() + reach)
        weights = np.exp([(models[0].length - model.length) / TEMPERATURE for model in models])
        order = answers.argsort(axis=0)
        shares = np.clip(np.cumsum(weights[order], axis=0) / weights.sum(), TRIMMED, 1 - TRIMMED)
        shares = np.diff(shares, axis=0, prepend=TRIMMED) / (1 - 2 * TRIMMED)
        return np.sum(shares * np.take_along_axis(answers, order, axis=0), axis=0)


def _by_relevance(signals: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The order of their partial correlations with the target, by ranks."""
    ranks = np.array([np.unique(values, return_inverse=True)[1] for values in (*signals, target)], float)
    ranks -= ranks.mean(axis=1, keepdims=True)
    ranks /= np.linalg.norm(ranks, axis=1, keepdims=True) + 1e-300
    slopes = np.linalg.solve(ranks[:-1] @ ranks[:-1].T + COLLINEAR * np.eye(len(signals)), ranks[:-1] @ ranks[-1])
    return np.argsort(-np.abs(slopes), kind="stable")


def _posteriors(sample: Sample, some: Sequence[tuple[Basis, float]]) -> list[list[Regression]]:
    features = {basis: basis.features(sample.inputs) for basis, _ in some}
    return [
        Stepwise(basis, link, features[basis], sample.target, sample.weights**2).posterior() for basis, link in some
    ]


def _doubted(regressions: Iterable[Regression], laws: Iterable[Scored], doubt: float) -> Fitted:
    """With so many nats against all but the plain forms."""
    return Fitted(
        [model._replace(length=model.length + doubt * (not model.is_plain)) for model in regressions],
        [law._replace(length=law.length + doubt) for law in laws],
    )


def _best(models: Sequence[Regression]) -> Regression:
    return min(models, key=lambda model: model.length)


def _refitted(sample: Sample, laws: Sequence[Sum], *, afresh: bool = False) -> list[Scored]:
    """On other rows, under the noise that the first law leaves there. Afresh, their numbers are binarized anew."""
    if not laws:
        return []
    fitter, answers = Fitter(sample), values_of(laws[0], sample.inputs)
    if np.isfinite(answers).all():
        fitter.set_noise(likeliest_noise(answers, sample.weights * (sample.target - answers)))
    fitter.set_precision(min(fitter.fit(laws[0])[0], fitter.guessing))
    scored = []
    for terms in laws:
        found = fitter.settle(loosened(terms, sample.real)) if afresh else fitter.score(fitter.fit(terms)[1])
        found = found or Scored(np.inf, terms, np.inf)
        scored.append(
            found._replace(
                length=found.length
                + sample.rows / 2 * np.log(fitter.guessing)
                + CHANCE * min(len(sample.inputs), 3) / sample.rows
            )
        )
    return scored


def _front(ranking: Sequence[Scored]) -> list[Sum]:
    """The leader, and the best of those with ever fewer numbers."""
    front: list[Sum] = []
    for scored in ranking:
        if any(term.factors for term in scored.terms) and all(
            count_numbers(scored.terms) < count_numbers(t) for t in front
        ):
            front.append(scored.terms)
    return front[:MOST_LAWS]


def _spread(rows: np.ndarray, most: int) -> np.ndarray:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)]


def _laws(
    sample: Sample, rivals: Sequence[Regression], unexplained: float
) -> Generator[None, None, tuple[list[Scored], bool]]:
    """Those of each size, the best first; and whether the best leaves only noise."""
    if sample.rows < LEAST_BEAM_ROWS:
        return [], False
    beam = Beam(sample.part(_spread(np.arange(sample.rows), BEAM_ROWS)).first(BEAM_INPUTS))
    starts = (rival.terms() for rival in rivals if len(sample.inputs) <= BEAM_INPUTS)
    yield from beam.search(starts, unexplained)
    laws = _refitted(sample, _front(beam.ranking), afresh=sample.rows > BEAM_ROWS)
    laws = sorted((law for law in laws if law.length < np.inf), key=lambda law: law.length)
    # An exact law may well have a pole where the rows never go. A rough one has only suited these rows.
    tame = [law for law in laws if not (_is_rough(sample, law.terms) and sample.runs_away(law.terms))]
    return tame, beam.proven and tame[:1] == laws[:1]


def _is_ordinary(values: np.ndarray) -> np.ndarray:
    """For each line, whether it varies, on a scale whose powers neither overflow nor drown in rounding."""
    size, reach = np.abs(values).max(axis=-1), np.ptp(values, axis=-1)
    return (size < ORDINARY) & (reach > np.maximum(1 / ORDINARY, NARROWEST * size))


def _left_in_folds(sample: Sample, form: tuple[Basis, float], folds: Sequence[np.ndarray]) -> float:
    """The share of the variance that a form leaves, on rows that its terms were not chosen on."""
    shares = []
    for learning in folds:
        best = _best(_posteriors(sample.part(_spread(learning, MOST_ROWS)), [form])[0])
        others = np.setdiff1d(np.arange(sample.rows), learning)
        shares.append((sample.target[others] - best.answers(best.basis.features(sample.inputs[:, others]))) ** 2)
    return float(np.nan_to_num(np.concatenate(shares).mean() / sample.target.var(), nan=np.inf))


def _by_evidence(sample: Sample, *, curves: bool = True) -> list[list[Regression]]:
    return sorted(_posteriors(sample, forms(sample, curves=curves)), key=lambda models: _best(models).length)


def theorize(
    whole: Rows, wanted: np.ndarray, fields: np.ndarray, output: int, folds: Sequence[np.ndarray], *, related: bool
) -> Generator[None, None, Theory | None]:
    """From the `wanted` signals, pausing now and then; None for odd fields. `folds` has each one's learning rows.

    The evidence counts every row as news. Where rows are `related`, it would buy a curve for each subject's own luck,
    so there the folds say whether curves and laws are worth trying.
    """
    signals, target = whole.inputs[:, : whole.size], whole.targets[output, : whole.size]
    rows = _spread(np.arange(whole.size), MOST_ROWS)
    lines = np.flatnonzero(wanted & (np.ptp(signals[:, rows], axis=1) > 0))
    if not (len(lines) and _is_ordinary(np.vstack([signals[lines][:, rows], target[rows]])).all()):
        return None
    lines = lines[_by_relevance(signals[lines][:, rows], target[rows])][: Basis.MOST_INPUTS]
    everything = Sample.of(signals[lines], target, whole.shares[0, : whole.size], fields[lines])
    sample = everything.part(rows)
    posteriors, holds = _by_evidence(sample), True
    if related:
        straight = _by_evidence(sample, curves=False)
        bent, plain = (_left_in_folds(everything, _best(models[0])[:2], folds) for models in (posteriors, straight))
        posteriors, holds = straight if plain < bent else posteriors, min(bent, plain) < UNHELD
    best = _best(posteriors[0])
    unexplained = _unexplained(sample, best.answers(best.basis.features(sample.inputs)))
    yield
    laws, proven = (yield from _laws(sample, list(map(_best, posteriors[:2])), unexplained)) if holds else ([], False)
    # A textbook form is priced more kindly than a law with the same terms, the more so the more exact the rows are.
    leads = bool(laws) and laws[0].length < best.length + min(UNLIKELY, sample.rows / 8 - 2)
    laws = [law for law in laws if leads or law.length < best.length + UNLIKELY / 2]
    if leads:
        unexplained = min(unexplained, _unexplained(sample, values_of(laws[0].terms, sample.inputs)))
    lawful = leads and _unexplained(sample, values_of(laws[0].terms, sample.inputs)) < LAWLIKE
    if lawful and sample.rows >= PLENTY and _is_rough(sample, laws[0].terms):
        lawful = Prices.on(sample).of(laws[0].terms) <= SHORT
    shortest, doubt = min([best.length, *(law.length for law in laws)]), DOUBT * min(unexplained, 1.0)
    sure = min(constant_length(sample, link) for _, link in forms(sample)) > shortest + SURE
    bests = sorted(_doubted(map(_best, posteriors), (), doubt).regressions, key=lambda model: model.length)
    # Beside a law that is far ahead, the textbook's forms have no say, and one of them will do for the curve.
    likely = [(model.basis, model.link) for model in bests[:MOST_FORMS] if model.length <= shortest + UNLIKELY]
    taught = [(model.basis, model.link) for model in bests[: min(len(likely) + 1, MOST_FORMS - 1)]]
    if not sure and sample.rows >= PLENTY:  # there is nothing to learn, and one form will show it
        likely, taught = taught[:1], taught[:1]
    fitted: dict[int | None, Fitted] = {None: _doubted(chain(*posteriors), laws, doubt)}
    for fold, learning in enumerate(folds):
        yield
        part = everything.part(_spread(learning, MOST_ROWS))
        fitted[fold] = _doubted(chain(*_posteriors(part, likely)), _refitted(part, [law.terms for law in laws]), doubt)
    return Theory(lines, sample, taught, fitted, lawful, lawful and proven, sure)


def _unexplained(sample: Sample, answers: np.ndarray) -> float:
    return float(np.mean((sample.target - answers) ** 2) / sample.target.var())


def _is_rough(sample: Sample, terms: Sum) -> bool:
    return _unexplained(sample, values_of(terms, sample.inputs)) > ROUGH
