"""Rows that are not data: descriptions under the names, comments, and remarks under the table."""

import pytest

from neuropro import tables
from neuropro.errors import UserError
from neuropro.formula import Caption

NAMES = "plot,sort,mass,count\n"
BODY = "p1,early,1.5,10\np2,late,2,20\np3,early,4.25,35\np4,late,3,12\np5,late,6,7\n"
SPACED = BODY.replace(",", " ")


@pytest.fixture
def plain(opened, cells):
    return cells(opened(NAMES + BODY))


def longer(text):
    return text.replace(BODY, BODY * 300).replace(SPACED, SPACED * 300)


AROUND = [
    NAMES + "Plot name,Sort of wheat,Dry mass,Number of ears\n" + BODY,
    NAMES + "Plot,Variety,Weight,Ears\n" + BODY,
    NAMES + "string,factor,float64,int\n" + BODY,
    NAMES + "<chr>,<fct>,<dbl>,<int>\n" + BODY,
    NAMES + "5s,15s,14n,10n\n" + BODY,
    NAMES + "s,early late,c,c\nmeta,class,,\n" + BODY,
    NAMES + "Plot,Variety,Weight,Ears\n\nid.plot,id.sort,id.mass,id.count\n" + BODY,
    NAMES + "my key,any sort,c,c\n" + BODY,
    NAMES + "s,d,c,c\n,,,\n" + BODY,
    NAMES
    + "Plot name,Sort of wheat,Dry mass,Ears\n,,kg,pcs\ntext,text,real,integer\n,,Avg,Tot\n,,input,target\n"
    + BODY,
    NAMES + "\nPlot name,Sort of wheat,Dry mass,Number of ears\n\n,,kg,1\n" + BODY,
    NAMES + 'Plot,Sort,"How heavy,\nin all?",How many?\n"{""Id"":1}","{""Id"":2}","{""Id"":3}","{""Id"":4}"\n' + BODY,
    "TOA5,station,CR1000,1234\n" + NAMES + "TS,RN,Volts,Deg C\n,,Smp,Avg\n" + BODY,
    "TOA5,station,CR1000,1234,Std.32,CPU:a.CR1,5678,Hourly\n" + NAMES + "TS,RN,Volts,Deg C\n,,Smp,Avg\n" + BODY,
    "".join(f"Setting {key},{key}\n" for key in range(30)) + "\n" + NAMES + BODY,
    "[Header]\n" + "".join(f"key{key} = a value; or two\n" for key in range(70)) + "[Data]\n" + NAMES + BODY,
    "# a, b, c, d\n# made on 2024-05-01\n" + NAMES + BODY,
    '# an open " mark; and more\n' * 400 + NAMES + BODY,
    "# Trial\n# " + NAMES + BODY,
    "# Trial\n#" + NAMES.replace(",", " ") + "#- - kg pcs\n" + SPACED,
    "# plots of the trial\n# Columns: " + NAMES.replace(",", " ") + "#\n" + SPACED,
    "% a note\n% " + NAMES.replace(",", " ") + SPACED + "% the end\n",
    "// exported\n" + NAMES + BODY + "// 5 rows, 4 columns\n",
    "; exported\n; by a logger\n" + NAMES + BODY,
    NAMES + BODY + "# recalibrated, twice, at noon, by us, today\n",
    "These plots were sown in May of 2024 and\nweighed wet in the autumn\nby two of us with one\n"
    + NAMES.replace(",", " ")
    + SPACED,
    NAMES + BODY + "Remarks,,,\n,two plots were flooded,,\n,,see the,log book\n",
    NAMES + BODY + "\nChecked by,Ann Lee,on,Monday\n",
    NAMES + BODY + "Rows exported:,,5,\n",
    NAMES + BODY + "Notes: wet, cold, windy, late, and short\nSource: ours\n",
    NAMES + BODY + "Weighed by,,Ann Lee,\nChecked,,Bo Li,\n",
    NAMES + BODY + "".join(f"Caveat {at}: some words\n" for at in range(60)),
    NAMES + BODY + ",,weighed wet,not dried\n",
    NAMES.replace(",", " ") + SPACED + "End of run after 5 plots in all\n",
]


@pytest.mark.parametrize("text", AROUND, ids=range(len(AROUND)))
def test_what_is_not_data_is_left_out_and_named(opened, cells, plain, text):
    table = opened(text)
    assert cells(table) == plain
    assert table.notes and "rows" in table.left_out
    assert cells(opened(longer(text))) == {name: column * 300 for name, column in plain.items()}


