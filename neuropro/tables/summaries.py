"""Rows of totals and statistics under the data, or under each group of it."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from neuropro.tables.cells import label
from neuropro.tables.columns import Cells
from neuropro.tables.inference import Column, blank_rows, row_texts

_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|(общий )?итого?\b|всего\b|разом\b|[ву]сього\b|gesamt\b", re.IGNORECASE)
_SUMMARY = re.compile(
    rf"{_TOTAL.pattern}|(sum|summe|mean|average|avg|median|сумма|среднее|средн\.|в среднем|медиана|σ|∑|"
    r"(нср|lsd)[\d.,₀₅ ]*)(?!\w)",
    re.IGNORECASE,
)
_STATISTICS: dict[str, Callable[[np.ndarray], list[float]]] = {
    r"mean|average|avg|median|средн\w*|в среднем|медиана|[mм]e?": lambda above: [above.mean(), np.median(above)],
    r"s\.?d|std?\w*|sem?|variance|σ|[mм]|ско|ст|станд\w*|ошибка|дисперсия": lambda above: [
        *(variance := above.var() * np.array([1, len(above) / max(1, len(above) - 1)])),
        *np.sqrt(variance),
        np.sqrt(variance[1] / len(above)),
    ],
    r"min(imum)?|мин(им\w*)?": lambda above: [above.min()],
    r"max(imum)?|макс(им\w*)?": lambda above: [above.max()],
    r"n|count|количество|кол-во": lambda above: [len(above)],
}
"""How the title of a row under the data may begin, and what its cells may then be."""


def summaries(columns: list[Column], filled: np.ndarray) -> list[int]:
    """Rows of totals and means. A class may be named "total" too, so the arithmetic has to agree."""
    used = np.flatnonzero(filled)
    if len(used) < 3:
        return []
    titles = _titled_rows(columns, min(1000, len(used) // 3 + 1))
    titles |= _statistic_rows(columns, used, titles)
    last = int(used[-1])
    if len(used) > 3 and filled[last] < filled[used[:-1]].min() and not row_texts(columns[:1], last)[0]:
        titles.setdefault(last, "")
    if not titles:
        return []
    amounts = [values for values in map(_amounts, columns) if values is not None]
    data = filled > 0
    data[list(titles)] = False
    end = np.flatnonzero(data)[-1]
    complete = [values for values in amounts if not np.isnan(values[data]).any()]
    counts = Counter(titles.values())
    groups = _group_statistics(titles, amounts, data)
    found: list[int] = []
    start = 0
    for row, title in sorted(titles.items()):
        if row in groups:
            continue
        closing = row > end and counts[title] == 1
        # What follows a closing summary is one too; so is a bare "Mean" that lacks a number which all data has.
        bare = _SUMMARY.fullmatch(title.rstrip(":")) and any(np.isnan(values[row]) for values in complete)
        if closing and (bare or start > end + 1):
            found.append(row)
            start = row + 1
            continue
        for first in {start, 0 if row > end else start}:
            votes = [
                _sums_up(values[row], values[first:row][data[first:row]], title, closing)
                for values in amounts
                if not np.isnan(values[row])
            ]
            if title:
                agreed = (2 * sum(votes) >= len(votes) and bool(_TOTAL.match(title))) or 2 * sum(votes) > len(votes)
            else:
                agreed = sum(votes) == filled[row]
            if agreed and (votes or (closing and amounts)):
                found.append(row)
                start = row + 1
                break
    return found + groups


def _group_statistics(titles: dict[int, str], amounts: list[np.ndarray], data: np.ndarray) -> list[int]:
    """A mean under each group of rows. One may agree by chance, so every row with that title has to."""

    def agrees(first: int, row: int, title: str) -> bool:
        stated = [values for values in amounts if not np.isnan(values[row])]
        votes = [_sums_up(values[row], values[first:row][data[first:row]], title, True) for values in stated]
        return data[first:row].sum() >= 2 and 2 * sum(votes) > len(votes)

    found = []
    for title in filter(_statistics, set(titles.values())):
        rows = sorted(row for row, row_title in titles.items() if row_title == title)
        starts = [0, *(row + 1 for row in rows[:-1])]
        if len(rows) > 1 and all(agrees(first, row, title) for first, row in zip(starts, rows, strict=True)):
            found += rows
    return found


def _titled_rows(columns: list[Column], most: int) -> dict[int, str]:
    """Rows that begin with a word such as Total, and that word."""
    titles: dict[int, str] = {}
    begun = np.zeros(len(columns[0]), dtype=bool)
    for column in columns[:3]:
        if begun.all():
            break
        if isinstance(column, Cells):
            words = [isinstance(value, str) and bool(_SUMMARY.match(value)) for value in column.values]
            rows = np.flatnonzero(column.rows(words) & ~begun)
            if len(rows) <= most:
                titles |= {row: column.text(row) for row in rows.tolist()}
        begun |= ~blank_rows(column)
    return titles if len(titles) < begun.sum() else {}


def _statistics(title: str) -> list[Callable[[np.ndarray], list[float]]]:
    return [
        statistic for words, statistic in _STATISTICS.items() if re.match(rf"({words})(?!\w)", title, re.IGNORECASE)
    ]


def _statistic_rows(columns: list[Column], used: np.ndarray, titles: dict[int, str]) -> dict[int, str]:
    """Last rows that are titled SD, Max or the like. Further up, or twice in a column, such a word is a label."""
    found = {}
    for row in used[: max(1, len(used) - 12) : -1].tolist():
        if row not in titles:
            column = next((cells for cells in columns[:3] if row_texts([cells], row)[0]), None)
            if not isinstance(column, Cells) or not _statistics(column.text(row)):
                break
            if np.count_nonzero(column.codes == column.codes[row]) > 1:
                break
            found[row] = column.text(row)
    return found


def _amounts(column: Column) -> np.ndarray | None:
    if not isinstance(column, Cells):
        return column
    if not column.has_numbers:
        return None
    return column.numerals.values(column.numerals.mark(set()) or ",")[column.codes]


def _sums_up(stated: float, above: np.ndarray, title: str, closing: bool) -> bool:
    """A row below all the data may also be a statistic, or a total that has gone out of date."""
    above = above[~np.isnan(above)]
    if np.count_nonzero(above) >= 2 and abs(stated - above.sum()) <= (1e-3 if title else 1e-9) * abs(stated):
        return True
    if not (title and closing and len(above)):
        return False
    if _TOTAL.match(title):
        bare = _TOTAL.fullmatch(title.rstrip(" :."))  # not a firm or a procedure whose name begins so
        return bool((bare and stated > above.max()) or stated == above.sum())
    slack = 0.5001 * 10.0 ** -len(label(stated).partition(".")[2]) + 1e-9 * abs(stated)
    return any(abs(stated - value) <= slack for statistic in _statistics(title) for value in statistic(above))
