"""The commands that need no network."""

from argparse import Namespace
from dataclasses import asdict

from neuropro import tables
from neuropro.cli import choices
from neuropro.cli.console import note, print_columns, print_json
from neuropro.cli.files import output_path, read_table, write_table
from neuropro.engine.analysis.data_check import check_data
from neuropro.engine.fields import survey
from neuropro.engine.series import Windows, likely_series, window_table
from neuropro.errors import UserError
from neuropro.export import sheets
from neuropro.language import tr
from neuropro.project import Project
from neuropro.project.storage import is_project


def check(arguments: Namespace) -> None:
    frame = read_table(arguments.table, arguments).frame
    remarks = check_data(choices.adjusted(choices.fields_of(frame, arguments), arguments), frame)
    for remark in remarks:
        listed = ", ".join(str(row + 1) for row in remark.rows[:10])
        rows = tr("Rows: {rows}.").format(rows=listed) if listed else ""
        print(f"{'!' if remark.serious else '-'} {remark.topic}: {remark.text} {rows}".rstrip())
    if not remarks:
        print(tr("Nothing is wrong with the data, as far as these checks can tell."))


def convert(arguments: Namespace) -> None:
    table, path = read_table(arguments.table, arguments), output_path(arguments.output)
    losses = tables.losses(table, path)
    # A new file loses nothing for good, because the source still holds it.
    if losses and not arguments.force and path.exists() and path.samefile(arguments.table):
        raise UserError(" ".join([*losses, tr("Write to another file, or add --force.")]))
    note(*losses)
    write_table(table, path, spreadsheet=arguments.excel)


def windows(arguments: Namespace) -> None:
    frame, path = read_table(arguments.table, arguments).frame, output_path(arguments.output, arguments.table)
    target = "value" if arguments.turn is None else "turn"
    how = Windows(arguments.length, arguments.changes, arguments.horizon, target, arguments.turn or 0.0)
    made = window_table(frame, arguments.column or likely_series(frame), how)
    write_table(tables.from_frame(made), path)
    print(tr("Rows: {rows}. The field to predict is “{name}”.").format(rows=len(made), name=made.columns[-1]))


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
    frame = read_table(arguments.file, arguments).frame
    surveys = [survey(frame[name]) for name in frame.columns]
    if arguments.json:
        print_json({"rows": len(frame), "fields": [asdict(column) for column in surveys]})
    else:
        print(tr("Rows: {rows}. Fields: {fields}.").format(rows=len(frame), fields=len(surveys)))
        print_columns(sheets.fields(surveys))