@pytest.mark.parametrize("copies", [1, 300])
def test_comments_and_headers_among_the_rows(opened, cells, plain, copies):
    header = NAMES + "-,-,kg,pcs\n"
    table = opened(header + BODY * copies + "# paused, 5 min\n" + header + BODY)
    assert cells(table) == {name: column * (copies + 1) for name, column in plain.items()}
    assert cells(opened("t x\n" + "1 2\n" * 4 * copies + "#3 4\n5 6 # drift\n"))["t"][-2:] == [1, 5]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#,x\n1,5\n2,6\n", {"#": [1, 2], "x": [5, 6]}),
        ("# of beds,x\n1,5\n2,6\n", {"# of beds": [1, 2], "x": [5, 6]}),
        ("% fat,x\n1,5\n2,6\n", {"% fat": [1, 2], "x": [5, 6]}),
        ("id,x\n#1,5\n#2,6\n", {"id": ["#1", "#2"], "x": [5, 6]}),
        ("id,x\n#1,5\n#2,6\n#3,7\nb,8\n", {"id": ["#1", "#2", "#3", "b"], "x": [5, 6, 7, 8]}),
        ("id,x\na,5\n# b,6\n", {"id": ["a", "# b"], "x": [5, 6]}),
        ("y,x\n1,5\n#N/A,6\n2,7\n", {"y": [1, None, 2], "x": [5, 6, 7]}),
        ('k,x\n"a\n# b",5\nc,6\n', {"k": ["a\n# b", "c"], "x": [5, 6]}),
        ("k;x\na;5\n; 6\n", {"k": ["a", None], "x": [5, 6]}),
        ("tag\n#one\n#two\nthree\n", {"tag": ["#one", "#two", "three"]}),
        ("k,x,y\nc,,\nd,1,2\ne,3,4\n", {"k": list("cde"), "x": [None, 1, 3], "y": [None, 2, 4]}),
        (
            "k,x,y\nP1,absent,absent\nP2,1,2\nP3,3,4\n",
            {"k": ["P1", "P2", "P3"], "x": ["absent", "1", "3"], "y": ["absent", "2", "4"]},
        ),
        (
            "land,x,y\nPeru,1,2\nChad,3,4\nSouth Sudan,,\n",
            {"land": ["Peru", "Chad", "South Sudan"], "x": [1, 3, None], "y": [2, 4, None]},
        ),
        ("a,b\nc,d\nd,c\nc,c\n", {"a": list("cdc"), "b": list("dcc")}),
        ("at\tk\n" + "2024-01-02 10:00\tb\n" * 150, {"at": ["@2024-01-02 10:00:00"] * 150, "k": ["b"] * 150}),
        ("a,b\nx,y\nz,y\nx,w\nNotes,\n,both wet\n", {"a": list("xzx"), "b": list("yyw")}),
        ('"x" "y"\n"1" 1.5 2\n"2" 2.5 3\n', {"x1": [1, 2], "x": [1.5, 2.5], "y": [2, 3]}),
    ],
)
def test_data_that_only_looks_otherwise_stays(opened, cells, text, expected):
    assert cells(opened(text)) == expected


@pytest.mark.parametrize(
    "top",
    [
        "Model,DPO\nFormat,Y,\nUnits,S,\nScale,0.01,\nProbe,10,10\nLabel,,\ntime,a,b\n",
        "Source,Site,Height,Version\nOurs,145,1820,3\ntime,a,b,\n",
        "TOA5,station,CR1000,E12,Std,CPU,5678\ntime,a,b\nTS,RN,\n,,Smp\n",
        "#time,a,b\n#s,mV,mV\n",
    ],
)
def test_instruments_settings(opened, top):
    frame = opened(top + "".join(f"{at / 4},{at},2.5\n" for at in range(20))).frame
    assert frame.sum().to_dict() == {"time": 47.5, "a": 190, "b": 50}


def test_descriptions_over_words_alone(opened):
    assert len(opened("Q1,Q2,Q3\nSex,Smoker,Region\n" + "male,yes,north\nfemale,no,south\n" * 6).frame) == 12


def test_a_damaged_last_row_is_no_footnote(opened):
    for last in ("p6,late,1,5,7\n", "p6,very,late,1.5,7\n", "Note: a, b, c, d, e\np6,late,1,5\n"):
        with pytest.raises(UserError, match="Line 7"):
            opened(NAMES + BODY + last)


def test_our_own_text_never_passes_for_a_comment(tmp_path):
    table = tables.read_text("# k\tx\na\t1\n", tables.ReadOptions(header=1))
    frame = table.frame.reindex(range(4)).assign(**{"# k": ["a", "# b", "// c", "% d"], "x": 1.0, "y": None})
    tables.write(frame, tmp_path / "t.csv")
    assert tables.read(tmp_path / "t.csv").frame["# k"].tolist() == ["a", "# b", "// c", "% d"]


