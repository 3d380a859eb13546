"""Statistics packages, Parquet, ARFF, web pages and archives."""

import bz2
import datetime
import gzip
import io
import lzma
import pickle
import struct
import sys
import tarfile
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

import neuropro
from neuropro import tables
from neuropro.errors import UserError
from neuropro.formula import Caption

SURVEY = pd.DataFrame(
    {
        "sex": [1.0, 2, 2, 9],
        "mood": [1.0, 3, 2, 3],
        "age": [30.0, 999, 41, np.nan],
        "town": ["Тверь", "007", "", "Тверь"],
        "seen": [datetime.date(2024, 1, 31)] * 3 + [None],
    }
)
CSV = b"k,x\na,1.5\nb,2\n"
READ = {"k": ["a", "b"], "x": [1.5, 2]}


def spss(folder, **how):
    pyreadstat.write_sav(
        SURVEY,
        path := folder / "made.sav",
        column_labels={"sex": "Пол", "age": "Age in years"},
        variable_value_labels={"sex": {1: "муж", 2: "жен", 9: "нет ответа"}, "mood": {1: "low", 2: "fair", 3: "high"}},
        missing_ranges={"sex": [9], "age": [{"lo": 900, "hi": 999}]},
        variable_measure={"sex": "nominal", "mood": "ordinal", "age": "scale"},
        **how,
    )
    return path.read_bytes()


def stata(version=118, word="female"):
    frame = pd.DataFrame(
        {
            "sex": pd.Categorical(["male", word, word]),
            "mass": np.array([5.1, np.nan, 70.3], np.float32),
            "month": pd.to_datetime(["2024-03-01"] * 3),
            "moment": pd.to_datetime(["2024-03-05 10:30"] * 3),
        }
    )
    how = {"convert_dates": {"month": "tm", "moment": "tc"}, "variable_labels": {"mass": "Body mass"}}
    frame.to_stata(file := io.BytesIO(), write_index=False, version=version, **how)
    return file.getvalue()


def sas(folder, writer="write_xport"):
    frame = pd.DataFrame({"X": [1.5, np.nan], "K": ["a", "b"], "DAY": [23406.0, 0], "SPAN": [5400.0, 108000]})
    styles = {"DAY": "DATE9.", "SPAN": "TIME8."} if writer != "write_por" else {}
    getattr(pyreadstat, writer)(frame, path := folder / "made.bin", column_labels={"X": "Dose"}, variable_format=styles)
    return path.read_bytes()


def parquet(**columns):
    def counts(values, kind):
        return Array(values, DataType.int64()).cast(kind)

    columns = columns or {
        "x": Array([0.1, None, 3], DataType.float32()),
        "n": Array([1, 2, None], DataType.int64()),
        "account": Array([2**60 + 1, 5, None], DataType.int64()),
        "k": Array(["007", None, "ёж"], DataType.string()),
        "ok": Array([True, False, None], DataType.bool()),
        "at": counts([86_400_000, None, 0], DataType.timestamp("ms")),
        "span": counts([5400, 0, None], DataType.duration("s")),
        "__index_level_0__": Array([4, 5, 9], DataType.int64()),
    }
    write_parquet(Table.from_pydict(columns), file := io.BytesIO(), compression="snappy")
    return file.getvalue()


ARFF = rb"""% Plants
@RELATION 'the beds'
@attribute 'leaf area' REAL
@attribute grade {1, 2, 'not\'s sure'}
@attribute note string
@attribute sown date "yyyy-MM-dd"
@data
1.5, 2, 'wet, cold', 2024-01-31 % a remark
?,'not\'s sure',?,?
% a comment
{0 3, 2 "50%", 3 2024-02-01}, {5}
"""
PAGE = """<html><meta charset="windows-1251"><style>td {color: red}</style><table><tr><td>
<table><tr><td colspan=3>Отчёт за май
<tr><th>Склад<th>Товар<th>Сумма
<tr><td rowspan=2>Север<td>Гвозди<br>&laquo;А&raquo; & Б<td>1&nbsp;250,50
<tr style="display: none"><td>007<td x:num="0.125">0,13
<tr><td>Юг<td>Клей<td>39,25
<tr><td colspan="2">Итого<td>1 289,88</table></table></html>""".encode("cp1251")
XML = b"""<?xml version="1.0"?><ss:Workbook xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<ss:Worksheet ss:Name="Cover"><Table><Row><Cell><Data ss:Type="String">Run 4</Data></Cell></Row></Table></ss:Worksheet>
<Worksheet ss:Name="Run"><Table><Row ss:Index="2"><Cell><Data ss:Type="String">well</Data></Cell>
<Cell><Data ss:Type="String">od</Data><Comment><Data>not this</Data></Comment></Cell>
<Cell><Data ss:Type="String">day</Data></Cell><Cell><Data ss:Type="String">time</Data></Cell></Row>
<Row><Cell ss:MergeDown="1"><Data ss:Type="String"><![CDATA[A<1]]></Data></Cell>
<Cell><Data ss:Type="Number">1.500</Data>
</Cell><Cell/><Cell><Data ss:Type="DateTime">1900-01-01T06:00:00.000</Data></Cell></Row>
<Row><Cell ss:Index="3"><Data ss:Type="DateTime">2024-01-31T00:00:00.000</Data></Cell></Row>
</Table></Worksheet></ss:Workbook>"""


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        entry = tarfile.TarInfo("data/t.csv")
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


