"""A formula as a chain of spreadsheet cells, each within Excel's limits and with no function newer than Excel 2007."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from xlsxwriter.utility import quote_sheetname, xl_range_abs

from neuropro import formula as f
from neuropro.engine.analysis.working import Working
from neuropro.engine.data.coding import state_numbers
from neuropro.export.printing import Printer, digits, one_line
from neuropro.language import tr

MOST_PARTS = 150  # of one cell's expression; Excel allows 8,192 characters, and 255 arguments
Content = float | str


@dataclass(frozen=True)
class Cell:
    """In `text`, {3} stands for the address of the chain's fourth cell, and {given[3]} for that of the fourth input."""

    name: str
    text: str
    value: Content  # for the example case
    idle: Content  # for an empty row


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""').replace("{", "{{").replace("}", "}}") + '"'


def folded(address: str) -> str:
    """As `tables.fold`, near enough."""
    return f'LOWER(SUBSTITUTE(SUBSTITUTE(CLEAN({address})," ",""),"\xa0",""))'


class Lists:
    """The sheet of states and nodes, which are stacked one under another."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rows: list[Sequence[Content | None]] = []
        self.keyed: list[int] = []  # the rows whose fourth column is the folded state

    def add(self, title: str, *columns: Sequence[Content | None]) -> list[str]:
        """Returns the range of each column, and of one more."""
        first = len(self.rows) + 1
        self.rows += [[title], *zip(*columns, strict=True)]
        sheet = quote_sheetname(self.name)
        return [f"{sheet}!{xl_range_abs(first, k, len(self.rows) - 1, k)}" for k in range(len(columns) + 1)]

    def add_states(self, one: f.Input) -> list[str]:
        codes, count = {index: number for number, index in state_numbers(one.states).items()}, len(one.states)
        ranges = self.add(one.name, one.states, range(1, count + 1), [codes.get(index) for index in range(count)])
        self.keyed += range(len(self.rows) - count, len(self.rows))
        return ranges


class Chain(Printer):
    """`cells` work the formula through; `results` are what the user looks at; `choices` are for drop-down lists."""

    times, over = "*", "/"

    def __init__(self, formula: f.Formula, lists: Lists) -> None:
        super().__init__(formula)
        self.lists, self.working = lists, Working(formula, {})
        self.cells: list[Cell] = []
        self.choices: dict[str, str] = {}
        self._addresses: dict[str, str] = {}
        for index, one in enumerate(formula.inputs):
            self._read(one, f"{{given[{index}]}}")
        self.outside = {one.name: self._outside(one) for one in formula.inputs if not one.states}
        for line in formula.lines:
            self._addresses[line.key] = self._address(self._cell(line.name, self._lowered(line.name, line.expression)))
        answers = [cell for answer in formula.answers for cell in self._answer(answer)]
        # It comes last, so that a row which was filled down only in part has no answer instead of a wrong one.
        count, reads = len(formula.inputs), f"{{0}}:{{{len(formula.inputs) - 1}}}"
        known = self._add(tr("Inputs known"), f"IF(ISERROR(SUM({reads})),-1,COUNT({reads}))", count, 0)
        least = count if any(one.fill is None for one in formula.inputs) else 1
        self.results = [replace(one, text=f'IF({known}<{least},"",{one.text})') for one in answers]
        self.note = self._note(known, least)

    def _add(self, name: str, text: str, value: Content, idle: Content | None = None) -> str:
        self.cells.append(Cell(name, text, value, value if idle is None else idle))
        return f"{{{len(self.cells) - 1}}}"

    def _read(self, one: f.Input, given: str) -> None:
        """A number, or the number of a state; empty for a gap."""
        case = self.working.case[one.name]
        if not one.states:
            self._add(one.name, f'IF(ISNUMBER({given}),{given},IF(TRIM({given})="","",VALUE({given})))', case, "")
            return
        self.choices[one.name], numbers, codes, keys = self.lists.add_states(one)
        key = f'IF(ISLOGICAL({given}),IF({given},"true","false"),{folded(given)})'
        # MATCH would take * and ? in a state for wildcards.
        by_text = f"MATCH(SUMPRODUCT(EXACT({keys},{key})*{numbers}),{numbers},0)"
        by_number = f'IFERROR(MATCH(VALUE({given}),{codes},0),"")' if state_numbers(one.states) else '""'
        text = f'IF(TRIM({given})="","",IFERROR({by_text},{by_number}))'
        self._add(one.name, text, one.states.index(str(case)) + 1, "")

    def _outside(self, one: f.Input) -> str:
        read = f"{{{self.places[one.name]}}}"
        text = f"IF(ISNUMBER({read}),({read}<{self.number(one.low)})+({read}>{self.number(one.high)}),0)"
        return self._add(tr("{name}: outside the training range").format(name=one.name), text, 0)

    def _note(self, known: str, least: int) -> Cell:
        flags = list(self.outside.values())
        cases = [
            (f"ISBLANK({known})", tr("Fill all the grey columns down to this row.")),
            (f"{known}<0", tr("An input is not a number.")),
            (f"{known}=0", ""),
            *([(f"{known}<{least}", tr("Every input is needed."))] if least > 1 else []),
            (f"{known}<{len(self.formula.inputs)}", tr("A gap or an unknown state was filled in.")),
            *([(f"SUM({flags[0]}:{flags[-1]})>0", tr("A value is outside the training range."))] if flags else []),
        ]
        text = "".join(f"IF({test},{quoted(words)}," for test, words in cases) + '""' + ")" * len(cases)
        return Cell(tr("Note"), text, "", "")

    def _answer(self, answer: f.NumberAnswer | f.ClassAnswer) -> list[Cell]:
        value = self.working.answer(answer)
        if isinstance(answer, f.NumberAnswer):
            return [Cell(answer.name, self.say(self._lowered(answer.name, answer.expression)), value, "")]
        lowered = [self._lowered(answer.name, vote) for vote in answer.votes]
        refs = [self._cell(f"{answer.name}: {state}", vote) for state, vote in zip(answer.states, lowered, strict=True)]
        votes = f"{self._address(refs[0])}:{self._address(refs[-1])}"
        states = self.lists.add(answer.name, answer.states)[0]
        cells = [Cell(answer.name, f"INDEX({states},MATCH(MAX({votes}),{votes},0))", one_line(str(value)), "")]
        if answer.gain is not None:
            values = np.array([self.working.value(ref) for ref in refs])
            chance = float(1 / np.exp(answer.gain * (values - values.max())).sum())
            text = f"1/SUMPRODUCT(EXP({self.number(answer.gain)}*({votes}-MAX({votes}))))"
            cells.append(Cell(tr("{name}: probability").format(name=answer.name), text, chance, ""))
        return cells

    def _cell(self, name: str, expression: f.Expression) -> f.Ref:
        value = self.working.value(expression)
        key = self._add(name, self.say(expression), value)
        self.working.lines[key], self._addresses[key] = value, key
        return f.Ref(key)

    def _address(self, ref: f.Ref) -> str:
        return self._addresses[ref.key]

    def _lowered(self, name: str, expression: f.Expression, argument: f.Expression | None = None) -> f.Expression:
        """With functions written out, and with whatever is long or is needed twice moved to cells of its own."""

        def lower(part: f.Expression) -> f.Expression:
            return self._lowered(name, part, argument)

        def moved(part: f.Expression) -> f.Expression:
            return part if isinstance(part, f.Ref) else self._cell(tr("{name}: part").format(name=name), part)

        def small(part: f.Expression) -> f.Expression:
            return moved(lowered) if _size(lowered := lower(part)) > MOST_PARTS // 8 else lowered

        def gathered(
            items: list, join: Callable[[tuple], f.Expression], wrap: Callable[[f.Expression], object]
        ) -> tuple:
            while _size(join(tuple(items))) > MOST_PARTS:
                step = max(2, MOST_PARTS // max(_size(join((item,))) - 1 for item in items))
                items = [wrap(moved(join(tuple(items[k : k + step])))) for k in range(0, len(items), step)]
            return tuple(items)

        match expression:
            case f.Argument():
                assert argument is not None
                return argument
            case f.Sum(terms, constant):
                parts = [(weight, small(term)) for weight, term in terms]
                return f.Sum(gathered(parts, f.Sum, lambda part: (1.0, part)), constant)
            case f.Product(left, right) | f.Quotient(left, right):
                return type(expression)(small(left), small(right))
            case f.Call(call, arguments):
                return f.Call(
                    call, gathered(list(map(small, arguments)), lambda own: f.Call(call, own), lambda own: own)
                )
            case f.Apply(function, inner):
                return self._lowered(name, function.body, moved(lower(inner)))
            case f.Lookup(inner, xs, ys):
                within = f.Call("min", (f.Call("max", (small(inner), f.number(xs[0]))), f.number(xs[-1])))
                return moved(f.Lookup(moved(within), xs, ys))
        return expression

    def number(self, value: float) -> str:
        return digits(value if abs(value) > 1e-307 else 0).removesuffix(".0").upper()

    def total(self, terms: list[str]) -> str:
        return "".join(term[0] + term[2:] for term in terms).removeprefix("+")

    def ref(self, key: str) -> str:
        return self._addresses[key]

    def value(self, field: str) -> str:
        read = f"{{{self.places[field]}}}"
        return f'IF({read}="",{self.number(float(self.working.case[field]))},{read})'

    def is_state(self, field: str, state: str) -> str:
        place = self.places[field]
        holds = f"{{{place}}}={self.formula.inputs[place].states.index(state) + 1}"
        return f'IF(OR({holds},{{{place}}}=""),1,-1)' if state == self.working.case[field] else f"IF({holds},1,-1)"

    def call(self, name: str, arguments: list[str]) -> str:
        return f"IF({arguments[0]}>0,1,0)" if name == "step" else f"{name.upper()}({','.join(arguments)})"

    def lookup(self, lookup: f.Lookup) -> str:
        slopes = np.append(np.diff(lookup.ys) / np.diff(lookup.xs), 0).tolist()
        xs, ys, slope, _ = self.lists.add(tr("Nodes: argument, value, slope"), lookup.xs, lookup.ys, slopes)
        x = self.say(lookup.argument)
        at = f"IFERROR(MATCH({x},{xs},1),1)"  # Excel keeps 15 digits, which may put the first node just above x
        return f"(INDEX({ys},{at})+INDEX({slope},{at})*({x}-INDEX({xs},{at})))"


def _size(expression: f.Expression) -> int:
    return sum(3 if isinstance(part, f.Value | f.IsState) else 1 for part in f.walk(expression))
