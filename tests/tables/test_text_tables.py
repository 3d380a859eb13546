import csv
import io
import itertools
import re

import numpy as np
import pandas as pd
import pytest

from neuropro import tables
from neuropro.errors import UserError
from neuropro.language import speaking
from neuropro.tables import delimited, text_rows

PLAIN = {"plot": ["a", "b", "c"], "mass": [1.5, 2.0, 4.25], "count": [10, 20, 35]}
BODY = "a,1.5,10\nb,2,20\nc,4.25,35\n"
NAMES = "plot,mass,count\n"


@pytest.mark.parametrize(
    "text",
    [
        NAMES + BODY.replace("\n", "\r"),
        NAMES + BODY.replace("\n", "\r\r\n") + "\x1a",
        "\n\n" + NAMES + "\n" + BODY + ",,\n,,\n  \n",
        (NAMES + BODY).replace("\n", ",,\n"),
        NAMES + BODY.replace("\n", ",\n"),
        ",plot,mass,count\n,a,1.5,10\n,b,2,20\n,c,4.25,35\n",
        (NAMES + BODY).replace(",", " , "),
        "sep=,\n" + NAMES + BODY,
        "```csv\n" + NAMES + BODY + "```\n",
        "| plot | mass | count |\n|---|---|---|\n| a | 1.5 | 10 |\n| b | 2 | 20 |\n| c | 4.25 | 35 |\n",
        "# plot mass count\n" + BODY.replace(",", "   "),
        "Field trial of May 2024\n" + (NAMES + BODY).replace(",", " "),
        "plot\tmass\t\tcount\na\t1.5\t10\nb\t\t2\t20\nc\t4.25\t\t\t35\n".replace("\t\t", " \t").replace("\t", " "),
        "Trial, May 2024\n" + NAMES + BODY,
        "Trial,,\n,,\n" + NAMES + BODY,
        "Trial, May, north field\n\n" + NAMES + BODY,
        "Exported,2024-05-01\nRows,3\nAuthor,Ann\n" + NAMES + BODY,
        ",Harvest,\n" + NAMES + BODY,
        "place,harvest,harvest\n" + NAMES + BODY,
        "plot,Harvest,\n,mass,count\n" + BODY,
        NAMES + ",kg,pcs\n" + BODY,
        NAMES + "1,2,3\n" + BODY,
        NAMES + "-,(т/га),шт.\n" + BODY,
        NAMES + BODY + "Total,7.75,65\n",
        NAMES + BODY + "Итого:,,65\n",
        NAMES + BODY + "Sum,7.75,65\nMean,2.58,21.7\n",
        NAMES + BODY + ",7.75,65\n",
        NAMES + "a,1.5,10\nb,2,20\nИтого по полю,3.5,30\nc,4.25,35\nВсего,7.75,65\n",
        NAMES + BODY + "\nMeasured by the north station\n",
        NAMES + BODY + "Source: our own data\n",
    ],
)
def test_what_stands_around_a_table_is_left_out(opened, cells, text):
    assert cells(opened(text)) == PLAIN


