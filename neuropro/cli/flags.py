"""The groups of flags that several commands share. Nothing heavy is imported here, so help is instant."""

import argparse
from collections.abc import Callable
from typing import Any

from neuropro.engine.design import OPTIMIZERS
from neuropro.language import tr


def number(text: str) -> float:
    return float(text.replace(",", "."))


def list_of(kind: Callable[[str], Any]) -> Callable[[str], tuple[Any, ...]]:
    def numbers(text: str) -> tuple[Any, ...]:
        return tuple(kind(item) for item in text.split(","))

    return numbers


def add_reading(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument_group(tr("reading the table; each is worked out if not given")).add_argument
    flag("--encoding", help=tr("such as cp1251, cp866 or utf-8"))
    flag("--separator", help=tr("one character, “tab”, or “fixed” for aligned columns"))
    flag("--decimal", choices=(".", ","), metavar="MARK", help=tr("the decimal mark: a point or a comma"))
    flag("--header", type=int, metavar="ROW", help=tr("the row with the names, or 0 for none"))
    flag("--sheet", help=tr("the sheet of a workbook"))
    flag("--member", metavar="FILE", help=tr("the file in an archive"))
    flag("--transpose", action="store_true", help=tr("each row of the file is a field"))
    flag("--skip-hidden", action="store_true", help=tr("leave out the rows that are hidden in the sheet"))
    flag("--type", action="append", default=[], metavar="FIELD=TYPE", help=tr("number, text or date"))
    flag("--dates", choices=("day-first", "month-first"), help=tr("how to read 01/02/2024"))
    flag(
        "--replace",
        action="append",
        default=[],
        metavar="FIELD:OLD=NEW",
        help=tr("read one value as another; with nothing after the sign, as a gap"),
    )
    flag = parser.add_argument_group(tr("computing, filtering and describing; each may be repeated")).add_argument
    for name, form, text in (
        ("--compute", "NAME=FORMULA", tr("add a column, such as wc=water/cement")),
        ("--where", "CONDITION", tr("keep only the rows that meet it, such as “age >= 28”")),
        ("--label", "FIELD=TEXT", tr("a field's name in full words")),
        ("--unit", "FIELD=UNIT", tr("a field's unit")),
        ("--meaning", "FIELD:CODE=MEANING", tr("what a code of a field means")),
    ):
        flag(name, action="append", default=[], metavar=form, help=text)


def add_fields(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("table", metavar="TABLE", help=tr("a table, or a project to add the network to"))
    flag("--target", action="append", default=[], metavar="F", help=tr("a field to predict; may be repeated"))
    flag("--inputs", metavar="A,B", help=tr("by default, every usable other field"))
    flag("--classes", default="", metavar="F,G", help=tr("numeric fields that are qualitative"))
    flag(
        "--numbers",
        default="",
        metavar="F,G",
        help=tr("numeric fields that are quantitative, though they look like codes"),
    )
    add_reading(parser)


def add_aims(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("--tolerance", action="append", default=[], metavar="[F=]10%|0.5", help=tr("of the range, or in own units"))
    flag("--reliability", type=number, help=tr("the lead that the right class must have (0.4)"))


def add_event(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("--event", metavar="STATE", help=tr("of a yes/no output: the state whose risk is given; by default, guessed"))
    flag("--cutoff", type=number, metavar="RISK", help=tr("the risk above which the answer is the event (0.5)"))


def add_learning(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    add_aims(parser)
    flag("--optimizer", choices=OPTIMIZERS, help=tr("by default, partan"))
    flag("--steepness", type=list_of(float), metavar="C,C", help=tr("the c of each layer (0.1)"))
    flag("--penalty", type=number, help=tr("keeps weights small; try 0.1"))
    flag("--max-cycles", type=int, metavar="N", help=tr("the limit on training steps"))


def add_creation(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    add_fields(parser)
    flag("--holdout", type=number, metavar="SHARE", help=tr("rows kept for the honest score (0.2 of a large table)"))
    flag("--holdout-last", action="store_true", help=tr("hold out the last rows, not random ones"))
    flag("--holdout-table", metavar="TABLE", help=tr("use another table as the hold-out"))
    flag("--group-by", metavar="F", help=tr("keep rows with the same value on one side"))
    flag("--order-by", metavar="F", help=tr("hold out the latest rows by this field"))
    flag("--same-subjects", action="store_true", help=tr("new rows will be of the same shops or sites"))
    flag("--independent-rows", action="store_true", help=tr("look for no subjects and no order of time"))
    flag("--skip-gaps", action="store_true", help=tr("skip rows with gaps instead of filling them"))
    flag(
        "--time", metavar="T", help=tr("the field of follow-up times; the target then says whether the event happened")
    )
    flag("--at", type=number, metavar="TIME", help=tr("the time by which the risk is given"))
    flag("--ordered", metavar="A,B,C", help=tr("the target's levels, from the lowest"))
    flag("--keep-wild", action="store_true", help=tr("keep numbers that look like typos or codes for “unknown”"))
    flag("--weights", metavar="F", help=tr("the field that says how much each row counts"))
    bounds = tr("the least and the most that an output can be; leave a side empty for no bound")
    flag("--bounds", action="append", default=[], metavar="F=LOW:HIGH", help=bounds)
    add_event(parser)
    flag("--balance", action="store_true", help=tr("make rare classes count as much as common ones"))
    flag("--monotone", action="store_true", help=tr("no output falls when an input rises"))
    for direction in ("--rising", "--falling", "--free"):
        flag(direction, default="", metavar="A,B", help=tr("the direction in which these inputs move the outputs"))
    flag("--seed", type=int, default=0)
    flag("--network", metavar="NAME", help=tr("the new network's name"))
    flag("-o", "--output", required=True, metavar="P.npro")
