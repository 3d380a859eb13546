"""What a cell looks like: the evidence by which names, descriptions and remarks are told from data."""

import re
from collections.abc import Sequence
from functools import lru_cache

from neuropro.tables.cells import is_gap
from neuropro.tables.dates import is_date, is_time
from neuropro.tables.durations import is_duration
from neuropro.tables.numbers import is_number, split_unit

VALUES = ("number", "date", "measure")
"""The shapes of cells that are neither words nor gaps."""

RULE = re.compile(r"[-=:+_ ]{3,}")
UNIT = re.compile(
    r"[(\[].*[)\]]|.*[%°‰$€₽].*|\w{1,6}[/·*^][\w/·*^ .-]{1,10}|"
    r"([kcdmnµμu]?(m|g|l|s|pa|w|v|a|j|n|hz|mol)|t|ha|h|hr|min|sec|days?|years?|yrs?|k|c|ppm|pcs|usd|eur|rub|units?|"
    r"in|ft|lbs?|mmhg|bpm|rpm|kwh|kcal|m?bar|hpa|psi|ppb|volts?|ohms?|deg ?[cftk]?|degrees?(_\w+)?|hours?|"
    r"(к|с|д|м|мк)?(м|г|л|с|па|вт|в|а|дж|н|гц|моль)|т|ц|га|ч|мин|сек|сут|дн|дни|дней|лет|год|годы|мес|шт|руб|грн|ед|"
    r"чел|балл|баллы|град|ккал|мм рт\.? ?ст|тыс\.? ?\w*)[23²³]?\.?",
    re.IGNORECASE,
)
TYPE_OR_ROLE = re.compile(
    r"<?([cdstimw]|\d*[sdn]|continuous|discrete|string|str|text|(var)?char|character|chr|numeric|number|num|integer|int|"
    r"float|double|dbl|real|decimal|date|time|datetime|dttm|bool|boolean|logical|lgl|binary|nominal|ordinal|scale|factor|"
    r"fct|category|categorical|object|class|meta|ignore|weight|input|output|target|feature|label|id|"
    r"число|числовой|целое|текст|строка|дата|вход|выход)(8|16|32|64| ?[(\[][\w, ]*[)\]])?>?",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def shape(text: str) -> str:
    if is_gap(text):
        return "gap"
    if is_number(text.lstrip("<>≤≥~≈ ")):
        return "number"
    if is_date(text) or is_time(text):
        return "date"
    if split_unit(text)[1]:
        return "measure"
    return "date" if is_duration(text) else "word"


def stands_out(word: str, others: Sequence[str]) -> bool:
    """Whether a word is unlike the other words of its column: not one of a few levels, nor built as they are."""
    distinct = set(others)
    if word in distinct:
        return False
    return 2 * len(distinct) <= len(others) or _build(word) not in map(_build, distinct)


def _build(text: str) -> str:
    """Plot 12 and Bed 7 are built alike."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", text))