@pytest.mark.parametrize("how", [{}, {"compress": True}, {"row_compress": True}])
def test_spss(tmp_path, opened, cells, how):
    table = opened(spss(tmp_path, **how), "Опрос.sav")
    assert cells(table) == {
        "sex": ["муж", "жен", "жен", None],
        "mood": [1, 3, 2, 3],
        "age": [30, None, 41, None],
        "town": ["Тверь", "007", None, "Тверь"],
        "seen": ["@2024-01-31"] * 3 + [None],
    }
    assert table.captions == {
        "sex": Caption("Пол", "", (("1", "муж"), ("2", "жен"))),
        "mood": Caption(codes=(("1", "low"), ("2", "fair"), ("3", "high"))),
        "age": Caption("Age in years"),
    }
    assert "missing" in table.notes[0] and "sex, age" in table.notes[0]
    assert tables.from_arrays(*tables.to_arrays(table)).captions == table.captions


def test_labelled_codes_can_be_read_either_way(tmp_path, opened, cells):
    table = cells(opened(spss(tmp_path), "t.sav", types={"sex": "number", "mood": "text"}))
    assert (table["sex"], table["mood"]) == ([1, 2, 2, None], ["low", "high", "fair", "high"])


def test_a_script_gets_the_labels_with_the_frame(tmp_path):
    spss(tmp_path)
    with pytest.warns(UserWarning, match="missing"):
        attrs = neuropro.read_table(tmp_path / "made.sav", units={"age": "years"}).attrs
    assert (attrs["labels"]["sex"], attrs["units"], attrs["codes"]["sex"]["2"]) == ("Пол", {"age": "years"}, "жен")


def test_a_label_among_amounts_is_named(tmp_path, opened):
    frame = pd.DataFrame({"age": [*range(20, 40), 999]})
    frame.to_stata(file := io.BytesIO(), write_index=False, value_labels={"age": {999: "refused"}})
    assert "999 is labelled “refused”" in opened(file.getvalue(), "t.dta").notes[0]


@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_stata(opened, cells, version):
    word = "женщины старше"
    table = opened(stata(version, word if version > 117 else word.encode("cp1251").decode("latin-1")), "t.dta")
    assert cells(table) == {
        "sex": ["male", word, word],
        "mass": [5.1, None, 70.3],
        "month": ["@2024-03-01"] * 3,
        "moment": ["@2024-03-05 10:30:00"] * 3,
    }
    assert table.captions["mass"].label == "Body mass"


@pytest.mark.parametrize("writer", ["write_xport", "write_sas7bdat", "write_por"])
def test_sas_and_portable_files(tmp_path, opened, cells, writer):
    table = opened(sas(tmp_path, writer), "misnamed.dat")
    read = cells(table)
    assert (read["X"], read["K"], table.captions["X"].label) == ([1.5, None], ["a", "b"], "Dose")
    if writer != "write_por":
        assert (read["DAY"], read["SPAN"]) == (["@2024-01-31", "@1960-01-01"], [1.5, 30])


def test_parquet(opened, cells):
    table = opened(parquet(), "t.parquet")
    assert cells(table) == {
        "x": [0.1, None, 3],
        "n": [1, 2, None],
        "account": [str(2**60 + 1), "5", None],
        "k": ["007", None, "ёж"],
        "ok": ["True", "False", None],
        "at": ["@1970-01-02", None, "@1970-01-01"],
        "span": [1.5, 0, None],
    }
    assert len(tables.preview(table.source, rows=2).table.frame) == 2
    assert opened(parquet(x=Array.from_numpy(np.arange(20_000.0))), "t.parquet").frame["x"].sum() == 19_999 * 10_000


