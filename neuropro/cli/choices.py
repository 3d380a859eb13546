"""From flags to settings."""

import dataclasses
import math
import re
import types
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args, get_origin, get_type_hints

import pandas as pd

from neuropro.cli.console import note
from neuropro.cli.flags import number
from neuropro.engine.design import CLASSIC, Design, Field, RowPlan
from neuropro.engine.fields import StrayCell, column_name, find_column, propose, survey
from neuropro.engine.kinds import KINDS, kind_named
from neuropro.engine.settings import Settings, described
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.tables import ReadOptions, fold


def pair(text: str) -> tuple[str, str]:
    name, sign, value = text.rpartition("=")
    if not sign:
        raise UserError(tr("“{text}” should have the form NAME=VALUE.").format(text=text))
    return name.strip(), value.strip()


def replacements(texts: Iterable[str]) -> dict[str, dict[str, str]]:
    by_field: dict[str, dict[str, str]] = {}
    for text in texts:
        if not (parts := re.fullmatch(r"(.+):(.*)=(.*)", text)):
            raise UserError(tr("“{text}” should have the form FIELD:OLD=NEW.").format(text=text))
        by_field.setdefault(parts[1], {})[parts[2]] = parts[3]
    return by_field


def _definition(text: str) -> tuple[str, str]:
    """Split at the first sign, since a formula may hold more."""
    if not (parts := re.fullmatch(r"\s*(?:\[(.+?)\]|([^=]*[^=<>!\s]))\s*=(.*)", text, re.DOTALL)):
        raise UserError(tr("“{text}” should have the form NAME=VALUE.").format(text=text))
    return parts[1] or parts[2], parts[3].strip()


def read_options(arguments: Namespace) -> ReadOptions:
    kinds: Any = dict(map(pair, arguments.type))
    conditions = arguments.where
    return ReadOptions(
        encoding=arguments.encoding,
        separator="\t" if arguments.separator in ("tab", "\\t") else arguments.separator,
        decimal=arguments.decimal,
        header=arguments.header,
        sheet=arguments.sheet,
        member=arguments.member,
        transpose=arguments.transpose,
        skip_hidden=arguments.skip_hidden,
        types=kinds,
        day_first=None if arguments.dates is None else arguments.dates == "day-first",
        replace=replacements(arguments.replace),
        compute=dict(map(_definition, arguments.compute)),
        where=" and ".join(f"({text})" for text in conditions) if len(conditions) > 1 else "".join(conditions),
        labels=dict(map(_definition, arguments.label)),
        units=dict(map(_definition, arguments.unit)),
        codes=replacements(arguments.meaning),
    )


def _names(frame: pd.DataFrame, text: str) -> list[str]:
    """A list of fields, whose own names may hold commas, as "Mass, kg" does."""
    parts, names = text.split(",") if text.strip() else [], []
    while parts:
        length = next((n for n in range(len(parts), 1, -1) if find_column(frame, ",".join(parts[:n]))), 1)
        names.append(column_name(frame, ",".join(parts[:length]).strip()))
        del parts[:length]
    return names


def _converted(text: str, hint: Any) -> Any:
    if get_origin(hint) is types.UnionType:
        return _converted(text, get_args(hint)[0]) if text else None
    if get_origin(hint) is tuple:
        return tuple(_converted(item, get_args(hint)[0]) for item in text.split(",") if item)
    if hint is bool:
        return bool(("no", "yes", "false", "true", "0", "1").index(text.lower()) % 2)
    return number(text) if hint is float else hint(text)


def _structure(settings: Settings, arguments: Namespace) -> Settings:
    given, known = vars(arguments), list(described(settings))
    values = {name: given[name] for name in ("layers", "steepness", "monotone") if given.get(name)}
    if values.get("layers") == (0,) and "steepness" not in known:
        values["layers"] = ()
    if "neurons" in known and len(values.get("layers", ())) == 1:
        values["neurons"] = values.pop("layers")[0]
    if "epochs" in known and given.get("max_cycles") is not None:
        values["epochs"] = given["max_cycles"]
    texts = {name.replace("-", "_"): text for name, text in map(pair, given.get("set", ()))}
    for name in values | texts:
        if name not in known:
            message = tr("This kind of network has no setting “{name}”. It has: {names}.")
            raise UserError(message.format(name=name, names=", ".join(known) or "—"))
    for name, text in texts.items():
        try:
            values[name] = _converted(text, get_type_hints(type(settings))[name])
        except ValueError:
            raise UserError(tr("“{text}” is not a possible value of {name}.").format(text=text, name=name)) from None
    return dataclasses.replace(settings, **values)


def _aimed(field: Field, arguments: Namespace) -> Field:
    for text in getattr(arguments, "tolerance", ()):
        name, _, value = text.rpartition("=")
        if not name or fold(name) == fold(field.name):
            try:
                amount = number(value.removesuffix("%"))
            except ValueError:
                raise UserError(
                    tr("“{text}” is not a possible value of {name}.").format(text=text, name="--tolerance")
                ) from None
            field = (
                replace(field, tolerance=None, tolerance_share=amount / 100)
                if "%" in value
                else replace(field, tolerance=amount)
            )
    reliability = getattr(arguments, "reliability", None)
    return field if reliability is None else replace(field, reliability=reliability)


