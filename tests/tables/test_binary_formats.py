"""DBF and Paradox files, built here byte by byte from the formats' descriptions."""

import datetime
import struct
import tracemalloc

import numpy as np
import pytest

from neuropro import tables
from neuropro.errors import UserError

DAY = datetime.date(2024, 2, 29).toordinal()


def dbf(fields, rows, version=3, code_page=0):
    if version == 4:
        header = b"DB866RU0".ljust(36, b"\0") + b"".join(struct.pack("32scB14x", *field) for field in fields)
    else:
        header = b"".join(struct.pack("<11sc4xHB13x", *(*field, 0)[:4]) for field in fields)
    header += b"\r" + bytes(263 * (version >= 0x30 and version <= 0x32))
    lengths = len(rows), 32 + len(header), 1 + sum(field[2] for field in fields)
    assert all(len(row) == lengths[2] for row in rows)
    return struct.pack("<4BIHH17xB2x", version, 124, 1, 1, *lengths, code_page) + header + b"".join(rows) + b"\x1a"


def sortable(code, value):
    data = struct.pack(">" + code, value)
    return bytes(~byte & 255 for byte in data) if code == "d" and value < 0 else bytes([data[0] ^ 0x80]) + data[1:]


def paradox(fields, blocks, chain, version=12, code_page=1252):
    """`chain` lists the blocks' numbers in the order of their rows."""
    length = len(blocks[0][0])
    header = bytearray(
        struct.pack("<HHBBIHHH", length, 2048, 2, 1, sum(map(len, blocks)), 0, 0, chain[0]).ljust(0x78, b"\0")
    )
    header[0x21], header[0x39], header[0x6A:0x6C] = len(fields), version, struct.pack("<H", code_page)
    header = header[: 0x78 if version >= 5 else 0x58] + b"".join(bytes(field[1:]) for field in fields)
    header += bytes(4 + 4 * len(fields) + (261 if version == 12 else 79)) + b"".join(
        field[0] + b"\0" for field in fields
    )
    following = dict(zip(chain, [*chain[1:], 0], strict=True))
    data = [
        struct.pack("<HHh", following[at], 0, (len(rows) - 1) * length) + b"".join(rows)
        for at, rows in enumerate(blocks, 1)
    ]
    return bytes(header).ljust(2048, b"\0") + b"".join(block.ljust(1024, b"\0") for block in data)


DBASE = dbf(
    [(b"N", b"N", 6), (b"N", b"F", 8), (b"DAY", b"D", 8), (b"OK", b"L", 1), (b"CODE", b"C", 3), (b"NOTE", b"M", 10)],
    [
        b"  -1.50 1.5e+1020240229T007         1",
        b"*  9.00       920240101F999          ",
        b"\0  3,25********        ?12\0          ",
        b"      .     abc20241301n            2",
    ],
    version=0x83,
)
DBASE_MEMOS = bytes(512) + b"first\x1a\x1a".ljust(512) + b"second\x1a"

FOXPRO = dbf(
    [
        (b"I", b"I", 4, 2),
        (b"Y", b"Y", 8),
        (b"B", b"B", 8),
        (b"T", b"T", 8),
        (b"V", b"V", 5, 2),
        (b"M", b"M", 4),
        (b"_NullFlags", b"0", 1, 5),
    ],
    [
        b" "
        + struct.pack("<iqdii", -7, 12345, 0.1, DAY + 1721425, 3_600_000)
        + b"ab??\x02"
        + struct.pack("<IB", 8, 0b010),
        b" " + bytes(28) + b"stale" + struct.pack("<IB", 0, 0b101),
    ],
    version=0x32,
    code_page=0xC9,
)
FOXPRO_MEMOS = struct.pack(">IHH", 9, 0, 64).ljust(512, b"\0") + struct.pack(">II", 1, 3) + "ёж!".encode("cp1251")

PARADOX_FIELDS = [
    (b"Name", 1, 8),
    (b"Mass", 6, 8),
    (b"N", 3, 2),
    (b"Day", 2, 4),
    (b"Ok", 9, 1),
    (b"Sum", 0x17, 2),
    (b"Note", 0x0C, 14),
]
PARADOX_BLOCKS = [
    [bytes(8) + sortable("d", 0.0) + bytes(24) + b"tiny" + struct.pack("<IIH", 0, 4, 0)],
    [
        "Пшеница".encode("cp1251").ljust(8, b"\0")
        + sortable("d", -1.5)
        + sortable("h", -3)
        + sortable("i", DAY)
        + b"\x81\xc2"
        + bytes.fromhex("1234".zfill(32))
        + b"a lo"
        + struct.pack("<IIH", 4096 + 0xFF, 11, 0)
    ],
]
PARADOX = paradox(PARADOX_FIELDS, PARADOX_BLOCKS, [2, 1])
PARADOX_MEMOS = bytes(4096) + b"\x02" + bytes(8) + b"a long memo"


def test_dbase(opened, cells, tmp_path):
    (tmp_path / "t.DBT").write_bytes(DBASE_MEMOS)
    table = opened(DBASE, "t.dbf")
    assert cells(table) == {
        "N": [-1.5, 3.25, None],
        "N_2": [1.5e10, None, None],
        "DAY": ["@2024-02-29", None, None],
        "OK": ["True", None, "False"],
        "CODE": ["007", "12", None],
        "NOTE": ["first", None, "second"],
    }
    assert "abc" in table.notes[0] and "20241301" in table.notes[1]
    assert len(tables.losses(table, tmp_path / "t.dbf")) == 3 and not tables.losses(table, tmp_path / "other.dbf")