def test_left_out_rows_are_named(opened):
    notes = opened("My trial\n" + NAMES + BODY + "Total,7.75,65\n").notes
    assert "My trial" in notes[0] and "Total 7.75 65" in notes[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1,5\n2,5\n", {"x": [1.5, 2.5]}),
        ("x,y\n1,5\n2,5\n", {"x": [1, 2], "y": [5, 5]}),
        ("Title\nx,y\n1,5\n2,5\n", {"x": [1, 2], "y": [5, 5]}),
        ("1,5\n2\n3,25\n", {"x1": [1.5, 2, 3.25]}),
        ("1,5;2,5\n3,5;4,5\n", {"x1": [1.5, 3.5], "x2": [2.5, 4.5]}),
        ("1,5 2,5\n3,5 4,5\n", {"x1": [1.5, 3.5], "x2": [2.5, 4.5]}),
        ("100 200\n300 400\n", {"x1": [100, 300], "x2": [200, 400]}),
        ("1,2,3\n4,5,6\n", {"x1": [1, 4], "x2": [2, 5], "x3": [3, 6]}),
        ("Mass, kg;Height, cm\n1,5;2,5\n3,5;4,5\n", {"Mass, kg": [1.5, 3.5], "Height, cm": [2.5, 4.5]}),
        ("city\nNew York\nLos Angeles\n", {"city": ["New York", "Los Angeles"]}),
        ("Ann Lee,25\nBo Li,30\n", {"x1": ["Ann Lee", "Bo Li"], "x2": [25, 30]}),
        ("id,tags\n1,a;b;c\n2,d;e;f\n", {"id": [1, 2], "tags": ["a;b;c", "d;e;f"]}),
        ('x\ty\n"Big" one\t1\n5" pipe\t2\n', {"x": ['"Big" one', '5" pipe'], "y": [1, 2]}),
        ('x,y\n"a\nb, ""c""",1\nd,2\n', {"x": ['a\nb, "c"', "d"], "y": [1, 2]}),
        ("x\n1\n\n2\nNA\n3\n", {"x": [1, 2, None, 3]}),
        ("a,b\nx,y\nz,y\n", {"a": ["x", "z"], "b": ["y", "y"]}),
        ("x,o\no,x\nx,x\no,o\n", {"x1": ["x", "o", "x", "o"], "x2": ["o", "x", "x", "o"]}),
        (",a\n0,1.5\n1,2.5\n", {"x1": [0, 1], "a": [1.5, 2.5]}),
        ("a,A,,a\n1,2,3,4\n", {"a": [1], "A_2": [2], "x3": [3], "a_3": [4]}),
        ("land,2019,2020\nPeru,1,2\nChad,3,5\n", {"land": ["Peru", "Chad"], "2019": [1, 3], "2020": [2, 5]}),
        ("0,1,2\n.5,.7,.1\n.2,.1,.9\n", {"0": [0.5, 0.2], "1": [0.7, 0.1], "2": [0.1, 0.9]}),
        ("s,400nm,410nm\na,1,2\nb,3,4\n", {"s": ["a", "b"], "400nm": [1, 3], "410nm": [2, 4]}),
        ("L,,W,\nlo,hi,lo,hi\n1,2,3,4\n5,6,7,9\n", {"L lo": [1, 5], "L hi": [2, 6], "W lo": [3, 7], "W hi": [4, 9]}),
        ("s,x\na,lost\nb,1.5\nc,2\n", {"s": ["a", "b", "c"], "x": ["lost", "1.5", "2"]}),
        ("s,x,y\nm,,\nb,1,2\nc,2,3\n", {"s": ["m", "b", "c"], "x": [None, 1, 2], "y": [None, 2, 3]}),
        ("x,k\n1,low\n2,high\n9,average\n", {"x": [1, 2, 9], "k": ["low", "high", "average"]}),
        ("x,k\n1,low\n3,high\n2,average\n", {"x": [1, 3, 2], "k": ["low", "high", "average"]}),
        ("k,x\npart,5\npart,7\ntotal,6\n", {"k": ["part", "part", "total"], "x": [5, 7, 6]}),
        ("Air warmth\n12,5\n13,5\n", {"Air warmth": [12.5, 13.5]}),
        ("Масса, г\n12,5\n13,5\n", {"Масса, г": [12.5, 13.5]}),
        ("k,x\na,5\nb,7\nTotal Oil,20\n", {"k": ["a", "b", "Total Oil"], "x": [5, 7, 20]}),
        ("k,j,x\nm,a,lost\nf,b,1\nm,c,2\n", {"k": list("mfm"), "j": list("abc"), "x": ["lost", "1", "2"]}),
        ("k,x,y\na,no,lost\nb,1,2\nc,3,4\n", {"k": list("abc"), "x": ["no", "1", "3"], "y": ["lost", "2", "4"]}),
        ("a,b\n", {"a": [], "b": []}),
    ],
)
def test_shapes_that_resemble_each_other(opened, cells, text, expected):
    assert cells(opened(text)) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1 234,5|12\xa0000|7", [1234.5, 12000, 7]),
        ("1.234,5|12.000|7", [1234.5, 12000, 7]),
        ("1,234.5|12,000|1,000,000", [1234.5, 12000, 1e6]),
        ("1'234.5|+2|−3e-2", [1234.5, 2, -0.03]),
        ("1,500|7|2,250", [1.5, 7, 2.25]),
        ("1.5|2,25|3", [1.5, 2.25, 3]),
        ("?|-|2|NA|н/д|#DIV/0!", [None, None, 2, None, None, None]),
        ("7,3%|50%|100 %", [0.073, 0.5, 1]),
        ("$1.50|$20|-$3", [1.5, 20, -3]),
        ("1,5 кг|2 кг|3 кг", [1.5, 2, 3]),
        ("1 класс|2 класс", ["1 класс", "2 класс"]),
        ("1 kg|2.5 g", ["1 kg", "2.5 g"]),
        ("007|7|70", ["007", "7", "70"]),
        ("40817810099910004312|40817810099910004313", ["40817810099910004312", "40817810099910004313"]),
        ("1_000|0x10", ["1_000", "0x10"]),
        ("NA|None|-|EU", ["NA", "None", "-", "EU"]),
        ("TRUE|false|ИСТИНА", ["True", "False", "True"]),
        ("Low| low |LOW", ["Low", "low", "LOW"]),
        ("01.02.2024|1.3.2024 9:05|26.02.99", ["@2024-02-01", "@2024-03-01 09:05:00", "@1999-02-26"]),
        ("1/2/2024|1/31/2024 1:30 PM", ["@2024-01-02", "@2024-01-31 13:30:00"]),
        ("1/2/2024|31/1/2024|?", ["@2024-02-01", "@2024-01-31", None]),
        ("5 марта 2024 г.|Jan 7, 2024|07-Feb-24", ["@2024-03-05", "@2024-01-07", "@2024-02-07"]),
        (
            "2024/1/2|2024-01-02T03:04:05.5|2024-01-02T03:00+03:00",
            ["@2024-01-02", "@2024-01-02 03:04:05.500000", "@2024-01-02"],
        ),
        ("1.2.10|1.3.11", ["1.2.10", "1.3.11"]),
        ("2024-01-02|2024-02-30", ["2024-01-02", "2024-02-30"]),
    ],
)
def test_spellings_of_cells(opened, cells, written, expected):
    text = "key;value\n" + "".join(f"k;{cell}\n" for cell in written.split("|"))
    assert cells(opened(text))["value"] == expected


