"""Dates and times as statistics packages store them: numbers, which only the column's format tells from amounts."""

import re

import numpy as np

from neuropro.language import tr
from neuropro.tables.columns import Cells
from neuropro.tables.inference import Column
from neuropro.tables.table import DATE

_DAY = 86_400
_SPSS, _SAS = np.datetime64("1582-10-14", "us"), np.datetime64("1960-01-01", "us")
_FIRST, _LAST = np.datetime64("0001-01-01", "us"), np.datetime64("9999-12-31", "us")
_NO_DATE = np.datetime64("NaT", "us")

_DURATIONS = r"[DM]?TIME(AMPM)?|HHMM|HOUR|MMSS|TOD|[BE]8601TM|IS8601TM"
_SPSS_MOMENTS = r"[AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR"
_SAS_MOMENTS = r"DATETIME|DATEAMPM|MDYAMPM|DT[A-Z]+|([BE]|IS)8601D[TNZ]|NLDATM[A-Z]*"
_SAS_DAYS = (
    r"DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|(WEEK|WORD)DAT[EX]|JULIAN|YEAR|"
    r"([BE]|IS)8601DA|NLDATE[A-Z]*|EURDF(DD|DE|MY)"
)
_STATA_MONTHS = {"m": 1, "q": 3, "h": 6}


def as_declared(column: Column, package: str, style: str) -> tuple[Column, str]:
    """The column as dates, or as hours, if its format says so; and its unit."""
    if isinstance(column, Cells):
        return column, ""
    if package == "dta":
        period = found[1] or "d" if (found := re.match(r"%-?(?:t([cCdwmqh])|d)", style)) else ""
        return (_stata_dates(column, period) if period else column), ""
    name = re.sub(r"[\d.]+$", "", style.upper())
    if re.fullmatch(_DURATIONS, name):
        return column / 3600, tr("h")
    if package in ("sav", "por"):
        return (_after(_SPSS, column) if re.fullmatch(_SPSS_MOMENTS, name) else column), ""
    if re.fullmatch(_SAS_MOMENTS, name):
        return _after(_SAS, column), ""
    return (_after(_SAS, column, _DAY) if re.fullmatch(_SAS_DAYS, name) else column), ""


def in_calendar(moments: np.ndarray) -> np.ndarray:
    """Days outside the calendar are gaps."""
    return np.where((moments >= _FIRST) & (moments <= _LAST), moments, _NO_DATE)


def _stata_dates(counts: np.ndarray, period: str) -> np.ndarray:
    """Counted from 1960. A week, a month or a quarter is given as its first day."""
    if period in "cCd":
        return _after(_SAS, counts, _DAY if period == "d" else 1e-3)
    known = abs(counts) < 1e6
    whole = np.where(known, counts, 0).astype(np.int64)
    months, days = (whole // 52 * 12, whole % 52 * 7) if period == "w" else (whole * _STATA_MONTHS[period], 0)
    first_days = (np.datetime64("1960-01") + months).astype("datetime64[D]") - np.datetime64("1960-01-01")
    return _after(_SAS, np.where(known, first_days.astype(float) + days, np.nan), _DAY)


def _after(origin: np.datetime64, counts: np.ndarray, seconds: float = 1) -> np.ndarray:
    known = abs(counts) < 1e12 / seconds
    milliseconds = np.round(np.where(known, counts, 0) * seconds * 1000).astype("timedelta64[ms]")
    return in_calendar(np.where(known, origin + milliseconds, _NO_DATE).astype(DATE))
