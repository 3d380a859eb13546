"""Reading DBF tables: dBase III, IV and 7, FoxBase, FoxPro, Visual FoxPro and Clipper."""

import re
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from dbfread.codepages import codepages
from dbfread.dbf import DBFField, DBFHeader
from dbfread.memo import DB4MemoHeader, VFPFileHeader, VFPMemoHeader

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import records
from neuropro.tables.cells import is_gap, quoted
from neuropro.tables.dates import from_days
from neuropro.tables.digits import read_digits
from neuropro.tables.encoding import Guess
from neuropro.tables.inference import Inference, part
from neuropro.tables.numbers import readings
from neuropro.tables.options import Progress, ReadOptions, is_encoding
from neuropro.tables.records import Field, Memos, as_type, companion, damaged
from neuropro.tables.table import DATE, Reading

_VISUAL_FOXPRO = (0x30, 0x31, 0x32)
_DBASE_7 = (0x04, 0x8C)
_VERSIONS = (0x02, 0x03, 0x05, 0x43, 0x63, 0x7B, 0x83, 0x8B, 0x8E, 0xB3, 0xCB, 0xE5, 0xEB, 0xF5, 0xFB)
_JULIAN_DAY_0 = 1_721_425
_NULLABLE = 0x02


@dataclass
class _Field(Field):
    flags: int = 0
    null_bit: int | None = None
    short_bit: int | None = None
    """When set, the field's last byte holds the length of its text."""


def recognises(start: bytes) -> bool:
    if len(start) < 64 or start[0] not in (*_VERSIONS, *_VISUAL_FOXPRO, *_DBASE_7):
        return False
    return start[2] <= 12 and start[3] <= 31 and start[7] < 0x20 and b"\0\0" in start[12:32]


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    inference = Inference(options, glimpse=limit is not None)
    with path.open("rb") as file:
        table = _Dbf(path, file, inference)
        chunks = table.chunks(limit, part(progress, 0, 0.8))
        return records.read_records(
            table.fields, chunks, table.code_page, inference, table.memos, part(progress, 0.8, 1)
        )


def stated_encoding(path: Path) -> str | None:
    """The encoding that a .cpg file beside the table names."""
    if not (sidecar := companion(path, ".cpg")):
        return None
    with sidecar.open(encoding="utf-8-sig", errors="replace") as file:
        name = re.sub(r"^(ansi|oem) *", "", file.read(64).strip().lower())
    name = re.sub(r"^(koi8)-?", r"\1-", re.sub(r"^8859-?", "iso8859-", name))
    name = f"cp{name}" if name.isdigit() else name
    return name if is_encoding(name) else None