def test_other_columns_settle_what_a_comma_means(opened, cells):
    assert cells(opened('x,y\n"1,500",2.5\n950,3\n'))["x"] == [1500, 950]
    assert cells(opened("x\ty\n1,500\t2,5\n950\t3\n"))["x"] == [1.5, 950]


@pytest.mark.parametrize(
    "text", ["x\ty\n1,500\t2\n950\t3\n", "x;y\n1.500;2\n950;3\n", "x;y\n1.500;2\n3,5;3\n", "x\n1,500\n950\n"]
)
def test_a_doubtful_number_is_asked_about(opened, tmp_path, text):
    with pytest.raises(UserError, match=r"x, “1.500”.*decimal mark"):
        opened(text)
    assert "decimal mark" in tables.preview(tmp_path / "table.csv").table.notes[0]
    assert {opened(text, decimal=mark).frame["x"][0] for mark in ".,"} == {1.5, 1500}


def test_a_doubtful_date_stays_text_until_the_order_is_chosen(opened, cells):
    text = "day,x\n01/02/2024,1\n03/04/2024,2\n"
    assert cells(opened(text))["day"][0] == "01/02/2024" and "01/02/2024" in opened(text).notes[0]
    assert cells(opened(text, day_first=True))["day"][0] == "@2024-02-01"
    assert cells(opened(text, day_first=False))["day"][0] == "@2024-01-02"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\n \n", "no table"),
        ("x,y\n1,2\n1,5,3\n4,5\n", "Line 3.*3 instead of 2"),
        ("x,y\n1,5,3\n2,5,4\n", "Line 2"),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", "Line 3"),
        ('x,y\n1,"open\n2,b\n', "quotation mark in line 2"),
        ("<!DOCTYPE html><table>", "no table"),
        (bytes(range(1, 256)) * 9, "not a table|encoding"),
        ("x," * 20_000, "16384 columns"),
        ("c," * 16_000 + "\n" + "1,2\n" * 5000, "shorter"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_files_name_the_cause(opened, content, cause):
    with pytest.raises(UserError, match=f"table.csv.*({cause})"):
        opened(content)


def test_missing_files_and_wrong_options(tmp_path, opened):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(UserError, match="Cannot read"):
            tables.read(path)
    for options in (
        {"encoding": "rot13"},
        {"separator": "ab"},
        {"header": -1},
        {"header": 9},
        {"types": {"q": "text"}},
    ):
        with pytest.raises(UserError):
            opened(NAMES + BODY, **options)


def test_choices_overrule_and_preview_reports_them(opened, cells, tmp_path):
    text = "Опыт\nсорт;код;масса\nяровой;007;1,5\nозимый;010;мало\n".encode("cp1251")
    table = opened(text, types={"КОД": "number", "масса": "number"})
    assert cells(table) == {"сорт": ["яровой", "озимый"], "код": [7, 10], "масса": [1.5, None]}
    assert "мало" in table.notes[-1]
    found = tables.preview(tmp_path / "table.csv", table.options, rows=1)
    assert (found.options.encoding, found.options.separator, found.options.decimal) == ("cp1251", ";", ",")
    assert (found.options.header, len(found.table.frame)) == (2, 1)
    assert cells(opened("a,b\n1,2\n", header=0)) == {"x1": ["a", "1"], "x2": ["b", "2"]}
    assert cells(opened("7,8\n1,2\n", header=1)) == {"7": [1], "8": [2]}


def test_the_same_table_in_every_spelling(opened, cells):
    rows = [["Сорт пшеницы", "Урожай", "Посев"], ["озимая, ранняя", "12.5", "2024-09-15"], ["яровая", "-1234.25", ""]]
    expected = {
        "Сорт пшеницы": ["озимая, ранняя", "яровая"],
        "Урожай": [12.5, -1234.25],
        "Посев": ["@2024-09-15", None],
    }
    encodings = ("utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866", "koi8-r")
    for separator, mark, encoding, end in itertools.product(",;\t|", ".,", encodings, ("\n", "\r\n")):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=end).writerows(
            [c.replace(".", mark) for c in r] for r in rows
        )
        assert cells(opened(text.getvalue().encode(encoding))) == expected, (separator, mark, encoding)