def test_a_missing_memo_file_is_a_note(opened):
    assert "memo file is missing" in opened(DBASE, "t.dbf").notes[-1]


def test_visual_foxpro(opened, cells, tmp_path):
    (tmp_path / "t.fpt").write_bytes(FOXPRO_MEMOS)
    assert cells(opened(FOXPRO, "t.dbf")) == {
        "I": [-7, None],
        "Y": [1.2345, 0],
        "B": [0.1, 0],
        "T": ["@2024-02-29 01:00:00", None],
        "V": ["ab", None],
        "M": ["ёж!", None],
    }


def test_dbase_7(opened, cells):
    fields = [(b"A rather long name", b"+", 4), (b"O", b"O", 8), (b"At", b"@", 8), (b"C", b"C", 1)]
    row = (
        b" "
        + sortable("i", -5)
        + sortable("d", -2.5)
        + struct.pack(">d", DAY * 86_400_000 + 1000)
        + "я".encode("cp866")
    )
    assert cells(opened(dbf(fields, [row, b" " + bytes(21)], version=4), "t.dbf")) == {
        "A rather long name": [-5, None],
        "O": [-2.5, None],
        "At": ["@2024-02-29 00:00:01", None],
        "C": ["я", None],
    }


def test_clippers_long_text_and_numbers_kept_as_text(opened, cells):
    content = dbf([(b"A", b"C", 300), (b"B", b"C", 4), (b"C", b"C", 2)], [b" " + b"a" * 300 + b"1,2512"])
    assert cells(opened(content, "misnamed.csv")) == {"A": ["a" * 300], "B": [1.25], "C": ["12"]}


@pytest.mark.parametrize(
    ("encoding", "byte", "sidecar"),
    [
        ("cp866", 0, None),
        ("cp1251", 0x57, None),
        ("cp1251", 3, None),
        ("utf-8", 0, None),
        ("cp866", 0x65, None),
        ("koi8-r", 3, "KOI8R"),
        ("cp1251", 0x65, "ANSI 1251"),
    ],
)
def test_code_pages(opened, tmp_path, encoding, byte, sidecar):
    if sidecar:
        (tmp_path / "t.cpg").write_text(sidecar)
    content = dbf([(b"A", b"C", 40)], [b" " + "ПШЕНИЦА озимая".encode(encoding).ljust(40)], code_page=byte)
    assert opened(content, "t.dbf").frame["A"][0] == "ПШЕНИЦА озимая"


@pytest.mark.parametrize("version", [4, 9, 12])
def test_paradox(opened, cells, tmp_path, version):
    (tmp_path / "t.MB").write_bytes(PARADOX_MEMOS)
    assert cells(opened(paradox(PARADOX_FIELDS, PARADOX_BLOCKS, [2, 1], version), "t.DB")) == {
        "Name": ["Пшеница", None],
        "Mass": [-1.5, 0],
        "N": [-3, None],
        "Day": ["@2024-02-29", None],
        "Ok": ["True", None],
        "Sum": [12.34, None],
        "Note": ["a long memo", "tiny"],
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.dbf", DBASE[:-20], "cut short"),
        ("t.dbf", DBASE[:4] + b"\xff\xff\xff\xff" + DBASE[8:], "4294967295"),
        ("t.dbf", DBASE[:15] + b"\x01" + DBASE[16:], "password"),
        ("t.dbf", b"a,b\n1,2\n" * 20, "damaged"),
        ("t.db", PARADOX[:2048] + b"\x02" + PARADOX[2049:], "damaged"),
        ("t.db", PARADOX[:3000], "cut short"),
        ("t.db", PARADOX[:0x5C] + b"\x01" + PARADOX[0x5D:], "password"),
        ("t.db", b"SQLite format 3\0" + bytes(500), "SQLite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(opened, name, content, cause):
    with pytest.raises(UserError, match=cause):
        opened(content, name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "files",
    [
        {"t.dbf": DBASE, "t.dbt": DBASE_MEMOS},
        {"t.dbf": FOXPRO, "t.fpt": FOXPRO_MEMOS},
        {"t.db": PARADOX, "t.mb": PARADOX_MEMOS},
    ],
)
def test_mutated_files_give_a_table_or_a_message(tmp_path, files):
    rng = np.random.default_rng(0)
    outcomes = set()
    tracemalloc.start()
    try:
        for _ in range(200):
            for name, content in files.items():
                data = np.frombuffer(content, np.uint8).copy()
                near = (rng.choice(np.flatnonzero(data), 2) + rng.integers(0, 3, 2)) % len(data)
                data[near] = rng.choice([0, 1, 0x7F, 0xFF, rng.integers(256)], 2)
                (tmp_path / name).write_bytes(data[: rng.integers(len(data)) if rng.random() < 0.1 else None].tobytes())
            try:
                tables.from_arrays(*tables.to_arrays(tables.read(tmp_path / next(iter(files)))))
                outcomes.add("table")
            except UserError:
                outcomes.add("message")
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()
    assert outcomes == {"table", "message"}
