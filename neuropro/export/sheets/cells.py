"""A formula as a chain of spreadsheet cells, each within Excel's limits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from xlsxwriter.utility import quote_sheetname, xl_range_abs

from neuropro import formula as f
from neuropro.export.program import Column, Program, Reader, Target, lower
from neuropro.export.sheets.excel import ExcelPrinter
from neuropro.formula.printing import ATOM, Printed
from neuropro.formula.texts import fold, number_in, one_line
from neuropro.language import tr

Content = float | str
MOST_ARGUMENTS = 250
FIRST_DATE, LAST_DATE = 10_959, 73_050  # the years 1930 to 2099, which a typed 1.5 or 5.35 can turn into
DATE_MARGIN = 10  # such a whole number is taken for a date if it is so many times the largest in the data
DECIMAL_MARK = "MID(1/2,2,1)"  # of whoever opens the workbook


@dataclass(frozen=True)
class Cell:
    """In `text`, {3} stands for the address of the chain's fourth cell, and {given[3]} for that of the fourth input.

    {in_use} is 1 if a row without inputs is a case all the same, and 0 if it lies below the last case.
    """

    name: str
    text: str
    value: Content  # for the example case
    idle: Content  # for an empty row


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""').replace("{", "{{").replace("}", "}}") + '"'


def _spaceless(address: str) -> str:
    return f'SUBSTITUTE(SUBSTITUTE(CLEAN({address})," ",""),"\xa0","")'


def folded(address: str) -> str:
    """As `fold`, near enough."""
    return f"LOWER({_spaceless(address)})"


def is_date(address: str, field: f.Input) -> str:
    """A date is a number to Excel. Its cell's format tells it apart; and where that is lost, its size may."""
    test = f'LEFT(CELL("format",{address}),1)="D"'
    least = max(FIRST_DATE, math.ceil(min(DATE_MARGIN * max(abs(field.low), abs(field.high)), LAST_DATE)))
    if least < LAST_DATE:
        test = f"OR({test},AND({address}>={least},{address}<={LAST_DATE},{address}=INT({address})))"
    return f"IF(ISNUMBER({address}),{test},FALSE)"


def _typed_number(address: str) -> str:
    """A text with either decimal mark as a number. An exponent is added, so that 1/5 or 1-5 is not read as a date."""
    exponent = f'IF(ISERROR(VALUE(MID({address},SEARCH("e",{address})-1,1))),"E0","")'
    text = f'SUBSTITUTE({_spaceless(address)},"−","-")'
    point, comma = (f'VALUE(SUBSTITUTE({text},"{mark}",{DECIMAL_MARK})&{exponent})' for mark in ".,")
    return f"IFERROR({point},{comma})"


class Lists:
    """The sheet of states and nodes, which are stacked one under another."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rows: list[Sequence[Content | None]] = []
        self.keyed: list[int] = []  # the rows whose fifth column is the folded text of the first

    def add(self, title: str, *columns: Sequence[Content | None]) -> list[str]:
        """Returns the range of each column, and of one more."""
        first = len(self.rows) + 1
        self.rows += [[title], *zip(*columns, strict=True)]
        sheet = quote_sheetname(self.name)
        return [f"{sheet}!{xl_range_abs(first, k, len(self.rows) - 1, k)}" for k in range(len(columns) + 1)]

    def add_spellings(self, reader: Reader, spellings: dict[str, float]) -> list[str]:
        """The ranges of the texts, their places, their values, their codes and their folded texts."""
        codes = [number_in(text) if number_in(text) in reader.codes else None for text in spellings]
        places = range(1, len(spellings) + 1)
        ranges = self.add(reader.field.name, list(spellings), places, list(spellings.values()), codes)
        self.keyed += range(len(self.rows) - len(spellings), len(self.rows))
        return ranges


def shown_states(formula: f.Formula, name: str, states: Sequence[str]) -> list[str]:
    """The meanings of a field's codes, unless one of them could be taken for another state."""
    shown = [formula.caption(name).meaning(state) for state in states]
    owners = {fold(state): place for place, state in enumerate(states)}
    clear = all(owners.setdefault(fold(text), place) == place for place, text in enumerate(shown))
    return shown if clear else list(states)