def test_letters_far_down_decide_the_encoding(opened):
    table = opened(("x,k\n" + "1.5,plain\n" * 60_000 + "2,пшеница озимая\n").encode("cp1251"))
    assert table.frame["k"].iloc[-1] == "пшеница озимая"


SURPRISES = [
    "",
    "NA",
    "?",
    "none",
    "007",
    "<0.5",
    "inf",
    "True",
    "1e3",
    "2.5",
    "2,5",
    "1 000",
    "12345678901234567",
    "123456789",
]


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), ("\t", "."), (" ", ",")])
def test_long_files_read_as_short_ones_do(opened, monkeypatch, separator, mark):
    def outcome(text):
        try:
            table = opened(text)
        except UserError as error:
            return str(error)
        return table.frame.astype(str).fillna("").to_dict("list"), table.frame.dtypes.tolist(), table.notes

    rng = np.random.default_rng(1)
    endings = [
        "",
        "\n\n",
        separator.join("12") + "\n",
        separator.join("123456") + "\n",
        separator * 7 + "\n",
        '"open\n',
    ]
    for surprise, column, ending in zip(
        SURPRISES * 2, [0] * len(SURPRISES) + [1] * len(SURPRISES), itertools.cycle(endings)
    ):
        rows = [
            [
                str(rng.integers(99)),
                repr(rng.normal()).replace(".", mark),
                f"w{at % 3}, x" + "\n." * (at % 50 == column),
            ]
            for at in range(420)
        ]
        rows[rng.choice([200, 400, 419])][column] = surprise
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows([["n", "x", "k"], *rows])
        short = outcome(text.getvalue() + ending)
        with monkeypatch.context() as patch:
            patch.setattr(delimited, "FIRST_ROWS", 50)
            patch.setattr(text_rows, "BLOCK_BYTES", 3000)
            assert outcome(text.getvalue() + ending) == short, (surprise, column, ending)


def test_a_long_file_is_exact_and_can_be_cancelled(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(5000, 3)) * 10.0 ** rng.integers(-300, 300, (5000, 3)), columns=list("abc"))
    frame.to_csv(path := tmp_path / "long.csv", index=False)
    seen = []
    pd.testing.assert_frame_equal(tables.read(path, progress=seen.append).frame, frame, check_exact=True)
    assert seen == sorted(seen) and seen[-1] == 1

    def cancel(fraction):
        if fraction > 0.3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        tables.read(path, progress=cancel)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