def adjusted(design: Design, arguments: Namespace) -> Design:
    """With whichever tolerances, structure and training flags were given."""
    given = vars(arguments)
    for text in given.get("tolerance", ()):
        if "=" in text and fold(pair(text)[0]) not in {fold(field.name) for field in design.outputs}:
            raise UserError(tr("“{name}” is not an output.").format(name=pair(text)[0]))
    training = {
        name: given[name] for name in ("optimizer", "penalty", "max_cycles", "balance") if given.get(name) is not None
    }
    idle = [name for name in ("optimizer", "penalty", "balance") if training.get(name)]
    if idle and not KINDS[design.kind].gradient:
        note(tr("This kind of network has a rule of its own, and ignores --{flag}.").format(flag=idle[0]))
    return replace(
        design,
        outputs=tuple(_aimed(field, arguments) for field in design.outputs),
        structure=_structure(design.structure, arguments),
        training=replace(design.training, **training),
    )


def _row_plan(arguments: Namespace) -> RowPlan:
    """As far as the flags settle it."""
    given = vars(arguments)
    rows = CLASSIC if given.get("classic") else RowPlan()
    return replace(
        rows,
        holdout=rows.holdout if given.get("holdout") is None else given["holdout"],
        last_rows=bool(given.get("holdout_last") or given.get("order_by")),
        order_by=given.get("order_by"),
        fill_gaps=rows.fill_gaps and not given.get("skip_gaps"),
        keep_wild=bool(given.get("keep_wild")),
        weights=given.get("weights"),
        group_by=given.get("group_by"),
        same_subjects=bool(given.get("same_subjects")),
        detect=not given.get("independent_rows"),
    )


def fields_of(frame: pd.DataFrame, arguments: Namespace) -> Design:
    inputs = None if arguments.inputs is None else _names(frame, arguments.inputs)
    classes, numbers = _names(frame, arguments.classes), _names(frame, arguments.numbers)
    # Only a number has a tolerance, so naming one makes a number of a field of zeros and ones.
    named = (find_column(frame, pair(text)[0]) for text in vars(arguments).get("tolerance", ()) if "=" in text)
    numbers += [name for name in named if name and name not in classes and frame[name].dtype == float]
    time, ordered = vars(arguments).get("time"), vars(arguments).get("ordered")
    if ordered:
        classes, time = [*classes, *arguments.target[:1]], ""
    proposal = propose(frame, arguments.target, inputs, classes, numbers, _row_plan(arguments), time=time)
    try:
        design = proposal.design
    except StrayCell as stray:
        flag = f'--replace "{stray.field}:{stray.text}={stray.number}"'
        raise UserError(" ".join([str(stray), tr("For example, add {flag}").format(flag=flag)])) from None
    note(*proposal.notes)
    return design


def _bounded(outputs: tuple[Field, ...], texts: list[str]) -> tuple[Field, ...]:
    bounds = {}
    for text in texts:
        name, ends = pair(text)
        if fold(name) not in {fold(field.name) for field in outputs}:
            raise UserError(tr("“{name}” is not an output.").format(name=name))
        try:
            low, high = ends.split(":")
            bounds[fold(name)] = number(low) if low.strip() else -math.inf, number(high) if high.strip() else math.inf
        except ValueError:
            message = tr("“{text}” is not a possible value of {name}.")
            raise UserError(message.format(text=text, name="--bounds")) from None
    return tuple(replace(field, bounds=bounds.get(fold(field.name))) for field in outputs)


def _with_event(design: Design, frame: pd.DataFrame, arguments: Namespace) -> Design:
    """The flags are for the first output of two states. If there is none, the engine says why the first is not."""
    if (arguments.event is None and arguments.cutoff is None) or not design.outputs:
        return design
    two_states = [field for field in design.outputs if field.qualitative and survey(frame[field.name]).distinct == 2]
    if not two_states and arguments.event is None:
        raise UserError(tr("This needs a yes/no output."))
    aimed = next(iter(two_states), design.outputs[0])
    chosen = replace(aimed, event=arguments.event, cutoff=arguments.cutoff)
    return replace(design, outputs=tuple(chosen if field is aimed else field for field in design.outputs))


def _with_levels_and_horizon(design: Design, frame: pd.DataFrame, arguments: Namespace) -> Design:
    """Of the first output. To name that in place of its levels takes them in their own order."""
    if not (design.outputs and (arguments.ordered or arguments.at is not None)):
        return design
    first = design.outputs[0]
    if arguments.at is not None and not first.time:
        raise UserError(tr("This needs an output with a follow-up time."))
    levels = tuple(level.strip() for level in (arguments.ordered or "").split(",") if level.strip())
    if [fold(level) for level in levels] == [fold(first.name)]:
        levels = survey(frame[first.name]).states
    return replace(design, outputs=(replace(first, levels=levels, horizon=arguments.at), *design.outputs[1:]))


def design_of(frame: pd.DataFrame, arguments: Namespace, holdout_table: str | None) -> Design:
    kind = getattr(arguments, "kind", "layered")
    structure = kind_named(kind).settings()
    design = fields_of(frame, arguments)
    signs = {"rising": 1, "falling": -1, "free": 0}
    directions = {name: sign for flag, sign in signs.items() for name in _names(frame, getattr(arguments, flag))}
    if strangers := set(directions) - {field.name for field in design.inputs}:
        raise UserError(tr("“{name}” is not an input.").format(name=min(strangers)))
    rows = replace(design.rows, holdout_table=holdout_table)
    inputs = tuple(replace(field, direction=directions.get(field.name)) for field in design.inputs)
    design = replace(design, outputs=_bounded(design.outputs, arguments.bounds))
    design = replace(design, inputs=inputs, kind=kind, structure=structure, rows=rows, seed=arguments.seed)
    design = _with_levels_and_horizon(design, frame, arguments)
    return adjusted(_with_event(design, frame, arguments), arguments)
