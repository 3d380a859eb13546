"""Reading the tables of a web page, or of an XML workbook. Accounting and laboratory programs save both as .xls."""

import codecs
import datetime
import email
import html
import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables.cells import FALSE, TRUE, tidy
from neuropro.tables.encoding import BYTE_ORDER_MARKS, SAMPLE_BYTES, TEXT_ENCODINGS, Guess, guess_encoding
from neuropro.tables.inference import Inference, part
from neuropro.tables.limits import check_width, most_cells
from neuropro.tables.numbers import is_number
from neuropro.tables.options import Progress, ReadOptions, is_encoding
from neuropro.tables.sheets import chosen_sheet, note_other_sheets, read_rows
from neuropro.tables.table import Reading
from neuropro.tables.xml_records import record_rows

_CHUNK = 2**18
_LONGEST_TAG = 2**22
_OPENING = re.compile(
    rb"\s*(<[?!]|<(html|head|meta|body|table|style|div|title|p|h\d|br?|font|center|span|form|(\w+:)?workbook)[\s>])",
    re.I,
)
_MAIL = re.compile(rb"\s*MIME-Version:", re.IGNORECASE)  # a web page in a single file
_CHARSET = re.compile(rb"""(?:charset|<\?xml[^>]{0,60}encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_DAY_ZERO, _FIRST_DATE = datetime.datetime(1899, 12, 31), datetime.datetime(1900, 3, 1)
_UNSHOWN = ("script", "style", "comment")
_BREAKS = ("br", "p", "div", "li")


def recognises(start: bytes) -> bool:
    plain = start.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"")
    return bool(_OPENING.match(plain) or _MAIL.match(plain))


def read(path: Path, options: ReadOptions, limit: int | None, progress: Progress) -> Reading:
    data = path.read_bytes()
    size, inference = len(data), Inference(replace(options, separator=None), glimpse=limit is not None)
    if _MAIL.match(data):
        pages = [page for page in email.message_from_bytes(data).walk() if page.get_content_type() == "text/html"]
        data = b"".join(page.get_payload(decode=True) for page in pages)  # type: ignore[misc]
    text = _decoded(data, inference)
    if not (sheets := _Parser(size).sheets_in(text, part(progress, 0, 0.8))):
        if not (rows := record_rows(text, size)):
            raise UserError(tr("It is a web page or an XML document with no table in it."))
        inference.options = replace(inference.options, header=1)
        return read_rows(rows, size, inference, part(progress, 0.8, 1))
    name = max(sheets, key=lambda name: sheets[name].filled)
    name = name if options.sheet is None else chosen_sheet(list(sheets), options.sheet)
    note_other_sheets(inference, name, [other for other in sheets if other != name and sheets[other].filled > 3])
    inference.left_out.append("formulas")
    reading = read_rows(sheets[name].rows, size, inference, part(progress, 0.8, 1), sheets[name].hidden)
    return replace(reading, sheets=tuple(sheets))


def _decoded(data: bytes, inference: Inference) -> str:
    stated = found[1].decode() if (found := _CHARSET.search(data, 0, 4096)) else ""
    if inference.options.encoding:
        guess = Guess(inference.options.encoding)
    elif is_encoding(stated) and "<".encode(stated) == b"<" and not data.startswith(BYTE_ORDER_MARKS):
        guess = Guess(codecs.lookup(stated).name)
    else:
        words = b"\n".join(re.findall(rb"[^<>\x80-\xff]{0,20}[\x80-\xff][^<>]*", data))
        guess = guess_encoding((data if data.startswith(BYTE_ORDER_MARKS) else words)[:SAMPLE_BYTES], TEXT_ENCODINGS)
    inference.notes += guess.notes
    inference.options = replace(inference.options, encoding=guess.encoding)
    try:
        return data.decode(guess.encoding)
    except UnicodeError as error:
        message = tr("Its text is not in the encoding {name}. Choose another.")
        raise UserError(message.format(name=guess.encoding)) from error


@dataclass
class _Sheet:
    rows: list[list[Any]] = field(default_factory=list)
    hidden: set[int] = field(default_factory=set)
    filled: int = 0
    merged: dict[int, tuple[int, Any]] = field(default_factory=dict)
    """For a column, the last row that a cell from above reaches, and its value."""
    cell: dict[str, str] | None = None
    """The attributes of the cell that is open."""
    text: list[str] = field(default_factory=list)


class _Parser(HTMLParser):
    """Takes both languages, as programs write them: with tags left open and ampersands bare. It expands no entities."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._sheets: dict[str, _Sheet] = {}
        self._open: list[_Sheet] = []  # a page may lay out one table within another
        self._name = ""
        self._unshown = ""
        self._room = min(most_cells(size), 2_000_000 + size)

    def sheets_in(self, text: str, progress: Progress) -> dict[str, _Sheet]:
        text = _CDATA.sub(lambda found: html.escape(found[1]), text)
        for start in range(0, len(text), _CHUNK):
            progress(start / len(text))
            try:
                self.feed(text[start : start + _CHUNK])
            except AssertionError as error:  # how the parser reports a declaration that it does not know
                raise UserError(tr("Its markup is damaged.")) from error
            if len(self.rawdata) > _LONGEST_TAG:
                raise UserError(tr("Its markup is damaged."))
        if self._open and self._open[-1].filled and not re.search(r"</(body|html)>", text[-200:], re.IGNORECASE):
            raise UserError(tr("It is cut short: its table has no end."))
        while self._open:
            self.handle_endtag("table")
        return {name: sheet for name, sheet in self._sheets.items() if sheet.filled}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, given = tag.rpartition(":")[2], {name.rpartition(":")[2]: value or "" for name, value in attrs}
        if self._unshown or tag in _UNSHOWN:
            self._unshown = self._unshown or tag
        elif tag == "worksheet":
            self._name = given.get("name", "")
        elif tag == "table":
            name = self._name if self._name and self._name not in self._sheets else str(len(self._sheets) + 1)
            self._open.append(self._sheets.setdefault(name, _Sheet()))
        elif self._open:
            self._start(self._open[-1], tag, given)

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if self._unshown:
            self._unshown = "" if tag == self._unshown else self._unshown
        elif self._open and tag in ("td", "th", "cell"):
            self._end_cell(self._open[-1])
        elif self._open and tag == "table":
            self._end_row(self._open.pop())

    def handle_data(self, data: str) -> None:
        if self._open and self._open[-1].cell is not None and not self._unshown:
            self._open[-1].text.append(data)

    def _start(self, sheet: _Sheet, tag: str, given: dict[str, str]) -> None:
        if tag in ("tr", "row") or (tag in ("td", "th", "cell") and not sheet.rows):
            self._end_row(sheet)
            count = max(1, _count(given, "index") - len(sheet.rows))
            self._take(count)
            sheet.rows += [[] for _ in range(count)]
            if given.get("hidden") in ("1", "") or "display:none" in given.get("style", "").replace(" ", ""):
                sheet.hidden.add(len(sheet.rows) - 1)
        if tag in ("td", "th", "cell"):
            self._end_cell(sheet)
            self._pad(sheet, _count(given, "index") - 1)
            sheet.cell = given
        elif tag == "data" and sheet.cell is not None:
            sheet.cell["type"] = given.get("type", "")
        elif tag in _BREAKS:
            sheet.text.append(" ")

    def _end_cell(self, sheet: _Sheet) -> None:
        if (given := sheet.cell) is not None:
            value, row = _value(tidy(" ".join("".join(sheet.text).split())), given), sheet.rows[-1]
            across = max(_count(given, "colspan"), _count(given, "mergeacross") + 1)
            down = max(_count(given, "rowspan") - 1, _count(given, "mergedown"))
            check_width(len(row) + across)
            self._take(across)
            for cell in [value] + [""] * (across - 1):
                if down:  # a value merged down several rows belongs to each of them
                    sheet.merged[len(row)] = (len(sheet.rows) - 1 + down, cell)
                row.append(cell)
            sheet.filled += value != ""
        sheet.cell, sheet.text = None, []

    def _end_row(self, sheet: _Sheet) -> None:
        self._end_cell(sheet)
        if sheet.rows:
            self._pad(sheet, max(sheet.merged, default=0))
            sheet.merged = {column: reach for column, reach in sheet.merged.items() if reach[0] >= len(sheet.rows)}

    def _pad(self, sheet: _Sheet, column: int) -> None:
        """Fill the last row up to a column, and on over the cells that are merged from above."""
        row = sheet.rows[-1]
        check_width(column)
        while len(row) < column or len(row) in sheet.merged:
            self._take(1)
            row.append(sheet.merged.get(len(row), (0, ""))[1])

    def _take(self, cells: int) -> None:
        self._room -= cells
        if self._room < 0:
            raise UserError(tr("The sheet has a cell far away from the table. Delete that cell."))


def _count(given: dict[str, str], name: str) -> int:
    text = given.get(name, "").strip()
    return int(text[:12]) if text.isdecimal() else 0


def _value(text: str, given: dict[str, str]) -> Any:
    """A page that a spreadsheet has saved shows a number rounded, and keeps all its digits in an attribute."""
    kind, exact = given.get("type", ""), given.get("num") or given.get("sdval")
    try:
        if kind == "Number" or (exact and is_number(text)):
            number = float(exact or text)
            return number if number - number == 0 else text
        if kind == "DateTime":
            moment = datetime.datetime.fromisoformat(text).replace(tzinfo=None)
            return moment if moment >= _FIRST_DATE else str(moment - _DAY_ZERO)
    except ValueError:
        return text
    return (TRUE if text == "1" else FALSE) if kind == "Boolean" else text