def test_arff(opened, cells):
    assert cells(opened(ARFF, "t.txt")) == {
        "leaf area": [1.5, None, 3],
        "grade": ["2", "not's sure", "1"],
        "note": ["wet, cold", None, "50%"],
        "sown": ["@2024-01-31", None, "@2024-02-01"],
    }


def test_a_web_page_named_xls(opened, cells):
    table = opened(PAGE, "t.xls")
    assert cells(table) == {
        "Склад": ["Север", "Север", "Юг"],
        "Товар": ["Гвозди «А» & Б", "007", "Клей"],
        "Сумма": [1250.5, 0.125, 39.25],
    }
    assert len(opened(PAGE, "t.xls", skip_hidden=True).frame) == 2
    undeclared = PAGE.replace(b'<meta charset="windows-1251">', b"")
    mail = b"MIME-Version: 1.0\nContent-Type: text/html\n\n" + PAGE
    for content in (undeclared, PAGE.decode("cp1251").encode("utf-16"), mail):
        assert cells(opened(content, "t.xls")) == cells(table)


def test_xml_that_lists_records(opened, cells):
    text = '<?xml version="1.0"?><set><about>x</about><r k="a"><x>1.5</x></r><r k="b"><x>2</x></r></set>'
    assert cells(opened(text, "t.xls")) == READ
    with pytest.raises(UserError, match="no table"):
        opened(text.replace("<set>", '<!DOCTYPE set [<!ENTITY a "b">]><set>'), "t.xml")


def test_an_xml_workbook_named_xls(opened, cells):
    table = opened(XML, "t.xls")
    assert cells(table) == {"well": ["A<1", "A<1"], "od": [1.5, None], "day": [None, "@2024-01-31"], "time": [30, None]}
    found = tables.preview(table.source)
    assert (found.sheets, found.options.sheet, found.options.header) == (("Cover", "Run"), "Run", 2)


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("t.csv.gz", gzip.compress),
        ("t.csv", gzip.compress),
        ("t.csv.bz2", bz2.compress),
        ("t.xz", lzma.compress),
        ("t.tgz", tarred),
        (
            "t.zip",
            lambda content: zipped({"../../t.csv": content, "README.txt": "words " * 99, "__MACOSX/t.csv": "x" * 99}),
        ),
        ("t.zip", lambda content: zipped({"t.csv.gz": gzip.compress(content)})),
    ],
)
def test_a_table_in_an_archive(opened, cells, name, pack):
    table = opened(pack(CSV), name)
    assert (cells(table), table.name, table.source.name) == (READ, "t", name)


def test_the_choice_of_a_file_in_an_archive(opened, cells, tmp_path):
    tables.write(pd.DataFrame({"k": ["中文"]}), tmp_path / "t.dbf")
    files = {f"db/{file.name}": file.read_bytes() for file in tmp_path.iterdir()}
    content = zipped({**files, "small.csv": CSV, "big.dta": stata()})
    assert "small.csv" in opened(content, "t.zip").notes[0]
    assert tables.preview(tmp_path / "t.zip").options.member == "big.dta"
    assert cells(opened(content, "t.zip", member="small.csv")) == READ
    assert cells(opened(content, "t.zip", member="T.DBF")) == {"k": ["中文"]}