class _Dbf:
    def __init__(self, path: Path, file: BinaryIO, inference: Inference) -> None:
        self.path, self.file, self.inference = path, file, inference
        start = file.read(2**16)
        if len(start) < 64:
            raise damaged()
        self.header = header = DBFHeader.unpack(start[: DBFHeader.size])
        self.level_7 = header.dbversion in _DBASE_7 and not (start[43:44].isalpha() and start[48])
        self.driver = start[32:64] if self.level_7 else b""
        self.memos: Memos | None = None
        self.unread: dict[bytes, list[str]] = {}
        fields = list(self._descriptors(start[: header.headerlen]))
        self.nulls = next((field for field in fields if field.type == "0"), None)
        self.fields: list = [field for field in fields if field.type != "0"]
        if not self.fields or any(field.offset + field.length > header.recordlen for field in fields):
            raise damaged()
        if header.encryption_flag == 1:
            raise UserError(tr("It is protected by a password."))
        held = max(0, path.stat().st_size - header.headerlen) // header.recordlen
        if header.numrecords > held or len(start) < header.headerlen:
            message = tr("It is cut short or damaged. Rows in its header: {claimed}; in the file: {held}.")
            raise UserError(message.format(claimed=header.numrecords, held=held))
        file.seek(header.headerlen + header.numrecords * header.recordlen)
        if held > header.numrecords and file.read(1) == b" ":
            note = tr("The file goes on after the last row that its header counts. Rows left out: {count}.")
            inference.notes.append(note.format(count=held - header.numrecords))
            inference.left_out.append("rows")
        bits = iter(range(8 * self.nulls.length if self.nulls else 0))
        for field in self.fields:
            field.short_bit = next(bits, None) if field.type in "VQ" else None
            field.null_bit = next(bits, None) if field.flags & _NULLABLE else None
            field.decode = self._decoder(field)

    def _descriptors(self, header: bytes) -> Iterator[_Field]:
        first, size = (68, 48) if self.level_7 else (32, DBFField.size)
        raw: list[tuple[Any, ...]] = []
        for at in range(first, len(header) - size + 1, size):
            if header[at] in b"\r\n" or not any(header[at : at + size]):
                break
            if self.level_7:
                raw.append((*struct.unpack_from("32scBB", header, at), 0))
            else:
                item = DBFField.unpack(header[at : at + size])
                raw.append((item.name, item.type, item.length, item.decimal_count, item.reserved1 & 0xFF))
        # Clipper keeps the high byte of a long text's length where the decimals belong; others leave litter there.
        long = sum(length + 256 * high * (kind == b"C") for _, kind, length, high, _ in raw) < self.header.recordlen
        offset = 1
        for name, kind, length, high, flags in raw:
            length += 256 * high * (long and kind == b"C")
            if not length or not (kind.isalpha() or kind in b"0+@"):
                raise damaged()
            yield _Field(name.partition(b"\0")[0], kind.decode().upper(), offset, length, flags)
            offset += length

    def code_page(self, sample: bytes) -> Guess:
        byte = self.header.language_driver
        marked = codepages[byte][0] if byte in codepages and byte not in (0, 0x57) else None
        if named := re.match(rb"(?i)db(\d{3})", self.driver):
            marked = f"cp{named[1].decode()}" if is_encoding(f"cp{named[1].decode()}") else marked
        if stated := stated_encoding(self.path):
            return Guess(stated)
        return records.marked_code_page("cp1257" if byte == 0xCC else marked, sample)

    def chunks(self, limit: int | None, progress: Progress) -> Iterator[list[np.ndarray]]:
        count, length = self.header.numrecords, self.header.recordlen
        step = min(max(256, records.CHUNK_BYTES // length), 2**14)
        self.file.seek(self.header.headerlen)
        kept = 0
        for start in range(0, max(count, 1), step):
            progress(start / max(count, 1))
            rows = np.frombuffer(self.file.read(min(step, count - start) * length), np.uint8).reshape(-1, length)
            if (deleted := rows[:, 0] == ord("*")).any():
                rows = rows[~deleted]
                self.inference.left_out.append("deleted")
            yield [self._values(field, rows) for field in self.fields]
            kept += len(rows)
            if limit is not None and kept >= limit:
                break
        for name, cells in self.unread.items():
            note = tr("In {name}, “{text}” cannot be read, and is a gap. Such cells: {count}.")
            encoding = self.inference.options.encoding or self.code_page(b"" if name.isascii() else name).encoding
            text = quoted(cells[0])
            self.inference.notes.append(note.format(name=name.decode(encoding, "replace"), text=text, count=len(cells)))
            self.inference.left_out.append("cells")

    def _values(self, field: _Field, rows: np.ndarray) -> np.ndarray:
        cells = rows[:, field.offset : field.offset + field.length]
        if field.short_bit is not None:
            lengths = np.where(self._flag(rows, field.short_bit), cells[:, -1], field.length)
            cells = cells * (np.arange(field.length) < lengths[:, None])
        if field.null_bit is None:
            return field.decode(cells)
        null = self._flag(rows, field.null_bit)
        values = field.decode(cells * ~null[:, None])
        values[null] = b"" if values.dtype == object else None
        return values

    def _flag(self, rows: np.ndarray, bit: int) -> np.ndarray:
        assert self.nulls
        return (rows[:, self.nulls.offset + bit // 8] >> bit % 8 & 1).astype(bool)

    def _decoder(self, field: _Field) -> Callable[[np.ndarray], np.ndarray]:
        match field.type, field.length:
            case "C" | "V", _:
                return records.texts
            case "N" | "F", _:
                return lambda cells: self._numbers(field, cells)
            case "D", 8:
                return lambda cells: self._dates(field, cells)
            case "L", _:
                return lambda cells: records.logicals(*(np.isin(cells[:, 0], list(s)) for s in (b"TtYy1", b"FfNn0")))
            case "I" | "+", 4 if self.level_7:
                return records.sortable_integers
            case "I" | "+", 1 | 2 | 4 | 8:
                return lambda cells: as_type(cells, f"<i{field.length}").astype(np.float64)
            case "O", 8 if self.level_7:
                return records.sortable_floats
            case "B" | "O", 8:
                return lambda cells: records.finite(as_type(cells, "<f8"))
            case "Y", 8:
                return lambda cells: as_type(cells, "<i8") / 10_000
            case "@", 8 if self.level_7:
                return lambda cells: from_days(*np.divmod(abs(records.finite(as_type(cells, ">f8"))), 86_400_000))
            case "T" | "@", 8:
                return lambda cells: from_days(
                    as_type(cells[:, :4], "<i4") - float(_JULIAN_DAY_0), as_type(cells[:, 4:], "<i4")
                )
            case "M", _:
                if self.memos is None:
                    path = companion(self.path, ".fpt", ".dbt")
                    self.memos, self.foxpro_memos = Memos(path), bool(path and path.suffix.lower() == ".fpt")
                return self._memos
            case "G" | "P" | "B" | "W" | "Q", _:
                return records.nothing
        raise UserError(tr("It is damaged, or has a field of the unknown type {type}.").format(type=field.type))

    def _numbers(self, field: _Field, cells: np.ndarray) -> np.ndarray:
        values, odd = read_digits(cells)
        if odd.any():
            rest = as_type(cells[odd], f"S{field.length}").tolist()
            try:
                values[odd] = records.finite(np.array(list(map(float, rest))))
            except ValueError:
                values[odd] = [self._number(field, cell) for cell in rest]
        return values

    def _number(self, field: _Field, cell: bytes) -> float:
        text = cell.strip(b"\0 *").decode("latin-1")  # stars fill a field that is null or has overflowed
        point, comma = readings(text)
        value = point if comma != comma or abs(point) <= abs(comma) else comma
        if value != value and not is_gap(text):
            self.unread.setdefault(field.name, []).append(text)
        return value

    def _dates(self, field: _Field, cells: np.ndarray) -> np.ndarray:
        codes, distinct = pd.factorize(as_type(cells, "<u8"))
        texts = [text.decode("latin-1") for text in distinct.view("S8").tolist()]
        padded = pd.Series([text.replace(" ", "0") if text[:4].isdigit() else "" for text in texts], dtype="str")
        dates = pd.to_datetime(padded, format="%Y%m%d", errors="coerce").to_numpy(DATE)
        dates = np.where(dates >= np.datetime64("0001-01-01"), dates, np.datetime64("NaT", "us"))
        odd = np.isnat(dates) & np.array([bool(text.strip("\0 0*./-")) for text in texts], dtype=bool)
        if odd.any():
            self.unread.setdefault(field.name, []).extend(texts[code] for code in codes[odd[codes]])
        return dates[codes]

    def _memos(self, cells: np.ndarray) -> np.ndarray:
        if cells.shape[1] == 4:
            blocks = np.where((cells == ord(" ")).all(axis=1), 0, as_type(cells, "<u4"))
        else:
            blocks = np.nan_to_num(read_digits(cells)[0])
        return np.array([self._memo(int(block)) if block > 0 else b"" for block in blocks.tolist()], dtype=object)

    def _memo(self, block: int) -> bytes:
        assert self.memos
        data = self.memos.data
        if len(data) < VFPFileHeader.size:
            return self.memos.fail()
        if self.foxpro_memos:
            size = VFPFileHeader.unpack(data[: VFPFileHeader.size]).blocksize
        else:
            size = 512 if self.header.dbversion == 0x83 else int.from_bytes(data[20:22], "little") or 512
        start = block * size
        lead = data[start : start + 8].ljust(8, b"\0")
        if not 0 < start < len(data):
            return self.memos.fail()
        if self.foxpro_memos:
            memo = VFPMemoHeader.unpack(lead)
            text = self.memos.cut(start + 8, memo.length)
            return text if memo.type == 1 and b"\0" not in text.rstrip(b"\0") else b""  # pictures are kept in memos too
        if lead.startswith(b"\xff\xff\x08\0"):
            return self.memos.cut(start + 8, DB4MemoHeader.unpack(lead).length - 8)
        end = data.find(b"\x1a", start, start + 2**19)
        return self.memos.cut(start, (len(data) if end < 0 else end) - start)
