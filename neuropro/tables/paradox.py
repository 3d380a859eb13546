"""Reading Paradox tables, versions 3 to 7."""

import datetime
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import records
from neuropro.tables.dates import from_days
from neuropro.tables.encoding import Guess
from neuropro.tables.inference import Inference, part
from neuropro.tables.options import Progress, ReadOptions, is_encoding
from neuropro.tables.records import Field, Memos, companion, damaged, sortable_floats, sortable_integers
from neuropro.tables.table import Reading

_TYPES = {
    0x01: "text",
    0x02: "date",
    0x03: "short",
    0x04: "long",
    0x05: "float",  # money
    0x06: "float",
    0x09: "logical",
    0x0C: "memo",
    0x14: "time",
    0x15: "moment",
    0x16: "long",  # counter
    0x17: "decimal",
    **dict.fromkeys((0x0D, 0x0E, 0x0F, 0x10, 0x18), "binary"),
}
_LENGTHS = {"date": 4, "short": 2, "long": 4, "float": 8, "logical": 1, "time": 4, "moment": 8}
_DECIMAL_LENGTH = 17
_POINTER = struct.Struct("<IIH")  # ends a memo field: place in the memo file, length, version
_BLOCK = struct.Struct("<HHh")  # starts a block: next, previous, offset of the last record
_DAY = 86_400_000


def recognises(start: bytes) -> bool:
    return (
        len(start) >= 0x58 and start[4] in (0, 2) and 1 <= start[5] <= 32 and 3 <= start[0x39] <= 15 and not start[0x22]
    )


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    with path.open("rb") as file:
        table = _Paradox(path, file)
        chunks = table.chunks(limit, part(progress, 0, 0.8))
        inference = Inference(options, glimpse=limit is not None)
        return records.read_records(
            table.fields, chunks, table.code_page, inference, table.memos, part(progress, 0.8, 1)
        )