def test_any_format_can_be_transposed(opened, cells):
    content = parquet(k=Array(["x", "y"], DataType.string()), a=Array([1.0, 2], DataType.float64()))
    assert cells(opened(content, "t.parquet", transpose=True)) == {"k": ["a"], "x": [1], "y": [2]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", b"%PDF-1.7\n", "format is PDF"),
        ("t.json", b'[{"a": 1}]', "format is JSON"),
        ("t.rds", gzip.compress(b"X\n\0\0\0\x03" + bytes(99)), "format is R,"),
        ("t.mdb", b"\0\x01\0\0Standard Jet DB" + bytes(99), "Microsoft Access"),
        ("t.pkl", pickle.dumps({"a": [1]}), "pickle"),
        ("t.sta", b"\xd0\xcf\x11\xe0" + bytes(99), "Statistica"),
        ("t.xlsx", zipped({"word/document.xml": "", "[Content_Types].xml": ""}), "format is Word"),
        ("t.7z", b"7z\xbc\xaf\x27\x1c\0", "7-Zip.*Unpack"),
        ("t.sav", b"k,x\n\0\0", "not a file of SPSS"),
        ("t.dta", stata()[:900], "damaged"),
        ("t.parquet", parquet()[:-9], "damaged"),
        ("t.csv.gz", gzip.compress(CSV)[:-9], "cut short"),
        ("t.zip", zipped({"a.png": "", "b.png": ""}), "no table"),
        ("t.zip", zipped({"a.zip": zipped({"a.zip": zipped({"a.zip": zipped({"t.csv": CSV})})})}), "no table"),
        ("t.arff", ARFF + b"1,2\n", "Line 12"),
        ("t.arff", ARFF + b"one,2,a,?\n", "line 12, leaf area"),
        ("t.xls", PAGE[:-40], "cut short"),
        ("t.xls", b"<html><p>Sorry</html>", "no table"),
        ("t.xls", b"<table><tr><td colspan=99999>a</table>", "columns"),
        ("t.xls", XML.replace(b'Index="2"', b'Index="999999999"'), "far away"),
        ("t.dta", stata(114)[:6] + struct.pack("<I", 2**30) + stata(114)[10:], "claims"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(opened, name, content, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        opened(content, name)


def test_small_files_cannot_fill_the_memory(opened):
    wide = (
        b"@relation r\n" + b"".join(b"@attribute a%d real\n" % at for at in range(9000)) + b"@data\n" + b"{}\n" * 9000
    )
    for content, name, cause in (
        (gzip.compress(bytes(2**26 + 1)), "t.gz", "unpack"),
        (parquet(x=Array.from_numpy(np.zeros(11_000_000, np.int8))), "t.parquet", "claims"),
        (wide, "t.arff", "claims"),
    ):
        with pytest.raises(UserError, match=cause):
            opened(content, name)


SPECIMENS = {
    "t.sav": spss,
    "t.zsav": lambda folder: spss(folder, compress=True),
    "t.dta": lambda _: stata(),
    "old.dta": lambda _: stata(114),
    "t.xpt": sas,
    "t.sas7bdat": lambda folder: sas(folder, "write_sas7bdat"),
    "t.por": lambda folder: sas(folder, "write_por"),
    "t.parquet": lambda _: parquet(),
    "t.arff": lambda _: ARFF,
    "t.html": lambda _: PAGE,
    "t.xml": lambda _: XML,
    "t.zip": lambda _: zipped({"t.csv": CSV, "b.csv": CSV}),
    "t.tgz": lambda _: tarred(CSV),
    "t.txt": lambda _: (
        b"# run\n# a  b c\nNew York   1.5  10:30\nRome            11:00\nOslo       2.5  12:00\n\nNote: x\n"
    ),
}
APART = list(SPECIMENS)[:8]  # each reading of these starts a process


def mutations(content, count, seed=0):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        data = np.frombuffer(content, np.uint8).copy()
        near = (rng.choice(np.flatnonzero(data), 2) + rng.integers(0, 3, 2)) % len(data)
        data[near] = rng.choice([0, 1, 0x7F, 0xFF, rng.integers(256)], 2)
        yield data[: rng.integers(len(data)) if rng.random() < 0.1 else None].tobytes()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SPECIMENS)
def test_mutated_files_give_a_table_or_a_message(tmp_path, opened, name):
    content, outcomes = SPECIMENS[name](tmp_path), set()
    tracemalloc.start()
    try:
        for data in mutations(content, 3 if name in APART else 60):
            try:
                tables.from_arrays(*tables.to_arrays(opened(data, name)))
                outcomes.add("table")
            except UserError:
                outcomes.add("message")
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()
    assert "message" in outcomes or name in APART


@pytest.mark.skipif(sys.platform != "linux", reason="the Windows build of the library survives this file")
def test_a_file_that_crashes_the_library_gives_a_message(tmp_path, opened):
    *_, fatal = mutations(spss(tmp_path), 196, seed=1)
    with pytest.raises(UserError, match="damaged"):
        opened(fatal, "t.sav")


def test_loading_apart_can_be_cancelled(tmp_path):
    def cancel(fraction):
        assert fraction < 0.7
        raise InterruptedError

    spss(tmp_path)
    with pytest.raises(InterruptedError):
        tables.read(tmp_path / "made.sav", progress=cancel)
