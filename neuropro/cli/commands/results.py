"""The commands that question a project, and leave it as it is."""

from argparse import Namespace
from dataclasses import asdict, replace

from neuropro import tables
from neuropro.cli.choices import pair, replacements
from neuropro.cli.console import note, print_columns, print_json, run
from neuropro.cli.files import optional_output, output_path, read_table, write_table
from neuropro.engine.data.matching import Matching
from neuropro.errors import UserError
from neuropro.export import sheets
from neuropro.files import write_text
from neuropro.language import localized, tr
from neuropro.project import Project, Study
from neuropro.project.comparison import comparison
from neuropro.project.exporting import export_network, snippet
from neuropro.project.history import script


def _project(arguments: Namespace) -> Project:
    """With the time of the risk that was asked for, which is not saved."""
    project = Project.open(arguments.project)
    if (horizon := vars(arguments).get("at")) is not None:
        project.run("set_horizon", arguments.network, horizon=horizon)
    return project


def _study(arguments: Namespace) -> Study:
    return _project(arguments).study(arguments.network)


def _matching(arguments: Namespace) -> Matching:
    return Matching(dict(map(pair, arguments.match)), replacements(arguments.code))


def _emit(text: str, arguments: Namespace) -> None:
    if path := optional_output(arguments, arguments.project):
        write_text(path, text)
    else:
        print(text, end="")


def _keep_test(project: Project, name: str, table: tables.Table) -> None:
    """The results are printed even if they cannot be kept."""
    try:
        project.keep_test(table, name)
        if project.modified and (merged := project.save()):
            note(merged)
        note(tr("The table and this test are kept in the project, for the report. --no-keep leaves the project alone."))
    except (UserError, OSError) as error:
        note(tr("The test is not kept in the project: {reason}").format(reason=error))


def test(arguments: Namespace) -> None:
    project, path = Project.open(arguments.project), optional_output(arguments, arguments.project, arguments.table)
    study = project.study(arguments.network)
    if arguments.table is None and study.wants_cross_validation:
        run(project, "cross_validate", study.name)
        study = project.study(study.name)
    table = read_table(arguments.table, arguments) if arguments.table else None
    if table and (matched := _matching(arguments).applied(table)) is not table:
        table = replace(matched, source=None)  # its file no longer tells what it holds
    testing = study.test(table)
    keep = any(output.gives_risk for output in study.network.outputs) if arguments.keep is None else arguments.keep
    if table and study.table and keep:
        _keep_test(project, study.name, table)
    note(*testing.prediction.notes)
    if study.data_changed:
        note(tr("The data has changed since this network was trained."))
    if not any(output.statistics for output in testing.outputs):
        note(tr("The table has no known outputs to test against."))
    if path:
        write_table(sheets.test_rows(testing), path, spreadsheet=True)
    if arguments.json:
        print_json(sheets.test_facts(testing))
        return
    for output in testing.outputs:
        for sheet in sheets.statistics(output):
            print_columns(sheet)
            print()
    print(*(() if arguments.table else study.assessment.lines()), sep="\n")


def predict(arguments: Namespace) -> None:
    study, path = _study(arguments), output_path(arguments.output, arguments.project, arguments.table)
    table = read_table(arguments.table, arguments)
    prediction = study.predict(_matching(arguments).applied(table))
    note(*prediction.notes)
    answered = prediction.beside(table.frame)
    if (added := list(answered.columns[table.frame.shape[1] :])) != list(prediction.results()):
        note(tr("The table holds earlier answers, so the new ones are in: {names}.").format(names=", ".join(added)))
    write_table(answered, path, spreadsheet=arguments.excel)


def significance(arguments: Namespace) -> None:
    values = _study(arguments).significance()
    if arguments.json:
        print_json(values)
    elif path := optional_output(arguments, arguments.project):
        write_table(sheets.significance(values), path, spreadsheet=True)
    else:
        print_columns((name, localized(value, ".3f"), "█" * round(30 * value)) for name, value in values.items())


def verbalize(arguments: Namespace) -> None:
    if not arguments.short:
        _emit(_study(arguments).verbalize(arguments.lang), arguments)
        return
    short = snippet(_study(arguments), arguments.short, arguments.lang)
    _emit(short.text.rstrip("\n") + "\n", arguments)
    if short.advice:
        note(short.advice)


def export(arguments: Namespace) -> None:
    path = output_path(arguments.output, arguments.project)
    export_network(_study(arguments), path, arguments.format, arguments.lang)


def compare(arguments: Namespace) -> None:
    project = Project.open(arguments.project)
    studies = [project.study(name) for name in project.networks]
    if arguments.json:
        print_json({study.name: study.facts() for study in studies})
    else:
        print_columns(comparison(studies))


def forecast(arguments: Namespace) -> None:
    study, path = _study(arguments), optional_output(arguments, arguments.project)
    result = study.forecast(arguments.steps)
    if path:
        write_table(result.table(), path)
    if arguments.json:
        trials = [asdict(trial) | {"better": trial.better} for trial in result.trials]
        print_json({"forecast": result.future.tolist(), "last_value": result.history[-1], "holdout": trials})
        note(result.verdict)
    else:
        print_columns(result.sheet())
        print(result.verdict)


def history(arguments: Namespace) -> None:
    _emit(script(Project.open(arguments.project).contents.history), arguments)