@pytest.mark.parametrize("top", [[], ["Полевой опыт", "", "сорт;масса"]])
def test_long_files_in_other_encodings(opened, cells, encoding, end, top):
    text = end.join(top + [f"пшеница;{at},5" for at in range(1500)])
    columns = list(cells(opened(text.encode(encoding))).values())
    assert columns == [["пшеница"] * 1500, [at + 0.5 for at in range(1500)]]


def test_codes_in_a_long_file(opened):
    codes = ["007", "7", "1.50", "1.5"] * 400
    frame = opened("a,b\n" + "".join(f"1,{code}\n" for code in codes), types={"b": "text"}).frame
    assert frame["b"].tolist() == codes
    assert opened("a,b\n" + "007,1\n7,2\n" * 600).frame["a"].tolist() == ["007", "7"] * 600


def test_clipboard(cells):
    table = tables.from_frame(pd.DataFrame({"a b": [1.5, None], "k": ['x\t"y"\nz', "w"]}))
    text = tables.to_text(table.frame, decimal=",")
    assert cells(tables.read_text(text)) == cells(table)
    assert tables.split_text(text) == [["a b", "k"], ["1,5", 'x\t"y"\nz'], ["", "w"]]
    guarded = tables.to_text(pd.DataFrame({"k": ["=1+1"]}), header=False)
    assert (guarded, tables.split_text(guarded)) == ("'=1+1\n", [["=1+1"]])
    assert tables.split_text("1\r\n\r\n2\r\n") == [["1"], [""], ["2"]]


def test_text_on_the_clipboard_stays_text(cells):
    frame = pd.DataFrame({"k": ["1-2", "007", "<b>", "5"], "x": [1.5, 2, 3, 4]})
    text = tables.to_text(frame)
    assert text == "k\tx\n'1-2\t1.5\n'007\t2\n<b>\t3\n'5\t4\n"
    assert cells(tables.read_text(text)) == frame.to_dict("list")
    page = tables.to_html(text)
    assert re.findall(r"mso-number-format[^>]*>([^<]*)", page) == ["1-2", "007", "5"]
    assert "<td>1.5</td>" in page and "&lt;b&gt;" in page
    assert tables.to_text(frame[["k"]], header=False, figures=True) == "'1-2\n'007\n<b>\n5\n"


PLOTS = "plot,mass,height,sort\na,1,10,x\nb,2,30,y\nc,4,20,x\nd,9,60,y\n"


@pytest.mark.parametrize(
    "below",
    [
        "Mean,4,30,\nSD,3.56,21.6,\nMin,1,10,\nMax,9,60,\nn,4,4,\n",
        "\nСреднее значение,4,30,\nСт. откл.,3.08,18.7,\nОшибка среднего,1.78,10.8,\n",
        "M,4,30,\nm,1.78,10.8,\n",
        "Максимум,9,60,\n",
        "Среднее,4.4,,\n",
    ],
)
def test_statistics_under_the_data_are_not_rows(opened, below):
    table = opened(PLOTS + below)
    assert table.frame.equals(opened(PLOTS).frame) and "left out" in table.notes[0]


@pytest.mark.parametrize("below", ["Max,3,25,x\n", "Max,3,25,\n", "M,5,12,x\nN,3,25,y\n", "Average Joe,7,45,\n"])
def test_rows_that_are_only_named_like_statistics_stay(opened, below):
    assert len(opened(PLOTS + below).frame) == 4 + below.count("\n")


def test_values_replaced_on_reading(opened, cells):
    text = "age;level\n" + "".join(f"{30 + at};{at},5\n" for at in range(12)) + "999;<0,5\n999;<0,5\n"
    table = opened(text, replace={"AGE": {"999": "", "888": ""}, "level": {"<0,5": "0,25"}})
    assert [column[-3:] for column in cells(table).values()] == [[41, None, None], [11.5, 0.25, 0.25]]
    assert len(table.notes) == 2 and "cells" in table.left_out
    assert "no such column" in opened(text, replace={"height": {"1": "2"}}).notes[-1]


def test_means_of_groups_and_repeated_names_are_not_rows(opened, cells):
    first, second = "a,20.1\nb,21.3\nc,19.9\n", "d,30.1\ne,31.5\nf,29\n"
    clean = cells(opened(f"plot,mass\n{first}{second}"))
    assert cells(opened(f"plot,mass\n{first}Mean,20.4\n{second}Mean,30.2\n")) == clean
    assert cells(opened(f"plot,mass\n{first}plot,mass\n{second}")) == clean
    assert len(opened(f"plot,mass\n{first}average,20.4\n{second}average,12\n").frame) == 8


