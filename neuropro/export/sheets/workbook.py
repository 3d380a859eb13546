"""The model as an Excel workbook with live formulas: a calculator for one case, and a sheet for many."""

import math
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_col_to_name, xl_rowcol_to_cell

from neuropro import formula as f
from neuropro.errors import UserError
from neuropro.export.program import Column, Output, Reader
from neuropro.export.sheets.cells import DECIMAL_MARK, Cell, Chain, Lists, folded, is_date, quoted, shown_states
from neuropro.export.verbal import span
from neuropro.formula.texts import one_line
from neuropro.language import tr

MOST_COLUMNS, MOST_ROWS = 16_384, 1_048_576
READY_ROWS, READY_LETTERS = 200, 1_500_000  # rows that come with their formulas, as far as so much text allows
ROW_HEIGHT, REMARK_LETTERS = 20, 105  # points; and how much of a remark fits on one line across the calculator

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
    # As text, so that 01 and =a stay what they are, and a Russian Excel does not take 1.5 for the first of May.
    "typed": _BOX | {"bg_color": "#FFF8DC", "num_format": "@"},
}
_ANSWER = _BOX | {"bg_color": "#E3F0FA"}


def _number_format(output: Output, column: Column) -> str:
    """Four digits of a number's range are shown."""
    answer = output.answer
    if column.percent:
        return "0.0%"
    if not isinstance(answer, f.NumberAnswer):
        return "General"
    decimals = 3 - math.floor(math.log10(answer.high - answer.low or 1))
    return "0.000E+00" if decimals > 9 else ("0." + "0" * decimals).rstrip(".")


