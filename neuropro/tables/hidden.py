"""What the library for workbooks does not tell: which rows are hidden, and which formulas have no value."""

import fnmatch
import html
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from neuropro.tables.options import Progress

_DAMAGE = (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, LookupError, ValueError)
_MOST_ROWS = 2**20
_NO_VALUE = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
_XLSX_ROW = re.compile(rb'<(?:\w+:)?row ([^<>]*hidden="(?:1|true)"[^<>]*)>')
_ODS_TAG = re.compile(rb"<table:table(-row)?((?: [^<>]*)?)>")
_BIFF_SHEET, _BIFF_ROW, _BIFF_END, _BIFF_HIDDEN = 0x85, 0x208, 0x0A, 0x20


def lacks_values(path: Path, progress: Progress) -> bool:
    """Programs other than spreadsheets write formulas without working them out. The library shows only a blank."""
    with suppress(*_DAMAGE), zipfile.ZipFile(path) as archive:
        for name in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
            if any(b"<f" in chunk and _NO_VALUE.search(chunk) for chunk in _chunks(archive, name, progress)):
                return True
    return False


def hidden_rows(path: Path, sheet: int, progress: Progress) -> set[int]:
    """Counted from 0, as is the sheet among all that the workbook has."""
    with suppress(*_DAMAGE, OSError, struct.error):
        if not zipfile.is_zipfile(path):
            return set(_in_xls(path, sheet))
        with zipfile.ZipFile(path) as archive:
            find = _in_ods if "content.xml" in archive.namelist() else _in_xlsx
            return set(find(archive, sheet, progress))
    return set()


def _chunks(archive: zipfile.ZipFile, name: str, progress: Progress) -> Iterator[bytes]:
    """Of XML, each cut before a tag."""
    rest = b""
    with archive.open(name) as part:
        while chunk := part.read(2**22):
            progress(0)
            whole, sign, tail = (rest + chunk).rpartition(b"<")
            rest = (sign + tail)[: 2**16]
            yield whole
    yield rest


def _attribute(tag: bytes, name: bytes) -> str:
    found = re.search(rb"(?<![\w-])" + name + rb'="([^"]*)"', tag)
    return html.unescape(found[1].decode()) if found else ""


def _in_xlsx(archive: zipfile.ZipFile, sheet: int, progress: Progress) -> Iterator[int]:
    link = _attribute(re.findall(rb"<(?:\w+:)?sheet [^<>]*>", archive.read("xl/workbook.xml"))[sheet], b":?id")
    links = re.findall(rb"<(?:\w+:)?Relationship [^<>]*>", archive.read("xl/_rels/workbook.xml.rels"))
    target = {_attribute(tag, b"Id"): _attribute(tag, b"Target") for tag in links}[link]
    for chunk in _chunks(archive, target[1:] if target.startswith("/") else f"xl/{target}", progress):
        if b'hidden="1' in chunk or b'hidden="t' in chunk:
            rows = (int(_attribute(tag, b"r")) - 1 for tag in _XLSX_ROW.findall(chunk))
            yield from (row for row in rows if row < _MOST_ROWS)


def _in_ods(archive: zipfile.ZipFile, sheet: int, progress: Progress) -> Iterator[int]:
    table, row = -1, 0
    for chunk in _chunks(archive, "content.xml", progress):
        for is_row, tag in _ODS_TAG.findall(chunk):
            if not is_row:
                table += 1
            elif table == sheet:
                end = min(row + max(1, int(_attribute(tag, b"number-rows-repeated") or 1)), _MOST_ROWS)
                if _attribute(tag, b"visibility") in ("filter", "collapse"):
                    yield from range(row, end)
                row = end


def _in_xls(path: Path, sheet: int) -> Iterator[int]:
    import olefile

    with path.open("rb") as file, olefile.OleFileIO(file) as container:
        stream = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()

    def records(start: int, wanted: int) -> Iterator[int]:
        """Where the contents of the wanted records begin, in the part of the stream that opens at `start`."""
        while (record := struct.unpack_from("<HH", stream, start))[0] != _BIFF_END:
            if record[0] == wanted:
                yield start + 4
            start += 4 + record[1]

    (start,) = struct.unpack_from("<I", stream, list(records(0, _BIFF_SHEET))[sheet])
    for at in records(start, _BIFF_ROW):
        row, flags = struct.unpack_from("<H10xB", stream, at)
        if flags & _BIFF_HIDDEN:
            yield row
