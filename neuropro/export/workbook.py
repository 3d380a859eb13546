"""The network as an Excel workbook with live formulas: a calculator for one case, and a sheet for many."""

import math
from collections.abc import Callable
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_col_to_name

from neuropro import formula as f
from neuropro.engine.data.coding import short
from neuropro.errors import UserError
from neuropro.export.cells import Cell, Chain, Lists, folded, quoted
from neuropro.export.printing import one_line
from neuropro.export.verbal import number
from neuropro.language import tr

MOST_COLUMNS = 16_384
READY_ROWS, READY_LETTERS = 200, 1_500_000  # rows that come with their formulas, as far as so much text allows

_LINE = {"bottom": 1, "bottom_color": "#D0D5DB", "valign": "vcenter"}
_BOX = {"border": 1, "border_color": "#D0D5DB", "valign": "vcenter", "align": "right"}
_HEAD = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F4E79", "valign": "vcenter"}
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16, "font_color": "#1F4E79"},
    "hint": {"font_color": "#5F6B76", "text_wrap": True, "valign": "top"},
    "head": _HEAD,
    "left head": _HEAD | {"indent": 1},
    "right head": _HEAD | {"align": "right"},
    "grey head": {"font_color": "#5F6B76", "bg_color": "#E4E7EB", "align": "right", "valign": "vcenter"},
    "grey": {"font_color": "#5F6B76", "bg_color": "#F4F5F7", "num_format": "0.0000"},
    "label": _LINE,
    "range": _LINE | {"font_color": "#5F6B76", "indent": 1},
    "note": {"font_color": "#B34700", "valign": "vcenter", "indent": 1},
    "number": _BOX | {"bg_color": "#FFF8DC"},
    "state": _BOX | {"bg_color": "#FFF8DC", "num_format": "@"},  # as text, so that 01 and =a stay what they are
}
_ANSWER = _BOX | {"bold": True, "bg_color": "#E3F0FA"}


def _range(low: float, high: float) -> str:
    return " … ".join(number(short(end, 6)) for end in (low, high))


def _number_formats(formula: f.Formula) -> list[str]:
    """For each result: four digits of a number's range are shown."""
    formats = []
    for one in formula.answers:
        if isinstance(one, f.ClassAnswer):
            formats += ["General"] + ["0.0%"] * (one.gain is not None)
        else:
            decimals = 3 - math.floor(math.log10(one.high - one.low or 1))
            formats.append("0.000E+00" if decimals > 9 else ("0." + "0" * decimals).rstrip("."))
    return formats