def test_a_word_among_a_few_small_counts_is_one_more_class(opened):
    table = opened("cylinders,mass\n" + "3,1\n4,2\n5,3\n6,4\n8,5\n" * 18 + "rotary,6\n")
    assert not tables.stray_cells(table.frame["cylinders"]) and "“rotary” in row 91" in table.notes[0]


def test_states_with_a_number_before_them_are_no_amounts():
    assert not tables.stray_cells(pd.Series(["0_no"] * 58 + ["1_yes"] * 2, dtype="str"))


def test_a_field_trial_labelled_once_for_each_group(opened, cells):
    def trial(labels, below=""):
        lines = [f"{label};{at % 3 + 1};{20 + at},5\n" for at, label in enumerate(labels)]
        return cells(opened("Вариант;Повтор;Урожай\n" + "".join(lines) + below))

    whole = [label for label in ("контроль", "навоз", "зола") for _ in range(3)]
    once = [label if at % 3 == 0 else "" for at, label in enumerate(whole)]
    assert trial(once, "НСР05;;1,2\n") == trial(whole)
    assert trial([*once[:4], "сухо", *once[5:]])["Вариант"].count(None) == 5


def test_moments_read_at_once_match_those_read_one_by_one(opened, cells):
    lines = "n,at\n1,2024-02-29 23:59:59\n2,\n3,1899-12-31T00:00:01\n"
    at_once = cells(opened(lines))["at"]
    assert at_once == cells(opened(lines + "4,31.01.2024\n"))["at"][:3]
    assert at_once == ["@2024-02-29 23:59:59", None, "@1899-12-31 00:00:01"]
    assert "is not a date" in opened(lines + "4,2023-02-29 00:00:00\n").notes[0]


@pytest.mark.parametrize(
    ("written", "hours"),
    [
        ("6:00|13:30|0:15:00|1:30 PM", [6, 13.5, 0.25, 13.5]),
        ("28:30:00|-1:15|120:00:36|?", [28.5, -1.25, 120.01, None]),
        ("1 day, 4:30:00|2 days 00:00:00|-1 day, 23:00:00", [28.5, 48, -1]),
        ("45:00|54:00|1:03:00", [0.75, 0.9, 1.05]),
        ("1:48.0|0:36,00", [0.03, 0.01]),
        ("1h 30m|45m|2 h|36s", [1.5, 0.75, 2, 0.01]),
        ("2 ч 15 мин|30 мин|1 сут", [2.25, 0.5, 24]),
        ("PT1H30M|P1DT6H|PT90M", [1.5, 30, 1.5]),
        ("24h|48h|72h", [24, 48, 72]),
    ],
)
def test_times_and_durations_are_hours(opened, cells, written, hours):
    table = opened("key;value\n" + "".join(f"k;{cell}\n" for cell in written.split("|")))
    assert cells(table)["value"] == pytest.approx(hours)
    assert table.captions["value"].unit == "h" and table.notes


@pytest.mark.parametrize("written", ["1:10|1:20|1:40", "2:1|0:0|3:2", "2d|3d|2s", "p|t|pt", "Luke 3:16|John 1:14"])
def test_what_only_looks_like_a_time_stays_text(opened, cells, written):
    texts = written.split("|")
    assert cells(opened("key;value\n" + "".join(f"k;{cell}\n" for cell in texts)))["value"] == texts


@pytest.mark.parametrize("letters", ["мж", "МЖ", "АБВ", "абв"])
def test_a_few_cyrillic_letters(opened, letters):
    content = ("n;k\n" + "".join(f"{at};{letters[at % len(letters)]}\n" for at in range(12))).encode("cp1251")
    with speaking("ru"):
        assert set(opened(content).frame["k"]) == set(letters)
    assert "encoding" in opened(content).notes[0]
    assert not opened(content, encoding="cp1251").notes


def test_whole_words_outweigh_the_users_language(opened):
    with speaking("ru"):
        for text, encoding in (("Größe der Bäume", "cp1252"), ("яровая пшеница", "cp866")):
            assert opened(f"k;n\n{text};1\n".encode(encoding)).frame["k"][0] == text