class _Book:
    def __init__(self, formula: f.Formula, file: BytesIO) -> None:
        self.formula, self.lists = formula, Lists(tr("Lists"))
        self.chain = Chain(formula, self.lists)
        self.readers = self.chain.program.readers
        columns = len(self.readers) + len(self.chain.results) + 1 + len(self.chain.cells)
        if columns > MOST_COLUMNS:
            message = tr("This network needs {count} columns, and a worksheet has {most}. Simplify it first.")
            raise UserError(message.format(count=columns, most=MOST_COLUMNS))
        self.book = Workbook(file, {"in_memory": True})
        self.styles = {name: self.book.add_format(style) for name, style in _STYLES.items()}
        self.shown = [(output, column) for output in self.chain.program.outputs for column in output.shown]
        self.answer_styles = [
            self.book.add_format(
                _ANSWER | {"num_format": _number_format(output, column), "bold": column is output.columns[0]}
            )
            for output, column in self.shown
        ]

    def _offer(self, sheet: Any, reader: Reader, row: int, column: int, last_row: int, style: str) -> None:
        """Put the example's value in an input cell; from there down to `last_row`, check what is typed."""
        field = reader.field
        value = self.chain.example[field.name]
        if isinstance(value, str):
            shown = shown_states(self.formula, field.name, field.states)[field.states.index(value)]
            sheet.write_string(row, column, shown, self.styles["typed"])
            rule = {"validate": "list", "source": "=" + self.chain.choices[field.name], "error_type": "warning"}
            message = tr("Training never saw this state; it will count as a gap.")
        else:
            sheet.write_number(row, column, value, self.styles[style])
            cell = xl_rowcol_to_cell(row, column)
            spelled = f'VALUE(SUBSTITUTE(SUBSTITUTE({cell},".",{DECIMAL_MARK}),",",{DECIMAL_MARK}))'
            test = f"=AND(ISNUMBER({spelled}),NOT({is_date(cell, field)}))"
            rule = {"validate": "custom", "value": test, "error_type": "warning" if reader.spellings else "stop"}
            message = tr("Type a number, or leave the cell empty. A date is not a number.")
        sheet.data_validation(row, column, last_row, column, rule | {"error_message": message})

    def calculator(self, sheet: Any, working: Any, remarks: Sequence[str]) -> None:
        chain, styles, formula = self.chain, self.styles, self.formula
        first_input = len(chain.results) + 6
        inside = [f"B{index + 2}" for index in range(len(chain.cells))]
        given = [f"{quote_sheetname(sheet.name)}!B{first_input + index + 1}" for index in range(len(self.readers))]
        outside = [f"{quote_sheetname(working.name)}!{address}" for address in inside]

        def put(row: int, column: int, cell: Cell, style: Any) -> None:
            sheet.write_formula(row, column, cell.text.format(*outside, given=given), style, cell.value)

        def head(row: int, name: str) -> None:
            for column, text in enumerate((name, tr("Value"), tr("Training range"))):
                sheet.write_string(row, column, text, styles[("head", "right head", "left head")[column]])

        def remark(row: int, text: str) -> None:
            sheet.merge_range(row, 0, row, 3, "", styles["hint"])
            sheet.write_string(row, 0, text, styles["hint"])
            sheet.set_row(row, 5 + 15 * math.ceil(len(text) / REMARK_LETTERS))

        names = ", ".join(formula.caption(answer.name).label or answer.name for answer in formula.answers)
        sheet.write_string(0, 0, tr("Calculator for {names}").format(names=names), styles["title"])
        hint = tr("Type or choose the yellow values. For many cases at once, use the sheet “{name}”.")
        remark(1, hint.format(name=tr("Many rows")))
        head(2, tr("Prediction"))
        titles = []
        for row, ((output, column), cell) in enumerate(zip(self.shown, chain.results, strict=True), 3):
            answer, caption = output.answer, formula.caption(output.answer.name)
            titles.append(caption.title(answer.name) if column is output.columns[0] else cell.name)
            sheet.write_string(row, 0, titles[-1], styles["label"])
            put(row, 1, cell, self.answer_styles[row - 3])
            sheet.write_string(row, 2, self._about(answer) if column is output.columns[0] else "", styles["range"])
        put(first_input - 3, 0, chain.note, styles["note"])
        head(first_input - 1, tr("Input"))
        for place, reader in enumerate(self.readers):
            row = first_input + place
            titles.append(formula.caption(reader.field.name).title(reader.field.name))
            sheet.write_string(row, 0, titles[-1], styles["label"])
            self._offer(sheet, reader, row, 1, row, "typed")
            sheet.write_string(row, 2, self._about(reader.field), styles["range"])
            put(row, 3, self._flag(reader, place), styles["note"])
        for row, text in enumerate(remarks, first_input + len(self.readers) + 1):
            remark(row, text)
        sheet.set_default_row(ROW_HEIGHT)
        sheet.set_row(0, 28)
        for place, width in enumerate((_width(*titles, least=20), 20, 34, 30)):
            sheet.set_column(place, place, width)
        sheet.hide_gridlines(2)
        sheet.ignore_errors({"number_stored_as_text": f"B{first_input + 1}:B{first_input + len(self.readers)}"})
        sheet.set_selection(first_input, 1, first_input, 1)

        working.write_row(0, 0, [tr("Step"), tr("Value")], styles["head"])
        working.set_column(0, 0, _width(*(cell.name for cell in chain.cells)))
        working.set_column(1, 1, 16)
        for row, cell in enumerate(chain.cells, 1):
            working.write_string(row, 0, cell.name)
            working.write_formula(row, 1, cell.text.format(*inside, given=given, in_use=1), None, cell.value)

    def _about(self, field: f.Input | f.Answer) -> str:
        """The range of a number, or the states with their meanings."""
        if isinstance(field, f.ClassAnswer) or (isinstance(field, f.Input) and field.states):
            meanings = {state: self.formula.caption(field.name).meaning(state) for state in field.states}
            states = ", ".join(state if state == text else f"{state} = {text}" for state, text in meanings.items())
            return states if len(states) < 36 else tr("states: {count}").format(count=len(field.states))
        return span(field.low, field.high)

    def _flag(self, reader: Reader, place: int) -> Cell:
        """A few words beside an input that makes the answer deserve less trust."""
        field, read, given = reader.field, f"{{{place}}}", f"{{given[{place}]}}"
        for_date, for_text = quoted(tr("a date, not a number")), quoted(tr("not a number"))
        wrong = f"IF({is_date(given, field)},{for_date},{for_text})"
        cases = [(f"ISERROR({read})", wrong), (f'{read}=""', quoted(tr("gap")))]
        if field.states:
            cases.append((f"{read}<0", quoted(tr("unseen state"))))
        else:
            value = self.chain.addresses[self.chain.program.given[field.name]]
            beyond = f"OR({value}<{self.chain.number(field.low)},{value}>{self.chain.number(field.high)})"
            cases += [(f'{value}=""', quoted(tr("gap"))), (beyond, quoted(tr("outside the training range")))]
        return Cell("", "".join(f"IF({test},{words}," for test, words in cases) + '""' + ")" * len(cases), "", "")

    def many_rows(self, sheet: Any) -> None:
        chain, styles, count = self.chain, self.styles, len(self.readers)
        cells = [*chain.results, chain.note, *chain.cells]
        looks = [*self.answer_styles, styles["note"], *[styles["grey"]] * len(chain.cells)]
        addresses = [xl_col_to_name(column) + "\0" for column in range(count + len(cells))]
        work, given = addresses[-len(chain.cells) :], addresses[:count]
        in_use = f"MIN(COUNTA(A\0:{xl_col_to_name(max(count - 1, 0))}${MOST_ROWS}),1)"
        texts = [cell.text.format(*work, given=given, in_use=in_use) for cell in cells]
        rows = min(max(READY_LETTERS // sum(map(len, texts)), 1), READY_ROWS)
        for column, reader in enumerate(self.readers):
            field = reader.field
            sheet.write_string(0, column, field.name, styles["right head"])
            style = "typed" if field.states else "number"
            sheet.set_column(column, column, _width(field.name, *field.states), styles[style])
            self._offer(sheet, reader, 1, column, MOST_ROWS - 1, style)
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
                if isinstance(value, str):
                    sheet.write_string(row, column, value)
                elif value is not None and math.isnan(value):
                    sheet.write_formula(row, column, '""', None, "")  # INDEX would read an empty cell as 0
                elif value is not None:
                    sheet.write_number(row, column, value)
        for row in self.lists.keyed:
            key = one_line(str(self.lists.rows[row][0])).replace(" ", "").lower()
            sheet.write_formula(row, 4, folded(f"A{row + 1}"), None, key)
        sheet.set_column(0, 4, 22)


def _width(*texts: str, least: int = 11) -> float:
    return min(max(1.1 * max(map(len, texts)) + 3, least), 50)


def workbook(formula: f.Formula, remarks: Sequence[str] = ()) -> bytes:
    """The remarks, such as the model's score, stand under the calculator."""
    file = BytesIO()
    writer = _Book(formula, file)
    with writer.book as book:
        calculator, rows, working = map(book.add_worksheet, (tr("Calculator"), tr("Many rows"), tr("Working")))
        writer.calculator(calculator, working, remarks)
        writer.many_rows(rows)
        if writer.lists.rows:
            writer.fill_lists(book.add_worksheet(writer.lists.name))
        for sheet in book.worksheets():
            sheet.fit_to_pages(1, 0)
    return file.getvalue()
