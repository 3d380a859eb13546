"""Which of two states is the event: the one whose risk a model gives."""

import re
from dataclasses import replace

import numpy as np

from neuropro.engine.data.coding import StateCode
from neuropro.engine.data.columns import Column
from neuropro.engine.data.dataset import Dataset
from neuropro.engine.design import Field
from neuropro.errors import UserError
from neuropro.language import tr

# Whole words, and beginnings of words, in English, Russian and Ukrainian.
_DENIAL = re.compile(r"0|n|no|non|none|not|false|neg|negative|absent|without|н|не|нет|ні|ложь|без|отриц\w*|отсут\w*")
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


def _with_event(field: Field, column: Column, guess: bool) -> Field:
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
