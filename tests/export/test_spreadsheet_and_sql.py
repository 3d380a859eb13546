"""What people really put into a spreadsheet's cell or a database's column."""

import datetime
import sqlite3
from contextlib import closing
from io import BytesIO

import openpyxl
import pytest

from neuropro import formula as f
from neuropro.errors import UserError
from neuropro.export.code import sql
from neuropro.export.sheets.workbook import workbook
from neuropro.language import speaking
from tests.export.executors import recalculated, type_in
from tests.export.test_expressions import clinic

TWICE = f.Formula((f.Input("x", (), 3.0, 0, 9),), (), (), (), (f.NumberAnswer("y", 2 * f.Value("x"), 0, 18),))


def rows_of(sheet):
    return {row[0].value: row for row in sheet.iter_rows() if row[0].value}


def test_excel_takes_either_decimal_mark_and_no_date(tmp_path):
    book = openpyxl.load_workbook(BytesIO(workbook(TWICE)))
    typed = ["1.5", "1,5", " -1 000,25", "15e-1", 1.5, datetime.date(2026, 5, 1), "1/5", "1-5", "1.5.2026", "12:30"]
    for row, value in enumerate(typed, 2):
        type_in(book["Many rows"].cell(row, 1), value)
    cell = rows_of(book["Calculator"])["x"][1]
    assert cell.number_format == "@"  # so Excel leaves what is typed alone
    cell.value, cell.number_format = 46143, "d-mmm"  # a date that was pasted in
    done = recalculated(book, tmp_path)
    results = list(done["Many rows"].iter_rows(2, len(typed) + 2, 2, 3, values_only=True))
    assert [value for value, _ in results] == [3, 3, -2000.5, 3, 3, *[None] * 6]
    assert [note for _, note in results[5:]] == [*["An input is not a number."] * 5, None]
    calculator = rows_of(done["Calculator"])
    assert calculator["x"][3].value == "a date, not a number" and calculator["y"][1].value is None


def test_excel_shows_captions_the_interval_and_the_score(tmp_path):
    book = openpyxl.load_workbook(BytesIO(workbook(clinic(), ["=R² 0.9 on hold-out rows."])))
    for name, value in {"Sex": "male", "Body <b>mass</b>, kg": "80", "height": "2", "dose": "1"}.items():
        type_in(rows_of(book["Calculator"])[name][1], value)
    shown = rows_of(recalculated(book, tmp_path)["Calculator"])
    assert [shown[name][1].value for name in ("Stay, days", "days: from", "days: to")] == [-6.5, -7.5, -4.5]
    assert shown["ill: risk"][1].number_format == "0.0%" and shown["=R² 0.9 on hold-out rows."][0].data_type == "s"


def selected(formula, columns, rows):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE cases ({columns})")
        database.executemany(f"INSERT INTO cases VALUES ({', '.join('?' * len(rows[0]))})", rows)
        return database.execute(sql.source(formula)).fetchall()


def test_sql_reads_a_table_of_texts_and_keeps_its_rows_in_order():
    cells = ["1.5", "1,5", " 1 000 ", "1.5", "1.5 kg", "2026-05-01", "", "NA", None]
    rows = selected(TWICE, "id INTEGER, X TEXT", list(enumerate(cells)))
    assert rows == list(zip(range(9), cells, [3, 3, 2000, 3, *[None] * 5], strict=True))


def test_sql_divides_integers_as_numbers_and_misses_no_column_silently():
    inputs = (f.Input("a", (), None), f.Input("b", (), None))
    formula = f.Formula(inputs, (), (), (), (f.NumberAnswer("y", f.parse("a / b + (a < b) / 2", "ab"), 0, 1),))
    assert selected(formula, "a INTEGER, b INTEGER", [(1, 4), (1, 0)]) == [(1, 4, 0.75), (1, 0, None)]
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        selected(formula, "a INTEGER", [(1,)])


def test_sql_is_one_select_in_either_language_and_refuses_too_many_columns(monkeypatch):
    with speaking("ru"):
        text = sql.source(clinic())
    assert text.startswith("SELECT") and sqlite3.complete_statement(text)
    monkeypatch.setattr(sql, "MOST_COLUMNS", 8)
    with pytest.raises(UserError, match="SQLite allows 8"):
        sql.source(clinic())


@pytest.mark.parametrize("formula", [TWICE, clinic()], ids=["short", "long"])
def test_sql_work_grows_in_step_with_the_rows_of_a_view(formula):
    def thousands_of_instructions(count):
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute("CREATE TABLE visits (x REAL, dose REAL, sex TEXT, mass REAL, height REAL, ward TEXT)")
            database.executemany("INSERT INTO visits VALUES (?1, ?1, '1', 80, 2, 'A')", [(n,) for n in range(count)])
            database.execute("CREATE VIEW cases AS SELECT * FROM visits")
            ticks = []
            database.set_progress_handler(lambda: ticks.append(1), 1000)
            assert len(database.execute(sql.source(formula)).fetchall()) == count
            return len(ticks)

    assert thousands_of_instructions(2000) < 5 * thousands_of_instructions(500)
