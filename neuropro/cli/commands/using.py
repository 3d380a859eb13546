"""The commands that put a formula to work: best inputs, a response surface, and a forecast from a table."""

from argparse import Namespace
from collections.abc import Sequence

from neuropro.cli.commands import results
from neuropro.cli.console import note, print_columns, print_json
from neuropro.cli.files import optional_output, output_path, read_table, write_table
from neuropro.errors import UserError
from neuropro.language import tr
from neuropro.project import Project, storage
from neuropro.project.plotting import PICTURES, check_picture, check_report, save_plot, save_report


def _pairs(texts: Sequence[str], example: str) -> dict[str, str]:
    pairs = [text.partition("=") for text in texts]
    if wrong := [name for name, sign, _ in pairs if not sign]:
        raise UserError(tr("“{text}” should look like {example}.").format(text=wrong[0], example=example))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _ends(name: str, text: str) -> tuple[str | None, str | None]:
    low, dots, high = text.partition("..")
    if not dots:
        raise UserError(tr("“{text}” should look like {example}.").format(text=f"{name}={text}", example="age=7..28"))
    return low.strip() or None, high.strip() or None


def optimize(arguments: Namespace) -> None:
    study, path = (
        Project.open(arguments.project).study(arguments.network),
        optional_output(arguments, arguments.project),
    )
    optimum = study.optimize(
        minimize=arguments.minimize,
        maximize=arguments.maximize,
        target=arguments.target,
        require=arguments.require,
        fix=_pairs(arguments.fix, "age=28"),
        limits={name: _ends(name, text) for name, text in _pairs(arguments.limit, "age=7..28").items()},
        anywhere=arguments.anywhere,
        count=arguments.answers,
    )
    if path:
        write_table(optimum.table(), path)
    if arguments.json:
        print_json(optimum.facts())
    else:
        print_columns(optimum.sheet())
    note(*optimum.notes)


def surface(arguments: Namespace) -> None:
    study, path = (
        Project.open(arguments.project).study(arguments.network),
        output_path(arguments.output, arguments.project),
    )
    found = study.surface(arguments.x, arguments.y, _pairs(arguments.fix, "age=28"), arguments.target)
    if path.suffix.lower() in PICTURES:
        save_plot(found, path)
    else:
        write_table(found.table(), path)


def forecast(arguments: Namespace) -> None:
    """A project without --column is continued by its network."""
    from neuropro.engine.forecasting import forecast

    is_project = storage.is_project(arguments.table)
    if is_project and not (arguments.column or arguments.date or arguments.plot or arguments.report):
        arguments.project, arguments.steps = arguments.table, 10 if arguments.steps is None else arguments.steps
        results.forecast(arguments)
        return
    path = optional_output(arguments, arguments.table)
    picture = arguments.plot and check_picture(output_path(arguments.plot, arguments.table))
    report = arguments.report and check_report(output_path(arguments.report, arguments.table))
    if is_project:
        project = Project.open(arguments.table)
        table = project.table(project.table_of(arguments.network) if project.active else next(iter(project.tables), ""))
    else:
        table = read_table(arguments.table, arguments)
    outlook = forecast(table.frame, arguments.column, arguments.steps, arguments.date)
    note(*outlook.notes)
    if path:
        write_table(outlook.table(), path)
    if picture:
        save_plot(outlook, picture)
    if report:
        save_report(outlook, report)
    if arguments.json:
        print_json(outlook.facts())
        note(outlook.verdict)
    else:
        print_columns(outlook.sheet())
        print("", outlook.formula.text(), "", outlook.findings, outlook.verdict, sep="\n")
