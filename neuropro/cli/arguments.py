"""The commands, and the flags that each takes. Nothing heavy is imported here, so help is instant."""

import argparse
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from neuropro.cli.flags import add_aims, add_creation, add_event, add_fields, add_learning, add_reading, list_of, number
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
    flag("--report", metavar="OUT.docx", help=tr("write a report on it, for Word or as HTML"))
    flag("-o", "--output", metavar="OUT.csv", help=tr("write to a file"))
    add_reading(forecast)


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
    add_creation(parsers["train"])
    add_learning(parsers["train"])
    flag("--kind", default="layered", help=tr("the kind of network; an unknown one lists them all"))
    flag("--layers", type=list_of(int), metavar="10,10,10", help=tr("the neurons in each layer"))
    flag("--set", action="append", default=[], metavar="NAME=VALUE", help=tr("any other setting of that kind"))
    flag("--classic", action="store_true", help=tr("train on every row, and skip rows with gaps"))

    flag = parsers["find"].add_argument
    add_creation(parsers["find"])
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
    add_learning(parsers["change"])
    add_event(parsers["change"])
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
    add_fields(parsers["check"])
    add_aims(parsers["check"])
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
        add_reading(parsers[name])
    return parser.parse_args(words)
