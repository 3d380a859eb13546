"""Telling by their names that two columns are an event and the time for which each row was followed."""

import re
from collections.abc import Sequence

from neuropro.engine.data.survey import Survey

_FOLLOW_UP = re.compile(
    r"follow.?up|fu.?(time|days|months|years)|surv\w*.?(time|days|months|years)|time.?to|(os|pfs|dfs|rfs).?(time|days|months)"
    r"|(врем|срок|длительн|период|дн|месяц)\w*.(наблюд|дожит|до.)|выживаем"
)
# Only such prefixes: “protime” is a blood test.
_TIME = re.compile(
    r"((s|d|e|f|r|ev|obs|life)?time|time\W\w*|times|days|weeks|months|years|t|время|дни|месяцы|годы)(\W.*)?"
)
_EVENT = re.compile(
    r"status|event|death|dead|died|cens|delta|fustat|relaps|recur|fail|arrest|статус|событ|смерт|умер|исход|рецидив|ценз"
)
LEAST_TIMES = 6  # distinct values


def _is_time(column: Survey) -> bool:
    return column.kind == "number" and column.distinct >= LEAST_TIMES and column.low >= 0


def _go_together(event: Survey, time: Survey) -> bool:
    """A plain “time” or “months” may well be an input, so it counts only beside a name such as “status” or “died”."""
    name, told = time.name.casefold().replace("_", " "), " ".join([event.name, *event.states]).casefold()
    if event.distinct != 2 or not _is_time(time):
        return False
    return bool(_FOLLOW_UP.search(name) or (_TIME.fullmatch(name) and _EVENT.search(told)))


def follow_up_pair(target: Survey, others: Sequence[Survey]) -> tuple[str, str] | None:
    """The event's column and the time's, of which the target is either. None unless there is just one such pair."""
    pairs = [(target.name, other.name) for other in others if _go_together(target, other)]
    events = (other for other in others if _EVENT.search(other.name.casefold()))
    pairs += [(other.name, target.name) for other in events if _go_together(other, target)]
    return pairs[0] if len(pairs) == 1 else None