def _example_scope(program: Program) -> f.Scope:
    """Every line's value in two rows: the example, and an empty one."""
    given, example = {}, f.example(program.formula)
    for reader in program.readers:
        value = example[reader.field.name]
        given[reader.field.name] = np.array([reader.states.index(value) if isinstance(value, str) else value, np.nan])
    return program.work_through(given)


class Chain(ExcelPrinter):
    """`cells` work the formula through; `results` are what the user looks at; `choices` are for drop-down lists.

    The first cells read the inputs. In them, and in the program's gappy lines, an empty text stands for undefined.
    """

    def __init__(self, formula: f.Formula, lists: Lists) -> None:
        self.program = program = lower(formula, Target("excel", has_functions=False))
        self.lists, self.example = lists, f.example(formula)
        self.cells: list[Cell] = []
        self.choices: dict[str, str] = {}
        self.addresses: dict[f.Expression, str] = {}
        self._scope = _example_scope(program)
        for place, reader in enumerate(program.readers):
            self._read(reader, f"{{given[{place}]}}")
        self.columns = [column for output in program.outputs for column in output.shown]
        flags = [flag for check in program.checks for flag in (check.known, check.outside)]
        for line in program.lines_for([*flags, program.remote, *(column.value for column in self.columns)]):
            text = self.say(line.expression)
            text = f'IFERROR({text},"")' if line.key in program.gappy else text
            self._add(f.Ref(line.key), line.name, text)
        checks = program.checks
        known = self._count(tr("Inputs known"), [check.known for check in checks])
        outside = self._count(tr("Inputs outside the range"), [check.outside for check in checks if check.outside])
        # It comes last, so that a row which was filled down only in part has no answer instead of a wrong one.
        reads, given = f"{{0}}:{{{len(program.readers) - 1}}}", f"{{{len(self.cells)}}}"
        state = f"IF(ISERROR(SUM({reads})),-1,IF(COUNT({reads})>0,1,{{in_use}}))" if program.readers else "1"
        self.cells.append(Cell(tr("Row in use"), state, 1, 0))
        self.results = [self._result(column, given) for column in self.columns]
        self.note = self._note(given, f"{known}<{len(checks)}", f"{outside}>0")

    def _add(self, node: f.Expression, name: str, text: str) -> None:
        blank = "" if self._may_be_blank(node) else "#N/A"
        value, idle = (blank if math.isnan(value) else value for value in self._values(node))
        self.addresses[node] = f"{{{len(self.cells)}}}"
        self.cells.append(Cell(name, text, value, idle))

    def _values(self, node: f.Expression) -> list[float]:
        """For the example, and for an empty row: a workbook stores them for viewers that do not calculate."""
        return list(np.broadcast_to(self._scope.value(node), 2).tolist())

    def _may_be_blank(self, node: f.Expression) -> bool:
        return isinstance(node, f.Value) or (isinstance(node, f.Ref) and node.key in self.program.gappy)

    def _read(self, reader: Reader, given: str) -> None:
        """A number, or the number of a state; empty for a gap, and an error for what is not a number."""
        name, spellings = reader.field.name, reader.spellings
        text = f"IF(ISNUMBER({given}),IF({is_date(given, reader.field)},NA(),{given}),{_typed_number(given)})"
        if reader.states:
            shown = shown_states(self.program.formula, name, reader.field.states)
            self.choices[name] = self.lists.add(name, shown)[0]
            spelled = reader.folded
            meanings = {meaning: float(place) for place, meaning in enumerate(shown) if fold(meaning) not in spelled}
            spellings, text = spellings | meanings, "-1"
        if spellings:
            _, places, values, codes, keys = self.lists.add_spellings(reader, spellings)
            key = f'IF(ISLOGICAL({given}),IF({given},"true","false"),{folded(given)})'
            if reader.codes:
                code = f"IF(ISNUMBER({given}),{given},{_typed_number(given)})"
                text = f"IFERROR(INDEX({values},MATCH({code},{codes},0)),{text})"
            # MATCH would take * and ? in a state for wildcards.
            text = f"IFERROR(INDEX({values},MATCH(SUMPRODUCT(EXACT({keys},{key})*{places}),{places},0)),{text})"
        self._add(f.Value(name), name, f'IF(TRIM({given})="","",{text})')

    def _result(self, column: Column, given: str) -> Cell:
        address, value = self.addresses[column.value], self._values(column.value)[0]
        cell = Cell(column.title, address, "" if math.isnan(value) else value, "")
        if column.states:
            states = self.lists.add(column.title, column.states)[0]
            state = "" if math.isnan(value) else one_line(column.states[int(value)])
            cell = replace(cell, text=f'IF({address}="","",INDEX({states},{address}+1))', value=state)
        return replace(cell, text=f'IF({given}<1,"",{cell.text})')

    def _count(self, name: str, flags: Sequence[f.Ref]) -> str:
        """The address of a cell that adds up some flags. SUM takes only so many arguments."""
        total, values = "0", np.zeros(2)
        for start in range(0, len(flags), MOST_ARGUMENTS):
            part = flags[start : start + MOST_ARGUMENTS]
            values += np.sum([self._values(flag) for flag in part], axis=0)
            addresses = ",".join(self.addresses[flag] for flag in part)
            self.cells.append(Cell(name, f"{total}+SUM({addresses})".removeprefix("0+"), *values.tolist()))
            total = f"{{{len(self.cells) - 1}}}"
        return total

    def _note(self, given: str, filled: str, outside: str) -> Cell:
        outputs = self.program.outputs
        unanswered = "OR(" + ",".join(f'{self.addresses[output.value]}=""' for output in outputs) + ")"
        cases = [
            (f"ISBLANK({given})", tr("Fill all the grey columns down to this row.")),
            (f"{given}<0", tr("An input is not a number.")),
            (f"{given}=0", ""),
            (f"AND({unanswered},{filled})", tr("There is no answer without more inputs.")),
            (unanswered, tr("The formula is undefined for these values.")),
            (filled, tr("A gap or an unknown state was filled in.")),
            (outside, tr("A value is outside the training range.")),
        ]
        if self.program.remote:
            caution = tr("This combination of inputs is far from the training rows.")
            cases.append((f"{self.addresses[self.program.remote]}>0", caution))
        text = "".join(f"IF({test},{quoted(words)}," for test, words in cases) + '""' + ")" * len(cases)
        return Cell(tr("Note"), text, "", "")

    def _defined(self, node: f.Expression) -> str:
        address = self.addresses[node]
        return f'IF({address}="",NA(),{address})' if self._may_be_blank(node) else address

    def ref(self, key: str) -> str:
        return self._defined(f.Ref(key))

    def value(self, field: str) -> str:
        return self._defined(f.Value(field))

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        if name == "isblank" and self._may_be_blank(arguments[0]):
            return f"IF(ISNUMBER({self.addresses[arguments[0]]}),0,1)", ATOM
        if name == "iferror" and self._may_be_blank(arguments[0]):
            address = self.addresses[arguments[0]]
            return f"IF(ISNUMBER({address}),{address},{self.say(arguments[1])})", ATOM
        return super().call(name, arguments)

    def lookup(self, lookup: f.Lookup) -> Printed:
        slopes = np.append(np.diff(lookup.ys) / np.diff(lookup.xs), 0).tolist()
        xs, ys, slope, _ = self.lists.add(tr("Nodes: argument, value, slope"), lookup.xs, lookup.ys, slopes)
        x = self.say(f.call("max", lookup.argument, lookup.xs[0]))
        at = f"IFERROR(MATCH({x},{xs},1),1)"  # Excel keeps 15 digits, which may put the first node just above x
        return f"(INDEX({ys},{at})+INDEX({slope},{at})*({x}-INDEX({xs},{at})))", ATOM