class _Book:
    def __init__(self, formula: f.Formula, file: BytesIO) -> None:
        self.inputs, self.lists = formula.inputs, Lists(tr("Lists"))
        self.chain = Chain(formula, self.lists)
        columns = len(self.inputs) + len(self.chain.results) + 1 + len(self.chain.cells)
        if columns > MOST_COLUMNS:
            message = tr("This network needs {count} columns, and a worksheet has {most}. Simplify it first.")
            raise UserError(message.format(count=columns, most=MOST_COLUMNS))
        self.book = Workbook(file, {"in_memory": True})
        self.styles = {name: self.book.add_format(style) for name, style in _STYLES.items()}
        self.answers = [self.book.add_format(_ANSWER | {"num_format": own}) for own in _number_formats(formula)]

    def _offer(self, sheet: Any, one: f.Input, row: int, column: int, last_row: int) -> None:
        """Put the example's value in an input cell; from there down to `last_row`, check what is typed."""
        value = self.chain.working.case[one.name]
        if one.states:
            sheet.write_string(row, column, value, self.styles["state"])
            rule = {"validate": "list", "source": "=" + self.chain.choices[one.name], "error_type": "warning"}
            message = tr("Training never saw this state; it will count as a gap.")
        else:
            sheet.write_number(row, column, value, self.styles["number"])
            rule = {"validate": "decimal", "criteria": "between", "minimum": "-1E+300", "maximum": "1E+300"}
            message = tr("Type a number, or leave the cell empty.")
        sheet.data_validation(row, column, last_row, column, rule | {"error_message": message})

    def calculator(self, sheet: Any, working: Any, title: str) -> None:
        chain, styles = self.chain, self.styles
        first_input = len(chain.results) + 6
        inside = [f"B{index + 2}" for index in range(len(chain.cells))]
        given = [f"{quote_sheetname(sheet.name)}!B{first_input + index + 1}" for index in range(len(self.inputs))]
        outside = [f"{quote_sheetname(working.name)}!{address}" for address in inside]

        def put(row: int, column: int, cell: Cell, style: Any) -> None:
            sheet.write_formula(row, column, cell.text.format(*outside), style, cell.value)

        def head(row: int, name: str, third: str) -> None:
            for column, text in enumerate((name, tr("Value"), third)):
                sheet.write_string(row, column, text, styles[("head", "right head", "left head")[column]])

        sheet.write_string(0, 0, title, styles["title"])
        hint = tr("Type or choose the yellow values. For many cases at once, use the sheet “{name}”.")
        sheet.merge_range(1, 0, 1, 3, "", styles["hint"])
        sheet.write_string(1, 0, hint.format(name=tr("Many rows")), styles["hint"])
        head(2, tr("Prediction"), tr("Training range"))
        ranges = {
            one.name: _range(one.low, one.high) for one in chain.formula.answers if isinstance(one, f.NumberAnswer)
        }
        for row, (cell, style) in enumerate(zip(chain.results, self.answers, strict=True), 3):
            sheet.write_string(row, 0, cell.name, styles["label"])
            put(row, 1, cell, style)
            sheet.write_string(row, 2, ranges.get(cell.name, ""), styles["range"])
        put(first_input - 3, 0, chain.note, styles["note"])
        head(first_input - 1, tr("Input"), tr("Training range"))
        for index, one in enumerate(self.inputs):
            row, states = first_input + index, ", ".join(one.states)
            sheet.write_string(row, 0, one.name, styles["label"])
            self._offer(sheet, one, row, 1, row)
            about = states if len(states) < 36 else tr("states: {count}").format(count=len(one.states))
            sheet.write_string(row, 2, about or _range(one.low, one.high), styles["range"])
            far = f'IF({chain.outside.get(one.name, "0")}>0,{quoted(tr("outside the training range"))},"")'
            gap, wrong = quoted(tr("gap")), quoted(tr("not a number"))
            put(
                row,
                3,
                Cell("", f'IF(ISERROR({{{index}}}),{wrong},IF({{{index}}}="",{gap},{far}))', "", ""),
                styles["note"],
            )
        sheet.set_default_row(20)
        sheet.set_row(0, 28)
        sheet.set_row(1, 32)
        names = [one.name for one in self.inputs] + [cell.name for cell in chain.results]
        for column, width in enumerate((_width(*names, least=20), 20, 34, 30)):
            sheet.set_column(column, column, width)
        sheet.hide_gridlines(2)
        sheet.set_selection(first_input, 1, first_input, 1)

        working.write_row(0, 0, [tr("Step"), tr("Value")], styles["head"])
        working.set_column(0, 0, _width(*(cell.name for cell in chain.cells)))
        working.set_column(1, 1, 16)
        for row, cell in enumerate(chain.cells, 1):
            working.write_string(row, 0, cell.name)
            working.write_formula(row, 1, cell.text.format(*inside, given=given), None, cell.value)

    def many_rows(self, sheet: Any) -> None:
        chain, styles, count = self.chain, self.styles, len(self.inputs)
        cells = [*chain.results, chain.note, *chain.cells]
        looks = [*self.answers, styles["note"], *[styles["grey"]] * len(chain.cells)]
        addresses = [xl_col_to_name(column) + "\0" for column in range(count + len(cells))]
        work, given = addresses[-len(chain.cells) :], addresses[:count]
        texts = [cell.text.format(*work, given=given) for cell in cells]
        rows = min(max(READY_LETTERS // sum(map(len, texts)), 1), READY_ROWS)
        for column, one in enumerate(self.inputs):
            sheet.write_string(0, column, one.name, styles["right head"])
            sheet.set_column(column, column, _width(one.name, *one.states), styles["state" if one.states else "number"])
            self._offer(sheet, one, 1, column, 1_048_575)
        for column, (cell, text, look) in enumerate(zip(cells, texts, looks, strict=True), count):
            head = "grey head" if look is styles["grey"] else "left head" if cell is chain.note else "right head"
            sheet.write_string(0, column, cell.name, styles[head])
            sheet.set_column(column, column, 38 if cell is chain.note else _width(cell.name))
            for row in range(1, rows + 1):
                value = cell.value if row == 1 else cell.idle
                sheet.write_formula(row, column, text.replace("\0", str(row + 1)), look, value)
        hint = tr("Paste your rows into the yellow columns. For more rows, select a whole row and fill it down.")
        sheet.write_comment(0, count, hint)
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.repeat_rows(0)
        sheet.set_row(0, 22)
        sheet.print_area(0, 0, rows, count + len(chain.results))

    def fill_lists(self, sheet: Any) -> None:
        for row, values in enumerate(self.lists.rows):
            for column, value in enumerate(values):
                write: Callable[..., int] = sheet.write_string if isinstance(value, str) else sheet.write_number
                if value is not None:
                    write(row, column, value)
        for row in self.lists.keyed:
            key = one_line(str(self.lists.rows[row][0])).replace(" ", "").lower()
            sheet.write_formula(row, 3, folded(f"A{row + 1}"), None, key)
        sheet.set_column(0, 3, 22)


def _width(*texts: str, least: int = 11) -> float:
    return min(max(1.1 * max(map(len, texts)) + 3, least), 50)


def workbook(formula: f.Formula) -> bytes:
    file = BytesIO()
    own = _Book(formula, file)
    with own.book as book:
        calculator, rows, working = (
            book.add_worksheet(name) for name in (tr("Calculator"), tr("Many rows"), tr("Working"))
        )
        names = ", ".join(one.name for one in formula.answers)
        own.calculator(calculator, working, tr("Calculator for {names}").format(names=names))
        own.many_rows(rows)
        if own.lists.rows:
            own.fill_lists(book.add_worksheet(own.lists.name))
        for sheet in book.worksheets():
            sheet.fit_to_pages(1, 0)
    return file.getvalue()