class _Paradox:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path, self.file = path, file
        header = file.read(2**16)
        if not recognises(header):
            raise UserError(tr("It is not a Paradox table, or it is damaged."))
        self.length, self.start, _, kilobytes, self.count, _, _, self.first = struct.unpack_from("<HHBBIHHH", header)
        self.block_size, count, version = 1024 * kilobytes, header[0x21], header[0x39]
        at = 0x78 if version >= 5 else 0x58
        if not at + 6 * count <= self.start <= len(header) or not count:
            raise damaged()
        key = header[0x5C:0x60] if version >= 5 else header[0x25:0x29]
        if any(key) and key != b"\0\xff\0\xff":
            raise UserError(tr("It is protected by a password."))
        self.marked = f"cp{int.from_bytes(header[0x6A:0x6C], 'little')}" if version >= 5 else ""
        # After the types come pointers that meant something in memory, the table's name, and the fields' names.
        names = header[at + 6 * count + 4 + (261 if version >= 12 else 79) : self.start].split(b"\0")[:count]
        if len(names) < count:
            raise damaged()
        self.memos: Memos | None = None
        self.fields: list[Field] = []
        offset = 0
        for name, (code, size) in zip(names, struct.iter_unpack("BB", header[at : at + 2 * count]), strict=True):
            kind = _TYPES.get(code, "")
            field = Field(name, kind, offset, _DECIMAL_LENGTH if kind == "decimal" else size)
            if not kind or _LENGTHS.get(kind, size) != size or field.length < (_POINTER.size if kind == "memo" else 1):
                raise damaged()
            field.decode = self._decoder(kind, size)
            self.fields.append(field)
            offset += field.length
        if offset != self.length or self.count * self.length > path.stat().st_size:
            raise damaged()

    def code_page(self, sample: bytes) -> Guess:
        return records.marked_code_page(self.marked if is_encoding(self.marked) else None, sample)

    def chunks(self, limit: int | None, progress: Progress) -> Iterator[list[np.ndarray]]:
        data, seen, found, block = bytearray(), set(), 0, self.first if self.count else 0
        while block and (limit is None or found < limit):
            progress(found / self.count)
            self.file.seek(self.start + (block - 1) * self.block_size)
            content = self.file.read(self.block_size)
            if block in seen or len(content) < _BLOCK.size:
                raise self._broken(found)
            seen.add(block)
            block, _, last = _BLOCK.unpack_from(content)
            count = max(0, last // self.length + 1)
            if _BLOCK.size + count * self.length > len(content):
                raise self._broken(found)
            data += content[_BLOCK.size : _BLOCK.size + count * self.length]
            found += count
            if len(data) >= records.CHUNK_BYTES:
                yield self._decoded(data)
                data = bytearray()
        if not block and found != self.count:
            raise self._broken(found)
        yield self._decoded(data)

    def _broken(self, found: int) -> UserError:
        message = tr("It is cut short or damaged. Rows in its header: {claimed}; in the file: {held}.")
        return UserError(message.format(claimed=self.count, held=found))

    def _decoded(self, data: bytearray) -> list[np.ndarray]:
        rows = np.frombuffer(data, np.uint8).reshape(-1, self.length)
        return [field.decode(rows[:, field.offset : field.offset + field.length]) for field in self.fields]

    def _decoder(self, kind: str, size: int) -> Callable[[np.ndarray], np.ndarray]:
        if kind == "memo" and self.memos is None:
            self.memos = Memos(companion(self.path, ".mb"))
        decoders: dict[str, Callable[[np.ndarray], np.ndarray]] = {
            "text": records.texts,
            "date": lambda cells: from_days(sortable_integers(cells)),
            "short": sortable_integers,
            "long": sortable_integers,
            "float": sortable_floats,
            "logical": lambda cells: records.logicals(cells[:, 0] > 0x80, cells[:, 0] == 0x80),
            "memo": lambda cells: np.array([self._memo(cell.tobytes()) for cell in cells], dtype=object),
            "time": lambda cells: np.array(list(map(_time, sortable_integers(cells).tolist())), dtype=object),
            "moment": lambda cells: from_days(*np.divmod(np.clip(sortable_floats(cells), 0, 1e18), _DAY)),
            "decimal": lambda cells: np.array([_decimal(cell.tobytes(), size) for cell in cells], dtype=np.float64),
            "binary": records.nothing,
        }
        return decoders[kind]

    def _memo(self, cell: bytes) -> bytes:
        assert self.memos
        place, length, _ = _POINTER.unpack(cell[-_POINTER.size :])
        if length <= len(cell) - _POINTER.size:
            return cell[:length]
        start, index = place & ~0xFF, place & 0xFF
        kind = self.memos.data[start : start + 1]
        if kind == b"\x02":  # a block of its own
            return self.memos.cut(start + 9, length)
        entry = self.memos.data[start + 12 + 5 * index : start + 13 + 5 * index]
        if kind == b"\x03" and entry:  # a block shared by short memos, with a table of their offsets
            return self.memos.cut(start + 16 * entry[0], length)
        return self.memos.fail()


def _time(milliseconds: float) -> bytes:
    if not 0 <= milliseconds < _DAY:
        return b""
    return (datetime.datetime.min + datetime.timedelta(milliseconds=milliseconds)).time().isoformat().encode()


def _decimal(cell: bytes, decimals: int) -> float:
    """A sign byte and 32 digits, which are inverted in a negative number. Other half-bytes pad the end."""
    if not cell[0] & 0xC0 and not any(cell[1:]):
        return np.nan
    negative = not cell[0] & 0x80
    digits = bytes(byte ^ 0xFF if negative else byte for byte in cell[1:]).hex()
    known = len(digits) - len(digits.lstrip("0123456789"))
    return float(f"{'-' * negative}{digits[:known].ljust(32, '0')}e-{decimals}")
