"""Which of two states is the event: the one whose risk a model gives."""

import re
from dataclasses import replace

import numpy as np

from neuropro.engine.data.coding import StateCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Field
from neuropro.errors import UserError
from neuropro.language import localized, tr

# Whole words, and beginnings of words, in English, Russian and Ukrainian.
_DENIAL = re.compile(r"0|n|no|non|none|not|false|neg|negative|absent|without|н|не|нет|ні|ложь|без|отриц\w*|отсут\w*")
_CENSORED = re.compile(r"(is.?)?censor(ed)?|цензур\w*")  # the name of a column in which yes means no event
_WELL = re.compile(
    r"alive|surviv\w*|censored|healthy|normal|benign|good|control|cured|recovered|ok|pass\w*"
    r"|жив\w*|выж\w*|здоров\w*|норм\w*|доброкач\w*|контроль|выздоров\w*|выписан\w*|годен|годный"
)
_EVENT = re.compile(
    r"1|y|yes|true|pos|positive|present|event|case|dead|death|died|deceased|sick|ill|diseased?|abnormal|malignant|bad"
    r"|relapse\w*|recurr\w*|fail\w*|defect\w*|default\w*|fraud\w*"
    r"|д|да|так|есть|истина|полож\w*|умер\w*|помер\w*|смерт\w*|летальн\w*|бол[еь]н\w*|хвор\w*|злокач\w*|рецидив\w*|брак"
)


def _eventfulness(state: str) -> int:
    """A denial outweighs what it denies: "no relapse" is no event, and "not cured" is one."""
    words = re.findall(r"[^\W\d_]+", state.casefold()) or [state]
    denied, well, event = (any(map(pattern.fullmatch, words)) for pattern in (_DENIAL, _WELL, _EVENT))
    if well:
        return 1 if denied else -1
    return -1 if denied else int(event)


def guess_event(states: tuple[str, ...], counts: tuple[int, ...]) -> str:
    """By the words; failing that, the rarer state. Codes 1 and 2 are used both ways round, so they say nothing."""
    by_words = [0, 0] if set(states) == {"1", "2"} else list(map(_eventfulness, states))
    return states[max((1, 0), key=lambda state: (by_words[state], -counts[state]))]


def event_number(code: StateCode, event: str) -> int:
    """The event's place among the states; an error if it has none."""
    number = code.match(Column(code.name, np.zeros(1), (event,)))[0]
    if len(code.states) > 2:
        message = tr("An event is one of two states, and “{name}” has {count}.")
        raise UserError(message.format(name=code.name, count=len(code.states)))
    if number < 0:
        message = tr("“{name}” has no state “{state}”. It has: {states}.")
        raise UserError(message.format(name=code.name, state=event, states=", ".join(code.states)))
    return int(number)


def _round_time(time: float) -> float:
    """The longest round time up to this one, whether it counts days, months or anything else."""
    unit = 10.0 ** np.floor(np.log10(time))
    calendar = (6, 12, 24, 36, 60, 90, 180, 365, 730, 1095, 1825, 3650)
    return float(max(round_time for round_time in (unit, 2 * unit, 5 * unit, *calendar) if round_time <= time))


def check_horizon(field: Field, times: np.ndarray) -> None:
    longest = float(np.nanmax(times, initial=0))
    if not 0 < (field.horizon or 0) <= longest:
        message = tr("The risk can be given by a time above 0, and up to the longest follow-up, {longest}.")
        raise UserError(message.format(longest=localized(longest, "g")))


def _with_follow_up(field: Field, column: Column) -> Field:
    """Every state but the event is censoring. By default the risk is by about the middle of the follow-up."""
    assert column.times is not None
    code = StateCode.learn(column)
    if field.event is None and len(code.states) > 2:
        message = tr("Say which state of “{name}” is the event: {states}.")
        raise UserError(message.format(name=field.name, states=", ".join(code.states[:8])))
    if field.event is None:  # statistics programs write 1 for an event among 0 and 1, and 2 among 1 and 2
        coded = len(code.states) == 1 or all(state.isdigit() for state in code.states)
        event = code.states.index(code.states[-1] if coded else guess_event(code.states, code.counts))
        field = replace(field, event=code.states[event - bool(_CENSORED.fullmatch(field.name.casefold()))])
    times = column.times[column.known & (column.times > 0)]
    if field.horizon is None and len(times):
        field = replace(field, horizon=_round_time(float(np.median(times))))
    check_horizon(field, times)
    return field


def _with_event(field: Field, column: Column, guess: bool) -> Field:
    if field.time:
        return _with_follow_up(field, column)
    if field.levels:
        return field
    if field.event is None:
        code = StateCode.learn(column) if guess and column.labels else None
        return replace(field, event=guess_event(code.states, code.counts)) if code and len(code.states) == 2 else field
    if column.labels is None:
        raise UserError(tr("An event is one of two states, and “{name}” is a number.").format(name=field.name))
    # By the labels, which are the whole table's even where these rows are one fold, with no event among them.
    code = StateCode.learn(replace(column, values=np.arange(float(len(column.labels)))))
    event_number(code, field.event)
    return field


def with_events(dataset: Dataset, *, guess: bool = True) -> Dataset:
    """Check the events that the design names; with `guess`, every other output of two states gets one."""
    fields = zip(dataset.design.outputs, dataset.outputs, strict=True)
    outputs = tuple(_with_event(field, column, guess) for field, column in fields)
    return replace(dataset, design=replace(dataset.design, outputs=outputs))
