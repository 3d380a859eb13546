"""A few different best answers: the best of all, then the best that is unlike it, and so on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from neuropro import formula
from neuropro.engine.analysis.coverage import Values, dependent, features_of, points_of
from neuropro.engine.analysis.prediction import Prediction
from neuropro.engine.analysis.space import Space, shown
from neuropro.engine.optimization.evolution import GENERATIONS, Points, evolve, promising
from neuropro.engine.optimization.problem import UNDEFINED, Aim, Problem, readings
from neuropro.engine.optimization.variables import squared_distances
from neuropro.errors import UserError
from neuropro.language import listed, localized, tr

MOST_ANSWERS = 10
GENERATIONS_PER_INPUT, MOST_GENERATIONS = 10, 400
LATER_EFFORT = 0.4  # of the generations, for the answers after the first, which start from all that has been found
APART = 0.25  # of its range: two answers differ by so much in some input that matters, or in a state


@dataclass(frozen=True)
class Answer:
    inputs: dict[str, float | str]
    outputs: dict[str, Any]
    results: dict[str, Any]  # the columns that `predict` would add, such as the ends of each interval
    objective: float | None  # the value of what is maximized or minimized
    remote: bool  # no row is like it
    readout: list[tuple[str, str]]  # the outputs for people, as what-if shows them


@dataclass(frozen=True, eq=False)
class Optimum:
    """The answers, from the best down."""

    aim: Aim
    answers: tuple[Answer, ...]
    idle: tuple[str, ...]  # inputs that neither the network nor the aim reads
    notes: tuple[str, ...]

    @property
    def best(self) -> Answer:
        return self.answers[0]

    def table(self) -> pd.DataFrame:
        """A row for each answer."""
        title = self.aim.minimize or self.aim.maximize
        lines = [answer.inputs | answer.results for answer in self.answers]
        if title and title not in lines[0] | self.best.outputs:
            lines = [line | {title: answer.objective} for line, answer in zip(lines, self.answers, strict=True)]
        return pd.DataFrame(lines)

    def sheet(self) -> list[list[str]]:
        """For people: a column for each answer, with what was aimed at on top."""
        title, lines = self.aim.minimize or self.aim.maximize, []
        for answer in self.answers:
            aimed = (
                [(title, _written(answer.objective))] if title and title not in answer.inputs | answer.outputs else []
            )
            lines.append([*aimed, *answer.readout, *((name, _written(value)) for name, value in answer.inputs.items())])
        heading = ["", *(tr("Answer {number}").format(number=number + 1) for number in range(len(lines)))]
        return [heading, *([cells[0][0], *(text for _, text in cells)] for cells in zip(*lines, strict=True))]

    def facts(self) -> dict[str, Any]:
        """For programs: the best answer, and then all of them."""
        answers = [{key: value for key, value in vars(answer).items() if key != "readout"} for answer in self.answers]
        return {**answers[0], "idle": list(self.idle), "answers": answers}


def optimize(space: Space, aim: Aim) -> Optimum:
    if not 1 <= aim.count <= MOST_ANSWERS:
        raise UserError(tr("Ask for 1 to {most} answers.").format(most=MOST_ANSWERS))
    random = np.random.default_rng(0)
    with np.errstate(all="ignore"):
        problem = Problem(space, aim, random)
        found = _search(problem, random)
        if found.breaches[0]:
            raise UserError(_failure(problem, found.places[:1]))
        return _report(problem, found.places)


def _search(problem: Problem, random: np.random.Generator) -> Points:
    """The answers, from the best down; or else the one point that comes nearest to being one."""
    generations = min(GENERATIONS + GENERATIONS_PER_INPUT * len(problem.variables), MOST_GENERATIONS)
    tried, rivals = [problem.starts], np.zeros((0, len(problem.variables)))

    def apart(points: Points) -> Points:
        return points._replace(breaches=points.breaches + _crowding(problem, points.places, rivals))

    def judge(places: np.ndarray) -> Points:
        return apart(problem.judge(places))

    for number in range(problem.aim.count):
        starts = promising(apart(problem.starts))
        effort = int(generations * (LATER_EFFORT if number else 1))
        winners = evolve(judge, starts, effort, problem.unordered, random)
        best = winners.ranked().take(np.arange(1))
        if best.breaches[0] and not number:
            return best
        tried.append(winners)
        rivals = np.vstack([rivals, best.places])
    # A later search may have come upon a better summit, so the answers are chosen anew.
    pool = Points.joined(tried)
    pool, answers = pool.take(pool.breaches == 0).ranked(), list[Points]()
    while len(pool.places) and len(answers) < problem.aim.count:
        answers.append(pool.take(np.arange(1)))
        pool = pool.take(_crowding(problem, pool.places, pool.places[:1]) == 0)
    return Points.joined(answers)


def _crowding(problem: Problem, places: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """By how much each place is too like one of its rivals."""
    differences = np.zeros((len(places), len(rivals)))
    for variable, shares, taken in zip(problem.variables, places.T, rivals.T, strict=True):
        steps = np.abs(variable.values(shares)[:, None] - variable.values(taken))
        width = 1 if variable.code.qualitative else variable.high - variable.low or 1
        differences = np.maximum(differences, steps / width)
    return np.maximum(APART - differences, 0).sum(axis=1)


def _failure(problem: Problem, place: np.ndarray) -> str:
    if problem.judge(place).breaches[0] >= UNDEFINED:
        return tr("The aim has no value for any inputs: it may divide by zero, or take the logarithm of a negative.")
    values = readings(problem.space, problem.cases(place))
    unmet = {text: part for text, part in problem.conditions.items() if problem.breach(part, values).any()}
    advice = "" if problem.aim.anywhere else " " + tr("Ease a condition, or allow inputs that are unlike the rows.")
    if not unmet:
        return tr("The conditions can be met only by inputs that are unlike the rows.") + advice
    names = dict.fromkeys(name for condition in unmet.values() for name in formula.fields_in(condition))
    message = tr("No inputs were found that meet {conditions}. The nearest have {values}.")
    nearest = listed(f"{name} = {_written(values[name][0])}" for name in names)
    return message.format(conditions=listed(f"“{text}”" for text in unmet), values=nearest or "—") + advice


def _report(problem: Problem, places: np.ndarray) -> Optimum:
    space, count = problem.space, len(places)
    cases = problem.cases(places)
    values, prediction = readings(space, cases), space.predict(cases)
    remote = space.outside(cases) | (problem.neighbourhood.remoteness(cases) > 1).any(axis=0)
    idle = _idle_inputs(problem, cases)
    inputs = space.completed(cases | idle)
    results = {name: column.tolist() for name, column in prediction.results().items()}
    objective = [None] * count
    if problem.objective is not None:
        objective = np.broadcast_to(formula.evaluate(problem.objective, values), count).tolist()
    answers = tuple(
        Answer(
            {name: shown(code, inputs[name][row]) for name, code in space.codes.items() if name in inputs},
            {output.name: results[f"{output.name}_predicted"][row] for output in space.network.outputs},
            {name: column[row] for name, column in results.items()},
            objective[row],
            bool(remote[row]),
            _readout(prediction, row),
        )
        for row in range(count)
    )
    if problem.objective is not None:  # the tie-break may have swapped two that are all but equal
        answers = tuple(sorted(answers, key=lambda answer: answer.objective or 0, reverse=bool(problem.aim.maximize)))
    misses = [problem.breach(target, values) for target in problem.targets]
    reached = np.broadcast_to(sum(misses, np.zeros(count)) == 0, count)
    notes = [tr("Train the network first.")] if space.network.record.outcome == "untrained" else []
    if not reached[0]:
        notes.append(tr("The target cannot be reached. These inputs come nearest to it."))
    elif not reached.all():
        answers = answers[: reached.sum()]
    if numbers := [str(number) for number, answer in enumerate(answers, 1) if answer.remote]:
        notes.append(tr("No row is like these answers, so trust them less: {numbers}.").format(numbers=listed(numbers)))
    if idle:
        note = tr("These inputs play no part, and are given ordinary values: {names}.")
        notes.append(note.format(names=listed(idle)))
    if space.frame is None and not problem.aim.anywhere:
        notes.append(tr("The project holds no rows, so only the range of each input was kept to."))
    return Optimum(problem.aim, answers, tuple(idle), tuple(notes))


def _readout(prediction: Prediction, row: int) -> list[tuple[str, str]]:
    outputs, limits = prediction.network.outputs, prediction.network.limits
    readouts = (
        output.readout(prediction.signals_of(place)[:, [row]], limits[place]) for place, output in enumerate(outputs)
    )
    return [line for readout in readouts for line in readout]


def _idle_inputs(problem: Problem, cases: Values) -> dict[str, np.ndarray]:
    """Values for the inputs that the search has left alone, so that an answer is a whole recipe.

    One that goes with other inputs is taken from the nearest row, and any other is typical.
    """
    space, rows = problem.space, problem.space.rows
    fields, count = space.behind(space.codes), max(map(len, cases.values()))
    idle = {code.name: np.full(count, code.fill) for code in fields if code.name not in cases}
    tied = dependent(fields, rows) if idle else []
    if features := features_of([code for code in tied if code.name in cases], rows):
        nearest = squared_distances(points_of(features, cases), np.nan_to_num(points_of(features, rows))).argmin(axis=1)
        taken = ((code, rows[code.name][nearest]) for code in tied if code.name not in cases)
        idle |= {code.name: np.where(code.unknown(values), code.fill, values) for code, values in taken}
    return idle


def _written(value: Any) -> str:
    return "—" if pd.isna(value) else value if isinstance(value, str) else localized(value, ".6g")
