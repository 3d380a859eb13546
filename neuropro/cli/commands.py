"""One function for each command."""

import locale
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from neuropro import tables
from neuropro.cli import choices
from neuropro.cli.arguments import CHANGES
from neuropro.cli.console import follow, note, print_columns, print_json
from neuropro.engine.analysis.data_check import check_data
from neuropro.engine.fields import survey
from neuropro.engine.findings import Caps
from neuropro.engine.outcomes import outcome_text
from neuropro.engine.series import Windows, likely_series, window_table
from neuropro.engine.simplify import Options
from neuropro.errors import UserError
from neuropro.export import sheets
from neuropro.files import write_text
from neuropro.language import localized, tr
from neuropro.project import Project, Study
from neuropro.project.comparison import comparison
from neuropro.project.history import script
from neuropro.project.storage import is_project


def _read(path: str, arguments: Namespace) -> tables.Table:
    table = tables.read(path, choices.read_options(arguments))
    note(*table.notes)
    return table


def _study(arguments: Namespace) -> Study:
    return Project.open(arguments.project).study(arguments.network)


def _target(arguments: Namespace, *sources: str | None) -> Path | None:
    """The output file, checked before any long work. It must not be one of the files that are being read."""
    if arguments.output is None:
        return None
    path = Path(arguments.output)
    if not path.resolve().parent.is_dir():
        raise UserError(tr("Cannot write {path}: there is no such folder.").format(path=path))
    if path.exists() and any(source and Path(source).exists() and path.samefile(source) for source in sources):
        raise UserError(tr("{path} is being read by this command. Give the output another name.").format(path=path))
    return path


def _emit(text: str, arguments: Namespace) -> None:
    if path := _target(arguments, arguments.project):
        write_text(path, text)
    else:
        print(text, end="")


def _run(project: Project, operation: str, name: str | None, **how: Any) -> bool:
    job = project.start(operation, name, **how)
    finished = follow(job)
    project.commit(job)
    return finished


def _conclude(project: Project, path: Path | None, arguments: Namespace, name: str | None = None) -> None:
    project.save(path)
    study = project.study(name)
    scored = study.table is not None and study.network.record.outcome != "untrained"
    if arguments.json:
        grades = study.assessment.grades if scored else ()
        scores = {grade.code.name: {"basis": grade.basis, **asdict(grade.score)} for grade in grades}
        print_json(study.facts() | {"scores": scores})
        note(*(study.assessment.lines() if scored else ()))
    else:
        print(outcome_text(study.network.record.outcome))
        print_columns(study.summary())
        print(*(study.assessment.lines() if scored else ()), sep="\n")
    if scored and study.assessment.poor and study.network.findings is None and study.network.design.outputs:
        note(tr("On noisy data, “neuropro find” usually does better."))


def _begin(arguments: Namespace) -> tuple[Project, Path | None, dict[str, Any]]:
    """The project, its file, and the new network's table and design."""
    if is_project(arguments.table):
        project, path = Project.open(arguments.table), _target(arguments)
        table = project.contents.entries[project.active].table if project.active else next(iter(project.tables), "")
    else:
        project, path = Project(), _target(arguments, arguments.table, arguments.holdout_table)
        table = project.add_table(_read(arguments.table, arguments))
    holdout = arguments.holdout_table and project.add_table(_read(arguments.holdout_table, arguments))
    return project, path, {"table": table, "design": choices.design_of(project.table(table).frame, arguments, holdout)}


def train(arguments: Namespace) -> None:
    project, path, how = _begin(arguments)
    project.run("create", arguments.network, **how)
    _run(project, "train", None)
    _conclude(project, path, arguments)


def find(arguments: Namespace) -> None:
    project, path, how = _begin(arguments)
    _run(project, "find", arguments.network, **how, caps=Caps(arguments.max_weights, arguments.max_inputs))
    _conclude(project, path, arguments)
    if not arguments.json:
        study = project.study()
        if (findings := study.network.findings) and findings.kept:
            kept = sorted(findings.kept.items(), key=lambda item: -item[1])
            shares = ", ".join(f"{name} {share:.0%}" for name, share in kept if share)
            print(tr("Inputs kept across folds: {shares}.").format(shares=shares))
        print("\n" + study.verbalize(), end="")


