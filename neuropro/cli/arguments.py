"""The commands and their flags. Nothing heavy is imported here, so help is instant."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from neuropro.engine.design import OPTIMIZERS
from neuropro.errors import UserError
from neuropro.language import LANGUAGES, phrase, tr
from neuropro.project.exporting import FORMATS, NOTATIONS


class Command(NamedTuple):
    function: str  # module.function in `commands`; it is imported only when it is run
    help: str


COMMANDS = {
    "train": Command("networks.train", phrase("create a network from a table and train it")),
    "find": Command("networks.find", phrase("search for a small, accurate formula")),
    "simplify": Command("networks.simplify", phrase("remove inputs, neurons and synapses; binarize")),
    "change": Command(
        "networks.change", phrase("train again, reinitialize, shake, grow, copy, rename or delete a network")
    ),
    "test": Command("results.test", phrase("hold the predictions against known values")),
    "risk": Command("risk.risk", phrase("report a model of risk: AUC, calibration, cut-off and odds ratios")),
    "predict": Command("results.predict", phrase("write a table with the predictions added")),
    "optimize": Command("using.optimize", phrase("find the inputs that give the best answer, or the least cost")),
    "surface": Command("using.surface", phrase("draw the answer over two inputs")),
    "significance": Command("results.significance", phrase("show how much each input matters")),
    "verbalize": Command("results.verbalize", phrase("print the network as a formula")),
    "export": Command("results.export", phrase("write the network as code, a workbook or a report")),
    "compare": Command("results.compare", phrase("list the project's networks by size and score")),
    "check": Command("data.check", phrase("look for faults in a table before training")),
    "windows": Command("data.windows", phrase("turn a time series into a table of windows")),
    "forecast": Command("using.forecast", phrase("continue a dated column of a table, or the series of a project")),
    "import": Command("networks.import_nnet", phrase("read a text network of the nnet emulator")),
    "convert": Command("data.convert", phrase("write a table in another format")),
    "history": Command("results.history", phrase("print a script that makes the project again")),
    "info": Command("data.info", phrase("describe a table or a project")),
}
CHANGES = ("train", "reinitialize", "shake", "grow", "cross-validate", "copy", "rename", "delete", "activate", "reload")

# argparse passes its own texts through gettext, and Python ships no translations of them, so our catalogue stands in.
ARGPARSE_TEXTS = (
    phrase("usage: "),
    phrase("positional arguments"),
    phrase("options"),
    phrase("show this help message and exit"),
    phrase("the following arguments are required: %s"),
    phrase("unrecognized arguments: %s"),
    phrase("argument %(argument_name)s: %(message)s"),
    phrase("expected one argument"),
    phrase("invalid %(type)s value: %(value)r"),
    phrase("invalid choice: %(value)r (choose from %(choices)s)"),
)
vars(argparse)["_"] = lambda text: tr(text) if text in ARGPARSE_TEXTS else text


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(tr("{problem}. See {command} --help.").format(problem=message, command=self.prog))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print("NeuroPro", version("neuropro"))
        parser.exit()


def number(text: str) -> float:
    return float(text.replace(",", "."))


def _listed(kind: Callable[[str], Any]) -> Callable[[str], tuple[Any, ...]]:
    def numbers(text: str) -> tuple[Any, ...]:
        return tuple(kind(item) for item in text.split(","))

    return numbers


def _reading(parser: argparse.ArgumentParser) -> None:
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


def _fields(parser: argparse.ArgumentParser) -> None:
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
    _reading(parser)


def _aims(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("--tolerance", action="append", default=[], metavar="[F=]10%|0.5", help=tr("of the range, or in own units"))
    flag("--reliability", type=number, help=tr("the lead that the right class must have (0.4)"))


def _event(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("--event", metavar="STATE", help=tr("of a yes/no output: the state whose risk is given; by default, guessed"))
    flag("--cutoff", type=number, metavar="RISK", help=tr("the risk above which the answer is the event (0.5)"))


def _learning(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    _aims(parser)
    flag("--optimizer", choices=OPTIMIZERS, help=tr("by default, partan"))
    flag("--steepness", type=_listed(float), metavar="C,C", help=tr("the c of each layer (0.1)"))
    flag("--penalty", type=number, help=tr("keeps weights small; try 0.1"))
    flag("--max-cycles", type=int, metavar="N", help=tr("the limit on training steps"))


def _creation(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    _fields(parser)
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
    _event(parser)
    flag("--balance", action="store_true", help=tr("make rare classes count as much as common ones"))
    flag("--monotone", action="store_true", help=tr("no output falls when an input rises"))
    for direction in ("--rising", "--falling", "--free"):
        flag(direction, default="", metavar="A,B", help=tr("the direction in which these inputs move the outputs"))
    flag("--seed", type=int, default=0)
    flag("--network", metavar="NAME", help=tr("the new network's name"))
    flag("-o", "--output", required=True, metavar="P.npro")


def _series(windows: argparse.ArgumentParser, forecast: argparse.ArgumentParser) -> None:
    flag = windows.add_argument
    flag("table", metavar="TABLE")
    flag("--column", metavar="F", help=tr("the series; by default, the last field of numbers"))
    flag("--length", type=int, default=8, metavar="N", help=tr("how many of the last values each row holds (8)"))
    flag("--changes", action="store_true", help=tr("use percentage changes, not values"))
    flag("--horizon", type=int, default=1, metavar="H", help=tr("how many steps on the output lies (1)"))
    flag("--turn", type=number, metavar="LEAST", help=tr("predict turns of the trend by more than this"))
    flag("-o", "--output", required=True, metavar="OUT.csv")
    flag = forecast.add_argument
    flag("table", metavar="TABLE", help=tr("a table, or a project with a network trained on windows"))
    flag("--column", metavar="F", help=tr("the series; by default, the last field of numbers"))
    flag("--date", metavar="F", help=tr("the field that dates the rows; by default, it is looked for"))
    flag("--network", metavar="NAME", help=tr("by default, the active one"))
    flag("--steps", type=int, metavar="N", help=tr("how far ahead; by default, two years of months or quarters"))
    flag("--json", action="store_true", help=tr("print one JSON object"))
    flag("--plot", metavar="OUT.png", help=tr("draw the forecast, as PNG or SVG"))
    flag("-o", "--output", metavar="OUT.csv", help=tr("write to a file"))
    _reading(forecast)


def _using(optimize: argparse.ArgumentParser, surface: argparse.ArgumentParser) -> None:
    for flag in (optimize.add_argument, surface.add_argument):
        flag("project", metavar="P.npro")
        flag("--network", metavar="NAME", help=tr("by default, the active one"))
        flag("--fix", action="append", default=[], metavar="F=VALUE", help=tr("hold an input at a value"))
    flag = optimize.add_argument
    for direction in ("--maximize", "--minimize"):
        flag(direction, default="", metavar="EXPR", help=tr("an output, or a formula of outputs and inputs"))
    flag("--target", action="append", default=[], metavar="F=VALUE", help=tr("a value for an output to reach"))
    flag("--require", action="append", default=[], metavar="EXPR", help=tr("a condition, such as “y >= 45”"))
    flag(
        "--limit", action="append", default=[], metavar="F=LOW..HIGH", help=tr("in place of an input's training range")
    )
    flag("--anywhere", action="store_true", help=tr("allow combinations of inputs that are unlike the rows"))
    flag("--answers", type=int, default=3, metavar="N", help=tr("how many different answers to give (3)"))
    flag("--json", action="store_true", help=tr("print one JSON object"))
    flag("-o", "--output", metavar="OUT.csv", help=tr("write to a file"))
    flag = surface.add_argument
    for axis in ("x", "y"):
        flag(axis, nargs="?", metavar=axis.upper(), help=tr("an input; by default, one that moves the answer most"))
    flag("--target", metavar="F", help=tr("the output; by default, the first"))
    flag("-o", "--output", required=True, metavar="OUT.png", help=tr("a picture, as PNG or SVG, or else a table"))


def parse(words: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="neuropro",
        usage="neuropro [FILE] | neuropro COMMAND ...",
        description=tr(
            "Turn a table into a small neural network that a person can read. With no command, the window opens."
        ),
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=tr("show the version"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="neuropro")
    parsers = {
        name: commands.add_parser(name, help=tr(text), description=tr(text)) for name, (_, text) in COMMANDS.items()
    }
    for name in ("simplify", "change", "test", "predict", "significance", "verbalize", "export", "compare", "history"):
        parsers[name].add_argument("project", metavar="P.npro")
        if name not in ("compare", "history"):
            parsers[name].add_argument("--network", metavar="NAME", help=tr("by default, the active one"))
    for name in ("train", "find", "simplify", "change", "test", "significance", "compare", "info"):
        parsers[name].add_argument("--json", action="store_true", help=tr("print one JSON object"))
    for name in ("simplify", "change"):
        parsers[name].add_argument("-o", "--output", metavar="OUT.npro", help=tr("by default, save in place"))
    for name in ("significance", "verbalize", "history"):
        parsers[name].add_argument("-o", "--output", metavar="OUT", help=tr("write to a file"))
    for name in ("verbalize", "export"):
        parsers[name].add_argument("--lang", choices=LANGUAGES)
    for name in ("predict", "convert"):
        parsers[name].add_argument(
            "--excel", action="store_true", help=tr("write CSV as a spreadsheet here expects it")
        )

    flag = parsers["train"].add_argument
    _creation(parsers["train"])
    _learning(parsers["train"])
    flag("--kind", default="layered", help=tr("the kind of network; an unknown one lists them all"))
    flag("--layers", type=_listed(int), metavar="10,10,10", help=tr("the neurons in each layer"))
    flag("--set", action="append", default=[], metavar="NAME=VALUE", help=tr("any other setting of that kind"))
    flag("--classic", action="store_true", help=tr("train on every row, and skip rows with gaps"))

    flag = parsers["find"].add_argument
    _creation(parsers["find"])
    flag("--max-weights", type=int, metavar="N")
    flag("--max-inputs", type=int, metavar="N")
    flag("--max-conditions", type=int, metavar="N", help=tr("the most lines of a points card (7)"))
    flag("--form", default="auto", metavar="FORM", help="auto network equation regression logistic points")
    flag(
        "--equation",
        action="append",
        default=[],
        metavar='"y = a*x/(b+x)"',
        help=tr("your own equation for an output; its constants are fitted"),
    )

    flag = parsers["simplify"].add_argument
    flag("steps", nargs="+", metavar="STEP", help="inputs neurons synapses biases uniform binarize layers all")
    flag("--signals", type=int, default=3, metavar="N", help=tr("the most signals into a neuron, for uniform"))
    flag("--values", default="auto", metavar="auto|1|0.5|0.1", help=tr("the step between values, for binarize"))

    flag = parsers["change"].add_argument
    flag("actions", nargs="*", metavar="ACTION", help=" ".join(CHANGES))
    _learning(parsers["change"])
    _event(parsers["change"])
    flag("--layer", type=int, default=1, help=tr("where to grow"))
    flag("--neurons", type=int, default=1, help=tr("how many to add"))
    flag("--to", metavar="NAME", help=tr("the new name, for copy and rename"))
    flag("--name", action="append", default=[], metavar="Syndrome1_2=TEXT", help=tr("name a syndrome"))
    flag("--weights", type=int, metavar="N", help=tr("take the found formula nearest to this size"))
    flag("--without-data", action="store_true", help=tr("with -o: save a copy that holds no rows"))

    parsers["test"].add_argument("table", nargs="?", metavar="TABLE", help=tr("by default, the network's own"))
    parsers["test"].add_argument("-o", "--output", metavar="OUT.csv", help=tr("write the result for each row"))
    parsers["test"].add_argument(
        "--keep",
        action=argparse.BooleanOptionalAction,
        help=tr("keep the table in the project as an external test, for reports"),
    )
    flag = parsers["risk"].add_argument
    flag("project", metavar="P.npro")
    flag("--network", metavar="NAME", help=tr("by default, the active one"))
    flag("--target", metavar="F", help=tr("the output; by default, the first that gives a risk"))
    flag("--cutoff", type=number, metavar="RISK", help=tr("try this cut-off in place of the model's own"))
    flag("--json", action="store_true", help=tr("print one JSON object"))
    parsers["predict"].add_argument("table", metavar="TABLE")
    for name in ("predict", "verbalize", "export"):
        parsers[name].add_argument("--at", type=number, metavar="TIME", help=tr("the time by which the risk is given"))
    for name in ("test", "predict"):
        flag = parsers[name].add_argument
        flag(
            "--match",
            action="append",
            default=[],
            metavar="FIELD=COLUMN",
            help=tr("the table's column for a field of the network"),
        )
        flag(
            "--code",
            action="append",
            default=[],
            metavar="FIELD:CODE=STATE",
            help=tr("what one of the table's codes stands for"),
        )
    parsers["predict"].add_argument("-o", "--output", required=True, metavar="OUT.csv")
    short = tr("print the short form, in your own units: as text, or to paste into another program")
    parsers["verbalize"].add_argument("--short", nargs="?", const="text", choices=NOTATIONS, help=short)
    parsers["export"].add_argument("--format", metavar="|".join(FORMATS), help=tr("by default, as -o ends"))
    parsers["export"].add_argument("-o", "--output", required=True, metavar="OUT")
    _fields(parsers["check"])
    _aims(parsers["check"])
    parsers["convert"].add_argument("table", metavar="IN")
    parsers["convert"].add_argument("output", metavar="OUT")
    parsers["convert"].add_argument("--force", action="store_true", help=tr("write even if something would be lost"))
    parsers["info"].add_argument("file", metavar="FILE")
    parsers["info"].add_argument("--network", metavar="NAME", help=tr("by default, the active one"))
    _series(parsers["windows"], parsers["forecast"])
    _using(parsers["optimize"], parsers["surface"])
    flag = parsers["import"].add_argument
    flag("file", metavar="NETWORK.txt")
    flag("table", nargs="?", metavar="PATTERNS", help=tr("a table of its inputs and then its outputs"))
    flag("--json", action="store_true", help=tr("print one JSON object"))
    flag("-o", "--output", required=True, metavar="P.npro")
    for name in ("test", "predict", "convert", "info", "windows", "import"):
        _reading(parsers[name])
    return parser.parse_args(words)
