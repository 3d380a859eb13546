import json

import pandas as pd
import pytest

from neuropro import tables


def test_real_dbf_and_paradox_files(shared):
    for name, expected in json.loads((shared / "formats/expected.json").read_text("utf-8")).items():
        frame = tables.read(shared / "formats" / name).frame
        assert len(frame) == expected["rows"], name
        assert all(ours.startswith(stored) for ours, stored in zip(frame, expected["columns"], strict=True)), name
        for column, figures in expected["numeric"].items():
            assert (frame[column].sum(), frame[column].count()) == (pytest.approx(figures["sum"]), figures["count"]), (
                name
            )
        if cell := expected["text_cell"]:
            assert frame[cell["column"]][cell["row"]] == cell["value"], name


EVERYDAY = {
    "01": {"Проба": list("ABCD"), "Влажность": 47.5, "Масса": 16},
    "02": {"share": 4, "depth": 12},
    "04a": {"Сорт": ["озимый", "яровой", "озимый"]},
    "04b": {"Šķirne": ["agrā", "vēlā", "agrā"]},
    "06": {"bed": ["b1", "b2", "b3"], "height": 32},
    "07": {"dose": 8, "region": ["NA", "EU", "NA", "AS", "EU"], "damage": ["None", "Light", "Heavy", "None", "Light"]},
    "08": {"part": ["007", "07", "7", "070"]},
    "09": {"TEMPERATUR": 2, "TEMPERATUR_2": 45},
    "10": {"QTY": [10, 20, 30]},
    "12": {"VAL": [1.5, None, None, 2.25, None, 3.25]},
    "13": {"ТОВАР": ["Гвозди", "Краска белая", "Шуруп"], "ЦЕНА": 93.25},
    "14a": {"soil": ["sand", "clay"], "depth": [2, 49]},
    "15": {"blank": [None] * 7},
    "16": {"A": [5, None], "B": [1.5, None], "C": [2.5, None]},
}


@pytest.mark.parametrize("number", EVERYDAY)
def test_everyday_files(shared, cells, number):
    table = tables.read(next((shared / "formats/everyday").glob(f"{number}_*")))
    for name, right in EVERYDAY[number].items():
        assert (cells(table)[name] if isinstance(right, list) else table.frame[name].sum()) == right


def test_classic_files(shared, cells):
    assert tables.read(shared / "classic/postal_digits.txt").frame.shape == (10, 45)
    quotes = cells(tables.read(shared / "classic/dem_usd_quotes.txt"))
    assert [column[0] for column in quotes.values()] == ["@1999-02-26", pytest.approx(13 + 25 / 60), 0.5633]


def test_clean_tables_read_as_in_pandas(shared):
    for path in (shared / "tables").glob("*.csv"):
        table = tables.read(path)
        assert not table.notes, path.name
        expected = tables.from_frame(pd.read_csv(path, keep_default_na=False, na_values=[""])).frame
        pd.testing.assert_frame_equal(table.frame, expected, check_exact=True)


BROUGHT = {
    "three_header_rows.csv": ((40, 7), {"Q1": 280, "Q2": 120}),
    "orange_iris.tab": ((150, 5), {"sepal length": 876.5}),
    "hash_header.dat": ((12, 3), {"temp": 273}),
    "footer.xlsx": ((10, 4), {"yield": 345}),
    "durations.xlsx": ((120, 3), {"elapsed": 2293.495}),
    "html.xls": ((3, 3), {"Сумма": 1600}),
    "xml2003.xls": ((3, 3), {"conc": 8}),
    "stata.dta": ((3, 3), {"x": 8}),
    "weka.arff": ((12, 3), {}),
    "fixed_width.txt": ((10, 13), {}),
}


@pytest.mark.parametrize("name", BROUGHT)
def test_files_that_people_bring(shared, name):
    frame, (shape, sums) = tables.read(shared / "faults/files" / name).frame, BROUGHT[name]
    assert frame.shape == shape and frame[list(sums)].sum().to_dict() == pytest.approx(sums)
    assert name != "weka.arff" or frame.isna().sum().sum() == 1
    assert name != "fixed_width.txt" or frame["Team"][0] == "Ohio St"


def test_files_that_need_one_choice(shared):
    filtered, sideways = (shared / "faults/files" / name for name in ("filtered.xlsx", "transposed.csv"))
    assert "3 (4, 7, 10)" in tables.read(filtered).notes[0] and "transpose" in tables.read(sideways).notes[0]
    assert tables.read(filtered, tables.ReadOptions(skip_hidden=True)).frame["status"].tolist() == ["ok"] * 7
    frame = tables.read(sideways, tables.ReadOptions(transpose=True)).frame
    assert len(frame) == 30 and frame["hardness"].tolist() == pytest.approx(
        (2 * frame["iron"] + frame["zinc"]).tolist()
    )
