"""Which format a file is in. Files are often misnamed, so their first bytes count before their suffix."""

import re
import zipfile
from importlib import import_module
from pathlib import Path
from types import ModuleType

from neuropro.errors import UserError
from neuropro.files import patiently
from neuropro.language import phrase, tr

_FORMATS = {
    "delimited": (phrase("Text tables"), (".csv", ".tsv", ".txt", ".dat", ".data", ".tab", ".prn")),
    "workbook": (phrase("Workbooks"), (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")),
    "statistical": (phrase("SPSS, Stata and SAS files"), (".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt")),
    "parquet": (phrase("Parquet files"), (".parquet", ".pq")),
    "arff": (phrase("Weka's ARFF files"), (".arff",)),
    "markup": (phrase("Web pages and XML workbooks"), (".html", ".htm", ".mht", ".xml")),
    "archive": (phrase("Archives"), (".zip", ".gz", ".bz2", ".xz", ".tar", ".tgz")),
    "dbf": (phrase("dBase and FoxPro tables"), (".dbf",)),
    "paradox": (phrase("Paradox tables"), (".db",)),
}
"""Each module has `recognises(start)`, and all but `archive` have `read(path, options, limit, progress)`."""

READABLE = dict(_FORMATS.values())
"""The name of each format, to be translated, and its suffixes."""

_FOREIGN = {  # the first bytes of what is not read
    rb"%PDF-": "PDF",
    rb"\{\\rtf": "RTF",
    rb"(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*\"[^\"\n]*\"\s*:|\s*\[\s*\[.*\]\s*,": "JSON",
    rb"SQLite format 3\0": "SQLite",
    rb"(?s)\0\x01\0\0Standard (Jet|ACE)": "Microsoft Access",
    rb"RD[ABX][23]\n|[XB]\n\0\0\0[\x02\x03]": "R",
    rb"MATLAB \d\.\d MAT-file": "MATLAB",
    rb"\x89HDF\r\n": "HDF5",
    rb"CDF[\x01\x02\x05]": "NetCDF",
    rb"ARROW1\0|FEA1\0": "Feather",
    rb"\x93NUMPY": "NumPy",
    rb"\x80[\x02-\x05][\x95c}\](]": "Python pickle",
    rb"7z\xbc\xaf": "7-Zip",
    rb"Rar!\x1a": "RAR",
    rb"\x28\xb5\x2f\xfd": "Zstandard",
    rb"\x89PNG": "PNG",
    rb"\xff\xd8\xff": "JPEG",
    rb"II\*\0|MM\0\*": "TIFF",
    rb"MOXCEL": "1C MXL",
    rb"CPYU?A \d": "Origin",
    rb"New MicroTSP Workfile": "EViews",
    rb"TDSm.\0": "LabVIEW TDMS",
    rb"\0{12}\xc2\xea\x81\x63": "SAS catalog",
    rb"(?s)\x1c\0{7}ENCRYPTED": "Encrypted SPSS",
}
_FOREIGN_SUFFIXES = {  # of binary files whose first bytes say little, or are those of a workbook or an archive
    ".doc": "Word",
    ".docx": "Word",
    ".odt": "OpenDocument Text",
    ".ppt": "PowerPoint",
    ".pptx": "PowerPoint",
    ".numbers": "Numbers",
    ".sta": "Statistica",
    ".stw": "Statistica",
    ".mtw": "Minitab",
    ".mpj": "Minitab",
    ".mwx": "Minitab",
    ".mpx": "Minitab",
    ".jmp": "JMP",
    ".omv": "jamovi",
    ".jasp": "JASP",
    ".spv": "SPSS Viewer",
    ".npz": "NumPy",
}
_FOREIGN_PARTS = {"word/document.xml": "Word", "ppt/presentation.xml": "PowerPoint", "Index/Document.iwa": "Numbers"}
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}


def format_of(path: Path) -> ModuleType:
    if path.exists() and not path.is_file():
        raise UserError(tr("It is a folder, or not an ordinary file."))
    with patiently(lambda: path.open("rb")) as file:
        start = file.read(512)
    if not start:
        raise UserError(tr("It is empty."))
    return _module(_name_of_format(path, start))


def _module(name: str) -> ModuleType:
    return import_module(f"neuropro.tables.{name}")


def _name_of_format(path: Path, start: bytes) -> str:
    suffix = path.suffix.lower()
    named = next((name for name, (_, suffixes) in _FORMATS.items() if suffix in suffixes), "delimited")
    _refuse(next((name for sign, name in _FOREIGN.items() if re.match(sign, start)), None))
    is_text = b"\0" not in start or start.startswith((b"\xff\xfe", b"\xfe\xff"))
    _refuse(None if is_text else _FOREIGN_SUFFIXES.get(suffix))
    if start.startswith(b"PK\x03\x04"):
        return _name_of_zip(path, named)
    signed = ("statistical", "parquet", "archive", "arff", "markup")
    if found := next((name for name in signed if _module(name).recognises(start)), None):
        return found
    if is_text:  # many programs export text under the name of an Excel file
        return "delimited" if suffix == ".xls" or named == "archive" else named
    order = [name for name in dict.fromkeys([named, *_FORMATS]) if name not in signed]
    return next((name for name in order if _module(name).recognises(start)), named)


def _name_of_zip(path: Path, named: str) -> str:
    """Workbooks, documents and projects are all zip files."""
    try:
        with zipfile.ZipFile(path) as archive:
            parts = set(archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return "archive" if named == "archive" else "workbook"  # which will name the damage
    _refuse(next((name for part, name in _FOREIGN_PARTS.items() if part in parts), None))
    if "project.json" in parts and named != "archive":
        raise UserError(tr("It is a project, and a table is needed."))
    return "workbook" if parts & _WORKBOOK_PARTS else "archive"


def _refuse(name: str | None) -> None:
    if name in ("7-Zip", "RAR", "Zstandard"):
        raise UserError(tr("Its format is {name}, which is not read. Unpack it first.").format(name=name))
    if name:
        message = tr(
            "Its format is {name}, which is not read. Save the table as CSV or XLSX in the program that made it."
        )
        raise UserError(message.format(name=name))