def test_descriptions_and_units_become_captions(opened):
    table = opened(NAMES + "Plot,Sort of wheat,Dry mass,Ears\n-,,(kg),pcs\ntext,text,real,integer\n" + BODY)
    assert table.captions == {
        "sort": Caption("Sort of wheat"),
        "mass": Caption("Dry mass", "kg"),
        "count": Caption("Ears", "pcs"),
    }
    assert opened("k,x\na,1.5 kg\nb,2 kg\n").captions == {"x": Caption(unit="kg")}


def test_types_and_roles_over_words_alone(opened, cells):
    text = "hair\tlegs\tkind\nd\td\tbird fish\n\t\tclass\nno\ttwo\tbird\nno\tnone\tfish\nyes\ttwo\tbird\n"
    assert cells(opened(text))["kind"] == ["bird", "fish", "bird"]


def test_a_survey_whose_questions_span_their_choices(opened, cells):
    text = (
        "Respondent,Age,Pets,,Happy?\n,Open-Ended Response,Cat,Dog,Response\n"
        "101,30,Cat,,Yes\n102,41,,Dog,No\n103,25,Cat,Dog,Yes\n"
    )
    table = cells(opened(text))
    assert list(table) == ["Respondent", "Age", "Cat", "Dog", "Happy?"] and table["Age"] == [30, 41, 25]


def test_the_row_of_names_can_be_chosen(opened, cells, plain):
    assert cells(opened("# Trial\n#" + NAMES.replace(",", " ") + SPACED, header=2)) == plain
    assert cells(opened("Trial\n" + NAMES + "string,factor,float,int\n" + BODY, header=2)) == plain


ALIGNED = """\
Town          Body mass  Visits  Ward
New York           70.5       3  north end
Rome                 81          south
Los Angeles        66.2      12  north end
Oslo                          1  east
San Jose           90.1       7  south
"""


@pytest.mark.parametrize(
    "text",
    [
        ALIGNED,
        "Visits to the clinics in May and June of 2024\n\n" + ALIGNED + "\nSource: the registers of five towns\n",
        ALIGNED.replace("Ward\n", "Ward\n------------  ---------  ------  ---------\n"),
        ALIGNED.replace(".", ","),
    ],
)
def test_aligned_columns(opened, cells, text):
    assert cells(opened(text, "t.txt")) == {
        "Town": ["New York", "Rome", "Los Angeles", "Oslo", "San Jose"],
        "Body mass": [70.5, 81, 66.2, None, 90.1],
        "Visits": [3, None, 12, 1, 7],
        "Ward": ["north end", "south", "north end", "east", "south"],
    }


def test_aligned_columns_of_other_kinds(opened, cells):
    rows = "".join(f"2024-05-01 10:{at % 60:02}  {at:6}  {at / 4 if at != 1500 else '':>7}  1\n" for at in range(1600))
    table = opened("time                 run     mass  k\n" + rows)
    assert table.frame.shape == (1600, 4) and table.frame["mass"].isna().sum() == 1
    assert cells(table)["time"][1] == "@2024-05-01 10:01:00"
    sums = (
        "item        n       sum\nred paint   2  1 250,50\nnails       3     39,25\n" + "glue        4  2 000,00\n" * 3
    )
    assert cells(opened(sums))["sum"][:2] == [1250.5, 39.25]
    about = "Oxford\nEstimated data is marked with a * after the value.\nIt is a list of all we have got so far.\n"
    table = opened(about + "   yyyy   tmax      af\n          degC    days\n" + "   1853    8.4       4\n" * 9)
    assert table.frame.shape == (9, 3) and table.captions["tmax"].unit == "degC"
    printed = (
        "            mpg cyl\nMazda RX4  21.0   6\nDatsun 710 22.8   4\nValiant    18.1   6\nFiat       30.0   4\n"
    )
    assert cells(opened(printed))["x1"] == ["Mazda RX4", "Datsun 710", "Valiant", "Fiat"]
    assert cells(opened("a b  c\n1    3\n4 5  6\n", separator="fixed")) == {"a": [1, 4], "b": [None, 5], "c": [3, 6]}


def test_a_table_on_its_side(opened, cells):
    text = "Samples of May\nsample,S1,S2,S3,S4\niron,1.5,2,3,4\nkind,soft,hard,soft,soft\nzinc,5,6,,8\n"
    assert "transpose" in opened(text).notes[-1]
    assert cells(opened(text, transpose=True)) == {
        "sample": ["S1", "S2", "S3", "S4"],
        "iron": [1.5, 2, 3, 4],
        "kind": ["soft", "hard", "soft", "soft"],
        "zinc": [5, 6, None, 8],
    }
    assert not opened(NAMES + BODY).notes