def simplify(arguments: Namespace) -> None:
    project, path = Project.open(arguments.project), _target(arguments)
    options = Options(arguments.signals, arguments.values)
    _run(project, "simplify", arguments.network, steps=tuple(arguments.steps), options=options)
    _conclude(project, path, arguments, arguments.network)


def change(arguments: Namespace) -> None:
    project, path = Project.open(arguments.project), _target(arguments, arguments.without_data and arguments.project)
    if unknown := [action for action in arguments.actions if action not in CHANGES]:
        raise UserError(
            tr("There is no action “{name}”. The actions are: {actions}.").format(
                name=unknown[0], actions=", ".join(CHANGES)
            )
        )
    if arguments.without_data and not path:
        raise UserError(tr("--without-data needs -o."))
    study = project.study(arguments.network)
    name, network = study.name, study.network
    if (design := choices.adjusted(network.design, arguments)) != network.design:
        project.run("set_parameters", name, design=design)
    if arguments.weights is not None:
        sizes = [point.weights for point in network.findings.points] if network.findings else [0]
        project.run("pick", name, index=sizes.index(min(sizes, key=lambda size: abs(size - arguments.weights))))
    for old, _, new in (text.partition("=") for text in arguments.name):
        keys = {line.name: line.key for line in project.study(name).network.formula.lines}
        project.run("name_syndrome", name, key=keys.get(old, old), name=new)
    for action in arguments.actions:
        if action == "copy":
            name = project.copy_network(name, arguments.to)
        elif action == "rename":
            project.rename_network(name, name := arguments.to or "")
        elif action == "delete":
            project.delete_network(name)
            project.save(path)
            return
        elif action == "activate":
            project.activate(name)
        elif action == "reload":
            project.reload_table(project.contents.entries[name].table)
        else:
            how = {"layer": arguments.layer, "count": arguments.neurons} if action == "grow" else {}
            if not _run(project, action.replace("-", "_"), name, **how):
                break
    if arguments.without_data:
        project.save(path, data=False)
    else:
        _conclude(project, path, arguments, name)


def test(arguments: Namespace) -> None:
    project, path = Project.open(arguments.project), _target(arguments, arguments.project, arguments.table)
    study = project.study(arguments.network)
    if arguments.table is None and study.wants_cross_validation:
        _run(project, "cross_validate", study.name)
        study = project.study(study.name)
    testing = study.test(_read(arguments.table, arguments) if arguments.table else None)
    note(*testing.prediction.notes)
    if study.data_changed:
        note(tr("The data has changed since this network was trained."))
    if not any(output.statistics for output in testing.outputs):
        note(tr("The table has no known outputs to test against."))
    if path:
        _write(sheets.test_rows(testing), path, spreadsheet=True)
    if arguments.json:
        print_json(sheets.test_facts(testing))
        return
    for output in testing.outputs:
        for sheet in sheets.statistics(output):
            print_columns(sheet)
            print()
    print(*(() if arguments.table else study.assessment.lines()), sep="\n")


def _write(table: tables.Table | pd.DataFrame, path: Path, *, spreadsheet: bool) -> None:
    if spreadsheet:
        locale.setlocale(locale.LC_NUMERIC, "")
    tables.write(table, path, spreadsheet=spreadsheet)


def predict(arguments: Namespace) -> None:
    study, path = _study(arguments), _target(arguments, arguments.project, arguments.table)
    table = _read(arguments.table, arguments)
    prediction = study.predict(table)
    note(*prediction.notes)
    assert path
    _write(prediction.beside(table.frame), path, spreadsheet=arguments.excel)


def significance(arguments: Namespace) -> None:
    values = _study(arguments).significance()
    if arguments.json:
        print_json(values)
    elif path := _target(arguments, arguments.project):
        _write(sheets.significance(values), path, spreadsheet=True)
    else:
        print_columns((name, localized(value, ".3f"), "█" * round(30 * value)) for name, value in values.items())


