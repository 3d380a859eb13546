"""The model as one SELECT for SQLite, over a table named `cases`. NULL is a gap, and no answer."""

import math
from collections import defaultdict
from collections.abc import Iterator

from neuropro import formula as f
from neuropro.errors import UserError
from neuropro.export.code.printing import SourcePrinter, packed
from neuropro.export.program import UNSEEN, Program, Reader, Target, lower
from neuropro.formula.printing import ATOM, PRODUCT, SUM, Printed, digits
from neuropro.formula.texts import one_line
from neuropro.language import tr
from neuropro.tables.cells import PLAIN_GAPS

MOST_COLUMNS = 2000  # of one step: SQLite's own limit
TARGET = Target("sql", has_functions=False, most_depth=3)  # SQLite's parser has a shallow stack

_NEVER_INFINITE = frozenset(("abs", "iferror", "max", "min", "sqrt", "tanh"))
_SPACES = ("' '", "char(160)", "char(9)", "char(10)", "char(13)")


def _name(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _string(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _finite(text: str) -> str:
    """SQLite gives NULL for an undefined value, but infinity for an overflow."""
    return f"NULLIF(NULLIF({text}, 9e999), -9e999)"


def _pattern(text: str) -> str:
    """A GLOB that takes a text in any letter case; SQLite's own lower() knows only English letters."""

    def letter(sign: str) -> str:
        cases = sorted({sign} | {case for case in (sign.lower(), sign.upper()) if len(case) == 1})
        return "[" + "".join(cases) + "]" if len(cases) > 1 or sign in "*?[" else sign

    return _string("".join(map(letter, "".join(text.split()))))


class _Sql(SourcePrinter):
    nan = "NULL"

    def __init__(self, program: Program) -> None:
        self.places = {reader.field.name: place for place, reader in enumerate(program.readers, 1)}

    def value(self, field: str) -> str:
        return f"given{self.places[field]}"

    def quotient(self, top: f.Expression, bottom: f.Expression) -> Printed:
        if f.constant_of(bottom):
            return super().quotient(top, bottom)
        return f"{self.say(top, PRODUCT)} / NULLIF({self.say(bottom)}, 0)", PRODUCT

    def power(self, base: f.Expression, exponent: f.Expression) -> Printed:
        return _finite(self.called("POWER", base, exponent)[0]), ATOM

    def compare(self, relation: f.Relation, left: f.Expression, right: f.Expression) -> Printed:
        return f"1.0 * ({super().compare(relation, left, right)[0]})", PRODUCT

    def choice(self, condition: f.Expression, then: f.Expression, otherwise: f.Expression) -> Printed:
        test = condition if isinstance(condition, f.Compare) else f.Compare("<>", condition, f.number(0))
        holds, _ = super().compare(test.relation, test.left, test.right)
        return f"CASE {holds} WHEN 1 THEN {self.say(then)} WHEN 0 THEN {self.say(otherwise)} END", ATOM

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        if name == "isblank":
            return f"1.0 * ({self.say(arguments[0], SUM)} IS NULL)", PRODUCT
        text, _ = self.called(str(f.FUNCTIONS[name].spelling("sql")), *arguments)
        return text if name in _NEVER_INFINITE else _finite(text), ATOM

    def lookup(self, lookup: f.Lookup) -> Printed:
        x, xs, ys = self.say(lookup.argument, SUM), lookup.xs, lookup.ys
        cases = [f"WHEN {x} < {digits(xs[0])} THEN {digits(ys[0])}"]
        for k in range(len(xs) - 1):
            piece = f.linear(lookup.argument - xs[k], (ys[k + 1] - ys[k]) / (xs[k + 1] - xs[k]), ys[k])
            cases.append(f"WHEN {x} < {digits(xs[k + 1])} THEN {self.say(piece)}")
        cases.append(f"WHEN {x} IS NOT NULL THEN {digits(ys[-1])}")
        return "CASE " + "\n        ".join(cases) + " END", ATOM

    def reading(self, reader: Reader, place: int) -> str:
        """The field as a number, from the cell's text without spaces and from the number that it spells."""
        text, number = f"text{place}", f"number{place}"
        patterns = {_pattern(spelling): value for spelling, value in (reader.spellings | reader.folded).items()}
        cases = [f"WHEN {text} GLOB {pattern} THEN {self.number(value)}" for pattern, value in patterns.items()]
        cases += [f"WHEN {number} = {digits(code)} THEN {self.number(value)}" for code, value in reader.codes.items()]
        cases.append(f"WHEN {text} <> '' THEN {digits(UNSEEN)}" if reader.states else f"ELSE {number}")
        return "CASE " + "\n        ".join(cases) + " END" if len(cases) > 1 or reader.states else number


def _spaceless(cell: str) -> str:
    for space in _SPACES:
        cell = f"REPLACE({cell}, {space}, '')"
    return cell


def _spelled_number(place: int) -> str:
    """Comparing a number with a text turns the text into a number, but only if the whole of it is one."""
    cell, text = f"cell{place}", f"REPLACE(REPLACE(text{place}, ',', '.'), char(8722), '-')"
    return (
        f"CASE WHEN typeof({cell}) <> 'text' THEN 1.0 * {cell}\n"
        f"        WHEN CAST({text} AS REAL) = {text} THEN CAST({text} AS REAL) END"
    )


def _readable(program: Program) -> str:
    """Whether every quantitative field holds a number, a gap, or a word that is replaced."""
    gaps = ", ".join(map(_string, sorted(PLAIN_GAPS)))
    tests = []
    for place, reader in enumerate(program.readers, 1):
        words = "".join(f" OR text{place} GLOB {_pattern(word)}" for word in reader.spellings)
        if not reader.states:
            tests.append(f"(number{place} IS NOT NULL OR COALESCE(text{place}, '') IN ({gaps}){words})")
    return "\n        AND ".join(tests) or "1"


Step = dict[str, tuple[str, str]]  # each new column's expression and remark


def _steps(program: Program, printer: _Sql) -> Iterator[tuple[Step, list[str]]]:
    """Each step's new columns, and the earlier columns that later steps still read."""
    places = range(1, len(program.readers) + 1)
    cells = [f"cell{place}" for place in places]
    texts: Step = {f"text{place}": (_spaceless(f"cell{place}"), "") for place in places}
    yield texts, cells
    yield {f"number{place}": (_spelled_number(place), "") for place in places}, [*cells, *texts]
    readers = zip(places, program.readers, strict=True)
    given = {f"given{place}": (printer.reading(reader, place), reader.field.name) for place, reader in readers}
    yield given | {"readable": (_readable(program), "")}, cells
    made, last_read = dict.fromkeys(given, 0), defaultdict[str, float](float)
    stages = defaultdict[int, Step](dict)
    for line in program.lines_for(column.value for column in program.columns):
        reads = [printer.say(part) for part in f.walk(line.expression) if isinstance(part, f.Ref | f.Value)]
        made[line.key] = stage = 1 + max((made[key] for key in reads), default=0)
        stages[stage][line.key] = printer.say(line.expression), line.name
        last_read.update({key: max(last_read[key], stage) for key in reads})
    last_read.update({column.value.key: math.inf for column in program.columns})
    for stage in sorted(stages):
        yield stages[stage], [*cells, "readable", *(key for key in made if made[key] < stage < last_read[key])]


def _select(number: int, step: Step, kept: list[str]) -> str:
    if len(step) + len(kept) > MOST_COLUMNS:
        message = tr("This network needs {count} columns, and SQLite allows {most}. Simplify it first.")
        raise UserError(message.format(count=len(step) + len(kept), most=MOST_COLUMNS))
    columns = [
        (f"-- {one_line(remark)}\n      " if remark else "") + f"{expression} AS {key}"
        for key, (expression, remark) in step.items()
    ]
    listed = "\n      ".join([*packed([f"{key}," for key in kept]), ",\n      ".join(columns)])
    return f"  step{number} AS MATERIALIZED (\n    SELECT {listed}\n    FROM step{number - 1}\n  )"


def _constant(program: Program) -> str:
    """For a model that reads no field."""
    values, columns = program.work_through({}), ["cases.*"]
    for column in program.columns:
        value = float(values.value(column.value))
        text = _string(column.states[int(value)]) if column.states else _Sql(program).number(value)
        columns.append(f"{text} AS {_name(column.name)}")
    return f"SELECT {', '.join(columns)} FROM cases;\n"


def source(formula: f.Formula) -> str:
    """Each distinct row of inputs is worked through once, and the answers are joined to the table."""
    program = lower(formula, TARGET)
    if not program.readers:
        return _constant(program)
    fields = [f"cases.{_name(field.name)}" for field in formula.asked]
    cells = [f"cell{place}" for place in range(1, len(fields) + 1)]
    first = ",\n      ".join(f"{field} AS {cell}" for field, cell in zip(fields, cells, strict=True))
    steps = [f"  step0 AS MATERIALIZED (\n    SELECT DISTINCT {first}\n    FROM cases\n  )"]
    steps += [_select(number, *step) for number, step in enumerate(_steps(program, _Sql(program)), 1)]
    keys, results = [column.value.key for column in program.columns], []
    for column in program.columns:
        value = f"answers.{column.value.key}"
        states = "".join(f" WHEN {place} THEN {_string(state)}" for place, state in enumerate(column.states))
        results.append(f"  {f'CASE {value}{states} END' if states else _finite(value)} AS {_name(column.name)}")
    remarks = (
        tr("A model made with NeuroPro."),
        tr("It runs in SQLite 3.35 or later, over a table named cases. NULL is a gap, and stands for no answer."),
    )
    lines = [
        "SELECT",
        *(f"  -- {remark}" for remark in remarks),
        ",\n".join(["  cases.*", *results]),
        "FROM cases LEFT JOIN (\n  WITH",
        ",\n".join(steps),
        f"  SELECT {', '.join([*cells, *keys])} FROM step{len(steps) - 1} WHERE readable",
        # After many steps SQLite 3.40 expects few rows, builds no index for the join, and takes quadratic time.
        "  -- " + tr("This adds no row; it tells SQLite how many to expect."),
        f"  UNION ALL SELECT {', '.join([*fields, *['NULL'] * len(keys)])} FROM cases WHERE 0",
        f") AS answers ON ({', '.join(fields)})\n  IS ({', '.join(f'answers.{cell}' for cell in cells)});",
    ]
    return "\n".join(lines) + "\n"
