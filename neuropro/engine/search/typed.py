"""The user's own equation as a form: read from its text, and fitted from many starts, so that it needs none."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from neuropro import formula as f
from neuropro.engine.data.coding import Codes, NumberCode, StateCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.examples import sample
from neuropro.engine.findings import Caps
from neuropro.engine.kernels.layout import Rows
from neuropro.engine.models.equation import Constant, Equation, equation_texts, plain_codes, signal
from neuropro.engine.outputs import Outputs
from neuropro.engine.search.committee import Committee
from neuropro.engine.search.task import Candidate, Task
from neuropro.engine.training.equations import fitted, obeys, unbounded
from neuropro.engine.training.recording import Recording, is_finite
from neuropro.engine.training.tape import Fit
from neuropro.errors import UserError
from neuropro.formula.texts import fold as folded
from neuropro.language import phrase, tr

METHOD = phrase(
    "The constants of the given equation were fitted by ordinary least squares, with the Levenberg–Marquardt method "
    "from many random starting values."
)
MOST_CONSTANTS = 40
STARTS, TRIAL_ROWS = 1500, 200
ROUNDS = ((10, 100), (40, 12), (200, 4))  # successive halving: the steps that each start gets, and how many go on
NYQUIST = 2  # points to a turn of a wave
EQUAL = 1e-6  # fits whose losses differ by less are one fit, with other signs or phases


def _on_signals(expression: f.Expression, inputs: Codes) -> f.Expression:
    """With the fields' signals in place of the fields. A qualitative field can only be compared with a state."""
    codes = {code.name: (code, span) for code, span in inputs.with_spans()}

    def state_test(part: f.Expression) -> f.Expression:
        match part:
            case f.Compare("=" | "<>" as relation, f.Value(name), other) | f.Compare(
                "=" | "<>" as relation, other, f.Value(name)
            ) if isinstance(code := codes[name][0], StateCode):
                text = other.text if isinstance(other, f.Text) else f.unparse(other)
                state = int(code.match(Column(name, np.zeros(1), (text,)))[0])
                if state < 0:
                    raise UserError(tr("No training row has {name} = {state}.").format(name=name, state=text))
                two = len(code.states) == 2
                test = signal(codes[name][1].start + (0 if two else state))
                return 1 - test if (relation == "<>") != (two and state == 0) else test
        return part

    numbers = {
        f.Value(name): signal(span.start) for name, (code, span) in codes.items() if isinstance(code, NumberCode)
    }
    expression = f.substitute(f.rewrite(expression, state_test), numbers)
    if left := f.fields_in(expression):
        message = tr('“{name}” is qualitative, so the equation can only compare it with a state: ({name} = "{state}").')
        code = codes[left[0]][0]
        raise UserError(message.format(name=code.name, state=getattr(code, "states", ("",))[0]))
    if any(isinstance(part, f.Text) for part in f.walk(expression)):
        raise UserError(tr("In an equation, a text can only be the state of a qualitative input."))
    return expression


def read(text: str, inputs: Codes, outputs: Outputs) -> Equation:
    """From one for each output, such as `rate = a*conc/(b + conc)`. Every word that is no field is a constant."""
    if len(outputs.numbers) < len(outputs):
        raise UserError(tr("An equation predicts numbers, so every output must be quantitative."))
    lines, names = equation_texts(text), [output.name for output in outputs]
    if len(lines) != len(names):
        raise UserError(tr("Give one equation for each output: {names}.").format(names=", ".join(names)))
    fields, texts = [*(code.name for code in inputs), *names], [code.name for code in inputs if code.qualitative]
    expressions: dict[str, f.Expression] = {}
    for line, usual in zip(lines, names, strict=True):
        given, expression = f.parse_equation(line, fields, texts=texts, constants=True)
        name = usual if given in (None, "y") and usual not in expressions else given or usual
        name = next((output for output in names if folded(output) == folded(name)), name)
        if name not in names or name in expressions or set(f.fields_in(expression)) & set(names):
            raise UserError(tr("An equation has its output on the left alone, as in “{name} = …”.").format(name=usual))
        if not f.fields_in(expression):
            raise UserError(
                tr("The equation uses none of the inputs: {names}.").format(names=", ".join(fields[: len(inputs)]))
            )
        expressions[name] = _on_signals(expression, inputs)
    constants = [name for output in names for name in f.parameters_in(expressions[output])]
    if len(set(constants)) < len(constants):
        raise UserError(tr("Each equation needs constants of its own."))
    if len(constants) > MOST_CONSTANTS:
        raise UserError(tr("An equation has at most {count} constants.").format(count=MOST_CONSTANTS))
    ordered = tuple(expressions[name] for name in names)
    return Equation(inputs.width, ordered, tuple(Constant(name, 1.0) for name in constants), typed=True)