def verbalize(arguments: Namespace) -> None:
    _emit(_study(arguments).verbalize(arguments.lang), arguments)


def export(arguments: Namespace) -> None:
    from neuropro.project.exporting import export_network

    path = _target(arguments, arguments.project)
    assert path
    export_network(_study(arguments), path, arguments.format, arguments.lang)


def compare(arguments: Namespace) -> None:
    project = Project.open(arguments.project)
    studies = [project.study(name) for name in project.networks]
    if arguments.json:
        print_json({study.name: study.facts() for study in studies})
    else:
        print_columns(comparison(studies))


def check(arguments: Namespace) -> None:
    frame = _read(arguments.table, arguments).frame
    remarks = check_data(choices.adjusted(choices.fields_of(frame, arguments), arguments), frame)
    for remark in remarks:
        rows = (
            tr("Rows: {rows}.").format(rows=", ".join(str(row + 1) for row in remark.rows[:10])) if remark.rows else ""
        )
        print(f"{'!' if remark.serious else '-'} {remark.topic}: {remark.text} {rows}".rstrip())
    if not remarks:
        print(tr("Nothing is wrong with the data, as far as these checks can tell."))


def convert(arguments: Namespace) -> None:
    table, path = _read(arguments.table, arguments), _target(arguments)
    assert path
    losses = tables.losses(table, path)
    # A new file loses nothing for good, because the source still holds it.
    if losses and not arguments.force and path.exists() and path.samefile(arguments.table):
        raise UserError(" ".join([*losses, tr("Write to another file, or add --force.")]))
    note(*losses)
    _write(table, path, spreadsheet=arguments.excel)


def windows(arguments: Namespace) -> None:
    frame, path = _read(arguments.table, arguments).frame, _target(arguments, arguments.table)
    target = "value" if arguments.turn is None else "turn"
    how = Windows(arguments.length, arguments.changes, arguments.horizon, target, arguments.turn or 0.0)
    made = window_table(frame, arguments.column or likely_series(frame), how)
    assert path
    _write(tables.from_frame(made), path, spreadsheet=False)
    print(tr("Rows: {rows}. The field to predict is “{name}”.").format(rows=len(made), name=made.columns[-1]))


def forecast(arguments: Namespace) -> None:
    study, path = _study(arguments), _target(arguments, arguments.project)
    result = study.forecast(arguments.steps)
    if path:
        _write(result.table(), path, spreadsheet=False)
    if arguments.json:
        trials = [asdict(trial) | {"better": trial.better} for trial in result.trials]
        print_json({"forecast": result.future.tolist(), "last_value": result.history[-1], "holdout": trials})
        note(result.verdict)
    else:
        print_columns(result.sheet())
        print(result.verdict)


def import_(arguments: Namespace) -> None:
    project, path = Project(), _target(arguments, arguments.file, arguments.table)
    project.import_nnet(arguments.file, arguments.table and project.add_table(_read(arguments.table, arguments)))
    _conclude(project, path, arguments)


def history(arguments: Namespace) -> None:
    _emit(script(Project.open(arguments.project).contents.history), arguments)


def info(arguments: Namespace) -> None:
    if is_project(arguments.file):
        project = Project.open(arguments.file)
        study = project.study(arguments.network) if project.active or arguments.network else None
        if arguments.json:
            print_json(
                (study.facts() if study else {}) | {"networks": list(project.networks), "tables": list(project.tables)}
            )
            return
        sizes = [f"{name} ({len(table.frame)} × {table.frame.shape[1]})" for name, table in project.tables.items()]
        lines = [(tr("Tables"), ", ".join(sizes)), (tr("Networks"), ", ".join(project.networks))]
        print_columns(lines + ([(tr("Network"), study.name), *study.summary()] if study else []))
        return
    frame = _read(arguments.file, arguments).frame
    surveys = [survey(frame[name]) for name in frame.columns]
    if arguments.json:
        print_json({"rows": len(frame), "fields": [asdict(one) for one in surveys]})
    else:
        print(tr("Rows: {rows}. Fields: {fields}.").format(rows=len(frame), fields=len(surveys)))
        print_columns(sheets.fields(surveys))