def _starts(count: int, inputs: np.ndarray, target: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Values that constants might have: 1, or the size of the target or of an input, or a ratio of those, blurred."""
    sizes = np.median(np.abs(inputs), axis=1)
    sizes = np.append(sizes[sizes > 0], 1.0)
    shape = (STARTS, count)
    starts = (np.abs(target).mean() or 1.0) ** random.choice([0, 0, 1, 1, -1], shape)
    starts = starts * random.choice(sizes, shape) ** random.choice([0, 0, 0, 1, 1, -1, -1, -2], shape)
    starts *= random.choice([1, 1, 1, -1], shape) * np.exp(
        random.normal(size=shape) * random.uniform(0, 2, (STARTS, 1))
    )
    starts[0] = 1.0
    return starts


def _best_values(model: Equation, output: int, rows: Rows, random: np.random.Generator) -> dict[str, float]:
    inputs, target = rows.inputs[:, : rows.size], rows.targets[output, : rows.size]
    recording = Recording(model.expressions[output], model.values, inputs)
    sheet, count = recording.sheet(target, np.sqrt(rows.shares[0, : rows.size])), len(recording.names)
    first = recording.fit(sheet, 0, 0.0)
    starts = _starts(count, inputs[model.used_inputs], target, random)
    fits = [
        first._replace(numbers=np.append(start, first.numbers[count:])) for start in starts[: STARTS if count else 1]
    ]

    def is_resolved(fit: Fit) -> bool:
        recording.run(sheet, fit.numbers)
        return not recording.is_aliased(sheet, NYQUIST)

    for steps, survivors in ROUNDS:
        for place, fit in enumerate(fits):
            # Some constants are best moved by their logarithms, and nobody knows which.
            recording.scaled[:count] = random.random(count) < 0.5 * (place % 3)
            fits[place] = recording.fit(sheet, steps, 1e-10, fit)
        fits = sorted(filter(is_finite, fits), key=lambda fit: fit.loss)
        fits = list(islice(filter(is_resolved, fits), survivors)) or fits[:survivors]
    if not fits:
        raise UserError(
            tr("No constants give the equation a value on every row. Look for a zero or a negative number.")
        )

    def plainness(fit: Fit) -> tuple[int, float]:
        return int(np.sum(fit.numbers[:count] < 0)), float(np.abs(fit.numbers[:count]).sum())

    best = min((fit for fit in fits if fit.loss <= fits[0].loss * (1 + EQUAL)), key=plainness)
    return dict(zip(recording.names, best.numbers.tolist(), strict=False))


def _fit(task: Task, text: str, fold: int | None) -> list[Candidate]:
    network = task.network
    inputs, outputs = plain_codes(network.inputs), unbounded(network.design, network.outputs.unscaled())
    model, rows = read(text, inputs, outputs), task.coded(inputs, outputs, task.learning_rows(fold))
    if fold is None and rows.size <= len(model.constants):
        raise UserError(tr("The equation needs more rows than it has constants."))
    random, values = np.random.default_rng([network.design.seed, 5]), dict[str, float]()
    for output in range(len(outputs)):
        values |= _best_values(model, output, sample(rows, TRIAL_ROWS), random)
    model = fitted(model.with_values(values[constant.name] for constant in model.constants), rows)
    if fold is None and not obeys(replace(network, inputs=inputs, model=model), model, rows):
        raise UserError(tr("The fitted equation does not keep its inputs rising or falling as asked."))
    return [Candidate(model, inputs, outputs, np.inf, "typed")]


def jobs(committee: Committee, fold: int | None, caps: Caps) -> list[Callable[[], list[Candidate]]]:
    return [partial(_fit, committee.task, caps.equation, fold)] if caps.equation.strip() else []
